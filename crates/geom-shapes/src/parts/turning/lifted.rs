//! A sweep that ignores leaving, when only the whole shapes can tell that it gets too deep.
//!
//! A blade that slips down a seam is never deeper in one piece than it is thick. So the smaller shape is lifted clear by
//! the depth that it may have, and swept again. It cannot be deeper than that before it touches once more.

use super::between;
use super::moment::contact_at;
use crate::parts::answer::{PartImpact, PartProximity};
use crate::parts::view::View;
use geom_convex::Pose;
use geom_convex::pair::Pair;
use geom_convex::placed::{inner_point, support_point};
use geom_convex::turning::{Leaving, TurningSweep};
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};

/// A body that is wedged cannot be lifted clear, and is then left to its pairs of pieces.
const MOST_LIFTS: usize = 16;
/// Two normals whose cosine is above this are of one wall.
const SAME_WALL: f64 = 0.5;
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
    let dip = leaving.dip(error);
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
    // The last touch, but for the one that the shapes start in.
    let mut wall: Option<PartImpact> = None;
    for round in 0..MOST_LIFTS {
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
            let Some(last) = last.filter(is_closing) else { return Some(impact(hit.time, whole)) };
            let met = wall.filter(|wall| are_of_one_wall(&wall.contact, &hit.contact)).unwrap_or(last);
            return Some(impact(met.time, met.contact));
        }
        let whole = whole?;
        // A flat body that goes under a wall is in the seam at its foot, where even its contact has no depth.
        let is_met_again =
            |wall: &PartImpact| hit.time > wall.time && are_of_one_wall(&wall.contact, &hit.contact);
        if wall.as_ref().is_some_and(is_met_again)
            && thickness(views, sweep, &whole.proximity.normal, hit.time)? <= 2.0 * (clearance - too_deep)
        {
            return wall;
        }
        wall = (last.is_some() || hit.time > 0.0).then_some(hit);
        // In a corner, it needs lifting from each side. Where that is not enough, the steps grow.
        let met = if last.is_none() { &whole } else { &hit.contact };
        let turn = sweep.motions[sweep.ground].spin.at(hit.time);
        let away = turn.undo(&met.proximity.normal) * if sweep.ground == 0 { 1.0 } else { -1.0 };
        let least = dip * f64::from(1 << (round / 2)) - hit.contact.distance();
        lift += away * greater(clearance - too_deep - lift.dot(&away), least);
        last = Some(PartImpact { time: hit.time, contact: whole });
    }
    None
}

fn are_of_one_wall(a: &PartProximity, b: &PartProximity) -> bool {
    a.proximity.normal.dot(&b.proximity.normal) > SAME_WALL
}

/// That of the smaller shape along a direction, at some time.
fn thickness<T: Real>(views: [View<T>; 2], sweep: &TurningSweep, direction: &V, time: f64) -> Option<f64> {
    let direction = sweep.motions[1 - sweep.ground].spin.at(time).undo(direction);
    views[1 - sweep.ground].with_envelope(|piece| {
        (support_point(piece, &direction) - support_point(piece, &-direction)).dot(&direction)
    })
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
