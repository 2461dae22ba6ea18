//! A character wanders over a height field, a mesh, tiles and stairs, and its path is drawn from above.
//!
//! `cargo run --release --example character -- [path.svg]`. Start with `controller.rs` to write your own.

mod controller;
mod level;
mod tour;

use controller::Level;
use geom_engine::prelude::Point3;
use level::HALF;
use plotters::prelude::*;
use std::error::Error;
use std::time::Instant;
use tour::Tour;

const FRAMES: usize = 100_000;
const DRAWN_FRAMES: usize = 6_000;
const PIXELS: i32 = 480;
/// The ground is shaded in squares of this many pixels.
const SQUARE: i32 = 5;

fn draw(level: &Level<f32>, path: &[Point3<f64>], file: &str) -> Result<(), Box<dyn Error>> {
    let area = SVGBackend::new(file, (PIXELS as u32, PIXELS as u32)).into_drawing_area();
    let pixel = |along: f64| ((along / HALF + 1.0) * 0.5 * f64::from(PIXELS)) as i32;
    let metres = |pixel: i32| (f64::from(2 * pixel + SQUARE) / f64::from(PIXELS) - 1.0) * HALF;
    area.fill(&RGBColor(245, 245, 240))?;
    let corners: Vec<i32> = (0..PIXELS).step_by(SQUARE as usize).collect();
    for &y in &corners {
        let shade = |x: i32| {
            (230.0 - 140.0 * (level::top(level, metres(x), metres(y)).unwrap_or(0.0) / 3.0).sqrt()) as u8 / 8
                * 8
        };
        for run in corners.chunk_by(|a, b| shade(*a) == shade(*b)).filter(|run| shade(run[0]) < 224) {
            let (grey, right) = (shade(run[0]), run[run.len() - 1] + SQUARE);
            area.draw(&Rectangle::new(
                [(run[0], y), (right, y + SQUARE)],
                RGBColor(grey, grey, grey).filled(),
            ))?;
        }
    }
    for seam in [[(PIXELS / 2, 0), (PIXELS / 2, PIXELS)], [(0, PIXELS / 2), (PIXELS, PIXELS / 2)]] {
        area.draw(&PathElement::new(seam, RGBColor(190, 190, 190)))?;
    }
    let line: Vec<_> = path.iter().step_by(3).map(|feet| (pixel(feet.x), pixel(feet.z))).collect();
    area.draw(&PathElement::new(line, RGBColor(0, 114, 178).stroke_width(2)))?;
    for (name, x, z) in
        [("height field", -11.4, -0.8), ("mesh", 0.3, -0.8), ("tiles", -11.4, 0.3), ("stairs", 0.3, 0.3)]
    {
        area.draw(&Text::new(name, (pixel(x), pixel(z)), ("sans-serif", 16)))?;
    }
    Ok(area.present()?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let file = std::env::args().nth(1).unwrap_or("character.svg".into());
    if file.starts_with('-') {
        eprintln!("usage: character [path.svg]");
        std::process::exit(2);
    }
    let level = level::build::<f32>()?;
    let start = Instant::now();
    let tour = Tour::take(&level, FRAMES, 1)?;
    println!(
        "{FRAMES} frames, {:.1} µs each with their checks",
        start.elapsed().as_secs_f64() * 1e6 / FRAMES as f64
    );
    println!(
        "fell through: {}, stuck: {}, bumped on a seam: {}, in the air: {}",
        tour.fell_through, tour.stuck, tour.bumped, tour.in_the_air
    );
    println!("on a flat floor: {}, of which along a wall: {}", tour.on_flat_floor, tour.along_a_wall);
    println!(
        "highest on the stairs: {:.2} m, at the crag: {:.2} m, at the crate: {:.2} m",
        tour.highest_on_stairs, tour.highest_on_crag, tour.highest_on_crate
    );
    draw(&level, &tour.path[..DRAWN_FRAMES], &file).map_err(|error| format!("{file}: {error}"))?;
    println!("wrote the first {DRAWN_FRAMES} frames to {file}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use geom_engine::Real;

    fn all_goes_well<T: Real>(seed: u64) {
        let mut tour = Tour::take(&level::build::<T>().unwrap(), FRAMES, seed).unwrap();
        tour.path.clear();
        assert_eq!([tour.fell_through, tour.stuck, tour.bumped, tour.in_the_air], [0; 4], "{tour:?}");
        assert!(tour.on_flat_floor > 30_000 && tour.along_a_wall > 3_000, "{tour:?}");
        assert!(
            (tour.highest_on_stairs - level::STAIR_RISE * f64::from(level::STAIR_COUNT)).abs() < 1e-3,
            "{tour:?}"
        );
        assert!(tour.highest_on_crag < controller::STEP && tour.highest_on_crate < 1e-3, "{tour:?}");
    }

    #[test]
    fn all_goes_well_in_f32() {
        all_goes_well::<f32>(1);
    }

    #[test]
    fn all_goes_well_in_f64() {
        all_goes_well::<f64>(2);
    }
}
