//! Triangles for any loop in space, with no new vertex.

use crate::points::corners;
use geom_core::internal::{V, area_vector};

/// A loop of up to this many vertices loses only its least ear in each round, and a longer one many.
const SHORT: usize = 32;

/// Adds triangles whose boundary is the loop, by cutting off the ears of least area first. So a slit gets slivers.
pub fn span(points: &[V], vertices: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let mut left = vertices.to_vec();
    let (mut areas, mut ranked) = (Vec::new(), Vec::new());
    while left.len() > 3 {
        let count = left.len();
        let ear = |own: usize| {
            [own + count - 1, own, own + 1]
                .map(|place| left[if place < count { place } else { place - count }])
        };
        areas.clear();
        areas
            .extend((0..count).map(|own| area_vector(corners(points, &ear(own)).into_iter()).norm_squared()));
        ranked.clone_from(&areas);
        let limit =
            *ranked.select_nth_unstable_by(if count > SHORT { count / 2 } else { 0 }, f64::total_cmp).1;

        // No two neighbours go in one round.
        let mut cut: Vec<usize> = Vec::new();
        for own in (0..count).filter(|&own| areas[own].total_cmp(&limit).is_le()) {
            let is_free =
                cut.last().is_none_or(|last| last + 1 < own) && (own + 1 < count || cut.first() != Some(&0));
            cut.extend((is_free && count - cut.len() > 3).then_some(own));
        }
        triangles.extend(cut.iter().map(|&own| ear(own)));
        let mut cut = cut.into_iter().peekable();
        let mut places = 0..;
        left.retain(|_| cut.next_if_eq(&places.next().unwrap_or_default()).is_none());
    }
    triangles.extend(left.first_chunk::<3>());
}
