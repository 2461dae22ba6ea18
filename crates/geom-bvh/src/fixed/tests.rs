//! Every search against brute force, at every scale and far from the origin.

use super::node::{Child, MAX_DEPTH, WIDTH};
use super::{Envelope, FixedTree, Order, PairSearch, Path, RelativeMotion, RelativePose, Run, TurnedBox};
use alloc::{vec, vec::Vec};
use core::ops::ControlFlow::{self, Continue};
use fastrand::Rng;
use geom_core::Bounds;
use geom_core::internal::{Axes, V};
use nalgebra::Quaternion;

fn vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| 2.0 * rng.f64() - 1.0)
}

fn turn(rng: &mut Rng) -> Axes {
    Axes::from_quaternion(&Quaternion::from_parts(rng.f64() - 0.5, vector(rng)))
}

struct Cloud {
    items: Vec<Bounds<f64>>,
    tree: FixedTree,
    order: Vec<u32>,
    size: f64,
}

impl Cloud {
    fn new(items: Vec<Bounds<f64>>, run: usize, size: f64) -> Self {
        let (tree, order) = FixedTree::new(items.len(), run, |index| items[index]);
        Self { items, tree, order, size }
    }

    fn all(rng: &mut Rng) -> Vec<Self> {
        let of = |(size, away, run): (f64, f64, usize)| {
            let item = |_| {
                let corner = (vector(rng) + V::repeat(away)) * size;
                Bounds::new(corner.into(), (corner + vector(rng).sup(&V::zeros()) * (0.05 * size)).into())
            };
            Self::new((0..700).map(item).collect(), run, size)
        };
        [(1.0, 0.0, 4), (1e-12, 3.0, 1), (1e12, 0.0, 4), (1.0, 1e6, 2)].map(of).into()
    }

    /// An item, and one of its corners: what a search only just reaches.
    fn corner(&self, rng: &mut Rng) -> (usize, V) {
        let index = rng.usize(..self.items.len());
        let Bounds { min, max, .. } = self.items[index];
        (index, V::from_fn(|axis, _| if rng.bool() { min[axis] } else { max[axis] }))
    }

    /// Which items a search visits.
    fn visited(
        &self,
        limit: f64,
        search: impl FnOnce(&mut dyn FnMut(Run) -> ControlFlow<(), f64>) -> ControlFlow<()>,
    ) -> Vec<usize> {
        let mut found = Vec::new();
        let _ = search(&mut |run| {
            found.extend(self.order[run].iter().map(|&index| index as usize));
            Continue(limit)
        });
        found
    }
}

#[test]
fn a_turned_box_reaches_what_its_corner_touches_and_little_else() {
    let rng = &mut Rng::with_seed(1);
    for cloud in Cloud::all(rng) {
        let mut visits = 0;
        for _ in 0..500 {
            let (index, corner) = cloud.corner(rng);
            let axes = turn(rng);
            let gap = rng.f64() * 0.1 * cloud.size * f64::from(rng.bool());
            let high = V::new(1e9, 0.1, 0.0) * cloud.size;
            let turned = TurnedBox { origin: corner, axes, low: V::x() * gap, high };
            let envelope = Envelope { turned: Some(turned), ..Bounds::everything().into() };
            let [found, in_any_order] = [Order::NearestFirst, Order::Any].map(|order| {
                let mut found = cloud.visited(gap, |visit| cloud.tree.near(&envelope, gap, order, visit));
                found.sort_unstable();
                found
            });
            assert!(found.contains(&index) && found == in_any_order, "{corner:?}");
            visits += found.len();
        }
        assert!(visits < 500 * 60, "{visits}");
    }
}

