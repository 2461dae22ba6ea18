//! The triangles of a surface around a body, in the body's local coordinates, and what they say of each other.

use super::side::{LEVEL, STORED_ROUNDING};
use crate::parts::probe::Probe;
use crate::parts::triangles::{LeafTriangle, Triangles};
use arrayvec::ArrayVec;
use core::ops::ControlFlow::{Break, Continue};
use geom_bvh::fixed::Order;
use geom_convex::filter::spans::{LineSpan, toward_origin};
use geom_convex::lanes::FourTriangles;
use geom_convex::region::{LocalBody, QueryRegion, SUM_ERROR, Sighting};
use geom_core::Real;
use geom_core::internal::simd::on_wide_lanes;
use geom_core::internal::{V, face_normal, greater, sum_norm};
use smallvec::SmallVec;

/// Each question about a neighbour reads a whole list, so a longer one is left to the tree.
const MOST_LEAVES: usize = 72;

pub(super) struct Facet {
    pub corners: [V; 3],
    pub triangle: LeafTriangle,
    pub sighting: Option<Sighting>,
}

/// What a disc on the surface lies in.
#[derive(PartialEq)]
pub(super) enum Cover {
    /// One facet.
    Own,
    /// That and its neighbours.
    Shared,
}

pub(super) struct Ground<'a, G: Triangles> {
    triangles: &'a G,
    body: &'a LocalBody<'a>,
    /// Those that can be within the margin, or meet one that is there.
    pub facets: SmallVec<[Facet; 24]>,
    /// Those that they are in, and others around the body.
    leaves: ArrayVec<G::Leaf<'a>, MOST_LEAVES>,
    /// How far corners that are meant to meet can be from each other, as they are stored.
    rounding: f64,
}

impl<'a, T: Real, G: Triangles<Scalar = T>> Ground<'a, G> {
    #[inline(always)]
    pub fn new(triangles: &'a G, body: &'a LocalBody<'a>) -> Self {
        let stored = sum_norm(&body.to_own(&body.middle)) + body.diagonal();
        let rounding = (STORED_ROUNDING + SUM_ERROR) * T::widen(T::EPSILON) * stored + body.doubt();
        Self { triangles, body, facets: SmallVec::new(), leaves: ArrayVec::new(), rounding }
    }

    /// Takes in the triangles around the body, whose `region` that is. `None` if they are too many.
    #[inline]
    pub fn gather(&mut self, region: &QueryRegion, margin: f64) -> Option<()> {
        let Self { triangles, body, facets, leaves, rounding } = self;
        let limit = margin * (1.0 + T::widen(T::EPSILON)) + *rounding;
        let search = triangles.near(&region.envelope(), limit, Order::Any, |leaf| {
            if leaves.try_push(leaf).is_ok() { Continue(limit) } else { Break(()) }
        });
        search.continue_value()?;

        // A large facet meets its neighbours to its own rounding.
        let bounds = triangles.extent();
        let limit = limit + STORED_ROUNDING * T::widen(T::EPSILON) * sum_norm(&(bounds.max - bounds.min));
        on_wide_lanes!(triangles.level(), simd => for &leaf in leaves.iter() {
            let seen = body.sight(&FourTriangles::new(simd, &triangles.gather(leaf)), limit);
            for (lane, triangle) in triangles.members(leaf, seen.clear) {
                facets.push(Facet { corners: seen.triangles.lane(lane), triangle, sighting: seen.lane(lane) });
            }
        });
        Some(())
    }

    /// The corners of every triangle around the body.
    fn all_around(&self) -> impl Iterator<Item = [V; 3]> {
        let lanes = |&leaf| self.triangles.members(leaf, 0).map(move |(lane, _)| (leaf, lane));
        self.leaves.iter().flat_map(lanes).map(|(leaf, lane)| {
            let [a, b, c] = &self.triangles.corners_in(leaf, lane);
            [self.body.to_local(a), self.body.to_local(b), self.body.to_local(c)]
        })
    }

    /// Whether the surface rises along `up` from a point of a facet, and so does not have that normal there. The point
    /// may be known to be `between` two of its corners.
    #[inline]
    pub fn is_obstructed(&self, facet: &Facet, point: &V, between: Option<[usize; 2]>, up: &V) -> bool {
        let [a, b, c] = &facet.corners;
        let size = greater(sum_norm(&(b - a)), sum_norm(&(c - a)));
        let near = self.rounding + STORED_ROUNDING * T::widen(T::EPSILON) * size;
        let probe = Probe { point: *point, up: *up, slope: LEVEL, near };
        if let Some([start, end]) = between {
            let [start, end] = [facet.triangle.corners[start], facet.triangle.corners[end]];
            let adjoins_and_rises = |Facet { corners: [a, b, c], triangle, .. }: &Facet| {
                let [i, j, k] = triangle.corners;
                let has = |vertex: u32| (i == vertex) | (j == vertex) | (k == vertex);
                (has(start) & has(end) & (triangle.index() != facet.triangle.index()))
                    && (probe.sees(&(a - point)) | probe.sees(&(b - point)) | probe.sees(&(c - point)))
            };
            if self.facets.iter().any(adjoins_and_rises) {
                return true;
            }
        }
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
            let goes_on = |other: [V; 3]| {
                other.contains(start)
                    && other.contains(end)
                    && other.iter().any(|corner| (corner - start).dot(&outward) >= radius)
                    && face_normal(&other).is_some_and(|own| own.dot(face).abs() >= least_cosine)
            };
            cover = self.all_around().any(goes_on).then_some(Cover::Shared)?;
        }
        Some(cover)
    }
}
