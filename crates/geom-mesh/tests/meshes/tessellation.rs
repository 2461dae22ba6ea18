use crate::helpers::*;
use geom_engine::mesh::tessellate;
use geom_engine::prelude::*;

fn convex_shapes<T: Real>() -> Vec<AnyShape<T>> {
    let (a, b, c) = (point::<T>([0.0; 3]), point::<T>([0.0, 3.0, 0.5]), point::<T>([1.0, 0.0, 0.0]));
    let radius = T::of(0.7);
    let egg = |radii: [f64; 3]| Ellipsoid::new(b, point::<T>(radii).coords, pose().rotation).unwrap();
    let block = Obb::new(b, point::<T>([1.0, 2.0, 0.5]).coords, pose().rotation).unwrap();
    let cylinder = Cylinder::new(a, b, radius).unwrap();
    vec![
        Sphere::new(b, radius).unwrap().into(),
        Capsule::new(a, b, radius).unwrap().into(),
        cylinder.into(),
        TaperedCylinder::new(a, b, radius, T::of(0.2)).unwrap().into(),
        TaperedCapsule::new(a, b, radius, T::of(0.2)).unwrap().into(),
        Capsule::new(a, b, radius).unwrap().scaled(&point::<T>([1.5, 0.5, -1.0]).coords).unwrap(),
        Cone::new(a, b, radius).unwrap().into(),
        egg([2.0, 0.1, 1.0]).into(),
        block.into(),
        Aabb::new(a, point([1.0, 2.0, 3.0])).unwrap().into(),
        ConvexHull::new(&[a, b, c, point([0.0, 0.0, 1.0])]).unwrap().into(),
        Rounded::new(block, T::of(0.2)).unwrap().into(),
        Rounded::new(Triangle::new(a, b, c).unwrap(), T::of(0.05)).unwrap().into(),
        Convex::new(cylinder).unwrap().into(),
        Convex::new(Cone::new(a, b, T::of(0.05)).unwrap()).unwrap().into(),
        Convex::new(egg([2.0, 0.02, 1.0])).unwrap().into(),
    ]
}

fn every_convex_shape_is_followed_to_the_tolerance<T: Real>() {
    cases(3, |random| {
        for shape in convex_shapes::<T>() {
            let shape = shape.transformed(&pose());
            let tolerance = 10.0_f64.powf(-1.0 - 1.5 * random.f64());
            let drawn = tessellate(&shape, T::of(tolerance)).unwrap();
            assert!(
                drawn.points.iter().all(|corner| T::widen(shape.signed_distance(corner)).abs() < 1e-4),
                "{shape:?}"
            );
            assert!(drawn.points.len() as f64 <= 60.0 / tolerance, "{} for {shape:?}", drawn.points.len());
            let solid = TriMesh::new_solid(drawn.points.clone(), drawn.triangles.clone()).unwrap();
            assert_near(soup_of(&drawn.points, &drawn.triangles).volume(), volume(&solid), 1e-4);
            for _ in 0..300 {
                let on_surface =
                    shape.closest_point(&(pose() * point::<T>(vector(random).normalize() * 5.0)));
                assert!(T::widen(solid.distance(&on_surface)) <= tolerance, "{shape:?} at {tolerance}");
            }
        }
    });
}

fn fields_and_voxels_are_drawn_as_they_are<T: Real>() {
    let cells = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [7, -9, 3]];
    let voxels = Voxels::new(point::<T>([0.5, 1.0, 2.0]).coords, cells).unwrap().with_pose(&pose());
    let drawn = tessellate(&voxels, T::one()).unwrap();
    assert_near(soup_of(&drawn.points, &drawn.triangles).volume(), 4.0, 1e-4);
    assert_eq!(drawn.triangles.len(), 2 * (4 * 6 - 2 * 2));

    let heights = (0..9).map(|k| T::of(f64::from(k * k % 5))).collect();
    let mut field = HeightField::new(3, heights, Vector2::repeat(T::one())).unwrap().with_pose(&pose());
    field.set_hole(0, 1, true).unwrap();
    let drawn = tessellate(&field, T::one()).unwrap();
    assert_eq!(drawn.triangles.len(), 6);
    let corners = drawn.triangles.as_flattened().iter().map(|&corner| drawn.points[corner as usize]);
    corners.for_each(|corner| assert_near(T::widen(field.distance_to_point(&corner)), 0.0, 1e-4));
}

