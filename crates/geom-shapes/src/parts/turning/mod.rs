//! The earliest impact of shapes that move and turn, when either is made of parts.
//!
//! Time is cut into stretches. In each, the walk of a straight sweep, with a margin for the turning, finds the pairs of
//! pieces that can meet. Each pair then advances once, by its own planes.

mod course;

use super::answer::PartImpact;
use super::name::PartName;
use super::node::{Leaves, Node, with_leaves};
use super::region::Flow;
use super::view::View;
use super::walk::SearchLimit;
use alloc::collections::BTreeSet;
use core::cell::OnceCell;
use core::ops::ControlFlow::{Break, Continue};
use course::{Course, Fit, cost_of_fit};
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_convex::turning::TurningSweep;
use geom_convex::{ConvexPiece, Pose, PoseChain};
use geom_core::Real;
use geom_core::internal::{greater, lesser};

/// A stretch is coarse if its margin is over this share of a piece's size, since it then finds many pairs in vain.
const COARSE: f64 = 0.5;
/// A coarse stretch is halved once it has found more pairs than this,
const FEW_PAIRS: usize = 8;
/// unless it is already this short.
const SHORTEST: f64 = 1.0 / 1024.0;
/// Advancing a pair takes about as long as fitting an orbit to this many pieces.
const PIECES_IN_A_PAIR: usize = 32;

/// Up to when a pair of pieces may be left out, if it may be up to some time.
type ClearUntil<'a> = &'a dyn Fn(Leaves, f64) -> f64;

