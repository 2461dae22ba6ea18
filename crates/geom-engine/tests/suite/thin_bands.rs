//! Ordinary numbers on which rounding can pass for geometry, each with its right answer.

use crate::custom::Brick;
use crate::helpers::*;
use geom_engine::prelude::*;
use geom_oracle::truth;
use geom_soak::laws::{manifolds, margins_agree};
use std::f32::consts::FRAC_1_SQRT_2;

fn orders<C: Copy>([a, b, c]: [C; 3]) -> [[C; 3]; 6] {
    [[a, b, c], [b, c, a], [c, a, b], [a, c, b], [c, b, a], [b, a, c]]
}

fn cube_hull(low: f64, high: f64) -> ConvexHull<f64> {
    let corner = |k: usize| [0, 1, 2].map(|i| if k >> i & 1 == 0 { low } else { high }).into();
    ConvexHull::new(&[0, 1, 2, 3, 4, 5, 6, 7].map(corner)).unwrap()
}

#[test]
fn a_sliver_along_an_axis_misses_a_ball_beside_it() {
    let corners =
        [p(0.0, 0.0, 0.0), p(8.694, 5.10702591327572e-15, 0.0), p(43.47, 2.55351295663786e-14, 0.0)];
    let ball = ball::<f64>([1.9, -1.0, 0.0], 0.5);
    for [a, b, c] in orders(corners) {
        let sliver = Triangle::new(a, b, c).unwrap();
        assert!(!ball.intersects(&sliver));
        assert_near(ball.distance(&sliver), 0.5, 1e-13);
    }
}

fn a_flat_triangle_of_a_mesh_is_found<T: Real>() {
    for flat in orders([p::<T>(1.2, 0.0, 0.0), p(1.0, 0.0, 0.0), p(-1.6, 0.0, 0.0)]) {
        let far = [p(1.0, 100.0, 0.0), p(2.0, 100.0, 0.0), p(1.0, 100.0, 1.0)];
        let mesh = TriMesh::new([flat, far].concat(), vec![[0, 1, 2], [3, 4, 5]]).unwrap();
        assert_eq!(mesh.distance(&p::<T>(1.0, 0.0, 0.0)), T::zero());
        assert_near(mesh.distance(&p::<T>(0.3, 0.0, 0.25)), 0.25, 16.0 * epsilon::<T>());
    }
}

#[test]
fn a_ray_parallel_to_a_flat_hull_misses_it() {
    let quad =
        ConvexHull::new(&[p(1.7, 2.8, -0.4), p(3.5, 4.6, 0.3), p(5.5, 7.3, 0.7), p(3.7, 5.5, 0.0)]).unwrap();
    assert_eq!(quad.ray_cast(&ray::<f64>([0.0, 0.0, 10.0], [1.8, 1.8, 0.7]), f64::INFINITY), None);

    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..300 {
        let [start, u, w] = [(); 3].map(|()| Vector3::from_fn(|_, _| f64::from(rng.i32(-30..30))));
        let quad = ConvexHull::new(&[start, start + u, start + u + w, start + w].map(|c| (c / 10.0).into()))
            .unwrap();
        let along_edge = Ray::new(p(0.0, 0.0, 10.0), u / 10.0).unwrap();
        assert_eq!(quad.ray_cast(&along_edge, f64::INFINITY).is_some(), truth(&quad, &along_edge).meets);
    }
}

#[test]
fn just_off_a_plane_of_symmetry_a_cube_keeps_its_depth() {
    for far in [0.0, 1e3] {
        let cube = cube_hull(-1.0, 1.0).translated(&V::repeat(far));
        for off in (0..60).map(|step| 1e-16 * 1.2_f64.powi(step) * (1.0 + far)).chain([2e-14]) {
            let offset = V::new(0.5, 0.25 + off, 0.25);
            assert_near(cube.signed_distance(&offset.add_scalar(far).into()), -0.5, 1e-13);
            assert_near(cube.contact(&cube.translated(&offset), 0.0).unwrap().depth, 1.5, 1e-13);
        }
    }
}

