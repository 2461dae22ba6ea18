//! A hull of few vertices around some points.

use super::axes::principal_axes;
use geom_core::internal::{V, greater, unit};
use geom_exact::triangle_normal;
use geom_gjk::inscribe;
use geom_shapes::internal::first_equal;
use nalgebra::{Matrix3, Point3};

/// Those of a box, which always fits.
pub const LEAST_VERTICES: usize = 8;
/// A hull is too thin to be scaled up by its margin if that would grow it by more than this share.
const MOST_GROWTH: f64 = 4e-3;
/// A bound on the error of a height, for points within 4 of the origin and normals within 64ε.
const FLOAT_ERROR: f64 = 1e-12;

#[derive(Clone, Copy)]
pub struct Margin {
    /// All that is this near a point must be held,
    pub cover: f64,
    /// even once each vertex has moved by this much.
    pub rounding: f64,
}

struct Polytope {
    vertices: Vec<V>,
    volume: f64,
}

/// At most `most` vertices, whose hull holds the points with a margin.
pub fn enclose(points: Vec<V>, margin: Margin, most: usize) -> Vec<V> {
    let points = distinct(points);
    let clearance = margin.cover + margin.rounding;
    let scaled = scaled_up(&points, clearance, most).or_else(|| {
        // Thickening them takes more vertices, but no more volume than it must.
        let thickness = greater(margin.cover, margin.rounding / MOST_GROWTH);
        let thick = points.iter().flat_map(|point| {
            box_corners(&V::repeat(-thickness), &V::repeat(thickness)).map(|corner| point + corner)
        });
        scaled_up(&thick.collect::<Vec<_>>(), margin.rounding, most)
    });
    let boxed = boxed(&points, clearance);
    scaled.filter(|scaled| scaled.volume < boxed.volume).unwrap_or(boxed).vertices
}

fn distinct(points: Vec<V>) -> Vec<V> {
    let points: Vec<Point3<f64>> = points.into_iter().map(Into::into).collect();
    first_equal(&points)
        .into_iter()
        .zip(0..)
        .filter(|(first, own)| first == own)
        .map(|(first, _)| points[first as usize].coords)
        .collect()
}

fn farthest(points: &[V], direction: &V) -> V {
    let heights = points.iter().map(|point| (point.dot(direction), point));
    *heights.fold((f64::NEG_INFINITY, &points[0]), |best, next| if next.0 > best.0 { next } else { best }).1
}

/// A hull of some of the points, scaled about its centre until each face clears all. `None` if it is too thin.
fn scaled_up(points: &[V], clearance: f64, most: usize) -> Option<Polytope> {
    let triangles = inscribe(|direction| farthest(points, direction), most, clearance);
    let origin = triangles.first()?[0];
    let cone = |[a, b, c]: &[V; 3]| (a - origin).dot(&(b - origin).cross(&(c - origin))) / 6.0;
    let volume: f64 = triangles.iter().map(cone).sum();
    let center = triangles
        .iter()
        .map(|own| (own.iter().sum::<V>() + origin) * (cone(own) / (4.0 * volume)))
        .sum::<V>();

    let mut factor = 1.0;
    for [a, b, c] in &triangles {
        let normal = unit(&triangle_normal(a, b, c))?;
        let height = (a - center).dot(&normal);
        if !(clearance <= 2.0 * MOST_GROWTH * height) {
            return None;
        }
        let needed = (farthest(points, &normal) - center).dot(&normal) + clearance + FLOAT_ERROR;
        factor = greater(needed / greater(height - FLOAT_ERROR, 0.0), factor);
    }
    let vertices =
        distinct(triangles.concat()).iter().map(|vertex| center + (vertex - center) * factor).collect();
    Some(Polytope { vertices, volume: volume * factor * factor * factor })
}

/// The smaller of the boxes along the mesh's axes and along the principal ones.
fn boxed(points: &[V], clearance: f64) -> Polytope {
    let along = |axes: [V; 3]| {
        let heights = |sign: f64| {
            V::from_fn(|i, _| {
                farthest(points, &(axes[i] * sign)).dot(&axes[i]) + sign * (clearance + FLOAT_ERROR)
            })
        };
        let (low, high) = (heights(-1.0), heights(1.0));
        let vertices = box_corners(&low, &high).map(|corner| Matrix3::from_columns(&axes) * corner).to_vec();
        Polytope { vertices, volume: (high - low).product() }
    };
    let [aligned, turned] = [[V::x(), V::y(), V::z()], principal_axes(points)].map(along);
    if turned.volume < aligned.volume { turned } else { aligned }
}

fn box_corners(low: &V, high: &V) -> [V; 8] {
    std::array::from_fn(|bits| V::from_fn(|i, _| [low[i], high[i]][bits >> i & 1]))
}
