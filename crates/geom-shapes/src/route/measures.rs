//! Distance, closest points and contact. The exact verdict comes first, and the measurement follows it.
//!
//! `known` is the routing table's verdict, if it has a row for the pair.

use crate::ShapeRef;
use crate::base::*;
use crate::composite::{self, Member, PartGap};
use crate::pair::Pair;
use geom_gjk::Gap;

/// Why there is no gap.
pub(super) enum NoGap {
    /// The shapes meet, and the depth was not asked for.
    Meeting,
    /// They are farther apart than was asked for, or one is empty.
    Beyond,
}

/// The gap between two shapes that are at most about `limit` apart, or meet if `wants_depth` is set.
#[inline(never)]
pub(super) fn gap<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    known: Option<bool>,
    limit: f64,
    wants_depth: bool,
) -> Result<PartGap, NoGap> {
    if let (Some(a), Some(b)) = (&a.piece(), &b.piece()) {
        let gap = Pair::new(a, b).gap_if(known, |meets| if meets { wants_depth } else { limit > 0.0 });
        return gap.map(|gap| PartGap { gap, parts: Default::default() }).ok_or(if wants_depth {
            NoGap::Beyond
        } else {
            NoGap::Meeting
        });
    }
    let members = [Member::whole(a), Member::whole(b)];
    // A point's one search gives its verdict too.
    let has_point = matches!((a, b), (ShapeRef::Point(_), _) | (_, ShapeRef::Point(_)));
    if !wants_depth && !has_point && known.unwrap_or_else(|| composite::intersects(members)) {
        return Err(NoGap::Meeting);
    }
    match composite::gap(members, limit) {
        Some(found) if !wants_depth && found.gap.width <= 0.0 => Err(NoGap::Meeting),
        found => found.ok_or(NoGap::Beyond),
    }
}

#[inline(always)]
pub(crate) fn distance<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, known: Option<bool>) -> T {
    match if known == Some(true) { Err(NoGap::Meeting) } else { gap(a, b, known, f64::INFINITY, false) } {
        Ok(found) => positive(found.gap.width),
        Err(NoGap::Meeting) => T::zero(),
        Err(NoGap::Beyond) => T::INFINITY,
    }
}

pub(crate) fn closest_points<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    known: Option<bool>,
) -> ClosestPoints<T> {
    let common = || {
        let (point, parts) = composite::meeting_point([Member::whole(a), Member::whole(b)])?;
        let own = if let (ShapeRef::Point(own), _) | (_, ShapeRef::Point(own)) = (a, b) {
            widen(&own.coords)
        } else {
            point
        };
        Some(([own; 2], parts))
    };
    let found = match gap(a, b, known, f64::INFINITY, false) {
        Ok(PartGap { gap, parts }) => Some(([gap.on_a, gap.on_b], parts)),
        Err(NoGap::Meeting) => common(),
        Err(NoGap::Beyond) => None,
    };
    let Some(([on_a, on_b], parts)) = found else { return ClosestPoints::new(nan_point(), nan_point()) };
    let mut points = ClosestPoints::new(saturate_point(&on_a), saturate_point(&on_b));
    [points.part_a, points.part_b] = parts;
    points
}

/// Particles are many, and cheap enough for the general set-up to show.
#[inline(always)]
fn between_balls<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool) -> Option<PartGap> {
    let (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) = (a, b) else { return None };
    let (from, to, radius_a, radius_b) =
        (widen(&a.center().coords), widen(&b.center().coords), T::widen(a.radius()), T::widen(b.radius()));
    let apart = (to - from).norm();
    let (normal, width) = ((to - from) / apart, apart - (radius_a + radius_b));
    let width = if meets { clamp(width, -f64::MAX, 0.0) } else { greater(width, 5e-324) };
    let gap = Gap { width, normal, on_a: from + normal * radius_a, on_b: to - normal * radius_b };
    is_moderate(apart).then_some(PartGap { gap, parts: Default::default() })
}

#[inline(always)]
pub(crate) fn contact<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    known: Option<bool>,
    margin: T,
) -> Option<Contact<T>> {
    let limit = greater(T::widen(margin), 0.0);
    if known == Some(false) && limit == 0.0 {
        return None;
    }
    let quick = known.and_then(|meets| between_balls(a, b, meets));
    let contact = to_contact::<T>(&quick.or_else(|| gap(a, b, known, limit, true).ok())?);
    (contact.depth >= T::zero() || -contact.depth <= margin).then_some(contact)
}

#[inline]
pub(super) fn to_contact<T: Real>(PartGap { gap, parts }: &PartGap) -> Contact<T> {
    let depth = match gap.width {
        f64::NEG_INFINITY => T::INFINITY,
        width if width > 0.0 => -positive::<T>(width),
        width => saturate(0.0 - width),
    };
    let mut contact =
        Contact::new(saturate_point(&gap.on_a), saturate_point(&gap.on_b), narrow(&gap.normal), depth);
    [contact.part_a, contact.part_b] = *parts;
    contact
}
