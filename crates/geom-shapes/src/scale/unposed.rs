//! The shapes that are stored in the world's coordinates.

use super::affine::{Affine, Image, principal_axes};
use crate::shapes::built_in::{
    Aabb, Capsule, Cone, ConvexHull, Cylinder, Ellipsoid, HalfSpace, Line, Obb, Plane, Ray, Rounded, Scaled,
    Segment, Sphere, TaperedCapsule, TaperedCylinder, Triangle,
};
use crate::shapes::{AnyShape, AsShapeRef, ShapeRef};
use alloc::vec::Vec;
use geom_core::internal::{Axes, V, check, narrow, unit, unit_from, widen, widen_rotation};
use geom_core::{Error, Real};
use nalgebra::{Isometry3, Matrix3, Point3, UnitQuaternion, Vector3};

pub fn image<T: Real>(shape: &AnyShape<T>, map: &Affine, of_inner: Image<T>) -> Result<AnyShape<T>, Error> {
    match in_kind(shape.as_shape_ref(), map, of_inner)? {
        Some(image) => Ok(image),
        None => {
            let scaled = Scaled::new(shape.clone(), check::convert_matrix("the scale", &map.linear)?)?;
            Ok(scaled.with_pose(&map.point(&Point3::origin())?.into()).into())
        }
    }
}

/// `None` if no kind but `Scaled` can hold the image.
fn in_kind<T: Real>(
    shape: ShapeRef<T>,
    map: &Affine,
    of_inner: Image<T>,
) -> Result<Option<AnyShape<T>>, Error> {
    let at = |point: Point3<T>| map.point(&point);
    let normal = |normal: Vector3<T>| narrow::<T>(&map.normal(&widen(&normal)));
    let Some(factor) = factor_on_radii(shape, map) else {
        let ShapeRef::Sphere(ball) = shape else { return Ok(None) };
        return ellipsoid(&ball.center(), &Vector3::repeat(ball.radius()), &UnitQuaternion::identity(), map)
            .map(Some);
    };
    let radius = |radius: T| check::convert::<f64, T>("a scaled radius", T::widen(radius) * factor);
    Ok(Some(match shape {
        ShapeRef::Point(point) => at(*point)?.into(),
        ShapeRef::Segment(own) => Segment::new(at(own.a())?, at(own.b())?)?.into(),
        ShapeRef::Triangle(own) => Triangle::new(at(own.a())?, at(own.b())?, at(own.c())?)?.into(),
        ShapeRef::Ray(own) => Ray::new(at(own.origin())?, map.direction(&own.direction())?)?.into(),
        ShapeRef::Line(own) => Line::new(at(own.point())?, map.direction(&own.direction())?)?.into(),
        ShapeRef::Plane(own) => Plane::new(at(own.point())?, normal(own.normal()))?.into(),
        ShapeRef::HalfSpace(own) => HalfSpace::new(at(own.point())?, normal(own.normal()))?.into(),
        ShapeRef::Aabb(own) if map.diagonal().is_some() => {
            Aabb::from_points(&[at(own.min())?, at(own.max())?])?.into()
        }
        ShapeRef::Aabb(own) => {
            let corner = |bits: usize| at([0, 1, 2].map(|i| [own.min(), own.max()][bits >> i & 1][i]).into());
            ConvexHull::new(&(0..8).map(corner).collect::<Result<Vec<_>, _>>()?)?.into()
        }
        ShapeRef::Obb(own) => of_box(own, map)?,
        ShapeRef::Ellipsoid(own) => ellipsoid(&own.center(), &own.radii(), &own.rotation(), map)?,
        ShapeRef::Sphere(own) => Sphere::new(at(own.center())?, radius(own.radius())?)?.into(),
        ShapeRef::Capsule(own) => Capsule::new(at(own.a())?, at(own.b())?, radius(own.radius())?)?.into(),
        ShapeRef::Cylinder(own) => Cylinder::new(at(own.a())?, at(own.b())?, radius(own.radius())?)?.into(),
        ShapeRef::Cone(own) => Cone::new(at(own.base())?, at(own.apex())?, radius(own.radius())?)?.into(),
        ShapeRef::TaperedCapsule(own) => {
            TaperedCapsule::new(at(own.a())?, at(own.b())?, radius(own.radius_a())?, radius(own.radius_b())?)?
                .into()
        }
        ShapeRef::TaperedCylinder(own) => TaperedCylinder::new(
            at(own.a())?,
            at(own.b())?,
            radius(own.radius_a())?,
            radius(own.radius_b())?,
        )?
        .into(),
        ShapeRef::Rounded(own) => Rounded::new(of_inner(own.shape(), map)?, radius(own.radius())?)?.into(),
        // `Scaled` refuses what it cannot hold either.
        _ => return Ok(None),
    }))
}

