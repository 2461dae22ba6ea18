//! Contacts with meshes and compounds have the normals and depths of the whole shapes.

use crate::grounds::*;
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::manifolds;

/// The slack that the manual states, relative to the smaller shape's size.
const SLACK: f64 = 1e-3;

/// `contact` and every manifold go along `normal`, in both orders, and the deepest has this depth.
#[track_caller]
fn assert_contact<T: Real>(a: impl Into<AnyShape<T>>, b: impl Into<AnyShape<T>>, normal: V, depth: f64) {
    let [a, b] = [a.into(), b.into()];
    for (a, b, normal) in [(&a, &b, normal.normalize()), (&b, &a, -normal.normalize())] {
        let contact = a.contact(b, T::zero()).unwrap();
        assert!((wide(&contact.normal) - normal).norm() < 1e-5, "{contact:?}");
        assert_near(contact.depth, depth, 1e-5);
        for margin in [0.0, 0.02] {
            let found = manifolds(a, b, margin);
            assert!(
                found.iter().all(|manifold| (wide(&manifold.normal) - normal).norm() < 1e-5),
                "{found:?}"
            );
            assert_near(depth_of(&found), depth, 1e-5);
        }
    }
}

fn a_plank_past_the_top_of_a_slope_does_not_touch_it<T: Real>() {
    let corners = [[0.0, 0.0, -1.0], [0.0, 0.0, 1.0], [1.0, -0.25, 1.0], [1.0, -0.25, -1.0]];
    let slope = mesh::<T>(&corners, &[[0, 1, 2], [0, 2, 3]]);
    let plank = Aabb::new(p(-1.5, 0.0078125, -0.96875), p(0.5, 0.0703125, -0.71875)).unwrap();
    let found = manifolds(&slope, &plank, 0.02);
    assert_near(depth_of(&found), -0.0078125, 1e-6);
    assert!(found.iter().all(|manifold| manifold.normal.y > T::of(0.9)), "{found:?}");
}

fn a_box_over_a_ledge_is_pushed_up<T: Real>() {
    let corners = [[0.0, 0.0, -2.0], [0.0, 0.0, 2.0], [-1.0, 0.01, 0.0], [0.0, -1.0, 0.0]];
    let ledge = mesh::<T>(&corners, &[[0, 1, 2], [0, 1, 3]]);
    assert_contact(ledge, level_block([0.25, 0.25, 0.0], [0.5, 0.25, 0.5]), V::new(0.01, 1.0, 0.0), 0.0025);
}

fn a_cube_mesh_on_a_flat_is_pushed_up<T: Real>() {
    let rotation = UnitQuaternion::new_normalize([0.001, 0.0, 0.002, 1.0].map(T::of).into());
    let pose = Isometry3::from_parts(v(0.0, 0.49, 0.0).into(), rotation);
    let cube = solid_box::<T>([-0.5; 3], [0.5; 3]);
    let ground = HalfSpace::new(Point3::origin(), Vector3::y()).unwrap();
    for body in [subdivided(&subdivided(&cube)), cube] {
        assert_contact(ground, body.with_pose(&pose), V::y(), 0.012_995);
        assert_contact(ground.boundary(), body.with_pose(&pose), V::y(), 0.012_995);
    }
}

fn a_solid_mesh_sunk_in_another_leaves_the_way_that_it_came<T: Real>() {
    let [large, small] =
        [solid_box::<T>([0.0; 3], [1.0; 3]), solid_box([0.25, 0.25, 0.5625], [0.75, 0.75, 1.0625])];
    assert_contact(subdivided(&subdivided(&large)), subdivided(&subdivided(&small)), V::z(), 0.4375);
    assert_contact(large, small, V::z(), 0.4375);
}