#[test]
fn a_shape_a_few_bits_from_a_face_gets_the_normal_of_the_face() {
    let floor = Aabb::new(p(-1.0, -1.0, -1.0), p(2.0, 0.0, 2.0)).unwrap();
    for height in (-60..60).map(|step| f64::from(step) * 1e-15) {
        let cube = cube_hull(0.0, 1.0).translated(&V::new(0.25, height, 0.5));
        let capsule = Capsule::new(p(0.3, height, 0.2), p(0.7, 1.0, 0.9), 0.1).unwrap();
        for shape in [AnyShape::from(cube), capsule.into()] {
            let contact = floor.contact(&shape, 1.0).unwrap();
            assert!((contact.normal - V::y()).norm() <= 1e-13, "{contact:?}");
        }
    }
}

fn a_point_inside_a_flat_ellipsoid_has_its_depth<T: Real>() {
    let lens = Ellipsoid::new(Point3::origin(), v::<T>(1.0, 0.03, 1.0), UnitQuaternion::identity()).unwrap();
    // The nearest point of the ellipse through the point and the short axis, by trying many.
    let on_ellipse = |angle: f64| (angle.cos() - 0.5_f64.hypot(0.3)).hypot(0.03 * angle.sin() - 0.015);
    let depth = (0..200_000).map(|step| on_ellipse(f64::from(step) * 7.5e-6)).fold(f64::INFINITY, f64::min);
    assert_near(depth, 0.0094, 1e-4);
    assert_near(lens.signed_distance(&p(0.5, -0.015, -0.3)), -depth, 1e-6);
}

fn a_ball_on_the_middle_of_a_cap_leaves_along_the_axis<T: Real>() {
    let (a, b) = (p::<T>(2.0, -2.0, 1.0), p::<T>(-2.0, 1.0, 0.0));
    let cylinder = Cylinder::new(a, b, T::of(2.0)).unwrap();
    for (end, other) in [(a, b), (b, a)] {
        let contact = cylinder.contact(&Sphere::new(end, T::of(0.5)).unwrap(), T::zero()).unwrap();
        assert!((contact.normal - (end - other).normalize()).norm() <= T::of(1e-6), "{contact:?}");
        assert_near(contact.depth, 0.5, 1e-6);
    }
}

fn a_point_has_no_mass<T: Real>() {
    let point = p::<T>(8.0, 0.0, 0.0);
    for shape in [
        AnyShape::from(point),
        Aabb::new(point, point).unwrap().into(),
        Segment::new(point, point).unwrap().into(),
    ] {
        let found = shape.mass_properties(T::one()).unwrap();
        assert_eq!((found.mass, found.center_of_mass, found.inertia.norm()), (T::zero(), point, T::zero()));
    }
}

fn a_margin_of_the_distance_admits_a_point_and_a_mesh<T: Real>() {
    let mesh = crate::meshes::cube::<T>().with_pose(&Isometry3::rotation(v(0.3, 0.2, 0.1))).into();
    for direction in sample_directions(200) {
        margins_agree(&Point3::from((direction * 2.5).map(T::of)).into(), &mesh);
    }
}

fn a_speck_on_a_large_curved_shape_shares_a_point_with_it<T: Real>() {
    let large: [AnyShape<T>; 3] = [
        Ellipsoid::new(Point3::origin(), v(30.0, 100.0, 7.0), turn(0.3, 0.2, 0.1)).unwrap().into(),
        Cylinder::new(p(-40.0, 3.0, 1.0), p(50.0, -9.0, 2.0), T::of(20.0)).unwrap().into(),
        Cone::new(p(-40.0, 3.0, 1.0), p(50.0, -9.0, 2.0), T::of(20.0)).unwrap().into(),
    ];
    for (large, direction) in large.iter().flat_map(|large| sample_directions(20).map(move |d| (large, d))) {
        let on_surface = large.closest_point(&(direction * 200.0).map(T::of).into());
        for size in [1e-2, 1e-4, 1e-6] {
            let radii = v(size, 2.0 * size, 3.0 * size);
            let speck = Ellipsoid::new(on_surface, radii, turn(1.0, 2.0, 3.0)).unwrap();
            let common = large.closest_points(&speck).point_a;
            let bound = distance_bound::<T>(true) * pair_size(large, &speck, &[]) + rounding(&common);
            assert_near(speck.distance_to_point(&common), 0.0, bound);
            assert_near(large.distance_to_point(&common), 0.0, bound);
        }
    }
}

