//! Convex shapes, in the form of every library.

use super::T;
use super::math::{FRAC_PI_2, Point, Pose, Rotation, Vector, pose, shift};
use super::parry_crate::shape as parry_shape;
use super::peers::{box3d, jolt, parry};
use super::random::Random;
use geom_engine::prelude::*;

/// The margin of manifolds on all sides. Box3D fixes it here, and it is Jolt's default.
pub const MARGIN: T = 0.02;
/// The number of models of each kind, which all instances share.
pub const MODELS: usize = 64;
/// Jolt's default convex radius.
const ROUNDING: T = 0.05;

/// One shape about its own origin. Capsules and cylinders lie along y.
pub struct Model<K: Kind> {
    pub ours: K,
    /// Puts the model above the plane y = 0, with a flat part of it in that plane, near the origin.
    pub standing: Pose,
    parry: K::Parry,
    jolt: jolt::Shape,
    jolt_rounded: jolt::Shape,
    box3d: Option<box3d::Shape>,
}

pub trait Kind: Shape<Scalar = T> + Transform<Output = Self> + 'static {
    const NAME: &str;
    type Parry: parry_shape::Shape + parry_shape::SupportMap;

    fn draw(random: &mut Random) -> Model<Self>;

    fn models() -> Vec<Model<Self>> {
        let mut random = Random::new(Self::NAME);
        (0..MODELS).map(|_| Self::draw(&mut random)).collect()
    }
}

impl Kind for Sphere<T> {
    const NAME: &str = "sphere";
    type Parry = parry_shape::Ball;

    fn draw(random: &mut Random) -> Model<Self> {
        let radius = random.between(0.25, 1.0);
        Model {
            ours: Self::new(Point::origin(), radius).unwrap(),
            standing: shift(Vector::y() * radius),
            parry: Self::Parry::new(radius),
            jolt: jolt::Shape::sphere(radius),
            jolt_rounded: jolt::Shape::sphere(radius),
            box3d: Some(box3d::Shape::capsule(0.0, radius)),
        }
    }
}

impl Kind for Capsule<T> {
    const NAME: &str = "capsule";
    type Parry = parry_shape::Capsule;

    fn draw(random: &mut Random) -> Model<Self> {
        let (half_height, radius) = (random.between(0.25, 1.0), random.between(0.2, 0.6));
        let top = Point::new(0.0, half_height, 0.0);
        Model {
            ours: Self::new(-top, top, radius).unwrap(),
            standing: pose(Vector::y() * radius, Rotation::new(Vector::z() * FRAC_PI_2)),
            parry: Self::Parry::new_y(half_height, radius),
            jolt: jolt::Shape::capsule(half_height, radius),
            jolt_rounded: jolt::Shape::capsule(half_height, radius),
            box3d: Some(box3d::Shape::capsule(half_height, radius)),
        }
    }
}

impl Kind for Cylinder<T> {
    const NAME: &str = "cylinder";
    type Parry = parry_shape::Cylinder;

    fn draw(random: &mut Random) -> Model<Self> {
        let (half_height, radius) = (random.between(0.25, 1.0), random.between(0.2, 0.6));
        let top = Point::new(0.0, half_height, 0.0);
        Model {
            ours: Self::new(-top, top, radius).unwrap(),
            standing: shift(top.coords),
            parry: Self::Parry::new(half_height, radius),
            jolt: jolt::Shape::cylinder(half_height, radius, 0.0),
            jolt_rounded: jolt::Shape::cylinder(half_height, radius, ROUNDING),
            box3d: None,
        }
    }
}

impl Kind for Obb<T> {
    const NAME: &str = "box";
    type Parry = parry_shape::Cuboid;

    fn draw(random: &mut Random) -> Model<Self> {
        let half_extents = random.half_extents();
        Model {
            ours: Self::new(Point::origin(), half_extents, Rotation::identity()).unwrap(),
            standing: shift(Vector::y() * half_extents.y),
            parry: Self::Parry::new(parry::vector(&half_extents)),
            jolt: jolt::Shape::cuboid(&half_extents, 0.0),
            jolt_rounded: jolt::Shape::cuboid(&half_extents, ROUNDING),
            box3d: Some(box3d::Shape::cuboid(&half_extents)),
        }
    }
}

