//! `geom_engine::mesh` and the mass of meshes, on generated meshes with the defects of exported ones.

/// Writes two tests for each generic function.
macro_rules! in_both_precisions {
    ($($test:ident),* $(,)?) => {$(
        mod $test {
            #[test]
            fn in_f32() {
                super::$test::<f32>();
            }

            #[test]
            fn in_f64() {
                super::$test::<f64>();
            }
        }
    )*};
}

mod decomposition;
mod helpers;
mod mass;
mod repair;
mod slices;
mod tessellation;
mod unions;
