//! What capsules, cylinders and cones share.

use super::kind::position;
use core::fmt;
use geom_convex::{ConvexPiece, Core, Top};
use geom_core::internal::{Motion, check};
use geom_core::{Error, Real};
use nalgebra::{Isometry3, Point3, Vector3};

/// A radius around an axis between two points.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Axial<T: Real> {
    pub start: Point3<T>,
    pub end: Point3<T>,
    pub radius: T,
}

/// What a shape calls the two ends, in errors and when it is printed.
pub(super) type EndNames = [&'static str; 2];

impl<T: Real> Axial<T> {
    #[inline]
    pub fn new(names: EndNames, start: Point3<T>, end: Point3<T>, radius: T) -> Result<Self, Error> {
        check::point(names[0], &start)?;
        check::point(names[1], &end)?;
        check::size("radius", radius)?;
        Ok(Self { start, end, radius })
    }

    #[inline]
    pub fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { start: self.start + offset, end: self.end + offset, ..*self }
    }

    #[inline]
    pub fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self { start: motion.point(&self.start), end: motion.point(&self.end), ..*self }
    }

    pub fn to_precision<U: Real>(self, names: EndNames) -> Result<Axial<U>, Error> {
        let start = check::convert_point(names[0], &self.start)?;
        let end = check::convert_point(names[1], &self.end)?;
        Axial::new(names, start, end, check::convert("radius", self.radius)?)
    }

    /// The cylinder or cone. With no axis, the set is the union of the discs for all axes: a ball.
    #[inline(always)]
    pub fn frustum(&self, top: Top) -> Option<ConvexPiece<'static>> {
        let (base, end) = (position(&self.start)?, position(&self.end)?);
        let radius = T::widen(self.radius);
        Some(if self.start == self.end {
            ConvexPiece::with_radius(Core::Point(base), radius)
        } else {
            ConvexPiece::new(Core::Frustum { base, end, radius, top })
        })
    }

    pub fn debug(&self, shape: &str, names: EndNames, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct(shape)
            .field(names[0], &self.start)
            .field(names[1], &self.end)
            .field("radius", &self.radius)
            .finish()
    }
}

/// Writes the traits of a shape whose one field is `axial`, given the names of its ends.
macro_rules! axial_traits {
    ($shape:ident, $names:expr) => {
        impl<T: geom_core::Real> geom_core::Transform for $shape<T> {
            type Output = Self;

            #[inline]
            fn translated(&self, offset: &nalgebra::Vector3<T>) -> Self {
                Self { axial: self.axial.translated(offset) }
            }

            #[inline]
            fn transformed(&self, isometry: &nalgebra::Isometry3<T>) -> Self {
                Self { axial: self.axial.transformed(isometry) }
            }
        }

        impl<T: geom_core::Real> geom_core::ToPrecision for $shape<T> {
            type Output<U: geom_core::Real> = $shape<U>;

            fn to_precision<U: geom_core::Real>(&self) -> Result<$shape<U>, geom_core::Error> {
                self.axial.to_precision($names).map(|axial| $shape { axial })
            }
        }

        impl<T: geom_core::Real> geom_core::SupportMap<T> for $shape<T> {
            fn support_point(&self, direction: &nalgebra::Vector3<T>) -> nalgebra::Point3<T> {
                super::kind::support_of_piece(self, direction)
            }
        }

        impl<T: geom_core::Real> core::fmt::Debug for $shape<T> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                self.axial.debug(stringify!($shape), $names, f)
            }
        }

        geom_core::approx_by_fields!($shape: axial.start, axial.end, axial.radius);
    };
}
pub(super) use axial_traits;
