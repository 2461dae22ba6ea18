use crate::helpers::*;
use crate::specimens::{check_matrix, check_shapes, with_custom};
use geom_engine::nalgebra::Quaternion;
use geom_engine::prelude::*;
use geom_testkit::strategies::{Kind, Regime};
use proptest::strategy::Just;

#[track_caller]
pub fn assert_refused<S: std::fmt::Debug>(result: Result<S, Error>, message: &str) {
    let error = result.unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
}

fn constructors_name_the_field_and_the_value<T: Real>() {
    let (o, x, one, level) = (Point3::<T>::origin(), Vector3::<T>::x(), T::one(), UnitQuaternion::identity());
    let (nan, far, zero) = (p::<T>(0.0, f64::NAN, 0.0), p::<T>(0.0, 0.0, f64::INFINITY), Vector3::zeros());
    assert_refused(Sphere::new(nan, one), "center.y must be finite, but is NaN");
    assert_refused(Sphere::new(o, -one), "radius must not be negative, but is -1.0");
    assert_refused(Sphere::new(o, T::INFINITY), "radius must be finite, but is inf");
    assert_refused(Segment::new(o, far), "b.z must be finite, but is inf");
    assert_refused(Ray::new(o, zero), "direction must not be zero");
    assert_refused(Line::new(nan, x), "point.y");
    assert_refused(Plane::new(o, far.coords), "normal.z");
    assert_refused(Plane::from_points(o, o + x, o - x), "lie on one line");
    assert_refused(Plane::from_normal_distance(zero, one), "normal must not be zero");
    assert_refused(Plane::from_normal_distance(x, T::INFINITY), "distance");
    assert_refused(HalfSpace::new(o, zero), "outward_normal must not be zero");
    assert_refused(Aabb::new(o + x, o), "min.x must not exceed max.x, but 1.0 > 0.0");
    assert_refused(Aabb::from_center_half_extents(o, -x), "half_extents.x must not be negative");
    assert_refused(Aabb::<T>::from_points(&[]), "points must not be empty");
    assert_refused(
        Obb::new(o, x, UnitQuaternion::new_unchecked(Quaternion::from_real(T::zero()))),
        "rotation must not be zero",
    );
    assert_refused(
        Obb::from_axes(o, x, [x, Vector3::y(), v(0.001, 0.0, 1.0)]),
        "axes[0] and axes[2] must be orthogonal",
    );
    assert_refused(Obb::from_axes(o, x, [x, zero, x]), "axes[1] must not be zero");
    assert_refused(Triangle::new(o, o, nan), "c.y");
    assert_refused(Capsule::new(o, o, -one), "radius");
    assert_refused(Cylinder::new(far, o, one), "a.z");
    assert_refused(Cone::new(o, nan, one), "apex.y");
    assert_refused(Ellipsoid::new(o, -x, level), "radii.x");
    assert_refused(ConvexHull::new(&[o, nan]), "points[1].y must be finite");
    assert_refused(Rounded::new(o, -one), "radius");
    assert_refused(Convex::new(nan), "support_point.y");
}

#[test]
fn narrowing_refuses_what_does_not_fit() {
    assert_refused(
        ball::<f64>([1e39, 0.0, 0.0], 1.0).to_precision::<f32>(),
        "center.x is 1e39, which is too large",
    );
    assert_refused(
        ray::<f64>([0.0; 3], [1e-60, 0.0, 0.0]).to_precision::<f32>(),
        "direction must not be zero",
    );
}

fn is_the_empty_set<T: Real>(empty: &AnyShape<T>, other: &AnyShape<T>) {
    for (a, b) in [(empty, other), (other, empty), (empty, empty)] {
        assert!(
            !a.intersects(b) && a.distance(b) == T::INFINITY && a.contact(b, T::INFINITY).is_none(),
            "{empty:?}"
        );
        assert!(T::widen(a.closest_points(b).point_a.x).is_nan() && a.sweep(&Vector3::x(), b).is_none());
        assert_eq!(geom_soak::laws::manifolds(a, b, f64::INFINITY), []);
        if let ShapeRef::Ray(ray) = a.as_shape_ref() {
            assert_eq!(b.ray_cast(ray, T::INFINITY), None);
        }
    }
    assert!(
        empty.bounds().is_empty() && T::widen(empty.closest_point(&Point3::origin()).x).is_nan(),
        "{empty:?}"
    );
    assert!(!empty.contains_point_within(&Point3::origin(), T::INFINITY));
}

