//! Shapes made of parts: finding the pairs of convex pieces that matter, and choosing among their answers.
//!
//! Nothing here names a shape. Three words are used throughout:
//!
//! - a *piece* is convex;
//! - a *body* is a piece, or a surface whose parts are its facets, such as a mesh;
//! - a compound is neither, and is opened until only bodies are left.

mod answer;
mod cells;
mod contacts;
mod excerpt;
mod grid;
mod group;
mod interior;
mod intersects;
mod keep;
mod lattice;
mod local_ray;
mod name;
mod node;
mod probe;
mod proximity;
mod ray;
mod ray_exit;
mod region;
mod roots;
mod sliding;
mod surface;
mod sweep;
mod tree;
mod triangles;
mod turning;
mod view;
mod walk;

pub use answer::{CommonPoint, FacetAnswer, PartImpact, PartProximity};
pub use cells::{Block, Blocks, CellAnswer, Cells};
pub use contacts::{StartContacts, manifolds, way_apart};
pub use grid::{Cell, HeightGrid};
pub use group::Group;
pub use intersects::{common_point, intersects, is_within};
pub use keep::{PartManifold, keep};
pub use lattice::{Course, Ruler, Window};
pub use local_ray::{FirstHit, LocalRay, WorldRay};
pub use name::PartName;
pub use node::{Node, with_named_piece};
pub use probe::Probe;
pub use proximity::{from_point, proximity};
pub use ray::cast_ray;
pub use ray_exit::{Exit, ray_exit};
pub use region::{Flow, Region, bounds_along};
pub use sliding::{Bed, bed, sliding_sweep};
pub use surface::{PlacedSurface, Span};
pub use sweep::sweep;
pub use tree::{PartTree, TriangleTree};
pub use triangles::Triangles;
pub use turning::turning_sweep;
pub use view::{Facets, Parts, View, Visit};