fn a_ray_that_grazes_a_custom_ball_gets_a_normal_across_it<T: Real>() {
    let custom = Convex::new(ball::<T>([0.0; 3], 1.0)).unwrap();
    let mut hits = 0;
    for (radial, last_bits) in sample_directions(40).flat_map(|d| (-4..=4).map(move |bits| (d, bits))) {
        let along = radial.cross(&V::new(0.3, 0.5, 0.7)).normalize();
        let origin = radial * (1.0 + f64::from(last_bits) * epsilon::<T>()) - along * 3.0;
        if let Some(hit) = custom.ray_cast(&ray(origin.into(), along.into()), T::INFINITY) {
            hits += 1;
            assert!((wide(&hit.normal) - radial).norm() <= 1e-2, "{hit:?}");
        }
    }
    assert!(hits >= 200, "{hits}");
}

fn a_tiny_custom_shape_beside_a_mesh_has_its_distance<T: Real>() {
    let mesh = crate::meshes::cube::<T>().with_pose(&Isometry3::rotation(v(0.3, 0.2, 0.1)));
    for (direction, size) in sample_directions(30).flat_map(|d| [1e-6, 1e-12, 1e-20].map(|size| (d, size))) {
        let center = Point3::from((direction * 2.5).map(T::of));
        let speck = Convex::new(Brick(v(size, size, size))).unwrap().translated(&center.coords);
        let nearest = mesh.closest_points(&speck);
        let expected = T::widen(mesh.distance(&center));
        assert_near(mesh.distance(&speck), expected, 1e-5);
        assert_near(distance_between(&nearest.point_a, &nearest.point_b), expected, 1e-5);
    }
}

#[test]
fn the_shorter_of_two_ways_out_of_concentric_ellipsoids_is_found() {
    let at = p::<f32>(-0.97286, -0.98217, 1.41449);
    let [a, b] = [v(1.93014, 1.74199, 1.75073), v(1.0468, 1.61596, 1.22629)]
        .map(|radii| Ellipsoid::new(Point3::origin(), radii, UnitQuaternion::identity()).unwrap())
        .map(|egg| Convex::new(egg).unwrap().translated(&at.coords));
    assert_near(a.contact(&b, 0.0).unwrap().depth, 1.93014 + 1.0468, 3e-6);
}

#[test]
fn a_needle_near_the_axis_of_a_disc_leaves_by_the_nearest_rim() {
    let needle = Segment::new(p::<f64>(0.0, 0.0, -2.0), p(0.0, 0.0, 2.0)).unwrap();
    for step in 0..24 {
        let (sin, cos) = (f64::from(step) * 0.27).sin_cos();
        let (x, y) = (1e-4 * cos, 1e-4 * sin);
        let disc = Cylinder::new(p(x, y, 0.0), p(x, y, 1e-8), 1.25).unwrap();
        assert_near(needle.contact(&disc, 0.0).unwrap().depth, 1.25 - 1e-4, 4e-6);
    }
}

#[test]
fn a_custom_point_on_a_line_leaves_across_it() {
    let speck = Convex::new(ball::<f64>([0.0, 0.0, 2.0], 0.0)).unwrap().translated(&v(0.0, 2.0, -1.0));
    let line = Line::new(p(0.0, 2.0, 1.0), -Vector3::x()).unwrap();
    assert_near(line.contact(&speck, 0.0).unwrap().normal.x, 0.0, 1e-9);
}

#[test]
fn a_ball_on_the_apex_of_a_far_cone_has_a_unit_normal() {
    let apex = p::<f64>(1000000001.2473804, 1000000000.1553085, 1000000000.3968986);
    let base = p(1000000001.3753208, 1000000000.0018089, 999999999.3960325);
    let cone = Cone::new(base, apex, 0.834984703322707).unwrap();
    let contact = cone.contact(&Sphere::new(apex, 1.8).unwrap(), 0.0).unwrap();
    assert_near(contact.normal.norm(), 1.0, 4.0 * f64::EPSILON);
}

