//! The order of two pieces of one rank, place and size, so that swapping them still only flips a result.

use crate::piece::{ConvexPiece, Core, Profile};
use crate::pose::{Pose, PoseChain};
use geom_core::internal::V;
use nalgebra::Quaternion;

/// A custom core is told from another by its support points along these, and their opposites.
const PROBES: [V; 3] = [V::new(0.836, 0.427, 0.345), V::new(-0.48, 0.6, 0.64), V::new(0.29, -0.81, 0.51)];

#[cold]
pub(super) fn has_greater_numbers(a: &ConvexPiece, b: &ConvexPiece) -> bool {
    numbers(a).gt(numbers(b))
}

fn numbers<'a>(piece: &ConvexPiece<'a>) -> impl Iterator<Item = [f64; 3]> + use<'a> {
    let zero = V::zeros();
    let own = match piece.core {
        Core::Point(point) => [point, zero, zero, zero],
        Core::Segment(a, b) | Core::Aabb { min: a, max: b } => [a, b, zero, zero],
        Core::Ray { origin, direction, is_line } => [origin, direction, V::repeat(is_line.into()), zero],
        Core::Triangle([a, b, c]) => [a, b, c, zero],
        Core::Obb { center, half, rotation } | Core::Ellipsoid { center, radii: half, rotation } => {
            let [vector, scalar] = of_rotation(&rotation);
            [center, half, vector, scalar]
        }
        Core::Frustum { base, end, radius, profile } => [
            base,
            end,
            V::repeat(radius),
            V::new(profile.narrowing(), (profile == Profile::Drop).into(), 0.0),
        ],
        Core::Flat { point, normal, .. } => [point, normal, zero, zero],
        Core::Hull(..) | Core::Custom(_) => [zero; 4],
    };
    let core = piece.core;
    let poses = core.pose().into_iter().chain(PoseChain::poses(piece.chain)).flat_map(of_pose);
    let vertices = if let Core::Hull(hull, _) = core { &hull.vertices[..] } else { &[] };
    let supports = PROBES.into_iter().flat_map(|probe| [probe, -probe]).filter_map(move |probe| match core {
        Core::Custom(custom) => Some(custom.local_support(&probe)),
        _ => None,
    });
    let radii = V::from(piece.radii);
    own.into_iter()
        .chain([radii])
        .chain(poses)
        .chain(vertices.iter().copied())
        .chain(supports)
        .map(Into::into)
}

fn of_rotation(rotation: &Quaternion<f64>) -> [V; 2] {
    [rotation.imag(), V::repeat(rotation.w)]
}

fn of_pose(pose: &Pose) -> [V; 4] {
    let [vector, scalar] = of_rotation(&pose.rotation);
    [pose.translation, pose.pivot, vector, scalar]
}
