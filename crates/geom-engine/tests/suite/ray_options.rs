//! Rays from inside, back faces, and where on a triangle a hit is.

use crate::grounds::{between, hills, mesh, solid_box};
use crate::helpers::*;
use crate::specimens::{any_specimen, with_custom};
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};

fn hollow() -> RayOptions {
    RayOptions::default().hollow()
}

fn a_ray_from_inside_stops_where_it_leaves<T: Real>() {
    let tally = Tally::default();
    let families = with_custom(&[Kind::ALL, &[Kind::Concave]].concat());
    for regime in [Regime::General, Regime::Lattice] {
        let inputs = (any_specimen::<T>(&families, regime), strategies::ray::<T>(regime));
        check(1_500, inputs, |(specimen, ray)| {
            let (shape, plain) = (&specimen.shape, specimen.plain());
            assert_eq!(
                shape.ray_cast_with(&ray, T::INFINITY, RayOptions::default()),
                shape.ray_cast(&ray, T::INFINITY)
            );
            // A little beyond the nearest point is mostly inside.
            let nearest = shape.closest_point(&ray.origin());
            let ray = Ray::new(nearest + (nearest - ray.origin()) * T::of(0.0625), ray.direction()).unwrap();
            let hit = shape.ray_cast_with(&ray, T::INFINITY, hollow());
            if !shape.contains_point(&ray.origin()) {
                assert_eq!(hit, shape.ray_cast(&ray, T::INFINITY));
                return tally.note("outside");
            }
            let wide_ray = ray.to_precision::<f64>().unwrap();
            let (end, bound) = (hit.map_or(1e3, |hit| T::widen(hit.t)), 1e-8 + 256.0 * epsilon::<T>());
            assert!(
                (0..=16)
                    .all(|i| plain.distance(&wide_ray.point_at(end * f64::from(i) / 16.0))
                        <= bound * (1.0 + end)),
                "{hit:?}"
            );
            let Some(hit) = hit else {
                assert!(!shape.bounds().is_finite());
                return tally.note("never leaves");
            };
            assert!(
                distance_between(&hit.point.map(T::widen), &wide_ray.point_at(end)) <= bound * (1.0 + end),
                "{hit:?}"
            );
            if end < 1e-3 {
                return tally.note("leaves at once");
            }
            let normal = hit.normal.map(T::widen);
            let steepness = normal.dot(&wide_ray.direction().normalize());
            let beyond = wide_ray.point_at(end + 1e-4 / wide_ray.direction().norm());
            assert!(steepness > -1e-3 && (normal.norm() - 1.0).abs() < 1e-5, "{hit:?}");
            assert!(steepness < 0.1 || !plain.contains_point(&beyond), "{hit:?}");
            assert_eq!(shape.ray_cast_with(&ray, hit.t, hollow()), Some(hit));
            assert_eq!(shape.ray_cast_with(&ray, hit.t * T::of(0.99), hollow()), None);
            tally.note("leaves");
        });
    }
    tally.assert_reached(&[("outside", 300), ("never leaves", 20), ("leaves at once", 50), ("leaves", 700)]);
}

fn parts_that_abut_or_overlap_are_one_solid<T: Real>() {
    let span = |from: f64, to: f64| ([from, 0.0, 0.0], [to, 1.0, 1.0]);
    let spans = [span(0.0, 1.0), span(1.0, 2.0), span(1.5, 3.0), span(5.0, 6.0)];
    let blocks =
        spans.map(|(min, max)| Aabb::<T>::new(min.map(T::of).into(), max.map(T::of).into()).unwrap());
    let shells = Compound::new(spans.map(|(min, max)| solid_box::<T>(min, max))).unwrap();
    let soup = geom_engine::mesh::tessellate(&shells, T::of(0.1)).unwrap();
    let rows: [AnyShape<T>; 4] = [
        Compound::new(blocks).unwrap().into(),
        shells.into(),
        geom_engine::mesh::repair(&TriMesh::new(soup.points, soup.triangles).unwrap()).unwrap().solid.into(),
        Voxels::new(Vector3::repeat(T::one()), [0, 1, 2, 5].map(|x| [x, 0, 0])).unwrap().into(),
    ];
    for (place, row) in rows.iter().enumerate() {
        // Through the middle, along a face and along an edge.
        for [y, z] in [[0.3, 0.6], [0.5, 0.5], [1.0, 0.4], [0.0, 1.0]] {
            let along = ray::<T>([0.5, y, z], [2.0, 0.0, 0.0]);
            let exit = row.ray_cast_with(&along, T::INFINITY, hollow()).unwrap();
            assert!((T::widen(exit.t) - 1.25).abs() < 1e-6, "{place} at {y}: {exit:?}");
            assert!(y != 0.3 || exit.normal == Vector3::x(), "{place}: {exit:?}");
            let next = row.ray_cast_with(&along, T::INFINITY, hollow().ignoring_back_faces()).unwrap();
            assert_near(next.t, 2.25, 1e-6);
            assert_eq!(
                row.ray_cast_with(&along, T::INFINITY, RayOptions::default().ignoring_back_faces())
                    .unwrap()
                    .t,
                T::zero()
            );
        }
    }
    let from_middle = ray::<T>([0.5; 3], [1.0, 0.0, 0.0]);
    assert_eq!(blocks[0].ray_cast_with(&from_middle, T::INFINITY, hollow().ignoring_back_faces()), None);
}

