//! Coordinates in which a patch is seen along its normal.

use geom_core::internal::{Axes, V};
use nalgebra::Vector2;

/// A point as it is seen along the normal.
pub(super) type Seen = Vector2<f64>;

/// The order of some points can change between steps. Which is farthest along an odd direction does not.
const ODD_DIRECTION: V = V::new(0.836, 0.427, 0.345);

/// A right-handed frame whose third axis is the normal.
#[derive(Clone, Copy)]
pub(super) struct Chart {
    pub origin: V,
    pub axes: Axes,
}

impl Chart {
    /// The other axes are those of Duff and others' "Building an orthonormal basis, revisited".
    #[inline(always)]
    pub fn across(normal: &V, origin: &V) -> Self {
        let [x, y, z]: [f64; 3] = (*normal).into();
        let sign = 1.0_f64.copysign(z);
        let factor = -1.0 / (sign + z);
        let shear = x * y * factor;
        let east = V::new(1.0 + sign * x * x * factor, sign * shear, -sign * x);
        Self { origin: *origin, axes: Axes([east, V::new(shear, sign + y * y * factor, -y), *normal]) }
    }

    #[inline(always)]
    pub fn normal(&self) -> &V {
        &self.axes.0[2]
    }

    #[inline(always)]
    pub fn to_local(self, point: &V) -> V {
        self.axes.to_local(&(point - self.origin))
    }

    #[inline(always)]
    pub fn to_world(self, local: &V) -> V {
        self.origin + self.axes.to_world(local)
    }

    #[inline(always)]
    pub fn odd_direction(&self) -> Seen {
        seen(&self.axes.to_local(&ODD_DIRECTION))
    }
}

/// Drops the height of a point in a chart.
#[inline(always)]
pub(super) fn seen(local: &V) -> Seen {
    Seen::new(local.x, local.y)
}
