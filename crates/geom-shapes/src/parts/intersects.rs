//! Whether and where two shapes meet, when either is made of parts.

use super::answer::CommonPoint;
use super::interior::{enclosed_point, is_enclosed};
use super::node::{Leaves, Node};
use super::region::Flow;
use super::roots::Roots;
use super::view::View;
use super::walk::SearchLimit;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::PoseChain;
use geom_convex::pair::are_within;
use geom_core::Real;

fn stop_if(is_done: bool) -> Flow {
    if is_done { Break(()) } else { Continue(()) }
}

#[inline(never)]
pub fn intersects<T: Real>(views: [View<T>; 2]) -> bool {
    Node::roots(views).is_some_and(|nodes| do_meet(nodes.each_ref()))
}

/// `distance` is finite and positive. The first shape is under `chain`.
#[inline(never)]
pub fn is_within<T: Real>([a, b]: [View<T>; 2], chain: Option<&PoseChain>, distance: f64) -> bool {
    let are_near = |leaves: Leaves| are_within(leaves.pieces(), distance);
    Node::root(a, chain).zip(Node::root(b, None)).is_some_and(|(a, b)| any_pair([&a, &b], distance, are_near))
}

pub(super) fn do_meet<T: Real>(nodes: [&Node<T>; 2]) -> bool {
    any_pair(nodes, 0.0, |leaves| leaves.pair().intersects())
}

/// Whether `holds` of any two pieces that are about `within` reach, or a body is inside another.
#[inline]
fn any_pair<T: Real>(nodes: [&Node<T>; 2], within: f64, holds: impl Fn(Leaves) -> bool) -> bool {
    let limit = SearchLimit::within(within);
    let outcome = limit.bodies(nodes, &mut |bodies| {
        limit.pieces(bodies, &mut |leaves| stop_if(holds(leaves)))?;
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
