//! Scenes, batches and the tree.

use core::fmt::Debug;
use core::hash::Hash;
use core::ops::ControlFlow;
use core::panic::{RefUnwindSafe, UnwindSafe};
use geom_engine::prelude::*;
use geom_engine::{BatchShape, Bvh, LeafId};

fn bvh<T: Real>() {
    let _: fn(&mut Bvh<T>, Bounds<T>) -> LeafId = Bvh::<T>::insert;
    let _: fn(&mut Bvh<T>, LeafId) -> Result<Bounds<T>, Error> = Bvh::<T>::remove;
    let _: fn(&mut Bvh<T>, LeafId, Bounds<T>) -> Result<(), Error> = Bvh::<T>::update;
    let _: fn() -> Bvh<T> = Bvh::<T>::new;
    let _: fn(&Bvh<T>) -> usize = Bvh::<T>::len;
    let _: fn(&Bvh<T>) -> bool = Bvh::<T>::is_empty;
    let _: fn(&Bvh<T>, LeafId) -> Option<Bounds<T>> = Bvh::<T>::get;
    let _: fn(&Bvh<T>) -> Bounds<T> = Bvh::<T>::bounds;
    implements!(Bvh<T>: Debug + Clone + Default + Send + Sync + FromIterator<Bounds<T>>);
    implements!(Bvh<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn bvh_insert_many<T: Real>(
    this: &mut Bvh<T>,
    leaves: impl IntoIterator<Item = Bounds<T>>,
    on_insert: impl FnMut(LeafId),
) {
    Bvh::<T>::insert_many(this, leaves, on_insert)
}

fn bvh_update_many<T: Real>(
    this: &mut Bvh<T>,
    changes: impl IntoIterator<Item = (LeafId, Bounds<T>)>,
) -> Result<(), Error> {
    Bvh::<T>::update_many(this, changes)
}

fn bvh_cast_ray<T: Real, B>(
    this: &Bvh<T>,
    origin: &Point3<T>,
    direction: &Vector3<T>,
    max_t: T,
    visit: impl FnMut(LeafId) -> ControlFlow<B, T>,
) -> ControlFlow<B> {
    Bvh::<T>::cast_ray::<B>(this, origin, direction, max_t, visit)
}

fn bvh_nearest<T: Real, B>(
    this: &Bvh<T>,
    region: &Bounds<T>,
    max_distance: T,
    visit: impl FnMut(LeafId) -> ControlFlow<B, T>,
) -> ControlFlow<B> {
    Bvh::<T>::nearest::<B>(this, region, max_distance, visit)
}

fn bvh_overlapping<T: Real, B>(
    this: &Bvh<T>,
    region: &Bounds<T>,
    visit: impl FnMut(LeafId) -> ControlFlow<B>,
) -> ControlFlow<B> {
    Bvh::<T>::overlapping::<B>(this, region, visit)
}

fn bvh_self_pairs<T: Real, B>(
    this: &Bvh<T>,
    margin: T,
    visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
) -> ControlFlow<B> {
    Bvh::<T>::self_pairs::<B>(this, margin, visit)
}

fn bvh_pairs_with<T: Real, B>(
    this: &Bvh<T>,
    other: &Bvh<T>,
    visit: impl FnMut(LeafId, LeafId) -> ControlFlow<B>,
) -> ControlFlow<B> {
    Bvh::<T>::pairs_with::<B>(this, other, visit)
}

fn leaf_id<T: Real>() {
    let _: fn(usize) -> LeafId = LeafId::from_index;
    let _: fn(LeafId) -> usize = LeafId::index;
    implements!(LeafId: Debug + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + Send + Sync);
    implements!(LeafId: Unpin + UnwindSafe + RefUnwindSafe);
}

fn batch<T: Real, S: BatchShape<Scalar = T>>() {
    let _: fn() -> Batch<S> = Batch::<S>::new;
    let _: fn(&Batch<S>) -> usize = Batch::<S>::len;
    let _: fn(&Batch<S>) -> bool = Batch::<S>::is_empty;
    let _: fn(&Batch<S>) -> &[S] = Batch::<S>::shapes;
    let _: fn(&mut Batch<S>) = Batch::<S>::clear;
    let _: fn(&mut Batch<S>, S) = Batch::<S>::push;
    let _: fn(&mut Batch<S>, usize, S) -> Result<S, Error> = Batch::<S>::replace;
    implements!(Batch<Sphere<T>>: Debug + Clone + Default + Send + Sync + Extend<Sphere<T>>);
    implements!(Batch<Sphere<T>>: FromIterator<Sphere<T>>);
    implements!(Batch<Sphere<f64>>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn batch_intersecting<T: Real, S: BatchShape<Scalar = T>>(
    this: &Batch<S>,
    shape: &impl AsShapeRef<T>,
    indices: &mut Vec<u32>,
) {
    Batch::<S>::intersecting(this, shape, indices)
}

fn batch_intersects_each<T: Real, S: BatchShape<Scalar = T>, O: BatchShape<Scalar = T>>(
    this: &Batch<S>,
    other: &Batch<O>,
    hits: &mut Vec<bool>,
) -> Result<(), Error> {
    Batch::<S>::intersects_each::<O>(this, other, hits)
}

fn filter<T: Real>(value: Filter) {
    let _: u32 = value.groups;
    let _: u32 = value.meets;
    let _: bool = value.is_static;
    let _: Filter = Filter::ALL;
    let _: Filter = Filter::STATIC;
    let _: fn(Filter, u32) -> Filter = Filter::in_groups;
    let _: fn(Filter, u32) -> Filter = Filter::meeting;
    let _: fn(&Filter, &Filter) -> bool = Filter::allows;
    implements!(Filter: Debug + Clone + Copy + Default + PartialEq + Eq + Hash + Send + Sync);
    implements!(Filter: Unpin + UnwindSafe + RefUnwindSafe);
}

fn scene<T: Real, S: Shape<Scalar = T>>() {
    let _: fn(&Scene<S>, T) -> Vec<(ShapeId, ShapeId)> = Scene::<S>::candidate_pairs;
    let _: fn(&Scene<S>, &Point3<T>, T) -> Option<SceneHit<T>> = Scene::<S>::nearest_to_point;
    let _: fn() -> Scene<S> = Scene::<S>::new;
    let _: fn(&Scene<S>) -> usize = Scene::<S>::len;
    let _: fn(&Scene<S>) -> bool = Scene::<S>::is_empty;
    let _: fn(&mut Scene<S>, S) -> Result<ShapeId, Error> = Scene::<S>::insert;
    let _: fn(&mut Scene<S>, S, Filter) -> Result<ShapeId, Error> = Scene::<S>::insert_with;
    let _: fn(&mut Scene<S>, ShapeId, S) -> Result<S, Error> = Scene::<S>::replace;
    let _: fn(&mut Scene<S>, ShapeId) -> Result<S, Error> = Scene::<S>::remove;
    let _: fn(&Scene<S>, ShapeId) -> Option<&S> = Scene::<S>::get;
    let _: fn(&Scene<S>, ShapeId) -> Option<Filter> = Scene::<S>::filter;
    let _: fn(&mut Scene<S>, ShapeId, Filter) -> Result<(), Error> = Scene::<S>::set_filter;
    implements!(Scene<Sphere<T>>: Debug + Clone + Default + Send + Sync);
    implements!(Scene<Sphere<f64>>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn scene_intersecting_pairs<T: Real, S: Shape<Scalar = T> + Intersect>(
    this: &Scene<S>,
) -> Vec<(ShapeId, ShapeId)> {
    Scene::<S>::intersecting_pairs(this)
}

fn scene_intersecting_pairs_into<T: Real, S: Shape<Scalar = T> + Intersect>(
    this: &Scene<S>,
    keep: impl Fn(ShapeId, ShapeId) -> bool + Sync,
    pairs: &mut Vec<(ShapeId, ShapeId)>,
) {
    Scene::<S>::intersecting_pairs_into(this, keep, pairs)
}

fn scene_candidate_pairs_into<T: Real, S: Shape<Scalar = T>>(
    this: &Scene<S>,
    margin: T,
    keep: impl Fn(ShapeId, ShapeId) -> bool + Sync,
    pairs: &mut Vec<(ShapeId, ShapeId)>,
) {
    Scene::<S>::candidate_pairs_into(this, margin, keep, pairs)
}

fn scene_intersecting<T: Real, S: Shape<Scalar = T> + Intersect<Q>, Q: Shape<Scalar = T>>(
    this: &Scene<S>,
    shape: &Q,
) -> Vec<ShapeId> {
    Scene::<S>::intersecting::<Q>(this, shape)
}

fn scene_intersecting_into<T: Real, S: Shape<Scalar = T> + Intersect<Q>, Q: Shape<Scalar = T>>(
    this: &Scene<S>,
    shape: &Q,
    keep: impl FnMut(ShapeId) -> bool,
    ids: &mut Vec<ShapeId>,
) {
    Scene::<S>::intersecting_into::<Q>(this, shape, keep, ids)
}

fn scene_ray_cast<T: Real, S: Shape<Scalar = T> + RayCast>(
    this: &Scene<S>,
    ray: &Ray<T>,
    max_t: T,
) -> Option<SceneHit<RayHit<T>>> {
    Scene::<S>::ray_cast(this, ray, max_t)
}

fn scene_ray_cast_where<T: Real, S: Shape<Scalar = T> + RayCast>(
    this: &Scene<S>,
    ray: &Ray<T>,
    max_t: T,
    keep: impl FnMut(ShapeId) -> bool,
) -> Option<SceneHit<RayHit<T>>> {
    Scene::<S>::ray_cast_where(this, ray, max_t, keep)
}

fn scene_ray_hits<T: Real, S: Shape<Scalar = T> + RayCast>(
    this: &Scene<S>,
    ray: &Ray<T>,
    max_t: T,
) -> Vec<SceneHit<RayHit<T>>> {
    Scene::<S>::ray_hits(this, ray, max_t)
}

fn scene_ray_hits_into<T: Real, S: Shape<Scalar = T> + RayCast>(
    this: &Scene<S>,
    ray: &Ray<T>,
    max_t: T,
    keep: impl FnMut(ShapeId) -> bool,
    hits: &mut Vec<SceneHit<RayHit<T>>>,
) {
    Scene::<S>::ray_hits_into(this, ray, max_t, keep, hits)
}

fn scene_sweep<T: Real, S: Shape<Scalar = T> + Sweep<Q>, Q: Shape<Scalar = T>>(
    this: &Scene<S>,
    shape: &Q,
    displacement: &Vector3<T>,
    options: SweepOptions<T>,
) -> Option<SceneHit<Impact<T>>> {
    Scene::<S>::sweep::<Q>(this, shape, displacement, options)
}

fn scene_sweep_where<T: Real, S: Shape<Scalar = T> + Sweep<Q>, Q: Shape<Scalar = T>>(
    this: &Scene<S>,
    shape: &Q,
    displacement: &Vector3<T>,
    options: SweepOptions<T>,
    keep: impl FnMut(ShapeId) -> bool,
) -> Option<SceneHit<Impact<T>>> {
    Scene::<S>::sweep_where::<Q>(this, shape, displacement, options, keep)
}

fn scene_nearest<T: Real, S: Shape<Scalar = T> + Distance<Q>, Q: Shape<Scalar = T>>(
    this: &Scene<S>,
    shape: &Q,
    max_distance: T,
) -> Option<SceneHit<T>> {
    Scene::<S>::nearest::<Q>(this, shape, max_distance)
}

fn scene_nearest_where<T: Real, S: Shape<Scalar = T> + Distance<Q>, Q: Shape<Scalar = T>>(
    this: &Scene<S>,
    shape: &Q,
    max_distance: T,
    keep: impl FnMut(ShapeId) -> bool,
) -> Option<SceneHit<T>> {
    Scene::<S>::nearest_where::<Q>(this, shape, max_distance, keep)
}

fn scene_insert_many<T: Real, S: Shape<Scalar = T>>(
    this: &mut Scene<S>,
    shapes: impl IntoIterator<Item = S>,
) -> Result<Vec<ShapeId>, Error> {
    Scene::<S>::insert_many(this, shapes)
}

fn scene_replace_many<T: Real, S: Shape<Scalar = T>>(
    this: &mut Scene<S>,
    changes: impl IntoIterator<Item = (ShapeId, S)>,
) -> Result<(), Error> {
    Scene::<S>::replace_many(this, changes)
}

fn scene_iter<T: Real, S: Shape<Scalar = T>>(this: &Scene<S>) -> impl Iterator<Item = (ShapeId, &S)> {
    Scene::<S>::iter(this)
}

fn scene_hit<T: Real>(value: SceneHit<T>) {
    let _: ShapeId = value.id;
    let _: T = value.hit;
    implements!(SceneHit<T>: Debug + Clone + Copy + PartialEq + Send + Sync);
    implements!(SceneHit<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn shape_id<T: Real>() {
    let _: fn(ShapeId) -> usize = ShapeId::index;
    implements!(ShapeId: Debug + Clone + Copy + PartialEq + Eq + PartialOrd + Ord + Hash + Send + Sync);
    implements!(ShapeId: Unpin + UnwindSafe + RefUnwindSafe);
}

const _: bool = Filter::ALL.in_groups(1).meeting(1).allows(&Filter::STATIC);

/// These need nothing of the shapes.
fn containers_of_any_shape<T: Real, S: Shape<Scalar = T>, B: BatchShape<Scalar = T>>() {
    implements!(Scene<S>: Default + Send + Sync);
    implements!(Batch<B>: Default + Clone);
    let _: fn(&mut Batch<B>, Vec<B>) = Extend::extend;
    let _: fn(Vec<B>) -> Batch<B> = FromIterator::from_iter;
}
