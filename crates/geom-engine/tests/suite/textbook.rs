//! The places where the textbook formulas go wrong.

use crate::helpers::*;
use geom_engine::approx::{assert_relative_eq, relative_ne};
use geom_engine::prelude::*;

fn coincident_planes_intersect<T: Real>() {
    let plane = Plane::new(p::<T>(1.0, 0.0, 0.0), v(1.0, 1.0, 1.0)).unwrap();
    let same = Plane::from_points(p(0.0, 0.0, 1.0), p(0.0, 1.0, 0.0), p(1.0, 0.0, 0.0)).unwrap();
    assert!(plane.intersects(&same));
    assert!(!plane.intersects(&same.translated(&v(1e-30, 0.0, 0.0))));
}

fn a_ray_contains_its_origin<T: Real>() {
    let ray = ray::<T>([0.1, 0.2, 0.3], [0.7, -0.3, 0.2]);
    assert!(ray.contains_point(&ray.origin()));
}

fn the_closest_point_to_something_behind_a_ray_is_its_origin<T: Real>() {
    let ray = ray::<T>([0.1, 0.2, 0.3], [0.7, -0.3, 0.2]);
    assert_eq!(ray.closest_point(&p(-5.0, 1.0, 0.0)), ray.origin());
    assert!(!ray.intersects(&ball([-6.9, 3.2, -1.7], 1.0)));
}

fn the_surface_point_closest_to_a_centre_is_not_nan<T: Real>() {
    let ball = ball::<T>([1.0, 2.0, 3.0], 2.0);
    assert_eq!((ball.closest_surface_point(&ball.center()) - ball.center()).norm(), T::of(2.0));
}

fn a_zero_length_segment_divides_by_nothing<T: Real>() {
    let dot = Segment::new(p::<T>(1.0, 2.0, 3.0), p(1.0, 2.0, 3.0)).unwrap();
    assert_eq!(dot.closest_point(&p(1.0, 2.0, 8.0)), dot.a());
    assert_eq!(dot.distance(&dot.translated(&v(3.0, 4.0, 0.0))), T::of(5.0));
    assert!(
        dot.intersects(&dot)
            && dot.contains_point(&dot.a())
            && dot.intersects(&level_block([0.0; 3], [3.0; 3]))
    );
}

fn parallel_box_edges_give_a_zero_cross_product<T: Real>() {
    for (first, second) in [(0.0, 0.0), (0.3, 0.3), (0.3, 1.1)] {
        let at = |height, yaw| block::<T>([0.1, height, 0.0], [0.5; 3], turn(0.0, yaw, 0.0));
        let answers =
            [0.5, 1.0, 1.0 + epsilon::<T>()].map(|height| at(0.0, first).intersects(&at(height, second)));
        assert_eq!(answers, [true, true, false]);
    }
}

fn a_ray_can_lie_in_a_face<T: Real>() {
    let aabb = Aabb::new(p::<T>(-1.0, -1.0, -1.0), p(1.0, 1.0, 1.0)).unwrap();
    for shape in [AnyShape::from(aabb), aabb.transformed(&Isometry3::identity()).into()] {
        let hit = shape.ray_cast(&ray([-3.0, 1.0, 0.0], [1.0, 0.0, 0.0]), T::INFINITY).unwrap();
        assert_relative_eq!(hit, RayHit::new(T::of(2.0), p(-1.0, 1.0, 0.0), -Vector3::x()));
        assert!(!shape.intersects(&ray([-3.0, 1.0 + epsilon::<T>(), 0.0], [1.0, 0.0, 0.0])));
    }
}

fn other_constructors_build_the_same_sets<T: Real>() {
    let plane = Plane::from_normal_distance(v::<T>(0.0, 0.0, 2.0), T::of(3.0)).unwrap();
    assert_eq!(
        (plane.point(), plane.normal(), plane.side(&p(7.0, 1.0, 3.0))),
        (p(0.0, 0.0, 3.0), v(0.0, 0.0, 2.0), Some(Side::On))
    );
    let aabb = Aabb::from_points(&[p::<T>(1.0, 0.0, 5.0), p(-1.0, 4.0, 3.0)]).unwrap();
    assert_eq!(Aabb::from_center_half_extents(p(0.0, 2.0, 4.0), v(1.0, 2.0, 1.0)), Ok(aabb));
    let obb = block::<T>([1.0, 2.0, 3.0], [1.0, 2.0, 0.5], turn(0.4, -2.0, 1.0));
    let [x, y, z] = obb.axes();
    for third in [z, -z] {
        let rebuilt = Obb::from_axes(obb.center(), obb.half_extents(), [x * T::of(3.0), y, third]).unwrap();
        assert_relative_eq!(rebuilt, obb, epsilon = T::EPSILON * T::of(8.0));
    }
    assert!(relative_ne!(obb, obb.translated(&v(0.01, 0.0, 0.0))));
}

in_both_precisions!(
    coincident_planes_intersect,
    a_ray_contains_its_origin,
    the_closest_point_to_something_behind_a_ray_is_its_origin,
    the_surface_point_closest_to_a_centre_is_not_nan,
    a_zero_length_segment_divides_by_nothing,
    parallel_box_edges_give_a_zero_cross_product,
    a_ray_can_lie_in_a_face,
    other_constructors_build_the_same_sets,
);
