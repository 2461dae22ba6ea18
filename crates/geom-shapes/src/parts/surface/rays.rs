//! A ray or a segment against a surface.

use super::placed::PlacedSurface;
use crate::parts::answer::FacetAnswer;
use crate::parts::local_ray::{FirstHit, LocalRay, WorldRay};
use crate::parts::region::Flow;
use crate::parts::triangles::{Limit, Triangles};
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::exact::{Passage, passage};
use geom_convex::filter::rays;
use geom_convex::filter::rays::Cast;
use geom_convex::pair::Pair;
use geom_convex::{ConvexPiece, Core};
use geom_core::RayHit;
use geom_core::internal::tolerance::{LEAST_MISS, loosened};
use geom_core::internal::{V, greater, sum_norm};

/// A ray in the world, or a segment of a moderate length.
pub enum Span {
    Ray { origin: V, direction: V },
    Segment { start: V, end: V },
}

impl Span {
    #[inline(always)]
    pub fn start(&self) -> V {
        match *self {
            Self::Ray { origin: start, .. } | Self::Segment { start, .. } => start,
        }
    }
}

impl<G: Triangles> PlacedSurface<'_, G> {
    #[inline(always)]
    pub fn first_hit(&self, ray: &WorldRay) -> Option<FacetAnswer<RayHit<f64>>> {
        let local = LocalRay::new(self.frame, ray);
        let mut first = FirstHit::up_to(ray.max_t);
        let mut through = None;
        let _ = self.crossed(&local, first.search_limit(), |index, corners| {
            if !(ray.skips_backs && geom_convex::ray::is_behind(corners, &local.direction)) {
                first.offer(index as u64, on_triangle(self, corners, ray, &local, &mut through));
            }
            Continue(first.search_limit())
        });
        first.hit.map(|answer| FacetAnswer { facet: first.key as usize, answer })
    }

    /// It stops at the first triangle that the span meets.
    #[inline]
    pub fn meets(&self, span: &Span) -> bool {
        let (ray, end) = match *span {
            Span::Ray { origin, direction } => (WorldRay::new(origin, direction, f64::INFINITY), None),
            Span::Segment { start, end } => (WorldRay::new(start, end - start, 1.0), Some(end)),
        };
        let local = LocalRay::new(self.frame, &ray);
        let limit = loosened(ray.max_t);
        let outcome = self.crossed(&local, limit, |_, corners| {
            let is_hit = match end {
                Some(end) => meets_segment(self, corners, &local, [ray.origin, end]),
                None => on_triangle(self, corners, &ray, &local, &mut None).is_some(),
            };
            if is_hit { Break(()) } else { Continue(limit) }
        });
        outcome.is_break()
    }

    #[inline(always)]
    fn crossed(&self, ray: &LocalRay, limit: f64, visit: impl FnMut(usize, &[V; 3]) -> Limit) -> Flow {
        self.triangles.crossed(&ray.path(self.frame), sum_norm(&ray.origin) + self.reach, limit, visit)
    }
}

/// A vertex that a ray passes exactly through, and when.
struct ThroughVertex {
    vertex: V,
    t: f64,
}

#[inline(always)]
fn on_triangle(
    surface: &PlacedSurface<impl Triangles>,
    corners @ [a, b, c]: &[V; 3],
    ray: &WorldRay,
    local: &LocalRay,
    through: &mut Option<ThroughVertex>,
) -> Option<RayHit<f64>> {
    // All the triangles around a vertex are hit there, but for those that the ray runs along.
    let mut cast = if let Some(ThroughVertex { vertex, t }) = *through
        && (*a == vertex) | (*b == vertex) | (*c == vertex)
        && let Some(normal) = rays::steeply_facing(&local.direction, [&(b - a), &(c - a)])
    {
        Cast::Hit { t, normal }
    } else {
        let origin = local.origin - (a - surface.frame.pivot);
        rays::triangle(&origin, &local.direction, &(b - a), &(c - a), local.error)
    };
    if let Cast::Unsure = cast {
        cast = at_an_edge(surface, corners, ray, local, through);
    }
    match cast {
        Cast::Miss => None,
        Cast::Hit { t, normal } => {
            let point = ray.origin + ray.direction * t;
            Some(RayHit::new(greater(t, LEAST_MISS), point.into(), surface.frame.axes.to_world(&normal)))
        }
        Cast::Inside | Cast::Unsure => {
            geom_convex::ray::cast(&surface.piece(corners), &ray.origin, &ray.direction)
        }
    }
}

/// The cast of a ray that passes within rounding of an edge or a corner.
#[inline(never)]
fn at_an_edge(
    surface: &PlacedSurface<impl Triangles>,
    corners @ [a, b, c]: &[V; 3],
    ray: &WorldRay,
    local: &LocalRay,
    through: &mut Option<ThroughVertex>,
) -> Cast {
    match passage(&surface.piece(corners), &ray.origin, &ray.direction) {
        Passage::Misses => Cast::Miss,
        Passage::Crosses { side, corner } => {
            let origin = local.origin - (a - surface.frame.pivot);
            let cast =
                rays::crossed_triangle(&origin, &local.direction, [&(b - a), &(c - a)], side, local.error);
            if let (Cast::Hit { t, .. }, Some(corner)) = (cast, corner) {
                *through = Some(ThroughVertex { vertex: corners[corner], t });
            }
            cast
        }
        Passage::Coplanar => Cast::Unsure,
    }
}

/// A segment crosses a triangle if the ray from each end through the other does.
#[inline(always)]
fn meets_segment(
    surface: &PlacedSurface<impl Triangles>,
    corners @ [a, b, c]: &[V; 3],
    local: &LocalRay,
    ends: [V; 2],
) -> bool {
    let exactly = || {
        Pair::new(&ConvexPiece::new(Core::Segment(ends[0], ends[1])), &surface.piece(corners)).intersects()
    };
    let from = |origin: V, direction: V, error: f64| {
        rays::triangle(&(origin - (a - surface.frame.pivot)), &direction, &(b - a), &(c - a), error)
    };
    match from(local.origin, local.direction, local.error) {
        Cast::Miss => false,
        Cast::Hit { .. } => {
            let end = surface.frame.relative(&ends[1]);
            from(end.point, -local.direction, end.error).or_else(exactly)
        }
        Cast::Inside | Cast::Unsure => exactly(),
    }
}
