//! Boxes, triangles and segments, by their separating axes.

mod box_cast;
mod boxes;
mod cores;
mod simplex_box;
mod widest_gap;

pub use box_cast::cast_boxes;
pub use boxes::{WidestAxis, widest_axis};
pub(super) use cores::{against_box, of_boxes, penetration};
