//! A plane or half-space against a ball, a box or a plane.

use crate::query::general;
use crate::shapes::built_in::{Aabb, HalfSpace, Obb, Plane, Sphere};
use crate::shapes::{AsShapeRef, ConvexKind, Fill, Flat, Side};
use geom_convex::exact::boxes::world_axis;
use geom_convex::exact::flats::are_parallel;
use geom_convex::filter::boxes::columns;
use geom_convex::filter::simple::FlatView;
use geom_core::Real;
use geom_core::internal::{is_finite, widen};
use geom_exact::{Vec3, compare_gap};
use nalgebra::Point3;

#[inline(always)]
fn view<T: Real>(flat: &Flat<T>, fill: Fill) -> FlatView<T> {
    FlatView {
        point: Vec3::from(flat.point.coords),
        normal: flat.unit_normal.into(),
        is_solid: fill == Fill::Solid,
    }
}

#[cold]
#[inline(never)]
fn settle<T: Real>(shape: &impl AsShapeRef<T>, &flat: &Flat<T>, fill: Fill) -> bool {
    match fill {
        Fill::Thin => general::settle(shape, &Plane { flat }),
        Fill::Solid => general::settle(shape, &HalfSpace { flat }),
    }
}

/// A shape that extends `reach` either way from `center` along the world axis of a level flat.
#[inline(always)]
fn on_level_flat<T: Real>(center: T, reach: T, flat: &Flat<T>, axis: usize, fill: Fill) -> Option<bool> {
    let is_behind = (center < flat.point[axis]) == (flat.normal[axis] > T::zero());
    compare_gap(center, flat.point[axis], reach, T::zero())
        .map(|ordering| ordering.is_le() || (fill == Fill::Solid && is_behind))
}

#[inline(always)]
pub fn ball_flat<T: Real>(center: &Point3<T>, radius: T, flat: &Flat<T>, fill: Fill) -> bool {
    let estimate = view(flat, fill).ball(&Vec3::from(center.coords), radius);
    estimate.by_sign_or_else(|| {
        let axis = flat.axis.map(usize::from).filter(|_| estimate.error < T::INFINITY);
        let level = axis.and_then(|axis| on_level_flat(center[axis], radius, flat, axis, fill));
        level.unwrap_or_else(|| Sphere::new(*center, radius).is_ok_and(|ball| settle(&ball, flat, fill)))
    })
}

#[inline]
pub fn aabb_flat<T: Real>(aabb: &Aabb<T>, flat: &Flat<T>, fill: Fill) -> bool {
    view(flat, fill).aabb(&Vec3::from(aabb.min().coords), &Vec3::from(aabb.max().coords)).or_else(|| {
        match flat.axis {
            // A level flat is its own bounds.
            Some(_) => flat.bounds(fill).overlaps(&aabb.world_bounds()),
            None => settle(aabb, flat, fill),
        }
    })
}

#[inline(always)]
pub fn obb_flat<T: Real>(obb: &Obb<T>, flat: &Flat<T>, fill: Fill) -> bool {
    let estimate = view(flat, fill).obb(
        &Vec3::from(obb.center().coords),
        &columns(&obb.axes.0),
        &obb.half_extents().into(),
    );
    estimate.by_sign_or_else(|| obb_on_flat(obb, flat, fill))
}

#[inline(never)]
fn obb_on_flat<T: Real>(obb: &Obb<T>, flat: &Flat<T>, fill: Fill) -> bool {
    let level =
        flat.axis.map(usize::from).filter(|_| is_finite(&(obb.center() - flat.point))).and_then(|axis| {
            let own = (0..3).find(|&own| world_axis(&obb.rotation(), &obb.axes.0[own], own) == Some(axis))?;
            on_level_flat(obb.center()[axis], obb.half_extents()[own], flat, axis, fill)
        });
    level.unwrap_or_else(|| settle(obb, flat, fill))
}

#[inline]
pub fn plane_plane<T: Real>(a: &Plane<T>, b: &Plane<T>) -> bool {
    let are_finite = is_finite(&a.point().coords) & is_finite(&b.point().coords);
    are_finite
        && (!are_parallel(&widen(&a.normal()), &widen(&b.normal())) || a.side(&b.point()) == Some(Side::On))
}
