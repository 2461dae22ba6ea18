use crate::bad_input::assert_refused;
use crate::custom::brick_like;
use crate::helpers::*;
use geom_engine::nalgebra::Matrix3;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};
use std::f64::consts::PI;

fn assert_matches<T: Real>(
    shape: &impl Mass<T>,
    volume: f64,
    center: V,
    inertia: Matrix3<f64>,
    tolerance: f64,
) {
    let found = shape.mass_properties(T::of(2.0)).unwrap();
    assert_near(found.volume, volume, tolerance * volume);
    assert_near(found.mass, 2.0 * volume, 2.0 * tolerance * volume);
    assert!((wide(&found.center_of_mass.coords) - center).norm() <= tolerance, "{found:?} {center:?}");
    assert!(
        (found.inertia.map(T::widen) - inertia * 2.0).norm() <= 2.0 * tolerance * inertia.norm(),
        "{found:?} {inertia:?}"
    );
}

fn solids_match_the_textbook<T: Real>() {
    let (bound, origin, top) = (64.0 * epsilon::<T>(), Point3::<T>::origin(), p::<T>(0.0, 0.0, 4.0));
    let diagonal = |x: f64, y: f64, z: f64, volume: f64| Matrix3::from_diagonal(&V::new(x, y, z)) * volume;
    assert_matches(
        &ball::<T>([0.0; 3], 3.0),
        36.0 * PI,
        V::zeros(),
        diagonal(3.6, 3.6, 3.6, 36.0 * PI),
        bound,
    );
    assert_matches(
        &Cylinder::new(origin, top, T::of(2.0)).unwrap(),
        16.0 * PI,
        V::z() * 2.0,
        diagonal(7.0 / 3.0, 7.0 / 3.0, 2.0, 16.0 * PI),
        bound,
    );
    assert_matches(
        &Cone::new(origin, top, T::of(3.0)).unwrap(),
        12.0 * PI,
        V::z(),
        diagonal(1.95, 1.95, 2.7, 12.0 * PI),
        bound,
    );
    let egg = Ellipsoid::new(origin, v(1.0, 2.0, 3.0), UnitQuaternion::identity()).unwrap();
    assert_matches(&egg, 8.0 * PI, V::zeros(), diagonal(2.6, 2.0, 1.0, 8.0 * PI), bound);
    assert_matches(&Convex::new(egg).unwrap(), 8.0 * PI, V::zeros(), diagonal(2.6, 2.0, 1.0, 8.0 * PI), 3e-3);

    let pose = Isometry3::from_parts(v::<T>(1.0, 2.0, 3.0).into(), turn(0.3, -1.0, 0.5));
    let (obb, rotation) = (
        level_block::<T>([0.0; 3], [1.0, 2.0, 3.0]),
        pose.rotation.to_rotation_matrix().matrix().map(T::widen),
    );
    let mesh = crate::meshes::cube::<T>().to_solid().unwrap().scaled(&obb.half_extents()).unwrap();
    let halves =
        Compound::new([-1.0, 1.0].map(|y| level_block::<T>([0.0, y, 0.0], [1.0, 1.0, 3.0]))).unwrap();
    for shape in [
        AnyShape::from(obb),
        ConvexHull::new(mesh.vertices()).unwrap().into(),
        mesh.into(),
        halves.into(),
        brick_like(&obb).into(),
    ] {
        assert_matches(
            &shape.transformed(&pose),
            48.0,
            V::new(1.0, 2.0, 3.0),
            rotation * diagonal(13.0, 10.0, 5.0, 16.0) * rotation.transpose(),
            bound,
        );
    }
    // Steiner's formula.
    assert_near(
        Rounded::new(obb, T::one()).unwrap().mass_properties(T::one()).unwrap().volume
            / T::of(48.0 + 88.0 + 12.0 * PI + 4.0 / 3.0 * PI),
        1.0,
        bound,
    );
    assert_eq!(crate::meshes::cube::<T>().mass_properties(T::one()).unwrap().mass, T::zero());
    assert_refused(
        HalfSpace::new(origin, top.coords).unwrap().mass_properties(T::one()),
        "shape must be bounded",
    );
    assert_refused(obb.mass_properties(-T::one()), "density must not be negative");
}

fn solids_match_numerical_integration<T: Real>() {
    for kind in [
        Kind::Sphere,
        Kind::Capsule,
        Kind::Aabb,
        Kind::Obb,
        Kind::Cylinder,
        Kind::Cone,
        Kind::Ellipsoid,
        Kind::ConvexHull,
    ] {
        check(2, strategies::shape::<T>(kind, Regime::General), |shape| {
            let (bounds, count) = (shape.bounds(), 100_000);
            let (low, size) = (wide(&bounds.min.coords), wide(&(bounds.max - bounds.min)));
            // An additive recurrence fills the box more evenly than random points do.
            let samples = (0..count).map(|i| {
                low + (V::new(0.819_172_513_396, 0.671_043_606_704, 0.549_700_477_902) * f64::from(i))
                    .map(f64::fract)
                    .component_mul(&size)
            });
            let inside: Vec<V> =
                samples.filter(|point| shape.contains_point(&point.map(T::of).into())).collect();
            let (weight, center) =
                (size.product() / f64::from(count), inside.iter().sum::<V>() / inside.len() as f64);
            let inertia = inside
                .iter()
                .map(|point| point - center)
                .map(|arm| Matrix3::identity() * arm.norm_squared() - arm * arm.transpose());
            match inside.len() {
                0 => assert_near(shape.mass_properties(T::one()).unwrap().volume, 0.0, weight),
                hits => assert_matches(
                    &shape,
                    weight * hits as f64,
                    center,
                    inertia.sum::<Matrix3<f64>>() * weight,
                    2.0 / (hits as f64).sqrt(),
                ),
            }
        });
    }
}

in_both_precisions!(solids_match_the_textbook, solids_match_numerical_integration);
