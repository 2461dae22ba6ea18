use super::impl_lines::accessors;
use super::kind::{ConvexKind, position};
use geom_convex::{ConvexPiece, Core};
use geom_core::internal::{
    Axes, check, composed, is_finite, length, saturate_point, unit, widen, widen_rotation,
};
use geom_core::{Bounds, Error, Real, SupportMap, ToPrecision, Transform, approx_by_fields};
use nalgebra::{Isometry3, Point3, UnitQuaternion, Vector3};

/// The largest cosine between two axes that count as orthogonal, in ε: room for a chain of rounded rotations.
const ORTHOGONAL: f64 = 256.0;
/// The excess of `reach`, in ε. It covers its own rounding, and that of the squared distance that it is
/// compared with.
const REACH_EXCESS: f64 = 8.0;
/// The error of the bounds, in ε × `reach`: 8u in each entry of the cached axes over three half extents, and
/// the sums.
const BOUNDS_ERROR: f64 = 12.0;

/// A solid box with any orientation.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let turn = UnitQuaternion::from_euler_angles(0.0, 0.0, 0.7);
/// let plank = Obb::new(Point3::origin(), Vector3::new(2.0, 0.1, 0.1), turn)?;
/// assert!(plank.contains_point(&(turn * Point3::new(1.9, 0.0, 0.0))));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, PartialEq)]
#[repr(C)]
pub struct Obb<T: Real> {
    center: Point3<T>,
    /// At least the distance from the centre to a corner. It sits by the centre: most tests read no more.
    pub(crate) reach: T,
    half_extents: Vector3<T>,
    pub(crate) axes: Axes<T>,
    rotation: UnitQuaternion<T>,
}

impl<T: Real> Obb<T> {
    /// A box turned by `rotation`, which need not be exactly of unit length: `q` means `q / |q|`.
    ///
    /// # Errors
    /// If a number is not finite, a half extent is negative, or the quaternion is zero.
    #[inline]
    pub fn new(
        center: Point3<T>,
        half_extents: Vector3<T>,
        rotation: UnitQuaternion<T>,
    ) -> Result<Self, Error> {
        check::point("center", &center)?;
        check::sizes("half_extents", &half_extents)?;
        check::direction("rotation", &rotation.coords)?;
        Ok(Self::unchecked(center, half_extents, rotation))
    }

    /// A box whose edges are along three axes, of any length and either handedness.
    ///
    /// # Errors
    /// As for [`new`](Self::new), or if an axis is zero, or two have a cosine of more than `256 ε`.
    pub fn from_axes(
        center: Point3<T>,
        half_extents: Vector3<T>,
        axes: [Vector3<T>; 3],
    ) -> Result<Self, Error> {
        (0..3).try_for_each(|i| check::direction(check::element("axes", i), &axes[i]))?;
        let units = axes.map(|axis| unit(&widen(&axis)).unwrap_or_default());
        for (first, second) in [(0, 1), (0, 2), (1, 2)] {
            let cosine = units[first].dot(&units[second]);
            if cosine.abs() > ORTHOGONAL * T::widen(T::EPSILON) {
                return Err(check::not_orthogonal(first, second, cosine));
            }
        }
        // A box is its own mirror image, so the third axis may point either way.
        let rotation = UnitQuaternion::from_basis_unchecked(&[units[0], units[1], units[0].cross(&units[1])]);
        Self::new(center, half_extents, check::convert_rotation(&UnitQuaternion::new_normalize(*rotation))?)
    }

    #[inline]
    pub(crate) fn unchecked(
        center: Point3<T>,
        half_extents: Vector3<T>,
        rotation: UnitQuaternion<T>,
    ) -> Self {
        let axes = Axes::from_quaternion(&widen_rotation(&rotation)).cast();
        let reach = T::of(length(&widen(&half_extents))) * (T::one() + T::of(REACH_EXCESS) * T::EPSILON)
            + T::SMALLEST_NORMAL;
        Self { center, reach, half_extents, axes, rotation }
    }

