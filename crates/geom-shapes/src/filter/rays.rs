//! Ray casts that prove their own verdict: a hit on the shape shrunk by the error, or a miss of the shape
//! grown by it.

use crate::base::*;
use core::hint::select_unpredictable;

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
    #[inline(always)]
    pub fn or_else(self, exact: impl FnOnce() -> bool) -> bool {
        if matches!(self, Self::Unsure) { exact() } else { !matches!(self, Self::Miss) }
    }
}

#[inline(always)]
fn slack(size: f64) -> f64 {
    tolerance::RAY_FILTER * f64::EPSILON * size
}

/// `origin` is relative to the centre. The discriminant comes from the ray's distance to the centre,
/// which stays accurate for a small ball far away.
#[inline(always)]
pub fn ball(origin: &V, direction: &V, radius: f64) -> Cast {
    let (size, speed) = (sum_norm(origin) + radius, direction.dot(direction));
    let (outer, inner) = (radius + slack(size), greater(radius - slack(size), 0.0));
    let moment = origin.cross(direction);
    let (start, passing, along) = (origin.dot(origin), moment.dot(&moment), origin.dot(direction));
    if !(is_moderate(size) & is_moderate(speed)) {
        return Cast::Unsure;
    }
    let is_outside = start > outer * outer;
    if greater(passing - speed * outer * outer, lesser(along, start - outer * outer)) > 0.0 {
        Cast::Miss
    } else if is_outside & (passing < speed * inner * inner) {
        let (root, inverse) = (sqrt(speed * radius * radius - passing), 1.0 / (speed * radius));
        let normal = (direction.cross(&moment) - direction * root) * inverse;
        Cast::Hit { t: (-along - root) * radius * inverse, normal }
    } else if start < inner * inner {
        Cast::Inside
    } else {
        Cast::Unsure
    }
}

/// A box from `low` to `high`, relative to the ray's origin, against the ray up to `limit`.
#[inline(always)]
pub fn slabs(low: &V, high: &V, direction: &V, limit: f64) -> Cast {
    let (size, speed) = (sum_norm(low) + sum_norm(high), sum_norm(direction));
    if !(is_moderate(size) & is_moderate(speed)) {
        return Cast::Unsure;
    }
    let (mut entries, mut grown, mut shrunk) =
        ([0.0; 3], [f64::NEG_INFINITY, f64::INFINITY], [f64::NEG_INFINITY, f64::INFINITY]);
    for i in 0..3 {
        // Tilting a level ray by far less than its rounding spares a special case.
        let inverse = 1.0 / (direction[i] + (speed * 1e-30).copysign(direction[i]));
        let (first, second, margin) = (low[i] * inverse, high[i] * inverse, slack(size) * inverse.abs());
        let (entry, exit) = (lesser(first, second), greater(first, second));
        grown = [greater(grown[0], entry - margin), lesser(grown[1], exit + margin)];
        shrunk = [greater(shrunk[0], entry + margin), lesser(shrunk[1], exit - margin)];
        entries[i] = entry;
    }
    if greater(grown[0], 0.0) > lesser(grown[1], limit) {
        Cast::Miss
    } else if (grown[0] > 0.0) & (shrunk[0] < lesser(shrunk[1], limit)) {
        let t = greater(greater(entries[0], entries[1]), entries[2]);
        let (on_x, on_y) = (entries[0] == t, (entries[1] == t) & (entries[0] != t));
        let facing = |is_on: bool, i: usize| f64::from(u8::from(is_on)).copysign(-direction[i]) + 0.0;
        Cast::Hit { t, normal: V::new(facing(on_x, 0), facing(on_y, 1), facing(!(on_x | on_y), 2)) }
    } else if (shrunk[0] < 0.0) & (shrunk[1] > 0.0) {
        Cast::Inside
    } else {
        Cast::Unsure
    }
}

