//! Every convex shape in one form: a core, grown by a radius, under a chain of poses.
//!
//! A piece holds the stored numbers exactly, in `f64`, so what works on pieces is compiled once and
//! gives the same answer in both precisions.

use crate::hull::HullGeometry;
use crate::pose::{Pose, PoseChain};
use geom_core::internal::{V, greater, max_norm, sum_norm};
use nalgebra::{Matrix3, Quaternion};

/// A convex set before it is grown by a radius.
#[derive(Clone, Copy)]
pub enum Core<'a> {
    Point(V),
    Segment(V, V),
    Ray {
        origin: V,
        direction: V,
        is_line: bool,
    },
    Triangle([V; 3]),
    Aabb {
        min: V,
        max: V,
    },
    Obb {
        center: V,
        half: V,
        rotation: Quaternion<f64>,
    },
    Hull(&'a HullGeometry, &'a Pose),
    /// A solid of revolution from `base`, where it has its `radius`, to `end`. The two points differ.
    Frustum {
        base: V,
        end: V,
        radius: f64,
        profile: Profile,
    },
    Ellipsoid {
        center: V,
        radii: V,
        rotation: Quaternion<f64>,
    },
    Custom(&'a dyn CustomCore),
    /// A plane, or the half-space behind it.
    Flat {
        point: V,
        normal: V,
        is_solid: bool,
    },
}

/// What a frustum is the hull of.
#[derive(Clone, Copy, PartialEq)]
pub enum Profile {
    /// Two equal discs.
    Cylinder,
    /// A disc and a point.
    Cone,
    /// A disc, and one of this share of its radius, which is between 0 and 1.
    Taper(f64),
    /// A ball, and a point that is not in it: the core of a tapered capsule.
    Drop,
}

impl Profile {
    /// The radius at the end, as a share of that at the base.
    #[inline(always)]
    pub fn narrowing(self) -> f64 {
        match self {
            Self::Cylinder => 1.0,
            Self::Taper(share) => share,
            Self::Cone | Self::Drop => 0.0,
        }
    }
}

/// How the matter of a solid lies, with lengths multiplied by some scale.
pub struct Moments {
    /// Scaled.
    pub volume: f64,
    /// In the world, and not scaled.
    pub center: V,
    /// The mean of `x xᵀ` about the centre, scaled.
    pub spread: Matrix3<f64>,
}

/// A custom shape as the solvers see it, whatever its type and precision.
pub trait CustomCore: Send + Sync {
    fn pose(&self) -> &Pose;
    /// At least the 1-norm of any point's offset from the pose's pivot.
    fn reach(&self) -> f64;
    /// How far a support point may be from the truth through its own rounding.
    fn noise(&self) -> f64;
    /// The support point in the shape's own frame, relative to the pose's pivot.
    fn local_support(&self, direction: &V) -> V;
    /// The mass properties in that frame, with lengths multiplied by `scale`, if they need not be sampled.
    fn moments(&self, scale: f64) -> Option<Moments>;
}

impl<'a> Core<'a> {
    /// The order in which a pair is taken, so that each algorithm is written for one order only.
    #[inline]
    pub(crate) fn rank(&self) -> u8 {
        match self {
            Self::Point(_) => 0,
            Self::Segment(..) => 1,
            Self::Ray { .. } => 2,
            Self::Triangle(_) => 3,
            Self::Aabb { .. } | Self::Obb { .. } => 4,
            Self::Hull(..) => 5,
            Self::Frustum { profile: Profile::Cylinder, .. } => 6,
            Self::Frustum { .. } => 7,
            Self::Ellipsoid { .. } => 8,
            Self::Custom(_) => 9,
            Self::Flat { is_solid, .. } => 10 + u8::from(*is_solid),
        }
    }

    /// Whether yes/no answers are exact. Otherwise they hold to a tolerance.
    #[inline]
    pub fn is_exact(&self) -> bool {
        match self {
            Self::Point(_)
            | Self::Segment(..)
            | Self::Ray { .. }
            | Self::Triangle(_)
            | Self::Aabb { .. }
            | Self::Obb { .. }
            | Self::Hull(..)
            | Self::Flat { .. } => true,
            Self::Frustum { .. } | Self::Ellipsoid { .. } | Self::Custom(_) => false,
        }
    }

    #[inline]
    pub fn is_bounded(&self) -> bool {
        match self {
            Self::Ray { .. } | Self::Flat { .. } => false,
            Self::Point(_)
            | Self::Segment(..)
            | Self::Triangle(_)
            | Self::Aabb { .. }
            | Self::Obb { .. }
            | Self::Hull(..)
            | Self::Frustum { .. }
            | Self::Ellipsoid { .. }
            | Self::Custom(_) => true,
        }
    }

