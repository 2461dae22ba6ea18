//! Distance, penetration and witnesses. The cores are measured and the radii added afterwards.

use super::box_gap::{Faceted, widest_axis};
use super::{Form, Pair};
use crate::base::*;
use geom_gjk::{Descent, Gap};

/// A descent whose bounds end more than this many tolerances apart is redone exactly.
const STALLED: f64 = 4.0;

impl Pair<'_> {
    /// The gap in world space, in the order of the arguments, if `is_wanted` says so given the verdict.
    /// The width is positive exactly when the pieces are apart. `known` is the verdict, if there is one yet.
    #[inline(always)]
    pub fn gap_if(&self, known: Option<bool>, is_wanted: impl FnOnce(bool) -> bool) -> Option<Gap> {
        let mut descent = None;
        let meets = known.unwrap_or_else(|| self.decide(&mut descent));
        is_wanted(meets).then(|| self.resume(meets, &mut descent))
    }

    /// The same, for pieces whose verdict is known.
    pub fn gap(&self, meets: bool) -> Gap {
        self.resume(meets, &mut None)
    }

    fn resume<'s>(&'s self, meets: bool, descent: &mut Option<Descent<'s, Self>>) -> Gap {
        let gap = self.grown(self.core_gap(meets && self.radius() == 0.0, descent));
        let mut gap = self.gap_to_world(&gap);
        if gap.width == f64::NEG_INFINITY && self.flat_gap().is_some_and(|gap| gap.width.is_infinite()) {
            gap.on_a = self.common_point();
            gap.on_b = gap.on_a;
        } else {
            gap.width =
                if meets { clamp(gap.width, -f64::MAX, 0.0) } else { clamp(gap.width, 5e-324, f64::MAX) };
        }
        gap
    }

    /// A world point in both of two pieces that meet.
    pub fn common_point(&self) -> V {
        let is_flat_or_rods = matches!(self.b, Form::Flat { .. }) || self.b.rod().is_some();
        let gap = match self.closed_form() {
            Some(gap) if gap.width > 0.0 || is_flat_or_rods => gap,
            _ if matches!(self.a, Form::Point(_)) && self.radius() == 0.0 => {
                return self.space.point_to_world(&self.a.middle());
            }
            Some(gap) if matches!(self.a, Form::Point(_)) => Gap { width: 0.0, ..gap },
            _ => {
                self.converge(&mut Descent::new(self, &(self.b.middle() - self.a.middle()), self.space.slack))
            }
        };
        if let Some(point) = (gap.width <= 0.0).then(|| self.point_in_flat()).flatten() {
            return point;
        }
        // Midway through the stretch between the cores that is within both radii.
        let along = 0.5 * (greater(gap.width - self.radii[1], 0.0) + lesser(gap.width, self.radii[0]));
        self.space.point_to_world(&(gap.on_a + gap.normal * along))
    }

    #[inline(always)]
    pub(super) fn grown(&self, core: Gap) -> Gap {
        let (on_a, on_b) = (core.on_a + core.normal * self.radii[0], core.on_b - core.normal * self.radii[1]);
        Gap { width: core.width - self.radius(), on_a, on_b, ..core }
    }

    #[inline(always)]
    pub(super) fn gap_to_world(&self, gap: &Gap) -> Gap {
        let (on_a, on_b) = (self.space.point_to_world(&gap.on_a), self.space.point_to_world(&gap.on_b));
        let gap = Gap { width: gap.width / self.space.scale, normal: gap.normal, on_a, on_b };
        if self.is_swapped { gap.flipped() } else { gap }
    }

    /// `cores_meet` may be false when they do meet; it only saves time.
    pub(super) fn core_gap<'s>(&'s self, cores_meet: bool, descent: &mut Option<Descent<'s, Self>>) -> Gap {
        if let Some(gap) =
            self.closed_form().or_else(|| cores_meet.then(|| self.facet_penetration()).flatten())
        {
            return gap;
        }
        let gap = self.iterated_gap(descent);
        let Some(descent) = descent.as_ref().filter(|_| gap.width <= self.tolerance()) else { return gap };
        let tolerance = self.tolerance() + self.depth_tolerance();
        (!cores_meet)
            .then(|| self.facet_penetration())
            .flatten()
            .unwrap_or_else(|| descent.penetration(tolerance))
    }

    /// The gap between cores that have no closed form. If it took a descent, it is about zero for cores
    /// that overlap.
    pub(super) fn iterated_gap<'s>(&'s self, descent: &mut Option<Descent<'s, Self>>) -> Gap {
        let mut start = self.b.middle() - self.a.middle();
        // The widest axis of boxes that are apart is their distance, if its witnesses are on both.
        if let (Form::Box(a), Form::Box(b)) = (&self.a, &self.b)
            && let Some(best) = widest_axis(a, b, self.tolerance())
        {
            if let Some(gap) = best.gap(a, b, self.tolerance()) {
                return gap;
            }
            start = best.normal;
        }
        self.converge(descent.get_or_insert_with(|| Descent::new(self, &start, self.space.slack)))
    }

    fn depth_tolerance(&self) -> f64 {
        let curved = self.pieces.iter().filter(|piece| piece.core.is_curved());
        curved
            .map(|piece| {
                tolerance::CURVED_DEPTH
                    * lesser(piece.core.anchor_and_reach().1 * self.space.scale, self.space.size)
            })
            .sum()
    }

    /// The distance between the cores, which is about zero if they meet.
    fn converge(&self, descent: &mut Descent<'_, Self>) -> Gap {
        descent.converge(self.tolerance());
        let mut gap = descent.separation();
        if gap.width - descent.lower_bound() > STALLED * self.tolerance() {
            let exact = (!self.is_curved() && !self.has_moved)
                .then(|| self.exact(gap.normal).separation(self.space.scale));
            // With no axis that separates, the cores are as good as touching.
            let unproven = Gap { width: if descent.lower_bound() > 0.0 { gap.width } else { 0.0 }, ..gap };
            gap = exact.flatten().unwrap_or(unproven);
        }
        gap
    }

    /// The penetration of boxes, triangles and segments that meet.
    pub(super) fn facet_penetration(&self) -> Option<Gap> {
        let (normal, width) = if let (Form::Box(a), Form::Box(b)) = (&self.a, &self.b) {
            let best = widest_axis(a, b, self.tolerance())?;
            if let Some(gap) = best.gap(a, b, self.tolerance()) {
                return Some(gap);
            }
            (best.normal, best.width)
        } else {
            let best = geom_sat::separation(&Faceted::new(&self.a)?, &Faceted::new(&self.b)?)?;
            (best.normal, best.gap)
        };
        Some(Descent::witnesses(self, &normal, -width, self.space.slack))
    }
}
