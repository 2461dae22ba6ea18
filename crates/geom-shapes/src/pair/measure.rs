//! Distance, penetration and witnesses. The cores are measured and the radii added afterwards.

use super::box_gap::{Faceted, widest_axis};
use super::{Form, Pair};
use crate::base::*;
use geom_gjk::{Descent, Gap};

/// A descent whose bounds end more than this many tolerances apart is redone exactly.
const STALLED: f64 = 4.0;

impl Pair<'_> {
    /// The gap in world space, in the order of the arguments. `meets` is the exact verdict, which the
    /// sign of the width is made to follow.
    pub fn gap(&self, meets: bool) -> Gap {
        let gap = self.grown(self.core_gap(meets && self.radius() == 0.0));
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
            _ => self.converged().1,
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
    pub(super) fn core_gap(&self, cores_meet: bool) -> Gap {
        if let Some(gap) =
            self.closed_form().or_else(|| cores_meet.then(|| self.facet_penetration()).flatten())
        {
            return gap;
        }
        let (descent, gap) = self.converged();
        if gap.width > self.tolerance() {
            return gap;
        }
        let tolerance = self.tolerance() + self.depth_tolerance();
        (!cores_meet)
            .then(|| self.facet_penetration())
            .flatten()
            .unwrap_or_else(|| descent.penetration(tolerance))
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

    /// The finished descent and the distance between the cores, which is about zero if they meet.
    #[inline(always)]
    fn converged(&self) -> (Descent<'_, Self>, Gap) {
        let mut descent = self.descent();
        descent.converge(self.tolerance());
        let mut gap = descent.separation();
        if gap.width - descent.lower_bound() > STALLED * self.tolerance() {
            let exact = (!self.is_curved() && !self.has_moved)
                .then(|| self.exact(gap.normal).separation(self.space.scale));
            // With no axis that separates, the cores are as good as touching.
            let unproven = Gap { width: if descent.lower_bound() > 0.0 { gap.width } else { 0.0 }, ..gap };
            gap = exact.flatten().unwrap_or(unproven);
        }
        (descent, gap)
    }

    /// The penetration of boxes, triangles and segments that meet.
    fn facet_penetration(&self) -> Option<Gap> {
        let (normal, width) = if let (Form::Box(a), Form::Box(b)) = (&self.a, &self.b) {
            let best = widest_axis(a, b, self.tolerance())?;
            if let Some(on_a) = best.witness(a, b, self.tolerance()) {
                return Some(Gap {
                    width: best.width,
                    normal: best.normal,
                    on_a,
                    on_b: on_a + best.normal * best.width,
                });
            }
            (best.normal, best.width)
        } else {
            let best = geom_sat::separation(&Faceted::new(&self.a)?, &Faceted::new(&self.b)?)?;
            (best.normal, best.gap)
        };
        Some(Descent::witnesses(self, &normal, -width, self.space.slack))
    }
}
