//! Every search against brute force, at every scale and far from the origin.

use super::node::{Child, MAX_DEPTH, WIDTH};
use super::{
    Corners, Envelope, FixedTree, Order, PairSearch, Path, RelativeMotion, RelativePose, Run, TurnedBox,
};
use alloc::{vec, vec::Vec};
use core::ops::ControlFlow::{self, Continue};
use fastrand::Rng;
use geom_core::Bounds;
use geom_core::internal::{Axes, V, sin_cos};
use nalgebra::Quaternion;

fn vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| 2.0 * rng.f64() - 1.0)
}

fn turn(rng: &mut Rng) -> Axes {
    Axes::from_quaternion(&Quaternion::from_parts(rng.f64() - 0.5, vector(rng)))
}

struct Cloud {
    triangles: Vec<[V; 3]>,
    tree: FixedTree,
    order: Vec<u32>,
    size: f64,
}

impl Cloud {
    fn new(triangles: Vec<[V; 3]>, run: usize, size: f64) -> Self {
        let bounds = |[a, b, c]: [V; 3]| Bounds::new(a.inf(&b).inf(&c).into(), a.sup(&b).sup(&c).into());
        let (mut tree, order) = FixedTree::new(triangles.len(), run, |index| bounds(triangles[index]));
        tree.fit_if_slivers(&|position| triangles[order[position] as usize]);
        Self { triangles, tree, order, size }
    }

    /// Each vertex is a corner of its triangle's bounds. The last four have fitted boxes.
    fn all(rng: &mut Rng) -> Vec<Self> {
        let mut of = |(size, away, run): (f64, f64, usize)| {
            let triangle = |_| {
                let start = (vector(rng) + V::repeat(away)) * size;
                let end = start + vector(rng).map(|x| if x.abs() < 0.3 { 0.0 } else { x * 0.05 * size });
                [start, end, V::from_fn(|axis, _| if rng.bool() { start[axis] } else { end[axis] })]
            };
            Self::new((0..700).map(triangle).collect(), run, size)
        };
        let kinds = [(1.0, 0.0, 4), (1e-12, 3.0, 1), (1e12, 0.0, 4), (1.0, 1e6, 2)];
        let mut clouds: Vec<Self> = kinds.iter().chain(&kinds).map(|kind| of(*kind)).collect();
        for cloud in &mut clouds[kinds.len()..] {
            cloud.tree.fitted = cloud.tree.fit(&|position| cloud.at(position));
        }
        clouds
    }

    /// A disc of slivers around its centre.
    fn fan(count: u32, axes: &Axes) -> Self {
        let rim = |k: u32| {
            let (sine, cosine) = sin_cos(core::f64::consts::TAU * f64::from(k) / f64::from(count));
            axes.to_world(&V::new(cosine, 0.0, sine))
        };
        Self::new((0..count).map(|k| [V::zeros(), rim(k), rim(k + 1)]).collect(), 4, 1.0)
    }

    fn at(&self, position: usize) -> [V; 3] {
        self.triangles[self.order[position] as usize]
    }

    /// A triangle, and one of its corners: what a search only just reaches.
    fn corner(&self, rng: &mut Rng) -> (usize, V) {
        let index = rng.usize(..self.triangles.len());
        (index, self.triangles[index][rng.usize(..3)])
    }

    /// A triangle, and a point on one of its edges.
    fn on_edge(&self, rng: &mut Rng) -> (usize, V) {
        let (index, corner) = self.corner(rng);
        (index, corner.lerp(&self.triangles[index][rng.usize(..3)], rng.f64()))
    }

