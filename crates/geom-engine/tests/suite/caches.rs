//! A `PairCache` changes no guarantee: the cached queries against the plain ones, along long motions.

use crate::grounds::{
    any_turn, between, bodies, depth_of, flat_grid, grid, hills, lowered, pebble, size_of_body, solid_box,
    tiles,
};
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::{manifolds, sorted_ids};

/// What the manual promises, relative to the smaller shape's diagonal.
const SLACK: f64 = 1e-3;

fn grounds<T: Real>(rng: &mut Rng) -> Vec<AnyShape<T>> {
    let (low, high) = (p::<T>(0.0, -1.0, 0.0), p(0.0, 0.0, 0.0));
    vec![
        HalfSpace::new(high, Vector3::y()).unwrap().into(),
        level_block([0.0, -0.5, 0.0], [0.6, 0.5, 0.5]).into(),
        Cylinder::new(low, high, T::of(0.6)).unwrap().into(),
        pebble(40, [3.0, 1.0, 3.0]).into(),
        flat_grid(12, 0.5).into(),
        hills(rng, 0.5, 0.05).into(),
        OneSidedMesh::new(hills(rng, 1.0, 0.1)).into(),
        solid_box([-2.0, -1.0, -2.0], [2.0, 0.0, 2.0]).into(),
        Compound::new(tiles(4)).unwrap().into(),
    ]
}

/// Checks one answer, and says whether it differs from the plain query's.
fn holds<T: Real>([a, b]: [&AnyShape<T>; 2], margin: f64, found: &[Manifold<T>]) -> bool {
    let cold = manifolds(a, b, margin);
    let context = format_args!("{found:?} {cold:?} {a:?} {b:?}");
    assert_eq!(found.is_empty(), cold.is_empty(), "{context}");
    let Some(contact) = a.contact(b, T::of(margin)) else { return false };
    let slack = SLACK * size_of_body(a).min(size_of_body(b));
    assert!((depth_of(found) - T::widen(contact.depth)).abs() <= slack, "{contact:?} {context}");
    let bound = 16.0 * distance_bound::<T>(false).max(if is_curved(a) || is_curved(b) { 1e-6 } else { 0.0 });
    assert!(a.intersects(b) || depth_of(found) <= 0.0, "{context}");
    for manifold in found {
        assert!(sorted_ids(manifold).windows(2).all(|pair| pair[0] != pair[1]), "{context}");
        for point in manifold.points() {
            let offs = [a.distance_to_point(&point.point_a), b.distance_to_point(&point.point_b)];
            let mismatch = wide(&(point.point_a - point.point_b - manifold.normal * point.depth)).norm();
            assert!(
                offs.iter().all(|off| T::widen(*off) <= bound) && mismatch <= bound,
                "{offs:?} {context}"
            );
            assert!(point.depth >= T::of(-margin), "{context}");
        }
    }
    found != cold
}

/// One cache serves every pair in turn, so each starts with another pair's.
fn cached_manifolds_hold_along_random_motions<T: Real>() {
    let mut rng = Rng::with_seed(1);
    let (mut cache, mut found, tally) = (PairCache::default(), Vec::new(), Tally::default());
    for ground in grounds::<T>(&mut rng) {
        for (_, body) in bodies::<T>().iter().take(10).cycle().take(20 * effort() as usize) {
            let tilt = [0.0, 2e-3, 2.0][rng.usize(..3)];
            let start = v(between(&mut rng, -0.3, 0.3), 4.0, between(&mut rng, -0.1, 0.1));
            let start = Isometry3::from_parts(start.into(), any_turn(&mut rng, tilt));
            let sunk = [-2e-3, 1e-5, 5e-3][rng.usize(..3)];
            let mut body = lowered(body, start, -V::y(), &ground).translated(&v(0.0, -sunk, 0.0));
            let (margin, is_first) = ([0.0, 0.02][rng.usize(..2)], rng.bool());
            for speed in [1e-6, 2e-5, 3e-3, 1e-5] {
                let step = v(
                    between(&mut rng, -1.0, 1.0),
                    between(&mut rng, -0.2, 0.2),
                    between(&mut rng, -1.0, 1.0),
                );
                let spin = any_turn(&mut rng, 0.2 * speed);
                for _ in 0..12 {
                    body = body.transformed(&Isometry3::from_parts((step * T::of(speed)).into(), spin));
                    let pair @ [a, b] = if is_first { [&body, &ground] } else { [&ground, &body] };
                    a.manifolds_cached(b, T::of(margin), &mut cache, &mut found);
                    tally.note(match holds(pair, margin, &found) {
                        true => "from the cache",
                        false if found.is_empty() => "apart",
                        false => "as if cold",
                    });
                }
            }
        }
    }
    tally.assert_reached(&[("from the cache", 1500), ("apart", 500), ("as if cold", 500)]);
}

