//! The labelled pairs in `vectors/`, whose README gives the format.

use geom_engine::nalgebra::Quaternion;
use geom_engine::prelude::*;

/// The 28 pairs of the seven basic shapes.
pub const BASIC: &str = include_str!("../vectors/basic.txt");
/// The pairs that half-spaces, triangles, capsules and hulls add.
pub const CONVEX: &str = include_str!("../vectors/convex.txt");
/// Inputs of kinds that other libraries have got wrong.
pub const REPORTED: &str = include_str!("../vectors/reported.txt");

/// One line of a file.
#[derive(Debug, Clone)]
pub struct Case {
    /// The whole line.
    pub line: &'static str,
    /// Whether the line is for `f32`.
    pub is_single: bool,
    /// The family, or in [`REPORTED`] the query.
    pub family: &'static str,
    /// `hit` or `miss`, or in [`REPORTED`] the expected value.
    pub label: &'static str,
    /// The distance, or in [`REPORTED`] the tolerance.
    pub number: f64,
    /// The name and numbers of each shape, and of a displacement.
    pub parts: Vec<(&'static str, Vec<f64>)>,
}

/// The lines of a file.
pub fn cases(file: &'static str) -> impl Iterator<Item = Case> {
    let number = |word: &str| word.parse::<f64>().expect("a number");
    file.lines().map(move |line| {
        let mut fields = line.split('|').map(|field| field.split_whitespace().collect::<Vec<_>>());
        let head = fields.next().expect("a head");
        let parts =
            fields.map(|words| (words[0], words[1..].iter().copied().map(number).collect())).collect();
        Case {
            line,
            is_single: head[0] == "f32",
            family: head[1],
            label: head[2],
            number: number(head[3]),
            parts,
        }
    })
}

impl Case {
    /// The two shapes, with their numbers rounded to `T`.
    pub fn shapes<T: Real>(&self) -> [AnyShape<T>; 2] {
        [0, 1].map(|i| shape(self.parts[i].0, &self.parts[i].1).expect("a valid shape"))
    }
}

fn shape<T: Real>(name: &str, numbers: &[f64]) -> Result<AnyShape<T>, Error> {
    let n: Vec<T> = numbers.iter().map(|&x| T::of(x)).collect();
    let p: Vec<Point3<T>> = n.chunks_exact(3).map(Point3::from_slice).collect();
    Ok(match name {
        "point" => p[0].into(),
        "segment" => Segment::new(p[0], p[1])?.into(),
        "ray" => Ray::new(p[0], p[1].coords)?.into(),
        "plane" => Plane::new(p[0], p[1].coords)?.into(),
        "halfspace" => HalfSpace::new(p[0], p[1].coords)?.into(),
        "sphere" => Sphere::new(p[0], n[3])?.into(),
        "capsule" => Capsule::new(p[0], p[1], n[6])?.into(),
        "cylinder" => Cylinder::new(p[0], p[1], n[6])?.into(),
        "aabb" => Aabb::new(p[0], p[1])?.into(),
        "obb" => Obb::new(
            p[0],
            p[1].coords,
            UnitQuaternion::new_unchecked(Quaternion::new(n[9], n[6], n[7], n[8])),
        )?
        .into(),
        "triangle" => Triangle::new(p[0], p[1], p[2])?.into(),
        "hull" => ConvexHull::new(&p)?.into(),
        _ => panic!("no shape is called {name}"),
    })
}
