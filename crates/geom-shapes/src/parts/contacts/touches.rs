//! All the contacts of two shapes, made to agree with each other.

use super::escape::{Escape, Plane, Search};
use super::floors;
use super::side::STORED_ROUNDING;
use super::touch::{Judge, Scope, Standing, Touch, Want};
use crate::parts::answer::PartProximity;
use crate::parts::interior::{expulsion, expulsion_of_middle};
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, Node, with_leaves};
use crate::parts::roots::Roots;
use crate::parts::view::View;
use crate::parts::walk::SearchLimit;
use alloc::vec::Vec;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::Core;
use geom_convex::manifold::{RawManifold, within_margin};
use geom_convex::pair::Pair;
use geom_convex::placed::{inner_point, support_point};
use geom_convex::sweep::last_contact;
use geom_convex::tolerance::FACE_BIAS;
use geom_core::Real;
use geom_core::internal::{V, at_most_zero, greater, lesser, sum_norm, unit};
use smallvec::SmallVec;

/// Of how many of the deepest pairs the faces are tried as ways out.
const MOST_WAYS_OUT: usize = 8;
/// An escape may be this share of the smaller shape's extent along it. One through a ceiling would take all of it.
const OWN_EXTENT: f64 = 0.95;
/// It may also be this many times as long as the shape is behind the plane of a facet that it meets.
const FACET_DEPTHS: f64 = 2.0;
/// An escape is sought from this share of the smaller shape's size on, if the shapes only just touch,
const LEAST_GUESS: f64 = 1e-6;
/// and from this many times the error of a distance.
const GUESS_NOISES: f64 = 1e3;
/// A body that is this share of a cell deep in one, with no way out there, is sunk among the cells.
const SUNK: f64 = 0.5;

pub(super) struct Touches<'a, T: Real> {
    roots: &'a Roots<'a, T>,
    nodes: [&'a Node<'a, T>; 2],
    judge: Judge<'a, T>,
    scope: Scope<T>,
    pub list: SmallVec<[Touch; 8]>,
    /// The contact of the two pieces that are deepest or nearest, when taken alone.
    deepest_own: Option<PartProximity>,
    /// What would push out a piece that is inside a solid.
    enclosed: Option<PartProximity>,
    /// Whether there is such a piece, or a ball.
    pub has_inner_body: bool,
    /// The greatest error of a distance between pieces that meet.
    noise: f64,
    /// Whether some pair is within the margin however its distance is rounded,
    is_surely_within: bool,
    /// and whether some pair surely meets, or only to a tolerance.
    surely_meets: bool,
    barely_meets: bool,
    /// The shortest side of a cell in either shape. Cells make one solid, so none pushes for itself.
    finest_cell: Option<f64>,
    /// Whether a body is sunk among cells. The touches would then be as many as its volume holds, and would all be lost,
    /// so none are gathered.
    is_sunk: bool,
    /// Whether a facet that is met has an up. All that is under it then counts as filled.
    is_on_terrain: bool,
}

impl<'a, T: Real> Touches<'a, T> {
    /// The contacts of the pairs of pieces within the margin, each with an allowed normal.
    pub fn gather(roots: &'a Roots<'a, T>, nodes: [&'a Node<'a, T>; 2], scope: Scope<T>) -> Self {
        let judge = Judge::new(nodes);
        let mut touches = Self {
            roots,
            nodes,
            judge,
            scope,
            list: SmallVec::new(),
            deepest_own: None,
            enclosed: None,
            has_inner_body: false,
            noise: 0.0,
            is_surely_within: false,
            surely_meets: false,
            barely_meets: false,
            finest_cell: roots.views().iter().filter_map(View::finest_cell).reduce(lesser),
            is_sunk: false,
            is_on_terrain: false,
        };
        let limit = SearchLimit::within(T::widen(scope.margin));
        let _ = limit.bodies(nodes, &mut |bodies| {
            let first = touches.list.len();
            limit.pieces(bodies, &mut |leaves| {
                touches.add(leaves);
                if touches.is_sunk { Break(()) } else { Continue(()) }
            })?;
            touches.look_inside(bodies, first);
            Continue(())
        });
        if touches.is_sunk {
            touches.list.clear();
        }
        touches
    }

