use crate::helpers::*;
use crate::specimens::{Specimen, check_shapes, specimen, with_custom};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::{hit_is_right, ray_cast_holds};
use geom_testkit::strategies::{self, Kind, Regime};

fn a_ray_hits_the_first_point_of_the_shape<T: Real>() {
    let tally = Tally::default();
    for family in with_custom(Kind::ALL) {
        for &regime in MEASURED {
            let cases =
                (specimen::<T>(family, regime), strategies::ray::<T>(regime), strategies::point::<T>(regime));
            check(30, cases, |(specimen, random, target)| {
                ray_cast_holds(&specimen, &random, &target, &tally)
            });
        }
    }
    tally.assert_reached(&[
        ("miss", 2_500),
        ("from inside", 350),
        ("from outside", 1_700),
        ("normal compared", 1_000),
    ]);
}

fn a_small_shape_is_hit_accurately_from_far_away<T: Real>() {
    let (distance, size) = if size_of::<T>() == 4 { (1e5, 1e-2) } else { (1e9, 1e-2) };
    let (low, high, radius) = (p::<T>(0.0, 0.0, -size), p(0.0, 0.0, size), T::of(size));
    let round: [AnyShape<T>; 5] = [
        ball([0.0; 3], size).into(),
        Capsule::new(low, high, radius).unwrap().into(),
        Cylinder::new(low, high, radius).unwrap().into(),
        Ellipsoid::new(Point3::origin(), v(size, size, 2.0 * size), UnitQuaternion::identity())
            .unwrap()
            .into(),
        Convex::new(ball::<T>([0.0; 3], size)).unwrap().into(),
    ];
    for shape in round {
        let hit = shape.ray_cast(&ray([-distance, 0.6 * size, 0.0], [1.0, 0.0, 0.0]), T::INFINITY).unwrap();
        assert!(
            (wide(&hit.point.coords) / size - V::new(-0.8, 0.6, 0.0)).norm() < 1e-3,
            "{hit:?} on {shape:?}"
        );
        assert!((wide(&hit.normal) - V::new(-0.8, 0.6, 0.0)).norm() < 1e-2, "{hit:?} on {shape:?}");
        assert_eq!(shape.ray_cast(&ray([-distance, 1.01 * size, 0.0], [1.0, 0.0, 0.0]), T::INFINITY), None);
    }
}

fn a_hit_too_far_to_represent_saturates<T: Real>() {
    let tiny = if size_of::<T>() == 4 { 1e-44 } else { 1e-320 };
    let floor = Plane::new(p::<T>(0.0, 0.0, 0.0), Vector3::y()).unwrap();
    let hit = floor.ray_cast(&ray([0.0, 1.0, 0.0], [1.0, -tiny, 0.0]), T::INFINITY).unwrap();
    let largest = T::max_value().unwrap();
    assert_eq!(hit, RayHit::new(largest, Point3::new(largest, T::zero(), T::zero()), Vector3::y()));
}

#[test]
fn a_ray_that_grazes_an_edge_gets_a_normal_that_faces_it() {
    let rotation = [0.3038068886629156, 0.24367048401303013, -0.6523121217693393, 0.6502422359510317];
    let obb = block::<f64>(
        [-0.6165371848373495, -1.004761830105333, 1.8844519929347323],
        [1.1853557027390698, 1.4185528483358794, 1.7903189739630982],
        UnitQuaternion::new_unchecked(rotation.into()),
    );
    let ray = ray(
        [1.3265484421028173, -1.750126904937482, 1.0300945774890813],
        [-2.3017077773895736, 1.210977640569918, -1.2799033838005296],
    );
    let hit = obb.ray_cast(&ray, f64::INFINITY).unwrap();
    hit_is_right(&Specimen::of(obb), &ray, &hit, &Tally::default());
}

in_both_precisions!(
    a_ray_hits_the_first_point_of_the_shape,
    a_small_shape_is_hit_accurately_from_far_away,
    a_hit_too_far_to_represent_saturates
);

#[test]
fn extreme_scales_keep_their_parameter() {
    for regime in [Regime::Huge, Regime::Tiny] {
        let tally = Tally::default();
        check_shapes::<f64, _>(300, regime, strategies::ray::<f64>(regime), |specimen, ray| {
            let hit = specimen.shape.ray_cast(&ray, f64::INFINITY);
            assert_eq!(hit.is_some(), specimen.shape.intersects(&ray));
            if let Some(hit) = hit {
                let off = specimen.built_in().distance_to_point(&ray.point_at(hit.t));
                assert!(off <= 1e-8 * regime.scale::<f64>(), "{hit:?}");
                tally.note(if hit.t == 0.0 { "from inside" } else { "from outside" });
            }
        });
        tally.assert_reached(&[("from outside", 10)]);
    }
}
