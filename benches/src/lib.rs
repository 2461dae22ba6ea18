//! Times `geom-engine` beside other collision libraries. README.md has the commands and the layout.
#![allow(
    clippy::duplicate_mod,
    reason = "parry has a crate for each precision, so the source is compiled twice"
)]

mod foreign;
pub mod harness;
mod robot;
pub mod seed;

/// The comparison in `f32`.
#[path = "."]
pub mod single {
    use crate::foreign::{IS_LINKED as HAS_NATIVE, foreign};
    use parry3d as parry_crate;
    type T = f32;
    #[path = "workloads/mod.rs"]
    pub mod workloads;
}

/// The comparison in `f64`, which Jolt, Box3D and Embree do not have.
#[path = "."]
pub mod double {
    use crate::foreign::absent as foreign;
    use parry3d_f64 as parry_crate;
    const HAS_NATIVE: bool = false;
    type T = f64;
    #[path = "workloads/mod.rs"]
    pub mod workloads;
}

use harness::Workload;

/// Every row, with the two precisions of a job together. Call it on the thread that will run them.
pub fn workloads() -> Vec<Workload> {
    // Keeps all work on this thread, whose clock is read. It fails only if it has been done already.
    #[cfg(feature = "parallel")]
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global();

    let mut all = single::workloads::all();
    for double in double::workloads::all().into_iter().chain(robot::all()) {
        let twin = all.iter().position(|single| single.name == double.name);
        all.insert(twin.map_or(all.len(), |index| index + 1), double);
    }
    all
}
