//! Cutting some items in two, by the surface-area heuristic on their longest axis (Wald).

use geom_core::internal::simd::{Quad, SimdBase, lanes, quad, splat};
use geom_core::internal::{V, greater, lesser};

const BINS: usize = 12;
/// Of many items, about this many evenly spaced ones stand for the rest.
const SAMPLES: usize = 64;
/// The most items that [`exact_cut`] takes.
pub(super) const FEW: usize = 32;
/// Makes the bits of an index those of an ordinary float, which is harmless in the fourth lane.
const ORDINARY: u32 = 1 << 30;

/// Bounds in the first three lanes. An item has its index in the fourth.
#[derive(Clone, Copy)]
pub(super) struct Item {
    pub low: Quad<f32>,
    pub high: Quad<f32>,
}

impl Item {
    #[inline(always)]
    pub fn new(index: usize, low: &V, high: &V) -> Self {
        let index = f32::from_bits(index as u32 | ORDINARY);
        let corner = |v: &V| quad(&[v.x as f32, v.y as f32, v.z as f32, index]);
        Self { low: corner(low), high: corner(high) }
    }

    #[inline(always)]
    pub fn nothing() -> Self {
        Self { low: splat(f32::MAX), high: splat(f32::MIN) }
    }

    #[inline(always)]
    pub fn index(&self) -> u32 {
        self.low.as_slice()[3].to_bits() & !ORDINARY
    }

    #[inline(always)]
    pub fn union(self, other: &Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    /// Twice the centre.
    #[inline(always)]
    fn place(&self, axis: usize) -> f32 {
        self.low.as_slice()[axis & 3] + self.high.as_slice()[axis & 3]
    }

    #[inline(always)]
    fn area(&self) -> f32 {
        let [x, y, z, _] = lanes::<f32>(self.high - self.low);
        x * y + (x + y) * z
    }
}

/// The axis along which some centres are most spread out.
struct Spread {
    axis: usize,
    least: f32,
    width: f32,
}

impl Spread {
    #[inline(always)]
    fn of<'a>(items: impl Iterator<Item = &'a Item>) -> Self {
        let places = items.fold(Item::nothing(), |all, item| {
            let place = item.low + item.high;
            all.union(&Item { low: place, high: place })
        });
        let widths @ [x, y, z, _] = lanes::<f32>(places.high - places.low);
        let axis = if z > greater(x, y) { 2 } else { usize::from(y > x) };
        Self { axis, least: lanes::<f32>(places.low)[axis], width: widths[axis] }
    }

    /// Which of `count` equal stretches an item is in.
    #[inline(always)]
    fn bins(&self, count: usize) -> impl Fn(&Item) -> usize {
        let scale = count as f32 / self.width;
        move |item| {
            let place = (item.place(self.axis) - self.least) * scale;
            lesser(greater(place, 0.0), count as f32 - 0.5) as i32 as usize
        }
    }
}

/// Reorders many items, and says where to cut them.
pub(super) fn sampled_cut(items: &mut [Item]) -> usize {
    let samples = items.iter().step_by(items.len().div_ceil(SAMPLES));
    let spread = Spread::of(samples.clone());
    let bin_of = spread.bins(BINS);
    let mut bins = [(Item::nothing(), 0.0); BINS];
    for item in samples {
        let (all, count) = &mut bins[bin_of(item)];
        *all = all.union(item);
        *count += 1.0;
    }

    let grow = |(all, count): &mut (Item, f32), bin: &(Item, f32)| {
        *all = all.union(&bin.0);
        *count += bin.1;
        if *count > 0.0 { all.area() * *count } else { f32::INFINITY }
    };
    let mut costs = [0.0; BINS];
    let [mut before, mut after] = [(Item::nothing(), 0.0); 2];
    for edge in 1..BINS {
        costs[edge] += grow(&mut before, &bins[edge - 1]);
        costs[BINS - edge] += grow(&mut after, &bins[BINS - edge]);
    }
    // Of equal costs, as items with no area have, the one nearest the middle wins.
    let edge = (1..BINS).fold(BINS / 2, |best, edge| if costs[edge] < costs[best] { edge } else { best });

    let boundary = spread.least + spread.width * (edge as f32 / BINS as f32);
    let mut front = 0;
    for next in 0..items.len() {
        let is_before = items[next].place(spread.axis) < boundary;
        items.swap(front, next);
        front += usize::from(is_before);
    }
    if front == 0 || front == items.len() { median_cut(items) } else { front }
}

/// The same into equal halves, whatever the items are.
pub(super) fn median_cut(items: &mut [Item]) -> usize {
    let Spread { axis, .. } = Spread::of(items.iter());
    // A full sort has one result, where a selection may differ between versions of Rust.
    items.sort_unstable_by(|a, b| a.place(axis).total_cmp(&b.place(axis)).then(a.index().cmp(&b.index())));
    items.len() / 2
}

/// The same for a few items, so that the two sides fill at most `leaves` leaves of `run` items.
pub(super) fn exact_cut(items: &mut [Item], run: usize, leaves: usize) -> usize {
    /// Enough stretches that items share one only if their order does not matter.
    const STRETCHES: usize = 1 << 16;
    let count = items.len();
    let spread = Spread::of(items.iter());
    let bin_of = spread.bins(STRETCHES);
    let mut keys = [i32::MAX; FEW];
    let mut unsorted = [Item::nothing(); FEW];
    for (position, item) in items.iter().enumerate() {
        keys[position] = (bin_of(item) * FEW + position) as i32;
        unsorted[position] = *item;
    }
    // Counting the lesser keys needs no branch.
    let padded = &keys[..count.next_multiple_of(8)];
    for (key, item) in keys[..count].iter().zip(&unsorted) {
        items[padded.iter().map(|other| u32::from(other < key)).sum::<u32>() as usize] = *item;
    }

    let mut areas_after = [0.0; FEW];
    let mut after = Item::nothing();
    for position in (1..count).rev() {
        after = after.union(&items[position]);
        areas_after[position] = after.area();
    }
    let filled = |items: usize| (items + run - 1) >> run.trailing_zeros();
    let mut before = Item::nothing();
    let mut best = run;
    let mut least = f32::INFINITY;
    for at in 1..count {
        before = before.union(&items[at - 1]);
        let cost = before.area() * filled(at) as f32 + areas_after[at] * filled(count - at) as f32;
        let is_better = (cost < least) & (filled(at) + filled(count - at) <= leaves);
        best = core::hint::select_unpredictable(is_better, at, best);
        least = core::hint::select_unpredictable(is_better, cost, least);
    }
    best
}
