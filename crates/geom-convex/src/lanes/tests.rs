//! The lanes against the measurements of one pair, on plain triangles, slivers and needles.

use super::{BoxSieve, FourTriangles, Projections};
use crate::pair::{Pair, are_within};
use crate::{ConvexPiece, Core};
use fastrand::Rng;
use geom_bvh::fixed::TurnedBox;
use geom_core::internal::simd::{Simd, baseline_token, best_level, on_wide_lanes, set_bits};
use geom_core::internal::{Axes, V};
use nalgebra::{Quaternion, Vector4};

const TOLERANCE: f64 = 64.0 * f64::EPSILON;

fn vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| 2.0 * rng.f64() - 1.0)
}

/// Some pass the origin closely, or hold it.
fn triangle(rng: &mut Rng) -> [V; 3] {
    let small = |rng: &mut Rng| [1.0, 1.0, 1e-2, 1e-9, 0.0][rng.usize(..5)];
    let (first, along) = (vector(rng), rng.f64());
    let second = first * (along * f64::from(rng.bool())) + vector(rng) * small(rng);
    let start = vector(rng) * small(rng) - first * rng.f64() - second * (rng.f64() * small(rng));
    [start, start + first, start + second]
}

fn four<S: Simd>(simd: S, triangles: &[[V; 3]; 4]) -> FourTriangles<S> {
    let corner = |which: usize| [0, 1, 2].map(|axis| triangles.map(|corners| corners[which][axis]));
    FourTriangles::new(simd, &[corner(0), corner(1), corner(2)])
}

fn distance(a: Core, corners: &[V; 3]) -> f64 {
    let pieces = [ConvexPiece::new(a), ConvexPiece::new(Core::Triangle(*corners))];
    let pair = Pair::new(&pieces[0], &pieces[1]);
    pair.proximity_given(pair.intersects()).distance.max(0.0)
}

#[test]
fn a_proven_point_is_the_nearest_in_every_instruction_set() {
    let rng = &mut Rng::with_seed(1);
    let mut proven = 0;
    for _ in 0..10_000 {
        let triangles = [(); 4].map(|()| triangle(rng));
        let lanes = four(baseline_token(), &triangles);
        let projections = Projections::new(&lanes, TOLERANCE);
        let wide = on_wide_lanes!(best_level(), simd => {
            let projections = Projections::new(&four(simd, &triangles), TOLERANCE);
            [0, 1, 2, 3].map(|lane| projections.lane(lane).map(|found| found.point.map(f64::to_bits)))
        });
        for (lane, corners) in triangles.iter().enumerate() {
            let expected = distance(Core::Point(V::zeros()), corners);
            let square = (expected + TOLERANCE).powi(2);
            assert_eq!((projections.beyond(square) | lanes.far_beyond(square)) >> lane & 1, 0, "{corners:?}");
            assert_eq!(projections.lane(lane).map(|found| found.point.map(f64::to_bits)), wide[lane]);
            let Some(found) = projections.lane(lane) else { continue };
            assert!((found.point.norm() - expected).abs() <= 2.0 * TOLERANCE, "{corners:?}");
            let holder =
                found.ends().map_or(*corners, |[start, end]| [corners[start], corners[end], corners[end]]);
            assert!(distance(Core::Point(found.point), &holder) <= TOLERANCE, "{corners:?}");
            proven += 1;
        }
    }
    assert!((30_000..40_000).contains(&proven), "{proven}");
}

#[test]
fn a_box_clears_no_triangle_that_it_reaches_and_all_that_it_does_not_touch() {
    let rng = &mut Rng::with_seed(2);
    let mut apart = 0;
    for _ in 0..3_000 {
        let rotation = Quaternion::from(Vector4::from_fn(|_, _| rng.f64() - 0.5));
        let (origin, half) = (vector(rng), vector(rng).abs() * 0.7);
        let axes = Axes::from_quaternion(&rotation);
        let sieve = BoxSieve::new(&TurnedBox { origin, axes, low: -half, high: half });
        let triangles = [(); 4].map(|()| triangle(rng));
        let (lanes, motion) = (four(baseline_token(), &triangles), vector(rng));
        for (lane, corners) in triangles.iter().enumerate() {
            let at =
                |time: f64| distance(Core::Obb { center: origin + motion * time, half, rotation }, corners);
            let clears = |motion: Option<&V>, reach: f64| {
                sieve.clears(&lanes, motion, reach + TOLERANCE) >> lane & 1 == 1
            };
            assert!(!clears(None, at(0.0)), "{corners:?}");
            assert!(!clears(Some(&motion), at([0.0, rng.f64(), 1.0][rng.usize(..3)])), "{corners:?}");
            if at(0.0) > 1e-6 {
                assert!(clears(None, 0.0), "{corners:?}");
                apart += 1;
            }
        }
    }
    assert!(apart > 3_000, "{apart}");
}

/// Each touches the first at a point of its boundary, and is then moved by about the error, or far.
#[test]
fn a_triangle_misses_none_that_it_is_within_the_error_of() {
    let rng = &mut Rng::with_seed(3);
    let mut missed = 0;
    for _ in 0..10_000 {
        let (own, error) = (triangle(rng), [0.0, 1e-12][rng.usize(..2)]);
        let on_side = |[a, b, _]: &[V; 3], rng: &mut Rng| a + (b - a) * [0.0, rng.f64()][rng.usize(..2)];
        let triangles = [1e-16, 1e-12, 1e-3, 1.0].map(|gap| {
            let corners = triangle(rng);
            let shift = on_side(&own, rng) - on_side(&corners, rng) + vector(rng) * gap;
            corners.map(|corner| corner + shift)
        });
        let missing = four(baseline_token(), &triangles).missing(&own, error);
        for corners in set_bits(missing).map(|lane| triangles[lane]) {
            let pieces = [own, corners].map(|corners| ConvexPiece::new(Core::Triangle(corners)));
            assert!(!are_within(pieces.each_ref(), error), "{own:?} {corners:?}");
            missed += 1;
        }
    }
    assert!(missed > 8_000, "{missed}");
}
