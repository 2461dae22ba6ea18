//! The serde form of the shapes. Names, and the order of fields and variants, are the format: new ones may
//! be added at the end, and nothing else ever changes. Loading ends in the public constructors.

mod any_shape;
mod nested;
mod results;
mod shapes;
