//! How far each vertex of a posed mesh is in front of a plane, with the exact sign.

use geom_convex::Pose;
use geom_convex::tolerance::PLACEMENT;
use geom_core::Real;
use geom_core::internal::{V, is_moderate, max_norm, normalizer, sum_norm, widen};
use geom_exact::{Computation, Number, Rotation, Vec3, evaluate};
use geom_shapes::internal::OwnFrame;
use geom_shapes::{Plane, TriMesh};

/// They are in no particular unit.
pub fn heights<T: Real>(mesh: &TriMesh<T>, plane: &Plane<T>) -> Vec<f64> {
    let pose = OwnFrame(mesh).pose();
    let (point, normal) = (widen(&plane.point().coords), widen(&plane.normal()));
    let shrink = normalizer(max_norm(&normal));
    let moderate = normal * shrink;
    let local = pose.axes.to_local(&moderate);
    let to_anchor = pose.anchor - point;
    let of_pivot = moderate.dot(&(to_anchor + pose.residual));
    let reach = sum_norm(&to_anchor) + sum_norm(&pose.residual) + OwnFrame(mesh).reach();

    let height = |vertex: V| {
        let offset = vertex - pose.pivot;
        let size = sum_norm(&moderate) * (reach + sum_norm(&offset));
        let height = local.dot(&offset) + of_pivot;
        if is_moderate(size) && height.abs() > 2.0 * PLACEMENT * f64::EPSILON * size {
            height
        } else {
            evaluate(&Height { pose, point, normal, shrink, vertex })
        }
    };
    mesh.vertices().iter().map(|vertex| height(widen(&vertex.coords))).collect()
}

struct Height<'a> {
    pose: &'a Pose,
    point: V,
    normal: V,
    shrink: f64,
    vertex: V,
}

impl Computation for Height<'_> {
    type Output = f64;

    fn run<N: Number>(&self) -> Option<f64> {
        let Rotation { columns, weight } = Rotation::<N>::new(&self.pose.rotation);
        let shift = Vec3::between(&self.point, &self.pose.translation).scaled(&weight);
        let height =
            Vec3::exactly(&self.vertex).combining(&columns).plus(&shift).dot(&Vec3::exactly(&self.normal));
        let sign = f64::from(height.sign()? as i8);
        if sign == 0.0 {
            return Some(0.0);
        }
        let size = height.times(&N::exactly(self.shrink)).ratio(&weight)?.abs();
        // A difference of two must not overflow.
        Some(sign * size.clamp(f64::MIN_POSITIVE, 0.25 * f64::MAX))
    }
}
