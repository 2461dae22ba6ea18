//! A short translation that frees two whole shapes.
//!
//! The translations at which they meet are a union of convex sets, one for each pair of pieces. A ray from the origin
//! leaves it at a plane, and the nearest point beyond the planes so far gives the next ray, as in Je, Tang, Lee, Lee
//! and Kim's PolyDepth. It ends at a local minimum, so it is run from several starts.

use super::planes::{Plane, Planes, SAME_PLANE, nearest_beyond};
use super::side::LEVEL;
use super::touch::Judge;
use crate::parts::intersects::do_meet;
use crate::parts::name::PartName;
use crate::parts::roots::Roots;
use crate::parts::walk::SearchLimit;
use core::ops::ControlFlow::Continue;
use geom_convex::Proximity;
use geom_convex::sweep::{FirstContact, LinearSweep};
use geom_core::internal::{V, length, lesser, unit};
use geom_core::{Real, SweepOptions};

/// A ray stops this share of the first guess short of touching. Shapes that touch have no one normal.
const SKIN: f64 = 1e-3;
/// Polytopes need two or three rays, and a curved shape a few more.
const MAX_RAYS: usize = 12;
/// From the rounding of a shape to far beyond its size.
const MAX_DOUBLINGS: usize = 64;
/// A ray is first tried this much farther than it is expected to need.
const OVERSHOOT: f64 = 1.05;
/// A start is worth following if it is free within this many times the best so far, as one 60° off the best would be,
const PROMISING: f64 = 2.0;
/// and is farther than this cosine, 18°, from the best and from every earlier start.
const SAME_START: f64 = 0.95;
/// While the best is over this many times the guess, which is about a lower bound, it may be far too long.
const DOUBTFUL: f64 = 3.0;
/// Then starts are tried that are only 2.6° apart. A thin body can have that narrow a way out.
const SAME_START_IN_DOUBT: f64 = 0.999;
/// Two pieces are met at once if their times differ by less than this share of the skin.
const AT_ONCE: f64 = 1e-3;

pub(super) struct Escape {
    /// Of the second shape.
    pub translation: V,
    /// What it then rests against.
    pub planes: Planes,
}

impl Escape {
    /// The planes of a hollow can lead to a place that is farther than one that was passed on the way.
    fn or_shorter(self, passed: Option<Self>, by: f64) -> Self {
        passed.filter(|passed| length(&passed.translation) + by < length(&self.translation)).unwrap_or(self)
    }
}

pub(super) struct Search<'a, T: Real> {
    pub roots: &'a Roots<'a, T>,
    /// A positive length that the escape is not much shorter than.
    pub guess: f64,
    /// How far a distance can be from the truth.
    pub noise: f64,
    /// How far the second shape may move along a unit vector.
    pub reach: &'a dyn Fn(&V) -> f64,
}

/// Where a way back from a free place ends, a skin beyond its plane.
struct Exit {
    free: V,
    translation: V,
    plane: Plane,
}

