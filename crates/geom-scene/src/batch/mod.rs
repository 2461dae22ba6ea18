mod kernel;
mod lanes;
mod packing;
mod run;
#[cfg(test)]
mod tests;

pub use packing::BatchShape;

use alloc::vec::Vec;
use geom_core::internal::{check, simd::best_level};
use geom_core::{Error, Real};
use geom_shapes::AsShapeRef;
use kernel::MOST_COMPONENTS;
use packing::{BLOCK, Row};

/// Up to 2³² spheres, AABBs or OBBs, packed by component for SIMD. Its answers always equal the scalar ones.
///
/// With `std`, the instruction set is chosen at run time.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let balls = (0..100).map(|i| Sphere::new(Point3::new(i as f32, 0.0, 0.0), 0.5));
/// let batch = balls.collect::<Result<Batch<_>, _>>()?;
/// let mut indices = Vec::new();
/// batch.intersecting(&Point3::new(41.5, 0.0, 0.0), &mut indices);
/// assert_eq!(indices, [41, 42]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct Batch<S: BatchShape> {
    /// The stored numbers, which the exact path needs.
    shapes: Vec<S>,
    /// Block after block, each with one row for each component.
    rows: Vec<Row<S::Scalar>>,
}

impl<T: Real, S: BatchShape<Scalar = T>> Batch<S> {
    /// An empty batch.
    pub fn new() -> Self {
        Self { shapes: Vec::new(), rows: Vec::new() }
    }

    /// The number of shapes.
    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    /// Whether there are no shapes.
    pub fn is_empty(&self) -> bool {
        self.shapes.is_empty()
    }

    /// The shapes, in order.
    pub fn shapes(&self) -> &[S] {
        &self.shapes
    }

    /// Removes every shape, and keeps the memory.
    pub fn clear(&mut self) {
        self.shapes.clear();
        self.rows.clear();
    }

    /// Adds a shape at the end.
    pub fn push(&mut self, shape: S) {
        if self.len().is_multiple_of(BLOCK) {
            self.rows.resize(self.rows.len() + S::COMPONENTS, Row([T::zero(); BLOCK]));
        }
        self.pack(self.len(), &shape);
        self.shapes.push(shape);
    }

    /// Overwrites the shape at `index`, and returns the old one.
    ///
    /// # Errors
    /// If `index` is past the end.
    pub fn replace(&mut self, index: usize, shape: S) -> Result<S, Error> {
        check::index("index", index, self.len())?;
        self.pack(index, &shape);
        Ok(core::mem::replace(&mut self.shapes[index], shape))
    }

    fn pack(&mut self, index: usize, shape: &S) {
        let rows = &mut self.rows[index / BLOCK * S::COMPONENTS..][..S::COMPONENTS];
        for (row, value) in rows.iter_mut().zip(S::components(shape)) {
            row.0[index % BLOCK] = value;
        }
    }

    /// Fills `indices` with the positions of the shapes that meet `shape`, ascending.
    ///
    /// A point, ray, plane, half-space, sphere, AABB or OBB runs on SIMD; any other shape one by one.
    pub fn intersecting(&self, shape: &impl AsShapeRef<T>, indices: &mut Vec<u32>) {
        self.intersecting_at(best_level(), shape.as_shape_ref(), indices);
    }

    /// Fills `hits` with whether each shape meets the one at the same position in `other`.
    ///
    /// # Errors
    /// If the batches differ in length. `hits` is then empty.
    pub fn intersects_each<O: BatchShape<Scalar = T>>(
        &self,
        other: &Batch<O>,
        hits: &mut Vec<bool>,
    ) -> Result<(), Error> {
        check::same_length(self.len(), other.len()).inspect_err(|_| hits.clear())?;
        self.intersects_each_at(best_level(), other, hits);
        Ok(())
    }
}

impl<S: BatchShape> Default for Batch<S> {
    fn default() -> Self {
        Self::new()
    }
}

impl<T: Real, S: BatchShape<Scalar = T>> Extend<S> for Batch<S> {
    fn extend<I: IntoIterator<Item = S>>(&mut self, shapes: I) {
        let mut shapes = shapes.into_iter();
        let to_fill_block = self.len().next_multiple_of(BLOCK) - self.len();
        shapes.by_ref().take(to_fill_block).for_each(|shape| self.push(shape));
        let first = self.len();
        self.shapes.extend(shapes);
        self.rows.reserve((self.len() - first).div_ceil(BLOCK) * S::COMPONENTS);
        for block in self.shapes[first..].chunks(BLOCK) {
            let mut rows = [Row([T::zero(); BLOCK]); MOST_COMPONENTS];
            for (lane, shape) in block.iter().enumerate() {
                for (row, value) in rows.iter_mut().zip(S::components(shape)).take(S::COMPONENTS) {
                    row.0[lane] = value;
                }
            }
            self.rows.extend_from_slice(&rows[..S::COMPONENTS]);
        }
    }
}

impl<S: BatchShape> FromIterator<S> for Batch<S> {
    fn from_iter<I: IntoIterator<Item = S>>(shapes: I) -> Self {
        let mut batch = Self::new();
        batch.extend(shapes);
        batch
    }
}
