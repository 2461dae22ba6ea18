use crate::helpers::*;
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Regime};

/// The set as a shape, unless it is empty.
fn as_shape<T: Real>(set: CommonSet<T>, tally: &Tally) -> Option<AnyShape<T>> {
    let (name, shape) = match set {
        CommonSet::Empty => ("empty", None),
        CommonSet::Point(point) => ("point", Some(point.into())),
        CommonSet::Segment(segment) => ("segment", Some(segment.into())),
        CommonSet::Ray(ray) => ("ray", Some(ray.into())),
        CommonSet::Line(line) => ("line", Some(line.into())),
        _ => panic!("{set:?} is no part of a line"),
    };
    tally.note(name);
    shape
}

/// The set lies in both shapes, and holds each sampled point of the path that is in both.
fn is_the_common_set<T: Real, A, B>(path: &A, target: &B, samples: &Ray<T>, tally: &Tally)
where
    A: Intersection<B, Output = CommonSet<T>, Scalar = T> + Intersect<B>,
    B: Intersection<A, Output = CommonSet<T>, Scalar = T>,
{
    let set = path.intersection(target);
    assert_eq!((set == CommonSet::Empty, target.intersection(path)), (!path.intersects(target), set));
    let Some(shape) = as_shape(set, tally) else { return };
    for point in (-32..=32).map(|step| samples.point_at(T::of(f64::from(step) / 4.0))) {
        let foot = shape.closest_point(&point);
        let bound = T::of(1024.0 * (epsilon::<T>() + rounding(&foot)));
        assert!(
            path.contains_point_within(&foot, bound) && target.contains_point_within(&foot, bound),
            "{set:?}"
        );
        assert!(
            !(path.contains_point(&point) && target.contains_point(&point))
                || shape.contains_point_within(&point, bound),
            "{set:?}"
        );
    }
    assert!(!matches!(set, CommonSet::Segment(segment) if segment.a() == segment.b()), "{set:?}");
}

fn linear_shapes_are_clipped<T: Real>() {
    let tally = Tally::default();
    for regime in [Regime::General, Regime::Lattice] {
        let targets = (
            strategies::plane::<T>(regime),
            strategies::triangle::<T>(regime),
            strategies::sphere::<T>(regime),
            strategies::aabb::<T>(regime),
            strategies::obb::<T>(regime),
        );
        check(400, (strategies::ray::<T>(regime), targets), |(ray, (plane, triangle, sphere, aabb, obb))| {
            let (segment, line) = (
                Segment::new(ray.origin(), ray.point_at(T::of(2.0))).unwrap(),
                Line::new(ray.origin(), ray.direction()).unwrap(),
            );
            macro_rules! against {
                ($($target:ident),*) => {$(
                    is_the_common_set(&segment, &$target, &ray, &tally);
                    is_the_common_set(&ray, &$target, &ray, &tally);
                    is_the_common_set(&line, &$target, &ray, &tally);
                )*};
            }
            against!(plane, triangle, sphere, aabb, obb);
        });
    }
    tally.assert_reached(&[("empty", 7_000), ("point", 1_400), ("segment", 900)]);
}

fn planes_meet_in_a_point_a_line_a_plane_or_not_at_all<T: Real>() {
    let plane = |normal: [f64; 3], through: [f64; 3]| {
        Plane::<T>::new(through.map(T::of).into(), normal.map(T::of).into()).unwrap()
    };
    let (x, y, z) = (
        plane([2.0, 0.0, 0.0], [1.0, 0.0, 0.0]),
        plane([0.0, 1.0, 0.0], [5.0, 2.0, 0.0]),
        plane([0.0, 1.0, 1.0], [0.0, 0.0, 5.0]),
    );
    let line = CommonSet::Line(Line::new(p(1.0, 2.0, 0.0), Vector3::z()).unwrap());
    assert_eq!(
        [x.intersection(&y), x.intersection(&x), x.intersection(&x.translated(&Vector3::x()))],
        [line, CommonSet::Plane(x), CommonSet::Empty]
    );
    assert_eq!(Plane::intersection_of_three(&x, &y, &z), CommonSet::Point(p(1.0, 2.0, 3.0)));
    assert_eq!(Plane::intersection_of_three(&x, &y, &plane([1.0, 1.0, 0.0], [3.0, 0.0, 0.0])), line);
    assert_eq!(
        Plane::intersection_of_three(&x, &y, &plane([1.0, 1.0, 0.0], [4.0, 0.0, 0.0])),
        CommonSet::Empty
    );
    assert_eq!(
        [Plane::intersection_of_three(&x, &x, &y), Plane::intersection_of_three(&x, &x, &x)],
        [line, CommonSet::Plane(x)]
    );
}

fn spheres_meet_in_circles<T: Real>() {
    let big = ball::<T>([0.0; 3], 20.0);
    let CommonSet::Circle(circle) = big.intersection(&ball([25.0, 0.0, 0.0], 15.0)) else { panic!() };
    assert_eq!((circle.center, circle.normal), (p(16.0, 0.0, 0.0), Vector3::x()));
    assert_near(circle.radius, 12.0, 32.0 * epsilon::<T>());
    assert_eq!(big.intersection(&ball([15.0, 20.0, 0.0], 5.0)), CommonSet::Point(p(12.0, 16.0, 0.0)));
    assert_eq!(
        big.intersection(&Plane::new(p(12.0, 16.0, 7.0), v(3.0, 4.0, 0.0)).unwrap()),
        CommonSet::Point(p(12.0, 16.0, 0.0))
    );
    assert_eq!(big.intersection(&ball([26.0, 0.0, 0.0], 5.0)), CommonSet::Empty);
    for inner in [big, ball([15.0, 0.0, 0.0], 5.0)] {
        assert_eq!(big.intersection(&inner), CommonSet::Sphere(inner));
    }
}

fn boxes_meet_in_a_box<T: Real>() {
    let cube = Aabb::new(p::<T>(0.0, 0.0, 0.0), p(2.0, 2.0, 2.0)).unwrap();
    assert_eq!(
        cube.intersection(&cube.translated(&v(1.0, 2.0, -1.0))),
        Aabb::new(p(1.0, 2.0, 0.0), p(2.0, 2.0, 1.0)).ok()
    );
    assert_eq!(cube.intersection(&cube.translated(&v(2.5, 0.0, 0.0))), None);
}

in_both_precisions!(
    linear_shapes_are_clipped,
    planes_meet_in_a_point_a_line_a_plane_or_not_at_all,
    spheres_meet_in_circles,
    boxes_meet_in_a_box
);
