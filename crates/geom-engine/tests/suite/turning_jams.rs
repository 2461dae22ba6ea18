//! Sweeps that ignore leaving, of bodies that jam askew in a doorway of just their height.
//!
//! Such a body only touches, though it is well behind the planes of the posts. Its depth is that of whole blocks.

use crate::blockwork::*;
use crate::grounds::between;
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;

/// The floor, two posts and a lintel. The opening is a unit square from x = 1 on.
const DOORWAY: [[Cell; 2]; 4] =
    [[[-2, -1, -3], [6, 0, 3]], [[2, 0, 1], [4, 2, 3]], [[2, 0, -3], [4, 2, -1]], [[2, 2, -3], [4, 3, 3]]];

/// The bodies fill a unit cube about the origin, in cells of this side.
const QUARTER: f64 = 0.25;
const CUBE: &[[Cell; 2]] = &[[[-2, -2, -2], [2, 2, 2]]];
const BENCH: &[[Cell; 2]] = &[[[-2, -2, -2], [2, -1, 2]], [[-2, -1, -2], [-1, 2, 2]]];
const TABLE: &[[Cell; 2]] = &[
    [[-2, 1, -2], [2, 2, 2]],
    [[-2, -2, -2], [-1, 1, -1]],
    [[1, -2, -2], [2, 1, -1]],
    [[-2, -2, 1], [-1, 1, 2]],
    [[1, -2, 1], [2, 1, 2]],
];

/// Gaps are measured up to this.
const NEAR: f64 = 1e-3;
const STEPS: u32 = 4;
const SAMPLES: u32 = 24;

fn blocks<T: Real>(corners: &[[Cell; 2]], side: f64) -> Vec<Obb<T>> {
    let block = |corners: &[Cell; 2]| {
        let [min, max] = corners.map(|corner| V::from(corner.map(f64::from)) * side);
        level_block(min.lerp(&max, 0.5).into(), ((max - min) * 0.5).into())
    };
    corners.iter().map(block).collect()
}

fn cells(corners: &[[Cell; 2]]) -> Vec<Cell> {
    corners.iter().copied().flat_map(cells_between).collect()
}

/// A body as the engine gets it, and as blocks.
struct Body<T: Real> {
    shape: AnyShape<T>,
    blocks: Vec<Obb<f64>>,
}

fn bodies<T: Real>() -> Vec<Body<T>> {
    let forms = |corners: &[[Cell; 2]]| {
        let (pieces, triangles) = (blocks(corners, QUARTER), skin(&cells(corners), QUARTER, true));
        let whole = if pieces.len() == 1 { pieces[0].into() } else { Compound::new(pieces).unwrap().into() };
        [whole, mesh_of(&triangles, true).into()]
            .map(|shape| Body { shape, blocks: blocks(corners, QUARTER) })
    };
    [CUBE, BENCH, TABLE].into_iter().flat_map(forms).collect()
}

/// A motion about the body's middle, in the doorway's frame.
#[derive(Debug)]
struct Step {
    from: Isometry3<f64>,
    way: V,
    turn: V,
}

impl Step {
    /// Towards the doorway, a little off its middle and turned.
    fn first(rng: &mut Rng) -> Self {
        let mut up_to = |reaches: [f64; 3]| rng.choice(reaches).unwrap() * between(rng, -1.0, 1.0);
        let from =
            Isometry3::new(V::new(0.0, 0.5, up_to([0.0, 0.005, 0.04])), V::y() * up_to([1e-3, 0.03, 0.2]));
        Self { from, way: V::x(), turn: V::zeros() }
    }

    fn any(rng: &mut Rng, from: Isometry3<f64>) -> Self {
        let reach = rng.choice([0.003, 0.03, 0.3]).unwrap();
        let mut along = |is_used: bool| if is_used { between(rng, -reach, reach) } else { 0.0 };
        let is_level = along(true) < 0.5 * reach;
        let way = V::new(along(true), along(!is_level), along(true));
        let turn = V::new(along(!is_level), along(true), along(!is_level));
        Self { from, way, turn }
    }

    fn at(&self, time: f64) -> Isometry3<f64> {
        let tilt = UnitQuaternion::from_scaled_axis(self.turn * time) * self.from.rotation;
        Isometry3::from_parts((self.from.translation.vector + self.way * time).into(), tilt)
    }

