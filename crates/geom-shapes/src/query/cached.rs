//! The queries of a pair that has a cache. Each tries what that offers, and otherwise is the plain query.

use super::contact::to_contact;
use super::general;
use super::manifolds::{each_manifold, rounded, to_manifold};
use crate::parts::{self, PartManifold, PartProximity, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::manifold::{MOST_DRIFT, replay};
use geom_convex::pair::{Need, Pair, Request};
use geom_convex::stance::{Stance, has_stayed, paired, smaller_reach};
use geom_core::internal::{PairMemory, PairStance, greater, memory_of};
use geom_core::{Contact, Manifold, PairCache, Real};
use smallvec::SmallVec;

/// Keeping manifolds costs about as much as finding them twice. It is worth it if they serve this many calls.
const LEAST_USES: u32 = 4;
/// After an attempt that was not, this many calls pass before the next.
const PAUSE: u32 = 8;

#[cfg_attr(not(debug_assertions), inline(always))]
pub fn manifolds<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    margin: T,
    cache: &mut PairCache<T>,
    out: &mut Vec<Manifold<T>>,
) {
    let stances = a.stance().zip(b.stance()).map(Into::into);
    let margin = greater(margin, T::zero());
    let memory = memory_of(cache);
    if !stances.as_ref().is_some_and(|stances| replayed(memory, stances, margin, out)) {
        renew([a, b], stances.as_ref(), margin, memory, out);
    }
}

#[inline(never)]
fn replayed<T: Real>(
    memory: &mut PairMemory,
    stances: &[Stance; 2],
    margin: T,
    out: &mut Vec<Manifold<T>>,
) -> bool {
    out.clear();
    let holds = replay(memory, stances, &paired(stances), T::widen(margin), |clipped, parts| {
        out.push(rounded(clipped, parts, margin));
    });
    memory.uses = memory.uses.saturating_add(holds.into());
    holds
}

/// Finds the manifolds from the last normal, and keeps them if the pair is slow.
#[inline(never)]
fn renew<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    stances: Option<&[Stance; 2]>,
    margin: T,
    memory: &mut PairMemory,
    out: &mut Vec<Manifold<T>>,
) {
    let to_keep = stances.filter(|stances| move_on(memory, paired(stances)));
    let mut found = SmallVec::<[PartManifold; 1]>::new();
    let last_normal = memory.normal.take();
    out.clear();
    each_manifold([a, b], margin, last_normal.as_ref(), |manifold, parts| {
        out.push(to_manifold(manifold, parts, margin));
        memory.normal = Some(manifold.normal());
        if to_keep.is_some() {
            found.push(PartManifold { manifold: manifold.clone(), parts });
        }
    });
    let Some(stances) = to_keep.filter(|_| !found.is_empty()) else { return };
    let contact = || Some(general::proximity(a, b, Request::depth(T::widen(margin))).ok()?.distance());
    match parts::keep([a.view(), b.view()], stances, margin, &found, contact, |patch| {
        memory.patches.push(patch)
    }) {
        Some(terms) => memory.terms = terms,
        None => {
            memory.patches.clear();
            memory.pause = PAUSE;
        }
    }
}

/// Forgets the patches, and notes where the shapes are `now`. True if new patches are likely to pay.
#[inline]
fn move_on(memory: &mut PairMemory, now: PairStance) -> bool {
    let is_slow = if memory.patches.is_empty() {
        has_stayed(&memory.stance, &now, MOST_DRIFT * smaller_reach(&now) / f64::from(2 * LEAST_USES))
    } else {
        memory.pause = if memory.uses < LEAST_USES { PAUSE } else { 0 };
        true
    };
    memory.patches.clear();
    memory.uses = 0;
    memory.stance = now;
    let is_paused = memory.pause > 0;
    memory.pause -= u32::from(is_paused);
    is_slow && !is_paused
}

#[inline(never)]
pub fn contact<T: Real>([a, b]: [ShapeRef<T>; 2], margin: T, cache: &mut PairCache<T>) -> Option<Contact<T>> {
    let memory = memory_of(cache);
    if let [View::Convex(first), View::Convex(second)] = &[a.view(), b.view()] {
        let pair = Pair::new(first, second);
        let within = greater(T::widen(margin), 0.0);
        if pair.is_plain() {
            let found = pair.measure(within, Need::Depth, memory.normal.as_ref())?;
            memory.normal = Some(found.normal);
            if let Some(is_within) = pair.is_clearly_within(found.distance, within) {
                return is_within.then(|| to_contact(&PartProximity::whole(found)));
            }
        }
    }
    super::contact::contact(a, b, margin)
}
