//! Validation of constructor arguments. Not part of the public API.

use crate::{Bounds, Error, Field, Real, Shape};
use alloc::vec::Vec;
use nalgebra::{Isometry3, Matrix3, Point3, Quaternion, SVector, UnitQuaternion};

const COMPONENTS: [char; 4] = ['x', 'y', 'z', 'w'];

pub fn element(name: &'static str, index: usize) -> Field {
    Field { name, index: Some(index), component: None }
}

#[inline]
fn components<T: Real, const N: usize>(
    field: Field,
    vector: &SVector<T, N>,
    mut check: impl FnMut(Field, T) -> Result<(), Error>,
) -> Result<(), Error> {
    (0..N).try_for_each(|i| check(Field { component: Some(COMPONENTS[i]), ..field }, vector[i]))
}

#[inline]
pub fn number<T: Real>(field: impl Into<Field>, value: T) -> Result<(), Error> {
    if value.is_finite() {
        Ok(())
    } else {
        Err(Error::NotFinite { field: field.into(), value: T::widen(value) })
    }
}

#[inline]
pub fn size<T: Real>(field: impl Into<Field> + Copy, value: T) -> Result<(), Error> {
    number(field, value)?;
    if value < T::zero() {
        Err(Error::Negative { field: field.into(), value: T::widen(value) })
    } else {
        Ok(())
    }
}

#[inline]
pub fn sizes<T: Real>(name: &'static str, vector: &SVector<T, 3>) -> Result<(), Error> {
    components(name.into(), vector, size)
}

/// Sizes that must be more than zero.
pub fn steps<T: Real, const N: usize>(name: &'static str, vector: &SVector<T, N>) -> Result<(), Error> {
    components(name.into(), vector, size).and_then(|()| factors(name, vector))
}

/// Numbers of either sign that must not be zero.
pub fn factors<T: Real, const N: usize>(name: &'static str, vector: &SVector<T, N>) -> Result<(), Error> {
    components(name.into(), vector, |field, value| {
        number(field, value)?;
        if value.is_zero() { Err(Error::ZeroSize { field }) } else { Ok(()) }
    })
}

pub fn whole_rows(name: &'static str, len: usize, columns: usize) -> Result<(), Error> {
    if len.is_multiple_of(columns) {
        Ok(())
    } else {
        Err(Error::PartialRow { field: name.into(), len, columns })
    }
}

pub fn cell_out_of_range(field: Field, axis: usize, cell: f64, [first, last]: [i32; 2]) -> Error {
    Error::CellOutOfRange { field: Field { component: Some(COMPONENTS[axis]), ..field }, cell, first, last }
}

pub fn too_many(name: &'static str, limit: u64) -> Error {
    Error::TooMany { field: name.into(), limit }
}

pub fn unbounded(name: &'static str) -> Error {
    Error::Unbounded { field: name.into() }
}

#[inline]
pub fn point<T: Real>(field: impl Into<Field>, point: &Point3<T>) -> Result<(), Error> {
    components(field.into(), &point.coords, number)
}

pub fn points<T: Real>(name: &'static str, points: &[Point3<T>]) -> Result<(), Error> {
    non_empty(name, points)?;
    points.iter().enumerate().try_for_each(|(index, p)| point(element(name, index), p))
}

pub fn non_empty<E>(name: &'static str, list: &[E]) -> Result<(), Error> {
    if list.is_empty() { Err(empty(name)) } else { Ok(()) }
}

/// A direction, a normal or a quaternion's coordinates.
#[inline]
pub fn direction<T: Real, const N: usize>(
    field: impl Into<Field>,
    vector: &SVector<T, N>,
) -> Result<(), Error> {
    let field = field.into();
    components(field, vector, number)?;
    if vector.iter().all(T::is_zero) { Err(Error::Zero { field }) } else { Ok(()) }
}

pub fn pose<T: Real>(pose: &Isometry3<T>) -> Result<(), Error> {
    point("pose.translation", &pose.translation.vector.into())?;
    direction("pose.rotation", &pose.rotation.coords)
}

#[inline]
pub fn ordered<T: Real>(min: &Point3<T>, max: &Point3<T>) -> Result<(), Error> {
    match (0..3).find(|&i| min[i] > max[i]) {
        Some(i) => Err(Error::Inverted { axis: COMPONENTS[i], min: T::widen(min[i]), max: T::widen(max[i]) }),
        None => Ok(()),
    }
}

pub fn not_orthogonal(first: usize, second: usize, cosine: f64) -> Error {
    Error::NotOrthogonal { first, second, cosine }
}

pub fn collinear([a, b, c]: [[f64; 3]; 3]) -> Error {
    Error::Collinear { a, b, c }
}

