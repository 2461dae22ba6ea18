//! A sweep of sets with no radius, by refining a portal (after Snethen's XenoCollide).
//!
//! Seen along the motion, three vertices are found around the origin. The path of the origin then passes through their
//! triangle, which is pushed outwards until it is on the surface. A step has no nearest point to find and no branch to
//! guess, so it costs a fraction of GJK's. The proofs are the same: a plane for the time, and a simplex for the touch.

use crate::cast::{Cast, Outcome};
use crate::simplex::Simplex;
use crate::{Difference, Vertex};
use core::hint::select_unpredictable;
use geom_core::internal::tolerance::SAFE_SQUARES;
use geom_core::internal::{V, greater, sqrt};

/// A path that needs more steps than this to find a portal only grazes the outline.
const MOST_SEARCHES: usize = 12;
/// Polytopes take about four steps to push it out, and curved shapes ten to twenty.
const MOST_PUSHES: usize = 48;

/// A support plane of the difference, as the sweep meets it.
struct Plane {
    vertex: Vertex,
    /// Its unit normal, from `A` towards `B`.
    ahead: V,
    /// At the start.
    gap: f64,
    /// How fast the gap closes.
    approach: f64,
}

impl Cast {
    /// As [`run`](Self::run), for a radius of zero. It is unsure more often, and of all that start in contact.
    #[inline]
    pub fn through_portal<D: Difference + ?Sized>(&self, difference: &D, a_to_b: &V) -> Outcome {
        match self.find_portal(difference, a_to_b).and_then(|portal| self.push_out(difference, portal)) {
            Ok(outcome) | Err(outcome) => outcome,
        }
    }

    /// The plane along an axis, or the outcome if that ends the search.
    #[inline(always)]
    fn plane<D: Difference + ?Sized>(&self, difference: &D, axis: &V) -> Result<Plane, Outcome> {
        let square = axis.dot(axis);
        if !SAFE_SQUARES.contains(&square) {
            return Err(Outcome::Unsure);
        }
        let vertex = difference.support(axis);
        let ahead = axis * (1.0 / sqrt(square));
        let gap = -vertex.point.dot(&ahead);
        let approach = ahead.dot(&self.velocity);
        if gap - greater(approach, 0.0) * self.limit > self.clearance {
            return Err(Outcome::Miss);
        }
        Ok(Plane { vertex, ahead, gap, approach })
    }

    /// Three vertices that run anticlockwise about the line of the motion, through the origin.
    #[inline(always)]
    fn find_portal<D: Difference + ?Sized>(
        &self,
        difference: &D,
        a_to_b: &V,
    ) -> Result<[Vertex; 3], Outcome> {
        let velocity = &self.velocity;
        let mut a = self.plane(difference, a_to_b)?.vertex;
        let mut b = self.plane(difference, &velocity.cross(&velocity.cross(&a.point)))?.vertex;
        let turn = |from: &Vertex, to: &Vertex| from.point.cross(&to.point).dot(velocity);
        let is_clockwise = turn(&a, &b) < 0.0;
        (a, b) = select_unpredictable(is_clockwise, (b, a), (a, b));
        for _ in 0..MOST_SEARCHES {
            let c = self.plane(difference, &velocity.cross(&(b.point - a.point)))?.vertex;
            if turn(&b, &c) < 0.0 {
                a = c;
            } else if turn(&c, &a) < 0.0 {
                b = c;
            } else {
                return Ok([a, b, c]);
            }
        }
        Err(Outcome::Unsure)
    }

    #[inline(always)]
    fn push_out<D: Difference + ?Sized>(
        &self,
        difference: &D,
        mut portal: [Vertex; 3],
    ) -> Result<Outcome, Outcome> {
        for _ in 0..MOST_PUSHES {
            let [a, b, c] = [&portal[0].point, &portal[1].point, &portal[2].point];
            let Plane { vertex, ahead, gap, approach } = self.plane(difference, &(b - a).cross(&(c - a)))?;
            let to_portal = -a.dot(&ahead);
            if !(to_portal > self.clearance && approach > 0.0) {
                break;
            }
            if to_portal - gap <= 0.5 * self.tolerance {
                let time = gap / approach;
                if !(gap > self.clearance && time <= self.limit) {
                    break;
                }
                let simplex = Simplex::of_triangle(portal, &(self.velocity * time));
                if simplex.nearest.norm_squared() > self.tolerance * self.tolerance {
                    break;
                }
                return Ok(self.arrival(&simplex, time, ahead));
            }
            let side = vertex.point.cross(&self.velocity);
            let [past_a, past_b, past_c] = [a.dot(&side) > 0.0, b.dot(&side) > 0.0, c.dot(&side) > 0.0];
            let replaced = select_unpredictable(past_b & !past_a, 2, usize::from(!(past_c & !past_b)));
            portal[replaced] = vertex;
        }
        Err(Outcome::Unsure)
    }
}
