//! The slack of every filter. `cargo test -p geom-convex slack -- --nocapture` prints it.

use super::climb::{Input, assert_slack, share_of_bound, verdict_of};
use crate::filter::boxes::{BoxPair, columns};
use crate::filter::ray_lanes::RayLanes;
use crate::filter::rays::{self, Cast, RayBall, RayBox};
use crate::filter::simple::{self, FlatView};
use crate::filter::spans::{self, LineSpan};
use crate::filter::{position_error, triangles};
use crate::hull::HullGeometry;
use crate::pair::{Pair, hull_balls};
use crate::piece::{ConvexPiece, Core};
use crate::pose::Pose;
use crate::tolerance::PLANE_ERROR;
use alloc::vec::Vec;
use geom_core::Real;
use geom_core::internal::simd::splat;
use geom_core::internal::{Axes, V, narrow, sum_norm, unit};
use geom_exact::{Vec3, Verdict};
use nalgebra::{Isometry3, Quaternion, UnitQuaternion};

fn lanes<T: Real>(vector: &V) -> Vec3<T> {
    narrow::<T>(vector).into()
}

fn sizes(input: &mut Input) -> V {
    V::new(input.size(), input.size(), input.size())
}

fn ball(center: V, radius: f64) -> ConvexPiece<'static> {
    ConvexPiece::with_radius(Core::Point(center), radius)
}

fn ray(origin: V, direction: V) -> ConvexPiece<'static> {
    ConvexPiece::new(Core::Ray { origin, direction, is_line: false })
}

fn half_space(point: V, normal: V) -> ConvexPiece<'static> {
    ConvexPiece::new(Core::Flat { point, normal, is_solid: true })
}

fn flat_view<T: Real>(point: &V, normal: &V) -> FlatView<T> {
    FlatView { point: lanes(point), normal: lanes(&normal.normalize()), is_solid: true }
}

struct Block {
    center: V,
    half: V,
    rotation: Quaternion<f64>,
}

impl Block {
    fn new(center: V, input: &mut Input) -> Self {
        Self { center, half: sizes(input), rotation: input.rotation() }
    }

    fn piece(&self) -> ConvexPiece<'static> {
        ConvexPiece::new(Core::Obb { center: self.center, half: self.half, rotation: self.rotation })
    }

    /// As a shape caches them.
    fn axes<T: Real>(&self) -> Axes<T> {
        Axes::from_quaternion(&self.rotation).cast()
    }

    fn columns<T: Real>(&self) -> [Vec3<T>; 3] {
        columns(&self.axes::<T>().0)
    }

    fn offset_of<T: Real>(&self, point: &V) -> Vec3<T> {
        lanes::<T>(point).minus(&lanes(&self.center))
    }
}

fn of_cast(cast: Cast) -> Verdict {
    match cast {
        Cast::Miss => Verdict::Apart,
        Cast::Hit { .. } | Cast::Inside => Verdict::Overlapping,
        Cast::Unsure => Verdict::Unsure,
    }
}

