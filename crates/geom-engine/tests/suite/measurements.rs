//! Distance, closest points and contact, over the full pair matrix.

use crate::helpers::*;
use crate::specimens::{Specimen, check_matrix, grazes, with_custom};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_testkit::strategies::{Kind, Regime};

/// The laws of a pair's measurements.
pub fn measurements_hold<T: Real>(first: &Specimen<T>, second: &Specimen<T>, tally: &Tally) {
    let [a, b] = [&first.shape, &second.shape];
    let plain = [first.plain(), second.plain()];
    let contact = a.contact(b, T::INFINITY).unwrap();
    let nearest = a.closest_points(b);
    let meets = a.intersects(b);
    let context = format!("{contact:?} {nearest:?} with {second:?}");
    let curved = is_curved(a) || is_curved(b);
    let witnesses = [contact.point_a, contact.point_b, nearest.point_a];
    let size = pair_size(first.built_in(), second.built_in(), &witnesses);
    let bound = if curved && meets { 1e-6 } else { distance_bound::<T>(curved) } * size;
    let depth = T::widen(contact.depth);
    let normal = wide(&contact.normal);
    tally.note(if meets { "hit" } else { "miss" });
    assert_eq!(
        [a.distance(b).is_zero(), a.contact(b, T::zero()).is_some(), depth >= 0.0, b.intersects(a)],
        [meets; 4],
        "{context}"
    );
    assert!((normal.norm() - 1.0).abs() <= 16.0 * epsilon::<T>(), "{context}");

    for (side, point) in
        [(0, contact.point_a), (1, contact.point_b), (0, nearest.point_a), (1, nearest.point_b)]
    {
        let off = plain[side].distance_to_point(&wide(&point.coords).into());
        assert!(off <= bound + rounding(&point), "witness {side} is {off:e} off: {context}");
    }
    let (between, noise) =
        (wide(&contact.point_a.coords) - wide(&contact.point_b.coords), 2.0 * rounding(&contact.point_a));
    assert!(
        (between - normal * if depth.is_finite() { depth } else { 0.0 }).norm() <= bound + noise,
        "witnesses disagree: {context}"
    );
    let apart = (wide(&nearest.point_a.coords) - wide(&nearest.point_b.coords)).norm();
    assert!(
        (apart - T::widen(a.distance(b))).abs() <= bound + noise && (!meets || apart == 0.0),
        "{context}"
    );

    assert_swapping_flips(first, second, tally);

    let origin = wide(&contact.point_a.coords).into();
    let overlap = |direction: &V| {
        Some(
            reach(plain[0].as_shape_ref(), &origin, direction)?
                + reach(plain[1].as_shape_ref(), &origin, &-direction)?,
        )
    };
    if let Some(along) = overlap(&normal.normalize()) {
        tally.note("bounded");
        assert!((along - depth).abs() <= bound, "the overlap along the normal is {along:e}: {context}");
        let nearby = [1e-1, 1e-3]
            .into_iter()
            .flat_map(|angle| sample_directions(12).map(move |step| (normal + step * angle).normalize()));
        for direction in sample_directions(100).chain(nearby) {
            assert!(
                overlap(&direction).unwrap() >= depth - bound,
                "{direction:?} does it with less: {context}"
            );
        }
    } else if depth.is_finite() {
        tally.note("unbounded");
        // An unbounded shape has no finite reach along a rounded normal, so ask the exact test.
        let moved = |by: f64| plain[1].translated(&(normal * by));
        let step = 4.0 * (bound + noise) + 1e-30;
        assert!(
            !plain[0].intersects(&moved(depth + step)) && plain[0].distance(&moved(depth)) <= step,
            "{context}"
        );
        assert!(
            depth <= step
                || sample_directions(6)
                    .all(|d| plain[0].intersects(&plain[1].translated(&(d * (depth - step))))),
            "{context}"
        );
    } else {
        tally.note("infinitely deep");
        assert!(
            sample_directions(4).all(|direction| a.intersects(&b.translated(&(direction * 1e3).map(T::of)))),
            "{context}"
        );
    }
}

/// Two shapes that differ, but lie on one defining point, can get the same normal in both orders. It has been
/// seen for rays and lines from one origin, and for a point against a sphere with no radius.
pub const UNFLIPPED_NORMAL: &str = "the normal is not flipped for shapes on one defining point";

