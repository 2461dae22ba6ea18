//! Two shapes that are the same set give the same answers.

use crate::grounds::*;
use crate::helpers::*;
use fastrand::Rng;
use geom_engine::prelude::*;
use geom_testkit::strategies::graze;

/// A shape, and one of another kind that is the same set and lies within `reach` of the origin of `pose`.
pub struct Twins<T: Real> {
    pub shape: AnyShape<T>,
    pub twin: AnyShape<T>,
    pub pose: Isometry3<T>,
    pub reach: [f64; 3],
}

/// No pose, and one that has no round number.
pub fn poses<T: Real>() -> [Isometry3<T>; 2] {
    [Isometry3::identity(), Isometry3::from_parts(v::<T>(3.1, -2.3, 1.7).into(), turn(0.3, 0.5, -0.2))]
}

impl<T: Real> Twins<T> {
    fn bound(&self) -> f64 {
        distance_bound::<T>(true) * 4.0 * (V::from(self.reach).norm() + 4.0)
    }

    /// A point that is often on a lattice of quarters, where edges and corners are.
    fn anywhere(&self, rng: &mut Rng) -> Point3<T> {
        let is_on_lattice = rng.bool();
        let along = |reach: f64| between(rng, -reach, reach);
        let [x, y, z] =
            self.reach.map(along).map(|x| if is_on_lattice { (4.0 * x).round() / 4.0 } else { x });
        self.pose * p(x, y, z)
    }

    /// Returns how many rays hit.
    pub fn agree_on_rays_and_points(&self, count: u32, rng: &mut Rng) -> u32 {
        let Self { shape, twin, .. } = self;
        let hits = (0..count * effort()).filter(|_| {
            let (from, to) = (self.anywhere(rng), self.anywhere(rng));
            assert_eq!(shape.contains_point(&from), twin.contains_point(&from), "{from:?}");
            assert_near(
                shape.distance_to_point(&from),
                T::widen(twin.distance_to_point(&from)),
                self.bound(),
            );
            let along_axis = self.pose * Vector3::ith(rng.usize(..3), T::of([-1.0, 1.0][rng.usize(..2)]));
            let Ok(ray) = Ray::new(from, if rng.bool() { to - from } else { along_axis }) else {
                return false;
            };
            let segment = Segment::new(from, to).unwrap();
            assert_eq!(shape.intersects(&segment), twin.intersects(&segment), "{segment:?}");
            let [found, expected] = [shape, twin].map(|shape| shape.ray_cast(&ray, T::INFINITY));
            assert_eq!([found.is_some(), shape.intersects(&ray)], [expected.is_some(); 2], "{ray:?}");
            let apart = found.zip(expected).map(|(a, b)| distance_between(&a.point, &b.point));
            assert!(apart.is_none_or(|apart| apart <= self.bound()), "{ray:?} {found:?} {expected:?}");
            found.is_some()
        });
        hits.count() as u32 / effort()
    }

    /// Returns how many bodies were brought to the last bit of touching.
    pub fn agree_on_bodies(&self, rounds: u32, rng: &mut Rng) -> u32 {
        let Self { shape, twin, .. } = self;
        let mut grazes = 0;
        for (name, body) in (0..rounds * effort()).flat_map(|_| bodies::<T>()) {
            let tilt = [0.0, 2.0][rng.usize(..2)];
            let body =
                body.transformed(&Isometry3::from_parts(self.anywhere(rng).into(), any_turn(rng, tilt)));
            let (way, near) = (self.anywhere(rng) - self.anywhere(rng), T::of(rng.f64()));
            let context = format_args!("{name} at {:?} along {way:?}", body.bounds());
            assert_eq!(shape.intersects(&body), twin.intersects(&body), "{context}");
            assert_eq!(body.is_within(shape, near), body.is_within(twin, near), "{context}");
            assert_near(body.distance(shape), T::widen(body.distance(twin)), self.bound());

            let [found, expected] =
                [shape, twin].map(|shape| body.sweep(&way, shape).map(|impact| impact.time));
            assert_eq!(found.is_some(), expected.is_some(), "{context}");
            let lead = found.zip(expected).map_or(0.0, |(a, b)| T::widen((a - b).abs() * way.norm()));
            assert!(lead <= 100.0 * self.bound(), "{found:?} {expected:?} {context}");

            if let Some(graze) = graze(twin, &body, &way).filter(|_| !is_curved(&body)) {
                assert!(shape.intersects(&graze.hit) && !shape.intersects(&graze.miss), "{context}");
                grazes += 1;
            }
        }
        grazes / effort()
    }
}
