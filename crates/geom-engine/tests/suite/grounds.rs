//! Grounds, and bodies to put on them.

use crate::custom::brick_like;
use crate::helpers::*;
use fastrand::Rng;
use geom_engine::prelude::*;

pub fn between(rng: &mut Rng, low: f64, high: f64) -> f64 {
    low + (high - low) * rng.f64()
}

/// A turn by up to about `angle` about any axis.
pub fn any_turn<T: Real>(rng: &mut Rng, angle: f64) -> UnitQuaternion<T> {
    let [x, y, z] = [(); 3].map(|()| between(rng, -angle, angle));
    turn(x, y, z)
}

pub fn mesh<T: Real>(points: &[[f64; 3]], triangles: &[[u32; 3]]) -> TriMesh<T> {
    TriMesh::new(points.iter().map(|&[x, y, z]| p(x, y, z)).collect(), triangles.to_vec()).unwrap()
}

/// `cells` × `cells` squares around the origin, whose fronts face up.
pub fn grid<T: Real>(cells: u32, spacing: f64, mut height: impl FnMut(f64, f64) -> f64) -> TriMesh<T> {
    let row = cells + 1;
    let along = |i: u32| (f64::from(i) - f64::from(cells) / 2.0) * spacing;
    let vertex = |k: u32| [along(k % row), height(along(k % row), along(k / row)), along(k / row)];
    let points: Vec<_> = (0..row * row).map(vertex).collect();
    let corners = (0..cells * cells).map(|cell| cell / cells * row + cell % cells);
    let triangles: Vec<_> =
        corners.flat_map(|k| [[k, k + row, k + row + 1], [k, k + row + 1, k + 1]]).collect();
    mesh(&points, &triangles)
}

pub fn flat_grid<T: Real>(cells: u32, spacing: f64) -> TriMesh<T> {
    grid(cells, spacing, |_, _| 0.0)
}

/// Rolling hills, with noise of `roughness` times the spacing.
pub fn hills<T: Real>(rng: &mut Rng, spacing: f64, roughness: f64) -> TriMesh<T> {
    let noise = roughness * spacing;
    grid((10.0 / spacing) as u32, spacing, |x, z| {
        0.3 * x.sin() * (0.8 * z).cos() + between(rng, -noise, noise)
    })
}

