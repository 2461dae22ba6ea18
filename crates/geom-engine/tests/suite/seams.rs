//! The seams of meshes, compounds and scenes do not catch.

use crate::concave::Columns;
use crate::grounds::*;
use crate::helpers::*;
use crate::voxels::cells_in;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::manifolds;

/// A level floor from -4 to 4, as some shapes, in every way that one is made.
fn floors<T: Real>() -> Vec<(&'static str, Vec<AnyShape<T>>)> {
    let at = |tile: &AnyShape<T>| {
        (tile.bounds().min.coords + tile.bounds().max.coords).map(|x| (x * T::of(4.0)).round() / T::of(8.0))
    };
    let like_tiles = |shape: AnyShape<T>| tiles(8).iter().map(|tile| shape.translated(&at(tile))).collect();
    let cube = ConvexHull::new(&box_corners::<T>([-0.5; 3], [0.5; 3])).unwrap();
    let field = HeightField::new(17, vec![T::zero(); 17 * 17], Vector2::repeat(T::of(0.5))).unwrap();
    let cells = Voxels::new(v(0.5, 0.5, 0.5), cells_in([-8, -2, -8], [8, 0, 8])).unwrap();
    vec![
        ("grid", vec![flat_grid(16, 0.5).into()]),
        ("soup", vec![soup(&flat_grid(32, 0.25)).into()]),
        ("boxes", tiles(8)),
        ("solid meshes", like_tiles(solid_of(&cube).into())),
        ("hulls", like_tiles(cube.into())),
        ("mesh tiles", like_tiles(flat_grid(2, 0.5).translated(&v(0.0, 0.5, 0.0)).into())),
        ("height field", vec![field.translated(&v(-4.0, 0.0, -4.0)).into()]),
        ("voxels", vec![cells.into()]),
        ("concave", vec![Concave::new(Columns::new(4, true)).unwrap().into()]),
    ]
}

/// A body with its lowest point at this height, often at a seam.
fn standing<T: Real>(body: &AnyShape<T>, height: f64, rng: &mut Rng) -> AnyShape<T> {
    let tilt = [0.0, 0.0, 0.3][rng.usize(..3)];
    let rotation = any_turn::<T>(rng, tilt) * turn(0.0, [0.0, 0.6][rng.usize(..2)], 0.0);
    let turned = body.transformed(&Isometry3::from_parts(Vector3::zeros().into(), rotation));
    let below = HalfSpace::new(p(0.0, -2.0, 0.0), Vector3::y()).unwrap();
    let [x, z] = [(); 2].map(|()| [0.0, 0.001, -0.501, between(rng, -1.0, 0.0)][rng.usize(..4)]);
    turned.translated(&v(x, height + 2.0 - T::widen(turned.distance(&below)), z))
}

fn a_body_slides_over_seams_and_stops_at_a_wall<T: Real>() {
    let mut rng = Rng::with_seed(6);
    let tilted = Isometry3::from_parts(v::<T>(3.0, 2.0, 1.0).into(), turn(0.3, 0.5, -0.2));
    let wall = AnyShape::from(level_block::<T>([3.5, 1.0, 0.0], [0.5, 1.0, 4.0]));
    for (floor_name, mut shapes) in floors::<T>() {
        shapes.push(wall.clone());
        for pose in [Isometry3::identity(), tilted] {
            let compound = Compound::new(shapes.clone()).unwrap().with_pose(&pose);
            let mut scene = Scene::new();
            scene.insert_many(shapes.iter().map(|shape| shape.transformed(&pose))).unwrap();
            for (name, body) in bodies::<T>().iter().cycle().take(26 * effort() as usize) {
                let [margin, height] =
                    [[0.005, 0.005], [0.005, 0.002], [0.02, 0.0], [0.0, 0.0], [0.0, -0.003], [0.01, -0.01]]
                        [rng.usize(..6)];
                let body = standing(body, height, &mut rng).transformed(&pose);
                let options = SweepOptions::default().with_margin(T::of(margin)).ignoring_leaving();
                let context =
                    format_args!("{name} at {height} with {margin} on {floor_name}: {:?}", body.bounds());
                let sweeps = |step: Vector3<T>| {
                    let step = pose * step;
                    [
                        body.sweep_with(&step, &compound, options),
                        scene.sweep(&body, &step, options).map(|found| found.hit),
                    ]
                };
                for step in [v(1.0, 0.0, 0.0), v(-0.7, 0.0, 1.2), v(0.01, 0.0, -0.004), v(0.5, 0.4, 0.1)] {
                    assert_eq!(sweeps(step), [None; 2], "{step:?} {context}");
                }
                let expected =
                    body.sweep_with(&(pose * v(4.0, 0.0, 0.0)), &wall.transformed(&pose), options).unwrap();
                for impact in sweeps(v(4.0, 0.0, 0.0)) {
                    assert!(
                        impact.is_some_and(|impact| (impact.time - expected.time).abs() < T::of(1e-5)),
                        "{impact:?} {context}"
                    );
                }
                for impact in sweeps(v(0.2, -0.2, 0.0)) {
                    let is_on_floor = |impact: Impact<T>| {
                        impact.time < T::of(1e-4) && impact.normal.dot(&(pose * Vector3::y())) < T::of(-0.999)
                    };
                    assert!(impact.is_some_and(is_on_floor), "{impact:?} {context}");
                }
            }
        }
    }
}

