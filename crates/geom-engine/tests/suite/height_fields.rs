//! Height fields, against their meshes.

use crate::grounds::*;
use crate::helpers::*;
use crate::twins::{Twins, poses};
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_soak::laws::manifolds;

fn field<T: Real>(
    sides: [usize; 2],
    spacing: [f64; 2],
    mut height: impl FnMut(f64, f64) -> f64,
) -> HeightField<T> {
    let [columns, rows] = sides;
    let at = |k: usize| T::of(height((k % columns) as f64 * spacing[0], (k / columns) as f64 * spacing[1]));
    HeightField::new(columns, (0..columns * rows).map(at).collect(), spacing.map(T::of).into()).unwrap()
}

/// With its middle at the origin of `pose`.
fn with_its_mesh<T: Real>(field: &HeightField<T>, pose: Isometry3<T>) -> Twins<T> {
    let [x, z] = [field.columns(), field.rows()].map(|side| (side - 1) as f64 / 2.0);
    let half = v(x * T::widen(field.spacing().x), 0.0, z * T::widen(field.spacing().y));
    let field = field.with_pose(&(pose * Isometry3::from(-half)));
    let reach = [T::widen(half.x) + 1.0, 2.0, T::widen(half.z) + 1.0];
    Twins { twin: OneSidedMesh::new(field.to_mesh()).into(), shape: field.into(), pose, reach }
}

fn a_field_is_the_same_set_as_its_mesh<T: Real>() {
    let mut rng = Rng::with_seed(1);
    let rough = field::<T>([71, 38], [0.3, 0.7], |x, z| x.sin() * z.cos() + between(&mut rng, -0.2, 0.2));
    let terraced = field([33, 65], [0.25, 0.25], |x, z| (2.0 * (x + z).sin()).round() / 4.0);
    let strip = field([2, 300], [1.0, 0.1], |_, z| z.sin());
    for mut field in [rough, terraced, strip] {
        for pose in poses() {
            let twins = with_its_mesh(&field, pose);
            assert!(twins.agree_on_rays_and_points(600, &mut rng) > 60);
            assert!(twins.agree_on_bodies(2, &mut rng) > 0);
            for _ in 0..100 {
                let [i, j] = [field.columns(), field.rows()].map(|side| rng.usize(..side - 1));
                field.set_hole(i, j, rng.bool()).unwrap();
                field.set_height(i + 1, j + 1, T::of(between(&mut rng, -2.0, 2.0))).unwrap();
            }
        }
    }
}

fn no_ray_slips_between_two_triangles<T: Real>() {
    let mut rng = Rng::with_seed(2);
    for pose in poses::<T>() {
        let field = field([20, 20], [0.1, 0.3], |_, _| between(&mut rng, 0.0, 0.02)).with_pose(&pose);
        let mesh = field.to_mesh();
        for _ in 0..3000 * effort() {
            let corner = 20 * rng.usize(2..18) + rng.usize(2..18);
            let [from, to] = [corner, corner + [0, 1, 19, 20][rng.usize(..4)]].map(|k| mesh.vertices()[k]);
            let target = pose * from.lerp(&to, T::of(rng.f64()));
            let way = pose * v(between(&mut rng, -1.0, 1.0), [-1.0, 1.0][rng.usize(..2)], rng.f64());
            let hit = field.ray_cast(&Ray::new(target - way, way).unwrap(), T::INFINITY);
            assert_near(hit.unwrap().t, 1.0, 1e-4);
        }
    }
}

fn bodies_rest_on_a_field_as_on_its_mesh<T: Real>() {
    let mut rng = Rng::with_seed(3);
    let hills = field::<T>([41, 41], [0.25; 2], |x, z| 0.3 * x.sin() * (0.8 * z).cos());
    for pose in poses() {
        let Twins { shape, twin, .. } = with_its_mesh(&hills, pose);
        let down = wide(&(pose * -Vector3::y()));
        for (name, body) in bodies::<T>().iter().cycle().take(39 * effort() as usize) {
            let above = v::<T>(between(&mut rng, -3.0, 3.0), 4.0, between(&mut rng, -3.0, 3.0));
            let start = pose * Isometry3::from_parts(above.into(), any_turn(&mut rng, 2.0));
            let body = lowered(body, start, down, &twin).translated(&(down * 0.005).map(T::of));
            let [found, expected] = [&shape, &twin].map(|ground| manifolds(ground, &body, 0.02));
            let context = format_args!("{name}: {} against {}", summary(&found), summary(&expected));
            assert!((depth_of(&found) - depth_of(&expected)).abs() < 1e-4, "{context}");
            assert!(found.iter().all(|manifold| wide(&manifold.normal).dot(&down) < -0.8), "{context}");
        }
    }
}

