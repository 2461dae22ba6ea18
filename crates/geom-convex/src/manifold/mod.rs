//! The manifold of two convex pieces: the overlap of their leading features along the contact's normal.

mod boxes;
mod chart;
mod clip;
mod clipped;
mod clipping;
mod corner;
mod crossing;
mod cut;
mod facing;
mod feature;
mod keep;
mod label;
mod lane_patch;
mod leading;
mod merge;
mod normals;
mod probe;
mod raw;
mod reduce;
mod relief;
mod rim;
mod track;

pub use boxes::{Unclipped, of_boxes};
pub use clip::ClipPoint;
pub use clipped::ClippedManifold;
pub use keep::{Keeper, MOST_DRIFT, replay};
pub use merge::merge_manifolds;
pub use normals::{NearbyNormals, leading_face, nearby_normals};
pub use raw::{RawManifold, rounds_within, within_margin};
pub use track::{follow, is_level, lay_track};
