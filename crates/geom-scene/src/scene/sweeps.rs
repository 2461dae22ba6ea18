//! A moving shape against a scene.

use super::Scene;
use super::best::{Best, SceneHit, sort_by};
use super::slots::ShapeId;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_bvh::LeafId;
use geom_core::internal::tolerance::{loosened, relative_error};
use geom_core::internal::{Footing, greater, length, lesser, max_norm, round_up, widen};
use geom_core::{Bounds, Collide, Error, Impact, Real, Shape, Sweep, SweepOptions};
use geom_shapes::internal::{check_mover, slide_among, sweep_turning};
use geom_shapes::{AsShapeRef, RigidMotion};
use nalgebra::Vector3;

/// A turning sweep can end short by a share of the shape's size, which is well under this.
const TURNING_SKIN: f64 = 1e-5;
/// A body that is sunk is swept as if lifted out, so what is this many times its depth away may matter.
const SUNK_ROOM: f64 = 8.0;

impl<T: Real, S: Shape<Scalar = T>> Scene<S> {
    /// The first shape that `shape` meets as it moves by `displacement`. In the impact, `shape` is `a`.
    ///
    /// This is the earliest of its own sweeps against each shape, except that with `ignore_leaving` it also
    /// passes over the shapes that are level with a floor that it starts on.
    pub fn sweep<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
    ) -> Option<SceneHit<Impact<T>>>
    where
        S: Sweep<Q>,
    {
        self.sweep_where(shape, displacement, options, |_| true)
    }

    /// The same among the shapes that `keep` accepts. It may be asked twice about a shape.
    pub fn sweep_where<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
        mut keep: impl FnMut(ShapeId) -> bool,
    ) -> Option<SceneHit<Impact<T>>>
    where
        S: Sweep<Q>,
    {
        let mut best = Best::new(T::one());
        let bounds = within_margin(&shape.bounds(), options);
        let footing = self.footing(shape, &bounds, options, &mut keep);
        self.in_the_way(&bounds, displacement, |leaf| {
            let impact = self
                .kept(leaf, &mut keep)
                .and_then(|(id, own)| Some((id, own.swept_by(shape, displacement, options, &footing)?)));
            best.offer(impact.map(|(id, impact)| (id, impact.time, impact)))
        });
        best.found
    }

    /// The first impact on each shape in the way of a [`sweep`](Self::sweep) that nothing stops, earliest first.
    pub fn sweep_hits<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
    ) -> Vec<SceneHit<Impact<T>>>
    where
        S: Sweep<Q>,
    {
        let mut hits = Vec::new();
        self.sweep_hits_into(shape, displacement, options, |_| true, &mut hits);
        hits
    }

    /// Fills `hits` with those of [`sweep_hits`](Self::sweep_hits) that `keep` accepts.
    pub fn sweep_hits_into<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        displacement: &Vector3<T>,
        options: SweepOptions<T>,
        mut keep: impl FnMut(ShapeId) -> bool,
        hits: &mut Vec<SceneHit<Impact<T>>>,
    ) where
        S: Sweep<Q>,
    {
        hits.clear();
        let bounds = within_margin(&shape.bounds(), options);
        let footing = self.footing(shape, &bounds, options, &mut keep);
        self.in_the_way(&bounds, displacement, |leaf| {
            let swept = |(id, own): (ShapeId, &S)| {
                Some(SceneHit { id, hit: own.swept_by(shape, displacement, options, &footing)? })
            };
            hits.extend(self.kept(leaf, &mut keep).and_then(swept));
            loosened(T::one())
        });
        sort_by(hits, |impact| impact.time);
    }

    /// The first shape that `shape` meets as it moves and turns, as in
    /// [`RigidSweep::sweep_turning`](geom_shapes::RigidSweep::sweep_turning). The scene stands still.
    ///
    /// With `ignore_leaving`, it slides from one shape to the next as over the parts of one.
    ///
    /// # Errors
    /// If the shape is unbounded or not finite, or the motion is not finite or turns by over a million radians.
    pub fn sweep_turning(
        &self,
        shape: &impl AsShapeRef<T>,
        motion: &RigidMotion<T>,
        options: SweepOptions<T>,
    ) -> Result<Option<SceneHit<Impact<T>>>, Error>
    where
        S: AsShapeRef<T>,
    {
        self.sweep_turning_where(shape, motion, options, |_| true)
    }

    /// The same among the shapes that `keep` accepts. It may be asked twice about a shape.
    ///
    /// # Errors
    /// As for [`sweep_turning`](Self::sweep_turning).
    pub fn sweep_turning_where(
        &self,
        shape: &impl AsShapeRef<T>,
        motion: &RigidMotion<T>,
        options: SweepOptions<T>,
        mut keep: impl FnMut(ShapeId) -> bool,
    ) -> Result<Option<SceneHit<Impact<T>>>, Error>
    where
        S: AsShapeRef<T>,
    {
        let shape = shape.as_shape_ref();
        check_mover(shape, motion)?;
        let own_bounds = shape.bounds();
        let bounds = within_margin(&own_bounds, options);
        // The bounded shapes are swept as one, which measures them itself. It needs only the distance of the others.
        let (mut nearest, mut sunk) = (f64::INFINITY, 0.0);
        if options.ignore_leaving {
            for own in self.near(&bounds, &mut keep) {
                let Some(contact) = shape.contact(&own.as_shape_ref(), options.margin) else { continue };
                sunk = greater(sunk, T::widen(contact.depth));
                if !own.bounds().is_finite() {
                    nearest = lesser(nearest, -T::widen(contact.depth));
                }
            }
        }
        let mut best = Best::new(T::one());
        let motions = [motion, &RigidMotion::still()];
        // A body slides from one of these to the next, so they are swept together.
        let mut bounded = Vec::new();
        let room = swing(&own_bounds, motion) + round_up(SUNK_ROOM * sunk);
        self.in_the_way(&bounds.expanded(room), &motion.displacement, |leaf| {
            let impact = self.kept(leaf, &mut keep).and_then(|(id, own)| {
                if options.ignore_leaving && own.bounds().is_finite() {
                    bounded.push((id, own.as_shape_ref()));
                    return None;
                }
                Some((id, sweep_turning([shape, own.as_shape_ref()], motions, options, nearest).ok()??))
            });
            best.offer(impact.map(|(id, impact)| (id, impact.time, impact)))
        });
        if !bounded.is_empty() {
            bounded.sort_unstable_by_key(|(id, _)| *id);
            let obstacles: Vec<_> = bounded.iter().map(|(_, own)| *own).collect();
            let found = slide_among(shape, motion, &obstacles, options.margin, nearest);
            best.offer(found.map(|(place, impact)| (bounded[place].0, impact.time, impact)));
        }
        Ok(best.found)
    }

    /// Visits the leaves that some bounds meet as they move, up to a time that `visit` returns.
    #[inline]
    fn in_the_way(&self, bounds: &Bounds<T>, displacement: &Vector3<T>, mut visit: impl FnMut(LeafId) -> T) {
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

    /// What `shape` starts on, among the shapes that reach into `bounds`, if that matters.
    #[inline]
    fn footing<Q: Shape<Scalar = T>>(
        &self,
        shape: &Q,
        bounds: &Bounds<T>,
        options: SweepOptions<T>,
        keep: &mut impl FnMut(ShapeId) -> bool,
    ) -> Footing
    where
        S: Sweep<Q>,
    {
        if options.ignore_leaving {
            S::footing_among(&self.near(bounds, keep), shape, options)
        } else {
            Footing::default()
        }
    }

    /// The shapes that reach into `bounds`, in the order of their ids, so that the shape of the tree does not show.
    fn near(&self, bounds: &Bounds<T>, keep: &mut impl FnMut(ShapeId) -> bool) -> Vec<&S> {
        let mut near = Vec::new();
        let _ = self.trees.overlapping(bounds, |leaf| {
            near.extend(self.kept(leaf, keep).filter(|(_, own)| own.bounds().overlaps(bounds)));
            Continue(())
        });
        near.sort_unstable_by_key(|(id, _)| *id);
        near.into_iter().map(|(_, own)| own).collect()
    }
}

#[inline]
fn within_margin<T: Real>(bounds: &Bounds<T>, options: SweepOptions<T>) -> Bounds<T> {
    bounds.expanded(loosened(greater(options.margin, T::zero())))
}

/// At least how far the turn alone can take a point of some bounds.
fn swing<T: Real>(bounds: &Bounds<T>, motion: &RigidMotion<T>) -> T {
    let (min, max, center) =
        (widen(&bounds.min.coords), widen(&bounds.max.coords), widen(&motion.center.coords));
    let arm = length(&(max - center).sup(&(center - min)));
    let chord = arm * lesser(length(&widen(&motion.turn)), 2.0);
    round_up(loosened(chord) + TURNING_SKIN * (max - min).max())
}
