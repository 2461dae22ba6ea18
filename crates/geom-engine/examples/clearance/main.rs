//! A six-joint arm swings past an obstacle, and reports its least clearance and first collision.
//!
//! `cargo run --release --example clearance -- [obstacle.stl | obstacle.obj]`. Units are metres, z is up,
//! and the arm stands at the origin.

#[path = "../common/mesh_file.rs"]
mod mesh_file;
mod obstacle;

use geom_engine::prelude::*;

const STEPS: u32 = 400;
const LINKS: [&str; 6] = ["base", "upper arm", "forearm", "wrist", "hand", "gripper"];
/// The joint angles at the start and the end of each path.
const PATHS: [(&str, [[f64; 6]; 2]); 2] = [
    ("folded", [[-1.2, 0.1, 2.2, 0.0, 0.5, 0.0], [1.2, 0.1, 2.2, 1.0, 0.5, 2.0]]),
    ("stretched", [[-1.2, 0.9, 0.7, 0.0, 0.0, 0.0], [1.2, 0.9, 0.7, 1.0, 0.0, 2.0]]),
];

struct Link {
    /// The joint's axis, and how far along the link's z axis the next joint is.
    axis: Vector3<f64>,
    length: f64,
    shape: AnyShape<f64>,
}

fn arm() -> Result<Vec<Link>, Error> {
    let rod = |axis, length: f64, radius| {
        Ok(Link {
            axis,
            length,
            shape: Capsule::new(Point3::origin(), Point3::new(0.0, 0.0, length), radius)?.into(),
        })
    };
    let taper = |axis, length: f64, bottom: f64, top: f64| {
        let ring = |half: f64, z: f64| {
            [[half, half, z], [half, -half, z], [-half, half, z], [-half, -half, z]].map(Point3::from)
        };
        Ok(Link {
            axis,
            length,
            shape: ConvexHull::new(&[ring(bottom, 0.0), ring(top, length)].concat())?.into(),
        })
    };
    let (y, z) = (Vector3::y(), Vector3::z());
    [
        taper(z, 0.3, 0.15, 0.08),
        rod(y, 0.5, 0.06),
        rod(y, 0.4, 0.05),
        rod(z, 0.1, 0.04),
        taper(y, 0.08, 0.04, 0.05),
        taper(z, 0.12, 0.05, 0.01),
    ]
    .into_iter()
    .collect()
}

/// Each link's pose at a fraction of the path.
fn poses(arm: &[Link], [start, end]: &[[f64; 6]; 2], time: f64) -> Vec<Isometry3<f64>> {
    let joint = |frame: &mut Isometry3<f64>, (index, link): (usize, &Link)| {
        let pose =
            *frame * Isometry3::rotation(link.axis * (start[index] + (end[index] - start[index]) * time));
        *frame = pose * Isometry3::translation(0.0, 0.0, link.length);
        Some(pose)
    };
    arm.iter().enumerate().scan(Isometry3::identity(), joint).collect()
}

#[derive(Debug, Clone, Copy)]
struct Event {
    time: f64,
    link: usize,
    clearance: f64,
    triangle: u32,
}

/// The least clearance at the steps, and the first collision at or between them.
fn follow(path: &[[f64; 6]; 2], obstacle: &TriMesh<f64>) -> Result<(Event, Option<Event>), Error> {
    let (arm, steps) = (arm()?, f64::from(STEPS));
    let mut least = Event { time: 0.0, link: 0, clearance: f64::INFINITY, triangle: 0 };
    for step in (0..=STEPS).map(f64::from) {
        let (from, to, mut collisions) =
            (poses(&arm, path, step / steps), poses(&arm, path, (step + 1.0).min(steps) / steps), Vec::new());
        for (link, Link { shape, .. }) in arm.iter().enumerate() {
            if let Some(contact) = shape.transformed(&from[link]).contact(obstacle, least.clearance) {
                least = Event {
                    time: step / steps,
                    link,
                    clearance: (-contact.depth).max(0.0),
                    triangle: contact.part_b.index,
                };
            }
            if let Some(impact) = shape.sweep_rigid(&from[link], &to[link], obstacle, 0.0)? {
                collisions.push(Event {
                    time: (step + impact.time) / steps,
                    link,
                    clearance: 0.0,
                    triangle: impact.part_b.index,
                });
            }
        }
        if let Some(first) = collisions.into_iter().min_by(|a, b| a.time.total_cmp(&b.time)) {
            return Ok((first, Some(first)));
        }
    }
    Ok((least, None))
}

fn run() -> Result<(), Box<dyn std::error::Error>> {
    let obstacle = match std::env::args_os().nth(1).map(std::path::PathBuf::from) {
        Some(path) => obstacle::read(&path)?,
        None => obstacle::pillar(0.8)?,
    };
    println!(
        "obstacle: {} triangles, {}",
        obstacle.triangles().len(),
        if obstacle.is_solid() { "a solid" } else { "a surface" }
    );
    for (name, path) in &PATHS {
        let (least, collision) = follow(path, &obstacle)?;
        let place = |event: Event| {
            format!(
                "the {} at {:.1}% of the path, triangle {}",
                LINKS[event.link],
                100.0 * event.time,
                event.triangle
            )
        };
        println!("{name} path\n  least clearance: {:.4} m, {}", least.clearance, place(least));
        println!("  first collision: {}", collision.map_or("none".into(), place));
    }
    Ok(())
}

fn main() {
    if let Err(error) = run() {
        eprintln!("{error}");
        std::process::exit(2);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_folded_arm_clears_the_pillar_and_the_stretched_one_hits_it() {
        let pillar = obstacle::pillar(0.8).unwrap();
        let as_hull = ConvexHull::new(pillar.vertices()).unwrap();
        let arm = arm().unwrap();
        let clearance = |path: usize, time: f64| {
            let distances = arm
                .iter()
                .zip(poses(&arm, &PATHS[path].1, time))
                .map(|(link, pose)| link.shape.transformed(&pose).distance(&as_hull));
            distances.fold(f64::INFINITY, f64::min)
        };
        let (least, collision) = follow(&PATHS[0].1, &pillar).unwrap();
        let by_brute_force = (0..=STEPS)
            .map(|step| clearance(0, f64::from(step) / f64::from(STEPS)))
            .fold(f64::INFINITY, f64::min);
        assert!(
            collision.is_none() && least.clearance > 0.1 && (least.clearance - by_brute_force).abs() < 1e-12,
            "{least:?}"
        );
        let first = follow(&PATHS[1].1, &pillar).unwrap().1.unwrap();
        assert!(clearance(1, first.time - 1e-4) > 0.0 && clearance(1, first.time + 1e-4) == 0.0, "{first:?}");
    }

    #[test]
    fn both_formats_are_read_and_bad_files_are_refused() {
        let obj = b"\xef\xbb\xbfv 0 0 0\r\n# caf\xe9\r\nv 1 0 0\rv 1 1 0\r\nv 0 1 0\r\nf 1 2 3 4\r\n";
        let stl = b"solid s\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 1 1 0\nendloop\nendfacet\nendsolid s\n";
        for (extension, bytes, triangles) in [("obj", &obj[..], 2), ("stl", stl, 1)] {
            let mesh = mesh_file::parse(extension, bytes).unwrap();
            assert_eq!(
                (mesh.triangles().len(), mesh.distance(&Point3::new(0.75, 0.25, 2.0))),
                (triangles, 2.0)
            );
        }
        assert!(
            mesh_file::parse("obj", b"").is_err()
                && mesh_file::parse("stl", &stl[..40]).is_err()
                && mesh_file::parse("ply", obj).is_err()
        );
    }
}
