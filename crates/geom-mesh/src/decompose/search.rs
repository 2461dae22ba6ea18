//! The plane that best cuts a piece: the one that leaves the smallest hulls.

use super::axes::principal_axes;
use super::cell::Plane;
use super::piece::{Piece, SLACK, Solid};
use super::polygons::Polygons;
use super::rough_hull::RoughHull;
use super::sketch::{Sketch, simplified};
use geom_core::Real;
use geom_core::internal::{V, area_vector, unit};

/// Along each axis, planes are tried at these shares of the way across.
const STATIONS: [f64; 3] = [0.25, 0.5, 0.75];
/// The best then moves by these shares of the way, where that helps.
const NUDGES: [f64; 3] = [0.125, 0.0625, 0.03125];
/// Two axes whose cosine is above this, 8°, are tried as one.
const SAME_AXIS: f64 = 0.99;
/// The planes of faces are drawn from this many, by area,
const FACE_SAMPLES: usize = 48;
/// and this many are tried.
const MOST_FACES: usize = 8;
/// A plane must have this share of the way across on each side.
const LEAST_SHARE: f64 = 0.02;
/// A cut that takes off less than this share of the excess is judged by the cuts that can follow it. No one plane
/// shrinks the hull of a ring.
const POOR_GAIN: f64 = 0.15;
/// An edge of a cell is asked at this many points whether it is inside the solid.
const EDGE_SAMPLES: usize = 12;
/// No edge is at a right angle to this.
const ODD_DIRECTION: V = V::new(0.836, 0.427, 0.345);

#[derive(Clone, Copy)]
struct Trial {
    plane: Plane,
    volume: f64,
}

fn least(trials: impl IntoIterator<Item = Trial>) -> Option<Trial> {
    trials.into_iter().min_by(|a, b| a.volume.total_cmp(&b.volume))
}

struct Search<'a> {
    sketch: Sketch,
    rough: &'a mut RoughHull,
}

impl Search<'_> {
    fn cut(&mut self, plane: Plane) -> Trial {
        Trial { plane, volume: self.sketch.volume_if_cut(&plane, self.rough) }
    }

    /// The plane at a share of the way across.
    fn across(&self, normal: V, share: f64) -> Plane {
        let [low, high] = self.sketch.range(&normal);
        Plane { normal, offset: low + share * (high - low) }
    }

    fn nudged(&mut self, mut best: Trial) -> Trial {
        let [low, high] = self.sketch.range(&best.plane.normal);
        for nudge in NUDGES {
            let moved = [-nudge, nudge]
                .map(|share| Plane { offset: best.plane.offset + share * (high - low), ..best.plane });
            best = least([best].into_iter().chain(moved.map(|plane| self.cut(plane)))).unwrap_or(best);
        }
        best
    }
}

/// `None` if the piece is too small to cut.
pub fn best_plane<T: Real>(solid: &Solid<T>, piece: &Piece, rough: &mut RoughHull) -> Option<Plane> {
    let simple = simplified(&piece.polygons);
    let polygons = simple.as_ref().unwrap_or(&piece.polygons);
    let inner_edges = inner_edges(solid, piece);
    let inner = inner_edges.iter().map(|edge| &edge[..]).chain(piece.inner_corners.chunks(1));
    let mut search = Search { sketch: Sketch::new(polygons.iter().chain(inner)), rough };

    let axes = axes(piece, &search.sketch);
    let stations: Vec<Plane> =
        axes.iter().flat_map(|axis| STATIONS.map(|share| search.across(*axis, share))).collect();
    let at_station = least(stations.into_iter().map(|plane| search.cut(plane)))?;
    let at_station = search.nudged(at_station);
    let at_faces = face_planes(piece, &search.sketch).into_iter().map(|plane| search.cut(plane));
    let best = least(at_faces.chain([at_station]))?;
    if search.sketch.volume(search.rough) - best.volume > POOR_GAIN * piece.excess {
        return Some(best.plane);
    }

    let axes = &axes[..axes.len().min(3)];
    let firsts: Vec<Plane> = axes.iter().map(|axis| search.across(*axis, 0.5)).chain([best.plane]).collect();
    let rough = search.rough;
    let with_next_cuts = |plane: Plane| {
        let halves = polygons.split(&plane, SLACK);
        Trial { plane, volume: halves.iter().map(|half| least_after_halving(half, axes, rough)).sum() }
    };
    least(firsts.into_iter().map(with_next_cuts)).map(|trial| trial.plane)
}

