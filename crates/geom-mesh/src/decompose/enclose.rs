//! A hull of few vertices around some points.

use super::axes::principal_axes;
use super::rough_hull::farthest;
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
pub fn enclose(points: &[V], margin: Margin, most: usize) -> Vec<V> {
    let clearance = margin.cover + margin.rounding;
    let scaled = scaled_up(points, clearance, most).or_else(|| {
        // Thickening them takes more vertices, but no more volume than it must.
        let thickness = greater(margin.cover, margin.rounding / MOST_GROWTH);
        let thick = points.iter().flat_map(|point| {
            box_corners(&V::repeat(-thickness), &V::repeat(thickness)).map(|corner| point + corner)
        });
        scaled_up(&thick.collect::<Vec<_>>(), margin.rounding, most)
    });
    let boxed = boxed(points, clearance);
    scaled.filter(|scaled| scaled.volume < boxed.volume).unwrap_or(boxed).vertices
}

fn support(points: &[V], direction: &V) -> V {
    farthest(points, |point| point.dot(direction)).unwrap_or_default()
}

/// A hull of some of the points, with each vertex moved out from the centre as far as any of its faces would have to go
/// to clear all. It then holds all that is over each face. `None` if it is too thin.
fn scaled_up(points: &[V], clearance: f64, most: usize) -> Option<Polytope> {
    let triangles = inscribe(|direction| support(points, direction), most, clearance);
    let origin = triangles.first()?[0];
    let cone = |[a, b, c]: &[V; 3], apex: &V| (a - apex).dot(&(b - apex).cross(&(c - apex))) / 6.0;
    let moment = |own: &[V; 3]| (own.iter().sum::<V>() + origin) * (cone(own, &origin) / 4.0);
    let center =
        triangles.iter().map(moment).sum::<V>() / triangles.iter().map(|own| cone(own, &origin)).sum::<f64>();

    let corners = triangles.as_flattened();
    let firsts = first_equal(&corners.iter().map(|corner| Point3::from(*corner)).collect::<Vec<_>>());
    let mut factors = vec![0.0; corners.len()];
    for ([a, b, c], firsts) in triangles.iter().zip(firsts.chunks(3)) {
        let normal = unit(&triangle_normal(a, b, c))?;
        let height = (a - center).dot(&normal);
        if !(clearance <= 2.0 * MOST_GROWTH * height && height > 2.0 * FLOAT_ERROR) {
            return None;
        }
        let needed = (support(points, &normal) - center).dot(&normal) + clearance + FLOAT_ERROR;
        for &first in firsts {
            factors[first as usize] = greater(needed / (height - FLOAT_ERROR), factors[first as usize]);
        }
    }
    let moved = |place: u32| center + (corners[place as usize] - center) * factors[place as usize];
    Some(Polytope {
        vertices: firsts
            .iter()
            .zip(0..)
            .filter(|(first, own)| **first == *own)
            .map(|(_, own)| moved(own))
            .collect(),
        volume: firsts.as_chunks::<3>().0.iter().map(|own| cone(&own.map(moved), &center)).sum(),
    })
}

/// The smaller of the boxes along the mesh's axes and along the principal ones.
fn boxed(points: &[V], clearance: f64) -> Polytope {
    let along = |axes: [V; 3]| {
        let heights = |sign: f64| {
            V::from_fn(|i, _| {
                support(points, &(axes[i] * sign)).dot(&axes[i]) + sign * (clearance + FLOAT_ERROR)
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
