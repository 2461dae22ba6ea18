//! A patch spans what really touches.

use crate::custom::brick_like;
use crate::grounds::{any_turn, between, box_corners};
use crate::helpers::*;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::{manifolds, sorted_ids};
use std::f64::consts::{PI, TAU};

fn patch<T: Real>(a: impl Into<AnyShape<T>>, b: impl Into<AnyShape<T>>, margin: f64) -> Manifold<T> {
    let found = manifolds(&a.into(), &b.into(), margin);
    assert_eq!(found.len(), 1);
    found[0]
}

/// The area that the points span.
fn area<T: Real>(patch: &Manifold<T>) -> f64 {
    let corner = |i: usize| wide(&patch.points()[i.min(patch.points().len() - 1)].point_a.coords);
    let by_diagonals =
        |[a, b, c, d]: [usize; 4]| (corner(c) - corner(a)).cross(&(corner(d) - corner(b))).norm() / 2.0;
    [[0, 1, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2]].map(by_diagonals).into_iter().fold(0.0, f64::max)
}

fn floor<T: Real>() -> Obb<T> {
    level_block([0.0, -1.0, 0.0], [20.0, 1.0, 20.0])
}

fn disc<T: Real>(x: f64, z: f64, [low, high]: [f64; 2], radius: f64) -> Cylinder<T> {
    Cylinder::new(p(x, low, z), p(x, high, z), T::of(radius)).unwrap()
}

/// The same disc as a cylinder, a custom shape and a hull of many sides.
fn discs<T: Real>(x: f64, z: f64, heights: [f64; 2], radius: f64) -> [AnyShape<T>; 3] {
    let on_rim = |k: u32| {
        let (sin, cos) = (f64::from(k / 2) * TAU / 200.0).sin_cos();
        p::<T>(x + radius * cos, heights[k as usize % 2], z + radius * sin)
    };
    let round = disc(x, z, heights, radius);
    let prism = ConvexHull::new(&(0..400).map(on_rim).collect::<Vec<_>>()).unwrap();
    [round.into(), Convex::new(round).unwrap().into(), prism.into()]
}

fn a_face_with_one_raised_corner_is_one_face<T: Real>() {
    for raised in 0..8 {
        let mut corners = box_corners::<T>([0.0; 3], [1.0; 3]);
        corners[raised].y += T::of(1e-6);
        let found = patch(ConvexHull::new(&corners).unwrap(), level_block([0.5, 1.398, 0.5], [0.4; 3]), 0.0);
        assert_near(area(&found), 0.64, 1e-4);
    }
}

fn noisy_hulls_stack_on_their_whole_faces<T: Real>() {
    let mut rng = Rng::with_seed(4);
    for noise in [1e-7, 1e-6, 1e-5, 1e-4, 1e-3].into_iter().cycle().take(100) {
        // Corners along the edges and in the middle of each face, as an exported mesh has.
        let mut noisy_cube = || {
            let mut jolt = || between(&mut rng, -noise, noise);
            let steps = if noise < 1e-3 { 3 } else { 2 };
            let along = |i: i32| f64::from(i % steps) / f64::from(steps - 1) - 0.5;
            let corner = |k: i32| {
                p::<T>(along(k) + jolt(), along(k / steps) + jolt(), along(k / steps / steps) + jolt())
            };
            ConvexHull::new(&(0..steps.pow(3)).map(corner).collect::<Vec<_>>()).unwrap()
        };
        let [lower, upper] = [noisy_cube(), noisy_cube()];
        let upper =
            upper.with_pose(&Isometry3::new(v(0.05, 0.998, -0.03), v(0.0, between(&mut rng, 0.0, PI), 0.0)));
        let found = patch(lower.clone(), upper.clone(), 0.01);
        assert!(area(&found) > 0.3, "{noise}: {found:?}");
        for point in found.points() {
            assert!(
                lower.contains_point_approx(&point.point_a) && upper.contains_point_approx(&point.point_b)
            );
            assert_near(point.depth, 0.002, 4.0 * noise + 1e-5);
        }
    }
}

fn a_beam_lies_on_four_corners<T: Real>() {
    for width in [0.1, 0.02, 0.002] {
        let beam = block::<T>([0.0, width - 1e-4, 0.0], [1.0, width, width], turn(0.0, 0.4, 0.0));
        for below in [floor(), beam.translated(&v(0.0, 1e-4 - 2.0 * width, 0.0))] {
            let found = patch(below, beam, 0.01);
            assert_near(area(&found), 4.0 * width, 0.04 * width);
        }
    }
}

fn a_small_cube_near_a_rim_has_its_whole_face<T: Real>() {
    for below in discs::<T>(0.0, 0.0, [-1.0, 0.0], 10.0) {
        for step in 0..40 {
            let (sin, cos) = (f64::from(step) * 0.37).sin_cos();
            let cube = level_block::<T>([9.92 * cos, 0.049, 9.92 * sin], [0.05; 3]);
            assert_near(area(&patch(below.clone(), cube, 0.0)), 0.01, 1e-4);
        }
    }
}

