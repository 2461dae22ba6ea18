//! Scaled shapes, against the shape that was scaled.

use crate::concave::Columns;
use crate::custom::brick_like;
use crate::grounds::*;
use crate::helpers::*;
use crate::tally::Tally;
use crate::twins::{Twins, poses};
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};

const FACTORS: [[f64; 3]; 5] =
    [[2.0, 2.0, 2.0], [0.5, 3.0, 0.5], [1.5, 0.7, 2.2], [-1.0, 1.3, 0.6], [-0.8, -0.8, -0.8]];

/// The frame that a shape is scaled in.
fn frame<T: Real>(shape: &AnyShape<T>) -> Isometry3<T> {
    match shape.as_shape_ref() {
        ShapeRef::ConvexHull(own) => own.pose(),
        ShapeRef::Scaled(own) => own.pose(),
        ShapeRef::Custom(own) => own.pose(),
        ShapeRef::TriMesh(own) => own.pose(),
        ShapeRef::OneSidedMesh(own) => own.pose(),
        ShapeRef::Compound(own) => own.pose(),
        ShapeRef::HeightField(own) => own.pose(),
        ShapeRef::Voxels(own) => own.pose(),
        ShapeRef::Concave(own) => own.pose(),
        _ => Isometry3::identity(),
    }
}

/// Each of the two holds the image of the other's point that is nearest to `target`.
fn is_image<T: Real>(shape: &AnyShape<T>, factors: Vector3<T>, target: &Point3<T>) {
    let (scaled, frame) = (shape.scaled(&factors).unwrap(), frame(shape));
    for (from, to, factors) in [(shape, &scaled, factors), (&scaled, shape, factors.map(T::recip))] {
        let local = frame.inverse_transform_point(&from.closest_point(target));
        let image = frame * Point3::from(local.coords.component_mul(&factors));
        let bound = 100.0 * distance_bound::<T>(true) * (10.0 + T::widen(image.coords.norm()));
        assert!(T::widen(to.distance_to_point(&image)) <= bound, "{factors:?} gives {scaled:?}");
    }
}

fn every_kind_is_stretched_point_for_point<T: Real>() {
    let tally = Tally::default();
    let regime = Regime::General;
    for &kind in Kind::ALL.iter().chain(&[Kind::OneSidedMesh, Kind::HeightField, Kind::Concave]) {
        let cases =
            (strategies::shape::<T>(kind, regime), strategies::cloud::<T>(regime, 6), 0..FACTORS.len());
        check(25, cases, |(shape, targets, pick)| {
            let factors = FACTORS[pick].map(T::of).into();
            if shape.scaled(&factors).is_err() {
                assert!(!shape.bounds().is_finite(), "{:?}", shape.scaled(&factors));
                return;
            }
            tally.note("scaled");
            targets.iter().for_each(|target| is_image(&shape, factors, &(target * T::of(3.0))));
        });
    }
    tally.assert_reached(&[("scaled", 550)]);
    let tilted = block::<T>([1.0, 0.5, 0.0], [0.5, 0.2, 0.9], turn(0.4, 0.1, 0.7));
    for shape in [brick_like(&tilted).into(), Concave::new(Columns::new(1 << 20, false)).unwrap().into()] {
        for (factors, direction) in FACTORS.iter().cycle().zip(sample_directions(30)) {
            is_image::<T>(&shape, factors.map(T::of).into(), &(direction * 4.0).map(T::of).into());
        }
    }
}

fn the_kind_stays_where_it_can<T: Real>() {
    let (low, high, radius) = (p::<T>(0.0, -1.0, 0.0), p(0.0, 1.0, 0.0), T::one());
    let kinds = |shape: AnyShape<T>| {
        [0, 1, 2].map(|pick| {
            let printed =
                format!("{:?}", shape.scaled(&FACTORS[pick].map(T::of).into()).unwrap().as_shape_ref());
            printed.split('(').next().unwrap().to_owned()
        })
    };
    assert_eq!(kinds(ball([0.0; 3], 1.0).into()), ["Sphere", "Ellipsoid", "Ellipsoid"]);
    assert_eq!(kinds(Capsule::new(low, high, radius).unwrap().into()), ["Capsule", "Scaled", "Scaled"]);
    assert_eq!(kinds(Cylinder::new(low, high, radius).unwrap().into()), ["Cylinder", "Cylinder", "Scaled"]);
    assert_eq!(kinds(level_block([0.0; 3], [1.0; 3]).into()), ["Obb"; 3]);
    assert_eq!(kinds(block([0.0; 3], [1.0; 3], turn(0.0, 0.5, 0.0)).into()), ["Obb", "Obb", "ConvexHull"]);
    for factor in [0.0, f64::NAN, f64::INFINITY] {
        let error = ball::<T>([0.0; 3], 1.0).scaled(&v(1.0, factor, 1.0)).unwrap_err();
        assert!(error.to_string().contains("factors.y"), "{error}");
    }
}

fn volume_grows_with_the_product_of_the_factors<T: Real>() {
    for ((name, body), factors) in
        bodies::<T>().iter().flat_map(|body| FACTORS.map(|factors| (body, factors)))
    {
        let volume = |shape: &AnyShape<T>| T::widen(shape.mass_properties(T::one()).unwrap().volume);
        let growth = volume(&body.scaled(&factors.map(T::of).into()).unwrap()) / volume(body);
        assert!((growth / V::from(factors).product().abs() - 1.0).abs() < 1e-5, "{name} by {factors:?}");
    }
}

fn an_instance_of_a_mesh_is_the_mesh_of_its_vertices<T: Real>() {
    let mut rng = Rng::with_seed(1);
    let original = solid_of(&pebble::<T>(150, [1.5, 1.0, 1.2]));
    for (factors, pose) in FACTORS.iter().zip(poses().into_iter().cycle()) {
        let factors = factors.map(T::of).into();
        let instance = original.scaled(&factors).unwrap().with_pose(&pose);
        assert!(std::ptr::eq(instance.triangles(), original.triangles()));
        let vertices = original.vertices().iter().map(|vertex| vertex.coords.component_mul(&factors).into());
        let rebuilt = TriMesh::new_solid(vertices.collect(), original.triangles().to_vec()).unwrap();
        let twins =
            Twins { shape: instance.into(), twin: rebuilt.with_pose(&pose).into(), pose, reach: [3.0; 3] };
        assert!(twins.agree_on_rays_and_points(400, &mut rng) > 15);
        twins.agree_on_bodies(1, &mut rng);
    }
}

in_both_precisions!(
    every_kind_is_stretched_point_for_point,
    the_kind_stays_where_it_can,
    volume_grows_with_the_product_of_the_factors,
    an_instance_of_a_mesh_is_the_mesh_of_its_vertices,
);
