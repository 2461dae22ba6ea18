//! Each function on meshes of 1e4, 1e5 and 1e6 triangles, in `f32`. All are tilted, so that no bounds are tight.

use crate::timed;
use geom_engine::mesh::{DecomposeOptions, decompose, repair, section, shells, split, tessellate};
use geom_engine::prelude::*;
use geom_oracle::Soup;
use std::error::Error;

const SIZES: [u32; 3] = [10_000, 100_000, 1_000_000];
const TILT: [f64; 3] = [0.5, 0.7, 0.3];

/// Makes a mesh of about so many triangles.
type Maker = fn(u32) -> Soup;

fn ring(triangles: u32) -> Soup {
    Soup::ring(1.0, 0.4, (triangles / 4).isqrt())
}

fn cylinder(triangles: u32) -> Soup {
    Soup::cylinder(0.5, 2.0, triangles / 4)
}

/// Two rings that cross, with 1% of their triangles missing, 20% flipped, and no two corners the same.
fn broken(triangles: u32) -> Soup {
    let mut random = fastrand::Rng::with_seed(1);
    let both = ring(triangles / 2).and(ring(triangles / 2).moved([0.7, 0.0, 0.0], [1.0, 0.0, 0.0]));
    let holed = both.without(|_| random.f64() < 0.01).flipped(|_| random.f64() < 0.2);
    holed.scattered(|| Vector3::from_fn(|_, _| 1e-5 * random.f64()))
}

fn crossed_cylinders(triangles: u32) -> Soup {
    cylinder(triangles / 2).and(cylinder(triangles / 2).moved([0.1, 1.0, 1.0], [1.5, 0.0, 0.0]))
}

fn open_tube(triangles: u32) -> Soup {
    cylinder(2 * triangles).without(|middle| middle.z == 0.0 || middle.z == 2.0)
}

fn pebbles(triangles: u32) -> Soup {
    let side = f64::from(triangles / 12).cbrt().ceil() as u32;
    let pebble = |k: u32| {
        let low = [k % side, k / side % side, k / side / side].map(f64::from);
        Soup::block(low, low.map(|x| x + 0.6)).flipped(|_| k.is_multiple_of(7))
    };
    (0..triangles / 12).map(pebble).fold(Soup::default(), Soup::and)
}

pub fn run(filter: &str) -> Result<(), Box<dyn Error>> {
    let kinds: [(&str, Maker); 6] = [
        ("ring", ring),
        ("broken rings", broken),
        ("cylinder", cylinder),
        ("crossed cylinders", crossed_cylinders),
        ("open tube", open_tube),
        ("pebbles", pebbles),
    ];
    println!(
        "| mesh | triangles | `new` | `repair` | mass | `shells` | `section` | `split` | `tessellate` | `decompose` |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|--:|--:|--:|");
    for (name, make) in kinds.into_iter().filter(|(name, _)| name.contains(filter)) {
        for size in SIZES {
            let Soup { points, triangles } = make(size).moved([0.0; 3], TILT);
            let points: Vec<Point3<f32>> = points.iter().map(|point| point.cast().into()).collect();
            let (surface, new) = timed(|| TriMesh::new(points, triangles));
            let surface = surface?;
            let (repaired, repairing) = timed(|| repair(&surface));
            let solid = repaired?.solid;
            let plane =
                Plane::new(solid.bounds().min.lerp(&solid.bounds().max, 0.5), Vector3::new(0.3, 0.2, 0.9))?;
            let times = [
                new,
                repairing,
                timed(|| solid.mass_properties(1.0)).1,
                timed(|| shells(&solid)).1,
                timed(|| section(&solid, &plane)).1,
                timed(|| split(&solid, &plane)).1,
                timed(|| tessellate(&solid, 0.0)).1,
                timed(|| decompose(&solid, &DecomposeOptions::default())).1,
            ];
            let cells =
                times.map(|seconds| 1e3 * seconds).map(|ms| format!("{ms:.*}", usize::from(ms < 10.0)));
            println!("| {name} | {size:e} | {} |", cells.join(" | "));
        }
    }
    Ok(())
}
