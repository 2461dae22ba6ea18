//! The sweep of two shapes that move and turn.

use super::general;
use super::rigid_motion::{OTHER, OWN, RigidMotion};
use super::sweep::to_impact;
use crate::parts::{self, PartImpact, PartProximity, View};
use crate::shapes::ShapeRef;
use geom_convex::manifold::rounds_within;
use geom_convex::sweep::FirstContact;
use geom_convex::turning::{Leaving, SteadyMotion, TurningSweep};
use geom_convex::{ConvexPiece, Pose, PoseChain, Proximity, placed};
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{V, check, greater, length, lesser, max_norm};
use geom_core::{Error, Impact, Real, SweepOptions};

/// A sweep may end this far short, relative to the smaller shape's size. That is up to three times its length, and the
/// manual promises a millionth of its radius.
pub const TOUCH: f64 = 1e-7;

/// Two shapes and their motions. The first is bounded.
pub struct Movers<'a, T: Real> {
    pub shapes: [ShapeRef<'a, T>; 2],
    /// What the first starts under.
    pub pose: Option<&'a Pose>,
    pub motions: [SteadyMotion; 2],
}

/// Checks that a shape can be swept along a motion.
pub fn check_mover<T: Real>(shape: ShapeRef<T>, motion: &RigidMotion<T>) -> Result<(), Error> {
    check::bounded("shape", &shape).and(motion.checked(OWN)).map(drop)
}

/// `nearest` is the least signed distance at the start between `a` and the shapes around `b`, which a sweep that ignores
/// leaving may keep to.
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
    Ok(Movers { shapes, pose: None, motions }.first_impact(options, nearest))
}

impl<T: Real> Movers<'_, T> {
    pub fn first_impact(&self, options: SweepOptions<T>, nearest: f64) -> Option<Impact<T>> {
        let views = self.shapes.map(ShapeRef::view);
        let margin = greater(options.margin, T::zero());
        let mut sweep = self.sweep(&views, T::widen(margin))?;
        let at_start = || {
            let contact = general::posed_proximity(self.shapes, self.pose, sweep.margin)?;
            rounds_within(contact.distance(), margin).then_some(PartImpact { time: 0.0, contact })
        };
        let may_enclose = views.iter().any(View::may_enclose);
        let first = if options.ignore_leaving {
            let start = at_start();
            let distance = start.map_or(sweep.margin, |start| lesser(start.contact.distance(), sweep.margin));
            let rounding = self.rounding(&views[1 - sweep.ground], 1 - sweep.ground)?;
            let slope = SLIDING * T::widen(T::EPSILON);
            sweep.leaving = Some(Leaving { distance: lesser(distance, nearest), rounding, slope });
            // A body that is wholly inside a solid touches none of its pieces.
            let chain = self.pose.map(|pose| PoseChain { pose, parent: None });
            let sinks = |start: &PartImpact| {
                may_enclose
                    && self.sinking(&start.contact) > rounding
                    && parts::has_enclosed_body(views, chain.as_ref())
            };
            start.filter(sinks).or_else(|| self.on_the_way(&views, &sweep))
        } else if may_enclose || sweep.margin == f64::INFINITY {
            at_start().or_else(|| self.on_the_way(&views, &sweep))
        } else {
            let first = self.on_the_way(&views, &sweep)?;
            Some(if first.time == 0.0 { at_start().unwrap_or(first) } else { first })
        };
        first.map(|first| to_impact(&first))
    }

    /// `None` if a shape is empty.
    fn sweep(&self, views: &[View<T>; 2], margin: f64) -> Option<TurningSweep> {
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

    /// How far the rounding of the user's numbers can make a shape dip as it slides.
    fn rounding(&self, mover: &View<T>, place: usize) -> Option<f64> {
        let bounds = mover.with_envelope(placed::bounds)?;
        let middle = self.placed(place, bounds.min.coords * 0.5 + bounds.max.coords * 0.5);
        let size = (bounds.max - bounds.min).max();
        let way = |motion: &SteadyMotion| {
            max_norm(&motion.velocity) + motion.spin.rate * (max_norm(&(middle - motion.center)) + size)
        };
        let lengths = max_norm(&middle) + size + way(&self.motions[0]) + way(&self.motions[1]);
        Some(SLIDING * T::widen(T::EPSILON) * lengths)
    }

    /// How fast shapes that overlap start to sink farther, at their contact.
    fn sinking(&self, contact: &PartProximity) -> f64 {
        let Proximity { distance, normal, on_a, on_b } = &contact.proximity;
        let closing = (self.motions[0].velocity_of(on_a) - self.motions[1].velocity_of(on_b)).dot(normal);
        if *distance < 0.0 { closing } else { 0.0 }
    }

    fn on_the_way(&self, views: &[View<T>; 2], sweep: &TurningSweep) -> Option<PartImpact> {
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
