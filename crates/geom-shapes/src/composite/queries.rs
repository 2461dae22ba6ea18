//! The pair queries where either shape may be a mesh or a compound.

use super::inner_edges::{face_normal_instead, is_face_normal};
use super::solid::enclosed;
use super::walk::{Flow, Member, Scope, Side};
use crate::base::*;
use crate::pair::{Pair, Patch, Stroke};
use core::cell::Cell;
use core::ops::ControlFlow::{Break, Continue};
use geom_gjk::Gap;

/// A gap, and the parts that it is between.
#[derive(Clone, Copy)]
pub(crate) struct PartGap {
    pub gap: Gap,
    pub parts: [Part; 2],
}

impl PartGap {
    fn new<T: Real>(gap: Gap, sides: &[Side<T>; 2]) -> Self {
        Self { gap, parts: [sides[0].part, sides[1].part] }
    }

    pub fn flipped(&self) -> Self {
        Self { gap: self.gap.flipped(), parts: [self.parts[1], self.parts[0]] }
    }

    /// Keeps the narrower, and of two equal ones the earlier parts.
    fn keep_in(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| (self.gap.width, self.parts) < (best.gap.width, best.parts)) {
            *best = Some(self);
        }
    }
}

fn stop_if(is_done: bool) -> Flow {
    if is_done { Break(()) } else { Continue(()) }
}

fn pair<'a, T: Real>(sides: &[Side<'a, T>; 2]) -> Pair<'a> {
    Pair::new(sides[0].piece, sides[1].piece)
}

fn is_any_empty<T: Real>(members: &[Member<T>; 2]) -> bool {
    members.iter().any(Member::is_empty)
}

/// Whether two composites are to be taken the other way round, so that ties break alike in both orders.
fn is_reversed<T: Real>(members: &[Member<T>; 2]) -> bool {
    let keys = members
        .map(|member| member.tree().map(|(pose, tree, _)| (<[f64; 3]>::from(pose.anchor), tree.len())));
    keys[1].is_some() && keys[0] > keys[1]
}

#[inline(never)]
pub(crate) fn intersects<T: Real>(members: [Member<T>; 2]) -> bool {
    let scope = Scope::within(0.0);
    let mut visit = |atoms: [Member<T>; 2]| {
        scope.pieces(atoms, &mut |sides| stop_if(pair(&sides).intersects()))?;
        stop_if(enclosed(atoms, false, false).is_some())
    };
    !is_any_empty(&members) && scope.atoms(members, &mut visit).is_break()
}

/// A point common to two shapes that meet, and the parts that hold it.
pub(crate) fn meeting_point<T: Real>(members: [Member<T>; 2]) -> Option<(V, [Part; 2])> {
    if is_reversed(&members) {
        return meeting_point([members[1], members[0]]).map(|(point, [b, a])| (point, [a, b]));
    }
    let (scope, mut found) = (Scope::within(0.0), None);
    let _ = scope.atoms(members, &mut |atoms| {
        scope.pieces(atoms, &mut |sides| {
            let pair = pair(&sides);
            found = pair.intersects().then(|| (pair.common_point(), [sides[0].part, sides[1].part]));
            stop_if(found.is_some())
        })?;
        found = enclosed(atoms, false, true).and_then(|(point, gap)| Some((point, gap?.parts)));
        stop_if(found.is_some())
    });
    found
}

/// The narrowest gap between any two parts that are within about `limit`: the deepest contact, if they meet.
#[inline(never)]
pub(crate) fn gap<T: Real>(members: [Member<T>; 2], limit: f64) -> Option<PartGap> {
    if is_any_empty(&members) {
        return None;
    }
    if is_reversed(&members) {
        return gap([members[1], members[0]], limit).map(|found| found.flipped());
    }
    for side in (0..2).filter(|&side| members[side].frame.is_none()) {
        if let (crate::ShapeRef::Point(point), crate::ShapeRef::TriMesh(_)) =
            (members[side].shape, members[1 - side].shape)
        {
            let (part, gap) = super::mesh_queries::project(&members[1 - side], &widen(&point.coords))?;
            let found = PartGap { gap, parts: [Part::default(), part] };
            return Some(if side == 0 { found } else { found.flipped() });
        }
    }
    let (scope, mut best) = (Scope::within(limit), None);
    let _ = scope.atoms(members, &mut |atoms| {
        let (mut own, mut least, mut was_sideways) = (None::<PartGap>, f64::INFINITY, false);
        let _ = scope.pieces(atoms, &mut |sides| {
            let pair = pair(&sides);
            if let Some(gap) = pair.gap_if(None, |meets| meets || scope.limit.get() > 0.0) {
                // Of two contacts equally deep, a face's is the one that a floor should give.
                let is_sideways = gap.width <= 0.0 && !is_face_normal(&sides, &gap.normal);
                let rank = if is_sideways { lesser(gap.width + pair.noise(), 0.0) } else { gap.width };
                let found = PartGap::new(gap, &sides);
                if own.is_none_or(|own| (rank, is_sideways, found.parts) < (least, was_sideways, own.parts)) {
                    (own, least, was_sideways) = (Some(found), rank, is_sideways);
                }
                scope.limit.set(clamp(gap.width, 0.0, scope.limit.get()));
            }
            Continue(())
        });
        // A triangle alone would push a shape that is mostly inside a solid farther in.
        let expelled =
            enclosed(atoms, own.is_some_and(|own| own.gap.width <= 0.0), true).and_then(|(_, gap)| gap);
        if let Some(found) = expelled.or(own) {
            scope.limit.set(clamp(found.gap.width, 0.0, scope.limit.get()));
            found.keep_in(&mut best);
        }
        Continue(())
    });
    best
}

