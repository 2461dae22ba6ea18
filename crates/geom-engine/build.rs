//! Tells rustdoc where the pages of the manual are.

use std::path::Path;

fn main() {
    // A package holds a copy of them in `manual`. In the repository that is a symbolic link, which a checkout
    // on Windows may lack.
    let package = std::env::var("CARGO_MANIFEST_DIR").expect("Cargo sets this");
    let folder = if Path::new("manual").is_dir() { "manual" } else { "../../docs" };
    println!("cargo::rustc-env=GEOM_MANUAL={package}/{folder}");
    println!("cargo::rerun-if-changed=build.rs");
}