fn balls_and_boxes<T: Real>() {
    assert_slack::<T>("ball, ball", &|input, judge| {
        let (a, r, b, s) = (input.sliding(), input.size(), input.vector(), input.size());
        let filter = || verdict_of(simple::ball_ball(&lanes(&a), T::of(r), &lanes(&b), T::of(s)));
        judge([ball(a, r), ball(b, s)], &filter)
    });
    assert_slack::<T>("ball, AABB", &|input, judge| {
        let (center, radius, min, max) = (input.sliding(), input.size(), -sizes(input), sizes(input));
        let filter =
            || verdict_of(simple::ball_aabb(&lanes(&center), T::of(radius), &lanes(&min), &lanes(&max)));
        judge([ball(center, radius), ConvexPiece::new(Core::Aabb { min, max })], &filter)
    });
    assert_slack::<T>("point, OBB", &|input, judge| {
        let (point, obb) = (input.sliding(), Block::new(input.vector(), input));
        let filter =
            || verdict_of(simple::point_box::<T>(&obb.offset_of(&point), &obb.columns(), &lanes(&obb.half)));
        judge([ball(point, 0.0), obb.piece()], &filter)
    });
    assert_slack::<T>("ball, OBB", &|input, judge| {
        let (center, radius, obb) = (input.sliding(), input.size(), Block::new(input.vector(), input));
        let estimate =
            || simple::ball_box(&obb.offset_of(&center), T::of(radius), &obb.columns(), &lanes(&obb.half));
        judge([ball(center, radius), obb.piece()], &|| verdict_of(estimate()))
    });
    assert_slack::<T>("OBB, OBB", &|input, judge| {
        let (a, b) = (Block::new(input.vector(), input), Block::new(input.sliding(), input));
        let pair = BoxPair::<T>::oriented(
            &a.offset_of(&b.center),
            &a.columns(),
            lanes(&a.half),
            &b.columns(),
            lanes(&b.half),
        );
        judge([a.piece(), b.piece()], &|| geom_sat::verdict(&pair, pair.error() * T::of(share_of_bound())))
    });
    assert_slack::<T>("AABB, OBB", &|input, judge| {
        let (min, max, obb) = (-sizes(input), sizes(input), Block::new(input.sliding(), input));
        let (offset, half) = simple::centered::<T>(&lanes(&min), &lanes(&max), &lanes(&obb.center));
        let pair = BoxPair::aligned(offset, half, obb.columns(), lanes(&obb.half));
        let filter = || geom_sat::verdict(&pair, pair.error() * T::of(share_of_bound()));
        judge([ConvexPiece::new(Core::Aabb { min, max }), obb.piece()], &filter)
    });
}

fn flats<T: Real>() {
    assert_slack::<T>("ball, flat", &|input, judge| {
        let (center, radius, point, normal) = (input.sliding(), input.size(), input.vector(), input.vector());
        let filter = || verdict_of(flat_view(&point, &normal).ball(&lanes(&center), T::of(radius)));
        judge([ball(center, radius), half_space(point, normal)], &filter)
    });
    assert_slack::<T>("AABB, flat", &|input, judge| {
        let (min, max, point, normal) = (-sizes(input), sizes(input), input.sliding(), input.vector());
        let filter = || verdict_of(flat_view::<T>(&point, &normal).aabb(&lanes(&min), &lanes(&max)));
        judge([ConvexPiece::new(Core::Aabb { min, max }), half_space(point, normal)], &filter)
    });
    assert_slack::<T>("OBB, flat", &|input, judge| {
        let (obb, point, normal) = (Block::new(input.sliding(), input), input.vector(), input.vector());
        let estimate =
            || flat_view::<T>(&point, &normal).obb(&lanes(&obb.center), &obb.columns(), &lanes(&obb.half));
        judge([obb.piece(), half_space(point, normal)], &|| verdict_of(estimate()))
    });
}

/// These work in `f64`, on the axes that a box has cached in `T`.
fn against_cached_axes<T: Real>() {
    assert_slack::<T>("capsule, OBB", &|input, judge| {
        let (a, b, radius, obb) =
            (input.vector(), input.vector(), input.size(), Block::new(input.sliding(), input));
        let axes = obb.axes::<T>().cast::<f64>();
        let span = LineSpan::segment(axes.to_local(&(a - obb.center)), axes.to_local(&(b - a)));
        let error =
            position_error::<T>(sum_norm(&(a - obb.center)) + sum_norm(&(b - a)) + obb.half.sum() + radius);
        let filter = || spans::span_box(&span, &obb.half, radius, error * share_of_bound()).verdict();
        judge([ConvexPiece::with_radius(Core::Segment(a, b), radius), obb.piece()], &filter)
    });
    assert_slack::<T>("triangle, OBB", &|input, judge| {
        let (corners, obb) = ([(); 3].map(|()| input.vector()), Block::new(input.sliding(), input));
        let local = corners.map(|corner| obb.axes::<T>().cast::<f64>().to_local(&(corner - obb.center)));
        let size = local.iter().map(sum_norm).sum::<f64>() + obb.half.sum();
        let error = || position_error::<T>(size) * share_of_bound();
        let filter = || triangles::triangle_box(&local, &obb.half, size, error()).verdict();
        judge([ConvexPiece::new(Core::Triangle(corners)), obb.piece()], &filter)
    });
}

