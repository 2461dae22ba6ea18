//! Voxels, against a compound of their boxes.

use crate::grounds::*;
use crate::helpers::*;
use crate::twins::{Twins, poses};
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::manifolds;
use std::collections::BTreeSet;

pub fn cells_in(low: [i32; 3], high: [i32; 3]) -> impl Iterator<Item = [i32; 3]> {
    (low[0]..high[0])
        .flat_map(move |x| (low[1]..high[1]).flat_map(move |y| (low[2]..high[2]).map(move |z| [x, y, z])))
}

fn box_of<T: Real>(voxels: &Voxels<T>, cell: [i32; 3]) -> Aabb<T> {
    let corner =
        |step: i32| Vector3::from(cell).map(|i| T::of((i + step).into())).component_mul(&voxels.size());
    Aabb::new(corner(0).into(), corner(1).into()).unwrap()
}

fn boxes_of<T: Real>(voxels: &Voxels<T>) -> Compound<T> {
    Compound::new(voxels.cells().map(|cell| box_of(voxels, cell))).unwrap().with_pose(&voxels.pose())
}

fn voxels_are_the_same_set_as_their_boxes<T: Real>() {
    let mut rng = Rng::with_seed(1);
    let hill = cells_in([-18, -5, -9], [18, 5, 9]).filter(|&[x, y, z]| 40 * y < 100 - x * x - z * z);
    let dust: Vec<_> = (0..900).map(|_| [rng.i32(-40..40), rng.i32(-9..9), rng.i32(-8..8)]).collect();
    let shapes = [Voxels::<T>::new(v(0.25, 0.25, 0.25), hill), Voxels::new(v(0.1, 0.3, 0.35), dust)];
    for mut voxels in shapes.map(Result::unwrap) {
        for pose in poses() {
            let placed = voxels.with_pose(&pose);
            let twins =
                Twins { twin: boxes_of(&placed).into(), shape: placed.into(), pose, reach: [5.0, 4.0, 4.0] };
            assert!(twins.agree_on_rays_and_points(800, &mut rng) > 80);
            assert!(twins.agree_on_bodies(3, &mut rng) > 0);
            let [found, expected] =
                [twins.shape, twins.twin].map(|one| one.mass_properties(T::one()).unwrap());
            assert_near(found.volume / expected.volume, 1.0, 1e-5);
            assert!(distance_between(&found.center_of_mass, &expected.center_of_mass) < 1e-5);
            assert!((found.inertia - expected.inertia).norm() < T::of(1e-5) * expected.inertia.norm());
            for cell in voxels.cells().filter(|_| rng.u8(..4) == 0).collect::<Vec<_>>() {
                voxels.remove(cell);
            }
        }
    }
}

fn edits_agree_with_a_set_and_leave_clones_alone<T: Real>() {
    let mut rng = Rng::with_seed(2);
    let (mut voxels, mut set) = (Voxels::<T>::new(v(1.0, 1.0, 1.0), []).unwrap(), BTreeSet::new());
    let mut history = Vec::new();
    for step in 0..20_000 * effort() {
        let cell = [(); 3].map(|()| match rng.u8(..50) {
            0 => *Voxels::<T>::RANGE.start(),
            1 => rng.i32(Voxels::<T>::RANGE),
            _ => rng.i32(-5..5),
        });
        assert_eq!(voxels.contains_cell(cell), set.contains(&cell));
        if step / 5000 % 2 == 0 {
            assert_eq!(voxels.insert(cell), Ok(set.insert(cell)));
        } else {
            assert_eq!(voxels.remove(cell), set.remove(&cell));
        }
        history.extend((step % 1000 == 0).then(|| (voxels.clone(), set.clone())));
    }
    for (voxels, set) in history {
        assert_eq!((voxels.cells().collect::<BTreeSet<_>>(), voxels.len()), (set.clone(), set.len() as u64));
        assert_eq!(voxels, Voxels::new(voxels.size(), set).unwrap());
        let [found, expected] = [voxels.bounds(), boxes_of(&voxels).bounds()];
        assert!(
            distance_between(&found.min, &expected.min) + distance_between(&found.max, &expected.max) < 0.5
        );
    }
    assert!(set.into_iter().all(|cell| voxels.remove(cell)));
    assert!(voxels.is_empty() && voxels.bounds().is_empty() && !voxels.intersects(&ball([0.0; 3], 9.0)));
}

