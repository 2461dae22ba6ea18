//! From plane to plane, until two pieces meet.

use super::body::MovingCore;
use super::leaving::Leaving;
use super::motion::{Spin, SteadyMotion};
use super::orbit::follow_orbits;
use super::plane::{Gaps, Plane, Progress};
use crate::pair::Pair;
use crate::piece::ConvexPiece;
use crate::placed::{Anchor, PlacedCore};
use crate::sweep::FirstContact;
use geom_core::internal::{V, face_normal, greater, lesser, sum_norm};
use geom_gjk::Proximity;

/// Only pieces that turn a long way while almost touching need more than a dozen.
const MAX_PLANES: usize = 4096;
/// From this many on, the orbits are tried now and then, since the same turn may be coming round again and again.
const MANY_PLANES: usize = 8;
/// Until then, curved pieces are measured to this share of the way that they have left.
const ROUGH: f64 = 0.01;
/// Pieces have arrived within this many errors: two for the aim of a step, and the rest for measuring again.
const ARRIVED: f64 = 5.0;
/// A plane does not turn with a core that moves this little for its size, as a ball or a wheel does.
const ROUND: f64 = 0.1;
/// A normal that turned this many times as fast as the pieces has jumped to another feature.
const FASTEST_DRIFT: f64 = 4.0;
/// A plane that lasts under this share of the time in which the nearest points would meet was a poor guess.
const POOR_STEP: f64 = 0.25;
/// Whether a touch closes is judged at this share of the time until it is too deep.
const SOON: f64 = 1.0 / 64.0;
/// Two normals whose cosine is below this are on opposite sides of something thin.
const OPPOSITE: f64 = -0.5;

/// The motions and the options of a sweep.
pub struct TurningSweep {
    pub motions: [SteadyMotion; 2],
    pub margin: f64,
    /// How far beyond the margin a sweep may end, besides rounding.
    pub touch: f64,
    /// The place of the larger whole shape, which is likely to have the face that the other meets.
    pub ground: usize,
    pub leaving: Option<Leaving>,
}

/// Two pieces on their way. Lengths are in the pair's frame, and the cores in its order.
struct Approach<'a> {
    pair: Pair<'a>,
    cores: [MovingCore<'a>; 2],
    /// The place of the core that belongs to the larger whole shape.
    ground: usize,
    /// How a plane turns, unless something better is known.
    drift: Spin,
    margin: f64,
    error: f64,
    touch: f64,
}

#[derive(Clone, Copy)]
struct Stop {
    time: f64,
    proximity: Proximity,
    /// Whether the steps ran out first.
    is_bound: bool,
}

impl TurningSweep {
    /// The first contact of pieces that are clear before `start`, up to `limit`. They are given as they are at time 0.
    ///
    /// Its distance is over the margin only if it is no contact, but the time up to which there is proven to be none.
    pub fn first_contact(&self, pieces: [&ConvexPiece; 2], [start, limit]: [f64; 2]) -> Option<FirstContact> {
        let mut approach = Approach::new(self, pieces);
        let mut stop = approach.run(approach.margin, [start, limit], None)?;
        if let Some(leaving) = self.leaving {
            // A touch before the limit counts if it gets too deep at any time.
            let before = Some(stop).filter(|stop| stop.proximity.distance > 0.0);
            match approach.run(approach.too_deep(leaving), [stop.time, 1.0], before) {
                Some(deep) if approach.is_closing(stop.time, &deep) => {}
                Some(deep) => {
                    stop = Some(approach.before_the_dip(stop.time, deep, leaving))
                        .filter(|stop| stop.time <= limit)?
                }
                None if approach.creeps(&stop, leaving) && self.digs_in(pieces, leaving, stop.time) => {}
                None => return None,
            }
        }
        let mut proximity = approach.pair.to_world(&stop.proximity);
        if !stop.is_bound {
            proximity.distance = lesser(proximity.distance, self.margin);
        }
        Some(FirstContact { time: stop.time, proximity })
    }

