//! Yes or no, on pairs that touch exactly or nearly. The peers round, so their counts may differ from ours.

use super::math::{Point, Rotation, Vector};
use super::primitive::{boxes, on_plane, sphere_and_box};
use super::scatter::{DISTINCT_PAIRS, Scatter, drawn};
use super::{IS_SINGLE, T};
use crate::harness::Workloads;
use geom_engine::prelude::*;
use geom_oracle::vectors;

/// How far from the origin the pairs lie.
const SPREAD: T = 50.0;

pub fn add(rows: &mut Workloads) {
    rows.add("touching/tiled-boxes", |row| boxes(row, &drawn(SPREAD, tiled_boxes)));
    rows.add("touching/stacked-boxes", |row| boxes(row, &drawn(SPREAD, stacked_boxes)));
    rows.add("touching/ball-on-plane", |row| on_plane(row, &drawn(SPREAD, ball_on_plane)));
    rows.add("touching/ball-on-box", |row| sphere_and_box(row, &drawn(SPREAD, ball_on_box)));
    rows.add("touching/box-in-large-floor", |row| boxes(row, &drawn(0.0, box_in_large_floor)));
    for family in ["grazing", "aligned"] {
        rows.add(format!("touching/labelled-{family}"), move |row| boxes(row, &labelled(family)));
    }
}

fn cube(center: Point, rotation: Rotation) -> Obb<T> {
    Obb::new(center, Vector::repeat(0.5), rotation).unwrap()
}

/// A point with whole coordinates, where sums are exact.
fn grid_point(scatter: &mut Scatter) -> Point {
    scatter.point().map(T::round)
}

/// A point exactly `height` above `base`, and a little to one side.
fn above(base: Point, height: T, scatter: &mut Scatter) -> Point {
    base + Vector::new(scatter.random.between(-0.3, 0.3), height, scatter.random.between(-0.3, 0.3))
}

/// Neighbours in a grid, which share a face, an edge or a corner.
fn tiled_boxes(scatter: &mut Scatter) -> (Obb<T>, Obb<T>) {
    let tile = cube(grid_point(scatter), Rotation::identity());
    let step = scatter.random.direction().map(|x| (1.4 * x).round());
    (tile, tile.translated(&step))
}

fn stacked_boxes(scatter: &mut Scatter) -> (Obb<T>, Obb<T>) {
    let lower = cube(grid_point(scatter), scatter.random.yaw());
    (lower, cube(above(lower.center(), 1.0, scatter), scatter.random.yaw()))
}

fn ball_on_plane(scatter: &mut Scatter) -> (Sphere<T>, Plane<T>) {
    let floor = Plane::new(grid_point(scatter), Vector::y()).unwrap();
    (Sphere::new(above(floor.point(), 0.25, scatter), 0.25).unwrap(), floor)
}

fn ball_on_box(scatter: &mut Scatter) -> (Sphere<T>, Obb<T>) {
    let tile = cube(grid_point(scatter), scatter.random.yaw());
    (Sphere::new(above(tile.center(), 0.75, scatter), 0.25).unwrap(), tile)
}

/// A box of 1 m, sunk 1 mm into a floor of 1 km.
fn box_in_large_floor(Scatter { random, .. }: &mut Scatter) -> (Obb<T>, Obb<T>) {
    let floor = Obb::new(Point::new(0.0, -0.5, 0.0), Vector::new(500.0, 0.5, 500.0), Rotation::identity());
    let center = Point::new(random.between(-490.0, 490.0), 0.499, random.between(-490.0, 490.0));
    (floor.unwrap(), cube(center, random.yaw()))
}

/// The labelled box pairs of a family, repeated to fill the row.
fn labelled(family: &str) -> Vec<(Obb<T>, Obb<T>)> {
    let cases =
        vectors::cases(vectors::BASIC).filter(|case| case.family == family && case.is_single == IS_SINGLE);
    let pairs: Vec<_> = cases
        .filter_map(|case| match case.shapes::<T>().each_ref().map(AsShapeRef::as_shape_ref) {
            [ShapeRef::Obb(a), ShapeRef::Obb(b)] => Some((*a, *b)),
            _ => None,
        })
        .collect();
    pairs.into_iter().cycle().take(DISTINCT_PAIRS).collect()
}
