//! Ray casts that prove their own verdict: a hit on the shape shrunk by the error, or a miss of the shape
//! grown by it.

use crate::tolerance::{RAY_FILTER, SLIVER};
use core::hint::select_unpredictable;
use geom_core::Real;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{Axes, V, clamp, greater, is_moderate, lesser, sqrt, stable_cross, sum_norm};
use geom_exact::{Estimate, Lane, Vec3};

/// A level ray is tilted by this share of its speed, which spares a special case. It is far less than the
/// direction's rounding, and its inverse leaves `f64` room for any moderate size.
const TILT: f64 = 1e-30;
/// The same in `f32`, which has fewer digits and less range.
const SINGLE_TILT: f64 = 1e-18;
/// The normal on a ball has length 1 but for the square of the rounding over the radius. Below this share of the
/// size, that shows.
const SPECK: f64 = 1e-7;
/// A triangle must be at least this large, so that its squared normal does not underflow.
const LEAST_EDGES: f64 = 1e-48;
/// A position is seldom off by more than this share of the bound on its error.
const USUAL_SHARE: f64 = 1.0 / 16.0;
/// The 1-norm of a point that is at most 2 from the origin on each axis, as a hull's corners are.
const HULL_REACH: f64 = 6.0;
/// A hull with this inradius has no edge so sharp that it multiplies the error of a plane by more than about 30.
const BLUNT: f64 = 1.0 / 8.0;
/// On any other, a ray must get one error deep within this many errors of its way.
const STEEP: f64 = 32.0;
/// A ray that climbs less than this share of its speed crosses a flat too shallowly: rounding would move the
/// point by more than the promised bound.
const SHALLOW: f64 = 1.0 / 64.0;

/// What a filter proves of a ray.
#[derive(Clone, Copy)]
pub enum Cast {
    Miss,
    /// The ray starts outside. The normal has length 1.
    Hit {
        t: f64,
        normal: V,
    },
    /// The ray starts inside.
    Inside,
    Unsure,
}

impl Cast {
    /// Whether the ray meets the shape, asking `exact` only if the filter is unsure.
    #[inline(always)]
    pub fn or_else(self, exact: impl FnOnce() -> bool) -> bool {
        if matches!(self, Self::Unsure) { exact() } else { !matches!(self, Self::Miss) }
    }

    /// The result in the world, if it is in a frame with these axes.
    #[inline(always)]
    #[must_use]
    pub fn to_world(self, axes: &Axes) -> Self {
        match self {
            Self::Hit { t, normal } => Self::Hit { t, normal: axes.to_world(&normal) },
            Self::Miss | Self::Inside | Self::Unsure => self,
        }
    }
}

/// [`RAY_FILTER`], which the tests of its slack shrink.
#[inline(always)]
fn epsilons() -> f64 {
    #[cfg(test)]
    return RAY_FILTER * super::tests::share_of_bound();
    #[cfg(not(test))]
    RAY_FILTER
}

/// The error of a position.
#[inline(always)]
fn slack<L: Lane>(size: L) -> L {
    size.times(&size.splat(L::Scalar::of(epsilons()) * L::Scalar::EPSILON))
}

#[inline(always)]
fn tilt<T: Real>() -> f64 {
    if T::IS_SINGLE { SINGLE_TILT } else { TILT }
}

/// One over a component of a direction whose 1-norm is `speed`.
#[inline(always)]
fn tilted_inverse<L: Lane>(component: L, speed: L) -> L {
    component.plus(&speed.times(&speed.constant(tilt::<L::Scalar>())).with_sign_of(&component)).reciprocal()
}

/// A ray against a ball, in one lane or many. The ray's distance from the centre stays accurate for a small
/// ball far away, which the usual discriminant does not.
pub struct RayBall<L> {
    size: L,
    /// The direction's squared length.
    speed: L,
    moment: Vec3<L>,
    /// The origin's squared distance from the centre.
    start: L,
    /// The line's squared distance from the centre, times `speed`.
    passing: L,
    /// Positive if the ray leads away from the centre.
    along: L,
    /// The radius grown by the error, and shrunk by it.
    outer: L,
    inner: L,
}

impl<L: Lane> RayBall<L> {
    /// `origin` is relative to the centre.
    #[inline(always)]
    pub fn new(origin: &Vec3<L>, direction: &Vec3<L>, radius: L) -> Self {
        let size = origin.magnitudes().sum().plus(&radius);
        let moment = origin.cross(direction);
        Self {
            size,
            speed: direction.dot(direction),
            start: origin.dot(origin),
            passing: moment.dot(&moment),
            along: origin.dot(direction),
            outer: radius.plus(&slack(size)),
            inner: radius.minus(&slack(size)).larger(&size.constant(0.0)),
            moment,
        }
    }

