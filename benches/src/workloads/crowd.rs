//! The inputs of the `scene` group: many boxes that move.

use super::T;
use super::math::Vector;
use super::parry_crate::bounding_volume::Aabb as ParryBounds;
use super::parry_crate::partitioning::{Bvh as ParryTree, BvhBuildStrategy, BvhWorkspace};
use super::parry_crate::shape::Cuboid;
use super::peers::parry::{self, Posed};
use super::peers::to_parry::ToParry;
use super::random::Random;
use geom_engine::prelude::{Bounds, Obb, Shape};
use std::iter::repeat_n;

pub const BOXES: usize = 100_000;
pub const MILLION: usize = 1_000_000;
/// The boxes turn round after this many steps, so that criterion's long runs do not thin the crowd.
const STEPS_EACH_WAY: usize = 64;

/// Boxes in random order, so dense that there are about half as many intersecting pairs as boxes.
pub struct Crowd {
    pub boxes: Vec<Obb<T>>,
    pub bounds: Vec<Bounds<T>>,
    /// In metres a step.
    pub velocities: Vec<Vector>,
}

/// What the velocities are multiplied by, for each step in turn.
pub fn senses() -> impl Iterator<Item = T> + Send {
    repeat_n(1.0, STEPS_EACH_WAY).chain(repeat_n(-1.0, STEPS_EACH_WAY)).cycle()
}

impl Crowd {
    pub fn new(count: usize) -> Self {
        let mut random = Random::new("crowd");
        let reach = 1.4 * (count as T).cbrt();
        let draw =
            |_| Obb::new(random.vector(reach).into(), random.half_extents(), random.rotation()).unwrap();
        let boxes: Vec<_> = (0..count).map(draw).collect();
        let velocities = (0..count).map(|_| random.direction() * random.between(0.0, 0.06)).collect();
        Self { bounds: boxes.iter().map(Shape::bounds).collect(), boxes, velocities }
    }

    /// The bounds of the first `movers` boxes at any step, in some library's form.
    pub fn moving_bounds<B>(&self, movers: usize, convert: fn(&Bounds<T>) -> B) -> impl Fn(usize) -> Vec<B> {
        move |step| {
            let travelled: T = senses().take(step % (2 * STEPS_EACH_WAY)).sum();
            let moved = self.bounds[..movers].iter().zip(&self.velocities).map(|(bounds, velocity)| {
                let offset = velocity * travelled;
                convert(&Bounds::new(bounds.min + offset, bounds.max + offset))
            });
            moved.collect()
        }
    }

    pub fn parry_boxes(&self) -> Vec<Posed<Cuboid>> {
        self.boxes.iter().map(Obb::to_parry).collect()
    }

    pub fn parry_bounds(&self) -> Vec<ParryBounds> {
        self.bounds.iter().map(parry::bounds).collect()
    }

    pub fn parry_tree(&self) -> (ParryTree, BvhWorkspace) {
        let mut tree = ParryTree::from_leaves(BvhBuildStrategy::Binned, &self.parry_bounds());
        let mut scratch = BvhWorkspace::default();
        tree.refit(&mut scratch);
        (tree, scratch)
    }
}
