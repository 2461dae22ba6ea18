//! The sweep of two convex pieces that move and turn at steady rates.
//!
//! It is conservative advancement (Mirtich), with a sharper step. The pieces are measured, and then follow the plane
//! between them for as long as support points prove that it still parts them. That plane may turn too.

mod body;
mod leaving;
mod motion;
mod orbit;
mod plane;
mod sweep;
mod swing;

pub use leaving::Leaving;
pub use motion::{Spin, SteadyMotion};
pub use orbit::Barrel;
pub use sweep::TurningSweep;
pub use swing::Swing;