    /// Positive if the origin is farther than `radius` from the centre.
    #[inline(always)]
    fn starts_beyond(&self, radius: &L) -> L {
        self.start.minus(&radius.times(radius))
    }

    /// The same for the whole line.
    #[inline(always)]
    fn passes_beyond(&self, radius: &L) -> L {
        self.passing.minus(&self.speed.times(radius).times(radius))
    }

    /// The same for the ray.
    #[inline(always)]
    fn stays_beyond(&self, radius: &L) -> L {
        self.passes_beyond(radius).larger(&self.along.smaller(&self.starts_beyond(radius)))
    }

    /// The verdict for a direction of length 1, at any size.
    #[inline(always)]
    pub fn estimate(&self) -> Estimate<L> {
        // The radii hold the rounding, so this bound is only for underflow and overflow.
        let error = self.size.times(&self.size).error_bound(0.0);
        Estimate { floor: self.stays_beyond(&self.outer), ceiling: self.stays_beyond(&self.inner), error }
    }
}

/// A ball of `radius`. `origin` is relative to its centre.
#[inline(always)]
pub fn ball(origin: &V, direction: &V, radius: f64) -> Cast {
    let test = RayBall::new(&(*origin).into(), &(*direction).into(), radius);
    if !(is_moderate(test.size) & is_moderate(test.speed)) {
        Cast::Unsure
    } else if test.stays_beyond(&test.outer) > 0.0 {
        Cast::Miss
    } else if (test.starts_beyond(&test.outer) > 0.0) & (test.passes_beyond(&test.inner) < 0.0) {
        let root = sqrt(test.speed * radius * radius - test.passing);
        let inverse = 1.0 / (test.speed * radius);
        let normal = (direction.cross(&V::from(test.moment.0)) - direction * root) * inverse;
        let normal = if radius > SPECK * test.size { normal } else { normal / sqrt(normal.dot(&normal)) };
        Cast::Hit { t: (-test.along - root) * radius * inverse, normal }
    } else if test.starts_beyond(&test.inner) < 0.0 {
        Cast::Inside
    } else {
        Cast::Unsure
    }
}

/// The parameters between which a line is behind some planes.
#[derive(Clone, Copy)]
struct Window<L> {
    entry: L,
    exit: L,
}

/// The windows of a solid that is grown by the error, and of one shrunk by it.
#[derive(Clone, Copy)]
struct Windows<L> {
    grown: Window<L>,
    shrunk: Window<L>,
}

impl<L: Lane> Windows<L> {
    /// `like` only lends its instruction set.
    #[inline(always)]
    fn whole_line(like: &L) -> Self {
        let all = Window { entry: like.constant(f64::NEG_INFINITY), exit: like.constant(f64::INFINITY) };
        Self { grown: all, shrunk: all }
    }

    /// Keeps what is also in `window`, whose ends are within `margin` of the truth.
    #[inline(always)]
    fn narrow(&mut self, window: Window<L>, margin: L) {
        let Self { grown, shrunk } = self;
        grown.entry = grown.entry.larger(&window.entry.minus(&margin));
        grown.exit = grown.exit.smaller(&window.exit.plus(&margin));
        shrunk.entry = shrunk.entry.larger(&window.entry.plus(&margin));
        shrunk.exit = shrunk.exit.smaller(&window.exit.minus(&margin));
    }
}

/// A ray against an axis-aligned box, by the slab test, in one lane or many.
pub struct RayBox<L> {
    size: L,
    speed: L,
    /// Where the line enters the slab of each axis.
    entries: [L; 3],
    windows: Windows<L>,
}

impl<L: Lane> RayBox<L> {
    /// The corners are relative to the ray's origin.
    #[inline(always)]
    pub fn new(low: &Vec3<L>, high: &Vec3<L>, direction: &Vec3<L>) -> Self {
        Self::off_by(low, high, direction, None)
    }

    /// The same for corners that may be off by `inherited`.
    #[inline(always)]
    fn off_by(low: &Vec3<L>, high: &Vec3<L>, direction: &Vec3<L>, inherited: Option<L>) -> Self {
        let size = low.magnitudes().sum().plus(&high.magnitudes().sum());
        let speed = direction.magnitudes().sum();
        let own_error = size.tight_error_bound(epsilons());
        let error = inherited.map_or(own_error, |inherited| own_error.plus(&inherited));
        let mut test = Self { size, speed, entries: [size; 3], windows: Windows::whole_line(&size) };
        for axis in 0..3 {
            let inverse = tilted_inverse(direction.0[axis], speed);
            let (first, second) = (low.0[axis].times(&inverse), high.0[axis].times(&inverse));
            let slab = Window { entry: first.smaller(&second), exit: first.larger(&second) };
            test.windows.narrow(slab, error.times(&inverse.magnitude()));
            test.entries[axis] = slab.entry;
        }
        test
    }

