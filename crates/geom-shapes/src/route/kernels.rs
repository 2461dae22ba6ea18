//! The rows of the routing table: each runs a filter in line and leaves the rest out of line.

use super::intersects::general;
use crate::base::*;
use crate::exact::boxes::{ExactBox, settle, world_axis};
use crate::filter::boxes::{AlignedPair, BoxPair, columns};
use crate::filter::rods::{self, Rod};
use crate::filter::simple::{self, FlatView};
use crate::filter::triangles;
use crate::{Aabb, AsShapeRef, Capsule, Cylinder, Flat, HalfSpace, Obb, Plane, Sphere, Triangle};
use geom_exact::{Estimate, Lane, Vec3, compare_gap};

#[inline(always)]
fn at<T: Real>(point: Point3<T>) -> Vec3<T> {
    point.coords.into()
}

#[cold]
#[inline(never)]
fn unsure<T: Real>(a: &impl AsShapeRef<T>, b: &impl AsShapeRef<T>) -> bool {
    general(a.as_shape_ref(), b.as_shape_ref())
}

#[inline]
pub fn point_ball<T: Real>(point: &Point3<T>, ball: &Sphere<T>) -> bool {
    simple::within(&(point - ball.center()).into(), ball.radius()).by_sign_or_else(|| unsure(point, ball))
}

#[inline]
pub fn point_aabb<T: Real>(point: &Point3<T>, aabb: &Aabb<T>) -> bool {
    let on = |i: usize| (aabb.min()[i] <= point[i]) & (point[i] <= aabb.max()[i]);
    on(0) & on(1) & on(2)
}

#[inline(always)]
pub fn point_obb<T: Real>(point: &Point3<T>, obb: &Obb<T>) -> bool {
    simple::point_box(&(point - obb.center()).into(), &columns(&obb.axes.0), &obb.half_extents().into())
        .by_sign_or_else(|| unsure(point, obb))
}

#[inline(always)]
pub fn ball_ball<T: Real>(a: &Sphere<T>, b: &Sphere<T>) -> bool {
    simple::ball_ball(&at(a.center()), a.radius(), &at(b.center()), b.radius())
        .by_sign_or_else(|| balls_in_a_row(a, b))
}

/// Packed balls touch along a world axis.
#[cold]
#[inline(never)]
fn balls_in_a_row<T: Real>(a: &Sphere<T>, b: &Sphere<T>) -> bool {
    let offset = b.center() - a.center();
    let axis = (0..3).find(|i| offset[(i + 1) % 3].is_zero() && offset[(i + 2) % 3].is_zero());
    let ordering = axis.and_then(|i| compare_gap(a.center()[i], b.center()[i], a.radius(), b.radius()));
    ordering.map_or_else(|| unsure(a, b), |ordering| ordering.is_le())
}

#[inline(always)]
pub fn ball_aabb<T: Real>(ball: &Sphere<T>, aabb: &Aabb<T>) -> bool {
    simple::ball_aabb(&at(ball.center()), ball.radius(), &at(aabb.min()), &at(aabb.max()))
        .by_sign_or_else(|| ball_on_aabb(ball, aabb))
}

/// A resting ball is over a face, where its distance is a plain difference.
#[inline(never)]
fn ball_on_aabb<T: Real>(ball: &Sphere<T>, aabb: &Aabb<T>) -> bool {
    let center = ball.center();
    let nearest = at(center).larger(&at(aabb.min())).smaller(&at(aabb.max())).0;
    let is_over = |i: usize| center[i % 3] == nearest[i % 3];
    let axis = (0..3).find(|i| is_over(i + 1) && is_over(i + 2));
    let ordering = axis.and_then(|i| compare_gap(center[i], nearest[i], ball.radius(), T::zero()));
    ordering.map_or_else(|| unsure(ball, aabb), |ordering| ordering.is_le())
}

#[inline(always)]
pub fn ball_obb<T: Real>(ball: &Sphere<T>, obb: &Obb<T>) -> bool {
    let offset = (ball.center() - obb.center()).into();
    simple::ball_box(&offset, ball.radius(), &columns(&obb.axes.0), &obb.half_extents().into())
        .by_sign_or_else(|| ball_on_obb(ball, obb))
}

