//! What a `PairCache` holds. It is plain data here, since the query traits name it; `geom-convex` works on it.

use crate::Part;
use crate::numeric::simd::Level;
use crate::numeric::vector::V;
use core::array::from_fn;
use smallvec::SmallVec;

/// The last normal of a pair, and its manifolds in a form that moves with the shapes.
#[derive(Clone, Default)]
pub struct PairMemory {
    /// Where the shapes were when patches were kept, and otherwise at a recent call.
    pub stance: PairStance,
    /// How many calls what is kept has served.
    pub uses: u32,
    /// How many calls are to pass before the next attempt to keep something.
    pub pause: u32,
    /// How many tracks in a row did not pay.
    pub setbacks: u32,
    /// What may stand for the next manifolds.
    pub kept: Kept,
    /// Where the next search starts.
    pub axis: LastAxis,
}

/// A unit vector from `a` towards `b`, as the last call found it.
#[derive(Clone, Copy, Default)]
pub enum LastAxis {
    /// It found none.
    #[default]
    None,
    /// The normal of a pair that was within the margin.
    Normal(V),
    /// What showed that a convex pair was beyond the margin.
    Parting(V),
}

impl LastAxis {
    /// The vector, of either kind.
    #[inline(always)]
    pub fn direction(&self) -> Option<&V> {
        match self {
            Self::None => None,
            Self::Normal(direction) | Self::Parting(direction) => Some(direction),
        }
    }

    /// The vector, if the pair was within the margin.
    #[inline(always)]
    pub fn normal(&self) -> Option<&V> {
        if let Self::Normal(normal) = self { Some(normal) } else { None }
    }
}

/// The manifolds of a pair, in one of two forms.
#[derive(Clone, Default)]
#[allow(clippy::large_enum_variant, reason = "a convex pair must not allocate")]
pub enum Kept {
    /// The next call finds them afresh.
    #[default]
    Nothing,
    /// For a pair that is nearly at rest.
    Patches(KeptPatches),
    /// For a convex pair that slides.
    Track(Track),
}

/// All the manifolds of a pair that is nearly at rest.
#[derive(Clone)]
pub struct KeptPatches {
    /// When they still hold.
    pub terms: Terms,
    /// The instruction set that they are replayed in.
    pub level: Level,
    /// A convex pair's one patch needs no allocation.
    pub list: SmallVec<[KeptPatch; 1]>,
}

/// Two shapes, each as the image of a fixed one under a linear map.
#[derive(Clone, Copy, Default)]
pub struct PairStance {
    /// Digests of the fixed shapes, whose coordinates are within ±1.
    pub kinds: [u64; 2],
    /// From the origin of the first to that of the second.
    pub between: V,
    /// The columns of each map.
    pub spans: [[V; 3]; 2],
}

/// When kept patches may stand for new ones.
#[derive(Clone, Copy, Default)]
pub struct Terms {
    /// The margin that they were made for.
    pub margin: f64,
    /// How far a point of one shape may have moved against the other.
    pub drift: f64,
    /// The least and the greatest distance that the deepest point may have.
    pub deepest: [f64; 2],
    /// A depth below this may be only rounding, and would not show that the shapes meet.
    pub doubt: f64,
}

/// Points that are fixed in one shape, over a face that is fixed in the other.
#[derive(Clone, Copy)]
pub struct KeptPatch {
    /// A unit vector from `a` towards `b`, in the world.
    pub normal: V,
    /// Which shape has the face.
    pub reference: usize,
    /// A point of the face and two directions in it, in that shape's coordinates.
    pub face: [V; 3],
    /// How far each shape extends beyond these points of its core.
    pub radii: [f64; 2],
    /// The pieces that it is between.
    pub parts: [Part; 2],
    /// How many of the points count.
    pub len: usize,
    /// In the other shape's coordinates. Those that do not count repeat one that does.
    pub points: [[f64; 4]; 3],
    /// The id of each point.
    pub ids: [u64; 4],
}

/// The manifold of a convex pair, as rules that find its points while the shapes slide across its normal.
#[derive(Clone)]
pub struct Track {
    /// A unit vector from `a` towards `b`, in the world.
    pub normal: V,
    /// The instruction set that it is followed in.
    pub level: Level,
    /// What the shapes were when it was laid.
    pub kinds: [u64; 2],
    /// The squared length of each of their spans then.
    pub squares: [f64; 6],
    /// How far each span reached along the normal, and last the vector between the origins.
    pub heights: [f64; 7],
    /// The gap between the cores along the normal then.
    pub gap: f64,
    /// How far the heights may change in all.
    pub most_rise: f64,
    /// How far apart the two bounds on the distance may be.
    pub slack: f64,
    /// How far a distance can be from the truth.
    pub doubt: f64,
    /// The margin that it was laid for.
    pub margin: f64,
    /// How far each shape extends beyond its core.
    pub radii: [f64; 2],
    /// What proves the depth of cores that overlap.
    pub proof: DepthProof,
    /// How many of the points count.
    pub len: usize,
    /// Where each point is. Those that do not count repeat one that does.
    pub points: Crossings<4>,
    /// The id of each point.
    pub ids: [u64; 4],
}

/// Why no way out of two cores is much shorter than that along the normal.
#[derive(Clone, Copy)]
pub enum DepthProof {
    /// There is none, so the cores must stay apart.
    None,
    /// There is no other way out.
    HalfSpace,
    /// A ball inside one core is under the face of the other.
    Ball {
        /// From its centre to that face.
        center: Crossings<1>,
        /// Its radius.
        radius: f64,
    },
}

/// In each of `N` lanes, a point of each core, with both on one line along the normal: a corner and a face, or two
/// edges. Two parameters are free, each along a side of one core. All is in the coordinates of the shape that it
/// belongs to.
#[derive(Clone, Copy)]
pub struct Crossings<const N: usize> {
    /// The two points when the parameters are zero.
    pub starts: [[[f64; N]; 3]; 2],
    /// Those of the second shape are reversed.
    pub sides: [[[f64; N]; 3]; 2],
    /// Whether each side is of the second shape.
    pub is_on_b: [[bool; N]; 2],
    /// Each parameter is from 0 to 1, and their sum is at most this.
    pub greatest_sum: [f64; N],
    /// The sides are too near parallel if, seen along the normal, they span less than this.
    pub least_area: [f64; N],
}

impl Crossings<4> {
    /// Four crossings side by side.
    #[inline(always)]
    pub fn of([a, b, c, d]: [&Crossings<1>; 4]) -> Self {
        let vectors = |of: fn(&Crossings<1>) -> &[[[f64; 1]; 3]; 2]| {
            from_fn(|i| from_fn(|j| [of(a)[i][j][0], of(b)[i][j][0], of(c)[i][j][0], of(d)[i][j][0]]))
        };
        Self {
            starts: vectors(|one| &one.starts),
            sides: vectors(|one| &one.sides),
            is_on_b: from_fn(|i| [a.is_on_b[i][0], b.is_on_b[i][0], c.is_on_b[i][0], d.is_on_b[i][0]]),
            greatest_sum: [a.greatest_sum[0], b.greatest_sum[0], c.greatest_sum[0], d.greatest_sum[0]],
            least_area: [a.least_area[0], b.least_area[0], c.least_area[0], d.least_area[0]],
        }
    }
}
