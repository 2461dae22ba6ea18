//! Distance, closest points and contact.

use super::Note;
use crate::contract::is_composite;
use crate::contract::{distance_bound, is_curved, pair_size, rounding};
use crate::numbers::{V, assert_near, epsilon, sample_directions, wide, wide_point};
use crate::specimens::{Specimen, moved};
use crate::textbook::{reach, separating_axes};
use geom_engine::prelude::*;

/// The laws of a pair's measurements.
pub fn measurements_hold<T: Real>(first: &Specimen<T>, second: &Specimen<T>, tally: &dyn Note) {
    let [a, b] = [&first.shape, &second.shape];
    let plain = [first.plain(), second.plain()];
    let contact = a.contact(b, T::INFINITY).unwrap();
    let nearest = a.closest_points(b);
    let distance = a.distance(b);
    let meets = a.intersects(b);
    let context = format_args!("{contact:?} {nearest:?} with {second:?}");
    let curved = is_curved(a) || is_curved(b);
    let witnesses = [contact.point_a, contact.point_b, nearest.point_a];
    let size = pair_size(first.built_in(), second.built_in(), &witnesses);
    let distance_bound = distance_bound::<T>(curved) * size;
    let bound = if curved && meets { 1e-6 * size } else { distance_bound };
    let depth = T::widen(contact.depth);
    let normal = wide(&contact.normal);
    tally.note(if meets { "hit" } else { "miss" });
    assert_eq!(
        [distance.is_zero(), a.contact(b, T::zero()).is_some(), depth >= 0.0, b.intersects(a)],
        [meets; 4],
        "{context}"
    );
    assert!((normal.norm() - 1.0).abs() <= 16.0 * epsilon::<T>(), "{context}");

    for (points, bound) in
        [([contact.point_a, contact.point_b], bound), ([nearest.point_a, nearest.point_b], distance_bound)]
    {
        for (side, point) in points.iter().enumerate() {
            let off = plain[side].distance_to_point(&wide_point(point));
            assert!(off <= bound + rounding(point), "witness {side}, {point:?}, is {off:e} off: {context}");
        }
    }
    let noise = 2.0 * rounding(&contact.point_a);
    let between = wide(&contact.point_a.coords) - wide(&contact.point_b.coords);
    let mismatch = between - normal * if depth.is_finite() { depth } else { 0.0 };
    assert!(mismatch.norm() <= bound + noise, "witnesses disagree: {context}");
    let apart = (wide(&nearest.point_a.coords) - wide(&nearest.point_b.coords)).norm();
    assert!((apart - T::widen(distance)).abs() <= bound + noise && (!meets || apart == 0.0), "{context}");

    let swapped = b.contact(a, T::INFINITY).unwrap();
    assert!(contact.depth == swapped.depth && distance == b.distance(a), "{swapped:?} {context}");
    if is_composite(a) || is_composite(b) {
        return tally.note("composite");
    }
    if contact == swapped.flipped() && nearest == b.closest_points(a).flipped() {
        tally.note("flipped");
    } else {
        assert!(contact == swapped && are_one_set(&plain), "not flipped: {swapped:?} {context}");
        tally.note("identical");
    }
    Separation { shapes: &plain, origin: wide_point(&contact.point_a), normal, depth, bound, noise }
        .is_least(tally);
}

/// Whether two convex shapes reach equally far in many directions. Unbounded ones must be equal.
fn are_one_set([a, b]: &[AnyShape<f64>; 2]) -> bool {
    let origin = a.closest_point(&Point3::origin());
    let reach_alike = |direction: V| {
        let [a, b] = [a, b].map(|shape| reach(shape.as_shape_ref(), &origin, &direction));
        a.zip(b).is_some_and(|(a, b)| (a - b).abs() <= 8.0 * f64::EPSILON * (a.abs() + origin.coords.amax()))
    };
    let bare = |shape: &AnyShape<f64>| match shape.as_shape_ref() {
        ShapeRef::Rounded(rounded) if rounded.radius() == 0.0 => rounded.shape().clone(),
        _ => shape.clone(),
    };
    bare(a) == bare(b) || sample_directions(20).all(reach_alike)
}

/// What a contact says of two convex shapes: that moving the second by `normal * depth` makes them just touch.
#[derive(Debug)]
struct Separation<'a> {
    shapes: &'a [AnyShape<f64>; 2],
    origin: Point3<f64>,
    normal: V,
    depth: f64,
    bound: f64,
    /// What the rounding of a position adds to the bound.
    noise: f64,
}

impl Separation<'_> {
    /// How far bounded shapes overlap along a unit vector.
    fn overlap(&self, direction: &V) -> Option<f64> {
        let [a, b] = self.shapes.each_ref().map(AnyShape::as_shape_ref);
        Some(reach(a, &self.origin, direction)? + reach(b, &self.origin, &-direction)?)
    }

    /// The move separates the shapes, and no shorter one does.
    fn is_least(&self, tally: &dyn Note) {
        let Self { shapes: [a, b], normal, depth, bound, .. } = *self;
        if let Some(along) = self.overlap(&normal.normalize()) {
            tally.note("bounded");
            assert!((along - depth).abs() <= bound, "the overlap along the normal is {along:e}: {self:?}");
            let nearby = [1e-1, 1e-3]
                .into_iter()
                .flat_map(|angle| sample_directions(12).map(move |step| (normal + step * angle).normalize()));
            let axes =
                if depth > bound { separating_axes([a.as_shape_ref(), b.as_shape_ref()]) } else { vec![] };
            for direction in sample_directions(100).chain(nearby).chain(axes) {
                let overlap = self.overlap(&direction).unwrap();
                assert!(overlap >= depth - bound, "{direction:?} does it with {overlap:e}: {self:?}");
            }
        } else if depth.is_finite() {
            tally.note("unbounded");
            // An unbounded shape has no finite reach along a rounded normal, so ask the exact test.
            let step = 4.0 * (bound + self.noise) + 1e-30;
            let moved = |direction: V, by: f64| moved(b, &(direction * by));
            assert!(!a.intersects(&moved(normal, depth + step)), "{self:?}");
            assert!(a.distance(&moved(normal, depth)) <= step, "{self:?}");
            let still_meets = |direction| a.intersects(&moved(direction, depth - step));
            assert!(depth <= step || sample_directions(6).all(still_meets), "{self:?}");
        } else {
            tally.note("infinitely deep");
            let still_meets = |direction: V| a.intersects(&b.translated(&(direction * 1e3)));
            assert!(sample_directions(4).all(still_meets), "{self:?}");
        }
    }
}

/// What holds of shapes whose typical length, `scale`, is outside the range of the error bounds.
pub fn nothing_is_nan<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>, scale: T) {
    let (contact, nearest) = (a.contact(b, T::INFINITY).unwrap(), a.closest_points(b));
    let points = [contact.point_a, contact.point_b, nearest.point_a, nearest.point_b, contact.normal.into()];
    assert!(points.iter().flat_map(|point| point.iter()).all(|x| x.is_finite()), "{contact:?} {nearest:?}");
    let apart = ((nearest.point_b - nearest.point_a) / scale).norm();
    // Nearly parallel lines can be nearest beyond the largest float, where the points stop.
    if nearest.point_a.coords.amax().max(nearest.point_b.coords.amax()) < T::max_value().unwrap() {
        assert_near(a.distance(b) / scale, T::widen(apart), 1e-3);
    }
}
