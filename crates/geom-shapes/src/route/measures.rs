//! Distance, closest points and contact. The exact verdict comes first, and the measurement follows it.

use crate::ShapeRef;
use crate::base::*;
use crate::pair::Pair;
use geom_gjk::Gap;

/// The gap between two shapes, unless one is empty.
#[inline(never)]
pub(super) fn gap<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool) -> Option<Gap> {
    Some(Pair::new(&a.piece()?, &b.piece()?).gap(meets))
}

/// The gap between two shapes, if they meet and `if_met` is set or are apart and `if_apart` is. Otherwise
/// whether they meet.
#[inline(never)]
fn wanted_gap<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    known: Option<bool>,
    [if_apart, if_met]: [bool; 2],
) -> Result<Gap, bool> {
    let (Some(a), Some(b)) = (&a.piece(), &b.piece()) else { return Err(false) };
    Pair::new(a, b).gap_if(known, |meets| if meets { if_met } else { if_apart }).ok_or(if_apart)
}

/// `known` is the routing table's verdict, if it has a row for the pair.
#[inline(always)]
pub(crate) fn distance<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, known: Option<bool>) -> T {
    match if known == Some(true) { Err(true) } else { wanted_gap(a, b, known, [true, false]) } {
        Ok(gap) => positive(gap.width),
        Err(true) => T::zero(),
        Err(false) => T::INFINITY,
    }
}

pub(crate) fn closest_points<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool) -> ClosestPoints<T> {
    let (Some(first), Some(second)) = (a.piece(), b.piece()) else {
        return ClosestPoints::new(nan_point(), nan_point());
    };
    let pair = Pair::new(&first, &second);
    let [on_a, on_b] = match (a, b) {
        (ShapeRef::Point(point), _) | (_, ShapeRef::Point(point)) if meets => [widen(&point.coords); 2],
        _ if meets => [pair.common_point(); 2],
        _ => {
            let gap = pair.gap(false);
            [gap.on_a, gap.on_b]
        }
    };
    ClosestPoints::new(saturate_point(&on_a), saturate_point(&on_b))
}

/// Particles are many, and cheap enough for the general set-up to show.
#[inline(always)]
fn between_balls<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool) -> Option<Gap> {
    let (ShapeRef::Sphere(a), ShapeRef::Sphere(b)) = (a, b) else { return None };
    let (from, to, radius_a, radius_b) =
        (widen(&a.center().coords), widen(&b.center().coords), T::widen(a.radius()), T::widen(b.radius()));
    let apart = (to - from).norm();
    let (normal, width) = ((to - from) / apart, apart - (radius_a + radius_b));
    let width = if meets { clamp(width, -f64::MAX, 0.0) } else { greater(width, 5e-324) };
    is_moderate(apart).then(|| Gap {
        width,
        normal,
        on_a: from + normal * radius_a,
        on_b: to - normal * radius_b,
    })
}

#[inline(always)]
pub(crate) fn contact<T: Real>(
    a: ShapeRef<T>,
    b: ShapeRef<T>,
    known: Option<bool>,
    margin: T,
) -> Option<Contact<T>> {
    let has_margin = margin > T::zero();
    if known == Some(false) && !has_margin {
        return None;
    }
    let quick = known.and_then(|meets| between_balls(a, b, meets));
    let contact = to_contact::<T>(&quick.or_else(|| wanted_gap(a, b, known, [has_margin, true]).ok())?);
    (contact.depth >= T::zero() || -contact.depth <= margin).then_some(contact)
}

#[inline]
pub(crate) fn to_contact<T: Real>(gap: &Gap) -> Contact<T> {
    let depth = match gap.width {
        f64::NEG_INFINITY => T::INFINITY,
        width if width > 0.0 => -positive::<T>(width),
        width => saturate(0.0 - width),
    };
    Contact::new(saturate_point(&gap.on_a), saturate_point(&gap.on_b), narrow(&gap.normal), depth)
}
