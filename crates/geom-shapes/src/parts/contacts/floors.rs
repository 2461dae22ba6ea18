//! A body that is sunk in a floor also meets what is under it, such as the far side of a ledge.
//!
//! A floor here is any firm contact that touches. It hides each contact across it whose pieces its own push would
//! part.

use super::touch::{Standing, Touch};
use crate::parts::node::{Node, with_leaves};
use alloc::vec::Vec;
use arrayvec::ArrayVec;
use geom_convex::Proximity;
use geom_core::Real;

/// Two normals that are farther apart than this cosine, 60°, are not of the same surface.
pub(super) const ACROSS: f64 = 0.5;
/// The ground and some walls.
const MOST_FLOORS: usize = 4;

type Floors = ArrayVec<Proximity, MOST_FLOORS>;

/// The deepest firm contact in each of a few directions, deepest first, down to a gap of `within`.
pub(super) fn among(touches: &[Touch], within: f64) -> Floors {
    let mut floors = Floors::new();
    while !floors.is_full() {
        let is_new =
            |contact: &Proximity| floors.iter().all(|floor| floor.normal.dot(&contact.normal) < ACROSS);
        let firm = touches.iter().filter(|touch| touch.is_firm() && touch.own.distance <= within);
        let deepest =
            firm.map(|touch| touch.contact).filter(is_new).min_by(|a, b| a.distance.total_cmp(&b.distance));
        let Some(deepest) = deepest else { break };
        floors.push(deepest);
    }
    floors
}

/// A touch, and which floors hide it.
struct Hidden {
    place: usize,
    by: [bool; MOST_FLOORS],
}

/// Makes the touches void that a floor hides. `slack` is how much deeper than the floor they may be.
pub(super) fn hide_behind<T: Real>(touches: &mut [Touch], nodes: [&Node<T>; 2], slack: f64) {
    let floors = among(touches, slack);
    let mut hidden = Vec::new();
    for (place, touch) in touches.iter().enumerate() {
        let mut by = [false; MOST_FLOORS];
        for (floor, hides) in floors.iter().zip(&mut by).filter(|(floor, _)| may_hide(floor, touch, slack)) {
            with_leaves(nodes, touch.parts, |leaves| {
                *hides = leaves.pair().gap_along(&floor.normal) >= floor.distance - slack
            });
        }
        hidden.extend(by.contains(&true).then_some(Hidden { place, by }));
    }
    if hidden.is_empty() {
        return;
    }

    // Where a body is exactly at an edge, two floors hide each other. A real one has a contact that none hides.
    let is_real = |floor: &Proximity| {
        let is_its = |touch: &Touch| {
            touch.is_firm()
                && touch.own.distance <= slack
                && touch.contact.normal.dot(&floor.normal) >= ACROSS
        };
        touches.iter().filter(|touch| is_its(touch)).count()
            > hidden.iter().filter(|hidden| is_its(&touches[hidden.place])).count()
    };
    let mut are_real: ArrayVec<bool, MOST_FLOORS> = floors.iter().map(is_real).collect();
    are_real[0] |= !are_real.contains(&true);
    for Hidden { place, by } in hidden {
        if by.iter().zip(&are_real).any(|(hides, is_real)| *hides && *is_real) {
            let touch = &mut touches[place];
            touch.standing = Standing::Void;
            touch.contact = touch.own;
        }
    }
}

/// Whether a contact is across a floor's, and is under it or claims to be deeper than its own pieces are.
fn may_hide(floor: &Proximity, touch: &Touch, slack: f64) -> bool {
    let Proximity { normal, on_a, on_b, distance } = touch.contact;
    let is_under =
        (on_a - floor.on_a).dot(&floor.normal) <= slack && (on_b - floor.on_b).dot(&floor.normal) >= -slack;
    touch.standing != Standing::Void
        && normal.dot(&floor.normal) < ACROSS
        && touch.own.distance >= floor.distance - slack
        && (is_under || distance < floor.distance - slack)
}
