//! A ray against the cells.

use super::grid::{CellGrid, key_of};
use crate::parts::{CellAnswer, FirstHit, LocalRay, WorldRay};
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::filter::rays::{Cast, slabs_off_by};
use geom_convex::region::LocalFrame;
use geom_core::RayHit;
use geom_core::internal::tolerance::LEAST_MISS;
use geom_core::internal::{V, greater};

/// A hit that no filter proved is within this many errors of the surface.
const HIT_ERRORS: f64 = 4.0;

impl CellGrid {
    /// The frame's pivot is its origin.
    #[inline(always)]
    pub fn cast_ray(&self, frame: &LocalFrame, ray: &WorldRay) -> Option<CellAnswer<RayHit<f64>>> {
        let local = LocalRay::new(frame, ray);
        let mut first = FirstHit::up_to(ray.max_t);
        let mut was_unsure = false;
        let _ = self.along(&local.path(frame), first.search_limit(), |place| {
            let [low, high] = self.corners([place; 2]).map(|corner| corner - local.origin);
            let hit = match slabs_off_by(&low, &high, &local.direction, f64::INFINITY, Some(local.error)) {
                Cast::Miss => None,
                Cast::Hit { t, normal } => {
                    let point = ray.origin + ray.direction * t;
                    Some(RayHit::new(greater(t, LEAST_MISS), point.into(), frame.axes.to_world(&normal)))
                }
                Cast::Inside | Cast::Unsure => {
                    was_unsure = true;
                    geom_convex::ray::cast(
                        &self.piece(place).under(Some(&frame.chain)),
                        &ray.origin,
                        &ray.direction,
                    )
                }
            };
            first.offer(key_of(place), hit);
            if hit.is_some_and(|hit| hit.t == 0.0) { Break(()) } else { Continue(first.search_limit()) }
        });
        let found = CellAnswer { key: first.key, answer: first.hit? };
        Some(if was_unsure { self.on_surface(frame, &local.direction, found) } else { found })
    }

    /// A hit at an edge of a cell, or inside it, may have the normal of a face that another cell covers.
    #[cold]
    fn on_surface(
        &self,
        frame: &LocalFrame,
        direction: &V,
        found: CellAnswer<RayHit<f64>>,
    ) -> CellAnswer<RayHit<f64>> {
        let RayHit { t, point, .. } = found.answer;
        let with = |key: u64, normal: V| CellAnswer { key, answer: RayHit::new(t, point, normal) };
        if t == 0.0 {
            return self.exit(frame, &point.coords).map_or(found, |exit| with(exit.key, -exit.answer.normal));
        }
        let at = frame.relative(&point.coords);
        let slack =
            HIT_ERRORS * (at.error + f64::EPSILON * (point.coords.abs().sum() + t * direction.abs().sum()));
        match self.face_at(&at.point, slack, &-direction).filter(|face| face.outward.dot(direction) <= 0.0) {
            Some(face) => with(key_of(face.place), frame.axes.to_world(&face.outward)),
            None => found,
        }
    }
}
