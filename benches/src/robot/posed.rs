//! Two parts in many poses, and the queries on them.

use super::coal;
use super::parts::{Part, Pose, Rigid};
use crate::double::workloads::peers::parry;
use crate::foreign::IS_LINKED;
use crate::harness::{Answer, Row, Side};
use crate::single::workloads::random::Random;
use geom_engine::Collide;
use parry3d_f64::math::Pose as ParryPose;
use parry3d_f64::query::{self, ClosestPoints};
use parry3d_f64::shape::Shape as ParryShape;
use std::iter::repeat_with;

/// The distance of the `within` rows.
const SAFETY_DISTANCE: f64 = 0.02;

pub fn random_pose(reach: f32, random: &mut Random) -> Pose {
    let mut pose = random.pose(reach).cast::<f64>();
    pose.rotation.renormalize();
    pose
}

/// Two parts in many pairs of poses. Posing is off the clock for all libraries.
pub struct Posed<'a, A, B> {
    pub ours: Vec<(A, B)>,
    pub coal_poses: Vec<[coal::Pose; 2]>,
    parry_poses: Vec<[ParryPose; 2]>,
    a: &'a Part<A>,
    b: &'a Part<B>,
}

impl<'a, A: Rigid + Collide<B>, B: Rigid> Posed<'a, A, B> {
    pub fn new(a: &'a Part<A>, b: &'a Part<B>, poses: impl Iterator<Item = [Pose; 2]>) -> Self {
        let poses: Vec<_> = poses.collect();
        let for_ours = |[at_a, at_b]: &[Pose; 2]| (a.ours.transformed(at_a), b.ours.transformed(at_b));
        let for_parry = |[at_a, at_b]: &[Pose; 2]| {
            [at_a * a.parry_frame, at_b * b.parry_frame].each_ref().map(parry::pose)
        };
        Self {
            ours: poses.iter().map(for_ours).collect(),
            coal_poses: poses.iter().map(|pair| pair.each_ref().map(coal::pose)).collect(),
            parry_poses: poses.iter().map(for_parry).collect(),
            a,
            b,
        }
    }

    /// Both parts anywhere within `reach` of the origin, in any orientation, but not touching.
    pub fn apart(a: &'a Part<A>, b: &'a Part<B>, reach: f32, count: usize) -> Self {
        let mut random = Random::new("parts apart");
        let poses = repeat_with(|| [(); 2].map(|()| random_pose(reach, &mut random)));
        let are_apart =
            |[at_a, at_b]: &[Pose; 2]| !a.ours.transformed(at_a).intersects(&b.ours.transformed(at_b));
        Self::new(a, b, poses.filter(are_apart).take(count))
    }

    pub fn race_intersects(&self, row: Row) {
        let sides = vec![
            self.our_side(|a, b| Answer::verdict(a.intersects(b))),
            self.coal_side(|pair, poses| pair.is_within(poses, 0.0)),
            Side::new("parry", |i| {
                Answer::verdict(self.ask_parry(i, query::intersection_test).unwrap().intersecting)
            }),
        ];
        row.run(self.ours.len(), sides);
    }

    pub fn race_within(&self, row: Row) {
        let mut sides = self.within_sides();
        sides.extend([
            Side::new("parry contact", |i| {
                let found =
                    self.ask_parry(i, |at_a, a, at_b, b| query::contact(at_a, a, at_b, b, SAFETY_DISTANCE));
                Answer::verdict(found.unwrap().is_some())
            }),
            Side::new("parry closest_points", |i| {
                let found = self.ask_parry(i, |at_a, a, at_b, b| {
                    query::closest_points(at_a, a, at_b, b, SAFETY_DISTANCE)
                });
                Answer::verdict(!matches!(found.unwrap(), ClosestPoints::Disjoint))
            }),
        ]);
        row.run(self.ours.len(), sides);
    }

    /// For the pairs of which parry has no such query.
    pub fn race_coal_within(&self, row: Row) {
        row.run(self.ours.len(), self.within_sides());
    }

    pub fn race_distance(&self, row: Row) {
        let sides = vec![
            self.our_side(|a, b| Answer::distance(a.distance(b))),
            self.coal_side(|pair, poses| pair.distance(poses)),
            Side::new("parry", |i| self.parry_distance(i)),
        ];
        row.of_distances().run(self.ours.len(), sides);
    }

    pub fn parry_distance(&self, item: usize) -> Answer {
        Answer::distance(self.ask_parry(item, query::distance).unwrap().distance)
    }

    fn within_sides(&self) -> Vec<Side<'_>> {
        vec![
            self.our_side(|a, b| Answer::verdict(a.is_within(b, SAFETY_DISTANCE))),
            self.coal_side(|pair, poses| pair.is_within(poses, SAFETY_DISTANCE)),
        ]
    }

    fn our_side<'s>(&'s self, query: impl Fn(&A, &B) -> Answer + 's) -> Side<'s> {
        Side::new("ours", move |i| query(&self.ours[i].0, &self.ours[i].1))
    }

    fn coal_side<'s>(&'s self, query: impl Fn(&mut coal::Pair, &[coal::Pose; 2]) -> Answer + 's) -> Side<'s> {
        let mut pair = coal::Pair::cold(&self.a.coal, &self.b.coal);
        Side::new("coal", move |i| query(&mut pair, &self.coal_poses[i])).only_if(IS_LINKED)
    }

    fn ask_parry<R>(
        &self,
        item: usize,
        query: impl Fn(&ParryPose, &dyn ParryShape, &ParryPose, &dyn ParryShape) -> R,
    ) -> R {
        let [at_a, at_b] = &self.parry_poses[item];
        query(at_a, &*self.a.parry, at_b, &*self.b.parry)
    }
}
