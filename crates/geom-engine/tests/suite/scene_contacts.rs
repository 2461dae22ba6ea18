//! The contacts that a scene keeps, against every pair asked afresh.

use crate::grounds::{between, bodies, depth_of, flat_grid};
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;
use std::collections::BTreeSet;
use std::sync::atomic::{AtomicUsize, Ordering};

type Pairs = BTreeSet<(ShapeId, ShapeId)>;

pub fn any_body<T: Real>(rng: &mut Rng, bodies: &[(&str, AnyShape<T>)]) -> AnyShape<T> {
    let mut any = |reach: f64| Vector3::from_fn(|_, _| T::of(between(rng, -reach, reach)));
    let pose = Isometry3::new(any(2.0) + v(0.0, 2.0, 0.0), any(3.0));
    // Deep contacts of the meshes are slow.
    bodies[rng.usize(..10)].1.transformed(&pose)
}

pub fn any_filter(rng: &mut Rng) -> Filter {
    [Filter::ALL, Filter::ALL, Filter::STATIC, Filter::ALL.in_groups(1).meeting(2)][rng.usize(..4)]
}

/// Every pair that the filters allow, the lesser id first.
pub fn allowed_pairs<S: Shape>(scene: &Scene<S>) -> impl Iterator<Item = ((ShapeId, &S), (ShapeId, &S))> {
    let pairs = scene.iter().flat_map(move |a| scene.iter().map(move |b| (a, b)));
    pairs.filter(|((a, _), (b, _))| a < b && scene.filter(*a).unwrap().allows(&scene.filter(*b).unwrap()))
}

fn edit_at_random<T: Real>(scene: &mut Scene<AnyShape<T>>, rng: &mut Rng, bodies: &[(&str, AnyShape<T>)]) {
    let ids: Vec<_> = scene.iter().map(|(id, _)| id).collect();
    let mut moves = Vec::new();
    for id in ids.into_iter().skip(2) {
        // Each shape has a pace of its own, and keeps its heading for a while.
        let pace = [0.0, 1e-4, 3e-3, 0.02][id.index() % 4];
        let heading = v::<T>(between(rng, -pace, pace), -pace, between(rng, -pace, pace));
        let nudge = Isometry3::new(heading, heading.zyx() * T::of(0.5));
        match rng.usize(..200) {
            0 => drop(scene.remove(id).unwrap()),
            1 => drop(scene.replace(id, any_body(rng, bodies)).unwrap()),
            2 => scene.set_filter(id, any_filter(rng)).unwrap(),
            3 => drop(scene.insert_with(any_body(rng, bodies), any_filter(rng)).unwrap()),
            4..20 => scene.edit(id, |shape| *shape = shape.transformed(&nudge)).unwrap(),
            20..40 => {}
            _ => moves.push((id, scene.get(id).unwrap().transformed(&nudge))),
        }
    }
    scene.replace_many(moves).unwrap();
}

fn the_contacts_and_events_are_those_of_every_pair<T: Real>() {
    let (tally, rng, bodies) = (Tally::default(), &mut Rng::with_seed(8), bodies::<T>());
    for tolerance in [0.0, 0.01] {
        let mut scene = Scene::new();
        let wall = HalfSpace::new(p(-2.0, 0.0, 0.0), Vector3::x()).unwrap();
        scene
            .insert_many_with([AnyShape::from(flat_grid::<T>(8, 1.0)), wall.into()], Filter::STATIC)
            .unwrap();
        scene.insert_many((0..40).map(|_| any_body(rng, &bodies))).unwrap();
        let (mut before, mut fresh) = (Pairs::new(), Vec::new());
        for step in 0..90 * effort() as usize {
            let margin = T::of([0.05, 0.0, 0.1][step / 30 % 3]);
            let keep = |a: ShapeId, b: ShapeId| !(a.index() + b.index() + step / 7).is_multiple_of(11);
            scene.update_contacts_where(
                ContactOptions::default().with_margin(margin).with_tolerance(T::of(tolerance)),
                keep,
            );
            let (contacts, mut now) = (scene.contacts(), Pairs::new());
            for ((id_a, a), (id_b, b)) in allowed_pairs(&scene).filter(|((a, _), (b, _))| keep(*a, *b)) {
                a.manifolds(b, margin, &mut fresh);
                let kept = contacts.get(id_b, id_a);
                assert_eq!(kept.is_some(), !fresh.is_empty(), "step {step}: {a:?} {b:?}");
                let Some(kept) = kept else { continue };
                now.insert((id_a, id_b));
                let bound = tolerance + 1e-5;
                for point in kept.manifolds.iter().flat_map(Manifold::points) {
                    assert!(
                        T::widen(a.distance(&point.point_a).max(b.distance(&point.point_b))) <= bound,
                        "step {step}"
                    );
                }
                if depth_of(&fresh) < 0.0 {
                    assert_near(depth_of(kept.manifolds), depth_of(&fresh), bound + 4e-3);
                }
            }
            assert!(
                contacts.iter().map(|pair| (pair.a, pair.b)).eq(now.iter().copied())
                    && contacts.len() == now.len()
            );
            assert!(
                contacts.began().iter().eq(now.difference(&before))
                    && contacts.ended().iter().eq(before.difference(&now))
            );
            contacts.began().iter().for_each(|_| tally.note("began"));
            contacts.ended().iter().for_each(|_| tally.note("ended"));
            before = now;
            edit_at_random(&mut scene, rng, &bodies);
        }
        scene.clear();
        let contacts = scene.update_contacts(ContactOptions::default());
        assert!(contacts.is_empty() && contacts.ended().iter().eq(&before));
    }
    tally.assert_reached(&[("began", 200), ("ended", 200)]);
}

