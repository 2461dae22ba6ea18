mod catalogue;
mod search;
mod source;

use super::any_shape::AnyShape;
use super::impl_lines::transform_by_pose;
use super::shape_ref::AsShapeRef;
use crate::parts::{Flow, Parts, Region, View, Visit};
use alloc::{sync::Arc, vec::Vec};
use catalogue::{Catalogue, is_bounded_piece, padded, widened};
use core::any::Any;
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::Pose;
use geom_convex::mass::Moments;
use geom_core::internal::simd::best_level;
use geom_core::internal::{V, check, round_outward, sum_norm};
use geom_core::{Bounds, Error, Real, ToPrecision};
use nalgebra::Isometry3;

pub use source::ConvexParts;

/// The constructor looks at this many ids.
const PROBED: usize = 16;
/// A curved part touches what is within this share of its size, which is taken to be about that of those.
const CURVED_SLACK: f64 = 1e-6;
/// The most ids that an operation on all parts reads.
const MOST_PARTS: usize = 1 << 20;

/// A shape of your own that is made of convex parts, under an exact pose. It has every query against every shape, and is
/// exact if its parts are.
///
/// Its contacts are those of a [`Compound`](crate::Compound) of the same parts, with no catching on the seams between them.
/// Results name the part that answered in [`Part::id`](geom_core::Part::id). Clones and moved copies share the source.
///
/// ```
/// use geom_engine::prelude::*;
///
/// /// A million posts along x, one every 4 m.
/// struct Fence;
///
/// impl ConvexParts<f64> for Fence {
///     fn local_bounds(&self) -> Bounds<f64> {
///         Bounds::new(Point3::origin(), Point3::new(4e6, 2.0, 1.0))
///     }
///     fn parts_in(&self, region: &Bounds<f64>) -> impl Iterator<Item = u64> {
///         (region.min.x / 4.0) as u64..=((region.max.x / 4.0) as u64).min(999_999)
///     }
///     fn part(&self, id: u64) -> Option<AnyShape<f64>> {
///         let x = 4.0 * id as f64;
///         Aabb::new(Point3::new(x, 0.0, 0.0), Point3::new(x + 1.0, 2.0, 1.0)).ok().map(Into::into)
///     }
/// }
///
/// let fence = Concave::new(Fence)?;
/// let ball = Sphere::new(Point3::new(4_002.0, 1.0, 0.5), 0.5)?;
/// assert_eq!(fence.distance(&ball), 0.5);
/// assert_eq!(fence.closest_points(&ball).part_a.id(), 1_000);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Concave<T: Real> {
    catalogue: Catalogue<T>,
    pose: Pose,
    /// At least the 1-norm of any point's offset from the pose's pivot.
    reach: f64,
}

impl<T: Real> Concave<T> {
    /// Wraps a source of parts, at the identity pose.
    ///
    /// # Errors
    /// If its bounds are empty or not finite, or one of the first few parts is not convex or not bounded.
    pub fn new(source: impl ConvexParts<T> + 'static) -> Result<Self, Error> {
        let given = source.local_bounds();
        check::point("local_bounds.min", &given.min)?;
        check::point("local_bounds.max", &given.max)?;
        check::ordered(&given.min, &given.max)?;
        let mut largest = 0.0_f64;
        for part in source.parts_in(&given).take(PROBED).filter_map(|id| source.part(id)) {
            let Bounds { min, max, .. } = widened(&check::bounded("part", &part)?);
            if !is_bounded_piece(&part.as_shape_ref().view()) {
                return Err(check::not_convex("part"));
            }
            largest = largest.max((max - min).max());
        }
        let slack = CURVED_SLACK * largest;
        let bounds = padded::<T>(&widened(&given), slack);
        if !round_outward::<T>(&bounds).is_finite() {
            return Err(check::unbounded("local_bounds"));
        }
        // Parts near the shape's own origin then lose nothing to the size of the whole.
        let pivot = V::zeros().sup(&bounds.min.coords).inf(&bounds.max.coords);
        let reach = sum_norm(&(bounds.max.coords - pivot).sup(&(pivot - bounds.min.coords)));
        let catalogue = Catalogue { source: Arc::new(source), bounds, slack, level: best_level() };
        Ok(Self { catalogue, pose: Pose::identity(pivot), reach })
    }

    /// The source that was wrapped, if it is an `S`.
    pub fn source<S: Any>(&self) -> Option<&S> {
        (&*self.catalogue.source as &dyn Any).downcast_ref()
    }

    /// The part with an id that a result gave, in the shape's own frame.
    pub fn part(&self, id: u64) -> Option<AnyShape<T>> {
        self.catalogue.part(id)
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The shape at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { pose: self.pose.replaced(pose, self.reach), ..self.clone() }
    }

    /// Visits at least the ids of the parts in a region, some perhaps twice.
    pub(crate) fn each_id(&self, region: &Bounds<f64>, visit: &mut dyn FnMut(u64) -> Flow) -> Flow {
        self.catalogue.each_id(region, visit)
    }

    /// Every id once, in order.
    pub(crate) fn all_ids(&self) -> Result<Vec<u64>, Error> {
        let mut ids = Vec::new();
        let outcome = self.each_id(&self.catalogue.bounds, &mut |id| {
            ids.push(id);
            if ids.len() > MOST_PARTS { Break(()) } else { Continue(()) }
        });
        if outcome.is_break() {
            return Err(check::too_many("the number of parts", MOST_PARTS as u64));
        }
        ids.sort_unstable();
        ids.dedup();
        Ok(ids)
    }
}

/// Two are equal only if they share their source.
impl<T: Real> PartialEq for Concave<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose && Arc::ptr_eq(&self.catalogue.source, &other.catalogue.source)
    }
}

impl<T: Real> core::fmt::Debug for Concave<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Concave").field("pose", &self.pose).finish_non_exhaustive()
    }
}

impl<T: Real> Parts<T> for Concave<T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    fn reach(&self) -> f64 {
        self.reach
    }

    fn local_bounds(&self) -> Bounds<T> {
        round_outward(&self.catalogue.bounds)
    }

    fn part_count(&self) -> Option<u32> {
        None
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        self.catalogue.search(region, limit, visit)
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        let Some(part) = self.catalogue.source.make(key) else { return Continue(()) };
        let view = part.as_shape_ref().view();
        if is_bounded_piece(&view) { visit(view) } else { Continue(()) }
    }

    fn moments(&self, scale: f64) -> Result<Moments, Error> {
        let parts = self.all_ids()?.into_iter().filter_map(|id| self.part(id));
        let moments =
            parts.map(|part| part.as_shape_ref().view().moments(scale)).collect::<Result<Vec<_>, _>>()?;
        Ok(Moments::sum(&moments, self.pose.pivot, scale).posed(&self.pose))
    }
}

transform_by_pose!(Concave);

/// It always fails, since the source is known in one precision only.
impl<T: Real> ToPrecision for Concave<T> {
    type Output<U: Real> = Concave<U>;

    fn to_precision<U: Real>(&self) -> Result<Concave<U>, Error> {
        Err(check::custom_shape("converted to another precision"))
    }
}
