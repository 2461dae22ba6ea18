//! What a motion planner asks: whether a configuration or a motion is free.

use crate::model::{Motion, Robot};
use fastrand::Rng;
use geom_engine::prelude::*;

/// The places of two links, the lesser first.
pub type LinkPair = [usize; 2];

/// How two links behave over random configurations.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Habit {
    /// At most one joint between them moves. They are built to touch, or are kept apart by its limits.
    Neighbours,
    Always,
    /// Samples prove nothing, so these are still checked.
    Never,
    Sometimes,
}

pub struct Checker<'a> {
    robot: &'a Robot,
    /// The links that have a shape. The one whose id has index `i` is at `links[i]` in the robot.
    body: Scene<AnyShape<f64>>,
    links: Vec<(ShapeId, usize, &'a AnyShape<f64>)>,
    surroundings: Scene<AnyShape<f64>>,
    /// For the indices of two ids, the greater first.
    habits: Vec<Vec<Habit>>,
}

impl<'a> Checker<'a> {
    /// Tries `samples` configurations to find the habit of each pair of links.
    pub fn new(
        robot: &'a Robot,
        obstacle: AnyShape<f64>,
        samples: usize,
        rng: &mut Rng,
    ) -> Result<Self, Error> {
        let (mut body, mut surroundings, mut links) = (Scene::new(), Scene::new(), Vec::new());
        for (place, link) in robot.links.iter().enumerate() {
            if let Some(shape) = &link.shape {
                links.push((body.insert(shape.clone())?, place, shape));
            }
        }
        surroundings.insert_with(obstacle, Filter::STATIC)?;
        let first_habit = |a: usize, b: usize| {
            let moving = robot
                .joints_between(links[a].1, links[b].1)
                .iter()
                .filter(|(joint, _)| joint.drive.is_some())
                .count();
            if moving <= 1 { Habit::Neighbours } else { Habit::Sometimes }
        };
        let habits = (0..links.len()).map(|a| (0..a).map(|b| first_habit(a, b)).collect()).collect();
        let mut checker = Self { robot, body, links, surroundings, habits };

        let mut counts = vec![vec![0; checker.links.len()]; checker.links.len()];
        for _ in 0..samples {
            checker.pose(&robot.random_configuration(rng))?;
            for (a, b) in checker.body.pairs_within(0.0, |a, b| checker.is_checked(a, b)) {
                counts[b.index()][a.index()] += 1;
            }
        }
        for (habit, count) in
            checker.habits.iter_mut().zip(counts).flat_map(|(habits, counts)| habits.iter_mut().zip(counts))
        {
            match *habit {
                Habit::Sometimes if count == 0 => *habit = Habit::Never,
                Habit::Sometimes if count == samples => *habit = Habit::Always,
                _ => {}
            }
        }
        Ok(checker)
    }

    /// The matrix of the collisions that are not allowed.
    fn is_checked(&self, lesser: ShapeId, greater: ShapeId) -> bool {
        matches!(self.habits[greater.index()][lesser.index()], Habit::Never | Habit::Sometimes)
    }

    pub fn pairs(&self, habit: Habit) -> Vec<LinkPair> {
        let all = (0..self.links.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
        all.filter(|&(a, b)| self.habits[a][b] == habit)
            .map(|(a, b)| [self.links[b].1, self.links[a].1])
            .collect()
    }

    pub fn checked_pairs(&self) -> Vec<LinkPair> {
        [self.pairs(Habit::Sometimes), self.pairs(Habit::Never)].concat()
    }

    fn pose(&mut self, configuration: &[f64]) -> Result<(), Error> {
        let poses = self.robot.poses(configuration);
        self.body
            .replace_many(self.links.iter().map(|(id, link, shape)| (*id, shape.transformed(&poses[*link]))))
    }

    pub fn hits_itself(&mut self, configuration: &[f64]) -> Result<bool, Error> {
        self.pose(configuration)?;
        Ok(self.body.find_pair_within(0.0, |a, b| self.is_checked(a, b)).is_some())
    }

    pub fn hits_obstacle(&mut self, configuration: &[f64]) -> Result<bool, Error> {
        self.pose(configuration)?;
        Ok(self.body.find_pair_against(&self.surroundings, 0.0, |_, _| true).is_some())
    }

    /// The time up to which a motion is proven free of the robot itself. `None` if all of it is. A planner must take a
    /// result that is only a lower bound as a collision too.
    pub fn sweep_against_itself(&self, motion: Motion) -> Result<Option<f64>, Error> {
        let pairs = self.links.iter().flat_map(|a| self.links.iter().map(move |b| (a, b)));
        let checked = pairs.filter(|(a, b)| a.0 < b.0 && self.is_checked(a.0, b.0));
        self.first_time(motion, checked.map(|(a, b)| ((b.1, b.2), (a.1, a.2))))
    }

    /// The same for the obstacle, which is in the frame of the root.
    pub fn sweep_against_obstacle(&self, motion: Motion) -> Result<Option<f64>, Error> {
        let against = |link| self.surroundings.iter().map(move |(_, obstacle)| (link, (0, obstacle)));
        self.first_time(motion, self.links.iter().rev().flat_map(|&(_, link, shape)| against((link, shape))))
    }

    /// Each shape comes with the link in whose frame it is.
    fn first_time<'s>(
        &self,
        motion: Motion,
        pairs: impl Iterator<Item = ((usize, &'s AnyShape<f64>), (usize, &'s AnyShape<f64>))>,
    ) -> Result<Option<f64>, Error> {
        let mut first = None;
        for ((link, shape), (frame, other)) in pairs {
            // Only what comes before the first hit so far matters.
            let end = first.unwrap_or(1.0);
            let pose_at = |time: f64| {
                let poses = self.robot.poses(&motion.at(time * end));
                poses[frame].inv_mul(&poses[link])
            };
            let max_speed = end * self.robot.max_speed(link, frame, motion);
            first =
                shape.sweep_path(pose_at, max_speed, other, 0.0)?.map(|impact| impact.time * end).or(first);
        }
        Ok(first)
    }
}
