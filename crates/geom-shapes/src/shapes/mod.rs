//! The shapes: one file for each, with all that is particular to it.

/// The one list of the engine's own shapes. It hands the list to another macro.
///
/// An entry is the file and the type; whether the type implements `ConvexKind` or `Parts`; and how an
/// `AnyShape` holds it. Those with a pose are boxed, to keep a scene of simple shapes small.
#[doc(hidden)]
#[macro_export]
macro_rules! with_kinds {
    ($callback:ident) => {
        $callback! {
            segment::Segment: convex, Inline;
            ray::Ray: convex, Inline;
            line::Line: convex, Inline;
            plane::Plane: convex, Inline;
            half_space::HalfSpace: convex, Inline;
            sphere::Sphere: convex, Inline;
            capsule::Capsule: convex, Inline;
            aabb::Aabb: convex, Inline;
            obb::Obb: convex, Inline;
            triangle::Triangle: convex, Inline;
            hull::ConvexHull: convex, Box;
            cylinder::Cylinder: convex, Inline;
            cone::Cone: convex, Inline;
            ellipsoid::Ellipsoid: convex, Inline;
            rounded::Rounded: convex, Inline;
            mesh::TriMesh: parts, Box;
            compound::Compound: parts, Box;
            one_sided_mesh::OneSidedMesh: parts, Box;
            tapered_cylinder::TaperedCylinder: convex, Inline;
            tapered_capsule::TaperedCapsule: convex, Inline;
            scaled::Scaled: convex, Box;
            height_field::HeightField: parts, Box;
            voxels::Voxels: parts, Box;
            concave::Concave: parts, Box;
        }
    };
}

mod aabb;
mod any_shape;
mod axial;
mod capsule;
mod compound;
mod concave;
mod cone;
mod converted_map;
mod convex;
mod cylinder;
mod ellipsoid;
mod flat;
mod half_space;
mod height_field;
mod hull;
mod hull_faces;
mod impl_lines;
mod kind;
mod line;
mod mesh;
mod obb;
mod one_sided_mesh;
mod plane;
mod point;
mod polytopes;
mod ray;
mod rounded;
mod scaled;
mod segment;
mod shape_ref;
mod sphere;
mod tapered_capsule;
mod tapered_cylinder;
mod triangle;
mod voxels;

pub use any_shape::AnyShape;
pub use concave::ConvexParts;
pub use converted_map::ConvertedMap;
pub use convex::{Convex, CustomRef};
pub use hull_faces::HullFace;
pub use mesh::{Chord, FillRule, OwnFrame, Scanner};
pub use plane::Side;
pub use shape_ref::{AsShapeRef, ShapeRef};

pub(crate) use flat::{Fill, Flat};
pub(crate) use kind::ConvexKind;
pub(crate) use shape_ref::EngineShape;

/// The shapes of the engine, apart from points and `Convex`.
pub mod built_in {
    macro_rules! export {
        ($($file:ident::$shape:ident: $form:ident, $storage:ident;)*) => {
            $(pub use super::$file::$shape;)*
        };
    }

    with_kinds!(export);
}
