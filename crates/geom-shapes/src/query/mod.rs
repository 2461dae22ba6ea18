//! The queries. Each reads the same way: a row of `fast` if the kinds have one, or else the match on their
//! views in `general`, and then the result rounded to the user's precision.

mod cached;
mod common_set;
mod contact;
mod depenetration;
mod distance;
mod fast;
mod footing;
mod general;
mod impls;
mod intersects;
mod manifolds;
mod mass;
mod movers;
mod path;
mod points;
mod ray;
mod rigid_motion;
mod rigid_sweep;
mod seam;
mod slide;
mod start;
mod surface_ray_cast;
mod sweep;
mod tagged;
#[cfg(test)]
mod tests;
mod turning;

pub use common_set::{Circle, CommonSet};
pub use depenetration::Depenetrate;
pub use mass::Mass;
pub use ray::RayCast;
pub use rigid_motion::RigidMotion;
pub use rigid_sweep::RigidSweep;
pub use surface_ray_cast::{RayOptions, SurfaceRayCast, TriangleHit};
pub use tagged::Tagged;
pub use turning::{check_mover, slide_among, sweep_turning};
