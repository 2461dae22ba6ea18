//! The functions of `geom_engine::mesh` and the mass of a mesh, on real meshes and on large ones.
//!
//! ```text
//! meshes growth [FILTER]       each function at 1e4, 1e5 and 1e6 triangles
//! meshes repair FOLDER         against libigl's winding numbers
//! meshes decompose FOLDER      against parry's V-HACD, and CoACD where the folder has its parts
//! ```
//!
//! `benches/real_meshes.py` fills the folder. `DETAILS=1` prints a line for each mesh.

mod decompose;
mod files;
mod growth;
mod repair;

use std::error::Error;
use std::time::Instant;

/// The result, and the seconds that it took.
fn timed<R>(work: impl FnOnce() -> R) -> (R, f64) {
    let start = Instant::now();
    let result = std::hint::black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The least time of three runs.
fn best_time<R>(work: impl Fn() -> R) -> f64 {
    (0..3).map(|_| timed(&work).1).fold(f64::INFINITY, f64::min)
}

/// The value that this share of all are below.
fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> f64 {
    let mut values: Vec<f64> = values.into_iter().collect();
    values.sort_by(f64::total_cmp);
    values.get(((values.len() as f64 - 1.0) * share).round() as usize).copied().unwrap_or(f64::NAN)
}

fn shows_details() -> bool {
    std::env::var_os("DETAILS").is_some()
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    match arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["growth"] => growth::run(""),
        ["growth", filter] => growth::run(filter),
        ["repair", folder] => repair::run(&files::read_all(folder)?),
        ["decompose", folder] => decompose::run(&files::read_all(folder)?),
        _ => Err("usage: meshes growth [FILTER] | repair FOLDER | decompose FOLDER".into()),
    }
}
