//! The law checker on shapes that are right and wrong on purpose, and the precision report.

use crate::custom::Brick;
use crate::helpers::*;
use geom_engine::prelude::*;
use geom_testkit::laws::{Law, check_intersect, check_shape, check_support_map};
use geom_testkit::precision::{Subject, compare, compare_all, compare_rays, compare_sweeps};
use geom_testkit::strategies::{self, Kind, Regime};
use proptest::strategy::{Strategy, ValueTree};

/// A unit ball that breaks one law.
struct Faulty<T: Real>(Option<Law>, Sphere<T>);

impl<T: Real> SupportMap<T> for Faulty<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        match self.0 {
            Some(Law::ResultsAreFinite) => (direction / direction.xy().norm()).into(),
            // The classic slip: a ball's support point, stretched, is not the ellipsoid's.
            Some(Law::SupportIsExtreme) => Point3::new(direction.x * T::of(1.2), direction.y, direction.z),
            _ => (*direction).into(),
        }
    }
}

impl<T: Real> Shape for Faulty<T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        self.1.bounds().expanded(T::of(if self.0 == Some(Law::BoundsEnclose) { -0.05 } else { 0.0 }))
    }

    fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
        match self.0 {
            Some(Law::ResultsAreFinite) => {
                (point.coords.normalize() * point.coords.norm().min(T::one())).into()
            }
            Some(Law::ClosestPointIsIdempotent) => self.1.closest_point(point) * T::of(0.99),
            Some(Law::ClosestPointIsClosest) if !self.1.contains_point(point) => Point3::origin(),
            _ => self.1.closest_point(point),
        }
    }

    fn contains_point(&self, point: &Point3<T>) -> bool {
        self.1.contains_point(
            &(point * T::of(if self.0 == Some(Law::ClosestPointAgreesWithContains) { 1.2 } else { 1.0 })),
        )
    }
}

impl<T: Real> Intersect<Sphere<T>> for Faulty<T> {
    fn intersects(&self, other: &Sphere<T>) -> bool {
        self.1.intersects(other)
    }
}

impl<T: Real> Intersect<Faulty<T>> for Sphere<T> {
    fn intersects(&self, other: &Faulty<T>) -> bool {
        if other.0 == Some(Law::IntersectsIsSymmetric) {
            other.1.contains_point(&self.center())
        } else {
            other.intersects(self)
        }
    }
}

fn each_broken_law_is_named<T: Real>() {
    use Law::*;
    let faulty = |law| Faulty(law, Sphere::new(Point3::origin(), T::one()).unwrap());
    for law in [None, Some(ResultsAreFinite), Some(SupportIsExtreme)] {
        assert_eq!(check_support_map(&faulty(law)).err().map(|violation| violation.law), law);
    }
    let laws = [
        ResultsAreFinite,
        BoundsEnclose,
        ClosestPointIsIdempotent,
        ClosestPointAgreesWithContains,
        ClosestPointIsClosest,
        IntersectsIsSymmetric,
    ];
    for law in laws.map(Some).into_iter().chain([None]) {
        assert_eq!(
            check_intersect(&faulty(law), strategies::sphere(Regime::General))
                .err()
                .map(|violation| violation.law),
            law
        );
    }
    // Shrinking ends on the smallest ball that shows the fault.
    let balls = (0..1000).prop_map(|radius| {
        Sphere::new(Point3::new(T::of(43.0), T::zero(), T::zero()), T::of(f64::from(radius))).unwrap()
    });
    let message = check_intersect(&faulty(Some(IntersectsIsSymmetric)), balls).unwrap_err().to_string();
    assert!(message.contains("IntersectsIsSymmetric") && message.contains("radius: 42.0"), "{message}");
}

fn the_built_in_shapes_obey_the_laws<T: Real>() {
    let mut runner = strategies::runner(1);
    for (&kind, regime) in Kind::ALL
        .iter()
        .flat_map(|kind| [Regime::General, Regime::Lattice, Regime::Far].map(|regime| (kind, regime)))
    {
        let shape = strategies::shape::<T>(kind, regime).new_tree(&mut runner).unwrap().current();
        assert_eq!(check_intersect(&shape, strategies::obb::<T>(regime)), Ok(()), "{shape:?}");
    }
    let cone = strategies::cone::<T>(Regime::General).new_tree(&mut runner).unwrap().current();
    assert_eq!((check_support_map(&cone), check_shape(&Convex::new(cone).unwrap())), (Ok(()), Ok(())));
}

#[test]
fn laws_in_f32() {
    each_broken_law_is_named::<f32>();
    the_built_in_shapes_obey_the_laws::<f32>();
}

#[test]
fn laws_in_f64() {
    each_broken_law_is_named::<f64>();
    the_built_in_shapes_obey_the_laws::<f64>();
}

#[test]
fn the_report_keeps_the_two_causes_apart() {
    // Floats are 1/16 apart at a million, so 1.02 and 0.77 round to 1 and 0.75.
    let ball = |x: f64, y: f64| Sphere::new(Point3::new(x, y, 0.0), 0.5).unwrap();
    let pairs = [
        (ball(0.0, 0.0), ball(1.0, 1.0)),
        (ball(1e6, 0.0), ball(1e6 + 1.02, 0.0)),
        (ball(1e6, 0.0), ball(1e6 + 0.77, 0.0)),
    ];
    let report = compare_all(pairs).unwrap();
    let (input, arithmetic) = (&report.input_rounding, &report.arithmetic);
    assert_eq!(
        (&input.flipped_pairs[..], input.distance.worst_pair, input.depth.worst_pair),
        (&[1][..], Some(1), Some(2))
    );
    assert!((input.distance.largest - 0.02).abs() < 1e-9 && (input.depth.largest - 0.02).abs() < 1e-9);
    let exact = 2.0_f64.sqrt() - 1.0;
    assert_eq!(
        (arithmetic.flipped_pairs.len(), arithmetic.distance.largest),
        (0, (f64::from(exact as f32) - exact).abs())
    );
    assert!(report.to_string().contains("1 of 3 flip"), "{report}");
    assert!(compare_all([(ball(1e39, 0.0), ball(0.0, 0.0))]).is_err());
}

#[test]
fn the_report_covers_custom_shapes_rays_and_sweeps() {
    // The brick's centre rounds to 1e6, so its near face moves by 0.02.
    fn brick<T: Real>() -> Convex<T, Brick<T>> {
        Convex::new(Brick(v(0.5, 0.5, 0.5))).unwrap().translated(&v(1e6 + 0.02, 0.0, 0.0))
    }
    let (subject, probe) = (Subject::in_both(brick(), brick()), ball::<f64>([1e6 - 4.0, 0.0, 0.0], 0.5));
    assert!(compare(&AnyShape::from(brick::<f64>()), &probe).is_err());
    assert_near(compare(&subject, &probe).unwrap().input_rounding.distance.largest, 0.02, 1e-6);

    // The second runs between the two places of that face.
    let rays = [ray([1e6 - 4.0, 0.0, 0.0], [2.0, 0.0, 0.0]), ray([1e6 - 0.49, 3.0, 0.0], [0.0, -1.0, 0.0])];
    let report = compare_rays(rays.map(|ray| (subject.clone(), ray))).unwrap();
    assert_eq!(report.total.flipped_pairs, [1]);
    assert_near(report.input_rounding.travel.largest, 0.02, 1e-6);

    let report = compare_sweeps([(probe, v(8.0, 0.0, 0.0), subject)]).unwrap();
    assert_near(report.total.travel.largest, 0.02, 1e-4);
}
