//! The sweep of two shapes that move and turn.

use super::general;
use super::rigid_motion::{OTHER, OWN, RigidMotion};
use super::sweep::to_impact;
use crate::parts::{self, Group, PartImpact, PartProximity, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::manifold::rounds_within;
use geom_convex::pair::Request;
use geom_convex::sweep::FirstContact;
use geom_convex::turning::{Leaving, SteadyMotion, TurningSweep};
use geom_convex::{ConvexPiece, Pose, PoseChain, placed};
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{V, check, greater, length, lesser, max_norm};
use geom_core::{Error, Impact, Real, SweepOptions};

/// A sweep may end this far short, relative to the smaller shape's size. That is up to three times its length, and the
/// manual promises a millionth of its radius.
pub const TOUCH: f64 = 1e-7;

/// A short motion is judged as if it went on for at least this many times as far as rounding can.
const PROLONGED: f64 = 64.0;

/// How two shapes move. The first is bounded.
pub struct Movers<'a> {
    /// What the first starts under. A sweep that ignores leaving has none.
    pub pose: Option<&'a Pose>,
    pub motions: [SteadyMotion; 2],
}

/// Checks that a shape can be swept along a motion.
pub fn check_mover<T: Real>(shape: ShapeRef<T>, motion: &RigidMotion<T>) -> Result<(), Error> {
    check::bounded("shape", &shape).and(motion.checked(OWN)).map(drop)
}

/// `nearest` is the least signed distance at the start between `a` and the unbounded shapes around `b`, which a sweep
/// that ignores leaving may keep to.
pub fn sweep_turning<T: Real>(
    shapes: [ShapeRef<T>; 2],
    motions: [&RigidMotion<T>; 2],
    options: SweepOptions<T>,
    nearest: f64,
) -> Result<Option<Impact<T>>, Error> {
    if !matches!(shapes[0].view(), View::Convex(piece) if piece.core.is_bounded()) {
        check::bounded("shape", &shapes[0])?;
    }
    let motions = [motions[0].checked(OWN)?, motions[1].checked(OTHER)?];
    Ok(Movers { pose: None, motions }.first_impact(shapes, options, nearest))
}

/// A sweep that ignores leaving, against some bounded `obstacles` that stand still. They are taken as one, so that it does not
/// matter which of them a seam belongs to. It gives the place of the one that is met. `nearest` is as for [`sweep_turning`].
pub fn slide_among<T: Real>(
    shape: ShapeRef<T>,
    motion: &RigidMotion<T>,
    obstacles: &[ShapeRef<T>],
    margin: T,
    nearest: f64,
) -> Option<(usize, Impact<T>)> {
    let motions = [motion.checked(OWN).ok()?, RigidMotion::<T>::still().checked(OTHER).ok()?];
    let members: Vec<_> = obstacles.iter().map(|obstacle| obstacle.view()).collect();
    let group = Group::new(&members);
    let views = [shape.view(), View::of_parts(&group)];
    let start = |within: f64| parts::proximity(views, None, Request::depth(within)).ok();
    let mut found =
        Movers { pose: None, motions }.slide(views, greater(margin, T::zero()), start, nearest)?;
    let name = found.contact.parts[1];
    found.contact.parts[1] = group.name_in_member(name);
    Some((name.part.index as usize, to_impact(&found)))
}

fn at_once<T: Real>(contact: PartProximity, margin: T) -> Option<PartImpact> {
    rounds_within(contact.distance(), margin).then_some(PartImpact { time: 0.0, contact })
}