fn no_normal_leans_at_a_seam<T: Real>() {
    let mut rng = Rng::with_seed(7);
    for (floor_name, shapes) in floors::<T>() {
        let floor = Compound::new(shapes).unwrap();
        for (name, body) in bodies::<T>().iter().cycle().take(130 * effort() as usize) {
            let height = [0.01, 0.002, 0.0, -0.001, -0.01][rng.usize(..5)];
            let body = standing(body, height, &mut rng);
            let found = manifolds(&floor, &body, 0.02);
            let context =
                format_args!("{name} at {height} on {floor_name}: {:?} {}", body.bounds(), summary(&found));
            assert!(
                found.iter().all(|manifold| (manifold.normal - Vector3::y()).norm() < T::of(1e-3)),
                "{context}"
            );
            assert!((depth_of(&found) + height).abs() < 1e-3, "{context}");
        }
    }
}

fn a_ledge_is_no_wall<T: Real>() {
    let corners = [[0.0, 0.0, -2.0], [0.0, 0.0, 2.0], [-4.0, 0.0, 0.0], [0.0, -2.0, 0.0]];
    let ledge = mesh::<T>(&corners, &[[0, 1, 2], [0, 1, 3]]);
    let options = SweepOptions::default().with_margin(T::of(0.02)).ignoring_leaving();
    for height in [0.27, 0.26, 0.25, 0.24] {
        assert_eq!(ball([-0.5, height, 0.0], 0.25).sweep_with(&Vector3::x(), &ledge, options), None);
        for x in [-0.26, -0.251, -0.249] {
            let found = manifolds(&ledge, &level_block([x, height - 1e-4, 0.0], [0.25; 3]), 0.02);
            assert!(found.iter().all(|manifold| manifold.normal.y > T::of(0.999)), "{found:?}");
        }
    }
}

fn a_ramp_ahead_gives_the_normal_of_its_face<T: Real>() {
    let ramp = grid::<T>(8, 1.0, |x, _| 0.25 * x.max(0.0));
    let options = SweepOptions::default().with_margin(T::of(0.02)).ignoring_leaving();
    let impact = level_block([-1.0, 0.505, 0.1], [0.5; 3]).sweep_with(&Vector3::x(), &ramp, options).unwrap();
    assert!((wide(&impact.normal) - V::new(0.25, -1.0, 0.0).normalize()).norm() < 1e-5, "{impact:?}");
}

fn a_point_does_not_fall_through_a_seam<T: Real>() {
    let mut scene = Scene::new();
    scene.insert_many(tiles::<T>(2)).unwrap();
    let compound = Compound::new(tiles::<T>(2)).unwrap();
    let options = SweepOptions::default().ignoring_leaving();
    for height in [1.0, 0.0] {
        let (point, fall) = (p::<T>(0.0, height, 0.5), v(0.0, -4.0, 0.0));
        assert_near(scene.sweep(&point, &fall, options).unwrap().hit.time, height / 4.0, 1e-6);
        assert_near(point.sweep_with(&fall, &compound, options).unwrap().time, height / 4.0, 1e-6);
    }
    assert_eq!(scene.sweep(&p::<T>(-0.5, 0.0, 0.5), &Vector3::x(), options), None);
}

in_both_precisions!(
    a_body_slides_over_seams_and_stops_at_a_wall,
    no_normal_leans_at_a_seam,
    a_ledge_is_no_wall,
    a_ramp_ahead_gives_the_normal_of_its_face,
    a_point_does_not_fall_through_a_seam,
);
