//! The rule that finds one point of a patch again after the shapes have slid.
//!
//! Each corner of a patch is a corner of one feature over the other's face, or is where two sides cross. Either is two
//! linear equations in two parameters. While those stay in their ranges, both points are in their cores.

use super::clipping::Clipping;
use super::corner::MOST_CORNERS;
use super::feature::Feature;
use super::relief::Relief;
use crate::filter::ray_lanes::FourPoints;
use crate::lanes::Points;
use crate::pair::Pair;
use crate::stance::Stance;
use arrayvec::ArrayVec;
use geom_core::internal::simd::{Simd, SimdBase, SimdMask, f64x4};
use geom_core::internal::{Axes, Crossings, PairStance, V, greater, lesser, perpendicular, sqrt, sum_norm};

/// Two sides whose sine is below this would magnify rounding too much.
const LEAST_SINE: f64 = 1.0 / 16.0;
/// The rounding of a parameter. A corner that slides exactly along a side is still on it.
const PARAMETER_ERROR: f64 = 4.0 * f64::EPSILON;
/// Half the side of a square that is inside a disc of radius 1.
const INSCRIBED: f64 = 0.7;
/// A point this near a side, relative to the smaller shape, is on it.
const ON_SIDE: f64 = 1e-9;
/// How far a shape may slide over a flat, relative to the pair's size. The rounding of a distance grows with it.
pub(super) const ROOM_ON_FLAT: f64 = 4.0;
/// The greatest sum of two parameters in a triangle, and in a parallelogram.
const TRIANGLE: f64 = 1.0;
const PARALLELOGRAM: f64 = 2.0;

pub(super) type Crossing = Crossings<1>;

/// Points of the first core, from its shape's origin, and how far along the normal the second core's are.
pub(super) struct Located<S: Simd> {
    pub on_a: Points<S>,
    pub distances: f64x4<S>,
    /// Whether all are in their cores.
    pub are_valid: bool,
}

#[inline(always)]
pub(super) fn locate<S: Simd>(simd: S, crossings: &Crossings<4>, now: &PairStance, normal: &V) -> Located<S> {
    let Crossings { starts, sides, is_on_b, greatest_sum, least_area } = crossings;
    let normal = Points::splat(simd, normal);
    let start = Points::widened(simd, &starts[0]).mapped(&now.spans[0]);
    let end = Points::splat(simd, &now.between) + Points::widened(simd, &starts[1]).mapped(&now.spans[1]);
    let between = end - start;
    let Side { along: first, share_of_a: first_of_a } = Side::new(simd, &sides[0], is_on_b[0], now);
    let Side { along: second, share_of_a: second_of_a } = Side::new(simd, &sides[1], is_on_b[1], now);

    // Cramer's rule, for s first + t second + distance normal = between.
    let across = first.cross(second);
    let area = across.dot(normal);
    let inverse = 1.0 / area;
    let sideways = normal.cross(between);
    let s = second.dot(sideways) * inverse;
    let t = first.dot(sideways) * -inverse;
    let mut is_valid = area.abs().simd_gt(f64x4::load_array_ref(simd, least_area));
    for excess in [-s, -t, s - 1.0, t - 1.0, s + t - f64x4::load_array_ref(simd, greatest_sum)] {
        is_valid &= excess.simd_le(PARAMETER_ERROR);
    }
    Located {
        on_a: start + first * (s * first_of_a) + second * (t * second_of_a),
        distances: between.dot(across) * inverse,
        are_valid: is_valid.all_true(),
    }
}

/// The same for one crossing, which fills every lane.
#[inline(always)]
pub(super) fn locate_one<S: Simd>(simd: S, crossing: &Crossing, now: &PairStance, normal: &V) -> Located<S> {
    locate(simd, &Crossings::of([crossing; 4]), now, normal)
}

/// Four sides in the world.
struct Side<S: Simd> {
    along: Points<S>,
    /// 1 for a side of the first shape, and 0 for one of the second.
    share_of_a: f64x4<S>,
}

impl<S: Simd> Side<S> {
    #[inline(always)]
    fn new(simd: S, coordinates: &FourPoints<f64>, is_on_b: [bool; 4], now: &PairStance) -> Self {
        let share_of_a = f64x4::from_fn(simd, |lane| f64::from(!is_on_b[lane]));
        let coordinates = Points::widened(simd, coordinates);
        let of_a = coordinates.mapped(&now.spans[0]);
        Self { along: of_a.or_else(share_of_a.simd_gt(0.0), coordinates.mapped(&now.spans[1])), share_of_a }
    }
}

