//! The workloads that compare `geom-engine` with parry3d, each written once for both precisions.
#![allow(
    clippy::duplicate_mod,
    reason = "parry has a crate for each precision, so the source is compiled twice"
)]

/// The comparison in `f32`.
#[path = "."]
pub mod single {
    pub(crate) use parry3d as parry;
    pub(crate) type T = f32;
    #[path = "workloads/mod.rs"]
    pub mod workloads;
}

/// The comparison in `f64`.
#[path = "."]
pub mod double {
    pub(crate) use parry3d_f64 as parry;
    pub(crate) type T = f64;
    #[path = "workloads/mod.rs"]
    pub mod workloads;
}

/// One pass over the data. It returns a count, such as of hits, on which the two sides should agree.
pub type Pass = Box<dyn FnMut() -> usize>;

/// The same work done by the engine and by the peer.
pub struct Contest {
    /// The engine's pass.
    pub ours: Pass,
    /// The peer's correct ways to do it. The fastest counts.
    pub peers: Vec<Pass>,
}

/// A row of the table, whose data is made only if it is run.
pub struct Workload {
    /// What is measured.
    pub name: String,
    /// `f32` or `f64`.
    pub precision: &'static str,
    /// What it is compared with.
    pub peer: &'static str,
    /// The least ratio of the peer's time to ours that meets the goal.
    pub goal: Option<f64>,
    /// How many things a pass does.
    pub items: usize,
    /// Makes the data.
    pub prepare: Box<dyn Fn() -> Contest>,
}

/// Every workload, with the two precisions of each together. They use one thread unless they say otherwise.
pub fn workloads() -> Vec<Workload> {
    // This fails only if it has been done already.
    let _ = rayon::ThreadPoolBuilder::new().num_threads(1).build_global();
    single::workloads::all().into_iter().zip(double::workloads::all()).flat_map(<[_; 2]>::from).collect()
}
