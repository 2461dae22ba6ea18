//! Shapes of about unit size that are all different, and pairs of them.

use super::T;
use super::math::Point;
use super::random::Random;
use geom_engine::prelude::*;
use std::iter::repeat_with;

/// The number of pairs in a row of shapes that are all different.
pub(super) const DISTINCT_PAIRS: usize = 4096;

/// A source of shapes whose centres are within `spread` of the origin on each axis.
pub struct Scatter {
    pub(super) random: Random,
    pub(super) spread: T,
}

#[allow(missing_docs, reason = "each method draws the thing of its name")]
impl Scatter {
    pub fn new(spread: T) -> Self {
        Self { random: Random::new("scattered shapes"), spread }
    }

    pub fn point(&mut self) -> Point {
        self.random.vector(self.spread).into()
    }

    pub fn pose(&mut self) -> Isometry3<T> {
        self.random.pose(self.spread)
    }

    pub fn sphere(&mut self) -> Sphere<T> {
        Sphere::new(self.point(), self.random.between(0.25, 1.0)).unwrap()
    }

    pub fn aabb(&mut self) -> Aabb<T> {
        Aabb::from_center_half_extents(self.point(), self.random.half_extents()).unwrap()
    }

    pub fn obb(&mut self) -> Obb<T> {
        Obb::new(self.point(), self.random.half_extents(), self.random.rotation()).unwrap()
    }

    pub fn yawed_obb(&mut self) -> Obb<T> {
        Obb::new(self.point(), self.random.half_extents(), self.random.yaw()).unwrap()
    }

    pub fn plane(&mut self) -> Plane<T> {
        Plane::new(self.point(), self.random.direction()).unwrap()
    }

    pub fn half_space(&mut self) -> HalfSpace<T> {
        HalfSpace::new(self.point(), self.random.direction()).unwrap()
    }

    pub fn ray(&mut self) -> Ray<T> {
        let origin = Point3::from(self.random.direction() * 10.0);
        Ray::new(origin, (self.point() - origin).normalize()).unwrap()
    }

    pub fn capsule(&mut self) -> Capsule<T> {
        let (center, half) = (self.point(), self.random.direction() * self.random.between(0.25, 1.0));
        Capsule::new(center - half, center + half, self.random.between(0.2, 0.6)).unwrap()
    }

    pub fn triangle(&mut self) -> Triangle<T> {
        let center = self.point();
        Triangle::new(
            center + self.random.vector(1.5),
            center + self.random.vector(1.5),
            center + self.random.vector(1.5),
        )
        .unwrap()
    }

    pub fn hull(&mut self) -> ConvexHull<T> {
        ConvexHull::new(&self.random.hull_points()).unwrap().with_pose(&self.pose())
    }
}

/// `count` pairs, of which `share` intersect. The spread is tuned until about that many do by chance, so that
/// hits and misses are as near and as far as in a real scene, and then exactly that many are kept.
pub(super) fn with_share_of_hits<P>(
    count: usize,
    share: T,
    mut draw: impl FnMut(T) -> P,
    intersects: impl Fn(&P) -> bool,
) -> Vec<P> {
    const TRIALS: usize = 512;
    let mut tight: T = 0.1;
    let mut loose = 10.0;
    for _ in 0..8 {
        let spread = (tight * loose).sqrt();
        let hits = (0..TRIALS).filter(|_| intersects(&draw(spread))).count();
        if hits as T > share * TRIALS as T {
            tight = spread;
        } else {
            loose = spread;
        }
    }

    let hits = (share * count as T) as usize;
    let mut wanted = [count - hits, hits];
    let is_wanted = |pair: &P| {
        let left = &mut wanted[usize::from(intersects(pair))];
        left.checked_sub(1).map(|fewer| *left = fewer).is_some()
    };
    repeat_with(|| draw(tight)).filter(is_wanted).take(count).collect()
}

/// [`DISTINCT_PAIRS`] pairs, of which half intersect.
pub(super) fn half_hits<A: Intersect<B>, B>(draw: impl Fn(&mut Scatter) -> (A, B)) -> Vec<(A, B)> {
    let mut scatter = Scatter::new(0.0);
    let draw_within = |spread| {
        scatter.spread = spread;
        draw(&mut scatter)
    };
    with_share_of_hits(DISTINCT_PAIRS, 0.5, draw_within, |(a, b)| a.intersects(b))
}

/// [`DISTINCT_PAIRS`] pairs as they are drawn.
pub(super) fn drawn<P>(spread: T, mut draw: impl FnMut(&mut Scatter) -> P) -> Vec<P> {
    let mut scatter = Scatter::new(spread);
    (0..DISTINCT_PAIRS).map(|_| draw(&mut scatter)).collect()
}
