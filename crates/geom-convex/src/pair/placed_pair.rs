use super::order::has_greater_numbers;
use crate::exact::convex::ExactPair;
use crate::piece::{ConvexPiece, Core};
use crate::placed::{Anchor, PairFrame, PlacedCore};
use crate::tolerance::CONVERGED;
use core::cmp::Ordering;
use core::hint::select_unpredictable;
use geom_core::internal::{V, lesser};
use geom_gjk::{Difference, Gjk, Proximity, Vertex};

/// A measurement ends within this many tolerances of the truth: a few for a stall, and as many for rounding.
const WORST_TOLERANCES: f64 = 8.0;

/// A direction is a flat's normal if their sine is below this, which is a few roundings of a unit vector.
const FLAT_NORMAL: f64 = 8.0 * f64::EPSILON;

/// Two pieces placed in one frame. They are in rank order, so that swapping the arguments only flips a result.
pub struct Pair<'a> {
    pub(crate) pieces: [&'a ConvexPiece<'a>; 2],
    pub(crate) a: PlacedCore<'a>,
    pub(crate) b: PlacedCore<'a>,
    pub(crate) radii: [f64; 2],
    /// How near counts as touching: zero for exact shapes.
    pub(crate) touch_tolerance: f64,
    pub(crate) frame: PairFrame,
    /// Whether `a` is the caller's second piece.
    pub(crate) is_swapped: bool,
    /// Whether a core is not where its piece is, as in a sweep, so that the exact stage no longer applies.
    pub(crate) has_moved: bool,
}

impl<'a> Pair<'a> {
    pub fn new(a: &'a ConvexPiece<'a>, b: &'a ConvexPiece<'a>) -> Self {
        Self::with_room(a, b, 0.0)
    }

    /// A pair in which a shape may move by `room`, in the 1-norm.
    #[inline(always)]
    pub(crate) fn with_room(a: &'a ConvexPiece<'a>, b: &'a ConvexPiece<'a>, room: f64) -> Self {
        let anchors = [Anchor::of(a), Anchor::of(b)];
        let key = |anchor: &Anchor| (anchor.point.y, anchor.point.z, anchor.reach);
        let is_swapped = match a.core.rank().cmp(&b.core.rank()) {
            // This nearly always decides, and needs no branch.
            Ordering::Equal if anchors[0].point.x != anchors[1].point.x => {
                anchors[0].point.x > anchors[1].point.x
            }
            Ordering::Equal => match key(&anchors[0]).partial_cmp(&key(&anchors[1])) {
                Some(Ordering::Equal) => has_greater_numbers(a, b),
                ordering => ordering == Some(Ordering::Greater),
            },
            ordering => ordering.is_gt(),
        };
        let (first, second) = (usize::from(is_swapped), usize::from(!is_swapped));
        let (a, b) = ([a, b][first], [a, b][second]);
        let (anchor_a, anchor_b) = (&anchors[first], &anchors[second]);
        let frame = PairFrame::new(anchor_a, anchor_b, room);
        let scaled_radius = |piece: &ConvexPiece| (V::from(piece.radii) * frame.scale).sum();
        Self {
            pieces: [a, b],
            a: frame.place(a, anchor_a),
            b: frame.place(b, anchor_b),
            radii: [scaled_radius(a), scaled_radius(b)],
            touch_tolerance: frame.touch_tolerance(a, anchor_a) + frame.touch_tolerance(b, anchor_b),
            frame,
            is_swapped,
            has_moved: false,
        }
    }