/// What a shape's radii are multiplied by, if what is round in it stays so.
fn factor_on_radii<T: Real>(shape: ShapeRef<T>, map: &Affine) -> Option<f64> {
    let around = |a: Point3<T>, b: Point3<T>| match unit_from(&widen(&a.coords), &widen(&b.coords)) {
        Some(axis) => map.across::<T>(&axis),
        None => map.uniform::<T>(),
    };
    let over = |normal: Vector3<T>| {
        let normal = unit(&widen(&normal))?;
        Some(map.normal(&normal).dot(&(map.linear * normal)))
    };
    match shape {
        ShapeRef::Sphere(_) | ShapeRef::Capsule(_) | ShapeRef::TaperedCapsule(_) => map.uniform::<T>(),
        ShapeRef::Cylinder(own) => around(own.a(), own.b()),
        ShapeRef::TaperedCylinder(own) => around(own.a(), own.b()),
        ShapeRef::Cone(own) => around(own.base(), own.apex()),
        ShapeRef::Rounded(own) => match own.shape().as_shape_ref() {
            _ if own.radius().is_zero() => Some(1.0),
            ShapeRef::Plane(plane) => over(plane.normal()),
            ShapeRef::HalfSpace(solid) => over(solid.normal()),
            _ => map.uniform::<T>(),
        },
        _ => Some(1.0),
    }
}

fn of_box<T: Real>(own: &Obb<T>, map: &Affine) -> Result<AnyShape<T>, Error> {
    let (center, half) = (map.point(&own.center())?, widen(&own.half_extents()));
    let axes = own.wide_axes();
    if let Some(factors) = map.along::<T>(&axes) {
        return Ok(Obb::new(center, lengths(&half.component_mul(&factors))?, own.rotation())?.into());
    }
    let corner = |bits: usize| {
        let offset = axes.to_world(&V::from_fn(|i, _| [-half[i], half[i]][bits >> i & 1]));
        check::convert_point("a scaled point", &(map.linear * offset).into())
    };
    let hull = ConvexHull::new(&(0..8).map(corner).collect::<Result<Vec<_>, _>>()?)?;
    Ok(hull.with_pose(&Isometry3::from(center)).into())
}

fn ellipsoid<T: Real>(
    center: &Point3<T>,
    radii: &Vector3<T>,
    rotation: &UnitQuaternion<T>,
    map: &Affine,
) -> Result<AnyShape<T>, Error> {
    let axes = Axes::from_quaternion(&widen_rotation(rotation));
    let (radii, rotation) = match map.along::<T>(&axes) {
        Some(factors) => (widen(radii).component_mul(&factors), *rotation),
        None => {
            let spokes = Matrix3::from_columns(&axes.0) * Matrix3::from_diagonal(&widen(radii));
            let (radii, rotation) = principal_axes(&(map.linear * spokes));
            (radii, check::convert_rotation(&rotation)?)
        }
    };
    Ok(Ellipsoid::new(map.point(center)?, lengths(&radii)?, rotation)?.into())
}

fn lengths<T: Real>(signed: &V) -> Result<Vector3<T>, Error> {
    check::convert_vector("a scaled size", &signed.abs())
}
