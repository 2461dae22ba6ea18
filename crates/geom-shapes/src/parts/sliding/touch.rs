//! Where a lifted body next touches its ground, and whether it may go on.

use super::guide::Guide;
use super::lift::Lift;
use super::slide::{SAME_SURFACE, Slide, Surface};
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::contacts::allowed_normal;
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, Node, with_leaves};
use crate::parts::turning::sweep_from;
use crate::parts::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::pair::{NoProximity, Request};
use geom_convex::placed::support_point;
use geom_convex::turning::TurningSweep;
use geom_convex::{Pose, Proximity};
use geom_core::Real;
use geom_core::internal::{V, greater};

/// What becomes of a touch of the lifted body.
pub(super) enum Passage {
    Passed,
    TooDeep(Surface),
    /// The body cannot be kept lifted.
    Unknown,
}

impl<T: Real> Lift<'_, T> {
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
        let (time, parts) = (touch.time, self.nearest_beside(touch).unwrap_or(touch.contact.parts));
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
        // The first lift may have left the body a hair too low over a second face, whichever way it then goes.
        let starts_low = time == 0.0 && height > 0.0;
        if guide.is_none() && (starts_low || self.height_over(&normal) < height - self.slide.error) {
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

    /// A sweep ends a little short, so its pieces may only be beside the nearest, and have the normal of an inner edge.
    fn nearest_beside(&self, touch: &PartImpact) -> Option<[PartName; 2]> {
        let mut own = None;
        self.slide.with_nodes(touch.time, &self.translation, |nodes| {
            with_leaves(nodes, touch.contact.parts, |leaves| {
                own = leaves
                    .pair()
                    .proximity(Request::distance())
                    .ok()
                    .filter(|_| self.guide_of(leaves).is_none());
            })
        });
        let own = own?.normal;
        let is_beside =
            |leaves: Leaves, normal: &V| normal.dot(&own) > SAME_SURFACE && self.guide_of(leaves).is_none();
        Some(self.tightest(touch.time, &is_beside)?.parts)
    }

    /// That of two pieces that are just apart. `None` if they are not, or their distance is less sure than the dip.
    fn normal_of(&self, nodes: [&Node<T>; 2], leaves: Leaves) -> Option<V> {
        let pair = leaves.pair();
        let own = pair
            .proximity(Request::distance())
            .ok()
            .filter(|_| pair.noise() <= self.slide.dip - self.slide.error)?;
        // A neighbour that only overhangs them offers a face that the body is far behind.
        let is_near = |normal: &V| pair.gap_along(normal) >= -self.slide.height();
        Some(allowed_normal(nodes, leaves, &own).filter(is_near).unwrap_or(own.normal))
    }

    /// Of the contacts that `keep` accepts, the one that has the least room left, if that is within about the dip.
    pub fn tightest(&self, time: f64, keep: &dyn Fn(Leaves, &V) -> bool) -> Option<PartProximity> {
        let within = self.slide.clearance() + self.slide.dip + self.slide.error;
        let mut tightest: Option<(f64, PartProximity)> = None;
        self.slide.with_nodes(time, &self.translation, |nodes| {
            SearchLimit::within(within).pieces(nodes, &mut |leaves| {
                if let Some((room, contact)) = self.room(leaves, within)
                    && tightest.is_none_or(|(least, known)| (room, leaves.parts()) < (least, known.parts))
                    && keep(leaves, &contact.normal)
                {
                    tightest = Some((room, leaves.named(contact)));
                }
                Continue(())
            })
        });
        tightest.map(|(_, contact)| contact)
    }

    /// How much nearer two pieces may get, and their contact as it is with no lift. `None` if they are beyond some distance.
    fn room(&self, leaves: Leaves, within: f64) -> Option<(f64, Proximity)> {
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
