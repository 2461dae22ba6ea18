//! The sweep of two boxes. On each of their axes they overlap for a while, and they meet once they do on all.

use super::boxes::{WidestAxis, direction_of};
use crate::filter::boxes::BoxAxis;
use crate::placed::Cuboid;
use core::hint::select_unpredictable;
use geom_core::internal::tolerance::UNDERFLOW;
use geom_core::internal::{Axes, V, greater, lesser, unit};
use geom_gjk::{Cast, Outcome, Proximity};

/// The times at which the boxes overlap on every axis so far.
struct Window {
    entry: f64,
    exit: f64,
    last_entered: Option<BoxAxis>,
    /// Added to each reach.
    padding: f64,
}

impl Window {
    /// Takes in three axes: how far the second box is ahead along each, how fast the first follows, and how near they touch.
    #[inline(always)]
    fn narrow(&mut self, name: impl Fn(u8) -> BoxAxis, offsets: &V, speeds: &V, reaches: &V) {
        for i in 0..3 {
            let inverse = 1.0 / (speeds[i] + UNDERFLOW.copysign(speeds[i]));
            let reach = (reaches[i] + self.padding).copysign(inverse);
            let start = (offsets[i] - reach) * inverse;
            self.last_entered =
                select_unpredictable(start > self.entry, Some(name(i as u8)), self.last_entered);
            self.entry = greater(start, self.entry);
            self.exit = lesser((offsets[i] + reach) * inverse, self.exit);
        }
    }
}

/// For a cast with no radius. A hit is proven as that of GJK is: by the plane that was reached, and a point of both.
pub fn cast_boxes(a: &Cuboid, b: &Cuboid, cast: &Cast) -> Outcome {
    let b_in_a = Axes(b.axes.0.map(|axis| a.axes.to_local(&axis)));
    let offset = a.to_local(&b.center);
    let velocity = a.axes.to_local(&cast.velocity);
    let rows = b_in_a.transposed().0;
    let sizes = rows.map(|row| row.abs());

    // The boxes are grown by the clearance, so that what these times rule out is certain.
    let mut window =
        Window { entry: 0.0, exit: cast.limit, last_entered: None, padding: 2.0 * cast.clearance };
    window.narrow(BoxAxis::FaceA, &offset, &velocity, &(a.half + Axes(sizes).to_local(&b.half)));
    let [along_b, speed_along_b] = [b_in_a.to_local(&offset), b_in_a.to_local(&velocity)];
    window.narrow(BoxAxis::FaceB, &along_b, &speed_along_b, &(b.half + Axes(sizes).to_world(&a.half)));
    for i in 0..3 {
        let (next, last) = ((i + 1) % 3, (i + 2) % 3);
        let across = |vector: &V| rows[next] * vector[last] - rows[last] * vector[next];
        let of_a = sizes[last] * a.half[next] + sizes[next] * a.half[last];
        let of_b = sizes[i].zxy().component_mul(&b.half.yzx()) + sizes[i].yzx().component_mul(&b.half.zxy());
        window.narrow(|j| BoxAxis::Edges(i as u8, j), &across(&offset), &across(&velocity), &(of_a + of_b));
    }
    let Window { entry, exit, last_entered, .. } = window;
    if entry > exit {
        return Outcome::Miss;
    }
    let arrival = || {
        let axis = last_entered?;
        let local = unit(&direction_of(axis, &b_in_a))?;
        let local = local * 1.0_f64.copysign(local.dot(&velocity));
        let reach = local.abs().dot(&a.half) + b_in_a.to_local(&local).abs().dot(&b.half);
        let time = (offset.dot(&local) - reach) / local.dot(&velocity);
        let normal = a.axes.to_world(&local);
        let moved = Cuboid { center: a.center + cast.velocity * time, ..*a };
        let on_a = WidestAxis { axis, gap: 0.0, normal }.witness(&moved, b, cast.tolerance)?;
        let proximity = Proximity { distance: 0.0, normal, on_a, on_b: on_a };
        (time > 0.0 && time <= cast.limit).then_some(Outcome::Hit { time, proximity, normal })
    };
    arrival().unwrap_or(Outcome::Unsure)
}
