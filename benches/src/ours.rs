//! The jobs that geom-engine has no one query for, each done in the fastest way that its public API offers.
//! The rows make all other calls directly.

use geom_engine::prelude::*;
use std::marker::PhantomData;

/// What a caller keeps for one pair of shapes from one step to the next. Every pair of a warm row has its
/// own. The engine has nothing to keep, so it is empty.
#[derive(Clone, Default)]
pub struct PairState<T>(PhantomData<T>);

/// The manifolds of a pair that has moved a little since the last call.
#[inline(always)]
pub fn warm_manifolds<T: Real, A: Manifolds<B, Scalar = T>, B>(
    a: &A,
    b: &B,
    margin: T,
    _state: &mut PairState<T>,
    found: &mut Vec<Manifold<T>>,
) {
    a.manifolds(b, margin, found);
}

/// The distance of a pair that has moved a little since the last call.
#[inline(always)]
pub fn warm_distance<A: Collide<B, Scalar = f64>, B>(a: &A, b: &B, _state: &mut PairState<f64>) -> f64 {
    a.distance(b)
}

/// Whether two shapes are no further apart than `distance`.
#[inline(always)]
pub fn is_within<A: Collide<B, Scalar = f64>, B>(a: &A, b: &B, distance: f64) -> bool {
    a.contact(b, distance).is_some()
}

/// A scene that is told which shapes never move and need no pairs among themselves, with the ids of the
/// others.
pub fn mostly_static_scene<T: Real>(moving: &[Aabb<T>], fixed: &[Aabb<T>]) -> (Scene<Aabb<T>>, Vec<ShapeId>) {
    let mut scene = Scene::new();
    let mut ids = scene.insert_many(moving.iter().chain(fixed).copied()).unwrap();
    for id in ids.split_off(moving.len()) {
        scene.set_filter(id, Filter::STATIC).unwrap();
    }
    (scene, ids)
}
