use super::any_shape::AnyShape;
use super::impl_lines::transform_by_pose;
use super::shape_ref::AsShapeRef;
use super::shape_ref::ShapeRef;
use crate::parts::{Flow, PartTree, Parts, Region, View, Visit};
use alloc::{sync::Arc, vec::Vec};
use geom_bvh::fixed::FixedTree;
use geom_convex::Pose;
use geom_convex::mass::Moments;
use geom_core::internal::check;
use geom_core::{Bounds, Error, Real, ToPrecision};
use nalgebra::Isometry3;

/// The union of some bounded shapes, under an exact pose. Clones and moved copies share the parts.
///
/// Each part is placed in the compound's own frame. Results name the part that answered in `part.index`.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let weight = Sphere::new(Point3::origin(), 0.5)?;
/// let bar = Capsule::new(Point3::origin(), Point3::new(2.0, 0.0, 0.0), 0.1)?;
/// let dumbbell = Compound::new([AnyShape::from(weight), bar.into(), weight.translated(&bar.b().coords).into()])?;
/// assert_eq!(dumbbell.closest_points(&Point3::new(2.0, 3.0, 0.0)).part_a.index, 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Compound<T: Real> {
    geometry: Arc<CompoundGeometry<T>>,
    pose: Pose,
}

struct CompoundGeometry<T: Real> {
    parts: Vec<AnyShape<T>>,
    /// How many convex pieces come before each part, and then how many there are.
    starts: Vec<u32>,
    tree: PartTree,
    /// At least the 1-norm of any part's offset from the pose's pivot.
    reach: f64,
    depth: usize,
    finest_cell: Option<f64>,
    /// `None` if a part is a custom shape.
    digest: Option<u64>,
}

impl<T: Real> Compound<T> {
    /// How many compounds may be inside one another, counting the outermost.
    pub const MAX_DEPTH: usize = 8;

    /// A compound at the identity pose. Parts may overlap, and may be any bounded shapes.
    ///
    /// # Errors
    /// If there are no parts or 2²⁹ or more, one is unbounded or not finite, they hold 2³² convex pieces or more, or
    /// compounds are nested deeper than [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub fn new(parts: impl IntoIterator<Item = impl Into<AnyShape<T>>>) -> Result<Self, Error> {
        let parts: Vec<AnyShape<T>> = parts.into_iter().map(Into::into).collect();
        check::non_empty("parts", &parts)?;
        check::index("the number of parts", parts.len(), FixedTree::CAPACITY)?;
        let mut bounds = Vec::with_capacity(parts.len());
        let mut starts = alloc::vec![0];
        let mut pieces = 0_usize;
        let mut depth = 1;
        for (index, part) in parts.iter().enumerate() {
            bounds.push(check::bounded(check::element("parts", index), part)?);
            pieces = pieces.saturating_add(part.as_shape_ref().view().piece_count());
            check::index("the number of convex pieces", pieces, u32::MAX as usize)?;
            starts.push(pieces as u32);
            if let ShapeRef::Compound(inner) = part.as_shape_ref() {
                depth = depth.max(inner.geometry.depth + 1);
            }
        }
        if depth > Self::MAX_DEPTH {
            return Err(check::too_deep(Self::MAX_DEPTH));
        }
        let tree = PartTree::new(&bounds);
        let (pose, reach) = Pose::around(&tree.bounds::<T>());
        let digest = parts
            .iter()
            .try_fold(0, |earlier, part| Some(part.as_shape_ref().view().stance()?.digest(earlier)));
        let finest_cell =
            parts.iter().filter_map(|part| part.as_shape_ref().view().finest_cell()).reduce(f64::min);
        let geometry = CompoundGeometry { parts, starts, tree, reach, depth, finest_cell, digest };
        Ok(Self { geometry: Arc::new(geometry), pose })
    }

    /// The parts, in the compound's own frame.
    pub fn parts(&self) -> &[AnyShape<T>] {
        &self.geometry.parts
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The compound at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { geometry: self.geometry.clone(), pose: self.pose.replaced(pose, self.geometry.reach) }
    }
}

impl<T: Real> PartialEq for Compound<T> {
    fn eq(&self, other: &Self) -> bool {
        self.pose == other.pose && self.parts() == other.parts()
    }
}

impl<T: Real> core::fmt::Debug for Compound<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Compound").field("parts", &self.parts()).field("pose", &self.pose).finish()
    }
}

impl<T: Real> Parts<T> for Compound<T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    fn reach(&self) -> f64 {
        self.geometry.reach
    }

    fn local_bounds(&self) -> Bounds<T> {
        self.geometry.tree.bounds()
    }

    fn part_count(&self) -> Option<u32> {
        Some(self.parts().len() as u32)
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        self.geometry.tree.search(region, limit, visit)
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        visit(self.parts()[key as usize].as_shape_ref().view())
    }

    fn moments(&self, scale: f64) -> Result<Moments, Error> {
        let parts = self.parts().iter().map(|part| part.as_shape_ref().view().moments(scale));
        Ok(Moments::sum(&parts.collect::<Result<Vec<_>, _>>()?, self.pose.pivot, scale).posed(&self.pose))
    }

    fn pieces_before(&self, key: u64) -> u32 {
        self.geometry.starts[key as usize]
    }

    fn finest_cell(&self) -> Option<f64> {
        self.geometry.finest_cell
    }

    fn digest(&self) -> Option<u64> {
        self.geometry.digest
    }
}

transform_by_pose!(Compound);

impl<T: Real> ToPrecision for Compound<T> {
    type Output<U: Real> = Compound<U>;

    fn to_precision<U: Real>(&self) -> Result<Compound<U>, Error> {
        let parts = self.parts().iter().map(AnyShape::to_precision::<U>).collect::<Result<Vec<_>, _>>()?;
        Ok(Compound::new(parts)?.with_pose(&check::convert_pose(&self.pose())?))
    }
}