    fn sweep<T: Real>(
        &self,
        call: Call,
        body: &Body<T>,
        doorway: &Blockwork<T>,
        pose: &Isometry3<f64>,
    ) -> Option<Impact<T>> {
        doorway.sweep(
            call,
            &body.shape,
            &(pose * self.from),
            [self.way, self.turn].map(|vector| pose * vector),
            0.0,
        )
    }

    fn depth<T: Real>(&self, body: &Body<T>, time: f64) -> f64 {
        let (pose, doorway) = (self.at(time), blocks::<f64>(&DOORWAY, CELL));
        let depths =
            body.blocks.iter().map(|own| own.transformed(&pose)).flat_map(|own| {
                doorway.iter().filter_map(move |other| Some(own.contact(other, NEAR)?.depth))
            });
        depths.fold(-NEAR, f64::max)
    }

    /// Whether a plane with this normal parts two blocks that touch, all to within some `room`.
    fn touches_along<T: Real>(&self, body: &Body<T>, time: f64, normal: &V, room: f64) -> bool {
        let level = |block: &Obb<f64>, direction: V| block.support_point(&direction).coords.dot(&direction);
        let touches = |own: &Obb<f64>, other: &Obb<f64>| {
            own.is_within(other, room) && level(own, *normal) + level(other, -normal) <= room
        };
        let doorway = blocks::<f64>(&DOORWAY, CELL);
        let mut placed = body.blocks.iter().map(|own| own.transformed(&self.at(time)));
        placed.any(|own| doorway.iter().any(|other| touches(&own, other)))
    }

    /// What kind of right answer an impact is, or what is wrong with it.
    fn judge<T: Real>(
        &self,
        body: &Body<T>,
        impact: Option<Impact<T>>,
        pose: &Isometry3<f64>,
    ) -> Result<&'static str, &'static str> {
        let deepest = |from: f64, to: f64| {
            let times =
                (0..=SAMPLES).map(|i| from + (to - from) * (f64::from(i) / f64::from(SAMPLES)).powi(3));
            times.map(|time| self.depth(body, time)).fold(f64::NEG_INFINITY, f64::max)
        };
        let (started, dip) = (self.depth(body, 0.0).max(0.0), 2e-6 + 160.0 * epsilon::<T>());
        let end = impact.map_or(1.0, |impact| T::widen(impact.time));
        // The way out of three blocks is up to √3 times that out of one.
        let allowed = 3.0_f64.sqrt() * started + dip;
        if deepest(0.0, end) > allowed {
            return Err("late");
        }
        let Some(impact) = impact else { return Ok("passes") };
        let normal = pose.inverse() * impact.normal.map(T::widen);
        let arm = (pose.inverse() * impact.point.map(T::widen)).coords - self.at(end).translation.vector;
        let closes = (self.way + self.turn.cross(&arm)).dot(&normal) > 0.0;
        if !self.touches_along(body, end, &normal, allowed + NEAR) {
            Err("at no wall")
        } else if !closes && deepest(end, 1.0) <= started {
            Err("stopped for nothing")
        } else {
            Ok(if end == 0.0 { "presses" } else { "jams" })
        }
    }
}

fn doorways<T: Real>() -> impl Iterator<Item = (Blockwork<T>, Walls, Isometry3<f64>)> {
    let built = |walls: Walls, pose: Isometry3<f64>| {
        let cells = cells(&DOORWAY);
        (Blockwork::new(&cells, &skin(&cells, CELL, true), walls, &pose), walls, pose)
    };
    WALLS.into_iter().flat_map(move |walls| poses().map(|pose| built(walls, pose)))
}

/// Each million seeds belongs to one doorway. These reach rare ties.
const RARE: [u64; 12] = [
    1_000_039, 2_000_028, 4_000_118, 5_000_073, 7_000_064, 8_000_018, 8_000_108, 9_000_068, 10_000_028,
    11_000_054, 12_000_056, 12_000_116,
];

fn a_jammed_body_gets_no_deeper_than_it_started<T: Real>() {
    let (tally, bodies) = (Tally::default(), bodies::<T>());
    for (million, (doorway, walls, pose)) in (1..).zip(doorways()) {
        let usual = (0..6 * u64::from(effort())).map(|number| million * 1_000_000 + number);
        for seed in usual.chain(RARE.into_iter().filter(|seed| seed / 1_000_000 == million)) {
            let rng = &mut Rng::with_seed(seed);
            let body = &bodies[seed as usize % bodies.len()];
            let mut step = Step::first(rng);
            for _ in 0..STEPS {
                let impact = step.sweep(Call::Turning, body, &doorway, &pose);
                let verdict = step.judge(body, impact, &pose);
                tally.note(
                    verdict
                        .unwrap_or_else(|fault| panic!("{fault}: {seed} in {walls:?}, {step:?} {impact:?}")),
                );
                step = Step::any(rng, step.at(impact.map_or(1.0, |impact| T::widen(impact.time))));
            }
        }
    }
    tally.assert_reached(&[("passes", 50), ("presses", 50), ("jams", 70)]);
}

