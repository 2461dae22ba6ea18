//! Scenes, trees and batches against brute force.

use crate::bad_input::assert_refused;
use crate::custom::Torus;
use crate::grounds::size_of_body;
use crate::helpers::*;
use crate::specimens::{CUSTOM, Family, Specimen, any_specimen, built_in};
use crate::tally::Tally;
use core::ops::ControlFlow::{Break, Continue};
use geom_engine::Bvh;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::BTreeMap;

type Model<T> = BTreeMap<ShapeId, (Specimen<T>, Filter)>;

/// Shapes spread widely enough for the tree to matter. One in 13 is of the `rare` families.
fn scattered<T: Real>(regime: Regime, rare: &[Family]) -> BoxedStrategy<Specimen<T>> {
    let common = built_in(&[
        Kind::Point,
        Kind::Segment,
        Kind::Sphere,
        Kind::Aabb,
        Kind::Obb,
        Kind::Triangle,
        Kind::Capsule,
    ]);
    let shape = prop_oneof![12 => any_specimen::<T>(&common, regime), 1 => any_specimen::<T>(rare, regime)];
    let spacing = regime.scale::<T>() * T::of(3.0);
    (shape, strategies::point::<T>(Regime::Lattice))
        .prop_map(move |(shape, shift)| shape.translated(&(shift.coords * spacing)))
        .boxed()
}

fn pairs_match<T: Real>(scene: &Scene<AnyShape<T>>, model: &Model<T>, margin: T, tally: &Tally) {
    let candidates = scene.candidate_pairs(margin);
    let mut expected = Vec::new();
    for (&id_a, (a, filter_a)) in model {
        for (&id_b, (b, _)) in model.range(id_a..).skip(1).filter(|(_, (_, filter))| filter_a.allows(filter))
        {
            if a.intersects(b) {
                expected.push((id_a, id_b));
                tally.note("pair");
            }
            let is_near = a.bounds().expanded(margin).overlaps(&b.bounds())
                && a.shape.contact(&b.shape, margin).is_some();
            assert!(!is_near || candidates.contains(&(id_a, id_b)));
        }
    }
    let mut pairs = scene.intersecting_pairs();
    pairs.sort();
    assert_eq!(pairs, expected);

    let even = |a: ShapeId, b: ShapeId| (a.index() + b.index()).is_multiple_of(2);
    scene.intersecting_pairs_into(even, &mut pairs);
    assert!(pairs.iter().eq(scene.intersecting_pairs().iter().filter(|(a, b)| even(*a, *b))));
}

fn queries_match<T: Real>(
    scene: &Scene<AnyShape<T>>,
    model: &Model<T>,
    probe: &AnyShape<T>,
    ray: &Ray<T>,
    tally: &Tally,
) {
    let shapes = model.iter().map(|(id, (specimen, _))| (*id, &specimen.shape));
    assert!(scene.iter().eq(shapes.clone()) && scene.len() == model.len());
    let met: Vec<_> = shapes.clone().filter(|(_, shape)| shape.intersects(probe)).map(|(id, _)| id).collect();
    assert_eq!(scene.intersecting(probe), met);
    tally.note(if met.is_empty() { "probe is clear" } else { "probe is met" });

    let mut hits: Vec<_> =
        shapes.clone().filter_map(|(id, shape)| Some((shape.ray_cast(ray, T::INFINITY)?.t, id))).collect();
    hits.sort_by(|a, b| a.partial_cmp(b).unwrap());
    assert!(scene.ray_hits(ray, T::INFINITY).iter().map(|hit| (hit.hit.t, hit.id)).eq(hits.iter().copied()));
    assert_eq!(scene.ray_cast(ray, T::INFINITY).map(|hit| (hit.hit.t, hit.id)), hits.first().copied());
    tally.note(if hits.is_empty() { "ray misses" } else { "ray hits" });

    for distance in [0.0, 0.5, 4.0].map(|share| T::of(share * size_of_body(probe).min(1e9))) {
        let expected = shapes.clone().any(|(_, shape)| shape.is_within(probe, distance));
        assert_eq!(scene.is_within(probe, distance), expected);
    }

    let nearest =
        shapes.map(|(id, shape)| (shape.distance(probe), id)).min_by(|a, b| a.partial_cmp(b).unwrap());
    assert_eq!(scene.nearest(probe, T::INFINITY).map(|hit| (hit.hit, hit.id)), nearest);
}

