//! Meshes and compounds.

use crate::bad_input::assert_refused;
use crate::custom::brick_like;
use crate::grounds::hills;
use crate::helpers::*;
use crate::specimens::{Specimen, grazes};
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::manifolds;
use geom_testkit::strategies::{self, Kind, Regime};

fn surface_of<T: Real>(hull: &ConvexHull<T>) -> TriMesh<T> {
    TriMesh::new(hull.vertices().to_vec(), hull.triangles().to_vec()).unwrap().with_pose(&hull.pose())
}

/// The cube from -1 to 1.
pub fn cube<T: Real>() -> TriMesh<T> {
    surface_of(
        &ConvexHull::new(
            &[0, 1, 2, 3, 4, 5, 6, 7]
                .map(|k| [0, 1, 2].map(|i| T::of(f64::from(k >> i & 1) * 2.0 - 1.0)).into()),
        )
        .unwrap(),
    )
}

/// The plane y = 0 from -4 to 4, as an unwelded soup of half-metre cells.
fn floor<T: Real>() -> TriMesh<T> {
    let cell = |i: i32| {
        [[0, 0], [0, 1], [1, 1], [0, 0], [1, 1], [1, 0]]
            .map(|[x, z]| p(f64::from(i % 16 + x - 8) / 2.0, 0.0, f64::from(i / 16 + z - 8) / 2.0))
    };
    TriMesh::new((0..256).flat_map(cell).collect(), (0..512).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect())
        .unwrap()
}

fn a_solid_mesh_is_the_hull_that_it_came_from<T: Real>() {
    let tally = Tally::default();
    for &regime in Regime::ALL {
        let hulls = (strategies::cloud::<T>(regime, 20), strategies::isometry::<T>(regime));
        check(
            60,
            (hulls, strategies::any_shape::<T>(Kind::ALL, regime), strategies::point::<T>(regime)),
            |((cloud, pose), other, point)| {
                let hull = ConvexHull::new(&cloud.iter().map(|point| point * T::of(2.0)).collect::<Vec<_>>())
                    .unwrap()
                    .with_pose(&pose);
                // The triangles of a solid hull close up, and so number 2v - 4. A flat one has v - 2 at most.
                if hull.triangles().len() < hull.vertices().len() {
                    return tally.note("flat");
                }
                let solid = surface_of(&hull).to_solid().unwrap();
                for other in grazes(regime, &Specimen::of(hull.clone()), &Specimen::of(point), Vector3::x())
                    .iter()
                    .map(|graze| &graze.shape)
                    .chain([&other, &point.into()])
                    .filter(|other| !is_curved(*other))
                {
                    let answers = [
                        solid.intersects(other),
                        other.intersects(&solid),
                        solid.distance(other).is_zero(),
                        solid.contact(other, T::zero()).is_some(),
                    ];
                    assert_eq!(answers, [hull.intersects(other); 4], "{other:?}");
                    assert_eq!(manifolds(&solid, other, 0.0).is_empty(), !answers[0]);
                    assert!(solid.closest_points(other).point_a.x.is_finite());
                    tally.note(if answers[0] { "hit" } else { "miss" });
                }
                if MEASURED.contains(&regime) {
                    assert_near(
                        solid.signed_distance(&point),
                        T::widen(hull.signed_distance(&point)),
                        distance_bound::<T>(false) * pair_size(&hull, &point, &[]),
                    );
                }
            },
        );
    }
    tally.assert_reached(&[("hit", 450), ("miss", 600)]);
}

fn the_part_that_is_named_gives_the_same_answer<T: Real>() {
    let tally = Tally::default();
    let regime = Regime::General;
    check(
        300,
        (
            strategies::any_shape::<T>(&[Kind::TriMesh, Kind::Compound], regime),
            strategies::any_shape::<T>(Kind::CONVEX, regime),
            strategies::ray::<T>(regime),
        ),
        |(whole, other, ray)| {
            let parts: Vec<AnyShape<f64>> = match whole.to_precision::<f64>().unwrap().as_shape_ref() {
                ShapeRef::Compound(compound) => {
                    compound.parts().iter().map(|part| part.transformed(&compound.pose())).collect()
                }
                ShapeRef::TriMesh(mesh) => {
                    let corners = mesh.triangles().iter().map(|triangle| {
                        triangle.map(|corner| mesh.vertices()[corner as usize].transformed(&mesh.pose()))
                    });
                    corners.map(|[a, b, c]| Triangle::new(a, b, c).unwrap().into()).collect()
                }
                _ => unreachable!(),
            };
            let (bound, plain) = (1e-6 + 1024.0 * epsilon::<T>(), other.to_precision::<f64>().unwrap());
            let depths: Vec<f64> =
                parts.iter().map(|part| part.contact(&plain, f64::INFINITY).unwrap().depth).collect();
            let contact = other.contact(&whole, T::INFINITY).unwrap();
            // The way out of a whole mesh can be longer than that out of any one triangle, but not shorter.
            let deepest = depths.iter().copied().fold(f64::MIN, f64::max);
            if T::widen(contact.depth) <= deepest + bound || deepest < 0.0 {
                assert_near(contact.depth, deepest, bound);
                assert_near(contact.depth, depths[contact.part_b.index as usize], bound);
                tally.note("one part's");
            }
            let nearest = whole.closest_points(&other);
            assert!(
                parts[nearest.part_a.index as usize]
                    .contains_point_within(&wide(&nearest.point_a.coords).into(), bound)
            );
            let times: Vec<_> = parts
                .iter()
                .map(|part| {
                    part.ray_cast(&ray.to_precision().unwrap(), f64::INFINITY)
                        .map_or(f64::INFINITY, |hit| hit.t)
                })
                .collect();
            let (first, hit) =
                (times.iter().copied().fold(f64::INFINITY, f64::min), whole.ray_cast(&ray, T::INFINITY));
            assert_eq!(hit.is_some(), first.is_finite());
            if let Some(hit) = hit {
                assert_near(hit.t, first, bound);
                assert_near(hit.t, times[hit.part.index as usize], bound);
                tally.note("ray hit");
            }
        },
    );
    tally.assert_reached(&[("ray hit", 8), ("one part's", 270)]);
}

