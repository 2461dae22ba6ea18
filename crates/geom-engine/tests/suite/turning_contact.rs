//! Turning sweeps that ignore leaving, where the whole shapes and their pairs of pieces disagree about depth.

use crate::grounds::{any_turn, between, bodies, box_corners, hills, lowered, solid_box, tiles};
use crate::helpers::*;
use crate::tally::Tally;
use crate::turning::{first_impact, floors};
use fastrand::Rng;
use geom_engine::prelude::*;

fn sliding<T: Real>() -> SweepOptions<T> {
    SweepOptions::default().ignoring_leaving()
}

/// Bodies 2 long that stand on edge along the seam at z = 0, with their lowest points at a height.
fn blades<T: Real>(low: f64) -> Vec<AnyShape<T>> {
    let mut blades =
        vec![Triangle::new(p::<T>(-1.0, low, 0.0), p(1.0, low, 0.0), p(0.0, low + 0.3, 0.0)).unwrap().into()];
    for half in [2e-3, 1e-4] {
        let (min, max) = ([-1.0, low, -half], [1.0, low + 0.04, half]);
        blades.extend([solid_box(min, max).into(), ConvexHull::new(&box_corners(min, max)).unwrap().into()]);
    }
    blades
}

/// One end goes down by `1.5 t`.
fn chop<T: Real>(low: f64) -> RigidMotion<T> {
    RigidMotion::new(p(0.0, low, 0.0), Vector3::zeros(), v(0.0, 0.0, -1.5))
}

fn a_blade_does_not_slip_down_a_seam<T: Real>() {
    let still = RigidMotion::still();
    for (floor_place, floor) in floors::<T>().iter().enumerate() {
        for low in [-5e-3, -1e-3, 0.0, 0.15] {
            for (place, blade) in blades::<T>(low).iter().enumerate() {
                let context = format!("{place} at {low} on {floor_place}");
                let time = low.max(0.0).asin() / 1.5;
                let impact = first_impact(blade, &chop(low), floor, sliding()).expect(&context);
                assert!((T::widen(impact.time) - time).abs() < 1e-4, "{context}: {impact:?}");
                assert!(!impact.is_lower_bound(T::zero()), "{context}");
                if let Ok(swapped) = floor.sweep_turning(&still, blade, &chop(low), sliding()) {
                    assert_near(swapped.expect(&context).time, time, 1e-4);
                }
                for (way, yaw) in [(v(3.0, 0.0, 0.0), 0.0), (v(1.0, 0.5, 0.0), 2.0)] {
                    let motion = RigidMotion::new(Point3::origin(), way, v(0.0, yaw, 0.0));
                    assert_eq!(first_impact(blade, &motion, floor, sliding()), None, "{context}");
                }
            }
        }
    }
}

fn a_floor_that_tips_does_not_swallow_a_blade<T: Real>() {
    let tip = RigidMotion::new(p::<T>(0.0, 0.0, 0.0), v(0.3, 0.0, 0.0), v(0.0, 0.0, 1.0));
    let floor = Compound::new(tiles::<T>(4)).unwrap();
    for blade in blades::<T>(-5e-3) {
        let impacts = [
            blade.sweep_turning(&RigidMotion::still(), &floor, &tip, sliding()),
            floor.sweep_turning(&tip, &blade, &RigidMotion::still(), sliding()),
        ];
        for (impact, down) in impacts.into_iter().zip([-1.0, 1.0]) {
            let impact = impact.unwrap().unwrap();
            assert_eq!(impact.time, T::zero());
            assert_near(impact.normal.y, down, 1e-3);
        }
        assert_eq!(blade.sweep_turning(&tip, &floor, &tip, sliding()), Ok(None));
    }
}

