//! Yes/no on spheres, boxes and planes.

use super::peer::{Posed, ToPeer};
use super::random::{Random, drawn, pairs};
use super::*;
use geom_engine::prelude::*;
use geom_oracle::vectors;
use parry::query::{PointQuery, details};
use parry::shape::{Cuboid, SupportMap as PeerSupportMap};

fn boxes<A: Intersect<Obb<T>> + ToPeer<Peer = Posed<Cuboid>> + Clone + 'static>(
    pairs: Vec<(A, Obb<T>)>,
) -> Contest {
    let peer =
        peer_pass(&pairs, |a, b| details::intersection_test_cuboid_cuboid(&a.to(b), &a.shape, &b.shape));
    Contest { ours: our_pass(&pairs, A::intersects), peers: vec![peer] }
}

fn ball_and_box(pairs: Vec<(Sphere<T>, Obb<T>)>) -> Contest {
    let by_point = peer_pass(&pairs, |ball, obb| {
        obb.shape.distance_to_point(&obb.pose, ball.pose.translation, true) <= ball.shape.radius
    });
    let by_pair = peer_pass(&pairs, |ball, obb| {
        details::intersection_test_point_query_ball(&obb.to(ball), &obb.shape, &ball.shape).intersecting
    });
    Contest { ours: our_pass(&pairs, Sphere::intersects), peers: vec![by_point, by_pair] }
}

fn on_plane<S, P: PeerSupportMap>(pairs: Vec<(S, Plane<T>)>) -> Contest
where
    S: Intersect<Plane<T>> + ToPeer<Peer = Posed<P>> + Clone + 'static,
{
    let peer = peer_pass(&pairs, |shape, plane| {
        details::intersection_test_halfspace_support_map(&plane.to(shape), &plane.shape, &shape.shape)
    });
    Contest { ours: our_pass(&pairs, S::intersects), peers: vec![peer] }
}

/// The textbook formula for two spheres.
pub(super) fn plain_spheres(a: &Sphere<T>, b: &Sphere<T>) -> bool {
    (b.center() - a.center()).norm_squared() <= (a.radius() + b.radius()).powi(2)
}

/// The textbook formula for two boxes, without branches.
pub(super) fn plain_aabbs(a: &Aabb<T>, b: &Aabb<T>) -> bool {
    (0..3).fold(true, |all, i| all & (a.min()[i] <= b.max()[i]) & (b.min()[i] <= a.max()[i]))
}

fn against_plain<S: Intersect + Clone + 'static>(
    name: &str,
    draw: fn(&mut Random) -> S,
    plain: impl Fn(&S, &S) -> bool + Copy + 'static,
) -> Workload {
    workload(name, "plain formula", Some(1.0 / 1.5), PAIRS, move || {
        let pairs = pairs(0.5, |random| (draw(random), draw(random)));
        Contest { ours: our_pass(&pairs, S::intersects), peers: vec![our_pass(&pairs, plain)] }
    })
}

/// The labelled OBB pairs of a family, repeated to fill the row.
fn labelled(family: &str) -> Vec<(Obb<T>, Obb<T>)> {
    let cases = vectors::cases(vectors::BASIC)
        .filter(|case| case.family == family && case.is_single == (size_of::<T>() == 4));
    let pairs: Vec<_> = cases
        .filter_map(|case| match case.shapes::<T>().each_ref().map(AsShapeRef::as_shape_ref) {
            [ShapeRef::Obb(a), ShapeRef::Obb(b)] => Some((*a, *b)),
            _ => None,
        })
        .collect();
    pairs.into_iter().cycle().take(PAIRS).collect()
}

/// A cube of side 1 at whole coordinates, where sums are exact.
fn tile(random: &mut Random, rotation: UnitQuaternion<T>) -> Obb<T> {
    Obb::new(random.point().map(T::round), Vector3::repeat(0.5), rotation).unwrap()
}

fn resting_ball(random: &mut Random, center: Point3<T>, height: T) -> Sphere<T> {
    Sphere::new(
        center + Vector3::new(random.between(-0.3, 0.3), height + 0.25, random.between(-0.3, 0.3)),
        0.25,
    )
    .unwrap()
}

pub fn all() -> Vec<Workload> {
    let (level, a_third) = (UnitQuaternion::identity(), 1.0 / 3.0);
    vec![
        row("OBB–OBB", 5.0, || boxes(pairs(0.5, |r| (r.obb(), r.obb())))),
        row("OBB–OBB, parallel edges", 5.0, || boxes(pairs(0.5, |r| (r.yawed_obb(), r.yawed_obb())))),
        row("OBB–OBB, 5% hits", 6.0, || boxes(pairs(0.05, |r| (r.obb(), r.obb())))),
        row("AABB–OBB", 5.0, || boxes(pairs(0.5, |r| (r.aabb(), r.obb())))),
        row("AABB–OBB, parallel edges", 5.0, || boxes(pairs(0.5, |r| (r.aabb(), r.yawed_obb())))),
        row("sphere–OBB", 3.0, || ball_and_box(pairs(0.5, |r| (r.sphere(), r.obb())))),
        row("OBB–plane", 3.0, || on_plane(pairs(0.5, |r| (r.obb(), r.plane())))),
        against_plain("sphere–sphere", Random::sphere, plain_spheres),
        against_plain("AABB–AABB", Random::aabb, plain_aabbs),
        row("touching: tiled boxes", a_third, move || {
            boxes(drawn(50.0, |r| {
                let (tile, step) = (tile(r, level), r.direction().map(|x| (1.4 * x).round()));
                (tile, tile.translated(&step))
            }))
        }),
        row("touching: stacked yawed boxes", a_third, || {
            boxes(drawn(50.0, |r| {
                let (yaw, offset) = (r.yaw(), Vector3::new(r.between(-0.3, 0.3), 1.0, r.between(-0.3, 0.3)));
                let lower = tile(r, yaw);
                (lower, Obb::new(lower.center() + offset, lower.half_extents(), r.yaw()).unwrap())
            }))
        }),
        row("touching: ball on a plane", a_third, || {
            on_plane(drawn(50.0, |r| {
                let floor = Plane::new(r.point().map(T::round), Vector3::y()).unwrap();
                (resting_ball(r, floor.point(), 0.0), floor)
            }))
        }),
        row("touching: ball on a box", a_third, || {
            ball_and_box(drawn(50.0, |r| {
                let yaw = r.yaw();
                let tile = tile(r, yaw);
                (resting_ball(r, tile.center(), 0.5), tile)
            }))
        }),
        row("1 m box sunk 1 mm into a 1 km floor", 2.0, move || {
            let floor =
                Obb::new(Point3::new(0.0, -0.5, 0.0), Vector3::new(500.0, 0.5, 500.0), level).unwrap();
            let sunk =
                |r: &mut Random| Point3::new(r.between(-490.0, 490.0), 0.499, r.between(-490.0, 490.0));
            boxes(drawn(0.0, |r| (floor, Obb::new(sunk(r), Vector3::repeat(0.5), r.yaw()).unwrap())))
        }),
        row("labelled OBB pairs: grazing", 0.1, || boxes(labelled("grazing"))),
        row("labelled OBB pairs: aligned", 0.1, || boxes(labelled("aligned"))),
    ]
}
