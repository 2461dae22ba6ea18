//! Two meshes of 200,000 triangles, in the form of every library.

use super::math::{Point, TAU, Vector};
use super::peers::{box3d, embree, jolt, obvhs, parry};
use super::random::Random;
use super::{T, parry_crate};
use geom_engine::TriMesh;

/// The triangles in a leaf of Jolt's meshes: few for the queries, and its default for the size and the build.
pub const JOLT_QUERY_LEAF: u32 = 4;
pub const JOLT_DEFAULT_LEAF: u32 = 8;

pub struct MeshData {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl MeshData {
    /// Rolling ground of 200 by 125 m, in cells of 0.5 m.
    pub fn terrain() -> Self {
        let (columns, rows) = (400, 250);
        let stride = columns + 1;
        let vertex = |i: u32| on_terrain((i % stride) as T * 0.5 - 100.0, (i / stride) as T * 0.5 - 62.5);
        let cell = |i: u32| {
            let corner = i / columns * stride + i % columns;
            [[corner, corner + stride, corner + 1], [corner + 1, corner + stride, corner + stride + 1]]
        };
        Self {
            vertices: (0..stride * (rows + 1)).map(vertex).collect(),
            triangles: (0..columns * rows).flat_map(cell).collect(),
        }
    }

    /// A bumpy torus about the y axis, some 8 m across.
    pub fn ring() -> Self {
        let (around, across) = (500, 200);
        let vertex = |i: u32| {
            let u = (i / across) as T / around as T * TAU;
            let v = (i % across) as T / across as T * TAU;
            let tube = 1.0 + 0.15 * (9.0 * u).sin() * (5.0 * v).cos();
            let radius = 3.0 + tube * v.cos();
            Point::new(radius * u.cos(), tube * v.sin(), radius * u.sin())
        };
        let cell = |i: u32| {
            let at = |du: u32, dv: u32| (i / across + du) % around * across + (i + dv) % across;
            [[at(0, 0), at(0, 1), at(1, 1)], [at(0, 0), at(1, 1), at(1, 0)]]
        };
        Self {
            vertices: (0..around * across).map(vertex).collect(),
            triangles: (0..around * across).flat_map(cell).collect(),
        }
    }

    pub fn ours(&self) -> TriMesh<T> {
        TriMesh::new(self.vertices.clone(), self.triangles.clone()).unwrap()
    }
}

pub fn on_terrain(x: T, z: T) -> Point {
    let hills = 4.0 * (0.05 * x).sin() * (0.07 * z).cos();
    let ridges = 0.6 * (0.31 * x + 0.2 * z).sin();
    let bumps = 0.08 * (1.7 * x).sin() * (1.3 * z).cos();
    Point::new(x, hills + ridges + bumps, z)
}

/// A random point at a height above the terrain, well away from its border.
pub fn above_terrain(height: T, random: &mut Random) -> Point {
    on_terrain(random.between(-85.0, 85.0), random.between(-50.0, 50.0)) + Vector::y() * height
}

pub struct Meshes {
    pub ours: TriMesh<T>,
    pub parry: parry_crate::shape::TriMesh,
    pub jolt: jolt::Shape,
    pub embree: embree::Mesh,
    pub embree_robust: embree::Mesh,
    pub embree_sse2: embree::Mesh,
    pub obvhs: obvhs::Mesh,
    pub box3d: box3d::Mesh,
}

impl Meshes {
    /// Built when a row first needs it, and kept for the others.
    pub fn terrain() -> &'static Self {
        thread_local!(static TERRAIN: &'static Meshes = Meshes::kept(&MeshData::terrain()));
        TERRAIN.with(|meshes| *meshes)
    }

    /// Built when a row first needs it, and kept for the others.
    pub fn ring() -> &'static Self {
        thread_local!(static RING: &'static Meshes = Meshes::kept(&MeshData::ring()));
        RING.with(|meshes| *meshes)
    }

    fn kept(data: &MeshData) -> &'static Self {
        Box::leak(Box::new(Self::new(data)))
    }

    fn new(data: &MeshData) -> Self {
        Self {
            ours: data.ours(),
            parry: parry::mesh(data),
            jolt: jolt::Shape::mesh(data, JOLT_QUERY_LEAF),
            embree: embree::Mesh::new(data, embree::Options::default()),
            embree_robust: embree::Mesh::new(data, embree::ROBUST),
            embree_sse2: embree::Mesh::new(data, embree::Options { sse2_only: true, ..embree::ROBUST }),
            obvhs: obvhs::Mesh::new(data, obvhs::BvhBuildParams::medium_build()),
            box3d: box3d::Mesh::new(data),
        }
    }
}
