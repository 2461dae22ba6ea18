//! The searches against their definitions, and `separation` against closed forms and brute force.

use fastrand::Rng;
use geom_core::Real;
use geom_sat::{
    AxisSet, Interval, Polytope, Search, Verdict, is_separated, separation, settle, verdict, widest_axis,
};
use nalgebra::Vector3;
use std::cell::Cell;

type V = Vector3<f64>;

const CASES: usize = 3_000;
/// The error of the listed gaps. They are whole numbers, so some are exactly on it.
const ERROR: f64 = 1.0;

/// Axes that are named by their place in a list.
#[derive(Debug)]
struct Gaps(Vec<f64>);

impl AxisSet<f64> for Gaps {
    type Axis = usize;

    fn offer(&self, search: &mut impl Search<f64, usize>) {
        self.0.iter().enumerate().for_each(|(axis, &gap)| search.axis(axis, gap));
    }
}

fn random_gaps(rng: &mut Rng) -> Gaps {
    Gaps((0..rng.usize(1..6)).map(|_| f64::from(rng.i8(-6..=2))).collect())
}

fn widest(gaps: &Gaps) -> f64 {
    gaps.0.iter().copied().fold(f64::NEG_INFINITY, f64::max)
}

#[test]
fn a_verdict_needs_a_gap_beyond_the_error() {
    let mut rng = Rng::with_seed(1);
    let mut by_verdict = [0; 3];
    for _ in 0..CASES {
        let gaps = random_gaps(&mut rng);
        let expected = match widest(&gaps) {
            gap if gap > ERROR => Verdict::Apart,
            gap if gap < -ERROR => Verdict::Overlapping,
            _ => Verdict::Unsure,
        };
        assert_eq!(verdict(&gaps, ERROR), expected, "{gaps:?}");
        assert_eq!([f64::INFINITY, f64::NAN].map(|error| verdict(&gaps, error)), [Verdict::Unsure; 2]);
        assert_eq!(is_separated(&gaps), widest(&gaps) > 0.0, "{gaps:?}");
        by_verdict[expected as usize] += 1;
    }
    assert!(by_verdict.iter().all(|&count| count > CASES / 5), "{by_verdict:?}");
}

/// One face axis that is enough if it overlaps by `slop`, and then one edge axis.
struct FaceThenEdge {
    face: f64,
    slop: f64,
    edge: f64,
    offered_edge: Cell<bool>,
}

impl AxisSet<f64> for FaceThenEdge {
    type Axis = ();

    fn offer(&self, search: &mut impl Search<f64, ()>) {
        search.axis((), self.face);
        if !search.sufficient(self.slop) {
            self.offered_edge.set(true);
            search.axis((), self.edge);
        }
    }
}

#[test]
fn sufficient_axes_prove_an_overlap_only_beyond_their_slop() {
    // The face's gap, the slop, the edge's gap, the verdict, and whether the edge is asked for.
    let table = [
        (-9.0, 0.0, 0.0, Verdict::Overlapping, false),
        (-9.0, 5.0, 0.0, Verdict::Overlapping, true),
        (-3.0, 2.0, -9.0, Verdict::Unsure, false),
        (-3.0, 5.0, 0.0, Verdict::Unsure, true),
        (-3.0, 5.0, -9.0, Verdict::Overlapping, true),
        (-3.0, 9.0, 2.0, Verdict::Apart, true),
        (2.0, 0.0, -9.0, Verdict::Apart, false),
    ];
    for (face, slop, edge, expected, needs_edge) in table {
        let pair = FaceThenEdge { face, slop, edge, offered_edge: Cell::new(false) };
        assert_eq!(verdict(&pair, ERROR), expected, "{face} {slop} {edge}");
        assert_eq!(pair.offered_edge.take(), needs_edge, "{face} {slop} {edge}");
        // The other searches have no error to compare the slop with, and see every axis.
        assert_eq!(widest_axis(&pair, |(), gap| gap).unwrap().gap, face.max(edge));
        assert_eq!(is_separated(&pair), face.max(edge) > 0.0);
    }
}

