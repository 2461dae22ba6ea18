//! The part of a segment, ray or line that is in another shape, as an exact range of its parameter.

use super::set::CommonSet;
use crate::shapes::built_in::Segment;
use crate::shapes::{AsShapeRef, ConvexKind, ShapeRef};
use geom_convex::Core;
use geom_core::Real;
use geom_core::internal::{V, saturate_point, sqrt, unit};
use geom_exact::{Computation, Number, Rotation, Vec3, evaluate};

/// The two shapes must intersect.
pub(super) fn clip<T: Real>(
    linear: &(impl AsShapeRef<T> + ConvexKind<T>),
    target: &impl ConvexKind<T>,
) -> CommonSet<T> {
    let (Some(path), Some(target)) = (linear.piece(), target.piece()) else {
        return CommonSet::Empty;
    };
    let stretch = evaluate(&Clip { path: path.core, target: target.core, radius: target.radius() });
    match (stretch, linear.as_shape_ref()) {
        (Stretch::Point(point), _) => CommonSet::Point(saturate_point(&point)),
        (Stretch::Between(a, b), _) => {
            Segment::new(saturate_point(&a), saturate_point(&b)).map_or(CommonSet::Empty, CommonSet::Segment)
        }
        (Stretch::Endless, ShapeRef::Ray(ray)) => CommonSet::Ray(*ray),
        (Stretch::Endless, ShapeRef::Line(line)) => CommonSet::Line(*line),
        (Stretch::Endless, _) => CommonSet::Empty,
    }
}

#[derive(Default)]
enum Stretch {
    Point(V),
    Between(V, V),
    #[default]
    Endless,
}

struct Clip<'a> {
    path: Core<'a>,
    target: Core<'a>,
    radius: f64,
}

/// `top / bottom`, with a positive bottom.
#[derive(Clone)]
struct Fraction<N> {
    top: N,
    bottom: N,
}

impl<N: Number> Fraction<N> {
    fn whole(value: f64) -> Self {
        Self { top: N::exactly(value), bottom: N::exactly(1.0) }
    }

    fn compare(&self, other: &Self) -> Option<core::cmp::Ordering> {
        self.top.times(&other.bottom).compare(&other.top.times(&self.bottom))
    }
}

/// The points `start + t * step` for `t` from `low` to `high`. It is known not to become empty.
struct Path<N> {
    start: Vec3<N>,
    step: Vec3<N>,
    low: Option<Fraction<N>>,
    high: Option<Fraction<N>>,
}

impl<N: Number> Path<N> {
    fn at(&self, t: &Fraction<N>) -> Option<V> {
        self.start.scaled(&t.bottom).plus(&self.step.scaled(&t.top)).ratio(&t.bottom)
    }

    /// Keeps the points `x` with `normal · (x - point) ≤ reach`.
    fn keep_behind(&mut self, point: &Vec3<N>, normal: &Vec3<N>, reach: &N) -> Option<()> {
        let room = point.minus(&self.start).dot(normal).plus(reach);
        let climb = self.step.dot(normal);
        let sign = climb.sign()?;
        let limit =
            Fraction { top: if sign.is_lt() { room.negated() } else { room }, bottom: climb.magnitude() };
        let end = if sign.is_gt() { &mut self.high } else { &mut self.low };
        if sign.is_ne() && end.as_ref().map_or(Some(sign), |end| end.compare(&limit))? == sign {
            *end = Some(limit);
        }
        Some(())
    }

    /// The point where the path crosses a plane, unless it is parallel to it.
    fn crossing(&self, point: &Vec3<N>, normal: &Vec3<N>) -> Option<Option<V>> {
        let t = Fraction { top: point.minus(&self.start).dot(normal), bottom: self.step.dot(normal) };
        if t.bottom.sign()?.is_eq() { Some(None) } else { self.at(&t).map(Some) }
    }

    fn stretch(&self) -> Option<Stretch> {
        let (Some(low), Some(high)) = (&self.low, &self.high) else { return Some(Stretch::Endless) };
        Some(if low.compare(high)?.is_eq() {
            Stretch::Point(self.at(low)?)
        } else {
            Stretch::Between(self.at(low)?, self.at(high)?)
        })
    }

    fn in_triangle(mut self, corners: &[V; 3]) -> Option<Stretch> {
        let points = corners.each_ref().map(Vec3::<N>::exactly);
        let zero = N::exactly(0.0);
        let edges = [0, 1, 2].map(|i| points[(i + 1) % 3].minus(&points[i]));
        let normal = edges[0].cross(&edges[1]);
        if normal.is_zero()? {
            return self.in_collinear(&points, &edges);
        }
        if let Some(point) = self.crossing(&points[0], &normal)? {
            return Some(Stretch::Point(point));
        }
        (0..3).try_for_each(|i| self.keep_behind(&points[i], &edges[i].cross(&normal), &zero))?;
        self.stretch()
    }