fn a_blade_does_not_slip_between_the_shapes_of_a_scene<T: Real>() {
    for has_wall in [false, true] {
        let mut scene = Scene::new();
        scene.insert_many(tiles::<T>(8)).unwrap();
        if has_wall {
            // The thickest blades touch it with their side.
            scene.insert(Aabb::new(p(-4.0, 0.0, 2e-3), p(4.0, 2.0, 1.0)).unwrap().into()).unwrap();
        }
        for low in [-5e-3, 0.0, 0.15] {
            for (place, blade) in blades::<T>(low).iter().enumerate() {
                let context = format!("{place} at {low}, {has_wall}");
                let found = scene.sweep_turning(blade, &chop(low), sliding()).unwrap().expect(&context);
                let time = low.max(0.0).asin() / 1.5;
                assert!((T::widen(found.hit.time) - time).abs() < 1e-4, "{context}: {found:?}");
                let there = blade.transformed(&chop(low).at(found.hit.time));
                assert!(T::widen(there.distance(scene.get(found.id).unwrap())) < 1e-4, "{context}");
                let rise = RigidMotion::new(Point3::origin(), v(1.0, 0.5, 0.0), Vector3::zeros());
                assert_eq!(scene.sweep_turning(blade, &rise, sliding()), Ok(None), "{context}");
            }
        }
    }
}

/// Each floor alone in a scene, and one of loose tiles.
fn scenes<T: Real>() -> Vec<Scene<AnyShape<T>>> {
    let scene = |shapes: Vec<AnyShape<T>>| {
        let mut scene = Scene::new();
        scene.insert_many(shapes).unwrap();
        scene
    };
    floors::<T>().into_iter().map(|floor| vec![floor]).chain([tiles(8)]).map(scene).collect()
}

fn a_sunk_blade_spins_over_the_seams_of_a_scene<T: Real>() {
    let motion = RigidMotion::new(Point3::origin(), v::<T>(0.7, 0.0, 0.9), Vector3::y());
    for (place, scene) in scenes::<T>().iter().enumerate() {
        for blade in blades::<T>(-5e-3) {
            assert_eq!(scene.sweep_turning(&blade, &motion, sliding()), Ok(None), "{place}");
        }
    }
}

fn a_seam_lends_no_normal<T: Real>() {
    let rng = &mut Rng::with_seed(6);
    for (place, scene) in scenes::<T>().iter().enumerate() {
        let mut impacts = 0;
        for (sunk, drop) in [(0.0, 3e-3), (1e-3, 3e-3), (0.0, 1e-5), (1e-3, 1e-6)].repeat(30) {
            let mut any = |reach: f64| between(rng, -reach, reach);
            // The first covers one tile exactly, and the second stands on a corner.
            let turn = UnitQuaternion::from_scaled_axis(v::<T>(any(1.0), any(1.0), any(1.0)));
            let height = 0.5 * T::widen((turn.inverse() * Vector3::y()).abs().sum());
            let tilted = Obb::new(p(any(1.0), height - sunk, any(1.0)), v(0.5, 0.5, 0.5), turn).unwrap();
            for body in [level_block::<T>([0.5, 0.5 - sunk, 0.5], [0.5; 3]), tilted] {
                let motion =
                    RigidMotion::new(body.center(), v(any(0.3), -drop, any(0.3)), v(0.0, any(0.1), 0.0));
                if let Some(found) = scene.sweep_turning(&body, &motion, sliding()).unwrap() {
                    assert!(T::widen(found.hit.normal.y) < -0.999, "{place}: {found:?} {body:?} {motion:?}");
                    impacts += 1;
                }
            }
        }
        assert!(impacts >= 120, "{place}: {impacts}");
    }
}

fn a_flat_body_does_not_slide_under_a_wall<T: Real>() {
    let wall = level_block::<T>([2.5, 1.0, 0.0], [0.5, 1.0, 9.0]);
    let motion = RigidMotion::new(Point3::origin(), v::<T>(4.0, 0.0, 0.0), Vector3::zeros());
    for (place, mut scene) in scenes::<T>().into_iter().enumerate() {
        // A plain mesh has a body on the side where its middle is, so one that is sunk that far is not on it.
        let is_plain_mesh = scene.iter().any(|(_, floor)| floor.downcast_ref::<TriMesh<T>>().is_some());
        let id = scene.insert(wall.into()).unwrap();
        let plates = [(0.0, -1e-8), (0.0, 0.0), (1e-3, 4e-4), (1e-3, 6e-4), (1e-2, 6e-3)];
        for (thick, sunk) in plates.into_iter().filter(|(thick, sunk)| !is_plain_mesh || *sunk < 0.5 * thick)
        {
            let plate = level_block::<T>([0.0, 0.5 * thick - sunk, 0.1], [0.25, 0.5 * thick, 0.25]);
            let context = format!("{thick} and {sunk} in {place}");
            let found = scene.sweep_turning(&plate, &motion, sliding()).unwrap().expect(&context);
            assert!(
                (T::widen(found.hit.time) - 0.4375).abs() < 1e-4 && found.id == id,
                "{context}: {found:?}"
            );
            assert_near(found.hit.normal.x, 1.0, 1e-3);
        }
    }
}

