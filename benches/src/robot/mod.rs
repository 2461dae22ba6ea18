//! What a motion planner asks, in `f64` and against coal and parry. Here z is up, and lengths are metres.

mod coal;
mod links;
mod parts;
mod posed;
mod room;
mod rows;

pub use rows::all;
