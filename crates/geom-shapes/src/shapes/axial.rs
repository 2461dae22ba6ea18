//! What capsules, cylinders and cones share.

use super::kind::position;
use core::fmt;
use geom_convex::{ConvexPiece, Core, Profile};
use geom_core::internal::{Motion, V, check};
use geom_core::{Error, Real};
use nalgebra::{Isometry3, Point3, SVector, Vector3};

/// An axis between two points, with one radius around it or one at each end.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Axial<T: Real, const N: usize = 1> {
    pub start: Point3<T>,
    pub end: Point3<T>,
    pub radii: SVector<T, N>,
}

/// What a shape calls the two ends, in errors and when it is printed.
pub(super) type EndNames = [&'static str; 2];

/// The ends of a tapered shape, with the wider first.
pub(super) struct WideFirst {
    pub ends: [V; 2],
    pub radii: [f64; 2],
}

impl<T: Real, const N: usize> Axial<T, N> {
    const RADII: &[&str] = if N == 1 { &["radius"] } else { &["radius_a", "radius_b"] };

    #[inline]
    pub fn new(names: EndNames, start: Point3<T>, end: Point3<T>, radii: [T; N]) -> Result<Self, Error> {
        check::point(names[0], &start)?;
        check::point(names[1], &end)?;
        (0..N).try_for_each(|i| check::size(Self::RADII[i], radii[i]))?;
        Ok(Self { start, end, radii: radii.into() })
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

    pub fn to_precision<U: Real>(self, names: EndNames) -> Result<Axial<U, N>, Error> {
        let start = check::convert_point(names[0], &self.start)?;
        let end = check::convert_point(names[1], &self.end)?;
        let mut radii = [U::zero(); N];
        for i in 0..N {
            radii[i] = check::convert(Self::RADII[i], self.radii[i])?;
        }
        Axial::new(names, start, end, radii)
    }

    pub fn debug(&self, shape: &str, names: EndNames, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct(shape);
        fields.field(names[0], &self.start).field(names[1], &self.end);
        for (name, radius) in Self::RADII.iter().zip(&self.radii) {
            fields.field(name, radius);
        }
        fields.finish()
    }
}

impl<T: Real> Axial<T> {
    /// The cylinder or cone.
    #[inline(always)]
    pub fn frustum(&self, profile: Profile) -> Option<ConvexPiece<'static>> {
        Some(frustum([position(&self.start)?, position(&self.end)?], T::widen(self.radii[0]), profile))
    }
}

impl<T: Real> Axial<T, 2> {
    #[inline]
    pub fn wide_first(&self) -> Option<WideFirst> {
        let (start, end) = (position(&self.start)?, position(&self.end)?);
        let (at_start, at_end) = (T::widen(self.radii[0]), T::widen(self.radii[1]));
        Some(if at_start >= at_end {
            WideFirst { ends: [start, end], radii: [at_start, at_end] }
        } else {
            WideFirst { ends: [end, start], radii: [at_end, at_start] }
        })
    }
}

/// With no axis, the set is the union of the discs for all axes: a ball.
#[inline(always)]
pub(super) fn frustum([base, end]: [V; 2], radius: f64, profile: Profile) -> ConvexPiece<'static> {
    if base == end {
        ConvexPiece::with_radius(Core::Point(base), radius)
    } else {
        ConvexPiece::new(Core::Frustum { base, end, radius, profile })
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

        geom_core::approx_by_fields!($shape: axial.start, axial.end, axial.radii);
    };
}
pub(super) use axial_traits;
