//! A moving shape against a scene.

use super::Scene;
use super::best::{Best, SceneHit, sort_by};
use super::slots::ShapeId;
use super::stride::{Stride, within_margin};
use alloc::vec::Vec;
use geom_core::internal::tolerance::loosened;
use geom_core::internal::{greater, length, lesser, round_up, widen};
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
    /// passes over the shapes that are level with a floor that it starts on, and does not catch where two shapes join.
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

    /// The same among the shapes that `keep` accepts. It may be asked more than once about a shape.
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
        let stride = Stride::new(self, shape, displacement, options, &mut keep);
        let first = stride.first_where(&mut keep, |_| true)?;
        if !stride.may_be_on_seam(&first, &mut keep) {
            return Some(first);
        }
        let unbounded = stride.first_where(&mut keep, |own| !own.bounds().is_finite());
        let mut best = Best::new(T::one());
        for SceneHit { id, hit } in stride.together(first, &mut keep).into_iter().chain(unbounded) {
            best.offer(Some((id, hit.time, hit)));
        }
        best.found
    }

    /// The first impact on each shape in the way of a [`sweep`](Self::sweep) that nothing stops, earliest first.
    ///
    /// The first is that sweep's. A later one may be on the seam where its shape joins another.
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
        let stride = Stride::new(self, shape, displacement, options, &mut keep);
        stride.each_in_the_way(&mut keep, |id, own| {
            hits.extend(stride.alone(own).map(|hit| SceneHit { id, hit }));
            loosened(T::one())
        });
        sort_by(hits, |impact| impact.time);
        let Some(&first) = hits.first().filter(|first| stride.may_be_on_seam(first, &mut keep)) else {
            return;
        };
        let met = stride.together(first, &mut keep);
        // What is hit before that is only a seam.
        let stands = |other: &SceneHit<Impact<T>>| {
            self.get(other.id).is_some_and(|own| !own.bounds().is_finite())
                || met.is_some_and(|met| other.id != met.id && other.hit.time >= met.hit.time)
        };
        hits.retain(stands);
        if let Some(met) = met {
            hits.insert(hits.partition_point(|other| other.hit.time < met.hit.time), met);
        }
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
            for (_, own) in self.near(&bounds, &mut keep) {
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
}

/// At least how far the turn alone can take a point of some bounds.
fn swing<T: Real>(bounds: &Bounds<T>, motion: &RigidMotion<T>) -> T {
    let (min, max, center) =
        (widen(&bounds.min.coords), widen(&bounds.max.coords), widen(&motion.center.coords));
    let arm = length(&(max - center).sup(&(center - min)));
    let chord = arm * lesser(length(&widen(&motion.turn)), 2.0);
    round_up(loosened(chord) + TURNING_SKIN * (max - min).max())
}