#[test]
fn settling_asks_only_about_doubtful_axes() {
    let mut rng = Rng::with_seed(2);
    let mut outcomes = Vec::new();
    for _ in 0..CASES {
        let gaps = random_gaps(&mut rng);
        let answers: Vec<_> =
            gaps.0.iter().map(|_| [None, Some(false), Some(true)][rng.usize(..3)]).collect();
        let is_doubtful = |axis: usize| gaps.0[axis].abs() <= ERROR;
        let separates =
            |axis: usize| if is_doubtful(axis) { answers[axis] } else { Some(gaps.0[axis] > 0.0) };
        let axes = 0..gaps.0.len();
        let first_separating = axes.clone().find(|&axis| separates(axis) == Some(true));
        let expected = match first_separating {
            Some(_) => Some(false),
            None => axes.clone().all(|axis| separates(axis).is_some()).then_some(true),
        };

        let mut asked = Vec::new();
        let overlaps = settle(&gaps, ERROR, |axis| {
            asked.push(axis);
            answers[axis]
        });
        assert_eq!(overlaps, expected, "{gaps:?} {answers:?}");
        let needed =
            axes.filter(|&axis| is_doubtful(axis) && first_separating.is_none_or(|last| axis <= last));
        assert_eq!(asked, needed.collect::<Vec<_>>(), "{gaps:?} {answers:?}");
        outcomes.push(overlaps);
    }
    for outcome in [None, Some(false), Some(true)] {
        assert!(outcomes.iter().filter(|&&found| found == outcome).count() > CASES / 10, "{outcome:?}");
    }
    assert_eq!(settle(&Gaps(vec![f64::NAN]), ERROR, |_| Some(true)), Some(false));
}

#[test]
fn the_earliest_of_the_widest_axes_wins() {
    let mut rng = Rng::with_seed(3);
    let mut ties = 0;
    let mut all_vanished = 0;
    for _ in 0..CASES {
        let gaps = random_gaps(&mut rng);
        let lengths: Vec<_> = gaps.0.iter().map(|_| f64::from(rng.u8(0..=2))).collect();
        let true_gap = |axis: usize, gap: f64| {
            if lengths[axis] == 0.0 { f64::NEG_INFINITY } else { gap / lengths[axis] }
        };
        let true_gaps = Gaps(gaps.0.iter().enumerate().map(|(axis, &gap)| true_gap(axis, gap)).collect());
        let best = widest(&true_gaps);
        let winners: Vec<_> =
            (0..lengths.len()).filter(|&axis| best.is_finite() && true_gaps.0[axis] == best).collect();

        let found = widest_axis(&gaps, true_gap).map(|found| (found.axis, found.gap));
        assert_eq!(found, winners.first().map(|&axis| (axis, best)), "{gaps:?} {lengths:?}");
        ties += usize::from(winners.len() > 1);
        all_vanished += usize::from(winners.is_empty());
    }
    assert!(ties > 100 && all_vanished > 100, "{ties} {all_vanished}");
}

/// A polytope as plain lists.
#[derive(Debug, Default)]
struct Solid<T> {
    corners: Vec<Vector3<T>>,
    faces: Vec<Vector3<T>>,
    edges: Vec<Vector3<T>>,
}

impl<T: Real> Polytope<T> for Solid<T> {
    fn face_normals(&self) -> impl Iterator<Item = Vector3<T>> {
        self.faces.iter().copied()
    }

    fn edge_directions(&self) -> impl Iterator<Item = Vector3<T>> {
        self.edges.iter().copied()
    }

    fn project(&self, axis: &Vector3<T>) -> Interval<T> {
        Interval::enclosing(self.corners.iter().map(|corner| corner.dot(axis)))
    }
}

fn vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| 2.0 * rng.f64() - 1.0)
}

fn tetrahedron([a, b, c, d]: [V; 4]) -> Solid<f64> {
    let faces = [[a, b, c], [a, b, d], [a, c, d], [b, c, d]].map(|[p, q, r]| (q - p).cross(&(r - p)));
    let edges = vec![b - a, c - a, d - a, c - b, d - b, d - c];
    Solid { corners: vec![a, b, c, d], faces: faces.to_vec(), edges }
}

/// The gap from `a` to `b` along a unit direction.
fn gap_along(a: &Solid<f64>, b: &Solid<f64>, direction: &V) -> f64 {
    b.project(direction).min - a.project(direction).max
}

/// The widest gap along the normal of any three points of `a - b`. Its facets are among those.
fn brute_force_gap(a: &Solid<f64>, b: &Solid<f64>) -> f64 {
    let points: Vec<V> = a.corners.iter().flat_map(|p| b.corners.iter().map(move |q| p - q)).collect();
    let mut widest = f64::NEG_INFINITY;
    for (i, first) in points.iter().enumerate() {
        for (j, second) in points[..i].iter().enumerate() {
            for third in &points[..j] {
                let normal = (second - first).cross(&(third - first)).normalize();
                widest = widest.max(gap_along(a, b, &normal)).max(gap_along(a, b, &-normal));
            }
        }
    }
    widest
}