fn a_level_sheet_lands<T: Real>() {
    let sheet = Triangle::new(p::<T>(0.1, 1.0, 0.1), p(0.6, 1.0, 0.1), p(0.1, 1.0, 0.6)).unwrap();
    let wide = Triangle::new(p::<T>(-9.0, 0.0, -9.0), p(0.0, 0.0, 9.0), p(9.0, 0.0, -9.0)).unwrap();
    for floor in floors::<T>().into_iter().chain([wide.into()]) {
        for yaw in [0.0, 0.7] {
            let motion = RigidMotion::new(p(0.3, 1.0, 0.3), v(0.0, -2.0, 0.0), v(0.0, yaw, 0.0));
            assert_near(first_impact(&sheet, &motion, &floor, sliding()).unwrap().time, 0.5, 1e-5);
        }
    }
}

fn the_dips_of_many_steps_do_not_add_up<T: Real>() {
    let (rng, far) = (&mut Rng::with_seed(7), v::<T>(100.0, 0.0, 0.0));
    let mut scene = Scene::new();
    scene.insert_many(tiles::<T>(8).iter().map(|tile| tile.translated(&far))).unwrap();
    for thick in [1e-2, 1.0] {
        let half = v::<T>(0.3, 0.5 * thick, 0.3);
        let (mut center, mut turn) = (p::<T>(100.3, 0.5 * thick + 0.01, 0.2), UnitQuaternion::identity());
        for _ in 0..1_000 {
            let wobble = Vector3::from_fn(|_, _| T::of(between(rng, -0.03, 0.03)));
            let motion = RigidMotion::new(center, v(0.0, -0.003, 0.0), wobble);
            let found =
                scene.sweep_turning(&Obb::new(center, half, turn).unwrap(), &motion, sliding()).unwrap();
            let time = found.map_or(T::one(), |found| found.hit.time);
            center += motion.displacement * time;
            turn = UnitQuaternion::new_normalize(*(UnitQuaternion::from_scaled_axis(wobble * time) * turn));
        }
        let lowest = T::widen(center.y - (turn.inverse() * Vector3::y()).abs().dot(&half));
        assert!(lowest > -2e-6 - 1600.0 * epsilon::<T>(), "{thick}: {lowest}");
    }
}

fn a_scene_names_the_part_that_is_met<T: Real>() {
    let mut grounds = floors::<T>();
    let nested =
        grounds[2..].iter().map(|floor| Compound::new([ball([0.0, -9.0, 0.0], 1.0).into(), floor.clone()]));
    let nested: Vec<Compound<T>> = nested.map(Result::unwrap).collect();
    grounds.extend(nested.into_iter().map(AnyShape::from));
    let body = ball::<T>([1.32, 1.0, 0.43], 0.1);
    let motion = RigidMotion::new(body.center(), v(0.0, -2.0, 0.0), Vector3::z());
    for (place, ground) in grounds.iter().enumerate() {
        let mut scene = Scene::new();
        let ids = scene.insert_many([ball([1.5, 0.6, 0.6], 0.1).into(), ground.clone()]).unwrap();
        let found = scene.sweep_turning(&body, &motion, sliding()).unwrap().unwrap();
        let alone = first_impact(&body, &motion, ground, SweepOptions::default()).unwrap();
        assert_eq!((found.id, found.hit.part_b), (ids[1], alone.part_b), "{place}");
    }
}

fn a_ball_that_is_sunk_past_its_middle_in_terrain_may_only_rise<T: Real>() {
    let field = HeightField::new(5, vec![T::zero(); 25], Vector2::repeat(T::of(4.0))).unwrap();
    let body = ball::<T>([7.0, -0.1, 6.5], 0.5);
    for ground in [AnyShape::from(OneSidedMesh::new(field.to_mesh())), field.into()] {
        let time = |rise: f64| {
            let motion = RigidMotion::new(body.center(), v(0.5, rise, 0.0), Vector3::z());
            first_impact(&body, &motion, &ground, sliding()).map(|impact| impact.time)
        };
        assert_eq!([time(-2.0), time(0.0), time(2.0)], [Some(T::zero()), None, None]);
    }
}

