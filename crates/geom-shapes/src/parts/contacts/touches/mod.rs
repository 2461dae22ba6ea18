//! All the contacts of two shapes, made to agree with each other.

mod way_out;

use super::floors;
use super::touch::{Judge, Scope, Standing, Touch};
use crate::parts::answer::PartProximity;
use crate::parts::interior::{expulsion, expulsion_of_middle};
use crate::parts::node::{Leaves, Node};
use crate::parts::roots::Roots;
use crate::parts::view::View;
use crate::parts::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::Core;
use geom_convex::manifold::within_margin;
use geom_convex::pair::Pair;
use geom_convex::tolerance::FACE_BIAS;
use geom_core::Real;
use geom_core::internal::{at_most_zero, greater, lesser};
use smallvec::SmallVec;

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
}
