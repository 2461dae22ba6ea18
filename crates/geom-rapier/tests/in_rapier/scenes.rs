//! Bodies land, stack and slide.

use super::bridge;
use super::drops::NarrowPhaseOf::{Engine, Parry};
use super::drops::{Body, Terrain, any_vector, drop_bodies, grid, signed, solid_mesh};
use super::rapier::prelude::*;
use fastrand::Rng;
use geom_engine::nalgebra::{Point3, Vector3};
use geom_engine::{Convex, SupportMap};

pub struct Brick(pub Vector3<Real>);

impl SupportMap<Real> for Brick {
    fn support_point(&self, direction: &Vector3<Real>) -> Point3<Real> {
        self.0.zip_map(direction, Real::copysign).into()
    }
}

/// As tall and as wide as a unit cube.
struct Barrel;

impl SupportMap<Real> for Barrel {
    fn support_point(&self, direction: &Vector3<Real>) -> Point3<Real> {
        let rim = direction.xz().try_normalize(0.0).unwrap_or_default() * 0.5;
        Point3::new(rim.x, Real::copysign(0.5, direction.y), rim.y)
    }
}

fn cube_corners() -> Vec<Vector> {
    (0..8_u8).map(|k| Vector::from_array([0, 1, 2].map(|i| Real::from(k >> i & 1) - 0.5))).collect()
}

#[test]
fn none_falls_through_and_no_more_gain_energy_than_with_parry() {
    let seed = std::env::var("PROPTEST_RNG_SEED").map_or(1, |seed| seed.parse().unwrap());
    for terrain in Terrain::ALL {
        for body in Body::ALL {
            let [parry, engine] =
                [Parry, Engine].map(|narrow_phase| drop_bodies(narrow_phase, terrain, body, seed));
            assert!(
                engine.fell == 0 && engine.gained <= parry.gained,
                "{body:?} on {terrain:?}: {engine:?}, {parry:?}"
            );
        }
    }
}

#[test]
fn stacks_of_five_come_to_rest() {
    let noisy_hull = |noise: Real| {
        move |rng: &mut Rng| {
            let corners: Vec<_> =
                cube_corners().into_iter().map(|corner| corner + any_vector(rng) * noise).collect();
            ColliderBuilder::convex_hull(&corners).unwrap()
        }
    };
    let brick = bridge::collider(Convex::new(Brick(Vector3::repeat(0.5))).unwrap()).unwrap();
    let barrel = bridge::collider(Convex::new(Barrel).unwrap()).unwrap();
    type Maker<'a> = &'a dyn Fn(&mut Rng) -> ColliderBuilder;
    let kinds: [(&str, Maker); 9] = [
        ("boxes", &|_| ColliderBuilder::cuboid(0.5, 0.5, 0.5)),
        ("cylinders", &|_| ColliderBuilder::cylinder(0.5, 0.5)),
        ("hulls, 1e-6", &noisy_hull(1e-6)),
        ("hulls, 1e-5", &noisy_hull(1e-5)),
        ("hulls, 1e-4", &noisy_hull(1e-4)),
        ("hulls, 1e-3", &noisy_hull(1e-3)),
        ("custom boxes", &|_| brick.clone()),
        ("custom barrels", &|_| barrel.clone()),
        ("solid meshes", &|_| solid_mesh(Engine, &cube_corners())),
    ];
    for (name, collider) in kinds {
        for seed in 0..8 {
            let mut rng = Rng::with_seed(seed);
            let mut world = Engine.world();
            world.insert_collider(ColliderBuilder::cuboid(9.0, 0.5, 9.0).translation(Vector::Y * -0.5), None);
            let levels = [0.0, 1.0, 2.0, 3.0, 4.0].map(|level| {
                let at = Vector::new(0.03 * signed(&mut rng), 0.505 + 1.01 * level, 0.03 * signed(&mut rng));
                let yaw = if seed % 2 == 0 { 0.0 } else { signed(&mut rng) };
                let body =
                    RigidBodyBuilder::dynamic().translation(at).rotation(Vector::Y * yaw).can_sleep(false);
                world.insert(body, collider(&mut rng)).0
            });
            (0..300).for_each(|_| world.step());
            let top = &world.bodies[levels[4]];
            let (spin, height) = (top.angvel().length(), top.translation().y);
            assert!(
                spin < 0.02 && (height - 4.5).abs() < 0.05,
                "{name}, seed {seed}: {spin} rad/s at {height}"
            );
        }
    }
}

