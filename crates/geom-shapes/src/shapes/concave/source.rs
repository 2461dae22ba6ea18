//! The user's side of a concave shape.

use crate::shapes::any_shape::AnyShape;
use core::any::Any;
use core::ops::ControlFlow;
use geom_core::{Bounds, Real};

/// A shape of your own that is the union of convex parts, which may be made on the fly.
///
/// Wrap it in [`Concave`](crate::Concave) and it has every query. Everything here is in the shape's own frame, and must
/// always describe the same set. `geom_testkit::laws::check_convex_parts` checks an implementation.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a union of convex parts in `{T}`",
    note = "implement `ConvexParts<{T}>` for it: `local_bounds`, `parts_in` and `part`"
)]
pub trait ConvexParts<T: Real>: Send + Sync {
    /// A finite box that holds all parts. It may be huge, as for a world with no end in sight.
    fn local_bounds(&self) -> Bounds<T>;

    /// The id of every part that meets `region`, in any order. An id is any number that you choose.
    ///
    /// It may repeat an id, or give more than it must, which costs only time. The engine makes a region a little larger than
    /// it needs, so your own rounding does no harm. It can ask about a huge one and stop after a few ids, so make them one
    /// by one rather than all at first.
    fn parts_in(&self, region: &Bounds<T>) -> impl Iterator<Item = u64>;

    /// The part with an id that `parts_in` gave, or `None` if there turns out to be none.
    ///
    /// It must be convex and bounded. One that is not counts as `None`.
    fn part(&self, id: u64) -> Option<AnyShape<T>>;
}

/// The same for any type.
pub(super) trait Source<T: Real>: Any + Send + Sync {
    fn each_id(&self, region: &Bounds<T>, visit: &mut dyn FnMut(u64) -> ControlFlow<()>) -> ControlFlow<()>;
    fn make(&self, id: u64) -> Option<AnyShape<T>>;
}

impl<T: Real, S: ConvexParts<T> + Any> Source<T> for S {
    fn each_id(&self, region: &Bounds<T>, visit: &mut dyn FnMut(u64) -> ControlFlow<()>) -> ControlFlow<()> {
        self.parts_in(region).try_for_each(visit)
    }

    fn make(&self, id: u64) -> Option<AnyShape<T>> {
        self.part(id)
    }
}
