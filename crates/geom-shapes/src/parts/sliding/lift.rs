//! A short translation that keeps a sliding body off its ground.
//!
//! It changes only along paths that are swept, so the lifted body never gets through anything.

use super::guide::{ACROSS, Guide};
use super::slide::{Slide, Surface};
use crate::parts::answer::PartImpact;
use crate::parts::contacts::{Plane, Planes, allowed_normal, shortest_beyond};
use crate::parts::node::{Leaves, Node, with_leaves};
use crate::parts::region::Flow;
use crate::parts::turning::sweep_from;
use crate::parts::walk::SearchLimit;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::pair::{NoProximity, Request};
use geom_convex::placed::support_point;
use geom_convex::sweep::LinearSweep;
use geom_convex::turning::TurningSweep;
use geom_convex::{ConvexPiece, Pose, Proximity};
use geom_core::internal::{V, greater, length, lesser};
use geom_core::{Real, SweepOptions};

/// A lift may be this many times its height over any one plane. A groove that needs more, one of under 15°, is a slot.
const LONGEST: f64 = 8.0;
/// Three planes fix a lift, and a few more may be met on the way there.
pub(super) const MOST_MOVES: usize = 12;

pub(super) struct Lift<'a, T: Real> {
    pub slide: Slide<'a, T>,
    /// Of the body, as the ground sees it.
    pub translation: V,
    /// The planes that it is lifted off, and when the last was met.
    planes: Planes,
    met_at: f64,
    guides: Vec<Guide>,
}

/// What becomes of a touch of the lifted body.
pub(super) enum Passage {
    Passed,
    TooDeep(Surface),
    /// The body cannot be kept lifted.
    Unknown,
}

impl<'a, T: Real> Lift<'a, T> {
    pub fn new(slide: Slide<'a, T>, translation: V) -> Self {
        Self { slide, translation, planes: Planes::new(), met_at: 0.0, guides: Vec::new() }
    }

    /// Visits the pairs of pieces that meet or nearly meet at time 0, though the body is lifted.
    pub fn each_in_the_way(&self, visit: &mut dyn FnMut([&Node<T>; 2], Leaves) -> Flow) -> Flow {
        let within = 0.5 * self.slide.error;
        let is_near =
            |leaves: Leaves| match leaves.pair().proximity(Request { within, ..Request::distance() }) {
                Ok(proximity) => proximity.distance < within,
                Err(why) => matches!(why, NoProximity::Meeting),
            };
        let walk = |nodes: [&Node<T>; 2]| {
            SearchLimit::within(within).pieces(nodes, &mut |leaves| {
                if self.guide_of(leaves).is_none() && is_near(leaves) {
                    visit(nodes, leaves)
                } else {
                    Continue(())
                }
            })
        };
        self.slide.with_nodes(0.0, &self.translation, walk).unwrap_or(Continue(()))
    }

    pub fn is_free(&self) -> bool {
        self.each_in_the_way(&mut |_, _| Break(())).is_continue()
    }

    pub fn height_over(&self, normal: &V) -> f64 {
        -self.translation.dot(normal)
    }

