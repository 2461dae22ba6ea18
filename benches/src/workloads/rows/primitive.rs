//! Yes or no, on pairs of shapes that are all different. Half of the pairs intersect.

use super::T;
use super::math::{Rotation, pose};
use super::parry_crate::math::Pose as ParryPose;
use super::parry_crate::query::{PointQuery, details};
use super::parry_crate::shape::{HalfSpace, SupportMap};
use super::peers::parry::Posed;
use super::peers::to_parry::{self, ToParry};
use super::peers::{jolt, native_side, parry};
use super::scatter::{Scatter, half_hits};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Aabb, Intersect, Obb, Plane, Sphere, Transform};

pub fn add(rows: &mut Workloads) {
    rows.add("pair/box-box/parallel-edges", |row| boxes(row, &half_hits(|s| (s.yawed_obb(), s.yawed_obb()))));
    rows.add("pair/aabb-box/boolean", |row| boxes(row, &half_hits(|s| (s.aabb(), s.obb()))));
    rows.add("pair/aabb-box/parallel-edges", |row| boxes(row, &half_hits(|s| (s.aabb(), s.yawed_obb()))));
    rows.add("pair/sphere-box/boolean", |row| sphere_and_box(row, &half_hits(|s| (s.sphere(), s.obb()))));
    rows.add("pair/box-plane/boolean", |row| on_plane(row, &half_hits(|s| (s.obb(), s.plane()))));
    rows.add("pair/sphere-sphere/boolean", |row| against_plain(row, Scatter::sphere, plain_spheres));
    rows.add("pair/aabb-aabb/boolean", |row| against_plain(row, Scatter::aabb, plain_aabbs));
    rows.add("pair/capsule-capsule/boolean", capsules);
    rows.add("pair/triangle-box/boolean", triangle_and_box);
    rows.add("pair/triangle-triangle/boolean", triangles);
    rows.add("pair/hull-hull/unshared", unshared_hulls);
}

/// A side that says yes or no to each of its own list of pairs.
fn side<'a, A, B>(name: &'static str, pairs: &'a [(A, B)], test: impl Fn(&A, &B) -> bool + 'a) -> Side<'a> {
    Side::new(name, move |i| Answer::verdict(test(&pairs[i].0, &pairs[i].1)))
}

fn our_side<A: Intersect<B>, B>(pairs: &[(A, B)]) -> Side<'_> {
    side("ours", pairs, A::intersects)
}

/// The peers have one kind of box for both of ours.
pub trait AnyBox: Intersect<Obb<T>> {
    fn to_obb(&self) -> Obb<T>;
}

impl AnyBox for Obb<T> {
    fn to_obb(&self) -> Self {
        *self
    }
}

impl AnyBox for Aabb<T> {
    fn to_obb(&self) -> Obb<T> {
        Obb::new(self.center(), self.half_extents(), Rotation::identity()).unwrap()
    }
}

pub fn boxes<A: AnyBox>(row: Row, ours: &[(A, Obb<T>)]) {
    let obbs: Vec<_> = ours.iter().map(|(a, b)| (a.to_obb(), *b)).collect();
    let for_parry = to_parry::pairs(&obbs);
    let for_jolt = |obb: &Obb<T>| {
        (jolt::Shape::cuboid(&obb.half_extents(), 0.0), pose(obb.center().coords, obb.rotation()))
    };
    let jolt_shapes: Vec<_> = obbs.iter().map(|(a, b)| [a, b].map(for_jolt)).collect();
    let placed: Vec<_> =
        jolt_shapes.iter().map(|pair| pair.each_ref().map(|(shape, at)| shape.at(at))).collect();
    let sides = vec![
        our_side(ours),
        side("parry SAT", &for_parry, |a, b| parry::boxes_overlap(&a.placed(), &b.placed())),
        side("parry spheres+SAT", &for_parry, |a, b| {
            parry::boxes_are_near_and_overlap(&a.placed(), &b.placed())
        }),
        side("parry GJK", &for_parry, |a, b| parry::gjk(&a.placed(), &b.placed()).count > 0),
        native_side("Jolt SAT", |i| jolt::bounds_overlap(&placed[i][0], &placed[i][1])),
    ];
    row.run(ours.len(), sides);
}

