//! The manifold of two boxes, straight from their widest axis.

use super::clip::{Overlap, Window, least_distance};
use super::clipped::ClippedManifold;
use super::feature::Feature;
use super::reduce::reduce;
use crate::pair::axes::{WidestAxis, widest_axis};
use crate::pair::{DOUBT, MARGIN_ROUNDING};
use crate::placed::Cuboid;
use crate::tolerance::{CONVERGED, FACE_BIAS, PLACEMENT};
use geom_core::internal::lesser;

/// Why two boxes gave no manifold.
pub enum Unclipped {
    /// They are certainly not within the margin.
    Beyond,
    /// They are about at the margin, or their faces do not hold their contact.
    Unsure,
}

/// For boxes that are near the origin, and within `size` of it in the 1-norm. `meets` gives their verdict, and is asked
/// only if they are nearly touching.
#[inline]
pub fn of_boxes(
    [a, b]: [&Cuboid; 2],
    size: f64,
    margin: f64,
    meets: impl FnOnce() -> bool,
) -> Result<ClippedManifold, Unclipped> {
    let tolerance = CONVERGED * f64::EPSILON * size;
    let doubt = DOUBT * PLACEMENT * f64::EPSILON * size;
    let smaller_extent = 2.0 * lesser(a.half.sum(), b.half.sum());
    let bias = FACE_BIAS * smaller_extent + tolerance;
    let WidestAxis { normal, gap, .. } = widest_axis(a, b, bias).ok_or(Unclipped::Unsure)?;
    if gap > margin * (1.0 + MARGIN_ROUNDING) + doubt {
        return Err(Unclipped::Beyond);
    }
    let mut features = [Feature::none(), Feature::none()];
    features[0].set_to_box(a, &normal);
    features[1].set_to_box(b, &-normal);
    let mut overlap = Overlap::new(features.each_ref(), &normal);
    overlap.clip(Window { distance: margin + tolerance, sideways: 0.0 });
    let points = reduce(&overlap);

    let deepest = least_distance(&points);
    let is_across_gap = gap > doubt && deepest < margin * (1.0 - MARGIN_ROUNDING) - doubt;
    let is_within = || gap + bias < -doubt || is_across_gap || meets();
    if deepest <= gap + bias && is_within() {
        Ok(ClippedManifold { normal, points })
    } else {
        Err(Unclipped::Unsure)
    }
}
