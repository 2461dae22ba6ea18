//! Whether and where two shapes meet, when either is made of parts.

use super::answer::CommonPoint;
use super::interior::{enclosed_point, is_enclosed};
use super::node::{Node, are_reversed};
use super::view::{Flow, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_core::Real;

fn stop_if(is_done: bool) -> Flow {
    if is_done { Break(()) } else { Continue(()) }
}

#[inline(never)]
pub fn intersects<T: Real>(views: [View<T>; 2]) -> bool {
    let Some(nodes) = Node::roots(views) else { return false };
    let limit = SearchLimit::within(0.0);
    let outcome = limit.bodies(nodes.each_ref(), &mut |bodies| {
        limit.pieces(bodies, &mut |leaves| stop_if(leaves.pair().intersects()))?;
        stop_if(is_enclosed(bodies))
    });
    outcome.is_break()
}

/// `None` if the shapes do not meet.
pub fn common_point<T: Real>(views: [View<T>; 2]) -> Option<CommonPoint> {
    let [a, b] = &Node::roots(views)?;
    if are_reversed([a, b]) {
        let mut found = first_common_point([b, a])?;
        found.parts.reverse();
        Some(found)
    } else {
        first_common_point([a, b])
    }
}

fn first_common_point<T: Real>(nodes: [&Node<T>; 2]) -> Option<CommonPoint> {
    let limit = SearchLimit::within(0.0);
    let mut found = None;
    let _ = limit.bodies(nodes, &mut |bodies| {
        limit.pieces(bodies, &mut |leaves| {
            let pair = leaves.pair();
            found =
                pair.intersects().then(|| CommonPoint { point: pair.common_point(), parts: leaves.parts() });
            stop_if(found.is_some())
        })?;
        found = enclosed_point(bodies);
        stop_if(found.is_some())
    });
    found
}
