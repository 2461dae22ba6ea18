//! Anything against a plane or a half-space, which is always the second of the pair.

use super::placed_pair::Pair;
use crate::exact::flats::{AgainstFlat, are_parallel, common_line, crossing, endless, slope};
use crate::piece::Core;
use crate::placed::PlacedCore;
use geom_core::internal::{V, clamp, greater};
use geom_exact::evaluate;
use geom_gjk::Proximity;

/// The first core's extent along the flat's normal.
struct Profile {
    normal: V,
    /// The lowest and the highest point, not counting endless directions.
    ends: [V; 2],
    /// How far the lowest point is above the flat, and the highest below it: −∞ where the core has no
    /// end, and for the far side of a half-space.
    clearances: [f64; 2],
}

#[inline(always)]
fn profile(pair: &Pair) -> Option<Profile> {
    let PlacedCore::Flat { point, normal, is_solid } = &pair.b else { return None };
    let Core::Flat { normal: exact_normal, .. } = &pair.pieces[1].core else { return None };
    let ends = match &pair.a {
        PlacedCore::Ray(span) => [span.start; 2],
        core if *is_solid => [core.support(&-normal); 2],
        core => [core.support(&-normal), core.support(normal)],
    };
    let [no_bottom, no_top] = endless(&pair.pieces[0].core, exact_normal);
    let clearances = [
        if no_bottom { f64::NEG_INFINITY } else { normal.dot(&(ends[0] - point)) },
        if no_top || *is_solid { f64::NEG_INFINITY } else { normal.dot(&(point - ends[1])) },
    ];
    Some(Profile { normal: *normal, ends, clearances })
}

pub(super) fn intersects(pair: &Pair) -> bool {
    let [piece, flat] = pair.pieces;
    let (Some(profile), Core::Flat { point, normal, .. }) = (profile(pair), &flat.core) else {
        return false;
    };
    let error = pair.frame.position_error;
    let gaps = profile.clearances.map(|clearance| clearance - pair.radius());
    if greater(gaps[0], gaps[1]) > error + pair.touch_tolerance {
        return false;
    }
    let is_proven = gaps.map(|gap| gap < -error);
    !pair.is_exact()
        || is_proven == [true; 2]
        || evaluate(&AgainstFlat { piece, point, normal, flat_radii: flat.radii, is_proven })
}

/// The proximity of the cores. If its distance is −∞, the witnesses mean nothing.
#[inline]
pub(super) fn proximity(pair: &Pair) -> Option<Proximity> {
    let Profile { normal, ends, clearances } = profile(pair)?;
    let end = usize::from(clearances[1] > clearances[0]);
    let distance = clearances[end];
    let normal = [-normal, normal][end];
    let on_a = ends[end];
    let on_b = if distance.is_finite() { on_a + normal * distance } else { on_a };
    Some(Proximity { distance, normal, on_a, on_b })
}

/// A world point in both cores, if the second is a flat and they overlap.
pub(super) fn common_point(pair: &Pair) -> Option<V> {
    let Profile { normal: up, ends, clearances } = profile(pair)?;
    let Core::Flat { point, normal, is_solid } = &pair.pieces[1].core else { return None };
    let core = &pair.pieces[0].core;
    let is_endless = endless(core, normal).contains(&true);
    let is_inside = |own: &V| *is_solid && slope(point, own, normal).is_le();
    Some(match core {
        Core::Ray { origin: own, .. } | Core::Flat { point: own, .. } if !is_endless || is_inside(own) => {
            *own
        }
        Core::Ray { origin, direction, .. } => crossing(origin, direction, point, normal).1,
        Core::Flat { normal: own, .. } if are_parallel(own, normal) => *point,
        Core::Flat { point: own_point, normal: own, .. } => common_line(own_point, own, point, normal)[0],
        _bounded if *is_solid => pair.frame.point_to_world(&ends[0]),
        _bounded => {
            let fraction = clamp(clearances[0] / (clearances[0] + clearances[1]), 0.0, 1.0);
            let near_plane = ends[0].lerp(&ends[1], fraction);
            pair.frame.point_to_world(&(near_plane - up * up.dot(&(near_plane - pair.b.middle()))))
        }
    })
}
