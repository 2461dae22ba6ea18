use crate::custom::brick_like;
use crate::helpers::*;
use crate::specimens::{check_matrix, grazes, with_custom};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::{manifolds, manifolds_hold, sorted_ids};
use geom_testkit::strategies::Kind;

fn manifolds_hold_for_every_pair<T: Real>() {
    let tally = Tally::default();
    check_matrix::<T>(15, &with_custom(Kind::ALL), MEASURED, &|regime, a, b, direction| {
        for b in grazes(regime, a, b, direction).iter().chain([b]) {
            for margin in [0.0, 0.25] {
                manifolds_hold(a, b, margin, &tally);
            }
        }
    });
    tally.assert_reached(&[
        ("no manifold", 5_000),
        ("several manifolds", 400),
        ("several points", 1_500),
        ("depth compared", 6_000),
    ]);
}

/// The number of points, and the widest span among them.
fn span<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>) -> (usize, f64) {
    let [manifold] = manifolds(a, b, 0.0)[..] else { panic!("{a:?} {b:?}") };
    assert_near(manifold.normal.y, 1.0, 1e-6);
    manifold.points().iter().for_each(|point| assert_near(point.depth, 0.01, 1e-5));
    let distances = manifold
        .points()
        .iter()
        .flat_map(|a| manifold.points().iter().map(|b| wide(&(a.point_a - b.point_a)).norm()));
    (manifold.points().len(), (distances.fold(0.0, f64::max) * 100.0).round() / 100.0)
}

fn resting_shapes_get_enough_points<T: Real>() {
    let (half, cube) = (T::of(0.5), block::<T>([0.0, 0.49, 0.0], [0.5; 3], turn(0.0, 0.3, 0.0)));
    let corners: Vec<_> =
        sample_directions(50).map(|direction| cube.support_point(&direction.map(T::of))).collect();
    let (left, right, low, high) =
        (p(-1.0, 0.49, 0.0), p(1.0, 0.49, 0.0), p(0.0, -0.01, 0.0), p(0.0, 2.0, 0.0));
    let resting: [(AnyShape<T>, _); 8] = [
        (cube.into(), (4, 1.41)),
        (ConvexHull::new(&corners).unwrap().into(), (4, 1.41)),
        (Capsule::new(left, right, half).unwrap().into(), (2, 2.0)),
        (Cylinder::new(left, right, half).unwrap().into(), (2, 2.0)),
        (Cylinder::new(low, high, half).unwrap().into(), (4, 1.0)),
        (Cone::new(low, high, half).unwrap().into(), (4, 1.0)),
        (ball([0.0, 0.49, 0.0], 0.5).into(), (1, 0.0)),
        (brick_like(&cube).into(), (4, 1.41)),
    ];
    let ground = HalfSpace::new(Point3::origin(), Vector3::y()).unwrap();
    for floor in [
        AnyShape::from(ground),
        ground.boundary().into(),
        block([0.0, -1.0, 0.0], [5.0, 1.0, 5.0], turn(0.0, 1.0, 0.0)).into(),
    ] {
        for (shape, expected) in &resting {
            assert_eq!(span(&floor, shape), *expected, "{shape:?} on {floor:?}");
        }
    }
}

fn a_wobbling_box_keeps_its_ids_and_a_face_normal<T: Real>() {
    let mut rng = fastrand::Rng::with_seed(9);
    for (lower_half, yaw, shift) in [(0.5, 0.0, 0.0), (0.5, 0.7, 0.0), (2.0, 0.3, 0.0), (0.5, 0.0, 0.3)] {
        let mut expected = None;
        for _ in 0..200 {
            let mut noise = || 1e-4 * (rng.f64() - 0.5);
            let lower = block::<T>(
                [noise(), 0.0, noise()],
                [lower_half, 0.5, lower_half],
                turn(noise(), noise(), noise()),
            );
            let upper = block::<T>(
                [shift + noise(), 0.998, noise()],
                [0.5; 3],
                turn(noise(), yaw + noise(), noise()),
            );
            let [manifold] = manifolds(&lower, &upper, 0.01)[..] else { panic!() };
            assert!(
                [lower, upper]
                    .iter()
                    .any(|own| (own.axes()[1] - manifold.normal).norm() <= T::EPSILON * T::of(4.0)),
                "{manifold:?}"
            );
            assert_eq!(
                (manifold.points().len(), &sorted_ids(&manifold)),
                (4, &*expected.get_or_insert(sorted_ids(&manifold))),
                "yaw {yaw}"
            );
        }
    }
}

in_both_precisions!(
    manifolds_hold_for_every_pair,
    resting_shapes_get_enough_points,
    a_wobbling_box_keeps_its_ids_and_a_face_normal
);
