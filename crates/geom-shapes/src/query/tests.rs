//! Keeps the table of pairs in the manual true, by asking the engine which way each pair goes.

use super::fast;
use crate::parts::View;
use crate::shapes::AsShapeRef;
use crate::shapes::built_in::{
    Aabb, Capsule, Cone, ConvexHull, Cylinder, Ellipsoid, HalfSpace, Line, Obb, Plane, Ray, Segment, Sphere,
    TaperedCapsule, Triangle,
};
use crate::shapes::{AnyShape, Convex};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use geom_convex::pair::{Method, Pair};
use geom_core::internal::V;
use geom_core::{Error, Transform};
use nalgebra::{Isometry3, Point3, UnitQuaternion};

extern crate std;

fn samples() -> Result<Vec<(&'static str, AnyShape<f64>)>, Error> {
    let (a, b, c, d) = (
        Point3::new(0.1, 0.2, 0.3),
        Point3::new(1.0, 0.3, 0.1),
        Point3::new(0.2, 1.1, 0.4),
        Point3::new(0.3, 0.1, 1.2),
    );
    let (half, turn) = (V::new(0.5, 0.4, 0.3), UnitQuaternion::from_euler_angles(0.1, 0.2, 0.3));
    Ok(Vec::from([
        ("Point", a.into()),
        ("Sphere", Sphere::new(a, 0.3)?.into()),
        ("Segment", Segment::new(a, b)?.into()),
        ("Capsule", Capsule::new(a, b, 0.3)?.into()),
        ("Ray", Ray::new(a, b - a)?.into()),
        ("Line", Line::new(a, b - a)?.into()),
        ("Triangle", Triangle::new(a, b, c)?.into()),
        ("Aabb", Aabb::from_center_half_extents(a, half)?.into()),
        ("Obb", Obb::new(a, half, turn)?.into()),
        ("Hull", ConvexHull::new(&[a, b, c, d])?.into()),
        ("Cylinder", Cylinder::new(a, b, 0.3)?.into()),
        ("Cone", Cone::new(a, b, 0.3)?.into()),
        ("Tapered", TaperedCapsule::new(a, b, 0.3, 0.1)?.into()),
        ("Ellipsoid", Ellipsoid::new(a, half, turn)?.into()),
        ("Custom", Convex::new(Sphere::new(a, 0.3)?)?.into()),
        ("Plane", Plane::new(a, b - a)?.into()),
        ("HalfSpace", HalfSpace::new(a, b - a)?.into()),
    ]))
}

fn methods(a: &AnyShape<f64>, b: &AnyShape<f64>) -> Option<String> {
    let b = b.transformed(&Isometry3::new(V::new(3.0, 4.0, 5.0), V::new(0.7, -0.4, 1.1)));
    let (View::Convex(first), View::Convex(second)) = (a.as_shape_ref().view(), b.as_shape_ref().view())
    else {
        return None;
    };
    let pair = Pair::new(&first, &second);
    let has_filter = fast::verdict(a.as_shape_ref(), b.as_shape_ref()).is_some() || pair.is_filtered();
    let verdict = if has_filter { 'F' } else { 'G' };
    let measure = match pair.method() {
        Method::ClosedForm => 'C',
        Method::SeparatingAxes => 'S',
        Method::Iteration => 'G',
    };
    Some(format!("{verdict}{measure}{}", if pair.is_exact() { "" } else { "~" }))
}

#[test]
fn the_table_of_pairs_is_true() {
    let shapes = samples().unwrap();
    let row = |first: &str, cells: Vec<String>| format!("| {first} | {} |\n", cells.join(" | "));
    let mut table = row("", shapes.iter().map(|(name, _)| name.to_string()).collect())
        + &"|---".repeat(shapes.len() + 1)
        + "|\n";
    for (name, a) in &shapes {
        table += &row(name, shapes.iter().map(|(_, b)| methods(a, b).unwrap()).collect());
    }
    let page = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../../docs/pairs.md")).unwrap();
    assert!(page.replace('\r', "").contains(&table), "docs/pairs.md should hold:\n{table}");
}
