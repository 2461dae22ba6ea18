//! The general exact convex test: GJK without division, in any [`Number`].
//!
//! The difference is a polyhedron, possibly unbounded: the hull of some points plus the cone of some
//! rays. In exact arithmetic every step gets strictly closer, so the iteration ends. In `DoubleDouble` the path
//! is guessed, and only the final certificate has to be certain.

use geom_exact::{Number, Vec3};
use smallvec::SmallVec;

/// `DoubleDouble` can cycle on a tie that it cannot see.
const MAX_GUESSED_STEPS: usize = 24;

/// A point or a ray of `A - B`, with the share of it that `A` contributes.
#[derive(Debug, Clone)]
pub struct ExactVertex<N> {
    /// The point, or the ray's direction.
    pub point: Vec3<N>,
    /// The part from `A`.
    pub on_a: Vec3<N>,
}

/// The Minkowski difference of two convex polyhedra.
pub trait ExactDifference<N> {
    /// The vertex that seems farthest along `direction`, and the true greatest dot product.
    fn support(&self, direction: &Vec3<N>) -> Option<(ExactVertex<N>, N)>;
    /// The directions in which the difference is unbounded, each with whether its opposite is one too.
    fn rays(&self) -> &[(ExactVertex<N>, bool)];
}

#[derive(Clone)]
pub(crate) struct Generator<N> {
    pub vertex: ExactVertex<N>,
    /// Which of the difference's rays this is, if it is one.
    pub ray: Option<usize>,
    /// Its place in a list of the caller's.
    pub slot: usize,
}

/// The point of a simplex nearest the origin: `point / divisor`.
pub struct Nearest<N> {
    /// The numerator.
    pub point: Vec3<N>,
    /// The denominator, which is positive.
    pub divisor: N,
    /// The first is a point. Each comes with its weight, times `divisor`.
    pub(crate) generators: SmallVec<[(Generator<N>, N); 4]>,
}

impl<N: Number> Nearest<N> {
    /// The point of `A` behind the nearest point, times `divisor`.
    pub fn witness(&self) -> Vec3<N> {
        let zero = Vec3::exactly(&Default::default());
        self.generators
            .iter()
            .fold(zero, |sum, (generator, weight)| sum.plus(&generator.vertex.on_a.scaled(weight)))
    }

    pub(crate) fn is_convex_combination(&self) -> Option<()> {
        let is_sure =
            self.generators.iter().all(|(_, weight)| weight.sign().is_some_and(|sign| sign.is_ge()));
        (is_sure && self.divisor.sign()?.is_gt()).then_some(())
    }

    /// The nearest point of the generators' affine hull, by Cramer's rule.
    fn on_span(generators: &[&Generator<N>]) -> Self {
        let base = &generators[0].vertex.point;
        let edge = |i: usize| match generators[i] {
            Generator { vertex, ray: Some(_), .. } => vertex.point.clone(),
            Generator { vertex, ray: None, .. } => vertex.point.minus(base),
        };
        let (point, divisor, steps): (_, _, SmallVec<[N; 3]>) = match generators.len() {
            1 => (base.clone(), N::exactly(1.0), SmallVec::new()),
            2 => {
                let edge = edge(1);
                (
                    edge.cross(&base.cross(&edge)),
                    edge.dot(&edge),
                    smallvec::smallvec![base.dot(&edge).negated()],
                )
            }
            3 => {
                let (first, second) = (edge(1), edge(2));
                let normal = first.cross(&second);
                let turned = base.cross(&normal);
                (
                    normal.scaled(&normal.dot(base)),
                    normal.dot(&normal),
                    smallvec::smallvec![second.dot(&turned), first.dot(&turned).negated()],
                )
            }
            _ => {
                let edges = [edge(1), edge(2), edge(3)];
                let normals =
                    [edges[1].cross(&edges[2]), edges[2].cross(&edges[0]), edges[0].cross(&edges[1])];
                let volume = edges[0].dot(&normals[0]);
                let (inward, volume) = if volume.guess().is_gt() {
                    (base.negated(), volume)
                } else {
                    (base.clone(), volume.negated())
                };
                (Vec3::exactly(&Default::default()), volume, inward.along(&normals).0.into())
            }
        };
        let on_points = generators[1..].iter().zip(&steps).filter(|(generator, _)| generator.ray.is_none());
        let base_weight = on_points.fold(divisor.clone(), |rest, (_, step)| rest.minus(step));
        let weights = [base_weight].into_iter().chain(steps);
        Self {
            point,
            divisor,
            generators: generators.iter().map(|&generator| generator.clone()).zip(weights).collect(),
        }
    }

