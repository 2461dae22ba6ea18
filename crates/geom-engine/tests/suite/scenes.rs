//! Scenes, trees and batches against brute force.

use crate::bad_input::assert_refused;
use crate::custom::Torus;
use crate::helpers::*;
use core::ops::ControlFlow::{Break, Continue};
use geom_engine::Bvh;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeMap;

type Model<T> = BTreeMap<ShapeId, (AnyShape<T>, Filter)>;

/// Shapes spread widely enough for the tree to matter. A few are unbounded.
fn scattered<T: Real>(regime: Regime) -> impl Strategy<Value = AnyShape<T>> {
    let bounded =
        [Kind::Point, Kind::Segment, Kind::Sphere, Kind::Aabb, Kind::Obb, Kind::Triangle, Kind::Capsule];
    let shape = prop_oneof![12 => strategies::any_shape::<T>(&bounded, regime), 1 => strategies::any_shape::<T>(Kind::ALL, regime)];
    (shape, strategies::point::<T>(Regime::Lattice)).prop_map(move |(shape, shift)| {
        shape.translated(&(shift.coords * (regime.scale::<T>() * T::of(3.0))))
    })
}

fn queries_match<T: Real>(
    scene: &Scene<AnyShape<T>>,
    model: &Model<T>,
    probe: &AnyShape<T>,
    ray: &Ray<T>,
    margin: T,
) {
    assert!(scene.iter().eq(model.iter().map(|(id, (shape, _))| (*id, shape))) && scene.len() == model.len());
    let allowed = model
        .iter()
        .flat_map(|a| model.iter().filter(move |b| a.0 < b.0 && a.1.1.allows(&b.1.1)).map(move |b| (a, b)));
    let (mut pairs, candidates) = (scene.intersecting_pairs(), scene.candidate_pairs(margin));
    pairs.sort();
    assert!(
        pairs
            .iter()
            .copied()
            .eq(allowed.clone().filter(|(a, b)| a.1.0.intersects(&b.1.0)).map(|(a, b)| (*a.0, *b.0)))
    );
    let near = allowed.filter(|(a, b)| {
        a.1.0.bounds().expanded(margin).overlaps(&b.1.0.bounds()) && a.1.0.contact(&b.1.0, margin).is_some()
    });
    assert!(near.into_iter().all(|(a, b)| candidates.contains(&(*a.0, *b.0))));
    let (even, mut kept) =
        (|a: ShapeId, b: ShapeId| (a.index() + b.index()).is_multiple_of(2), pairs.clone());
    scene.intersecting_pairs_into(even, &mut kept);
    assert!(kept.iter().eq(scene.intersecting_pairs().iter().filter(|(a, b)| even(*a, *b))));

    let shapes = model.iter().map(|(id, (shape, _))| (*id, shape));
    assert!(
        scene
            .intersecting(probe)
            .into_iter()
            .eq(shapes.clone().filter(|(_, shape)| shape.intersects(probe)).map(|(id, _)| id))
    );
    let mut hits: Vec<_> =
        shapes.clone().filter_map(|(id, shape)| Some((shape.ray_cast(ray, T::INFINITY)?.t, id))).collect();
    hits.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert!(scene.ray_hits(ray, T::INFINITY).iter().map(|hit| (hit.hit.t, hit.id)).eq(hits.iter().copied()));
    assert_eq!(scene.ray_cast(ray, T::INFINITY).map(|hit| (hit.hit.t, hit.id)), hits.first().copied());
    let motion = ray.direction() * (margin * T::of(20.0));
    let first = shapes
        .clone()
        .filter_map(|(_, shape)| shape.sweep(&-motion, probe))
        .map(|impact| impact.time)
        .reduce(T::min);
    assert_eq!(scene.sweep(probe, &motion, SweepOptions::default()).map(|found| found.hit.time), first);
    let nearest =
        shapes.map(|(id, shape)| (shape.distance(probe), id)).min_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(scene.nearest(probe, T::INFINITY).map(|hit| (hit.hit, hit.id)), nearest);
}

fn a_scene_matches_its_model<T: Real>() {
    for regime in [Regime::General, Regime::Lattice, Regime::Far, Regime::Huge, Regime::Tiny] {
        let step = (
            0..8,
            any::<prop::sample::Index>(),
            vec(scattered::<T>(regime), 1..12),
            0..32_u32,
            strategies::ray::<T>(regime),
        );
        check(3, vec(step, 60), |steps| {
            let (mut scene, mut model, mut issued) = (Scene::new(), Model::new(), Vec::new());
            for (operation, pick, shapes, bits, ray) in steps {
                let (first, filter) = (
                    shapes[0].clone(),
                    if bits & 16 == 0 { Filter::ALL } else { Filter::STATIC }
                        .in_groups(bits & 3)
                        .meeting(bits >> 2),
                );
                let id = issued.get(pick.index(issued.len().max(1))).copied();
                match (operation, id) {
                    (0, _) | (_, None) => {
                        let ids = scene.insert_many(shapes.clone()).unwrap();
                        model.extend(
                            ids.iter().zip(&shapes).map(|(id, shape)| (*id, (shape.clone(), Filter::ALL))),
                        );
                        issued.extend(ids);
                    }
                    (1 | 2, _) => {
                        issued.push(scene.insert_with(first.clone(), filter).unwrap());
                        assert!(model.insert(issued[issued.len() - 1], (first.clone(), filter)).is_none());
                    }
                    (3 | 4, Some(id)) => {
                        assert_eq!(scene.remove(id).ok(), model.remove(&id).map(|entry| entry.0))
                    }
                    (5, Some(id)) => assert_eq!(
                        scene.replace(id, first.clone()).ok(),
                        model.get_mut(&id).map(|entry| std::mem::replace(&mut entry.0, first.clone()))
                    ),
                    (6, Some(id)) => assert_eq!(
                        scene.set_filter(id, filter).ok(),
                        model.get_mut(&id).map(|entry| entry.1 = filter)
                    ),
                    _ => {
                        let changes = issued
                            .iter()
                            .copied()
                            .cycle()
                            .skip(bits as usize)
                            .step_by(3)
                            .zip(shapes.iter().cloned());
                        let applied = changes
                            .clone()
                            .filter_map(|(id, shape)| model.get_mut(&id).map(|entry| entry.0 = shape))
                            .count();
                        assert_eq!(scene.replace_many(changes).is_ok(), applied == shapes.len());
                    }
                }
                queries_match(
                    &scene,
                    &model,
                    &shapes[shapes.len() - 1],
                    &ray,
                    regime.scale::<T>() * T::of(0.5),
                );
            }
        });
    }
}

