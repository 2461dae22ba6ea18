use super::axial::{Axial, EndNames, WideFirst, axial_traits, frustum};
use super::kind::ConvexKind;
use geom_convex::{ConvexPiece, Profile};
use geom_core::{Error, Real};
use nalgebra::Point3;

/// A solid cylinder with a radius of its own at each end, as a bucket is. Its answers hold to a tolerance.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let bucket = TaperedCylinder::new(Point3::origin(), Point3::new(0.0, 1.0, 0.0), 0.5, 0.75)?;
/// assert!(bucket.contains_point(&Point3::new(0.7, 0.9, 0.0)));
/// assert!(!bucket.contains_point(&Point3::new(0.7, 0.1, 0.0)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct TaperedCylinder<T: Real> {
    axial: Axial<T, 2>,
}

const ENDS: EndNames = ["a", "b"];

impl<T: Real> TaperedCylinder<T> {
    /// The hull of a disc at `a` and one at `b`. With equal ends it has no axis, and is the ball of the larger radius.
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

impl<T: Real> ConvexKind<T> for TaperedCylinder<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        let WideFirst { ends, radii: [wide, narrow] } = self.axial.wide_first()?;
        let profile = match narrow / wide {
            _ if narrow == wide => Profile::Cylinder,
            0.0 => Profile::Cone,
            share => Profile::Taper(share),
        };
        Some(frustum(ends, wide, profile))
    }
}

axial_traits!(TaperedCylinder, ENDS);
