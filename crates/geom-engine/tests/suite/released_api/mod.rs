//! The released API of `geom-engine` and `geom-testkit`: every item, with the signature it was released with.
//!
//! **This folder is only ever added to.** If it stops compiling, so does some user's program: mend the
//! library, and leave these files as they are.
//!
//! Nothing here is called. The functions are type-checked and never instantiated, so no code is generated.

#![allow(dead_code, reason = "compiling is the test")]
#![allow(clippy::type_complexity, reason = "signatures are spelt out")]

/// Compiles only if the type has the bounds. The enclosing function must have a `T: Real`.
macro_rules! implements {
    ($subject:ty: $($bounds:tt)+) => {{
        fn check<T: geom_engine::Real, Subject: $($bounds)+>() {}
        check::<T, $subject>();
    }};
}

mod containers;
mod impls;
mod paths;
mod results;
mod shapes;
mod solver;
#[cfg(feature = "serde")]
mod storage;
mod testkit;
mod traits;
mod user_types;