fn faces_between_filled_cells_give_no_contact<T: Real>() {
    let floor = Voxels::<T>::new(v(0.25, 0.25, 0.25), cells_in([-20, -16, -20], [20, 0, 20])).unwrap();
    for (name, body) in bodies::<T>() {
        for depth in [0.0, 0.01, 0.3] {
            let sunk = body.translated(&v(0.25, -depth - T::widen(body.bounds().min.y), 0.1));
            let found = manifolds(&floor, &sunk, 0.01);
            let context = format_args!("{name} at {depth}: {}", summary(&found));
            assert!(found.iter().all(|manifold| manifold.normal.y > T::of(0.999)), "{context}");
            assert!((depth_of(&found) - depth).abs() < 1e-3, "{context}");
        }
    }
    assert_near(floor.signed_distance(&p(0.25, -1.5, 0.0)), -1.5, 1e-6);
}

fn bodies_rest_on_terraces_as_on_their_boxes<T: Real>() {
    let mut rng = Rng::with_seed(4);
    let cells = cells_in([-12, -6, -12], [12, 3, 12]).filter(|&[x, y, z]| 50 * y < 100 - x * x - 2 * z * z);
    let terraces = Voxels::<T>::new(v(0.5, 0.3, 0.5), cells).unwrap();
    for pose in poses() {
        let (voxels, down) = (terraces.with_pose(&pose), wide(&(pose * -Vector3::y())));
        let boxes = AnyShape::from(boxes_of(&voxels));
        for (name, body) in bodies::<T>().iter().cycle().take(260 * effort() as usize) {
            let above = v::<T>(between(&mut rng, -4.0, 4.0), 4.0, between(&mut rng, -4.0, 4.0));
            let tilt = [0.0, 2.0][rng.usize(..2)];
            let start = pose * Isometry3::from_parts(above.into(), any_turn(&mut rng, tilt));
            let sunk = [-0.005, 0.005][rng.usize(..2)];
            let body = lowered(body, start, down, &boxes).translated(&(down * sunk).map(T::of));
            let [found, expected] = [manifolds(&voxels, &body, 0.02), manifolds(&boxes, &body, 0.02)];
            let context = format_args!("{name}: {} against {}", summary(&found), summary(&expected));
            assert!((depth_of(&found) - depth_of(&expected)).abs() < 2e-3, "{context}");
            geom_soak::laws::margins_agree(
                &voxels.clone().into(),
                &body.translated(&(down * -0.77).map(T::of)),
            );
            // A step along a normal from its point leaves the solid.
            let is_outward = |manifold: &Manifold<T>| {
                let beyond = |point: &ManifoldPoint<T>| point.point_a + manifold.normal * T::of(0.01);
                manifold.points().iter().any(|point| !boxes.contains_point(&beyond(point)))
            };
            assert!(found.iter().all(is_outward), "{context}");
        }
    }
}

/// The deepest contact and the deepest manifold agree, are on the surface, and are a way out.
fn way_out<T: Real>(solid: &AnyShape<T>, body: &AnyShape<T>) -> Contact<T> {
    let contact = solid.contact(body, T::zero()).unwrap();
    let context = format_args!("{contact:?} for {body:?}");
    assert!(solid.signed_distance(&contact.point_a) > T::of(-1e-3), "{context}");
    assert!((depth_of(&manifolds(solid, body, 0.0)) - T::widen(contact.depth)).abs() < 0.02, "{context}");
    contact
}

fn a_sunk_body_is_pushed_to_the_surface<T: Real>() {
    let mut ground = Voxels::<T>::new(v(1.0, 1.0, 1.0), cells_in([-8, -12, -8], [8, 0, 8])).unwrap();
    ground.remove([-2, -1, 0]);
    let capsule = |x, y, z| Capsule::new(p(x, y - 0.5, z), p(x, y + 0.5, z), T::of(0.6)).unwrap().into();
    for ground in [AnyShape::from(ground.clone()), Compound::new([ground]).unwrap().into()] {
        // The pit is too narrow for it.
        for [x, y, z] in cells_in([-6, -3, -1], [0, 0, 3]).map(|cell| cell.map(f64::from)) {
            let contact = way_out(&ground, &capsule(0.35 * x, y - 0.5, 0.3 * z));
            assert!(contact.normal.y > T::zero() && T::widen(contact.depth) > 0.5 - y, "{contact:?}");
        }
        assert_near(ground.signed_distance(&p(4.0, -3.0, 4.0)), -3.0, 1e-6);
        assert_near(ground.signed_distance(&p(-0.7, -1.4, 0.5)), -0.5, 1e-6);
    }
    let corner = Voxels::<T>::new(v(1.0, 1.0, 1.0), [[0, 0, 0], [0, 1, 0], [1, 1, 0]]).unwrap();
    assert_near(way_out(&corner.into(), &p(0.85, 1.45, 0.55).into()).depth, 0.45, 1e-4);

    let size = v::<T>(1.0, 1.0, 1.0) / T::of(64.0);
    let cube = Voxels::new(size, cells_in([-64; 3], [64; 3])).unwrap();
    assert_near(way_out(&cube.into(), &ball([0.1, 0.2, 0.05], 0.5).into()).depth, 1.3, 1e-3);
    let round =
        cells_in([-24; 3], [24; 3]).filter(|cell| cell.iter().map(|i| i * i + i).sum::<i32>() < 24 * 24);
    let round = AnyShape::from(Voxels::new(size * T::of(64.0 / 24.0), round).unwrap());
    assert_near(way_out(&round, &ball([0.0, 0.4, 0.0], 0.3).into()).depth, 0.9, 0.05);
}