#[test]
fn a_ray_reaches_the_corner_that_it_ends_at_from_any_distance() {
    let rng = &mut Rng::with_seed(2);
    for cloud in Cloud::all(rng) {
        let mut visits = 0;
        for round in 0..900 {
            let (index, corner) = cloud.corner(rng);
            let away = cloud.size * [1.0, 30.0, 1e9][round % 3];
            let start = corner + vector(rng).map(|x| if x.abs() < 0.3 { 0.0 } else { x * away });
            let half = V::repeat(f64::EPSILON * (corner - start).amax());
            let path = Path { start, direction: corner - start, half };
            let found = cloud.visited(1.0, |visit| cloud.tree.along(&path, 1.0, visit));
            assert!(found.contains(&index), "{start:?} to {corner:?}");
            visits += if start == corner { 0 } else { found.len() };
        }
        assert!(visits < 900 * 40, "{visits}");
    }
}

#[test]
fn two_trees_pair_the_corners_that_are_brought_together() {
    let rng = &mut Rng::with_seed(3);
    let clouds = Cloud::all(rng);
    for (first, second) in [(0, 0), (0, 3), (3, 0), (1, 1), (2, 2)].map(|(a, b)| (&clouds[a], &clouds[b])) {
        for round in 0..30 {
            let [(i, on_first), (j, on_second)] = [first.corner(rng), second.corner(rng)];
            let axes = turn(rng);
            let displacement = vector(rng) * (first.size * [0.0, 0.02, 0.5][round % 3]);
            let error = 8.0 * f64::EPSILON * (on_first.amax() + on_second.amax());
            let pose =
                RelativePose { axes, offset: on_first - axes.to_world(&on_second) - displacement, error };
            let motion = (round % 3 == 2).then_some(RelativeMotion { displacement, margin: 0.0 });
            let limit = if motion.is_some() { 1.0 } else { displacement.norm() };
            let (mut is_found, mut visits) = (false, 0);
            let search = PairSearch::new([&first.tree, &second.tree], &pose, motion.as_ref()).unwrap();
            let _ = search.run(limit, &mut |[ours, theirs]| {
                is_found |=
                    first.order[ours].contains(&(i as u32)) && second.order[theirs].contains(&(j as u32));
                visits += 1;
                Continue(limit)
            });
            assert!(is_found && visits < 8_000, "{is_found} {visits}");
        }
    }
}

#[test]
fn no_input_makes_the_tree_deep_or_large_or_loses_an_item() {
    fn depth(tree: &FixedTree, child: Child) -> usize {
        if child.is_leaf() {
            return 0;
        }
        let node = &tree.nodes[child.0 as usize];
        let used = (0..WIDTH).filter(|&lane| node.sides[0][0][lane].is_finite());
        1 + used.map(|lane| depth(tree, node.children[lane])).max().unwrap()
    }
    let cube = |x: f64, y: f64, half: f64| Bounds::new([x, y, 0.0].into(), [x, y, 0.0].into()).expanded(half);
    let families: [&dyn Fn(f64) -> Bounds<f64>; 6] = [
        &|_| cube(0.0, 0.0, 1.0),
        &|i| cube(i, 0.0, 0.0),
        &|i| cube(1.002_f64.powf(i), 0.0, 0.0),
        &|i| cube(i % 100.0, i / 100.0, if i == 7.0 { 1e30 } else { 1e-3 }),
        &|i| cube(0.0, 0.0, 1.0 + i),
        &|i| cube(f64::MAX * i.sin(), 5e-324 * i, 0.0),
    ];
    for family in families {
        let cloud = Cloud::new((0..20_000).map(f64::from).map(family).collect(), 4, 1.0);
        let mut counts = vec![0; 20_000];
        for index in
            cloud.visited(0.0, |visit| cloud.tree.near(&Bounds::everything().into(), 0.0, Order::Any, visit))
        {
            counts[index] += 1;
        }
        assert!(counts.iter().all(|count| *count == 1));
        assert!(depth(&cloud.tree, Child::ROOT) <= MAX_DEPTH && cloud.tree.nodes.len() < 2_500);
    }
}
