//! Rays against the terrain and the ring: the first hit with its normal, or whether there is any hit.

use super::math::{Point, Vector};
use super::meshes::{Meshes, above_terrain, on_terrain};
use super::parry_crate::query::RayCast as _;
use super::peers::{FlatRay, native_side, obvhs, parry};
use super::random::Random;
use super::{IS_SINGLE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Intersect, Ray, RayCast, Segment};

pub fn add(rows: &mut Workloads) {
    rows.add("ray/ring/random", |row| {
        first_hit(row, Meshes::ring(), &Rays::draw(16_384, 20.0, towards_the_ring))
    });
    rows.add("ray/ring/coherent", |row| camera(row, Meshes::ring()));
    if IS_SINGLE {
        add_single_only(rows);
    }
}

fn add_single_only(rows: &mut Workloads) {
    rows.add("ray/terrain/eye-level", |row| {
        first_hit(row, Meshes::terrain(), &Rays::draw(16_384, 100.0, from_eye_level))
    });
    rows.add("ray/terrain/line-of-sight", |row| {
        any_hit_of_segment(row, Meshes::terrain(), &Rays::draw(4096, 20.0, from_eye_level))
    });
    rows.add("ray/terrain/down", |row| {
        first_hit(row, Meshes::terrain(), &Rays::draw(16_384, 2.0, |random| down(above_terrain(1.0, random))))
    });
    rows.add("ray/terrain/through-vertices", |row| {
        first_hit(row, Meshes::terrain(), &Rays::draw(1024, 2.0, through_a_vertex))
    });
    rows.add("ray/ring/any-hit-segment", |row| {
        any_hit_of_segment(row, Meshes::ring(), &Rays::draw(8192, 20.0, towards_the_ring))
    });
    rows.add("ray/ring/any-hit-ray", |row| {
        any_hit_of_ray(row, Meshes::ring(), &Rays::draw(16_384, T::MAX, towards_the_ring))
    });
}

struct Rays {
    ours: Vec<Ray<T>>,
    flat: Vec<FlatRay>,
    length: T,
}

impl Rays {
    fn new(ours: Vec<Ray<T>>, length: T) -> Self {
        Self { flat: ours.iter().map(FlatRay::from).collect(), ours, length }
    }

    fn draw(count: usize, length: T, draw: fn(&mut Random) -> Ray<T>) -> Self {
        let mut random = Random::new("rays");
        Self::new((0..count).map(|_| draw(&mut random)).collect(), length)
    }
}

fn ray(origin: Point, direction: Vector) -> Ray<T> {
    Ray::new(origin, direction.normalize()).unwrap()
}

fn from_eye_level(random: &mut Random) -> Ray<T> {
    ray(above_terrain(2.0, random), random.yaw() * Vector::new(1.0, random.between(-0.4, 0.05), 0.0))
}

/// The zeros are positive, as obvhs misses everything along (-0, -1, -0).
fn down(origin: Point) -> Ray<T> {
    ray(origin, Vector::new(0.0, -1.0, 0.0))
}

/// From whole coordinates, as a probe on a grid is: an exact tie between six triangles.
fn through_a_vertex(random: &mut Random) -> Ray<T> {
    let near = above_terrain(0.0, random);
    down(on_terrain(near.x.round(), near.z.round()) + Vector::y())
}

fn towards_the_ring(random: &mut Random) -> Ray<T> {
    let origin = random.direction() * 10.0;
    ray(origin.into(), random.vector(3.0) - origin)
}

fn first_hit(row: Row, mesh: &Meshes, rays: &Rays) {
    row.run(rays.ours.len(), first_hit_sides(mesh, rays));
}

fn first_hit_sides<'a>(mesh: &'a Meshes, Rays { ours, flat, length }: &'a Rays) -> Vec<Side<'a>> {
    vec![
        Side::new("ours", |i| Answer::hit(mesh.ours.ray_cast(&ours[i], *length), |hit| hit.t)),
        native_side("Embree", |i| mesh.embree.ray_cast(&flat[i], *length)),
        native_side("Embree robust", |i| mesh.embree_robust.ray_cast(&flat[i], *length)),
        native_side("Embree robust SSE2", |i| mesh.embree_sse2.ray_cast(&flat[i], *length)),
        native_side("Jolt", |i| mesh.jolt.ray_cast(&flat[i], *length)),
        obvhs::side(|i| mesh.obvhs.ray_cast(&flat[i], *length)),
        Side::new("parry", |i| {
            let found = mesh.parry.cast_local_ray_and_get_normal(&parry::ray(&flat[i]), *length, true);
            Answer::hit(found, |hit| hit.time_of_impact)
        }),
        native_side("Box3D", |i| mesh.box3d.ray_cast(&flat[i], *length)),
    ]
}

/// The pixels of a picture, line by line.
fn camera(row: Row, mesh: &Meshes) {
    const WIDTH: usize = 256;
    let eye = Point::new(0.0, 7.0, -7.0) + Random::new("camera").vector(0.25);
    let on_floor = |pixel: usize| pixel as T / WIDTH as T * 9.0 - 4.5;
    let through = |i| ray(eye, Point::new(on_floor(i % WIDTH), 0.0, on_floor(i / WIDTH)) - eye);
    let rays = Rays::new((0..WIDTH * WIDTH).map(through).collect(), 20.0);

    let (packets, _) = rays.flat.as_chunks::<8>();
    let mut answers = [Answer::default(); 8];
    let in_packets = |i: usize| {
        if i.is_multiple_of(8) {
            mesh.embree_robust.ray_cast_eight(&packets[i / 8], rays.length, &mut answers);
        }
        answers[i % 8]
    };
    let mut sides = first_hit_sides(mesh, &rays);
    sides.push(native_side("Embree robust in packets", in_packets).unlike());
    row.in_order().run(rays.ours.len(), sides);
}

fn any_hit_of_segment(row: Row, mesh: &Meshes, rays: &Rays) {
    let segment = |ray: &Ray<T>| Segment::new(ray.origin(), ray.origin() + ray.direction() * rays.length);
    let segments: Vec<_> = rays.ours.iter().map(|ray| segment(ray).unwrap()).collect();
    let by_ray_cast = |i: usize| Answer::verdict(mesh.ours.ray_cast(&rays.ours[i], rays.length).is_some());
    let mut sides = vec![
        Side::new("ours", |i| Answer::verdict(mesh.ours.intersects(&segments[i]))),
        Side::new("ours by ray_cast", by_ray_cast).unlike(),
    ];
    sides.extend(any_hit_peers(mesh, rays));
    row.run(segments.len(), sides);
}

fn any_hit_of_ray(row: Row, mesh: &Meshes, rays: &Rays) {
    let mut sides = vec![Side::new("ours", |i| Answer::verdict(mesh.ours.intersects(&rays.ours[i])))];
    sides.extend(any_hit_peers(mesh, rays));
    row.run(rays.ours.len(), sides);
}

fn any_hit_peers<'a>(mesh: &'a Meshes, Rays { flat, length, .. }: &'a Rays) -> [Side<'a>; 4] {
    [
        native_side("Embree", |i| mesh.embree.any_hit(&flat[i], *length)),
        native_side("Embree robust", |i| mesh.embree_robust.any_hit(&flat[i], *length)),
        obvhs::side(|i| mesh.obvhs.any_hit(&flat[i], *length)),
        Side::new("parry", |i| {
            Answer::verdict(mesh.parry.intersects_local_ray(&parry::ray(&flat[i]), *length))
        }),
    ]
}
