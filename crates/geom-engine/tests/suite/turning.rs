//! Sweeps that turn, against the distances along the same motions in `f64`.

use crate::bad_input::assert_refused;
use crate::grounds::{between, bodies, flat_grid, grid, hills, solid_box, tiles};
use crate::helpers::*;
use crate::specimens::{Specimen, check_matrix, with_custom};
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_testkit::strategies::{Kind, Regime};
use std::cell::RefCell;

const SAMPLES: u32 = 48;

/// A shape in `f64`, moved by nalgebra alone.
struct Moving {
    shape: AnyShape<f64>,
    center: Point3<f64>,
    displacement: V,
    turn: V,
}

impl Moving {
    fn new<T: Real>(shape: AnyShape<f64>, motion: &RigidMotion<T>) -> Self {
        let [displacement, turn] = [motion.displacement, motion.turn].map(|vector| vector.map(T::widen));
        Self { shape, center: motion.center.map(T::widen), displacement, turn }
    }

    fn at(&self, time: f64) -> AnyShape<f64> {
        let turn =
            Isometry3::rotation_wrt_point(UnitQuaternion::from_scaled_axis(self.turn * time), self.center);
        self.shape.transformed(&turn).translated(&(self.displacement * time))
    }
}

fn any_vector<T: Real>(rng: &mut Rng, reach: f64) -> Vector3<T> {
    Vector3::from_fn(|_, _| T::of(between(rng, -reach, reach)))
}

fn slide<T: Real>(displacement: Vector3<T>) -> RigidMotion<T> {
    RigidMotion::new(Point3::origin(), displacement, Vector3::zeros())
}

pub fn first_impact<T: Real>(
    a: &impl AsShapeRef<T>,
    motion: &RigidMotion<T>,
    b: &impl AsShapeRef<T>,
    options: SweepOptions<T>,
) -> Option<Impact<T>> {
    a.sweep_turning(motion, b, &RigidMotion::still(), options).unwrap()
}

/// Sweeps with no margin, and with one that the nearest of some samples only just reaches.
fn check_against_samples<T: Real>([a, b]: [&Specimen<T>; 2], motions: [&RigidMotion<T>; 2], tally: &Tally) {
    let moving = [Moving::new(a.plain(), motions[0]), Moving::new(b.plain(), motions[1])];
    let distance = |time: f64| moving[0].at(time).distance(&moving[1].at(time));
    let samples: Vec<_> =
        (0..=SAMPLES).map(|i| f64::from(i) / f64::from(SAMPLES)).map(|time| (time, distance(time))).collect();
    let least = samples.iter().map(|(_, distance)| *distance).fold(f64::INFINITY, f64::min);
    // The twin of a custom shape is the same set only to rounding.
    let doubt = 1e-9 + 16.0 * epsilon::<T>();
    let near = 2e-5 + 256.0 * epsilon::<T>();
    for margin in [T::zero(), T::of(least + 2.0 * doubt * (1.0 + least))] {
        let options = SweepOptions::default().with_margin(margin);
        let impact = a.shape.sweep_turning(motions[0], &b.shape, motions[1], options).unwrap();
        let (end, wide_margin) = (impact.map_or(2.0, |impact| T::widen(impact.time)), T::widen(margin));
        let context = || format!("{impact:?} with {margin} and {motions:?}");
        for (time, distance) in samples.iter().filter(|(time, _)| *time < end) {
            assert!(
                *distance > 0.0 && *distance > wide_margin - doubt,
                "{distance} at {time}: {}",
                context()
            );
        }
        let Some(impact) = impact else {
            tally.note("miss");
            continue;
        };
        assert!(
            !impact.is_lower_bound(margin) && distance(end) <= wide_margin + near,
            "{}: {}",
            distance(end),
            context()
        );
        assert_near(impact.normal.norm(), 1.0, 1e-5);
        if end == 0.0 {
            tally.note("starts in contact");
            continue;
        }
        let point = impact.point.map(T::widen);
        assert!(moving[1].at(end).distance(&point) <= near * (1.0 + point.coords.norm()), "{}", context());
        let back = point - impact.normal.map(T::widen) * wide_margin;
        assert!(
            moving[0].at(end).distance(&back) <= near * (1.0 + point.coords.norm()) + 1e-3 * wide_margin,
            "{}",
            context()
        );
        assert_eq!(impact.depth, -margin);
        tally.note(if margin.is_zero() { "impact" } else { "graze" });
    }
}

