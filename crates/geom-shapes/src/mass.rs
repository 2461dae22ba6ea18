//! Volume, centre of mass and inertia.

use crate::base::*;
use crate::pair::support_point;
use crate::pose::Pose;
use crate::{AsShapeRef, ShapeRef};
use alloc::vec::Vec;
use core::f64::consts::PI;
use nalgebra::{ComplexField, Matrix3};

/// How many support points stand for a shape that has no closed form.
const SAMPLES: u32 = 8192;

/// How a solid of uniform density resists being moved and turned.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct MassProperties<T: Real> {
    /// The volume.
    pub volume: T,
    /// The volume times the density.
    pub mass: T,
    /// The centre of mass, in the world.
    pub center_of_mass: Point3<T>,
    /// The inertia tensor about the centre of mass, along the world's axes.
    pub inertia: Matrix3<T>,
}

approx_by_fields!(MassProperties: volume, mass, center_of_mass, inertia);

/// Mass properties. Every shape of the engine has this.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let block = Aabb::new(Point3::origin(), Point3::new(1.0, 2.0, 3.0))?.mass_properties(2.0)?;
/// assert_eq!(block.mass, 12.0);
/// assert!(f64::abs(block.inertia.m33 - 5.0) < 1e-14);
/// # Ok::<(), Error>(())
/// ```
pub trait Mass<T: Real>: AsShapeRef<T> {
    /// The properties of the shape filled with matter of `density`.
    ///
    /// Thin shapes, and meshes that are surfaces, have none. A compound is the sum of its parts, overlaps
    /// included. Custom shapes, and rounded ones other than balls and capsules, are measured on a hull of
    /// 8,192 support points, which takes milliseconds and is good to about 0.3%.
    ///
    /// # Errors
    /// If the shape is unbounded or not finite, or the density is negative or not finite.
    fn mass_properties(&self, density: T) -> Result<MassProperties<T>, Error> {
        check::size("density", density)?;
        let bounds = check::bounded("shape", &self.as_shape_ref())?;
        // In units of the shape's size, so that only the results can overflow.
        let size =
            1.0 / normalizer(max_norm(&(widen(&bounds.max.coords) * 0.5 - widen(&bounds.min.coords) * 0.5)));
        let Moments { volume, center, spread } = moments(self.as_shape_ref(), 1.0 / size);
        let rescaled =
            |value: f64, powers: usize| saturate::<T>((0..powers).fold(value, |value, _| value * size));
        let inertia = (Matrix3::from_diagonal_element(spread.trace()) - spread)
            .map(|entry| rescaled(entry * volume * T::widen(density), 5));
        Ok(MassProperties {
            volume: rescaled(volume, 3),
            mass: rescaled(volume * T::widen(density), 3),
            center_of_mass: saturate_point(&center),
            inertia,
        })
    }
}

impl<T: Real, S: AsShapeRef<T> + ?Sized> Mass<T> for S {}

/// The centre is in the world. The volume and the spread, the mean of `x xᵀ` about the centre, are scaled.
struct Moments {
    volume: f64,
    center: V,
    spread: Matrix3<f64>,
}

impl Moments {
    fn none(center: V) -> Self {
        Self { volume: 0.0, center, spread: Matrix3::zeros() }
    }

    fn along_axes(volume: f64, center: V, axes: &Axes, spreads: V) -> Self {
        Self { volume, center, spread: (0..3).map(|i| axes.0[i] * axes.0[i].transpose() * spreads[i]).sum() }
    }

    /// A solid of revolution whose centre is `fraction` of the way from `a` to `b`.
    fn lathed(volume: f64, [a, b]: [V; 2], fraction: f64, across: f64, along: f64) -> Self {
        let axis = unit_from(&a, &b).unwrap_or(V::y());
        Self {
            volume,
            center: a * (1.0 - fraction) + b * fraction,
            spread: Matrix3::from_diagonal_element(across) + axis * axis.transpose() * (along - across),
        }
    }

    fn capsule(ends: [V; 2], radius: f64, scale: f64) -> Self {
        let (r, h) = (radius * scale, length(&(ends[1] * scale - ends[0] * scale)));
        let tube = if h > 0.0 { h / (h + 4.0 / 3.0 * r) } else { 0.0 };
        let along = tube * h * h / 12.0 + (1.0 - tube) * (r * r / 5.0 + 3.0 / 8.0 * r * h + h * h / 4.0);
        Self::lathed(
            PI * r * r * (h + 4.0 / 3.0 * r),
            ends,
            0.5,
            r * r * (tube / 4.0 + (1.0 - tube) / 5.0),
            along,
        )
    }

    /// The solid inside a closed surface whose corners are relative to `origin`, and scaled.
    fn enclosed(triangles: impl Iterator<Item = [V; 3]>, origin: V, scale: f64) -> Self {
        let (mut volume, mut first, mut second) = (0.0, V::zeros(), Matrix3::zeros());
        for [a, b, c] in triangles {
            let (cone, sum) = (a.dot(&b.cross(&c)) / 6.0, a + b + c);
            volume += cone;
            first += sum * (cone / 4.0);
            second += [a, b, c, sum].iter().map(|corner| corner * corner.transpose()).sum::<Matrix3<f64>>()
                * (cone / 20.0);
        }
        let center = first / volume;
        if volume > 0.0 {
            Self {
                volume,
                center: origin + center / scale,
                spread: second / volume - center * center.transpose(),
            }
        } else {
            Self::none(origin)
        }
    }

