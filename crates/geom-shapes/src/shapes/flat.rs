use super::kind::position;
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{Motion, V, check, is_finite, narrow, unit, widen};
use geom_core::{Bounds, Error, Real};
use nalgebra::{Isometry3, Point3, Vector3};

/// Whether a flat is a plane, or the half-space behind one.
#[derive(Clone, Copy, PartialEq)]
pub enum Fill {
    Thin,
    Solid,
}

/// What a plane and a half-space store.
#[derive(Clone, Copy, PartialEq)]
pub struct Flat<T: Real> {
    pub point: Point3<T>,
    pub normal: Vector3<T>,
    pub unit_normal: Vector3<T>,
    /// The world axis that the normal is exactly along, if any.
    pub axis: Option<u8>,
}

impl<T: Real> Flat<T> {
    pub fn new(point: Point3<T>, normal_name: &'static str, normal: Vector3<T>) -> Result<Self, Error> {
        check::point("point", &point)?;
        check::direction(normal_name, &normal)?;
        Ok(Self::unchecked(point, normal))
    }

    fn unchecked(point: Point3<T>, normal: Vector3<T>) -> Self {
        let is_along = |axis: &usize| normal[(axis + 1) % 3].is_zero() && normal[(axis + 2) % 3].is_zero();
        let unit_normal = narrow(&unit(&widen(&normal)).unwrap_or(V::repeat(f64::NAN)));
        Self { point, normal, unit_normal, axis: (0..3).find(is_along).map(|axis| axis as u8) }
    }

    pub fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { point: self.point + offset, ..*self }
    }

    pub fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let motion = Motion::new(isometry);
        Self::unchecked(motion.point(&self.point), motion.direction(&self.normal))
    }

    pub fn to_precision<U: Real>(self) -> Result<Flat<U>, Error> {
        Flat::new(
            check::convert_point("point", &self.point)?,
            "normal",
            check::convert_vector("normal", &self.normal)?,
        )
    }

    #[inline]
    pub fn piece(&self, fill: Fill) -> Option<ConvexPiece<'static>> {
        let point = position(&self.point)?;
        Some(ConvexPiece::new(Core::Flat {
            point,
            normal: widen(&self.normal),
            is_solid: fill == Fill::Solid,
        }))
    }

    pub fn bounds(&self, fill: Fill) -> Bounds<T> {
        if !is_finite(&self.point.coords) {
            return Bounds::empty();
        }
        let mut bounds = Bounds::everything();
        if let Some(axis) = self.axis.map(usize::from) {
            if fill == Fill::Thin || self.normal[axis] > T::zero() {
                bounds.max[axis] = self.point[axis];
            }
            if fill == Fill::Thin || self.normal[axis] < T::zero() {
                bounds.min[axis] = self.point[axis];
            }
        }
        bounds
    }
}

impl<T: Real> core::fmt::Debug for Flat<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "point {:?}, normal {:?}", self.point, self.normal)
    }
}