fn hits_on_triangles_agree_with_each_triangle_alone<T: Real>() {
    let (tally, rng) = (Tally::default(), &mut Rng::with_seed(6));
    let pose = Isometry3::new(v::<T>(1.0, 2.0, 3.0), v(0.3, -0.4, 1.0));
    let ground = hills::<T>(rng, 1.0, 0.8).with_pose(&pose);
    let heights = (0..121).map(|_| T::of(between(rng, -1.0, 1.0))).collect();
    let field = HeightField::new(11, heights, Vector2::repeat(T::one()))
        .unwrap()
        .with_pose(&(pose * Isometry3::from(v::<T>(-5.0, 0.0, -5.0))));
    let far = AnyShape::from(ball::<T>([99.0; 3], 1.0));
    let cases: [(AnyShape<T>, TriMesh<T>); 4] = [
        (ground.clone().into(), ground.clone()),
        (OneSidedMesh::new(ground.clone()).into(), ground.clone()),
        (Compound::new([far, ground.clone().into()]).unwrap().into(), ground),
        (field.clone().into(), field.to_mesh()),
    ];
    for (shape, mesh) in &cases {
        let triangles: Vec<_> = (0..).map_while(|index| mesh.triangle(index)).collect();
        for _ in 0..150 * effort() {
            let mut any =
                |x: f64, y: f64| v::<T>(between(rng, -x, x), between(rng, -y, y), between(rng, -x, x));
            let ray = Ray::new(pose * Point3::from(any(4.0, 1.0)), pose * any(1.0, 0.3)).unwrap();
            for ignores in [false, true] {
                let is_front =
                    |triangle: &Triangle<T>| triangle.normal().unwrap().dot(&ray.direction()) < T::zero();
                let hits = triangles.iter().filter(|triangle| !ignores || is_front(triangle));
                let hits = hits.filter_map(|triangle| {
                    Some((T::widen(triangle.ray_cast(&ray, T::INFINITY)?.t), triangle))
                });
                let expected = hits.min_by(|a, b| a.0.total_cmp(&b.0));
                let options =
                    if ignores { RayOptions::default().ignoring_back_faces() } else { RayOptions::default() };
                let hit = shape.ray_cast_with(&ray, T::INFINITY, options);
                assert_eq!(hit.is_some(), expected.is_some());
                let Some((hit, (t, triangle))) = hit.zip(expected) else { continue };
                assert_near(hit.t, t, 1e4 * epsilon::<T>());
                let TriangleHit { barycentric: [a, b, c], is_front: side, .. } =
                    shape.triangle_hit(&ray, &hit).unwrap();
                let point = triangle.a() * a + triangle.b().coords * b + triangle.c().coords * c;
                assert!(
                    distance_between(&point, &hit.point) < 256.0 * epsilon::<T>()
                        && side == is_front(triangle)
                );
                tally.note(if side { "front" } else { "back" });
            }
        }
    }
    tally.assert_reached(&[("front", 300), ("back", 100)]);
}

fn only_a_triangle_has_coordinates_and_a_solid_has_no_back_from_outside<T: Real>() {
    let down = ray::<T>([0.25, 5.0, 0.5], [0.0, -1.0, 0.0]);
    let fronts = RayOptions::default().ignoring_back_faces();
    let cube = solid_box::<T>([0.0; 3], [1.0; 3]);
    let inside_out = TriMesh::new_solid(
        cube.vertices().to_vec(),
        cube.triangles().iter().map(|&[a, b, c]| [a, c, b]).collect(),
    )
    .unwrap();
    let hit = inside_out.ray_cast_with(&down, T::INFINITY, fronts).unwrap();
    assert_eq!((hit.t, inside_out.triangle_hit(&down, &hit).unwrap().is_front), (T::of(4.0), false));

    let within = ray::<T>([0.5; 3], [0.0, 1.0, 0.0]);
    assert_eq!(cube.triangle_hit(&within, &cube.ray_cast(&within, T::INFINITY).unwrap()), None);
    assert!(
        cube.triangle_hit(&within, &cube.ray_cast_with(&within, T::INFINITY, hollow()).unwrap()).is_some()
    );
    assert_eq!(ball::<T>([0.0; 3], 1.0).triangle_hit(&down, &hit), None);
    let mut stray = hit;
    stray.part = Part::new(7, 0);
    assert_eq!(mesh::<T>(&[[0.0; 3]], &[[0; 3]]).triangle_hit(&down, &stray), None);

    let plane = |up: f64| Plane::new(Point3::origin(), v::<T>(0.0, up, 0.0)).unwrap();
    assert_eq!(
        [1.0, -1.0].map(|up| plane(up).ray_cast_with(&down, T::INFINITY, fronts).is_some()),
        [true, false]
    );
    let mut scene = Scene::new();
    let ids = scene.insert_many([plane(-1.0).translated(&Vector3::y()), plane(1.0)]).unwrap();
    assert_eq!(scene.ray_cast_with(&down, T::INFINITY, fronts, |_| true).unwrap().id, ids[1]);
}

in_both_precisions!(
    a_ray_from_inside_stops_where_it_leaves,
    parts_that_abut_or_overlap_are_one_solid,
    hits_on_triangles_agree_with_each_triangle_alone,
    only_a_triangle_has_coordinates_and_a_solid_has_no_back_from_outside,
);
