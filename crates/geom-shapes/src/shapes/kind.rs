//! How a kind of shape shows itself to the queries: as one convex piece, or as parts.

use crate::parts::View;
use geom_convex::ConvexPiece;
use geom_convex::placed::support_point;
use geom_core::internal::{V, is_finite, nan_point, saturate_point, widen};
use geom_core::{Bounds, Real};
use nalgebra::{Point3, Vector3};

/// A kind of shape that is always convex.
pub trait ConvexKind<T: Real> {
    /// The stored numbers, exactly. `None` for the empty set.
    fn piece(&self) -> Option<ConvexPiece<'_>>;

    /// The bounds, rounded outward. An unbounded kind must override this, and a simple one can do it faster.
    fn world_bounds(&self) -> Bounds<T> {
        self.piece().map_or(View::Empty, View::Convex).bounds()
    }
}

/// What `convex` means in the list of kinds.
pub(super) mod convex {
    use super::{Bounds, ConvexKind, Real, View};

    pub const IS_CONVEX: bool = true;

    #[inline(always)]
    pub fn view<T: Real>(shape: &impl ConvexKind<T>) -> View<'_, T> {
        shape.piece().map_or(View::Empty, View::Convex)
    }

    #[inline(always)]
    pub fn bounds<T: Real>(shape: &impl ConvexKind<T>) -> Bounds<T> {
        shape.world_bounds()
    }
}

/// What `parts` means there.
pub(super) mod parts {
    use super::{Bounds, Real, View};
    use crate::parts::Parts;

    pub const IS_CONVEX: bool = false;

    #[inline(always)]
    pub fn view<T: Real>(shape: &impl Parts<T>) -> View<'_, T> {
        View::of_parts(shape)
    }

    pub fn bounds<T: Real>(shape: &impl Parts<T>) -> Bounds<T> {
        view(shape).bounds()
    }
}

/// A stored position in `f64`, unless it is not finite. A bad motion always leaves its mark on a position.
#[inline(always)]
pub(super) fn position<T: Real>(point: &Point3<T>) -> Option<V> {
    is_finite(&point.coords).then(|| widen(&point.coords))
}

/// The bounds of a shape's corners: empty if one is not finite, since the shape then is.
#[inline]
pub(super) fn corner_bounds<T: Real>(corners: &[Point3<T>]) -> Bounds<T> {
    if corners.iter().all(|corner| is_finite(&corner.coords)) {
        Bounds::from_points(corners)
    } else {
        Bounds::empty()
    }
}

/// The support point of a bounded shape that has no shorter way to it.
pub(super) fn support_of_piece<T: Real>(shape: &impl ConvexKind<T>, direction: &Vector3<T>) -> Point3<T> {
    shape.piece().map_or_else(nan_point, |piece| saturate_point(&support_point(&piece, &widen(direction))))
}