struct Search<'a, T: Real> {
    sweep: &'a TurningSweep,
    views: [View<'a, T>; 2],
    /// What the first shape starts under.
    pose: Option<&'a Pose>,
    /// Both as they start.
    nodes: [&'a Node<'a, T>; 2],
    course: &'a Course,
    clear_until: ClearUntil<'a>,
    /// That of the mover in each fit, once it is needed.
    orbits: [OnceCell<Option<ConvexPiece<'static>>>; 2],
    advanced: BTreeSet<[PartName; 2]>,
    first: Option<PartImpact>,
}

/// The first shape starts under `pose`. One that starts wholly inside a solid mesh is not noticed.
#[inline(never)]
pub fn turning_sweep<T: Real>(
    views: [View<T>; 2],
    pose: Option<&Pose>,
    sweep: &TurningSweep,
) -> Option<PartImpact> {
    sweep_from(views, pose, sweep, 0.0, &|_, start| start)
}

/// The same from the `earliest` time on.
pub(super) fn sweep_from<T: Real>(
    views: [View<T>; 2],
    pose: Option<&Pose>,
    sweep: &TurningSweep,
    earliest: f64,
    clear_until: ClearUntil,
) -> Option<PartImpact> {
    let chain = pose.map(|pose| PoseChain { pose, parent: None });
    let nodes = [&Node::root(views[0], chain.as_ref())?, &Node::root(views[1], None)?];
    // The bounds of a flat floor settle a body that spins just above it, where every stretch would find pairs.
    let mut start = greater(sweep.clear_until([&nodes[0].envelope(), &nodes[1].envelope()]), earliest);
    if start > 1.0 {
        return None;
    }
    let course = Course::new(
        nodes[1 - sweep.ground],
        [1 - sweep.ground, sweep.ground].map(|place| sweep.motions[place]),
    );
    let mut search = Search {
        sweep,
        views,
        pose,
        nodes,
        course: &course,
        orbits: Default::default(),
        advanced: BTreeSet::new(),
        first: None,
        clear_until,
    };
    let mut span = 1.0 - start;
    loop {
        let end = lesser(start + span, search.limit());
        if search.stretch([start, end]).is_break() {
            span = 0.5 * (end - start);
        } else if end >= search.limit() {
            return search.first;
        } else {
            (start, span) = (end, 2.0 * span);
        }
        if search.limit() <= start && search.first.is_some() {
            return search.first;
        }
    }
}

impl<T: Real> Search<'_, T> {
    fn limit(&self) -> f64 {
        self.first.map_or(1.0, |first| first.time)
    }

    /// Advances the pairs that can meet between two times. It breaks off if that is better done in halves.
    fn stretch(&mut self, [start, end]: [f64; 2]) -> Flow {
        let (ground, chord) = (self.sweep.ground, self.course.chord([start, end]));
        let straight = chord.straight(self.sweep.margin);
        let limit = limit_of(&straight);

        let outer = PoseChain { pose: &chord.pose, parent: None };
        let inner = self.pose.filter(|_| ground == 1).map(|pose| PoseChain { pose, parent: Some(&outer) });
        let Some(mover) = Node::root(self.views[1 - ground], inner.as_ref().or(Some(&outer))) else {
            return Continue(());
        };
        let mut in_vain = 0;
        let mut is_clear = [None; 2];
        let flow = limit.pieces([&mover, self.nodes[ground]], &mut |leaves| {
            // The margin is all round, and so reaches a floor that a top or a wheel only turns along.
            let fit = self.fit();
            if *is_clear[fit as usize].get_or_insert_with(|| self.is_orbit_clear([start, end], fit)) {
                return Break(());
            }
            let mut parts = leaves.parts();
            parts.rotate_left(1 - ground);
            if self.advanced.contains(&parts) {
                return Continue(());
            }
            in_vain += usize::from(end - start > SHORTEST && chord.stray > COARSE * smaller_size(leaves));
            if in_vain > FEW_PAIRS {
                return Break(());
            }
            self.advance(parts, start);
            if straight.is_some() && self.limit() < end {
                limit.lower_to((self.limit() - start) / (end - start));
            }
            Continue(())
        });
        if is_clear.contains(&Some(true)) { Continue(()) } else { flow }
    }

    /// A tight orbit reads all of the mover, so it waits until the pairs, with the next, would cost as much.
    fn fit(&self) -> Fit {
        let budget = (self.advanced.len() + 1) * PIECES_IN_A_PAIR;
        if cost_of_fit(self.nodes[1 - self.sweep.ground]) <= budget { Fit::Tight } else { Fit::Loose }
    }

    fn is_orbit_clear(&self, times: [f64; 2], fit: Fit) -> bool {
        let ground = self.sweep.ground;
        let mover = self.nodes[1 - ground];
        let Some(orbit) = self.orbits[fit as usize].get_or_init(|| self.course.orbit(mover, fit)) else {
            return false;
        };
        let chord = self.course.chord_of_orbit(times);
        let chain = PoseChain { pose: &chord.pose, parent: None };
        Node::root(View::Convex(*orbit), Some(&chain)).is_some_and(|orbit| {
            let straight = chord.straight(self.sweep.margin);
            let mut try_pair = |leaves: Leaves| {
                let [a, b] = leaves.pieces();
                // The orbit is curved, so its distance has a tolerance that the pieces in it may not have.
                let padded = chord.straight(self.sweep.margin + leaves.pair().doubt());
                let misses = |sweep: LinearSweep| sweep.first_contact(a, b, &|| None, 1.0).is_none();
                if padded.is_some_and(misses) { Continue(()) } else { Break(()) }
            };
            limit_of(&straight).pieces([&orbit, self.nodes[ground]], &mut try_pair).is_continue()
        })
    }

    fn advance(&mut self, parts: [PartName; 2], start: f64) {
        self.advanced.insert(parts);
        with_leaves(self.nodes, parts, |leaves| {
            let start = (self.clear_until)(leaves, start);
            let found = self.sweep.first_contact(leaves.pieces(), [start, self.limit()]);
            let Some(FirstContact { time, proximity }) = found else { return };
            PartImpact { time, contact: leaves.named(proximity) }.keep_in(&mut self.first);
        });
    }
}

/// With no sweep, the numbers have overflowed, and every pair is to be found.
fn limit_of(straight: &Option<LinearSweep>) -> SearchLimit<'_> {
    straight.as_ref().map_or(SearchLimit::within(f64::INFINITY), SearchLimit::along)
}

/// A point has no size of its own.
fn smaller_size(leaves: Leaves) -> f64 {
    let sizes = leaves.pieces().map(|piece| piece.size());
    sizes.into_iter().filter(|size| *size > 0.0).fold(f64::INFINITY, lesser)
}
