//! Any two polyhedral cores with radii, by the exact descent of `geom-gjk`.

use super::{Body, total};
use crate::base::*;
use crate::piece::Piece;
use arrayvec::ArrayVec;
use geom_exact::{Computation, Number, Vec3, evaluate};
use geom_gjk::{ExactDifference, ExactVertex, Gap};

struct Difference<'a, N> {
    a: Body<'a, N>,
    b: Body<'a, N>,
    rays: ArrayVec<(ExactVertex<N>, bool), 2>,
}

impl<'a, N: Number> Difference<'a, N> {
    /// Both bodies relative to `origin`, over one denominator.
    fn new([a, b]: [&Piece<'a>; 2], origin: &V) -> Self {
        let (mut a, mut b) = (Body::<N>::new(a), Body::<N>::new(b));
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
        Self { a, b, rays: of_a.into_iter().chain(of_b).collect() }
    }
}

impl<N: Number> ExactDifference<N> for Difference<'_, N> {
    fn support(&self, direction: &Vec3<N>) -> Option<(ExactVertex<N>, N)> {
        let ((on_a, reach_a), (on_b, reach_b)) =
            (self.a.support(direction)?, self.b.support(&direction.negated())?);
        Some((ExactVertex { point: on_a.minus(&on_b), on_a }, reach_a.plus(&reach_b)))
    }

    fn rays(&self) -> &[(ExactVertex<N>, bool)] {
        &self.rays
    }
}

/// Two pieces, a point near them, and a guess at the direction from the first to the second.
pub(crate) struct Query<'a> {
    pub pieces: [&'a Piece<'a>; 2],
    pub origin: V,
    pub a_to_b: V,
}

impl Query<'_> {
    pub fn intersects(&self) -> bool {
        evaluate(self)
    }

    /// The distance between the cores, relative to `origin` and times `scale`. Where they meet, the
    /// witnesses are a common point and the normal is zero.
    pub fn separation(&self, scale: f64) -> Option<Gap> {
        evaluate(&Separation(self, scale))
    }

    fn start<N: Number>(&self) -> Vec3<N> {
        Vec3::exactly(&unit(&self.a_to_b).unwrap_or(V::x()))
    }
}

impl Computation for Query<'_> {
    type Output = bool;

    fn run<N: Number>(&self) -> Option<bool> {
        let difference = Difference::<N>::new(self.pieces, &self.origin);
        let radius = total::<N>(self.pieces.map(|piece| piece.radii).as_flattened());
        geom_gjk::reaches(&difference, &self.start(), &radius.times(&difference.a.weight))
    }
}

struct Separation<'a>(&'a Query<'a>, f64);

impl Computation for Separation<'_> {
    type Output = Option<Gap>;

    fn run<N: Number>(&self) -> Option<Option<Gap>> {
        let Self(query, scale) = self;
        let difference = Difference::<N>::new(query.pieces, &query.origin);
        let nearest = geom_gjk::nearest(&difference, &query.start())?;
        let divisor = nearest.divisor.times(&difference.a.weight);
        let to_float = |v: &Vec3<N>| {
            Some(v.scaled(&N::exactly(*scale)).ratio(&divisor)?.map(|x| clamp(x, -1e300, 1e300)))
        };
        let (between, on_a) = (to_float(&nearest.point)?, to_float(&nearest.witness())?);
        let normal = unit(&-nearest.point.direction()?).unwrap_or_default();
        Some(Some(Gap { width: length(&between), normal, on_a, on_b: on_a - between }))
    }
}
