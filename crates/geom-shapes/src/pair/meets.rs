//! The general yes/no test: a filter for the two families, then the certified descent, then exact arithmetic.

use super::{Form, Pair};
use crate::base::*;

use crate::filter::rods::{self, Rod};
use crate::filter::triangles;
use geom_exact::Verdict;
use geom_gjk::Descent;

impl Pair<'_> {
    pub fn intersects(&self) -> bool {
        self.decide(&mut None)
    }

    /// The verdict. If it took a descent, that is left in `descent` for a measurement to resume.
    pub(super) fn decide<'s>(&'s self, descent: &mut Option<Descent<'s, Self>>) -> bool {
        if let Form::Flat { .. } = self.b {
            return self.meets_flat();
        }
        if let (Form::Ray(a), Form::Ray(b)) = (&self.a, &self.b) {
            return !self.lines_are_apart(a, b) && self.exact(b.start - a.start).intersects();
        }
        self.filter().or_else(|| {
            let offset = self.a.middle() - self.b.middle();
            let inner = self.a.inradius().zip(self.b.inradius()).map(|(a, b)| (offset, a + b));
            let descent = descent.insert(Descent::new(self, &-offset, self.space.slack));
            let verdict = descent.decide(self.radius() + self.touch, inner);
            if self.is_curved() {
                return verdict != Verdict::Apart;
            }
            verdict.or_else(|| {
                let has_volume = matches!(self.b, Form::Box(_) | Form::Hull { .. });
                let may_be_deep = has_volume && descent.upper_bound() <= self.space.slack;
                (may_be_deep && descent.proves_overlap())
                    || self.exact(descent.separation().normal).intersects()
            })
        })
    }

    #[inline(always)]
    pub(super) fn filter(&self) -> Verdict {
        let (radius, size, slack) = (self.radius(), self.space.size, self.space.slack);
        match (&self.a, self.a.bounded_rod(), &self.b, self.b.bounded_rod()) {
            (_, Some(a), _, Some(b)) => rods::rod_rod(&a, &b, radius, slack).verdict(),
            (Form::Point(point), _, Form::Triangle(corners), _) => {
                rods::ball_triangle(&corners.map(|corner| corner - point), radius, slack)
            }
            (Form::Point(point), _, Form::Box(cuboid), _) => {
                let local = cuboid.to_local(point);
                let between = rods::excess(&local, &cuboid.half);
                let is_deep = (local.abs() - cuboid.half).max() < -slack;
                if is_deep {
                    Verdict::Overlapping
                } else {
                    rods::certify(&between, between.dot(&between), radius, slack).verdict()
                }
            }
            (_, Some(rod), Form::Box(cuboid), _) if radius > 0.0 => {
                let local = Rod::segment(cuboid.to_local(&rod.start), cuboid.axes.to_local(&rod.edge));
                rods::rod_box(&local, &cuboid.half, radius, slack).verdict()
            }
            (Form::Point(_), _, Form::Cylinder(_) | Form::Cone(_), _) => {
                let is_near = self.closed_form().is_some_and(|gap| gap.width <= radius + self.touch + slack);

                if is_near { Verdict::Overlapping } else { Verdict::Apart }
            }
            _ if radius > 0.0 => Verdict::Unsure,
            (Form::Triangle([a, b, c]), _, Form::Triangle(other), _) => triangles::triangle_triangle(
                &[b - a, c - a],
                &other.map(|corner| corner - a),
                2.0 * size,
                slack,
            )
            .verdict(),
            (Form::Triangle(corners), _, Form::Box(cuboid), _) => triangles::triangle_box(
                &corners.map(|corner| cuboid.to_local(&corner)),
                &cuboid.half,
                2.0 * size,
                slack,
            )
            .verdict(),
            (Form::Box(a), _, Form::Box(b), _) => {
                let pair = a.paired_with(b);
                geom_sat::verdict(&pair, pair.error() + 4.0 * slack)
            }
            _ => Verdict::Unsure,
        }
    }

    /// Whether the whole lines of two rays are too far apart. No other direction can prove a miss, since
    /// it would have to be exactly across both.
    fn lines_are_apart(&self, a: &Rod, b: &Rod) -> bool {
        let across = a.edge.cross(&b.edge);
        let error = self.space.slack * a.edge.dot(&a.edge);
        (b.start - a.start).dot(&across).abs() > self.radius() * length(&across) + error
    }
}