fn two_discs_span_their_lens<T: Real>() {
    for (step, thickness) in (0..40).zip([0.01, 0.05, 0.2, 0.7].into_iter().cycle()) {
        let (sin, cos) = (f64::from(step) * 0.37).sin_cos();
        let apart = 2.0 - thickness;
        let rhombus = thickness * (1.0 - apart * apart / 4.0_f64).sqrt();
        let above = discs::<T>(apart * cos, apart * sin, [-1e-3, 1.0], 1.0);
        for (below, above) in discs::<T>(0.0, 0.0, [-1.0, 0.0], 1.0).into_iter().zip(above) {
            let found = patch(below, above, 0.0);
            assert!(area(&found) > 0.6 * rhombus, "{} of {rhombus}: {found:?}", area(&found));
        }
    }
}

fn a_custom_shape_rests_as_its_twin_does<T: Real>() {
    let mut rng = Rng::with_seed(5);
    let cube = level_block::<T>([0.0, 0.5, 0.0], [0.5; 3]);
    let barrel = disc::<T>(0.0, 0.0, [0.0, 1.0], 0.5);
    let lying = Cylinder::new(p::<T>(-1.0, 0.5, 0.0), p(1.0, 0.5, 0.0), T::of(0.5)).unwrap();
    let soap = Rounded::new(level_block::<T>([0.0, 0.5, 0.0], [0.4; 3]), T::of(0.1)).unwrap();
    let shapes: [(AnyShape<T>, usize, f64); 6] = [
        (brick_like(&cube).into(), 4, 1.0),
        (Convex::new(barrel).unwrap().into(), 4, 0.5),
        (Convex::new(Soap(soap)).unwrap().into(), 4, 0.64),
        (Convex::new(lying).unwrap().into(), 2, 0.0),
        (Convex::new(Capsule::new(lying.a(), lying.b(), lying.radius()).unwrap()).unwrap().into(), 2, 0.0),
        (Convex::new(ball::<T>([0.0, 0.5, 0.0], 0.5)).unwrap().into(), 1, 0.0),
    ];
    for (place, (shape, count, expected)) in shapes.iter().enumerate() {
        let mut ids = None;
        for tilt in [1e-5, 1e-5, 1e-5, 1e-3, 5e-3] {
            let pose = Isometry3::from_parts(v(0.0, -0.002, 0.0).into(), any_turn(&mut rng, tilt));
            let found = patch(floor(), shape.transformed(&pose), 0.02);
            assert_eq!(found.points().len(), *count, "{place}: {found:?}");
            assert!(area(&found) >= 0.8 * expected, "{place}: {found:?}");
            assert!(tilt > 1e-5 || *ids.get_or_insert(sorted_ids(&found)) == sorted_ids(&found), "{place}");
        }
    }
}

/// With the normal along its axis, no one line of its mantle leads.
fn a_flat_cone_on_its_apex_at_an_edge_keeps_its_depth<T: Real>() {
    let table = level_block::<T>([-2.0, -0.5, -2.0], [2.0, 0.5, 2.0]);
    for (past_edge, z) in [1e-6, 5e-4, -1e-6].into_iter().flat_map(|past| [(past, -2.0), (past, 0.0)]) {
        for lean in [0.0, 1e-5, 1e-3, -1e-3] {
            let cone =
                Cone::new(p(past_edge - lean, 0.05, z - lean), p(past_edge, -0.05, z), T::one()).unwrap();
            let depth = T::widen(table.contact(&cone, T::zero()).unwrap().depth);
            assert!((0.049..0.051).contains(&depth), "{depth}");
            let (mut cache, mut warm) = (PairCache::default(), Vec::new());
            (0..3).for_each(|_| table.manifolds_cached(&cone, T::zero(), &mut cache, &mut warm));
            for found in [patch(table, cone, 0.0), warm[0]] {
                let deepest = found.points().iter().map(|point| point.depth).reduce(T::max).unwrap();
                assert_near(deepest, depth, 1e-3 * 8.0_f64.sqrt());
                found
                    .points()
                    .iter()
                    .for_each(|point| assert_near(cone.signed_distance(&point.point_b), 0.0, 1e-5));
            }
        }
    }
}

/// A rounded box that the engine knows only by its support points.
struct Soap<T: Real>(Rounded<T>);

impl<T: Real> SupportMap<T> for Soap<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let ShapeRef::Obb(core) = self.0.shape().as_shape_ref() else { unreachable!() };
        core.support_point(direction) + direction.normalize() * self.0.radius()
    }
}

in_both_precisions!(
    a_face_with_one_raised_corner_is_one_face,
    noisy_hulls_stack_on_their_whole_faces,
    a_beam_lies_on_four_corners,
    a_small_cube_near_a_rim_has_its_whole_face,
    two_discs_span_their_lens,
    a_custom_shape_rests_as_its_twin_does,
    a_flat_cone_on_its_apex_at_an_edge_keeps_its_depth,
);