/// A batch runs these in either precision, on a direction that was normalised and rounded.
fn rays_in_lanes<T: Real>() {
    assert_slack::<T>("ray, ball", &|input, judge| {
        let (origin, direction, center, radius) =
            (input.vector(), input.vector(), input.sliding(), input.size());
        let offset = lanes::<T>(&origin).minus(&lanes(&center));
        let filter =
            || RayBall::new(&offset, &lanes(&direction.normalize()), T::of(radius)).estimate().verdict();
        judge([ray(origin, direction), ball(center, radius)], &filter)
    });
    assert_slack::<T>("ray, OBB", &|input, judge| {
        let (origin, direction, obb) = (input.vector(), input.vector(), Block::new(input.sliding(), input));
        let center = lanes::<T>(&obb.center).minus(&lanes(&origin)).along(&obb.columns());
        let (half, local) = (lanes(&obb.half), lanes(&direction.normalize()).along(&obb.columns()));
        let filter = || RayBox::new(&center.minus(&half), &center.plus(&half), &local).estimate().verdict();
        judge([ray(origin, direction), obb.piece()], &filter)
    });
    assert_slack::<T>("ray, four triangles", &|input, judge| {
        let (origin, direction, corners) =
            (input.sliding(), input.vector(), [(); 3].map(|()| input.vector()));
        let reach = corners.iter().map(|corner| sum_norm(&(corner - origin))).fold(0.0, f64::max);
        let filter = || {
            let mut ray = RayLanes::<T>::new(&origin, &direction, reach, 0.0);
            ray.error *= splat(T::of(share_of_bound()));
            let misses = ray.misses(&corners.map(|corner| [0, 1, 2].map(|axis| [T::of(corner[axis]); 4])));
            if misses == 0 { Verdict::Unsure } else { Verdict::Apart }
        };
        judge([ray(origin, direction), ConvexPiece::new(Core::Triangle(corners))], &filter)
    });
}

#[test]
fn in_f32() {
    balls_and_boxes::<f32>();
    flats::<f32>();
    against_cached_axes::<f32>();
    rays_in_lanes::<f32>();
}

#[test]
fn in_f64() {
    balls_and_boxes::<f64>();
    flats::<f64>();
    against_cached_axes::<f64>();
    rays_in_lanes::<f64>();
}

#[test]
fn of_single_rays() {
    assert_slack::<f64>("ray, triangle", &|input, judge| {
        let (origin, direction, [a, b, c]) =
            (input.sliding(), input.vector(), [(); 3].map(|()| input.vector()));
        let filter = || of_cast(rays::triangle(&(origin - a), &direction, &(b - a), &(c - a), 0.0));
        judge([ray(origin, direction), ConvexPiece::new(Core::Triangle([a, b, c]))], &filter)
    });
    assert_slack::<f64>("ray, flat", &|input, judge| {
        let (origin, direction, point, normal) =
            (input.sliding(), input.vector(), input.vector(), input.vector());
        let filter = || of_cast(rays::flat(&(origin - point), &direction, &unit(&normal).unwrap(), true));
        judge([ray(origin, direction), half_space(point, normal)], &filter)
    });
    assert_slack::<f64>("ray, hull", &|input, judge| {
        let (origin, direction) = (input.sliding(), input.vector());
        let hull = HullGeometry::new(&[(); 6].map(|()| input.vector()));
        let (from, along) = ((origin - hull.center) / hull.stretch, direction / hull.stretch);
        let error = || 2.0 * PLANE_ERROR * share_of_bound();
        let filter = || of_cast(rays::planes(&from, &along, &hull.planes, hull.inradius, error()));
        judge(
            [ray(origin, direction), ConvexPiece::new(Core::Hull(&hull, &Pose::identity(hull.center)))],
            &filter,
        )
    });
}

