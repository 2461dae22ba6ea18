//! The engine's tests, through the public API only. One binary, so that the generic code is compiled once.

/// Runs each generic test function in `f32` and in `f64`.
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

mod allocation;
mod bad_input;
mod bends;
mod blockwork;
mod caches;
mod common_sets;
mod concave;
mod contacts;
mod conveniences;
mod custom;
mod exactness;
mod extending;
mod fingerprint;
mod fitting;
mod grounds;
mod hard_cases;
mod height_fields;
mod helpers;
mod hulls;
mod kinds;
mod labelled;
mod layers;
#[cfg(feature = "serde")]
mod loaded_copies;
mod long_searches;
mod manifolds;
mod manual;
mod mass;
mod measurements;
mod meshes;
mod patches;
mod paths;
mod point_queries;
mod query_laws;
mod ray_options;
mod rays;
mod released_api;
mod resting;
mod scale;
mod scene_contacts;
mod scene_searches;
mod scenes;
mod seams;
mod soak;
mod specimens;
mod stack;
#[cfg(feature = "serde")]
mod storage;
mod sweeps;
mod tally;
mod tapered;
mod testkit;
mod textbook;
mod thin_bands;
#[cfg(feature = "parallel")]
mod threads;
mod turning;
mod turning_contact;
mod turning_jams;
mod turning_rooms;
mod twins;
mod uneven_ground;
mod voxels;
mod within;
