//! The moments of each kind of piece.

use super::integrals::Integrals;
use super::revolved::Revolved;
use super::rounded::Polytope;
use crate::piece::{ConvexPiece, Core, Moments, Profile};
use crate::placed::{inner_point, support_point};
use crate::pose::Pose;
use alloc::vec::Vec;
use core::f64::consts::PI;
use geom_core::internal::{Axes, V, length};
use nalgebra::Matrix3;

/// How many support points stand for a shape that has no closed form.
const SAMPLES: usize = 8192;
/// A volume below this share of the terms that it is the sum of is mostly their rounding, and so is its centre.
const LEAST_VOLUME: f64 = 1024.0 * f64::EPSILON;

impl Moments {
    pub fn none(center: V) -> Self {
        Self { volume: 0.0, center, spread: Matrix3::zeros() }
    }

    /// Of a bounded piece that is under no chain of poses.
    pub fn of_piece(piece: &ConvexPiece, scale: f64) -> Self {
        let revolved = |profile: &dyn Fn(f64, f64) -> Revolved, a: V, b: V, radius: f64| {
            profile(radius * scale, length(&(b * scale - a * scale))).between(a, b)
        };
        match piece.core {
            Core::Point(center) => revolved(&Revolved::capsule, center, center, piece.radius()),
            Core::Segment(a, b) => revolved(&Revolved::capsule, a, b, piece.radius()),
            Core::Frustum { base, end, radius, profile: Profile::Drop } => {
                let rounding = piece.radius() * scale;
                revolved(&|r, h| Revolved::tapered_capsule([r + rounding, rounding], h), base, end, radius)
            }
            _ if piece.radius() > 0.0 => Self::of_rounded(piece, scale),
            Core::Triangle([a, b, c]) => Self::none(a / 3.0 + b / 3.0 + c / 3.0),
            Core::Aabb { min, max } => {
                Self::of_box(min * 0.5 + max * 0.5, (max * scale - min * scale) * 0.5, &Axes::identity())
            }
            Core::Obb { center, half, rotation } => {
                Self::of_box(center, half * scale, &Axes::from_quaternion(&rotation))
            }
            Core::Ellipsoid { center, radii, rotation } => {
                let radii = radii * scale;
                let volume = 4.0 / 3.0 * PI * radii.product();
                Self::along_axes(
                    volume,
                    center,
                    &Axes::from_quaternion(&rotation),
                    radii.component_mul(&radii) / 5.0,
                )
            }
            Core::Frustum { base, end, radius, profile: Profile::Cylinder } => {
                revolved(&Revolved::cylinder, base, end, radius)
            }
            Core::Frustum { base, end, radius, profile: Profile::Cone } => {
                revolved(&Revolved::cone, base, end, radius)
            }
            Core::Frustum { base, end, radius, profile: Profile::Taper(share) } => {
                revolved(&|r, h| Revolved::tapered_cylinder([r, r * share], h), base, end, radius)
            }
            Core::Hull(hull, pose) => {
                // A point of the hull, which is the centre if it has no volume.
                let middle = hull.offsets.iter().sum::<V>() / hull.offsets.len() as f64;
                let corner = |index: u32| (hull.offsets[index as usize] - middle) * (hull.stretch * scale);
                let triangles =
                    hull.triangles.iter().filter(|_| hull.is_solid).map(|triangle| triangle.map(corner));
                Self::enclosed(triangles, hull.center + middle * hull.stretch, scale).posed(pose)
            }
            Core::Custom(custom) => custom
                .moments(scale)
                .map_or_else(|| Self::sampled(piece, scale), |own| own.posed(custom.pose())),
            Core::Ray { origin: point, .. } | Core::Flat { point, .. } => Self::none(point),
        }
    }

    /// Of a piece that has a radius.
    fn of_rounded(piece: &ConvexPiece, scale: f64) -> Self {
        let radius = piece.radius() * scale;
        let of_box = |center: V, half: V, axes: &Axes| {
            let corner = |bits: usize| V::from_fn(|i, _| [-half[i], half[i]][bits >> i & 1]);
            let own = Self::grown_hull(&core::array::from_fn::<_, 8, _>(corner), radius, V::zeros(), scale);
            Self { center, spread: own.turned_spread(axes), ..own }
        };
        match piece.core {
            Core::Triangle(corners @ [a, ..]) => {
                Self::grown_hull(&corners.map(|corner| corner * scale - a * scale), radius, a, scale)
            }
            Core::Aabb { min, max } => {
                of_box(min * 0.5 + max * 0.5, (max * scale - min * scale) * 0.5, &Axes::identity())
            }
            Core::Obb { center, half, rotation } => {
                of_box(center, half * scale, &Axes::from_quaternion(&rotation))
            }
            Core::Hull(hull, pose) => {
                let corners: Vec<V> =
                    hull.offsets.iter().map(|offset| offset * (hull.stretch * scale)).collect();
                let normals: Vec<V> = hull.planes.iter().map(|plane| plane.normal).collect();
                let polytope = Polytope {
                    corners: &corners,
                    triangles: &hull.triangles,
                    normals: &normals,
                    is_solid: hull.is_solid,
                };
                Self::grown(&polytope, radius, hull.center, scale).posed(pose)
            }
            Core::Point(_)
            | Core::Segment(..)
            | Core::Ray { .. }
            | Core::Flat { .. }
            | Core::Frustum { .. }
            | Core::Ellipsoid { .. }
            | Core::Custom(_) => Self::sampled(piece, scale),
        }
    }