/// The filters of placed pairs, and GJK, all of which take their bound from the pair's frame.
#[test]
fn of_placed_pairs() {
    type Draw = fn(&mut Input, fn(&mut Input) -> V) -> ConvexPiece<'static>;
    let ball: Draw = |input, point| ball(point(input), input.size());
    let capsule: Draw =
        |input, point| ConvexPiece::with_radius(Core::Segment(point(input), point(input)), input.size());
    let triangle: Draw = |input, point| ConvexPiece::new(Core::Triangle([(); 3].map(|()| point(input))));
    let block: Draw = |input, point| Block::new(point(input), input).piece();
    let in_floats = |[a, b]: &[ConvexPiece; 2]| {
        let mut pair = Pair::new(a, b);
        pair.frame.position_error *= share_of_bound();
        pair.verdict_in_floats(&mut None)
    };
    for (name, first, second) in [
        ("placed ball, capsule", ball, capsule),
        ("placed capsule, capsule", capsule, capsule),
        ("placed ball, triangle", ball, triangle),
        ("placed ball, box", ball, block),
        ("placed triangle, triangle", triangle, triangle),
        ("placed triangle, box", triangle, block),
        ("placed box, box", block, block),
        ("GJK: capsule, triangle", capsule, triangle),
    ] {
        assert_slack::<f64>(name, &|input, judge| {
            let pieces = [first(input, |input| input.sliding()), second(input, |input| input.vector())];
            judge(pieces, &|| in_floats(&pieces))
        });
    }
    assert_slack::<f64>("GJK: box, hull", &|input, judge| {
        let obb = Block::new(input.sliding(), input);
        let hull = HullGeometry::new(&[(); 6].map(|()| input.vector()));
        let pose = Pose::identity(hull.center);
        let pieces = [obb.piece(), ConvexPiece::new(Core::Hull(&hull, &pose))];
        judge(pieces, &|| in_floats(&pieces))
    });
}

/// Needles meet tip to tip as the balls around them do, and cubes face to face as those inside them do.
#[test]
fn of_the_balls_of_hulls() {
    for (name, width) in [("balls around hulls", 1e-9), ("balls inside hulls", 1.0)] {
        let corner = |index: usize| {
            V::from_fn(|axis, _| [-1.0, 1.0][index >> axis & 1]).component_mul(&V::new(1.0, width, width))
        };
        assert_slack::<f64>(name, &|input, judge| {
            let [first, second] = [V::x() * input.sliding().x, V::zeros()].map(|place| {
                let (center, size) = (input.vector(), input.size());
                let turn = UnitQuaternion::new_normalize(input.rotation());
                let points: Vec<V> = (0..8).map(|i| center + turn.inverse() * corner(i) * size).collect();
                let mut hull = HullGeometry::new(&points);
                hull.inradius += PLANE_ERROR * (1.0 - share_of_bound());
                let pose = Isometry3::from_parts((place - turn * hull.center).into(), turn);
                let pose = Pose::identity(hull.center).replaced(&pose, hull.reach);
                (hull, pose)
            });
            let pieces @ [a, b] =
                [&first, &second].map(|(hull, pose)| ConvexPiece::new(Core::Hull(hull, pose)));
            judge(pieces, &|| hull_balls::estimate(&a, &b).map_or(Verdict::Unsure, verdict_of))
        });
    }
}
