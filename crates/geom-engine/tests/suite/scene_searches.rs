//! Near pairs, contacts and sweeps in a scene, against every shape asked alone.

use crate::grounds::{between, bodies};
use crate::helpers::*;
use crate::scene_contacts::{allowed_pairs, any_body, any_filter};
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;

fn any_scene<T: Real>(rng: &mut Rng, bodies: &[(&str, AnyShape<T>)]) -> Scene<AnyShape<T>> {
    let mut scene = Scene::new();
    let spread = between(rng, 0.0, 12.0);
    for _ in 0..rng.usize(..16) {
        let body = any_body(rng, bodies).translated(&v(between(rng, -spread, spread), 0.0, 0.0));
        scene.insert_with(body, any_filter(rng)).unwrap();
    }
    if rng.bool() {
        scene
            .insert_with(HalfSpace::new(p(0.0, -1.5, 0.0), Vector3::y()).unwrap().into(), any_filter(rng))
            .unwrap();
    }
    scene
}

fn near_pairs_are_those_of_brute_force<T: Real>() {
    let (tally, rng, bodies) = (Tally::default(), &mut Rng::with_seed(9), bodies::<T>());
    let keep = |a: ShapeId, b: ShapeId| !(a.index() + 2 * b.index()).is_multiple_of(3);
    for _ in 0..100 * effort() {
        let (scene, other) = (any_scene(rng, &bodies), any_scene(rng, &bodies));
        let across = scene.iter().flat_map(|a| other.iter().map(move |b| (a, b)));
        let across =
            across.filter(|((a, _), (b, _))| scene.filter(*a).unwrap().allows(&other.filter(*b).unwrap()));
        let lists: [Vec<_>; 2] = [allowed_pairs(&scene).collect(), across.collect()];
        for (is_own, pairs) in [true, false].into_iter().zip(lists) {
            let pairs: Vec<_> = pairs.into_iter().filter(|((a, _), (b, _))| keep(*a, *b)).collect();
            for distance in [0.0, 0.5, f64::INFINITY].map(T::of) {
                let (all, first, closest) = if is_own {
                    (
                        scene.pairs_within(distance, keep),
                        scene.find_pair_within(distance, keep),
                        scene.nearest_pair(distance, keep),
                    )
                } else {
                    (
                        scene.pairs_against(&other, distance, keep),
                        scene.find_pair_against(&other, distance, keep),
                        scene.nearest_pair_against(&other, distance, keep),
                    )
                };
                let near: Vec<_> =
                    pairs.iter().filter(|((_, a), (_, b))| a.is_within(*b, distance)).collect();
                assert!(all.iter().copied().eq(near.iter().map(|((a, _), (b, _))| (*a, *b))));
                assert!(first.map_or(all.is_empty(), |first| all.contains(&first)));
                let measured = near.iter().map(|((id_a, a), (id_b, b))| (a.distance(*b), *id_a, *id_b));
                let expected = measured.min_by(|a, b| a.partial_cmp(b).unwrap());
                assert_eq!(closest.map(|found| (found.distance, found.a, found.b)), expected);
                tally.note(expected.map_or("none", |found| if found.0.is_zero() { "meet" } else { "apart" }));
            }
        }
    }
    tally.assert_reached(&[("none", 50), ("meet", 50), ("apart", 50)]);
}

fn one_shape_gets_what_each_gives_alone<T: Real>() {
    let (tally, rng, bodies) = (Tally::default(), &mut Rng::with_seed(10), bodies::<T>());
    for _ in 0..100 * effort() {
        let (scene, probe) = (any_scene(rng, &bodies), any_body(rng, &bodies));
        let (margin, filter) = (T::of(0.25), any_filter(rng));
        let options = SweepOptions::default().with_margin(margin);
        let allowed = || scene.iter().filter(|(id, _)| scene.filter(*id).unwrap().allows(&filter));

        let mut contacts = scene.contacts_of(&probe, margin);
        assert_eq!(contacts.len(), scene.iter().filter(|(_, own)| own.is_within(&probe, margin)).count());
        scene.contacts_of_into(&probe, margin, scene.allowed_by(filter), &mut contacts);
        let alone = allowed().filter_map(|(id, own)| Some((id, probe.contact(own, margin)?)));
        assert!(contacts.iter().map(|found| (found.id, found.hit)).eq(alone));
        contacts.iter().for_each(|_| tally.note("contact"));

        let (start, way) = (probe.translated(&v(-14.0, 0.0, 0.0)), v(28.0, between(rng, -3.0, 1.0), 0.0));
        let by_time = |mut hits: Vec<(ShapeId, Impact<T>)>| {
            hits.sort_by(|a, b| a.1.time.partial_cmp(&b.1.time).unwrap());
            hits
        };
        let mut hits = scene.sweep_hits(&start, &way, options);
        assert_eq!(hits.first().copied(), scene.sweep(&start, &way, options));
        scene.sweep_hits_into(&start, &way, options, scene.allowed_by(filter), &mut hits);
        let alone = by_time(
            allowed().filter_map(|(id, own)| Some((id, start.sweep_with(&way, own, options)?))).collect(),
        );
        assert!(hits.iter().map(|found| (found.id, found.hit)).eq(alone));
        hits.iter().for_each(|_| tally.note("hit"));

        let motion = RigidMotion::new(
            p(-14.0, 2.0, 0.0),
            way,
            v(between(rng, -4.0, 4.0), 0.0, between(rng, -0.5, 0.5)),
        );
        let turning = |(id, own)| {
            Some((id, start.sweep_turning(&motion, own, &RigidMotion::still(), options).unwrap()?))
        };
        let found = scene.sweep_turning_where(&start, &motion, options, scene.allowed_by(filter)).unwrap();
        assert_eq!(
            found.map(|found| (found.id, found.hit)),
            by_time(allowed().filter_map(turning).collect()).first().copied()
        );
        found.iter().for_each(|_| tally.note("turning hit"));
    }
    tally.assert_reached(&[("contact", 20), ("hit", 50), ("turning hit", 30)]);
}

fn a_scene_can_be_listed_and_cleared<T: Real>() {
    let mut scene = Scene::new();
    let beads = [0.0, 1.0, 5.0].map(|x| ball::<T>([x, 0.0, 0.0], 1.0));
    let ids = scene.insert_many_with(beads, Filter::STATIC).unwrap();
    assert!(scene.intersecting_pairs().is_empty() && scene.filter(ids[1]) == Some(Filter::STATIC));
    scene.remove(ids[0]).unwrap();
    assert_eq!(scene.bounds(), Bounds::new(p(0.0, -1.0, -1.0), p(6.0, 1.0, 1.0)));
    assert!((&scene).into_iter().eq([(ids[1], &beads[1]), (ids[2], &beads[2])]));
    assert!(!scene.contains(ids[0]) && scene.contains(ShapeId::from_bits(ids[2].to_bits())));
    assert!(
        !scene.contains(ShapeId::from_bits(u64::MAX)) && scene.remove(ShapeId::from_bits(u64::MAX)).is_err()
    );

    scene.clear();
    assert!(scene.is_empty() && scene.bounds().is_empty());
    let new = scene.insert_many(beads).unwrap();
    assert!(ids.iter().all(|id| !scene.contains(*id)));
    assert_eq!(scene.intersecting_pairs(), [(new[0], ShapeId::from_bits(new[1].to_bits()))]);
}

in_both_precisions!(
    near_pairs_are_those_of_brute_force,
    one_shape_gets_what_each_gives_alone,
    a_scene_can_be_listed_and_cleared
);
