use geom_core::internal::simd::{Quad, SimdBase, SimdMask, greater_lanes, quad, set_bits, splat};
use geom_core::internal::{greater, lesser};
use geom_core::{Bounds, Real};

/// Marks a child that is a leaf.
pub(crate) const LEAF: u32 = 1 << 31;
/// The parent of the root.
pub(crate) const NO_SLOT: u32 = u32::MAX;

/// Four children, with their bounds by coordinate. A *slot* is a node's index times four, plus a lane.
#[derive(Debug, Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct Node<T> {
    /// The lower corners, then the upper.
    pub sides: [[[T; 4]; 3]; 2],
    pub children: [u32; 4],
    /// How many levels of nodes each child has. A leaf has none, and nor has an unused lane.
    pub heights: [u8; 4],
    /// The slot that holds this node, or for a spare one the index of the next.
    pub parent: u32,
    /// One bit for each lane in use. A node with none is spare, unless it is the root.
    pub used: u32,
    /// The sum of the node's extents when it was made, against which its decay is measured.
    pub fresh_extent_sum: T,
}

/// What one lane holds.
#[derive(Clone, Copy)]
pub(crate) struct Entry<T: Real> {
    pub child: u32,
    pub bounds: Bounds<T>,
    pub height: u8,
}

impl<T: Real> Entry<T> {
    #[inline(always)]
    pub fn leaf(id: u32, bounds: Bounds<T>) -> Self {
        Self { child: id | LEAF, bounds, height: 0 }
    }
}

/// The sum of the extents: a size that is not zero for flat bounds.
#[inline(always)]
pub(crate) fn extent_sum<T: Real>(bounds: &Bounds<T>) -> T {
    (bounds.max - bounds.min).sum()
}

/// A region in every lane, grown by a margin.
pub(crate) struct Probe<T: Real>([[Quad<T>; 3]; 2]);

impl<T: Real> Probe<T> {
    /// Rounding is monotonic, so rounding to nearest here loses no comparison with a float.
    #[inline(always)]
    pub fn new(bounds: &Bounds<T>, margin: T) -> Self {
        let (min, max) = (&bounds.min, &bounds.max);
        Self([
            [splat(min.x - margin), splat(min.y - margin), splat(min.z - margin)],
            [splat(max.x + margin), splat(max.y + margin), splat(max.z + margin)],
        ])
    }
}

impl<T: Real> Node<T> {
    #[inline(always)]
    pub fn new(parent: u32) -> Self {
        Self {
            sides: [[[T::INFINITY; 4]; 3], [[-T::INFINITY; 4]; 3]],
            children: [0; 4],
            heights: [0; 4],
            parent,
            used: 0,
            fresh_extent_sum: T::zero(),
        }
    }

    #[inline(always)]
    pub fn bounds(&self, lane: usize) -> Bounds<T> {
        let mut bounds = Bounds::empty();
        let lane = lane & 3;
        for axis in 0..3 {
            (bounds.min[axis], bounds.max[axis]) = (self.sides[0][axis][lane], self.sides[1][axis][lane]);
        }
        bounds
    }

    #[inline(always)]
    pub fn set_bounds(&mut self, lane: usize, bounds: &Bounds<T>) {
        for axis in 0..3 {
            (self.sides[0][axis][lane & 3], self.sides[1][axis][lane & 3]) =
                (bounds.min[axis], bounds.max[axis]);
        }
    }

    #[inline(always)]
    pub fn set(&mut self, lane: usize, entry: &Entry<T>) {
        self.set_bounds(lane, &entry.bounds);
        self.children[lane & 3] = entry.child;
        self.heights[lane & 3] = entry.height;
        self.used |= 1 << lane;
    }

    #[inline(always)]
    pub fn entry(&self, lane: usize) -> Entry<T> {
        Entry { child: self.children[lane & 3], bounds: self.bounds(lane), height: self.heights[lane & 3] }
    }

    /// What its parent holds, if it is at this index.
    #[inline(always)]
    pub fn as_entry(&self, index: usize) -> Entry<T> {
        Entry { child: index as u32, bounds: self.union(), height: self.height() }
    }

    #[inline(always)]
    pub fn height(&self) -> u8 {
        let [a, b, c, d] = self.heights;
        1 + a.max(b).max(c.max(d))
    }

    pub fn clear(&mut self, lane: usize) {
        self.set_bounds(lane, &Bounds::empty());
        self.heights[lane & 3] = 0;
        self.used &= !(1 << lane);
    }

    /// The bounds of all the children.
    #[inline(always)]
    pub fn union(&self) -> Bounds<T> {
        let mut bounds = Bounds::empty();
        for axis in 0..3 {
            let ([a, b, c, d], [e, f, g, h]) = (self.sides[0][axis], self.sides[1][axis]);
            (bounds.min[axis], bounds.max[axis]) =
                (lesser(lesser(a, c), lesser(b, d)), greater(greater(e, g), greater(f, h)));
        }
        bounds
    }

    #[inline(always)]
    pub fn lanes(&self) -> impl Iterator<Item = usize> + use<T> {
        set_bits(self.used.into())
    }

    /// One bit for each child that meets `probe`.
    #[inline(always)]
    pub fn overlapping(&self, Probe([low, high]): &Probe<T>) -> u64 {
        let on = |axis: usize| {
            quad(&self.sides[0][axis]).simd_le(high[axis]) & low[axis].simd_le(quad(&self.sides[1][axis]))
        };
        (on(0) & on(1) & on(2)).to_bitmask() & u64::from(self.used)
    }

    /// Four bits for each step from 0 to 3: the children that are within `margin` of the child of `other`
    /// that is that many lanes farther round. `last_step` is 2 or 3.
    #[inline(always)]
    pub fn overlapping_each(&self, other: &Self, margin: T, last_step: usize) -> u64 {
        let ([low, high], margin) = (&self.sides, splat(margin));
        let low = [quad(&low[0]) - margin, quad(&low[1]) - margin, quad(&low[2]) - margin];
        let high = [quad(&high[0]) + margin, quad(&high[1]) + margin, quad(&high[2]) + margin];
        let grown = [low, high];
        let near = self.turned::<0>(&grown, other)
            | self.turned::<1>(&grown, other)
            | self.turned::<2>(&grown, other);
        if last_step < 3 { near } else { near | self.turned::<3>(&grown, other) }
    }

    #[inline(always)]
    fn turned<const STEP: usize>(&self, [low, high]: &[[Quad<T>; 3]; 2], other: &Self) -> u64 {
        let side = |side: usize, axis: usize| quad(&other.sides[side][axis]).rotate_elements_left::<STEP>();
        let on = |axis: usize| low[axis].simd_le(side(1, axis)) & side(0, axis).simd_le(high[axis]);
        // An unused lane's empty bounds could meet something once an infinite margin is added.
        ((on(0) & on(1) & on(2)).to_bitmask() & u64::from(self.used & (other.used * 17) >> STEP))
            << (4 * STEP)
    }

    /// Each child's squared distance from `probe`.
    #[inline(always)]
    pub fn squared_distances(&self, Probe([low, high]): &Probe<T>) -> Quad<T> {
        let on = |axis: usize| {
            let ahead = quad(&self.sides[0][axis]) - high[axis];
            let behind = low[axis] - quad(&self.sides[1][axis]);
            let gap = greater_lanes::<T>(greater_lanes::<T>(ahead, behind), splat(T::zero()));
            gap * gap
        };
        on(0) + on(1) + on(2)
    }
}
