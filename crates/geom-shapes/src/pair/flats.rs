//! Anything against a plane or a half-space, which is always the second of the pair.

use super::{Form, Pair};
use crate::base::*;
use crate::exact::flats::{self, AgainstFlat};
use crate::piece::Core;
use geom_gjk::Gap;

/// The first core's extent along the flat's normal.
struct Profile {
    normal: V,
    /// The lowest and the highest point, not counting endless directions.
    ends: [V; 2],
    /// How far the lowest point is above the flat, and the highest below it: −∞ where the core has no
    /// end, and for the far side of a half-space.
    clearances: [f64; 2],
}

impl Pair<'_> {
    #[inline(always)]
    fn profile(&self) -> Option<Profile> {
        let (Form::Flat { point, normal, is_solid }, Core::Flat { normal: exact_normal, .. }) =
            (&self.b, &self.pieces[1].core)
        else {
            return None;
        };
        let ends = match &self.a {
            Form::Ray(rod) => [rod.start; 2],
            form if *is_solid => [form.support(&-normal); 2],
            form => [form.support(&-normal), form.support(normal)],
        };
        let [no_bottom, no_top] = flats::endless(&self.pieces[0].core, exact_normal);
        let clearance = |is_endless: bool, height: f64| if is_endless { f64::NEG_INFINITY } else { height };
        let clearances = [
            clearance(no_bottom, normal.dot(&(ends[0] - point))),
            clearance(no_top || *is_solid, normal.dot(&(point - ends[1]))),
        ];
        Some(Profile { normal: *normal, ends, clearances })
    }

    pub(super) fn meets_flat(&self) -> bool {
        let (Some(profile), Core::Flat { point, normal, .. }) = (self.profile(), &self.pieces[1].core) else {
            return false;
        };
        let gaps = profile.clearances.map(|clearance| clearance - self.radius());
        if greater(gaps[0], gaps[1]) > self.space.slack + self.touch {
            return false;
        }
        let known = gaps.map(|gap| gap < -self.space.slack);
        self.is_curved()
            || known == [true; 2]
            || geom_exact::evaluate(&AgainstFlat {
                piece: self.pieces[0],
                point,
                normal,
                flat_radii: self.pieces[1].radii,
                known,
            })
    }

    /// The gap between the cores. If it is −∞, the witnesses mean nothing.
    #[inline]
    pub(super) fn flat_gap(&self) -> Option<Gap> {
        let Profile { normal, ends, clearances } = self.profile()?;
        let side = usize::from(clearances[1] > clearances[0]);
        let (width, normal, on_a) = (clearances[side], [-normal, normal][side], ends[side]);
        Some(Gap { width, normal, on_a, on_b: if width.is_finite() { on_a + normal * width } else { on_a } })
    }

    /// A world point in both cores, if the second is a flat and they overlap.
    pub(super) fn point_in_flat(&self) -> Option<V> {
        let (Profile { normal: up, ends, clearances }, Core::Flat { point, normal, is_solid }) =
            (self.profile()?, &self.pieces[1].core)
        else {
            return None;
        };
        let is_endless = flats::endless(&self.pieces[0].core, normal).contains(&true);
        let is_inside = |own: &V| *is_solid && flats::slope(point, own, normal).is_le();
        Some(match &self.pieces[0].core {
            Core::Ray { origin: own, .. } | Core::Flat { point: own, .. }
                if !is_endless || is_inside(own) =>
            {
                *own
            }
            Core::Ray { origin, direction, .. } => flats::crossing(origin, direction, point, normal).1,
            Core::Flat { normal: own, .. } if flats::are_parallel(own, normal) => *point,
            Core::Flat { point: own_point, normal: own, .. } => {
                flats::common_line(own_point, own, point, normal)[0]
            }
            _ if *is_solid => self.space.point_to_world(&ends[0]),
            _ => {
                let crossing =
                    ends[0].lerp(&ends[1], clamp(clearances[0] / (clearances[0] + clearances[1]), 0.0, 1.0));
                self.space.point_to_world(&(crossing - up * up.dot(&(crossing - self.b.middle()))))
            }
        })
    }
}
