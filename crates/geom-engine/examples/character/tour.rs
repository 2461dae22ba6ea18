//! A player who heads straight for one random place after another, and a record of how that goes.

use crate::controller::{Character, Level, RADIUS, SKIN};
use crate::level::{self, CRAG, CRATE, HALF, HILL, MOUND, PILLAR, STAIRS, distance_to};
use fastrand::Rng;
use geom_engine::prelude::*;

const FRAME: f64 = 1.0 / 60.0;
/// A place that is not reached in this many frames is given up. Some are behind a wall.
const PATIENCE: usize = 300;
/// More than this off the level of a flat floor, or off the course on it, is a bump.
const SMOOTH: f64 = 1e-4;
/// Where nothing is in the way, less than this share of a stride is being stuck.
const LEAST_PROGRESS: f64 = 0.5;
/// Each feature, and how far it reaches.
const OBSTACLES: [([f64; 2], f64); 3] = [(CRAG, 1.8), (CRATE, 1.7), (PILLAR, 0.6)];
const RISES: [([f64; 2], f64); 3] = [(HILL, 2.9), (MOUND, 3.4), (STAIRS, 3.7)];

/// Counts of frames, and heights in metres.
#[derive(Debug, Default)]
pub struct Tour {
    pub path: Vec<Point3<f64>>,
    /// It was in or under something.
    pub fell_through: usize,
    pub stuck: usize,
    pub bumped: usize,
    pub in_the_air: usize,
    pub on_flat_floor: usize,
    pub along_a_wall: usize,
    pub highest_on_stairs: f64,
    pub highest_on_crag: f64,
    pub highest_on_crate: f64,
}

impl Tour {
    pub fn take<T: Real>(level: &Level<T>, frames: usize, seed: u64) -> Result<Self, Error> {
        let (mut tour, mut rng) = (Self::default(), Rng::with_seed(seed));
        let mut character = Character::new(Point3::new(0.0, 1.0, 0.0).map(T::of))?;
        while !character.is_grounded {
            character.update(level, &Vector3::zeros(), T::of(FRAME));
        }
        while tour.path.len() < frames {
            let [x, z] = [(); 2].map(|()| (2.0 * rng.f64() - 1.0) * (HALF + 1.0));
            let stride = (1.5 + 6.0 * rng.f64()) * FRAME;
            for _ in 0..PATIENCE.min(frames - tour.path.len()) {
                let before = character.feet.map(T::widen);
                let Some(heading) = Vector3::new(x - before.x, 0.0, z - before.z).try_normalize(stride)
                else {
                    break;
                };
                character.update(level, &(heading * stride).map(T::of), T::of(FRAME));
                tour.judge(level, &character, &before, &(heading * stride));
            }
        }
        Ok(tour)
    }

    /// By the plan of the level and by other queries than the character's own.
    fn judge<T: Real>(
        &mut self,
        level: &Level<T>,
        character: &Character<T>,
        before: &Point3<f64>,
        walk: &Vector3<f64>,
    ) {
        let feet = character.feet.map(T::widen);
        let is_over_ground = level::top(level, feet.x, feet.z).is_some_and(|top| top < feet.y);
        self.fell_through +=
            usize::from(!is_over_ground || level.is_within(&character.shape(), T::of(0.5 * SKIN)));
        self.in_the_air += usize::from(!character.is_grounded);

        let room = RADIUS + SKIN + walk.norm();
        let is_near =
            |(feature, reach): &([f64; 2], f64)| distance_to(*feature, before.x, before.z) < reach + room;
        let at_walls = [before.x, before.z].map(|along| along.abs() > HALF - 0.25 - room);
        let (moved, is_flat) = (feet - before, !OBSTACLES.iter().chain(&RISES).any(is_near));
        if is_flat {
            // A wall takes only the part of a stride that goes into it.
            let is_off = |axis: usize, at_wall: bool| !at_wall && (moved[axis] - walk[axis]).abs() > SMOOTH;
            self.bumped += usize::from(
                (feet.y - SKIN).abs() > SMOOTH || is_off(0, at_walls[0]) || is_off(2, at_walls[1]),
            );
            self.on_flat_floor += 1;
            self.along_a_wall += usize::from(at_walls[0] != at_walls[1]);
        }
        let is_open = at_walls == [false; 2] && !OBSTACLES.iter().any(is_near);
        self.stuck += usize::from(is_open && moved.dot(walk) < LEAST_PROGRESS * walk.norm_squared());
        for (feature, highest) in [
            (RISES[2], &mut self.highest_on_stairs),
            (OBSTACLES[0], &mut self.highest_on_crag),
            (OBSTACLES[1], &mut self.highest_on_crate),
        ] {
            if is_near(&feature) {
                *highest = highest.max(feet.y - SKIN);
            }
        }
        self.path.push(feet);
    }
}