    fn add(&mut self, leaves: Leaves) {
        let pair = leaves.pair();
        let Some(own) = within_margin(&pair, None, self.scope.margin) else { return };
        leaves.named(own).keep_in(&mut self.deepest_own);
        if own.distance <= 0.0 {
            self.noise = greater(self.noise, pair.noise());
            self.is_on_terrain |= leaves.0.iter().any(|leaf| leaf.up().is_some());
        }
        let meets = own.distance <= if pair.is_exact() { 0.0 } else { -pair.doubt() };
        self.surely_meets |= meets;
        self.barely_meets |= !pair.is_exact() && own.distance.abs() <= pair.doubt();
        self.is_surely_within |=
            meets || pair.is_clearly_within(own.distance, T::widen(self.scope.margin)) == Some(true);
        let touch = self.judge.rule(leaves, &pair, &own, self.scope);
        self.is_sunk = !touch.is_firm() && self.finest_cell.is_some_and(|cell| own.distance < -SUNK * cell);
        self.list.push(touch);
    }

    /// Asks whether one of two bodies is inside the other, unless their touches, from `first` on, say otherwise.
    fn look_inside(&mut self, bodies: [&Node<T>; 2], first: usize) {
        let mut touching = self.list[first..].iter().filter(|touch| touch.own.distance <= 0.0).peekable();
        let are_apart = touching.peek().is_none();
        let expelled = if are_apart {
            expulsion(bodies)
        } else if touching.any(Touch::is_firm) {
            None
        } else {
            expulsion_of_middle(bodies)
        };
        let Some(expelled) = expelled else { return };
        self.has_inner_body = true;
        self.noise = greater(self.noise, Pair::new(&bodies[0].envelope(), &bodies[1].envelope()).noise());

        // No way out is shorter for a ball than through the surface nearest to its centre.
        let is_ball =
            |body: &Node<T>| matches!(body, Node::Leaf(leaf) if matches!(leaf.piece.core, Core::Point(_)));
        let has_ball = bodies.into_iter().any(is_ball);
        if are_apart || has_ball {
            self.list.truncate(first);
            expelled.keep_in(&mut self.deepest_own);
        }
        if has_ball {
            self.list.push(Touch::new(expelled, Standing::Joint));
        } else {
            expelled.keep_in(&mut self.enclosed);
        }
    }

    /// Depth that a contact may have beyond what is proven.
    fn slack(&self) -> f64 {
        FACE_BIAS * self.judge.size + self.noise
    }

    /// Whether the same sets, cut into other pieces, would be within the margin too, and would meet if these do.
    pub fn are_beyond_doubt(&self) -> bool {
        self.has_inner_body || (self.is_surely_within && (self.surely_meets || !self.barely_meets))
    }

    /// The greatest that a contact has or claims.
    pub fn depth(&self) -> f64 {
        let held = self.list.iter().filter(|touch| touch.standing != Standing::Void);
        let distances =
            held.map(|touch| touch.contact.distance).chain(self.deepest_own.map(|own| own.distance()));
        -distances.fold(0.0, lesser)
    }

    pub fn meets(&self) -> bool {
        self.deepest_own.is_some_and(|deepest| deepest.distance() <= 0.0)
    }

    /// Leaves only the contacts that hold. There is one if any pieces are within the margin, and one that touches
    /// if the shapes meet.
    pub fn settle(&mut self) {
        self.keep_the_deepest_if_buried();
        self.hide_behind_floors();
        if self.meets()
            && !self.is_proven()
            && let Some(escape) = self.way_out()
        {
            self.follow(&escape);
            self.hide_behind_floors();
        }
        self.list.retain(|touch| touch.standing != Standing::Void);
        let counts = |touch: &Touch| !self.meets() || touch.contact.distance <= self.noise;
        if !self.list.iter().any(counts) {
            self.list.extend(self.deepest_own.map(|deepest| Touch::new(deepest, Standing::Proven)));
        }
    }

    /// Whether no piece may push for itself, since that could lead farther into cells, or under terrain.
    fn needs_way_out(&self) -> bool {
        self.finest_cell.is_some() || self.is_on_terrain
    }

    /// Such shapes are left however far it is, unless a firm contact stands.
    fn way_out(&self) -> Option<Escape> {
        let is_held = self.list.iter().any(|touch| touch.is_firm() && touch.own.distance <= 0.0);
        self.escape(self.needs_way_out() && !is_held)
    }

