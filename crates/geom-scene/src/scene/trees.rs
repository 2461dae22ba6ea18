//! A tree for the shapes that move and one for those that are static, so that two static shapes are never paired.

use super::filter::Filter;
use core::ops::ControlFlow::{self, Continue};
use geom_bvh::{Bvh, LeafId};
use geom_core::internal::V;
use geom_core::{Bounds, Real};

/// A leaf has the index of its shape, in whichever tree it is.
#[derive(Debug, Clone, Default)]
pub(super) struct Trees<T: Real> {
    pub moving: Bvh<T>,
    pub fixed: Bvh<T>,
}

impl<T: Real> Trees<T> {
    #[inline]
    pub fn of(&mut self, filter: &Filter) -> &mut Bvh<T> {
        if filter.is_static { &mut self.fixed } else { &mut self.moving }
    }

    /// The static tree is first, since walls and floors end most searches early.
    #[inline(always)]
    fn in_use(&self) -> impl Iterator<Item = &Bvh<T>> {
        self.both().into_iter().filter(|tree| !tree.is_empty())
    }

    #[inline]
    pub fn both(&self) -> [&Bvh<T>; 2] {
        [&self.fixed, &self.moving]
    }

    #[inline]
    pub fn overlapping(
        &self,
        region: &Bounds<T>,
        mut visit: impl FnMut(LeafId) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        self.in_use().try_for_each(|tree| tree.overlapping(region, &mut visit))
    }

    /// As [`Bvh::nearest`].
    #[inline]
    pub fn nearest(&self, region: &Bounds<T>, mut limit: T, mut visit: impl FnMut(LeafId) -> T) {
        for tree in self.in_use() {
            let _ = tree.nearest::<()>(region, limit, |leaf| {
                limit = visit(leaf);
                Continue(limit)
            });
        }
    }

    /// As [`Bvh::cast_ray`], for a box of these `half` extents.
    #[inline]
    pub fn cast(
        &self,
        origin: &V,
        direction: &V,
        half: &V,
        mut limit: T,
        mut visit: impl FnMut(LeafId) -> T,
    ) {
        for tree in self.in_use() {
            let _ = tree.cast_thick_ray::<()>(origin, direction, half, T::widen(limit), |leaf| {
                limit = visit(leaf);
                Continue(T::widen(limit))
            });
        }
    }
}
