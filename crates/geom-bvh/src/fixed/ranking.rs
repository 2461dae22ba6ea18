//! The test of a node, for a hierarchy that makes up its boxes as it is searched.

use super::cells::squared_limit;
use super::near::{Envelope, Probe};
use super::node::{Child, Node, WIDTH};
use super::tree::Units;
use arrayvec::ArrayVec;
use geom_core::Bounds;
use geom_core::internal::simd::{Level, on_wide_lanes, set_bits};
use geom_core::internal::{V, clamp, max_norm, narrow, normalizer};

/// Puts boxes in the order of their distance from a convex shape. The order is the same on every CPU.
pub struct Ranking<'a> {
    probe: Probe<'a>,
    radius: f64,
    level: Level,
}

/// A box, and how near it can be.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank(u64);

impl Rank {
    /// What the box was given with.
    #[inline(always)]
    pub fn label(self) -> usize {
        self.0 as u32 as usize
    }
}

impl<'a> Ranking<'a> {
    /// All boxes will be within `bounds`, which are finite.
    #[inline]
    pub fn new(envelope: &Envelope<'a>, bounds: &Bounds<f64>, level: Level) -> Self {
        let own = &envelope.bounds;
        let middle =
            envelope.turned.map_or(own.min.coords * 0.5 + own.max.coords * 0.5, |turned| turned.origin);
        // The boxes next to the shape then keep the most digits.
        let origin = V::from_fn(|i, _| clamp(middle[i], bounds.min[i], bounds.max[i]));
        let scale = normalizer(max_norm(&(bounds.max - bounds.min)));
        Self { probe: Probe::new(envelope, Units { origin, scale }), radius: envelope.radius, level }
    }

    #[inline(always)]
    fn key(&self, distance: f64) -> f32 {
        squared_limit((distance + self.radius) * self.probe.units.scale)
    }

    /// Whether a box can be within `distance`.
    #[inline(always)]
    pub fn admits(&self, rank: Rank, distance: f64) -> bool {
        f32::from_bits((rank.0 >> 32) as u32) <= self.key(distance)
    }

    /// At least those of up to `N` boxes that are within `distance`, nearest first. Each has a label and two corners.
    #[inline]
    pub fn rank<const N: usize>(
        &self,
        boxes: impl Iterator<Item = (usize, [V; 2])>,
        distance: f64,
    ) -> ArrayVec<Rank, N> {
        let mut ranks = ArrayVec::new();
        let mut boxes = boxes.peekable();
        while boxes.peek().is_some() {
            let mut node = Node::EMPTY;
            for (lane, (label, corners)) in boxes.by_ref().take(WIDTH).enumerate() {
                let [low, high] = corners.map(|corner| narrow::<f32>(&self.probe.units.of(&corner)));
                node.set(lane, Child(label as u32), low.as_slice(), high.as_slice());
            }
            ranks.extend(self.rank_node(&node, self.key(distance)));
        }
        ranks.sort_unstable();
        ranks
    }

    #[inline(never)]
    fn rank_node(&self, node: &Node, limit: f32) -> ArrayVec<Rank, WIDTH> {
        let scores = on_wide_lanes!(self.level, simd => self.probe.score(simd, node, None, limit));
        let key = |lane: usize| u64::from(scores.keys[lane].abs().to_bits());
        set_bits(scores.found).map(|lane| Rank(key(lane) << 32 | u64::from(node.children[lane].0))).collect()
    }
}
