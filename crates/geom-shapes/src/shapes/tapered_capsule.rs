use super::axial::{Axial, EndNames, WideFirst, axial_traits};
use super::kind::ConvexKind;
use geom_convex::{ConvexPiece, Core, Profile};
use geom_core::internal::length;
use geom_core::{Error, Real};
use nalgebra::Point3;

/// The hull of two balls, as a limb is. Its answers hold to a tolerance, unless the radii are equal.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let thigh = TaperedCapsule::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.25, 0.5)?;
/// assert_eq!(thigh.distance(&Point3::new(0.0, 3.0, 0.0)), 0.5);
/// assert_eq!(thigh.distance(&Point3::new(0.0, -1.0, 0.0)), 0.75);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct TaperedCapsule<T: Real> {
    axial: Axial<T, 2>,
}

const ENDS: EndNames = ["a", "b"];

impl<T: Real> TaperedCapsule<T> {
    /// The hull of a ball at `a` and one at `b`. One may hold the other.
    ///
    /// # Errors
    /// If a number is not finite, or a radius is negative.
    #[inline]
    pub fn new(a: Point3<T>, b: Point3<T>, radius_a: T, radius_b: T) -> Result<Self, Error> {
        Axial::new(ENDS, a, b, [radius_a, radius_b]).map(|axial| Self { axial })
    }

    /// The centre of the first end.
    #[inline(always)]
    pub fn a(&self) -> Point3<T> {
        self.axial.start
    }

    /// The centre of the second end.
    #[inline(always)]
    pub fn b(&self) -> Point3<T> {
        self.axial.end
    }

    /// The radius at `a`.
    #[inline(always)]
    pub fn radius_a(&self) -> T {
        self.axial.radii[0]
    }

    /// The radius at `b`.
    #[inline(always)]
    pub fn radius_b(&self) -> T {
        self.axial.radii[1]
    }
}

impl<T: Real> ConvexKind<T> for TaperedCapsule<T> {
    /// The smaller radius is around a core, so that a shallow contact needs no search for its depth.
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        let WideFirst { ends: [base, end], radii: [wide, narrow] } = self.axial.wide_first()?;
        let radius = wide - narrow;
        Some(if radius == 0.0 {
            ConvexPiece::with_radius(Core::Segment(base, end), wide)
        } else if length(&(end - base)) <= radius {
            ConvexPiece::with_radius(Core::Point(base), wide)
        } else {
            ConvexPiece::with_radius(Core::Frustum { base, end, radius, profile: Profile::Drop }, narrow)
        })
    }
}

axial_traits!(TaperedCapsule, ENDS);
