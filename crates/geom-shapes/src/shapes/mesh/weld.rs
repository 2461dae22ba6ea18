use alloc::{vec, vec::Vec};
use core::ops::ControlFlow;
use geom_bvh::Bvh;
use geom_core::{Real, Shape};
use nalgebra::Point3;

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
