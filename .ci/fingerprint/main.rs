//! Prints the fingerprint of the test suite for as many seeds as its argument says. The first is the pinned one.

#[path = "../../crates/geom-engine/tests/suite/fingerprint/digest.rs"]
mod digest;
#[path = "../../crates/geom-engine/tests/suite/fingerprint/inputs.rs"]
mod inputs;
#[path = "../../crates/geom-engine/tests/suite/fingerprint/queries.rs"]
mod queries;

use queries::fingerprint;

fn report(seeds: u32) -> String {
    let lines = (0..u64::from(seeds)).flat_map(|seed| [fingerprint::<f32>(seed), fingerprint::<f64>(seed)]);
    lines.flatten().map(|line| line + "\n").collect()
}

/// Bare wasm cannot print, so `wasm.mjs` reads the text from its memory.
#[cfg(target_arch = "wasm32")]
#[unsafe(no_mangle)]
extern "C" fn report_address(seeds: u32) -> *const u8 {
    (report(seeds) + "\0").leak().as_ptr()
}

fn main() {
    let seeds = std::env::args().nth(1).map_or(1, |text| text.parse().expect("a number of seeds"));
    print!("{}", report(seeds));
}