    /// Whether pieces that touch at some time would go straight on too deep, if a short motion went on. Many such steps
    /// would go through a wall. The shift is tried alone too, since a fast spin may hide how short it is.
    fn digs_in(&self, pieces: [&ConvexPiece; 2], leaving: Leaving, touch: f64) -> bool {
        let [a, b] = self.motions;
        let size = greater(pieces[0].size() + pieces[1].size(), leaving.size);
        let shifts = self.motions.map(|motion| SteadyMotion { spin: Spin::NONE, ..motion });
        let of_shift = size / sum_norm(&(a.velocity - b.velocity));
        let of_whole = lesser(of_shift, 1.0 / (a.spin.rate + b.spin.rate));
        let mut trials = [(shifts, of_shift), (self.motions, of_whole)].into_iter();
        trials.any(|(motions, factor)| {
            if !(1.0 < factor && factor.is_finite()) {
                return false;
            }
            let longer = Self { motions: motions.map(|motion| motion.prolonged(factor)), ..*self };
            let mut approach = Approach::new(&longer, pieces);
            let leaving = Leaving { rounding: leaving.rounding + leaving.slope * size, ..leaving };
            let deep = approach.run(approach.too_deep(leaving), [touch / factor, 1.0], None);
            deep.is_some_and(|deep| !deep.is_bound && approach.is_closing(touch / factor, &deep))
        })
    }

    /// A time up to which a face of either piece keeps them beyond the margin. It may be infinite.
    pub fn clear_until(&self, pieces: [&ConvexPiece; 2]) -> f64 {
        let approach = Approach::new(self, pieces);
        approach.along_face(approach.ground, approach.gaps(approach.margin), [0.0, 1.0])
    }

    /// A time up to which pieces keep a `gap` across a plane of the ground, which has this normal at the `start`.
    pub fn parted_until(&self, pieces: [&ConvexPiece; 2], normal: &V, gap: f64, start: f64) -> f64 {
        let approach = Approach::new(self, pieces);
        let Approach { pair, .. } = &approach;
        let plane = approach.plane(normal * pair.sign(), self.motions[self.ground].spin, start);
        let gaps = approach.gaps(gap * pair.frame.scale);
        approach.or_by_orbits(plane.follow(gaps, 1.0), &plane.normal, gaps, 1.0)
    }

    /// When pieces that close in along a normal at some time were last a `gap` apart along it, or 0 if they started nearer.
    pub fn last_at(&self, pieces: [&ConvexPiece; 2], normal: &V, gap: f64, time: f64) -> Option<f64> {
        let approach = Approach::new(self, pieces);
        approach.last_at(normal * approach.pair.sign(), gap, [0.0, time])
    }

    /// At least the 1-norm of how far a piece can move, with room for the rounding of its angle.
    fn room(motion: &SteadyMotion, piece: &ConvexPiece) -> f64 {
        let travel = sum_norm(&motion.velocity);
        if motion.spin.rate == 0.0 {
            return travel;
        }
        let anchor = Anchor::of(piece);
        travel + (sum_norm(&(anchor.point - motion.center)) + anchor.reach) * (2.0 + motion.spin.rate)
    }
}

impl<'a> Approach<'a> {
    fn new(sweep: &TurningSweep, [a, b]: [&'a ConvexPiece<'a>; 2]) -> Self {
        let motions = &sweep.motions;
        let margin = if sweep.margin.is_finite() { sweep.margin } else { 0.0 };
        let room = TurningSweep::room(&motions[0], a) + TurningSweep::room(&motions[1], b) + margin;
        let mut pair = Pair::with_room(a, b, room);
        pair.has_moved = true;
        let first = usize::from(pair.is_swapped);
        let cores = [
            MovingCore::new(&pair.a, &motions[first], &pair.frame),
            MovingCore::new(&pair.b, &motions[1 - first], &pair.frame),
        ];
        let ground = sweep.ground ^ first;
        let MovingCore { motion, swing, .. } = &cores[ground];
        let is_round = swing.arm() <= ROUND * (swing.reach + pair.radii[ground]);
        let drift = if is_round && pair.pieces[ground].core.is_bounded() { Spin::NONE } else { motion.spin };
        let error = pair.tolerance() + pair.frame.position_error;
        let scale = pair.frame.scale;
        Self { margin: sweep.margin * scale, touch: sweep.touch * scale, pair, cores, ground, drift, error }
    }

    /// How far beyond a distance counts as having come to it.
    fn skin(&self) -> f64 {
        ARRIVED * self.error + self.touch
    }

    /// The signed distance at which a sweep that ignores leaving has to stop.
    fn too_deep(&self, Leaving { distance, rounding, .. }: Leaving) -> f64 {
        (distance - self.pair.doubt() - rounding) * self.pair.frame.scale - 2.0 * self.skin()
    }

    fn gaps(&self, distance: f64) -> Gaps {
        let least = distance + self.pair.radius() + self.error;
        let step = 0.5 * self.error + 0.25 * self.touch;
        Gaps { least, aim: least + step, reached: least + 2.0 * step }
    }

