//! The surface of voxels.

use super::surface::{BOX_FACES, Surface};
use geom_core::internal::{V, check};
use geom_core::{Error, Real};
use geom_shapes::Voxels;
use std::collections::HashMap;

/// Two triangles for each face that no other cell covers, in the voxels' own frame. Faces share their corners.
pub fn surface<T: Real>(voxels: &Voxels<T>) -> Result<Surface, Error> {
    let mut surface = Surface::default();
    let mut numbers = HashMap::new();
    for cell in voxels.cells() {
        let bounds = voxels.cell_bounds(cell);
        for (face, corners) in BOX_FACES.iter().enumerate() {
            let mut beyond = cell;
            beyond[face / 2] += [-1, 1][face % 2];
            if voxels.contains_cell(beyond) {
                continue;
            }
            check::index("the number of vertices", surface.points.len() + corners.len(), u32::MAX as usize)?;
            let [a, b, c, d] = corners.map(|bits| {
                let side = |axis: usize| (bits >> axis & 1) as usize;
                *numbers.entry([0, 1, 2].map(|axis| cell[axis] + side(axis) as i32)).or_insert_with(|| {
                    surface
                        .points
                        .push(V::from_fn(|axis, _| T::widen([bounds.min, bounds.max][side(axis)][axis])));
                    surface.points.len() as u32 - 1
                })
            });
            surface.triangles.extend([[a, b, c], [a, c, d]]);
        }
    }
    Ok(surface)
}
