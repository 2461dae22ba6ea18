//! Small conversions and accessors.

use crate::bad_input::assert_refused;
use crate::custom::Brick;
use crate::grounds::{mesh, pebble};
use crate::helpers::*;
use geom_engine::approx::{abs_diff_eq, relative_eq, ulps_eq};
use geom_engine::prelude::*;

fn shapes_give_their_corners_and_bounds<T: Real>() {
    let block = block::<T>([1.0, 2.0, 3.0], [1.0, 2.0, 3.0], turn(0.0, 0.0, std::f64::consts::FRAC_PI_2));
    assert!(distance_between(&block.corners()[0b101], &p(3.0, 3.0, 6.0)) < 16.0 * epsilon::<T>());
    let aabb = Aabb::new(p::<T>(0.0, 1.0, 2.0), p(2.0, 5.0, 4.0)).unwrap();
    assert_eq!(
        (Aabb::try_from(Bounds::from(aabb)), aabb.bounds().center()),
        (Ok(aabb), Some(p(1.0, 3.0, 3.0)))
    );
    assert!(Aabb::<T>::try_from(Bounds::empty()).is_err() && Bounds::<T>::everything().center().is_none());

    let sail = mesh::<T>(&[[0.0; 3], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]], &[[0, 1, 2], [0, 0, 1]])
        .translated(&v(0.0, 0.0, 2.0));
    assert_eq!(sail.triangle(0), Triangle::new(p(0.0, 0.0, 2.0), p(1.0, 0.0, 2.0), p(0.0, 1.0, 2.0)).ok());
    assert_eq!(
        [0, 1, 2].map(|index| sail.triangle(index).map(|own| own.normal())),
        [Some(Some(Vector3::z())), Some(None), None]
    );
    let cut = ball::<T>([0.0; 3], 5.0).intersection(&Plane::new(p(0.0, 3.0, 0.0), Vector3::y()).unwrap());
    assert_eq!(cut, CommonSet::Circle(Circle::new(p(0.0, 3.0, 0.0), Vector3::y(), T::of(4.0))));
}

fn borrowed_and_custom_shapes_convert<T: Real>() {
    let (bead, brick) = (ball::<T>([4.0, 0.0, 0.0], 1.0), Convex::new(Brick(v::<T>(1.0, 2.0, 3.0))).unwrap());
    assert_eq!(AnyShape::try_from(bead.as_shape_ref()), Ok(bead.into()));
    assert_refused(AnyShape::try_from(brick.as_shape_ref()), "a custom shape cannot be copied");
    assert!(brick.as_shape_ref() == brick.as_shape_ref() && brick.as_shape_ref() != bead.as_shape_ref());

    let egg = Ellipsoid::new(Point3::origin(), v::<T>(1.0, 2.0, 3.0), turn(0.1, 0.2, 0.3)).unwrap();
    let custom = Convex::new(egg).unwrap().translated(&v(0.5, 0.0, 0.0));
    let expected = T::widen(egg.translated(&v(0.5, 0.0, 0.0)).distance(&bead));
    assert_near(
        custom.to_precision::<f32>().unwrap().distance(&bead.to_precision::<f32>().unwrap()),
        expected,
        4e-6,
    );
    let wide = custom.to_precision::<f64>().unwrap();
    assert_near(wide.distance(&bead.to_precision::<f64>().unwrap()), expected, 1e-9 + 32.0 * epsilon::<T>());
    assert_eq!(wide.support_map().original(), &egg);
}

fn an_impact_is_flipped_to_that_of_the_other_shape<T: Real>() {
    let (a, b, way) = (ball::<T>([0.0; 3], 1.0), ball([4.0, 1.0, 0.0], 0.5), v(5.0, 0.0, 0.0));
    let flipped = a.sweep(&way, &b).unwrap().flipped(&-way);
    assert!(abs_diff_eq!(flipped, b.sweep(&-way, &a).unwrap(), epsilon = T::of(1e-5)));
}

fn hulls_rounded_shapes_and_manifolds_are_compared_approximately<T: Real>() {
    let hull = pebble::<T>(12, [1.0; 3]).translated(&v(1.0, 0.0, 0.0));
    let floor = HalfSpace::new(Point3::origin(), Vector3::y()).unwrap();
    let manifold = |hull: &ConvexHull<T>| geom_soak::laws::manifolds(hull, &floor, 0.0)[0];
    let rounded = |hull: &ConvexHull<T>| Rounded::new(hull.clone(), T::one()).unwrap();
    for (shift, is_close) in [(1e-5, true), (1e-2, false)] {
        let (moved, epsilon) = (hull.translated(&v(shift, 0.0, 0.0)), T::of(1e-4));
        assert_eq!(abs_diff_eq!(hull, moved, epsilon = epsilon), is_close);
        assert_eq!(relative_eq!(rounded(&hull), rounded(&moved), epsilon = epsilon), is_close);
        assert_eq!(ulps_eq!(manifold(&hull), manifold(&moved), epsilon = epsilon), is_close);
    }
}

in_both_precisions!(
    shapes_give_their_corners_and_bounds,
    borrowed_and_custom_shapes_convert,
    an_impact_is_flipped_to_that_of_the_other_shape,
    hulls_rounded_shapes_and_manifolds_are_compared_approximately,
);