pub fn sphere_and_box(row: Row, ours: &[(Sphere<T>, Obb<T>)]) {
    let theirs = to_parry::pairs(ours);
    let sides = vec![
        our_side(ours),
        side("parry distance_to_point", &theirs, |ball, obb| {
            obb.shape.distance_to_point(&obb.pose, ball.pose.translation, true) <= ball.shape.radius
        }),
        side("parry ball test", &theirs, |ball, obb| {
            let ball_in_box = obb.pose.inv_mul(&ball.pose);
            details::intersection_test_point_query_ball(&ball_in_box, &obb.shape, &ball.shape).intersecting
        }),
    ];
    row.run(ours.len(), sides);
}

/// parry has no plane, but a shape meets one if it meets the half-spaces on both sides.
pub fn on_plane<S, P: SupportMap>(row: Row, ours: &[(S, Plane<T>)])
where
    S: Intersect<Plane<T>> + ToParry<Form = Posed<P>>,
{
    let theirs = to_parry::pairs(ours);
    let meets = details::intersection_test_halfspace_support_map::<P>;
    let sides = vec![
        our_side(ours),
        side("parry two half-spaces", &theirs, |posed, below| {
            let shape_in_plane = below.pose.inv_mul(&posed.pose);
            let above = HalfSpace::new(-below.shape.normal);
            meets(&shape_in_plane, &below.shape, &posed.shape) & meets(&shape_in_plane, &above, &posed.shape)
        }),
        side("parry one half-space", &theirs, |posed, below| {
            meets(&below.pose.inv_mul(&posed.pose), &below.shape, &posed.shape)
        })
        .unlike(),
    ];
    row.run(ours.len(), sides);
}

/// The textbook formula for two spheres.
pub fn plain_spheres(a: &Sphere<T>, b: &Sphere<T>) -> bool {
    (b.center() - a.center()).norm_squared() <= (a.radius() + b.radius()).powi(2)
}

/// The textbook formula for two boxes, without branches.
pub fn plain_aabbs(a: &Aabb<T>, b: &Aabb<T>) -> bool {
    (0..3).fold(true, |all, i| all & (a.min()[i] <= b.max()[i]) & (b.min()[i] <= a.max()[i]))
}

fn against_plain<S: Intersect>(row: Row, draw: fn(&mut Scatter) -> S, plain: impl Fn(&S, &S) -> bool) {
    let pairs = half_hits(|scatter| (draw(scatter), draw(scatter)));
    row.run(pairs.len(), vec![our_side(&pairs), side("plain formula", &pairs, plain)]);
}

fn capsules(row: Row) {
    let ours = half_hits(|scatter| (scatter.capsule(), scatter.capsule()));
    let theirs = to_parry::pairs(&ours);
    let by_segments = side("parry segments", &theirs, |a, b| {
        let (on_a, on_b) = details::closest_points_segment_segment_with_locations_nD(
            (&a.segment.a, &a.segment.b),
            (&b.segment.a, &b.segment.b),
        );
        let gap = a.segment.point_at(&on_a) - b.segment.point_at(&on_b);
        gap.length_squared() <= (a.radius + b.radius).powi(2)
    });
    row.run(ours.len(), vec![our_side(&ours), by_segments]);
}

fn triangle_and_box(row: Row) {
    let ours = half_hits(|scatter| (scatter.triangle(), scatter.obb()));
    let theirs = to_parry::pairs(&ours);
    let sides = vec![
        our_side(&ours),
        side("parry SAT", &theirs, |triangle, obb| {
            details::intersection_test_triangle_cuboid(&obb.pose, triangle, &obb.shape)
        }),
        side("parry GJK", &theirs, |triangle, obb| {
            details::intersection_test_support_map_support_map(&obb.pose, triangle, &obb.shape)
        }),
    ];
    row.run(ours.len(), sides);
}

fn triangles(row: Row) {
    // Thin shapes rarely meet, so the second is drawn towards the first.
    let ours = half_hits(|scatter| {
        let first = scatter.triangle();
        (first, scatter.triangle().translated(&(first.a().coords * 0.3)))
    });
    let theirs = to_parry::pairs(&ours);
    let by_gjk = side("parry GJK", &theirs, |a, b| {
        details::intersection_test_support_map_support_map(&ParryPose::IDENTITY, a, b)
    });
    row.run(ours.len(), vec![our_side(&ours), by_gjk]);
}

/// Every hull has its own vertices, so that they do not stay in the cache.
fn unshared_hulls(row: Row) {
    let ours = half_hits(|scatter| (scatter.hull(), scatter.hull()));
    let theirs = to_parry::pairs(&ours);
    let by_gjk = side("parry GJK", &theirs, |a, b| parry::gjk(&a.placed(), &b.placed()).count > 0);
    row.run(ours.len(), vec![our_side(&ours), by_gjk]);
}
