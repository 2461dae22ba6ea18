//! nalgebra's point as a kind of shape. Its queries against another point are in `geom-core`.

use super::kind::{ConvexKind, position};
use geom_convex::ConvexPiece;
use geom_core::{Bounds, Real, Shape};
use nalgebra::Point3;

impl<T: Real> ConvexKind<T> for Point3<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        position(self).map(ConvexPiece::point)
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        self.bounds()
    }
}
