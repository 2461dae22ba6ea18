//! One tree against another that is turned and moved.

use crate::node::{LEAF, Node, Probe, extent_sum};
use crate::ordered::squared_limit;
use crate::{Bvh, LeafId};
use core::ops::ControlFlow::{self, Continue};
use geom_core::internal::simd::{SimdBase, SimdMask, lanes, set_bits, splat};
use geom_core::internal::{Axes, V, narrow, sum_norm, widen};
use geom_core::{Bounds, Real};
use nalgebra::Vector3;

/// The error of a moved corner, in ε × the largest number involved: it takes a dozen roundings.
const CORNER_ERROR: f64 = 16.0;

/// A rigid motion `x ↦ axes x + offset`, which is within `error` of the true one on the trees concerned.
pub struct RelativePose {
    /// The rotation.
    pub axes: Axes,
    /// The translation.
    pub offset: V,
    /// How far a moved point can be from the truth.
    pub error: f64,
}

/// A pose in the trees' precision, with all rounding in `padding`.
struct BoundsMap<T: Real> {
    axes: Axes<T>,
    magnitudes: Axes<T>,
    offset: Vector3<T>,
    padding: T,
}

impl<T: Real> BoundsMap<T> {
    fn new(axes: &Axes, offset: &V, padding: f64) -> Self {
        Self {
            axes: axes.cast(),
            magnitudes: Axes(axes.0.map(|axis| axis.abs())).cast(),
            offset: narrow(offset),
            padding: T::of(padding),
        }
    }

    /// A region that holds the moved `bounds`.
    #[inline(always)]
    fn probe(&self, bounds: &Bounds<T>) -> Probe<T> {
        if !(self.padding < T::LARGEST_FINITE * T::EPSILON) {
            return Probe::new(&Bounds::everything(), T::zero());
        }
        let center =
            self.axes.to_world(&((bounds.min.coords + bounds.max.coords) * T::of(0.5))) + self.offset;
        let half = self.magnitudes.to_world(&((bounds.max - bounds.min) * T::of(0.5)));
        let mut moved = *bounds;
        (moved.min.coords, moved.max.coords) = (center - half, center + half);
        Probe::new(&moved, self.padding)
    }
}

struct Search<'a, T: Real, F> {
    trees: [&'a [Node<T>]; 2],
    /// Each takes the *other* tree's bounds into its own tree's frame.
    maps: [BoundsMap<T>; 2],
    limit: T,
    visit: F,
}

impl<T: Real, B, F: FnMut(LeafId, LeafId) -> ControlFlow<B, T>> Search<'_, T, F> {
    /// Opens the larger of two children, in its own frame.
    fn descend(&mut self, children: [u32; 2], bounds: [&Bounds<T>; 2]) -> ControlFlow<B> {
        let side = match children.map(|child| child & LEAF != 0) {
            [true, true] => {
                self.limit = squared_limit((self.visit)(LeafId::of(children[0]), LeafId::of(children[1]))?);
                return Continue(());
            }
            [false, false] => usize::from(extent_sum(bounds[1]) > extent_sum(bounds[0])),
            [is_leaf, _] => usize::from(is_leaf),
        };
        let node = &self.trees[side][children[side] as usize];
        let squares = node.squared_distances(&self.maps[side].probe(bounds[1 - side]));
        let mut left = squares.simd_le(splat(self.limit)).to_bitmask() & u64::from(node.used);
        let squares = lanes::<T>(squares);
        while let Some(lane) =
            set_bits(left).reduce(|a, b| if squares[b & 3] < squares[a & 3] { b } else { a })
        {
            if squares[lane & 3] > self.limit {
                break;
            }
            let own = node.bounds(lane);
            let (mut children, mut bounds) = (children, bounds);
            (children[side], bounds[side]) = (node.children[lane & 3], &own);
            self.descend(children, bounds)?;
            left &= !(1 << lane);
        }
        Continue(())
    }
}

impl<T: Real> Bvh<T> {
    /// Visits the pairs of leaves within a limit of each other, with `other` placed in this tree's frame.
    /// The limit is as for [`nearest`](Self::nearest). Both trees have only finite leaves.
    #[doc(hidden)]
    pub fn nearest_pairs<B>(
        &self,
        other: &Self,
        pose: &RelativePose,
        max_distance: T,
        visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B, T>,
    ) -> ControlFlow<B> {
        let RelativePose { axes, offset, error } = pose;
        let roots = [self.nodes[0].union(), other.nodes[0].union()];
        let corners = roots.iter().flat_map(|bounds| [bounds.min, bounds.max]);
        let reach = corners.map(|corner| sum_norm(&widen(&corner.coords))).sum::<f64>() + sum_norm(offset);
        let padding = error + CORNER_ERROR * T::widen(T::EPSILON) * reach + T::widen(T::SMALLEST_NORMAL);
        let inverse = Axes(Axes::identity().0.map(|axis| axes.to_local(&axis)));
        let maps = [
            BoundsMap::new(axes, offset, padding),
            BoundsMap::new(&inverse, &-axes.to_local(offset), padding),
        ];
        Search { trees: [&self.nodes, &other.nodes], maps, limit: squared_limit(max_distance), visit }
            .descend([0, 0], [&roots[0], &roots[1]])
    }
}