/// Whether two impacts of a pair are the same, within the contract's bounds.
fn is_same_impact<T: Real>(
    found: &Impact<T>,
    expected: &Impact<T>,
    pair: [&Specimen<T>; 2],
    motion: &Vector3<T>,
) -> bool {
    let [moving, still] = pair;
    let travel = distance_between(&Point3::origin(), &Point3::from(*motion));
    let size = pair_size(moving.built_in(), still.built_in(), &[expected.point]) + travel;
    let relative_bound = distance_bound::<T>(is_curved(&moving.shape) || is_curved(&still.shape));
    let bound = relative_bound * size;
    T::widen(found.time - expected.time).abs() * travel <= bound
        && distance_between(&found.point, &expected.point) <= bound + 2.0 * rounding(&expected.point)
        && wide(&(found.normal - expected.normal)).norm() <= relative_bound
        && (found.depth == expected.depth || T::widen(found.depth - expected.depth).abs() <= bound)
        && (found.part_a, found.part_b) == (expected.part_a, expected.part_b)
}

/// A scene's sweep is the earliest of the probe's own sweeps against each shape.
fn sweeps_match<T: Real>(
    scene: &Scene<AnyShape<T>>,
    model: &Model<T>,
    probe: &Specimen<T>,
    motion: &Vector3<T>,
    options: SweepOptions<T>,
    tally: &Tally,
) {
    // The probe may be in the scene. Nothing tells it from its copy there, so their normal has no set sign.
    let is_other = |id: ShapeId| model[&id].0.shape != probe.shape;
    let mut found = scene.sweep(&probe.shape, motion, options);
    if !model.keys().all(|&id| is_other(id)) {
        assert!(options.ignore_leaving || found.unwrap().hit.time.is_zero());
        found = scene.sweep_where(&probe.shape, motion, options, is_other);
    }
    let forward = |id: ShapeId| probe.shape.sweep_with(motion, &model[&id].0.shape, options);
    let impacts = model.keys().filter(|&&id| is_other(id)).filter_map(|&id| Some((id, forward(id)?)));
    let earliest = impacts.min_by(|(_, a), (_, b)| a.time.partial_cmp(&b.time).unwrap());

    let is_right = match (found, earliest) {
        (Some(found), Some((_, earliest))) => forward(found.id).is_some_and(|expected| {
            // Another shape may be met at the same time.
            let mut as_early = expected;
            as_early.time = earliest.time;
            let pair = [probe, &model[&found.id].0];
            [expected, as_early].iter().all(|impact| is_same_impact(&found.hit, impact, pair, motion))
        }),
        (found, earliest) => found.is_none() && earliest.is_none(),
    };
    // One shape may happen to be level with another that the probe starts on, and is then passed over.
    let starts_on = |id: &ShapeId| probe.shape.contact(&model[id].0.shape, options.margin).is_some();
    if !is_right && options.ignore_leaving && model.keys().any(starts_on) {
        return tally.note("level by chance");
    }
    assert!(is_right, "{found:?}, not {earliest:?}, for {probe:?} by {motion:?} with {options:?}");
    tally.note(match found {
        None => "sweep misses",
        Some(found) if found.hit.time.is_zero() => "sweep starts in contact",
        Some(_) => "sweep hits",
    });
}

/// A scene, and what it should hold.
#[derive(Default)]
struct Modelled<T: Real> {
    scene: Scene<AnyShape<T>>,
    model: Model<T>,
    /// Every id so far, the stale ones too.
    issued: Vec<ShapeId>,
}

