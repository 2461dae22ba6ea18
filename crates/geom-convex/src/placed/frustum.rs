use crate::filter::spans::LineSpan;
use crate::piece::Profile;
use geom_core::internal::{V, clamp, greater, length, lesser, perpendicular, reject, sqrt, unit};
use geom_gjk::Proximity;
use nalgebra::Vector2;

/// A vector whose sine with the axis is below this, about 45ε, is along it: the rest of it is rounding.
const ALONG_AXIS: f64 = 1e-14;
/// The square of [`ALONG_AXIS`].
const ALONG_AXIS_SQUARED: f64 = 1e-28;
/// From this share of its offset on, rounding turns the way from a point to a cylinder by only a few dozen ε.
const AFAR: f64 = 1.0 / 16.0;

/// A solid of revolution from `base` to a top that is `height` along the unit `axis`.
#[derive(Clone, Copy)]
pub struct Frustum {
    pub base: V,
    pub axis: V,
    pub height: f64,
    pub radius: f64,
    pub profile: Profile,
}

/// The base, the mantle or the top of a frustum, as a point in the plane of its profile sees it.
#[derive(Clone, Copy)]
struct ProfileSide {
    outward: Vector2<f64>,
    /// How far the point is in front of the side's line.
    height: f64,
    /// The end of the side that is nearer to the point.
    corner: Vector2<f64>,
    is_past_corner: bool,
}

/// The point of a profile that is nearest to another in its plane.
struct Foot {
    /// Negative inside.
    distance: f64,
    point: Vector2<f64>,
    outward: Vector2<f64>,
}

impl Frustum {
    #[inline(always)]
    pub fn top_radius(&self) -> f64 {
        self.radius * self.profile.narrowing()
    }

    #[inline(always)]
    pub fn axis_span(&self) -> LineSpan {
        LineSpan::segment(self.base, self.axis * self.height)
    }

    /// The offset from the base's centre to its rim, farthest along `direction`.
    #[inline(always)]
    pub fn rim(&self, direction: &V) -> V {
        let radial = self.axis.cross(&direction.cross(&self.axis));
        let square = radial.dot(&radial);
        if square > ALONG_AXIS_SQUARED * direction.dot(direction) {
            radial * (self.radius / sqrt(square))
        } else {
            V::zeros()
        }
    }

    #[inline(always)]
    pub fn support(&self, direction: &V) -> V {
        let rim = self.rim(direction);
        match self.profile {
            Profile::Cylinder => {
                let rise = 0.5 * (self.height + self.height.copysign(self.axis.dot(direction)));
                self.base + self.axis * rise + rim
            }
            Profile::Cone => self.farther(rim, self.axis * self.height, direction),
            Profile::Taper(share) => self.farther(rim, self.axis * self.height + rim * share, direction),
            Profile::Drop => self.farther(self.on_ball(direction), self.axis * self.height, direction),
        }
    }

    /// The lower and the upper corner of its bounds, if it is no drop. Those of its two discs hold it.
    #[inline(always)]
    pub fn extent(&self) -> [V; 2] {
        let squares = self.axis.component_mul(&self.axis);
        let sines = (squares.yzx() + squares.zxy()).map(sqrt);
        let top = self.base + self.axis * self.height;
        let (at_base, at_top) = (sines * self.radius, sines * self.top_radius());
        [(self.base - at_base).inf(&(top - at_top)), (self.base + at_base).sup(&(top + at_top))]
    }

    /// Of two points at these offsets, one at the base and one at the top.
    #[inline(always)]
    fn farther(&self, at_base: V, at_top: V, direction: &V) -> V {
        self.base + if at_top.dot(direction) > at_base.dot(direction) { at_top } else { at_base }
    }

    /// The offset from a drop's centre to its ball, farthest along `direction`.
    #[inline]
    pub fn on_ball(&self, direction: &V) -> V {
        unit(direction).unwrap_or_default() * self.radius
    }

    /// The mantle's outward normal, as a part away from the axis and a part along it.
    #[inline]
    pub fn slant(&self) -> Vector2<f64> {
        if self.profile == Profile::Drop {
            let sine = lesser(self.radius / self.height, 1.0);
            return Vector2::new(sqrt((1.0 - sine) * (1.0 + sine)), sine);
        }
        unit(&V::new(self.height, self.radius - self.top_radius(), 0.0)).unwrap_or(V::x()).xy()
    }

    /// The radius of a ball about the middle of the axis that is inside.
    #[inline(always)]
    pub fn inradius(&self) -> f64 {
        match self.profile {
            Profile::Cylinder => lesser(self.radius, 0.5 * self.height),
            // The mantle is rh / 2√(r² + h²) away, which is at least the lesser of the two over √8. The others hold a cone.
            Profile::Cone | Profile::Taper(_) | Profile::Drop => lesser(self.radius, self.height) / 3.0,
        }
    }

    /// How far a point is inside. It is negative outside.
    #[inline]
    pub fn clearance(&self, point: &V) -> f64 {
        let offset = point - self.base;
        let rise = offset.dot(&self.axis);
        let inside_rim = self.radius - (offset - self.axis * rise).norm();
        let under_top = match self.profile {
            Profile::Cylinder => lesser(inside_rim, self.height - rise),
            Profile::Cone => {
                (inside_rim * self.height - rise * self.radius)
                    / Vector2::new(self.height, self.radius).norm()
            }
            Profile::Taper(_) => {
                lesser(self.slant().dot(&Vector2::new(inside_rim, -rise)), self.height - rise)
            }
            Profile::Drop => return -self.proximity_from(point).distance,
        };
        lesser(under_top, rise)
    }