/// Each body lies flat, and slides and spins until it has left the floor. All is turned, and far from the origin.
fn cached_manifolds_hold_while_a_body_slides_off_a_face<T: Real>() {
    let mut rng = Rng::with_seed(2);
    let (low, high) = (p::<T>(0.0, -1.0, 0.0), p(0.0, 0.0, 0.0));
    let prism = |sides: u32, radius: f64, heights: [f64; 2]| {
        let angles = (0..sides).map(|side| f64::from(side) * std::f64::consts::TAU / f64::from(sides));
        let corners = angles.flat_map(|at| heights.map(|y| p::<T>(radius * at.cos(), y, radius * at.sin())));
        AnyShape::from(ConvexHull::new(&corners.collect::<Vec<_>>()).unwrap())
    };
    let floors = [
        HalfSpace::new(high, Vector3::y()).unwrap().into(),
        level_block([0.0, -0.5, 0.0], [0.9, 0.5, 0.7]).into(),
        level_block([0.0, -2e-3, 0.0], [0.3, 2e-3, 0.7]).into(),
        Cylinder::new(low, high, T::of(0.8)).unwrap().into(),
        prism(7, 0.8, [-1.0, 0.0]),
    ];
    let sliders = [
        level_block([0.0, 0.3, 0.0], [0.4, 0.3, 0.2]).into(),
        level_block([0.0, 1e-3, 0.0], [1.2, 1e-3, 0.1]).into(),
        Capsule::new(p(-0.4, 0.2, 0.0), p(0.4, 0.2, 0.0), T::of(0.2)).unwrap().into(),
        Cylinder::new(high, p(0.0, 0.5, 0.0), T::of(0.3)).unwrap().into(),
        Cylinder::new(p(-0.3, 0.2, 0.0), p(0.3, 0.2, 0.0), T::of(0.2)).unwrap().into(),
        prism(3, 0.4, [0.0, 0.3]),
        prism(12, 0.5, [0.0, 0.3]),
    ];
    let (mut cache, mut found, tally) = (PairCache::default(), Vec::new(), Tally::default());
    for floor in &floors {
        for slider in sliders.iter().cycle().take(4 * sliders.len() * effort() as usize) {
            let world = Isometry3::from_parts(v(0.5, -1.0, 0.25).into(), any_turn(&mut rng, 2.0));
            let floor = floor.transformed(&world);
            let (sunk, margin) = [(3e-3, 0.0), (1e-5, 0.02), (-0.01, 0.02), (0.05, 0.0)][rng.usize(..4)];
            let (heading, spin) = (between(&mut rng, 0.0, 6.3), [0.0, 0.01][rng.usize(..2)]);
            let (climb, is_first) = ([0.0, 0.0, 4e-5, -4e-5][rng.usize(..4)], rng.bool());
            for step in (0..160).map(f64::from) {
                let place = v(0.01 * step * heading.cos(), climb * step - sunk, 0.01 * step * heading.sin());
                let pose = Isometry3::from_parts(place.into(), turn(0.0, spin * step, 0.0));
                let body = slider.transformed(&(world * pose));
                let pair @ [a, b] = if is_first { [&body, &floor] } else { [&floor, &body] };
                a.manifolds_cached(b, T::of(margin), &mut cache, &mut found);
                tally.note(match holds(pair, margin, &found) {
                    true => "from the cache",
                    false if found.is_empty() => "apart",
                    false => "as if cold",
                });
            }
        }
    }
    tally.assert_reached(&[("from the cache", 2500), ("apart", 2000), ("as if cold", 500)]);
}

