//! What a solid has in one cell.

use super::cell::{Cell, Plane};
use super::enclose::Margin;
use super::polygons::Polygons;
use super::rough_hull::{Detail, RoughHull};
use crate::points::{corners, distinct};
use geom_core::internal::{V, check, crossing_point, greater, max_norm, normalizer, saturate_point, widen};
use geom_core::{Error, Real};
use geom_shapes::internal::{Chord, FillRule, OwnFrame, Scanner, ascending};
use geom_shapes::{ConvexHull, TriMesh};

/// How far a polygon may be beyond a plane and count as in it. It is about the rounding of `f32`, which most meshes have
/// been through.
pub const SLACK: f64 = 1e-7;
/// Volumes are estimated from lines that cross the surface this many times.
const CROSSINGS: f64 = 24_000.0;
/// An excess below this share of a hull's volume is lost in those estimates,
const NOISE: f64 = 5e-4;
/// and so is one below this, where the whole is about 1 across.
const LEAST_EXCESS: f64 = 1e-7;

/// A solid, in coordinates about its middle in which its reach is at most 2.
pub struct Solid<'a, T: Real> {
    mesh: &'a TriMesh<T>,
    rule: FillRule,
    pivot: V,
    scale: f64,
}

/// The hull of its points holds all that the solid has in its cell.
pub struct Piece {
    pub polygons: Polygons,
    pub cell: Cell,
    /// The corners of the cell that are inside the solid.
    pub inner_corners: Vec<V>,
    /// Those and the corners of the polygons, each once.
    pub points: Vec<V>,
    chords: Vec<Chord>,
    /// The rest are estimates.
    pub solid_volume: f64,
    pub hull_corners: Vec<V>,
    pub excess: f64,
}

impl<'a, T: Real> Solid<'a, T> {
    pub fn new(mesh: &'a TriMesh<T>) -> Result<Self, Error> {
        let own = OwnFrame(mesh);
        let rule = own.fill_rule().ok_or(check::not_solid("mesh"))?;
        let pivot = own.pose().pivot;
        let spacing = T::widen(T::EPSILON) * max_norm(&pivot) + T::widen(T::SMALLEST_NORMAL);
        Ok(Self { mesh, rule, pivot, scale: normalizer(greater(own.reach(), spacing)) })
    }

    pub fn encloses(&self, point: &V) -> bool {
        OwnFrame(self.mesh).encloses(&(self.pivot + point / self.scale))
    }

    pub fn whole(&self, rough: &mut RoughHull) -> Piece {
        let points: Vec<V> =
            self.mesh.vertices().iter().map(|own| (widen(&own.coords) - self.pivot) * self.scale).collect();
        let outward = OwnFrame(self.mesh).outward();
        let mut polygons = Polygons::default();
        outward.iter().for_each(|triangle| polygons.push(corners(&points, triangle)));
        // A triangle that does not count towards the inside is in the set all the same.
        if outward.len() < self.mesh.triangles().len() {
            let mut counted = outward.iter().map(|triangle| ascending(*triangle)).collect::<Vec<_>>();
            counted.sort_unstable();
            let others = self
                .mesh
                .triangles()
                .iter()
                .filter(|triangle| counted.binary_search(&ascending(**triangle)).is_err());
            others.for_each(|triangle| polygons.push(corners(&points, triangle)));
        }

        let mut chords = Vec::new();
        if let Some(scanner) = Scanner::new(&points, &outward) {
            let stretch = scanner.unstretch.determinant();
            scanner.scan(scanner.spacing_for(CROSSINGS), 0, |chord| {
                let ends = chord.ends.map(|end| scanner.origin + scanner.unstretch * end);
                chords.extend(self.rule.fills(chord.winding).then_some(Chord {
                    ends,
                    volume: chord.volume * stretch,
                    ..chord
                }));
            });
        }
        self.piece(polygons, Cell::default(), chords, rough)
    }

    /// The pieces behind a plane and in front of it, unless they are empty.
    pub fn split(&self, piece: &Piece, plane: &Plane, rough: &mut RoughHull) -> [Option<Piece>; 2] {
        let [behind, in_front] = piece.polygons.split(plane, SLACK);
        [(behind, 1.0), (in_front, -1.0)].map(|(polygons, side)| {
            let chords = piece
                .chords
                .iter()
                .filter_map(|chord| part_behind(chord, chord.ends.map(|end| side * plane.height(&end))));
            let half = self.piece(polygons, piece.cell.beside(plane, side, SLACK), chords.collect(), rough);
            Some(half).filter(|half| !half.points.is_empty())
        })
    }

    fn piece(&self, polygons: Polygons, cell: Cell, chords: Vec<Chord>, rough: &mut RoughHull) -> Piece {
        let mut inner_corners = cell.faces().concat();
        inner_corners.retain(|corner| self.encloses(corner));
        let points = distinct(polygons.corners.iter().chain(&inner_corners));
        let hull_volume = rough.volume(&points, Detail::Fine);
        let solid_volume: f64 = chords.iter().map(|chord| chord.volume).sum();
        let excess = greater(hull_volume * (1.0 - NOISE) - solid_volume - LEAST_EXCESS, 0.0);
        Piece {
            polygons,
            cell,
            inner_corners,
            points,
            chords,
            solid_volume,
            hull_corners: rough.corners(),
            excess,
        }
    }

    /// How far the hulls of so many pieces must be grown to cover the solid.
    ///
    /// Each point of the surface is in a polygon. Any other that no hull holds is in the slack of a cut. A ball around
    /// it either meets the surface, or has a point that is in no slack once its radius is the slack times the number
    /// of pieces: the inradii of convex cells that cover a ball add up to its own at least (Kadets).
    pub fn margin(&self, pieces: usize) -> Margin {
        let least = T::widen(T::SMALLEST_NORMAL) * self.scale;
        let rounding =
            T::widen(T::EPSILON) * (2.0 * (max_norm(&self.pivot) * self.scale + 2.0) + 2.0 * least);
        Margin { cover: SLACK * pieces as f64, rounding }
    }

    pub fn stored(&self, corners: &[V]) -> Result<ConvexHull<T>, Error> {
        ConvexHull::new(
            &corners
                .iter()
                .map(|corner| saturate_point(&(self.pivot + corner / self.scale)))
                .collect::<Vec<_>>(),
        )
    }
}

fn part_behind(chord: &Chord, heights: [f64; 2]) -> Option<Chord> {
    let low = usize::from(heights[1] < heights[0]);
    if heights[1 - low] <= 0.0 {
        return Some(*chord);
    }
    (heights[low] < 0.0).then(|| Chord {
        ends: [chord.ends[low], crossing_point(chord.ends.each_ref(), heights)],
        volume: chord.volume * (heights[low] / (heights[low] - heights[1 - low])),
        ..*chord
    })
}