    accessors! {
        /// The centre.
        center: Point3<T>;
        /// Half the size along each of the box's own axes.
        half_extents: Vector3<T>;
        /// The rotation, as it was given.
        rotation: UnitQuaternion<T>;
    }

    /// The box's own three axes as unit vectors, rounded.
    #[inline(always)]
    pub fn axes(&self) -> [Vector3<T>; 3] {
        self.axes.0
    }

    /// The corners, rounded. Bit `i` of a corner's place is set if it is on the positive side of axis `i`.
    pub fn corners(&self) -> [Point3<T>; 8] {
        let (center, half, axes) =
            (widen(&self.center().coords), widen(&self.half_extents()), self.wide_axes());
        let offset =
            |place: usize| Vector3::from_fn(|i, _| if place >> i & 1 == 1 { half[i] } else { -half[i] });
        core::array::from_fn(|place| saturate_point(&(center + axes.to_world(&offset(place)))))
    }

    /// The axes to the accuracy of `f64`.
    #[inline(always)]
    pub(crate) fn wide_axes(&self) -> Axes {
        if T::IS_SINGLE { Axes::from_quaternion(&widen_rotation(&self.rotation)) } else { self.axes.cast() }
    }
}

impl<T: Real> core::fmt::Debug for Obb<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { center, half_extents, rotation, .. } = self;
        f.debug_struct("Obb")
            .field("center", center)
            .field("half_extents", half_extents)
            .field("rotation", rotation)
            .finish()
    }
}

impl<T: Real> ConvexKind<T> for Obb<T> {
    #[inline]
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        Some(ConvexPiece::new(Core::Obb {
            center: position(&self.center)?,
            half: widen(&self.half_extents),
            rotation: widen_rotation(&self.rotation),
        }))
    }

    #[inline]
    fn world_bounds(&self) -> Bounds<T> {
        let [x, y, z] = &self.axes.0;
        let extent = Axes([x.abs(), y.abs(), z.abs()]).to_world(&self.half_extents);
        // The centre's term covers the rounding of the corners.
        let padding =
            (self.center.coords.abs() + Vector3::repeat(self.reach * T::of(BOUNDS_ERROR))) * T::EPSILON;
        let extent = extent + padding.add_scalar(T::SMALLEST_NORMAL);
        if is_finite(&self.center.coords) {
            Bounds::new(self.center - extent, self.center + extent)
        } else {
            Bounds::empty()
        }
    }
}

impl<T: Real> SupportMap<T> for Obb<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let axes = self.wide_axes();
        let corner = widen(&self.half_extents).zip_map(&axes.to_local(&widen(direction)), f64::copysign);
        saturate_point(&(widen(&self.center.coords) + axes.to_world(&corner)))
    }
}

impl<T: Real> Transform for Obb<T> {
    type Output = Self;

    #[inline]
    fn translated(&self, offset: &Vector3<T>) -> Self {
        Self { center: self.center + offset, ..*self }
    }

    #[inline(always)]
    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let Isometry3 { translation, rotation } =
            composed(isometry, &Isometry3::from_parts(self.center.into(), self.rotation));
        let axes = Axes::from_quaternion(&widen_rotation(&rotation)).cast();
        Self { center: translation.vector.into(), axes, rotation, ..*self }
    }
}

impl<T: Real> ToPrecision for Obb<T> {
    type Output<U: Real> = Obb<U>;

    fn to_precision<U: Real>(&self) -> Result<Obb<U>, Error> {
        let center = check::convert_point("center", &self.center)?;
        Obb::new(
            center,
            check::convert_vector("half_extents", &self.half_extents)?,
            check::convert_rotation(&self.rotation)?,
        )
    }
}

approx_by_fields!(Obb: center, half_extents, rotation);
