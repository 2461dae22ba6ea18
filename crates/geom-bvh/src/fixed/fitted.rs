//! Turned boxes around the children of a node, and lower bounds on how near those are to another box.
//!
//! They cost more to test than a node's own bounds, but hold slivers and smooth patches tightly at any angle.

use super::best_first::Scores;
use super::cells::{ERROR, FARTHEST, Intervals, TILT, TINY};
use super::node::WIDTH;
use geom_core::internal::simd::{Simd, SimdBase, SimdFloat, SimdMask, f32x8};
use geom_core::internal::{Axes, sum_norm};
use nalgebra::Vector3;

/// The error of a gap, relative to the sum of all lengths. One across two edges goes through three rounded rotations.
const GAP_ERROR: f32 = 2.0 * ERROR;

/// Its numbers are rounded to nearest, which every test leaves room for.
pub(super) struct FittedBox {
    pub center: Vector3<f32>,
    pub axes: Axes<f32>,
    pub half: Vector3<f32>,
}

impl FittedBox {
    /// `None` if the region is too large for that.
    #[inline(always)]
    pub fn around(region: &Intervals) -> Option<Self> {
        let (low, high) = (Vector3::from(region.low), Vector3::from(region.high));
        (sum_norm(&low) + sum_norm(&high) < FARTHEST as f32).then(|| Self {
            center: (low + high) * 0.5,
            axes: Axes::identity(),
            half: (high - low) * 0.5,
        })
    }
}

/// A vector for each child, by coordinate.
type Vectors = [[f32; WIDTH]; 3];

#[derive(Clone, Copy)]
#[repr(C, align(32))]
pub(super) struct FittedNode {
    center: Vectors,
    axes: [Vectors; 3],
    half: Vectors,
}

impl FittedNode {
    pub const EMPTY: Self =
        Self { center: [[0.0; WIDTH]; 3], axes: [[[0.0; WIDTH]; 3]; 3], half: [[0.0; WIDTH]; 3] };

    pub fn set(&mut self, lane: usize, fitted: &FittedBox) {
        let put =
            |vectors: &mut Vectors, vector: &Vector3<f32>| (0..3).for_each(|i| vectors[i][lane] = vector[i]);
        put(&mut self.center, &fitted.center);
        put(&mut self.half, &fitted.half);
        self.axes.iter_mut().zip(&fitted.axes.0).for_each(|(vectors, axis)| put(vectors, axis));
    }

    #[inline(always)]
    pub fn get(&self, lane: usize) -> FittedBox {
        let of = |[x, y, z]: &Vectors| Vector3::new(x[lane], y[lane], z[lane]);
        let [x, y, z] = &self.axes;
        FittedBox { center: of(&self.center), axes: Axes([of(x), of(y), of(z)]), half: of(&self.half) }
    }

    /// A vector along each child's own axes.
    #[inline(always)]
    fn along_axes<S: Simd>(&self, simd: S, vector: &Lanes<S>) -> Lanes<S> {
        let [x, y, z] = &self.axes;
        [dot(&load(simd, x), vector), dot(&load(simd, y), vector), dot(&load(simd, z), vector)]
    }
}

type Lanes<S> = [f32x8<S>; 3];

#[inline(always)]
fn load<S: Simd>(simd: S, [x, y, z]: &Vectors) -> Lanes<S> {
    [f32x8::load_array_ref(simd, x), f32x8::load_array_ref(simd, y), f32x8::load_array_ref(simd, z)]
}

#[inline(always)]
fn splat<S: Simd>(simd: S, vector: &Vector3<f32>) -> Lanes<S> {
    [f32x8::splat(simd, vector.x), f32x8::splat(simd, vector.y), f32x8::splat(simd, vector.z)]
}

