//! How far each shape has moved, and the loose bounds that find its pairs.
//!
//! A shape has an *odometer*: the sum of bounds on how far any point of it went in each update. Two readings tell
//! whether it can have left its loose bounds, and whether a pair can have changed.

use crate::scene::filter::Filter;
use crate::scene::slots::{ShapeId, Slots};
use crate::scene::trees::Trees;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_bvh::LeafId;
use geom_core::internal::tolerance::loosened;
use geom_core::internal::{ShapeStance, lesser, round_up};
use geom_core::{Bounds, Real, Shape};

/// Loose bounds have this share of a shape's size to spare,
const SKIN: f64 = 0.03;
/// and room for this many more moves like its last,
const MOVES_AHEAD: f64 = 2.0;
/// up to this share of its size.
const MOST_AHEAD: f64 = 0.5;

/// What an update found that a shape had done.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Change {
    #[default]
    None,
    /// It moved by no more than its odometer says.
    Drifted,
    /// It may be anywhere, or be another shape.
    Jumped,
}

/// What each pair reads in each update.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Reading {
    pub odometer: f64,
    /// The longest side of its bounds.
    pub size: f32,
    pub change: Change,
    /// Whether it has new loose bounds, or none any more.
    pub is_refitted: bool,
    is_edited: bool,
}

#[derive(Debug, Clone, Copy)]
struct Member {
    id: ShapeId,
    filter: Filter,
    stance: Option<ShapeStance>,
    /// The reading up to which it is in its loose bounds.
    fits_until: f64,
}

/// Each list has the indices of the scene's slots.
#[derive(Debug, Clone, Default)]
pub(super) struct Members<T: Real> {
    pub readings: Vec<Reading>,
    members: Vec<Option<Member>>,
    loose: Trees<T>,
}

impl<T: Real> Members<T> {
    #[inline(always)]
    pub fn note_edit(&mut self, index: usize) {
        if let Some(reading) = self.readings.get_mut(index) {
            reading.is_edited = true;
        }
    }

    /// Reads the slots that were edited. Returns the loose bounds that are new, or `None` if no shape was refitted.
    #[inline(never)]
    pub fn update<S: Shape<Scalar = T>>(
        &mut self,
        slots: &Slots<S>,
        margin: T,
    ) -> Option<Vec<(LeafId, Bounds<T>)>> {
        self.readings.resize(slots.len(), Reading { is_edited: true, ..Reading::default() });
        self.members.resize(slots.len(), None);
        let (mut moved, mut added, mut has_refits) = (Vec::new(), Vec::new(), false);
        for (index, slot) in slots.iter().enumerate() {
            let (reading, member) = (&mut self.readings[index], &mut self.members[index]);
            (reading.change, reading.is_refitted) = (Change::None, false);
            if !core::mem::take(&mut reading.is_edited) {
                continue;
            }
            let (leaf, entry) = (LeafId::from_index(index), slot.entry(index));
            let is_gone =
                |old: &mut Member| entry.is_none_or(|(id, _)| (id, slot.filter) != (old.id, old.filter));
            if let Some(old) = member.take_if(is_gone) {
                let _ = self.loose.of(&old.filter).take(leaf);
                (reading.is_refitted, has_refits) = (true, true);
            }
            let Some((id, shape)) = entry else { continue };
            let stance = shape.shape_stance();
            let drift = member.as_ref().and_then(|old| stance?.drift_since(old.stance.as_ref()?));
            reading.advance(drift);
            if let Some(old) =
                member.as_mut().filter(|old| drift.is_some() && reading.odometer <= old.fits_until)
            {
                old.stance = stance;
                continue;
            }
            let bounds = shape.bounds();
            let size = if bounds.is_empty() { 0.0 } else { T::widen((bounds.max - bounds.min).max()) };
            // A static floor must not pair with all that is within a share of its size.
            let skin = if slot.filter.is_static || !size.is_finite() {
                0.0
            } else {
                SKIN * size + lesser(MOVES_AHEAD * drift.unwrap_or(0.0), MOST_AHEAD * size)
            };
            (reading.size, reading.is_refitted, has_refits) = (size as f32, true, true);
            let loose = bounds.expanded(round_up(loosened(0.5 * T::widen(loosened(margin)) + skin)));
            let new = Member { id, filter: slot.filter, stance, fits_until: reading.odometer + skin };
            if member.replace(new).is_some() { &mut moved } else { &mut added }.push((leaf, loose));
        }
        self.refit(&moved, &added);
        moved.append(&mut added);
        has_refits.then_some(moved)
    }

    fn refit(&mut self, moved: &[(LeafId, Bounds<T>)], added: &[(LeafId, Bounds<T>)]) {
        let members = &self.members;
        for (tree, is_static) in [(&mut self.loose.moving, false), (&mut self.loose.fixed, true)] {
            let is_own = |(leaf, _): &(LeafId, Bounds<T>)| {
                members[leaf.index()].is_some_and(|own| own.filter.is_static == is_static)
            };
            let _ = tree.update_many(moved.iter().copied().filter(is_own));
            let added: Vec<_> = added.iter().copied().filter(is_own).collect();
            if !added.is_empty() {
                tree.put_many(added);
            }
        }
    }

    /// Every pair of loose bounds that meet, of which at least one is among the `refitted`, in order.
    pub fn pairs_of(&self, refitted: &[(LeafId, Bounds<T>)]) -> Vec<(ShapeId, ShapeId)> {
        let mut pairs = Vec::new();
        for (leaf, bounds) in refitted {
            let Some(own) = &self.members[leaf.index()] else { continue };
            let mut add = |found: LeafId| {
                let is_its_turn = *leaf < found || !self.readings[found.index()].is_refitted;
                if is_its_turn
                    && let Some(other) = &self.members[found.index()]
                    && own.filter.allows(&other.filter)
                {
                    pairs.push((own.id.min(other.id), own.id.max(other.id)));
                }
                Continue::<()>(())
            };
            let _ = self.loose.moving.overlapping(bounds, &mut add);
            if !own.filter.is_static {
                let _ = self.loose.fixed.overlapping(bounds, &mut add);
            }
        }
        pairs.sort_unstable();
        pairs
    }
}

impl Reading {
    #[inline]
    fn advance(&mut self, drift: Option<f64>) {
        match drift {
            None => self.change = Change::Jumped,
            Some(0.0) => {}
            Some(drift) => {
                (self.change, self.odometer) = (Change::Drifted, (self.odometer + drift).next_up())
            }
        }
    }
}
