//! A scanned room, as an occupancy map of 1.3 million cells.

use super::parts::{Part, Pose, Rigid, occupancy};
use super::posed::{Posed, random_pose};
use crate::harness::Row;
use crate::single::workloads::random::Random;
use geom_engine::prelude::*;
use std::iter::repeat_with;

const CELL: f64 = 0.02;
/// Half the room's size. It is not quite square to the lattice.
const ROOM: Vector3<f64> = Vector3::new(4.0, 3.0, 1.3);
const CRATES: usize = 40;
const POINTS_PER_SQUARE_METRE: f64 = 11_000.0;
const NOISE: f32 = 0.012;

/// Noisy points on the faces of a box.
fn scan(half: Vector3<f64>, pose: Pose, random: &mut Random, points: &mut Vec<Point3<f64>>) {
    for (axis, side) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let area = 4.0 * half.product() / half[axis];
        let on_face = || {
            let mut point = random.vector(1.0).cast::<f64>().component_mul(&half);
            point[axis] = side * half[axis];
            pose * Point3::from(point + random.vector(NOISE).cast())
        };
        points.extend(repeat_with(on_face).take((area * POINTS_PER_SQUARE_METRE) as usize));
    }
}

fn anywhere(random: &mut Random) -> Pose {
    let place = random.vector(1.0).cast::<f64>().component_mul(&ROOM);
    Pose::from_parts(place.into(), random_pose(0.0, random).rotation)
}

/// A link anywhere in the room.
pub fn within<A: Rigid + Collide<Voxels<f64>>>(row: Row, link: &Part<A>) {
    let (mut random, mut points) = (Random::new("a room"), Vec::new());
    scan(ROOM, Pose::rotation(Vector3::z() * 0.1), &mut random, &mut points);
    for _ in 0..CRATES {
        scan(random.half_extents().cast() * 0.6, anywhere(&mut random), &mut random, &mut points);
    }
    let map = occupancy(&points, CELL);
    let poses = repeat_with(|| [anywhere(&mut random), Pose::identity()]);
    Posed::new(link, &map, poses.take(1024)).race_coal_within(row);
}