    /// The deepest contact. One that is firm is preferred to a claim that is hardly deeper.
    pub fn deepest(&self) -> Option<PartProximity> {
        let rank = |touch: &&Touch| {
            (touch.contact.distance + if touch.is_firm() { 0.0 } else { self.slack() }, touch.parts)
        };
        let touching = self.list.iter().filter(|touch| touch.contact.distance <= self.noise);
        let mut deepest = touching.reduce(|a, b| if rank(&b) < rank(&a) { b } else { a })?.named();
        deepest.proximity.distance = at_most_zero(deepest.distance());
        Some(deepest)
    }

    /// Parts that overlap deeply are no one surface, and each pushes for itself.
    fn keep_the_deepest_if_buried(&mut self) {
        let Some(deepest) = self.deepest_own.filter(|_| self.meets() && self.finest_cell.is_none()) else {
            return;
        };
        let is_buried =
            |touch: &&mut Touch| touch.parts == deepest.parts && touch.is_buried && !touch.is_firm();
        if let Some(touch) = self.list.iter_mut().find(is_buried) {
            *touch = Touch::new(deepest, Standing::Proven);
        }
    }

    /// Whether no pair of pieces is deeper than the deepest contact that is firm.
    fn is_proven(&self) -> bool {
        let firm = self.list.iter().filter(|touch| touch.is_firm() && touch.own.distance <= 0.0);
        let proven = firm.map(|touch| touch.contact.distance).fold(f64::INFINITY, lesser) - self.slack();
        self.enclosed.is_none()
            && !self.is_sunk
            && self.list.iter().all(|touch| lesser(touch.own.distance, touch.contact.distance) >= proven)
    }

    fn hide_behind_floors(&mut self) {
        let slack = self.slack();
        floors::hide_behind(&mut self.list, self.nodes, slack);
    }

    /// A short translation of the second shape that frees it. Unless it `may_go_far`, it stays on this side of
    /// whatever else is near.
    pub fn escape(&self, may_go_far: bool) -> Option<Escape> {
        let deepest = self.deepest_own?;
        let axes = self.judge.larger().branch().or(self.nodes[0].branch())?.frame.axes;
        let along_axes = axes.0.iter().flat_map(|axis| [*axis, -axis]);
        let diagonal =
            |corner: usize| axes.to_world(&V::from_fn(|i, _| [-1.0, 1.0][corner >> i & 1])).normalize();
        let middles = self.nodes.map(|node| inner_point(&node.envelope()));
        if let Some(cell) = self.finest_cell.filter(|_| self.is_sunk) {
            // Which pair was found first depends on the margin, so it must not steer the search.
            let starts: Vec<V> = unit(&(middles[1] - middles[0])).into_iter().chain(along_axes).collect();
            let guess = greater(cell, LEAST_GUESS * self.judge.size + GUESS_NOISES * self.noise);
            let search = Search { roots: self.roots, guess, noise: self.noise, reach: &|_| f64::INFINITY };
            return search.shortest(&starts, &(0..8).map(diagonal).collect::<Vec<_>>());
        }
        let mut touching: Vec<&Touch> = self.list.iter().filter(|touch| touch.own.distance <= 0.0).collect();
        touching.sort_by(|a, b| a.own.distance.total_cmp(&b.own.distance));
        let ways_out = |which: usize| touching.iter().filter_map(move |touch| touch.ways_out[which]);

        let mut starts: Vec<V> = self.enclosed.iter().map(|expelled| expelled.proximity.normal).collect();
        let floors = floors::among(&self.list, 0.0);
        // In a corner, the normal of one wall runs along the other.
        starts.extend(unit(&floors.iter().map(|floor| floor.normal).sum()));
        starts.extend(floors.iter().map(|floor| floor.normal));
        starts.extend((0..2).flat_map(|which| ways_out(which).take(MOST_WAYS_OUT)).map(|way| way.direction));
        starts.push(deepest.proximity.normal);
        starts.extend(along_axes);
        // A pointed body in a narrow crack can only back out.
        let backwards = [middles[1] - deepest.proximity.on_b, deepest.proximity.on_a - middles[0]];
        let spares: Vec<V> = backwards.iter().filter_map(unit).chain((0..8).map(diagonal)).collect();

        let behind_facets = ways_out(0).map(|way| way.depth).fold(-deepest.distance(), greater);
        let smaller = self.judge.smaller().envelope();
        let reach = |heading: &V| {
            if may_go_far || self.enclosed.is_some() {
                return f64::INFINITY;
            }
            let extent = (support_point(&smaller, heading) - support_point(&smaller, &-heading)).dot(heading);
            greater(OWN_EXTENT * extent, FACET_DEPTHS * behind_facets).max(self.guess(deepest))
        };
        Search { roots: self.roots, guess: self.guess(deepest), noise: self.noise, reach: &reach }
            .shortest(&starts, &spares)
    }