fn a_one_sided_sheet_rests_on_its_back<T: Real>() {
    let down = v::<T>(0.0, -0.5, 0.0);
    for (place, floor) in floors::<T>().iter().enumerate() {
        for (sunk, corners) in [(0.0, [0, 1, 2]), (0.0, [0, 2, 1]), (1e-4, [0, 1, 2]), (1e-4, [0, 2, 1])] {
            let vertices = vec![p::<T>(0.2, -sunk, 0.1), p(1.2, 1.0, 1.1), p(1.2, 1.0, -0.9)];
            let sheet = OneSidedMesh::new(TriMesh::new(vertices, vec![corners]).unwrap());
            assert_near(sheet.contact(floor, T::zero()).unwrap().depth, sunk, 1e-6);
            let motion = RigidMotion::new(Point3::origin(), down, v(0.0, 0.0, 0.1));
            let impacts =
                [first_impact(&sheet, &motion, floor, sliding()), sheet.sweep_with(&down, floor, sliding())];
            assert_eq!(
                impacts.map(|impact| impact.map(|impact| impact.time)),
                [Some(T::zero()); 2],
                "{place}"
            );
        }
    }
}

fn a_part_may_come_as_near_as_the_whole_started<T: Real>() {
    // The low end of a plank rises, and the high end comes down to 0.02.
    for high in [0.04, 0.08] {
        let rib = |x: f64| [-0.1, 0.1].map(|z| p::<T>(x, 0.01 + 0.5 * (x + 1.0) * (high - 0.01), z));
        let triangles = vec![[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]];
        let plank = TriMesh::new([-1.0, 0.0, 1.0].map(rib).concat(), triangles).unwrap();
        let options = sliding().with_margin(T::of(0.05));
        for floor in floors::<T>() {
            let down_to = |end: f64| {
                let motion =
                    RigidMotion::new(p(-0.5, 0.02, 0.0), Vector3::zeros(), v(0.0, 0.0, (end - high) / 1.5));
                first_impact(&plank, &motion, &floor, options)
            };
            assert_eq!(down_to(0.02), None);
            assert!(down_to(0.005).is_some());
        }
    }
}

fn a_sunk_mesh_tumbles_out_of_its_floor<T: Real>() {
    let rng = &mut Rng::with_seed(5);
    for (place, floor) in floors::<T>().iter().enumerate() {
        for sunk in [0.0, 1e-6, 1e-4, 1e-2].repeat(12) {
            let mut any = |reach: f64| between(rng, -reach, reach);
            let tilt = Isometry3::rotation(v::<T>(any(0.1), any(3.0), any(0.1)));
            let bar = solid_box::<T>([-1.0, -0.02, -0.05], [1.0, 0.02, 0.05]).transformed(&tilt);
            let corners = box_corners::<T>([-1.0, -0.02, -0.05], [1.0, 0.02, 0.05]);
            let lowest = corners.iter().map(|corner| T::widen((tilt * corner).y)).fold(0.0, f64::min);
            let start = v::<T>(any(1.0), -lowest - sunk, any(0.3));
            // It rises faster than the turn can lower any point.
            let motion =
                RigidMotion::new(start.into(), v(any(2.0), 2.0, 0.0), v(any(1.0), any(1.0), any(1.0)));
            assert_eq!(
                first_impact(&bar.translated(&start), &motion, floor, sliding()),
                None,
                "{sunk} in {place}"
            );
        }
    }
}

fn a_fast_spin_hides_no_more_than_a_slow_one<T: Real>() {
    let floor = HalfSpace::new(p::<T>(0.0, -1.0, 0.0), Vector3::y()).unwrap();
    let arm = Segment::new(p::<T>(0.0, -1.0, 0.0), p(0.0, 1.0 + 2e-6 + 128.0 * epsilon::<T>(), 0.0)).unwrap();
    for angle in [4.0, 600.0] {
        let spin = RigidMotion::new(Point3::origin(), Vector3::zeros(), v(0.0, 0.0, angle));
        assert_near(
            T::widen(first_impact(&arm, &spin, &floor, sliding()).unwrap().time) * angle,
            std::f64::consts::PI,
            0.01,
        );
    }
}

