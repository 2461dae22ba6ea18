//! Meshes in f64 that stand in for the links of a robot arm.

use crate::single::workloads::random::Random;
use geom_engine::prelude::Point3;
use std::f64::consts::{PI, TAU};

const HALF_LENGTH: f64 = 0.15;
const RADIUS: f64 = 0.05;
const BEND: f64 = 0.03;

/// A closed, bent and bumpy tube along z, thicker at the joints than in the middle.
pub struct Link {
    pub vertices: Vec<Point3<f64>>,
    pub triangles: Vec<[u32; 3]>,
}

impl Link {
    /// Has `2 * rings * segments` triangles.
    pub fn new(rings: u32, segments: u32, random: &mut Random) -> Self {
        let phases = [(); 3].map(|()| f64::from(random.angle()));
        // `along` goes from -1 at one end to 1 at the other.
        let surface = |along: f64, around: f64| {
            let rounded_ends = (1.0 - along.powi(6)).sqrt();
            let waist = 1.0 - 0.2 * (1.3 * PI * along).cos();
            let bumps = 1.0
                + 0.1 * (3.0 * around + phases[0]).sin() * (7.0 * along + phases[1]).sin()
                + 0.03 * (7.0 * around + 19.0 * along + phases[2]).sin();
            let radius = RADIUS * rounded_ends * waist * bumps;
            let sideways = BEND * (0.5 - along * along);
            Point3::new(radius * around.cos() + sideways, radius * around.sin(), HALF_LENGTH * along)
        };
        let on_ring = |i: u32| {
            let along = 2.0 * (f64::from(i / segments) + 0.5) / f64::from(rings) - 1.0;
            surface(along, TAU * f64::from(i % segments) / f64::from(segments))
        };
        let tips = [surface(-1.0, 0.0), surface(1.0, 0.0)];
        let vertices = (0..rings * segments).map(on_ring).chain(tips).collect();

        let (low_tip, high_tip) = (rings * segments, rings * segments + 1);
        let at = |ring: u32, segment: u32| ring * segments + segment % segments;
        let mut triangles = Vec::new();
        for segment in 0..segments {
            let next = segment + 1;
            triangles.push([low_tip, at(0, next), at(0, segment)]);
            for ring in 0..rings - 1 {
                triangles.push([at(ring, segment), at(ring, next), at(ring + 1, next)]);
                triangles.push([at(ring, segment), at(ring + 1, next), at(ring + 1, segment)]);
            }
            triangles.push([high_tip, at(rings - 1, segment), at(rings - 1, next)]);
        }
        Self { vertices, triangles }
    }
}
