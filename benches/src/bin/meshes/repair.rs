//! Repair and mass on real meshes.

use crate::files::RealMesh;
use crate::{best_time, quantile, shows_details, timed};
use geom_engine::mesh::repair;
use geom_engine::prelude::*;
use std::error::Error;

/// A winding number is clear if it is this near a whole one.
const CLEAR: f32 = 0.25;

pub fn run(meshes: &[RealMesh]) -> Result<(), Box<dyn Error>> {
    let (mut closed, mut agreeing) = (0, 0);
    let (mut ratios, mut mass_times) = (Vec::new(), Vec::new());
    for mesh in meshes {
        let surface = mesh.surface()?;
        let repaired = repair(&surface)?;
        let clear = || {
            mesh.samples
                .iter()
                .zip(&mesh.windings)
                .filter(|(_, winding)| (*winding - winding.round()).abs() < CLEAR)
        };
        let same =
            clear().filter(|(point, winding)| repaired.solid.contains_point(point) == (winding.abs() > 0.5));
        let agreement = same.count() as f64 / clear().count().max(1) as f64;
        let ratio = best_time(|| repair(&surface)) / best_time(|| mesh.surface());
        let (_, mass_time) = timed(|| repaired.solid.mass_properties(1.0));
        if shows_details() {
            eprintln!("{agreement:.4} {ratio:.1} {mass_time:.4} {} {repaired:?}", mesh.name);
        }
        closed += usize::from(surface.to_solid().is_ok());
        agreeing += usize::from(agreement >= 0.99);
        ratios.push(ratio);
        mass_times.push(1e3 * mass_time);
    }
    println!("{} meshes; to_solid takes {closed}, and repair all", meshes.len());
    println!("{agreeing} agree with libigl at 99% of the clear points");
    let [median, worst] = [0.5, 1.0].map(|share| quantile(ratios.iter().copied(), share));
    println!("repair over TriMesh::new: median {median:.1}, worst {worst:.1}");
    let [median, worst] = [0.5, 1.0].map(|share| quantile(mass_times.iter().copied(), share));
    println!("mass_properties: median {median:.1} ms, worst {worst:.0} ms");
    Ok(())
}
