//! Manifolds, and the margins of all queries that have one.

use super::Note;
use crate::contract::is_composite;
use crate::contract::{distance_bound, is_curved, pair_size, rounding};
use crate::numbers::{assert_near, wide};
use crate::specimens::Specimen;
use geom_engine::prelude::*;

pub fn manifolds<T: Real, B>(a: &impl Manifolds<B, Scalar = T>, b: &B, margin: f64) -> Vec<Manifold<T>> {
    let mut found = vec![Manifold::new(Vector3::x(), [])];
    a.manifolds(b, T::of(margin), &mut found);
    found
}

pub fn sorted_ids<T: Real>(manifold: &Manifold<T>) -> Vec<FeatureId> {
    let mut ids: Vec<_> = manifold.points().iter().map(|point| point.id).collect();
    ids.sort();
    ids
}

pub fn manifolds_hold<T: Real>(first: &Specimen<T>, second: &Specimen<T>, margin: f64, tally: &dyn Note) {
    manifolds_are_right(first, second, margin, &manifolds(&first.shape, &second.shape, margin), tally);
}

/// A cache changes no guarantee, as the first shape creeps along a direction and then takes a stride.
pub fn cached_queries_hold<T: Real>(
    first: &Specimen<T>,
    direction: &Vector3<T>,
    second: &Specimen<T>,
    margin: f64,
    tally: &dyn Note,
) {
    let [mut of_manifolds, mut of_contact] = [PairCache::default(), PairCache::default()];
    let mut found = Vec::new();
    for (way, is_checked) in [(-2e-6, false), (-1e-6, false), (0.0, true), (1e-4, true), (1e-2, true)] {
        let moved = first.translated(&(direction * T::of(way)));
        let [a, b] = [&moved.shape, &second.shape];
        a.manifolds_cached(b, T::of(margin), &mut of_manifolds, &mut found);
        if !is_checked {
            continue;
        }
        manifolds_are_right(&moved, second, margin, &found, tally);
        let [warm, cold] = [a.contact_cached(b, T::of(margin), &mut of_contact), a.contact(b, T::of(margin))];
        assert_eq!(warm.is_some(), cold.is_some(), "at {way}: {warm:?} {cold:?}");
        let Some((warm, cold)) = warm.zip(cold).filter(|(warm, cold)| warm != cold) else { continue };
        assert_eq!(warm.depth < T::zero(), cold.depth < T::zero(), "at {way}: {warm:?} {cold:?}");
        let relative_bound = if is_curved(a) || is_curved(b) { 1e-6 } else { distance_bound::<T>(false) };
        let size = pair_size(moved.built_in(), second.built_in(), &[cold.point_a]);
        assert_near(warm.depth, T::widen(cold.depth), 2.0 * relative_bound * size);
    }
}

/// `found` may be the manifolds of the pair.
pub fn manifolds_are_right<T: Real>(
    first: &Specimen<T>,
    second: &Specimen<T>,
    margin: f64,
    found: &[Manifold<T>],
    tally: &dyn Note,
) {
    let [a, b] = [&first.shape, &second.shape];
    let [plain_a, plain_b] = [first.plain(), second.plain()];
    let size_with = |witnesses: &[Point3<T>]| pair_size(first.built_in(), second.built_in(), witnesses);
    let is_convex = !is_composite(a) && !is_composite(b);
    let relative_bound =
        distance_bound::<T>(false).max(if is_curved(a) || is_curved(b) { 1e-6 } else { 0.0 });
    let contact = a.contact(b, T::of(margin));
    let context = format_args!("{found:?} {contact:?} {second:?}");
    assert!(found.is_empty() == contact.is_none() && (found.len() <= 1 || !is_convex), "{context}");
    tally.note(["no manifold", "one manifold", "several manifolds"][found.len().min(2)]);

    let has_depth = found.iter().flat_map(Manifold::points).any(|point| point.depth > T::zero());
    assert!(!has_depth || a.intersects(b), "{context}");

    for manifold in found {
        assert!(
            !manifold.points().is_empty() && sorted_ids(manifold).windows(2).all(|pair| pair[0] != pair[1]),
            "{context}"
        );
        tally.note(if manifold.points().len() == 1 { "one point" } else { "several points" });
        for point in manifold.points() {
            let bound = relative_bound * size_with(&[point.point_a]) + 2.0 * rounding(&point.point_a);
            let offs = [
                plain_a.distance_to_point(&wide(&point.point_a.coords).into()),
                plain_b.distance_to_point(&wide(&point.point_b.coords).into()),
            ];
            assert!(
                offs.iter().all(|off| *off <= bound) && point.depth >= T::of(-margin),
                "{offs:?} {context}"
            );
            let mismatch = wide(&(point.point_a - point.point_b - manifold.normal * point.depth)).norm();
            assert!(!point.depth.is_finite() || mismatch <= 2.0 * bound, "{context}");
        }
    }
    if let Some(contact) = contact.filter(|contact| is_convex && contact.depth.is_finite()) {
        let deepest = found[0].points().iter().map(|point| point.depth).reduce(T::max).unwrap();
        assert_near(deepest, T::widen(contact.depth), 2e-3 * size_with(&[]));
        tally.note("depth compared");
    }
}

/// A margin that equals the distance admits the pair to every query, and the next float below admits it to none.
pub fn margins_agree<T: Real>(a: &AnyShape<T>, b: &AnyShape<T>) {
    let distance = a.distance(b);
    let below = T::of(T::widen(distance) * (1.0 - T::widen(T::EPSILON)));
    for margin in [distance, below] {
        let is_within = margin == distance;
        let options = SweepOptions::default().with_margin(margin);
        assert_eq!(a.contact(b, margin).is_some(), is_within, "{margin:?}");
        assert_eq!(!manifolds(a, b, T::widen(margin)).is_empty(), is_within, "{margin:?}");
        assert!(!is_within || a.sweep_with(&Vector3::zeros(), b, options).is_some(), "{margin:?}");
    }
}