/// The same for a face that is exactly level.
#[inline(never)]
fn ball_on_obb<T: Real>(ball: &Sphere<T>, obb: &Obb<T>) -> bool {
    let (offset, half) = (ball.center() - obb.center(), obb.half_extents());
    let (excess, error) =
        (obb.axes.to_local(&offset).abs() - half, sum_norm(&offset).error_bound(tolerance::LINEAR_FILTER));
    let is_over = |i: usize| excess[i % 3] < -error;
    let ordering = (0..3).find(|own| is_over(own + 1) && is_over(own + 2)).and_then(|own| {
        let world = world_axis(&obb.rotation(), &obb.axes.0[own], own)?;
        compare_gap(ball.center()[world], obb.center()[world], half[own], ball.radius())
    });
    ordering.map_or_else(|| unsure(ball, obb), |ordering| ordering.is_le())
}

#[inline(always)]
fn view<T: Real>(flat: &Flat<T>, is_solid: bool) -> FlatView<T> {
    FlatView { point: at(flat.point), normal: flat.unit_normal.into(), is_solid }
}

#[cold]
#[inline(never)]
fn unsure_of_flat<T: Real>(shape: &impl AsShapeRef<T>, &flat: &Flat<T>, is_solid: bool) -> bool {
    if is_solid { unsure(shape, &HalfSpace { flat }) } else { unsure(shape, &Plane { flat }) }
}

/// A shape that extends `reach` either way from `center` along the world axis of a level flat.
#[inline(always)]
fn on_level_flat<T: Real>(center: T, reach: T, flat: &Flat<T>, axis: usize, is_solid: bool) -> Option<bool> {
    let is_behind = (center < flat.point[axis]) == (flat.normal[axis] > T::zero());
    compare_gap(center, flat.point[axis], reach, T::zero())
        .map(|ordering| ordering.is_le() || (is_solid && is_behind))
}

#[inline(always)]
pub fn ball_flat<T: Real>(center: &Point3<T>, radius: T, flat: &Flat<T>, is_solid: bool) -> bool {
    let estimate = view(flat, is_solid).ball(&at(*center), radius);
    estimate.by_sign_or_else(|| {
        let axis = flat.axis.map(usize::from).filter(|_| estimate.error < T::INFINITY);
        let level = axis.and_then(|axis| on_level_flat(center[axis], radius, flat, axis, is_solid));
        level.unwrap_or_else(|| {
            Sphere::new(*center, radius).is_ok_and(|ball| unsure_of_flat(&ball, flat, is_solid))
        })
    })
}

#[inline]
pub fn aabb_flat<T: Real>(aabb: &Aabb<T>, flat: &Flat<T>, is_solid: bool) -> bool {
    view(flat, is_solid).aabb(&at(aabb.min()), &at(aabb.max())).or_else(|| match flat.axis {
        // A level flat is its own bounds.
        Some(_) => flat.enclosure(is_solid).overlaps(&aabb.enclosure()),
        None => unsure_of_flat(aabb, flat, is_solid),
    })
}

#[inline(always)]
pub fn obb_flat<T: Real>(obb: &Obb<T>, flat: &Flat<T>, is_solid: bool) -> bool {
    let estimate =
        view(flat, is_solid).obb(&at(obb.center()), &columns(&obb.axes.0), &obb.half_extents().into());
    estimate.by_sign_or_else(|| obb_on_flat(obb, flat, is_solid))
}

#[inline(never)]
fn obb_on_flat<T: Real>(obb: &Obb<T>, flat: &Flat<T>, is_solid: bool) -> bool {
    let level =
        flat.axis.map(usize::from).filter(|_| is_finite(&(obb.center() - flat.point))).and_then(|axis| {
            let own = (0..3).find(|&own| world_axis(&obb.rotation(), &obb.axes.0[own], own) == Some(axis))?;
            on_level_flat(obb.center()[axis], obb.half_extents()[own], flat, axis, is_solid)
        });
    level.unwrap_or_else(|| unsure_of_flat(obb, flat, is_solid))
}

#[inline]
pub fn plane_plane<T: Real>(a: &Plane<T>, b: &Plane<T>) -> bool {
    let are_finite = is_finite(&a.point().coords) & is_finite(&b.point().coords);
    are_finite
        && (!crate::exact::flats::are_parallel(&widen(&a.normal()), &widen(&b.normal()))
            || a.side(&b.point()) == Some(crate::Side::On))
}

