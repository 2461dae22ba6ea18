//! Manifolds, sweeps and a mesh of 200,000 triangles.

use super::peer::{ToPeer, point, pose, vector};
use super::random::{Random, drawn, pairs};
use super::*;
use geom_engine::prelude::*;
use parry::query::{self, ContactManifold, PointQuery, RayCast as PeerRayCast, details};

const AROUND: u32 = 500;
const ACROSS: u32 = 200;
const TRIANGLES: usize = (2 * AROUND * ACROSS) as usize;

/// A bumpy ring, about 8 wide.
fn ring() -> (Vec<Point3<T>>, Vec<[u32; 3]>) {
    let vertex = |index: u32| {
        let [u, v] = [(index / ACROSS) as T / AROUND as T, (index % ACROSS) as T / ACROSS as T]
            .map(|turns| turns * T::of(std::f64::consts::TAU));
        let tube = 1.0 + 0.15 * (9.0 * u).sin() * (5.0 * v).cos();
        Point3::new((3.0 + tube * v.cos()) * u.cos(), tube * v.sin(), (3.0 + tube * v.cos()) * u.sin())
    };
    let cell = |index: u32| {
        let at = |i: u32, j: u32| (index / ACROSS + i) % AROUND * ACROSS + (index + j) % ACROSS;
        [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]
    };
    ((0..AROUND * ACROSS).map(vertex).collect(), (0..AROUND * ACROSS).flat_map(cell).collect())
}

fn meshes() -> (TriMesh<T>, parry::shape::TriMesh) {
    let (points, triangles) = ring();
    let theirs =
        parry::shape::TriMesh::new(points.iter().copied().map(point).collect(), triangles.clone()).unwrap();
    (TriMesh::new(points, triangles).unwrap(), theirs)
}

fn build() -> Contest {
    let ((points, triangles), (peer_points, peer_triangles)) = (ring(), ring());
    let peer_points: Vec<_> = peer_points.into_iter().map(point).collect();
    let peer = move || {
        parry::shape::TriMesh::new(peer_points.clone(), peer_triangles.clone()).unwrap().num_triangles()
    };
    Contest {
        ours: Box::new(move || TriMesh::new(points.clone(), triangles.clone()).unwrap().triangles().len()),
        peers: vec![Box::new(peer)],
    }
}

/// These passes keep their order, which is what makes rays coherent. They are too long to be learnt.
fn rays(rays: Vec<Ray<T>>) -> Contest {
    let ((ours, theirs), peer_rays) = (meshes(), rays.iter().map(Ray::to_peer).collect::<Vec<_>>());
    let peer = move || {
        peer_rays.iter().filter(|ray| kept(theirs.cast_local_ray_and_get_normal(ray, T::MAX, true))).count()
    };
    Contest {
        ours: Box::new(move || rays.iter().filter(|ray| kept(ours.ray_cast(ray, T::INFINITY))).count()),
        peers: vec![Box::new(peer)],
    }
}

fn box_manifolds() -> Contest {
    let (pairs, mut found, mut manifold) =
        (pairs(0.5, |r| (r.obb(), r.obb())), Vec::new(), ContactManifold::<(), ()>::new());
    let peer = peer_pass(&pairs, move |a, b| {
        manifold.points.clear();
        details::contact_manifold_cuboid_cuboid(&a.to(b), &a.shape, &b.shape, 0.0, &mut manifold);
        black_box(&manifold).points.iter().any(|point| point.dist <= 0.0)
    });
    let ours = our_pass(&pairs, move |a, b| {
        a.manifolds(b, 0.0, &mut found);
        !black_box(&found).is_empty()
    });
    Contest { ours, peers: vec![peer] }
}

pub fn all() -> Vec<Workload> {
    const SIDE: usize = 256;
    vec![
        row("manifold: OBB–OBB", 3.0, box_manifolds),
        row("sweep: capsule–OBB", None, || {
            let (motion, options) =
                (Vector3::new(6.0, 0.0, 0.0), query::ShapeCastOptions::with_max_time_of_impact(1.0));
            let pairs = drawn(1.2, |r| (r.capsule().translated(&(motion * -0.6)), r.obb()));
            let peer = peer_pass(&pairs, move |capsule, obb| {
                kept(details::cast_shapes_support_map_support_map(
                    &obb.pose,
                    vector(&-motion),
                    capsule,
                    &obb.shape,
                    options,
                ))
            });
            Contest {
                ours: our_pass(&pairs, move |capsule, obb| kept(capsule.sweep(&motion, obb))),
                peers: vec![peer],
            }
        }),
        workload("mesh: build", "parry", Some(1.0), TRIANGLES, build),
        workload("mesh: random rays", "parry", Some(2.0), SIDE * SIDE, || {
            let mut random = Random::new(3.0);
            rays((0..SIDE * SIDE).map(|_| random.ray()).collect())
        }),
        workload("mesh: coherent rays", "parry", Some(2.0), SIDE * SIDE, || {
            let eye = Point3::new(0.0, 7.0, -7.0);
            let pixel = |i: usize| {
                Point3::new((i % SIDE) as T, 0.0, (i / SIDE) as T) * (9.0 / SIDE as T)
                    - Vector3::new(4.5, 0.0, 4.5)
            };
            rays((0..SIDE * SIDE).map(|i| Ray::new(eye, (pixel(i) - eye).normalize()).unwrap()).collect())
        }),
        row("mesh: closest point", 2.0, || {
            let ((ours, theirs), points) = (meshes(), drawn(4.5, Random::point));
            let peer = shuffled(points.iter().map(Point3::to_peer).collect(), move |point| {
                black_box(theirs.project_local_point(*point, false)).point.y > 0.0
            });
            Contest {
                ours: shuffled(points, move |point| black_box(ours.closest_point(point)).y > 0.0),
                peers: vec![peer],
            }
        }),
        workload("mesh: mesh–mesh", "parry", Some(2.0), 256, || {
            let (ours, theirs) = meshes();
            let poses = &drawn(5.5, |r| Isometry3::from_parts(r.point().into(), r.rotation()))[..256];
            let peer_poses =
                poses.iter().map(|own| pose(own.translation.vector.into(), own.rotation)).collect();
            let peer = shuffled(peer_poses, move |pose| {
                query::intersection_test(&Default::default(), &theirs, pose, &theirs).unwrap().intersecting
            });
            Contest {
                ours: shuffled(poses.iter().map(|pose| ours.with_pose(pose)).collect(), move |moved| {
                    ours.intersects(moved)
                }),
                peers: vec![peer],
            }
        }),
    ]
}