/// The lintel and the floor touch the body too, and overhang the post.
fn a_straight_sweep_meets_a_door_post_on_its_front<T: Real>() {
    for (doorway, walls, pose) in doorways::<T>() {
        for (number, body) in bodies::<T>().iter().enumerate() {
            for aside in [-0.25, -0.04, 0.04, 0.3] {
                let step =
                    Step { from: Isometry3::translation(0.0, 0.5, aside), way: V::x(), turn: V::zeros() };
                let impact = step.sweep(Call::Straight, body, &doorway, &pose);
                let is_right = |impact: Impact<T>| {
                    (T::widen(impact.time) - 0.5).abs() < 1e-5
                        && (impact.normal.map(T::widen) - pose * V::x()).norm() < 1e-4
                };
                assert!(
                    impact.is_some_and(is_right),
                    "body {number} at {aside} in {walls:?}, {pose}: {impact:?}"
                );
            }
        }
    }
}

/// Its way out is back through the doorway, which is far longer than any of its blocks is deep.
fn a_wedged_body_is_not_pushed_into_a_post_or_the_floor<T: Real>() {
    let pushes =
        [V::y() * -0.05, V::z() * 0.05, V::z() * -0.05, V::new(0.02, -0.03, 0.0), V::new(-0.04, 0.0, 0.03)];
    let rng = &mut Rng::with_seed(3);
    for (doorway, walls, pose) in doorways::<T>() {
        for (number, body) in bodies::<T>().iter().enumerate().cycle().take(6 * effort() as usize) {
            let yaw = rng.choice([-0.01, -3e-4, 8e-4, 5e-3]).unwrap();
            let from = Isometry3::new(V::new(between(rng, 1.3, 1.7), 0.5, 0.0), V::y() * yaw);
            for call in [Call::Straight, Call::Turning] {
                let step = Step { from, way: rng.choice(pushes).unwrap(), turn: V::zeros() };
                let impact = step.sweep(call, body, &doorway, &pose);
                let is_right = |impact: Impact<T>| {
                    let grown = step.depth(body, T::widen(impact.time)) - step.depth(body, 0.0);
                    grown < 1e-4 && impact.normal.map(T::widen).dot(&(pose * step.way)) > 0.0
                };
                assert!(
                    impact.is_some_and(is_right),
                    "{call:?} of body {number} in {walls:?}, {step:?}: {impact:?}"
                );
            }
        }
    }
}

/// A wheel that is sunk in the floor touches the edge of a post. It is less far behind the post's side than it is sunk.
fn a_sunk_body_slides_off_the_edge_of_a_post<T: Real>() {
    let wheel =
        |height: f64| Cylinder::new(p::<T>(0.0, height, 0.0), p(0.0, height + 0.1, 0.0), T::of(0.4)).unwrap();
    let body = AnyShape::from(Compound::new([wheel(0.0), wheel(0.6)]).unwrap());
    for (doorway, walls, pose) in doorways::<T>() {
        for angle in [0.05_f64, 0.08] {
            let normal = V::new(angle.sin(), 0.0, angle.cos());
            let from = Isometry3::from(V::new(1.0, -0.002, 0.5) - normal * 0.4);
            let way = V::new(-normal.z, 0.0, 0.5 * normal.x) * 0.05;
            for call in [Call::Straight, Call::Turning] {
                let impact = doorway.sweep(call, &body, &(pose * from), [pose * way, V::zeros()], 0.0);
                assert_eq!(impact, None, "{call:?} at {angle} in {walls:?}, {pose}");
            }
        }
    }
}

in_both_precisions!(
    a_wedged_body_is_not_pushed_into_a_post_or_the_floor,
    a_sunk_body_slides_off_the_edge_of_a_post,
    a_jammed_body_gets_no_deeper_than_it_started,
    a_straight_sweep_meets_a_door_post_on_its_front
);
