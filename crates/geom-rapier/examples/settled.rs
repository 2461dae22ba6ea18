//! Times `Scene::update_contacts` beside Rapier's own broad and narrow phases, on a pile that has settled in Rapier.
//!
//! `cargo run --release -p geom-rapier --example settled [bodies]`
//!
//! Rapier is timed by its own clock. The scene gets the same poses after each step, and its time includes posing every
//! shape and `replace_many`.

use fastrand::Rng;
use geom_engine::nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};
use geom_engine::{
    Aabb, AnyShape, Capsule, ContactOptions, ConvexHull, Cylinder, Filter, Scene, ShapeId, Sphere, Transform,
};
use rapier3d::prelude::*;
use std::error::Error;
use std::time::Instant;

const LAYERS: usize = 8;
const SPACING: f32 = 1.1;
const SETTLING_STEPS: usize = 900;
const WARMING_STEPS: usize = 20;
const TIMED_STEPS: usize = 100;

/// The same pile in both libraries.
struct Pile {
    world: PhysicsWorld,
    scene: Scene<AnyShape<f32>>,
    bodies: Vec<Body>,
}

struct Body {
    handle: RigidBodyHandle,
    id: ShapeId,
    /// In its own frame.
    shape: AnyShape<f32>,
}

fn any_vector(rng: &mut Rng) -> Vector {
    Vector::new(rng.f32(), rng.f32(), rng.f32()) * 2.0 - Vector::ONE
}

fn block(center: Vector, half: Vector) -> Result<(ColliderBuilder, AnyShape<f32>), Box<dyn Error>> {
    let ours = Aabb::from_center_half_extents(center.to_array().into(), half.to_array().into())?;
    Ok((ColliderBuilder::cuboid(half.x, half.y, half.z).translation(center), ours.into()))
}

fn any_shape(rng: &mut Rng) -> Result<(ColliderBuilder, AnyShape<f32>), Box<dyn Error>> {
    let top = Point3::new(0.0, 0.3, 0.0);
    Ok(match rng.usize(..5) {
        0 => (ColliderBuilder::ball(0.35), Sphere::new(Point3::origin(), 0.35)?.into()),
        1 => (ColliderBuilder::capsule_y(top.y, 0.2), Capsule::new(-top, top, 0.2)?.into()),
        2 => (ColliderBuilder::cylinder(top.y, 0.3), Cylinder::new(-top, top, 0.3)?.into()),
        3 => block(Vector::ZERO, Vector::new(0.35, 0.3, 0.25))?,
        _ => {
            let corners: Vec<_> =
                (0..24).map(|_| any_vector(rng).normalize() * Vector::new(0.5, 0.35, 0.4)).collect();
            let ours =
                ConvexHull::new(&corners.iter().map(|corner| corner.to_array().into()).collect::<Vec<_>>())?;
            (ColliderBuilder::convex_hull(&corners).ok_or("a flat rock")?, ours.into())
        }
    })
}

impl Pile {
    /// Balls, capsules, cylinders, boxes and hulls, about to drop into a bin. None may sleep.
    fn new(count: usize) -> Result<Self, Box<dyn Error>> {
        let (mut world, mut scene, rng) = (PhysicsWorld::new(), Scene::new(), &mut Rng::with_seed(1));
        let side = (count / LAYERS).isqrt().max(1);
        let half = 0.5 * SPACING * side as f32 + 0.5;
        let walls = [Vector::X, -Vector::X, Vector::Z, -Vector::Z]
            .map(|outward| (outward * half, Vector::new(half, 20.0, half) - outward.abs() * (half - 0.5)));
        for (center, half) in walls.into_iter().chain([(Vector::Y * -0.5, Vector::new(half, 0.5, half))]) {
            let (theirs, ours) = block(center, half)?;
            world.insert_collider(theirs, None);
            scene.insert_with(ours, Filter::STATIC)?;
        }
        let mut bodies = Vec::new();
        for place in 0..count {
            let [x, z] = [place % side, place / side % side].map(|i| i as f32 - 0.5 * (side - 1) as f32);
            let at = Vector::new(x, 0.5 + (place / (side * side)) as f32, z) * SPACING;
            let start = RigidBodyBuilder::dynamic().translation(at).rotation(any_vector(rng) * 3.0);
            let (theirs, shape) = any_shape(rng)?;
            let (handle, _) = world.insert(start.can_sleep(false).angular_damping(0.5), theirs);
            bodies.push(Body { handle, id: scene.insert(shape.clone())?, shape });
        }
        world.physics_pipeline.counters.enable();
        Ok(Self { world, scene, bodies })
    }

    /// One step of each. Returns Rapier's milliseconds and ours.
    fn step(&mut self, options: ContactOptions<f32>) -> Result<[f64; 2], Box<dyn Error>> {
        self.world.step();
        let counters = &self.world.physics_pipeline.counters;
        let theirs = counters.broad_phase_time_ms()
            + counters.cd.final_broad_phase_time.time_ms()
            + counters.narrow_phase_time_ms();
        let pose = |body: &Body| {
            let pose = self.world.bodies[body.handle].position();
            let rotation = UnitQuaternion::new_unchecked(Quaternion::from(pose.rotation.to_array()));
            Isometry3::from_parts(Vector3::from(pose.translation.to_array()).into(), rotation)
        };
        let poses: Vec<_> = self.bodies.iter().map(pose).collect();

        let start = Instant::now();
        let moved =
            self.bodies.iter().zip(&poses).map(|(body, pose)| (body.id, body.shape.transformed(pose)));
        self.scene.replace_many(moved)?;
        self.scene.update_contacts(options);
        Ok([theirs, start.elapsed().as_secs_f64() * 1e3])
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut pile = Pile::new(std::env::args().nth(1).map_or(Ok(10_000), |count| count.parse())?)?;
    (0..SETTLING_STEPS).for_each(|_| pile.world.step());
    let speeds = pile.bodies.iter().map(|body| pile.world.bodies[body.handle].linvel().length().into());
    println!("The median body moves at {:.2} mm/s.\n", 1e3 * median(speeds.collect()));

    let parameters = pile.world.integration_parameters;
    let margin = parameters.prediction_distance();
    println!(
        "| Rapier recycles | our tolerance | Rapier ms | ours ms | ratio | pairs in contact: ours / Rapier's |"
    );
    println!("|---|--:|--:|--:|--:|---|");
    for (recycles, tolerance) in [(true, 0.001), (true, 0.0), (false, 0.0)] {
        pile.world.integration_parameters.contact_recycling = recycles;
        let options = ContactOptions::default().with_margin(margin).with_tolerance(tolerance);
        let times =
            (0..WARMING_STEPS + TIMED_STEPS).map(|_| pile.step(options)).collect::<Result<Vec<_>, _>>()?;
        let of = |value: fn(&[f64; 2]) -> f64| median(times[WARMING_STEPS..].iter().map(value).collect());
        let theirs =
            pile.world.narrow_phase.contact_pairs().filter(|pair| pair.has_any_active_contact()).count();
        println!(
            "| {} | {} mm | {:.2} | {:.2} | {:.2} | {} / {theirs} |",
            if recycles { "yes" } else { "no" },
            tolerance * 1e3,
            of(|times| times[0]),
            of(|times| times[1]),
            of(|times| times[0] / times[1]),
            pile.scene.contacts().len(),
        );
    }
    Ok(())
}
