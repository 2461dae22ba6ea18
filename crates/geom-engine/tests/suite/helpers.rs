use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Regime};
use proptest::strategy::{Strategy, ValueTree};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

pub type V = Vector3<f64>;

pub fn p<T: Real>(x: f64, y: f64, z: f64) -> Point3<T> {
    v(x, y, z).into()
}

pub fn v<T: Real>(x: f64, y: f64, z: f64) -> Vector3<T> {
    Vector3::new(x, y, z).map(T::of)
}

pub fn wide<T: Real>(vector: &Vector3<T>) -> V {
    vector.map(T::widen)
}

/// The distance between two points, even if its square would overflow or underflow.
pub fn distance_between<T: Real>(a: &Point3<T>, b: &Point3<T>) -> f64 {
    let step = wide(&a.coords) - wide(&b.coords);
    step.x.hypot(step.y).hypot(step.z)
}

pub fn epsilon<T: Real>() -> f64 {
    T::widen(T::EPSILON)
}

pub fn turn<T: Real>(x: f64, y: f64, z: f64) -> UnitQuaternion<T> {
    UnitQuaternion::from_scaled_axis(v(x, y, z))
}

pub fn ball<T: Real>(center: [f64; 3], radius: f64) -> Sphere<T> {
    Sphere::new(center.map(T::of).into(), T::of(radius)).unwrap()
}

pub fn block<T: Real>(center: [f64; 3], half: [f64; 3], rotation: UnitQuaternion<T>) -> Obb<T> {
    Obb::new(center.map(T::of).into(), half.map(T::of).into(), rotation).unwrap()
}

pub fn level_block<T: Real>(center: [f64; 3], half: [f64; 3]) -> Obb<T> {
    block(center, half, UnitQuaternion::identity())
}

pub fn ray<T: Real>(origin: [f64; 3], direction: [f64; 3]) -> Ray<T> {
    Ray::new(origin.map(T::of).into(), direction.map(T::of).into()).unwrap()
}

#[track_caller]
pub fn assert_near<T: Real>(actual: T, expected: f64, tolerance: f64) {
    assert!(
        (T::widen(actual) - expected).abs() <= tolerance,
        "{actual:?} is not within {tolerance:e} of {expected:?}"
    );
}

/// `GEOM_TEST_EFFORT` multiplies the number of cases.
pub fn effort() -> u32 {
    std::env::var("GEOM_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap())
}

/// Whether the cases are the ones that a plain `cargo test` draws.
pub fn has_default_cases() -> bool {
    effort() == 1 && std::env::var_os("PROPTEST_RNG_SEED").is_none()
}

/// Runs a seeded property, and prints the value that breaks it.
///
/// It draws the cases that `TestRunner::run` would. That also shrinks, which is of no use on a graze, and
/// would be compiled anew for each property.
pub fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value)) {
    let mut runner = strategies::runner(cases);
    for _ in 0..cases * effort() {
        *runner.rng() = runner.new_rng();
        let drawn = strategy.new_tree(&mut runner).unwrap();
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| property(drawn.current()))) {
            eprintln!("for {:?}", drawn.current());
            resume_unwind(panic);
        }
    }
}

/// The regimes in which the contract bounds the error of measurements.
pub const MEASURED: &[Regime] =
    &[Regime::General, Regime::Lattice, Regime::Aligned, Regime::Thin, Regime::Far];

/// A shape's defining points, and its largest size.
fn defining<T: Real>(shape: ShapeRef<T>) -> (Vec<Point3<T>>, T) {
    let zero = T::zero();
    match shape {
        ShapeRef::Segment(s) => (vec![s.a(), s.b()], zero),
        ShapeRef::Ray(s) => (vec![s.origin()], zero),
        ShapeRef::Line(s) => (vec![s.point()], zero),
        ShapeRef::Plane(s) => (vec![s.point()], zero),
        ShapeRef::HalfSpace(s) => (vec![s.point()], zero),
        ShapeRef::Sphere(s) => (vec![s.center()], s.radius()),
        ShapeRef::Capsule(s) => (vec![s.a(), s.b()], s.radius()),
        ShapeRef::Cylinder(s) => (vec![s.a(), s.b()], s.radius()),
        ShapeRef::Cone(s) => (vec![s.base(), s.apex()], s.radius()),
        ShapeRef::Obb(s) => (vec![s.center()], s.half_extents().max()),
        ShapeRef::Ellipsoid(s) => (vec![s.center()], s.radii().max()),
        ShapeRef::Triangle(s) => (vec![s.a(), s.b(), s.c()], zero),
        ShapeRef::ConvexHull(s) => (
            s.vertices()
                .iter()
                .chain([&Point3::origin()])
                .map(|vertex| vertex.transformed(&s.pose()))
                .collect(),
            zero,
        ),
        ShapeRef::TriMesh(s) => (
            s.vertices()
                .iter()
                .chain([&Point3::origin()])
                .map(|vertex| vertex.transformed(&s.pose()))
                .collect(),
            zero,
        ),
        ShapeRef::Compound(s) => {
            let (points, sizes): (Vec<_>, Vec<_>) =
                s.parts().iter().map(|part| defining(part.as_shape_ref())).unzip();
            (
                points
                    .iter()
                    .flatten()
                    .chain([&Point3::origin()])
                    .map(|point| point.transformed(&s.pose()))
                    .collect(),
                sizes.into_iter().fold(zero, T::max),
            )
        }
        ShapeRef::Rounded(s) => {
            let (points, size) = defining(s.shape().as_shape_ref());
            (points, size.max(s.radius()))
        }
        ShapeRef::Custom(_) => panic!("a custom shape is measured by its twin"),
        other => (vec![other.bounds().min, other.bounds().max], zero),
    }
}

