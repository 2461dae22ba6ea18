//! Answers that say which parts gave them.

use super::name::PartName;
use geom_convex::Proximity;
use geom_core::internal::V;

#[derive(Clone, Copy)]
pub struct PartProximity {
    pub proximity: Proximity,
    pub parts: [PartName; 2],
}

impl PartProximity {
    /// Of two convex shapes.
    #[inline(always)]
    pub fn whole(proximity: Proximity) -> Self {
        Self { proximity, parts: Default::default() }
    }

    #[inline(always)]
    pub fn distance(&self) -> f64 {
        self.proximity.distance
    }

    #[must_use]
    pub fn flipped(&self) -> Self {
        Self { proximity: self.proximity.flipped(), parts: [self.parts[1], self.parts[0]] }
    }

    /// Keeps the nearer of this and `best`, and of two equally near the earlier parts.
    pub(super) fn keep_in(self, best: &mut Option<Self>) {
        if best.is_none_or(|best| (self.distance(), self.parts) < (best.distance(), best.parts)) {
            *best = Some(self);
        }
    }
}

/// When a sweep ends, and how the shapes then lie, with the second where it stands.
#[derive(Clone, Copy)]
pub struct PartImpact {
    pub time: f64,
    pub contact: PartProximity,
}

impl PartImpact {
    /// Keeps the earlier of this and `first`. Of two at one time that is the deeper, and then the one of the earlier parts.
    pub(super) fn keep_in(self, first: &mut Option<Self>) {
        let order = |impact: &Self| (impact.time, impact.contact.distance(), impact.contact.parts);
        if first.is_none_or(|first| order(&self) < order(&first)) {
            *first = Some(self);
        }
    }
}

/// An answer, and the facet that gave it.
#[derive(Clone, Copy)]
pub struct FacetAnswer<A> {
    pub facet: usize,
    pub answer: A,
}

/// A point of both shapes, and the parts that hold it.
pub struct CommonPoint {
    pub point: V,
    pub parts: [PartName; 2],
}
