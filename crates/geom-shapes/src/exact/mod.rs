//! The tests that always answer, for whatever the filters leave unsure.

mod body;
pub mod boxes;
pub mod convex;
pub mod flats;

pub(crate) use body::Body;

use geom_exact::Number;

/// The exact sum of some radii.
fn total<N: Number>(radii: &[f64]) -> N {
    radii.iter().fold(N::exactly(0.0), |sum, &radius| sum.plus(&N::exactly(radius)))
}
