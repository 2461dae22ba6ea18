//! The laws that the engine's queries obey, and the soak that tries them on any number of pairs.
//!
//! The engine's suite runs the same laws on a few thousand pairs.
#![allow(missing_docs, reason = "only the engine's own tests use this crate")]

pub mod contract;
pub mod laws;
pub mod numbers;
pub mod soak;
pub mod specimens;
pub mod textbook;
