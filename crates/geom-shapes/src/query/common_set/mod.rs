//! The set that two shapes have in common.

mod balls;
mod linear;
mod planes;
mod set;

pub use set::{Circle, CommonSet};

use crate::shapes::built_in::{Aabb, Line, Obb, Plane, Ray, Segment, Sphere, Triangle};
use geom_core::{Intersect, Intersection, Real};

impl<T: Real> Intersection for Aabb<T> {
    type Output = Option<Self>;

    fn intersection(&self, other: &Self) -> Option<Self> {
        Self::new(self.min().sup(&other.min()), self.max().inf(&other.max())).ok()
    }
}

/// Writes both orders of each pair, given the function for the first.
macro_rules! both_orders {
    ($function:path: $a:ident with $($b:ident),*) => {$(
        impl<T: Real> Intersection<$b<T>> for $a<T> {
            type Output = CommonSet<T>;

            fn intersection(&self, other: &$b<T>) -> CommonSet<T> {
                if self.intersects(other) { $function(self, other) } else { CommonSet::Empty }
            }
        }

        impl<T: Real> Intersection<$a<T>> for $b<T> {
            type Output = CommonSet<T>;

            fn intersection(&self, other: &$a<T>) -> CommonSet<T> {
                other.intersection(self)
            }
        }
    )*};
}

both_orders!(linear::clip: Segment with Plane, Triangle, Sphere, Aabb, Obb);
both_orders!(linear::clip: Ray with Plane, Triangle, Sphere, Aabb, Obb);
both_orders!(linear::clip: Line with Plane, Triangle, Sphere, Aabb, Obb);
both_orders!(balls::with_plane: Sphere with Plane);
