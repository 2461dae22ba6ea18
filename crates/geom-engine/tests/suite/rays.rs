use crate::helpers::*;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};

fn a_ray_hits_the_first_point_of_the_shape<T: Real>() {
    for (&kind, &regime) in
        Kind::ALL.iter().flat_map(|kind| MEASURED.iter().map(move |regime| (kind, regime)))
    {
        check(
            30,
            (
                strategies::shape::<T>(kind, regime),
                strategies::ray::<T>(regime),
                strategies::point::<T>(regime),
            ),
            |(shape, random, target)| {
                // Aiming at a closest point gives many edges, corners and grazes.
                for ray in
                    [Ok(random), Ray::new(random.origin(), shape.closest_point(&target) - random.origin())]
                        .into_iter()
                        .flatten()
                {
                    let hit = shape.ray_cast(&ray, T::INFINITY);
                    assert_eq!(hit.is_some(), shape.intersects(&ray), "{ray:?}");
                    if let Some(hit) = hit {
                        hit_is_right(&shape, &ray, &hit);
                    }
                }
            },
        );
    }
}

fn hit_is_right<T: Real>(shape: &AnyShape<T>, ray: &Ray<T>, hit: &RayHit<T>) {
    let (plain, path) = (shape.to_precision::<f64>().unwrap(), ray.to_precision::<f64>().unwrap());
    let (point, normal, context) =
        (Point3::from(wide(&hit.point.coords)), wide(&hit.normal), format!("{hit:?} of {ray:?}"));
    let bound = distance_bound::<T>(is_curved(shape)) * pair_size(shape, ray, &[hit.point])
        + 2.0 * rounding(&hit.point);
    assert!(
        (path.point_at(T::widen(hit.t)) - point).norm() <= bound && plain.distance_to_point(&point) <= bound,
        "{context}"
    );
    assert!((normal.norm() - 1.0).abs() <= 16.0 * epsilon::<T>(), "{context}");
    assert_eq!(hit.t.is_zero(), shape.contains_point(&ray.origin()), "{context}");
    assert_eq!(shape.ray_cast(ray, hit.t), Some(*hit));
    if !hit.t.is_zero() {
        assert_eq!(shape.ray_cast(ray, hit.t * T::of(0.5)), None);
        assert!(normal.dot(&path.direction().normalize()) <= 1e-4, "{context}");
        let depth_bound = bound.max(if is_curved(shape) { 1e-6 * pair_size(shape, ray, &[]) } else { 0.0 });
        let before = Segment::new(path.origin(), point).unwrap();
        assert!(plain.contact(&before, 0.0).is_none_or(|contact| contact.depth <= depth_bound), "{context}");
        // A shape with neither area nor volume has no normal of its own, and faces the ray.
        let faces_ray = (normal + path.direction().normalize()).norm() <= 4.0 * epsilon::<T>();
        let beyond = reach(plain.as_shape_ref(), &point, &normal).filter(|_| !faces_ray);
        assert!(
            beyond.is_none_or(|beyond| beyond <= 4.0 * bound),
            "{beyond:?} is past the normal: {context}"
        );
    }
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
    hit_is_right(&obb.into(), &ray, &obb.ray_cast(&ray, f64::INFINITY).unwrap());
}

in_both_precisions!(
    a_ray_hits_the_first_point_of_the_shape,
    a_small_shape_is_hit_accurately_from_far_away,
    a_hit_too_far_to_represent_saturates
);

#[test]
fn extreme_scales_keep_their_parameter() {
    for regime in [Regime::Huge, Regime::Tiny] {
        check(
            300,
            (strategies::any_shape::<f64>(Kind::ALL, regime), strategies::ray::<f64>(regime)),
            |(shape, ray)| {
                if let Some(hit) = shape.ray_cast(&ray, f64::INFINITY) {
                    assert!(
                        shape.distance_to_point(&ray.point_at(hit.t)) <= 1e-8 * regime.scale::<f64>(),
                        "{hit:?}"
                    );
                }
            },
        );
    }
}
