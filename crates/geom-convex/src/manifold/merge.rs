//! Merging the manifolds of parts that lie in one plane.

use super::chart::Chart;
use super::clip::ClipPoint;
use super::reduce::{include, spanning};
use crate::tolerance::FACE_BIAS;
use alloc::vec::Vec;
use geom_core::internal::{V, greater, reject, widen};
use geom_core::{FeatureId, Manifold, ManifoldPoint, Real};

/// Two normals are the same if they differ by no more than this. It is above the rounding of an `f32` mesh.
const SAME_NORMAL: f64 = 1e-4;
/// Each search for a group reads the whole list, so only this many are made.
const MOST_GROUPS: usize = 64;
/// Three points whose squared sine is below this are in line, and give the slope along that line alone.
const IN_LINE: f64 = 1e-6;
/// The golden ratio's fraction of 2⁶⁴, which spreads neighbouring numbers over all bits.
const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;

/// Merges the manifolds of one pair of shapes that make up one flat patch, such as those of a box on a grid.
///
/// Such manifolds have the same normal, and depths that one plane describes. Each group becomes one manifold of
/// up to four of its points, the deepest among them. It names the parts of the group's first manifold. Its ids
/// are made from each point's own id and parts, so match them from step to step by id alone.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let corners = [[-1.0, -1.0], [-1.0, 1.0], [1.0, 1.0], [1.0, -1.0]].map(|[x, z]| Point3::new(x, 0.0, z));
/// let floor = TriMesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]])?;
/// let block = Aabb::new(Point3::new(-0.5, 0.0, -0.5), Point3::new(0.5, 1.0, 0.5))?;
/// let mut manifolds = Vec::new();
/// floor.manifolds(&block, 0.01, &mut manifolds);
/// assert_eq!(manifolds.len(), 2);
///
/// merge_manifolds(&mut manifolds);
/// assert_eq!((manifolds.len(), manifolds[0].points().len()), (1, 4));
/// # Ok::<(), Error>(())
/// ```
pub fn merge_manifolds<T: Real>(manifolds: &mut Vec<Manifold<T>>) {
    for manifold in manifolds.iter_mut() {
        let renamed = manifold.points().iter().map(|point| {
            ManifoldPoint::new(point.point_a, point.point_b, point.depth, unique_id(manifold, point))
        });
        *manifold = with_points(manifold, renamed);
    }
    let mut members = Vec::new();
    let mut done = 0;
    while done + 1 < manifolds.len() && done < MOST_GROUPS {
        let mut rest = manifolds.split_off(done);
        // The widest manifold gives the surest slope.
        let plane = rest.iter().filter_map(DepthPlane::of).max_by(|a, b| a.width.total_cmp(&b.width));
        members.clear();
        members.extend(
            rest.extract_if(.., |manifold| plane.as_ref().is_some_and(|plane| plane.holds(manifold))),
        );
        manifolds.extend(merged(&members));
        manifolds.append(&mut rest);
        done += 1;
    }
}

fn unique_id<T: Real>(manifold: &Manifold<T>, point: &ManifoldPoint<T>) -> FeatureId {
    let numbers =
        [manifold.part_a, manifold.part_b].map(|part| u64::from(part.index) << 32 | u64::from(part.inner));
    let mix =
        |bits: u64, number: u64| (bits.wrapping_mul(SCATTER).rotate_left(29) ^ number).wrapping_mul(SCATTER);
    FeatureId::new(numbers.into_iter().fold(point.id.to_bits(), mix))
}

fn with_points<T: Real>(
    like: &Manifold<T>,
    points: impl IntoIterator<Item = ManifoldPoint<T>>,
) -> Manifold<T> {
    let mut manifold = Manifold::new(like.normal, points);
    [manifold.part_a, manifold.part_b] = [like.part_a, like.part_b];
    manifold
}

/// The depth over a flat patch, as a linear function of the position.
struct DepthPlane {
    normal: V,
    origin: V,
    depth: f64,
    slope: V,
    /// How far the manifold's own points are from the plane, and the rounding of their positions.
    error: f64,
    /// The length of the manifold plus its breadth.
    width: f64,
}

impl DepthPlane {
    fn of<T: Real>(manifold: &Manifold<T>) -> Option<Self> {
        let normal = widen(&manifold.normal);
        let first = manifold.points().first()?;
        let origin = widen(&first.point_a.coords);
        let depth = T::widen(first.depth);
        let offset = |point: &ManifoldPoint<T>| reject(&(widen(&point.point_a.coords) - origin), &normal);

        // Take the slope towards the farthest point, and then across that.
        let mut slope = V::zeros();
        let mut along = V::zeros();
        let mut width = 0.0;
        for _ in 0..2 {
            let aside = |point: &ManifoldPoint<T>| reject(&offset(point), &along);
            let farthest =
                manifold.points().iter().max_by(|a, b| aside(a).norm().total_cmp(&aside(b).norm()))?;
            let step = aside(farthest);
            if step.norm_squared() > IN_LINE * along.norm_squared() {
                let unexplained = T::widen(farthest.depth) - depth - slope.dot(&offset(farthest));
                slope += step * (unexplained / step.norm_squared());
                width += step.norm();
                along = step;
            }
        }
        let mut plane = Self { normal, origin, depth, slope, error: 0.0, width };
        let misfit = manifold.points().iter().map(|point| plane.misfit(point)).fold(0.0, greater);
        plane.error = misfit + T::widen(T::EPSILON) * (origin.amax() + depth.abs());
        plane.holds(manifold).then_some(plane)
    }

    fn misfit<T: Real>(&self, point: &ManifoldPoint<T>) -> f64 {
        let offset = widen(&point.point_a.coords) - self.origin;
        (T::widen(point.depth) - self.depth - self.slope.dot(&offset)).abs()
    }

    fn holds<T: Real>(&self, manifold: &Manifold<T>) -> bool {
        let fits = |point: &ManifoldPoint<T>| {
            self.misfit(point)
                <= self.error + FACE_BIAS * (self.width + (widen(&point.point_a.coords) - self.origin).norm())
        };
        (widen(&manifold.normal) - self.normal).norm() <= SAME_NORMAL && manifold.points().iter().all(fits)
    }
}

fn merged<T: Real>(members: &[Manifold<T>]) -> Option<Manifold<T>> {
    let [first, _, ..] = members else { return members.first().copied() };
    let points: Vec<&ManifoldPoint<T>> = members.iter().flat_map(Manifold::points).collect();
    let chart = Chart::across(&widen(&first.normal), &widen(&points.first()?.point_a.coords));
    // The id of a candidate is its place among the points.
    let candidate = |(point, id): (&&ManifoldPoint<T>, u64)| ClipPoint {
        on_a: chart.to_local(&widen(&point.point_a.coords)),
        distance: -T::widen(point.depth),
        id,
    };
    let candidates: Vec<ClipPoint> = points.iter().zip(0..).map(candidate).collect();
    let deepest = *candidates.iter().min_by(|a, b| a.distance.total_cmp(&b.distance))?;
    let size = candidates.iter().map(|point| (point.on_a - deepest.on_a).norm()).fold(0.0, greater);
    let mut chosen = spanning(&candidates, &chart.odd_direction());
    include(&mut chosen, deepest, FACE_BIAS * size);

    let is_first_there = |place: &usize| {
        chosen[..*place].iter().all(|other| (other.on_a - chosen[*place].on_a).norm() > FACE_BIAS * size)
    };
    Some(with_points(
        first,
        (0..chosen.len()).filter(is_first_there).map(|place| *points[chosen[place].id as usize]),
    ))
}
