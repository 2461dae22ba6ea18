//! A scaling along the axes, for a tree that shares the nodes of another and scales each as it is read.

use super::node::{Node, WIDTH};
use core::ops::Range;
use geom_core::internal::{V, lesser, narrow};

/// Factors in this range keep a side, and the padding that it was built with, a normal `f32`.
const FACTORS: Range<f64> = 1e-6..1e6;
/// The relative error of a side: a cast of the factor, a product and a sum.
const SIDE_ERROR: f32 = 2.0 * f32::EPSILON;
/// No used side is larger. Stopping here keeps the infinite sides of an unused lane from becoming NaN.
const LARGEST_SIDE: f32 = 1e9;

#[derive(Clone, Copy)]
pub(super) struct Stretch {
    factors: [f32; 3],
    /// How far rounding can have moved a scaled vertex.
    padding: [f32; 3],
}

impl Stretch {
    /// Both are in the tree's units. `None` if they are extreme.
    pub fn new(factors: &V, padding: &V) -> Option<Self> {
        let is_ordinary = factors.iter().all(|factor| FACTORS.contains(&factor.abs())) && padding.sum() < 1.0;
        is_ordinary.then(|| Self { factors: narrow(factors).into(), padding: narrow(padding).into() })
    }

    #[inline(never)]
    pub fn apply(&self, node: &Node) -> Node {
        let mut scaled = *node;
        for axis in 0..3 {
            let (factor, padding) = (self.factors[axis], self.padding[axis]);
            for (side, outward) in [-1.0, 1.0].into_iter().enumerate() {
                let sides = &node.sides[side ^ usize::from(factor < 0.0)][axis];
                for lane in 0..WIDTH {
                    let x = sides[lane] * factor;
                    let error = lesser(x.abs(), LARGEST_SIDE) * SIDE_ERROR + padding;
                    scaled.sides[side][axis][lane] = x + outward * error;
                }
            }
        }
        scaled
    }
}