fn a_point_deep_in_a_round_hull_leaves_by_the_nearest_face<T: Real>() {
    let globe: Vec<V> = sample_directions(900).collect();
    let on_rim = |k: i32| (f64::from(k / 2) * std::f64::consts::TAU / 500.0).sin_cos();
    let prism = (0..1_000).map(|k| V::new(on_rim(k).0, f64::from(k % 2) * 4.0 - 2.0, on_rim(k).1)).collect();
    for cloud in [globe, prism] {
        let points: Vec<Point3<T>> = cloud.iter().map(|point| point.map(T::of).into()).collect();
        let hull = ConvexHull::new(&points).unwrap();
        for point in [p::<T>(0.0, 0.0, 0.0), p(-4e-4, 6e-3, 3e-4), p(-5e-5, 0.0, 8e-5)] {
            let depth_behind = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|corner| wide(&hull.vertices()[corner as usize].coords));
                (b - a).cross(&(c - a)).normalize().dot(&(a - wide(&point.coords)))
            };
            let least = hull.triangles().iter().map(depth_behind).fold(f64::INFINITY, f64::min);
            assert_near(hull.signed_distance(&point), -least, 1024.0 * epsilon::<T>());
        }
    }
}

#[test]
fn nearly_coaxial_cones_leave_by_the_nearest_side() {
    let cone = Cone::new(p::<f64>(0.0, 0.0, 0.0), p(0.0, 1.0, 0.0), 0.5).unwrap();
    for (step, offset) in (0..12).zip([1e-3, 1e-4, 1e-5].into_iter().cycle()) {
        let (sin, cos) = f64::from(step).sin_cos();
        let depth = cone.contact(&cone.translated(&(v(cos, 0.0, sin) * offset)), 0.0).unwrap().depth;
        assert_near(depth, (1.0 - offset) / 1.25_f64.sqrt(), 1e-6);
    }
}

fn flat_and_long_custom_shapes_have_their_volume<T: Real>() {
    for height in [1e-4, 1e-2, 100.0] {
        let egg = Ellipsoid::new(Point3::origin(), v::<T>(1.0, height, 1.0), turn(0.3, 0.0, 0.4)).unwrap();
        let top = Cone::new(Point3::origin(), p::<T>(0.0, height, 0.0), T::one()).unwrap();
        let shapes: [(AnyShape<T>, f64); 3] = [
            (Convex::new(egg).unwrap().into(), 4.0),
            (Rounded::new(egg, T::of(1e-12)).unwrap().into(), 4.0),
            (Convex::new(top).unwrap().into(), 1.0),
        ];
        for (shape, thirds) in shapes {
            let expected = thirds / 3.0 * std::f64::consts::PI * height;
            assert_near(shape.mass_properties(T::one()).unwrap().volume, expected, 3e-3 * expected);
        }
    }
}

#[test]
fn a_ray_from_just_outside_an_edge_enters_by_a_face_that_it_faces() {
    let mut hits = 0;
    for axis in sample_directions(200) {
        let cube = block::<f64>([0.0; 3], [0.5; 3], UnitQuaternion::from_scaled_axis(axis));
        let [x, y, _] = cube.axes();
        for bits in 0..4 {
            let origin = (x + y) * (0.5 + f64::from(bits) * 0.5 * f64::EPSILON);
            let ray = Ray::new(origin.into(), x * 0.3 - y).unwrap();
            if let Some(hit) = cube.ray_cast(&ray, 1.0).filter(|hit| hit.t > 0.0) {
                hits += 1;
                assert!(hit.normal.dot(&ray.direction()) <= 1e-6, "{hit:?}");
            }
        }
    }
    assert!(hits >= 5, "{hits}");
}

