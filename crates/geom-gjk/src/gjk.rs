//! The distance iteration of Gilbert, Johnson and Keerthi.
//!
//! It keeps both bounds on the distance and reports only what they prove: running out of steps is
//! never taken for a separation. What floats cannot prove is taken up again with a precise simplex.

use crate::epa::Epa;
use crate::float_epa::{self, Exit};
use crate::simplex::Simplex;
use crate::{Difference, Proximity, Vertex};
use geom_core::internal::{V, clamp, greater, sqrt, unit};
use geom_exact::Verdict;

/// Polytopes take a handful of steps and curved shapes a few dozen.
const MAX_STEPS: u32 = 256;
/// Progress can be too small to see for a step or two before a long edge is found.
const MAX_STALLS: u32 = 6;
/// A squared distance below this fraction of the squared slack is noise, and gives no direction to go on in.
const NOISE: f64 = 1e-6;
/// A depth of this many slacks proves an overlap: the polytope's vertices and its face's plane can each be off.
const PROVEN_DEPTH: f64 = 4.0;
/// The nearest point may be this fraction of the slack from its convex combination. Placing leaves half of it unused.
const COMBINATION_ERROR: f64 = 0.25;
/// A run is accepted if its proof is within this many tolerances. It aims for one, and rounding adds about as much.
const ACCEPTED: f64 = 2.0;

/// A ball that is inside a difference.
#[derive(Debug, Clone, Copy)]
pub struct InnerBall {
    /// The centre.
    pub center: V,
    /// The radius.
    pub radius: f64,
}

/// A search for the point of `A - B` nearest the origin, which can be resumed.
#[derive(Debug)]
pub struct Gjk<'a, D: ?Sized> {
    difference: &'a D,
    simplex: Simplex,
    slack: f64,
    /// The widest gap seen on any axis, times its own magnitude, which saves a square root.
    signed_square: f64,
    axis: V,
    /// The same for the axis through the current nearest point, once that has been tried.
    latest: f64,
    least_square: f64,
    /// A support point that ended a run before it was used.
    pending: Option<Vertex>,
    steps: u32,
    stalls: u32,
}

impl<'a, D: Difference + ?Sized> Gjk<'a, D> {
    /// Starts along `a_to_b`, a guess that may be zero. Support points must be within `slack` of the truth.
    #[inline]
    pub fn new(difference: &'a D, a_to_b: &V, slack: f64) -> Self {
        let axis = if a_to_b.dot(a_to_b) > slack * slack { *a_to_b } else { V::x() };
        let first = difference.support(&axis);
        let gap = -first.point.dot(&axis);
        Self {
            difference,
            simplex: Simplex::new(first),
            slack,
            signed_square: gap * gap.abs() / axis.dot(&axis),
            axis,
            least_square: first.point.dot(&first.point),
            pending: None,
            latest: 0.0,
            steps: 0,
            stalls: 0,
        }
    }

    /// An upper bound on the distance.
    #[inline]
    pub fn upper_bound(&self) -> f64 {
        sqrt(self.square())
    }

    /// A lower bound on the distance.
    #[inline]
    pub fn lower_bound(&self) -> f64 {
        sqrt(greater(self.signed_square, 0.0))
    }

    #[inline(always)]
    fn square(&self) -> f64 {
        self.simplex.nearest.dot(&self.simplex.nearest)
    }

    /// Steps until `is_done` holds or nothing more can be learnt.
    #[inline(always)]
    fn run(&mut self, mut is_done: impl FnMut(&Self) -> bool) {
        let noise = self.slack * self.slack * NOISE;
        while !is_done(self) && self.square() > noise && self.steps < MAX_STEPS && self.stalls < MAX_STALLS {
            let vertex = self.probe();
            if self.latest > 0.0 && is_done(self) {
                self.pending = Some(vertex);
                return;
            }
            self.take(vertex);
        }
    }

    /// The support point towards the origin from the nearest point. Its gap raises the lower bound.
    #[inline(always)]
    fn probe(&mut self) -> Vertex {
        let axis = -self.simplex.nearest;
        let vertex = self.difference.support(&axis);
        let gap = -vertex.point.dot(&axis);
        self.latest = gap * gap.abs() / self.square();
        let is_wider = self.latest > self.signed_square;
        self.signed_square = greater(self.latest, self.signed_square);
        self.stalls *= u32::from(!is_wider);
        self.axis = *core::hint::select_unpredictable(is_wider, &axis, &self.axis);
        vertex
    }