fn every_pair_stops_at_its_first_contact<T: Real>() {
    let (tally, rng) = (Tally::default(), RefCell::new(Rng::with_seed(1)));
    let kinds = [Kind::ALL, &[Kind::HeightField, Kind::Concave]].concat();
    check_matrix::<T>(3, &with_custom(&kinds), &[Regime::General, Regime::Lattice], &|_, a, b, direction| {
        let (a, b) = if a.bounds().is_finite() { (a, b) } else { (b, a) };
        let start = a.translated(&(direction * T::of(-4.0)));
        let Some(middle) = start.bounds().center() else { return };
        let rng = &mut *rng.borrow_mut();
        let mut motion = |center: Point3<T>, displacement: Vector3<T>| {
            let angle = [0.0, 0.3, 2.0, 8.0][rng.usize(..4)];
            RigidMotion::new(
                center + any_vector::<T>(rng, 1.0),
                displacement + any_vector::<T>(rng, 1.0),
                any_vector(rng, angle),
            )
        };
        let motions = [motion(middle, direction * T::of(8.0)), motion(Point3::origin(), Vector3::zeros())];
        check_against_samples([&start, b], motions.each_ref(), &tally);
    });
    tally.assert_reached(&[("starts in contact", 100), ("miss", 100), ("impact", 250), ("graze", 300)]);
}

fn bodies_tumble_onto_terrain<T: Real>() {
    let (tally, rng) = (Tally::default(), &mut Rng::with_seed(2));
    let ground = Specimen::of(hills::<T>(rng, 0.4, 0.2));
    for (_, body) in
        bodies::<T>().iter().filter(|(name, _)| *name != "custom box").cycle().take(39 * effort() as usize)
    {
        let start = v::<T>(-2.0, 2.2, between(rng, -2.0, 2.0));
        let fall = v(4.0, between(rng, -2.5, -0.5), 0.0);
        let motion = RigidMotion::new(start.into(), fall, any_vector(rng, 4.0));
        let rock = [
            RigidMotion::still(),
            RigidMotion::new(Point3::origin(), any_vector(rng, 0.3), any_vector(rng, 0.2)),
        ];
        check_against_samples(
            [&Specimen::of(body.translated(&start)), &ground],
            [&motion, &rock[rng.usize(..2)]],
            &tally,
        );
    }
    tally.assert_reached(&[("miss", 5), ("impact", 10), ("graze", 20)]);
}

pub fn floors<T: Real>() -> Vec<AnyShape<T>> {
    let field = HeightField::new(41, vec![T::zero(); 41 * 41], Vector2::repeat(T::of(0.5))).unwrap();
    let cells = (-20..20).flat_map(|x| (-4..4).map(move |z| [x, -1, z]));
    vec![
        HalfSpace::new(Point3::origin(), Vector3::y()).unwrap().into(),
        level_block([0.0, -0.5, 0.0], [50.0, 0.5, 50.0]).into(),
        flat_grid(80, 0.25).into(),
        // Its walls keep its bounds from settling anything.
        grid(40, 0.5, |x, z| if x.abs().max(z.abs()) > 9.0 { 3.0 } else { 0.0 }).into(),
        Compound::new(tiles(16)).unwrap().into(),
        field.translated(&v(-10.0, 0.0, -10.0)).into(),
        Voxels::new(Vector3::repeat(T::of(0.5)), cells).unwrap().into(),
    ]
}

