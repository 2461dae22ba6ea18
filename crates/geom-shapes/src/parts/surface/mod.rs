//! The loops that a surface of triangles has for rays, points and neighbours. They stay in its frame.

mod neighbours;
mod placed;
mod points;
mod rays;

pub use placed::PlacedSurface;
pub use rays::Span;
