//! The moments of a solid mesh.
//!
//! The sum over its triangles integrates the winding number. That is the solid only where shells do not cross, which a
//! coarse scan checks. Otherwise the solid itself is scanned, more finely until independent passes agree.

use super::geometry::PlacedMesh;
use super::interior::FillRule;
use super::scan::Scanner;
use super::windings::outward;
use alloc::vec::Vec;
use geom_convex::mass::{Integrals, Moments};
use geom_core::Real;
use geom_core::internal::{V, cbrt, greater, sqrt, widen};

/// The check puts about eight lines through any lump that is this share of the volume,
const LEAST_LUMP: f64 = 5e-4;
const LINES_ACROSS_LUMP: f64 = 2.8;
/// but makes no more crossings than this.
const MOST_IN_CHECK: f64 = 262_144.0;
/// Shells that overlap by less than this share of the volume only touch, with the rounding of `f32`.
const TOUCHING: f64 = 1e-5;
/// A stretched volume below this is the rounding between the two sides of a sheet. That of a ball is about 22.
const NOTHING: f64 = 1e-6;

const PASSES: u32 = 8;
/// The crossings of a pass, in each round.
const ROUNDS: [f64; 5] = [8_192.0, 32_768.0, 131_072.0, 524_288.0, 2_097_152.0];
/// The standard error that is enough. Eight passes are seldom off by seven of them, which is the 0.1% that is promised.
const STANDARD_ERROR: f64 = 1.4e-4;

/// In the mesh's own frame.
pub(super) fn moments<T: Real>(mesh: &PlacedMesh<T>, scale: f64) -> Moments {
    let pivot = mesh.frame.pivot;
    let Some(interior) = mesh.interior else { return Moments::none(pivot) };
    let vertices = mesh.geometry.vertices();
    let points: Vec<V> = vertices.iter().map(|vertex| (widen(&vertex.coords) - pivot) * scale).collect();
    let triangles = outward(mesh);
    let corners = triangles.iter().map(|triangle| triangle.map(|corner| points[corner as usize]));
    let sum = Moments::enclosed(corners, pivot, scale);
    match Scanner::new(&points, &triangles) {
        Some(scanner) if shells_cross(&scanner, interior.rule(), sum.volume) => {
            let integrals = scanned(&scanner, interior.rule()).mapped(&scanner.unstretch);
            Moments::of(&integrals, pivot + scanner.origin / scale, scale)
        }
        Some(_) | None => sum,
    }
}

fn shells_cross(scanner: &Scanner, rule: FillRule, summed_volume: f64) -> bool {
    let volume = summed_volume / scanner.unstretch.determinant();
    let spacing = greater(cbrt(LEAST_LUMP * volume) / LINES_ACROSS_LUMP, scanner.spacing_for(MOST_IN_CHECK));
    let mut miscounted = 0.0;
    let are_balanced = scanner.scan(spacing, 0, |chord| {
        miscounted += chord.volume * f64::from((chord.winding - i32::from(rule.fills(chord.winding))).abs());
    });
    !are_balanced || miscounted > TOUCHING * volume + NOTHING
}

/// In stretched coordinates.
fn scanned(scanner: &Scanner, rule: FillRule) -> Integrals {
    let mut mean = Integrals::default();
    for (crossings, round) in ROUNDS.into_iter().zip(0..) {
        let spacing = scanner.spacing_for(crossings);
        let pass = |number: u32| {
            let mut sum = Integrals::default();
            scanner.scan(spacing, 1 + round * PASSES + number, |chord| {
                if rule.fills(chord.winding) {
                    sum += Integrals::of_simplex(&chord.ends, chord.volume);
                }
            });
            sum
        };
        let passes: Vec<Integrals> = (0..PASSES).map(pass).collect();
        mean = Integrals::default();
        passes.iter().for_each(|pass| mean += *pass * (1.0 / f64::from(PASSES)));
        if do_agree(&passes, &mean) {
            break;
        }
    }
    mean
}

fn do_agree(passes: &[Integrals], mean: &Integrals) -> bool {
    let is_settled = |size: f64, squared_deviation: &dyn Fn(&Integrals) -> f64| {
        let variance = passes.iter().map(squared_deviation).sum::<f64>() / f64::from(PASSES * (PASSES - 1));
        sqrt(variance) <= STANDARD_ERROR * greater(size, NOTHING)
    };
    is_settled(mean.measure, &|pass| (pass.measure - mean.measure) * (pass.measure - mean.measure))
        && is_settled(mean.second.trace(), &|pass| (pass.second - mean.second).norm_squared())
}