fn rays_from_inside_never_escape<T: Real>() {
    let globe = ConvexHull::new(
        &sample_directions(150).map(|direction| direction.map(T::of).into()).collect::<Vec<_>>(),
    )
    .unwrap();
    check(4, strategies::isometry::<T>(Regime::General), |pose| {
        for pose in [pose, Isometry3::identity()] {
            let (mesh, origin) = (surface_of(&globe).with_pose(&pose), pose * p(0.0, 0.0, 0.0));
            for [a, b, _] in mesh
                .triangles()
                .iter()
                .map(|triangle| triangle.map(|corner| pose * mesh.vertices()[corner as usize]))
            {
                for target in [a, a.lerp(&b, T::of(0.5)), a.lerp(&b, T::of(0.3))] {
                    assert_near(
                        mesh.ray_cast(&Ray::new(origin, target - origin).unwrap(), T::INFINITY).unwrap().t,
                        1.0,
                        1e-5,
                    );
                    let to = |share: f64| Segment::new(origin, origin.lerp(&target, T::of(share))).unwrap();
                    assert!(mesh.intersects(&to(2.0)) && !mesh.intersects(&to(0.99)));
                }
            }
        }
    });
}

fn probes_through_the_vertices_of_a_grid_all_land<T: Real>() {
    let ground = hills::<T>(&mut fastrand::Rng::with_seed(3), 0.5, 0.2);
    for vertex in ground.vertices() {
        let above = Point3::new(vertex.x, T::of(8.0), vertex.z);
        let hit = ground.ray_cast(&Ray::new(above, -Vector3::y()).unwrap(), T::INFINITY).unwrap();
        assert_near(hit.t, 8.0 - T::widen(vertex.y), 64.0 * epsilon::<T>());
        let just_over = vertex + v(0.0, 2.0 * epsilon::<T>(), 0.0);
        let [down_to, short] = [*vertex, just_over].map(|end| Segment::new(above, end).unwrap());
        assert!(ground.intersects(&down_to) && !ground.intersects(&short));
    }
}

fn inner_edges_give_no_sideways_normal<T: Real>() {
    for pose in
        [Isometry3::identity(), Isometry3::from_parts(v::<T>(1.0, 2.0, 3.0).into(), turn(0.3, 0.5, -0.2))]
    {
        let (floor, up) = (floor::<T>().with_pose(&pose), pose * Vector3::y());
        for (x, z) in (0..120).map(|step| (f64::from(step) / 40.0, f64::from(step % 60) / 64.0)) {
            for shape in
                [AnyShape::from(ball::<T>([x, 0.45, z], 0.5)), level_block([x, 0.45, z], [0.5; 3]).into()]
                    .map(|shape| shape.transformed(&pose))
            {
                let found = manifolds(&floor, &shape, 0.1);
                assert!(
                    !found.is_empty()
                        && found.iter().all(|manifold| (manifold.normal - up).norm() < T::of(1e-4)),
                    "{found:?}"
                );
                assert!((floor.contact(&shape, T::zero()).unwrap().normal - up).norm() < T::of(1e-4));
                assert_eq!(
                    shape.sweep_with(
                        &(pose * v(-3.0, 0.0, 1.0)),
                        &floor,
                        SweepOptions::default().ignoring_leaving()
                    ),
                    None
                );
            }
        }
        let over_the_rim = manifolds(&floor, &ball::<T>([4.3, 0.3, 0.1], 0.5).transformed(&pose), 0.0);
        assert_near(over_the_rim[0].normal.dot(&up), 0.5_f64.sqrt(), 1e-4);
    }
}