    /// The verdict for a direction of length 1, at any size.
    #[inline(always)]
    pub fn estimate(&self) -> Estimate<L> {
        let zero = self.size.constant(0.0);
        let Windows { grown, shrunk } = self.windows;
        // The windows hold the rounding, so this bound is only for parameters that could overflow.
        let error = self.size.times(&self.size.constant(1.0 / tilt::<L::Scalar>())).error_bound(0.0);
        Estimate {
            floor: grown.entry.larger(&zero).minus(&grown.exit),
            ceiling: shrunk.entry.larger(&zero).minus(&shrunk.exit),
            error,
        }
    }
}

/// A box from `low` to `high`, relative to the ray's origin, against the ray up to `limit`.
#[inline(always)]
pub fn slabs(low: &V, high: &V, direction: &V, limit: f64) -> Cast {
    slabs_off_by(low, high, direction, limit, None)
}

/// The same for corners that may be off by `inherited`.
#[inline(always)]
pub fn slabs_off_by(low: &V, high: &V, direction: &V, limit: f64, inherited: Option<f64>) -> Cast {
    let RayBox { size, speed, entries, windows: Windows { grown, shrunk } } =
        RayBox::off_by(&(*low).into(), &(*high).into(), &(*direction).into(), inherited);
    if !(is_moderate(size) & is_moderate(speed)) {
        Cast::Unsure
    } else if greater(grown.entry, 0.0) > lesser(grown.exit, limit) {
        Cast::Miss
    } else if (grown.entry > 0.0) & (shrunk.entry < lesser(shrunk.exit, limit)) {
        let t = greater(greater(entries[0], entries[1]), entries[2]);
        let on_x = entries[0] == t;
        let on_y = (entries[1] == t) & !on_x;
        let facing = |is_on: bool, i: usize| f64::from(u8::from(is_on)).copysign(-direction[i]) + 0.0;
        Cast::Hit { t, normal: V::new(facing(on_x, 0), facing(on_y, 1), facing(!(on_x | on_y), 2)) }
    } else if (shrunk.entry < 0.0) & (shrunk.exit > 0.0) {
        Cast::Inside
    } else {
        Cast::Unsure
    }
}

/// A triangle with edges `first` and `second` from a corner, after Möller and Trumbore. `origin` is
/// relative to that corner, and may be off by `inherited`.
#[inline(always)]
pub fn triangle(origin: &V, direction: &V, first: &V, second: &V, inherited: f64) -> Cast {
    let edges = sum_norm(first) + sum_norm(second);
    let speed = sum_norm(direction);
    let size = sum_norm(origin) + edges;
    let error = (slack(size) + inherited) * edges;
    let normal = first.cross(second);
    let moment = origin.cross(direction);
    let approach = -direction.dot(&normal);
    // The three barycentric weights of the crossing, times `approach`.
    let (u, v) = (second.dot(&moment), -first.dot(&moment));
    let w = approach - (u + v);
    let (least, most) = (lesser(lesser(u, v), w), greater(greater(u, v), w));
    if !(is_moderate(size) & is_moderate(speed) & (edges > LEAST_EDGES)) {
        return Cast::Unsure;
    }
    if lesser(-least, most) > error * speed {
        return Cast::Miss;
    }
    let side = 1.0_f64.copysign(approach);
    let height = origin.dot(&normal) * side;
    if !((greater(least, -most) > error * speed) & (height.abs() > error * edges)) {
        return Cast::Unsure;
    }
    if height < 0.0 {
        return Cast::Miss;
    }
    let is_sliver = normal.dot(&normal) / SLIVER < first.dot(first) * second.dot(second);
    let normal = if is_sliver { stable_cross(first, second) } else { normal };
    let t = origin.dot(&normal) / -direction.dot(&normal);
    Cast::Hit {
        t,
        normal: normal * (select_unpredictable(side > 0.0, 1.0, -1.0) / sqrt(normal.dot(&normal))),
    }
}

