use super::axial::{Axial, EndNames, axial_traits};
use super::kind::{ConvexKind, corner_bounds, position};
use geom_convex::{ConvexPiece, Core};
use geom_core::{Bounds, Error, Real};
use nalgebra::Point3;

/// The points within a radius of a segment.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let capsule = Capsule::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.5)?;
/// assert!(capsule.contains_point(&Point3::new(0.0, 2.5, 0.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Capsule<T: Real> {
    axial: Axial<T>,
}

const ENDS: EndNames = ["a", "b"];

impl<T: Real> Capsule<T> {
    /// The capsule around the segment from `a` to `b`, which may be equal.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    #[inline]
    pub fn new(a: Point3<T>, b: Point3<T>, radius: T) -> Result<Self, Error> {
        Axial::new(ENDS, a, b, [radius]).map(|axial| Self { axial })
    }

    /// The centre of the first cap.
    #[inline(always)]
    pub fn a(&self) -> Point3<T> {
        self.axial.start
    }

    /// The centre of the second cap.
    #[inline(always)]
    pub fn b(&self) -> Point3<T> {
        self.axial.end
    }

    /// The radius.
    #[inline(always)]
    pub fn radius(&self) -> T {
        self.axial.radii[0]
    }
}

impl<T: Real> ConvexKind<T> for Capsule<T> {
    #[inline(always)]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        let core = Core::Segment(position(&self.a())?, position(&self.b())?);
        Some(ConvexPiece::with_radius(core, T::widen(self.radius())))
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        corner_bounds(&[self.a(), self.b()]).expanded(self.radius())
    }
}

axial_traits!(Capsule, ENDS);