fn least_after_halving(polygons: &Polygons, axes: &[V], rough: &mut RoughHull) -> f64 {
    let mut search = Search { sketch: Sketch::new(polygons.iter()), rough };
    least(axes.iter().map(|axis| search.cut(search.across(*axis, 0.5)))).map_or(0.0, |trial| trial.volume)
}

/// The mesh's own axes, which a designer drew along, and then the piece's principal ones. The widest come first in each.
fn axes(piece: &Piece, sketch: &Sketch) -> Vec<V> {
    let width = |axis: &V| {
        let [low, high] = sketch.range(axis);
        high - low
    };
    let mut axes: Vec<V> = Vec::new();
    for mut frame in [[V::x(), V::y(), V::z()], principal_axes(&piece.hull_corners)] {
        frame.sort_by(|a, b| width(b).total_cmp(&width(a)));
        for axis in frame {
            if width(&axis) * LEAST_SHARE > SLACK
                && axes.iter().all(|other| other.dot(&axis).abs() < SAME_AXIS)
            {
                axes.push(axis);
            }
        }
    }
    axes
}

/// The planes of the largest faces that are deep inside the hull.
fn face_planes(piece: &Piece, sketch: &Sketch) -> Vec<Plane> {
    let areas: Vec<f64> =
        piece.polygons.iter().map(|polygon| area_vector(polygon.iter().copied()).norm()).collect();
    let step = areas.iter().sum::<f64>() / FACE_SAMPLES as f64;
    let mut planes: Vec<(Plane, f64)> = Vec::new();
    let mut owed = 0.5 * step;
    for (polygon, area) in piece.polygons.iter().zip(areas) {
        owed += area;
        if !(owed > step) {
            continue;
        }
        let weight = (owed / step).floor();
        owed -= weight * step;
        let Some(normal) = unit(&area_vector(polygon.iter().copied())) else { continue };
        let plane = Plane { normal, offset: normal.dot(&polygon[0]) };
        let [low, high] = sketch.range(&normal);
        let share = (high - plane.offset) / (high - low);
        let is_same = |other: &Plane| {
            other.normal.dot(&normal) > SAME_AXIS
                && other.height(&polygon[0]).abs() < LEAST_SHARE * (high - low)
        };
        match planes.iter_mut().find(|(other, _)| is_same(other)) {
            Some((_, score)) => *score += weight * share,
            None if (LEAST_SHARE..1.0 - LEAST_SHARE).contains(&share) => planes.push((plane, weight * share)),
            None => {}
        }
    }
    planes.sort_by(|a, b| b.1.total_cmp(&a.1));
    planes.into_iter().take(MOST_FACES).map(|(plane, _)| plane).collect()
}

/// The stretches of the cell's edges that are inside the solid, roughly. A cut through one makes a corner.
fn inner_edges<T: Real>(solid: &Solid<T>, piece: &Piece) -> Vec<[V; 2]> {
    let mut stretches = Vec::new();
    for face in piece.cell.faces() {
        for (from, to) in face.iter().zip(face.iter().cycle().skip(1)) {
            // Each edge is met once from each end.
            let Some(along) = unit(&(to - from)).filter(|along| along.dot(&ODD_DIRECTION) > 0.0) else {
                continue;
            };
            let heights = piece.hull_corners.iter().map(|corner| (corner - from).dot(&along));
            let start = heights.clone().fold(f64::INFINITY, f64::min).max(0.0);
            let end = heights.fold(0.0, f64::max).min((to - from).norm());
            let at = |sample: usize| {
                from + along * (start + (end - start) * (sample as f64 + 0.5) / EDGE_SAMPLES as f64)
            };
            let inside: Vec<usize> =
                (0..EDGE_SAMPLES).filter(|&sample| start < end && solid.encloses(&at(sample))).collect();
            stretches
                .extend(inside.chunk_by(|a, b| a + 1 == *b).map(|run| [at(run[0]), at(run[run.len() - 1])]));
        }
    }
    stretches
}
