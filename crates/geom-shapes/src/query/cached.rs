//! The queries of a pair that has a cache. Each tries what that offers, and otherwise is the plain query.

use super::contact::to_contact;
use super::general;
use super::manifolds::{each_manifold, to_manifold};
use crate::parts::{self, PartManifold, PartProximity, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::manifold::{MOST_DRIFT, RawManifold, follow, is_level, lay_track, replay};
use geom_convex::pair::{Need, Pair, Parting, Request};
use geom_convex::stance::{Stance, has_stayed, paired, smaller_reach};
use geom_core::internal::simd::{best_level, on_wide_lanes};
use geom_core::internal::{Kept, KeptPatches, LastAxis, PairMemory, PairStance, greater, memory_of};
use geom_core::{Contact, Manifold, PairCache, Real};
use smallvec::SmallVec;

/// Keeping manifolds costs about as much as finding them twice. It is worth it if they serve this many calls.
const LEAST_USES: u32 = 4;
/// After an attempt that was not, this many calls pass before the next.
const PAUSE: u32 = 8;
/// Any track may end early by chance, so the pause after one starts at nothing, and doubles this many times.
const MOST_SETBACKS: u32 = 5;
/// Once in this many calls, a pair that slides is asked whether it has stopped.
const STOP_CHECK: u32 = 16;

/// What to keep of the manifolds that are about to be found.
#[derive(Clone, Copy, PartialEq)]
enum Plan {
    Nothing,
    Patches,
    Track,
}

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
    let Kept::Patches(kept) = &memory.kept else { return followed(memory, stances, margin, out) };
    let holds = on_wide_lanes!(kept.level, simd => replay(simd, kept, &memory.stance, stances, margin, out));
    memory.uses = memory.uses.saturating_add(holds.into());
    holds
}

#[inline(never)]
fn followed<T: Real>(
    memory: &mut PairMemory,
    stances: &[Stance; 2],
    margin: T,
    out: &mut Vec<Manifold<T>>,
) -> bool {
    let Kept::Track(track) = &memory.kept else { return false };
    let now = paired(stances);
    match memory.uses % STOP_CHECK {
        0 => memory.stance = now,
        1 if is_slow(&memory.stance, &now) => return false,
        _ => {}
    }
    let holds = on_wide_lanes!(track.level, simd => {
        follow(simd, track, stances, &now, margin).map(|found| out.push(found)).is_some()
    });
    memory.uses = memory.uses.wrapping_add(holds.into());
    holds
}

/// Finds the manifolds from the last axis, and keeps them if the pair is slow or slides.
#[inline(never)]
fn renew<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    stances: Option<&[Stance; 2]>,
    margin: T,
    memory: &mut PairMemory,
    out: &mut Vec<Manifold<T>>,
) {
    let plan = stances.map_or(Plan::Nothing, |stances| move_on(memory, paired(stances)));
    let mut found = SmallVec::<[PartManifold; 1]>::new();
    let mut last = core::mem::take(&mut memory.axis);
    out.clear();
    each_manifold([a, b], margin, &mut last, |manifold, parts| {
        out.push(to_manifold(manifold, parts, margin));
        memory.axis = LastAxis::Normal(manifold.normal());
        match (plan, stances) {
            (Plan::Patches, _) => found.push(PartManifold { manifold: manifold.clone(), parts }),
            (Plan::Track, Some(stances)) => keep_track([a, b], stances, margin, manifold, memory),
            (Plan::Nothing | Plan::Track, _) => {}
        }
    });
    if out.is_empty() && last.normal().is_none() {
        memory.axis = last;
    }
    let Some(stances) = stances.filter(|_| !found.is_empty()) else { return };
    let contact = || Some(general::proximity(a, b, Request::depth(T::widen(margin))).ok()?.distance());
    let mut list = SmallVec::new();
    match parts::keep([a.view(), b.view()], stances, margin, &found, contact, |patch| list.push(patch)) {
        Some(terms) => memory.kept = Kept::Patches(KeptPatches { terms, level: best_level(), list }),
        None => memory.pause = PAUSE,
    }
}

#[inline(never)]
fn keep_track<T: Real>(
    [a, b]: [ShapeRef<T>; 2],
    stances: &[Stance; 2],
    margin: T,
    manifold: &RawManifold,
    memory: &mut PairMemory,
) {
    if let RawManifold::Clipped(clipped) = manifold
        && let [View::Convex(first), View::Convex(second)] = &[a.view(), b.view()]
    {
        match lay_track(&Pair::new(first, second), stances, clipped, T::widen(margin), T::widen(T::EPSILON)) {
            Some(track) => memory.kept = Kept::Track(track),
            None => set_back(memory),
        }
    }
}

/// Forgets what was kept, notes where the shapes are `now`, and says what is likely to pay.
#[inline]
fn move_on(memory: &mut PairMemory, now: PairStance) -> Plan {
    let has_paid = memory.uses >= LEAST_USES;
    let plan = match memory.kept {
        Kept::Patches(_) => {
            memory.pause = if has_paid { 0 } else { PAUSE };
            Plan::Patches
        }
        Kept::Nothing | Kept::Track(_) if is_slow(&memory.stance, &now) => Plan::Patches,
        Kept::Track(_) if has_paid => {
            memory.setbacks = 0;
            Plan::Track
        }
        Kept::Track(_) => {
            set_back(memory);
            Plan::Track
        }
        Kept::Nothing => match memory.axis.normal() {
            Some(normal) if is_level(&memory.stance, &now, normal, slow_step(&now)) => Plan::Track,
            _ => Plan::Nothing,
        },
    };
    memory.kept = Kept::Nothing;
    memory.uses = 0;
    memory.stance = now;
    let is_paused = memory.pause > 0;
    memory.pause -= u32::from(is_paused);
    if is_paused { Plan::Nothing } else { plan }
}

fn set_back(memory: &mut PairMemory) {
    memory.pause = (1 << memory.setbacks) - 1;
    memory.setbacks = (memory.setbacks + 1).min(MOST_SETBACKS);
}

/// A motion in one step at which what is kept would last long enough to pay.
#[inline]
fn slow_step(now: &PairStance) -> f64 {
    MOST_DRIFT * smaller_reach(now) / f64::from(2 * LEAST_USES)
}

#[inline]
fn is_slow(then: &PairStance, now: &PairStance) -> bool {
    has_stayed(then, now, slow_step(now))
}

#[inline(never)]
pub fn contact<T: Real>([a, b]: [ShapeRef<T>; 2], margin: T, cache: &mut PairCache<T>) -> Option<Contact<T>> {
    let memory = memory_of(cache);
    if let [View::Convex(first), View::Convex(second)] = &[a.view(), b.view()] {
        let pair = Pair::new(first, second);
        let within = greater(T::widen(margin), 0.0);
        if pair.is_plain() {
            let found = pair.measure(within, Need::Depth, memory.axis.direction());
            let found = found.map_err(|Parting(axis)| memory.axis = LastAxis::Parting(axis)).ok()?;
            memory.axis = LastAxis::Normal(found.normal);
            if let Some(is_within) = pair.is_clearly_within(found.distance, within) {
                return is_within.then(|| to_contact(&PartProximity::whole(found)));
            }
        }
    }
    super::contact::contact(a, b, margin)
}
