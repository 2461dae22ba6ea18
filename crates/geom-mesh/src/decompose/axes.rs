//! The directions in which some points spread.

use geom_core::internal::{V, perpendicular, reject, unit};
use nalgebra::Matrix3;

/// Squaring a matrix this often leaves only its leading eigenvector, unless another is within 1% of that.
const SQUARINGS: usize = 10;

/// Unit vectors at right angles, that of the widest spread first. nalgebra's solver uses the platform's `hypot`, whose
/// bits differ from one to another.
pub fn principal_axes(points: &[V]) -> [V; 3] {
    let middle = points.iter().sum::<V>() / points.len() as f64;
    let first = widest(points.iter().map(|point| point - middle)).unwrap_or(V::x());
    let second = widest(points.iter().map(|point| reject(&(point - middle), &first)));
    let third = second.map(|second| first.cross(&second)).filter(|third| third.norm() > 0.5);
    let third = third.map_or(perpendicular(&first), |third| third.normalize());
    [first, third.cross(&first), third]
}

fn widest(offsets: impl Iterator<Item = V>) -> Option<V> {
    let mut spread: Matrix3<f64> = offsets.map(|offset| offset * offset.transpose()).sum();
    for _ in 0..SQUARINGS {
        spread /= spread.trace();
        spread *= spread;
    }
    unit(&spread.column(spread.diagonal().imax()).into())
}
