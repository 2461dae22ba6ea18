//! The serde form of numbers and results.

pub mod form;
mod results;
