//! Batches against the labels and the scalar answers, on each instruction set that the machine has.

use super::{Batch, BatchShape};
use alloc::{vec, vec::Vec};
use geom_core::internal::simd::{Level, Simd, best_level};
use geom_core::{Intersect, Real, Transform};
use geom_oracle::vectors::{BASIC, CONVEX, cases};
use geom_shapes::{Aabb, AnyShape, AsShapeRef, Obb, ShapeRef, Sphere};

fn levels() -> Vec<Level> {
    let mut levels = vec![Level::fallback(), best_level()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    {
        let best = best_level();
        levels.extend(
            [
                best.as_sse2().map(Simd::level),
                best.as_sse4_2().map(Simd::level),
                best.as_avx2().map(Simd::level),
            ]
            .into_iter()
            .flatten(),
        );
    }
    levels
}

type Pick<T, S> = fn(ShapeRef<T>) -> Option<S>;

/// The labelled pairs, in both orders, whose second shape is an `S`. Some are added with an empty `S`.
fn labelled<T: Real, S: Transform<Scalar = T>>(pick: Pick<T, S>) -> Vec<(AnyShape<T>, S, bool)> {
    let mut pairs = Vec::new();
    for (index, case) in
        cases(BASIC).chain(cases(CONVEX)).filter(|case| case.is_single || size_of::<T>() == 8).enumerate()
    {
        let [a, b] = case.shapes::<T>();
        for (one, many) in
            [(&a, &b), (&b, &a)].into_iter().filter_map(|(one, many)| Some((one, pick(many.as_shape_ref())?)))
        {
            let bad = T::of([f64::NAN, f64::INFINITY, f64::NEG_INFINITY][index % 3]);
            pairs.extend(
                (index % 7 == 0).then(|| {
                    (one.clone(), many.translated(&nalgebra::Vector3::ith(index / 3 % 3, bad)), false)
                }),
            );
            pairs.push((one.clone(), many, case.label == "hit"));
        }
    }
    pairs
}

fn one_against_many<T: Real, S: BatchShape<Scalar = T> + Transform>(pick: Pick<T, S>) {
    let (pairs, mut indices) = (labelled(pick), vec![9]);
    for (end, (one, _, is_hit)) in pairs.iter().enumerate() {
        // The labelled shape is last, in a batch of each length up to three blocks.
        let batch: Batch<S> = pairs[end - end % 49..=end].iter().map(|pair| pair.1).collect();
        let scalar: Vec<u32> = (0..)
            .zip(batch.shapes())
            .filter(|(_, shape)| one.intersects(*shape))
            .map(|(index, _)| index)
            .collect();
        assert_eq!(scalar.contains(&(end as u32 % 49)), *is_hit);
        for level in levels() {
            batch.intersecting_at(level, one.as_shape_ref(), &mut indices);
            assert_eq!(indices, scalar, "{level:?} {one:?}");
        }
    }
}

fn each_against_each<T: Real, A: BatchShape<Scalar = T>, B: BatchShape<Scalar = T> + Transform>(
    first: Pick<T, A>,
    second: Pick<T, B>,
) {
    let pairs: Vec<_> = labelled(second)
        .into_iter()
        .filter_map(|(a, b, is_hit)| Some((first(a.as_shape_ref())?, b, is_hit)))
        .collect();
    assert!(pairs.len() > 33);
    let mut hits = vec![true; 3];
    for len in (0..=33).chain([pairs.len()]) {
        let (a, b): (Batch<A>, Batch<B>) = pairs[..len].iter().map(|pair| (pair.0, pair.1)).unzip();
        for level in levels() {
            a.intersects_each_at(level, &b, &mut hits);
            assert!(hits.iter().eq(pairs[..len].iter().map(|pair| &pair.2)), "{level:?} at length {len}");
        }
    }
}

fn batches_equal_the_scalar_answers<T: Real>() {
    let sphere: Pick<T, Sphere<T>> =
        |shape| if let ShapeRef::Sphere(own) = shape { Some(*own) } else { None };
    let aabb: Pick<T, Aabb<T>> = |shape| if let ShapeRef::Aabb(own) = shape { Some(*own) } else { None };
    let obb: Pick<T, Obb<T>> = |shape| if let ShapeRef::Obb(own) = shape { Some(*own) } else { None };
    one_against_many(sphere);
    one_against_many(aabb);
    one_against_many(obb);
    each_against_each(sphere, sphere);
    each_against_each(aabb, aabb);
    each_against_each(obb, obb);
    each_against_each(obb, sphere);
    each_against_each(sphere, aabb);
}

#[test]
fn in_f32() {
    batches_equal_the_scalar_answers::<f32>();
}

#[test]
fn in_f64() {
    batches_equal_the_scalar_answers::<f64>();
}