fn a_body_sunk_through_small_cells_is_pushed_up<T: Real>() {
    let capsule = Capsule::new(p::<T>(0.1, -0.2, 0.2), p(0.1, 1.0, 0.2), T::of(0.3)).unwrap();
    assert_contact(flat_grid(16, 0.5), capsule, V::y(), 0.5);
    let leaning = Capsule::new(p::<T>(0.01, -0.2, 0.02), p(1.0, 1.0, 0.2), T::of(0.01)).unwrap();
    assert_contact(soup(&flat_grid(64, 0.05)), leaning, V::y(), 0.21);
    let post = level_block::<T>([0.0, 0.9, 0.0], [0.02, 1.0, 0.02]);
    assert_contact(Compound::new(tiles(4)).unwrap(), post, V::y(), 0.1);
}

fn a_one_sided_mesh_pushes_at_its_front<T: Real>() {
    let floor = OneSidedMesh::new(flat_grid::<T>(24, 0.5));
    for (name, body) in bodies::<T>() {
        let bounds = body.bounds();
        let height = T::widen(bounds.max.y - bounds.min.y);
        let sunk = body.translated(&v(0.13, -T::widen(bounds.min.y) - 0.8 * height, 0.21));
        let contact = floor.contact(&sunk, T::zero()).unwrap();
        assert!(contact.normal.y > T::of(0.9999), "{name}: {contact:?}");
        assert_near(contact.depth, 0.8 * height, 1e-4);
        assert!(
            manifolds(&floor, &sunk, 0.02).iter().all(|manifold| manifold.normal.y > T::zero()),
            "{name}"
        );
        assert_near(sunk.depenetration(&floor).unwrap().y, 0.8 * height, 3e-3);
    }
}

fn grounds<T: Real>(rng: &mut Rng) -> Vec<(&'static str, AnyShape<T>)> {
    let step = |(k, tile): (usize, &AnyShape<T>)| tile.translated(&v(0.0, (k * 7 % 5) as f64 * 0.05, 0.0));
    vec![
        ("smooth", hills(rng, 0.5, 0.0).into()),
        ("rough", hills(rng, 0.5, 0.3).into()),
        ("rough soup", soup(&hills(rng, 0.2, 0.3)).into()),
        ("one-sided", OneSidedMesh::new(hills(rng, 0.3, 0.2)).into()),
        ("boulder", solid_of(&pebble(300, [4.0, 1.0, 4.0])).into()),
        ("steps", Compound::new(tiles(10).iter().enumerate().map(step)).unwrap().into()),
    ]
}

fn any_start<T: Real>(rng: &mut Rng) -> Isometry3<T> {
    let angle = [2.0, 0.1, 0.003][rng.usize(..3)];
    let rotation = any_turn::<T>(rng, angle) * turn(0.0, between(rng, 0.0, 6.0), 0.0);
    Isometry3::from_parts(v(between(rng, -2.0, 2.0), 5.0, between(rng, -2.0, 2.0)).into(), rotation)
}

fn no_contact_is_deeper_than_the_body_was_sunk<T: Real>() {
    let mut rng = Rng::with_seed(1);
    let tally = Tally::default();
    for (ground_name, ground) in grounds::<T>(&mut rng) {
        for (name, body) in bodies::<T>().iter().cycle().take(65 * effort() as usize) {
            let resting = lowered(body, any_start(&mut rng), -V::y(), &ground);
            let slack = SLACK * size_of_body(body);
            for sunk_by in [-0.005, 0.001, 0.01, 0.05] {
                let sunk = resting.translated(&v(0.0, -sunk_by, 0.0));
                let found = manifolds(&ground, &sunk, 0.02);
                let contact = ground.contact(&sunk, T::of(0.02)).unwrap();
                let depth = depth_of(&found);
                let context = format_args!("{name} {sunk_by} in {ground_name}: {depth} {contact:?} {sunk:?}");
                assert!(depth <= if sunk_by < 0.0 { 0.0 } else { sunk_by + slack }, "{context}");
                assert!((depth - T::widen(contact.depth)).abs() <= slack, "{context}");
                tally.note(if found.len() > 1 { "several" } else { "one" });

                let push = sunk.depenetration(&ground).unwrap();
                assert!(!sunk.translated(&push).intersects(&ground), "{push:?} {context}");
                assert!(wide(&push).norm() <= sunk_by.max(0.0) * 1.01 + slack, "{push:?} {context}");
            }
        }
    }
    tally.assert_reached(&[("one", 100), ("several", 500)]);
}

