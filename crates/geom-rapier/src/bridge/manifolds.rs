//! The engine's manifolds as Rapier's, with what its solver knows of the last step's.

use super::convex::mixed;
use super::excerpt::{Encounter, Excerpts};
use super::numbers::{to_rapier, vector};
use super::overshadowed;
use super::rapier::math::{Pose, Real};
use super::rapier::parry::query::{ContactManifold, TrackedContact};
use super::rapier::parry::shape::PackedFeatureId;
use super::standing::{identity, update_depths};
use geom_core::internal::{LastAxis, memory_of, narrow, unit, widen};
use geom_engine::{Manifold, ManifoldPoint, Manifolds, PairCache};
use std::cell::RefCell;

/// The bits of a [`PackedFeatureId`] that are its number.
const FEATURE_BITS: u32 = 30;

thread_local! {
    /// Rapier asks from many threads, and gives a convex pair nowhere to keep a buffer.
    static FOUND: RefCell<Vec<Manifold<Real>>> = const { RefCell::new(Vec::new()) };
}

/// What Rapier keeps for a pair that has parts.
#[derive(Clone)]
pub struct Workspace {
    pub excerpts: Excerpts,
    pub cache: PairCache<Real>,
}

fn with_manifolds(
    excerpts: &Excerpts,
    cache: &mut PairCache<Real>,
    pose: &Pose,
    margin: Real,
    work: impl FnOnce(&[Manifold<Real>]),
) {
    let mut found = FOUND.take();
    found.clear();
    if let Some((first, second)) = excerpts.placed(pose) {
        first.manifolds_cached(&second, margin, cache, &mut found);
        overshadowed::remove(&mut found);
    }
    work(&found);
    FOUND.set(found);
}

/// Whether the one manifold of a convex pair still holds, with its depths measured again.
pub fn keep_one<M, C>(encounter: &Encounter, manifold: &mut ContactManifold<M, C>) -> bool {
    let Some(found_for) = manifold.points.first().map(|point| point.fid2) else { return false };
    update_depths(encounter, manifold) && identity(encounter.shapes).map(feature_id) == Some(found_for)
}

/// Updates the one manifold of a convex pair. It stays, with no points, while they are apart.
pub fn update_one<M, C: Default + Copy>(
    excerpts: &Excerpts,
    &Encounter { shapes, pose, margin, .. }: &Encounter,
    manifold: &mut ContactManifold<M, C>,
) {
    // A workspace would make Rapier rebuild its solver's graph at each update, so only the last axis is remembered.
    let mut cache = PairCache::default();
    if let Some(axis) = unit(&widen(&vector(manifold.local_n1))) {
        memory_of(&mut cache).axis =
            if manifold.points.is_empty() { LastAxis::Parting(axis) } else { LastAxis::Normal(axis) };
    }
    with_manifolds(excerpts, &mut cache, pose, margin, |found| match found.first() {
        Some(found) => fill(manifold, found, pose, identity(shapes)),
        None => manifold.points.clear(),
    });
    if let LastAxis::Parting(axis) = memory_of(&mut cache).axis {
        manifold.local_n1 = to_rapier(narrow::<Real>(&axis));
    }
}

/// Replaces the manifolds of a pair that has parts. Each takes over from the old one of the same parts.
pub fn update_all<M: Default, C: Default + Copy>(
    Workspace { excerpts, cache }: &mut Workspace,
    pose: &Pose,
    margin: Real,
    manifolds: &mut Vec<ContactManifold<M, C>>,
) {
    let key = |manifold: &ContactManifold<M, C>| [manifold.subshape1, manifold.subshape2];
    manifolds.sort_by_key(key);
    let mut old: Vec<_> = manifolds.drain(..).map(|manifold| (key(&manifold), Some(manifold))).collect();
    with_manifolds(excerpts, cache, pose, margin, |found| {
        let ids = |found: &Manifold<Real>| excerpts.ids(found.part_a, found.part_b);
        let mut in_order: Vec<&Manifold<Real>> = found.iter().collect();
        in_order.sort_by_key(|found| (ids(found), found.part_a.inner, found.part_b.inner));
        let mut next_old = 0;
        for found in in_order {
            let ids @ [first, second] = ids(found);
            next_old += old[next_old..].partition_point(|(key, _)| *key < ids);
            let same = old
                .get_mut(next_old)
                .filter(|(key, _)| *key == ids)
                .and_then(|(_, manifold)| manifold.take());
            next_old += usize::from(same.is_some());
            let mut manifold =
                same.unwrap_or_else(|| ContactManifold::with_data(first, second, M::default()));
            fill(&mut manifold, found, pose, None);
            manifolds.push(manifold);
        }
    });
}

/// `pose` is that of the second shape in the frame of the first, which `found` is in.
fn fill<M, C: Default + Copy>(
    manifold: &mut ContactManifold<M, C>,
    found: &Manifold<Real>,
    pose: &Pose,
    identity: Option<u64>,
) {
    manifold.local_n1 = to_rapier(found.normal);
    manifold.local_n2 = pose.rotation.inverse() * -manifold.local_n1;
    manifold.subshape_poses = None;

    // Two flats that cross are infinitely deep, and no push would part them.
    let old = manifold.points.len();
    for point in found.points().iter().filter(|point| point.depth.is_finite()) {
        let [first, second] = feature_ids(found, point, identity);
        let on_second = pose.inverse_transform_point(to_rapier(point.point_b));
        let mut contact =
            TrackedContact::new(to_rapier(point.point_a), on_second, first, second, -point.depth);
        if let Some(same) =
            manifold.points[..old].iter().find(|same| [same.fid1, same.fid2] == [first, second])
        {
            contact.data = same.data;
        }
        manifold.points.push(contact);
    }
    manifold.points.drain(..old);
}

/// Rapier only compares these. They hold a hash of the engine's id, and the second may say what shapes the point is of.
fn feature_ids(
    manifold: &Manifold<Real>,
    point: &ManifoldPoint<Real>,
    identity: Option<u64>,
) -> [PackedFeatureId; 2] {
    let hash =
        [manifold.part_a.inner, manifold.part_b.inner].into_iter().fold(mixed(0, point.id.to_bits()), mixed);
    [hash, identity.unwrap_or(hash << FEATURE_BITS)].map(feature_id)
}

fn feature_id(hash: u64) -> PackedFeatureId {
    PackedFeatureId::face((hash >> (u64::BITS - FEATURE_BITS)) as u32)
}
