//! Seeded shapes of about unit size.

use super::{PAIRS, T};
use geom_engine::nalgebra::Quaternion;
use geom_engine::prelude::*;

/// A source of shapes whose centres are within `spread` of the origin on each axis.
pub struct Random {
    rng: fastrand::Rng,
    spread: T,
}

#[allow(missing_docs, reason = "each method draws the thing of its name")]
impl Random {
    pub fn new(spread: T) -> Self {
        Self { rng: fastrand::Rng::with_seed(1), spread }
    }

    pub fn between(&mut self, low: T, high: T) -> T {
        low + (high - low) * T::of(self.rng.f64())
    }

    pub fn vector(&mut self, reach: T) -> Vector3<T> {
        Vector3::from_fn(|_, _| self.between(-reach, reach))
    }

    pub fn direction(&mut self) -> Vector3<T> {
        self.rotation() * Vector3::x()
    }

    pub fn point(&mut self) -> Point3<T> {
        self.vector(self.spread).into()
    }

    pub fn half(&mut self) -> Vector3<T> {
        Vector3::from_fn(|_, _| self.between(0.25, 1.0))
    }

    pub fn rotation(&mut self) -> UnitQuaternion<T> {
        let mut draws =
            std::iter::repeat_with(|| Quaternion::from([(); 4].map(|()| self.between(-1.0, 1.0))));
        UnitQuaternion::new_normalize(draws.find(|q| (0.01..1.0).contains(&q.norm())).unwrap())
    }

    pub fn yaw(&mut self) -> UnitQuaternion<T> {
        UnitQuaternion::from_axis_angle(&Vector3::y_axis(), self.between(-3.0, 3.0))
    }

    pub fn sphere(&mut self) -> Sphere<T> {
        Sphere::new(self.point(), self.between(0.25, 1.0)).unwrap()
    }

    pub fn aabb(&mut self) -> Aabb<T> {
        Aabb::from_center_half_extents(self.point(), self.half()).unwrap()
    }

    pub fn obb(&mut self) -> Obb<T> {
        Obb::new(self.point(), self.half(), self.rotation()).unwrap()
    }

    pub fn yawed_obb(&mut self) -> Obb<T> {
        Obb::new(self.point(), self.half(), self.yaw()).unwrap()
    }

    pub fn plane(&mut self) -> Plane<T> {
        Plane::new(self.point(), self.direction()).unwrap()
    }

    pub fn ray(&mut self) -> Ray<T> {
        let origin = Point3::from(self.direction() * 10.0);
        Ray::new(origin, (self.point() - origin).normalize()).unwrap()
    }

    pub fn capsule(&mut self) -> Capsule<T> {
        let (center, half) = (self.point(), self.direction() * self.between(0.25, 1.0));
        Capsule::new(center - half, center + half, self.between(0.2, 0.6)).unwrap()
    }

    pub fn cylinder(&mut self) -> Cylinder<T> {
        let like = self.capsule();
        Cylinder::new(like.a(), like.b(), like.radius()).unwrap()
    }

    pub fn triangle(&mut self) -> Triangle<T> {
        let center = self.point();
        Triangle::new(center + self.vector(1.5), center + self.vector(1.5), center + self.vector(1.5))
            .unwrap()
    }

    /// A posed hull of 32 points on an ellipsoid, all of which are vertices.
    pub fn hull(&mut self) -> ConvexHull<T> {
        let radii = self.half().add_scalar(0.25);
        let points: Vec<Point3<T>> = (0..32).map(|_| self.direction().component_mul(&radii).into()).collect();
        ConvexHull::new(&points)
            .unwrap()
            .with_pose(&Isometry3::from_parts(self.point().into(), self.rotation()))
    }
}

/// `PAIRS` pairs, of which `share` intersect. The spread is tuned until about that many do by chance, so
/// that hits and misses are as near and as far as they would be in a real scene.
pub fn pairs<A: Intersect<B>, B>(share: f64, draw: impl Fn(&mut Random) -> (A, B)) -> Vec<(A, B)> {
    let (mut low, mut high) = (0.1, 10.0);
    for _ in 0..8 {
        let mut random = Random::new(T::sqrt(low * high));
        let hits = (0..512).map(|_| draw(&mut random)).filter(|(a, b)| a.intersects(b)).count();
        *if hits as f64 > share * 512.0 { &mut low } else { &mut high } = random.spread;
    }
    let hits = (share * PAIRS as f64) as usize;
    let (mut random, mut wanted) = (Random::new(low), [PAIRS - hits, hits]);
    let is_wanted = |(a, b): &(A, B)| {
        let left = &mut wanted[usize::from(a.intersects(b))];
        std::mem::replace(left, left.saturating_sub(1)) > 0
    };
    let mut pairs: Vec<_> =
        std::iter::repeat_with(|| draw(&mut random)).filter(is_wanted).take(PAIRS).collect();
    random.rng.shuffle(&mut pairs);
    pairs
}

/// `PAIRS` pairs as they are drawn.
pub fn drawn<P>(spread: T, mut draw: impl FnMut(&mut Random) -> P) -> Vec<P> {
    let mut random = Random::new(spread);
    (0..PAIRS).map(|_| draw(&mut random)).collect()
}