    /// The points are relative to `origin`, and scaled as the radius is.
    fn grown_hull(points: &[V], radius: f64, origin: V, scale: f64) -> Self {
        let geom_gjk::Hull { vertices, triangles, normals, is_solid } = geom_gjk::hull(points);
        let corners: Vec<V> = vertices.iter().map(|&index| points[index as usize]).collect();
        let polytope = Polytope { corners: &corners, triangles: &triangles, normals: &normals, is_solid };
        Self::grown(&polytope, radius, origin, scale)
    }

    fn grown(polytope: &Polytope, radius: f64, origin: V, scale: f64) -> Self {
        if polytope.triangles.is_empty() {
            let [a, b] = [polytope.corners[0], polytope.corners[polytope.corners.len() - 1]];
            let capsule = Revolved::capsule(radius, length(&(b - a))).between(a, b);
            return Self { center: origin + capsule.center / scale, ..capsule };
        }
        Self::of(&polytope.grown_by(radius), origin, scale)
    }

    fn of_box(center: V, half: V, axes: &Axes) -> Self {
        Self::along_axes(8.0 * half.product(), center, axes, half.component_mul(&half) / 3.0)
    }

    fn along_axes(volume: f64, center: V, axes: &Axes, spreads: V) -> Self {
        Self { volume, center, spread: (0..3).map(|i| axes.0[i] * axes.0[i].transpose() * spreads[i]).sum() }
    }

    /// The solid inside a closed surface, whose corners are relative to `origin`, scaled, and anticlockwise
    /// from outside.
    pub fn enclosed(triangles: impl Iterator<Item = [V; 3]>, origin: V, scale: f64) -> Self {
        let mut sum = Integrals::default();
        let mut terms = 0.0;
        for corners @ [a, b, c] in triangles {
            sum += Integrals::under(corners);
            terms += permanent(&a.abs(), &b.abs(), &c.abs()) / 6.0;
        }
        if sum.measure > LEAST_VOLUME * terms { Self::of(&sum, origin, scale) } else { Self::none(origin) }
    }

    /// From the integrals over a solid that is relative to `origin`, and scaled.
    pub fn of(integrals: &Integrals, origin: V, scale: f64) -> Self {
        let volume = integrals.measure;
        if !(volume > 0.0) {
            return Self::none(origin);
        }
        let center = integrals.first / volume;
        Self {
            volume,
            center: origin + center / scale,
            spread: integrals.second / volume - center * center.transpose(),
        }
    }

    /// Several solids together. `origin` is a point near them.
    pub fn sum(parts: &[Self], origin: V, scale: f64) -> Self {
        let volume: f64 = parts.iter().map(|part| part.volume).sum();
        if !(volume > 0.0) {
            return Self::none(origin);
        }
        let offset = |part: &Self| part.center * scale - origin * scale;
        let center: V = parts.iter().map(|part| offset(part) * (part.volume / volume)).sum();
        let spread = |part: &Self| {
            let arm = offset(part) - center;
            (part.spread + arm * arm.transpose()) * (part.volume / volume)
        };
        Self { volume, center: origin + center / scale, spread: parts.iter().map(spread).sum() }
    }

    #[must_use]
    pub fn posed(self, pose: &Pose) -> Self {
        Self { center: pose.to_world(&self.center), spread: self.turned_spread(&pose.axes), ..self }
    }

    fn turned_spread(&self, axes: &Axes) -> Matrix3<f64> {
        let turn = Matrix3::from_columns(&axes.0);
        turn * self.spread * turn.transpose()
    }

    /// A polyhedron of support points stands for the piece.
    fn sampled(piece: &ConvexPiece, scale: f64) -> Self {
        let origin = inner_point(piece);
        let support = |direction: &V| support_point(piece, direction) * scale - origin * scale;
        Self::enclosed(geom_gjk::inscribe(support, SAMPLES, 0.0).into_iter(), origin, scale)
    }
}

/// A determinant with every term added.
fn permanent(a: &V, b: &V, c: &V) -> f64 {
    a.x * (b.y * c.z + b.z * c.y) + a.y * (b.z * c.x + b.x * c.z) + a.z * (b.x * c.y + b.y * c.x)
}
