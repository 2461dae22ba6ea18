//! Sampling the inside of a closed surface along a lattice of parallel lines.
//!
//! The surface is first stretched to be as wide in every direction, which changes no ratio of volumes. So plates and
//! needles are sampled as well as balls. Each triangle is then drawn on the lattice, row by row, so the cost does not
//! depend on which triangles cross or touch.
#![allow(missing_docs, reason = "it is not public API")]

use alloc::vec::Vec;
use geom_convex::mass::Integrals;
use geom_core::internal::{Axes, V, ceiling, greater, sqrt};
use nalgebra::{Matrix3, Quaternion};

/// This share of the spread is added in every direction, so that a flat surface can be stretched too.
const LEAST_SPREAD: f64 = 1e-13;
/// A pass draws at most about this many rows for each triangle, and this many more.
const ROWS_PER_TRIANGLE: f64 = 256.0;
const SPARE_ROWS: f64 = 4e6;
/// Multiples of these, taken modulo 1, spread evenly. They turn and shift the lattice from pass to pass.
const ODD_STEPS: [f64; 6] = [0.898_653_7, 0.807_578_5, 0.725_733_4, 0.652_183_0, 0.586_086_7, 0.526_689_0];
/// Lines are numbered in 32 bits on each axis.
const LAST_LINE: f64 = (1_u64 << 30) as f64;

/// The part of a line between two crossings of the surface, in stretched coordinates.
#[derive(Clone, Copy)]
pub struct Chord {
    pub ends: [V; 2],
    pub winding: i32,
    /// The volume that it stands for.
    pub volume: f64,
}

struct Crossing {
    /// The row above the column.
    line: u64,
    depth: f64,
    /// What it adds to the winding number.
    step: i32,
}

pub struct Scanner<'a> {
    /// Stretched.
    points: Vec<V>,
    triangles: &'a [[u32; 3]],
    /// A stretched point `p` is at `origin + unstretch * p`.
    pub origin: V,
    pub unstretch: Matrix3<f64>,
    area: f64,
    least_spacing: f64,
}

impl<'a> Scanner<'a> {
    /// For points of about unit size. `None` if the surface has no area.
    pub fn new(points: &[V], triangles: &'a [[u32; 3]]) -> Option<Self> {
        let area_of = |[a, b, c]: &[V; 3]| 0.5 * (b - a).cross(&(c - a)).norm();
        let mut surface = Integrals::default();
        for triangle in triangles {
            let corners = triangle.map(|corner| points[corner as usize]);
            surface += Integrals::of_simplex(&corners, area_of(&corners));
        }
        let origin = surface.first / surface.measure;
        let about_zero = surface.second / surface.measure;
        let floor = Matrix3::from_diagonal_element(LEAST_SPREAD * about_zero.trace());
        let unstretch = (about_zero - origin * origin.transpose() + floor).cholesky()?.unpack();
        let stretch = unstretch.try_inverse().filter(|_| surface.measure > 0.0)?;
        let points: Vec<V> = points.iter().map(|point| stretch * (point - origin)).collect();

        let (mut area, mut heights, mut reach) = (0.0, 0.0, 0.0);
        for triangle in triangles {
            let corners @ [a, b, c] = triangle.map(|corner| points[corner as usize]);
            area += area_of(&corners);
            heights += 0.25 * ((b - a).norm() + (c - b).norm() + (a - c).norm());
            reach = corners.iter().map(V::norm).fold(reach, greater);
        }
        let rows = ROWS_PER_TRIANGLE * triangles.len() as f64 + SPARE_ROWS;
        let least_spacing = greater(heights / rows, reach / LAST_LINE);
        Some(Self { points, triangles, origin, unstretch, area, least_spacing })
    }

    /// The spacing at which lines cross the surface about so many times, unless that would take too many rows.
    pub fn spacing_for(&self, crossings: f64) -> f64 {
        greater(sqrt(0.5 * self.area / crossings), self.least_spacing)
    }

    /// Visits the chords whose winding number is not zero. Each `pass` has a lattice of its own. It returns whether
    /// every line ended at zero, as it does if the triangles are all wound one way.
    pub fn scan(&self, spacing: f64, pass: u32, mut visit: impl FnMut(Chord)) -> bool {
        let [i, j, k, w, east, north] = ODD_STEPS.map(|step| {
            let multiple = step * f64::from(7 * pass + 3);
            multiple - ceiling(multiple) as f64 + 0.5
        });
        let axes = Axes::from_quaternion(&Quaternion::new(w, i, j, k));
        let shift = V::new(east, north, 0.0);
        let on_lattice: Vec<V> =
            self.points.iter().map(|point| axes.to_local(point) / spacing + shift).collect();

        let mut crossings = Vec::new();
        for triangle in self.triangles {
            draw(triangle.map(|corner| on_lattice[corner as usize]), &mut crossings);
        }
        crossings.sort_unstable_by(|a, b| {
            (a.line.cmp(&b.line)).then_with(|| a.depth.total_cmp(&b.depth).then(a.step.cmp(&b.step)))
        });

        let mut are_balanced = true;
        for line in crossings.chunk_by(|a, b| a.line == b.line) {
            let [column, row] = [line[0].line as i32, (line[0].line >> 32) as i32].map(f64::from);
            let at = |crossing: &Crossing| {
                axes.to_world(&((V::new(column, row, crossing.depth) - shift) * spacing))
            };
            let mut winding = line[0].step;
            for pair in line.windows(2) {
                if winding != 0 {
                    let volume = (pair[1].depth - pair[0].depth) * spacing * spacing * spacing;
                    visit(Chord { ends: [at(&pair[0]), at(&pair[1])], winding, volume });
                }
                winding += pair[1].step;
            }
            are_balanced &= winding == 0;
        }
        are_balanced
    }
}

/// An edge that rises through some rows. Both its triangles get the same points from it, so no line slips between.
struct Side {
    start: V,
    slope: V,
}

impl Side {
    #[inline]
    fn new(low: V, high: V) -> Self {
        Self { start: low, slope: (high - low) / (high.y - low.y) }
    }

    #[inline]
    fn at(&self, row: i64) -> V {
        self.start + self.slope * (row as f64 - self.start.y)
    }
}

/// A triangle has the lines on its lower and left sides, and not those on the others.
#[inline]
fn draw(mut corners: [V; 3], crossings: &mut Vec<Crossing>) {
    let mut turn = 1;
    for [i, j] in [[0, 1], [1, 2], [0, 1]] {
        if corners[j].y < corners[i].y {
            corners.swap(i, j);
            turn = -turn;
        }
    }
    let [low, middle, high] = corners;
    for [from, to] in [[low, middle], [middle, high]] {
        let rows = ceiling(from.y)..ceiling(to.y);
        if rows.is_empty() {
            continue;
        }
        let (long, short) = (Side::new(low, high), Side::new(from, to));
        for row in rows {
            let (start, end) = (long.at(row), short.at(row));
            let (first, last) = (ceiling(start.x), ceiling(end.x));
            // Lines leave by a triangle that runs anticlockwise.
            let step = if first < last { -turn } else { turn };
            for column in first.min(last)..first.max(last) {
                let depth = start.z + (end.z - start.z) * ((column as f64 - start.x) / (end.x - start.x));
                crossings.push(Crossing { line: (row as u64) << 32 | u64::from(column as u32), depth, step });
            }
        }
    }
}
