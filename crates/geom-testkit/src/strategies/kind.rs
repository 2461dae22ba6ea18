/// A kind of built-in shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is the shape of its name")]
pub enum Kind {
    Point,
    Segment,
    Ray,
    Line,
    Plane,
    HalfSpace,
    Sphere,
    Capsule,
    Aabb,
    Obb,
    Triangle,
    ConvexHull,
    /// An exact shape, rounded.
    Rounded,
    Cylinder,
    Cone,
    Ellipsoid,
    TriMesh,
    Compound,
    OneSidedMesh,
    TaperedCylinder,
    TaperedCapsule,
    /// A curved shape, scaled.
    Scaled,
    HeightField,
    Voxels,
    /// A list of exact parts.
    Concave,
}

impl Kind {
    /// The convex kinds whose answers are exact.
    pub const EXACT: &[Self] = {
        use Kind::*;
        &[
            Point, Segment, Ray, Line, Plane, HalfSpace, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull,
            Rounded,
        ]
    };
    /// The convex kinds.
    pub const CONVEX: &[Self] = {
        use Kind::*;
        &[
            Point,
            Segment,
            Ray,
            Line,
            Plane,
            HalfSpace,
            Sphere,
            Capsule,
            Aabb,
            Obb,
            Triangle,
            ConvexHull,
            Rounded,
            Cylinder,
            Cone,
            Ellipsoid,
            TaperedCylinder,
            TaperedCapsule,
            Scaled,
        ]
    };
    /// Every kind whose contacts take the shortest way out, and which can be stored and converted. That leaves out
    /// `OneSidedMesh` and `HeightField`, which are deep in whatever touches their back, and `Concave`.
    pub const ALL: &[Self] = {
        use Kind::*;
        &[
            Point,
            Segment,
            Ray,
            Line,
            Plane,
            HalfSpace,
            Sphere,
            Capsule,
            Aabb,
            Obb,
            Triangle,
            ConvexHull,
            Rounded,
            Cylinder,
            Cone,
            Ellipsoid,
            TriMesh,
            Compound,
            TaperedCylinder,
            TaperedCapsule,
            Scaled,
            Voxels,
        ]
    };
}
