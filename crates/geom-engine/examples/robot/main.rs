//! A motion planner's checks on a robot: which links can collide, and which configurations and motions are free.
//!
//! `cargo run --release --example robot -- [robot.urdf] [--verdicts out.json]`. Its meshes may be STL or OBJ.

mod checker;
#[path = "../common/mesh_file.rs"]
mod mesh_file;
mod model;
#[cfg(test)]
mod tests;
mod urdf;

use checker::{Checker, Habit, LinkPair};
use fastrand::Rng;
use geom_engine::prelude::*;
use model::{Configuration, Motion, Robot};
use serde_json::json;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

type Outcome<R> = Result<R, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: robot [robot.urdf] [--verdicts out.json]";
const CONFIGURATIONS: usize = 10_000;
const MOTIONS: usize = 300;
const LONGEST_ROW: Duration = Duration::from_secs(10);
/// A longer list of pairs is only counted.
const MOST_NAMED: usize = 12;

/// An upright slab beside the robot, about half as far away as it reaches, or farther if that leaves it too little room.
fn obstacle(robot: &Robot, rng: &mut Rng) -> Result<Aabb<f64>, Error> {
    let placed = |_| -> Vec<_> {
        let poses = robot.poses(&robot.random_configuration(rng));
        let links = robot.links.iter().zip(&poses);
        links.filter_map(|(link, pose)| Some(link.shape.as_ref()?.transformed(pose))).collect()
    };
    let samples: Vec<_> = (0..100).map(placed).collect();
    let reach = samples.iter().flatten().map(model::reach).fold(0.0, f64::max);
    let mut slab = Aabb::new(Point3::new(0.4, -0.15, -0.5) * reach, Point3::new(0.42, 0.15, 0.4) * reach)?;
    // Seven moves take it out of reach.
    for _ in 0..7 {
        let hits = samples.iter().filter(|shapes| shapes.iter().any(|shape| shape.intersects(&slab)));
        if 2 * hits.count() > samples.len() {
            slab = slab.translated(&(Vector3::x() * 0.1 * reach));
        }
    }
    Ok(slab)
}

/// Does a check on each item while there is time, and prints its row of the table.
fn row<I, R>(
    name: &str,
    items: &[I],
    collides: impl Fn(&R) -> bool,
    check: impl FnMut(&I) -> Result<R, Error>,
) -> Result<Vec<R>, Error> {
    let start = Instant::now();
    let in_time = items.iter().take_while(|_| start.elapsed() < LONGEST_ROW);
    let results = in_time.map(check).collect::<Result<Vec<_>, _>>()?;
    let rate = results.len() as f64 / start.elapsed().as_secs_f64();
    let colliding = results.iter().filter(|result| collides(result)).count();
    println!("| {name:<28} | {:>7} | {colliding:>9} | {rate:>10.0} |", results.len());
    Ok(results)
}

fn names(robot: &Robot, pairs: &[LinkPair]) -> Vec<[String; 2]> {
    pairs.iter().map(|pair| pair.map(|link| robot.links[link].name.clone())).collect()
}

fn print_habits(robot: &Robot, checker: &Checker) {
    println!("Pairs of links, in {CONFIGURATIONS} random configurations:");
    for (habit, meaning) in [
        (Habit::Neighbours, "are neighbours, and are not checked"),
        (Habit::Always, "always collide, and are not checked"),
        (Habit::Never, "never collide"),
        (Habit::Sometimes, "sometimes collide"),
    ] {
        let pairs = names(robot, &checker.pairs(habit));
        println!("{:>5} {meaning}", pairs.len());
        if habit != Habit::Neighbours && pairs.len() <= MOST_NAMED {
            pairs.iter().for_each(|[a, b]| println!("        {a} and {b}"));
        }
    }
}

/// Prints the report, and returns every verdict.
fn check(robot: &Robot) -> Outcome<serde_json::Value> {
    let shapes = robot.links.iter().filter(|link| link.shape.is_some()).count();
    if shapes == 0 {
        return Err(format!("no link of {} has a <collision> element", robot.name).into());
    }
    println!("{}: {shapes} links with a shape, {} joints to move\n", robot.name, robot.variables.len());
    let rng = &mut Rng::with_seed(1);
    let obstacle = obstacle(robot, rng)?;
    let mut checker = Checker::new(robot, obstacle.into(), CONFIGURATIONS, rng)?;
    print_habits(robot, &checker);

    println!(
        "\n| {:<28} | checked | colliding | per second |\n|{:-<30}|--------:|----------:|-----------:|",
        "", ""
    );
    let all: Vec<Configuration> = (0..CONFIGURATIONS).map(|_| robot.random_configuration(rng)).collect();
    let hit_itself = row("configurations, itself", &all, bool::clone, |own| checker.hits_itself(own))?;
    let hit_obstacle =
        row("configurations, the obstacle", &all, bool::clone, |own| checker.hits_obstacle(own))?;

    let free: Vec<_> = (0..hit_itself.len().min(hit_obstacle.len()))
        .filter(|&i| !hit_itself[i] && !hit_obstacle[i])
        .collect();
    let ends: Vec<_> = free.as_chunks::<2>().0.iter().take(MOTIONS).collect();
    if ends.is_empty() {
        println!("No two configurations are free, so there is no motion to check.");
    }
    let motions: Vec<_> = ends.iter().map(|[from, to]| Motion { from: &all[*from], to: &all[*to] }).collect();
    let into_itself =
        row("motions, itself", &motions, Option::is_some, |motion| checker.sweep_against_itself(*motion))?;
    let into_obstacle = row("motions, the obstacle", &motions, Option::is_some, |motion| {
        checker.sweep_against_obstacle(*motion)
    })?;

    Ok(json!({
        "joints": robot.variables.iter().map(|variable| &variable.name).collect::<Vec<_>>(),
        "pairs": names(robot, &checker.checked_pairs()),
        "obstacle": { "min": obstacle.min().coords.as_slice(), "max": obstacle.max().coords.as_slice() },
        "configurations": all,
        "collides": { "itself": hit_itself, "obstacle": hit_obstacle },
        "motions": ends,
        "first_time": { "itself": into_itself, "obstacle": into_obstacle },
    }))
}

fn run() -> Outcome<()> {
    let (mut file, mut verdicts) = (None, None);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        if argument == "--verdicts" {
            verdicts = Some(PathBuf::from(arguments.next().ok_or(USAGE)?));
        } else if argument.to_string_lossy().starts_with('-')
            || file.replace(PathBuf::from(argument)).is_some()
        {
            return Err(USAGE.into());
        }
    }
    let robot = file.map_or_else(|| urdf::parse(urdf::BUILT_IN, Path::new(".")), |path| urdf::read(&path))?;
    let found = check(&robot)?;
    if let Some(path) = verdicts {
        std::fs::write(&path, found.to_string()).map_err(|error| format!("{}: {error}", path.display()))?;
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(2);
    }
}