/// Bodies about the origin that reach 0.5 down however far they turn about an axis, and that axis.
fn rollers<T: Real>() -> Vec<(AnyShape<T>, Vector3<T>)> {
    let (left, right, radius) = (p::<T>(0.0, 0.0, -0.25), p(0.0, 0.0, 0.25), T::of(0.5));
    let wheel = Cylinder::new(left, right, radius).unwrap();
    let block = level_block([0.0; 3], [0.5; 3]);
    let rim = (0..64).map(|k| (f64::from(k / 2) * std::f64::consts::TAU / 32.0, f64::from(k % 2) - 0.5));
    let rim: Vec<_> = rim.map(|(angle, z)| p(0.5 * angle.cos(), 0.5 * angle.sin(), z)).collect();
    let prism = ConvexHull::new(&rim).unwrap();
    // The same wheel as a tool might export it: small, off its origin, and with a vertex that no triangle uses.
    let small = prism.vertices().iter().map(|corner| corner * T::of(0.5) + v(1.0, 2.0, 3.0));
    let exported =
        TriMesh::new(small.chain([p(9.0, -9.0, 9.0)]).collect(), prism.triangles().to_vec()).unwrap();
    let exported = exported.scaled(&v(2.0, 2.0, -1.0)).unwrap().translated(&v(-2.0, -4.0, 3.0));
    let egg = Ellipsoid::new(Point3::origin(), v(0.5, 0.5, 0.9), UnitQuaternion::identity()).unwrap();
    vec![
        (block.into(), Vector3::zeros()),
        (Compound::new([block]).unwrap().into(), Vector3::zeros()),
        (block.into(), Vector3::y()),
        (ball([0.0; 3], 0.5).into(), v(0.6, 0.0, -0.8)),
        (wheel.into(), -Vector3::z()),
        (Capsule::new(left, right, radius).unwrap().into(), -Vector3::z()),
        (Compound::new([wheel]).unwrap().into(), -Vector3::z()),
        (prism.clone().into(), -Vector3::z()),
        (
            TriMesh::new_solid(prism.vertices().to_vec(), prism.triangles().to_vec()).unwrap().into(),
            -Vector3::z(),
        ),
        (exported.clone().into(), -Vector3::z()),
        (Compound::new([exported]).unwrap().into(), -Vector3::z()),
        (egg.into(), -Vector3::z()),
        (Convex::new(wheel).unwrap().into(), -Vector3::z()),
    ]
}

fn what_slides_or_rolls_just_above_a_floor_meets_nothing<T: Real>() {
    for (floor_place, floor) in floors::<T>().iter().enumerate() {
        for (place, (body, axis)) in rollers::<T>().iter().enumerate() {
            for gap in [1e-3, 1e-4] {
                let start = v::<T>(-2.5, 0.5 + gap, 0.1);
                let from = Isometry3::from(start);
                let to = Isometry3::new(start + v(5.0, 0.0, 0.0), axis * T::of(3.0));
                assert_eq!(
                    body.sweep_rigid(&from, &to, floor, T::zero()),
                    Ok(None),
                    "{place} on {floor_place}"
                );

                let roll = |drop: f64| RigidMotion::new(start.into(), v(5.0, -drop, 0.0), axis * T::of(10.0));
                let sweep = |drop| {
                    first_impact(&body.translated(&start), &roll(drop), floor, SweepOptions::default())
                };
                assert_eq!(sweep(0.0), None, "{place} on {floor_place}");
                // A polygon comes down on its next corner.
                let impact = sweep(2.0 * gap).unwrap();
                assert!(
                    (0.48..0.53).contains(&T::widen(impact.time)) && !impact.is_lower_bound(T::zero()),
                    "{place} on {floor_place}: {impact:?}"
                );
            }
        }
    }
}

fn a_body_slides_and_rolls_on_its_floor_and_stops_at_a_wall<T: Real>() {
    let wall = AnyShape::from(level_block::<T>([3.0, 1.0, 0.0], [0.5, 1.0, 4.0]));
    for (floor_place, floor) in floors::<T>().into_iter().enumerate() {
        let mut scene = Scene::new();
        let ids = scene.insert_many([floor.clone(), wall.clone()]).unwrap();
        for (place, (body, axis)) in rollers::<T>().iter().enumerate().take(7) {
            for (margin, gap) in [(0.0, 0.0), (0.0, -0.002), (0.02, 0.02), (0.02, 0.005)] {
                let context = format!("{place} on {floor_place}, {gap} of {margin}");
                let options = SweepOptions::default().with_margin(T::of(margin)).ignoring_leaving();
                let start = v::<T>(-2.5, 0.5 + gap, 0.1);
                let body = body.translated(&start);
                let along = |way: Vector3<T>| {
                    RigidMotion::new(start.into(), way, axis * T::of(2.0 * std::f64::consts::PI))
                };
                for way in [v(5.0, 0.0, 0.0), v(1.0, 0.5, 0.0)] {
                    assert_eq!(first_impact(&body, &along(way), &floor, options), None, "{context}");
                }
                let dive = first_impact(&body, &along(v(1.0, -0.1, 0.0)), &floor, options).expect(&context);
                assert!(T::widen(dive.time) < 1e-5, "{context}: {dive:?}");

                let found =
                    scene.sweep_turning(&body, &along(v(9.0, 0.0, 0.0)), options).unwrap().expect(&context);
                let reached = body.transformed(&along(v(9.0, 0.0, 0.0)).at(found.hit.time));
                assert_eq!(found.id, ids[1], "{context}");
                assert_near(reached.distance(&wall), margin, 1e-4);
            }
        }
    }
}

