//! Whether a line passes through a triangle, from the side on which it passes each edge.

use super::exact_core::ExactCore;
use crate::piece::{ConvexPiece, Core};
use crate::pose::PoseChain;
use geom_core::internal::{V, two_sum};
use geom_exact::{Computation, Number, Vec3, evaluate};

/// The error of a determinant of two rounded differences and a direction, in ε × the sum of its terms' sizes: 7u.
const DETERMINANT_FILTER: f64 = 4.0;
/// Three factors in this range have a product that neither underflows nor overflows.
const SAFE_FACTORS: core::ops::Range<f64> = 1e-90..1e90;

pub enum Passage {
    Misses,
    /// Through its inside, an edge or a corner. `side` is 1 if the line runs against its normal, and otherwise −1.
    Crosses {
        side: f64,
        /// The corner, if it is through one.
        corner: Option<usize>,
    },
    /// The two lie in one plane, where the signs say nothing.
    Coplanar,
}

/// The line through `origin` against a piece that is a triangle.
pub fn passage(triangle: &ConvexPiece, origin: &V, direction: &V) -> Passage {
    let signs = in_floats(triangle, origin, direction)
        .unwrap_or_else(|| evaluate(&EdgeSides { triangle, origin, direction }));
    let corner = (0..3).find(|&corner| signs[corner] == 0 && signs[(corner + 2) % 3] == 0);
    match (signs.contains(&-1), signs.contains(&1)) {
        (true, true) => Passage::Misses,
        (true, false) => Passage::Crosses { side: 1.0, corner },
        (false, true) => Passage::Crosses { side: -1.0, corner },
        (false, false) => Passage::Coplanar,
    }
}

/// A probe along an axis of a grid makes every term of a tie zero, which floats see.
#[inline]
fn in_floats(triangle: &ConvexPiece, origin: &V, direction: &V) -> Option<[i8; 3]> {
    let Core::Triangle([a, b, c]) = &triangle.core else { return None };
    let origin = shifted_exactly(origin, triangle.chain)?;
    let offsets = [a - origin, b - origin, c - origin];
    let is_safe = |x: &f64| (*x == 0.0) | SAFE_FACTORS.contains(&x.abs());
    if !offsets.iter().chain([direction]).all(|v| is_safe(&v.x) & is_safe(&v.y) & is_safe(&v.z)) {
        return None;
    }
    let sign = |from: &V, to: &V| {
        let (p, q) = (from.abs(), to.abs());
        let terms =
            V::new(p.y * q.z + p.z * q.y, p.z * q.x + p.x * q.z, p.x * q.y + p.y * q.x).dot(&direction.abs());
        let value = from.cross(to).dot(direction);
        (terms == 0.0 || value.abs() > DETERMINANT_FILTER * f64::EPSILON * terms)
            .then_some(i8::from(value > 0.0) - i8::from(value < 0.0))
    };
    let [a, b, c] = &offsets;
    Some([sign(a, b)?, sign(b, c)?, sign(c, a)?])
}

/// A world point in the frame under some poses, if they do not turn it and lose none of its bits.
#[inline]
fn shifted_exactly(point: &V, chain: Option<&PoseChain>) -> Option<V> {
    PoseChain::poses(chain).try_fold(*point, |point, pose| {
        let is_exact = (0..3).all(|i| two_sum(point[i], -pose.translation[i]).1 == 0.0);
        (is_exact && pose.rotation.imag() == V::zeros()).then(|| point - pose.translation)
    })
}

struct EdgeSides<'a> {
    triangle: &'a ConvexPiece<'a>,
    origin: &'a V,
    direction: &'a V,
}

impl Computation for EdgeSides<'_> {
    type Output = [i8; 3];

    fn run<N: Number>(&self) -> Option<[i8; 3]> {
        let mut core = ExactCore::<N>::new(self.triangle)?;
        core.shift(&-self.origin);
        let direction = Vec3::<N>::exactly(self.direction);
        let sign = |from: usize, to: usize| {
            Some(core.points[from].cross(&core.points[to]).dot(&direction).sign()? as i8)
        };
        Some([sign(0, 1)?, sign(1, 2)?, sign(2, 0)?])
    }
}
