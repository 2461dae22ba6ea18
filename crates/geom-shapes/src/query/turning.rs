//! The sweep of two shapes that move and turn.

use super::general;
use super::movers::Movers;
use super::rigid_motion::{OTHER, OWN, RigidMotion};
use super::sweep::to_impact;
use crate::parts::{self, Group, PartImpact, PartProximity, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::PoseChain;
use geom_convex::manifold::rounds_within;
use geom_convex::pair::Request;
use geom_convex::sweep::FirstContact;
use geom_convex::turning::{Leaving, TurningSweep};
use geom_core::internal::{check, greater, lesser};
use geom_core::{Error, Impact, Real, SweepOptions};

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
    let found = Movers { pose: None, motions }.slide(views, greater(margin, T::zero()), start, nearest)?;
    let (member, found) = group.in_member(found);
    Some((member, to_impact(&found)))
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
    pub fn slide<T: Real>(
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
