//! Whether and where two shapes meet, when either is made of parts.

use super::answer::CommonPoint;
use super::interior::{enclosed_point, is_enclosed};
use super::node::Node;
use super::roots::Roots;
use super::view::{Flow, View};
use super::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_core::Real;

fn stop_if(is_done: bool) -> Flow {
    if is_done { Break(()) } else { Continue(()) }
}

#[inline(never)]
pub fn intersects<T: Real>(views: [View<T>; 2]) -> bool {
    Node::roots(views).is_some_and(|nodes| do_meet(nodes.each_ref()))
}

pub(super) fn do_meet<T: Real>(nodes: [&Node<T>; 2]) -> bool {
    let limit = SearchLimit::within(0.0);
    let outcome = limit.bodies(nodes, &mut |bodies| {
        limit.pieces(bodies, &mut |leaves| stop_if(leaves.pair().intersects()))?;
        stop_if(is_enclosed(bodies))
    });
    outcome.is_break()
}

/// `None` if the shapes do not meet.
pub fn common_point<T: Real>(views: [View<T>; 2]) -> Option<CommonPoint> {
    let roots = Roots::new(views, None);
    let mut found = roots.with_nodes(first_common_point)??;
    if roots.are_reversed {
        found.parts.reverse();
    }
    Some(found)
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
