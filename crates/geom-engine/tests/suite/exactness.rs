//! Yes/no answers against the rational oracle, driven to the boundary.

use crate::helpers::*;
use crate::specimens::{Specimen, built_in, check_matrix, grazes};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws;
use geom_testkit::strategies::{self, Kind, Regime};

/// Checks the pair and its grazes, and counts misses and hits.
fn agrees_with_the_oracle<T: Real>(
    regime: Regime,
    a: &Specimen<T>,
    b: &Specimen<T>,
    direction: Vector3<T>,
    tally: &Tally,
) {
    let placements = grazes(regime, a, b, direction);
    let a = &a.shape;
    for b in placements.iter().chain([b]).map(|b| &b.shape).filter(|b| !b.bounds().is_empty()) {
        laws::agrees_with_the_oracle(a, b, regime, tally);
    }
}

fn every_exact_pair_agrees_with_the_oracle<T: Real>() {
    let tally = Tally::default();
    check_matrix::<T>(21, &built_in(Kind::EXACT), Regime::ALL, &|regime, a, b, direction| {
        agrees_with_the_oracle(regime, a, b, direction, &tally)
    });
    tally.assert_reached(&[("hit", 1_500), ("miss", 1_500)]);
}

fn the_tuned_pairs_agree_with_the_oracle<T: Real>() {
    let tally = Tally::default();
    let kinds = [Kind::Sphere, Kind::Capsule, Kind::Plane, Kind::Aabb, Kind::Obb, Kind::Triangle];
    check_matrix::<T>(60, &built_in(&kinds), MEASURED, &|regime, a, b, direction| {
        agrees_with_the_oracle(regime, a, b, direction, &tally)
    });
    tally.assert_reached(&[("hit", 1_000), ("miss", 1_000)]);
}

fn meshes_and_compounds_agree_with_the_oracle<T: Real>() {
    let tally = Tally::default();
    let composite = [Kind::TriMesh, Kind::Compound];
    for &regime in Regime::ALL {
        let others = strategies::any_shape::<T>(&[Kind::EXACT, &composite, &composite].concat(), regime);
        check(
            40,
            (strategies::any_shape::<T>(&composite, regime), others, strategies::direction(regime)),
            |(a, b, direction)| {
                let nested = Compound::new([a.clone()]).unwrap().with_pose(&Isometry3::rotation(direction));
                let a = if direction.x > T::of(0.5) && regime != Regime::Far { nested.into() } else { a };
                agrees_with_the_oracle(regime, &Specimen::of(a), &Specimen::of(b), direction, &tally);
            },
        );
    }
    tally.assert_reached(&[("hit", 200), ("miss", 200)]);
}

fn boxes_with_one_rotation_agree_with_the_oracle<T: Real>() {
    let tally = Tally::default();
    let regime = Regime::General;
    check(
        60,
        (strategies::obb::<T>(regime), strategies::obb::<T>(regime), strategies::direction(regime)),
        |(a, b, direction)| {
            let b = Obb::new(b.center(), b.half_extents(), a.rotation()).unwrap();
            agrees_with_the_oracle(regime, &Specimen::of(a), &Specimen::of(b), direction, &tally);
        },
    );
    tally.assert_reached(&[("hit", 60), ("miss", 60)]);
}

fn directions_of_any_length_give_the_same_answers<T: Real>() {
    let regime = Regime::Lattice;
    check(
        300,
        (strategies::ray::<T>(regime), strategies::any_shape::<T>(Kind::EXACT, regime)),
        |(ray, shape)| {
            let powers = if size_of::<T>() == 4 { [-149, 125] } else { [-1074, 1021] };
            for factor in powers.map(|power| T::of(2.0_f64.powi(power / 2) * 2.0_f64.powi(power - power / 2)))
            {
                let (origin, plain, scaled) = (ray.origin(), ray.direction(), ray.direction() * factor);
                let long = Ray::new(origin, scaled).unwrap();
                assert_eq!(
                    [long.intersects(&shape), shape.ray_cast(&long, T::INFINITY).is_some()],
                    [ray.intersects(&shape); 2]
                );
                assert_eq!(
                    Plane::new(origin, scaled).unwrap().intersects(&shape),
                    Plane::new(origin, plain).unwrap().intersects(&shape)
                );
            }
        },
    );
}

in_both_precisions!(
    every_exact_pair_agrees_with_the_oracle,
    the_tuned_pairs_agree_with_the_oracle,
    boxes_with_one_rotation_agree_with_the_oracle,
    meshes_and_compounds_agree_with_the_oracle,
    directions_of_any_length_give_the_same_answers,
);