/// The height stays the same, so nothing but its size says that the block is another.
fn a_block_that_shrinks_as_it_slides_is_not_taken_for_the_last<T: Real>() {
    let floor = level_block([0.0, -0.5, 0.0], [1.0, 0.5, 1.0]).into();
    for rate in [1e-5, 1e-2] {
        let (mut cache, mut found) = (PairCache::default(), Vec::new());
        for step in (0..90).map(f64::from) {
            let half = 0.5 * (1.0 - rate * step);
            let block = level_block([0.8 + 0.004 * step, 0.24, 0.0], [half, 0.25, half]).into();
            AnyShape::<T>::manifolds_cached(&floor, &block, T::zero(), &mut cache, &mut found);
            holds([&floor, &block], 0.0, &found);
        }
        assert_eq!(found.is_empty(), rate > 1e-3);
    }
}

/// No step is large enough to notice, and the block creeps up out of the floor, or off its edge.
fn a_creeping_pair_never_drifts_from_the_truth<T: Real>() {
    let floors: [AnyShape<T>; 2] =
        [level_block([0.0, -0.5, 0.0], [1.0, 0.5, 1.0]).into(), flat_grid(4, 0.5).into()];
    for floor in &floors {
        for (step, margin) in [(V::y() * 1e-5, 0.0), (V::y() * 1e-5, 0.01), (V::x() * 1e-5, 0.0)] {
            let (mut cache, mut found) = (PairCache::default(), Vec::new());
            let mut touching = 0;
            for count in 0..2000 {
                let center = V::new(1.49, 0.495, 0.1) + step * f64::from(count);
                let block = level_block(center.into(), [0.5; 3]).into();
                floor.manifolds_cached(&block, T::of(margin), &mut cache, &mut found);
                holds([floor, &block], margin, &found);
                touching += u32::from(!found.is_empty());
            }
            assert!((499..=1502).contains(&touching) && found.is_empty(), "{touching}");
        }
    }
}

/// Its depth jumps as it first touches from behind, and again as its way out turns to the rim.
fn a_ball_that_creeps_behind_a_one_sided_mesh_has_its_depth_at_once<T: Real>() {
    let ground = OneSidedMesh::new(flat_grid::<T>(1, 18.0)).into();
    for (start, step, steps) in [([2.0, -0.500_035, -3.0], V::y(), 9), ([8.655, -0.49, 0.0], V::x(), 1500)] {
        let (mut cache, mut found) = (PairCache::default(), Vec::new());
        let depths = (0..steps).map(|count| {
            let ball = ball((V::from(start) + step * (1e-5 * f64::from(count))).into(), 0.5).into();
            AnyShape::<T>::manifolds_cached(&ground, &ball, T::of(0.01), &mut cache, &mut found);
            holds([&ground, &ball], 0.01, &found);
            depth_of(&found)
        });
        let depths: Vec<f64> = depths.collect();
        assert!((depths[0] - depths[depths.len() - 1]).abs() > 0.4, "{depths:?}");
    }
}

