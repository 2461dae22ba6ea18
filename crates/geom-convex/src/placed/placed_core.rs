use super::cuboid::Cuboid;
use super::frustum::Frustum;
use crate::filter::spans::LineSpan;
use crate::hull::HullGeometry;
use crate::piece::{CustomCore, Profile};
use core::hint::select_unpredictable;
use geom_core::internal::{Axes, V, greater, lesser, unit};

/// A core in floats, in the frame of its pair.
#[derive(Clone, Copy)]
pub enum PlacedCore<'a> {
    Point(V),
    Segment(LineSpan),
    /// The edge is long enough to reach past everything else in the pair.
    Ray(LineSpan),
    Triangle([V; 3]),
    Box(Cuboid),
    Hull {
        hull: &'a HullGeometry,
        center: V,
        axes: Axes,
        stretch: f64,
    },
    Frustum(Frustum),
    Ellipsoid(Cuboid),
    Custom {
        custom: &'a dyn CustomCore,
        center: V,
        axes: Axes,
        stretch: f64,
    },
    /// The normal has length 1.
    Flat {
        point: V,
        normal: V,
        is_solid: bool,
    },
}

impl PlacedCore<'_> {
    /// The point farthest along `direction`. A ray stops at the end of its edge, and a flat is its point.
    #[inline(always)]
    pub fn support(&self, direction: &V) -> V {
        match self {
            Self::Point(point) | Self::Flat { point, .. } => *point,
            Self::Segment(span) | Self::Ray(span) => {
                span.at(if span.edge.dot(direction) > 0.0 { 1.0 } else { greater(span.range[0], -1.0) })
            }
            Self::Triangle(corners) => {
                let second = (corners[1] - corners[0]).dot(direction);
                let third = (corners[2] - corners[0]).dot(direction);
                corners[select_unpredictable(third > greater(second, 0.0), 2, usize::from(second > 0.0))]
            }
            Self::Box(cuboid) => cuboid.support(direction),
            Self::Hull { hull, center, axes, stretch } => {
                center + axes.to_world(&(hull.support(&axes.to_local(direction)).1 * *stretch))
            }
            Self::Frustum(frustum) => frustum.support(direction),
            Self::Ellipsoid(cuboid) => {
                let on_ball =
                    unit(&cuboid.axes.to_local(direction).component_mul(&cuboid.half)).unwrap_or_default();
                cuboid.to_world(&on_ball.component_mul(&cuboid.half))
            }
            Self::Custom { custom, center, axes, stretch } => {
                center + axes.to_world(&(custom.local_support(&axes.to_local(direction)) * *stretch))
            }
        }
    }

    /// The lower and the upper corner of the bounds of a bounded core.
    #[inline]
    pub fn extent(&self) -> [V; 2] {
        match self {
            Self::Point(point) => [*point; 2],
            Self::Segment(span) => [span.start.inf(&span.at(1.0)), span.start.sup(&span.at(1.0))],
            Self::Box(Cuboid { center, axes, half }) => {
                let reach = axes.0[0].abs() * half.x + axes.0[1].abs() * half.y + axes.0[2].abs() * half.z;
                [center - reach, center + reach]
            }
            Self::Hull { hull, center, axes, stretch } => {
                let [low, high] = hull.turned_extent(axes);
                [center + low * *stretch, center + high * *stretch]
            }
            Self::Frustum(frustum) if frustum.profile != Profile::Drop => frustum.extent(),
            Self::Ray(_)
            | Self::Triangle(_)
            | Self::Frustum(_)
            | Self::Ellipsoid(_)
            | Self::Custom { .. }
            | Self::Flat { .. } => {
                // Across a flat core, rounding can put the two ends in either order.
                let [low, high] =
                    [-1.0, 1.0].map(|sign| V::from_fn(|i, _| self.support(&V::ith(i, sign))[i]));
                [low.inf(&high), low.sup(&high)]
            }
        }
    }

    /// A point in or near the middle.
    #[inline(always)]
    pub fn middle(&self) -> V {
        match self {
            Self::Point(point) | Self::Flat { point, .. } | Self::Ray(LineSpan { start: point, .. }) => {
                *point
            }
            Self::Segment(span) => span.at(0.5),
            Self::Triangle([a, b, c]) => (a + b + c) * (1.0 / 3.0),
            Self::Box(Cuboid { center, .. })
            | Self::Ellipsoid(Cuboid { center, .. })
            | Self::Hull { center, .. }
            | Self::Custom { center, .. } => *center,
            Self::Frustum(frustum) => frustum.base + frustum.axis * (0.5 * frustum.height),
        }
    }

    /// The radius of a ball about [`middle`](Self::middle) that is inside, if one is known.
    #[inline(always)]
    pub fn inradius(&self) -> Option<f64> {
        match self {
            Self::Point(_) | Self::Segment(_) | Self::Ray(_) | Self::Triangle(_) | Self::Flat { .. } => {
                Some(0.0)
            }
            Self::Box(cuboid) | Self::Ellipsoid(cuboid) => {
                Some(lesser(lesser(cuboid.half.x, cuboid.half.y), cuboid.half.z))
            }
            Self::Hull { hull, stretch, .. } => (hull.inradius >= 0.0).then_some(hull.inradius * stretch),
            Self::Frustum(frustum) => Some(frustum.inradius()),
            Self::Custom { .. } => None,
        }
    }

    #[inline(always)]
    pub fn is_flat(&self) -> bool {
        matches!(self, Self::Flat { .. })
    }

    /// A point, segment or ray as a span.
    #[inline(always)]
    pub fn span(&self) -> Option<LineSpan> {
        match *self {
            Self::Point(point) => Some(LineSpan::segment(point, V::zeros())),
            Self::Segment(span) | Self::Ray(span) => Some(span),
            Self::Triangle(_)
            | Self::Box(_)
            | Self::Hull { .. }
            | Self::Frustum(_)
            | Self::Ellipsoid(_)
            | Self::Custom { .. }
            | Self::Flat { .. } => None,
        }
    }

    /// The same, with a ray cut off where it has passed everything.
    #[inline(always)]
    pub fn bounded_span(&self) -> Option<LineSpan> {
        self.span().map(|span| {
            if span.range[0] < 0.0 {
                LineSpan::segment(span.at(-1.0), span.edge * 2.0)
            } else {
                LineSpan::segment(span.start, span.edge)
            }
        })
    }

    /// Turned about the origin.
    pub fn turned(mut self, turn: &Axes) -> Self {
        let apply = |vector: &mut V| *vector = turn.to_world(vector);
        match &mut self {
            Self::Point(point) => apply(point),
            Self::Triangle(corners) => corners.iter_mut().for_each(apply),
            Self::Segment(LineSpan { start: point, edge: along, .. })
            | Self::Ray(LineSpan { start: point, edge: along, .. })
            | Self::Frustum(Frustum { base: point, axis: along, .. })
            | Self::Flat { point, normal: along, .. } => [point, along].into_iter().for_each(apply),
            Self::Box(Cuboid { center, axes, .. })
            | Self::Ellipsoid(Cuboid { center, axes, .. })
            | Self::Hull { center, axes, .. }
            | Self::Custom { center, axes, .. } => {
                apply(center);
                *axes = turn.after(axes);
            }
        }
        self
    }

    pub fn translated(mut self, offset: &V) -> Self {
        match &mut self {
            Self::Triangle(corners) => corners.iter_mut().for_each(|corner| *corner += offset),
            Self::Point(point)
            | Self::Segment(LineSpan { start: point, .. })
            | Self::Ray(LineSpan { start: point, .. })
            | Self::Box(Cuboid { center: point, .. })
            | Self::Ellipsoid(Cuboid { center: point, .. })
            | Self::Frustum(Frustum { base: point, .. })
            | Self::Hull { center: point, .. }
            | Self::Custom { center: point, .. }
            | Self::Flat { point, .. } => *point += offset,
        }
        self
    }
}
