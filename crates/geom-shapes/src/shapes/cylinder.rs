use super::axial::{Axial, EndNames, axial_traits};
use super::kind::ConvexKind;
use geom_convex::{ConvexPiece, Profile};
use geom_core::{Error, Real};
use nalgebra::Point3;

/// A solid cylinder with flat ends. Its answers hold to a tolerance.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let cylinder = Cylinder::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.5)?;
/// assert_eq!(cylinder.distance(&Point3::new(0.25, 3.0, 0.0)), 1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Cylinder<T: Real> {
    axial: Axial<T>,
}

const ENDS: EndNames = ["a", "b"];

impl<T: Real> Cylinder<T> {
    /// The cylinder from `a` to `b`. With equal ends it has no axis, and is the ball of its radius.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    #[inline]
    pub fn new(a: Point3<T>, b: Point3<T>, radius: T) -> Result<Self, Error> {
        Axial::new(ENDS, a, b, [radius]).map(|axial| Self { axial })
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

    /// The radius.
    #[inline(always)]
    pub fn radius(&self) -> T {
        self.axial.radii[0]
    }
}

impl<T: Real> ConvexKind<T> for Cylinder<T> {
    #[inline(always)]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.axial.frustum(Profile::Cylinder)
    }
}

axial_traits!(Cylinder, ENDS);