    #[inline(always)]
    fn take(&mut self, vertex: Vertex) {
        self.simplex.add(vertex, self.slack);
        self.steps += 1;
        self.latest = 0.0;
        self.stalls = if self.square() < self.least_square { 0 } else { self.stalls + 1 };
        self.least_square = self.least_square.min(self.square());
    }

    /// The axis from `A` to `B` with the widest gap so far. It may have any length.
    #[inline]
    pub fn widest_axis(&self) -> &V {
        &self.axis
    }

    /// Steps until the bounds are within `tolerance`, as far as floats get.
    #[inline]
    pub fn approach(&mut self, tolerance: f64) {
        self.approach_until(|lower, upper| upper - lower <= tolerance);
    }

    /// The same until any test of the lower and the upper bound holds.
    #[inline]
    pub fn approach_until(&mut self, is_done: impl Fn(f64, f64) -> bool) {
        self.run(|this| is_done(this.lower_bound(), this.upper_bound()));
    }

    /// Whether the sets come within `radius` of each other, as far as floats can prove it.
    ///
    /// The cone from the nearest point to `inner` is inside the difference too, and usually holds the origin
    /// some steps before a tetrahedron does.
    #[inline]
    pub fn decide(&mut self, radius: f64, inner: Option<InnerBall>) -> Verdict {
        let (far, near) = (radius + self.slack, radius - self.slack);
        let is_within = |point: &V, reach: f64| point.dot(point) < reach * reach.abs();
        let mut verdict = Verdict::Unsure;
        self.run(|this| {
            let nearest = &this.simplex.nearest;
            let is_in_cone = |InnerBall { center, radius: size }| {
                let edge = center - nearest;
                let along =
                    clamp(-nearest.dot(&edge) / greater(edge.dot(&edge) - size * size, 0.0), 0.0, 1.0);
                is_within(&(nearest + edge * along), along * size + near - this.slack)
            };
            if this.signed_square > far * far {
                verdict = Verdict::Apart;
            } else if this.simplex.encloses_origin()
                | is_within(nearest, near)
                | inner.is_some_and(is_in_cone)
            {
                verdict = Verdict::Overlapping;
            }
            verdict != Verdict::Unsure
        });
        if verdict == Verdict::Overlapping && !self.is_upper_bound_proven() {
            Verdict::Unsure
        } else {
            verdict
        }
    }

    /// The vertices of the simplex so far.
    #[inline]
    pub fn vertices(&self) -> &[Vertex] {
        self.simplex.vertices()
    }

    /// Whether the nearest point so far is a point of the difference, but for a part of the slack.
    #[inline]
    pub fn is_upper_bound_proven(&self) -> bool {
        self.simplex.encloses_origin() || self.simplex.is_combination(COMBINATION_ERROR * self.slack)
    }

    /// Whether the origin is certainly inside. Symmetric pairs put it on a face of every simplex, where
    /// [`decide`](Self::decide) cannot see that.
    pub fn proves_overlap(&self) -> bool {
        let enough = PROVEN_DEPTH * self.slack;
        let may_be_deep = self.signed_square < -enough * enough;
        may_be_deep
            && Epa::search(self.difference, self.simplex.vertices(), enough, enough).lower_bound > enough
    }

    /// Steps until the distance is at most `tolerance`, or is proven to twice that: the nearest
    /// point is a convex combination, and the sets are as far apart along its direction.
    #[inline]
    pub fn converge(&mut self, tolerance: f64) {
        self.converge_within(tolerance, f64::INFINITY);
    }

