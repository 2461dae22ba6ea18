//! A body and its ground, as they lie at any time of their motions.
//!
//! The ground stays where it starts, and the body is posed as the ground sees it. Normals go from the body to the ground.

use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::contacts::{allowed_normal, faces_out, firm_contacts};
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, Node, with_leaves};
use crate::parts::proximity::proximity;
use crate::parts::view::View;
use alloc::vec::Vec;
use geom_convex::pair::{Pair, Request};
use geom_convex::placed::{diagonal, extent_along, inner_point, support_point};
use geom_convex::turning::{Leaving, TurningSweep};
use geom_convex::{ConvexPiece, Pose, PoseChain, Proximity};
use geom_core::Real;
use geom_core::internal::{V, greater, lesser, round_up};

/// Two normals whose cosine is above this are of one surface.
pub(super) const SAME_SURFACE: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Slide<'a, T: Real> {
    /// The body, and then the ground.
    pub views: [View<'a, T>; 2],
    pub sweep: &'a TurningSweep,
    pub leaving: Leaving,
    /// Their contact at time 0, if that is within about the margin.
    pub start: Option<PartProximity>,
    /// The signed distance that the shapes may keep to: their own at the start, or that of `leaving` if it is less.
    pub started: f64,
    /// A point of the body.
    pub middle: V,
    /// The diagonal of a box around it.
    pub size: f64,
    /// How far a sweep can end from the distance that it is to come to.
    pub error: f64,
    /// How much nearer than they started the shapes may get.
    pub dip: f64,
}

/// Where a piece of the body meets one of the ground.
#[derive(Clone, Copy)]
pub(super) struct Surface {
    pub normal: V,
    pub parts: [PartName; 2],
}

impl Surface {
    pub fn of(contact: &PartProximity) -> Self {
        Self { normal: contact.proximity.normal, parts: contact.parts }
    }
}

/// A plane that has some of the ground behind it. Its points are at `level` along its normal.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub normal: V,
    level: f64,
}

impl Face {
    /// The one that a piece just reaches.
    fn of(piece: &ConvexPiece, normal: V) -> Self {
        let is_bounded = piece.core.is_bounded();
        Self {
            normal,
            level: if is_bounded { support_point(piece, &-normal).dot(&normal) } else { f64::NAN },
        }
    }

    /// Whether a piece is behind it, to some `tolerance`. None is if either is unbounded.
    pub fn covers(&self, piece: &ConvexPiece, tolerance: f64) -> bool {
        Self::of(piece, self.normal).level >= self.level - tolerance
    }
}

