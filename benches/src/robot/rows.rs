//! The rows of the `robot` group. Their inputs are drawn in `f32`, and widened.

use super::coal;
use super::links::Link;
use super::parts::{Part, Pose, Rigid, cuboid, cylinder, hull, mesh, sphere};
use super::posed::{Posed, random_pose};
use super::room;
use crate::foreign::IS_LINKED;
use crate::harness::{Answer, Row, Side, Workload, Workloads};
use crate::single::workloads::random::Random;
use geom_engine::prelude::{Collide, PairCache, TriMesh, Vector3};
use std::f64::consts::TAU;
use std::iter::repeat_with;
use std::rc::Rc;

/// How far a link is from the slab, and from the large cylinder.
const CLEARANCE: f64 = 0.3;

/// A label, and the rings and the segments of a link: twice their product is its number of triangles.
type Size = (&'static str, u32, u32);
const COARSE: Size = ("link300", 15, 10);
const FINE: Size = ("link5k", 50, 50);
const SCANNED: Size = ("link17k", 100, 85);

pub fn all() -> Vec<Workload> {
    let mut rows = Workloads::of::<f64>();
    for (size, poses) in [(COARSE, 256), (SCANNED, 32)] {
        clear_of_large_shapes(&mut rows, size, poses);
    }
    for (size, poses) in [(COARSE, 128), (FINE, 64)] {
        among_links(&mut rows, size, poses);
    }
    primitives(&mut rows);
    in_a_room(&mut rows);
    rows.add("robot/hull-hull/trajectory", trajectory);
    rows.finish()
}

/// A turned link that is well clear of a shape much larger than itself, so that every answer is no.
fn clear_of_large_shapes(rows: &mut Workloads, (label, rings, segments): Size, count: usize) {
    let mut random = Random::new("links clear of large shapes");
    let link = Rc::new(Link::new(rings, segments, &mut random));
    // Turns the link at random and puts it beyond the plane through `surface` with the normal `outward`.
    let clear_of = |surface: Vector3<f64>, outward: Vector3<f64>, random: &mut Random| {
        let turned = random_pose(0.0, random).rotation;
        let lowest =
            link.vertices.iter().map(|vertex| (turned * vertex.coords).dot(&outward)).fold(0.0, f64::min);
        [Pose::from_parts((surface + outward * (CLEARANCE - lowest)).into(), turned), Pose::identity()]
    };

    let half_extents = Vector3::new(2.0, 2.0, 0.05);
    let above = repeat_with(|| {
        let spot = random.vector(1.0).cast::<f64>();
        clear_of(Vector3::new(spot.x, spot.y, half_extents.z), Vector3::z(), &mut random)
    });
    let poses: Vec<_> = above.take(count).collect();
    yes_or_no_rows(rows, &format!("robot/{label}-slab"), &link, move || cuboid(half_extents), poses);

    let (half_height, radius) = (1.0, 1.0);
    let beside = repeat_with(|| {
        let (sin, cos) = f64::from(random.angle()).sin_cos();
        let (outward, height) = (Vector3::new(cos, sin, 0.0), f64::from(random.between(-0.5, 0.5)));
        clear_of(outward * radius + Vector3::z() * height, outward, &mut random)
    });
    let poses: Vec<_> = beside.take(count).collect();
    yes_or_no_rows(
        rows,
        &format!("robot/{label}-cylinder"),
        &link,
        move || cylinder(half_height, radius),
        poses,
    );
}

fn yes_or_no_rows<B: Rigid>(
    rows: &mut Workloads,
    name: &str,
    link: &Rc<Link>,
    obstacle: impl Fn() -> Part<B> + Copy + 'static,
    poses: Vec<[Pose; 2]>,
) where
    TriMesh<f64>: Collide<B, Scalar = f64>,
{
    let mut add = |query: &str, race: fn(&Posed<TriMesh<f64>, B>, Row)| {
        let link = Rc::clone(link);
        let poses = poses.clone();
        rows.add(format!("{name}/{query}"), move |row| {
            race(&Posed::new(&mesh(&link), &obstacle(), poses.iter().copied()), row);
        });
    };
    add("intersects", |posed, row| posed.race_intersects(row));
    add("within", |posed, row| posed.race_within(row));
}

/// A link near another, and near a table top.
fn among_links(rows: &mut Workloads, (label, rings, segments): Size, count: usize) {
    let links = move || {
        let mut random = Random::new("two links");
        ([(); 2].map(|()| mesh(&Link::new(rings, segments, &mut random))), random)
    };
    rows.add(format!("robot/{label}-{label}/distance"), move |row| {
        let ([a, b], _) = links();
        Posed::apart(&a, &b, 0.3, count).race_distance(row);
    });
    rows.add(format!("robot/{label}-{label}/within"), move |row| {
        let ([a, b], mut random) = links();
        // Close enough for about one pair in six to be within the distance, and some of those collide.
        let poses = repeat_with(|| [(); 2].map(|()| random_pose(0.27, &mut random)));
        Posed::new(&a, &b, poses.take(8 * count)).race_within(row);
    });
    rows.add(format!("robot/{label}-box/distance"), move |row| {
        let ([a, _], _) = links();
        Posed::apart(&a, &cuboid(Vector3::new(0.4, 0.6, 0.025)), 0.5, count).race_distance(row);
    });
}

fn in_a_room(rows: &mut Workloads) {
    let link = |(_, rings, segments): Size| Link::new(rings, segments, &mut Random::new("a link in a room"));
    for size @ (label, ..) in [COARSE, FINE] {
        rows.add(format!("robot/{label}-voxels/within"), move |row| room::within(row, &mesh(&link(size))));
    }
    rows.add("robot/hull-voxels/within", move |row| room::within(row, &hull(&link(COARSE))));
    rows.add("robot/cylinder-voxels/within", |row| room::within(row, &cylinder(0.15, 0.05)));
}

/// The shapes that stand in for links in many robot descriptions.
fn primitives(rows: &mut Workloads) {
    const POSES: usize = 2048;
    let parts = || {
        let mut random = Random::new("primitive links");
        let mut length = |low, high| f64::from(random.between(low, high));
        let cylinders = [(); 2].map(|()| cylinder(length(0.08, 0.12), length(0.05, 0.07)));
        (cylinders, sphere(length(0.05, 0.07)))
    };
    rows.add("robot/cylinder-cylinder/distance", move |row| {
        let ([a, b], _) = parts();
        Posed::apart(&a, &b, 0.3, POSES).race_distance(row);
    });
    rows.add("robot/cylinder-sphere/distance", move |row| {
        let ([a, _], ball) = parts();
        Posed::apart(&a, &ball, 0.3, POSES).race_distance(row);
    });
}

/// The distances of several pairs of hulls at each step of a smooth motion. The motion is a closed loop, so
/// that what a side keeps for a pair is as good at the start of a pass as anywhere.
fn trajectory(row: Row) {
    const PAIRS: usize = 16;
    const STEPS: usize = 256;
    let mut random = Random::new("trajectory");
    let hulls: Vec<_> = (0..PAIRS).map(|_| [(); 2].map(|()| hull(&Link::new(24, 16, &mut random)))).collect();
    let paths = hulls.iter().map(|[a, b]| {
        let [frame, start_a, start_b] = [0.5, 0.0, 0.0].map(|reach| random_pose(reach, &mut random));
        // The first hull rocks in place while the second circles it, some 1 cm and 25 mrad a step.
        let poses = (0..STEPS).map(|step| {
            let angle = TAU * step as f64 / STEPS as f64;
            let rocking = Pose::rotation(Vector3::x() * 0.5 * angle.sin());
            let orbit = Pose::rotation(Vector3::z() * angle) * Pose::translation(0.4, 0.0, 0.1 * angle.cos());
            [frame * rocking * start_a, frame * orbit * start_b]
        });
        Posed::new(a, b, poses)
    });
    let paths: Vec<_> = paths.collect();

    let mut states = vec![PairCache::default(); PAIRS];
    let mut warm: Vec<_> = hulls.iter().map(|[a, b]| coal::Pair::warm(&a.coal, &b.coal)).collect();
    let mut cold: Vec<_> = hulls.iter().map(|[a, b]| coal::Pair::cold(&a.coal, &b.coal)).collect();
    let sides = vec![
        Side::new("ours", |i| {
            let (a, b) = &paths[i % PAIRS].ours[i / PAIRS];
            let found = a.contact_cached(b, f64::INFINITY, &mut states[i % PAIRS]);
            Answer::distance(found.map_or(0.0, |found| (-found.depth).max(0.0)))
        }),
        Side::new("coal warm", |i| warm[i % PAIRS].distance(&paths[i % PAIRS].coal_poses[i / PAIRS]))
            .only_if(IS_LINKED),
        Side::new("coal cold", |i| cold[i % PAIRS].distance(&paths[i % PAIRS].coal_poses[i / PAIRS]))
            .only_if(IS_LINKED),
        Side::new("parry", |i| paths[i % PAIRS].parry_distance(i / PAIRS)),
    ];
    row.in_order().of_distances().run(PAIRS * STEPS, sides);
}