fn a_steep_plate_through_a_spike_leaves_the_way_that_it_came<T: Real>() {
    let corners = [
        [-0.5, 0.114, 1.0],
        [-0.5, -0.066, 1.5],
        [0.0, 0.036, 1.5],
        [0.0, -0.41, 0.5],
        [0.0, -0.094, 1.0],
        [0.5, -0.385, 1.0],
        [0.5, 0.221, 0.5],
        [0.5, 0.22, 1.5],
        [1.0, -0.04, 1.0],
        [1.0, -0.341, 0.5],
    ];
    let spikes = mesh::<T>(&corners, &[[0, 1, 2], [3, 4, 5], [3, 5, 6], [4, 2, 7], [6, 8, 9]]);
    let plate = block::<T>([0.032, 0.9272, 0.894], [1.0, 0.01, 1.0], turn(1.787, -1.882, -1.421));
    assert!(depth_of(&manifolds(&spikes, &plate, 0.0)) <= 0.053);
    assert!(plate.depenetration(&spikes).unwrap().norm() <= T::of(0.053));
}

fn a_ball_on_a_sharp_one_sided_ridge_is_pushed_a_short_way<T: Real>() {
    let corners = [[0.0, 0.398, 0.0], [0.0, -0.155, 0.5], [0.5, 0.493, 0.5], [0.5, -0.476, 0.0]];
    let ridge = OneSidedMesh::new(soup(&mesh::<T>(&corners, &[[0, 1, 2], [0, 2, 3]])));
    assert_near(ball::<T>([0.473, 0.717, 0.061], 0.4).depenetration(&ridge).unwrap().norm(), 0.00558, 1e-4);
}

fn a_body_in_a_corner_leaves_all_its_walls_at_once<T: Real>() {
    let mut rng = Rng::with_seed(8);
    let slab = |axis: usize| {
        let along = |far: f64, near: f64| [0, 1, 2].map(|i| if i == axis { near } else { far });
        level_block::<T>(along(2.0, -0.5), along(3.0, 0.5))
    };
    for (name, body) in bodies::<T>() {
        // The walls are turned within the compound, so its axes are no help.
        let pose = Isometry3::from_parts(Vector3::zeros().into(), any_turn(&mut rng, 2.0));
        let room = Compound::new([0, 1, 2].map(|axis| slab(axis).transformed(&pose))).unwrap();
        let sunk_by = v::<T>(0.004, 0.012, 0.003);
        let sunk = body.translated(&(-body.bounds().min.coords - sunk_by)).transformed(&pose);
        let push = sunk.depenetration(&room).unwrap();
        assert!((push - pose * sunk_by).norm() < T::of(1e-4), "{name}: {push:?}");
    }
    let crack = mesh::<T>(
        &[[0.0, 0.0, -1.0], [0.0, 0.0, 1.0], [0.3, 2.0, 0.0], [0.4, 2.0, 0.0]],
        &[[0, 1, 2], [0, 1, 3]],
    );
    let needle = Segment::new(p::<T>(0.175, 1.0, 0.0), p(0.0, 0.0, 0.0)).unwrap();
    assert_near(crack.contact(&needle, T::zero()).unwrap().depth, 0.0, 1e-12);
    let crease = Compound::new([slab(1), slab(2)]).unwrap();
    let rod = Segment::new(p::<T>(0.25, 1.25, 0.25), p(0.0, 0.0, 0.0)).unwrap();
    assert_near(crease.contact(&rod, T::zero()).unwrap().depth, 0.0, 1e-12);
}