impl Kind for ConvexHull<T> {
    const NAME: &str = "hull";
    type Parry = parry_shape::ConvexPolyhedron;

    fn draw(random: &mut Random) -> Model<Self> {
        let points = random.hull_points();
        let ours = Self::new(&points).unwrap();
        Model {
            standing: on_a_large_face(&ours, random),
            parry: Self::Parry::from_convex_mesh(parry::points(ours.vertices()), ours.triangles()).unwrap(),
            jolt: jolt::Shape::hull(&points, 0.0),
            jolt_rounded: jolt::Shape::hull(&points, ROUNDING),
            box3d: Some(box3d::Shape::hull(&points)),
            ours,
        }
    }
}

/// Stands a hull on the largest of four random faces.
fn on_a_large_face(hull: &ConvexHull<T>, random: &mut Random) -> Pose {
    let (vertices, triangles) = (hull.vertices(), hull.triangles());
    let normal = |[a, b, c]: &[Vector; 3]| (b - a).cross(&(c - a));
    let faces = (0..4).map(|_| triangles[random.index(triangles.len())].map(|i| vertices[i as usize].coords));
    let face = faces.max_by(|a, b| normal(a).norm().total_cmp(&normal(b).norm())).unwrap();

    let middle = face.iter().sum::<Vector>() / 3.0;
    let inside = vertices.iter().map(|vertex| vertex.coords).sum::<Vector>() / vertices.len() as T;
    let outward = normal(&face) * normal(&face).dot(&(middle - inside)).signum();
    let rotation = Rotation::rotation_between(&outward, &-Vector::y()).unwrap();
    pose(-(rotation * middle), rotation)
}

/// Which model, and where.
#[derive(Clone, Copy)]
pub struct Placement {
    pub model: usize,
    pub pose: Pose,
}

impl Placement {
    pub fn of_any_model(pose: Pose, random: &mut Random) -> Self {
        Self { model: random.index(MODELS), pose }
    }

    pub fn moved(self, motion: &Pose) -> Self {
        Self { pose: motion * self.pose, ..self }
    }

    pub fn ours<K: Kind>(&self, models: &[Model<K>]) -> K {
        models[self.model].ours.transformed(&self.pose)
    }
}

/// Placed models. Each library has its own list, so that none reads through the memory of another.
pub struct Instances<'a, K: Kind> {
    /// Each model, and the pose that makes it the shape in `ours`.
    pub unposed: Vec<(&'a K, Pose)>,
    pub ours: Vec<K>,
    pub parry: Vec<parry::Placed<'a, K::Parry>>,
    pub jolt: Vec<jolt::Placed<'a>>,
    pub jolt_rounded: Vec<jolt::Placed<'a>>,
    /// Empty for a kind that Box3D does not have.
    pub box3d: Vec<box3d::Placed>,
}

impl<'a, K: Kind> Instances<'a, K> {
    pub fn new(models: &'a [Model<K>], placements: impl IntoIterator<Item = Placement>) -> Self {
        let placed: Vec<_> = placements.into_iter().map(|at| (&models[at.model], at.pose)).collect();
        Self {
            unposed: placed.iter().map(|(model, pose)| (&model.ours, *pose)).collect(),
            ours: placed.iter().map(|(model, pose)| model.ours.transformed(pose)).collect(),
            parry: placed.iter().map(|(model, pose)| parry::Placed::new(&model.parry, pose)).collect(),
            jolt: placed.iter().map(|(model, pose)| model.jolt.at(pose)).collect(),
            jolt_rounded: placed.iter().map(|(model, pose)| model.jolt_rounded.at(pose)).collect(),
            box3d: placed.iter().filter_map(|(model, pose)| Some(model.box3d?.at(pose))).collect(),
        }
    }
}
