//! Drops bodies on terrain in Rapier, with its own narrow phase and with the engine's.
//!
//! `cargo run --release -p geom-rapier --example terrain [seed]`

mod drops;

use drops::{BODIES, Body, NarrowPhaseOf, Terrain, drop_bodies};
use geom_rapier as bridge;
use rapier3d as rapier;
use std::num::ParseIntError;
use std::time::Instant;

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
    Ok(())
}