pub fn same_length(first: usize, second: usize) -> Result<(), Error> {
    if first == second { Ok(()) } else { Err(Error::LengthMismatch { first, second }) }
}

pub fn index(field: impl Into<Field>, index: usize, len: usize) -> Result<(), Error> {
    if index < len { Ok(()) } else { Err(Error::OutOfRange { field: field.into(), index, len }) }
}

pub fn stale_id(index: usize) -> Error {
    Error::StaleId { index }
}

/// The bounds of a shape that is not the empty set.
#[inline]
pub fn shape<S: Shape>(field: impl Into<Field>, shape: &S) -> Result<Bounds<S::Scalar>, Error> {
    let bounds = shape.bounds();
    if bounds.is_empty() { Err(Error::NonFiniteShape { field: field.into() }) } else { Ok(bounds) }
}

/// The same, or the place of one that has no parts at the moment.
#[inline]
pub fn member<S: Shape>(field: impl Into<Field>, own: &S) -> Result<Bounds<S::Scalar>, Error> {
    shape(field, own).or_else(|error| own.vacant_at().map(|place| Bounds::new(place, place)).ok_or(error))
}

/// The bounds of a shape that is neither the empty set nor infinite.
pub fn bounded<S: Shape>(field: impl Into<Field> + Copy, own: &S) -> Result<Bounds<S::Scalar>, Error> {
    Some(shape(field, own)?).filter(Bounds::is_finite).ok_or(Error::Unbounded { field: field.into() })
}

pub fn empty(name: &'static str) -> Error {
    Error::Empty { field: name.into() }
}

pub fn not_convex(name: &'static str) -> Error {
    Error::NotConvex { field: name.into() }
}

pub fn open_edge([from, to]: [u32; 2], triangle: usize) -> Error {
    Error::OpenEdge { from, to, triangle }
}

pub fn too_deep(limit: usize) -> Error {
    Error::NestedTooDeep { limit }
}

pub fn custom_shape(operation: &'static str) -> Error {
    Error::CustomShape { operation }
}

pub fn not_solid(name: &'static str) -> Error {
    Error::NotSolid { field: name.into() }
}

pub fn at_least(name: &'static str, count: usize, least: usize) -> Result<(), Error> {
    if count < least { Err(Error::TooFew { field: name.into(), count, least }) } else { Ok(()) }
}

pub fn too_fine(tolerance: f64, limit: usize) -> Error {
    Error::TooFine { tolerance, limit }
}

pub fn cancelled() -> Error {
    Error::Cancelled {}
}

pub fn convert<T: Real, U: Real>(field: impl Into<Field> + Copy, value: T) -> Result<U, Error> {
    number(field, value)?;
    let converted = U::of(T::widen(value));
    if converted.is_finite() {
        Ok(converted)
    } else {
        Err(Error::Overflow { field: field.into(), value: T::widen(value) })
    }
}

pub fn convert_vector<T: Real, U: Real, const N: usize>(
    field: impl Into<Field>,
    vector: &SVector<T, N>,
) -> Result<SVector<U, N>, Error> {
    components(field.into(), vector, |field, x| convert::<T, U>(field, x).map(drop))?;
    Ok(vector.map(|x| U::of(T::widen(x))))
}

pub fn convert_matrix<T: Real, U: Real>(
    name: &'static str,
    matrix: &Matrix3<T>,
) -> Result<Matrix3<U>, Error> {
    matrix
        .iter()
        .enumerate()
        .try_for_each(|(index, x)| convert::<T, U>(element(name, index), *x).map(drop))?;
    Ok(matrix.map(|x| U::of(T::widen(x))))
}

pub fn convert_point<T: Real, U: Real>(
    field: impl Into<Field>,
    point: &Point3<T>,
) -> Result<Point3<U>, Error> {
    convert_vector(field, &point.coords).map(Point3::from)
}

pub fn convert_points<T: Real, U: Real>(
    name: &'static str,
    points: &[Point3<T>],
) -> Result<Vec<Point3<U>>, Error> {
    points.iter().enumerate().map(|(index, point)| convert_point(element(name, index), point)).collect()
}

pub fn convert_rotation<T: Real, U: Real>(rotation: &UnitQuaternion<T>) -> Result<UnitQuaternion<U>, Error> {
    let coords = convert_vector("rotation", &rotation.coords)?;
    direction("rotation", &coords)?;
    Ok(UnitQuaternion::new_unchecked(Quaternion::from(coords)))
}

pub fn convert_pose<T: Real, U: Real>(pose: &Isometry3<T>) -> Result<Isometry3<U>, Error> {
    let translation = convert_vector("pose.translation", &pose.translation.vector)?;
    Ok(Isometry3::from_parts(translation.into(), convert_rotation(&pose.rotation)?))
}
