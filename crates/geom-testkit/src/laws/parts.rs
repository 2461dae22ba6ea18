//! The laws of a concave shape's source of parts.

use super::law::{Law, Violation, check, rounding, wide};
use crate::strategies::{self, Regime};
use geom_engine::prelude::*;
use proptest::array::uniform3;
use proptest::prelude::*;

/// A part is picked among this many of a region's first ids.
const FIRST_IDS: usize = 64;
/// A region around one point may list this many ids before the one that is sought.
const MOST_IDS: usize = 1 << 20;
/// Regions go down to 2 to the minus this power of the whole.
const ZOOMS: i32 = 40;
/// The engine grows a region by this many ε of its coordinates, and by this share of a part's size.
const PADDING: [f64; 2] = [16.0, 1e-6];

/// Checks a source of convex parts, on parts from all over its bounds and from around its origin.
///
/// To check the queries that it then has, wrap it in `Concave` and use the other laws.
///
/// # Errors
/// The first law that is broken. Its input starts with the id of the part. Any direction after that picks a point of it.
pub fn check_convex_parts<T: Real>(source: &impl ConvexParts<T>) -> Result<(), Violation> {
    let bounds = source.local_bounds();
    if !bounds.is_finite() || bounds.is_empty() {
        return Err(Violation { law: Law::ResultsAreFinite, input: format!("{bounds:?}") });
    }
    if source.parts_in(&bounds).next().is_none() {
        return Err(Violation {
            law: Law::RegionsListTheirParts,
            input: format!("its own bounds, {bounds:?}"),
        });
    }
    let (low, high) = (wide(&bounds.min), wide(&bounds.max));
    let home = Vector3::zeros().sup(&low).inf(&high);
    // A region of any size, which is anywhere or as near to the origin as it is large.
    let ids = (uniform3(0.0..=1.0), 0..ZOOMS, any::<bool>(), 0..FIRST_IDS).prop_map(
        move |(shares, zoom, is_near, pick)| {
            let anywhere = low + (high - low).component_mul(&Vector3::from(shares));
            let in_region = |zoom: i32| {
                let scale = 0.5_f64.powi(zoom);
                let center = if is_near { home.lerp(&anywhere, scale) } else { anywhere };
                let half = Vector3::repeat((high - low).max() * scale);
                let region = between(&(center - half).sup(&low), &(center + half).inf(&high));
                source.parts_in(&region).take(pick + 1).last()
            };
            (0..=zoom).rev().find_map(in_region)
        },
    );
    let part = |id: &Option<u64>| id.and_then(|id| source.part(id));
    // The point of a part that is nearest to one beyond it.
    let extreme = |part: &AnyShape<T>, direction: &Vector3<T>| {
        let own = part.bounds();
        part.closest_point(&(own.min.lerp(&own.max, T::of(0.5)) + direction * (own.max - own.min).norm()))
    };
    let directions = || strategies::direction::<T>(Regime::General);

    check(Law::PartsAreConvex, &ids, |id| {
        part(id).is_none_or(|part| part.bounds().is_finite() && Rounded::new(part, T::zero()).is_ok())
    })?;
    check(Law::PartsStayTheSame, &ids, |id| {
        part(id).map(|part| part.bounds()) == part(id).map(|part| part.bounds())
    })?;
    check(Law::BoundsEnclose, (&ids, directions()), |(id, direction)| {
        part(id).is_none_or(|part| {
            let (point, own) = (extreme(&part, direction), part.bounds());
            bounds
                .expanded(rounding::<T>() * (point.coords.amax() + (own.max - own.min).max()))
                .contains_point(&point)
        })
    })?;
    check(Law::RegionsListTheirParts, (&ids, directions(), 0.0..1.0), |(id, direction, depth)| {
        part(id).is_none_or(|part| {
            let (point, own) = (wide(&extreme(&part, &(direction * T::of(*depth)))), part.bounds());
            let padding = (point.abs() * (PADDING[0] * T::widen(T::EPSILON)))
                .add_scalar(PADDING[1] * T::widen((own.max - own.min).max()));
            source
                .parts_in(&between(&(point - padding), &(point + padding)))
                .take(MOST_IDS)
                .any(|listed| Some(listed) == *id)
        })
    })
}

fn between<T: Real>(low: &Vector3<f64>, high: &Vector3<f64>) -> Bounds<T> {
    Bounds::new(low.map(T::of).into(), high.map(T::of).into())
}
