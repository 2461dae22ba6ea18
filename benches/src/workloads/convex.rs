//! The other convex pairs, measurements and ray casts.

use super::peer::{Posed, ToPeer, point};
use super::random::{Random, drawn, pairs};
use super::*;
use geom_engine::prelude::*;
use parry::math::Pose;
use parry::query::{self, PointQuery, RayCast as PeerRayCast, details};
use parry::shape::SupportMap as PeerSupportMap;

fn by_descent<S, P: PeerSupportMap>(
    draw: fn(&mut Random) -> S,
    contest: impl Fn(&[(S, S)]) -> Contest,
) -> Contest
where
    S: Intersect + ToPeer<Peer = Posed<P>>,
{
    contest(&pairs(0.5, |r| (draw(r), draw(r))))
}

fn intersects<S: Intersect + ToPeer<Peer = Posed<P>> + Clone + 'static, P: PeerSupportMap>(
    pairs: &[(S, S)],
) -> Contest {
    let peer = peer_pass(pairs, |a, b| {
        details::intersection_test_support_map_support_map(&a.to(b), &a.shape, &b.shape)
    });
    Contest { ours: our_pass(pairs, S::intersects), peers: vec![peer] }
}

/// parry's `distance_cuboid_cuboid` is left out: it is wrong for some pairs.
fn distance<S: Distance<Scalar = T> + ToPeer<Peer = Posed<P>> + Clone + 'static, P: PeerSupportMap>(
    pairs: &[(S, S)],
) -> Contest {
    let peer = peer_pass(pairs, |a, b| {
        black_box(details::distance_support_map_support_map(&a.to(b), &a.shape, &b.shape)) == 0.0
    });
    Contest { ours: our_pass(pairs, |a, b| black_box(a.distance(b)) == 0.0), peers: vec![peer] }
}

fn contact<S: Collide<Scalar = T> + ToPeer<Peer = Posed<P>> + Clone + 'static, P: parry::shape::Shape>(
    pairs: &[(S, S)],
) -> Contest {
    let peer =
        peer_pass(pairs, |a, b| kept(query::contact(&a.pose, &a.shape, &b.pose, &b.shape, 0.0).unwrap()));
    Contest { ours: our_pass(pairs, |a, b| kept(a.contact(b, 0.0))), peers: vec![peer] }
}

fn rays<S: RayCast<Scalar = T> + Intersect<Ray<T>> + Clone + 'static>(
    draw: fn(&mut Random) -> S,
    peer: impl Fn(&[(S, Ray<T>)]) -> Pass,
) -> Contest {
    let pairs = pairs(0.5, |r| (draw(r), r.ray()));
    Contest {
        ours: our_pass(&pairs, |shape, ray| kept(shape.ray_cast(ray, T::INFINITY))),
        peers: vec![peer(&pairs)],
    }
}

fn posed_rays<S: ToPeer<Peer = Posed<P>>, P: PeerRayCast>(pairs: &[(S, Ray<T>)]) -> Pass {
    peer_pass(pairs, |posed, ray| kept(posed.shape.cast_ray_and_get_normal(&posed.pose, ray, T::MAX, true)))
}

fn capsules() -> Contest {
    let pairs = pairs(0.5, |r| (r.capsule(), r.capsule()));
    let peer = peer_pass(&pairs, |a, b| {
        let (on_a, on_b) = details::closest_points_segment_segment_with_locations_nD(
            (&a.segment.a, &a.segment.b),
            (&b.segment.a, &b.segment.b),
        );
        (a.segment.point_at(&on_a) - b.segment.point_at(&on_b)).length_squared()
            <= (a.radius + b.radius).powi(2)
    });
    Contest { ours: our_pass(&pairs, Capsule::intersects), peers: vec![peer] }
}

pub fn all() -> Vec<Workload> {
    vec![
        row("capsule–capsule", 2.0, capsules),
        row("capsule–OBB", 4.0, || {
            let pairs = pairs(0.5, |r| (r.capsule(), r.obb()));
            let peer = peer_pass(&pairs, |capsule, obb| {
                details::intersection_test_support_map_support_map(&obb.pose, capsule, &obb.shape)
            });
            Contest { ours: our_pass(&pairs, Capsule::intersects), peers: vec![peer] }
        }),
        row("triangle–OBB", 4.0, || {
            let pairs = pairs(0.5, |r| (r.triangle(), r.obb()));
            let by_axes = peer_pass(&pairs, |triangle, obb| {
                details::intersection_test_triangle_cuboid(&obb.pose, triangle, &obb.shape)
            });
            let by_descent = peer_pass(&pairs, |triangle, obb| {
                details::intersection_test_support_map_support_map(&obb.pose, triangle, &obb.shape)
            });
            Contest { ours: our_pass(&pairs, Triangle::intersects), peers: vec![by_axes, by_descent] }
        }),
        row("triangle–triangle", 4.0, || {
            let pairs = pairs(0.5, |r| {
                let first = r.triangle();
                (first, r.triangle().translated(&(first.a().coords * 0.3)))
            });
            let peer = peer_pass(&pairs, |a, b| {
                details::intersection_test_support_map_support_map(&Pose::IDENTITY, a, b)
            });
            Contest { ours: our_pass(&pairs, Triangle::intersects), peers: vec![peer] }
        }),
        row("cylinder–cylinder", 2.0, || by_descent(Random::cylinder, intersects)),
        row("hull–hull", 2.0, || by_descent(Random::hull, intersects)),
        row("contact: OBB–OBB", 8.0, || by_descent(Random::obb, contact)),
        row("contact: hull–hull", 2.0, || by_descent(Random::hull, contact)),
        row("contact: cylinder–cylinder", None, || by_descent(Random::cylinder, contact)),
        row("contact: sphere–sphere", None, || by_descent(Random::sphere, contact)),
        row("distance: OBB–OBB", 2.0, || by_descent(Random::obb, distance)),
        row("distance: hull–hull", 2.0, || by_descent(Random::hull, distance)),
        row("closest point: OBB", None, || {
            let pairs = drawn(1.5, |r| (r.obb(), r.point()));
            let peer = peer_pass(&pairs, |obb, point| {
                black_box(obb.shape.project_point(&obb.pose, *point, true)).is_inside
            });
            Contest {
                ours: our_pass(&pairs, |obb, point| black_box(obb.closest_point(point)) == *point),
                peers: vec![peer],
            }
        }),
        row("ray cast: sphere", 1.5, || {
            rays(Random::sphere, |pairs| {
                peer_pass(pairs, |ball, ray| {
                    kept(ball.shape.cast_local_ray_and_get_normal(
                        &query::Ray::new(ray.origin - ball.pose.translation, ray.dir),
                        T::MAX,
                        true,
                    ))
                })
            })
        }),
        row("ray cast: AABB", 1.5, || {
            rays(Random::aabb, |pairs| {
                let own = pairs.iter().map(|(aabb, ray)| {
                    (parry::bounding_volume::Aabb::new(point(aabb.min()), point(aabb.max())), ray.to_peer())
                });
                shuffled(own.collect(), |(aabb, ray)| {
                    kept(aabb.cast_local_ray_and_get_normal(ray, T::MAX, true))
                })
            })
        }),
        row("ray cast: OBB", 1.5, || rays(Random::obb, posed_rays)),
        row("ray cast: triangle", 1.5, || {
            rays(Random::triangle, |pairs| {
                peer_pass(pairs, |triangle, ray| {
                    kept(triangle.cast_local_ray_and_get_normal(ray, T::MAX, true))
                })
            })
        }),
        row("ray cast: hull", None, || rays(Random::hull, posed_rays)),
    ]
}