/// Swapping flips every bit of the result, unless nothing tells the shapes apart.
fn assert_swapping_flips<T: Real>(first: &Specimen<T>, second: &Specimen<T>, tally: &Tally) {
    let [a, b] = [&first.shape, &second.shape];
    let contact = a.contact(b, T::INFINITY).unwrap();
    let swapped = b.contact(a, T::INFINITY).unwrap();
    let context = || format!("{contact:?} {swapped:?} for {first:?} {second:?}");
    assert!(contact.depth == swapped.depth && a.distance(b) == b.distance(a), "{}", context());
    if first.built_in() == second.built_in() {
        return tally.note("identical");
    }
    assert_eq!(a.closest_points(b), b.closest_points(a).flipped(), "{}", context());
    if contact == swapped.flipped() {
        return tally.note("flipped");
    }
    let is_on_one_point = anchor(a).is_some() && anchor(a) == anchor(b);
    assert!(contact == swapped && is_on_one_point, "{}", context());
    tally.note_fault(UNFLIPPED_NORMAL, &context());
}

/// The defining point of the kinds of shape that show [`UNFLIPPED_NORMAL`].
fn anchor<T: Real>(shape: &AnyShape<T>) -> Option<Point3<T>> {
    match shape.as_shape_ref() {
        ShapeRef::Point(point) => Some(*point),
        ShapeRef::Sphere(sphere) if sphere.radius().is_zero() => Some(sphere.center()),
        ShapeRef::Ray(ray) => Some(ray.origin()),
        ShapeRef::Line(line) => Some(line.point()),
        _ => None,
    }
}

fn measurements_hold_for_every_pair<T: Real>() {
    let tally = Tally::default();
    check_matrix::<T>(25, &with_custom(Kind::CONVEX), MEASURED, &|regime, a, b, direction| {
        for b in grazes(regime, a, b, direction).iter().chain([b]) {
            measurements_hold(a, b, &tally);
        }
    });
    tally.assert_reached(&[
        ("flipped", 10_000),
        ("hit", 4_000),
        ("miss", 5_000),
        ("bounded", 6_000),
        ("unbounded", 3_500),
        ("infinitely deep", 250),
    ]);
    tally.assert_known_fault::<T>(UNFLIPPED_NORMAL, [8, 9]);
}

fn swapping_flips_the_result<T: Real>() {
    check_matrix::<T>(10, &with_custom(Kind::ALL), &[Regime::General], &|_, a, b, _| {
        let [a, b] = [&a.shape, &b.shape];
        assert_eq!(a.contact(b, T::one()), b.contact(a, T::one()).map(|contact| contact.flipped()));
        assert_eq!((a.closest_points(b), a.distance(b)), (b.closest_points(a).flipped(), b.distance(a)));
    });
}

fn nothing_is_nan_at_any_scale<T: Real>() {
    check_matrix::<T>(10, &with_custom(Kind::ALL), &[Regime::Huge, Regime::Tiny], &|regime, a, b, _| {
        let [a, b] = [&a.shape, &b.shape];
        let (contact, nearest) = (a.contact(b, T::INFINITY).unwrap(), a.closest_points(b));
        let points =
            [contact.point_a, contact.point_b, nearest.point_a, nearest.point_b, contact.normal.into()];
        assert!(
            points.iter().flat_map(|point| point.iter()).all(|x| x.is_finite()),
            "{contact:?} {nearest:?}"
        );
        let apart = ((nearest.point_b - nearest.point_a) / regime.scale::<T>()).norm();
        assert_near(a.distance(b) / regime.scale(), T::widen(apart), 1e-3);
    });
}

fn a_margin_admits_only_what_is_within_it<T: Real>() {
    let (a, b) = (ball::<T>([0.0; 3], 1.0), level_block([2.5, 0.0, 0.0], [1.0; 3]));
    assert_eq!(
        a.contact(&b, T::of(0.5)),
        Some(Contact::new(p(1.0, 0.0, 0.0), p(1.5, 0.0, 0.0), Vector3::x(), T::of(-0.5)))
    );
    for margin in [0.49, 0.0, -1.0, f64::NAN] {
        assert_eq!(a.contact(&b, T::of(margin)), None);
        assert!(a.contact(&a, T::of(margin)).is_some());
    }
}

in_both_precisions!(
    measurements_hold_for_every_pair,
    swapping_flips_the_result,
    nothing_is_nan_at_any_scale,
    a_margin_admits_only_what_is_within_it
);
