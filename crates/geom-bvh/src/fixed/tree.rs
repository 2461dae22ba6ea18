use super::build::build;
use super::fitted::FittedNode;
use super::node::Node;
use super::split::Item;
use super::stretch::Stretch;
use alloc::{sync::Arc, vec::Vec};
use geom_core::internal::simd::{Level, best_level};
use geom_core::internal::{V, max_norm, normalizer, widen};
use geom_core::{Bounds, Real};

/// The middle of the items is the median of about this many.
const SAMPLES: usize = 63;

/// A tree over finite bounds that will not change.
pub struct FixedTree {
    /// Their sides are read through [`with_node`](Self::with_node).
    pub(super) nodes: Arc<[Node]>,
    pub(super) stretch: Option<Stretch>,
    /// One for each node, or none.
    pub(super) fitted: Vec<FittedNode>,
    pub(super) len: usize,
    pub(super) units: Units,
    pub(super) bounds: Bounds<f64>,
    pub(super) level: Level,
}

/// The tree's own coordinates. Their origin is where most items are, so that a stray costs the rest no digits.
#[derive(Clone, Copy)]
pub(super) struct Units {
    pub origin: V,
    /// A power of two.
    pub scale: f64,
}

impl Units {
    #[inline(always)]
    pub fn of(&self, point: &V) -> V {
        if self.scale < 1.0 {
            point * self.scale - self.origin * self.scale
        } else {
            (point - self.origin) * self.scale
        }
    }
}

impl FixedTree {
    /// The most items that a tree holds.
    pub const CAPACITY: usize = 1 << 29;
    /// The most items that a leaf holds.
    pub const LONGEST_RUN: usize = 4;

    /// The tree over `count` items, at least one, with up to `run` in a leaf. It also gives their order.
    pub fn new<T: Real>(
        count: usize,
        run: usize,
        bounds_of: impl Fn(usize) -> Bounds<T>,
    ) -> (Self, Vec<u32>) {
        let wide = |own: Bounds<T>| [widen(&own.min.coords), widen(&own.max.coords)];
        let [min, max] = wide((0..count).fold(Bounds::empty(), |all, index| all.union(&bounds_of(index))));
        let mut corners: Vec<V> =
            (0..count).step_by(count.div_ceil(SAMPLES)).map(|index| wide(bounds_of(index))[0]).collect();
        let origin = V::from_fn(|axis, _| {
            corners.sort_unstable_by(|a, b| a[axis].total_cmp(&b[axis]));
            corners[corners.len() / 2][axis]
        });
        let units = Units { origin, scale: normalizer(max_norm(&(max - min))) };

        let item = |index: usize| {
            let [low, high] = wide(bounds_of(index));
            Item::new(index, &units.of(&low), &units.of(&high))
        };
        let mut items: Vec<Item> = (0..count).map(item).collect();
        let nodes = build(&mut items, run).into();
        let bounds = Bounds::new(min.into(), max.into());
        let tree =
            Self { nodes, stretch: None, fitted: Vec::new(), len: count, units, bounds, level: best_level() };
        (tree, items.iter().map(Item::index).collect())
    }

    /// The tree over the same items once each coordinate is multiplied by its factor and rounded to `T`, which gives them
    /// new `bounds`. This one must not be stretched itself. `None` if the numbers are extreme.
    pub fn stretched<T: Real>(&self, factors: &V, bounds: &Bounds<T>) -> Option<Self> {
        let (min, max) = (widen(&bounds.min.coords), widen(&bounds.max.coords));
        let scale = normalizer(max_norm(&(max - min)));
        let largest = min.abs().sup(&max.abs()).add_scalar(T::widen(T::SMALLEST_NORMAL));
        let padding = largest * scale * (2.0 * T::widen(T::EPSILON));
        Some(Self {
            nodes: self.nodes.clone(),
            stretch: Some(Stretch::new(&(factors * (scale / self.units.scale)), &padding)?),
            fitted: Vec::new(),
            units: Units { origin: self.units.origin.component_mul(factors), scale },
            bounds: Bounds::new(min.into(), max.into()),
            ..*self
        })
    }

    #[inline(always)]
    pub(super) fn with_node<R>(&self, index: usize, work: impl FnOnce(&Node) -> R) -> R {
        let stretched;
        work(match &self.stretch {
            None => &self.nodes[index],
            Some(stretch) => {
                stretched = stretch.apply(&self.nodes[index]);
                &stretched
            }
        })
    }

    /// The instruction set that was found when it was built.
    #[inline]
    pub fn level(&self) -> Level {
        self.level
    }

    /// The bounds of all the items, exactly.
    #[inline]
    pub fn bounds(&self) -> &Bounds<f64> {
        &self.bounds
    }
}