/// A triangle or a parallelogram in a face.
struct Cell {
    start: V,
    sides: [V; 2],
    greatest_sum: f64,
}

/// How far a point is inside a feature as seen along the normal, and which side is nearest. An edge has no room.
#[derive(Clone, Copy)]
pub(super) struct Room {
    pub width: f64,
    side: usize,
}

/// A leading feature, as seen along the normal.
struct Boundary<'a> {
    feature: &'a Feature<'a>,
    /// For a face, the unit vector into it from each side.
    inwards: ArrayVec<V, MOST_CORNERS>,
}

impl<'a> Boundary<'a> {
    fn new(feature: &'a Feature<'a>, normal: &V) -> Self {
        let mut boundary = Self { feature, inwards: ArrayVec::new() };
        let count = feature.corners.len();
        if count > 2 {
            let far = boundary.corner(1 + count / 2) - boundary.corner(0);
            let up = normal * 1.0_f64.copysign(boundary.side(0).cross(&far).dot(normal));
            for side in 0..count {
                let inward = up.cross(&boundary.side(side));
                boundary.inwards.push(inward * (1.0 / inward.norm()));
            }
        }
        boundary
    }

    /// The place may be up to one turn too large.
    #[inline(always)]
    fn corner(&self, place: usize) -> V {
        let corners = &self.feature.corners;
        corners[if place < corners.len() { place } else { place - corners.len() }].point
    }

    #[inline(always)]
    fn side(&self, start: usize) -> V {
        self.corner(start + 1) - self.corner(start)
    }

    #[inline]
    fn room_at(&self, point: &V, on_flat: f64) -> Room {
        if self.inwards.is_empty() {
            return Room { width: if self.feature.normal.is_some() { on_flat } else { 0.0 }, side: 0 };
        }
        let mut room = Room { width: f64::INFINITY, side: 0 };
        for (side, (corner, inward)) in self.feature.corners.iter().zip(&self.inwards).enumerate() {
            let width = (point - corner.point).dot(inward);
            room.side = core::hint::select_unpredictable(width < room.width, side, room.side);
            room.width = lesser(width, room.width);
        }
        room
    }

    /// A part of the face in which a point has far to go: all of it, if it can be.
    fn cell_around(&self, point: &V, room: Room, normal: &V, rounding: f64) -> Option<Cell> {
        let face = self.feature.normal?;
        if let Relief::Planes { hull, triangles } = &self.feature.relief {
            let cells = triangles.iter().map(|&triangle| {
                let [start, second, third] =
                    hull.hull.triangles[triangle as usize].map(|vertex| hull.corner(vertex).point);
                let cell = Cell { start, sides: [second - start, third - start], greatest_sum: TRIANGLE };
                (cell.least_weight(point, normal), cell)
            });
            return cells
                .reduce(|best, other| if other.0 > best.0 { other } else { best })
                .map(|(_, cell)| cell);
        }
        let count = self.feature.corners.len();
        if count > 2 {
            let (start, along) = (self.corner(room.side), self.side(room.side));
            let up_to = |steps: usize, greatest_sum: f64| Cell {
                start,
                sides: [along, self.corner(room.side + steps) - start],
                greatest_sum,
            };
            if count == 3 {
                return Some(up_to(2, TRIANGLE));
            }
            if count == 4 && sum_norm(&(self.side(0) + self.side(2))) <= rounding {
                return Some(up_to(3, PARALLELOGRAM));
            }
            let mut across = [count / 2, count / 2 + 1].into_iter().map(|steps| up_to(steps, TRIANGLE));
            if let Some(cell) = across.find(|cell| cell.width_beside(point, normal) > INSCRIBED * room.width)
            {
                return Some(cell);
            }
        }
        let center = point + normal * ((self.corner(0) - point).dot(&face) / normal.dot(&face));
        let east = perpendicular(&face) * (INSCRIBED * room.width);
        let north = face.cross(&east);
        let square = Cell {
            start: center - east - north,
            sides: [east * 2.0, north * 2.0],
            greatest_sum: PARALLELOGRAM,
        };
        (room.width > rounding).then_some(square)
    }
}

