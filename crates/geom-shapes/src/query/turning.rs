//! The sweep of two shapes that move and turn.

use super::general;
use super::rigid_motion::{OTHER, OWN, RigidMotion};
use super::sweep::to_impact;
use crate::parts::{self, Group, PartImpact, PartProximity, View};
use crate::shapes::ShapeRef;
use alloc::vec::Vec;
use geom_convex::manifold::rounds_within;
use geom_convex::sweep::FirstContact;
use geom_convex::turning::{Floor, Leaving, SteadyMotion, TurningSweep};
use geom_convex::{ConvexPiece, Pose, PoseChain, Proximity, placed};
use geom_core::internal::tolerance::SLIDING;
use geom_core::internal::{V, check, greater, length, lesser, max_norm};
use geom_core::{Error, Impact, Real, SweepOptions};

/// A sweep may end this far short, relative to the smaller shape's size. That is up to three times its length, and the
/// manual promises a millionth of its radius.
pub const TOUCH: f64 = 1e-7;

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
    Ok(Movers { pose: None, motions }.first_impact(shapes, options, nearest))
}

/// Where a sweep that ignores leaving slips down a seam between some bounded `obstacles` that stand still, up to `limit`.
/// It gives the place of the one that is met. `nearest` is as for [`sweep_turning`].
pub fn slip_between<T: Real>(
    shape: ShapeRef<T>,
    motion: &RigidMotion<T>,
    obstacles: &[ShapeRef<T>],
    options: SweepOptions<T>,
    nearest: f64,
    limit: T,
) -> Option<(usize, Impact<T>)> {
    let motions = [motion.checked(OWN).ok()?, RigidMotion::<T>::still().checked(OTHER).ok()?];
    let movers = Movers { pose: None, motions };
    let members: Vec<_> = obstacles.iter().map(|obstacle| obstacle.view()).collect();
    let group = Group::new(&members);
    let views = [shape.view(), View::of_parts(&group)];
    let sweep = movers.sweep(&views, greater(T::widen(options.margin), 0.0))?;
    let start = (nearest <= 0.0).then(|| parts::contact_at(views, &sweep, 0.0, 0.0)).flatten();
    let leaving = movers.leaving(&views, &sweep, start, nearest)?;
    let mut found = parts::first_too_deep(views, &sweep, leaving, T::widen(limit))?;

    // The group numbers the parts of its members in its own way.
    let place = found.contact.parts[1].part.index as usize;
    found.contact.parts = match [views[0], members[place]] {
        [View::Convex(_), View::Convex(_)] => Default::default(),
        views => parts::contact_at(views, &sweep, found.time, f64::INFINITY)?.parts,
    };
    Some((place, to_impact(&found)))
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
        let mut sweep = self.sweep(&views, T::widen(margin))?;
        let at_once = |contact: PartProximity| {
            rounds_within(contact.distance(), margin).then_some(PartImpact { time: 0.0, contact })
        };
        let at_start = || general::posed_proximity(shapes, self.pose, sweep.margin).and_then(at_once);
        let may_enclose = views.iter().any(View::may_enclose);
        let first = if options.ignore_leaving {
            let near = sweep.margin + sweep.touch;
            let start = general::posed_proximity(shapes, None, near).filter(|start| start.distance() <= near);
            let leaving = self.leaving(&views, &sweep, start, nearest)?;
            sweep.leaving = Some(leaving);
            // A body that is wholly inside a solid touches none of its pieces.
            let sinks = |start: &PartImpact| {
                may_enclose
                    && self.sinking(&start.contact) > leaving.rounding
                    && parts::has_enclosed_body(views, None)
            };
            let of_pieces = start.and_then(at_once).filter(sinks).or_else(|| self.on_the_way(&views, &sweep));
            let limit = of_pieces.map_or(1.0, |first| first.time);
            let has_seams = views.iter().any(|view| matches!(view, View::Parts(_)));
            has_seams.then(|| parts::first_too_deep(views, &sweep, leaving, limit)).flatten().or(of_pieces)
        } else if may_enclose || sweep.margin == f64::INFINITY {
            at_start().or_else(|| self.on_the_way(&views, &sweep))
        } else {
            let first = self.on_the_way(&views, &sweep)?;
            Some(if first.time == 0.0 { at_start().unwrap_or(first) } else { first })
        };
        first.map(|first| to_impact(&first))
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

    /// What shapes may do from their contact at the `start`, given how the user's rounding makes them dip as they slide.
    fn leaving<T: Real>(
        &self,
        views: &[View<T>; 2],
        sweep: &TurningSweep,
        start: Option<PartProximity>,
        nearest: f64,
    ) -> Option<Leaving> {
        let bounds = views[1 - sweep.ground].with_envelope(placed::bounds)?;
        let middle = bounds.min.coords * 0.5 + bounds.max.coords * 0.5;
        let size = (bounds.max - bounds.min).max();
        // Two rounded turns drift apart. One alone keeps to its circle, however often it goes round.
        let both_turn = self.motions.iter().all(|motion| motion.spin.rate > 0.0);
        let way = |motion: &SteadyMotion| {
            let angle = if both_turn { motion.spin.rate } else { lesser(motion.spin.rate, 2.0) };
            max_norm(&motion.velocity) + angle * (max_norm(&(middle - motion.center)) + size)
        };
        let lengths = max_norm(&middle) + size + way(&self.motions[0]) + way(&self.motions[1]);
        let slope = SLIDING * T::widen(T::EPSILON);
        let distance =
            lesser(start.map_or(sweep.margin, |start| start.distance()), lesser(sweep.margin, nearest));
        let floor = start.map(|PartProximity { proximity, .. }| Floor {
            normal: proximity.normal,
            point: [proximity.on_a, proximity.on_b][sweep.ground],
        });
        Some(Leaving { distance, rounding: slope * lengths, slope, floor })
    }

    /// How fast shapes that overlap start to sink farther, at their contact.
    fn sinking(&self, contact: &PartProximity) -> f64 {
        let Proximity { distance, normal, on_a, on_b } = &contact.proximity;
        let closing = (self.motions[0].velocity_of(on_a) - self.motions[1].velocity_of(on_b)).dot(normal);
        if *distance < 0.0 { closing } else { 0.0 }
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