impl<T: Real> Search<'_, T> {
    /// The shortest escape that is found from some unit vectors. The `spares` are tried only while that is in doubt.
    pub fn shortest(&self, starts: &[V], spares: &[V]) -> Option<Escape> {
        let mut best: Option<Escape> = None;
        for (place, start) in starts.iter().chain(spares).enumerate() {
            let shortest = best.as_ref().map_or(f64::INFINITY, |best| length(&best.translation));
            let is_in_doubt = shortest > DOUBTFUL * self.guess;
            if place >= starts.len() && !is_in_doubt {
                break;
            }
            let heading = best.as_ref().and_then(|best| unit(&best.translation));
            let same = if is_in_doubt { SAME_START_IN_DOUBT } else { SAME_START };
            if starts.iter().take(place).chain(&heading).any(|earlier| earlier.dot(start) > same) {
                continue;
            }
            if let Some(found) = self.descend(&(start * self.guess), PROMISING * shortest)
                && length(&found.translation) < shortest * (1.0 - SAME_PLANE)
            {
                best = Some(found);
            }
        }
        best
    }

    fn skin(&self) -> f64 {
        SKIN * self.guess + self.noise
    }

    /// Follows rays from one through `goal`. None goes beyond `limit`.
    fn descend(&self, goal: &V, limit: f64) -> Option<Escape> {
        let mut goal = *goal;
        let mut planes = Planes::new();
        let mut best: Option<Escape> = None;
        let mut next_exit = self.first_exit(&goal, limit);
        for _ in 0..MAX_RAYS {
            let Some(Exit { free, translation, plane }) = next_exit else { break };
            let tolerance = SAME_PLANE * length(&translation) + self.noise;
            let clearance = plane.normal.dot(&goal) - plane.depth - self.skin();
            if !planes.is_empty() && clearance.abs() <= tolerance {
                if let [only] = &mut planes[..] {
                    *only = plane;
                }
                return Some(Escape { translation, planes }.or_shorter(best, self.skin()));
            }
            if best.as_ref().is_none_or(|best| length(&translation) < length(&best.translation)) {
                best = Some(Escape { translation, planes: [plane].into_iter().collect() });
            }
            // Around a convex corner any one plane frees the shape. In a hollow it must pass them all.
            if clearance > 0.0 {
                planes.clear();
            }
            let Some(next) = nearest_beyond(&mut planes, plane, self.skin()) else { break };
            if length(&(next - translation)) <= tolerance {
                return Some(Escape { translation, planes }.or_shorter(best, self.skin()));
            }
            goal = next;
            next_exit = self.next_exit(&free, &goal);
        }
        best
    }

    /// Goes out through `goal` until the shapes are apart, and then back until they nearly touch.
    fn first_exit(&self, goal: &V, limit: f64) -> Option<Exit> {
        let heading = unit(goal)?;
        let limit = lesser(limit, (self.reach)(&heading) + 2.0 * self.skin());
        let mut distance = lesser(length(goal) * OVERSHOOT, limit);
        for _ in 0..MAX_DOUBLINGS {
            if !self.roots.with_nodes_apart(&(heading * distance), do_meet)? {
                return self.way_back(&(heading * distance), &V::zeros());
            }
            if !(distance < limit) {
                break;
            }
            distance = lesser(2.0 * distance, limit);
        }
        None
    }

    /// Comes back through `goal` if the shapes are apart beyond it. Otherwise a wall is in the way, which the ray
    /// might only run along, so it is approached from the last place that was `free`.
    fn next_exit(&self, free: &V, goal: &V) -> Option<Exit> {
        if !(length(goal) <= (self.reach)(&unit(goal)?) + 2.0 * self.skin()) {
            return None;
        }
        let beyond = goal * OVERSHOOT;
        if self.roots.with_nodes_apart(&beyond, do_meet)? {
            self.way_back(free, goal)
        } else {
            self.way_back(&beyond, &V::zeros())
        }
    }

    fn way_back(&self, free: &V, towards: &V) -> Option<Exit> {
        // It is the first shape that moves, so the other way.
        let way = free - towards;
        let sweep = LinearSweep::new(&way, SweepOptions::default().with_margin(self.skin()))?;
        let limit = SearchLimit::along(&sweep);
        let at_once = AT_ONCE * self.skin() / length(&way);
        let mut first: Option<(FirstContact, [PartName; 2])> = None;
        let mut first_at_a_back = f64::INFINITY;
        let _ = self.roots.with_nodes_apart(free, |nodes| {
            let judge = Judge::new(nodes);
            limit.pieces(nodes, &mut |leaves| {
                let [a, b] = leaves.pieces();
                let Some(mut found) = sweep.first_contact(a, b, &|| None, limit.get()) else {
                    return Continue(());
                };
                let order = |found: &FirstContact, parts| (found.time, found.proximity.distance, parts);
                if leaves.is_at_a_back(&found.proximity.normal) {
                    // On a sharp ridge, the same point is at the front of the next facet.
                    first_at_a_back = lesser(first_at_a_back, found.time);
                    limit.lower_to(found.time + at_once);
                } else if first
                    .is_none_or(|(first, parts)| order(&found, leaves.parts()) < order(&first, parts))
                {
                    // The skin is thin enough to feel the steps that rounding leaves between parts.
                    let pair = leaves.pair();
                    let mut unmoved =
                        Proximity { on_a: found.proximity.on_a - way * found.time, ..found.proximity };
                    unmoved.normal =
                        judge.ruling(leaves, &pair, &unmoved).replacement().unwrap_or(unmoved.normal);
                    found.proximity.normal = judge.on_a_face(leaves, &pair, &unmoved, LEVEL).normal;
                    first = Some((found, leaves.parts()));
                    limit.lower_to(found.time);
                }
                Continue(())
            })
        })?;
        let (FirstContact { time, proximity }, parts) =
            first.filter(|(first, _)| first.time <= first_at_a_back + at_once)?;
        let translation = free - way * time;
        let depth = proximity.normal.dot(&translation) - proximity.distance;
        Some(Exit { free: *free, translation, plane: Plane { normal: proximity.normal, depth, parts } })
    }
}