fn a_body_that_tips_or_comes_back_is_stopped<T: Real>() {
    let options = SweepOptions::default().ignoring_leaving();
    let block = level_block::<T>([0.0, 0.5, 0.0], [0.5; 3]);
    for floor in floors::<T>() {
        let tip = RigidMotion::new(block.center(), Vector3::zeros(), Vector3::z());
        assert!(T::widen(first_impact(&block, &tip, &floor, options).unwrap().time) < 1e-4);
        // About its edge it lands on its side after a quarter turn.
        let topple = RigidMotion::new(p(0.5, 0.0, 0.0), Vector3::zeros(), v(0.0, 0.0, -std::f64::consts::PI));
        assert_near(first_impact(&block, &topple, &floor, options).unwrap().time, 0.5, 1e-4);
    }
    let sheet = Triangle::new(p::<T>(0.0, -1.0, -1.0), p(0.0, 2.0, 0.0), p(0.0, -1.0, 1.0)).unwrap();
    let orbit = RigidMotion::new(Point3::origin(), Vector3::zeros(), Vector3::z());
    let impact = first_impact(&p::<T>(0.6, 0.8, 0.1), &orbit, &sheet, options).unwrap();
    assert_near(impact.time, 0.75_f64.atan(), 1e-5);
}

fn short_steps_do_not_creep_through_a_wall<T: Real>() {
    let options = SweepOptions::default().with_margin(T::of(0.02)).ignoring_leaving();
    for x in [0.0, 10.0, 1e3, 1e4] {
        // Each step is a few last bits of the position.
        let last_bit = ((x + 1.0) * epsilon::<T>()).max(1e-9);
        let (low, high) = ([x + 1.0, -5.0, -5.0], [x + 1.25, 5.0, 5.0]);
        let block = Aabb::new(Point3::from(low).map(T::of), Point3::from(high).map(T::of)).unwrap();
        let mut scene = Scene::new();
        scene
            .insert_many([AnyShape::from(block), level_block([x, -1.02, 0.0], [9.0, 0.5, 9.0]).into()])
            .unwrap();
        let walls = [AnyShape::from(block), solid_box::<T>(low, high).into()];
        for body in [
            AnyShape::from(ball::<T>([x + 0.48, 0.0, 0.0], 0.5)),
            level_block([x + 0.48, 0.0, 0.0], [0.5; 3]).into(),
        ] {
            for (along, across) in [(2.0, 0.0), (6.0, 0.0), (2.0, 40.0)] {
                let step = v::<T>(along * last_bit, 0.0, across * last_bit);
                let spin = |body: &AnyShape<T>, rate: f64| {
                    RigidMotion::new(body.bounds().center().unwrap(), step, v(rate, 0.0, 0.0))
                };
                let check = |name: &str, sweep: &dyn Fn(&AnyShape<T>) -> Option<Impact<T>>| {
                    let mut body = body.clone();
                    for _ in 0..60 {
                        body = body.translated(&(step * sweep(&body).map_or(T::one(), |impact| impact.time)));
                    }
                    let sunk = 0.02 - T::widen(body.distance(&block));
                    assert!(
                        sunk < (12.0 * last_bit).min(0.019),
                        "{name} at {x}, by {step:?}: {sunk} {body:?}"
                    );
                };
                check("scene", &|body| scene.sweep(body, &step, options).map(|found| found.hit));
                for wall in &walls {
                    check("straight", &|body| body.sweep_with(&step, wall, options));
                    for rate in [0.0, 0.01, 2.0] {
                        check("turning", &|body| first_impact(body, &spin(body, rate), wall, options));
                    }
                }
            }
        }
        let door = level_block::<T>([x + 0.93, 0.0, 0.0], [0.05, 1.0, 1.0]);
        let nudge = RigidMotion::new(p(x + 0.93, 0.0, -1.0), Vector3::zeros(), v(0.0, 2.0 * last_bit, 0.0));
        assert!(
            first_impact(&door.translated(&v(last_bit, 0.0, 0.0)), &nudge, &block, options).is_some(),
            "{x}"
        );
    }
}

