//! Putting two shapes where queries on them are hardest.

use geom_engine::prelude::*;
use proptest::array::uniform3;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use std::borrow::Borrow;
use std::fmt::Debug;

/// How [`placed`] moves two shapes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// Where they were drawn.
    Drawn,
    /// Both moved up to 1e4 from the origin, and the second by 1 to 1,000 last bits more. With shapes of
    /// [`Regime::Symmetric`](super::Regime::Symmetric), that is just off a tie.
    Nudged,
    /// The second moved by its contact's `normal * depth`, so that they touch but for rounding.
    Resolved,
    /// The second centred on a defining point of the first, such as an end, a corner or a centre.
    Centered,
}

impl Placement {
    /// Every placement.
    pub const ALL: &[Self] = &[Self::Drawn, Self::Nudged, Self::Resolved, Self::Centered];
}

/// The `pairs`, moved as `placement` says. A shape is an [`AnyShape`], or a type of your own that holds one.
///
/// ```
/// use geom_engine::prelude::*;
/// use geom_testkit::strategies::{self, Kind, Placement, Regime};
///
/// let hull = || strategies::shape::<f64>(Kind::ConvexHull, Regime::Symmetric);
/// let pairs = strategies::placed(Placement::Resolved, (hull(), hull()));
/// strategies::runner(64).run(&pairs, |(a, b)| {
///     assert!(a.contact(&b, 1.0).unwrap().depth.abs() < 1e-12);
///     Ok(())
/// }).unwrap();
/// ```
pub fn placed<T: Real, S>(
    placement: Placement,
    pairs: impl Strategy<Value = (S, S)> + 'static,
) -> BoxedStrategy<(S, S)>
where
    S: Borrow<AnyShape<T>> + Transform<Scalar = T> + Debug + 'static,
{
    match placement {
        Placement::Drawn => pairs.boxed(),
        Placement::Nudged => {
            let shift = (select(&[0.0, 1.0, 10.0, 1e2, 1e3, 1e4]), uniform3(-1..=1_i8));
            let shift = shift.prop_map(|(far, signs)| signs.map(|sign| T::of(far * f64::from(sign))).into());
            (pairs, shift, uniform3(last_bits()))
                .prop_map(|(pair, shift, bits)| nudged(pair, &shift, bits))
                .boxed()
        }
        Placement::Resolved => pairs.prop_map(resolved).boxed(),
        Placement::Centered => {
            (pairs, any::<[Index; 2]>()).prop_map(|(pair, picks)| centered(pair, picks)).boxed()
        }
    }
}

/// Zero, or 1 to 1,000 of either sign.
fn last_bits() -> impl Strategy<Value = f64> {
    (-1..=1_i8, 0.0..=3.0).prop_map(|(sign, digits)| f64::from(sign) * 10.0_f64.powf(digits).round())
}

fn nudged<T: Real, S>((a, b): (S, S), shift: &Vector3<T>, bits: [f64; 3]) -> (S, S)
where
    S: Borrow<AnyShape<T>> + Transform<Scalar = T>,
{
    let (a, b) = (a.translated(shift), b.translated(shift));
    let points = defining_points(b.borrow().as_shape_ref());
    let largest = points.iter().fold(T::zero(), |largest, point| largest.max(point.coords.amax()));
    let last_bit = T::of(0.5) * T::EPSILON * largest;
    (a, b.translated(&(Vector3::from(bits.map(T::of)) * last_bit)))
}

fn resolved<T: Real, S>((a, b): (S, S)) -> (S, S)
where
    S: Borrow<AnyShape<T>> + Transform<Scalar = T>,
{
    match a.borrow().contact(b.borrow(), T::INFINITY).filter(|contact| contact.depth.is_finite()) {
        Some(contact) => (a, b.translated(&(contact.normal * contact.depth))),
        None => (a, b),
    }
}

fn centered<T: Real, S>((a, b): (S, S), [on_a, on_b]: [Index; 2]) -> (S, S)
where
    S: Borrow<AnyShape<T>> + Transform<Scalar = T>,
{
    let pick = |shape: &S, index: Index| {
        let mut points = defining_points(shape.borrow().as_shape_ref());
        let bounds = shape.bounds();
        points.extend(bounds.is_finite().then(|| bounds.min.lerp(&bounds.max, T::of(0.5))));
        *index.get(&points)
    };
    let offset = pick(&a, on_a) - pick(&b, on_b);
    (a, b.translated(&offset))
}

