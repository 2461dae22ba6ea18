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

#[cfg_attr(not(debug_assertions), inline(always))]
pub(crate) fn distance<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool) -> T {
    if meets { T::zero() } else { gap(a, b, false).map_or(T::INFINITY, |gap| positive(gap.width)) }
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

#[inline]
pub(crate) fn contact<T: Real>(a: ShapeRef<T>, b: ShapeRef<T>, meets: bool, margin: T) -> Option<Contact<T>> {
    if !(meets || margin > T::zero()) {
        return None;
    }
    let contact = to_contact::<T>(&gap(a, b, meets)?);
    (meets || -contact.depth <= margin).then_some(contact)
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