    fn sum(parts: &[Self], origin: V, scale: f64) -> Self {
        let (volume, offset) = (parts.iter().map(|part| part.volume).sum::<f64>(), |part: &Self| {
            part.center * scale - origin * scale
        });
        let center = parts.iter().map(|part| offset(part) * (part.volume / volume)).sum::<V>();
        let spread = |part: &Self| {
            (part.spread + (offset(part) - center) * (offset(part) - center).transpose())
                * (part.volume / volume)
        };
        if volume > 0.0 {
            Self { volume, center: origin + center / scale, spread: parts.iter().map(spread).sum() }
        } else {
            Self::none(origin)
        }
    }

    fn posed(self, pose: &Pose) -> Self {
        let turn = Matrix3::from_columns(&pose.axes.0);
        Self {
            center: pose.anchor + (pose.residual + turn * (self.center - pose.pivot)),
            spread: turn * self.spread * turn.transpose(),
            ..self
        }
    }
}

fn moments<T: Real>(shape: ShapeRef<T>, scale: f64) -> Moments {
    use crate::piece::Core;
    let Some(piece) = shape.piece() else {
        return match shape {
            ShapeRef::TriMesh(mesh) => {
                let triangles = crate::composite::outward_windings(mesh)
                    .into_iter()
                    .flatten()
                    .map(|corners| corners.map(|corner| corner * scale));
                Moments::enclosed(triangles, mesh.placement.pivot, scale).posed(&mesh.placement)
            }
            ShapeRef::Compound(compound) => {
                let parts: Vec<_> =
                    compound.parts().iter().map(|part| moments(part.as_shape_ref(), scale)).collect();
                Moments::sum(&parts, compound.placement.pivot, scale).posed(&compound.placement)
            }
            _ => Moments::none(V::zeros()),
        };
    };
    let cuboid = |center: V, half: V, axes: &Axes| {
        Moments::along_axes(8.0 * half.product(), center, axes, half.component_mul(&half) / 3.0)
    };
    let lathe = |a: &V, b: &V, radius: f64| (radius * scale, length(&(b * scale - a * scale)));
    match piece.core {
        Core::Point(center) => Moments::capsule([center; 2], piece.radius(), scale),
        Core::Segment(a, b) => Moments::capsule([a, b], piece.radius(), scale),
        _ if piece.radius() > 0.0 => sampled(&piece, scale),
        Core::Triangle([a, b, c]) => Moments::none(a / 3.0 + b / 3.0 + c / 3.0),
        Core::Aabb { min, max } => {
            cuboid(min * 0.5 + max * 0.5, (max * scale - min * scale) * 0.5, &Axes::identity())
        }
        Core::Obb { center, half, rotation } => {
            cuboid(center, half * scale, &Axes::from_quaternion(&rotation))
        }
        Core::Ellipsoid { center, radii, rotation } => {
            let radii = radii * scale;
            Moments::along_axes(
                4.0 / 3.0 * PI * radii.product(),
                center,
                &Axes::from_quaternion(&rotation),
                radii.component_mul(&radii) / 5.0,
            )
        }
        Core::Cylinder { a, b, radius } => {
            let (r, h) = lathe(&a, &b, radius);
            Moments::lathed(PI * r * r * h, [a, b], 0.5, r * r / 4.0, h * h / 12.0)
        }
        Core::Cone { base, apex, radius } => {
            let (r, h) = lathe(&base, &apex, radius);
            Moments::lathed(PI * r * r * h / 3.0, [base, apex], 0.25, 3.0 / 20.0 * r * r, 3.0 / 80.0 * h * h)
        }
        Core::Hull(hull, pose) => {
            let triangles = hull.triangles.iter().filter(|_| hull.is_solid).map(|triangle| {
                triangle.map(|corner| hull.offsets[corner as usize] * (hull.stretch * scale))
            });
            Moments::enclosed(triangles, hull.center, scale).posed(pose)
        }
        _ => sampled(&piece, scale),
    }
}

/// The hull of support points. A second round spreads its directions as the first found the shape to be
/// stretched, which would otherwise leave the flat sides of a long shape coarse.
fn sampled(piece: &crate::piece::Piece, scale: f64) -> Moments {
    let origin = crate::pair::inner_point(piece);
    let measure = |count: u32, warp: &Matrix3<f64>| {
        let direction = |i: u32| {
            let (z, (sin, cos)) = (
                1.0 - (2.0 * f64::from(i) + 1.0) / f64::from(count),
                ComplexField::sin_cos(PI * (3.0 - sqrt(5.0)) * f64::from(i)),
            );
            warp * V::new(cos * sqrt(1.0 - z * z), sin * sqrt(1.0 - z * z), z)
        };
        let points: Vec<V> =
            (0..count).map(|i| support_point(piece, &direction(i)) * scale - origin * scale).collect();
        let hull = geom_gjk::hull(&points);
        let triangles = hull
            .triangles
            .iter()
            .filter(|_| hull.is_solid)
            .map(|triangle| triangle.map(|corner| points[hull.vertices[corner as usize] as usize]));
        Moments::enclosed(triangles, origin, scale)
    };
    let rough = measure(SAMPLES / 16, &Matrix3::identity());
    let warp = rough
        .spread
        .cholesky()
        .and_then(|factor| factor.l().transpose().try_inverse())
        .filter(|_| piece.radius() == 0.0);
    measure(SAMPLES, &warp.unwrap_or(Matrix3::identity()))
}