    /// The same, unless the sets turn out to be more than `reach` apart. It then stops there.
    #[inline]
    pub fn converge_within(&mut self, tolerance: f64, reach: f64) {
        let is_beyond = |this: &Self| this.signed_square > reach * reach;
        // Ending on the latest axis, not the best one, keeps the normal along the line between the witnesses.
        let is_done = |this: &Self| this.upper_bound() - sqrt(greater(this.latest, 0.0)) <= tolerance;
        if let Some(vertex) = self.pending.filter(|_| !is_done(self)) {
            self.pending = None;
            self.take(vertex);
        }
        self.run(|this| is_done(this) | is_beyond(this));
        if is_beyond(self) || self.simplex.encloses_origin() {
            return;
        }
        let has_bounds = self.pending.is_some() || self.upper_bound() <= tolerance;
        if !(has_bounds && self.simplex.is_combination(ACCEPTED * tolerance)) {
            self.refine(tolerance);
        } else if self.pending.is_some() {
            self.axis = -self.simplex.nearest;
        }
    }

    /// Goes on with a precise simplex. Each step then gets strictly nearer, so it ends on any polytope.
    #[cold]
    fn refine(&mut self, tolerance: f64) {
        self.pending = None;
        self.simplex.mend();
        for _ in 0..MAX_STEPS {
            if self.upper_bound() <= tolerance {
                return;
            }
            let vertex = self.probe();
            let gap = sqrt(self.latest.abs()).copysign(self.latest);
            if self.upper_bound() - gap <= ACCEPTED * tolerance || !self.simplex.solve_precisely(Some(vertex))
            {
                self.axis = -self.simplex.nearest;
                return;
            }
        }
    }

    /// The proximity of sets that are apart. For sets that meet, only its distance of about zero means anything.
    #[inline(always)]
    pub fn separation(&self) -> Proximity {
        let on_a = self.simplex.witness();
        let normal = unit(&self.axis).unwrap_or(V::x());
        Proximity { distance: self.upper_bound(), normal, on_a, on_b: on_a - self.simplex.nearest }
    }

    /// Converges, and gives the proximity. For sets that meet, both witnesses are a common point.
    pub fn nearest_points(&mut self, tolerance: f64) -> Proximity {
        self.converge(tolerance);
        if self.simplex.encloses_origin() {
            self.simplex.weigh_enclosure();
            if !self.simplex.is_combination(ACCEPTED * tolerance) {
                self.simplex.mend();
            }
        }
        self.separation()
    }

    /// The proximity of sets that touch or overlap, to `tolerance`.
    pub fn penetration(&self, tolerance: f64) -> Proximity {
        let (normal, depth, witness) = match self.exit(ACCEPTED * tolerance, tolerance) {
            Some(exit) => (exit.normal, exit.depth, exit.witness),
            None => {
                let found = Epa::search(self.difference, self.simplex.vertices(), tolerance, f64::INFINITY);
                (found.normal, found.depth, found.witness)
            }
        };
        match witness {
            Some(on_a) => Proximity { distance: -depth, normal, on_a, on_b: on_a - normal * depth },
            None => Self::witnesses(self.difference, &normal, depth, self.slack, tolerance),
        }
    }

    /// The same with a depth that may fall `shortfall` short of the overlap along its normal. The witnesses still hold
    /// to `tolerance`.
    pub fn rough_penetration(&self, tolerance: f64, shortfall: f64) -> Proximity {
        match self.exit(shortfall, tolerance) {
            Some(Exit { normal, lower_bound, witness: Some(on_a), .. }) => {
                Proximity { distance: -lower_bound, normal, on_a, on_b: on_a - normal * lower_bound }
            }
            Some(_) | None => self.penetration(tolerance),
        }
    }

    fn exit(&self, tolerance: f64, mismatch: f64) -> Option<Exit> {
        float_epa::search(self.difference, self.simplex.vertices().try_into().ok()?, tolerance, mismatch)
    }

    /// Finds where the sets touch once `B` is moved by `normal * depth`.
    pub fn witnesses(difference: &D, normal: &V, depth: f64, slack: f64, tolerance: f64) -> Proximity {
        let shift = normal * depth;
        let moved = |direction: &V| {
            let vertex = difference.support(direction);
            Vertex { point: vertex.point - shift, ..vertex }
        };

        let Proximity { on_a, on_b, .. } = Gjk::new(&moved, normal, slack).nearest_points(tolerance);
        Proximity { distance: -depth, normal: *normal, on_a, on_b: on_b - shift }
    }
}