#[inline(always)]
pub fn aabb_aabb<T: Real>(a: &Aabb<T>, b: &Aabb<T>) -> bool {
    !geom_sat::is_separated(&AlignedPair { min: [at(a.min()), at(b.min())], max: [at(a.max()), at(b.max())] })
}

#[inline(always)]
fn aabb_obb_pair<T: Real>(
    min: Vec3<T>,
    max: Vec3<T>,
    center: Vec3<T>,
    axes: &Axes<T>,
    half: Vec3<T>,
) -> BoxPair<T> {
    // The gaps are the same for the opposite offset.
    let (offset, half_a) = simple::centered(&min, &max, &center);
    BoxPair::aligned(offset, half_a, columns(&axes.0), half)
}

#[inline]
pub fn aabb_obb<T: Real>(aabb: &Aabb<T>, obb: &Obb<T>) -> bool {
    let pair =
        aabb_obb_pair(at(aabb.min()), at(aabb.max()), at(obb.center()), &obb.axes, obb.half_extents().into());
    pair.estimate().or_else(|| aabb_obb_unsure(aabb, obb))
}

#[inline(never)]
fn aabb_obb_unsure<T: Real>(aabb: &Aabb<T>, obb: &Obb<T>) -> bool {
    let [min, max, center, half] =
        [aabb.min().coords, aabb.max().coords, obb.center().coords, obb.half_extents()]
            .map(|v| widen(&v).into());
    let b = ExactBox::obb(obb);
    widened::<T>(&aabb_obb_pair(min, max, center, &b.axes, half), &ExactBox::aabb(aabb), &b)
}

#[inline(always)]
fn widened<T: Real>(pair: &BoxPair<f64>, a: &ExactBox, b: &ExactBox) -> bool {
    if T::IS_SINGLE { pair.estimate().or_else(|| settle(pair, a, b)) } else { settle(pair, a, b) }
}

#[inline(always)]
pub fn obb_obb<T: Real>(a: &Obb<T>, b: &Obb<T>) -> bool {
    let (offset, reach) = (b.center() - a.center(), a.reach + b.reach);
    !(offset.dot(&offset) > reach * reach + T::SMALLEST_NORMAL) && near_obbs(a, b)
}

#[inline]
fn near_obbs<T: Real>(a: &Obb<T>, b: &Obb<T>) -> bool {
    let offset = (b.center() - a.center()).into();
    let pair = BoxPair::oriented(
        &offset,
        &columns(&a.axes.0),
        a.half_extents().into(),
        &columns(&b.axes.0),
        b.half_extents().into(),
    );
    pair.estimate().or_else(|| obb_obb_unsure(a, b))
}

#[inline(never)]
fn obb_obb_unsure<T: Real>(a: &Obb<T>, b: &Obb<T>) -> bool {
    let (offset, exact_a, exact_b) =
        (widen(&b.center().coords) - widen(&a.center().coords), ExactBox::obb(a), ExactBox::obb(b));
    let (half_a, half_b) = (widen(&a.half_extents()).into(), widen(&b.half_extents()).into());
    widened::<T>(
        &BoxPair::oriented(
            &offset.into(),
            &columns(&exact_a.axes.0),
            half_a,
            &columns(&exact_b.axes.0),
            half_b,
        ),
        &exact_a,
        &exact_b,
    )
}

/// Runs an `f64` filter with the error of positions that are accurate in precision `P`.
#[inline(always)]
fn filtered<P: Real>(
    size: f64,
    filter: impl FnOnce(f64) -> Estimate<f64>,
    otherwise: impl FnOnce() -> bool,
) -> bool {
    // A cached `f32` axis is within u of the truth, which costs a position less than 2ε.
    let epsilons = if P::IS_SINGLE { 2.0 } else { tolerance::PLACEMENT };
    if is_moderate(size) {
        filter(epsilons * P::widen(P::EPSILON) * size).or_else(otherwise)
    } else {
        otherwise()
    }
}

#[inline(always)]
fn spine<T: Real>(capsule: &Capsule<T>, origin: &V) -> Rod {
    let start = widen(&capsule.a().coords);
    Rod::segment(start - origin, widen(&capsule.b().coords) - start)
}