#[test]
fn the_points_of_a_thin_hull_with_an_uneven_face_are_on_it() {
    let pose = |translation: [f64; 3], rotation: [f64; 4]| {
        Isometry3::from_parts(translation.into(), UnitQuaternion::new_unchecked(rotation.into()))
    };
    let placed = |corners: [[f64; 3]; 5], translation, rotation| {
        ConvexHull::new(&corners.map(Point3::from)).unwrap().with_pose(&pose(translation, rotation))
    };
    let kite = placed(
        [
            [-1.9574905704062868, -0.0004312783655596906, 0.0],
            [0.0, 0.001504979547308304, -1.7516158769599957],
            [9.084304984634944e-13, -5.5072459561121216e-15, -1.6547760043691842],
            [1.5527310282739102, 0.0, 1.2208402658441836e-7],
            [-0.9473259529635402, 0.0, -1.4067650273145721e-12],
        ],
        [1.078575147424474, -0.5455851371716199, -0.5432300773693183],
        [0.0, 0.28734788543635487, 3.007923744064184e-5, 0.9578262847878496],
    );
    let block = Aabb::new(
        p(-0.09775747245782984, -0.8884595432750669, -0.20400472858167584),
        p(1.8981821879318161, 2.6509403809740926, 1.448585515065632),
    );
    let wedge = placed(
        [
            [1.4607920918448658, 0.0, -3.691127129575366e-13],
            [-1.385565185038485e-7, 1.5019144265958743e-8, -0.5771392553542061],
            [0.0, 1.6261530093032293, 8.97171814361286e-7],
            [4.3055790403210776e-8, -1.9489555449612925, 0.0],
            [0.0, 1.9242596875487157, -1.8369737723915333e-14],
        ],
        [0.7941832129195502, 0.11008296302768017, -0.6477740960095815],
        [0.0, 9.714385511249332e-13, 8.483128584368542e-10, 1.0],
    );
    let rod = Capsule::new(
        p(-1.3829968083453723, -0.1899012687003631, -1.0744408634220484),
        p(0.16355557778476904, -0.1899011843737643, -1.0744408634220484),
        0.821392712167908,
    );
    let rod = Compound::new([rod.unwrap()]).unwrap().with_pose(&pose(
        [0.7417704375810603, 1.7674258381975452, -0.07950244006256169],
        [-2.804571448454065e-17, 0.2873478855663007, 1.6233777289454634e-10, 0.9578262852211648],
    ));
    for (hull, other) in [(kite, AnyShape::from(block.unwrap())), (wedge, rod.into())] {
        let found = manifolds(&hull, &other, 0.25);
        assert!(found[0].points().iter().all(|point| hull.distance(&point.point_a) < 3e-13), "{found:?}");
    }
}

#[test]
fn a_graze_along_a_rounded_sliver_ends_at_a_point_of_both() {
    let blade = Triangle::new(
        p(0.0, -1.0397070014837702, 0.4491658875479392),
        p(-3.9424846674638585e-11, 0.8760946627433515, 0.4491658875479331),
        p(-7.884969334927717e-11, 2.7918963269704733, 0.44916588754792697),
    );
    let core = Triangle::new(
        p(6.204747025773409e-12, 1.1604792744461591e-15, 2.0687744163617356),
        p(0.26441597306280873, 1.1973230077910983e-15, 2.0687744164762565),
        p(0.5288319461194126, 1.2341667411360377e-15, 2.0687747616532386),
    );
    let roller = Rounded::new(core.unwrap(), 1.6196085288137998).unwrap();
    let motion = V::new(-1.0, 4.691338537287482e-8, 0.0) * 8.0;
    let start = blade.unwrap().translated(&(motion * -0.5));
    let impact = start.sweep(&motion, &roller).unwrap();
    assert!(start.translated(&(motion * impact.time)).distance(&impact.point) < 1e-12, "{impact:?}");
}

#[test]
fn a_box_that_is_a_last_bit_above_a_tilted_floor_has_no_depth() {
    let rotation = [-0.09550143399852994, 0.1050284187535309, -0.04489455282810067, 0.9888543808290088];
    let rotation = UnitQuaternion::new_unchecked(rotation.into());
    let floor = block::<f64>([0.0; 3], [500.0, 1.0, 500.0], rotation);
    let cube = block([0.13397955983644108, 1.4370625230214753, -0.43234417645484413], [0.5; 3], rotation);
    assert!(!truth(&floor, &cube).meets);
    let found = manifolds(&floor, &cube, 0.02);
    assert!(found[0].points().iter().all(|point| (-1e-12..=0.0).contains(&point.depth)), "{found:?}");
}

