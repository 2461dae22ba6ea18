//! Two whole shapes, in an order that does not depend on that of the arguments.

use super::node::Node;
use super::view::{Parts, View};
use core::cmp::Ordering;
use core::ops::ControlFlow::Continue;
use geom_convex::placed::{bounds, inner_point};
use geom_convex::{Pose, PoseChain};
use geom_core::internal::V;
use geom_core::{Bounds, Real};

/// Two shapes, of which the first is made of parts. Ties then break alike however the caller has them.
pub struct Roots<'a, T: Real> {
    views: [View<'a, T>; 2],
    /// What a turning sweep has put each under.
    poses: [Option<&'a Pose>; 2],
    /// Whether the first is the caller's second.
    pub are_reversed: bool,
}

impl<'a, T: Real> Roots<'a, T> {
    /// The caller's first shape is under `pose`.
    pub fn new([a, b]: [View<'a, T>; 2], pose: Option<&'a Pose>) -> Self {
        let are_reversed = match (a, b) {
            (View::Parts(a), View::Parts(b)) => order(a, b).is_gt(),
            (View::Parts(_), View::Empty | View::Convex(_)) => false,
            (View::Empty | View::Convex(_), _) => true,
        };
        if are_reversed {
            Self { views: [b, a], poses: [None, pose], are_reversed }
        } else {
            Self { views: [a, b], poses: [pose, None], are_reversed }
        }
    }

    /// Two shapes as the caller has them, whatever they are.
    pub fn in_order(views: [View<'a, T>; 2]) -> Self {
        Self { views, poses: [None; 2], are_reversed: false }
    }

    pub fn views(&self) -> &[View<'a, T>; 2] {
        &self.views
    }

    /// Other shapes in the place of these.
    pub fn replaced(&self, views: [View<'a, T>; 2]) -> Self {
        Self { views, ..*self }
    }

    /// Lends the two nodes, unless a shape is empty.
    #[inline]
    pub fn with_nodes<R>(&self, work: impl FnOnce([&Node<T>; 2]) -> R) -> Option<R> {
        self.with_first_under(None, work)
    }

    /// The same as they lie once the second has moved by `offset`. It is the first that moves, the other way, since
    /// that one is bounded.
    pub fn with_nodes_apart<R>(&self, offset: &V, work: impl FnOnce([&Node<T>; 2]) -> R) -> Option<R> {
        let middle = self.with_nodes(|[first, _]| inner_point(&first.envelope()))?;
        self.with_first_under(Some(&PoseChain { pose: &Pose::shift(middle, -offset), parent: None }), work)
    }

    #[inline]
    fn with_first_under<R>(
        &self,
        outer: Option<&PoseChain>,
        work: impl FnOnce([&Node<T>; 2]) -> R,
    ) -> Option<R> {
        let first = self.poses[0].map(|pose| PoseChain { pose, parent: outer });
        let second = self.poses[1].map(|pose| PoseChain { pose, parent: None });
        let a = Node::root(self.views[0], first.as_ref().or(outer))?;
        Some(work([&a, &Node::root(self.views[1], second.as_ref())?]))
    }
}

/// Nearly always by where the shapes are. Only two that are much the same get as far as their parts.
fn order<T: Real>(a: &dyn Parts<T>, b: &dyn Parts<T>) -> Ordering {
    let outline = |parts: &dyn Parts<T>| {
        let Pose { anchor, residual, rotation, .. } = parts.pose();
        let sides = (
            parts.facets().map(|facets| (facets.is_solid(), facets.may_bury_facets())),
            parts.is_one_sided(),
        );
        (anchor.data.0, residual.data.0, rotation.coords.data.0, parts.part_count(), sides)
    };
    let of_part = |parts: &dyn Parts<T>, index: u32| {
        let mut key = None;
        let _ = parts.with_part(index.into(), &mut |part| {
            key = part.with_envelope(|piece| (bounds(piece).min.coords.data.0, inner_point(piece).data.0));
            Continue(())
        });
        key
    };
    let by_parts = || {
        if a.digest().is_some() && a.digest() == b.digest() {
            return Ordering::Equal;
        }
        let Some(count) = a.part_count() else {
            let extent = |parts: &dyn Parts<T>| {
                let Bounds { min, max, .. } = parts.local_bounds();
                (min.coords.data.0, max.coords.data.0, parts.digest())
            };
            return extent(a).partial_cmp(&extent(b)).unwrap_or(Ordering::Equal);
        };
        let mut orders = (0..count).filter_map(|index| of_part(a, index).partial_cmp(&of_part(b, index)));
        orders.find(|order| order.is_ne()).unwrap_or(Ordering::Equal)
    };
    outline(a).partial_cmp(&outline(b)).unwrap_or(Ordering::Equal).then_with(by_parts)
}