#[inline]
pub fn ball_capsule<T: Real>(ball: &Sphere<T>, capsule: &Capsule<T>) -> bool {
    let (rod, radius) =
        (spine(capsule, &widen(&ball.center().coords)), T::widen(ball.radius()) + T::widen(capsule.radius()));
    let size = sum_norm(&rod.start) + sum_norm(&rod.edge) + radius;
    filtered::<f64>(size, |slack| rods::ball_rod(&rod, radius, slack), || unsure(ball, capsule))
}

#[inline]
pub fn capsule_capsule<T: Real>(a: &Capsule<T>, b: &Capsule<T>) -> bool {
    let origin = widen(&a.a().coords);
    let (first, second) = (Rod::segment(V::zeros(), spine(a, &origin).edge), spine(b, &origin));
    let radius = T::widen(a.radius()) + T::widen(b.radius());
    let size = (first.edge.abs() + second.start.abs() + second.edge.abs()).sum() + radius;
    filtered::<f64>(
        size,
        #[inline(always)]
        |slack| rods::rod_rod(&first, &second, radius, slack),
        || unsure(a, b),
    )
}

#[inline]
pub fn cylinder_cylinder<T: Real>(a: &Cylinder<T>, b: &Cylinder<T>) -> bool {
    let (origin, start) = (widen(&a.a().coords), widen(&b.a().coords));
    let first = Rod::segment(V::zeros(), widen(&a.b().coords) - origin);
    let second = Rod::segment(start - origin, widen(&b.b().coords) - start);
    let (radius_a, radius_b) = (T::widen(a.radius()), T::widen(b.radius()));
    let size = (first.edge.abs() + second.start.abs() + second.edge.abs()).sum() + radius_a + radius_b;
    // Well outside what counts as touching, so that this never contradicts the general test.
    let slack = 8.0 * tolerance::CURVED_TOUCH * size;
    if is_moderate(size) {
        rods::cylinders(&first, radius_a, &second, radius_b, slack)
            .or_else(|| general(a.as_shape_ref(), b.as_shape_ref()))
    } else {
        unsure(a, b)
    }
}

#[inline]
pub fn capsule_obb<T: Real>(capsule: &Capsule<T>, obb: &Obb<T>) -> bool {
    let (rod, axes, half) =
        (spine(capsule, &widen(&obb.center().coords)), obb.axes.cast::<f64>(), widen(&obb.half_extents()));
    let radius = T::widen(capsule.radius());
    let size = (rod.start.abs() + rod.edge.abs() + half).sum() + radius;
    let local = Rod::segment(axes.to_local(&rod.start), axes.to_local(&rod.edge));
    filtered::<T>(
        size,
        #[inline(always)]
        |slack| rods::rod_box(&local, &half, radius, slack),
        || unsure(capsule, obb),
    )
}

#[inline]
pub fn triangle_obb<T: Real>(triangle: &Triangle<T>, obb: &Obb<T>) -> bool {
    let (center, axes, half) =
        (widen(&obb.center().coords), obb.axes.cast::<f64>(), widen(&obb.half_extents()));
    let [a, b, c] = triangle.wide_corners();
    let corners = [axes.to_local(&(a - center)), axes.to_local(&(b - center)), axes.to_local(&(c - center))];
    let size = (corners[0].abs() + corners[1].abs() + corners[2].abs() + half).sum();
    filtered::<T>(
        size,
        #[inline(always)]
        |slack| triangles::triangle_box(&corners, &half, size, slack),
        || unsure(triangle, obb),
    )
}

#[inline]
pub fn triangle_triangle<T: Real>(a: &Triangle<T>, b: &Triangle<T>) -> bool {
    let ([origin, a1, a2], [b0, b1, b2]) = (a.wide_corners(), b.wide_corners());
    let (first, second) = ([a1 - origin, a2 - origin], [b0 - origin, b1 - origin, b2 - origin]);
    let size = (first[0].abs() + first[1].abs() + second[0].abs() + second[1].abs() + second[2].abs()).sum();
    filtered::<f64>(
        size,
        #[inline(always)]
        |slack| triangles::triangle_triangle(&first, &second, size, slack),
        || unsure(a, b),
    )
}
