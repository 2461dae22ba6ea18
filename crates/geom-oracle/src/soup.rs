//! Meshes with the defects of exported ones, and the winding number to judge their repair by.

use geom_engine::nalgebra::{Isometry3, Point3, Vector3};
use std::f64::consts::{PI, TAU};

type V = Vector3<f64>;

/// Indexed triangles. Those that are built are closed, and anticlockwise from outside.
#[derive(Clone, Default)]
pub struct Soup {
    /// The vertices.
    pub points: Vec<V>,
    /// Indices into those.
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// A grid of `columns` by `rows` cells over the unit square, mapped by `place`. It shares no vertex with another.
    pub fn sheet(columns: u32, rows: u32, place: impl Fn(f64, f64) -> V) -> Self {
        let vertex = |k: u32| {
            place(
                f64::from(k % (columns + 1)) / f64::from(columns),
                f64::from(k / (columns + 1)) / f64::from(rows),
            )
        };
        let cell = |k: u32| {
            let first = k / columns * (columns + 1) + k % columns;
            [[first, first + 1, first + columns + 2], [first, first + columns + 2, first + columns + 1]]
        };
        Self {
            points: (0..(columns + 1) * (rows + 1)).map(vertex).collect(),
            triangles: (0..columns * rows).flat_map(cell).collect(),
        }
    }

    /// A box whose faces have `cuts(face)` cells along each side. Unless those are all the same, it has T-junctions.
    pub fn block_with(low: [f64; 3], high: [f64; 3], cuts: impl Fn(usize) -> u32) -> Self {
        let face = |number: usize| {
            let (axis, is_high) = (number / 2, number % 2 == 1);
            let sheet = Self::sheet(cuts(number), cuts(number), |s, t| {
                let mut shares = V::zeros();
                [shares[axis], shares[(axis + 1) % 3], shares[(axis + 2) % 3]] = [f64::from(is_high), s, t];
                V::from_fn(|i, _| low[i] * (1.0 - shares[i]) + high[i] * shares[i])
            });
            if is_high { sheet } else { sheet.inside_out() }
        };
        (0..6).map(face).fold(Self::default(), Self::and)
    }

    /// A box of twelve triangles.
    pub fn block(low: [f64; 3], high: [f64; 3]) -> Self {
        Self::block_with(low, high, |_| 1)
    }

    /// A ring about the z axis, of `4 count²` triangles.
    pub fn ring(radius: f64, thickness: f64, count: u32) -> Self {
        Self::sheet(2 * count, count, |s, t| {
            let [(sine, cosine), (up, out)] = [s, t].map(|share| (TAU * share.fract()).sin_cos());
            V::new(cosine, sine, 0.0) * (radius + thickness * out) + V::z() * (thickness * up)
        })
    }

    /// What a closed profile of `[radius, z]` makes about the z axis. It runs anticlockwise. A radius of zero gives a fan.
    pub fn lathed(profile: &[[f64; 2]], sectors: u32) -> Self {
        let mut soup = Self::sheet(sectors, profile.len() as u32, |s, t| {
            let [radius, z] = profile[(t * profile.len() as f64).round() as usize % profile.len()];
            let (sine, cosine) = (TAU * s.fract()).sin_cos();
            V::new(radius * cosine, radius * sine, z)
        });
        let points = &soup.points;
        soup.triangles.retain(|triangle| {
            (0..3).all(|i| points[triangle[i] as usize] != points[triangle[(i + 1) % 3] as usize])
        });
        soup
    }

    /// A cylinder as CAD tools export it: long slivers between two fans, `4 sectors` triangles in all.
    pub fn cylinder(radius: f64, height: f64, sectors: u32) -> Self {
        Self::lathed(&[[0.0, 0.0], [radius, 0.0], [radius, height], [0.0, height]], sectors)
    }

    /// Both, unjoined.
    #[must_use]
    pub fn and(mut self, other: Self) -> Self {
        let first = self.points.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        self.points.extend(other.points);
        self
    }

    /// Turned by a scaled axis, and then shifted.
    #[must_use]
    pub fn moved(mut self, shift: [f64; 3], turn: [f64; 3]) -> Self {
        let motion = Isometry3::new(shift.into(), turn.into());
        self.points.iter_mut().for_each(|point| *point = (motion * Point3::from(*point)).coords);
        self
    }

    /// With the triangles that are `chosen` wound the other way.
    #[must_use]
    pub fn flipped(mut self, mut chosen: impl FnMut(usize) -> bool) -> Self {
        self.triangles
            .iter_mut()
            .enumerate()
            .filter(|(index, _)| chosen(*index))
            .for_each(|(_, triangle)| triangle.swap(1, 2));
        self
    }

    /// With all wound the other way.
    #[must_use]
    pub fn inside_out(self) -> Self {
        self.flipped(|_| true)
    }

    /// Without the triangles that are `chosen` by their middles.
    #[must_use]
    pub fn without(mut self, mut chosen: impl FnMut(V) -> bool) -> Self {
        let points = &self.points;
        self.triangles.retain(|triangle| {
            !chosen(triangle.iter().map(|&corner| points[corner as usize]).sum::<V>() / 3.0)
        });
        self
    }

    /// With corners of its own for each triangle, each moved by `jitter`.
    #[must_use]
    pub fn scattered(self, mut jitter: impl FnMut() -> V) -> Self {
        Self {
            points: self
                .triangles
                .as_flattened()
                .iter()
                .map(|&corner| self.points[corner as usize] + jitter())
                .collect(),
            triangles: (0..self.triangles.len() as u32)
                .map(|index| [0, 1, 2].map(|corner| 3 * index + corner))
                .collect(),
        }
    }

    /// The solid angle of the triangles from a point, in full turns (Van Oosterom and Strackee).
    pub fn winding_number(&self, point: &V) -> f64 {
        let angle = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| (self.points[corner as usize] - point).normalize());
            a.dot(&b.cross(&c)).atan2(1.0 + a.dot(&b) + b.dot(&c) + c.dot(&a))
        };
        self.triangles.iter().map(angle).sum::<f64>() / (2.0 * PI)
    }

    /// The integral of the winding number.
    pub fn volume(&self) -> f64 {
        let cone = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| self.points[corner as usize] - self.points[0]);
            a.dot(&b.cross(&c)) / 6.0
        };
        self.triangles.iter().map(cone).sum()
    }
}
