//! Convex shapes on the terrain, as the bodies and characters of a game.

use super::T;
use super::math::{Point, Pose, Rotation, Vector, pose, shift};
use super::meshes::{Meshes, above_terrain};
use super::models::{Instances, Kind, MARGIN, Model, Placement};
use super::peers::{jolt, native_side, parry};
use super::random::Random;
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::{Capsule, ConvexHull, Manifolds, Obb, Sphere, Sweep, TriMesh};

pub const SHAPES: usize = 512;
/// How deep the shapes lie in the ground, for contacts and manifolds.
pub const DEPTH: T = 0.02;

/// A move that starts `height` above the ground and ends as much lower.
pub struct Stride {
    pub height: T,
    length: T,
}

pub const STRIDE: Stride = Stride { height: 0.1, length: 0.3 };
pub const LONG_STRIDE: Stride = Stride { height: 1.0, length: 10.0 };

impl Stride {
    /// One for each shape, in any heading.
    pub fn motions(&self) -> Vec<Vector> {
        let mut random = Random::new("strides");
        (0..SHAPES).map(|_| random.yaw() * Vector::new(self.length, -self.height, 0.0)).collect()
    }
}

pub trait OnTerrain: Kind + Manifolds<TriMesh<T>> + Sweep<TriMesh<T>> {}
impl<K: Kind + Manifolds<TriMesh<T>> + Sweep<TriMesh<T>>> OnTerrain for K {}

pub fn add(rows: &mut Workloads) {
    add_for::<Sphere<T>>(rows);
    add_for::<Capsule<T>>(rows);
    rows.add("terrain/capsule/long-sweep", |row| sweep::<Capsule<T>>(row, Meshes::terrain(), LONG_STRIDE));
    add_for::<Obb<T>>(rows);
    add_for::<ConvexHull<T>>(rows);
}

fn add_for<K: OnTerrain>(rows: &mut Workloads) {
    rows.add(format!("terrain/{}/contact", K::NAME), |row| contact::<K>(row, Meshes::terrain()));
    rows.add(format!("terrain/{}/manifolds", K::NAME), |row| manifolds::<K>(row, Meshes::terrain()));
    rows.add(format!("terrain/{}/sweep", K::NAME), |row| sweep::<K>(row, Meshes::terrain(), STRIDE));
}

/// Shapes dropped until they touch, and then raised by `height`. Capsules stand upright, as characters do.
pub fn landed<'a, K: Kind + Sweep<G>, G>(
    models: &'a [Model<K>],
    ground: &G,
    above: fn(T, &mut Random) -> Point,
    height: T,
) -> Instances<'a, K> {
    let mut random = Random::new("shapes on the terrain");
    let fall = Vector::y() * -8.0;
    let land = |_| {
        let rotation = if K::NAME == Capsule::NAME { Rotation::identity() } else { random.rotation() };
        let start = Placement::of_any_model(pose(above(4.0, &mut random).coords, rotation), &mut random);
        let impact = start.ours(models).sweep(&fall, ground).expect("the shape lands");
        start.moved(&shift(fall * impact.time + Vector::y() * height))
    };
    Instances::new(models, (0..SHAPES).map(land))
}

fn contact<K: OnTerrain>(row: Row, terrain: &Meshes) {
    let models = K::models();
    let shapes = landed(&models, &terrain.ours, above_terrain, -DEPTH);
    let jolt_ground = terrain.jolt.at(&Pose::identity());
    let parry_ground = parry::Placed::new(&terrain.parry, &Pose::identity());
    let sides = vec![
        Side::new("ours", |i| {
            Answer::hit(shapes.ours[i].contact(&terrain.ours, 0.0), |contact| contact.depth)
        }),
        native_side("Jolt", |i| jolt::contact(&shapes.jolt[i], &jolt_ground)),
        Side::new("parry", |i| parry::dispatched_contact(&parry_ground, &shapes.parry[i])),
    ];
    row.run(SHAPES, sides);
}

fn manifolds<K: OnTerrain>(row: Row, terrain: &Meshes) {
    let models = K::models();
    let shapes = landed(&models, &terrain.ours, above_terrain, -DEPTH);
    let ground = terrain.jolt.at(&Pose::identity());
    let (mut found, mut scratch) = (Vec::new(), parry::MeshContacts::default());
    let mut kept: Vec<_> = (0..SHAPES).map(|_| parry::MeshContacts::default()).collect();
    let sides = vec![
        Side::new("ours", |i| {
            shapes.ours[i].manifolds(&terrain.ours, MARGIN, &mut found);
            Answer::manifolds(&found)
        }),
        native_side("Jolt", |i| jolt::manifolds(&shapes.jolt[i], &ground, MARGIN)),
        native_side("Jolt rounded", |i| jolt::manifolds(&shapes.jolt_rounded[i], &ground, MARGIN)).unlike(),
        Side::new("parry", |i| scratch.cold(&terrain.parry, &shapes.parry[i])),
        Side::new("parry warm", |i| kept[i].warm(&terrain.parry, &shapes.parry[i])).unlike(),
    ];
    row.run(SHAPES, sides);
}

fn sweep<K: OnTerrain>(row: Row, terrain: &Meshes, stride: Stride) {
    let models = K::models();
    let shapes = landed(&models, &terrain.ours, above_terrain, stride.height);
    let motions = stride.motions();
    let jolt_ground = terrain.jolt.at(&Pose::identity());
    let sides = vec![
        Side::new("ours", |i| Answer::hit(shapes.ours[i].sweep(&motions[i], &terrain.ours), |hit| hit.time)),
        native_side("Jolt", |i| jolt::sweep(&shapes.jolt[i], &motions[i], &jolt_ground)),
        Side::new("parry", |i| parry::mesh_sweep(&terrain.parry, &shapes.parry[i], &motions[i])),
        native_side("Box3D with slop", |i| terrain.box3d.sweep(&shapes.box3d[i], &motions[i])).unlike(),
    ];
    row.run(SHAPES, sides);
}