/// A triangle with edges `first` and `second` from a corner, after Möller and Trumbore. `origin` is
/// relative to that corner, and may be off by `inherited`.
#[inline(always)]
pub fn triangle(origin: &V, direction: &V, first: &V, second: &V, inherited: f64) -> Cast {
    let (edges, speed) = (sum_norm(first) + sum_norm(second), sum_norm(direction));
    let size = sum_norm(origin) + edges;
    let error = (slack(size) + inherited) * edges;
    let (normal, moment) = (first.cross(second), origin.cross(direction));
    // The three barycentric weights of the crossing, times `approach`.
    let (approach, u, v) = (-direction.dot(&normal), second.dot(&moment), -first.dot(&moment));
    let w = approach - (u + v);
    let (least, most) = (lesser(lesser(u, v), w), greater(greater(u, v), w));
    if !(is_moderate(size) & is_moderate(speed) & (edges > 1e-48)) {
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
    // A sliver's plain normal is too rough to measure with.
    let is_sliver = normal.dot(&normal) * 1024.0 < first.dot(first) * second.dot(second);
    let normal = if is_sliver { stable_cross(first, second) } else { normal };
    let t = origin.dot(&normal) / -direction.dot(&normal);
    Cast::Hit {
        t,
        normal: normal * (select_unpredictable(side > 0.0, 1.0, -1.0) / sqrt(normal.dot(&normal))),
    }
}

/// The solid behind some planes, each a unit normal and a distance that is within `inherited` of the
/// truth. The solid is at most 2 from the origin on each axis.
#[inline]
pub fn planes(origin: &V, direction: &V, planes: &[(V, f64)], inherited: f64) -> Cast {
    let (size, speed) = (sum_norm(origin) + 6.0, sum_norm(direction));
    let error = 2.0 * slack(size) + inherited;
    let (mut grown, mut shrunk) = ([f64::NEG_INFINITY, f64::INFINITY], [f64::NEG_INFINITY, f64::INFINITY]);
    let (mut t, mut entered) = (f64::NEG_INFINITY, 0);
    for (index, (normal, distance)) in planes.iter().enumerate() {
        let climb = normal.dot(direction);
        let inverse = 1.0 / (climb + (speed * 1e-30).copysign(climb));
        let (crossing, margin) = ((distance - normal.dot(origin)) * inverse, error * inverse.abs());
        // A plane is either an entry or an exit, and is infinitely far as the other.
        let side = f64::INFINITY.copysign(-inverse);
        let (entry, exit) = (lesser(crossing, side), greater(crossing, side));
        grown = [greater(grown[0], entry - margin), lesser(grown[1], exit + margin)];
        shrunk = [greater(shrunk[0], entry + margin), lesser(shrunk[1], exit - margin)];
        (t, entered) = (greater(entry, t), select_unpredictable(entry > t, index, entered));
    }
    if !(is_moderate(size) & is_moderate(speed)) {
        Cast::Unsure
    } else if greater(grown[0], 0.0) > grown[1] {
        Cast::Miss
    } else if grown[0] > 0.0 && shrunk[0] < shrunk[1] {
        Cast::Hit { t, normal: planes[entered].0 }
    } else {
        Cast::Unsure
    }
}

/// A flat with a unit `normal`. `origin` is relative to its point.
#[inline(always)]
pub fn flat(origin: &V, direction: &V, normal: &V, is_solid: bool) -> Cast {
    let (size, speed) = (sum_norm(origin), sum_norm(direction));
    let (height, slope) = (origin.dot(normal), direction.dot(normal));
    if !(is_moderate(size) & is_moderate(speed) & (height.abs() > slack(size))) {
        Cast::Unsure
    } else if is_solid && height < 0.0 {
        Cast::Inside
    } else if slope * 1.0_f64.copysign(height) > slack(speed) {
        Cast::Miss
    } else if slope.abs() * 64.0 > speed {
        Cast::Hit { t: -height / slope, normal: normal * 1.0_f64.copysign(height) }
    } else {
        // A shallow crossing moves far with a little rounding.
        Cast::Unsure
    }
}