fn a_convex_solid_mesh_has_the_shallow_contacts_of_its_hull<T: Real>() {
    let mut rng = Rng::with_seed(2);
    let cube = ConvexHull::new(&box_corners::<T>([-0.5; 3], [0.5; 3])).unwrap();
    let [round, long] = [pebble::<T>(500, [0.5, 0.4, 0.3]), pebble(60, [1.0, 0.2, 0.2])];
    let fine_cube = subdivided(&subdivided(&subdivided(&solid_of(&cube))));
    let mut others: Vec<(&str, AnyShape<T>, AnyShape<T>)> = Vec::new();
    for (name, body) in bodies::<T>().into_iter().filter(|(name, _)| *name != "table") {
        let convex = match body.as_shape_ref() {
            ShapeRef::TriMesh(mesh) => ConvexHull::new(mesh.vertices()).unwrap().into(),
            _ => body.clone(),
        };
        others.push((name, body, convex));
    }
    let mut same_normals = [0, 0];
    for (solid, hull) in [(solid_of(&round), round), (solid_of(&long), long), (fine_cube, cube)] {
        for (name, body, convex) in others.iter().cycle().take(96 * effort() as usize) {
            let heading = wide(&(any_turn::<T>(&mut rng, 3.0) * Vector3::x()));
            let start = Isometry3::from_parts((heading * -4.0).map(T::of).into(), any_turn(&mut rng, 3.0));
            let fall = (heading * 8.0).map(T::of);
            let time = convex.transformed(&start).sweep(&fall, &hull).unwrap().time;
            let offset = fall * time + (heading * [0.001, 0.01][rng.usize(..2)]).map(T::of);
            let [body, convex] = [body, convex].map(|shape| shape.transformed(&start).translated(&offset));

            let Some(expected) = hull.contact(&convex, T::zero()) else { continue };
            let found = solid.contact(&body, T::zero()).unwrap();
            let context = format_args!("{name}: {found:?}, not {expected:?}");
            assert!(
                T::widen(found.depth - expected.depth).abs() <= 1e-5 + 0.01 * T::widen(expected.depth),
                "{context}"
            );
            assert!(
                depth_of(&manifolds(&solid, &body, 0.0)) <= T::widen(expected.depth) + SLACK,
                "{context}"
            );
            // Where two ways out are as short, either will do.
            let freed = convex.translated(&(found.normal * found.depth));
            assert!(hull.contact(&freed, T::one()).unwrap().depth.abs() <= T::of(1e-5), "{context}");
            same_normals[usize::from((found.normal - expected.normal).norm() < T::of(2e-3))] += 1;
        }
    }
    assert!(same_normals[1] >= 270 && same_normals[0] * 50 <= same_normals[1], "{same_normals:?}");
}

fn a_body_between_a_floor_and_a_ceiling_stays_between_them<T: Real>() {
    let floor = flat_grid::<T>(40, 0.02);
    let ceiling = floor.translated(&v(0.0, 1.0, 0.0));
    let room = Compound::new([floor, ceiling]).unwrap();
    let post = level_block::<T>([0.003, 0.5, 0.004], [0.005, 0.53, 0.005]);
    let found = manifolds(&room, &post, 0.0);
    assert_near(depth_of(&found), 0.03, 1e-5);
    assert!(
        [1.0, -1.0].iter().all(|&up| found.iter().any(|manifold| manifold.normal.y == T::of(up))),
        "{found:?}"
    );
}

fn a_wall_between_two_cells_is_not_surface<T: Real>() {
    let left = solid_box::<T>([0.0; 3], [1.0; 3]);
    let mirrored = left.scaled(&v(-1.0, 1.0, 1.0)).unwrap();
    let other_diagonals = left.scaled(&v(-1.0, -1.0, 1.0)).unwrap().translated(&Vector3::y());
    let smaller = solid_box([-1.0, 0.125, 0.125], [0.0, 0.875, 0.875]);
    for (right, inset) in [(mirrored, 0.0), (other_diagonals, 0.0), (smaller, 0.125)] {
        let placed = right.vertices().iter().map(|point| right.pose() * point);
        let triangles = right.triangles().iter().map(|triangle| triangle.map(|corner| corner + 8));
        let cells = TriMesh::new_solid(
            left.vertices().iter().copied().chain(placed).collect(),
            left.triangles().iter().copied().chain(triangles).collect(),
        )
        .unwrap();
        for x in [0.0, -0.0625] {
            assert_near(cells.signed_distance(&p(x, 0.5, 0.5)), inset - 0.5, 1e-6);
            let contact = cells.contact(&ball([x, 0.625, 0.5], 0.125), T::zero()).unwrap();
            assert!(contact.normal.y > T::of(0.999), "{contact:?}");
            assert_near(contact.depth, 0.5 - inset, 1e-5);
        }
        if inset == 0.0 {
            assert_contact(cells, level_block([0.24, 1.24, 0.5], [0.25; 3]), V::y(), 0.01);
        }
    }
}

