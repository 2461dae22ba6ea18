//! Sweeps that ignore leaving, in rooms whose six planes give every depth in closed form.
//!
//! The bodies are put where pieces mislead: in corners, in slots that they just fit, a little sunk, and along seams.

use crate::blockwork::*;
use crate::grounds::{between, box_corners, solid_box, subdivided};
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;

const SAMPLES: u32 = 256;

/// The walls are one cell thick. An open mesh is only their inside.
fn built<T: Real>(room: Cell, walls: Walls, pose: &Isometry3<f64>) -> Blockwork<T> {
    let inside: Vec<Cell> = cells_between([[0; 3], room]).collect();
    let mut cells: Vec<Cell> = cells_between([[-1; 3], room.map(|side| side + 1)]).collect();
    let mut triangles = skin(&inside, CELL, false);
    if walls == Walls::SolidMesh {
        triangles.extend(skin(&cells, CELL, true));
    }
    cells.retain(|cell| !inside.contains(cell));
    Blockwork::new(&cells, &triangles, walls, pose)
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Form {
    Box,
    Hull,
    Mesh,
    FineMesh,
    TwoBoxes,
    Ball,
    Wheel,
}

/// A body about the origin, and its closed form.
#[derive(Debug, Clone, Copy)]
struct Body {
    form: Form,
    half: V,
}

impl Body {
    fn any(rng: &mut Rng) -> Self {
        let forms =
            [Form::Box, Form::Hull, Form::Mesh, Form::FineMesh, Form::TwoBoxes, Form::Ball, Form::Wheel];
        let form = rng.choice(forms).unwrap();
        let mut half = V::from_fn(|_, _| rng.choice([0.5, 0.5, 0.25, 0.11]).unwrap());
        if rng.bool() {
            half[rng.usize(..3)] = rng.choice([0.02, 5e-4]).unwrap();
        }
        if form == Form::Wheel {
            // The axis of a shorter one is lost in the rounding of its ends.
            half.z = half.z.max(0.11);
        }
        Self { form, half }
    }

    fn shape<T: Real>(&self) -> AnyShape<T> {
        let (min, max) = ((-self.half).into(), self.half.into());
        let [x, y, z]: [f64; 3] = max;
        match self.form {
            Form::Box => level_block([0.0; 3], max).into(),
            Form::Hull => ConvexHull::new(&box_corners(min, max)).unwrap().into(),
            Form::Mesh => solid_box(min, max).into(),
            Form::FineMesh => subdivided(&solid_box(min, max)).into(),
            Form::TwoBoxes => {
                let halves = [-0.5, 0.5].map(|side| level_block([side * x, 0.0, 0.0], [0.5 * x, y, z]));
                Compound::new(halves).unwrap().into()
            }
            Form::Ball => ball([0.0; 3], y).into(),
            Form::Wheel => Cylinder::new(p(0.0, 0.0, -z), p(0.0, 0.0, z), T::of(y)).unwrap().into(),
        }
    }

    /// How far it reaches along a unit vector.
    fn reach(&self, direction: &V) -> f64 {
        match self.form {
            Form::Box | Form::Hull | Form::Mesh | Form::FineMesh | Form::TwoBoxes => {
                self.half.dot(&direction.abs())
            }
            Form::Ball => self.half.y,
            Form::Wheel => self.half.z * direction.z.abs() + self.half.y * direction.xy().norm(),
        }
    }
}

/// A body in a room, and how it moves about its middle.
#[derive(Debug)]
struct Case {
    room: V,
    body: Body,
    middle: V,
    tilt: UnitQuaternion<f64>,
    way: V,
    turn: V,
    margin: f64,
    call: Call,
}

impl Case {
    fn any(rng: &mut Rng, room: V, walls: Walls, call: Call) -> Option<Self> {
        let body = Body::any(rng);
        let turn_about = |rng: &mut Rng, angle: f64| match rng.u32(..4) {
            0 | 1 => V::zeros(),
            2 => V::ith(rng.usize(..3), between(rng, -angle, angle)),
            _ => V::from_fn(|_, _| between(rng, -angle, angle)),
        };
        let tilt = UnitQuaternion::from_scaled_axis(turn_about(rng, 1.0));
        let margin = rng.choice([0.0, 0.0, 0.0, 0.01]).unwrap();
        let mut middle = V::zeros();
        for axis in 0..3 {
            let reach = body.reach(&(tilt.inverse() * V::ith(axis, 1.0)));
            let gap = rng.choice([0.0, 0.0, 0.0, margin, 1e-3, 0.3, -1e-5, -4e-4, -6e-4, -2e-3]).unwrap();
            // Past its middle, the shortest way out of an open mesh is through it.
            if 2.0 * reach > room[axis] || (-gap >= reach && matches!(walls, Walls::Mesh | Walls::OneSided)) {
                return None;
            }
            let on_a_seam = CELL + rng.choice([0.0, reach]).unwrap();
            middle[axis] =
                rng.choice([reach + gap, reach + gap, room[axis] - reach - gap, on_a_seam]).unwrap();
        }
        let way = V::from_fn(|_, _| rng.choice([0.0, 0.0, 0.005, 2.0]).unwrap() * between(rng, -1.0, 1.0));
        let angle = rng.choice([0.01, 2.0]).unwrap();
        let turn = if call == Call::Turning { turn_about(rng, angle) } else { V::zeros() };
        let case = Self { room, body, middle, tilt, way, turn, margin, call };
        // One that is wholly under a wall may have its way out through the back of another.
        let gaps = case.gaps(0.0);
        let is_buried = gaps.iter().any(|(gap, normal)| -gap >= 2.0 * body.reach(&(tilt.inverse() * normal)));
        let walls_met = gaps.iter().filter(|(gap, _)| *gap < 1e-9).count();
        // A straight sweep is for bodies that are only a little sunk.
        let deepest = if call == Call::Turning { 0.01 } else { 0.5 * body.half.min().min(0.02) };
        (case.nearest(0.0) > -deepest && !(is_buried && walls_met > 1)).then_some(case)
    }

    /// That of each wall, and its normal.
    fn gaps(&self, time: f64) -> [(f64, V); 6] {
        let tilt = UnitQuaternion::from_scaled_axis(self.turn * time) * self.tilt;
        let middle = self.middle + self.way * time;
        std::array::from_fn(|wall| {
            let (axis, is_far) = (wall / 2, wall % 2 == 1);
            let normal = V::ith(axis, if is_far { 1.0 } else { -1.0 });
            let room = if is_far { self.room[axis] - middle[axis] } else { middle[axis] };
            (room - self.body.reach(&(tilt.inverse() * normal)), normal)
        })
    }

    fn nearest(&self, time: f64) -> f64 {
        self.gaps(time).iter().map(|(gap, _)| *gap).fold(f64::INFINITY, f64::min)
    }

    /// The least gap up to some time. The samples are also dense just after another.
    fn nearest_until(&self, end: f64, after: f64) -> f64 {
        let evenly = (0..=SAMPLES).map(|i| end * f64::from(i) / f64::from(SAMPLES));
        let soon = (0..30).map(|i| after + 0.5_f64.powi(i)).filter(|time| *time <= end);
        evenly.chain(soon).map(|time| self.nearest(time)).fold(f64::INFINITY, f64::min)
    }

    fn sweep<T: Real>(&self, room: &Blockwork<T>, pose: &Isometry3<f64>) -> Option<Impact<T>> {
        let placed = pose * Isometry3::from_parts(self.middle.into(), self.tilt);
        let motion = [self.way, self.turn].map(|vector| pose * vector);
        room.sweep(self.call, &self.body.shape(), &placed, motion, self.margin)
    }

    /// What kind of right answer an impact is, or what is wrong with it.
    fn judge<T: Real>(
        &self,
        impact: Option<Impact<T>>,
        pose: &Isometry3<f64>,
    ) -> Result<&'static str, &'static str> {
        let dip = 4e-6 * self.body.half.max() + 160.0 * epsilon::<T>();
        let started = self.nearest(0.0).min(self.margin);
        let end = impact.map_or(1.0, |impact| T::widen(impact.time));
        // The way out of a corner is longer than that out of any one side.
        let depth = self.gaps(0.0).iter().map(|(gap, _)| gap.min(0.0).powi(2)).sum::<f64>().sqrt();
        if self.nearest_until(end, 0.0) < if depth > 0.0 { -depth } else { started } - dip {
            return Err("late");
        }
        let walls_within = |distance: f64| self.gaps(0.0).iter().filter(|(gap, _)| *gap <= distance).count();
        let Some(impact) = impact else {
            return Ok(["clear", "slides", "slides in a corner"][walls_within(self.margin).min(2)]);
        };
        let is_pressed = |(gap, normal): &(f64, V)| *gap <= self.margin + dip && normal.dot(&self.way) > 0.0;
        let has_cause = match self.call {
            Call::Straight | Call::StraightInScene => self.gaps(end).iter().any(is_pressed),
            Call::Turning => self.nearest_until(1.0, end) <= started - 1e-14,
        };
        if !has_cause {
            return Err("stopped for nothing");
        }
        let normal = pose.inverse() * impact.normal.map(T::widen);
        let is_met =
            |(gap, of_wall): &(f64, V)| *gap <= self.margin + dip && (of_wall - normal).norm() < 2e-3;
        if self.gaps(end).iter().any(is_met) && !impact.is_lower_bound(T::of(self.margin)) {
            Ok(if end == 0.0 { "presses" } else { "meets a wall" })
        } else {
            Err("at no wall")
        }
    }
}

/// Each million seeds belongs to one room. These reach rare ties.
const RARE: [u64; 44] = [
    1_000_252, 1_000_265, 1_000_532, 1_003_013, 1_003_150, 2_000_594, 2_003_714, 3_000_263, 3_000_314,
    4_000_473, 4_000_765, 5_000_346, 6_000_284, 6_000_483, 7_000_168, 7_000_405, 7_000_709, 9_000_579,
    9_003_068, 10_000_816, 10_000_828, 10_003_344, 11_000_156, 11_000_174, 12_000_829, 14_003_776,
    15_000_142, 15_003_879, 16_000_343, 17_000_883, 18_000_140, 18_000_390, 18_000_569, 21_000_131,
    21_001_304, 23_000_257, 24_000_408, 25_000_286, 28_000_650, 29_000_021, 30_000_585, 30_000_600,
    34_003_249, 36_000_594,
];

fn sweep_in_rooms<T: Real>(call: Call) {
    let tally = Tally::default();
    let rooms =
        [[6, 6, 6], [6, 6, 2], [6, 2, 2]].into_iter().flat_map(|room| WALLS.map(|walls| (room, walls)));
    for (million, ((room, walls), pose)) in (1..).zip(rooms.flat_map(|room| poses().map(|pose| (room, pose))))
    {
        let blockwork = built::<T>(room, walls, &pose);
        let usual = (0..60 * u64::from(effort())).map(|number| million * 1_000_000 + number);
        for seed in usual.chain(RARE.into_iter().filter(|seed| seed / 1_000_000 == million)) {
            let Some(case) =
                Case::any(&mut Rng::with_seed(seed), V::from(room.map(f64::from)) * CELL, walls, call)
            else {
                continue;
            };
            let impact = case.sweep(&blockwork, &pose);
            let verdict = case.judge(impact, &pose);
            tally.note(
                verdict.unwrap_or_else(|fault| panic!("{fault}: {seed} in {walls:?}, {case:?} {impact:?}")),
            );
        }
    }
    tally.assert_reached(&[
        ("slides", 80),
        ("slides in a corner", 200),
        ("presses", 500),
        ("meets a wall", 150),
    ]);
}

fn a_body_in_a_room_gets_no_deeper_than_it_started<T: Real>() {
    sweep_in_rooms::<T>(Call::Turning);
}

fn a_straight_sweep_in_a_room_stops_at_the_wall_that_it_presses<T: Real>() {
    sweep_in_rooms::<T>(Call::Straight);
    sweep_in_rooms::<T>(Call::StraightInScene);
}

/// A body that slides along x through some ground, or along it.
struct Fit<T: Real> {
    name: &'static str,
    body: AnyShape<T>,
    ground: Vec<AnyShape<T>>,
    is_round: bool,
}

/// Makes a box between two corners.
type Block<T> = fn([f64; 3], [f64; 3]) -> AnyShape<T>;

fn fits<T: Real>(slack: f64, build: Block<T>) -> Vec<Fit<T>> {
    let frame = |hole: f64, rim: f64, [near, far]: [f64; 2]| {
        let sides = [
            [-rim, -hole, -rim, rim],
            [hole, rim, -rim, rim],
            [-hole, hole, -rim, -hole],
            [-hole, hole, hole, rim],
        ];
        sides.map(|[bottom, top, left, right]| build([near, bottom, left], [far, top, right])).to_vec()
    };
    let rod = |radius: f64, half: f64| {
        Cylinder::new(p::<T>(-half, 0.0, 0.0), p(half, 0.0, 0.0), T::of(radius)).unwrap()
    };
    let in_doorway =
        |name, body, is_round| Fit { name, body, ground: frame(0.5 + slack, 3.0, [1.0, 1.5]), is_round };
    let ring = AnyShape::from(Compound::new(frame(0.25 + slack, 0.5, [-0.5, 0.5])).unwrap());
    let ring_on = |name, ground, is_round| Fit { name, body: ring.clone(), ground: vec![ground], is_round };
    vec![
        in_doorway("box", level_block([0.0; 3], [0.5; 3]).into(), false),
        in_doorway("mesh", subdivided(&solid_box([-0.5; 3], [0.5; 3])).into(), false),
        in_doorway("ball", ball([0.0; 3], 0.5).into(), true),
        in_doorway("peg", rod(0.5, 0.5).into(), true),
        ring_on("ring on a bar", solid_box([-9.0, -0.25, -0.25], [9.0, 0.25, 0.25]).into(), false),
        ring_on("ring onto a bar", level_block([5.0, 0.0, 0.0], [4.0, 0.25, 0.25]).into(), false),
        // Turning on a tight shaft is slow, so it is tried at one slack.
        ring_on("ring on a shaft", rod(0.25, 9.0).into(), slack == 1e-6),
    ]
}

fn what_just_fits_slides_on_to_the_end_stop<T: Real>() {
    let builds: [Block<T>; 2] = [
        |min, max| ConvexHull::new(&box_corners(min, max)).unwrap().into(),
        |min, max| solid_box(min, max).into(),
    ];
    let options = SweepOptions::default().ignoring_leaving();
    let end_stop = AnyShape::from(level_block::<T>([4.0, 0.0, 0.0], [0.5, 3.0, 3.0]));
    for (slack, pose) in [0.0, 1e-7, 1e-6].into_iter().flat_map(|slack| poses().map(|pose| (slack, pose))) {
        for Fit { name, body, ground, is_round } in builds.into_iter().flat_map(|build| fits(slack, build)) {
            let ground = Compound::new(ground.into_iter().chain([end_stop.clone()]))
                .unwrap()
                .transformed(&narrowed(&pose));
            let body = body.transformed(&narrowed(&pose));
            let time = |way: V| {
                let [way, turn] =
                    [way, V::x() * f64::from(is_round)].map(|vector| (pose * vector).map(T::of));
                let motion = RigidMotion::new(pose.translation.vector.map(T::of).into(), way, turn);
                let impact = body.sweep_turning(&motion, &ground, &RigidMotion::still(), options).unwrap();
                impact.map(|impact| T::widen(impact.time))
            };
            let context = format!("{name} with {slack} at {pose}");
            assert_eq!(time(V::x() * 2.5), None, "{context}");
            assert!(time(V::x() * 6.0).is_some_and(|time| (time - 0.5).abs() < 1e-5), "{context}");
            assert!(time(V::new(2.5, 0.01, 0.0)).is_some_and(|time| time < 0.4), "{context}");
        }
    }
}

in_both_precisions!(
    a_body_in_a_room_gets_no_deeper_than_it_started,
    a_straight_sweep_in_a_room_stops_at_the_wall_that_it_presses,
    what_just_fits_slides_on_to_the_end_stop
);