#[test]
fn tetrahedra_get_the_depth_that_brute_force_finds() {
    let mut rng = Rng::with_seed(4);
    let bound = 1e-12;
    // By whether they overlap, and then by whether the axis is a face's.
    let mut counts = [[0; 2]; 2];
    for _ in 0..600 {
        let [a, b] = [(); 2].map(|()| tetrahedron([(); 4].map(|()| vector(&mut rng))));
        let found = separation(&a, &b).unwrap();
        let expected = brute_force_gap(&a, &b);
        assert!((found.normal.norm() - 1.0).abs() <= 4.0 * f64::EPSILON);
        assert!((gap_along(&a, &b, &found.normal) - found.gap).abs() <= bound, "{found:?} {a:?} {b:?}");
        // Between shapes that are apart, a direction that is no candidate axis can have a wider gap.
        let least = if expected < 0.0 { expected - bound } else { 0.0 };
        assert!((least..=expected + bound).contains(&found.gap), "{found:?} {expected} {a:?} {b:?}");
        let swapped = separation(&b, &a).unwrap();
        assert!((swapped.gap - found.gap).abs() <= bound && (swapped.normal + found.normal).norm() <= bound);

        let is_along = |face: &V| face.normalize().cross(&found.normal).norm() <= bound;
        counts[usize::from(found.gap < 0.0)][usize::from(a.faces.iter().chain(&b.faces).any(is_along))] += 1;
    }
    assert!(counts.as_flattened().iter().all(|&count| count > 50), "{counts:?}");
}

/// A box along the world's axes, which gives its directions the length `scale`.
fn level_box<T: Real>(center: V, half: V, scale: f64) -> Solid<T> {
    let corner = |k: usize| V::from_fn(|i, _| center[i] + if k >> i & 1 == 1 { half[i] } else { -half[i] });
    let axes: Vec<_> = (0..3).map(|i| Vector3::ith(i, T::of(scale))).collect();
    Solid { corners: (0..8).map(|k| corner(k).map(T::of)).collect(), faces: axes.clone(), edges: axes }
}

/// All of their edges are parallel or at right angles, and whole numbers make the closed form exact.
fn level_boxes_get_their_closed_form<T: Real>(scales: [f64; 3]) {
    let mut rng = Rng::with_seed(5);
    let mut by_sign = [0; 3];
    for scale in scales.into_iter().cycle().take(CASES) {
        let offset = V::from_fn(|_, _| f64::from(rng.i8(-4..=4)));
        let [half_a, half_b] = [(); 2].map(|()| V::from_fn(|_, _| f64::from(rng.u8(0..=3))));
        let (axis, gap) = (offset.abs() - half_a - half_b).argmax();
        let a = level_box::<T>(V::zeros(), half_a, scale);
        let found = separation(&a, &level_box(offset, half_b, scale)).unwrap();
        assert_eq!(found.gap, T::of(gap), "{offset:?} {half_a:?} {half_b:?}");
        assert_eq!(found.normal.abs(), Vector3::ith(axis, T::one()));
        assert!(T::widen(found.normal[axis]) * offset[axis] >= 0.0);
        by_sign[usize::from(gap >= 0.0) + usize::from(gap > 0.0)] += 1;
    }
    assert!(by_sign.iter().all(|&count| count > CASES / 10), "{by_sign:?}");
}

#[test]
fn level_boxes_get_their_closed_form_whatever_the_length_of_their_directions() {
    level_boxes_get_their_closed_form::<f32>([-1.0, 1e-40, 1e38]);
    level_boxes_get_their_closed_form::<f64>([-1.0, 1e-310, 1e308]);
}

#[test]
fn rods_are_parted_by_their_cross_product_unless_it_vanishes() {
    let rod = |center: V, edge: V| Solid {
        corners: vec![center - edge, center + edge],
        faces: vec![],
        edges: vec![edge],
    };
    for scale in [1e-200, 1.0, 1e200] {
        let along_x = rod(V::zeros(), V::x() * scale);
        let found = separation(&along_x, &rod(V::z() * -scale, V::y() * scale)).unwrap();
        assert_eq!((found.normal, found.gap), (-V::z(), scale));
        assert_eq!(separation(&along_x, &rod(V::z(), V::x())), None);
    }
    assert_eq!(separation(&Solid::<f64>::default(), &Solid::default()), None);
}
