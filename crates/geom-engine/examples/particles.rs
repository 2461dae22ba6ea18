//! Boxes that bounce around a room, and all their intersecting pairs at each step.
//!
//! `cargo run --release --example particles -- [--precision f32|f64] [--count N] [--steps N]`

use geom_engine::prelude::*;
use indicatif::{ProgressBar, ProgressStyle};
use std::time::Instant;

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn simulate<T: Real>(count: u32, steps: u32) -> Outcome {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut vector = |reach: f64| Vector3::from_fn(|_, _| T::of(reach * (2.0 * rng.f64() - 1.0)));
    let room = 1.4 * f64::from(count).cbrt();
    let mut velocities: Vec<_> = (0..count).map(|_| vector(0.03)).collect();
    let boxes = (0..count).map(|_| {
        Obb::new(
            vector(room).into(),
            vector(0.375).add_scalar(T::of(0.625)),
            UnitQuaternion::new(vector(3.0)),
        )
    });
    let mut boxes = boxes.collect::<Result<Vec<_>, _>>()?;
    let mut scene = Scene::new();
    let ids = scene.insert_many(boxes.iter().copied())?;

    let bar = ProgressBar::new(steps.into())
        .with_style(ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")?);
    let (mut pairs, mut total_pairs, start) = (Vec::new(), 0, Instant::now());
    for _ in 0..steps {
        let began = Instant::now();
        for (obb, velocity) in boxes.iter_mut().zip(&mut velocities) {
            *velocity = velocity.zip_map(&obb.center().coords, |speed, at| {
                if at.abs() > T::of(room) { speed.copysign(-at) } else { speed }
            });
            *obb = obb.translated(velocity);
        }
        scene.replace_many(ids.iter().copied().zip(boxes.iter().copied()))?;
        scene.intersecting_pairs_into(|_, _| true, &mut pairs);
        total_pairs += pairs.len();
        bar.set_message(format!("{} pairs, {:.1?}", pairs.len(), began.elapsed()));
        bar.inc(1);
    }
    bar.finish_and_clear();
    let (precision, time) = (std::any::type_name::<T>(), start.elapsed() / steps);
    println!(
        "{count} boxes in {precision}, {steps} steps: {} pairs and {time:.1?} per step",
        total_pairs / steps as usize
    );
    Ok(())
}

fn run() -> Outcome {
    let (mut precision, mut count, mut steps) = ("f32".to_string(), 100_000, 100);
    let mut arguments = std::env::args().skip(1);
    while let Some(flag) = arguments.next() {
        let value = arguments.next().unwrap_or_default();
        let number = || {
            value
                .parse()
                .ok()
                .filter(|&number: &u32| number > 0)
                .ok_or(format!("{flag} takes a positive whole number, not '{value}'"))
        };
        match flag.as_str() {
            "--precision" => precision = value,
            "--count" => count = number()?,
            "--steps" => steps = number()?,
            _ => return Err("usage: particles [--precision f32|f64] [--count N] [--steps N]".into()),
        }
    }
    match precision.as_str() {
        "f32" => simulate::<f32>(count, steps),
        "f64" => simulate::<f64>(count, steps),
        other => Err(format!("--precision takes f32 or f64, not '{other}'").into()),
    }
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(2);
    }
}
