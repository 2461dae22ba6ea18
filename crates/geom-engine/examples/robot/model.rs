//! A tree of links, where they are in a configuration, and how fast they can move.

use fastrand::Rng;
use geom_engine::prelude::*;

/// A value for each of a robot's variables.
pub type Configuration = Vec<f64>;

pub struct Robot {
    pub name: String,
    /// The root is first, and each other comes after its parent.
    pub links: Vec<Link>,
    pub variables: Vec<Variable>,
}

pub struct Link {
    pub name: String,
    /// In its own frame.
    pub shape: Option<AnyShape<f64>>,
    /// The root has none.
    pub joint: Option<Joint>,
}

/// A joint that is moved on its own.
pub struct Variable {
    pub name: String,
    pub lower: f64,
    pub upper: f64,
}

pub struct Joint {
    pub parent: usize,
    /// The link's pose in its parent's frame, when the joint is at zero.
    pub origin: Isometry3<f64>,
    /// A fixed joint has none.
    pub drive: Option<Drive>,
}

pub struct Drive {
    /// A unit vector in the link's frame.
    pub axis: Vector3<f64>,
    pub slides: bool,
    /// The joint's angle or length is that variable times the factor, plus the offset.
    pub variable: usize,
    pub factor: f64,
    pub offset: f64,
}

impl Drive {
    fn value(&self, configuration: &[f64]) -> f64 {
        configuration[self.variable] * self.factor + self.offset
    }

    fn pose(&self, value: f64) -> Isometry3<f64> {
        if self.slides { (self.axis * value).into() } else { Isometry3::rotation(self.axis * value) }
    }
}

/// A straight line between two configurations.
#[derive(Clone, Copy)]
pub struct Motion<'a> {
    pub from: &'a [f64],
    pub to: &'a [f64],
}

impl Motion<'_> {
    pub fn at(&self, time: f64) -> Configuration {
        self.from.iter().zip(self.to).map(|(from, to)| from + (to - from) * time).collect()
    }
}

impl Robot {
    pub fn random_configuration(&self, rng: &mut Rng) -> Configuration {
        self.variables
            .iter()
            .map(|variable| variable.lower + (variable.upper - variable.lower) * rng.f64())
            .collect()
    }

    /// The pose of each link in the root's frame.
    pub fn poses(&self, configuration: &[f64]) -> Vec<Isometry3<f64>> {
        let mut poses: Vec<Isometry3<f64>> = Vec::with_capacity(self.links.len());
        for link in &self.links {
            poses.push(link.joint.as_ref().map_or(Isometry3::identity(), |joint| {
                let at_zero = poses[joint.parent] * joint.origin;
                joint.drive.as_ref().map_or(at_zero, |drive| at_zero * drive.pose(drive.value(configuration)))
            }));
        }
        poses
    }

    /// The joints on the way from one link to another. Each comes with whether the way goes up through it, to its parent.
    pub fn joints_between(&self, mut from: usize, mut to: usize) -> Vec<(&Joint, bool)> {
        let (mut up, mut down) = (Vec::new(), Vec::new());
        while from != to {
            let goes_up = from > to;
            let (link, way) = if goes_up { (&mut from, &mut up) } else { (&mut to, &mut down) };
            let joint = self.links[*link].joint.as_ref().expect("only the first link has no joint");
            way.push((joint, goes_up));
            *link = joint.parent;
        }
        up.into_iter().chain(down.into_iter().rev()).collect()
    }

    /// At least how fast any point of a link moves in the frame of another. A turning joint adds its angle times the
    /// farthest that the point can be from it.
    pub fn max_speed(&self, link: usize, other: usize, motion: Motion) -> f64 {
        let mut radius = self.links[link].shape.as_ref().map_or(0.0, reach);
        let mut speed = 0.0;
        for (joint, goes_up) in self.joints_between(link, other) {
            let [from, to] = [motion.from, motion.to]
                .map(|end| joint.drive.as_ref().map_or(0.0, |drive| drive.value(end)));
            let slides = joint.drive.as_ref().is_some_and(|drive| drive.slides);
            let length =
                joint.origin.translation.vector.norm() + if slides { from.abs().max(to.abs()) } else { 0.0 };
            // The axis passes through the origin of the joint's own link.
            let arm = if goes_up { radius } else { radius + length };
            speed += (to - from).abs() * if slides { 1.0 } else { arm };
            radius += length;
        }
        speed
    }
}

/// How far a shape extends from its origin, at most.
pub fn reach(shape: &AnyShape<f64>) -> f64 {
    let bounds = shape.bounds();
    bounds.min.coords.abs().sup(&bounds.max.coords.abs()).norm()
}
