use crate::base::*;
use crate::pose::Pose;
use crate::{AnyShape, AsShapeRef, ShapeRef};
use alloc::{sync::Arc, vec::Vec};
use geom_bvh::Bvh;

/// How many compounds may be inside one another, counting the outermost.
pub(crate) const MAX_DEPTH: usize = 8;

/// The union of some bounded shapes, under an exact pose. Clones and moved copies share the parts.
///
/// Each part is placed in the compound's own frame. Results name the part that answered in `part.index`.
///
/// ```
/// # use {geom_core::*, geom_shapes::*, nalgebra::*};
/// let weight = Sphere::new(Point3::origin(), 0.5)?;
/// let bar = Capsule::new(Point3::origin(), Point3::new(2.0, 0.0, 0.0), 0.1)?;
/// let dumbbell = Compound::new([AnyShape::from(weight), bar.into(), weight.translated(&bar.b().coords).into()])?;
/// assert_eq!(dumbbell.closest_points(&Point3::new(2.0, 3.0, 0.0)).part_a.index, 2);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct Compound<T: Real> {
    pub(crate) geometry: Arc<CompoundGeometry<T>>,
    pub(crate) placement: Pose,
}

pub(crate) struct CompoundGeometry<T: Real> {
    pub parts: Vec<AnyShape<T>>,
    /// How many convex pieces come before each part, and then how many there are.
    pub starts: Vec<u32>,
    pub tree: Bvh<T>,
    /// At least the 1-norm of any part's offset from the pose's pivot.
    pub reach: f64,
    depth: usize,
}

impl<T: Real> Compound<T> {
    /// How many compounds may be inside one another, counting the outermost.
    pub const MAX_DEPTH: usize = MAX_DEPTH;

    /// A compound at the identity pose. Parts may overlap, and may be meshes, compounds or custom shapes.
    ///
    /// # Errors
    /// If there are no parts, one is unbounded or not finite, they hold 2³² convex pieces or more, or
    /// compounds are nested deeper than [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub fn new(parts: impl IntoIterator<Item = impl Into<AnyShape<T>>>) -> Result<Self, Error> {
        let parts: Vec<AnyShape<T>> = parts.into_iter().map(Into::into).collect();
        check::non_empty("parts", &parts)?;
        let (mut starts, mut depth, mut total) = (alloc::vec![0], 1, 0_usize);
        let mut bounds = Vec::with_capacity(parts.len());
        for (index, part) in parts.iter().enumerate() {
            bounds.push(check::bounded(check::element("parts", index), part)?);
            total = total.saturating_add(match part.as_shape_ref() {
                ShapeRef::TriMesh(mesh) => mesh.triangles().len(),
                ShapeRef::Compound(Self { geometry, .. }) => {
                    depth = depth.max(geometry.depth + 1);
                    geometry.starts[geometry.parts.len()] as usize
                }
                _ => 1,
            });
            check::index("the number of convex pieces", total, u32::MAX as usize)?;
            starts.push(total as u32);
        }
        if depth > MAX_DEPTH {
            return Err(check::too_deep(MAX_DEPTH));
        }
        let tree: Bvh<T> = bounds.into_iter().collect();
        let (placement, reach) = Pose::around(&tree.bounds());
        Ok(Self { geometry: Arc::new(CompoundGeometry { parts, starts, tree, reach, depth }), placement })
    }

    /// The parts, in the compound's own frame.
    pub fn parts(&self) -> &[AnyShape<T>] {
        &self.geometry.parts
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.placement.isometry()
    }

    /// The compound at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self {
            geometry: self.geometry.clone(),
            placement: self.placement.replaced(pose, self.geometry.reach),
        }
    }
}

impl<T: Real> PartialEq for Compound<T> {
    fn eq(&self, other: &Self) -> bool {
        self.placement == other.placement && self.parts() == other.parts()
    }
}

impl<T: Real> core::fmt::Debug for Compound<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("Compound").field("parts", &self.parts()).field("pose", &self.placement).finish()
    }
}

super::transform_by_pose!(Compound);

impl<T: Real> ToPrecision for Compound<T> {
    type Output<U: Real> = Compound<U>;

    fn to_precision<U: Real>(&self) -> Result<Compound<U>, Error> {
        let parts = self.parts().iter().map(AnyShape::to_precision::<U>).collect::<Result<Vec<_>, _>>()?;
        Ok(Compound::new(parts)?.with_pose(&check::convert_pose(&self.pose())?))
    }
}
