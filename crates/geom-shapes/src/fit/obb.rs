use super::cloud::Normalized;
use super::cloud::grow_to_fit;
use crate::shapes::built_in::Obb;
use alloc::vec::Vec;
use geom_core::internal::{
    Axes, V, check, max_norm, perpendicular, round_up, stable_cross, unit, widen, widen_rotation,
};
use geom_core::{Error, Real};
use nalgebra::{Point3, UnitQuaternion};

/// How many of the largest faces, and of the longest silhouette edges, are tried.
const CANDIDATES: usize = 48;
/// How many of the longest edges are tried in pairs.
const EDGE_CANDIDATES: usize = 8;
/// How often the best box is turned about its own axes. It seldom improves more than twice.
const REFINEMENTS: usize = 8;
/// Added to each side of a box of size about 1, so that flat clouds are compared by area and thin ones by length.
const THICKNESS: f64 = 1e-6;
/// A box must be smaller by this share to displace another, so that rounding alone never does.
const LEAST_GAIN: f64 = 1e-12;

impl<T: Real> Obb<T> {
    /// A tight box around `points`. It contains every one of them exactly.
    ///
    /// The search lays a face of the box on each large face of the cloud's hull, and across pairs of its
    /// long edges, then turns the best about its own axes. The result is not always the smallest box, but
    /// is no larger than the axis-aligned one, to rounding.
    ///
    /// # Errors
    /// If there are no points, a coordinate is not finite, or a half extent overflows.
    pub fn enclosing(points: &[Point3<T>]) -> Result<Self, Error> {
        let cloud = Normalized::new(points)?;
        let rotation = check::convert_rotation::<f64, T>(&UnitQuaternion::from_basis_unchecked(
            &tight_axes(&cloud.points).0,
        ))?;
        let axes = Axes::from_quaternion(&widen_rotation(&rotation));
        let [low, high] = extent(&cloud.points, &axes);
        let center = cloud.to_world::<T>(&axes.to_world(&((low + high) * 0.5)));
        let middle = axes.to_local(&((widen(&center.coords) - cloud.center) * cloud.scale));
        let half = (high - middle).sup(&(middle - low)) / cloud.scale;
        grow_to_fit(points, max_norm(&half), |padding| {
            Self::new(center, half.map(|x| round_up(x + padding)), rotation)
        })
    }
}

fn extent(points: &[V], axes: &Axes) -> [V; 2] {
    let locals = points.iter().map(|point| axes.to_local(point));
    locals.fold([V::repeat(f64::INFINITY), V::repeat(f64::NEG_INFINITY)], |[low, high], local| {
        [low.inf(&local), high.sup(&local)]
    })
}

fn cost(points: &[V], axes: &Axes) -> f64 {
    let [low, high] = extent(points, axes);
    (high - low).add_scalar(THICKNESS).product()
}

fn largest(mut vectors: Vec<V>, count: usize) -> Vec<V> {
    vectors.sort_by(|a, b| b.norm_squared().total_cmp(&a.norm_squared()));
    vectors.iter().take(count).filter_map(unit).collect()
}

fn tight_axes(cloud: &[V]) -> Axes {
    let hull = geom_gjk::hull(cloud);
    let points: Vec<V> = hull.vertices.iter().map(|&index| cloud[index as usize]).collect();
    let triangles = hull.triangles.iter().map(|triangle| triangle.map(|corner| points[corner as usize]));
    let mut normals =
        largest(triangles.clone().map(|[a, b, c]| stable_cross(&(b - a), &(c - a))).collect(), CANDIDATES);
    // Each edge of a solid is listed twice.
    let edges = largest(triangles.flat_map(|[a, b, c]| [b - a, c - b, a - c]).collect(), 2 * EDGE_CANDIDATES);
    normals.extend(
        edges
            .iter()
            .enumerate()
            .flat_map(|(i, a)| edges[..i].iter().filter_map(|b| unit(&stable_cross(a, b)))),
    );
    normals.extend(unit(&(points[points.len() - 1] - points[0])));

    let mut best = (cost(&points, &Axes::identity()), Axes::identity());
    for _ in 0..REFINEMENTS {
        let before = best.0;
        normals.extend(best.1.0);
        for axes in normals.drain(..).flat_map(|normal| frames_about(&points, normal)) {
            let cost = cost(&points, &axes);
            if cost < best.0 * (1.0 - LEAST_GAIN) {
                best = (cost, axes);
            }
        }
        if best.0 == before {
            break;
        }
    }
    best.1
}

/// The frame about `normal` whose rectangle is smallest, among those along a long edge of the silhouette.
fn frames_about(points: &[V], normal: V) -> Option<Axes> {
    let east = perpendicular(&normal);
    let plane = Axes([east, normal.cross(&east), normal]);
    let outline = outline(points.iter().map(|point| plane.to_local(point).xy().push(0.0)).collect());
    let mut sides = largest(outline.windows(2).map(|pair| pair[1] - pair[0]).collect(), CANDIDATES);
    sides.push(V::x());
    let frames = sides.into_iter().map(|side| Axes([side, V::z().cross(&side), V::z()]));
    let best = frames.map(|frame| (cost(&outline, &frame), frame)).min_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, frame)| plane.after(&frame))
}

/// The closed convex outline of points in the xy-plane, by Andrew's monotone chain.
fn outline(mut points: Vec<V>) -> Vec<V> {
    points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
    let mut outline: Vec<V> = Vec::new();
    for _ in 0..2 {
        let floor = outline.len();
        for point in &points {
            while matches!(outline[floor..], [.., a, b] if (b - a).cross(&(point - a)).z <= 0.0) {
                outline.pop();
            }
            outline.push(*point);
        }
        points.reverse();
    }
    outline
}
