//! The serde form. The files in `tests/formats` were written by released versions and must always load.

use crate::concave::Columns;
use crate::custom::Brick;
use crate::helpers::*;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};
use serde::{Serialize, de::DeserializeOwned};

fn survives<S: Serialize + DeserializeOwned + PartialEq + std::fmt::Debug>(value: &S) {
    let bytes = postcard::to_allocvec(value).unwrap();
    for loaded in [
        serde_json::from_str::<S>(&serde_json::to_string(value).unwrap()).unwrap(),
        postcard::from_bytes(&bytes).unwrap(),
    ] {
        // The bytes tell the two zeros apart, which `==` does not.
        assert_eq!((&loaded, &postcard::to_allocvec(&loaded).unwrap()), (value, &bytes));
    }
}

fn a_round_trip_keeps_every_bit<T: Real>() {
    for &regime in Regime::ALL {
        check(
            100,
            (
                strategies::any_shape::<T>(&[Kind::ALL, &[Kind::HeightField]].concat(), regime),
                strategies::obb::<T>(regime),
                strategies::ray::<T>(regime),
            ),
            |(shape, obb, ray)| {
                survives(&(
                    shape.clone(),
                    obb,
                    shape.bounds(),
                    shape.contact(&ray, T::INFINITY),
                    shape.closest_points(&obb),
                    shape.ray_cast(&ray, T::INFINITY),
                ));
                survives(&(
                    shape.sweep(&ray.direction(), &obb),
                    geom_soak::laws::manifolds(&shape, &obb, 1.0),
                    obb.mass_properties(T::one()).unwrap(),
                    ray.intersection(&obb),
                ));
            },
        );
    }
}

/// One of each kind of shape. Add new kinds to a new file, and leave this list as it is.
fn pinned<T: Real>() -> Result<Vec<AnyShape<T>>, Error> {
    let (a, b, c, d, radius) = (
        p::<T>(0.5, -0.0, 2.0),
        p(1.0, 2.0, 3.0),
        p(-1.0, 0.25, 4.0),
        p(3.0, 1.0, -2.0),
        T::of(f64::from(0.1_f32)),
    );
    let rotation = UnitQuaternion::new_unchecked([0.5, -0.5, 0.25, 0.625].map(T::of).into());
    let pose = Isometry3::from_parts(c.into(), rotation);
    let mesh = TriMesh::new_solid(vec![a, b, c, d], vec![[0, 1, 2], [0, 3, 1], [0, 2, 3], [1, 3, 2]])?
        .with_pose(&pose);
    let rounded = Rounded::new(Triangle::new(a, b, c)?, radius)?;
    Ok(vec![
        a.into(),
        Segment::new(a, b)?.into(),
        Ray::new(a, b.coords)?.into(),
        Line::new(a, b.coords)?.into(),
        Plane::new(a, b.coords)?.into(),
        HalfSpace::new(a, b.coords)?.into(),
        Sphere::new(a, radius)?.into(),
        Capsule::new(a, b, radius)?.into(),
        Aabb::new(a, b)?.into(),
        Obb::new(a, b.coords, rotation)?.into(),
        ConvexHull::new(&[a, b, c, d])?.with_pose(&pose).into(),
        Cylinder::new(a, b, radius)?.into(),
        Cone::new(a, b, radius)?.into(),
        Ellipsoid::new(a, b.coords, rotation)?.into(),
        Compound::new([AnyShape::from(rounded), mesh.into()])?.with_pose(&pose).into(),
    ])
}

type Results<T> = (
    Bounds<T>,
    ClosestPoints<T>,
    Contact<T>,
    RayHit<T>,
    Impact<T>,
    Manifold<T>,
    MassProperties<T>,
    CommonSet<T>,
    SweepOptions<T>,
);

