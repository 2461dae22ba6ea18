//! What a user's types can do besides the queries: mass, recovery, data in a scene, and the separating-axis solver.

use crate::custom::Brick;
use crate::helpers::*;
use geom_engine::nalgebra::Matrix3;
use geom_engine::prelude::*;
use geom_engine::sat::{Polytope, separation};
use geom_testkit::strategies::{self, Regime};

/// A unit ball that claims a mass.
struct Weighted<T: Real>(T);

impl<T: Real> SupportMap<T> for Weighted<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        (*direction).into()
    }

    fn known_mass_properties(&self) -> Option<MassProperties<T>> {
        let inertia = Matrix3::from_diagonal(&v(1.0, 2.0, 3.0));
        Some(MassProperties::new(self.0, self.0, p(0.5, 0.0, 0.0), inertia))
    }
}

fn a_custom_shape_gives_its_own_mass<T: Real>() {
    let pose =
        Isometry3::from_parts(v::<T>(0.0, 0.0, 7.0).into(), turn(0.0, 0.0, std::f64::consts::FRAC_PI_2));
    let shape = |mass: f64| AnyShape::from(Convex::new(Weighted(T::of(mass))).unwrap().with_pose(&pose));
    for shape in [shape(5.0), Compound::new([shape(5.0)]).unwrap().into()] {
        let found = shape.mass_properties(T::of(2.0)).unwrap();
        assert_near(found.mass, 10.0, 1e-5);
        assert!(distance_between(&found.center_of_mass, &p(0.0, 0.5, 7.0)) < 1e-5);
        assert!((found.inertia - Matrix3::from_diagonal(&v(4.0, 2.0, 6.0))).norm() < T::of(1e-5));
    }
    assert_near(shape(f64::NAN).mass_properties(T::one()).unwrap().volume, 4.19, 0.1);
}

fn a_custom_shape_is_recovered<T: Real>() {
    let shape = AnyShape::from(Convex::new(Brick(v::<T>(1.0, 2.0, 3.0))).unwrap()).translated(&Vector3::x());
    assert_eq!(shape.downcast_ref::<Brick<T>>().unwrap().0, v(1.0, 2.0, 3.0));
    assert!(shape.downcast_ref::<Weighted<T>>().is_none());
    let ShapeRef::Custom(custom) = shape.as_shape_ref() else { panic!("{shape:?}") };
    assert_eq!(custom.pose(), Isometry3::from(Vector3::x()));
}

fn a_scene_holds_data_beside_shapes_and_sees_their_edits<T: Real>() {
    let mut scene = Scene::new();
    let blocks = Voxels::<T>::new(v(1.0, 1.0, 1.0), []).unwrap();
    assert!(Scene::new().insert(blocks.translated(&v(f64::NAN, 0.0, 0.0))).is_err());
    let id = scene.insert(Tagged::new(AnyShape::from(blocks), "blocks")).unwrap();
    scene.insert(Tagged::new(ball([40.5, -5.0, 0.5], 1.0).into(), "ball")).unwrap();
    let (down, probe) = (ray::<T>([40.5, 5.0, 0.5], [0.0, -1.0, 0.0]), ball([40.5, 5.0, 0.5], 0.25));
    for (cells, expected) in [
        (&[][..], "ball"),
        (&[[0; 3]], "ball"),
        (&[[40, 0, 0]], "blocks"),
        (&[], "ball"),
        (&[[40, 1, 0]], "blocks"),
    ] {
        let refill = |body: &mut Tagged<AnyShape<T>, _>| {
            let voxels = body.shape.downcast_mut::<Voxels<T>>().unwrap();
            *voxels = Voxels::new(voxels.size(), cells.iter().copied()).unwrap();
        };
        scene.edit(id, refill).unwrap();
        let swept = scene.sweep(&probe, &v(0.0, -20.0, 0.0), SweepOptions::default()).unwrap().id;
        for found in [scene.ray_cast(&down, T::INFINITY).unwrap().id, swept] {
            assert_eq!(scene.get(found).unwrap().data, expected);
        }
    }
}

fn separates_as_contact_does<T: Real, A, B>(a: &A, b: &B)
where
    A: Polytope<T> + Collide<B, Scalar = T>,
    B: Polytope<T>,
{
    let (gap, depth) = (separation(a, b).unwrap().gap, T::widen(a.contact(b, T::INFINITY).unwrap().depth));
    if depth > 0.0 {
        assert_near(gap, -depth, 1e-4);
    } else {
        assert!((-1e-4..=1e-4 - depth).contains(&T::widen(gap)), "{gap} {depth}");
    }
}

fn the_built_in_polytopes_meet_in_the_solver<T: Real>() {
    let regime = Regime::General;
    let boxes = (strategies::aabb::<T>(regime), strategies::obb::<T>(regime));
    let cases = (boxes, strategies::triangle::<T>(regime), strategies::convex_hull::<T>(regime));
    check(300, cases, |((aabb, obb), triangle, hull)| {
        separates_as_contact_does(&aabb, &obb);
        separates_as_contact_does(&obb, &triangle);
        separates_as_contact_does(&hull, &aabb);
    });
}

in_both_precisions!(
    a_custom_shape_gives_its_own_mass,
    a_custom_shape_is_recovered,
    a_scene_holds_data_beside_shapes_and_sees_their_edits,
    the_built_in_polytopes_meet_in_the_solver,
);
