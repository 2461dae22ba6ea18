//! Shapes made of parts: finding the pairs of convex pieces that matter, and choosing among their answers.
//!
//! Nothing here names a shape. Three words are used throughout:
//!
//! - a *piece* is convex;
//! - a *body* is a piece, or a surface whose parts are its facets, such as a mesh;
//! - a compound is neither, and is opened until only bodies are left.

mod answer;
mod contacts;
mod group;
mod interior;
mod intersects;
mod keep;
mod node;
mod proximity;
mod ray;
mod region;
mod roots;
mod sweep;
mod tree;
mod view;
mod walk;

pub use answer::{CommonPoint, PartImpact, PartProximity};
pub use contacts::{StartContacts, manifolds, way_apart};
pub use group::Group;
pub use intersects::{common_point, intersects, is_within};
pub use keep::{PartManifold, keep};
pub use proximity::{from_point, proximity};
pub use ray::{FirstHit, LocalRay, cast_ray};
pub use region::{Flow, Region};
pub use sweep::sweep;
pub use tree::{PartTree, TriangleTree};
pub use view::{FacetAnswer, Facets, Parts, Probe, View, WorldRay};