impl Movers<'_> {
    pub fn first_impact<T: Real>(
        &self,
        shapes: [ShapeRef<T>; 2],
        options: SweepOptions<T>,
        nearest: f64,
    ) -> Option<Impact<T>> {
        let views = shapes.map(ShapeRef::view);
        let margin = greater(options.margin, T::zero());
        let start = |within: f64| general::posed_proximity(shapes, self.pose, within);
        if options.ignore_leaving {
            return self.slide(views, margin, start, nearest).map(|first| to_impact(&first));
        }
        let sweep = self.sweep(&views, T::widen(margin))?;
        let at_start = || at_once(start(sweep.margin)?, margin);
        let first = if views.iter().any(View::may_enclose) || sweep.margin == f64::INFINITY {
            at_start().or_else(|| self.on_the_way(&views, &sweep))
        } else {
            let first = self.on_the_way(&views, &sweep)?;
            Some(if first.time == 0.0 { at_start().unwrap_or(first) } else { first })
        };
        first.map(|first| to_impact(&first))
    }

    /// The sweep that ignores leaving. `start` gives the contact at the start, unless that is well beyond a distance.
    fn slide<T: Real>(
        &self,
        views: [View<T>; 2],
        margin: T,
        start: impl FnOnce(f64) -> Option<PartProximity>,
        nearest: f64,
    ) -> Option<PartImpact> {
        let sweep = self.sweep(&views, T::widen(margin))?;
        let near = sweep.margin + sweep.touch;
        let start = start(near).filter(|start| start.distance() <= near);
        let leaving = self.leaving(&views, &sweep, nearest)?;
        if views.iter().all(|view| matches!(view, View::Convex(_))) {
            let distance = start.map_or(leaving.distance, |start| lesser(start.distance(), leaving.distance));
            self.on_the_way(&views, &TurningSweep { leaving: Some(Leaving { distance, ..leaving }), ..sweep })
        } else {
            parts::sliding_sweep(views, &sweep, leaving, start)
        }
    }

    /// `None` if a shape is empty.
    fn sweep<T: Real>(&self, views: &[View<T>; 2], margin: f64) -> Option<TurningSweep> {
        let size = |piece: &ConvexPiece| if piece.core.is_bounded() { piece.size() } else { f64::INFINITY };
        let sizes = [views[0].with_envelope(size)?, views[1].with_envelope(size)?];
        let ground = usize::from(sizes[0] <= sizes[1]);
        let mut size = sizes[1 - ground];
        if size == 0.0 {
            // A point is as large as its circle, unless the other shape is smaller.
            let SteadyMotion { center, spin, .. } = self.motions[1 - ground];
            let point =
                self.placed(1 - ground, views[1 - ground].with_envelope(|piece| piece.core.anchor())?);
            size = lesser(length(&spin.axis.cross(&(point - center))), sizes[ground]);
        }
        let touch = TOUCH * lesser(size, f64::MAX);
        Some(TurningSweep { motions: self.motions, margin, touch, ground, leaving: None })
    }

    fn placed(&self, place: usize, point: V) -> V {
        self.pose.filter(|_| place == 0).map_or(point, |pose| pose.to_world(&point))
    }

    /// What shapes that start beyond the margin may do, given how the user's rounding makes them dip as they slide.
    fn leaving<T: Real>(&self, views: &[View<T>; 2], sweep: &TurningSweep, nearest: f64) -> Option<Leaving> {
        let bounds = views[1 - sweep.ground].with_envelope(placed::bounds)?;
        let middle = bounds.min.coords * 0.5 + bounds.max.coords * 0.5;
        let size = (bounds.max - bounds.min).max();
        // Two rounded turns drift apart. One alone keeps to its circle, however often it goes round.
        let both_turn = self.motions.iter().all(|motion| motion.spin.rate > 0.0);
        let way = |motion: &SteadyMotion| {
            let angle = if both_turn { motion.spin.rate } else { lesser(motion.spin.rate, 2.0) };
            max_norm(&motion.velocity) + angle * (max_norm(&(middle - motion.center)) + size)
        };
        let way = way(&self.motions[0]) + way(&self.motions[1]);
        let slope = SLIDING * T::widen(T::EPSILON);
        let rounding = slope * (max_norm(&middle) + size + way);
        let distance = lesser(sweep.margin, nearest);
        Some(Leaving { distance, rounding, slope, way, size: greater(size, PROLONGED * rounding) })
    }

    fn on_the_way<T: Real>(&self, views: &[View<T>; 2], sweep: &TurningSweep) -> Option<PartImpact> {
        match views {
            [View::Empty, _] | [_, View::Empty] => None,
            [View::Convex(a), View::Convex(b)] => {
                let chain = self.pose.map(|pose| PoseChain { pose, parent: None });
                let FirstContact { time, proximity } =
                    sweep.first_contact([&a.under(chain.as_ref()), b], [0.0, 1.0])?;
                Some(PartImpact { time, contact: PartProximity::whole(proximity) })
            }
            [View::Parts(_), _] | [_, View::Parts(_)] => parts::turning_sweep(*views, self.pose, sweep),
        }
    }
}
