//! A body on open ground takes a short way to its contacts. The same mesh in a compound takes the general one.

use crate::grounds::{
    any_turn, between, bodies, depth_of, flat_grid, hills, lowered, mesh, size_of_body, soup,
};
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::manifolds;

fn the_short_way_agrees_with_the_general_one<T: Real>() {
    let mut rng = Rng::with_seed(2);
    let tally = Tally::default();
    let turned = Isometry3::from_parts(v(3.0, 0.0, -2.0).into(), turn(0.0, 0.7, 0.0));
    let grounds: [AnyShape<T>; 5] = [
        flat_grid(8, 0.5).into(),
        hills(&mut rng, 0.5, 0.0).into(),
        soup(&hills(&mut rng, 0.25, 0.05)).into(),
        OneSidedMesh::new(hills(&mut rng, 0.5, 0.2)).into(),
        hills(&mut rng, 1.0, 0.1).with_pose(&turned).into(),
    ];
    for ground in &grounds {
        let wrapped: AnyShape<T> = Compound::new([ground.clone()]).unwrap().into();
        for (name, body) in bodies::<T>().iter().take(9).cycle().take(270 * effort() as usize) {
            // Some hang over the rim of the flat grid.
            let start = v(between(&mut rng, 0.0, 2.0), 4.0, between(&mut rng, -1.5, 0.0));
            let tilt = [0.0, 0.05, 2.0][rng.usize(..3)];
            let start = Isometry3::from_parts(start.into(), any_turn(&mut rng, tilt));
            let sunk = [-0.01, 1e-3, 0.01][rng.usize(..3)];
            let body = lowered(body, start, -V::y(), ground).translated(&v(0.0, -sunk, 0.0));

            let slack = 1e-3 * size_of_body(&body);
            let [short, general] = [ground, &wrapped].map(|ground| manifolds(ground, &body, 0.02));
            let [contact, expected] =
                [ground, &wrapped].map(|ground| ground.contact(&body, T::of(0.02)).unwrap());
            let context = format_args!("{name}: {contact:?} {expected:?} {short:?} {general:?} {body:?}");
            for depth in [depth_of(&short), T::widen(contact.depth)] {
                assert!((depth - T::widen(expected.depth)).abs() <= slack, "{context}");
            }
            assert!((depth_of(&short) - T::widen(contact.depth)).abs() <= slack, "{context}");
            let bound = 16.0 * distance_bound::<T>(false).max(if is_curved(&body) { 1e-6 } else { 0.0 });
            for point in short.iter().flat_map(Manifold::points) {
                let offs = [ground.distance_to_point(&point.point_a), body.distance_to_point(&point.point_b)];
                assert!(offs.iter().all(|off| T::widen(*off) <= bound), "{offs:?} {context}");
            }
            tally.note(if short.len() > 1 { "several manifolds" } else { "one manifold" });
            tally.note(if sunk > 0.0 { "sunk" } else { "hovering" });
        }
    }
    tally.assert_reached(&[("sunk", 700), ("hovering", 300), ("several manifolds", 500)]);
}

/// Its way out is over the rim, which is nearer than the face.
fn a_spike_beside_an_open_edge_is_only_as_deep_as_that_is_far<T: Real>() {
    let corners = [[0.99, -0.05, 0.2], [0.98, 1.0, 0.19], [0.98, 1.0, 0.21], [0.99, 1.0, 0.2]];
    let spike = ConvexHull::new(&corners.map(|[x, y, z]| p::<T>(x, y, z))).unwrap();
    let ground = flat_grid::<T>(4, 0.5);
    assert_near(ground.contact(&spike, T::zero()).unwrap().depth, 0.0105, 1e-4);
    assert!(depth_of(&manifolds(&ground, &spike, 0.0)) < 0.012);
}

/// Its tip is well under the face, and its middle is above the plane. But it only grazes the rim.
fn a_needle_that_slants_in_under_a_ledge_is_not_deep<T: Real>() {
    let ground = flat_grid::<T>(2, 2.0);
    let slant = 0.1_f64;
    let center = V::new(2.0, -0.0099 / slant.cos(), -0.3) + V::new(slant.cos(), slant.sin(), 0.0) * 0.7;
    let needle = block(center.into(), [1.0, 0.01, 0.01], turn(0.0, 0.0, slant));
    assert_near(ground.contact(&needle, T::zero()).unwrap().depth, 1e-4, 1e-6);
    assert!(depth_of(&manifolds(&ground, &needle, 0.0)) < 1e-3);
}

/// The way out ends within the slack of the plane of the triangle that the capsule touches.
#[test]
fn a_capsule_far_behind_a_one_sided_sheet_has_one_depth() {
    let corners = [
        [-0.0664187, 2.2550855, 0.13047865],
        [-0.31558183, 1.8585991, 0.4298135],
        [0.3709802, 1.9212251, 0.052347276],
        [-0.37650427, 0.73177, 0.9503615],
        [-1.0630685, 0.6691421, 1.3278233],
        [-0.8443691, 0.50221187, 1.2887576],
        [0.80838066, 1.587366, -0.025781078],
        [0.9966196, 0.8570218, 0.19542865],
        [1.2457826, 1.2535082, -0.103906356],
        [0.06089622, 0.39791092, 0.8722332],
        [0.49829468, 0.06405014, 0.794101],
        [0.74745685, 0.46053573, 0.49476427],
        [1.4340185, 0.52316135, 0.1172972],
        [1.6831844, 0.91965014, -0.18203224],
        [0.6865345, -0.66629326, 1.0153124],
        [0.93569356, -0.26981032, 0.7159695],
    ];
    let triangles = [[0, 1, 2], [3, 4, 5], [6, 7, 8], [9, 10, 11], [7, 12, 13], [10, 14, 15]];
    let sheet = OneSidedMesh::new(mesh::<f32>(&corners, &triangles));
    let ends = [p(-0.6081362, -0.43888143, -0.8628931), p(-0.44600418, -0.3008374, -0.54509085)];
    let capsule = Capsule::new(ends[0], ends[1], 1.6446455).unwrap();
    assert_near(capsule.contact(&sheet, 0.0).unwrap().depth, 3.6716, 1e-3);
    assert_near(depth_of(&manifolds(&capsule, &sheet, 0.0)), 3.6716, 1e-3);
}

in_both_precisions!(
    a_needle_that_slants_in_under_a_ledge_is_not_deep,
    the_short_way_agrees_with_the_general_one,
    a_spike_beside_an_open_edge_is_only_as_deep_as_that_is_far,
);
