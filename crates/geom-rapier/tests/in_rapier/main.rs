//! Rapier on the engine's narrow phase, beside its own, in both precisions.
#![allow(
    clippy::duplicate_mod,
    reason = "Rapier is one crate for each precision, so the tests are compiled for each"
)]

#[path = "."]
mod in_f32 {
    use geom_rapier as bridge;
    use rapier3d as rapier;

    mod colliders;
    #[path = "../../examples/terrain/drops.rs"]
    mod drops;
    mod scenes;
}

#[cfg(feature = "f64")]
#[path = "."]
mod in_f64 {
    use geom_rapier::f64 as bridge;
    use rapier3d_f64 as rapier;

    mod colliders;
    #[path = "../../examples/terrain/drops.rs"]
    mod drops;
    mod scenes;
}