fn a_body_on_hills_gets_no_deeper_than_it_started<T: Real>() {
    let (tally, bodies) = (Tally::default(), bodies::<T>());
    for seed in (0..400 * u64::from(effort())).chain([1_004, 8_831, 18_057]) {
        let rng = &mut Rng::with_seed(seed);
        let (spacing, roughness) =
            (rng.choice([0.25, 0.5, 1.0]).unwrap(), rng.choice([0.0, 0.05, 0.3]).unwrap());
        let terrain = hills::<T>(rng, spacing, roughness);
        let ground: AnyShape<T> = if rng.bool() { terrain.into() } else { OneSidedMesh::new(terrain).into() };
        let (name, body) = &bodies[rng.usize(..bodies.len())];
        let above = v::<T>(between(rng, -2.0, 2.0), 5.0, between(rng, -2.0, 2.0));
        let body = lowered(body, Isometry3::from_parts(above.into(), any_turn(rng, 2.0)), -V::y(), &ground);
        let body = body.translated(&v(0.0, -rng.choice([-1e-3, 0.0, 1e-5, 1e-3, 1e-2]).unwrap(), 0.0));
        let (margin, scale) = (rng.choice([0.0, 0.0, 0.01]).unwrap(), rng.choice([1e-4, 1e-2, 1.0]).unwrap());
        let mut any = |reach: f64| between(rng, -reach, reach) * scale;
        let (way, turn) = (v(any(1.0), any(0.5) + 0.3 * scale, any(1.0)), v(any(0.7), any(0.7), any(0.7)));
        let motion = RigidMotion::new(body.bounds().center().unwrap(), way, turn);

        let impact = first_impact(&body, &motion, &ground, sliding().with_margin(T::of(margin)));
        let gap = |time: f64| {
            let contact = body.transformed(&motion.at(T::of(time))).contact(&ground, T::of(0.05));
            contact.map_or(0.05, |contact| -T::widen(contact.depth))
        };
        let (end, dip) = (impact.map_or(1.0, |impact| T::widen(impact.time)), 8e-6 + 200.0 * epsilon::<T>());
        let least = (0..=16).map(|i| gap(end * f64::from(i) / 16.0)).fold(f64::INFINITY, f64::min);
        assert!(least > gap(0.0).min(margin) - dip, "{name}, {seed}: {least} {impact:?}");
        assert!(impact.is_none() || gap(end) < margin + dip, "{name}, {seed}: {impact:?}");
        tally.note(if impact.is_some() { "stops" } else { "passes" });
    }
    tally.assert_reached(&[("stops", 60), ("passes", 280)]);
}

/// Its corners touch four walls, so that its only way out is up.
fn pyramid<T: Real>(scale: f64) -> ConvexHull<T> {
    let corners =
        [[-0.5, 0.0, -0.5], [0.5, 0.0, -0.25], [0.25, 0.0, 0.5], [-0.5, 0.0, 0.25], [0.0, 1.0, 0.0]];
    ConvexHull::new(&corners.map(|corner| Point3::from(corner.map(|x| T::of(x * scale))))).unwrap()
}