    /// The dimension of this kind of core, whether or not its sizes are zero. A flat hull counts as 2.
    #[inline]
    pub(crate) fn dimension(&self) -> u8 {
        match self {
            Self::Point(_) => 0,
            Self::Segment(..) | Self::Ray { .. } => 1,
            Self::Triangle(_) => 2,
            Self::Hull(hull, _) => 2 + u8::from(hull.is_solid),
            Self::Flat { is_solid, .. } => 2 + u8::from(*is_solid),
            Self::Aabb { .. }
            | Self::Obb { .. }
            | Self::Frustum { .. }
            | Self::Ellipsoid { .. }
            | Self::Custom(_) => 3,
        }
    }

    /// The pose that the core brings along.
    #[inline]
    pub(crate) fn pose(&self) -> Option<&'a Pose> {
        match *self {
            Self::Hull(_, pose) => Some(pose),
            Self::Custom(custom) => Some(custom.pose()),
            Self::Point(_)
            | Self::Segment(..)
            | Self::Ray { .. }
            | Self::Triangle(_)
            | Self::Aabb { .. }
            | Self::Obb { .. }
            | Self::Frustum { .. }
            | Self::Ellipsoid { .. }
            | Self::Flat { .. } => None,
        }
    }

    /// A point of the core, or for one with a pose a point near it.
    #[inline(always)]
    pub fn anchor(&self) -> V {
        self.anchor_and_reach().0
    }

    /// For a bounded core, at least the 1-norm distance from its anchor to any point of it.
    #[inline(always)]
    pub(crate) fn reach(&self) -> f64 {
        self.anchor_and_reach().1
    }

    #[inline(always)]
    pub(crate) fn anchor_and_reach(&self) -> (V, f64) {
        match *self {
            Self::Point(point) | Self::Flat { point, .. } | Self::Ray { origin: point, .. } => (point, 0.0),
            Self::Segment(a, b) | Self::Aabb { min: a, max: b } => (a, sum_norm(&(b - a))),
            Self::Triangle([a, b, c]) => (a, greater(sum_norm(&(b - a)), sum_norm(&(c - a)))),
            Self::Obb { center, half, .. } | Self::Ellipsoid { center, radii: half, .. } => {
                (center, sum_norm(&half))
            }
            Self::Hull(hull, pose) => (pose.anchor, hull.reach),
            Self::Frustum { base, end, radius, .. } => (base, sum_norm(&(end - base)) + 2.0 * radius),
            Self::Custom(custom) => (custom.pose().anchor, custom.reach()),
        }
    }

    /// The largest stored length.
    fn magnitude(&self) -> f64 {
        let largest = |vectors: &[V]| vectors.iter().map(max_norm).fold(0.0, greater);
        let of_pose = |pose: &Pose| largest(&[pose.translation, pose.pivot]);
        match *self {
            Self::Point(point) | Self::Flat { point, .. } | Self::Ray { origin: point, .. } => {
                max_norm(&point)
            }
            Self::Segment(a, b) | Self::Aabb { min: a, max: b } => largest(&[a, b]),
            Self::Obb { center, half, .. } | Self::Ellipsoid { center, radii: half, .. } => {
                largest(&[center, half])
            }
            Self::Triangle(corners) => largest(&corners),
            Self::Frustum { base, end, radius, .. } => largest(&[base, end]).max(radius),
            Self::Hull(hull, pose) => of_pose(pose).max(hull.stretch),
            // The reach is a sum over the three axes.
            Self::Custom(custom) => of_pose(custom.pose()).max(custom.reach() / 3.0),
        }
    }
}

/// The points within a radius of a core, under the poses of the meshes and compounds around it.
#[derive(Clone, Copy)]
pub struct ConvexPiece<'a> {
    pub core: Core<'a>,
    /// A ball's or capsule's own radius, that of a `Rounded`, and the distance that a query asks about. Their sum
    /// would not be exact.
    pub radii: [f64; 3],
    /// Unbounded cores have none.
    pub chain: Option<&'a PoseChain<'a>>,
}

impl<'a> ConvexPiece<'a> {
    /// A core with no radius.
    #[inline(always)]
    pub fn new(core: Core<'a>) -> Self {
        Self::with_radius(core, 0.0)
    }

    #[inline(always)]
    pub fn with_radius(core: Core<'a>, radius: f64) -> Self {
        Self { core, radii: [radius, 0.0, 0.0], chain: None }
    }

    #[inline(always)]
    pub fn point(point: V) -> Self {
        Self::new(Core::Point(point))
    }

    /// The same piece under `chain`.
    #[inline(always)]
    #[must_use]
    pub fn under(self, chain: Option<&'a PoseChain<'a>>) -> Self {
        Self { chain, ..self }
    }

    #[inline(always)]
    pub fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1] + self.radii[2]
    }

    /// From half to three times its length. An unbounded core counts for nothing.
    #[inline]
    pub fn size(&self) -> f64 {
        self.core.reach() + self.radius()
    }

    /// Whether it is of a kind that has no inside.
    #[inline]
    pub fn is_thin(&self) -> bool {
        self.radius() == 0.0 && self.core.dimension() < 3
    }

    /// The largest stored length, the poses aside.
    pub fn magnitude(&self) -> f64 {
        self.core.magnitude().max(self.radii[0]).max(self.radii[1])
    }
}