    /// Whether a search against another cloud pairs two triangles, and how many pairs of leaves it visits. It brings a
    /// point of each together by a `displacement`, or else looks that far.
    fn pairs(
        [first, second]: [&Self; 2],
        [(i, on_first), (j, on_second)]: [(usize, V); 2],
        axes: Axes,
        displacement: V,
        is_timed: bool,
    ) -> (bool, usize) {
        let error = 8.0 * f64::EPSILON * (on_first.amax() + on_second.amax());
        let pose = RelativePose { axes, offset: on_first - axes.to_world(&on_second) - displacement, error };
        let motion = is_timed.then_some(RelativeMotion { displacement, margin: 0.0 });
        let limit = if is_timed { 1.0 } else { displacement.norm() };
        let corners: [Corners; 2] = [&|position| first.at(position), &|position| second.at(position)];
        let search = PairSearch::new([&first.tree, &second.tree], corners, &pose, motion.as_ref()).unwrap();
        let (mut is_found, mut visits) = (false, 0);
        let _ = search.run(limit, &mut |[ours, theirs]| {
            is_found |= first.order[ours].contains(&(i as u32)) && second.order[theirs].contains(&(j as u32));
            visits += 1;
            Continue(limit)
        });
        (is_found, visits)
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
    for pair in [[0, 0], [0, 3], [3, 0], [1, 1], [2, 2], [4, 7], [7, 4], [5, 5], [6, 6], [0, 4]] {
        let pair = pair.map(|index| &clouds[index]);
        for round in 0..30 {
            let points = pair.map(|cloud| cloud.corner(rng));
            let displacement = vector(rng) * (pair[0].size * [0.0, 0.02, 0.5][round % 3]);
            let (is_found, visits) = Cloud::pairs(pair, points, turn(rng), displacement, round % 3 == 2);
            assert!(is_found && visits < 8_000, "{is_found} {visits}");
        }
    }
}

/// A lone triangle has edges that are edges of its box, so a gap on any of the fifteen axes is exactly nothing.
#[test]
fn fitted_boxes_pair_the_edges_that_are_brought_together() {
    let rng = &mut Rng::with_seed(4);
    for round in 0..20_000 {
        let pair = [1.0, [1.0, 1e-3, 40.0][round % 3]].map(|size| {
            let (start, edge) = (vector(rng) * size, vector(rng) * size);
            let aside = vector(rng) * (size * [0.0, 1e-6, 0.3][rng.usize(..3)]);
            let mut cloud = Cloud::new(vec![[start, start + edge, start + aside]], 1, size);
            cloud.tree.fitted = cloud.tree.fit(&|position| cloud.at(position));
            cloud
        });
        let points = pair.each_ref().map(|cloud| cloud.on_edge(rng));
        let displacement = vector(rng) * [0.0, 1e-6, 3.0][rng.usize(..3)];
        assert!(Cloud::pairs(pair.each_ref(), points, turn(rng), displacement, rng.bool()).0, "{round}");
    }
}

#[test]
fn the_work_on_fans_grows_with_the_triangles_that_are_near() {
    let rng = &mut Rng::with_seed(5);
    for count in [1_000, 10_000] {
        let fans = [(); 2].map(|()| Cloud::fan(count, &turn(rng)));
        let (mut of_pairs, mut of_points) = (0, 0);
        for round in 0..8 {
            // At the centres, all triangles would meet.
            let points @ [(index, point), _] = fans.each_ref().map(|fan| {
                let (index, point) = fan.on_edge(rng);
                (index, point.lerp(&fan.triangles[index][1], 0.25))
            });
            let displacement = vector(rng) * 1e-5;
            let (is_found, visits) =
                Cloud::pairs(fans.each_ref(), points, turn(rng), displacement, round % 2 == 0);
            assert!(is_found);
            of_pairs += visits;

            let envelope = Bounds::new(point.into(), point.into()).into();
            let found = fans[0].visited(0.0, |visit| fans[0].tree.near(&envelope, 0.0, Order::Any, visit));
            assert!(found.contains(&index));
            of_points += found.len();
        }
        assert!(of_pairs < 8 * count as usize && of_points < 8 * 16, "{count} {of_pairs} {of_points}");
    }
}

#[test]
fn no_input_makes_the_tree_deep_or_large_or_loses_an_item() {
    fn depth(tree: &FixedTree, child: Child) -> usize {
        if child.is_leaf() {
            return 0;
        }
        let node = &tree.nodes[child.0 as usize];
        let used = (0..WIDTH).filter(|&lane| node.is_used(lane));
        1 + used.map(|lane| depth(tree, node.children[lane])).max().unwrap()
    }
    let cube = |x: f64, y: f64, half: f64| [-half, half, half].map(|by| V::new(x, y, 0.0).add_scalar(by));
    let families: [&dyn Fn(f64) -> [V; 3]; 6] = [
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