fn thin_shapes_and_parts_are_drawn_too<T: Real>() {
    let (a, b) = (point::<T>([0.0; 3]), point::<T>([0.0, 3.0, 0.0]));
    let tolerance = T::of(0.01);
    let segment = Segment::new(a, b).unwrap();
    assert!(tessellate(&a, tolerance).unwrap().triangles.is_empty());
    assert_eq!(tessellate(&segment, tolerance).unwrap().points, [a, b]);
    assert_eq!(tessellate(&Convex::new(segment).unwrap(), tolerance).unwrap().points.len(), 2);
    let needle =
        Ellipsoid::new(a, point::<T>([100.0, 0.01, 0.01]).coords, UnitQuaternion::identity()).unwrap();
    assert!(tessellate(&needle, T::of(1e-3)).unwrap().points.len() < 10_000);
    let disc = Ellipsoid::new(a, point::<T>([1.0, 1.0, 0.0]).coords, UnitQuaternion::identity()).unwrap();
    let drawn = tessellate(&Convex::new(disc).unwrap(), tolerance).unwrap();
    let sheet = TriMesh::new(drawn.points, drawn.triangles).unwrap();
    assert!((0..100).map(f64::from).all(|angle| sheet.distance(&point::<T>([
        angle.cos(),
        angle.sin(),
        0.0
    ])) <= tolerance));

    let mesh = surface::<T>(&cube(0.0, 1.0).inside_out()).to_solid().unwrap().translated(&b.coords);
    let inner = Compound::new([AnyShape::from(mesh), Aabb::new(a, point([2.0; 3])).unwrap().into()])
        .unwrap()
        .with_pose(&pose());
    let nested = Compound::new([inner]).unwrap().with_pose(&pose());
    let drawn = tessellate(&nested, T::zero()).unwrap();
    assert_near(soup_of(&drawn.points, &drawn.triangles).volume(), 9.0, 1e-4);
    assert!(drawn.points.iter().all(|corner| T::widen(nested.distance(corner)) < 1e-5));

    let ball = Sphere::new(a, T::one()).unwrap();
    assert_refused(tessellate(&ball, T::zero()), "would take more than");
    assert_refused(tessellate(&Rounded::new(disc, T::one()).unwrap(), T::of(1e-9)), "would take more than");
    assert_refused(tessellate(&ball, -T::one()), "tolerance must not be negative");
    assert_refused(tessellate(&Ray::new(a, b.coords).unwrap(), tolerance), "must be bounded");
}

fn a_hull_shows_its_polygons<T: Real>() {
    cases(10, |random| {
        let sides = random.usize(3..40);
        let prism = Soup::cylinder(1.0, 2.0, sides as u32).moved([5.0, 0.0, 0.0], vector(random).into());
        let rims: Vec<_> =
            prism.points[sides + 1..3 * sides + 3].iter().map(|corner| point::<T>(*corner)).collect();
        let hull = ConvexHull::new(&rims).unwrap();
        let faces = hull.faces();
        assert_eq!((faces.len(), hull.edges().len()), (sides + 2, 3 * sides));
        let cone = |face: &geom_engine::HullFace<T>| {
            let corners: Vec<V> =
                face.corners.iter().map(|&corner| wide(&hull.vertices()[corner as usize])).collect();
            let area: V =
                corners.iter().zip(corners.iter().cycle().skip(1)).map(|(from, to)| from.cross(to)).sum();
            area.dot(&face.normal.map(T::widen)) * corners[0].dot(&face.normal.map(T::widen)) / 6.0
        };
        assert_near(faces.iter().map(cone).sum(), prism.volume(), 1e-3);
    });
    let flat =
        ConvexHull::new(&[[0.0; 3], [1.0, 0.0, 0.0], [1.0, 1.0, 0.0], [0.0, 1.0, 0.0]].map(point::<T>))
            .unwrap();
    assert_eq!((flat.faces().len(), flat.edges().len()), (1, 4));
    assert_eq!(ConvexHull::new(&flat.vertices()[..2]).unwrap().edges(), [[0, 1]]);
}

in_both_precisions!(
    every_convex_shape_is_followed_to_the_tolerance,
    fields_and_voxels_are_drawn_as_they_are,
    thin_shapes_and_parts_are_drawn_too,
    a_hull_shows_its_polygons
);
