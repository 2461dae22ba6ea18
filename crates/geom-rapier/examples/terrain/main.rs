//! Drops bodies on terrain in Rapier, with its own narrow phase and with the engine's, and times the two.
//!
//! `cargo run --release -p geom-rapier --example terrain [seed]`

mod drops;
mod timing;

use drops::{BODIES, Body, NarrowPhaseOf, Terrain, drop_bodies};
use geom_rapier as bridge;
use rapier3d as rapier;
use std::num::ParseIntError;
use std::time::Instant;
use timing::Scene;

fn main() -> Result<(), ParseIntError> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |seed| seed.parse())?;
    println!(
        "Of {BODIES} bodies, how many fell through and how many gained 10 cm of energy, and the time:\n"
    );
    println!("| terrain | body | parry fell | gained | ms | engine fell | gained | ms |");
    println!("|---|---|--:|--:|--:|--:|--:|--:|");
    for terrain in Terrain::ALL {
        for body in Body::ALL {
            print!("| {terrain:?} | {body:?} |");
            for narrow_phase in [NarrowPhaseOf::Parry, NarrowPhaseOf::Engine] {
                let start = Instant::now();
                let outcome = drop_bodies(narrow_phase, terrain, body, seed);
                print!(" {} | {} | {} |", outcome.fell, outcome.gained, start.elapsed().as_millis());
            }
            println!();
        }
    }

    println!("\nThe time in the narrow phase:\n");
    println!("| scene | contact recycling | parry ms | engine ms | ratio |");
    println!("|---|---|--:|--:|--:|");
    for scene in [Scene::Pile, Scene::Stacks] {
        for (recycles, setting) in [(true, "on"), (false, "off")] {
            let [parry, engine] = scene.narrow_phase_times(recycles, seed);
            println!("| {scene:?} | {setting} | {parry:.0} | {engine:.0} | {:.2} |", parry / engine);
        }
    }
    Ok(())
}