impl<T: Real> Modelled<T> {
    /// Makes one of eight kinds of edit to both. `bits` picks the filter, or the shapes to replace.
    fn edit(&mut self, operation: i32, pick: Index, specimens: &[Specimen<T>], bits: u32) {
        let Self { scene, model, issued } = self;
        let first = specimens[0].clone();
        let base = if bits & 16 == 0 { Filter::ALL } else { Filter::STATIC };
        let filter = base.in_groups(bits & 3).meeting(bits >> 2);
        match (operation, issued.get(pick.index(issued.len().max(1))).copied()) {
            (0, _) | (_, None) => {
                let ids = scene.insert_many(specimens.iter().map(|new| new.shape.clone())).unwrap();
                model.extend(ids.iter().zip(specimens).map(|(id, new)| (*id, (new.clone(), Filter::ALL))));
                issued.extend(ids);
            }
            (1 | 2, _) => {
                let id = scene.insert_with(first.shape.clone(), filter).unwrap();
                assert!(model.insert(id, (first, filter)).is_none());
                issued.push(id);
            }
            (3 | 4, Some(id)) => {
                assert_eq!(scene.remove(id).ok(), model.remove(&id).map(|entry| entry.0.shape))
            }
            (5, Some(id)) => assert_eq!(
                scene.replace(id, first.shape.clone()).ok(),
                model.get_mut(&id).map(|entry| std::mem::replace(&mut entry.0, first).shape)
            ),
            (6, Some(id)) => {
                assert_eq!(
                    scene.set_filter(id, filter).ok(),
                    model.get_mut(&id).map(|entry| entry.1 = filter)
                )
            }
            _ => {
                let changes = issued.iter().copied().cycle().skip(bits as usize).step_by(3).zip(specimens);
                let applied = changes
                    .clone()
                    .filter_map(|(id, new)| model.get_mut(&id).map(|entry| entry.0 = new.clone()))
                    .count();
                let outcome = scene.replace_many(changes.map(|(id, new)| (id, new.shape.clone())));
                assert_eq!(outcome.is_ok(), applied == specimens.len());
            }
        }
    }
}

fn a_scene_matches_its_model<T: Real>() {
    let tally = Tally::default();
    for regime in [Regime::General, Regime::Lattice, Regime::Far, Regime::Huge, Regime::Tiny] {
        let margin = regime.scale::<T>() * T::of(0.5);
        let with_margin = SweepOptions::default().with_margin(margin);
        for (cases, rare) in [(4, &built_in(Kind::ALL)[..]), (1, CUSTOM)] {
            let specimens = vec(scattered::<T>(regime, rare), 1..12);
            let step = (0..8, any::<Index>(), specimens, 0..32_u32, strategies::ray::<T>(regime));
            check(cases, vec(step, 60), |steps| {
                let mut both = Modelled::default();
                for (operation, pick, specimens, bits, ray) in steps {
                    both.edit(operation, pick, &specimens, bits);
                    let Modelled { scene, model, .. } = &both;
                    let probe = &specimens[specimens.len() - 1];
                    pairs_match(scene, model, margin, &tally);
                    queries_match(scene, model, &probe.shape, &ray, &tally);
                    let motion = ray.direction() * (margin * T::of(20.0));
                    for options in
                        [SweepOptions::default(), with_margin, SweepOptions::default().ignoring_leaving()]
                    {
                        sweeps_match(scene, model, probe, &motion, options, &tally);
                    }
                }
            });
        }
    }
    tally.assert_reached(&[
        ("pair", 5_000),
        ("probe is met", 400),
        ("ray hits", 400),
        ("sweep misses", 800),
        ("sweep starts in contact", 300),
        ("sweep hits", 500),
    ]);
    assert!(tally.count("level by chance") <= 2 * effort(), "{tally:?}");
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

fn two_trees_find_the_pairs_that_brute_force_does<T: Real>() {
    let list = || {
        vec(scattered::<T>(Regime::Lattice, &built_in(Kind::ALL)).prop_map(|shape| shape.bounds()), 0..150)
    };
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
    two_trees_find_the_pairs_that_brute_force_does,
    a_batch_can_be_edited,
);
