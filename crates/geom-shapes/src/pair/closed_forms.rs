//! Gaps between cores that need no iteration.

use super::form::{Cuboid, Lathe};
use super::{Form, Pair};
use crate::base::*;
use crate::filter::rods::{self, Approach, Rod};
use geom_gjk::Gap;
use nalgebra::Vector2;

impl Pair<'_> {
    #[inline]
    pub(super) fn closed_form(&self) -> Option<Gap> {
        match (&self.a, self.a.rod(), &self.b, self.b.rod()) {
            (_, _, Form::Flat { .. }, _) => self.flat_gap(),
            (Form::Point(a), _, Form::Point(b), _) => Some(Gap {
                width: length(&(b - a)),
                normal: unit(&(b - a)).unwrap_or(V::x()),
                on_a: *a,
                on_b: *b,
            }),
            (Form::Ray(a), _, Form::Ray(b), _) if is_shallow(a, b) && !self.has_moved => {
                self.shallow_rays(a, b)
            }
            // The shorter rod goes second, so that a point is projected straight onto the other.
            (Form::Point(_), Some(a), _, Some(b)) => Some(rod_rod(&b, &a, self.tolerance()).flipped()),
            (_, Some(a), _, Some(b)) => Some(rod_rod(&a, &b, self.tolerance())),
            (Form::Point(point), _, Form::Triangle(corners), _) => {
                point_triangle(point, corners, self.space.slack)
            }
            (Form::Point(point), _, Form::Box(cuboid), _) => Some(point_box(point, cuboid)),
            (Form::Point(point), _, Form::Cylinder(lathe), _) => {
                Some(point_lathe(point, lathe, lathe.radius))
            }
            (Form::Point(point), _, Form::Cone(lathe), _) => Some(point_lathe(point, lathe, 0.0)),
            (Form::Segment(rod), _, Form::Box(cuboid), _) => rod_box(rod, cuboid, self.tolerance()),
            _ => None,
        }
    }

    /// Nearly parallel rays come closest far away, where floats cannot place the point.
    fn shallow_rays(&self, a: &Rod, b: &Rod) -> Option<Gap> {
        let gap = self.exact(b.start - a.start).separation(self.space.scale)?;
        Some(if gap.normal == V::zeros() { Gap { normal: across_both(a, b), ..gap } } else { gap })
    }
}

fn is_shallow(a: &Rod, b: &Rod) -> bool {
    sum_norm(&a.edge.cross(&b.edge)) * 16.0 < a.edge.dot(&a.edge)
}

fn across_both(a: &Rod, b: &Rod) -> V {
    let (long, short) =
        if max_norm(&a.edge) >= max_norm(&b.edge) { (&a.edge, &b.edge) } else { (&b.edge, &a.edge) };
    let along = moderated(long);
    let normal = unit(&reject(&stable_cross(&along, &moderated(short)), &along));
    normal.unwrap_or_else(|| perpendicular(long))
}

fn rod_rod(a: &Rod, b: &Rod, tolerance: f64) -> Gap {
    // Moved rays that are parallel but for rounding must not meet far away.
    let is_level = b.range[1] > 1.0
        && a.range[1] > 1.0
        && sum_norm(&a.edge.cross(&b.edge)) < 8.0 * f64::EPSILON * a.edge.dot(&a.edge);
    let b = &if is_level { Rod { range: [greater(b.range[0], -1.0), 1.0], ..*b } } else { *b };
    let Approach { s, t, across } = a.approach(b);
    let (on_a, on_b) = (a.at(s), b.at(t));
    let is_free = |rod: &Rod, at: f64| rod.range[0] < at && at < rod.range[1];
    // Rounding tilts a short gap. It is across every edge that its end is free to slide on.
    let between = match (is_free(a, s), is_free(b, t)) {
        (true, true) => reject(&reject(&(on_b - on_a), &a.edge), &reject(&across, &a.edge)),
        (true, false) => reject(&(on_b - on_a), &a.edge),
        (false, true) => reject(&(on_b - on_a), &b.edge),
        (false, false) => on_b - on_a,
    };
    let width = length(&(on_b - on_a));
    let normal = unit(&between).filter(|_| length(&between) > greater(tolerance, 0.5 * width));
    let oriented = |normal: V| if normal.dot(&(on_b - on_a)) < 0.0 { -normal } else { normal };
    Gap { width, normal: normal.unwrap_or_else(|| oriented(across_both(a, b))), on_a, on_b }
}