/// Reports the patch of each pair of parts that is within `margin`.
#[inline(never)]
pub(crate) fn manifolds<T: Real>(
    members: [Member<T>; 2],
    margin: T,
    mut report: impl FnMut(&Patch, [Part; 2]),
) {
    let (scope, epsilon) = (Scope::within(T::widen(margin)), T::widen(T::EPSILON));
    if is_any_empty(&members) {
        return;
    }
    let _ = scope.atoms(members, &mut |atoms| {
        let (mut deepest, mut is_reported) = (None, false);
        let mut expelled = enclosed(atoms, true, true).and_then(|(_, gap)| gap);
        let _ = scope.pieces(atoms, &mut |sides| {
            let pair = pair(&sides);
            let gap = pair.gap_if(None, |meets| meets || margin > T::zero());
            if let Some(gap) = gap.filter(|gap| gap.width <= 0.0 || positive::<T>(gap.width) <= margin) {
                PartGap::new(gap, &sides).keep_in(&mut deepest);
                let patch = match face_normal_instead(&sides, &gap) {
                    Some(normal) => pair.patch_along(&normal, T::widen(margin), epsilon),
                    None => pair.patch(&gap, T::widen(margin), epsilon),
                };
                if expelled.is_none() && !patch.points.is_empty() {
                    report(&patch, [sides[0].part, sides[1].part]);
                    is_reported = true;
                }
            }
            Continue(())
        });
        if deepest.is_none_or(|deepest| deepest.gap.width > 0.0) {
            expelled = expelled.or_else(|| enclosed(atoms, false, true)?.1);
        }
        if let Some(found) = expelled.or(deepest.filter(|_| !is_reported)) {
            report(&Patch::single(&found.gap), found.parts);
        }
        Continue(())
    });
}

/// The first impact: its time, and the gap then, with the second shape where it stands.
#[inline(never)]
pub(crate) fn sweep<T: Real>(members: [Member<T>; 2], stroke: &Stroke) -> Option<(f64, PartGap)> {
    if is_any_empty(&members) {
        return None;
    }
    // Among parts that are equally deep at the start, `contact` has the say.
    if !stroke.ignores_leaving
        && members.iter().any(|member| member.shape.is_composite())
        && let Some(found) = gap(members, stroke.margin).filter(|found| found.gap.width <= stroke.margin)
    {
        return Some((0.0, found));
    }
    let scope = Scope { limit: Cell::new(1.0), motion: Some((stroke.displacement, stroke.margin)) };
    let mut best: Option<(f64, PartGap)> = None;
    let mut offer = |time: f64, found: PartGap| {
        if best.is_none_or(|(first, best)| {
            (time, found.gap.width, found.parts) < (first, best.gap.width, best.parts)
        }) {
            best = Some((time, found));
            scope.limit.set(time);
        }
    };
    let _ = scope.atoms(members, &mut |atoms| {
        let mut surfaces_meet = false;
        let _ = scope.pieces(atoms, &mut |sides| {
            let is_solid =
                sides.iter().any(|side| side.triangle.is_some_and(|(view, _)| view.mesh.is_solid()));
            surfaces_meet = surfaces_meet || (is_solid && pair(&sides).intersects());
            if let Some((time, mut gap)) =
                stroke.first_contact(sides[0].piece, sides[1].piece, scope.limit.get())
            {
                let unmoved = Gap { on_a: gap.on_a - stroke.displacement * time, ..gap };
                let face = stroke.ignores_leaving.then(|| face_normal_instead(&sides, &unmoved)).flatten();
                gap.normal = face.unwrap_or(gap.normal);
                if !face.is_some_and(|normal| stroke.leaves(&normal)) {
                    offer(time, PartGap::new(gap, &sides));
                }
            }
            Continue(())
        });
        if let Some((_, Some(found))) = enclosed(atoms, surfaces_meet, true)
            .filter(|(_, found)| !found.is_some_and(|found| stroke.leaves(&found.gap.normal)))
        {
            offer(0.0, found);
        }
        Continue(())
    });
    best
}
