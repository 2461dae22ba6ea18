//! A ray against one piece.

mod cast;
mod exit;
mod faces;

pub use cast::cast;
pub use exit::exit;
pub use faces::{is_behind, meets_back, weights};