impl<'a, T: Real> Slide<'a, T> {
    /// `None` if a shape is empty.
    pub fn new(
        views: [View<'a, T>; 2],
        sweep: &'a TurningSweep,
        leaving: Leaving,
        start: Option<PartProximity>,
    ) -> Option<Self> {
        let doubt = views[0].with_envelope(|a| views[1].with_envelope(|b| Pair::new(a, b).doubt()))??;
        let error = sweep.touch + 2.0 * doubt;
        let middle = views[0].with_envelope(inner_point)?;
        let size = views[0].with_envelope(diagonal)??;
        let started = start.map_or(leaving.distance, |start| lesser(start.distance(), leaving.distance));
        let dip = leaving.rounding + 3.0 * error;
        Some(Self { views, sweep, leaving, start, started, middle, size, error, dip })
    }

    /// The signed distance that the shapes must stay beyond.
    pub fn too_deep(&self) -> f64 {
        self.started - self.dip
    }

    /// The margin that the lifted body is swept with. It is not zero, so that its touches have normals.
    pub fn clearance(&self) -> f64 {
        greater(self.too_deep(), self.error)
    }

    /// How far the body is lifted off each surface.
    pub fn height(&self) -> f64 {
        self.clearance() - self.too_deep()
    }

    fn pose(&self, time: f64, lift: &V) -> Pose {
        let [own, other] = &self.sweep.motions;
        let shift = own.shift_seen_by(other, &self.middle, time);
        Pose::about(self.middle, own.rotation_seen_by(other, time), shift + lift)
    }

    /// Lends the shapes, with the body moved by `lift`.
    pub fn with_nodes<R>(&self, time: f64, lift: &V, work: impl FnOnce([&Node<T>; 2]) -> R) -> Option<R> {
        let chain = PoseChain { pose: &self.pose(time, lift), parent: None };
        Some(work([&Node::root(self.views[0], Some(&chain))?, &Node::root(self.views[1], None)?]))
    }

    pub fn with_pair<R>(
        &self,
        parts: [PartName; 2],
        time: f64,
        mut work: impl FnMut([&Node<T>; 2], Leaves) -> R,
    ) -> Option<R> {
        let mut result = None;
        self.with_nodes(time, &V::zeros(), |nodes| {
            with_leaves(nodes, parts, |leaves| result = Some(work(nodes, leaves)))
        });
        result
    }

    /// The gap between the pieces of a surface, along its normal.
    pub fn gap(&self, Surface { normal, parts }: &Surface, time: f64) -> Option<f64> {
        self.with_pair(*parts, time, |_, leaves| leaves.pair().gap_along(normal))
    }

    /// That of two pieces taken alone.
    pub fn own_contact(&self, parts: [PartName; 2], time: f64) -> Option<PartProximity> {
        let request = Request::depth(f64::INFINITY);
        self.with_pair(parts, time, |_, leaves| Some(leaves.named(leaves.pair().proximity(request).ok()?)))?
    }

    /// That of the whole shapes, unless they are well beyond the margin.
    pub fn whole_contact(&self, time: f64) -> Option<PartProximity> {
        if time == 0.0 {
            return self.start;
        }
        let request = Request::depth(self.sweep.margin + self.error);
        proximity(self.views, Some(&self.pose(time, &V::zeros())), request).ok()
    }

    /// A contact for each plane that a lift could reach, and that the body is outside of.
    pub fn contacts_near(&self, time: f64) -> Vec<PartProximity> {
        let within = round_up(self.clearance() + 2.0 * self.height());
        firm_contacts(self.views, &self.pose(time, &V::zeros()), within, &|contact| {
            self.is_sound(contact, time)
        })
    }

    /// Whether the body is on the outside of a contact's plane.
    pub fn is_sound(&self, PartProximity { proximity, parts }: &PartProximity, time: f64) -> bool {
        self.with_pair(*parts, time, |nodes, leaves| self.is_from_outside(nodes, leaves, proximity, time))
            == Some(true)
    }

    /// The face that the ground's piece of a surface just reaches.
    pub fn face(&self, Surface { normal, parts }: &Surface) -> Option<Face> {
        self.with_pair(*parts, 0.0, |_, leaves| Face::of(leaves.pieces()[1], *normal))
    }

    /// A facet that has just gone through another is apart from it, with a normal that is the wrong way round. And the short
    /// way out for a thin body may be through the rim of an open surface.
    fn is_from_outside(&self, nodes: [&Node<T>; 2], leaves: Leaves, contact: &Proximity, time: f64) -> bool {
        let Proximity { distance, normal, on_a, on_b } = *contact;
        let faces_out = |place: usize, point: V, outward: V| {
            faces_out(nodes[place], leaves.0[place], &point, &outward, leaves.pair().noise())
        };
        let [body, ground] = leaves.0.map(|leaf| leaf.sheet().map(|sheet| sheet.facets.is_solid()));
        let of_ground = match ground {
            Some(true) => faces_out(1, on_b, -normal),
            Some(false) => self.is_shallow(&normal, distance, time),
            // A curved body keeps its own normal where it only just meets the side of a part.
            None => leaves.pair().is_exact() || allowed_normal(nodes, leaves, contact).is_none(),
        };
        let envelope = nodes[0].envelope();
        let in_front = |point: V| (on_b - point).dot(&normal);
        // A ring on a shaft has its middle behind the face.
        let reaches_round = |is_solid: bool| {
            is_solid
                && in_front(support_point(&envelope, &-normal)) > 2.0 * self.height()
                && faces_out(0, on_a, normal)
        };
        of_ground && (in_front(inner_point(&envelope)) > 0.0 || body.is_none_or(reaches_round))
    }

    /// Whether the body is less than half way through a plane that it has some `gap` from.
    pub fn is_shallow(&self, normal: &V, gap: f64, time: f64) -> bool {
        -2.0 * gap <= self.thickness(normal, time)
    }

    /// Whether the whole shapes have the normal of two pieces' contact.
    pub fn has_normal(&self, PartProximity { proximity, parts }: &PartProximity, time: f64) -> bool {
        self.with_pair(*parts, time, |nodes, leaves| allowed_normal(nodes, leaves, proximity).is_none())
            == Some(true)
    }

    /// Their normal, or the nearest that the whole shapes have if they are not too deep along that.
    pub fn allowed_normal(&self, PartProximity { proximity, parts }: &PartProximity, time: f64) -> V {
        let least = self.too_deep() - self.dip;
        let allowed = self.with_pair(*parts, time, |nodes, leaves| {
            allowed_normal(nodes, leaves, proximity).filter(|normal| leaves.pair().gap_along(normal) >= least)
        });
        allowed.flatten().unwrap_or(proximity.normal)
    }

    /// At least that of the body.
    pub fn thickness(&self, normal: &V, time: f64) -> f64 {
        self.with_nodes(time, &V::zeros(), |[body, _]| extent_along(&body.envelope(), normal)).unwrap_or(0.0)
    }

    /// How fast the points of a contact close in along its normal.
    pub fn closing(&self, contact: &PartProximity, time: f64) -> f64 {
        let Proximity { normal, on_a, on_b, .. } = self.impact(*contact, time).contact.proximity;
        let [body, ground] = &self.sweep.motions;
        (body.velocity_of(&on_a, time) - ground.velocity_of(&on_b, time)).dot(&normal)
    }

    pub fn normal_in_world(&self, normal: &V, time: f64) -> V {
        self.sweep.motions[1].spin.at(time).apply(normal)
    }

    /// A contact in the world.
    pub fn impact(&self, contact: PartProximity, time: f64) -> PartImpact {
        let Proximity { distance, normal, on_a, on_b } = contact.proximity;
        let [on_a, on_b] = [on_a, on_b].map(|point| point + self.sweep.motions[1].shift_of(&point, time));
        let proximity = Proximity { distance, normal: self.normal_in_world(&normal, time), on_a, on_b };
        PartImpact { time, contact: PartProximity { proximity, ..contact } }
    }

    /// The inverse of [`impact`](Self::impact).
    pub fn seen_by_ground(&self, &PartImpact { time, contact }: &PartImpact) -> PartProximity {
        let ground = &self.sweep.motions[1];
        let Proximity { distance, normal, on_a, on_b } = contact.proximity;
        let [on_a, on_b] = [on_a, on_b].map(|point| ground.start_of(&point, time));
        let normal = ground.spin.at(time).undo(&normal);
        PartProximity { proximity: Proximity { distance, normal, on_a, on_b }, ..contact }
    }
}