fn pinned_results<T: Real>() -> Results<T> {
    let (a, b, normal) = (p::<T>(1.0, 2.0, 3.0), p(4.0, 5.0, 6.0), Vector3::y());
    let mut contact = Contact::new(a, b, normal, T::INFINITY);
    contact.part_b = Part::new(7, 8);
    let mass = Aabb::new(a, b).unwrap().mass_properties(T::one()).unwrap();
    let circle = ball::<T>([0.0; 3], 2.0).intersection(&Plane::new(Point3::origin(), normal).unwrap());
    let impact = Impact::new(T::of(0.5), a, normal, T::zero());
    (
        Bounds::new(a, b),
        ClosestPoints::new(a, b),
        contact,
        RayHit::new(T::one(), a, normal),
        impact,
        contact.into(),
        mass,
        circle,
        SweepOptions::default().ignoring_leaving(),
    )
}

fn pinned_file(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/formats/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn the_pinned_files_load_and_are_what_is_written<T: Real>() {
    let (value, binary) = (
        (pinned::<T>().unwrap(), pinned_results::<T>()),
        format!("v1-{}.postcard", std::any::type_name::<T>()),
    );
    assert_eq!(
        serde_json::from_slice::<(Vec<AnyShape<T>>, Results<T>)>(&pinned_file("v1.json")).unwrap(),
        value
    );
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&pinned_file("v1.json")).unwrap(),
        serde_json::to_value(&value).unwrap()
    );
    assert_eq!(postcard::from_bytes::<(Vec<AnyShape<T>>, Results<T>)>(&pinned_file(&binary)).unwrap(), value);
    assert_eq!(postcard::to_allocvec(&value).unwrap(), pinned_file(&binary));
}

