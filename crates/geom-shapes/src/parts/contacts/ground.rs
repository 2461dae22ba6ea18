//! The triangles of a surface around a body, in the body's local coordinates, and what they say of each other.

use super::side::{LEVEL, STORED_ROUNDING};
use crate::parts::tree::TriangleTree;
use crate::parts::view::Probe;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::filter::spans::{LineSpan, toward_origin};
use geom_convex::region::{LocalBody, QueryRegion, SUM_ERROR};
use geom_core::Real;
use geom_core::internal::{V, face_normal, greater, sum_norm};
use smallvec::SmallVec;

/// Each question about a neighbour reads the whole list, so a longer one is left to the tree.
const MOST_FACETS: usize = 256;

pub(super) struct Facet {
    pub corners: [V; 3],
    pub index: usize,
}

/// What a disc on the surface lies in.
#[derive(PartialEq)]
pub(super) enum Cover {
    /// One facet.
    Own,
    /// That and its neighbours.
    Shared,
}

pub(super) struct Ground {
    pub facets: SmallVec<[Facet; 48]>,
    /// How far corners that are meant to meet can be from each other, as they are stored.
    rounding: f64,
}

impl Ground {
    #[inline(always)]
    pub fn new() -> Self {
        Self { facets: SmallVec::new(), rounding: 0.0 }
    }

    /// Takes in at least the triangles within `margin` of a body, and those that meet them there. `None` if they are
    /// too many.
    #[inline]
    pub fn gather<T: Real>(
        &mut self,
        triangles: &TriangleTree<T>,
        body: &LocalBody,
        region: &QueryRegion,
        margin: f64,
    ) -> Option<()> {
        let stored = sum_norm(&body.to_own(&body.middle)) + body.diagonal();
        self.rounding = (STORED_ROUNDING + SUM_ERROR) * T::widen(T::EPSILON) * stored + body.doubt();
        let limit = margin * (1.0 + T::widen(T::EPSILON)) + self.rounding;
        let search = triangles.tree.near(&region.envelope(), limit, &mut |run| {
            for triangle in triangles.leaf(run) {
                let [a, b, c] = triangles.corners(triangle.corners);
                let corners = [body.to_local(&a), body.to_local(&b), body.to_local(&c)];
                self.facets.push(Facet { corners, index: triangle.index() });
            }
            if self.facets.len() > MOST_FACETS { Break(()) } else { Continue(limit) }
        });
        search.continue_value()
    }

    /// Whether the surface rises along `up` from a point of a facet, and so does not have that normal there.
    #[inline]
    pub fn is_obstructed<T: Real>(&self, facet: &Facet, point: &V, up: &V) -> bool {
        let [a, b, c] = &facet.corners;
        let size = greater(sum_norm(&(b - a)), sum_norm(&(c - a)));
        let near = self.rounding + STORED_ROUNDING * T::widen(T::EPSILON) * size;
        let probe = Probe { point: *point, up: *up, slope: LEVEL, near };
        self.facets.iter().any(|Facet { corners: [a, b, c], .. }| {
            let outside = (a.inf(b).inf(c) - point).sup(&(point - a.sup(b).sup(c)));
            greater(greater(outside.x, outside.y), outside.z) <= near
                && probe.sees_triangle(&[a - point, b - point, c - point])
        })
    }

    /// Whether the surface goes on all over a disc in the plane of a facet, which the disc overlaps. `face` is the facet's
    /// normal, and a neighbour's may be turned from it by a `least_cosine`.
    pub fn cover(
        &self,
        facet: &Facet,
        face: &V,
        center: &V,
        radius: f64,
        least_cosine: f64,
    ) -> Option<Cover> {
        let corners = &facet.corners;
        let mut cover = Cover::Own;
        for side in 0..3 {
            let [start, end, opposite] = [0, 1, 2].map(|turn| &corners[(side + turn) % 3]);
            if toward_origin(&LineSpan::segment(start - center, end - start)).norm_squared()
                >= radius * radius
            {
                continue;
            }
            // Any number of triangles can meet at a corner, or fail to.
            if (start - center).norm() < radius || (end - center).norm() < radius {
                return None;
            }
            let across = (end - start).cross(face).normalize();
            let outward = across * 1.0_f64.copysign(across.dot(&(start - opposite)));
            let goes_on = |other: &Facet| {
                other.corners.contains(start)
                    && other.corners.contains(end)
                    && other.corners.iter().any(|corner| (corner - start).dot(&outward) >= radius)
                    && face_normal(&other.corners).is_some_and(|own| own.dot(face).abs() >= least_cosine)
            };
            cover = self.facets.iter().any(goes_on).then_some(Cover::Shared)?;
        }
        Some(cover)
    }
}
