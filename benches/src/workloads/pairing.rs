//! The inputs that the `pair`, `warm` and `sweep` groups share: pairs of convex shapes.

use super::T;
use super::math::{PI, Pose, Rotation, Vector, pose, turn};
use super::models::{Instances, Kind, MODELS, Model, Placement};
use super::random::Random;
use super::scatter::with_share_of_hits;
use geom_engine::Intersect;
use std::iter::repeat_with;

pub const PAIRS: usize = 2048;
pub const RESTING_PAIRS: usize = 1024;

pub fn row_name<A: Kind, B: Kind>(group: &str) -> String {
    format!("{group}/{}-{}", A::NAME, B::NAME)
}

pub type Pairs<'a, A, B> = (Instances<'a, A>, Instances<'a, B>);

/// The models of two kinds, and the ways to place them against each other.
pub struct Pairing<A: Kind, B: Kind> {
    a: Vec<Model<A>>,
    b: Vec<Model<B>>,
}

impl<A: Kind + Intersect<B>, B: Kind> Pairing<A, B> {
    pub fn new() -> Self {
        Self { a: A::models(), b: B::models() }
    }

    /// Random pairs of which `share` intersect.
    pub fn scattered(&self, share: T) -> Pairs<'_, A, B> {
        let mut random = Random::new("scattered pairs");
        let draw = |spread| [(); 2].map(|()| Placement::of_any_model(random.pose(spread), &mut random));
        self.place(with_share_of_hits(PAIRS, share, draw, |pair| self.intersects(pair)).into_iter())
    }

    /// Pairs that start apart, with the first shape heading roughly for the second along `motion`.
    pub fn approaching(&self, motion: &Vector) -> Pairs<'_, A, B> {
        let mut random = Random::new("approaching pairs");
        let draw = || {
            let start = pose(random.vector(1.2) - motion * 0.6, random.rotation());
            [start, random.pose(1.2)].map(|pose| Placement::of_any_model(pose, &mut random))
        };
        self.place(repeat_with(draw).filter(|pair| !self.intersects(pair)).take(PAIRS))
    }

    /// The first shape rests face to face on the second, 5 mm deep and up to 2 mrad out of true, in a random
    /// frame. It has slid by `offset` metres and turned by as many radians.
    pub fn resting(&self, offset: T) -> Pairs<'_, A, B> {
        let mut random = Random::new("resting pairs");
        let slide = pose(Vector::x() * offset, Rotation::new(Vector::y() * offset));
        let upside_down = turn(Rotation::new(Vector::x() * PI));
        let draw = || {
            let (a, b, frame) = (random.index(MODELS), random.index(MODELS), random.pose(5.0));
            let sunk = Vector::new(random.between(-0.05, 0.05), -0.005, random.between(-0.05, 0.05));
            let askew = pose(sunk, Rotation::new(random.vector(0.002)) * random.yaw());
            let above: Pose = frame * slide * askew * self.a[a].standing;
            let below: Pose = frame * upside_down * turn(random.yaw()) * self.b[b].standing;
            [Placement { model: a, pose: above }, Placement { model: b, pose: below }]
        };
        self.place(repeat_with(draw).take(RESTING_PAIRS))
    }

    fn intersects(&self, [a, b]: &[Placement; 2]) -> bool {
        a.ours(&self.a).intersects(&b.ours(&self.b))
    }

    fn place(&self, pairs: impl Iterator<Item = [Placement; 2]>) -> Pairs<'_, A, B> {
        let (a, b): (Vec<_>, Vec<_>) = pairs.map(|[a, b]| (a, b)).unzip();
        (Instances::new(&self.a, a), Instances::new(&self.b, b))
    }
}