    fn plane(&self, normal: V, drift: Spin, start: f64) -> Plane<'_, 'a> {
        Plane { cores: &self.cores, normal, drift, start }
    }

    /// With a `rough` distance to come to, the result may be only about right if the pieces are well beyond that.
    fn measure(&mut self, time: f64, guess: Option<V>, rough: Option<f64>) -> Proximity {
        self.pair.a = self.cores[0].at(time);
        self.pair.b = self.cores[1].at(time);
        let from_afar = rough.and_then(|distance| self.measure_roughly(guess, distance + self.pair.radius()));
        self.pair.grown(from_afar.unwrap_or_else(|| self.pair.between_cores_from(guess)))
    }

    /// GJK gains only a bit or two with each step on a curved core, and any plane between will do.
    fn measure_roughly(&self, guess: Option<V>, distance: f64) -> Option<Proximity> {
        let pair = &self.pair;
        let has_closed_form = matches!(
            (&pair.a, &pair.b),
            (PlacedCore::Point(_), PlacedCore::Frustum(_)) | (_, PlacedCore::Flat { .. })
        );
        if pair.is_exact() || has_closed_form {
            return None;
        }
        let mut gjk = pair.start_gjk(&guess.unwrap_or_else(|| pair.a_to_b()));
        let room = |gap: f64| gap - greater(distance, 0.0);
        gjk.approach_until(|lower, upper| room(upper) <= self.skin() || upper - lower <= ROUGH * room(lower));
        (room(gjk.lower_bound()) > self.skin()).then(|| gjk.separation())
    }

    /// Where the pieces first come to a signed `distance`. `last` is how they lay at the start, if they were apart.
    fn run(&mut self, distance: f64, [mut time, limit]: [f64; 2], mut last: Option<Stop>) -> Option<Stop> {
        let gaps = self.gaps(distance);
        // The triangles of a floor all have the plane that a body stays over.
        for place in [self.ground, 1 - self.ground] {
            if time <= limit && matches!(self.cores[place].core, PlacedCore::Triangle(_)) {
                time = self.along_face(place, gaps, [time, limit]);
                // Pieces that may sink can now be at each other's backs, and a second face would see them part.
                if distance < 0.0 {
                    break;
                }
            }
        }
        for planes in 1_usize.. {
            if time > limit {
                break;
            }
            let proximity = self.measure(
                time,
                last.map(|last| last.proximity.normal),
                (planes < MANY_PLANES).then_some(distance),
            );
            let here = Stop { time, proximity, is_bound: false };
            if !(proximity.distance > distance + self.skin()) {
                return Some(here);
            }
            if let Some(last) = last.filter(|last| self.has_passed_through(last, &here, distance)) {
                if proximity.distance > self.margin + self.skin() {
                    // They are out at the back, so the stop is where they went in.
                    return self.run(self.margin, [last.time, time], None);
                }
                return Some(Stop {
                    proximity: Proximity { normal: last.proximity.normal, ..proximity },
                    ..here
                });
            }
            let mut next = self.step(&here, last.as_ref(), gaps, limit);
            if planes >= MANY_PLANES && planes.is_power_of_two() && next < limit {
                next = follow_orbits(&self.cores, &proximity.normal, gaps, [next, limit]).time();
            }
            if (!(next > time) && planes >= MANY_PLANES) || planes == MAX_PLANES {
                return Some(Stop { is_bound: true, ..here });
            }
            (time, last) = (next, Some(here));
        }
        None
    }

    /// Pieces that may sink into each other, and are thinner than that, come out at the back with no depth.
    fn has_passed_through(&self, last: &Stop, here: &Stop, distance: f64) -> bool {
        distance < 0.0
            && here.proximity.distance < self.skin() - distance
            && here.proximity.normal.dot(&last.proximity.normal) < OPPOSITE
    }

    /// The time up to which the plane of a measurement holds.
    fn step(&self, here: &Stop, last: Option<&Stop>, gaps: Gaps, limit: f64) -> f64 {
        if here.time >= limit {
            return f64::INFINITY;
        }
        let along = |drift: Spin| self.plane(here.proximity.normal, drift, here.time);
        let guessed = last.and_then(|last| self.observed_drift(last, here));
        let mut progress = along(guessed.unwrap_or(self.drift)).follow(gaps, limit);
        if guessed.is_some() && self.is_poor(here, progress.time(), gaps) {
            let usual = along(self.drift).follow(gaps, limit);
            progress = if usual.time() > progress.time() { usual } else { progress };
        }
        self.or_by_orbits(progress, &here.proximity.normal, gaps, limit)
    }

