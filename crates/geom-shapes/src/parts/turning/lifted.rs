//! A sweep that ignores leaving, when only the whole shapes can tell that it gets too deep.
//!
//! A blade that slips down a seam is never deeper in one piece than it is thick. So the smaller shape is lifted clear by
//! the depth that it may have, and swept again. It cannot be deeper than that before it touches once more.

use super::between;
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::proximity::proximity;
use crate::parts::view::View;
use geom_convex::pair::{Pair, Request};
use geom_convex::placed::inner_point;
use geom_convex::turning::{Leaving, TurningSweep};
use geom_convex::{Pose, Proximity};
use geom_core::Real;
use geom_core::internal::{V, lesser};

/// A body that is wedged cannot be lifted clear, and is then left to its pairs of pieces.
const MOST_LIFTS: usize = 16;
/// The whole shapes may dip this many errors, which is more than two pieces may.
const DIP: f64 = 3.0;
/// A touch is closing if this share of the way to where it is too deep,
const SOON: f64 = 1.0 / 8.0;
/// it has sunk this share of what it may. A tilt that starts level sinks with the square of the time.
const SUNK_SOON: f64 = 0.5 * SOON * SOON;

/// The first impact before `limit` of whole shapes that get deeper than `leaving` allows. One at least is made of parts.
pub fn first_too_deep<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    leaving: Leaving,
    limit: f64,
) -> Option<PartImpact> {
    let doubt = views[0].with_envelope(|a| views[1].with_envelope(|b| Pair::new(a, b).doubt()))??;
    let error = sweep.touch + 2.0 * doubt;
    let dip = leaving.rounding + DIP * error;
    let too_deep = leaving.distance - dip;
    // While they are apart, the distance of two shapes is that of two pieces.
    if too_deep > 0.0 || limit == 0.0 {
        return None;
    }
    let clearance = 2.0 * error;
    let contact_at = |time: f64| contact_at(views, sweep, time, clearance + dip);
    let impact = |time: f64, mut contact: PartProximity| {
        contact.proximity.distance = lesser(contact.distance(), sweep.margin);
        PartImpact { time, contact }
    };

    let mut lift = V::zeros();
    let mut last: Option<PartImpact> = None;
    for _ in 0..MOST_LIFTS {
        let since = last.map_or(0.0, |last| last.time);
        let hit = lifted(views, sweep, &lift, [since, limit]).filter(|hit| hit.contact.distance() <= 0.0)?;
        let whole = contact_at(hit.time);
        if let Some(whole) = whole.filter(|whole| whole.distance() < too_deep) {
            // A stop at the depth would let each of many sweeps sink that much farther.
            let is_closing = |last: &PartImpact| {
                let soon = contact_at(since + SOON * (hit.time - since));
                last.contact.distance() <= sweep.margin + clearance
                    && soon.is_some_and(|soon| soon.distance() < last.contact.distance() - SUNK_SOON * dip)
            };
            let stop = last.filter(is_closing).unwrap_or(PartImpact { time: hit.time, contact: whole });
            return Some(impact(stop.time, stop.contact));
        }
        let away = |contact: &PartProximity| {
            let turn = sweep.motions[sweep.ground].spin.at(hit.time);
            turn.undo(&contact.proximity.normal) * if sweep.ground == 0 { 1.0 } else { -1.0 }
        };
        let whole = whole?;
        if last.is_none() || hit.time > since {
            lift = away(&whole) * (clearance - too_deep);
        } else {
            // It is in a corner, and needs lifting from the other side too.
            lift += away(&hit.contact) * (dip - hit.contact.distance());
        }
        last = Some(PartImpact { time: hit.time, contact: whole });
    }
    None
}

/// The first touch between two times, with the smaller shape moved by `lift` as the larger sees it.
fn lifted<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    lift: &V,
    times: [f64; 2],
) -> Option<PartImpact> {
    // Only the first shape takes a pose. If the second is to sink about its centre, all else rises instead.
    let mut motions = sweep.motions;
    let shift = if sweep.ground == 0 { -lift } else { *lift };
    if sweep.ground == 1 {
        motions.iter_mut().for_each(|motion| motion.center += lift);
    }
    let pose = Pose::shift(views[0].with_envelope(inner_point)?, shift);
    between(views, Some(&pose), &TurningSweep { motions, margin: 0.0, leaving: None, ..*sweep }, times)
}

/// The contact of the whole shapes at some time, in the world, unless they are well beyond `within`.
pub fn contact_at<T: Real>(
    views: [View<T>; 2],
    sweep: &TurningSweep,
    time: f64,
    within: f64,
) -> Option<PartProximity> {
    let [own, other] = &sweep.motions;
    let middle = views[0].with_envelope(inner_point)?;
    let pose =
        Pose::about(middle, own.rotation_seen_by(other, time), own.shift_seen_by(other, &middle, time));
    let found = proximity(views, Some(&pose), Request::depth(within)).ok()?;
    let Proximity { distance, normal, on_a, on_b } = found.proximity;
    let [on_a, on_b] = [on_a, on_b].map(|point| point + other.shift_of(&point, time));
    let normal = other.spin.at(time).apply(&normal);
    Some(PartProximity { proximity: Proximity { distance, normal, on_a, on_b }, ..found })
}
