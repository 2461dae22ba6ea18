//! Support functions by their formulas, which share no code with the engine.

use crate::numbers::V;
use geom_engine::prelude::*;

/// The greatest `(x - origin) · direction` over a bounded shape, for a unit direction, by the textbook.
pub fn reach(shape: ShapeRef<f64>, origin: &Point3<f64>, direction: &V) -> Option<f64> {
    let of = |points: &[Point3<f64>]| {
        points.iter().map(|point| (point - origin).dot(direction)).fold(f64::MIN, f64::max)
    };
    let local =
        |rotation: UnitQuaternion<f64>| UnitQuaternion::new_normalize(*rotation).inverse() * direction;
    let sine = |axis: V| if axis == V::zeros() { 1.0 } else { axis.normalize().cross(direction).norm() };
    Some(match shape {
        ShapeRef::Point(point) => of(&[*point]),
        ShapeRef::Segment(s) => of(&[s.a(), s.b()]),
        ShapeRef::Triangle(s) => of(&[s.a(), s.b(), s.c()]),
        ShapeRef::Sphere(s) => of(&[s.center()]) + s.radius(),
        ShapeRef::Capsule(s) => of(&[s.a(), s.b()]) + s.radius(),
        ShapeRef::Aabb(s) => of(&[s.support_point(direction)]),
        ShapeRef::Obb(s) => of(&[s.center()]) + local(s.rotation()).abs().dot(&s.half_extents()),
        ShapeRef::Ellipsoid(s) => of(&[s.center()]) + local(s.rotation()).component_mul(&s.radii()).norm(),
        ShapeRef::Cylinder(s) => of(&[s.a(), s.b()]) + s.radius() * sine(s.b() - s.a()),
        ShapeRef::Cone(s) => of(&[s.apex()]).max(of(&[s.base()]) + s.radius() * sine(s.apex() - s.base())),
        ShapeRef::TaperedCapsule(s) => (of(&[s.a()]) + s.radius_a()).max(of(&[s.b()]) + s.radius_b()),
        ShapeRef::TaperedCylinder(s) => {
            let sine = sine(s.b() - s.a());
            (of(&[s.a()]) + s.radius_a() * sine).max(of(&[s.b()]) + s.radius_b() * sine)
        }
        ShapeRef::Scaled(s) => {
            let inward = s.matrix().tr_mul(&local(s.pose().rotation));
            let inner = reach(s.shape().as_shape_ref(), &Point3::origin(), &inward.normalize())?;
            of(&[s.pose().translation.vector.into()]) + inner * inward.norm()
        }
        ShapeRef::ConvexHull(s) => {
            let heights = s.vertices().iter().map(|vertex| vertex.coords.dot(&local(s.pose().rotation)));
            of(&[s.pose().translation.vector.into()]) + heights.fold(f64::MIN, f64::max)
        }
        ShapeRef::Rounded(s) => reach(s.shape().as_shape_ref(), origin, direction)? + s.radius(),
        _ => return None,
    })
}

/// The corners of a polytope, or of the one that a ball, capsule or rounded shape is grown from, about some origin.
fn corners(shape: ShapeRef<f64>) -> Option<Vec<V>> {
    let turned = |rotation: UnitQuaternion<f64>, corner: V| UnitQuaternion::new_normalize(*rotation) * corner;
    // These give the directions of all faces and edges of a box.
    let of_box = |rotation| [V::zeros(), V::x(), V::y(), V::z()].map(|axis| turned(rotation, axis)).to_vec();
    Some(match shape {
        ShapeRef::Point(_) | ShapeRef::Sphere(_) => vec![],
        ShapeRef::Segment(s) => vec![V::zeros(), s.b() - s.a()],
        ShapeRef::Capsule(s) => vec![V::zeros(), s.b() - s.a()],
        ShapeRef::Triangle(s) => vec![V::zeros(), s.b() - s.a(), s.c() - s.a()],
        ShapeRef::Aabb(_) => of_box(UnitQuaternion::identity()),
        ShapeRef::Obb(s) => of_box(s.rotation()),
        ShapeRef::ConvexHull(s) => s.vertices().iter().map(|v| turned(s.pose().rotation, v.coords)).collect(),
        ShapeRef::Rounded(s) => corners(s.shape().as_shape_ref())?,
        _ => return None,
    })
}

/// Unit vectors across any two chords of two polytopes. The shallowest way out is along one of them.
pub fn separating_axes(shapes: [ShapeRef<f64>; 2]) -> Vec<V> {
    let [Some(a), Some(b)] = shapes.map(corners) else { return Vec::new() };
    let pairs = |count: usize| (0..count).flat_map(|j| (0..j).map(move |i| (i, j)));
    let chords_of =
        |corners: &[V]| pairs(corners.len()).map(|(i, j)| corners[j] - corners[i]).collect::<Vec<_>>();
    let chords = [chords_of(&a), chords_of(&b)].concat();
    let axes = pairs(chords.len()).filter_map(|(i, j)| chords[i].cross(&chords[j]).try_normalize(1e-100));
    axes.flat_map(|axis| [axis, -axis]).collect()
}