fn a_body_that_is_mostly_under_the_ground_is_pushed_up<T: Real>() {
    let ground = field::<T>([17, 17], [0.5; 2], |_, _| 0.0);
    for (name, body) in bodies::<T>() {
        let Bounds { min, max, .. } = body.bounds();
        let height = T::widen(max.y - min.y);
        let sunk = body.translated(&v(4.1, 0.1 * height - T::widen(max.y), 3.9));
        let contact = ground.contact(&sunk, T::zero()).unwrap();
        assert!(contact.normal.y > T::of(0.999), "{name}: {contact:?}");
        let found = manifolds(&ground, &sunk, 0.0);
        assert!(depth_of(&found) > 0.0 && found.iter().all(|one| one.normal.y > T::of(0.999)), "{name}");
    }
}

fn no_body_leaves_through_the_floor_of_a_valley<T: Real>() {
    let mut rng = Rng::with_seed(4);
    let valley = field::<T>([21, 21], [1.0; 2], |x, _| 2.0 * (x - 10.0).abs());
    let dales = field::<T>([41, 41], [0.5; 2], |x, z| 2.0 * (1.3 * x).sin() * (1.1 * z).cos());
    for (name, body) in bodies::<T>().iter().cycle().take(130 * effort() as usize) {
        let (ground, reach) = [(&valley, 0.2), (&dales, 4.0)][rng.usize(..2)];
        let [x, z] = [(); 2].map(|()| T::of(10.0 + between(&mut rng, -reach, reach)));
        let body =
            body.translated(&Vector3::new(x, ground.height_at(x, z).unwrap() - T::of(0.25 * rng.f64()), z));
        let Some(contact) = ground.contact(&body, T::zero()) else { continue };
        assert!(contact.normal.y > T::of(-1e-3), "{name}: {contact:?}");
        let freed = body.translated(&body.depenetration(ground).unwrap());
        let point = freed.closest_point(&Point3::new(x, T::zero(), z));
        assert!(
            ground.height_at(point.x, point.z).is_none_or(|height| point.y > height),
            "{name}: {point:?}"
        );
    }
}

fn an_edit_shows_at_once_and_leaves_clones_alone<T: Real>() {
    let before = field::<T>([40, 40], [1.0; 2], |_, _| 0.0);
    let (mut field, mut cache) = (before.clone(), PairCache::default());
    let ball = ball::<T>([20.0, 1.0, 30.0], 0.5);
    let mut depth =
        |field: &HeightField<T>| field.contact_cached(&ball, T::INFINITY, &mut cache).unwrap().depth;
    assert_near(depth(&field), -0.5, 1e-6);
    field.set_height(20, 30, T::of(0.25)).unwrap();
    assert_near(depth(&field), -0.25, 1e-6);
    assert_near(depth(&before), -0.5, 1e-6);
    assert_near(field.height_at(T::of(20.5), T::of(30.0)).unwrap(), 0.125, 0.0);

    field.set_height(20, 30, T::zero()).unwrap();
    assert_eq!((&field, field.bounds()), (&before, before.bounds()));
    let down = ray::<T>([7.5, 1.0, 3.25], [0.0, -1.0, 0.0]);
    let [i, j] = field.cell_of(field.ray_cast(&down, T::INFINITY).unwrap().part);
    field.set_hole(i, j, true).unwrap();
    assert_eq!((field.holes().collect::<Vec<_>>(), field.intersects(&down)), (vec![[7, 3]], false));
}

fn bad_fields_and_edits_are_refused<T: Real>() {
    let new = |columns, heights: &[f64], step: f64| {
        let heights = heights.iter().map(|&height| T::of(height)).collect();
        HeightField::new(columns, heights, Vector2::repeat(T::of(step)))
    };
    let mut field = new(2, &[0.0; 4], 1.0).unwrap();
    for (error, word) in [
        (new(0, &[], 1.0).err(), "columns"),
        (new(2, &[0.0; 5], 1.0).err(), "heights"),
        (new(2, &[0.0; 2], 1.0).err(), "rows"),
        (new(2, &[0.0, 0.0, f64::NAN, 0.0], 1.0).err(), "heights[2]"),
        (new(2, &[0.0; 4], 0.0).err(), "spacing"),
        (field.set_height(2, 0, T::one()).err(), "i is 2"),
        (field.set_height(0, 0, T::INFINITY).err(), "height"),
        (field.set_hole(0, 1, true).err(), "j is 1"),
    ] {
        assert!(error.as_ref().is_some_and(|error| error.to_string().contains(word)), "{word}: {error:?}");
    }
    assert_eq!(field, new(2, &[0.0; 4], 1.0).unwrap());
    field.set_hole(0, 0, true).unwrap();
    assert!(field.bounds().is_empty() && !field.intersects(&ball([0.0; 3], 9.0)));
}

in_both_precisions!(
    a_field_is_the_same_set_as_its_mesh,
    no_ray_slips_between_two_triangles,
    bodies_rest_on_a_field_as_on_its_mesh,
    a_body_that_is_mostly_under_the_ground_is_pushed_up,
    no_body_leaves_through_the_floor_of_a_valley,
    an_edit_shows_at_once_and_leaves_clones_alone,
    bad_fields_and_edits_are_refused,
);