fn exported_meshes_make_solids<T: Real>() {
    let cube = cube::<T>();
    let (points, triangles) = (cube.vertices().to_vec(), cube.triangles().to_vec());
    let soup: Vec<_> = triangles.as_flattened().iter().map(|&corner| points[corner as usize]).collect();
    let in_threes: Vec<_> = (0..12).map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
    let noisy = TriMesh::new(
        soup.iter().zip(0..).map(|(point, i)| point + v(f64::from(i) * 2e-7, 0.0, 0.0)).collect(),
        in_threes.clone(),
    )
    .unwrap();
    assert_refused(noisy.to_solid(), "is open");
    let littered = [&points[..], &[p(9.0, 9.0, 9.0), points[0].lerp(&points[1], T::of(0.5))]].concat();
    let solids = [
        TriMesh::new_solid(soup, in_threes),
        noisy.welded(T::of(1e-4)).unwrap().to_solid(),
        TriMesh::new_solid(points.clone(), triangles.iter().map(|&[a, b, c]| [a, c, b]).collect()),
        TriMesh::new_solid(
            points.clone(),
            triangles
                .iter()
                .zip(0..)
                .map(|(&[a, b, c], i)| if i % 3 == 0 { [a, c, b] } else { [a, b, c] })
                .collect(),
        ),
        TriMesh::new_solid(littered, [&triangles[..], &triangles[..2], &[[0, 0, 1], [0, 1, 9]]].concat()),
        cube.to_solid().unwrap().scaled(&v(-1.0, 1.0, 1.0)),
    ];
    for solid in solids.map(Result::unwrap) {
        assert_near(solid.signed_distance(&p(0.0, 0.0, 0.0)), -1.0, 1e-4);
        assert_near(solid.signed_distance(&p(-3.0, 0.0, 0.0)), 2.0, 1e-4);
        assert_near(solid.mass_properties(T::one()).unwrap().volume, 8.0, 1e-3);
        let contact = solid.contact(&ball([0.0, 0.8, 0.0], 0.5), T::zero()).unwrap();
        assert!((contact.normal.y * contact.depth - T::of(0.7)).abs() < T::of(1e-4), "{contact:?}");
        assert_eq!(solid.ray_cast(&ray([0.0; 3], [1.0; 3]), T::one()).unwrap().t, T::zero());
    }
    assert!(!cube.contains_point(&Point3::origin()));
}

fn a_solid_meets_what_is_wholly_inside<T: Real>() {
    let (solid, small) = (cube::<T>().to_solid().unwrap(), cube::<T>().scaled(&v(0.1, 0.1, 0.1)).unwrap());
    let points =
        small.vertices().iter().map(|point| point + v(5.0, 0.0, 0.0)).chain(small.vertices().iter().copied());
    let triangles = small
        .triangles()
        .iter()
        .copied()
        .chain(small.triangles().iter().map(|triangle| triangle.map(|corner| corner + 8)));
    let islands = TriMesh::new(points.collect(), triangles.collect()).unwrap();
    let parts = Compound::new([
        AnyShape::from(ball([5.0, 0.0, 0.0], 0.1)),
        brick_like(&level_block([0.0; 3], [0.1; 3])).into(),
    ])
    .unwrap();
    for inner in [AnyShape::from(islands), parts.into()] {
        assert!(
            solid.intersects(&inner)
                && inner.intersects(&Compound::new([solid.clone()]).unwrap())
                && !cube().intersects(&inner)
        );
        assert!(solid.contact(&inner, T::zero()).unwrap().depth >= T::of(0.9));
        assert_eq!(inner.sweep(&Vector3::x(), &solid).unwrap().time, T::zero());
    }
}

fn bad_meshes_and_compounds_are_refused<T: Real>() {
    let (points, triangles) = (cube::<T>().vertices().to_vec(), cube::<T>().triangles().to_vec());
    assert_refused(
        TriMesh::new(points.clone(), vec![[0, 1, 2], [0, 8, 1]]),
        "triangles[1] is 8, but must be less than 8",
    );
    assert_refused(
        TriMesh::new([&points[..], &[p(f64::NAN, 0.0, 0.0)]].concat(), triangles.clone()),
        "points[8].x must be finite",
    );
    assert_refused(TriMesh::new(points.clone(), vec![]), "triangles must not be empty");
    assert_refused(
        TriMesh::new_solid(points, vec![[0, 1, 2]]),
        "the edge from vertex 0 to vertex 1 of triangle 0 is open",
    );
    assert_refused(
        Compound::new([AnyShape::from(cube::<T>()), ray([0.0; 3], [1.0; 3]).into()]),
        "parts[1] must be bounded",
    );
    assert_refused(Rounded::new(cube::<T>(), T::one()), "must be convex");
    let nested =
        |depth: usize| (1..depth).try_fold(Compound::new([cube::<T>()])?, |inner, _| Compound::new([inner]));
    assert!(nested(Compound::<T>::MAX_DEPTH).unwrap().contains_point(&p(1.0, 0.0, 0.0)));
    assert_refused(nested(Compound::<T>::MAX_DEPTH + 1), "nested 8 deep at most");
}

in_both_precisions!(
    a_solid_mesh_is_the_hull_that_it_came_from,
    the_part_that_is_named_gives_the_same_answer,
    rays_from_inside_never_escape,
    probes_through_the_vertices_of_a_grid_all_land,
    inner_edges_give_no_sideways_normal,
    exported_meshes_make_solids,
    a_solid_meets_what_is_wholly_inside,
    bad_meshes_and_compounds_are_refused,
);