fn a_shape_moved_by_a_bad_pose_is_the_empty_set<T: Real>() {
    check_matrix::<T>(2, &with_custom(Kind::ALL), &[Regime::General, Regime::Lattice], &|_, a, b, _| {
        for (a, b) in [(&a.shape, &b.shape), (&b.shape, &a.shape)] {
            for bad in [f64::NAN, f64::INFINITY, f64::NEG_INFINITY] {
                for offset in [v(bad, 0.0, 0.0), v(0.0, 0.0, bad)] {
                    is_the_empty_set(&a.translated(&offset), b);
                    is_the_empty_set(&a.transformed(&offset.into()), b);
                    is_the_empty_set(&a.translated(&offset).transformed(&Isometry3::identity()), b);
                }
                let rotation = UnitQuaternion::new_unchecked(Quaternion::from_real(T::of(if bad < 0.0 {
                    0.0
                } else {
                    bad
                })));
                is_the_empty_set(&a.transformed(&Isometry3::from_parts(Default::default(), rotation)), b);
            }
        }
    });
}

fn a_non_finite_point_is_the_empty_set<T: Real>() {
    check_shapes::<T, _>(200, Regime::Lattice, Just(()), |specimen, ()| {
        let shape = specimen.shape;
        for point in [p(f64::NAN, 0.0, 0.0), p(0.0, f64::INFINITY, 0.0), p(0.0, 0.0, f64::NEG_INFINITY)] {
            assert!(
                !shape.contains_point(&point)
                    && !shape.contains_point_approx(&point)
                    && !shape.contains_point_within(&point, T::INFINITY)
            );
            assert_eq!([shape.distance_to_point(&point), shape.signed_distance(&point)], [T::INFINITY; 2]);
            assert!(
                [shape.closest_point(&point), shape.closest_surface_point(&point)]
                    .iter()
                    .all(|closest| T::widen(closest.y).is_nan())
            );
        }
    });
}

fn the_largest_floats_give_finite_answers<T: Real>() {
    let most = T::widen(T::max_value().unwrap());
    let (low, high) = (p::<T>(-most, -most, -most), p::<T>(most, most, most));
    let shapes: [AnyShape<T>; 9] = [
        Aabb::new(low, high).unwrap().into(),
        block([most, 0.0, 0.0], [most; 3], turn(1.0, 2.0, 3.0)).into(),
        ball([-most, most, 0.0], most).into(),
        Capsule::new(low, high, T::of(most)).unwrap().into(),
        Cone::new(low, high, T::of(most)).unwrap().into(),
        ConvexHull::new(&[low, high, p(most, -most, 0.0), p(0.0, most, -most)]).unwrap().into(),
        Plane::new(high, high.coords).unwrap().into(),
        Ray::new(low, high.coords).unwrap().into(),
        ball([0.0; 3], 1e-40).into(),
    ];
    for (a, b) in shapes.iter().flat_map(|a| shapes.iter().map(move |b| (a, b))) {
        let (contact, nearest) = (a.contact(b, T::INFINITY).unwrap(), a.closest_points(b));
        let points = [contact.point_a, contact.point_b, contact.normal.into(), nearest.point_a];
        assert!(
            points.iter().flat_map(|point| point.iter()).all(|x| x.is_finite()),
            "{contact:?} {a:?} {b:?}"
        );
        assert!(
            is_curved(a) || is_curved(b) || a.intersects(b) == geom_oracle::truth(a, b).meets,
            "{a:?} {b:?}"
        );
        assert!(
            !a.bounds().is_empty() && (!a.intersects(b) || a.bounds().overlaps(&b.bounds())),
            "{a:?} {b:?}"
        );
    }
}

in_both_precisions!(
    constructors_name_the_field_and_the_value,
    a_shape_moved_by_a_bad_pose_is_the_empty_set,
    a_non_finite_point_is_the_empty_set,
    the_largest_floats_give_finite_answers,
);
