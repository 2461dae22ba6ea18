//! Caps for the holes in a surface.

use super::planar::{Crossings, Planar};
use super::span::span;
use crate::paths::{Direction, Edge, Path, trace};
use crate::points::{corners, extent};
use geom_bvh::Bvh;
use geom_core::Bounds;
use geom_core::internal::{V, area_vector, unit};
use geom_shapes::internal::FillRule;
use std::ops::ControlFlow::{Break, Continue};

/// A loop lies in a plane if it is within this share of its size.
const FLAT: f64 = 1e-4;
/// A cap may fold over by this share of its area, as the rounding of its corners makes it.
const FOLDED: f64 = 1e-6;
/// A loop looks for the one around it among this many. More only overlap in a soup that has no surface to speak of.
const MOST_AROUND: usize = 64;

/// Adds triangles whose boundary is `edges`, which make up loops. It returns how many holes that closed.
pub fn close_holes(points: &mut Vec<V>, edges: &[Edge], triangles: &mut Vec<[u32; 3]>) -> usize {
    let loops: Vec<Loop> =
        trace(edges, Direction::AsGiven).into_iter().map(|path| Loop::new(points, path)).collect();
    let mut by_outermost: Vec<[usize; 2]> =
        outermost(points, &loops).into_iter().zip(0..).map(Into::into).collect();
    by_outermost.sort_unstable();
    let mut count = 0;
    for group in by_outermost.chunk_by(|a, b| a[0] == b[0]) {
        count += 1;
        let members = || group.iter().map(|[_, member]| &loops[*member].path);
        let outer = &loops[group[0][0]];
        let start = triangles.len();
        members().for_each(|path| span(points, &path.vertices, triangles));
        if (group.len() > 1 || is_folded(points, &triangles[start..], &outer.area))
            && let Some(planar) = Planar::new(
                points,
                &outer.area,
                [&members().flat_map(Path::edges).collect::<Vec<_>>()],
                Crossings::GiveUp,
            )
        {
            triangles.splice(start.., planar.cover(FillRule::NonZero));
        }
    }
    count
}

/// Whether some of a cap's triangles face backwards, as they do if its loop is concave.
fn is_folded(points: &[V], cap: &[[u32; 3]], area: &V) -> bool {
    let along = |triangle: &[u32; 3]| area_vector(corners(points, triangle).into_iter()).dot(area);
    -cap.iter().map(along).filter(|own| *own < 0.0).sum::<f64>() > FOLDED * area.norm_squared()
}

struct Loop {
    path: Path,
    /// Twice its area, along its normal.
    area: V,
    bounds: Bounds<f64>,
}

impl Loop {
    fn new(points: &[V], path: Path) -> Self {
        let own = || path.vertices.iter().map(|&vertex| &points[vertex as usize]);
        let [low, high] = extent(own());
        let bounds = Bounds::new(low.into(), high.into()).expanded(FLAT * (high - low).norm());
        Self { area: area_vector(own().copied()), bounds, path }
    }

    /// Whether its vertices are in the plane of another.
    fn is_level_with(&self, other: &Self, points: &[V]) -> bool {
        let start = points[other.path.vertices[0] as usize];
        let reach = FLAT * (other.bounds.max - other.bounds.min).norm();
        unit(&other.area).is_some_and(|normal| {
            self.path
                .vertices
                .iter()
                .all(|&vertex| (points[vertex as usize] - start).dot(&normal).abs() <= reach)
        })
    }
}

/// For each loop, the one whose cap it is a hole in, or else itself. The missing end of a pipe is a ring, not two discs.
fn outermost(points: &[V], loops: &[Loop]) -> Vec<usize> {
    let flat: Vec<usize> =
        (0..loops.len()).filter(|&own| loops[own].is_level_with(&loops[own], points)).collect();
    let tree: Bvh<f64> = flat.iter().map(|&own| loops[own].bounds).collect();
    let mut outermost: Vec<usize> = (0..loops.len()).collect();
    for &number in &flat {
        let own = &loops[number];
        let start = points[own.path.vertices[0] as usize].into();
        let mut tries = 0;
        let _ = tree.overlapping(&Bounds::new(start, start), |leaf| {
            let other = &loops[flat[leaf.index()]];
            let is_larger = other.area.norm_squared() > loops[outermost[number]].area.norm_squared();
            let holds = other.bounds.min <= own.bounds.min && own.bounds.max <= other.bounds.max;
            if is_larger && holds && own.is_level_with(other, points) {
                outermost[number] = flat[leaf.index()];
            }
            tries += 1;
            if tries < MOST_AROUND { Continue(()) } else { Break(()) }
        });
    }
    outermost
}
