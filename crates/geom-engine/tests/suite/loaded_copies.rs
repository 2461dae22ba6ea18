//! A shape that was stored and loaded is equal to the original, and answers in the same bits.

use crate::fingerprint::digest::Digests;
use crate::fingerprint::inputs::{REGIMES, Regime, Source};
use crate::fingerprint::queries::{of_a_pair, of_one_shape};
use geom_engine::prelude::*;

/// Those of the fingerprint that are simple, scaled or on a lattice.
const STORED_KINDS: [std::ops::Range<usize>; 2] = [0..15, 25..31];

fn answers<T: Real>(shape: &AnyShape<T>, regime: Regime) -> Digests {
    let mut source = Source::new(1, regime);
    let mut digests = Digests::default();
    of_one_shape(shape, &mut source, &mut digests);
    for other in [source.obb().into(), source.hull().into(), source.sphere().into()] {
        of_a_pair(shape, &other, &mut source, &mut digests);
    }
    if let ShapeRef::ConvexHull(hull) = shape.as_shape_ref() {
        digests.add("triangles", hull.triangles().as_flattened());
    }
    digests
}

fn assert_copies_are_identical<T: Real>(shape: &AnyShape<T>, regime: Regime) {
    let from_text: AnyShape<T> = serde_json::from_str(&serde_json::to_string(shape).unwrap()).unwrap();
    let from_bytes: AnyShape<T> = postcard::from_bytes(&postcard::to_allocvec(shape).unwrap()).unwrap();
    let expected = answers(shape, regime);
    for copy in [from_text, from_bytes] {
        assert_eq!(&copy, shape);
        assert_eq!(answers(&copy, regime), expected, "{shape:?}");
    }
}

/// Hulls, meshes and compounds that have never been moved, and whose middles are not at their origins.
fn new_shapes<T: Real>(source: &mut Source) -> Result<Vec<AnyShape<T>>, Error> {
    let cloud = source.cloud::<T>(40);
    let flattened = |axes: [f64; 3]| -> Vec<Point3<T>> {
        cloud.iter().map(|point| point.coords.component_mul(&Vector3::from(axes.map(T::of))).into()).collect()
    };
    let hull = ConvexHull::new(&cloud)?;
    let surface = TriMesh::new(hull.vertices().to_vec(), hull.triangles().to_vec())?;
    let mirror = Vector3::from([-0.7, 1.3, 0.1].map(T::of));
    let compound = Compound::new([AnyShape::from(hull.clone()), surface.to_solid()?.into()])?;
    Ok(vec![
        hull.scaled(&mirror)?.into(),
        ConvexHull::new(&cloud.repeat(2))?.into(),
        ConvexHull::new(&flattened([1.0, 0.0, 1.0]))?.into(),
        ConvexHull::new(&flattened([1.0, 0.0, 0.0]))?.into(),
        ConvexHull::new(&[source.point(); 3])?.into(),
        Rounded::new(hull.clone(), source.size())?.into(),
        hull.into(),
        TriMesh::new(cloud, vec![[0, 1, 2], [0, 1, 2], [3, 3, 4]])?.into(),
        surface.scaled(&mirror)?.into(),
        surface.to_solid()?.into(),
        surface.into(),
        Compound::new([AnyShape::from(compound.clone()), source.obb().into()])?.into(),
        compound.into(),
    ])
}

fn hulls_meshes_and_compounds_load_identically<T: Real>() {
    for regime in REGIMES {
        let mut source = Source::new(0, regime);
        for shape in new_shapes::<T>(&mut source).unwrap() {
            assert_copies_are_identical(&shape, regime);
            assert_copies_are_identical(&shape.transformed(&source.pose()), regime);
        }
    }
}

/// What a simple shape caches must not depend on how it got to where it is.
fn moved_shapes_load_identically<T: Real>() {
    for regime in REGIMES {
        let mut source = Source::new(0, regime);
        for kind in STORED_KINDS.into_iter().flatten() {
            let turned = source.shape::<T>(kind).transformed(&source.pose());
            assert_copies_are_identical(&turned, regime);
            assert_copies_are_identical(&turned.translated(&source.step()), regime);
        }
    }
}

#[test]
fn a_new_custom_shape_is_equal_to_its_copy() {
    let shape = Convex::new(Sphere::new(Point3::new(0.1, 0.2, 0.3), 1.0).unwrap()).unwrap();
    let copy: Convex<f64, Sphere<f64>> =
        serde_json::from_str(&serde_json::to_string(&shape).unwrap()).unwrap();
    assert_eq!(copy, shape);
}

in_both_precisions!(hulls_meshes_and_compounds_load_identically, moved_shapes_load_identically);
