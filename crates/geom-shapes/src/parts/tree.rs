//! [`Parts::search`](super::Parts::search) for the shapes that keep their parts in a tree.

use super::view::{Flow, Region};
use core::ops::ControlFlow;
use geom_bvh::{Bvh, LeafId};
use geom_convex::region::QueryRegion;
use geom_core::internal::{round_down, round_outward, round_up, widen};
use geom_core::{Bounds, Real};

#[inline(always)]
pub fn search_tree<T: Real>(
    tree: &Bvh<T>,
    region: &Region,
    limit: f64,
    mut visit: impl FnMut(usize) -> ControlFlow<(), f64>,
) -> Flow {
    match region {
        Region::Near(near) => search_near(tree, near, limit, visit),
        Region::Along { start, direction, half } => tree.cast_thick_ray(
            start,
            direction,
            half,
            limit,
            #[inline(always)]
            |leaf| visit(leaf.index()),
        ),
        Region::Everywhere => (0..tree.len()).try_for_each(|index| visit(index).map_continue(drop)),
    }
}

fn search_near<T: Real>(
    tree: &Bvh<T>,
    region: &QueryRegion,
    distance: f64,
    mut visit: impl FnMut(usize) -> ControlFlow<(), f64>,
) -> Flow {
    let visit = |leaf: LeafId| visit(leaf.index()).map_continue(round_up);
    if !region.is_slender() {
        return tree.nearest(&round_outward(&region.bounds), round_up(distance), visit);
    }
    let least_distance = |cell: &Bounds<T>| {
        let cell = Bounds::new(widen(&cell.min.coords).into(), widen(&cell.max.coords).into());
        round_down(region.distance(&cell))
    };
    tree.nearest_by(least_distance, round_up(distance), visit)
}
