//! The polygon that stands for a face which is round, has many corners, or is known only by its support map.
//!
//! Its corners are the face's farthest points along some spokes. Twelve even spokes serve most patches. One that
//! is small and at the rim gets twelve more around it.

use super::corner::{Corner, Corners, MOST_CORNERS, PlacedHull};
use crate::placed::PlacedCore;
use arrayvec::ArrayVec;
use geom_core::internal::{V, greater, perpendicular, reject, unit};

/// The cosine and sine of each even spoke.
const EVEN_SPOKES: [[f64; 2]; 12] = {
    let (half, most) = (0.5, 0.866_025_403_784_438_6);
    [
        [1., 0.],
        [most, half],
        [half, most],
        [0., 1.],
        [-half, most],
        [-most, half],
        [-1., 0.],
        [-most, -half],
        [-half, -most],
        [0., -1.],
        [half, -most],
        [most, -half],
    ]
};
/// The bearings from one even spoke to the next. The finest chord is then within 1e-5 radii of a circle.
const STEP: u32 = 64;
/// The bearings in a full turn.
pub(super) const BEARINGS: u32 = STEP * EVEN_SPOKES.len() as u32;
/// Spokes are laid out against this odd direction, so that they do not spin as an upright axis wobbles.
pub(super) const ODD_DIRECTION: V = V::new(0.48, 0.6, 0.64);
/// Two corners this near, relative to the face's size, are one. The side between them would have no direction.
const SAME_CORNER: f64 = 1e-3;

/// Where the farthest point along a spoke comes from.
#[derive(Clone, Copy)]
pub(super) enum Outline<'a> {
    /// A corner's number is `first` plus its bearing.
    Circle {
        center: V,
        radius: f64,
        first: u32,
    },
    Polygon {
        hull: PlacedHull<'a>,
        vertices: &'a [u32],
    },
    /// The support point along the normal plus `lean` times the spoke.
    Probed {
        core: &'a PlacedCore<'a>,
        lean: f64,
    },
}

#[derive(Clone, Copy)]
pub(super) struct Rim<'a> {
    outline: Outline<'a>,
    normal: V,
    east: V,
}

#[derive(Clone, Copy)]
struct Spoke {
    bearing: u32,
    outward: V,
    corner: Corner,
}

type Spokes = ArrayVec<Spoke, MOST_CORNERS>;

impl<'a> Rim<'a> {
    /// The first spoke is at a right angle to `across`.
    pub fn new(outline: Outline<'a>, normal: V, across: &V) -> Self {
        let east = unit(&normal.cross(across)).unwrap_or_else(|| perpendicular(&normal));
        Self { outline, normal, east }
    }

    #[inline(always)]
    pub fn is_circle(&self) -> bool {
        matches!(self.outline, Outline::Circle { .. })
    }

    /// The corners along the even spokes.
    #[inline]
    pub fn polygon(&self) -> Corners {
        self.distinct(self.even_spokes().map(|spoke| spoke.corner).collect())
    }

    /// A polygon whose sides are the shorter the nearer they are to `focus`.
    pub fn polygon_near(&self, focus: &V) -> Corners {
        let mut spokes: Spokes = self.even_spokes().collect();
        let span = |from: &Spoke, to: &Spoke| (to.bearing + BEARINGS - from.bearing) % BEARINGS;
        // Length times angle bounds how far the rim bulges past a side. One that cannot be divided has no need.
        let need = |from: &Spoke, to: &Spoke| {
            let (start, end, span) = (from.corner.point, to.corner.point, span(from, to));
            let away = reject(&((start + end) * 0.5 - focus), &self.normal);
            let need =
                (end - start).norm() * f64::from(span) / greater(away.norm_squared(), f64::MIN_POSITIVE);
            if span > 1 { need } else { -1.0 }
        };
        let sides = spokes.iter().zip(spokes.iter().cycle().skip(1));
        let mut needs: ArrayVec<f64, MOST_CORNERS> = sides.map(|(from, to)| need(from, to)).collect();
        while !spokes.is_full() {
            let greatest = needs.iter().copied().fold(0.0, greater);
            let Some(side) = needs.iter().rposition(|&need| need == greatest) else { break };
            let (from, to) = (&spokes[side], spokes.get(side + 1).unwrap_or(&spokes[0]));
            let between =
                self.spoke(from.bearing + span(from, to) / 2, (from.outward + to.outward).normalize());
            needs[side] = need(from, &between);
            needs.insert(side + 1, need(&between, to));
            spokes.insert(side + 1, between);
        }
        self.distinct(spokes.iter().map(|spoke| spoke.corner).collect())
    }

    #[inline(always)]
    fn even_spokes(&self) -> impl Iterator<Item = Spoke> {
        let north = self.normal.cross(&self.east);
        EVEN_SPOKES.iter().zip(0..).map(move |([x, y], i)| self.spoke(i * STEP, self.east * *x + north * *y))
    }

    #[inline(always)]
    fn spoke(&self, bearing: u32, outward: V) -> Spoke {
        let corner = match self.outline {
            Outline::Circle { center, radius, first } => {
                Corner { point: center + outward * radius, number: first + bearing }
            }
            Outline::Polygon { hull, vertices } => {
                let local = hull.axes.to_local(&outward);
                let height = |vertex: &u32| hull.hull.offsets[*vertex as usize].dot(&local);
                let farthest = vertices.iter().max_by(|a, b| height(a).total_cmp(&height(b)));
                hull.corner(farthest.copied().unwrap_or_default())
            }
            Outline::Probed { core, lean } => {
                Corner { point: core.support(&(self.normal + outward * lean)), number: bearing }
            }
        };
        Spoke { bearing, outward, corner }
    }

    /// Several spokes can end at one corner, which keeps its first number.
    #[inline]
    fn distinct(&self, corners: Corners) -> Corners {
        if self.is_circle() {
            return corners;
        }
        let square = |a: &Corner, b: &Corner| (a.point - b.point).norm_squared();
        let squared_size = corners.iter().map(|corner| square(corner, &corners[0])).fold(0.0, greater);
        let mut kept = Corners::new();
        for corner in corners {
            let is_new = |other: &Corner| square(&corner, other) > SAME_CORNER * SAME_CORNER * squared_size;
            if kept.last().is_none_or(is_new) && kept.first().is_none_or(is_new) {
                kept.push(corner);
            }
        }
        kept
    }
}