/// The same for a line that is known to cross the triangle, perhaps at an edge. `side` is 1 if it runs against the
/// triangle's normal, and otherwise −1.
#[inline]
pub fn crossed_triangle(
    origin: &V,
    direction: &V,
    [first, second]: [&V; 2],
    side: f64,
    inherited: f64,
) -> Cast {
    let edges = sum_norm(first) + sum_norm(second);
    let size = sum_norm(origin) + edges;
    let normal = stable_cross(first, second) * side;
    let height = origin.dot(&normal);
    let is_ordinary = is_moderate(size) & is_moderate(sum_norm(direction)) & (edges > LEAST_EDGES);
    if !(is_ordinary && height.abs() > (slack(size) + inherited) * edges * edges) {
        return Cast::Unsure;
    }
    if height < 0.0 {
        return Cast::Miss;
    }
    // The weights give a point of the triangle, whatever their error. It stands if the ray passes through it.
    let moment = origin.cross(direction) / (-side * direction.dot(&normal));
    let along_first = clamp(second.dot(&moment), 0.0, 1.0);
    let along_second = clamp(-first.dot(&moment), 0.0, 1.0 - along_first);
    let offset = first * along_first + second * along_second - origin;
    let t = offset.dot(direction) / direction.dot(direction);
    if t > 0.0 && sum_norm(&(offset - direction * t)) <= slack(size) + USUAL_SHARE * inherited {
        Cast::Hit { t, normal: normal / sqrt(normal.dot(&normal)) }
    } else {
        Cast::Unsure
    }
}

/// The normal of a triangle on the side that a ray comes from, unless it is a sliver or the ray nearly runs along it.
#[inline]
pub fn steeply_facing(direction: &V, [first, second]: [&V; 2]) -> Option<V> {
    let normal = first.cross(second);
    let (square, approach) = (normal.dot(&normal), -direction.dot(&normal));
    let is_steep = approach * approach > SLIVER * square * direction.dot(direction);
    let is_ordinary = is_moderate(sum_norm(first) + sum_norm(second)) & is_moderate(sum_norm(direction));
    (is_steep & is_ordinary & (square > SLIVER * first.dot(first) * second.dot(second) + UNDERFLOW))
        .then(|| normal * (1.0_f64.copysign(approach) / sqrt(square)))
}

/// The points `x` with `normal · x = distance`. The normal has length 1 and points outward.
#[derive(Clone, Copy)]
pub struct FacePlane {
    pub normal: V,
    pub distance: f64,
}

/// The solid behind some planes, each within `inherited` of the truth. It is at most 2 from the origin on
/// each axis, and holds the ball of `inradius` about the origin.
#[inline]
pub fn planes(origin: &V, direction: &V, planes: &[FacePlane], inradius: f64, inherited: f64) -> Cast {
    let size = sum_norm(origin) + HULL_REACH;
    let speed = sum_norm(direction);
    // Both the origin's height and the direction's climb are rounded.
    let error = 2.0 * slack(size) + inherited;
    let mut windows = Windows::whole_line(&size);
    let mut t = f64::NEG_INFINITY;
    let mut entered = 0;
    for (index, FacePlane { normal, distance }) in planes.iter().enumerate() {
        let inverse = tilted_inverse(normal.dot(direction), speed);
        let crossing = (distance - normal.dot(origin)) * inverse;
        // A plane is either an entry or an exit, and is infinitely far as the other.
        let other_end = f64::INFINITY.copysign(-inverse);
        let behind = Window { entry: lesser(crossing, other_end), exit: greater(crossing, other_end) };
        windows.narrow(behind, error * inverse.abs());
        entered = select_unpredictable(behind.entry > t, index, entered);
        t = greater(behind.entry, t);
    }
    let Windows { grown, shrunk } = windows;
    if !(is_moderate(size) & is_moderate(speed)) {
        Cast::Unsure
    } else if greater(grown.entry, 0.0) > grown.exit {
        Cast::Miss
    } else if grown.entry > 0.0 && shrunk.entry < shrunk.exit {
        // The error holds only near the solid. Far away, the planes of a thin one can enclose anything.
        let is_near = sum_norm(&(origin + direction * shrunk.entry)) <= HULL_REACH;
        // Beside a sharp edge, a point can be next to every plane and far from the solid.
        let is_accurate = inradius > BLUNT || (shrunk.entry - t) * speed <= STEEP * error;
        if is_near && is_accurate { Cast::Hit { t, normal: planes[entered].normal } } else { Cast::Unsure }
    } else {
        Cast::Unsure
    }
}

/// A flat with a unit `normal`. `origin` is relative to its point.
#[inline(always)]
pub fn flat(origin: &V, direction: &V, normal: &V, is_solid: bool) -> Cast {
    let size = sum_norm(origin);
    let speed = sum_norm(direction);
    let height = origin.dot(normal);
    let slope = direction.dot(normal);
    if !(is_moderate(size) & is_moderate(speed) & (height.abs() > slack(size))) {
        Cast::Unsure
    } else if is_solid && height < 0.0 {
        Cast::Inside
    } else if slope * 1.0_f64.copysign(height) > slack(speed) {
        Cast::Miss
    } else if slope.abs() > SHALLOW * speed {
        Cast::Hit { t: -height / slope, normal: normal * 1.0_f64.copysign(height) }
    } else {
        Cast::Unsure
    }
}
