//! Straight sweeps.

use super::Note;
use crate::contract::{distance_bound, is_curved, pair_size, rounding};
use crate::numbers::{V, assert_near, wide};
use crate::specimens::{Specimen, moved};
use geom_engine::prelude::*;
use geom_testkit::strategies::defining_points;

/// Whether two rays or lines are within a few ε of parallel, but not parallel. A sweep takes them to be.
fn are_level_lines(a: &AnyShape<f64>, b: &AnyShape<f64>) -> bool {
    fn heading(shape: &AnyShape<f64>) -> Option<V> {
        match shape.as_shape_ref() {
            ShapeRef::Ray(ray) => Some(ray.direction().normalize()),
            ShapeRef::Line(line) => Some(line.direction().normalize()),
            ShapeRef::Rounded(rounded) => heading(rounded.shape()),
            _ => None,
        }
    }
    let sine = heading(a).zip(heading(b)).map(|(a, b)| a.cross(&b).norm());
    sine.is_some_and(|sine| sine > 0.0 && sine <= 8.0 * f64::EPSILON)
}

/// The sweep ends at the first contact.
pub fn sweep_is_right<T: Real>(
    first: &Specimen<T>,
    motion: &Vector3<T>,
    second: &Specimen<T>,
    margin: f64,
    tally: &dyn Note,
) {
    let [a, b] = [&first.shape, &second.shape];
    // Near the origin, moving a shape rounds it by no more than the bound allows.
    let origin = wide(&defining_points(second.built_in().as_shape_ref())[0].coords);
    let [plain_a, plain_b] = [first, second].map(|specimen| moved(&specimen.plain(), &-origin));
    let at = |time: f64| moved(&plain_a, &(wide(motion) * time));
    let size = pair_size(first.built_in(), second.built_in(), &[]) + wide(motion).norm();
    let relative_bound = distance_bound::<T>(is_curved(a) || is_curved(b));
    let impact = a.sweep_with(motion, b, SweepOptions::default().with_margin(T::of(margin)));
    let end = impact.map_or(1.0, |impact| T::widen(impact.time));

    if let Some(contact) = a.contact(b, T::of(margin)) {
        let found = impact.map(|impact| (impact.time, impact.depth, impact.normal));
        assert_eq!(found, Some((T::zero(), contact.depth, contact.normal)));
        return tally.note("starts in contact");
    }
    if are_level_lines(&plain_a, &plain_b) {
        return tally.note("parallel lines");
    }
    let relative_depth_bound = if is_curved(a) || is_curved(b) { 1e-6 } else { relative_bound };
    for time in (0..=16).map(|step| end * f64::from(step) / 16.0) {
        let Some(contact) = at(time).contact(&plain_b, margin) else { continue };
        let bound = relative_depth_bound * size.max(contact.point_a.coords.norm());
        assert!(contact.depth + margin <= bound, "{impact:?}, but at {time}: {contact:?}");
    }
    let Some(impact) = impact else { return tally.note("miss") };
    let point = (wide(&impact.point.coords) - origin).into();
    let bound = relative_bound * size + 8.0 * rounding(&impact.point);
    assert_near(at(end).distance(&plain_b), margin, bound);
    let offs = [at(end).distance_to_point(&point) - margin, plain_b.distance_to_point(&point)];
    assert!(offs.iter().all(|off| *off <= bound), "{offs:?} {impact:?}");
    // The motion is eight times a direction of about unit length.
    assert!(impact.normal.dot(motion) >= T::of(-8e-3), "{impact:?}");
    tally.note("impact");
}