    fn guess(&self, deepest: PartProximity) -> f64 {
        greater(-deepest.distance(), LEAST_GUESS * self.judge.size + GUESS_NOISES * self.noise)
    }

    /// Drops the contacts that an escape goes against, and adds those that it ends at.
    fn follow(&mut self, escape: &Escape) {
        // A contact and the manifolds must keep the same claims, or they would differ by a whole one.
        let slack = if self.scope.want == Want::Planes { self.noise } else { self.slack() };
        let mut joint: Vec<Touch> = Vec::new();
        for parts in self.near_once_free(escape) {
            with_leaves(self.nodes, parts, |leaves| {
                joint.extend(
                    escape.planes.iter().find_map(|plane| self.at_plane(leaves, plane, &escape.planes)),
                );
            });
        }
        let is_reached = |plane: &Plane| {
            joint.iter().any(|touch| {
                touch.parts == plane.parts && touch.contact.distance + plane.depth <= self.slack()
            })
        };
        if self.needs_way_out()
            && !escape.planes.iter().all(is_reached)
            && let Some(whole) = escape.planes.iter().find_map(|plane| self.along_escape(plane, escape))
        {
            joint = alloc::vec![whole];
        }
        let mut replaced: Vec<[PartName; 2]> = joint.iter().map(|touch| touch.parts).collect();
        replaced.sort_unstable();
        self.list.retain(|Touch { contact, parts, .. }| {
            contact.distance + contact.normal.dot(&escape.translation) >= -slack
                && replaced.binary_search(parts).is_err()
        });
        self.list.extend(joint);
    }

    /// The contact along a whole escape, for one that ends in a hollow that the shapes are not yet under.
    fn along_escape(&self, plane: &Plane, escape: &Escape) -> Option<Touch> {
        let (heading, mut touch) = (unit(&escape.translation)?, None);
        with_leaves(self.nodes, plane.parts, |leaves| {
            let [a, b] = leaves.pieces();
            let last = last_contact(a, b, &heading).filter(|last| last.distance <= self.noise);
            touch = last.map(|last| Touch::new(leaves.named(last), Standing::Joint));
        });
        touch
    }

    /// At least the pairs of pieces that are within the margin at the end of an escape.
    fn near_once_free(&self, escape: &Escape) -> Vec<[PartName; 2]> {
        let skin = |plane: &Plane| plane.normal.dot(&escape.translation) - plane.depth;
        let within =
            T::widen(self.scope.margin) + self.slack() + escape.planes.iter().map(skin).fold(0.0, greater);
        let mut near = Vec::new();
        self.roots.with_nodes_apart(&escape.translation, |nodes| {
            SearchLimit::within(within).pieces(nodes, &mut |leaves| {
                near.push(leaves.parts());
                Continue(())
            })
        });
        near
    }

    /// The contact along the normal of one of an escape's `planes`, for two pieces that reach it.
    fn at_plane(&self, leaves: Leaves, plane: &Plane, planes: &[Plane]) -> Option<Touch> {
        let margin = self.scope.margin;
        let pair = leaves.pair();
        let [a, b] = leaves.pieces();
        let is_its_own = plane.parts == leaves.parts();
        if !is_its_own && planes.iter().any(|other| other.parts == leaves.parts()) {
            return None;
        }
        let last = if is_its_own { last_contact(a, b, &plane.normal) } else { None };
        let (patch, contact, standing) = if let Some(last) = last.filter(|last| last.distance <= self.noise) {
            (RawManifold::through(&pair, &last, margin), last, Standing::Joint)
        } else {
            let below_plane = pair.gap_along(&plane.normal) + plane.depth;
            if !(-self.slack()..=T::widen(margin) + self.slack()).contains(&below_plane) {
                return None;
            }
            let patch = self.scope.along(&pair, &plane.normal)?;
            let contact = patch.deepest();
            if !is_its_own && self.judge.is_in_matter(leaves, &pair, &contact) {
                return None;
            }
            let rounding = self.noise + STORED_ROUNDING * T::widen(T::EPSILON) * sum_norm(&contact.on_a);
            let is_at_plane = (contact.distance + plane.depth).abs() <= rounding;
            (patch, contact, if is_at_plane { Standing::Joint } else { Standing::Claimed })
        };
        Some(Touch { patch: Some(patch), ..Touch::new(leaves.named(contact), standing) })
    }
}
