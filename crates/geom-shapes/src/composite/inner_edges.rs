//! Normals that belong to a triangle but not to its mesh.
//!
//! A triangle's edge has normals all around it. A mesh has only those along which no neighbour rises
//! above the contact. Neighbours are found by position, so soups and T-junctions need no adjacency.

use super::walk::Side;
use crate::base::*;
use crate::pair::inner_point;
use core::ops::ControlFlow::{Break, Continue};
use geom_gjk::{Gap, project_on_triangle};

/// The sine below which a normal is the face's own, and a neighbour does not rise.
const LEVEL: f64 = 1e-6;

/// Whether `normal` is that of a mesh's triangle in the pair.
pub(super) fn is_face_normal<T: Real>(sides: &[Side<T>; 2], normal: &V) -> bool {
    sides.iter().filter_map(|side| side.triangle).any(|(view, index)| {
        let [a, b, c] = view.corners(index);
        unit(&stable_cross(&(b - a), &(c - a)))
            .is_some_and(|face| face.cross(&view.locator.axes.to_local(normal)).norm() <= LEVEL)
    })
}

/// If a mesh of the pair does not have `gap`'s normal, the triangle's face normal to use in its place.
pub(super) fn face_normal_instead<T: Real>(sides: &[Side<T>; 2], gap: &Gap) -> Option<V> {
    (0..2).find_map(|side| {
        let (view, index) = sides[side].triangle?;
        let (sign, point) = if side == 0 { (1.0, gap.on_a) } else { (-1.0, gap.on_b) };
        let ([a, b, c], outward) = (view.corners(index), view.locator.axes.to_local(&gap.normal) * sign);
        let face = unit(&stable_cross(&(b - a), &(c - a)));
        if face.is_some_and(|face| face.cross(&outward).norm() <= LEVEL) {
            return None;
        }
        let (at, error) = view.locator.relative(&point);
        let near = error
            + 4.0 * T::widen(T::EPSILON) * (sum_norm(&(view.locator.pivot + at)) + sum_norm(&(b - a)))
            + 4.0 * f64::EPSILON * sum_norm(&point);
        let region = Point3::from(view.locator.pivot + at).bounds().expanded(near);
        let mut fallback = None;
        let rises = view.mesh.geometry.tree.overlapping(&round_outward(&region), |leaf| {
            let corners @ [a, b, c] = view.corners(leaf.index()).map(|corner| corner - at);
            let is_above = corners.iter().any(|corner| corner.dot(&outward) > LEVEL * corner.norm() + near);
            fallback = unit(&stable_cross(&(b - a), &(c - a)));
            if is_above && fallback.is_some() && project_on_triangle(&a, &b, &c).point.norm() <= near {
                Break(())
            } else {
                Continue(())
            }
        });
        // A triangle with no area borrows the normal of the neighbour.
        let face = face.or(fallback).filter(|_| rises.is_break())?;
        let other = view.locator.relative(&inner_point(sides[1 - side].piece)).0;
        Some(view.locator.axes.to_world(&face) * (sign * 1.0_f64.copysign(face.dot(&(other - at)))))
    })
}
