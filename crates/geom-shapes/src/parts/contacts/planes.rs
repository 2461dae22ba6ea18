//! The shortest translation that is beyond some planes.

use crate::parts::name::PartName;
use arrayvec::ArrayVec;
use geom_core::internal::{V, greater, length};

/// Two planes are the same if they differ by this share of the translation.
pub(super) const SAME_PLANE: f64 = 1e-7;
/// Planes whose normals span less than this volume have no common point that rounding would not swamp.
const INDEPENDENT: f64 = 1e-6;

/// The second shape is free of one piece of the first once it has moved `depth` along `normal`.
#[derive(Clone, Copy)]
pub struct Plane {
    pub normal: V,
    pub depth: f64,
    pub parts: [PartName; 2],
}

pub type Planes = ArrayVec<Plane, 4>;

/// The point nearest to the origin that is beyond all of a few planes, and those that it is on. `None` if there is none.
pub fn shortest_beyond(planes: &[Plane]) -> Option<(V, Planes)> {
    let (mut point, mut active) = (V::zeros(), Planes::new());
    // Each step goes farther from the origin, so no subset of the planes comes twice.
    for _ in 0..1 << planes.len() {
        let is_ahead = |plane: &&Plane| plane.normal.dot(&point) < plane.depth - SAME_PLANE * length(&point);
        let Some(ahead) = planes.iter().find(is_ahead) else { return Some((point, active)) };
        point = nearest_beyond(&mut active, *ahead, 0.0)?;
    }
    None
}

/// The point nearest to the origin that is `skin` beyond `new` and all of `planes`, which become those that it is on.
pub(super) fn nearest_beyond(planes: &mut Planes, new: Plane, skin: f64) -> Option<V> {
    let level = |plane: &Plane| plane.depth + skin;
    let mut best: Option<(V, Planes)> = None;
    for subset in (0..1_u32 << planes.len()).filter(|subset| subset.count_ones() < 3) {
        let others = planes.iter().enumerate().filter(|(place, _)| subset >> place & 1 == 1);
        let active: Planes = others.map(|(_, plane)| *plane).chain([new]).collect();

        // Each plane moves the point across the normals before it.
        let mut point = V::zeros();
        let mut spanned = ArrayVec::<V, 3>::new();
        for plane in &active {
            let across = spanned.iter().fold(plane.normal, |across, axis| across - axis * axis.dot(&across));
            let sine = across.norm();
            point += across * ((level(plane) - plane.normal.dot(&point)) / greater(sine * sine, INDEPENDENT));
            spanned.push(across / greater(sine, INDEPENDENT));
        }
        let slack = SAME_PLANE * length(&point);
        let is_beyond =
            planes.iter().chain([&new]).all(|plane| plane.normal.dot(&point) >= level(plane) - slack);
        if is_beyond && best.as_ref().is_none_or(|(best, _)| length(&point) < length(best)) {
            best = Some((point, active));
        }
    }
    let (point, active) = best?;
    *planes = active;
    Some(point)
}
