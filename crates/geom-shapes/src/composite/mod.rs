//! Meshes and compounds: finding the pairs of convex pieces that matter, and choosing among their answers.

mod inner_edges;
mod mesh_queries;
mod queries;
mod rigid_sweep;
mod solid;
mod walk;

pub(crate) use mesh_queries::cast_ray;
pub(crate) use queries::{PartGap, gap, intersects, manifolds, meeting_point, sweep};
pub use rigid_sweep::RigidSweep;
pub(crate) use solid::outward_windings;
pub(crate) use walk::Member;
