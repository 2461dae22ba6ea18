//! Any path, against the distances along it; and the gradient of the distance, against finite differences.

use crate::bad_input::assert_refused;
use crate::grounds::{between, bodies, hills};
use crate::helpers::*;
use crate::specimens::{check_matrix, with_custom};
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_testkit::strategies::{Kind, Regime};

type Path<'a> = &'a dyn Fn(f64) -> Isometry3<f64>;

fn the_end_of_an_arm_stops_at_its_first_contact<T: Real>() {
    let (tally, rng) = (Tally::default(), &mut Rng::with_seed(4));
    let obstacles =
        [AnyShape::from(hills::<T>(rng, 0.5, 0.1)), level_block([0.0; 3], [3.0, 0.01, 3.0]).into()];
    for (_, body) in bodies::<T>().iter().cycle().take(52 * effort() as usize) {
        let [shoulder, elbow] = [(); 2].map(|()| between(rng, -3.0, 3.0));
        let height = between(rng, 1.5, 3.5);
        let pose = |time: f64| {
            let upper = Isometry3::new(V::y() * height, V::z() * (1.0 + shoulder * time))
                * Isometry3::translation(1.0, 0.0, 0.0);
            upper
                * Isometry3::rotation(V::new(0.0, 0.6, 0.8) * (elbow * time))
                * Isometry3::translation(1.0, 0.0, 0.0)
        };
        let pose_at = |time: T| {
            let pose = pose(T::widen(time));
            Isometry3::new(pose.translation.vector.map(T::of), pose.rotation.scaled_axis().map(T::of))
        };
        let speed = T::of(3.6 * shoulder.abs() + 2.6 * elbow.abs());
        let obstacle = &obstacles[rng.usize(..2)];
        let distance = |time: f64| T::widen(body.transformed(&pose_at(T::of(time))).distance(obstacle));
        let samples: Vec<_> =
            (0..=32).map(|i| f64::from(i) / 32.0).map(|time| (time, distance(time))).collect();
        let least = samples.iter().map(|(_, distance)| *distance).fold(f64::INFINITY, f64::min);
        for margin in [0.0, least + 1e-3] {
            let impact = body.sweep_path(pose_at, speed, obstacle, T::of(margin)).unwrap();
            let end = impact.map_or(2.0, |impact| T::widen(impact.time));
            assert!(samples.iter().all(|(time, distance)| *time >= end || *distance > margin), "{impact:?}");
            assert!(
                impact.is_none_or(
                    |impact| !impact.is_lower_bound(T::of(margin)) && distance(end) < margin + 2e-5
                ),
                "{impact:?}"
            );
            tally.note(if impact.is_none() {
                "clear"
            } else if end > 0.0 {
                "impact"
            } else {
                "starts in contact"
            });
        }
    }
    tally.assert_reached(&[("clear", 20), ("impact", 25)]);
}

fn a_loop_is_not_taken_for_its_ends<T: Real>() {
    let (bead, post) = (ball::<T>([0.0; 3], 0.001), ball([-1.0, 0.0, 0.0], 0.001));
    let around = |time: T| {
        Isometry3::rotation(Vector3::z() * (time * T::two_pi()))
            * Isometry3::translation(T::one(), T::zero(), T::zero())
    };
    let impact = bead.sweep_path(around, T::of(6.3), &post, T::zero()).unwrap().unwrap();
    assert_near(impact.time, 0.5 - 0.002 / std::f64::consts::TAU, 1e-6);
    assert_near(impact.normal.y, -1.0, 1e-3);
}

fn a_path_that_cannot_be_proven_is_only_a_bound<T: Real>() {
    let floor = HalfSpace::new(Point3::origin(), Vector3::y()).unwrap();
    let bead = ball::<T>([0.0, 0.0101, 0.0], 0.01);
    let along = |length: f64| {
        bead.sweep_path(
            |time| Isometry3::from(v::<T>(length, 0.0, 0.0) * time),
            T::of(length),
            &floor,
            T::zero(),
        )
    };
    assert_eq!(along(1.0), Ok(None));
    let impact = along(50.0).unwrap().unwrap();
    assert!(impact.is_lower_bound(T::zero()) && impact.time > T::of(0.05), "{impact:?}");
}

