//! The error bounds that the manual promises.

use crate::numbers::{distance_between, epsilon, wide};
use geom_engine::prelude::*;
use geom_testkit::strategies::{Regime, defining_points};

/// The regimes in which the contract bounds the error of measurements.
pub const MEASURED: &[Regime] = {
    use Regime::*;
    &[General, Lattice, Aligned, Thin, Far, Sliver, OneDecimal, FiveDecimals, SixDecimals, Symmetric]
};

/// The largest radius or half extent, or distance from the origin of a pose, which moving a point would round away.
fn largest_size<T: Real>(shape: ShapeRef<T>) -> T {
    let farthest = |points: &[Point3<T>]| {
        points.iter().map(|point| T::of(distance_between(point, &Point3::origin()))).fold(T::zero(), T::max)
    };
    match shape {
        ShapeRef::ConvexHull(s) => farthest(s.vertices()),
        ShapeRef::TriMesh(s) => farthest(s.vertices()),
        ShapeRef::OneSidedMesh(s) => farthest(s.mesh().vertices()),
        ShapeRef::Sphere(s) => s.radius(),
        ShapeRef::Capsule(s) => s.radius(),
        ShapeRef::Cylinder(s) => s.radius(),
        ShapeRef::Cone(s) => s.radius(),
        ShapeRef::TaperedCylinder(s) => s.radius_a().max(s.radius_b()),
        ShapeRef::TaperedCapsule(s) => s.radius_a().max(s.radius_b()),
        ShapeRef::Scaled(s) => {
            let inner = s.shape().as_shape_ref();
            largest_size(inner).max(farthest(&defining_points(inner))) * s.matrix().amax()
        }
        ShapeRef::HeightField(s) => farthest(s.to_mesh().vertices()),
        ShapeRef::Voxels(s) => farthest(&defining_points(s.with_pose(&Isometry3::identity()).as_shape_ref())),
        ShapeRef::Obb(s) => s.half_extents().max(),
        ShapeRef::Ellipsoid(s) => s.radii().max(),
        ShapeRef::Compound(s) => s
            .parts()
            .iter()
            .map(AnyShape::as_shape_ref)
            .map(|part| largest_size(part).max(farthest(&defining_points(part))))
            .fold(T::zero(), T::max),
        ShapeRef::Rounded(s) => largest_size(s.shape().as_shape_ref()).max(s.radius()),
        ShapeRef::Custom(_) | ShapeRef::Concave(_) => panic!("a custom shape is measured by its twin"),
        _ => T::zero(),
    }
}

/// The contract's `L`: the largest size, or distance among the defining points and `witnesses`.
pub fn pair_size<T: Real>(a: &impl AsShapeRef<T>, b: &impl AsShapeRef<T>, witnesses: &[Point3<T>]) -> f64 {
    let (a, b) = (a.as_shape_ref(), b.as_shape_ref());
    let points = [&defining_points(a), &defining_points(b), witnesses].concat();
    let distances = (0..points.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
    distances
        .map(|(i, j)| distance_between(&points[i], &points[j]))
        .fold(T::widen(largest_size(a).max(largest_size(b))), f64::max)
}

pub fn is_curved<T: Real>(shape: &impl AsShapeRef<T>) -> bool {
    matches!(
        shape.as_shape_ref(),
        ShapeRef::Cylinder(_)
            | ShapeRef::Cone(_)
            | ShapeRef::Ellipsoid(_)
            | ShapeRef::Custom(_)
            | ShapeRef::TaperedCylinder(_)
            | ShapeRef::TaperedCapsule(_)
            | ShapeRef::Scaled(_)
    )
}

/// The contract's bound on a distance, relative to `L`.
pub fn distance_bound<T: Real>(is_curved: bool) -> f64 {
    if !is_curved {
        256.0 * epsilon::<T>()
    } else if size_of::<T>() == 4 {
        1e-6
    } else {
        1e-9
    }
}

/// What rounding a point's own coordinates can add.
pub fn rounding<T: Real>(point: &Point3<T>) -> f64 {
    2.0 * epsilon::<T>() * wide(&point.coords).amax()
}

pub fn is_composite<T: Real>(shape: &AnyShape<T>) -> bool {
    matches!(Rounded::new(shape.clone(), T::zero()), Err(Error::NotConvex { .. }))
}
