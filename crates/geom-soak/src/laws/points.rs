//! Queries on one shape.

use super::Note;
use crate::contract::{MEASURED, is_curved, pair_size, rounding};
use crate::numbers::{assert_near, epsilon, wide};
use crate::specimens::Specimen;
use geom_engine::prelude::*;
use geom_testkit::strategies::Regime;

/// Closest points are on the shape, and as far away as the distances say.
pub fn point_queries_hold<T: Real>(
    specimen: &Specimen<T>,
    &point: &Point3<T>,
    regime: Regime,
    tally: &dyn Note,
) {
    let shape = &specimen.shape;
    let closest = shape.closest_point(&point);
    let on_surface = shape.closest_surface_point(&point);
    assert!(shape.contains_point_approx(&closest), "{closest:?}");
    assert!(is_curved(shape) || shape.contains_point_approx(&on_surface), "{on_surface:?}");
    if shape.contains_point(&point) {
        assert!(closest == point && shape.bounds().contains_point(&point));
        tally.note("inside");
    }
    if MEASURED.contains(&regime) {
        let bound = (256.0 * epsilon::<T>()).max(if is_curved(shape) { 1e-6 } else { 0.0 })
            * pair_size(specimen.built_in(), &point, &[])
            + rounding(&closest);
        assert_near(shape.distance_to_point(&point), wide(&(closest - point)).norm(), bound);
        assert_near(shape.signed_distance(&point).abs(), wide(&(on_surface - point)).norm(), bound);
        // A custom shape answers as its twin does.
        let twin = specimen.built_in();
        assert_near(shape.signed_distance(&point), T::widen(twin.signed_distance(&point)), bound);
        assert_near(twin.distance_to_point(&closest), 0.0, bound);
    }
}

/// A bounded shape has finite mass properties, and its centre of mass is within its bounds.
pub fn mass_is_finite<T: Real>(shape: &AnyShape<T>) {
    let bounds = shape.bounds();
    let found = shape.mass_properties(T::one());
    assert_eq!(found.is_ok(), bounds.is_finite(), "{found:?}");
    let Ok(found) = found else { return };
    assert!(
        found.volume >= T::zero() && found.inertia.iter().chain([&found.mass]).all(T::is_finite),
        "{found:?}"
    );
    let noise = T::of(256.0) * T::EPSILON * bounds.min.coords.amax().max(bounds.max.coords.amax());
    assert!(bounds.expanded(noise).contains_point(&found.center_of_mass), "{found:?}");
}
