//! Says what is wrong with a mesh, repairs it, and writes convex parts that cover it as an OBJ file.
//!
//! `cargo run --release --example mesh_doctor -- [mesh.stl | mesh.obj] [--out parts.obj] [--parts 32]`
//!
//! With no mesh it takes a broken mug. With no `--out` it writes to the temporary folder.

#[path = "../common/mesh_file.rs"]
mod mesh_file;
#[path = "../common/mug.rs"]
mod mug;
#[cfg(test)]
mod tests;

use geom_engine::mesh::{DecomposeOptions, Repair, decompose_with_progress, repair, tessellate};
use geom_engine::prelude::*;
use indicatif::ProgressBar;
use std::error::Error;
use std::fmt::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

const USAGE: &str = "usage: mesh_doctor [mesh.stl | mesh.obj] [--out parts.obj] [--parts 32]";
/// The steps of the progress bar.
const STEPS: u64 = 100;

struct Arguments {
    mesh: Option<PathBuf>,
    out: PathBuf,
    options: DecomposeOptions,
}

fn arguments() -> Result<Arguments, Box<dyn Error>> {
    let mut found = Arguments {
        mesh: None,
        out: std::env::temp_dir().join("parts.obj"),
        options: DecomposeOptions::default(),
    };
    let mut words = std::env::args_os().skip(1);
    while let Some(word) = words.next() {
        match word.to_str() {
            Some("--out") => found.out = words.next().ok_or(USAGE)?.into(),
            Some("--parts") => {
                found.options.max_parts =
                    words.next().and_then(|count| count.to_str()?.parse().ok()).ok_or(USAGE)?
            }
            Some(flag) if flag.starts_with('-') => return Err(USAGE.into()),
            _ if found.mesh.is_some() => return Err(USAGE.into()),
            _ => found.mesh = Some(word.into()),
        }
    }
    if let Some(Ok(mesh)) = found.mesh.as_ref().map(|mesh| mesh.canonicalize())
        && found.out.canonicalize().is_ok_and(|out| out == mesh)
    {
        return Err(
            format!("the parts would overwrite {}; choose another file with --out", mesh.display()).into()
        );
    }
    Ok(found)
}

/// A line for each kind of defect that there was.
fn diagnosis(repair: &Repair<f64>) -> Vec<String> {
    let counts = [
        (format!("vertices across cracks up to {:.1e} wide", repair.farthest_weld), repair.welded_vertices),
        ("T-junctions".into(), repair.t_junctions),
        ("holes".into(), repair.holes),
        ("triangles wound the wrong way".into(), repair.flipped_triangles),
        ("duplicate triangles".into(), repair.duplicate_triangles),
        ("triangles with two corners at one place".into(), repair.degenerate_triangles),
        ("triangles of inner walls".into(), repair.wall_triangles),
    ];
    counts
        .into_iter()
        .filter(|(_, count)| *count > 0)
        .map(|(defect, count)| format!("{defect}: {count}"))
        .collect()
}

/// One object for each part.
fn to_obj(parts: &Compound<f64>) -> Result<String, Box<dyn Error>> {
    let mut text = String::new();
    let mut first = 1;
    for (number, part) in parts.parts().iter().enumerate() {
        let drawn = tessellate(&part.transformed(&parts.pose()), 0.0)?;
        writeln!(text, "o part_{number}")?;
        for point in &drawn.points {
            writeln!(text, "v {} {} {}", point.x, point.y, point.z)?;
        }
        for [a, b, c] in &drawn.triangles {
            writeln!(text, "f {} {} {}", first + a, first + b, first + c)?;
        }
        first += drawn.points.len() as u32;
    }
    Ok(text)
}

fn run() -> Result<(), Box<dyn Error>> {
    let Arguments { mesh, out, options } = arguments()?;
    let mesh = match mesh {
        Some(path) => mesh_file::read(&path)?,
        None => mug::broken()?,
    };
    let repaired = repair(&mesh)?;
    let defects = diagnosis(&repaired);
    println!(
        "{} triangles, {}",
        mesh.triangles().len(),
        if defects.is_empty() { "with no defect" } else { "with these defects:" }
    );
    defects.iter().for_each(|defect| println!("  {defect}"));
    let volume = repaired.solid.mass_properties(1.0)?.volume;
    println!(
        "repaired: volume {volume:.4e}; shells: {}, hollows among them: {}",
        repaired.shells, repaired.hollows
    );

    let bar = ProgressBar::new(STEPS);
    let parts = decompose_with_progress(&repaired.solid, &options, |progress| {
        bar.set_position((progress.fraction * STEPS as f64) as u64);
        ControlFlow::Continue(())
    });
    bar.finish_and_clear();
    let parts = parts?;
    println!(
        "convex parts: {}, whose volumes add up to {:.4e}",
        parts.parts().len(),
        parts.mass_properties(1.0)?.volume
    );
    std::fs::write(&out, to_obj(&parts)?).map_err(|error| format!("{}: {error}", out.display()))?;
    println!("written to {}", out.display());
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(2);
    }
}