/// A robot's flange: a few centimetres high, and so all within Rapier's margin of the next.
#[test]
fn a_stack_of_small_bevelled_meshes_stays_upright() {
    let corner = |k: u8| {
        let (sin, cos) = (Real::from(k / 4) * 15.0).to_radians().sin_cos();
        let [radius, height] =
            [[0.028, 0.0], [0.033, 0.007], [0.033, 0.027], [0.028, 0.034]][usize::from(k % 4)];
        Vector::new(radius * cos, height, radius * sin)
    };
    let flange = solid_mesh(Engine, &(0..96).map(corner).collect::<Vec<_>>());
    let mut world = Engine.world();
    world.insert_collider(ColliderBuilder::cuboid(1.0, 0.5, 1.0).translation(Vector::Y * -0.5), None);
    let levels = [0.0, 1.0, 2.0].map(|level| {
        let body =
            RigidBodyBuilder::dynamic().translation(Vector::Y * (0.001 + 0.035 * level)).can_sleep(false);
        world.insert(body, flange.clone()).0
    });
    (0..90).for_each(|_| world.step());
    let top = &world.bodies[levels[2]];
    assert!(
        top.translation().distance(Vector::Y * 0.068) < 0.003 && top.angvel().length() < 0.02,
        "{:?}",
        top.position()
    );
}

#[test]
fn frictionless_bodies_glide_over_seams() {
    let tile = |k: u32| {
        let pose = Pose::translation((k / 4) as Real - 7.5, -0.5, (k % 4) as Real - 1.5);
        (pose, SharedShape::cuboid(0.5, 0.5, 0.5))
    };
    let floors = [
        ("mesh", grid(40, 0.5, |_, _| 0.0)),
        ("tiles", ColliderBuilder::compound((0..64).map(tile).collect())),
    ];
    let bodies = [
        ("box", ColliderBuilder::cuboid(0.5, 0.5, 0.5)),
        ("ball", ColliderBuilder::ball(0.5)),
        ("capsule", ColliderBuilder::capsule_z(0.4, 0.5)),
        ("cylinder", ColliderBuilder::cylinder(0.5, 0.4)),
        ("cone", ColliderBuilder::cone(0.5, 0.6)),
        ("hull", ColliderBuilder::convex_hull(&cube_corners()).unwrap()),
        ("custom barrel", bridge::collider(Convex::new(Barrel).unwrap()).unwrap()),
        ("solid mesh", solid_mesh(Engine, &cube_corners())),
    ];
    for (floor_name, floor) in floors {
        for (name, collider) in &bodies {
            for yaw in [0.0, 0.5] {
                let mut world = Engine.world();
                world.insert_collider(floor.clone().friction(0.0), None);
                let start = RigidBodyBuilder::dynamic()
                    .translation(Vector::new(-6.0, 0.5, -0.4))
                    .rotation(Vector::Y * yaw)
                    .linvel(Vector::new(5.0, 0.0, yaw));
                let (handle, _) = world.insert(start, collider.clone().friction(0.0));
                let mut highest: Real = 0.0;
                for _ in 0..120 {
                    world.step();
                    highest = highest.max(world.bodies[handle].translation().y);
                }
                let body = &world.bodies[handle];
                let (speed, way) = (body.linvel().x, body.translation().x + 6.0);
                assert!(
                    highest < 0.501 && speed > 4.85 && way > 9.7,
                    "{name} on {floor_name}: {highest}, {speed} m/s, {way} m"
                );
            }
        }
    }
}