fn a_mesh_that_is_a_little_sunk_turns_over_the_seams<T: Real>() {
    let (rng, options) = (&mut Rng::with_seed(4), SweepOptions::default().ignoring_leaving());
    for (place, floor) in floors::<T>().iter().enumerate() {
        for sunk in [1e-5, 1e-3, 1e-2].repeat(3) {
            let start = v::<T>(between(rng, -3.0, -2.0), 0.5 - sunk, between(rng, -0.3, 0.3));
            let body = solid_box::<T>([-0.5; 3], [0.5; 3]).translated(&start);
            let turn = v(0.0, between(rng, -3.0, 3.0), 0.0);
            let sweep = |drop| {
                first_impact(&body, &RigidMotion::new(start.into(), v(5.0, drop, 0.0), turn), floor, options)
            };
            assert_eq!(sweep(0.0), None, "{sunk} in {place}");
            assert!(T::widen(sweep(-0.1).unwrap().time) < 1e-3, "{sunk} in {place}");
        }
    }
}

fn what_goes_out_at_the_back_of_a_plane_is_stopped_while_it_touches<T: Real>() {
    let (plane, rng) = (Plane::new(Point3::origin(), Vector3::y()).unwrap(), &mut Rng::with_seed(1));
    let mut impacts = 0;
    for _ in 0..2_000 {
        let mut quarters = |most: i32| 0.25 * f64::from(rng.i32(-most..=most));
        let rod = Segment::new(p::<T>(0.0, -0.25, 0.0), p(quarters(4), 0.5, 0.0)).unwrap();
        let motion = RigidMotion::new(
            p(quarters(8), quarters(8), 0.0),
            v(0.0, quarters(8), 0.0),
            v(0.0, 0.0, quarters(40)),
        );
        if let Some(impact) = first_impact(&rod, &motion, &plane, SweepOptions::default().ignoring_leaving())
        {
            assert!(
                T::widen(rod.transformed(&motion.at(impact.time)).distance(&plane)) < 1e-4,
                "{rod:?} {motion:?}"
            );
            impacts += 1;
        }
    }
    assert!(impacts > 1_000, "{impacts}");
}

fn a_graze_on_a_wide_orbit_is_seen<T: Real>() {
    let sheet = |corners: [[f64; 3]; 3]| {
        TriMesh::new(corners.map(|[x, y, z]| p::<T>(x, y, z)).to_vec(), vec![[0, 1, 2]]).unwrap()
    };
    let (edge, tip) = (0.013205154055107882, [-0.06343639886680827, -0.19523716045005862]);
    let mover = sheet([
        [-0.16607864835719932, -0.12066320102515293, -edge],
        [tip[0], tip[1], -edge],
        [tip[0], tip[1], edge],
    ]);
    let ground = sheet([
        [0.8229736948125181, -0.4154563021411801, -0.12316986749454134],
        [0.6792745455259708, -0.4154558106733903, 0.020529281792006082],
        [0.8229736948125181, -0.4154570834450226, 0.020529281792006082],
    ]);
    let center = p::<T>(7.305635603465709, 27.57235401496319, 28.587713268968603);
    let motion = RigidMotion::new(center, Vector3::zeros(), v(0.0, 0.0, 0.1613526906645985));
    let moving = Moving::new(mover.to_precision::<f64>().unwrap().into(), &motion);
    for drop in [0.0, 1e-5, 1e-4, 1e-3] {
        let ground = ground.translated(&v(0.0, -drop, 0.0));
        let near = moving.at(0.1970448970794678).distance(&ground.to_precision::<f64>().unwrap());
        let options = SweepOptions::default().with_margin(T::of(near * (1.0 + 2.0 * epsilon::<T>()) + 1e-11));
        assert!(first_impact(&mover, &motion, &ground, options).is_some(), "{drop}");
    }
}

fn a_body_inside_a_solid_mesh_may_only_leave<T: Real>() {
    let (room, bead) = (solid_box::<T>([-2.0; 3], [2.0; 3]), ball([0.0, 1.0, 0.0], 0.1));
    let time = |rise: f64, options| {
        first_impact(&bead, &slide(v(0.0, rise, 0.0)), &room, options).map(|impact| impact.time)
    };
    let (plain, zero) = (SweepOptions::default(), Some(T::zero()));
    assert_eq!(
        [time(0.5, plain), time(-0.5, plain.ignoring_leaving()), time(0.5, plain.ignoring_leaving())],
        [zero, zero, None]
    );
}