/// The kinds that version 2 added.
fn the_second_version_loads_and_is_what_is_written<T: Real>() {
    let corners = vec![p::<T>(0.5, -0.0, 2.0), p(1.0, 2.0, 3.0), p(-1.0, 0.25, 4.0)];
    let mesh = TriMesh::new(corners, vec![[0, 2, 1]]).unwrap().translated(&v(3.0, 1.0, -2.0));
    let corners =
        [[0.0, 0.0, 0.0], [2.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 2.0]].map(|[x, y, z]| p::<T>(x, y, z));
    let tetrahedron =
        TriMesh::new(corners.to_vec(), vec![[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]).unwrap();
    let union = geom_engine::mesh::repair(&tetrahedron).unwrap().solid;
    survives(&union);
    assert_ne!(union, tetrahedron.to_solid().unwrap());
    let (a, b, factors) = (corners[1], corners[2], v::<T>(2.0, 0.5, -1.0));
    let mut field =
        HeightField::new(3, [0.0, 1.0, 0.5, -2.0, 0.25, 3.0].map(T::of).to_vec(), factors.xy()).unwrap();
    field.set_hole(1, 0, true).unwrap();
    let voxels = Voxels::new(factors.abs(), [[0, 0, 0], [3, 3, 3], [-5, 70, -1 << 20]]).unwrap();
    let shapes: Vec<AnyShape<T>> = vec![
        OneSidedMesh::new(mesh).into(),
        union.clone().into(),
        union.scaled(&factors).unwrap().into(),
        TaperedCylinder::new(a, b, T::of(0.5), T::of(0.25)).unwrap().into(),
        TaperedCapsule::new(a, b, T::of(0.5), T::of(0.25)).unwrap().into(),
        Capsule::new(a, b, T::one()).unwrap().scaled(&factors).unwrap(),
        field.translated(&factors).into(),
        voxels.translated(&factors).into(),
    ];
    let binary = pinned_file(&format!("v2-{}.postcard", std::any::type_name::<T>()));
    assert_eq!(serde_json::from_slice::<Vec<AnyShape<T>>>(&pinned_file("v2.json")).unwrap(), shapes);
    assert_eq!(
        serde_json::from_slice::<serde_json::Value>(&pinned_file("v2.json")).unwrap(),
        serde_json::to_value(&shapes).unwrap()
    );
    assert_eq!(postcard::from_bytes::<Vec<AnyShape<T>>>(&binary).unwrap(), shapes);
    assert_eq!(postcard::to_allocvec(&shapes).unwrap(), binary);
}

fn loading_runs_the_constructors_checks<T: Real>() {
    let pose = r#""pose":{"translation":[0,0,0],"rotation":[0,0,0,1]}"#;
    let rest = format!(r#""is_widened":false,{pose}"#);
    let nested = |depth: usize| {
        (0..depth).fold(r#"{"Rounded":{"shape":{"Point":[0,0,0]},"radius":1}}"#.to_string(), |inner, _| {
            format!(r#"{{"Compound":{{"parts":[{inner}],{pose}}}}}"#)
        })
    };
    assert!(serde_json::from_str::<AnyShape<T>>(&nested(8)).is_ok());
    for (text, message) in [
        (r#"{"Sphere":{"center":[0,0,0],"radius":-1}}"#.into(), "radius must not be negative"),
        (r#"{"Point":[0,"NaN",0]}"#.into(), "point.y must be finite"),
        (r#"{"Sphere":{"center":[0,0,0],"radius":1,"mass":2}}"#.into(), "unknown field `mass`"),
        (
            r#"{"ConvexHull":{"points":[[0,0,0]],"pose":{"translation":[0,0,0],"rotation":[0,0,0,0]}}}"#
                .into(),
            "pose.rotation must not be zero",
        ),
        (
            format!(r#"{{"TriMesh":{{"points":[[0,0,0]],"triangles":[[0,0,3]],"is_solid":false,{pose}}}}}"#),
            "triangles[0] is 3",
        ),
        (nested(9), "nested 8 deep at most"),
        (
            format!(
                r#"{{"HeightField":{{"columns":2,"heights":[0,0,0,0],"spacing":[1,1],"holes":[[0,1]],{rest}}}}}"#
            ),
            "j is 1",
        ),
        (format!(r#"{{"Voxels":{{"size":[1,1,1],"bricks":[[[2147483647,0,0],[2,0]]],{rest}}}}}"#), "bricks"),
    ] {
        let error = serde_json::from_str::<AnyShape<T>>(&text).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    // A compound of one part, a million times over, in a format with no depth limit of its own.
    assert!(postcard::from_bytes::<AnyShape<T>>(&[2, 1].repeat(1_000_000)).is_err());
}

fn what_could_not_be_loaded_is_not_stored<T: Real>() {
    let custom = Compound::new([Convex::new(Brick(v::<T>(1.0, 1.0, 1.0))).unwrap()]).unwrap();
    assert!(
        serde_json::to_string(&custom)
            .unwrap_err()
            .to_string()
            .contains("a custom shape cannot be stored inside an AnyShape")
    );
    assert!(
        serde_json::to_string(&ball::<T>([0.0; 3], 1.0).translated(&v(f64::NAN, 0.0, 0.0)))
            .unwrap_err()
            .to_string()
            .contains("must be finite")
    );
    let concave = AnyShape::from(Concave::<T>::new(Columns::new(1, true)).unwrap());
    assert!(serde_json::to_string(&concave).unwrap_err().to_string().contains("cannot be stored"));
    survives(&Convex::new(ball::<T>([0.0; 3], 1.0)).unwrap().translated(&v(1.0, 2.0, 3.0)));
}

#[test]
fn parts_ids_and_filters_have_a_pinned_form() {
    let value = (Part::new(7, 8), FeatureId::new(9), Filter::STATIC.in_groups(1).meeting(2));
    survives(&value);
    assert_eq!(
        serde_json::to_string(&value).unwrap(),
        r#"[[7,8],9,{"groups":1,"meets":2,"is_static":true}]"#
    );
    assert_eq!(postcard::to_allocvec(&value).unwrap(), [7, 8, 9, 1, 2, 1]);
}

in_both_precisions!(
    a_round_trip_keeps_every_bit,
    the_pinned_files_load_and_are_what_is_written,
    the_second_version_loads_and_is_what_is_written,
    loading_runs_the_constructors_checks,
    what_could_not_be_loaded_is_not_stored,
);