fn a_body_on_a_level_floor_gets_one_merged_patch<T: Real>() {
    let mut rng = Rng::with_seed(3);
    let floors: [AnyShape<T>; 2] = [flat_grid(40, 0.1).into(), Compound::new(tiles(4)).unwrap().into()];
    for floor in floors.iter().cycle().take(20) {
        let rotation = any_turn::<T>(&mut rng, 0.003) * turn(0.0, between(&mut rng, 0.0, 6.0), 0.0);
        let body = block::<T>([between(&mut rng, -0.3, 0.3), 0.497, 0.0], [0.5; 3], rotation);
        let mut found = manifolds(floor, &body, 0.02);
        let deepest = depth_of(&found);
        assert!(found.len() > 1);
        merge_manifolds(&mut found);
        let [patch] = found[..] else { panic!("{}", summary(&found)) };
        assert_near(depth_of(&found), deepest, 3e-4);
        assert_eq!(patch.points().len(), 4);
        for point in patch.points() {
            assert!(distance_between(&point.point_b, &body.center()) > 0.82, "{patch:?}");
        }
    }
    // A patch on a step is not in the plane of one on the floor beside it.
    let step = Compound::new([
        level_block::<T>([0.0, -0.5, 0.0], [0.2, 0.51, 0.2]),
        level_block([0.0, -0.5, 0.0], [2.0, 0.5, 2.0]),
    ]);
    let mut found = manifolds(&step.unwrap(), &level_block([0.0, 0.51, 0.0], [0.5; 3]), 0.02);
    merge_manifolds(&mut found);
    assert_eq!(found.len(), 2);
}

fn depenetration_handles_shapes_that_are_apart_or_cannot_part<T: Real>() {
    let floor = Plane::new(Point3::origin(), Vector3::y()).unwrap();
    assert_eq!(ball::<T>([0.0, 2.0, 0.0], 1.0).depenetration(&floor), Some(Vector3::zeros()));
    assert_eq!(Plane::new(Point3::origin(), Vector3::x()).unwrap().depenetration(&floor), None);
    let touching = ball::<T>([0.0, 1.0, 0.0], 1.0).depenetration(&floor).unwrap();
    assert!(touching.y > T::zero() && touching.norm() < T::of(1e-5));
    let inside = table::<T>().depenetration(&solid_box([-3.0, -1.0, -3.0], [3.0, 2.0, 3.0])).unwrap();
    assert_near(inside.y, -1.35, 5e-3);
}

in_both_precisions!(
    a_plank_past_the_top_of_a_slope_does_not_touch_it,
    a_box_over_a_ledge_is_pushed_up,
    a_cube_mesh_on_a_flat_is_pushed_up,
    a_solid_mesh_sunk_in_another_leaves_the_way_that_it_came,
    a_body_sunk_through_small_cells_is_pushed_up,
    a_one_sided_mesh_pushes_at_its_front,
    no_contact_is_deeper_than_the_body_was_sunk,
    a_steep_plate_through_a_spike_leaves_the_way_that_it_came,
    a_ball_on_a_sharp_one_sided_ridge_is_pushed_a_short_way,
    a_body_in_a_corner_leaves_all_its_walls_at_once,
    a_convex_solid_mesh_has_the_shallow_contacts_of_its_hull,
    a_body_between_a_floor_and_a_ceiling_stays_between_them,
    a_wall_between_two_cells_is_not_surface,
    a_body_on_a_level_floor_gets_one_merged_patch,
    depenetration_handles_shapes_that_are_apart_or_cannot_part,
);