    /// The nearest point of the simplex: on its span, or on a facet that faces the span's nearest point.
    pub(crate) fn on_simplex(generators: &[&Generator<N>]) -> Self {
        let mut nearest = Self::on_span(generators);
        let negative: SmallVec<[usize; 4]> =
            (0..generators.len()).filter(|&i| nearest.generators[i].1.guess().is_lt()).collect();
        for dropped in negative {
            let mut rest: SmallVec<[&Generator<N>; 4]> = generators.into();
            rest.remove(dropped);
            let Some(base) = rest.iter().position(|generator| generator.ray.is_none()) else { continue };
            rest.swap(0, base);
            nearest = Self::on_simplex(&rest);
            let height = nearest.point.dot(&generators[dropped].vertex.point);
            let gain = match generators[dropped].ray {
                Some(_) => height,
                None => height.minus(&nearest.point.dot(&nearest.generators[0].0.vertex.point)),
            };
            if gain.guess().is_ge() {
                break;
            }
        }
        nearest
    }

    fn start(difference: &impl ExactDifference<N>, a_to_b: &Vec3<N>) -> Option<Self> {
        Some(Self::on_span(&[&Generator { vertex: difference.support(a_to_b)?.0, ray: None, slot: 0 }]))
    }

    fn with(&self, new: &Generator<N>) -> Option<Self> {
        let generators: SmallVec<[_; 4]> = self.generators.iter().map(|(old, _)| old).chain([new]).collect();
        (generators.len() <= 4).then(|| Self::on_simplex(&generators))
    }

    /// A ray along which the distance shrinks. Those in the simplex are level by construction.
    fn falling_ray(&self, difference: &impl ExactDifference<N>) -> Option<Option<Generator<N>>> {
        for (index, (ray, is_line)) in difference.rays().iter().enumerate() {
            if self.generators.iter().any(|(generator, _)| generator.ray == Some(index)) {
                continue;
            }
            let slope = self.point.dot(&ray.point).sign()?;
            if slope.is_lt() || (slope.is_gt() && *is_line) {
                let reversed = ExactVertex { point: ray.point.negated(), on_a: ray.on_a.negated() };
                return Some(Some(Generator {
                    vertex: if slope.is_lt() { ray.clone() } else { reversed },
                    ray: Some(index),
                    slot: 0,
                }));
            }
        }
        Some(None)
    }
}

fn step_limit<N: Number>() -> usize {
    if N::IS_EXACT { usize::MAX } else { MAX_GUESSED_STEPS }
}

/// Whether the difference comes within `radius` of the origin. `a_to_b` is a first guess.
pub fn reaches<N: Number>(
    difference: &impl ExactDifference<N>,
    a_to_b: &Vec3<N>,
    radius: &N,
) -> Option<bool> {
    search(difference, Nearest::start(difference, a_to_b)?, radius)
}

/// The same from a simplex of one to four vertices. If that is flat it may fail, even in exact numbers.
pub fn reaches_from<N: Number>(
    difference: &impl ExactDifference<N>,
    simplex: impl Iterator<Item = ExactVertex<N>>,
    radius: &N,
) -> Option<bool> {
    let generators: SmallVec<[_; 4]> =
        simplex.map(|vertex| Generator { vertex, ray: None, slot: 0 }).collect();
    search(difference, Nearest::on_simplex(&generators.iter().collect::<SmallVec<[_; 4]>>()), radius)
}

fn search<N: Number>(
    difference: &impl ExactDifference<N>,
    mut nearest: Nearest<N>,
    radius: &N,
) -> Option<bool> {
    for _ in 0..step_limit::<N>() {
        let square = nearest.point.dot(&nearest.point);
        if square.compare(&radius.times(&nearest.divisor).squared())?.is_le() {
            return nearest.is_convex_combination().map(|()| true);
        }
        let new = match nearest.falling_ray(difference)? {
            Some(ray) => ray,
            None => {
                // Any axis can prove a miss. The point's own error, which is large beside a tiny gap, need not count.
                let axis = if difference.rays().is_empty() {
                    Vec3(nearest.point.0.each_ref().map(N::likely))
                } else {
                    nearest.point.clone()
                };
                let square = axis.dot(&axis);
                let (vertex, reach) = difference.support(&axis.negated())?;
                let clears = |ordering: core::cmp::Ordering| ordering.is_gt();
                let is_ahead = reach.negated().sign().is_some_and(clears);
                if is_ahead && reach.squared().compare(&radius.squared().times(&square)).is_some_and(clears) {
                    return Some(false);
                }
                Generator { vertex, ray: None, slot: 0 }
            }
        };
        nearest = nearest.with(&new)?;
    }
    None
}

/// The point of the difference nearest the origin.
pub fn nearest<N: Number>(difference: &impl ExactDifference<N>, a_to_b: &Vec3<N>) -> Option<Nearest<N>> {
    let mut nearest = Nearest::start(difference, a_to_b)?;
    for _ in 0..step_limit::<N>() {
        let new = match nearest.falling_ray(difference)? {
            Some(ray) => ray,
            None => {
                let (vertex, reach) = difference.support(&nearest.point.negated())?;
                if reach.times(&nearest.divisor).plus(&nearest.point.dot(&nearest.point)).sign()?.is_le() {
                    return nearest.is_convex_combination().map(|()| nearest);
                }
                Generator { vertex, ray: None, slot: 0 }
            }
        };
        nearest = nearest.with(&new)?;
    }
    None
}