    fn in_collinear(mut self, points: &[Vec3<N>; 3], edges: &[Vec3<N>; 3]) -> Option<Stretch> {
        for edge in edges {
            // Unless the path is along the edge, it crosses the plane that holds the edge and faces it.
            if let Some(point) = self.crossing(&points[0], &edge.cross(&self.step).cross(edge))? {
                return Some(Stretch::Point(point));
            }
        }
        for direction in [self.step.clone(), self.step.negated()] {
            let reach = points[1..].iter().fold(N::exactly(0.0), |reach, point| {
                reach.greatest(&point.minus(&points[0]).dot(&direction))
            });
            self.keep_behind(&points[0], &direction, &reach)?;
        }
        self.stretch()
    }

    fn in_ball(&self, center: &V, radius: f64) -> Option<Stretch> {
        let offset = self.start.minus(&Vec3::exactly(center));
        let radius_squared = N::exactly(radius).squared();
        let speed = self.step.dot(&self.step);
        let moment = offset.cross(&self.step);
        let whole = radius_squared.times(&speed);
        let middle = Fraction { top: offset.dot(&self.step).negated(), bottom: speed };
        let left = whole.minus(&moment.dot(&moment));
        if left.sign()?.is_eq() {
            return self.at(&middle).map(Stretch::Point);
        }
        let half_chord = unit(&self.step.direction()?)? * (radius * sqrt(left.ratio(&whole)?));
        let mut ends = [self.at(&middle)? - half_chord, self.at(&middle)? + half_chord];
        for (side, end) in [&self.low, &self.high].into_iter().enumerate() {
            let Some(end) = end else { continue };
            let from_center = offset.plus(&self.step.scaled(&end.top));
            let place = from_center.dot(&from_center).compare(&radius_squared)?;
            if place.is_le() {
                ends[side] = self.at(end)?;
            }
            if place.is_eq() && end.compare(&middle)?.is_gt() == (side == 0) {
                return Some(Stretch::Point(ends[side]));
            }
        }
        Some(Stretch::Between(ends[0], ends[1]))
    }
}

impl Computation for Clip<'_> {
    type Output = Stretch;

    fn run<N: Number>(&self) -> Option<Stretch> {
        let (start, step, low, high) = match &self.path {
            Core::Segment(a, b) if a != b => (a, Vec3::<N>::between(a, b), Some(0.0), Some(1.0)),
            Core::Ray { origin, direction, is_line } => {
                (origin, Vec3::exactly(direction), (!is_line).then_some(0.0), None)
            }
            point => return Some(Stretch::Point(point.anchor())),
        };
        let mut path = Path {
            start: Vec3::exactly(start),
            step,
            low: low.map(Fraction::whole),
            high: high.map(Fraction::whole),
        };
        let zero = N::exactly(0.0);
        match &self.target {
            Core::Flat { point, normal, .. } => {
                if let Some(point) = path.crossing(&Vec3::exactly(point), &Vec3::exactly(normal))? {
                    return Some(Stretch::Point(point));
                }
            }
            Core::Aabb { min, max } => {
                for i in 0..3 {
                    path.keep_behind(&Vec3::exactly(max), &Vec3::exactly(&V::ith(i, 1.0)), &zero)?;
                    path.keep_behind(&Vec3::exactly(min), &Vec3::exactly(&V::ith(i, -1.0)), &zero)?;
                }
            }
            Core::Obb { center, half, rotation } => {
                let Rotation { columns, weight } = Rotation::<N>::new(rotation);
                let center = Vec3::exactly(center);
                for (axis, &half) in columns.iter().zip(half.iter()) {
                    let reach = N::exactly(half).times(&weight);
                    path.keep_behind(&center, axis, &reach)?;
                    path.keep_behind(&center, &axis.negated(), &reach)?;
                }
            }
            Core::Triangle(corners) => return path.in_triangle(corners),
            Core::Point(center) => return path.in_ball(center, self.radius),
            Core::Segment(..)
            | Core::Ray { .. }
            | Core::Hull(..)
            | Core::Frustum { .. }
            | Core::Ellipsoid { .. }
            | Core::Custom(_) => unreachable!("no shape with this core has `intersection`"),
        }
        path.stretch()
    }
}