fn shapes_that_turn_together_or_very_fast_get_an_answer<T: Real>() {
    let options = SweepOptions::default();
    let (a, b) = (level_block::<T>([3.0, 0.0, 0.0], [0.5; 3]), level_block([4.0001, 0.2, 0.1], [0.5; 3]));
    let carousel = RigidMotion::new(Point3::origin(), v(1.0, 2.0, 3.0), v(1.0, 6.0, 0.0));
    assert_eq!(a.sweep_turning(&carousel, &b, &carousel, options), Ok(None));

    let propeller = Segment::new(p::<T>(-1.0, 0.0, 0.0), p(1.0, 0.0, 0.0)).unwrap();
    let spin = RigidMotion::new(Point3::origin(), Vector3::zeros(), v(0.0, 0.0, 1e5));
    let bird = ball::<T>([0.0, 0.5, -10.0], 0.1);
    let impact = propeller.sweep_turning(&spin, &bird, &slide(v(0.0, 0.0, 20.0)), options).unwrap().unwrap();
    assert!(!impact.is_lower_bound(T::zero()));
    assert_near(impact.time, 0.495, 1e-4);
    assert_eq!(first_impact(&propeller, &spin, &ball([0.0, 1.101, 0.0], 0.1), options), None);
}

fn a_result_that_is_only_a_bound_says_so<T: Real>() {
    // Nothing tells the engine that a custom wheel is round.
    let wheel = Cylinder::new(p::<T>(0.0, 0.5001, -0.25), p(0.0, 0.5001, 0.25), T::of(0.5)).unwrap();
    let floor = HalfSpace::new(Point3::origin(), Vector3::y()).unwrap();
    let spin = RigidMotion::new(p(0.0, 0.5001, 0.0), Vector3::zeros(), v(0.0, 0.0, 1e5));
    let impact = first_impact(&Convex::new(wheel).unwrap(), &spin, &floor, SweepOptions::default()).unwrap();
    assert!(impact.is_lower_bound(T::zero()) && impact.time > T::zero());
    assert_near(impact.depth, -1e-4, 1e-6);
    assert_eq!(first_impact(&wheel, &spin, &floor, SweepOptions::default()), None);
}

fn bad_motions_are_refused<T: Real>() {
    let (a, still, options) = (ball::<T>([0.0; 3], 1.0), RigidMotion::still(), SweepOptions::default());
    assert_refused(
        a.sweep_turning(&slide(v(0.0, f64::NAN, 0.0)), &a, &still, options),
        "motion.displacement.y must be finite",
    );
    let whirl = RigidMotion::new(Point3::origin(), Vector3::zeros(), v(0.0, 2e6, 0.0));
    assert_refused(
        a.sweep_turning(&still, &a, &whirl, options),
        "the angle of other_motion.turn is over the limit",
    );
    assert_refused(
        ray::<T>([0.0; 3], [1.0; 3]).sweep_turning(&still, &a, &still, options),
        "shape must be bounded",
    );
    assert_refused(Scene::<Sphere<T>>::new().sweep_turning(&a, &whirl, options), "over the limit");
    assert_eq!(a.sweep_turning(&still, &p::<T>(f64::NAN, 0.0, 0.0), &still, options), Ok(None));
}

fn a_motion_between_poses_ends_at_the_second<T: Real>() {
    let (from, to) = (
        Isometry3::new(v::<T>(1.0, 2.0, 3.0), v(0.3, 0.0, 1.0)),
        Isometry3::new(v(-2.0, 0.0, 1.0), v(0.0, 2.0, 0.5)),
    );
    let point = p::<T>(0.5, -1.0, 2.0);
    let moved = RigidMotion::between(&from, &to).at(T::one()) * (from * point);
    assert!(distance_between(&moved, &(to * point)) < 64.0 * epsilon::<T>());
}

in_both_precisions!(
    every_pair_stops_at_its_first_contact,
    bodies_tumble_onto_terrain,
    what_slides_or_rolls_just_above_a_floor_meets_nothing,
    a_body_slides_and_rolls_on_its_floor_and_stops_at_a_wall,
    a_body_that_tips_or_comes_back_is_stopped,
    short_steps_do_not_creep_through_a_wall,
    a_mesh_that_is_a_little_sunk_turns_over_the_seams,
    what_goes_out_at_the_back_of_a_plane_is_stopped_while_it_touches,
    a_graze_on_a_wide_orbit_is_seen,
    a_body_inside_a_solid_mesh_may_only_leave,
    shapes_that_turn_together_or_very_fast_get_an_answer,
    a_result_that_is_only_a_bound_says_so,
    bad_motions_are_refused,
    a_motion_between_poses_ends_at_the_second,
);