/// A ball that counts how often its manifolds are asked for. The scene cannot see how far it moves.
struct Counted<'a, T: Real>(Sphere<T>, &'a AtomicUsize);

impl<T: Real> Shape for Counted<'_, T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        self.0.bounds()
    }
    fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
        self.0.closest_point(point)
    }
    fn contains_point(&self, point: &Point3<T>) -> bool {
        self.0.contains_point(point)
    }
}

impl<T: Real> Intersect for Counted<'_, T> {
    fn intersects(&self, other: &Self) -> bool {
        self.0.intersects(&other.0)
    }
}

impl<T: Real> Distance for Counted<'_, T> {
    fn distance(&self, other: &Self) -> T {
        self.0.distance(&other.0)
    }
    fn closest_points(&self, other: &Self) -> ClosestPoints<T> {
        self.0.closest_points(&other.0)
    }
}

impl<T: Real> Collide for Counted<'_, T> {
    fn contact(&self, other: &Self, margin: T) -> Option<Contact<T>> {
        self.0.contact(&other.0, margin)
    }
}

impl<T: Real> Manifolds for Counted<'_, T> {
    fn manifolds(&self, other: &Self, margin: T, manifolds: &mut Vec<Manifold<T>>) {
        self.1.fetch_add(1, Ordering::Relaxed);
        self.0.manifolds(&other.0, margin, manifolds);
    }
}

fn pairs_that_have_not_moved_are_not_looked_at<T: Real>() {
    let calls = AtomicUsize::new(0);
    let bead = |x: f64| Counted(ball::<T>([x, 0.0, 0.0], 0.5), &calls);
    let mut scene = Scene::new();
    let ids = scene.insert_many((0..100).map(|i| bead(f64::from(i)))).unwrap();
    let calls_of = |scene: &mut Scene<_>, pairs: usize| {
        assert_eq!(scene.update_contacts(ContactOptions::default()).len(), pairs);
        calls.swap(0, Ordering::Relaxed)
    };
    assert_eq!([calls_of(&mut scene, 99), calls_of(&mut scene, 99)], [99, 0]);
    scene.replace(ids[50], bead(50.01)).unwrap();
    assert_eq!(calls_of(&mut scene, 98), 2);
    assert_eq!(scene.contacts().ended(), [(ids[49], ids[50])]);
}

fn a_tolerance_keeps_manifolds_and_a_last_bit_still_ends_a_contact<T: Real>() {
    let mut scene = Scene::new();
    let at = |y: T| level_block::<T>([0.0; 3], [0.5; 3]).translated(&(Vector3::y() * y));
    let ids = scene.insert_many([at(T::zero()), at(T::one())]).unwrap();
    let options = ContactOptions::default().with_margin(T::of(0.25)).with_tolerance(T::of(0.01));
    let mut depth_at = |y: T| {
        scene.replace(ids[1], at(y)).unwrap();
        scene.update_contacts(options).iter().next().map(|pair| depth_of(pair.manifolds))
    };
    let heights = [1.0, 1.0078125, 1.015625, 1.25].map(T::of);
    assert_eq!(heights.map(&mut depth_at), [0.0, 0.0, -0.015625, -0.25].map(Some));
    assert_eq!(depth_at(T::of(1.25) + T::EPSILON), None);
    assert_eq!(depth_at(T::of(1.25)), Some(-0.25));
}

fn an_edit_of_voxels_in_place_ends_a_contact<T: Real>() {
    let mut scene = Scene::new();
    let cells = Voxels::new(Vector3::repeat(T::one()), [[0, 0, 0], [1, 0, 0], [2, 0, 0]]).unwrap();
    let ids = scene.insert_many([AnyShape::from(cells), ball([1.5, 1.2, 0.5], 0.25).into()]).unwrap();
    assert_eq!(scene.update_contacts(ContactOptions::default()).len(), 1);
    for (cell, ended) in [([0, 0, 0], 0), ([1, 0, 0], 1), ([2, 0, 0], 0)] {
        scene.edit(ids[0], |shape| shape.downcast_mut::<Voxels<T>>().unwrap().remove(cell)).unwrap();
        assert_eq!(scene.update_contacts(ContactOptions::default()).ended().len(), ended);
    }
}

in_both_precisions!(
    the_contacts_and_events_are_those_of_every_pair,
    pairs_that_have_not_moved_are_not_looked_at,
    a_tolerance_keeps_manifolds_and_a_last_bit_still_ends_a_contact,
    an_edit_of_voxels_in_place_ends_a_contact,
);
