//! Sets up and links the C and C++ peers, and turns on `cfg(native)` if it has.

use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

const CACHE_VARIABLE: &str = "GEOM_BENCHES_CACHE";

fn main() {
    println!("cargo::rustc-check-cfg=cfg(native)");
    println!("cargo::rerun-if-changed=build.rs");
    // Only release builds are timed. The others skip this, so that `--all-features` needs no C++ toolchain.
    let is_wanted = env::var_os("CARGO_FEATURE_NATIVE").is_some() && variable("PROFILE") == "release";
    if is_wanted && let Err(message) = link_peers() {
        message.lines().for_each(|line| println!("cargo::error={line}"));
    }
}

fn link_peers() -> Result<(), String> {
    println!("cargo::rerun-if-changed=native");
    println!("cargo::rerun-if-env-changed={CACHE_VARIABLE}");
    if variable("TARGET") != "x86_64-unknown-linux-gnu" {
        return Err("the feature `native` needs x86-64 Linux with glibc".into());
    }
    let cache = cache()?;
    let outcome = Command::new("bash").arg("native/set-up").arg(&cache).output();
    let outcome = outcome.map_err(|error| format!("the feature `native` needs bash: {error}"))?;
    if !outcome.status.success() {
        return Err(format!(
            "the native peers are not set up:\n{}",
            String::from_utf8_lossy(&outcome.stderr)
        ));
    }
    println!("cargo::rustc-cfg=native");
    println!("cargo::rustc-link-search=native={}", cache.display());
    println!("cargo::rustc-link-lib=dylib=peers");
    println!("cargo::rustc-link-arg=-Wl,-rpath,{}", cache.display());
    Ok(())
}

/// Not `OUT_DIR`, which is new for each set of features and each compiler.
fn cache() -> Result<PathBuf, String> {
    match env::var_os(CACHE_VARIABLE).map(PathBuf::from) {
        Some(path) if path.is_absolute() => Ok(path),
        Some(_) => Err(format!("{CACHE_VARIABLE} must be an absolute path")),
        None => {
            let out = variable("OUT_DIR");
            let profile = Path::new(&out).ancestors().nth(3).ok_or(format!("set {CACHE_VARIABLE}"))?;
            Ok(profile.join("native-peers"))
        }
    }
}

fn variable(name: &str) -> String {
    env::var(name).expect("cargo sets it")
}
