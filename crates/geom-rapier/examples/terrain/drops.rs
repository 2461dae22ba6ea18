//! The scene: bodies of one kind tumble onto a triangle mesh.

use super::bridge;
use super::rapier::prelude::*;
use fastrand::Rng;
use geom_engine::nalgebra::Point3;

pub const BODIES: usize = 64;
const STEPS: usize = 240;
/// The terrain has this many cells along each side, each half a metre wide.
const CELLS: u32 = 80;
/// A body has fallen through if its centre is this far under the surface.
const UNDER: Real = 0.5;
/// A body has gained energy if it could rise this much higher than it could at some earlier time.
const GAIN: Real = 0.1;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NarrowPhaseOf {
    Parry,
    Engine,
}

impl NarrowPhaseOf {
    pub fn world(self) -> PhysicsWorld {
        let mut world = PhysicsWorld::new();
        if self == Self::Engine {
            world.narrow_phase = bridge::narrow_phase();
        }
        world
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Terrain {
    Smooth,
    Rough,
}

impl Terrain {
    pub const ALL: [Self; 2] = [Self::Smooth, Self::Rough];

    pub fn collider(self, rng: &mut Rng) -> ColliderBuilder {
        let roughness = match self {
            Self::Smooth => 0.0,
            Self::Rough => 0.15,
        };
        grid(CELLS, 0.5, |x, z| 0.4 * (0.7 * x).sin() * (0.5 * z).cos() + roughness * signed(rng))
    }
}

#[derive(Debug, Clone, Copy)]
pub enum Body {
    Box,
    Plank,
    Pole,
    Cylinder,
    Cone,
    Hull,
    Table,
    SolidMesh,
}

impl Body {
    pub const ALL: [Self; 8] = [
        Self::Box,
        Self::Plank,
        Self::Pole,
        Self::Cylinder,
        Self::Cone,
        Self::Hull,
        Self::Table,
        Self::SolidMesh,
    ];

    /// One of Rapier's own colliders, except that only the engine has solid meshes.
    pub fn collider(self, narrow_phase: NarrowPhaseOf, rng: &mut Rng) -> ColliderBuilder {
        match self {
            Self::Box => ColliderBuilder::cuboid(0.4, 0.3, 0.25),
            Self::Plank => ColliderBuilder::cuboid(1.2, 0.025, 0.12),
            Self::Pole => ColliderBuilder::capsule_x(1.2, 0.04),
            Self::Cylinder => ColliderBuilder::cylinder(0.4, 0.3),
            Self::Cone => ColliderBuilder::cone(0.4, 0.35),
            Self::Hull => ColliderBuilder::convex_hull(&rock(rng)).expect("a rock has a volume"),
            Self::Table => {
                let part = |x, y, z, half: Vector| {
                    (Pose::translation(x, y, z), SharedShape::cuboid(half.x, half.y, half.z))
                };
                let leg = |[x, z]: [Real; 2]| part(x, -0.05, z, Vector::new(0.04, 0.3, 0.04));
                let legs = [[-0.5, -0.3], [-0.5, 0.3], [0.5, 0.3], [0.5, -0.3]].map(leg);
                ColliderBuilder::compound(
                    [&legs[..], &[part(0.0, 0.3, 0.0, Vector::new(0.6, 0.05, 0.4))]].concat(),
                )
            }
            Self::SolidMesh => solid_mesh(narrow_phase, &rock(rng)),
        }
    }
}

fn rock(rng: &mut Rng) -> Vec<Vector> {
    (0..24).map(|_| any_vector(rng).normalize() * Vector::new(0.5, 0.35, 0.4)).collect()
}

pub fn solid_mesh(narrow_phase: NarrowPhaseOf, corners: &[Vector]) -> ColliderBuilder {
    let corners: Vec<Point3<Real>> = corners.iter().map(|corner| corner.to_array().into()).collect();
    let hull = geom_engine::ConvexHull::new(&corners).expect("the corners are finite");
    let triangles = hull.triangles().to_vec();
    if narrow_phase == NarrowPhaseOf::Parry {
        let vertices = hull.vertices().iter().map(|vertex| Vector::from_array((*vertex).into())).collect();
        return ColliderBuilder::trimesh(vertices, triangles).expect("a hull has triangles");
    }
    geom_engine::TriMesh::new_solid(hull.vertices().to_vec(), triangles)
        .and_then(bridge::collider)
        .expect("a hull is closed")
}

/// A mesh of square cells around the origin.
pub fn grid(cells: u32, spacing: Real, mut height: impl FnMut(Real, Real) -> Real) -> ColliderBuilder {
    let row = cells + 1;
    let along = |i: u32| (i as Real - cells as Real / 2.0) * spacing;
    let vertex = |k: u32| Vector::new(along(k % row), height(along(k % row), along(k / row)), along(k / row));
    let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let triangles = corners.flat_map(|k| [[k, k + row, k + row + 1], [k, k + row + 1, k + 1]]).collect();
    ColliderBuilder::trimesh((0..row * row).map(vertex).collect(), triangles).expect("a grid has triangles")
}

/// From -1 to 1.
pub fn signed(rng: &mut Rng) -> Real {
    Real::from(rng.i16(..)) / -Real::from(i16::MIN)
}

pub fn any_vector(rng: &mut Rng) -> Vector {
    Vector::new(signed(rng), signed(rng), signed(rng))
}

/// How many bodies went wrong.
#[derive(Debug, Clone, Copy, Default)]
pub struct Outcome {
    pub fell: usize,
    pub gained: usize,
}

/// What is known of one body so far.
struct Record {
    handle: RigidBodyHandle,
    height: Real,
    held_back: Real,
    least_energy: Real,
    has_fallen: bool,
    has_gained: bool,
}

pub fn drop_bodies(narrow_phase: NarrowPhaseOf, terrain: Terrain, body: Body, seed: u64) -> Outcome {
    let mut rng = Rng::with_seed(seed);
    let mut world = narrow_phase.world();
    let ground = world.insert_collider(terrain.collider(&mut rng), None);
    // The bodies meet only the ground, so that none gets energy from another.
    let groups = InteractionGroups::all().with_memberships(Group::GROUP_2).with_filter(Group::GROUP_1);
    let mut insert = |place: usize| {
        let [x, z] = [place % 8, place / 8].map(|i| 3.0 * i as Real - 10.5);
        let start = RigidBodyBuilder::dynamic()
            .translation(Vector::new(x, 3.0, z) + any_vector(&mut rng))
            .rotation(any_vector(&mut rng) * 3.0)
            .angvel(any_vector(&mut rng) * 2.0);
        let (handle, _) = world.insert(start, body.collider(narrow_phase, &mut rng).collision_groups(groups));
        Record {
            handle,
            height: Real::INFINITY,
            held_back: 0.0,
            least_energy: Real::INFINITY,
            has_fallen: false,
            has_gained: false,
        }
    };
    let mut records: Vec<Record> = (0..BODIES).map(&mut insert).collect();

    let dt = world.integration_parameters.dt;
    for _ in 0..STEPS {
        world.step();
        for record in &mut records {
            let body = &world.bodies[record.handle];
            let center = body.center_of_mass();
            // Continuous collision holds a fast body back from where its velocity would take it. That is no push.
            if body.is_ccd_active() {
                record.held_back += (center.y - record.height - body.linvel().y * dt).max(0.0);
            }
            record.height = center.y;
            let energy =
                center.y - record.held_back + body.kinetic_energy() / (body.mass() * -world.gravity.y);
            record.has_gained |= energy > record.least_energy + GAIN;
            record.least_energy = record.least_energy.min(energy);
            let upward = Ray::new(center + Vector::Y * UNDER, Vector::Y);
            record.has_fallen |= world.colliders[ground].shape().intersects_local_ray(&upward, Real::MAX);
        }
    }
    let count = |is_wrong: fn(&&Record) -> bool| records.iter().filter(is_wrong).count();
    Outcome { fell: count(|record| record.has_fallen), gained: count(|record| record.has_gained) }
}
