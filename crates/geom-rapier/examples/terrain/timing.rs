//! The time of the whole narrow phase, by Rapier's own clock.

use crate::drops::{Body, NarrowPhaseOf, Terrain, any_vector};
use fastrand::Rng;
use rapier3d::prelude::*;

const STEPS: usize = 240;

#[derive(Debug, Clone, Copy)]
pub enum Scene {
    /// 512 mixed bodies fall in a heap on smooth terrain.
    Pile,
    /// 64 towers of eight boxes stand on a slab.
    Stacks,
}

impl Scene {
    fn build(self, world: &mut PhysicsWorld, rng: &mut Rng) {
        let ground = match self {
            Self::Pile => Terrain::Smooth.collider(rng),
            Self::Stacks => ColliderBuilder::cuboid(20.0, 0.5, 20.0).translation(Vector::Y * -0.5),
        };
        world.insert_collider(ground, None);
        for place in 0..512 {
            let [x, z, y] = [place % 8, place / 8 % 8, place / 64].map(|i| i as Real);
            let start = RigidBodyBuilder::dynamic().can_sleep(false);
            let (start, collider) = match self {
                Self::Pile => {
                    let at = Vector::new(x - 3.5, y + 1.0, z - 3.5) * 1.2 + any_vector(rng) * 0.05;
                    let collider = match rng.usize(..5) {
                        0 => ColliderBuilder::ball(0.35),
                        1 => ColliderBuilder::capsule_y(0.3, 0.2),
                        kind => [Body::Box, Body::Cylinder, Body::Hull][kind - 2]
                            .collider(NarrowPhaseOf::Parry, rng),
                    };
                    (start.translation(at).rotation(any_vector(rng) * 3.0), collider)
                }
                Self::Stacks => {
                    let start = start.translation(Vector::new(2.0 * x - 7.0, y + 0.5, 2.0 * z - 7.0));
                    (
                        start.rotation(Vector::Y * any_vector(rng).y * 0.1),
                        ColliderBuilder::cuboid(0.5, 0.5, 0.5),
                    )
                }
            };
            world.insert(start, collider);
        }
    }

    /// The milliseconds that four seconds take with parry and with the engine. The two worlds step in turn.
    pub fn narrow_phase_times(self, recycles: bool, seed: u64) -> [f64; 2] {
        let mut worlds = [NarrowPhaseOf::Parry, NarrowPhaseOf::Engine].map(NarrowPhaseOf::world);
        for world in &mut worlds {
            self.build(world, &mut Rng::with_seed(seed));
            world.integration_parameters.contact_recycling = recycles;
            world.physics_pipeline.counters.enable();
        }
        let mut times = [0.0; 2];
        for _ in 0..STEPS {
            for (world, time) in worlds.iter_mut().zip(&mut times) {
                world.step();
                *time += world.physics_pipeline.counters.narrow_phase_time_ms();
            }
        }
        times
    }
}