#[test]
fn a_ray_from_the_point_of_a_plane_touches_it_only_there() {
    let plane = Plane::new(Point3::origin(), V::new(0.0, -1.0, -1.8039388475895592e-12)).unwrap();
    let found = manifolds(&plane, &ray([0.0; 3], [-3.267762129106615e-8, -1.0, 7.689005962258928e-8]), 0.25);
    assert!(matches!(found[0].points(), [only] if only.point_b == Point3::origin()), "{found:?}");
}

#[test]
fn the_patch_of_a_flat_box_on_its_edge_ends_where_that_does() {
    let [below, above] = [FRAC_1_SQRT_2.next_down(), FRAC_1_SQRT_2.next_up()];
    let rotation = UnitQuaternion::new_unchecked([-1.5318219e-6, below, 3.776911e-8, above].into());
    let center = Point3::new(-5.071977e-13, -0.01089829, 0.50560427);
    let card = Obb::<f32>::new(center, Vector3::new(4.2989262e-16, 1.7401357, 0.61385274), rotation).unwrap();
    let [bottom, top] = [-3.078761, -1.7510353].map(|y| Point3::new(-0.91265315, y, 5.4784994e-15));
    let found = manifolds(&card, &Cylinder::new(bottom, top, 25.243605).unwrap(), 0.25);
    assert!(found[0].points().iter().all(|point| card.distance(&point.point_a) < 1e-6), "{found:?}");
}

/// Rounding can put the highest point of such a shape below its lowest.
fn a_tilted_plate_that_its_pose_lays_level_meets_a_wall<T: Real>() {
    let corners = vec![p::<T>(0.0, -50.0, -50.0), p(0.0, -50.0, 50.0), p(0.0, 50.0, 0.0)];
    let wall = TriMesh::new(corners, vec![[0, 1, 2]]).unwrap();
    let walls = [AnyShape::from(wall.clone()), Compound::new([wall]).unwrap().into()];
    let mut rng = fastrand::Rng::with_seed(2);
    for _ in 0..400 {
        // These rotations are stored exactly, and their entries are thirds.
        let mut parts = [(); 4].map(|()| if rng.bool() { 1.0 } else { -1.0 });
        parts[rng.usize(..4)] = 0.0;
        let rotation = UnitQuaternion::new_normalize(parts.into());
        let corners = [-3, 3, 6].map(|x| {
            let level = V::new(f64::from(x * rng.i32(1..4)), 3.0, f64::from(3 * rng.i32(-3..4)));
            Point3::from(rotation.inverse_transform_vector(&level).map(|x| T::of(x.round())))
        });
        let pose = Isometry3::from_parts(
            v::<T>(0.0, -3.0, 0.0).into(),
            UnitQuaternion::new_unchecked(rotation.coords.map(T::of).into()),
        );
        let plate = ConvexHull::new(&corners).unwrap();
        let custom = Convex::new(plate.clone()).unwrap().with_pose(&pose);
        for shape in [AnyShape::from(plate.with_pose(&pose)), custom.into()] {
            for wall in &walls {
                assert!(
                    shape.intersects(wall) && shape.contact(wall, T::zero()).is_some(),
                    "{corners:?} {pose}"
                );
            }
        }
    }
}

in_both_precisions!(
    a_tilted_plate_that_its_pose_lays_level_meets_a_wall,
    a_point_deep_in_a_round_hull_leaves_by_the_nearest_face,
    flat_and_long_custom_shapes_have_their_volume,
    a_speck_on_a_large_curved_shape_shares_a_point_with_it,
    a_ray_that_grazes_a_custom_ball_gets_a_normal_across_it,
    a_tiny_custom_shape_beside_a_mesh_has_its_distance,
    a_flat_triangle_of_a_mesh_is_found,
    a_point_inside_a_flat_ellipsoid_has_its_depth,
    a_ball_on_the_middle_of_a_cap_leaves_along_the_axis,
    a_point_has_no_mass,
    a_margin_of_the_distance_admits_a_point_and_a_mesh,
);
