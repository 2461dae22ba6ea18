//! Any two polyhedral cores with radii, by exact GJK.

use super::exact_core::{ExactCore, VertexName, total};
use crate::piece::ConvexPiece;
use arrayvec::ArrayVec;
use geom_core::internal::{V, clamp, length, unit};
use geom_exact::{Computation, Number, Vec3, evaluate};
use geom_gjk::{ExactDifference, ExactVertex, Proximity};

/// Witnesses stop here, so that their sums and lengths stay finite. Only nearly parallel rays get so far.
const FARTHEST: f64 = 1e300;

struct CoreDifference<'a, N> {
    a: ExactCore<'a, N>,
    b: ExactCore<'a, N>,
    rays: ArrayVec<(ExactVertex<N>, bool), 2>,
}

impl<'a, N: Number> CoreDifference<'a, N> {
    /// Both cores relative to `origin`, over one denominator.
    fn new([a, b]: [&ConvexPiece<'a>; 2], origin: &V) -> Option<Self> {
        let (mut a, mut b) = (ExactCore::<N>::new(a)?, ExactCore::<N>::new(b)?);
        a.shift(&-origin);
        b.shift(&-origin);
        let weight_a = a.weight.clone();
        a.reweigh(&b.weight);
        b.reweigh(&weight_a);
        let of_a =
            a.ray.take().map(|(ray, is_line)| (ExactVertex { point: ray.clone(), on_a: ray }, is_line));
        let of_b = b.ray.take().map(|(ray, is_line)| {
            (ExactVertex { point: ray.negated(), on_a: Vec3::exactly(&V::zeros()) }, is_line)
        });
        Some(Self { a, b, rays: of_a.into_iter().chain(of_b).collect() })
    }
}

impl<N: Number> ExactDifference<N> for CoreDifference<'_, N> {
    fn support(&self, direction: &Vec3<N>) -> Option<(ExactVertex<N>, N)> {
        let (on_a, reach_a) = self.a.support(direction)?;
        let (on_b, reach_b) = self.b.support(&direction.negated())?;
        Some((ExactVertex { point: on_a.minus(&on_b), on_a }, reach_a.plus(&reach_b)))
    }

    fn rays(&self) -> &[(ExactVertex<N>, bool)] {
        &self.rays
    }
}

/// Two pieces, a point near them, and a guess at the direction from the first to the second.
pub struct ExactPair<'a> {
    pub pieces: [&'a ConvexPiece<'a>; 2],
    pub origin: V,
    pub a_to_b: V,
    /// The vertices of the two at which a run in floats ended, if they are known.
    pub simplex: ArrayVec<[VertexName; 2], 4>,
}

impl ExactPair<'_> {
    pub fn intersects(&self) -> bool {
        evaluate(self)
    }

    /// The distance between the cores, relative to `origin` and times `scale`. Where they meet, the
    /// witnesses are a common point and the normal is zero.
    pub fn separation(&self, scale: f64) -> Option<Proximity> {
        evaluate(&Distance(self, scale))
    }

    fn start<N: Number>(&self) -> Vec3<N> {
        Vec3::exactly(&unit(&self.a_to_b).unwrap_or(V::x()))
    }
}

impl Computation for ExactPair<'_> {
    type Output = bool;

    fn run<N: Number>(&self) -> Option<bool> {
        let difference = CoreDifference::<N>::new(self.pieces, &self.origin)?;
        let radius = total::<N>(self.pieces.map(|piece| piece.radii).as_flattened());
        let radius = radius.times(&difference.a.weight);
        let vertex = |[a, b]: &[VertexName; 2]| {
            let on_a = difference.a.vertex(a);
            ExactVertex { point: on_a.minus(&difference.b.vertex(b)), on_a }
        };
        let resumed = (!N::IS_EXACT && !self.simplex.is_empty())
            .then(|| geom_gjk::reaches_from(&difference, self.simplex.iter().map(vertex), &radius));
        resumed.flatten().or_else(|| geom_gjk::reaches(&difference, &self.start(), &radius))
    }
}

struct Distance<'a>(&'a ExactPair<'a>, f64);

impl Computation for Distance<'_> {
    type Output = Option<Proximity>;

    fn run<N: Number>(&self) -> Option<Option<Proximity>> {
        let Self(pair, scale) = self;
        let difference = CoreDifference::<N>::new(pair.pieces, &pair.origin)?;
        let nearest = geom_gjk::nearest(&difference, &pair.start())?;
        let divisor = nearest.divisor.times(&difference.a.weight);
        let to_float = |v: &Vec3<N>| {
            Some(v.scaled(&N::exactly(*scale)).ratio(&divisor)?.map(|x| clamp(x, -FARTHEST, FARTHEST)))
        };
        let between = to_float(&nearest.point)?;
        let on_a = to_float(&nearest.witness())?;
        let normal = unit(&-nearest.point.direction()?).unwrap_or_default();
        Some(Some(Proximity { distance: length(&between), normal, on_a, on_b: on_a - between }))
    }
}
