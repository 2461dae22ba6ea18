//! Surfaces of revolution, as rings of vertices between two poles.

use super::surface::{MOST_VERTICES, Surface};
use geom_core::internal::{V, perpendicular, sin_cos, sqrt, unit_from};
use std::f64::consts::{FRAC_PI_2, TAU};

struct Ring {
    center: V,
    radius: f64,
}

/// How many chords keep within `tolerance` of a quarter of a circle. `None` if that is too many.
fn chords(radius: f64, tolerance: f64) -> Option<usize> {
    // A chord of angle θ is at most r θ² / 8 inside.
    let count = if radius > 0.0 { (FRAC_PI_2 * sqrt(radius / (8.0 * tolerance))).ceil() } else { 1.0 };
    (count < MOST_VERTICES as f64).then_some((count as usize).max(1))
}

pub fn capsule(a: V, b: V, radius: f64, tolerance: f64) -> Option<Surface> {
    // The chords across and along each use half of it.
    let count = chords(radius, 0.5 * tolerance)?;
    capped([a, b], &unit_from(&a, &b).unwrap_or(V::y()), radius, count, 4 * count)
}

/// It is about the origin. Its rings are around its longest axis, so that a needle has few points in each.
pub fn ellipsoid(radii: &V, tolerance: f64) -> Option<Surface> {
    let longest = radii.imax();
    let across = radii[(longest + 1) % 3].max(radii[(longest + 2) % 3]);
    let [count, quarter] = [chords(radii[longest], 0.5 * tolerance)?, chords(across, 0.5 * tolerance)?];
    let ball = capped([V::zeros(); 2], &V::ith(longest, 1.0), 1.0, count, 4 * quarter)?;
    Some(ball.mapped(|point| point.component_mul(radii)))
}

/// A half ball of `count` rings at each end.
fn capped([a, b]: [V; 2], axis: &V, radius: f64, count: usize, sectors: usize) -> Option<Surface> {
    let ring = |end: V, side: f64, step: usize| {
        let (sine, cosine) = sin_cos(FRAC_PI_2 * step as f64 / count as f64);
        Ring { center: end + axis * (side * sine * radius), radius: cosine * radius }
    };
    let lower = (0..count).rev().map(|step| ring(a, -1.0, step));
    let upper = (usize::from(a == b)..count).map(|step| ring(b, 1.0, step));
    revolve([a - axis * radius, b + axis * radius], axis, &lower.chain(upper).collect::<Vec<_>>(), sectors)
}

/// The first radius is the greater.
pub fn frustum(ends: [V; 2], radii: [f64; 2], tolerance: f64) -> Option<Surface> {
    let rings = ends.into_iter().zip(radii).map(|(center, radius)| Ring { center, radius });
    let rings: Vec<Ring> = rings.filter(|ring| ring.radius > 0.0).collect();
    revolve(ends, &unit_from(&ends[0], &ends[1]).unwrap_or(V::y()), &rings, 4 * chords(radii[0], tolerance)?)
}

fn revolve(poles: [V; 2], axis: &V, rings: &[Ring], sectors: usize) -> Option<Surface> {
    if sectors.saturating_mul(rings.len()) + 2 > MOST_VERTICES {
        return None;
    }
    let east = perpendicular(axis);
    let north = axis.cross(&east);
    let spoke = |sector: usize| {
        let (sine, cosine) = sin_cos(TAU * sector as f64 / sectors as f64);
        east * cosine + north * sine
    };
    let spokes: Vec<V> = (0..sectors).map(spoke).collect();
    let mut surface = Surface { points: poles.to_vec(), triangles: Vec::new() };
    for ring in rings {
        surface.points.extend(spokes.iter().map(|spoke| ring.center + spoke * ring.radius));
    }
    let Some(last) = rings.len().checked_sub(1) else { return Some(surface) };
    let at = |ring: usize, sector: usize| (2 + ring * sectors + sector % sectors) as u32;
    for sector in 0..sectors {
        surface.triangles.push([0, at(0, sector + 1), at(0, sector)]);
        for ring in 0..last {
            let [a, b, c, d] =
                [at(ring, sector), at(ring, sector + 1), at(ring + 1, sector + 1), at(ring + 1, sector)];
            surface.triangles.extend([[a, b, c], [a, c, d]]);
        }
        surface.triangles.push([1, at(last, sector), at(last, sector + 1)]);
    }
    Some(surface)
}
