//! The verdict and the proximity of any two convex pieces.

pub(crate) mod axes;
pub(crate) mod closed_forms;
mod cylinders;
mod flats;
pub(crate) mod hull_balls;
mod order;
mod placed_pair;
mod proximity;
mod verdict;

pub use placed_pair::Pair;
pub(crate) use proximity::{DOUBT, MARGIN_ROUNDING};
pub use proximity::{Method, Need, NoProximity, Parting, Request, agreeing};
pub use verdict::{are_within, do_meet};