    /// Two pieces whose cores are already in a frame, which is not scaled. They are only measured there.
    #[inline(always)]
    pub(crate) fn placed(
        pieces: [&'a ConvexPiece<'a>; 2],
        cores: [&PlacedCore<'a>; 2],
        frame: PairFrame,
        touch_tolerance: f64,
    ) -> Self {
        let is_swapped = pieces[0].core.rank() > pieces[1].core.rank();
        let (first, second) = (usize::from(is_swapped), usize::from(!is_swapped));
        Self {
            pieces: [pieces[first], pieces[second]],
            a: *cores[first],
            b: *cores[second],
            radii: [pieces[first].radius(), pieces[second].radius()],
            touch_tolerance,
            frame,
            is_swapped,
            has_moved: true,
        }
    }

    #[inline(always)]
    pub(crate) fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1]
    }

    /// Whether the verdict is exact.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        self.pieces[0].core.is_exact() && self.pieces[1].core.is_exact()
    }

    /// −1 if the pieces were swapped, and otherwise 1: what turns a direction between the two orders.
    #[inline(always)]
    pub(crate) fn sign(&self) -> f64 {
        select_unpredictable(self.is_swapped, -1.0, 1.0)
    }

    /// The accuracy that an iteration aims for.
    #[inline(always)]
    pub(crate) fn tolerance(&self) -> f64 {
        CONVERGED * f64::EPSILON * self.frame.size + self.touch_tolerance
    }

    /// The reach of each piece that is not exact.
    #[inline(always)]
    pub(crate) fn curved_reaches(&self) -> [Option<f64>; 2] {
        [self.curved_reach(&self.pieces[0].core), self.curved_reach(&self.pieces[1].core)]
    }

    #[inline(always)]
    fn curved_reach(&self, core: &Core) -> Option<f64> {
        (!core.is_exact()).then(|| lesser(core.reach() * self.frame.scale, self.frame.size))
    }

    /// The size of the smaller piece, in the pair's frame. A point or an unbounded piece has none of its own.
    #[inline]
    pub(crate) fn smaller_size(&self) -> f64 {
        let size = |i: usize| {
            let own = self.pieces[i].core.reach() * self.frame.scale + self.radii[i];
            if own == 0.0 { self.frame.size } else { own }
        };
        lesser(lesser(size(0), size(1)), self.frame.size)
    }

    /// The cores in the order of the arguments.
    #[inline(always)]
    pub(crate) fn cores(&self) -> [&PlacedCore<'a>; 2] {
        select_unpredictable(self.is_swapped, [&self.b, &self.a], [&self.a, &self.b])
    }

    /// The radii in the order of the arguments.
    #[inline(always)]
    pub(crate) fn radii_in_order(&self) -> [f64; 2] {
        [self.radii[usize::from(self.is_swapped)], self.radii[usize::from(!self.is_swapped)]]
    }

    /// How far a distance in the world can be from the truth, at worst.
    pub fn noise(&self) -> f64 {
        WORST_TOLERANCES * self.tolerance() / self.frame.scale
    }

    /// Whether both pieces are bounded or flat, and of a size at which products of world lengths are safe.
    pub fn is_ordinary(&self) -> bool {
        self.frame.scale == 1.0 && ![&self.a, &self.b].iter().any(|core| matches!(core, PlacedCore::Ray(_)))
    }

    /// The gap between the extents of the pieces along a unit vector from the caller's first to the second. It is
    /// negative if they overlap, and −∞ if one has no end that way.
    pub fn gap_along(&self, normal: &V) -> f64 {
        let normal = normal * self.sign();
        let has_end = |core: &PlacedCore, direction: V| match core {
            PlacedCore::Ray(_) => false,
            PlacedCore::Flat { normal: own, is_solid, .. } => {
                own.cross(&direction).norm() <= FLAT_NORMAL && (!is_solid || own.dot(&direction) > 0.0)
            }
            _bounded => true,
        };
        if !(has_end(&self.a, normal) && has_end(&self.b, -normal)) {
            return f64::NEG_INFINITY;
        }
        (-self.support(&normal).point.dot(&normal) - self.radius()) / self.frame.scale
    }

    /// A guess at the direction from `a` to `b`.
    #[inline(always)]
    pub(crate) fn a_to_b(&self) -> V {
        self.b.middle() - self.a.middle()
    }

    #[inline(always)]
    pub(crate) fn start_gjk(&self, a_to_b: &V) -> Gjk<'_, Self> {
        Gjk::new(self, a_to_b, self.frame.position_error)
    }

    pub(super) fn exact(&self, a_to_b: V) -> ExactPair<'_> {
        ExactPair { pieces: self.pieces, origin: self.frame.origin, a_to_b, simplex: Default::default() }
    }

    /// The proximity of the pieces, from that of their cores.
    #[inline(always)]
    pub(crate) fn grown(&self, cores: Proximity) -> Proximity {
        Proximity {
            distance: cores.distance - self.radius(),
            normal: cores.normal,
            on_a: cores.on_a + cores.normal * self.radii[0],
            on_b: cores.on_b - cores.normal * self.radii[1],
        }
    }

    /// A proximity in the world, and in the order of the caller's arguments.
    #[inline(always)]
    pub(crate) fn to_world(&self, local: &Proximity) -> Proximity {
        let world = Proximity {
            distance: local.distance / self.frame.scale,
            normal: local.normal,
            on_a: self.frame.point_to_world(&local.on_a),
            on_b: self.frame.point_to_world(&local.on_b),
        };
        if self.is_swapped { world.flipped() } else { world }
    }
}

impl Difference for Pair<'_> {
    #[inline]
    fn support(&self, direction: &V) -> Vertex {
        let on_a = self.a.support(direction);
        Vertex { point: on_a - self.b.support(&-direction), on_a }
    }

    fn is_polytope(&self) -> bool {
        self.is_exact()
    }
}
