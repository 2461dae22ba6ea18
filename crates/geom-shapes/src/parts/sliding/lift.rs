//! A short translation that keeps a sliding body off its ground.
//!
//! It changes only along paths that are swept, so the lifted body never gets through anything.

use super::guide::{ACROSS, Guide};
use super::slide::{Face, Slide, Surface};
use crate::parts::answer::PartImpact;
use crate::parts::contacts::{Plane, Planes, SAME_PLANE, shortest_beyond};
use crate::parts::node::{Leaves, Node};
use crate::parts::region::Flow;
use crate::parts::walk::SearchLimit;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::ConvexPiece;
use geom_convex::pair::{NoProximity, Request};
use geom_convex::sweep::LinearSweep;
use geom_core::internal::{V, greater, length, lesser};
use geom_core::{Real, SweepOptions};

/// A lift may be this many times its height over any one plane. A groove that needs more, one of under 15°, is a slot.
/// A scene looks this far around a sunk body (its `SUNK_ROOM`).
const LONGEST: f64 = 8.0;
/// Three planes fix a lift, and a few more may be met on the way there.
pub(super) const MOST_MOVES: usize = 12;

#[derive(Clone)]
pub(super) struct Lift<'a, T: Real> {
    pub slide: Slide<'a, T>,
    /// Of the body, as the ground sees it.
    pub translation: V,
    /// The planes that it is lifted off, and when the last was met.
    planes: Planes,
    met_at: f64,
    pub guides: Vec<Guide>,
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

    /// Those that it is lifted off or guided by at time 0.
    pub fn faces(&self) -> impl Iterator<Item = Face> {
        let lifted_off = self.planes.iter().map(|&Plane { normal, parts, .. }| Surface { normal, parts });
        let only = self.slide.start.filter(|_| self.planes.is_empty() && self.guides.is_empty());
        let surfaces = lifted_off.chain(only.as_ref().map(Surface::of));
        surfaces
            .filter_map(|surface| self.slide.face(&surface))
            .chain(self.guides.iter().map(|guide| guide.face))
    }

    /// Whether the body would be free without its lift off a face, from which it has some `gap`. That is then only a seam.
    pub fn can_spare(&self, face: &Face, gap: f64) -> bool {
        let mut lift = self.clone();
        lift.guides.retain(|guide| (guide.face.normal - face.normal).norm() > SAME_PLANE);
        lift.translation += face.normal * (self.height_over(&face.normal) + greater(gap, 0.0));
        let is_held = |leaves: Leaves| face.covers(leaves.pieces()[1], self.slide.dip);
        lift.each_in_the_way(&mut |_, leaves| if is_held(leaves) { Break(()) } else { Continue(()) })
            .is_continue()
    }

    pub fn guides_before<'s>(&'s self, piece: &ConvexPiece) -> impl Iterator<Item = &'s Guide> {
        self.guides.iter().filter(|guide| guide.face.covers(piece, self.slide.dip))
    }

    /// A guide that two pieces, of the lifted body and the ground, are not too deep across.
    pub fn guide_of(&self, leaves: Leaves) -> Option<&Guide> {
        self.guides_before(leaves.pieces()[1])
            .find(|guide| self.room_across(guide, leaves) >= -self.slide.error)
    }

    /// How much deeper they may get.
    pub fn room_across(&self, guide: &Guide, leaves: Leaves) -> f64 {
        let normal = &guide.face.normal;
        leaves.pair().gap_along(normal) - self.height_over(normal) - guide.least_gap(&self.slide)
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
    pub fn move_off(&mut self, mut surface: Surface, time: f64) -> bool {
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
}