fn bad_paths_are_refused<T: Real>() {
    let (a, b) = (ball::<T>([0.0; 3], 1.0), ball([3.0, 0.0, 0.0], 1.0));
    let still = |_| Isometry3::identity();
    assert_refused(a.sweep_path(still, -T::one(), &b, T::zero()), "max_speed must not be negative");
    assert_refused(a.sweep_path(still, T::INFINITY, &b, T::zero()), "max_speed must be finite");
    assert_refused(
        a.sweep_path(|_| v::<T>(f64::NAN, 0.0, 0.0).into(), T::one(), &b, T::zero()),
        "pose.translation.x",
    );
    assert_eq!(a.sweep_path(still, T::zero(), &b, T::of(0.5)), Ok(None));
    for margin in [T::one(), T::INFINITY] {
        let impact = a.sweep_path(still, T::zero(), &b, margin).unwrap().unwrap();
        assert_eq!((impact.time, impact.depth), (T::zero(), -T::one()));
    }
}

/// Moving `b` changes the distance by the normal, and turning it about a point by the moment of the normal about that.
fn the_normal_is_the_gradient_of_the_distance<T: Real>() {
    const STEP: f64 = 1e-4;
    let tally = Tally::default();
    check_matrix::<T>(4, &with_custom(Kind::ALL), &[Regime::General], &|_, a, b, direction| {
        let (a, b) = if b.bounds().is_finite() { (a, b) } else { (b, a) };
        let b = b.translated(&(direction * T::of(5.0)));
        let contact = a.shape.contact(&b.shape, T::INFINITY).unwrap();
        if contact.depth > T::of(-0.1) || !b.bounds().is_finite() {
            return;
        }
        let (normal, point) = (contact.normal.map(T::widen), contact.point_b.map(T::widen));
        let (a, b) = (a.plain(), b.plain());
        for axis in [V::x(), V::y(), V::z()] {
            let motions: [(Path, f64); 2] = [
                (&|step| (axis * step).into(), normal.dot(&axis)),
                (&|step| Isometry3::rotation(axis * step), point.coords.cross(&normal).dot(&axis)),
            ];
            for (motion, expected) in motions {
                let [back, here, ahead] =
                    [-STEP, 0.0, STEP].map(|step| a.distance(&b.transformed(&motion(step))));
                // Where two pairs of points are nearest at once, the distance has a kink.
                if (ahead - 2.0 * here + back).abs() > 0.02 * STEP {
                    tally.note("kink");
                    continue;
                }
                assert_near(
                    (ahead - back) / (2.0 * STEP),
                    expected,
                    if T::EPSILON > T::of(1e-10) { 2e-2 } else { 2e-3 },
                );
                tally.note("smooth");
            }
        }
    });
    tally.assert_reached(&[("smooth", 4_000)]);
    assert!(tally.count("kink") * 100 < tally.count("smooth"), "{tally:?}");
}

fn a_speed_that_is_far_too_high_gives_a_bound_and_no_false_contact<T: Real>() {
    let floor = HalfSpace::new(Point3::origin(), Vector3::y()).unwrap();
    let fall = |time: T| Isometry3::from(Vector3::y() * (T::one() - time));
    for speed in [1.0, 30.0, 1e3, 1e4, 1e7, 1e30] {
        let impact =
            ball::<T>([0.0; 3], 0.5).sweep_path(fall, T::of(speed), &floor, T::zero()).unwrap().unwrap();
        let gap = 0.5 - T::widen(impact.time);
        assert!(gap >= 0.0 && (speed > 30.0 || !impact.is_lower_bound(T::zero())), "{speed}: {impact:?}");
        assert_near(-impact.depth, gap, if impact.is_lower_bound(T::zero()) { 1e-6 } else { 4e-5 });
    }
}

in_both_precisions!(
    a_speed_that_is_far_too_high_gives_a_bound_and_no_false_contact,
    the_end_of_an_arm_stops_at_its_first_contact,
    a_loop_is_not_taken_for_its_ends,
    a_path_that_cannot_be_proven_is_only_a_bound,
    bad_paths_are_refused,
    the_normal_is_the_gradient_of_the_distance,
);
