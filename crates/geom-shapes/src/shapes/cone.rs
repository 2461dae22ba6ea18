use super::axial::{Axial, EndNames, axial_traits};
use super::kind::ConvexKind;
use geom_convex::{ConvexPiece, Profile};
use geom_core::{Error, Real};
use nalgebra::Point3;

/// A solid cone with a round base. Its answers hold to a tolerance.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let cone = Cone::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 0.5)?;
/// assert_eq!(cone.distance(&Point3::new(0.0, 3.0, 0.0)), 1.0);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
pub struct Cone<T: Real> {
    axial: Axial<T>,
}

const ENDS: EndNames = ["base", "apex"];

impl<T: Real> Cone<T> {
    /// The cone over a disc of `radius` at `base`. With the apex at the base it has no axis, and is the
    /// ball of its radius.
    ///
    /// # Errors
    /// If a number is not finite, or the radius is negative.
    #[inline]
    pub fn new(base: Point3<T>, apex: Point3<T>, radius: T) -> Result<Self, Error> {
        Axial::new(ENDS, base, apex, [radius]).map(|axial| Self { axial })
    }

    /// The centre of the base.
    #[inline(always)]
    pub fn base(&self) -> Point3<T> {
        self.axial.start
    }

    /// The tip.
    #[inline(always)]
    pub fn apex(&self) -> Point3<T> {
        self.axial.end
    }

    /// The radius.
    #[inline(always)]
    pub fn radius(&self) -> T {
        self.axial.radii[0]
    }
}

impl<T: Real> ConvexKind<T> for Cone<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.axial.frustum(Profile::Cone)
    }
}

axial_traits!(Cone, ENDS);
