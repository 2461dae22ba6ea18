use crate::parts::region::Flow;
use crate::parts::triangles::Triangles;
use core::ops::ControlFlow::Continue;
use geom_bvh::fixed::Order;
use geom_convex::lanes::{FourTriangles, Projections};
use geom_convex::region::{LocalFrame, SUM_ERROR};
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::simd::on_wide_lanes;
use geom_core::internal::{V, is_moderate, sum_norm};
use geom_core::{Real, Shape};
use nalgebra::Point3;

/// Some triangles under all their poses.
pub struct PlacedSurface<'a, G> {
    pub triangles: &'a G,
    pub frame: &'a LocalFrame<'a>,
    /// At least the 1-norm of any triangle's offset from the frame's pivot.
    pub reach: f64,
}

impl<'a, T: Real, G: Triangles<Scalar = T>> PlacedSurface<'a, G> {
    /// A triangle in the world.
    #[inline]
    pub(super) fn piece(&self, corners: &[V; 3]) -> ConvexPiece<'a> {
        ConvexPiece::new(Core::Triangle(*corners)).under(Some(&self.frame.chain))
    }

    /// A triangle in the frame's relative coordinates.
    #[inline(always)]
    pub fn relative(&self, [a, b, c]: &[V; 3]) -> [V; 3] {
        [a - self.frame.pivot, b - self.frame.pivot, c - self.frame.pivot]
    }

    /// How far corners that are meant to be at a relative point can be from it, as they are stored.
    pub fn stored_rounding(&self, at: &V) -> f64 {
        SUM_ERROR * T::widen(T::EPSILON) * sum_norm(&(self.frame.pivot + at))
    }

    /// Visits at least the triangles that are within `distance` of a relative point, each with its corners' offsets
    /// from that.
    #[inline]
    pub fn triangles_near(
        &self,
        at: &V,
        distance: f64,
        mut visit: impl FnMut(usize, [V; 3]) -> Flow,
    ) -> Flow {
        let region = Point3::from(self.frame.pivot + at).bounds().expanded(distance);
        let triangles = self.triangles;
        let size = self.reach + sum_norm(at) + distance;
        let reach = distance + SUM_ERROR * f64::EPSILON * size;
        triangles.near(&region.into(), 0.0, Order::Any, |leaf| {
            let beyond = on_wide_lanes!(triangles.level(), simd => {
                let four = FourTriangles::new(simd, &triangles.gather(leaf));
                Projections::new(&four.relative_to(&self.frame.pivot).relative_to(at), 0.0).beyond(reach * reach)
            });
            for (lane, triangle) in triangles.members(leaf, if is_moderate(size) { beyond } else { 0 }) {
                let [a, b, c] = self.relative(&triangles.corners_in(leaf, lane));
                visit(triangle.index(), [a - at, b - at, c - at])?;
            }
            Continue(0.0)
        })
    }
}
