//! The manifold of two convex pieces: the overlap of their leading features along the contact's normal.

mod clip;
mod corner;
mod feature;
mod leading;
mod merge;
mod normals;
mod probe;
mod raw;
mod reduce;
mod relief;
mod rim;

pub use clip::ClipPoint;
pub use merge::merge_manifolds;
pub use normals::{NearbyNormals, leading_face, nearby_normals};
pub use raw::{ClippedManifold, RawManifold, rounds_within, within_margin};
