//! The laws that any shape must obey, checked on seeded random inputs. A failure is shrunk.
//!
//! ```
//! use geom_engine::prelude::*;
//! use geom_testkit::laws::{Law, check_support_map};
//!
//! /// Meant to be a ball, but the direction's sign is lost.
//! struct Faulty;
//!
//! impl SupportMap<f64> for Faulty {
//!     fn support_point(&self, direction: &Vector3<f64>) -> Point3<f64> {
//!         direction.abs().into()
//!     }
//! }
//!
//! assert_eq!(check_support_map(&Faulty).unwrap_err().law, Law::SupportIsExtreme);
//! ```

mod casts;
mod law;
mod pairs;
mod parts;
mod shapes;

pub use casts::{check_ray_cast, check_sweep};
pub use law::{Law, Violation};
pub use pairs::{check_contact, check_distance};
pub use parts::check_convex_parts;
pub use shapes::{check_intersect, check_shape, check_support_map};
