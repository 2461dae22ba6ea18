//! The surface of a union of shells: the parts of its triangles that have the outside on one side.
//!
//! A triangle that no other crosses is exposed or buried as a whole, which is found once. Any other is cut along the
//! crossings, as far as a query needs.

use super::geometry::PlacedMesh;
use super::solid::winding;
use crate::parts::{FacetAnswer, Flow, Region, Triangles};
use alloc::{vec, vec::Vec};
use core::cell::RefCell;
use core::ops::ControlFlow::{Break, Continue};
use core::sync::atomic::{AtomicU8, Ordering::Relaxed};
use geom_convex::region::QueryRegion;
use geom_convex::{ConvexPiece, Proximity};
use geom_core::Real;
use geom_core::internal::{V, clip_polygon, crossing_point, face_normal, greater, length, reject, unit};
use geom_gjk::project_on_triangle;

/// What is known of a triangle. It depends on the mesh alone, so threads that race store the same.
const UNKNOWN: u8 = 0;
const EXPOSED: u8 = 1;
const BURIED: u8 = 2;
const CROSSED: u8 = 3;

/// To ask what is beside a triangle, a point is lifted off it by this many roundings,
const LIFT: f64 = 2.0;
/// and moved this many towards its middle, so that it is on no edge.
const INSET: f64 = 8.0;

/// From a world point to the nearest that is exposed. The distance is not negative.
pub(super) fn nearest_exposed<T: Real>(
    mesh: &PlacedMesh<T>,
    states: &[AtomicU8],
    point: &V,
) -> Option<FacetAnswer<Proximity>> {
    let partly_buried = RefCell::new(Vec::new());
    let mut best = mesh.surface().nearest_triangle(point, |triangle, at| {
        let state = &states[triangle];
        if state.load(Relaxed) == UNKNOWN {
            state.store(Face::new(mesh, triangle).map_or(BURIED, |face| face.state()), Relaxed);
        }
        if state.load(Relaxed) != CROSSED {
            return state.load(Relaxed) == EXPOSED;
        }
        let Some(face) = Face::new(mesh, triangle) else { return false };
        let is_exposed = face.is_exposed_at(&face.inset(at));
        if !is_exposed {
            partly_buried.borrow_mut().push(face);
        }
        is_exposed
    });

    let from = mesh.frame.relative(point).point;
    for face in partly_buried.into_inner() {
        let limit = best.map_or(f64::INFINITY, |best| best.answer.distance);
        if let Some(offset) = face.nearest_exposed(&from, limit) {
            let answer = Proximity {
                distance: length(&offset),
                normal: mesh.frame.axes.to_world(&unit(&offset).unwrap_or(face.normal)),
                on_a: *point,
                on_b: mesh.frame.to_world(&(from + offset)),
            };
            best = Some(FacetAnswer { facet: face.triangle, answer });
        }
    }
    best
}

/// Where another triangle meets the plane of one.
type Cut = [V; 2];

/// A triangle in relative coordinates.
struct Face<'a, T: Real> {
    mesh: &'a PlacedMesh<'a, T>,
    triangle: usize,
    corners: [V; 3],
    normal: V,
    /// What is this near was meant to coincide.
    rounding: f64,
}

impl<'a, T: Real> Face<'a, T> {
    /// `None` if it is no wider than rounding. Its neighbours then stand for it.
    fn new(mesh: &'a PlacedMesh<'a, T>, triangle: usize) -> Option<Self> {
        let corners @ [a, b, c] = mesh.relative_corners(triangle);
        let rounding = corners.iter().map(|corner| mesh.surface().stored_rounding(corner)).fold(0.0, greater)
            + INSET * f64::EPSILON * mesh.geometry.reach;
        let is_wide = [[a, b, c], [b, c, a], [c, a, b]]
            .iter()
            .all(|[start, end, apex]| length(&reject(&(apex - start), &(end - start))) > LIFT * rounding);
        Some(Self { mesh, triangle, corners, normal: face_normal(&corners).filter(|_| is_wide)?, rounding })
    }

    fn state(&self) -> u8 {
        if self.cuts(|_| Break(())).is_break() {
            CROSSED
        } else if self.is_exposed_at(&mean(&self.corners)) {
            EXPOSED
        } else {
            BURIED
        }
    }

    fn inset(&self, at: &V) -> V {
        let inward = mean(&self.corners) - at;
        at + inward.cap_magnitude(INSET * self.rounding)
    }

    fn is_exposed_at(&self, at: &V) -> bool {
        !self.is_under_more_than(0, at)
    }

