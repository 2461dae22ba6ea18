//! Asking a source for its parts, with room for its rounding.

use super::source::Source;
use crate::parts::{Flow, View};
use crate::shapes::any_shape::AnyShape;
use crate::shapes::shape_ref::AsShapeRef;
use alloc::sync::Arc;
use core::ops::ControlFlow::Continue;
use geom_core::internal::simd::Level;
use geom_core::internal::{round_outward, widen};
use geom_core::{Bounds, Real, Shape};

/// A region is grown by this many ε of its coordinates, for the rounding of the source's own arithmetic.
const SOURCE_ROUNDING: f64 = 16.0;

#[derive(Clone)]
pub(super) struct Catalogue<T: Real> {
    pub source: Arc<dyn Source<T>>,
    /// Holds all that counts as touching a part.
    pub bounds: Bounds<f64>,
    /// How far from a curved part a shape can be, and count as touching it.
    pub slack: f64,
    pub level: Level,
}

/// Some bounds with room for rounding, and `slack` more.
pub(super) fn padded<T: Real>(bounds: &Bounds<f64>, slack: f64) -> Bounds<f64> {
    let padding = |x: f64| SOURCE_ROUNDING * T::widen(T::EPSILON) * x.abs() + slack;
    Bounds::new(bounds.min.map(|x| x - padding(x)), bounds.max.map(|x| x + padding(x)))
}

pub(super) fn widened<T: Real>(bounds: &Bounds<T>) -> Bounds<f64> {
    Bounds::new(widen(&bounds.min.coords).into(), widen(&bounds.max.coords).into())
}

pub(super) fn common(a: &Bounds<f64>, b: &Bounds<f64>) -> Bounds<f64> {
    Bounds::new(a.min.sup(&b.min), a.max.inf(&b.max))
}

impl<T: Real> Catalogue<T> {
    /// Visits at least the ids of the parts in a region, some perhaps twice.
    pub fn each_id(&self, region: &Bounds<f64>, visit: &mut dyn FnMut(u64) -> Flow) -> Flow {
        let region = common(region, &self.bounds);
        if region.is_empty() {
            return Continue(());
        }
        self.source.each_id(&round_outward(&padded::<T>(&region, self.slack)), visit)
    }

    /// A part, if it is one that a source may give.
    pub fn part(&self, id: u64) -> Option<AnyShape<T>> {
        self.source.make(id).filter(|part| is_bounded_piece(&part.as_shape_ref().view()))
    }

    pub fn bounds_of(&self, id: u64) -> Option<Bounds<f64>> {
        self.part(id).map(|part| widened(&part.bounds()))
    }
}

pub(super) fn is_bounded_piece<T: Real>(view: &View<T>) -> bool {
    matches!(view, View::Convex(piece) if piece.core.is_bounded())
}