    /// From a point to a cylinder, if it is at least a share of its offset away, so that plain formulas keep its digits.
    #[inline(always)]
    pub fn proximity_from_afar(&self, point: &V) -> Option<Proximity> {
        let offset = point - self.base;
        let rise = offset.dot(&self.axis);
        let radial = offset - self.axis * rise;
        let from_axis = radial.norm();
        let past_rim = greater(from_axis - self.radius, 0.0);
        let past_end = rise - clamp(rise, 0.0, self.height);
        let square = past_rim * past_rim + past_end * past_end;
        if !(self.profile == Profile::Cylinder && square > AFAR * AFAR * offset.norm_squared()) {
            return None;
        }
        let distance = sqrt(square);
        let away = radial * (past_rim / greater(from_axis, f64::MIN_POSITIVE)) + self.axis * past_end;
        Some(Proximity { distance, normal: away / -distance, on_a: *point, on_b: point - away })
    }

    /// From a point to the surface, found in the plane through the point and the axis.
    pub fn proximity_from(&self, point: &V) -> Proximity {
        let offset = point - self.base;
        let radial = unit(&reject(&reject(&offset, &self.axis), &self.axis))
            .filter(|radial| radial.dot(&self.axis).abs() < ALONG_AXIS)
            .unwrap_or_else(|| perpendicular(&self.axis));
        let at = Vector2::new(greater(offset.dot(&radial), 0.0), offset.dot(&self.axis));
        let Foot { distance, point: nearest, outward } =
            if self.profile == Profile::Drop { self.foot_on_drop(at) } else { self.foot_on_sides(at) };
        let lifted = |v: Vector2<f64>| radial * v.x + self.axis * v.y;
        Proximity {
            distance,
            // The radial direction is at a right angle to the axis only to within `ALONG_AXIS`.
            normal: -lifted(outward).normalize(),
            on_a: *point,
            on_b: self.base + lifted(nearest),
        }
    }

    #[inline(always)]
    fn foot_on_sides(&self, at: Vector2<f64>) -> Foot {
        let sides = self.sides(at);
        let is_inside = sides.clone().all(|side| side.height <= 0.0);
        let mut nearest = Foot { distance: f64::INFINITY, point: Vector2::zeros(), outward: -Vector2::y() };
        // Of two sides equally near, as on a disc, the one that the point is in front of counts.
        for ProfileSide { outward, height, corner, is_past_corner } in
            sides.filter(|side| is_inside || side.height > 0.0)
        {
            let away = (at - corner).push(0.0);
            let candidate = match unit(&away).filter(|_| is_past_corner && !is_inside) {
                Some(direction) => Foot { distance: length(&away), point: corner, outward: direction.xy() },
                None => Foot { distance: height.abs(), point: at - outward * height, outward },
            };
            if candidate.distance < nearest.distance {
                nearest = candidate;
            }
        }
        Foot { distance: if is_inside { -nearest.distance } else { nearest.distance }, ..nearest }
    }

    fn foot_on_drop(&self, at: Vector2<f64>) -> Foot {
        let slant = self.slant();
        let apex = Vector2::new(0.0, self.height);
        let up_mantle = Vector2::new(-slant.y, slant.x);
        let on_ball = |center: Vector2<f64>, radius: f64| {
            let away = (at - center).push(0.0);
            let outward = unit(&away).map_or(slant, |away| away.xy());
            Foot { distance: length(&away) - radius, point: center + outward * radius, outward }
        };
        if at.dot(&up_mantle) <= 0.0 {
            on_ball(Vector2::zeros(), self.radius)
        } else if (at - apex).dot(&up_mantle) >= 0.0 {
            on_ball(apex, 0.0)
        } else {
            let distance = at.dot(&slant) - self.radius;
            Foot { distance, point: at - slant * distance, outward: slant }
        }
    }

    /// The sides of the profile, as seen from `at`: a distance from the axis and a height over the base.
    #[inline(always)]
    fn sides(&self, at: Vector2<f64>) -> impl Iterator<Item = ProfileSide> + Clone {
        let top_radius = self.top_radius();
        let corners = [[0.0, 0.0], [self.radius, 0.0], [top_radius, self.height], [0.0, self.height]]
            .map(Vector2::from);
        let normals = [-Vector2::y(), self.slant(), Vector2::y()];
        let has_top = top_radius > 0.0 || self.radius == 0.0;
        (0..2 + usize::from(has_top)).map(move |i| {
            // Measuring from the nearer end keeps the directions around a corner accurate.
            let edge = corners[i + 1] - corners[i];
            let is_second = (at - corners[i]).dot(&edge) > 0.5 * edge.dot(&edge);
            let (corner, inward) = if is_second { (corners[i + 1], -edge) } else { (corners[i], edge) };
            // The middle of a disc is no corner: the disc goes on beyond the axis.
            let is_on_axis = if is_second { i == 2 } else { i == 0 };
            ProfileSide {
                outward: normals[i],
                height: normals[i].dot(&(at - corner)),
                corner,
                is_past_corner: (at - corner).dot(&inward) <= 0.0 && !(is_on_axis && self.radius > 0.0),
            }
        })
    }
}
