//! One straight sweep through a scene: against each shape alone, and against all together where they join.

use super::Scene;
use super::best::{Best, SceneHit};
use super::slots::ShapeId;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_bvh::LeafId;
use geom_core::internal::tolerance::{loosened, relative_error};
use geom_core::internal::{Footing, greater, max_norm, widen};
use geom_core::{Bounds, Impact, Real, Shape, Sweep, SweepOptions};
use nalgebra::Vector3;

/// A normal that is this near to that of a plane is the same, but for rounding.
const SAME_NORMAL: f64 = 1e-6;
/// A shape that joins another at an impact has bounds within this share of the moving shape's longest side.
const AROUND: f64 = 0.01;

pub(super) struct Stride<'a, T: Real, S: Shape<Scalar = T>, Q> {
    scene: &'a Scene<S>,
    shape: &'a Q,
    /// The shape's, with the margin.
    bounds: Bounds<T>,
    displacement: &'a Vector3<T>,
    options: SweepOptions<T>,
    /// What the shape starts on, if that matters.
    footing: Footing,
}

impl<'a, T: Real, S: Shape<Scalar = T> + Sweep<Q>, Q: Shape<Scalar = T>> Stride<'a, T, S, Q> {
    #[inline]
    pub fn new(
        scene: &'a Scene<S>,
        shape: &'a Q,
        displacement: &'a Vector3<T>,
        options: SweepOptions<T>,
        keep: &mut impl FnMut(ShapeId) -> bool,
    ) -> Self {
        let bounds = within_margin(&shape.bounds(), options);
        let mut footing = Footing::default();
        if options.ignore_leaving {
            footing = S::footing_among(&shapes_of(&scene.near(&bounds, keep)), shape, options);
        }
        Self { scene, shape, bounds, displacement, options, footing }
    }

    /// Visits the shapes that the bounds meet, up to a time that `visit` returns.
    #[inline]
    pub fn each_in_the_way(
        &self,
        keep: &mut impl FnMut(ShapeId) -> bool,
        mut visit: impl FnMut(ShapeId, &'a S) -> T,
    ) {
        let mut limit = loosened(T::one());
        self.scene.in_the_way(&self.bounds, self.displacement, |leaf| {
            if let Some((id, own)) = self.scene.kept(leaf, keep) {
                limit = visit(id, own);
            }
            limit
        });
    }

    #[inline]
    pub fn alone(&self, obstacle: &S) -> Option<Impact<T>> {
        obstacle.swept_by(self.shape, self.displacement, self.options, &self.footing)
    }

    /// The earliest hit on any shape alone that is of some kind.
    #[inline]
    pub fn first_where(
        &self,
        keep: &mut impl FnMut(ShapeId) -> bool,
        is_of_kind: impl Fn(&S) -> bool,
    ) -> Option<SceneHit<Impact<T>>> {
        let mut best = Best::new(T::one());
        self.each_in_the_way(keep, |id, own| {
            let impact = is_of_kind(own).then(|| self.alone(own)).flatten();
            best.offer(impact.map(|impact| (id, impact.time, impact)))
        });
        best.found
    }

    /// Whether a body that starts on something is hit by something new, where another shape is near.
    #[inline]
    pub fn may_be_on_seam(
        &self,
        SceneHit { id, hit }: &SceneHit<Impact<T>>,
        keep: &mut impl FnMut(ShapeId) -> bool,
    ) -> bool {
        let planes = &self.footing.planes;
        if planes.is_empty()
            || planes.iter().any(|plane| (plane.normal - widen(&hit.normal)).norm() <= SAME_NORMAL)
        {
            return false;
        }
        let reach = T::of(AROUND) * (self.bounds.max - self.bounds.min).max();
        let near = self.scene.near(&Bounds::new(hit.point, hit.point).expanded(reach), keep);
        let bounded = || near.iter().filter(|(_, own)| own.bounds().is_finite());
        bounded().any(|(other, _)| other == id) && bounded().count() > 1
    }

    /// What becomes of the `first` hit, which is on a bounded shape, if all of those are taken as one.
    pub fn together(
        &self,
        first: SceneHit<Impact<T>>,
        keep: &mut impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<Impact<T>>> {
        let mut all = Vec::from_iter(self.scene.get(first.id).map(|own| (first.id, own)));
        self.each_in_the_way(keep, |id, own| {
            all.extend((id != first.id && own.bounds().is_finite()).then_some((id, own)));
            loosened(T::one())
        });
        all.sort_unstable_by_key(|(id, _)| (*id != first.id, *id));
        let (place, hit) = S::swept_at_seam(
            &shapes_of(&all),
            self.shape,
            self.displacement,
            self.options,
            &self.footing,
            first.hit,
        )?;
        Some(SceneHit { id: all[place].0, hit })
    }
}

impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
    /// Visits the leaves that some bounds meet as they move, up to a time that `visit` returns.
    #[inline]
    pub(super) fn in_the_way(
        &self,
        bounds: &Bounds<T>,
        displacement: &Vector3<T>,
        mut visit: impl FnMut(LeafId) -> T,
    ) {
        if bounds.is_finite() && *displacement != Vector3::zeros() {
            let (min, max) = (widen(&bounds.min.coords) * 0.5, widen(&bounds.max.coords) * 0.5);
            let half = (max - min).add_scalar(relative_error::<T>() * max_norm(&(max - min)));
            self.trees.cast(&(min + max), &widen(displacement), &half, loosened(T::one()), visit);
        } else {
            let _ = self.trees.overlapping(&bounds.expanded(displacement.amax()), |leaf| {
                visit(leaf);
                Continue(())
            });
        }
    }

    /// The shapes that reach into `bounds`, in the order of their ids, so that the shape of the tree does not show.
    pub(super) fn near(
        &self,
        bounds: &Bounds<T>,
        keep: &mut impl FnMut(ShapeId) -> bool,
    ) -> Vec<(ShapeId, &S)> {
        let mut near = Vec::new();
        let _ = self.trees.overlapping(bounds, |leaf| {
            near.extend(self.kept(leaf, keep).filter(|(_, own)| own.bounds().overlaps(bounds)));
            Continue(())
        });
        near.sort_unstable_by_key(|(id, _)| *id);
        near
    }
}

#[inline]
pub(super) fn within_margin<T: Real>(bounds: &Bounds<T>, options: SweepOptions<T>) -> Bounds<T> {
    bounds.expanded(loosened(greater(options.margin, T::zero())))
}

fn shapes_of<'s, S>(all: &[(ShapeId, &'s S)]) -> Vec<&'s S> {
    all.iter().map(|(_, shape)| *shape).collect()
}
