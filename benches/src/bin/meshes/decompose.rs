//! Convex decomposition of real meshes, beside parry's V-HACD and CoACD. We may have as many parts as the peer made,
//! and like it any number of vertices.

use crate::files::RealMesh;
use crate::{quantile, shows_details, timed};
use geom_engine::mesh::{DecomposeOptions, decompose, repair};
use geom_engine::prelude::*;
use parry3d::transformation::vhacd::{VHACD, VHACDParameters};
use std::error::Error;

/// Excess volume is sampled at this many points of the parts' bounds.
const SAMPLES: u32 = 200_000;
/// An excess below this is a few samples.
const NO_EXCESS: f64 = 2e-4;
/// Multiples of these fill a cube evenly.
const ODD_STEPS: [f64; 3] = [0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902];

/// The volumes are shares of the solid's.
#[derive(Clone, Copy)]
struct Score {
    parts: f64,
    seconds: f64,
    /// In a part, and not in the solid.
    excess: f64,
    /// In the solid, and in no part.
    missed: f64,
}

impl Score {
    fn new(solid: &TriMesh<f32>, parts: &Compound<f32>, seconds: f64) -> Self {
        let around = solid.bounds().expanded(0.05 * (solid.bounds().max - solid.bounds().min).min());
        let [mut inside, mut excess, mut missed] = [0.0_f64; 3];
        for sample in 0..SAMPLES {
            let shares = Vector3::from(ODD_STEPS.map(|step| (step * f64::from(sample)).fract() as f32));
            let point = around.min + (around.max - around.min).component_mul(&shares);
            let (is_in_solid, is_in_part) = (solid.contains_point(&point), parts.contains_point(&point));
            inside += f64::from(is_in_solid);
            excess += f64::from(is_in_part && !is_in_solid);
            missed += f64::from(is_in_solid && !is_in_part);
        }
        Self {
            parts: parts.parts().len() as f64,
            seconds,
            excess: excess / inside.max(1.0),
            missed: missed / inside.max(1.0),
        }
    }
}

fn compound(clouds: &[Vec<Point3<f32>>]) -> Result<Compound<f32>, geom_engine::Error> {
    Compound::new(clouds.iter().filter_map(|cloud| ConvexHull::new(cloud).ok()))
}

/// With its default parameters, and the hulls of the mesh's own pieces, as `SharedShape::convex_decomposition` has it.
fn vhacd(solid: &TriMesh<f32>) -> Vec<Vec<Point3<f32>>> {
    let points: Vec<_> = solid.vertices().iter().map(|point| <[f32; 3]>::from(*point).into()).collect();
    let found = VHACD::decompose(&VHACDParameters::default(), &points, solid.triangles(), true);
    let hulls = found.compute_exact_convex_hulls(&points, solid.triangles());
    hulls.iter().map(|(corners, _)| corners.iter().map(|corner| corner.to_array().into()).collect()).collect()
}

/// Ours and the peer's.
fn beside(
    solid: &TriMesh<f32>,
    clouds: &[Vec<Point3<f32>>],
    seconds: f64,
) -> Result<[Score; 2], geom_engine::Error> {
    let theirs = compound(clouds)?;
    let options = DecomposeOptions::default()
        .with_concavity(0.0)
        .with_max_parts(theirs.parts().len())
        .with_max_vertices(usize::MAX);
    let (ours, our_seconds) = timed(|| decompose(solid, &options));
    Ok([Score::new(solid, &ours?, our_seconds), Score::new(solid, &theirs, seconds)])
}

/// As for a convex mesh, where no decomposition can be better than another.
fn is_tie(ours: &Score, theirs: &Score) -> bool {
    ours.excess.max(theirs.excess) < NO_EXCESS
}

fn report(peer: &str, scores: &[[Score; 2]]) {
    let count = |holds: fn(&Score, &Score) -> bool| {
        scores.iter().filter(|[ours, theirs]| holds(ours, theirs)).count()
    };
    println!("\n{} meshes beside {peer}", scores.len());
    println!("{} where neither has any excess", count(is_tie));
    println!(
        "of the others, less excess on {}",
        count(|ours, theirs| !is_tie(ours, theirs) && ours.excess < theirs.excess)
    );
    println!("less time on {}", count(|ours, theirs| ours.seconds < theirs.seconds));
    let [least, median] = [0.0, 0.5]
        .map(|share| quantile(scores.iter().map(|[ours, theirs]| theirs.seconds / ours.seconds), share));
    println!("its time over ours: median {median:.1}, least {least:.1}");
    println!("\n| median | parts | excess | missed | most missed | time |\n|---|--:|--:|--:|--:|--:|");
    for (side, name) in ["ours", peer].into_iter().enumerate() {
        let of = |field: fn(&Score) -> f64, share: f64| {
            quantile(scores.iter().map(|pair| field(&pair[side])), share)
        };
        println!(
            "| {name} | {} | {:.1}% | {:.2}% | {:.1}% | {:.0} ms |",
            of(|score| score.parts, 0.5),
            100.0 * of(|score| score.excess, 0.5),
            100.0 * of(|score| score.missed, 0.5),
            100.0 * of(|score| score.missed, 1.0),
            1e3 * of(|score| score.seconds, 0.5),
        );
    }
}

pub fn run(meshes: &[RealMesh]) -> Result<(), Box<dyn Error>> {
    let (mut with_vhacd, mut with_coacd) = (Vec::new(), Vec::new());
    for mesh in meshes {
        let solid = repair(&mesh.surface()?)?.solid;
        let (clouds, seconds) = timed(|| std::panic::catch_unwind(|| vhacd(&solid)).unwrap_or_default());
        if clouds.iter().all(Vec::is_empty) {
            println!("V-HACD gave nothing for {}", mesh.name);
        } else {
            let scores @ [ours, theirs] = beside(&solid, &clouds, seconds)?;
            if shows_details() {
                let line = |own: Score| {
                    format!("{} {:.4} {:.4} {:.3}", own.parts, own.excess, own.missed, own.seconds)
                };
                eprintln!("{} | {} | {} {}", line(ours), line(theirs), solid.triangles().len(), mesh.name);
            }
            with_vhacd.push(scores);
        }
        if let Some(coacd) = &mesh.coacd {
            with_coacd.push(beside(&solid, &coacd.parts, coacd.seconds)?);
        }
    }
    report("V-HACD", &with_vhacd);
    if !with_coacd.is_empty() {
        report("CoACD", &with_coacd);
    }
    Ok(())
}