#[inline(always)]
fn dot<S: Simd>(a: &Lanes<S>, b: &Lanes<S>) -> f32x8<S> {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Another box, along the axes of each child.
pub(super) struct BoxPairs<S: Simd> {
    simd: S,
    offset: Lanes<S>,
    /// The other's axes.
    turn: [Lanes<S>; 3],
    own_half: Lanes<S>,
    other_half: [f32; 3],
    /// What is added to the reach on every axis.
    padding: f32x8<S>,
}

impl<S: Simd> BoxPairs<S> {
    /// The node's lengths are multiplied by `factor`, a power of two. The other box is in its frame, and may be off by
    /// `padding`. `travel` is the 1-norm of any motion.
    #[inline(always)]
    pub fn new(
        simd: S,
        node: &FittedNode,
        factor: f32,
        other: &FittedBox,
        padding: f32,
        travel: f32,
    ) -> Self {
        let (center, mut own_half) = (load(simd, &node.center), load(simd, &node.half));
        let mut offset = splat(simd, &other.center);
        let mut size = f32x8::splat(simd, sum_norm(&other.center) + other.half.sum() + travel);
        for i in 0..3 {
            own_half[i] *= factor;
            offset[i] -= center[i] * factor;
            size += center[i].abs() * factor + own_half[i];
        }
        let [x, y, z] = &other.axes.0;
        Self {
            simd,
            offset: node.along_axes(simd, &offset),
            turn: [
                node.along_axes(simd, &splat(simd, x)),
                node.along_axes(simd, &splat(simd, y)),
                node.along_axes(simd, &splat(simd, z)),
            ],
            own_half,
            other_half: other.half.into(),
            padding: size * GAP_ERROR + (padding + TINY),
        }
    }

    /// The component of a vector on an axis.
    #[inline(always)]
    fn along(&self, axis: Axis, vector: &Lanes<S>) -> f32x8<S> {
        match axis {
            Axis::Own(i) => vector[i],
            Axis::Other(j) => dot(&self.turn[j], vector),
            Axis::Edges(i, j) => {
                let (next, last) = ((i + 1) % 3, (i + 2) % 3);
                vector[last] * self.turn[j][next] - vector[next] * self.turn[j][last]
            }
        }
    }

    /// How far apart on an axis the centres can be while the boxes overlap on it.
    #[inline(always)]
    fn reach(&self, axis: Axis) -> f32x8<S> {
        let Self { turn, own_half: own, other_half: other, .. } = self;
        let reach = match axis {
            Axis::Own(i) => {
                own[i]
                    + turn[0][i].abs() * other[0]
                    + turn[1][i].abs() * other[1]
                    + turn[2][i].abs() * other[2]
            }
            Axis::Other(j) => dot(own, &[turn[j][0].abs(), turn[j][1].abs(), turn[j][2].abs()]) + other[j],
            Axis::Edges(i, j) => {
                let ([k, l], [m, n]) = ([(i + 1) % 3, (i + 2) % 3], [(j + 1) % 3, (j + 2) % 3]);
                (own[k] * turn[j][l].abs() + own[l] * turn[j][k].abs())
                    + (turn[n][i].abs() * other[m] + turn[m][i].abs() * other[n])
            }
        };
        reach + self.padding
    }

    #[inline(always)]
    fn squared_gap(&self, axis: Axis) -> f32x8<S> {
        let gap = (self.along(axis, &self.offset).abs() - self.reach(axis)).max(0.0);
        gap * gap
    }

    /// At most the squared distance, by the child's faces alone.
    #[inline(always)]
    pub fn squares_by_own_faces(&self) -> f32x8<S> {
        self.squared_gap(Axis::Own(0)) + self.squared_gap(Axis::Own(1)) + self.squared_gap(Axis::Own(2))
    }

    /// The same by all the axes.
    #[inline(always)]
    pub fn squares(&self) -> f32x8<S> {
        let mut squares = self.squares_by_own_faces();
        let mut by_other_faces = f32x8::splat(self.simd, 0.0);
        for (j, axis) in self.turn.iter().enumerate() {
            by_other_faces += self.squared_gap(Axis::Other(j));
            for i in 0..3 {
                let (next, last) = (axis[(i + 1) % 3], axis[(i + 2) % 3]);
                let squared_sine = next * next + last * last + GAP_ERROR;
                squares = squares.max(self.squared_gap(Axis::Edges(i, j)) / squared_sine);
            }
        }
        squares.max(by_other_faces)
    }

    /// When the other box, at this `velocity`, first overlaps each child on every axis, up to a `limit`.
    #[inline(always)]
    pub fn times(&self, node: &FittedNode, velocity: &Vector3<f32>, limit: f32) -> Scores {
        let simd = self.simd;
        let velocity = node.along_axes(simd, &splat(simd, velocity));
        let (mut entry, mut exit) = (f32x8::splat(simd, 0.0), f32x8::splat(simd, limit));
        for i in 0..3 {
            for axis in
                [Axis::Own(i), Axis::Other(i), Axis::Edges(i, 0), Axis::Edges(i, 1), Axis::Edges(i, 2)]
            {
                let speed = self.along(axis, &velocity);
                let speed = speed + f32x8::splat(simd, TILT as f32).copysign(speed);
                let (place, reach) = (self.along(axis, &self.offset), self.reach(axis));
                let (first, second) = ((reach - place) / speed, (-reach - place) / speed);
                entry = entry.max(first.min(second));
                exit = exit.min(first.max(second));
            }
        }
        Scores { keys: entry.to_array(), found: entry.simd_le(exit).to_bitmask() }
    }
}

/// A separating axis: an axis of the child or of the other box, or the cross product of one of each.
#[derive(Clone, Copy)]
enum Axis {
    Own(usize),
    Other(usize),
    Edges(usize, usize),
}
