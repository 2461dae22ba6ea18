//! Proptest strategies for every shape, generic over the precision. The engine's own suites use them.
//!
//! ```
//! use geom_engine::prelude::*;
//! use geom_testkit::strategies::{self, Regime};
//!
//! let pairs = (strategies::sphere::<f32>(Regime::Lattice), strategies::obb::<f32>(Regime::Lattice));
//! strategies::runner(64).run(&pairs, |(ball, block)| {
//!     assert_eq!(ball.intersects(&block), ball.distance(&block) == 0.0);
//!     Ok(())
//! }).unwrap();
//! ```

mod kind;
mod numbers;
mod placement;
mod regime;
mod shapes;

pub use kind::Kind;
pub use numbers::{cloud, direction, isometry, point, rotation, size};
#[doc(hidden)]
pub use placement::defining_points;
pub use placement::{Graze, Placement, graze, placed};
pub use regime::Regime;
pub use shapes::{
    aabb, any_shape, capsule, compound, concave, cone, convex_hull, cylinder, ellipsoid, half_space,
    height_field, line, obb, one_sided_mesh, plane, ray, rounded, scaled, segment, shape, sphere,
    tapered_capsule, tapered_cylinder, tri_mesh, triangle, voxels,
};

use proptest::test_runner::{Config, RngSeed, TestRunner};

/// A runner that draws the same cases every time, and writes no files. The environment variable
/// `PROPTEST_RNG_SEED` picks other cases.
pub fn runner(cases: u32) -> TestRunner {
    let config = Config::default();
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(0) } else { config.rng_seed };
    TestRunner::new(Config { cases, failure_persistence: None, rng_seed, ..config })
}