fn a_long_way_out_is_no_leave_to_sink<T: Real>() {
    let walls = [
        ([-1.0, -1.0], [0.0, -0.5]),
        ([0.0, -1.0], [1.0, -0.5]),
        ([-1.0, -0.5], [-0.5, 0.5]),
        ([0.5, -0.5], [1.5, 0.5]),
    ];
    let walls =
        walls.map(|(min, max)| Aabb::new(p::<T>(min[0], -2.0, min[1]), p(max[0], 1.0, max[1])).unwrap());
    let is_solid = |&[x, y, z]: &[i32; 3]| y < 0 || !((-1..1).contains(&x) && (-1..1).contains(&z));
    let cells =
        (-4..4).flat_map(|x| (-4..4).flat_map(move |y| (-4..4).map(move |z| [x, y, z]))).filter(is_solid);
    let holes: [AnyShape<T>; 2] = [
        Compound::new(walls).unwrap().into(),
        Voxels::new(Vector3::repeat(T::of(0.5)), cells).unwrap().into(),
    ];
    for (hole, scale) in holes.iter().flat_map(|hole| [1.0, 1.00001, 1.001].map(|scale| (hole, scale))) {
        for pose in [Isometry3::identity(), Isometry3::new(v(3.0, 0.7, -1.5), v(0.4, 0.5, -0.3))] {
            let (body, hole) = (pyramid::<T>(scale).transformed(&pose), hole.transformed(&pose));
            let mut scene = Scene::new();
            scene.insert(hole.clone()).unwrap();
            for way in [v(0.25, 0.0, 0.0), v(0.0, 0.0, -0.25), v(5.0, 0.0, 0.0)] {
                let motion = RigidMotion::new(Point3::origin(), pose * way, Vector3::zeros());
                let in_scene = scene.sweep_turning(&body, &motion, sliding()).unwrap().map(|found| found.hit);
                for impact in [first_impact(&body, &motion, &hole, sliding()), in_scene] {
                    assert!(
                        impact.is_some_and(|impact| T::widen(impact.time) < 1e-4),
                        "{scale} {way:?}: {impact:?}"
                    );
                }
            }
        }
    }
}

fn a_lintel_lends_no_normal_to_its_post<T: Real>() {
    let parts =
        [([1.0, 0.0], [2.0, 1.0, -0.5]), ([1.0, 1.0], [2.0, 2.0, 4.0]), ([-4.0, -1.0], [4.0, 0.0, 4.0])];
    let doorway = parts.map(|([x, y], max)| Aabb::new(p::<T>(x, y, -4.0), max.map(T::of).into()).unwrap());
    let body = block::<T>([0.25, 0.5, 0.0], [0.5; 3], turn(0.0, 0.5, 0.0));
    let motion = RigidMotion::new(Point3::origin(), v(0.5, 0.0, 0.0), Vector3::zeros());
    let impact = first_impact(&body, &motion, &Compound::new(doorway).unwrap(), sliding()).unwrap();
    let (sin, cos) = 0.5_f64.sin_cos();
    assert_near(impact.time, (0.75 + (0.5 * sin - 0.5) / cos) / 0.5, 1e-5);
    assert_near(impact.depth, 0.0, 1e-5);
    assert_near((impact.normal - v(cos, 0.0, -sin)).norm(), 0.0, 1e-5);
}

fn a_residue_of_rounding_is_no_push<T: Real>() {
    let slot = Compound::new([-1.0, 1.0].map(|x| level_block::<T>([x, 0.0, 0.0], [0.5, 3.0, 3.0]))).unwrap();
    for (push, rate) in [(1e-20, 0.0), (1e-16, 0.65), (1e-9, 0.65)] {
        let motion = RigidMotion::new(Point3::origin(), v(-push, 0.0, 0.0), v(0.0, rate, 0.0));
        assert_eq!(
            first_impact(&ball([0.0; 3], 0.5), &motion, &slot, sliding()).is_some(),
            push > 1e-12,
            "{push}"
        );
    }
}

in_both_precisions!(
    a_long_way_out_is_no_leave_to_sink,
    a_lintel_lends_no_normal_to_its_post,
    a_residue_of_rounding_is_no_push,
    a_body_on_hills_gets_no_deeper_than_it_started,
    a_blade_does_not_slip_down_a_seam,
    a_floor_that_tips_does_not_swallow_a_blade,
    a_blade_does_not_slip_between_the_shapes_of_a_scene,
    a_sunk_blade_spins_over_the_seams_of_a_scene,
    a_seam_lends_no_normal,
    a_flat_body_does_not_slide_under_a_wall,
    a_level_sheet_lands,
    the_dips_of_many_steps_do_not_add_up,
    a_scene_names_the_part_that_is_met,
    a_ball_that_is_sunk_past_its_middle_in_terrain_may_only_rise,
    a_one_sided_sheet_rests_on_its_back,
    a_part_may_come_as_near_as_the_whole_started,
    a_sunk_mesh_tumbles_out_of_its_floor,
    a_fast_spin_hides_no_more_than_a_slow_one,
);
