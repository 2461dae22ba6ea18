//! The other convex pairs, measurements and ray casts.

use super::peer::{Held, Posed, ToPeer, point};
use super::random::{Random, drawn, pairs};
use super::*;
use geom_engine::prelude::*;
use parry::math::Pose;
use parry::query::{self, PointQuery, RayCast as PeerRayCast, details};

fn alike<S: Intersect>(draw: impl Fn(&mut Random) -> S) -> Vec<(S, S)> {
    pairs(0.5, |r| (draw(r), draw(r)))
}

/// Instances of 64 hulls, which both sides share among their poses.
fn instances() -> impl Fn(&mut Random) -> ConvexHull<T> {
    let mut random = Random::new(0.0);
    let models: Vec<_> = (0..64).map(|_| random.hull()).collect();
    move |r| {
        models[r.between(0.0, 63.9) as usize]
            .with_pose(&Isometry3::from_parts(r.point().into(), r.rotation()))
    }
}

fn intersects<S: Intersect + ToPeer<Peer = Posed<P>> + Clone + 'static, P: Held>(
    pairs: &[(S, S)],
) -> Contest {
    let peer = peer_pass(pairs, |a, b| {
        details::intersection_test_support_map_support_map(&a.to(b), a.shape.get(), b.shape.get())
    });
    Contest { ours: our_pass(pairs, S::intersects), peers: vec![peer] }
}

fn distance<S: Distance<Scalar = T> + ToPeer<Peer = Posed<P>> + Clone + 'static, P: Held>(
    pairs: &[(S, S)],
) -> Contest {
    let peer = peer_pass(pairs, |a, b| {
        black_box(details::distance_support_map_support_map(&a.to(b), a.shape.get(), b.shape.get())) == 0.0
    });
    Contest { ours: our_pass(pairs, |a, b| black_box(a.distance(b)) == 0.0), peers: vec![peer] }
}

fn contact<S: Collide<Scalar = T> + ToPeer<Peer = Posed<P>> + Clone + 'static, P: Held>(
    pairs: &[(S, S)],
) -> Contest {
    let peer = peer_pass(pairs, |a, b| {
        kept(query::contact(&a.pose, a.shape.get(), &b.pose, b.shape.get(), 0.0).unwrap())
    });
    Contest { ours: our_pass(pairs, |a, b| kept(a.contact(b, 0.0))), peers: vec![peer] }
}

fn rays<S: RayCast<Scalar = T> + Intersect<Ray<T>> + Clone + 'static>(
    draw: impl Fn(&mut Random) -> S,
    peer: impl Fn(&[(S, Ray<T>)]) -> Pass,
) -> Contest {
    let pairs = pairs(0.5, |r| (draw(r), r.ray()));
    Contest {
        ours: our_pass(&pairs, |shape, ray| kept(shape.ray_cast(ray, T::INFINITY))),
        peers: vec![peer(&pairs)],
    }
}

fn posed_rays<S: ToPeer<Peer = Posed<P>>, P: Held>(pairs: &[(S, Ray<T>)]) -> Pass {
    peer_pass(pairs, |posed, ray| {
        kept(posed.shape.get().cast_ray_and_get_normal(&posed.pose, ray, T::MAX, true))
    })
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
        row("cylinder–cylinder", 2.0, || intersects(&alike(Random::cylinder))),
        row("hull–hull", 2.0, || intersects(&alike(instances()))),
        row("hull–hull, 8,192 different hulls", None, || intersects(&alike(Random::hull))),
        row("contact: OBB–OBB", 8.0, || contact(&alike(Random::obb))),
        row("contact: hull–hull", 2.0, || contact(&alike(instances()))),
        row("contact: cylinder–cylinder", None, || contact(&alike(Random::cylinder))),
        row("contact: sphere–sphere", None, || contact(&alike(Random::sphere))),
        row("distance: OBB–OBB", 2.0, || {
            let pairs = alike(Random::obb);
            let mut contest = distance(&pairs);
            contest.peers.push(peer_pass(&pairs, |a, b| {
                black_box(details::distance_cuboid_cuboid(&a.to(b), &a.shape, &b.shape)) == 0.0
            }));
            contest
        }),
        row("distance: hull–hull", 2.0, || distance(&alike(instances()))),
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
        row("ray cast: hull", None, || rays(instances(), posed_rays)),
    ]
}