    fn or_by_orbits(&self, progress: Progress, normal: &V, gaps: Gaps, limit: f64) -> f64 {
        match progress {
            Progress::Paused(time) => follow_orbits(&self.cores, normal, gaps, [time, limit]).time(),
            Progress::Clear | Progress::Reached(_) => progress.time(),
        }
    }

    /// How the normal has just turned. A plane that goes on so stays on whichever faces or edges are nearest.
    fn observed_drift(&self, last: &Stop, here: &Stop) -> Option<Spin> {
        let rates = self.cores[0].motion.spin.rate + self.cores[1].motion.spin.rate;
        if rates == 0.0 || !self.pair.pieces.iter().all(|piece| piece.core.is_bounded()) {
            return None;
        }
        let drift =
            Spin::new(&(last.proximity.normal.cross(&here.proximity.normal) / (here.time - last.time)));
        (drift.rate <= FASTEST_DRIFT * rates).then_some(drift)
    }

    fn is_poor(&self, here: &Stop, until: f64, gaps: Gaps) -> bool {
        let Proximity { distance, normal, on_a, on_b } = here.proximity;
        let velocity = |core: &MovingCore, point: V| core.motion.velocity_of(&point, here.time);
        let closing = (velocity(&self.cores[0], on_a) - velocity(&self.cores[1], on_b)).dot(&normal);
        until.is_finite()
            && closing * (until - here.time) < POOR_STEP * (distance + self.pair.radius() - gaps.aim)
    }

    /// Follows the face of the triangle or box at a `place` that has the other core farthest in front of it.
    fn along_face(&self, place: usize, gaps: Gaps, [start, limit]: [f64; 2]) -> f64 {
        let (own, other) = (self.cores[place].at(start), self.cores[1 - place].at(start));
        let facing = |normal: V| normal * 1.0_f64.copysign(normal.dot(&(other.middle() - own.middle())));
        let outward = match &own {
            _ if !self.pair.pieces[1 - place].core.is_bounded() => None,
            PlacedCore::Triangle(corners) => face_normal(corners).map(facing),
            PlacedCore::Box(cuboid) => {
                Some(facing(cuboid.axes.0[(cuboid.to_local(&other.middle()).abs() - cuboid.half).imax()]))
            }
            _other => None,
        };
        let Some(outward) = outward else { return start };
        let plane =
            self.plane(if place == 0 { outward } else { -outward }, self.cores[place].motion.spin, start);
        self.or_by_orbits(plane.follow(gaps, limit), &plane.normal, gaps, limit)
    }

    /// Goes back from where pieces are too `deep` to where they came as near as they started, though not to before their
    /// `touch`. The dips of many sweeps would otherwise add up.
    fn before_the_dip(&mut self, touch: f64, deep: Stop, leaving: Leaving) -> Stop {
        let started = self.last_at(deep.proximity.normal, leaving.distance, [touch, deep.time]);
        let Some(time) = started.filter(|_| !deep.is_bound) else { return deep };
        let proximity = Proximity {
            normal: deep.proximity.normal,
            ..self.measure(time, Some(deep.proximity.normal), None)
        };
        if proximity.distance <= self.margin + self.skin() {
            Stop { time, proximity, is_bound: false }
        } else {
            deep
        }
    }

    /// The gap is a length of the world.
    fn last_at(&self, normal: V, gap: f64, [earliest, latest]: [f64; 2]) -> Option<f64> {
        let of_cores = gap * self.pair.frame.scale + self.pair.radius();
        self.plane(normal, self.drift, latest).last_crossing([of_cores, of_cores + self.skin()], earliest)
    }

    /// Whether pieces that touch end any nearer along their normal, and as near as the whole shapes started.
    fn creeps(&mut self, touch: &Stop, leaving: Leaving) -> bool {
        let plane = self.plane(touch.proximity.normal, self.drift, touch.time);
        let started = (leaving.distance + self.pair.doubt()) * self.pair.frame.scale + self.error;
        plane.gap_at(1.0) < plane.gap_at(touch.time) - self.error
            && self.measure(1.0, Some(touch.proximity.normal), None).distance < started
    }

    /// Whether pieces that touch at some time go straight on to where they are too `deep`, and do not first part or slide.
    fn is_closing(&self, touch: f64, deep: &Stop) -> bool {
        let plane = self.plane(deep.proximity.normal, self.drift, deep.time);
        let soon = touch + SOON * (deep.time - touch);
        deep.time == touch || plane.gap_at(soon) < plane.gap_at(touch) - 0.25 * SOON * self.skin()
    }
}