fn point_triangle(point: &V, [a, b, c]: &[V; 3], slack: f64) -> Option<Gap> {
    let projection = geom_gjk::project_on_triangle(&(a - point), &(b - point), &(c - point));
    let width = length(&projection.point);
    let on_b = a + (b - a) * projection.weights[1] + (c - a) * projection.weights[2];
    (width > slack).then(|| Gap { width, normal: projection.point / width, on_a: *point, on_b })
}

#[inline]
pub(crate) fn point_box(point: &V, cuboid: &Cuboid) -> Gap {
    let local = cuboid.to_local(point);
    let outside = rods::excess(&local, &cuboid.half);
    let mut nearest = local.zip_map(&cuboid.half, |x, half| clamp(x, -half, half));
    let (width, outward) = match unit(&outside) {
        Some(outward) => (length(&outside), outward),
        None => {
            let (axis, width) = (local.abs() - cuboid.half).argmax();
            nearest[axis] = cuboid.half[axis].copysign(local[axis]);
            (width, V::ith(axis, 1.0_f64.copysign(local[axis])))
        }
    };
    Gap { width, normal: -cuboid.axes.to_world(&outward), on_a: *point, on_b: cuboid.to_world(&nearest) }
}

/// A point against the profile of a solid of revolution, in the plane through the point and the axis.
fn point_lathe(point: &V, lathe: &Lathe, top_radius: f64) -> Gap {
    let offset = point - lathe.base;
    let outward = unit(&reject(&reject(&offset, &lathe.axis), &lathe.axis))
        .filter(|outward| outward.dot(&lathe.axis).abs() < 1e-14);
    let outward = outward.unwrap_or_else(|| perpendicular(&lathe.axis));
    let at = Vector2::new(offset.dot(&outward), offset.dot(&lathe.axis));
    let slant = unit(&V::new(lathe.height, lathe.radius - top_radius, 0.0)).unwrap_or(V::x()).xy();
    let corners =
        [[0.0, 0.0], [lathe.radius, 0.0], [top_radius, lathe.height], [0.0, lathe.height]].map(Vector2::from);
    let normals = [-Vector2::y(), slant, Vector2::y()];
    let sides = if top_radius > 0.0 || lathe.radius == 0.0 { 3 } else { 2 };
    // Measuring from the nearer end keeps the directions around a corner accurate.
    let sides = (0..sides).map(|i| {
        let edge = corners[i + 1] - corners[i];
        let is_second = (at - corners[i]).dot(&edge) > 0.5 * edge.dot(&edge);
        let (corner, inward) = if is_second { (corners[i + 1], -edge) } else { (corners[i], edge) };
        (normals[i], normals[i].dot(&(at - corner)), corner, (at - corner).dot(&inward) <= 0.0)
    });
    let is_inside = sides.clone().all(|(_, height, ..)| height <= 0.0);
    let (mut least, mut nearest, mut normal) = (f64::INFINITY, corners[0], normals[0]);
    // Of two sides equally near, as on a disc, the one that the point is in front of counts.
    for (outward, height, corner, is_past_corner) in
        sides.filter(|(_, height, ..)| is_inside || *height > 0.0)
    {
        let away = (at - corner).push(0.0);
        let candidate = match unit(&away).filter(|_| is_past_corner && !is_inside) {
            Some(direction) => (length(&away), corner, direction.xy()),
            None => (height.abs(), at - outward * height, outward),
        };
        if candidate.0 < least {
            (least, nearest, normal) = candidate;
        }
    }
    let lifted = |v: Vector2<f64>| outward * v.x + lathe.axis * v.y;
    Gap {
        width: if is_inside { -least } else { least },
        normal: -lifted(normal),
        on_a: *point,
        on_b: lathe.base + lifted(nearest),
    }
}

/// `None` unless the two are clearly apart along the normal found.
fn rod_box(rod: &Rod, cuboid: &Cuboid, tolerance: f64) -> Option<Gap> {
    let local = Rod::segment(cuboid.to_local(&rod.start), cuboid.axes.to_local(&rod.edge));
    let gap = point_box(&rod.at(rods::nearest_to_box(&local, &cuboid.half)), cuboid);
    let lower_bound = (gap.on_b - rod.start).dot(&gap.normal) - greater(rod.edge.dot(&gap.normal), 0.0);
    (gap.width > tolerance && gap.width - lower_bound <= tolerance).then_some(gap)
}