fn a_bad_entry_is_refused_and_the_rest_goes_on<T: Real>() {
    let mut scene = Scene::new();
    let ids = scene.insert_many((0..3).map(|i| ball::<T>([3.0 * f64::from(i), 0.0, 0.0], 1.0))).unwrap();
    let (home, lost) = (ball([0.0; 3], 1.0), ball::<T>([0.0; 3], 1.0).translated(&v(f64::NAN, 0.0, 0.0)));
    assert_refused(scene.insert(lost), "shape must be finite");
    assert_refused(scene.insert_many([home, lost]), "shapes[1] must be finite");
    assert_refused(scene.replace(ids[0], lost), "shape must be finite");
    assert_refused(scene.replace_many([(ids[0], lost), (ids[2], home)]), "changes[0] must be finite");
    assert_eq!((scene.len(), scene.intersecting_pairs()), (3, vec![(ids[0], ids[2])]));
    scene.remove(ids[1]).unwrap();
    assert_eq!(scene.insert(home).unwrap().index(), ids[1].index());
    assert_refused(scene.remove(ids[1]), "stale");
    assert_eq!(scene.get(ids[1]), None);
}

fn a_scene_holds_a_type_of_the_users<T: Real>() {
    let mut scene = Scene::new();
    let id = scene.insert(Torus { ring: T::of(3.0), tube: T::one() }).unwrap();
    assert_eq!([1.9, 2.1].map(|radius| scene.intersecting(&ball([0.0; 3], radius))), [vec![], vec![id]]);
    assert_eq!(
        scene.nearest_to_point(&p(6.0, 0.0, 0.0), T::INFINITY).map(|found| found.hit),
        Some(T::of(2.0))
    );
}

fn threads_change_nothing<T: Real>() {
    let run = || {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut scene = Scene::new();
        scene.insert_many((0..30_000).map(|_| ball::<T>([(); 3].map(|()| 60.0 * rng.f64()), 0.6))).unwrap();
        scene.intersecting_pairs()
    };
    let [one, three] = [1, 3]
        .map(|threads| rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run));
    assert!(one.len() > 10_000 && one == three);
}

fn two_trees_find_the_pairs_that_brute_force_does<T: Real>() {
    let list = || vec(scattered::<T>(Regime::Lattice).prop_map(|shape| shape.bounds()), 0..150);
    check(20, (list(), list()), |(first, second)| {
        let (a, b): (Bvh<T>, Bvh<T>) = (first.iter().copied().collect(), second.iter().copied().collect());
        let mut found = Vec::new();
        let _ = a.pairs_with::<()>(&b, |i, j| {
            found.push((i.index(), j.index()));
            Continue(())
        });
        assert_eq!(
            a.pairs_with(&b, |i, j| Break((i.index(), j.index()))).break_value(),
            found.first().copied()
        );
        found.sort();
        let all = (0..first.len()).flat_map(|i| (0..second.len()).map(move |j| (i, j)));
        assert!(found.into_iter().eq(all.filter(|&(i, j)| first[i].overlaps(&second[j]))));
    });
}

fn a_batch_can_be_edited<T: Real>() {
    let (mut batch, mut indices, mut hits) = (Batch::new(), Vec::new(), vec![true]);
    (0..20).for_each(|i| batch.push(ball::<T>([f64::from(i), 0.0, 0.0], 0.25)));
    assert_eq!(batch.replace(17, ball([2.0, 0.0, 0.0], 0.25)), Ok(ball([17.0, 0.0, 0.0], 0.25)));
    batch.intersecting(&p(2.25, 0.0, 0.0), &mut indices);
    assert_eq!(indices, [2, 17]);
    assert_refused(batch.replace(20, ball([0.0; 3], 1.0)), "index is 20, but must be less than 20");
    assert_refused(batch.intersects_each(&Batch::<Sphere<T>>::new(), &mut hits), "have 20 and 0 elements");
    assert!(hits.is_empty());
}

in_both_precisions!(
    a_scene_matches_its_model,
    a_bad_entry_is_refused_and_the_rest_goes_on,
    a_scene_holds_a_type_of_the_users,
    threads_change_nothing,
    two_trees_find_the_pairs_that_brute_force_does,
    a_batch_can_be_edited,
);