/// The contract's `L`: the largest size, or distance among the defining points and `witnesses`.
pub fn pair_size<T: Real>(a: &impl AsShapeRef<T>, b: &impl AsShapeRef<T>, witnesses: &[Point3<T>]) -> f64 {
    let ((mut points, size_a), (more, size_b)) = (defining(a.as_shape_ref()), defining(b.as_shape_ref()));
    points.extend(more.iter().chain(witnesses));
    let distances = points.iter().flat_map(|p| points.iter().map(move |q| distance_between(p, q)));
    distances.fold(T::widen(size_a.max(size_b)), f64::max)
}

pub fn is_curved<T: Real>(shape: &impl AsShapeRef<T>) -> bool {
    matches!(
        shape.as_shape_ref(),
        ShapeRef::Cylinder(_) | ShapeRef::Cone(_) | ShapeRef::Ellipsoid(_) | ShapeRef::Custom(_)
    )
}

/// The contract's bound on a distance, relative to `L`.
pub fn distance_bound<T: Real>(is_curved: bool) -> f64 {
    if !is_curved {
        256.0 * epsilon::<T>()
    } else if size_of::<T>() == 4 {
        1e-6
    } else {
        1e-9
    }
}

/// What rounding a point's own coordinates can add.
pub fn rounding<T: Real>(point: &Point3<T>) -> f64 {
    2.0 * epsilon::<T>() * wide(&point.coords).amax()
}

/// The greatest `(x - origin) · direction` over a bounded shape, for a unit direction, by the textbook.
pub fn reach(shape: ShapeRef<f64>, origin: &Point3<f64>, direction: &V) -> Option<f64> {
    let of = |points: &[Point3<f64>]| {
        points.iter().map(|point| (point - origin).dot(direction)).fold(f64::MIN, f64::max)
    };
    let local =
        |rotation: UnitQuaternion<f64>| UnitQuaternion::new_normalize(*rotation).inverse() * direction;
    let sine = |axis: V| if axis == V::zeros() { 1.0 } else { axis.normalize().cross(direction).norm() };
    Some(match shape {
        ShapeRef::Point(point) => of(&[*point]),
        ShapeRef::Segment(s) => of(&[s.a(), s.b()]),
        ShapeRef::Triangle(s) => of(&[s.a(), s.b(), s.c()]),
        ShapeRef::Sphere(s) => of(&[s.center()]) + s.radius(),
        ShapeRef::Capsule(s) => of(&[s.a(), s.b()]) + s.radius(),
        ShapeRef::Aabb(s) => of(&[s.support_point(direction)]),
        ShapeRef::Obb(s) => of(&[s.center()]) + local(s.rotation()).abs().dot(&s.half_extents()),
        ShapeRef::Ellipsoid(s) => of(&[s.center()]) + local(s.rotation()).component_mul(&s.radii()).norm(),
        ShapeRef::Cylinder(s) => of(&[s.a(), s.b()]) + s.radius() * sine(s.b() - s.a()),
        ShapeRef::Cone(s) => of(&[s.apex()]).max(of(&[s.base()]) + s.radius() * sine(s.apex() - s.base())),
        ShapeRef::ConvexHull(s) => {
            let heights = s.vertices().iter().map(|vertex| vertex.coords.dot(&local(s.pose().rotation)));
            of(&[s.pose().translation.vector.into()]) + heights.fold(f64::MIN, f64::max)
        }
        ShapeRef::Rounded(s) => reach(s.shape().as_shape_ref(), origin, direction)? + s.radius(),
        _ => return None,
    })
}

/// Unit vectors spread over the sphere, with the world's axes.
pub fn sample_directions(count: u32) -> impl Iterator<Item = V> {
    let spiral = (0..count).map(move |i| {
        let (z, angle) = (1.0 - (2.0 * f64::from(i) + 1.0) / f64::from(count), 2.399_963 * f64::from(i));
        V::new(angle.cos() * (1.0 - z * z).sqrt(), angle.sin() * (1.0 - z * z).sqrt(), z)
    });
    spiral.chain((0..6).map(|i| V::ith(i % 3, if i < 3 { 1.0 } else { -1.0 })))
}