    /// Whether a point of it has more than so many shells around it on both sides.
    fn is_under_more_than(&self, count: usize, at: &V) -> bool {
        let lift = self.normal * (LIFT * self.rounding);
        self.mesh.at_home(|mesh| {
            let shells =
                |beside: &V| winding(mesh, &ConvexPiece::point(mesh.frame.pivot + beside)).unsigned_abs();
            [at + lift, at - lift].iter().all(|beside| shells(beside) as usize > count)
        })
    }

    /// Visits where other triangles cross it, or stand on it.
    fn cuts(&self, mut visit: impl FnMut(Cut) -> Flow) -> Flow {
        let [a, b, c] = self.corners;
        self.mesh.at_home(|mesh| {
            let region = QueryRegion::new(mesh.frame, &mesh.geometry.piece(self.triangle));
            mesh.geometry.tree.search(&Region::Near(&region), self.rounding, |_, other| {
                let within = |cut: Cut, [start, end]: [V; 2]| {
                    self.part_behind(&cut, &start, &unit(&(end - start).cross(&self.normal))?)
                };
                let cut = self.cut_by(&mesh.surface().relative(other));
                if let Some(cut) =
                    cut.and_then(|cut| [[a, b], [b, c], [c, a]].into_iter().try_fold(cut, within))
                {
                    visit(cut)?;
                }
                Continue(self.rounding)
            })
        })
    }

    fn cut_by(&self, other: &[V; 3]) -> Option<Cut> {
        let heights = other.map(|corner| self.rounded((corner - self.corners[0]).dot(&self.normal)));
        let mut ends = (0..3).filter_map(|i| {
            let next = (i + 1) % 3;
            let crosses = heights[i] != 0.0 && heights[next] * heights[i].signum() < 0.0;
            let crossing =
                crosses.then(|| crossing_point([&other[i], &other[next]], [heights[i], heights[next]]));
            if heights[i] == 0.0 { Some(other[i]) } else { crossing }
        });
        let cut = [ends.next()?, ends.next()?];
        ends.next().is_none().then_some(cut)
    }

    fn rounded(&self, height: f64) -> f64 {
        if height.abs() <= self.rounding { 0.0 } else { height }
    }

    /// The part of a cut that is behind a plane, unless rounding is all that there is of it.
    fn part_behind(&self, [start, end]: &Cut, point: &V, outward: &V) -> Option<Cut> {
        let heights = [start, end].map(|own| self.rounded((own - point).dot(outward)));
        if heights[0] >= 0.0 && heights[1] >= 0.0 {
            return None;
        }
        let clipped =
            |own: &V, height: f64| if height > 0.0 { crossing_point([start, end], heights) } else { *own };
        let part = [clipped(start, heights[0]), clipped(end, heights[1])];
        (length(&(part[1] - part[0])) > self.rounding).then_some(part)
    }

    /// The offset from a point to the nearest that is exposed, if that is less than `limit` away.
    fn nearest_exposed(&self, from: &V, mut limit: f64) -> Option<V> {
        if length(&offset_to(&self.corners, from)) >= limit {
            return None;
        }
        let mut cuts = Vec::new();
        let _ = self.cuts(|cut| {
            cuts.push(cut);
            Continue(())
        });
        let mut nearest = None;
        let mut waiting = vec![(self.corners.to_vec(), cuts)];
        while let Some((cell, mut cuts)) = waiting.pop() {
            let offset = offset_to(&cell, from);
            // Each cut can take one shell away.
            if !(length(&offset) < limit) || self.is_under_more_than(cuts.len(), &mean(&cell)) {
                continue;
            }
            if cuts.is_empty() {
                limit = length(&offset);
                nearest = Some(offset);
                continue;
            }
            let [start, end] = cuts.swap_remove(cuts.len() / 2);
            let across = unit(&(end - start).cross(&self.normal)).unwrap_or_default();
            let away = across * 1.0_f64.copysign((start - from).dot(&across));
            // The nearer side goes on top.
            for outward in [-away, away] {
                let mut half = Vec::new();
                clip_polygon(&cell, |corner| (corner - start).dot(&outward), |corner| half.push(corner));
                let own = cuts.iter().filter_map(|cut| self.part_behind(cut, &start, &outward));
                waiting.extend((half.len() > 2).then(|| (half, own.collect())));
            }
        }
        nearest
    }
}

fn mean(corners: &[V]) -> V {
    corners.iter().sum::<V>() / corners.len() as f64
}

/// From a point to a convex polygon.
fn offset_to(corners: &[V], from: &V) -> V {
    let to_triangle =
        |pair: &[V]| project_on_triangle(&(corners[0] - from), &(pair[0] - from), &(pair[1] - from)).point;
    let offsets = corners[1..].windows(2).map(to_triangle);
    offsets.min_by(|a, b| a.norm_squared().total_cmp(&b.norm_squared())).unwrap_or(corners[0] - from)
}