/// The ends, corners, centres and origins that a shape is given by. A custom shape has the corners of its bounds.
pub fn defining_points<T: Real>(shape: ShapeRef<T>) -> Vec<Point3<T>> {
    let posed = |points: &[Point3<T>], pose: Isometry3<T>| {
        points.iter().chain([&Point3::origin()]).map(|point| point.transformed(&pose)).collect()
    };
    match shape {
        ShapeRef::Segment(segment) => vec![segment.a(), segment.b()],
        ShapeRef::Ray(ray) => vec![ray.origin()],
        ShapeRef::Line(line) => vec![line.point()],
        ShapeRef::Plane(plane) => vec![plane.point()],
        ShapeRef::HalfSpace(solid) => vec![solid.point()],
        ShapeRef::Sphere(ball) => vec![ball.center()],
        ShapeRef::Capsule(capsule) => vec![capsule.a(), capsule.b()],
        ShapeRef::Cylinder(cylinder) => vec![cylinder.a(), cylinder.b()],
        ShapeRef::Cone(cone) => vec![cone.base(), cone.apex()],
        ShapeRef::TaperedCylinder(cylinder) => vec![cylinder.a(), cylinder.b()],
        ShapeRef::TaperedCapsule(capsule) => vec![capsule.a(), capsule.b()],
        ShapeRef::Scaled(scaled) => {
            let inner = defining_points(scaled.shape().as_shape_ref());
            posed(&inner.iter().map(|point| scaled.matrix() * point).collect::<Vec<_>>(), scaled.pose())
        }
        ShapeRef::HeightField(field) => defining_points(field.to_mesh().as_shape_ref()),
        ShapeRef::Voxels(voxels) => {
            let corners =
                voxels.cells().map(|cell| voxels.cell_bounds(cell)).flat_map(|cell| [cell.min, cell.max]);
            posed(&corners.collect::<Vec<_>>(), voxels.pose())
        }
        ShapeRef::Obb(obb) => vec![obb.center()],
        ShapeRef::Ellipsoid(ellipsoid) => vec![ellipsoid.center()],
        ShapeRef::Triangle(triangle) => vec![triangle.a(), triangle.b(), triangle.c()],
        ShapeRef::ConvexHull(hull) => posed(hull.vertices(), hull.pose()),
        ShapeRef::TriMesh(mesh) => posed(mesh.vertices(), mesh.pose()),
        ShapeRef::OneSidedMesh(sheet) => defining_points(sheet.mesh().as_shape_ref()),
        ShapeRef::Compound(compound) => {
            let of_parts = compound.parts().iter().flat_map(|part| defining_points(part.as_shape_ref()));
            posed(&of_parts.collect::<Vec<_>>(), compound.pose())
        }
        ShapeRef::Rounded(rounded) => defining_points(rounded.shape().as_shape_ref()),
        other => vec![other.bounds().min, other.bounds().max],
    }
}

/// Two placements of a shape, one on each side of the boundary of another.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Graze<S> {
    /// The placement that meets the other shape.
    pub hit: S,
    /// The next one along, which does not.
    pub miss: S,
}

/// Slides `b` from where it is to `b + offset`, and bisects to where it starts or stops meeting `a`.
/// `None` if it meets `a` at both ends or at neither.
pub fn graze<T: Real, S: Transform<Scalar = T>>(
    a: &impl Intersect<S>,
    b: &S,
    offset: &Vector3<T>,
) -> Option<Graze<S>> {
    let meets = |t: T| a.intersects(&b.translated(&(offset * t)));
    let (mut hit, mut miss) = match (meets(T::zero()), meets(T::one())) {
        (true, false) => (T::zero(), T::one()),
        (false, true) => (T::one(), T::zero()),
        _ => return None,
    };
    for _ in 0..8 * size_of::<T>() {
        let middle = (hit + miss) * T::of(0.5);
        *if meets(middle) { &mut hit } else { &mut miss } = middle;
    }
    Some(Graze { hit: b.translated(&(offset * hit)), miss: b.translated(&(offset * miss)) })
}
