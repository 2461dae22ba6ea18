//! Where one shape is, as plain data, for a scene that asks how far it has moved.

use crate::numeric::vector::{V, length, sum_norm};

/// A shape as the image of a fixed one, whose coordinates are within ±1, under a linear map.
#[derive(Debug, Clone, Copy)]
pub struct ShapeStance {
    /// A digest of the fixed shape.
    pub kind: u64,
    /// The image of its origin, as a large and a small part.
    pub origin: [V; 2],
    /// The columns of the map.
    pub spans: [V; 3],
}

/// The rounding of two stances and their difference, in ε × their lengths.
const ROUNDING: f64 = 64.0;

impl ShapeStance {
    /// At least how far any point has moved since it was `then`. `None` if it was another shape, or that cannot be told.
    #[inline]
    pub fn drift_since(&self, then: &Self) -> Option<f64> {
        let shifts = [self.origin[0] - then.origin[0], self.origin[1] - then.origin[1]];
        let mut farthest = (shifts[0] + shifts[1]).abs();
        let mut lengths = sum_norm(&self.origin[1]) + sum_norm(&shifts[0]) + sum_norm(&shifts[1]);
        for (now, then) in self.spans.iter().zip(&then.spans) {
            farthest += (now - then).abs();
            lengths += sum_norm(now) + sum_norm(then);
        }
        let is_still = farthest == V::zeros() && shifts[0] == V::zeros();
        let drift = if is_still { 0.0 } else { length(&farthest) + ROUNDING * f64::EPSILON * lengths };
        (self.kind == then.kind && drift.is_finite()).then_some(drift)
    }
}
