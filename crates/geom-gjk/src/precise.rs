//! The point of a simplex nearest the origin, with every digit right, for when floats cannot prove theirs.

use crate::Vertex;
use crate::exact::{ExactVertex, Generator, Nearest};
use geom_core::internal::{V, is_finite};
use geom_exact::{Computation, Number, Vec3, evaluate};
use smallvec::SmallVec;

/// A convex combination of up to four vertices. The point and each weight are within a few ulps.
pub(crate) struct Combination {
    pub point: V,
    pub weights: [f64; 4],
}

/// `None` if the vertices are affinely dependent, or not finite.
pub(crate) fn nearest_precisely(vertices: &[Vertex]) -> Option<Combination> {
    let is_valid = vertices.len() <= 4 && vertices.iter().all(|vertex| is_finite(&vertex.point));
    is_valid.then(|| evaluate(&OnSimplex(vertices)))?
}

struct OnSimplex<'a>(&'a [Vertex]);

impl Computation for OnSimplex<'_> {
    type Output = Option<Combination>;

    fn run<N: Number>(&self) -> Option<Option<Combination>> {
        let generator = |(slot, vertex): (usize, &Vertex)| {
            let exact =
                ExactVertex { point: Vec3::<N>::exactly(&vertex.point), on_a: Vec3::exactly(&V::zeros()) };
            Generator { vertex: exact, ray: None, slot }
        };
        let generators: SmallVec<[_; 4]> = self.0.iter().enumerate().map(generator).collect();
        let nearest = Nearest::on_simplex(&generators.iter().collect::<SmallVec<[_; 4]>>());
        if nearest.divisor.sign()?.is_eq() {
            return Some(None);
        }
        nearest.is_convex_combination()?;
        let mut weights = [0.0; 4];
        for (generator, weight) in &nearest.generators {
            weights[generator.slot] = weight.fraction(&nearest.divisor)?;
        }
        Some(Some(Combination { point: nearest.point.ratio(&nearest.divisor)?, weights }))
    }
}