/// Each has the pose and the bounds of the one before, and another surface.
fn another_shape_in_the_same_place_is_not_taken_for_the_last<T: Real>() {
    let corners = |top: f64| {
        [[-2.0, -1.0, -2.0], [2.0, -1.0, -2.0], [0.0, -1.0, 2.0], [0.0, top, 0.0], [2.0, 0.0, 2.0]]
    };
    let hull = |top: f64| ConvexHull::new(&corners(top).map(|[x, y, z]| p::<T>(x, y, z))).unwrap();
    let sheet = |top: f64| grid::<T>(4, 1.0, |x, z| if x * x + z * z < 3.0 { top } else { x / 2.0 });
    let parts = |top: f64| {
        let frame = level_block([5.0, 0.0, 0.0], [0.5, 2.0, 2.0]);
        Compound::new([level_block::<T>([0.0, top - 0.5, 0.0], [1.0, 0.5, 1.0]), frame]).unwrap()
    };
    let kinds: [&dyn Fn(f64) -> AnyShape<T>; 3] =
        [&|top| hull(top).into(), &|top| sheet(top).into(), &|top| parts(top).into()];
    let block = level_block([0.0, 0.24, 0.0], [0.25; 3]).into();
    for kind in kinds {
        let (mut cache, mut found) = (PairCache::default(), Vec::new());
        for (top, is_touching) in [(0.0, true), (-0.5, false)] {
            for _ in 0..4 {
                kind(top).manifolds_cached(&block, T::zero(), &mut cache, &mut found);
                holds([&kind(top), &block], 0.0, &found);
                assert_eq!(!found.is_empty(), is_touching);
            }
        }
    }
}

/// The plate is so thin that its middle is not under all of its uneven face.
#[test]
fn a_cone_that_crosses_a_thin_hull_leaves_by_the_other_side() {
    let corners = [
        [1.4079235, 1.601631, -0.00013504867],
        [0.0, -1.601631, 0.00023861014],
        [-1.4079235, 0.0, 5.178074e-5],
        [1.4079235, -1.601631, 0.00013504867],
        [-1.4079235, 1.601631, -0.0001868294],
    ];
    let plate = ConvexHull::<f32>::new(&corners.map(Point3::from)).unwrap();
    let cone = Cone::new(p(0.0, 0.0, 2.6e-5), p(-0.57425, 0.0, 2.6e-5), 1.2858194).unwrap().into();
    for side in [-1.0, 1.0] {
        let (mut cache, mut found) = (PairCache::default(), Vec::new());
        for height in [-0.01, 0.0, 0.01] {
            let plate: AnyShape<f32> = plate.translated(&v(0.0, 0.0, side * height)).into();
            plate.manifolds_cached(&cone, 0.0, &mut cache, &mut found);
            holds([&plate, &cone], 0.0, &found);
        }
    }
}

fn a_cached_contact_follows_an_orbit<T: Real>() {
    let shapes: Vec<_> = bodies::<T>().into_iter().map(|(_, body)| body).take(10).collect();
    let (mut cache, tally) = (PairCache::default(), Tally::default());
    for (a, b) in shapes.iter().zip(shapes.iter().cycle().skip(3)) {
        for step in 0..200 {
            let angle = f64::from(step) * 0.03;
            let place = v(angle.cos(), 0.2, angle.sin()) * T::of(0.9 + 0.6 * (3.0 * angle).sin());
            let b = b.transformed(&Isometry3::from_parts(place.into(), turn(angle, 0.3, 0.0)));
            let [warm, cold] = [a.contact_cached(&b, T::of(0.3), &mut cache), a.contact(&b, T::of(0.3))];
            assert_eq!(warm.is_some(), cold.is_some());
            let Some((warm, cold)) = warm.zip(cold) else { continue };
            assert_near(warm.depth, T::widen(cold.depth), 4e-6);
            assert_eq!(warm.depth >= T::zero(), a.intersects(&b));
            tally.note(if warm.depth >= T::zero() { "meeting" } else { "near" });
        }
    }
    assert!(tally.count("meeting") > 200 && tally.count("near") > 200, "{tally:?}");
}

in_both_precisions!(
    cached_manifolds_hold_along_random_motions,
    cached_manifolds_hold_while_a_body_slides_off_a_face,
    a_block_that_shrinks_as_it_slides_is_not_taken_for_the_last,
    a_creeping_pair_never_drifts_from_the_truth,
    a_ball_that_creeps_behind_a_one_sided_mesh_has_its_depth_at_once,
    another_shape_in_the_same_place_is_not_taken_for_the_last,
    a_cached_contact_follows_an_orbit,
);
