use crate::filter::boxes::{BoxPair, columns};
use crate::filter::spans::excess;
use geom_core::internal::{Axes, V, clamp, length, unit};
use geom_gjk::Proximity;

/// A box, or the box that an ellipsoid fits in.
#[derive(Clone, Copy)]
pub struct Cuboid {
    pub center: V,
    pub axes: Axes,
    pub half: V,
}

impl Cuboid {
    #[inline(always)]
    pub fn to_local(self, point: &V) -> V {
        self.axes.to_local(&(point - self.center))
    }

    #[inline(always)]
    pub fn to_world(self, local: &V) -> V {
        self.center + self.axes.to_world(local)
    }

    #[inline(always)]
    pub fn paired_with(&self, other: &Self) -> BoxPair<f64> {
        let offset = (other.center - self.center).into();
        BoxPair::oriented(
            &offset,
            &columns(&self.axes.0),
            self.half.into(),
            &columns(&other.axes.0),
            other.half.into(),
        )
    }

    /// The corner farthest along a direction in the box's own frame.
    #[inline(always)]
    pub fn local_corner(&self, direction: &V) -> V {
        V::new(
            self.half.x.copysign(direction.x),
            self.half.y.copysign(direction.y),
            self.half.z.copysign(direction.z),
        )
    }

    /// The corner farthest along `direction`.
    #[inline(always)]
    pub fn support(&self, direction: &V) -> V {
        self.to_world(&self.local_corner(&self.axes.to_local(direction)))
    }

    /// From a point to the box's surface.
    #[inline(always)]
    pub fn proximity_from(&self, point: &V) -> Proximity {
        let local = self.to_local(point);
        let outside = excess(&local, &self.half);
        let mut nearest = local.zip_map(&self.half, |x, half| clamp(x, -half, half));
        let (distance, outward) = match unit(&outside) {
            Some(outward) => (length(&outside), outward),
            None => {
                let (axis, distance) = (local.abs() - self.half).argmax();
                nearest[axis] = self.half[axis].copysign(local[axis]);
                (distance, V::ith(axis, 1.0_f64.copysign(local[axis])))
            }
        };
        Proximity {
            distance,
            normal: -self.axes.to_world(&outward),
            on_a: *point,
            on_b: self.to_world(&nearest),
        }
    }
}
