//! The surface of the solid: the faces of filled cells that have an empty cell beyond them.

use super::grid::{CellGrid, key_of};
use super::mask::{Place, PlaceRange};
use super::tree::Cube;
use crate::parts::CellAnswer;
use arrayvec::ArrayVec;
use geom_convex::Proximity;
use geom_convex::region::{LocalFrame, RelativePoint};
use geom_core::Shape;
use geom_core::internal::simd::set_bits;
use geom_core::internal::{V, length, unit};
use nalgebra::Point3;

/// A point that is lost among more cells than this on an axis has no one face.
const MOST_CELLS: u32 = 3;

pub struct Face {
    pub place: Place,
    pub outward: V,
}

/// The nearest point so far that no filled cell has inside it.
struct Exit {
    from: V,
    point: V,
    distance: f64,
}

impl CellGrid {
    /// Of the open faces within `slack` of a point, the one whose normal is nearest to `outward`.
    pub fn face_at(&self, point: &V, slack: f64, outward: &V) -> Option<Face> {
        let root = self.tree.root()?;
        let range @ [first, last] =
            self.places_in(&Point3::from(*point).bounds().expanded(slack), root.range())?;
        if (0..3).any(|axis| last[axis] - first[axis] >= MOST_CELLS) {
            return None;
        }
        let mut best: Option<Face> = None;
        root.bricks_in(&range, &mut |brick| {
            for place in brick.places() {
                let corners @ [low, high] = self.corners([place; 2]);
                if (low - point).sup(&(point - high)).max() > slack {
                    continue;
                }
                for (axis, side) in (0..6).map(|face| (face / 2, face % 2)) {
                    let normal = V::ith(axis, [-1.0, 1.0][side]);
                    let mut beyond = place;
                    beyond[axis] = beyond[axis] + 2 * side as u32 - 1;
                    if (corners[side][axis] - point[axis]).abs() <= slack
                        && best.as_ref().is_none_or(|best| normal.dot(outward) > best.outward.dot(outward))
                        && !self.tree.contains(beyond)
                    {
                        best = Some(Face { place, outward: normal });
                    }
                }
            }
        });
        best
    }

    /// From a world point of the solid to its surface.
    pub fn exit(&self, frame: &LocalFrame, point: &V) -> Option<CellAnswer<Proximity>> {
        let RelativePoint { point: from, error } = frame.relative(point);
        let root = self.tree.root()?;
        let mut exit = Exit::out_of(&from, self.corners(root.range()));
        self.seek_exit(root, root.range(), &mut exit);

        let face = self.face_at(&exit.point, error, &(exit.point - from))?;
        let outward = unit(&(exit.point - from)).filter(|_| exit.distance > error).unwrap_or(face.outward);
        let answer = Proximity {
            distance: 0.0 - exit.distance,
            normal: -frame.axes.to_world(&outward),
            on_a: *point,
            on_b: frame.to_world(&exit.point),
        };
        Some(CellAnswer { key: key_of(face.place), answer })
    }

    /// Looks for a nearer empty cell, in a cube and within the box `around` all filled ones.
    fn seek_exit(&self, cube: Cube, around: PlaceRange, exit: &mut Exit) {
        let Some(range) = self.places_in(&Point3::from(exit.from).bounds().expanded(exit.distance), around)
        else {
            return;
        };
        let mut open = ArrayVec::<(f64, usize), 64>::new();
        for bit in set_bits(cube.slots_in(&range)) {
            let first = cube.base_of(bit);
            let [low, high] = self.corners([first, first.map(|position| position + (1 << cube.shift) - 1)]);
            let point = exit.from.sup(&low).inf(&high);
            let distance = length(&(point - exit.from));
            if !(distance < exit.distance) {
                continue;
            }
            if cube.mask >> bit & 1 == 0 {
                *exit = Exit { point, distance, ..*exit };
            } else if cube.child(bit).is_some_and(|child| !child.is_full()) {
                open.push((distance, bit));
            }
        }
        open.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        for (distance, bit) in open {
            if distance < exit.distance
                && let Some(child) = cube.child(bit)
            {
                self.seek_exit(child, around, exit);
            }
        }
    }
}

impl Exit {
    /// By the nearest side of a box. The point may be outside it by its rounding.
    fn out_of(from: &V, corners @ [low, high]: [V; 2]) -> Self {
        let sides = (0..6).map(|face| (face / 2, face % 2));
        let depths = sides.map(|(axis, side)| ((corners[side][axis] - from[axis]).abs(), axis, side));
        let (distance, axis, side) = depths.fold((f64::INFINITY, 0, 0), |a, b| if b.0 < a.0 { b } else { a });
        let mut point = from.sup(&low).inf(&high);
        point[axis] = corners[side][axis];
        Self { from: *from, point, distance }
    }
}
