use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;
use geom_bvh::Bvh;
use geom_core::{Real, Shape};
use nalgebra::Point3;

/// For each point, the index of the first that is at exactly the same place.
pub(super) fn first_equal<T: Real>(points: &[Point3<T>]) -> Vec<u32> {
    // Adding zero makes the two zeros one.
    let mut keyed: Vec<_> = points
        .iter()
        .map(|point| [point.x, point.y, point.z].map(|x| (T::widen(x) + 0.0).to_bits()))
        .zip(0_u32..)
        .collect();
    keyed.sort_unstable();
    let mut first = vec![0; points.len()];
    for run in keyed.chunk_by(|a, b| a.0 == b.0) {
        run.iter().for_each(|(_, index)| first[*index as usize] = run[0].1);
    }
    first
}

/// The points that are kept, and the new index of each old one. No point moves by more than `tolerance`.
pub(super) fn weld<T: Real>(points: &[Point3<T>], tolerance: T) -> (Vec<Point3<T>>, Vec<u32>) {
    let tree: Bvh<T> = points.iter().map(Shape::bounds).collect();
    let mut kept = Vec::new();
    let mut renumbered = vec![u32::MAX; points.len()];
    for (index, point) in points.iter().enumerate() {
        if renumbered[index] == u32::MAX {
            let _ = tree.overlapping::<()>(&point.bounds().expanded(tolerance), |near| {
                if renumbered[near.index()] == u32::MAX
                    && point.contains_point_within(&points[near.index()], tolerance)
                {
                    renumbered[near.index()] = kept.len() as u32;
                }
                ControlFlow::Continue(())
            });
            kept.push(*point);
        }
    }
    (kept, renumbered)
}
