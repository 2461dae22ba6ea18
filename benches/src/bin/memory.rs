//! Prints the peak memory of a process that builds a scene of a million `f32` OBBs and steps it. Linux only.

use geom_benches::single::workloads::scatter::Scatter;
use geom_engine::prelude::*;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let crowd = || {
        let mut scatter = Scatter::new(140.0);
        (0..1_000_000).map(move |_| scatter.obb())
    };
    let mut scene = Scene::new();
    let ids = scene.insert_many(crowd())?;
    // The second step scatters the boxes enough to force a rebuild.
    for step in [0.01, 1.0] {
        let mut offsets = Scatter::new(step);
        scene.replace_many(
            ids.iter().copied().zip(crowd().map(|obb| obb.translated(&offsets.point().coords))),
        )?;
        println!("{} pairs", scene.intersecting_pairs().len());
    }
    let status = std::fs::read_to_string("/proc/self/status")?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next())
        .ok_or("no peak is reported")?
        .parse()?;
    println!("peak: {:.0} MB", kibibytes * 1024.0 / 1e6);
    Ok(())
}
