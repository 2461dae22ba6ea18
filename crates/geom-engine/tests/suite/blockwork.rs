//! Shapes made of whole cells, in each of the forms that a user might give them.

use crate::helpers::*;
use geom_engine::prelude::*;

pub const CELL: f64 = 0.5;

pub type Cell = [i32; 3];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Walls {
    Mesh,
    OneSided,
    SolidMesh,
    Compound,
    Voxels,
    Scene,
}

pub const WALLS: [Walls; 6] =
    [Walls::Mesh, Walls::OneSided, Walls::SolidMesh, Walls::Compound, Walls::Voxels, Walls::Scene];

/// From one corner up to another.
pub fn cells_between([min, max]: [Cell; 2]) -> impl Iterator<Item = Cell> {
    let along = move |axis: usize| min[axis]..max[axis];
    along(0).flat_map(move |x| along(1).flat_map(move |y| along(2).map(move |z| [x, y, z])))
}

/// The faces around some cells of a `side`, which face out of them or in.
pub fn skin(cells: &[Cell], side: f64, faces_out: bool) -> Vec<[V; 3]> {
    let mut triangles = Vec::new();
    for cell in cells {
        for (axis, end) in (0..3).flat_map(|axis| [(axis, 0), (axis, 1)]) {
            let mut neighbour = *cell;
            neighbour[axis] += 2 * end - 1;
            if !cells.contains(&neighbour) {
                let corner = (V::from(cell.map(f64::from)) + V::ith(axis, f64::from(end))) * side;
                let turns = if (end == 1) == faces_out { [1, 2] } else { [2, 1] };
                let [u, w] = turns.map(|turn| V::ith((axis + turn) % 3, side));
                triangles
                    .extend([[corner, corner + u, corner + u + w], [corner, corner + u + w, corner + w]]);
            }
        }
    }
    triangles
}

pub fn mesh_of<T: Real>(triangles: &[[V; 3]], is_solid: bool) -> TriMesh<T> {
    let vertices: Vec<_> = triangles.as_flattened().iter().map(|vertex| vertex.map(T::of).into()).collect();
    let indices: Vec<_> = (0..triangles.len() as u32).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    if is_solid { TriMesh::new_solid(vertices, indices) } else { TriMesh::new(vertices, indices) }.unwrap()
}

/// Some cells under a pose. A scene of one shape stands for that shape.
pub struct Blockwork<T: Real>(Scene<AnyShape<T>>);

impl<T: Real> Blockwork<T> {
    /// The meshes are made of `triangles`.
    pub fn new(cells: &[Cell], triangles: &[[V; 3]], walls: Walls, pose: &Isometry3<f64>) -> Self {
        let blocks =
            cells.iter().map(|cell| level_block(cell.map(|i| (f64::from(i) + 0.5) * CELL), [0.5 * CELL; 3]));
        let shapes: Vec<AnyShape<T>> = match walls {
            Walls::Mesh => vec![mesh_of(triangles, false).into()],
            Walls::OneSided => vec![OneSidedMesh::new(mesh_of(triangles, false)).into()],
            Walls::SolidMesh => vec![mesh_of(triangles, true).into()],
            Walls::Compound => vec![Compound::new(blocks).unwrap().into()],
            Walls::Voxels => vec![Voxels::new(Vector3::repeat(T::of(CELL)), cells.to_vec()).unwrap().into()],
            Walls::Scene => blocks.map(AnyShape::from).collect(),
        };
        let mut scene = Scene::new();
        scene.insert_many(shapes.iter().map(|shape| shape.transformed(&narrowed(pose)))).unwrap();
        Self(scene)
    }

    fn alone(&self) -> Option<&AnyShape<T>> {
        self.0.iter().next().filter(|_| self.0.len() == 1).map(|(_, shape)| shape)
    }

    /// One that ignores leaving, about the origin of `placed`.
    pub fn sweep(
        &self,
        call: Call,
        body: &AnyShape<T>,
        placed: &Isometry3<f64>,
        [way, turn]: [V; 2],
        margin: f64,
    ) -> Option<Impact<T>> {
        let (body, way) = (body.transformed(&narrowed(placed)), way.map(T::of));
        let motion = RigidMotion::new(placed.translation.vector.map(T::of).into(), way, turn.map(T::of));
        let options = SweepOptions::default().with_margin(T::of(margin)).ignoring_leaving();
        match (call, self.alone()) {
            (Call::Straight, Some(shape)) => body.sweep_with(&way, shape, options),
            (Call::Straight, None) | (Call::StraightInScene, _) => {
                self.0.sweep(&body, &way, options).map(|found| found.hit)
            }
            (Call::Turning, Some(shape)) => {
                body.sweep_turning(&motion, shape, &RigidMotion::still(), options).unwrap()
            }
            (Call::Turning, None) => {
                self.0.sweep_turning(&body, &motion, options).unwrap().map(|found| found.hit)
            }
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Call {
    Straight,
    /// Even if that holds only one shape.
    StraightInScene,
    Turning,
}

pub fn narrowed<T: Real>(pose: &Isometry3<f64>) -> Isometry3<T> {
    let rotation = UnitQuaternion::new_unchecked(pose.rotation.coords.map(T::of).into());
    Isometry3::from_parts(pose.translation.vector.map(T::of).into(), rotation)
}

/// As things are built, and turned so that nothing lines up in floating point.
pub fn poses() -> [Isometry3<f64>; 2] {
    [Isometry3::identity(), Isometry3::new(V::new(0.3, -0.7, 0.2), V::new(0.4, 0.5, -0.3))]
}