/// The same triangles, with no vertex shared.
pub fn soup<T: Real>(mesh: &TriMesh<T>) -> TriMesh<T> {
    let points =
        mesh.triangles().as_flattened().iter().map(|&corner| mesh.vertices()[corner as usize]).collect();
    let triangles = (0..mesh.triangles().len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    TriMesh::new(points, triangles).unwrap()
}

/// Each triangle cut into four.
pub fn subdivided<T: Real>(mesh: &TriMesh<T>) -> TriMesh<T> {
    let quarters = mesh.triangles().iter().flat_map(|triangle| {
        let [a, b, c] = triangle.map(|corner| mesh.vertices()[corner as usize]);
        let [ab, bc, ca] =
            [[a, b], [b, c], [c, a]].map(|[from, to]| Point3::from((from.coords + to.coords) * T::of(0.5)));
        [a, ab, ca, ab, b, bc, ca, bc, c, ab, bc, ca]
    });
    let triangles = (0..4 * mesh.triangles().len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    TriMesh::new_solid(quarters.collect(), triangles).unwrap()
}

/// Cubes of side 1 whose tops are the plane y = 0, `count` along each side.
pub fn tiles<T: Real>(count: i32) -> Vec<AnyShape<T>> {
    let middle = |i: i32| f64::from(i - count / 2) + 0.5;
    (0..count * count)
        .map(|k| level_block([middle(k % count), -0.5, middle(k / count)], [0.5; 3]).into())
        .collect()
}

pub fn box_corners<T: Real>(min: [f64; 3], max: [f64; 3]) -> Vec<Point3<T>> {
    (0..8).map(|k| [0, 1, 2].map(|i| T::of(if k >> i & 1 == 0 { min[i] } else { max[i] })).into()).collect()
}

pub fn solid_of<T: Real>(hull: &ConvexHull<T>) -> TriMesh<T> {
    TriMesh::new_solid(hull.vertices().to_vec(), hull.triangles().to_vec()).unwrap().with_pose(&hull.pose())
}

pub fn solid_box<T: Real>(min: [f64; 3], max: [f64; 3]) -> TriMesh<T> {
    solid_of(&ConvexHull::new(&box_corners(min, max)).unwrap())
}

/// A hull of `count` points on an ellipsoid.
pub fn pebble<T: Real>(count: u32, radii: [f64; 3]) -> ConvexHull<T> {
    let on_surface = |direction: V| direction.component_mul(&V::from(radii)).map(T::of).into();
    ConvexHull::new(&sample_directions(count).map(on_surface).collect::<Vec<_>>()).unwrap()
}

pub fn table<T: Real>() -> Compound<T> {
    let leg = |[x, z]: [f64; 2]| level_block([x, -0.05, z], [0.04, 0.3, 0.04]);
    let legs = [[-0.5, -0.3], [-0.5, 0.3], [0.5, 0.3], [0.5, -0.3]].map(leg);
    Compound::new(legs.into_iter().chain([level_block([0.0, 0.3, 0.0], [0.6, 0.05, 0.4])])).unwrap()
}

/// Bodies around the origin: stout, long, thin, compound and mesh ones.
pub fn bodies<T: Real>() -> Vec<(&'static str, AnyShape<T>)> {
    let (low, high) = (p::<T>(0.0, -0.4, 0.0), p(0.0, 0.4, 0.0));
    let cube = solid_box([-0.4; 3], [0.4; 3]);
    vec![
        ("ball", ball([0.0; 3], 0.4).into()),
        ("box", level_block([0.0; 3], [0.5, 0.3, 0.4]).into()),
        ("plank", level_block([0.0; 3], [1.5, 0.02, 0.15]).into()),
        ("pole", Capsule::new(p(-1.5, 0.0, 0.0), p(1.5, 0.0, 0.0), T::of(0.03)).unwrap().into()),
        ("capsule", Capsule::new(low, high, T::of(0.3)).unwrap().into()),
        ("cylinder", Cylinder::new(low, high, T::of(0.3)).unwrap().into()),
        ("cone", Cone::new(high, low, T::of(0.3)).unwrap().into()),
        ("hull", pebble(24, [0.5, 0.3, 0.4]).into()),
        ("custom box", brick_like(&level_block([0.0; 3], [0.3; 3])).into()),
        ("table", table().into()),
        ("fine cube mesh", subdivided(&subdivided(&cube)).into()),
        ("cube mesh", cube.into()),
        ("round mesh", solid_of(&pebble(80, [0.5, 0.3, 0.4])).into()),
    ]
}

/// A body turned, and moved along `heading` from `start` until it touches the ground.
pub fn lowered<T: Real>(
    body: &AnyShape<T>,
    start: Isometry3<T>,
    heading: V,
    ground: &AnyShape<T>,
) -> AnyShape<T> {
    let raised = body.transformed(&start);
    let fall = (heading * 16.0).map(T::of);
    raised.translated(&(fall * raised.sweep(&fall, ground).unwrap().time))
}

/// The length of the diagonal of the bounds.
pub fn size_of_body<T: Real>(body: &AnyShape<T>) -> f64 {
    distance_between(&body.bounds().min, &body.bounds().max)
}

pub fn depth_of<T: Real>(manifolds: &[Manifold<T>]) -> f64 {
    manifolds.iter().flat_map(Manifold::points).map(|point| T::widen(point.depth)).fold(f64::MIN, f64::max)
}

/// The parts, the normal and the depths of each manifold, for a message.
pub fn summary<T: Real>(manifolds: &[Manifold<T>]) -> String {
    let line = |manifold: &Manifold<T>| {
        let depths: Vec<_> = manifold.points().iter().map(|point| point.depth).collect();
        format!(
            "\n{:?} {:?} {depths:?}",
            [manifold.part_a, manifold.part_b].map(|part| [part.index, part.inner]),
            manifold.normal
        )
    };
    manifolds.iter().map(line).collect()
}
