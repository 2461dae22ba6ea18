//! The mass of tapered shapes, against a stack of discs.

use crate::helpers::*;
use geom_engine::prelude::*;
use std::f64::consts::PI;

const DISCS: u32 = 4000;

/// For a shape around the y axis, whose radius at each height is found by a ray.
fn weighs_as_its_discs<T: Real>(shape: AnyShape<T>) {
    let [low, high] = [shape.bounds().min.y, shape.bounds().max.y].map(T::widen);
    let thickness = (high - low) / f64::from(DISCS);
    let discs: Vec<_> = (0..DISCS)
        .map(|disc| {
            let y = low + thickness * (f64::from(disc) + 0.5);
            let hit = shape.ray_cast(&ray([4.0, y, 0.0], [-1.0, 0.0, 0.0]), T::INFINITY);
            (y, hit.map_or(0.0, |hit| T::widen(hit.point.x)))
        })
        .collect();
    let sum = |weight: &dyn Fn(f64, f64) -> f64| {
        discs.iter().map(|&(y, radius)| PI * radius * radius * thickness * weight(y, radius)).sum::<f64>()
    };
    let (found, volume) = (shape.mass_properties(T::one()).unwrap(), sum(&|_, _| 1.0));
    let center = sum(&|y, _| y) / volume;
    assert_near(found.volume, volume, 1e-4 * volume);
    assert_near(found.center_of_mass.y, center, 1e-4);
    assert_near(found.inertia.m22, sum(&|_, radius| radius * radius / 2.0), 1e-4 * volume);
    assert_near(
        found.inertia.m11,
        sum(&|y, radius| radius * radius / 4.0 + (y - center).powi(2)),
        1e-4 * volume,
    );
}

fn a_tapered_shape_weighs_as_its_discs<T: Real>() {
    let (a, b) = (p::<T>(0.0, -0.5, 0.0), p(0.0, 1.0, 0.0));
    // The last puts one ball of the capsule inside the other.
    for radii in [[0.5, 0.25], [0.1, 0.9], [0.5, 0.5], [0.0, 0.6], [2.0, 0.25]] {
        let [at_a, at_b] = radii.map(T::of);
        weighs_as_its_discs(TaperedCylinder::new(a, b, at_a, at_b).unwrap().into());
        weighs_as_its_discs(TaperedCapsule::new(a, b, at_a, at_b).unwrap().into());
    }
}

in_both_precisions!(a_tapered_shape_weighs_as_its_discs);
