//! A straight sweep that ignores leaving, if either shape is made of parts.
//!
//! Each pair of pieces is set against the planes that the sweep starts on, which is exact on flat ground. Where the ground
//! bends, a piece may be met that no plane accounts for. Then the lifted body decides, as in a turning sweep.

use super::movers::Movers;
use super::start::{is_shallow, least_gap, start_contacts};
use crate::parts::{self, PartImpact, View};
use geom_convex::pair::Request;
use geom_convex::sweep::LinearSweep;
use geom_core::Real;
use geom_core::internal::Footing;

/// `known` is what the first shape starts on among other shapes.
pub fn first_impact<T: Real>(
    views: [View<T>; 2],
    sweep: &LinearSweep,
    known: &Footing,
) -> Option<PartImpact> {
    let start = start_contacts(views, sweep, known)?;
    if let Some(contact) =
        start.deepest.filter(|contact| start.is_inside && !sweep.leaves(&contact.proximity.normal))
    {
        return Some(PartImpact { time: 0.0, contact });
    }
    let impacts = parts::sweep(views, sweep, &start.footing);
    if impacts.doubted.is_none()
        || !is_bounded(views[0])
        || !is_shallow(views, least_gap(&start.footing.planes))
    {
        return impacts.first();
    }
    let end = impacts.sure.map_or(1.0, |sure| sure.time);
    let contact = |within: f64| parts::proximity(views, None, Request::depth(within)).ok();
    let movers = Movers::straight(sweep.displacement * end);
    match movers.slide(views, T::of(sweep.margin), contact, least_gap(&known.planes)) {
        None => impacts.sure,
        // A straight sweep gives only normals that it presses on.
        Some(found) if sweep.leaves(&found.contact.proximity.normal) => impacts.doubted,
        Some(found) => Some(PartImpact { time: found.time * end, ..found }),
    }
}

fn is_bounded<T: Real>(view: View<T>) -> bool {
    view.with_envelope(|envelope| envelope.core.is_bounded()) == Some(true)
}