impl Cell {
    /// The least barycentric weight of a point in a triangle, as seen along the normal.
    fn least_weight(&self, point: &V, normal: &V) -> f64 {
        let [first, second] = &self.sides;
        let (offset, area) = (point - self.start, first.cross(second).dot(normal));
        let [s, t] = [offset.cross(second).dot(normal) / area, first.cross(&offset).dot(normal) / area];
        greater(lesser(lesser(s, t), 1.0 - s - t), f64::MIN)
    }

    /// How far a point is inside the two sides of a triangle that meet at its last corner.
    fn width_beside(&self, point: &V, normal: &V) -> f64 {
        let [along, to_apex] = &self.sides;
        let up = normal * 1.0_f64.copysign(along.cross(to_apex).dot(normal));
        let offset = point - self.start - to_apex;
        let left_of = |side: V| side.cross(&offset).dot(&up) / side.norm();
        lesser(left_of(to_apex - along), left_of(-to_apex))
    }
}

/// Makes the rules for the points of one patch. What it is given is in the pair's frame.
pub(super) struct Surveyor<'a> {
    boundaries: [Boundary<'a>; 2],
    normal: V,
    /// Each shape's origin.
    origins: [V; 2],
    inverses: [Axes; 2],
    pair: &'a Pair<'a>,
}

impl<'a> Surveyor<'a> {
    #[inline]
    pub fn new(clipping: &'a Clipping<'a>, stances: &[Stance; 2], normal: &V) -> Option<Self> {
        let pair = clipping.pair;
        Some(Self {
            boundaries: [0, 1].map(|shape| Boundary::new(&clipping.features[shape], normal)),
            normal: *normal,
            origins: [0, 1].map(|shape| -stances[shape].offset_of(&pair.frame.origin, &V::zeros())),
            inverses: [stances[0].inverse()?, stances[1].inverse()?],
            pair,
        })
    }

    #[inline]
    pub fn rooms_at(&self, point: &V) -> [Room; 2] {
        let on_flat = ROOM_ON_FLAT * self.pair.frame.size;
        [self.boundaries[0].room_at(point, on_flat), self.boundaries[1].room_at(point, on_flat)]
    }

    /// For a corner of the patch, with these points of the two cores.
    pub fn corner(&self, ends: &[V; 2]) -> Option<Crossing> {
        let rooms = self.rooms_at(&ends[0]);
        let on_side = ON_SIDE * self.pair.smaller_size();
        let of_sides = rooms.iter().all(|room| room.width.abs() <= on_side).then(|| self.of_sides(&rooms));
        of_sides.flatten().or_else(|| {
            let owner = usize::from(rooms[1].width < rooms[0].width);
            self.over_face(owner, &ends[owner], rooms[1 - owner])
        })
    }

    fn of_sides(&self, rooms: &[Room; 2]) -> Option<Crossing> {
        let [a, b] = &self.boundaries;
        let starts = [a.corner(rooms[0].side), b.corner(rooms[1].side)];
        self.crossing(starts, [a.side(rooms[0].side), b.side(rooms[1].side)], [0, 1], PARALLELOGRAM)
    }

    /// For a point that is fixed in its `owner`, and has this `room` in the face of the other shape.
    pub fn over_face(&self, owner: usize, point: &V, room: Room) -> Option<Crossing> {
        let other = 1 - owner;
        let cell = self.boundaries[other].cell_around(point, room, &self.normal, self.pair.tolerance())?;
        let mut starts = [cell.start; 2];
        starts[owner] = *point;
        self.crossing(starts, cell.sides, [other; 2], cell.greatest_sum)
    }

    #[inline]
    fn crossing(
        &self,
        starts: [V; 2],
        sides: [V; 2],
        owners: [usize; 2],
        greatest_sum: f64,
    ) -> Option<Crossing> {
        let least_area = LEAST_SINE * sqrt(sides[0].norm_squared() * sides[1].norm_squared());
        let start = |shape: usize| self.inverses[shape].to_local(&(starts[shape] - self.origins[shape]));
        let side = |i: usize| self.inverses[owners[i]].to_local(&sides[i]) * [1.0, -1.0][owners[i]];
        let in_lane = |vector: V| [[vector.x], [vector.y], [vector.z]];
        (sides[0].cross(&sides[1]).dot(&self.normal).abs() > least_area).then(|| Crossing {
            starts: [in_lane(start(0)), in_lane(start(1))],
            sides: [in_lane(side(0)), in_lane(side(1))],
            is_on_b: [[owners[0] == 1], [owners[1] == 1]],
            greatest_sum: [greatest_sum],
            least_area: [least_area],
        })
    }
}
