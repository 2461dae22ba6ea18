//! A box against a point or a box.

use crate::query::general;
use crate::shapes::built_in::{Aabb, Obb};
use geom_convex::exact::boxes::{ExactBox, settle};
use geom_convex::filter::boxes::{AlignedPair, BoxPair, columns};
use geom_convex::filter::simple;
use geom_core::Real;
use geom_core::internal::{Axes, narrow, widen, widen_rotation};
use geom_exact::Vec3;
use nalgebra::{Point3, Vector3};

#[inline]
pub fn point_aabb<T: Real>(point: &Point3<T>, aabb: &Aabb<T>) -> bool {
    let on = |i: usize| (aabb.min()[i] <= point[i]) & (point[i] <= aabb.max()[i]);
    on(0) & on(1) & on(2)
}

#[inline(always)]
pub fn point_obb<T: Real>(point: &Point3<T>, obb: &Obb<T>) -> bool {
    simple::point_box(&(point - obb.center()).into(), &columns(&obb.axes.0), &obb.half_extents().into())
        .by_sign_or_else(|| general::settle(point, obb))
}

#[inline(always)]
pub fn aabb_aabb<T: Real>(a: &Aabb<T>, b: &Aabb<T>) -> bool {
    let min = [a.min().coords.into(), b.min().coords.into()];
    let max = [a.max().coords.into(), b.max().coords.into()];
    !geom_sat::is_separated(&AlignedPair { min, max })
}

/// A stored vector in the precision `P` of a filter, which is at least `T`.
#[inline(always)]
fn in_precision<T: Real, P: Real>(vector: &Vector3<T>) -> Vec3<P> {
    narrow::<P>(&widen(vector)).into()
}

/// `axes` are those of `obb`, in the precision of the filter.
#[inline(always)]
fn aabb_obb_pair<T: Real, P: Real>(aabb: &Aabb<T>, obb: &Obb<T>, axes: &Axes<P>) -> BoxPair<P> {
    let (min, max) = (in_precision(&aabb.min().coords), in_precision(&aabb.max().coords));
    // The gaps are the same for the opposite offset.
    let (offset, half) = simple::centered(&min, &max, &in_precision(&obb.center().coords));
    BoxPair::aligned(offset, half, columns(&axes.0), in_precision(&obb.half_extents()))
}

#[inline]
pub fn aabb_obb<T: Real>(aabb: &Aabb<T>, obb: &Obb<T>) -> bool {
    aabb_obb_pair(aabb, obb, &obb.axes).estimate().or_else(|| aabb_obb_unsure(aabb, obb))
}

#[inline(never)]
fn aabb_obb_unsure<T: Real>(aabb: &Aabb<T>, obb: &Obb<T>) -> bool {
    let exact_a = ExactBox::aligned(widen(&aabb.min().coords), widen(&aabb.max().coords));
    let exact_b = exact_box(obb);
    after_own_filter::<T>(&aabb_obb_pair(aabb, obb, &exact_b.axes), &exact_a, &exact_b)
}

#[inline(always)]
fn obb_pair<T: Real, P: Real>(a: &Obb<T>, axes_a: &Axes<P>, b: &Obb<T>, axes_b: &Axes<P>) -> BoxPair<P> {
    let offset = in_precision::<T, P>(&b.center().coords).minus(&in_precision(&a.center().coords));
    let (half_a, half_b) = (in_precision(&a.half_extents()), in_precision(&b.half_extents()));
    BoxPair::oriented(&offset, &columns(&axes_a.0), half_a, &columns(&axes_b.0), half_b)
}

#[inline(always)]
pub fn obb_obb<T: Real>(a: &Obb<T>, b: &Obb<T>) -> bool {
    let offset = b.center() - a.center();
    let reach = a.reach + b.reach;
    !(offset.dot(&offset) > reach * reach + T::SMALLEST_NORMAL) && near_obbs(a, b)
}

#[inline]
fn near_obbs<T: Real>(a: &Obb<T>, b: &Obb<T>) -> bool {
    obb_pair(a, &a.axes, b, &b.axes).estimate().or_else(|| obb_obb_unsure(a, b))
}

#[inline(never)]
fn obb_obb_unsure<T: Real>(a: &Obb<T>, b: &Obb<T>) -> bool {
    let (exact_a, exact_b) = (exact_box(a), exact_box(b));
    after_own_filter::<T>(&obb_pair(a, &exact_a.axes, b, &exact_b.axes), &exact_a, &exact_b)
}

#[inline(always)]
fn exact_box<T: Real>(obb: &Obb<T>) -> ExactBox {
    let rotation = widen_rotation(&obb.rotation());
    ExactBox::oriented(widen(&obb.center().coords), widen(&obb.half_extents()), rotation, obb.wide_axes())
}

/// The stages after the filter in `T`: the same in `f64`, if that is wider, and then exact arithmetic.
#[inline(always)]
fn after_own_filter<T: Real>(pair: &BoxPair<f64>, a: &ExactBox, b: &ExactBox) -> bool {
    if T::IS_SINGLE { pair.estimate().or_else(|| settle(pair, a, b)) } else { settle(pair, a, b) }
}
