mod aabb;
mod any_shape;
mod capsule;
pub(crate) mod compound;
mod cone;
mod convex;
mod cylinder;
mod ellipsoid;
mod flat;
mod half_space;
mod hull;
mod line;
mod mesh;
mod obb;
mod plane;
mod ray;
mod rounded;
mod segment;
mod shape_ref;
mod sphere;
mod triangle;

pub use aabb::Aabb;
pub use any_shape::AnyShape;
pub use capsule::Capsule;
pub use compound::Compound;
pub use cone::Cone;
pub use convex::{Convex, CustomRef};
pub use cylinder::Cylinder;
pub use ellipsoid::Ellipsoid;
pub use half_space::HalfSpace;
pub use hull::ConvexHull;
pub use line::Line;
pub use mesh::TriMesh;
pub use obb::Obb;
pub use plane::{Plane, Side};
pub use ray::{Ray, RayCast};
pub use rounded::Rounded;
pub use segment::Segment;
pub use shape_ref::{AsShapeRef, ShapeRef};
pub use sphere::Sphere;
pub use triangle::Triangle;

pub(crate) use convex::Custom;
pub(crate) use flat::Flat;
pub(crate) use hull::HullGeometry;
pub(crate) use shape_ref::EngineShape;

/// Writes accessors that return fields by value.
macro_rules! accessors {
    ($($(#[$doc:meta])* $name:ident: $type:ty $(= $inner:ident)?;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(&self) -> $type {
            self$(.$inner)?.$name
        }
    )*};
}
pub(crate) use accessors;

/// Writes `Transform` for a shape that is shared geometry under a pose.
macro_rules! transform_by_pose {
    ($shape:ident) => {
        impl<T: Real> Transform for $shape<T> {
            type Output = Self;

            fn translated(&self, offset: &Vector3<T>) -> Self {
                self.with_pose(&self.placement.translated(offset))
            }

            fn transformed(&self, isometry: &Isometry3<T>) -> Self {
                self.with_pose(&Motion::new(isometry).isometry(&self.pose()))
            }
        }
    };
}
pub(crate) use transform_by_pose;
