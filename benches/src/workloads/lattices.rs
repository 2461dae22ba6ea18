//! The terrain as a height field and as voxels, of about a million cells each.

use super::T;
use super::math::{Point, Vector};
use super::meshes::on_terrain;
use super::parry_crate::math::IVector;
use super::parry_crate::shape as parry_shape;
use super::parry_crate::utils::Array2;
use super::peers::parry;
use super::random::Random;
use geom_engine::prelude::*;

/// The side of a cell.
const STEP: T = 0.5;

/// A ground around the origin, in our form and in parry's.
pub trait Lattice: RayCast<Scalar = T> + Sized + 'static {
    const NAME: &str;
    /// The cells along x and along z.
    const SIDE: i32;
    const CELLS: usize;
    type Parry: parry_shape::Shape;

    fn ours() -> Self;
    fn parry() -> Self::Parry;

    /// The same set, as a mesh of ours.
    fn mesh(&self) -> Option<TriMesh<T>> {
        None
    }

    /// A random point at a height above the ground, well away from its border.
    fn above(height: T, random: &mut Random) -> Point {
        let reach = Self::SIDE as T * STEP / 2.0 - 15.0;
        on_terrain(random.between(-reach, reach), random.between(-reach, reach)) + Vector::y() * height
    }
}

/// Row by row.
fn vertices(side: i32) -> impl Iterator<Item = [i32; 2]> {
    (-side / 2..=side / 2).flat_map(move |j| (-side / 2..=side / 2).map(move |i| [i, j]))
}

fn height([i, j]: [i32; 2]) -> T {
    on_terrain(i as T * STEP, j as T * STEP).y
}

impl Lattice for HeightField<T> {
    const NAME: &str = "field";
    const SIDE: i32 = 1024;
    const CELLS: usize = 1024 * 1024;
    type Parry = parry_shape::HeightField;

    fn ours() -> Self {
        let mut heights: Vec<_> = vertices(Self::SIDE).map(height).collect();
        heights.shrink_to_fit();
        let field = Self::new(Self::SIDE as usize + 1, heights, Vector2::repeat(STEP)).unwrap();
        field.translated(&(Vector::new(-0.5, 0.0, -0.5) * Self::SIDE as T * STEP))
    }

    /// Its heights go column by column.
    fn parry() -> Self::Parry {
        let mut heights: Vec<_> = vertices(Self::SIDE).map(|[j, i]| height([i, j])).collect();
        heights.shrink_to_fit();
        let (side, width) = (Self::SIDE as usize + 1, Self::SIDE as T * STEP);
        Self::Parry::new(Array2::new(side, side, heights), parry::vector(&Vector::new(width, 1.0, width)))
    }

    fn mesh(&self) -> Option<TriMesh<T>> {
        Some(self.to_mesh())
    }
}

/// The top 16 cells under the terrain.
pub fn crust(side: i32) -> impl Iterator<Item = [i32; 3]> {
    vertices(side).filter(move |column| !column.contains(&(side / 2))).flat_map(|[i, j]| {
        let top = (height([i, j]) / STEP).floor() as i32;
        (top - 16..top).map(move |k| [i, k, j])
    })
}

pub fn parry_cell(cell: [i32; 3]) -> IVector {
    IVector::from(cell.map(Into::into))
}

pub fn our_voxels(cells: impl Iterator<Item = [i32; 3]>) -> Voxels<T> {
    Voxels::new(Vector::repeat(STEP), cells).unwrap()
}

pub fn parry_voxels(cells: impl Iterator<Item = [i32; 3]>) -> parry_shape::Voxels {
    parry_shape::Voxels::new(parry::vector(&Vector::repeat(STEP)), &cells.map(parry_cell).collect::<Vec<_>>())
}

impl Lattice for Voxels<T> {
    const NAME: &str = "voxels";
    const SIDE: i32 = 256;
    const CELLS: usize = 256 * 256 * 16;
    type Parry = parry_shape::Voxels;

    fn ours() -> Self {
        our_voxels(crust(Self::SIDE))
    }

    fn parry() -> Self::Parry {
        parry_voxels(crust(Self::SIDE))
    }
}
