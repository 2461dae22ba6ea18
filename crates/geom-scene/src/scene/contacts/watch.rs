//! One pair whose loose bounds meet, and how long what is known of it holds.

use super::members::{Change, Reading};
use crate::scene::slots::ShapeId;
use alloc::boxed::Box;
use alloc::vec::Vec;
use geom_core::internal::tolerance::relative_error;
use geom_core::internal::{greater, lesser, round_up};
use geom_core::{Manifold, Manifolds, PairCache, Real};

/// A pair that is apart is measured up to this share of the smaller shape's size beyond the margin.
const LOOK_AHEAD: f64 = 0.05;
/// A distance can be off by this share of that size, if a shape is curved.
const DOUBT: f64 = 4e-6;
/// Only this share of a distance is trusted, which covers its rounding.
const TRUSTED: f64 = 0.99;

#[derive(Debug, Clone)]
pub(super) struct Watch<T: Real> {
    pub ids: (ShapeId, ShapeId),
    /// The sum of the two odometers below which nothing need be done. It is −∞ while nothing is known.
    holds_until: f64,
    /// `None` while the shapes are beyond the margin.
    touch: Option<Box<Touch<T>>>,
}

#[derive(Debug, Clone, Default)]
struct Touch<T: Real> {
    cache: PairCache<T>,
    manifolds: Vec<Manifold<T>>,
}

impl<T: Real> Watch<T> {
    pub fn new(ids: (ShapeId, ShapeId)) -> Self {
        Self { ids, holds_until: f64::NEG_INFINITY, touch: None }
    }

    #[inline(always)]
    pub fn manifolds(&self) -> Option<&[Manifold<T>]> {
        self.touch.as_ref().map(|touch| &touch.manifolds[..])
    }

    #[inline(always)]
    pub fn is_touching(&self) -> bool {
        self.touch.is_some()
    }

    /// Whether what is known still holds.
    #[inline(always)]
    pub fn holds(&self, [a, b]: [&Reading; 2]) -> bool {
        let change = a.change.max(b.change);
        let is_still = (change == Change::None) & (self.holds_until > f64::NEG_INFINITY);
        is_still | ((change != Change::Jumped) & (a.odometer + b.odometer < self.holds_until))
    }

    /// Looks at the shapes. The manifolds may then stand until they have moved by `tolerance`.
    #[inline(never)]
    pub fn renew<S: Manifolds<Scalar = T>>(
        &mut self,
        [a, b]: [&S; 2],
        readings: [&Reading; 2],
        margin: T,
        tolerance: f64,
    ) {
        let sizes = readings.map(|reading| f64::from(reading.size));
        let size = Some(lesser(sizes[0], sizes[1])).filter(|size| size.is_finite()).unwrap_or(0.0);
        let wide_margin = T::widen(margin);
        let doubt = DOUBT * size + relative_error::<T>() * wide_margin;
        let mut leeway = 0.0;
        if self.touch.is_none() {
            let far = wide_margin + LOOK_AHEAD * size;
            let depth = a.contact(b, round_up(far)).map(|contact| T::widen(contact.depth));
            leeway = depth.map_or(far, |depth| -depth) - wide_margin;
            if depth.is_some() && !(leeway > 0.0) {
                self.touch = Some(Box::default());
            }
        }
        if let Some(touch) = &mut self.touch {
            a.manifolds_cached(b, margin, &mut touch.cache, &mut touch.manifolds);
            if touch.manifolds.is_empty() {
                (self.touch, leeway) = (None, 0.0);
            } else if tolerance > 0.0 {
                // The two ends of a point are on the shapes, which are no farther apart than those.
                let depths =
                    touch.manifolds.iter().flat_map(Manifold::points).map(|point| T::widen(point.depth));
                leeway =
                    lesser(wide_margin + lesser(depths.fold(f64::NEG_INFINITY, greater), 0.0), tolerance);
            } else {
                leeway = 0.0;
            }
        }
        self.holds_until =
            readings[0].odometer + readings[1].odometer + greater(TRUSTED * leeway - doubt, 0.0);
    }

    /// Has it looked at in the next update, whether or not it moves.
    pub fn expire(&mut self) {
        self.holds_until = f64::NEG_INFINITY;
    }
}
