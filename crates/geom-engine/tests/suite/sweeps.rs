use crate::bad_input::assert_refused;
use crate::helpers::*;
use crate::specimens::{CUSTOM, any_specimen, built_in, check_matrix, with_custom};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::sweep_is_right;
use geom_testkit::strategies::{self, Kind, Regime};

fn a_sweep_stops_at_the_first_contact<T: Real>() {
    let tally = Tally::default();
    let regimes = [Regime::General, Regime::Lattice, Regime::Aligned, Regime::Thin];
    check_matrix::<T>(10, &with_custom(Kind::ALL), &regimes, &|_, a, b, direction| {
        let start = a.translated(&(direction * T::of(-4.0)));
        for margin in [0.0, 0.25] {
            sweep_is_right(&start, &(direction * T::of(8.0)), b, margin, &tally);
        }
    });
    tally.assert_reached(&[("starts in contact", 450), ("miss", 1_500), ("impact", 900)]);
}

fn nothing_tunnels_through_a_triangle<T: Real>() {
    let wall = Triangle::new(p::<T>(0.0, -1.0, -1.0), p(0.0, 2.0, 0.0), p(0.0, -1.0, 1.0)).unwrap();
    for bullet in [
        AnyShape::from(p::<T>(-500.0, 0.1, 0.2)),
        ball([-500.0, 0.1, 0.2], 1e-4).into(),
        level_block([-500.0, 0.1, 0.2], [1e-4; 3]).into(),
    ] {
        for options in [SweepOptions::default(), SweepOptions::default().ignoring_leaving()] {
            let impact = bullet.sweep_with(&v(1e6, 0.0, 0.0), &wall, options).unwrap();
            assert_near(impact.time, 5e-4, 1e-9);
            assert_near(impact.normal.x, 1.0, 1e-6);
        }
    }
}

fn a_small_ball_over_a_huge_floor_gets_an_accurate_time<T: Real>() {
    let floor = block::<T>([0.0, -0.5, 0.0], [5e4, 0.5, 5e4], turn(0.0, 0.4, 0.0));
    assert_near(
        ball::<T>([3e4, 0.75, -1e4], 0.25).sweep(&v(1.0, -2.0, 0.0), &floor).unwrap().time,
        0.25,
        1e-7,
    );
}

fn a_character_slides_over_tiles_and_stops_at_a_wall<T: Real>() {
    let mut scene = Scene::new();
    scene
        .insert_many((0..8).map(|i| AnyShape::from(level_block::<T>([f64::from(i), -0.5, 0.0], [0.5; 3]))))
        .unwrap();
    let wall = scene.insert(level_block([6.0, 0.5, 0.0], [0.5; 3]).into()).unwrap();
    for margin in [0.0, 0.125] {
        let (feet, options) =
            (p::<T>(0.0, 0.5 + margin, 0.0), SweepOptions::default().with_margin(T::of(margin)));
        for body in [
            AnyShape::from(Capsule::new(feet, feet + Vector3::y(), T::of(0.5)).unwrap()),
            level_block([0.0, 0.5 + margin, 0.0], [0.5; 3]).into(),
        ] {
            assert_eq!(scene.sweep(&body, &v(10.0, 0.0, 0.0), options).unwrap().hit.time, T::zero());
            let found = scene.sweep(&body, &v(10.0, 0.0, 0.0), options.ignoring_leaving()).unwrap();
            assert_eq!(found.id, wall);
            assert_near(found.hit.time, 0.5 - margin / 10.0, 1e-6);
            assert_near(found.hit.point.x, 5.5, 1e-5);
            assert_near(found.hit.normal.x, 1.0, 1e-6);
            assert_eq!(scene.sweep(&body, &v(0.0, 1.0, 0.0), options.ignoring_leaving()), None);
            assert_eq!(
                scene.sweep(&body, &v(1.0, -0.01, 0.0), options.ignoring_leaving()).unwrap().hit.time,
                T::zero()
            );
        }
    }
}

fn a_turning_sweep_is_conservative<T: Real>() {
    let rod = Capsule::new(Point3::origin(), p::<T>(2.0, 0.0, 0.0), T::of(0.125)).unwrap();
    let (from, to) = (Isometry3::identity(), Isometry3::rotation(v(0.0, 0.0, 3.0)));
    let impact = rod.sweep_rigid(&from, &to, &p(0.0, 1.0, 0.0), T::zero()).unwrap().unwrap();
    assert_near(impact.time, 0.125_f64.acos() / 3.0, 1e-5);
    assert_refused(
        ray::<T>([0.0; 3], [1.0; 3]).sweep_rigid(&from, &to, &rod, T::zero()),
        "shape must be bounded",
    );

    let tally = Tally::default();
    let regime = Regime::General;
    let bounded = built_in(&[Kind::Obb, Kind::Capsule, Kind::Cone, Kind::TriMesh, Kind::Compound]);
    for (cases, moving, still) in
        [(150, &bounded[..], built_in(Kind::ALL)), (40, CUSTOM, with_custom(Kind::ALL))]
    {
        let shapes = (any_specimen::<T>(moving, regime), any_specimen::<T>(&still, regime));
        let poses = (strategies::isometry::<T>(regime), strategies::isometry::<T>(regime));
        check(cases, (shapes, poses), |((a, b), (from, to))| {
            let impact = a.shape.sweep_rigid(&from, &to, &b.shape, T::zero()).unwrap();
            let end = impact.map_or(T::one(), |impact| impact.time);
            let at = |time: T| a.built_in().transformed(&from.lerp_slerp(&to, time));
            let is_clear = |time: T| {
                at(time).contact(b.built_in(), T::zero()).is_none_or(|contact| contact.depth < T::of(1e-4))
            };
            assert!(end.is_zero() || (0..=32).all(|step| is_clear(end * T::of(f64::from(step) / 32.0))));
            assert!(impact.is_none() || at(end).distance(b.built_in()) < T::of(1e-4));
            tally.note(match impact {
                None => "miss",
                Some(_) if end.is_zero() => "starts in contact",
                Some(_) => "impact",
            });
        });
    }
    tally.assert_reached(&[("starts in contact", 20), ("miss", 70), ("impact", 25)]);
}

in_both_precisions!(
    a_sweep_stops_at_the_first_contact,
    nothing_tunnels_through_a_triangle,
    a_small_ball_over_a_huge_floor_gets_an_accurate_time,
    a_character_slides_over_tiles_and_stops_at_a_wall,
    a_turning_sweep_is_conservative,
);
