use geom_core::Error;
use geom_core::internal::{V, check};

/// The most vertices that one curved shape gets.
pub const MOST_VERTICES: usize = 1 << 20;

/// A box's corner has one bit for each axis on whose positive side it is. The faces go −x, +x, −y and so on.
pub const BOX_FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

#[derive(Default)]
pub struct Surface {
    pub points: Vec<V>,
    pub triangles: Vec<[u32; 3]>,
}

impl Surface {
    pub fn mapped(mut self, map: impl Fn(&V) -> V) -> Self {
        self.points.iter_mut().for_each(|point| *point = map(point));
        self
    }

    pub fn append(&mut self, other: Self) -> Result<(), Error> {
        check::index("the number of vertices", self.points.len() + other.points.len(), u32::MAX as usize)?;
        let first = self.points.len() as u32;
        self.triangles.extend(other.triangles.iter().map(|triangle| triangle.map(|corner| first + corner)));
        self.points.extend(other.points);
        Ok(())
    }
}
