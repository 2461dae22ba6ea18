//! The separating-axis solver. It knows no concrete shape.
//!
//! Two convex polytopes are apart exactly when their projections are apart on a face normal of either,
//! or on the cross product of an edge of each. A pair supplies those axes and the gap along each, as an
//! [`AxisSet`]; the solver owns the search, the [`Verdict`] and the least-penetration axis. A
//! [`Polytope`] of your own needs even less: see [`separation`].
#![no_std]

mod polytope;
mod solver;

pub use geom_exact::Verdict;
pub use polytope::{Interval, Polytope, Separation, separation};
pub use solver::{AxisGap, AxisSet, Search, estimate, is_separated, settle, verdict, widest_axis};
