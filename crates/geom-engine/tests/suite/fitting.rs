use crate::helpers::*;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Regime};

fn fitted_shapes_contain_every_point_exactly<T: Real>() {
    for &regime in Regime::ALL {
        check(30, (strategies::cloud::<T>(regime, 20), strategies::point::<T>(regime)), |(cloud, shift)| {
            let cloud: Vec<_> = cloud.iter().map(|point| point + shift.coords).collect();
            let (sphere, obb) = (Sphere::enclosing(&cloud).unwrap(), Obb::enclosing(&cloud).unwrap());
            assert!(
                cloud
                    .iter()
                    .all(|point| geom_oracle::truth(&sphere, point).meets && obb.contains_point(point))
            );
        });
    }
}

/// A ball is the smallest exactly when its centre is in the hull of the points on its surface.
fn the_fitted_sphere_is_the_smallest<T: Real>() {
    for regime in [Regime::General, Regime::Lattice, Regime::Aligned] {
        check(150, strategies::cloud::<T>(regime, 40), |cloud| {
            let (sphere, bound) = (Sphere::enclosing(&cloud).unwrap(), T::EPSILON * T::of(1024.0));
            let touching: Vec<_> =
                cloud.iter().copied().filter(|point| sphere.signed_distance(point) >= -bound).collect();
            assert!(
                ConvexHull::new(&touching).unwrap().contains_point_within(&sphere.center(), bound.sqrt()),
                "{sphere:?}"
            );
        });
    }
}

fn the_fitted_box_recovers_a_turned_box<T: Real>() {
    check(40, strategies::obb::<T>(Regime::General), |obb| {
        let corners = (0..8).map(|k| [0, 1, 2].map(|i| T::of(if k >> i & 1 == 1 { 1.0 } else { -1.0 })));
        let cloud: Vec<_> = corners
            .map(|signs| {
                obb.center() + obb.rotation() * obb.half_extents().component_mul(&Vector3::from(signs))
            })
            .collect();
        assert_near(
            Obb::enclosing(&cloud).unwrap().half_extents().product() / obb.half_extents().product(),
            1.0,
            1e-4,
        );
        // The smallest box around a regular tetrahedron lies on none of its faces.
        let tetrahedron = [[1.0, 1.0, 1.0], [1.0, -1.0, -1.0], [-1.0, 1.0, -1.0], [-1.0, -1.0, 1.0]]
            .map(|[x, y, z]| obb.rotation() * p(x, y, z));
        assert_near(Obb::enclosing(&tetrahedron).unwrap().half_extents().product(), 1.0, 1e-4);
    });
}

in_both_precisions!(
    fitted_shapes_contain_every_point_exactly,
    the_fitted_sphere_is_the_smallest,
    the_fitted_box_recovers_a_turned_box
);
