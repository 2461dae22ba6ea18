use crate::helpers::*;
use crate::specimens::check_shapes;
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::point_queries_hold;
use geom_testkit::strategies::{self, Kind, Regime};

fn closest_points_are_on_their_shapes<T: Real>() {
    let tally = Tally::default();
    for &regime in Regime::ALL {
        check_shapes::<T, _>(
            400,
            regime,
            (strategies::point::<T>(regime), 0..8),
            |specimen, (point, digits)| {
                point_queries_hold(&specimen, &(point * T::of(10.0_f64.powi(digits))), regime, &tally)
            },
        );
    }
    tally.assert_reached(&[("inside", 60)]);
}

fn signed_distances_match_closed_forms<T: Real>() {
    let regime = Regime::General;
    check(
        300,
        (strategies::obb::<T>(regime), strategies::plane::<T>(regime), strategies::point::<T>(regime)),
        |(obb, plane, point)| {
            let bound = 1024.0 * epsilon::<T>();
            let excess =
                wide(&((obb.rotation().inverse() * (point - obb.center())).abs() - obb.half_extents()));
            assert_near(
                obb.signed_distance(&point),
                excess.sup(&V::zeros()).norm() + excess.max().min(0.0),
                bound,
            );
            let aabb = Aabb::from_center_half_extents(obb.center(), obb.half_extents()).unwrap();
            let excess = wide(&((point - obb.center()).abs() - obb.half_extents()));
            assert_near(
                aabb.signed_distance(&point),
                excess.sup(&V::zeros()).norm() + excess.max().min(0.0),
                bound,
            );
            assert_near(
                Sphere::new(obb.center(), T::one()).unwrap().signed_distance(&point),
                wide(&(point - obb.center())).norm() - 1.0,
                bound,
            );
            let height = wide(&(point - plane.point())).dot(&wide(&plane.normal()).normalize());
            assert_near(plane.signed_distance(&point), height, bound);
            assert_eq!(plane.side(&point), Some(if height > 0.0 { Side::Front } else { Side::Behind }));
        },
    );
}

fn the_three_kinds_of_containment_differ<T: Real>() {
    let plane = Plane::new(p::<T>(0.0, 1.0, 0.0), v(0.0, 3.0, 0.0)).unwrap();
    let answers = |height: f64| {
        let point = p(0.5, 1.0 + height, 0.0);
        [
            plane.contains_point(&point),
            plane.contains_point_approx(&point),
            plane.contains_point_within(&point, T::of(0.25)),
        ]
    };
    assert_eq!(answers(0.0), [true; 3]);
    assert_eq!(answers(255.0 * epsilon::<T>()), [false, true, true]);
    assert_eq!(answers(260.0 * epsilon::<T>()), [false, false, true]);
    assert_eq!(answers(0.25), [false, false, true]);
    assert_eq!(answers(0.26), [false; 3]);
}

fn a_far_point_projects_onto_a_plane_near_the_origin<T: Real>() {
    let plane = Plane::new(p::<T>(0.0, 0.0, 0.0), v(1.0, 2.0, 3.0)).unwrap();
    for distance in [1e3, 1e9, 1e30] {
        assert!(plane.contains_point_approx(&plane.closest_point(&p(
            distance + 1.0,
            2.0 * distance,
            3.0 * distance
        ))));
    }
}

fn moving_a_shape_moves_its_closest_points<T: Real>() {
    let regime = Regime::General;
    let extra = (strategies::point::<T>(regime), strategies::isometry::<T>(regime));
    check_shapes::<T, _>(400, regime, extra, |specimen, (point, pose)| {
        let shape = specimen.shape;
        let distance = T::widen(shape.distance_to_point(&point));
        let offset = pose.translation.vector;
        let bound = 1e-9 + 1024.0 * epsilon::<T>();
        assert_near(shape.transformed(&pose).distance_to_point(&(pose * point)), distance, bound);
        assert_near(shape.translated(&offset).distance_to_point(&(point + offset)), distance, bound);
    });
}

in_both_precisions!(
    closest_points_are_on_their_shapes,
    signed_distances_match_closed_forms,
    the_three_kinds_of_containment_differ,
    a_far_point_projects_onto_a_plane_near_the_origin,
    moving_a_shape_moves_its_closest_points,
);

#[test]
fn the_precisions_agree_on_closest_points() {
    for &regime in MEASURED {
        check(
            300,
            (strategies::any_shape::<f32>(Kind::ALL, regime), strategies::point::<f32>(regime)),
            |(shape, point)| {
                let (wide_shape, wide_point) = (shape.to_precision::<f64>().unwrap(), point.cast());
                assert_eq!(wide_shape.to_precision(), Ok(shape.clone()));
                assert_eq!(shape.contains_point(&point), wide_shape.contains_point(&wide_point));
                let closest = shape.closest_point(&point);
                let error = (closest.cast() - wide_shape.closest_point(&wide_point)).norm();
                assert!(
                    error
                        <= distance_bound::<f32>(false) * pair_size(&shape, &point, &[]) + rounding(&closest)
                );
            },
        );
    }
}