    fn guides_before<'s>(&'s self, piece: &ConvexPiece) -> impl Iterator<Item = &'s Guide> {
        self.guides.iter().filter(|guide| guide.face.covers(piece, self.slide.dip))
    }

    /// A guide that two pieces, of the lifted body and the ground, are not too deep across.
    fn guide_of(&self, leaves: Leaves) -> Option<&Guide> {
        self.guides_before(leaves.pieces()[1])
            .find(|guide| self.room_across(guide, leaves) >= -self.slide.error)
    }

    /// How much deeper they may get.
    fn room_across(&self, guide: &Guide, leaves: Leaves) -> f64 {
        let normal = &guide.face.normal;
        leaves.pair().gap_along(normal) - self.height_over(normal) - guide.least_gap(&self.slide)
    }

    /// The first from some time on. Its points and its normal are of no use.
    pub fn next_touch(&self, time: f64) -> Option<PartImpact> {
        let Slide { views, sweep, middle, .. } = self.slide;
        // The ground takes no pose. It is to sink about its centre, so all else rises instead.
        let mut lifted = TurningSweep { margin: self.slide.clearance(), ..*sweep };
        lifted.motions.iter_mut().for_each(|motion| motion.center += self.translation);
        let guided_until = |leaves: Leaves, start: f64| {
            let until = |guide: &Guide| {
                let least = guide.least_gap(&self.slide) + self.height_over(&guide.face.normal);
                let normal = self.slide.normal_in_world(&guide.face.normal, start);
                lifted.parted_until(leaves.pieces(), &normal, least, start)
            };
            self.guides_before(leaves.pieces()[1]).map(until).fold(start, greater)
        };
        let pose = Pose::shift(middle, self.translation);
        sweep_from(views, Some(&pose), &lifted, time, &guided_until)
    }

    pub fn pass(&mut self, touch: &PartImpact) -> Passage {
        let (time, parts) = (touch.time, touch.contact.parts);
        let (mut guide, mut own) = (None, None);
        self.slide.with_nodes(time, &self.translation, |nodes| {
            with_leaves(nodes, parts, |leaves| {
                guide = self.guide_of(leaves).map(|guide| guide.face.normal);
                own = self.normal_of(nodes, leaves);
            })
        });
        let is_bound = touch.contact.distance() > self.slide.clearance();
        let Some(normal) = guide.or(own).filter(|_| !is_bound) else { return Passage::Unknown };
        let (surface, height) = (Surface { normal, parts }, self.slide.height());
        if guide.is_none() && self.height_over(&normal) < height - self.slide.error {
            return if self.move_off(surface, time) { Passage::Passed } else { Passage::Unknown };
        }
        let turned = guide.and_then(|_| Guide::turned(&self.slide, &surface, time));
        let beside = || (height > 0.0).then(|| Guide::beside(&self.slide, &surface, time)).flatten();
        // A thin body may have sunk right through what it is lifted off, and is not to slide on behind that.
        let is_in_front = |guide: &Guide| {
            guide.may_sink(&self.slide) || self.height_over(&guide.face.normal) > -2.0 * self.slide.dip
        };
        let Some(guide) = turned.or_else(beside).filter(is_in_front) else {
            return Passage::TooDeep(surface);
        };
        self.guides.push(guide);
        Passage::Passed
    }

    /// That of two pieces that are just apart. `None` if they are not, or their distance is less sure than the dip.
    fn normal_of(&self, nodes: [&Node<T>; 2], leaves: Leaves) -> Option<V> {
        let pair = leaves.pair();
        let own = pair
            .proximity(Request::distance())
            .ok()
            .filter(|_| pair.noise() <= self.slide.dip - self.slide.error)?;
        // A sweep ends a little short, so these pieces may be beside the nearest. But a neighbour that only overhangs them
        // offers a face that the body is far behind.
        let is_near = |normal: &V| pair.gap_along(normal) >= -self.slide.height();
        Some(allowed_normal(nodes, leaves, &own).filter(is_near).unwrap_or(own.normal))
    }

    /// At time 0, until it rests on something.
    pub fn come_down(&mut self) {
        self.planes.clear();
        if let Some(obstacle) = self.move_to(&V::zeros(), 0.0) {
            self.move_off(obstacle, 0.0);
        }
    }

    /// The least that the body has at time 0 from any plane that it is lifted off.
    pub fn gap_at_planes(&self) -> f64 {
        let gap = |&Plane { normal, parts, .. }: &Plane| self.slide.gap(&Surface { normal, parts }, 0.0);
        self.planes.iter().filter_map(gap).fold(f64::INFINITY, lesser)
    }

    /// Slides the lift along whatever is in its way, until it is off a surface.
    fn move_off(&mut self, mut surface: Surface, time: f64) -> bool {
        if time > self.met_at {
            self.planes.clear();
            self.met_at = time;
        }
        for _ in 0..MOST_MOVES {
            let Some(goal) = self.goal_off(&surface, time) else { break };
            let Some(obstacle) = self.move_to(&goal, time) else { return true };
            surface = obstacle;
        }
        false
    }

    /// The shortest lift that is also off a surface. If there is none, that and the planes across from it become guides.
    pub fn goal_off(&mut self, surface: &Surface, time: f64) -> Option<V> {
        let depth = greater(self.slide.height(), self.height_over(&surface.normal) + self.slide.error);
        let plane = Plane { normal: surface.normal, depth, parts: surface.parts };
        let mut planes: Vec<Plane> = self.planes.iter().copied().chain([plane]).collect();
        // Of two that are nearly the same, the deeper must hold exactly.
        planes.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        let longest = LONGEST * planes[0].depth;
        let mut shortest = shortest_beyond(&planes).filter(|(way, _)| length(way) <= longest);
        if shortest.is_none() {
            let is_of_slot =
                |other: &mut Plane| other.normal == plane.normal || other.normal.dot(&plane.normal) < -ACROSS;
            for Plane { normal, parts, .. } in planes.extract_if(.., is_of_slot) {
                self.guides.push(Guide::new(&self.slide, &Surface { normal, parts }, time)?);
            }
            shortest = shortest_beyond(&planes);
        }
        let way;
        (way, self.planes) = shortest?;
        Some(-way)
    }

    /// Goes as far towards a goal as is free, and gives what is in the way.
    fn move_to(&mut self, goal: &V, time: f64) -> Option<Surface> {
        let way = goal - self.translation;
        let options = SweepOptions::default().with_margin(0.5 * self.slide.error).ignoring_leaving();
        let sweep = LinearSweep::new(&way, options)?;
        let limit = SearchLimit::along(&sweep);
        let mut first: Option<PartImpact> = None;
        self.slide.with_nodes(time, &self.translation, |nodes| {
            limit.pieces(nodes, &mut |leaves| {
                let [a, b] = leaves.pieces();
                if self.guide_of(leaves).is_none()
                    && let Some(found) = sweep.first_contact(a, b, &|| None, limit.get())
                {
                    PartImpact { time: found.time, contact: leaves.named(found.proximity) }
                        .keep_in(&mut first);
                    limit.lower_to(found.time);
                }
                Continue(())
            })
        });
        self.translation += way * first.map_or(1.0, |first| first.time);
        first.map(|first| Surface::of(&first.contact))
    }

    /// The least that the body had across any guide.
    pub fn gap_at_guides(&self) -> f64 {
        self.guides.iter().map(|guide| guide.gap).fold(f64::INFINITY, lesser)
    }

    /// How much nearer two pieces may get, and their contact as it is with no lift. `None` if they are beyond some distance.
    pub fn room(&self, leaves: Leaves, within: f64) -> Option<(f64, Proximity)> {
        let own = leaves.pair().proximity(Request { within, ..Request::distance() });
        if own.as_ref().map_or_else(|why| matches!(why, NoProximity::Beyond), |own| own.distance > within) {
            return None;
        }
        let (room, lifted) = if let Some(guide) = self.guide_of(leaves) {
            let normal = guide.face.normal;
            let (distance, on_a) =
                (leaves.pair().gap_along(&normal), support_point(leaves.pieces()[0], &normal));
            (
                self.room_across(guide, leaves),
                Proximity { distance, normal, on_a, on_b: on_a + normal * distance },
            )
        } else {
            own.map(|own| (own.distance - self.slide.clearance(), own)).ok()?
        };
        let distance = lifted.distance - self.height_over(&lifted.normal);
        Some((room, Proximity { distance, on_a: lifted.on_a - self.translation, ..lifted }))
    }
}