fn a_cache_sees_an_edit<T: Real>() {
    let mut floor = Voxels::<T>::new(v(1.0, 1.0, 1.0), cells_in([-4, -2, -4], [4, 0, 4])).unwrap();
    let (ball, mut cache) = (ball::<T>([0.5, 0.25, 0.5], 0.25), PairCache::default());
    assert!(floor.contact_cached(&ball, T::of(0.1), &mut cache).is_some());
    floor.remove([0, -1, 0]);
    assert_eq!(floor.contact_cached(&ball, T::of(0.1), &mut cache), None);
}

fn a_cloud_fills_the_cells_that_hold_its_points<T: Real>() {
    let mut rng = Rng::with_seed(3);
    // Multiples of the size are on faces, or a last bit off them.
    let mut along = || T::of(f64::from(rng.i32(-900..900)) * [0.1, 0.0137][rng.usize(..2)]);
    let points: Vec<Point3<T>> = (0..2000).map(|_| [along(), along(), along()].into()).collect();
    let voxels = Voxels::from_points(v(0.1, 0.1, 0.1), &points).unwrap();
    let cells: BTreeSet<_> = points.iter().map(|point| voxels.cell_at(point).unwrap()).collect();
    assert_eq!(voxels.cells().collect::<BTreeSet<_>>(), cells);
    for point in &points {
        let cell = box_of(&voxels, voxels.cell_at(point).unwrap());
        assert!(cell.min() <= *point && *point < cell.max() && voxels.contains_point(point), "{point:?}");
    }
}

fn a_solid_fills_the_cells_that_it_reaches_into<T: Real>() {
    let size = v::<T>(0.25, 0.25, 0.25);
    let level = Voxels::<T>::from_solid(size, &solid_box([-1.0, 0.0, 0.5], [1.0, 2.0, 1.0]));
    assert_eq!(level, Voxels::new(size, cells_in([-4, 0, 2], [4, 8, 4])));
    let solid = solid_of(&pebble::<T>(40, [2.4, 1.3, 1.9]));
    let voxels = Voxels::from_solid(size, &solid).unwrap();
    for cell in cells_in([-11; 3], [11; 3]) {
        assert_eq!(voxels.contains_cell(cell), solid.intersects(&box_of(&voxels, cell)), "{cell:?}");
    }
}

fn what_is_out_of_range_is_refused<T: Real>() {
    let size = v::<T>(1.0, 1.0, 1.0);
    let mut voxels = Voxels::new(size, [[0; 3]]).unwrap();
    for (error, words) in [
        (voxels.insert([0, 1 << 20, 0]).err(), "1048576"),
        (Voxels::new(size, [[0; 3], [i32::MIN, 0, 0]]).err(), "cells[1]"),
        (Voxels::new(v::<T>(1.0, 0.0, 1.0), []).err(), "size.y"),
        (Voxels::from_points(size, &[p(0.0, 0.0, 1e30)]).err(), "points[0]"),
        (Voxels::from_points(size, &[p(f64::NAN, 0.0, 0.0)]).err(), "must be finite"),
        (Voxels::from_solid(size, &flat_grid(1, 1.0)).err(), "solid"),
        (Voxels::from_solid(size, &solid_box([0.0; 3], [1e5; 3])).err(), "number of cells"),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(words)), "{words}: {error:?}");
    }
    assert_eq!((voxels.remove([i32::MAX; 3]), voxels.len()), (false, 1));
}

in_both_precisions!(
    voxels_are_the_same_set_as_their_boxes,
    edits_agree_with_a_set_and_leave_clones_alone,
    faces_between_filled_cells_give_no_contact,
    bodies_rest_on_terraces_as_on_their_boxes,
    a_sunk_body_is_pushed_to_the_surface,
    a_cache_sees_an_edit,
    a_cloud_fills_the_cells_that_hold_its_points,
    a_solid_fills_the_cells_that_it_reaches_into,
    what_is_out_of_range_is_refused,
);
