//! Times every single edit of a scene of 100,000 `f32` OBBs, and prints the longest beside the mean.
//!
//! The same edits are made several times, and each counts with its least time, which leaves out the machine's own pauses.

use geom_benches::single::workloads::scatter::Scatter;
use geom_engine::prelude::*;
use std::time::Instant;

const SHAPES: usize = 100_000;
const REPEATS: usize = 5;

type Boxes = Scene<Obb<f32>>;

fn timed<R>(times: &mut Vec<f64>, edit: impl FnOnce() -> Result<R, Error>) -> Result<R, Error> {
    let start = Instant::now();
    let result = edit();
    times.push(start.elapsed().as_secs_f64() * 1e6);
    result
}

fn report(name: &str, job: impl Fn(&mut Vec<f64>) -> Result<(), Error>) -> Result<(), Error> {
    let mut least: Vec<f64> = Vec::new();
    for _ in 0..REPEATS {
        let mut times = Vec::with_capacity(4 * SHAPES);
        job(&mut times)?;
        least.resize(times.len(), f64::INFINITY);
        least.iter_mut().zip(times).for_each(|(least, time)| *least = least.min(time));
    }
    let mean = least.iter().sum::<f64>() / least.len() as f64;
    let longest = least.iter().copied().fold(0.0, f64::max);
    println!("| {name} | {mean:.2} µs | {longest:.1} µs | {:.0} |", longest / mean);
    Ok(())
}

fn main() -> Result<(), Error> {
    let mut scatter = Scatter::new(65.0);
    let boxes: Vec<_> = (0..4 * SHAPES).map(|_| scatter.obb()).collect();
    let (first, others) = boxes.split_at(SHAPES);
    let in_a_row: Vec<_> = (0..SHAPES).map(|i| first[0].translated(&(Vector3::x() * i as f32))).collect();
    let built = || {
        let mut scene = Boxes::new();
        scene.insert_many(first.iter().copied()).map(|ids| (scene, ids))
    };
    let grown = |mut scene: Boxes, shapes: &[Obb<f32>], times: &mut Vec<f64>| {
        shapes.iter().try_for_each(|shape| timed(times, || scene.insert(*shape)).map(drop))
    };

    println!("| edits | mean | longest | ratio |\n|---|--:|--:|--:|");
    report("`replace`, to anywhere", |times| {
        let (mut scene, ids) = built()?;
        ids.iter()
            .cycle()
            .zip(others)
            .try_for_each(|(id, shape)| timed(times, || scene.replace(*id, *shape)).map(drop))
    })?;
    report("`remove` and `insert` in turn", |times| {
        let (mut scene, ids) = built()?;
        ids.iter().zip(others).try_for_each(|(id, shape)| {
            timed(times, || scene.remove(*id))?;
            timed(times, || scene.insert(*shape)).map(drop)
        })
    })?;
    report("`remove`, until it is empty", |times| {
        let (mut scene, ids) = built()?;
        ids.iter().try_for_each(|id| timed(times, || scene.remove(*id)).map(drop))
    })?;
    report("`insert`, scattered", |times| grown(Boxes::new(), first, times))?;
    report("`insert`, in a row", |times| grown(Boxes::new(), &in_a_row, times))?;
    report("`insert`, as many again after `insert_many`", |times| {
        grown(built()?.0, &others[..SHAPES], times)
    })?;
    report("the same into a clone", |times| grown(built()?.0.clone(), &others[..SHAPES], times))
}
