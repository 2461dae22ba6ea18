//! Shapes defined outside the engine.

use crate::helpers::*;
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::contract::is_composite;
use geom_soak::laws::pieces;
use geom_testkit::strategies::{self, Kind, Regime};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Brick<T: Real>(pub Vector3<T>);

impl<T: Real> SupportMap<T> for Brick<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        self.0.zip_map(direction, |half, along| half.copysign(along)).into()
    }
}

pub fn brick_like<T: Real>(obb: &Obb<T>) -> Convex<T, Brick<T>> {
    Convex::new(Brick(obb.half_extents()))
        .unwrap()
        .with_pose(&Isometry3::from_parts(obb.center().into(), obb.rotation()))
}

fn a_wrapped_box_agrees_with_the_obb<T: Real>() {
    let tally = Tally::default();
    for &regime in MEASURED {
        check(
            400,
            (strategies::obb::<T>(regime), strategies::any_shape::<T>(Kind::ALL, regime)),
            |(obb, other)| {
                let (brick, size) = (brick_like(&obb), pair_size(&obb, &other, &[]));
                let bound = distance_bound::<T>(true) * size;
                assert_near(brick.distance(&other), T::widen(obb.distance(&other)), bound);
                assert_eq!(brick.intersects(&other), other.intersects(&brick));
                assert!(
                    brick.intersects(&other) == obb.intersects(&other)
                        || (T::widen(obb.distance(&other)) <= bound && brick.intersects(&other))
                );
                let depth = T::widen(obb.contact(&other, T::INFINITY).unwrap().depth);
                // Where two ways out of a piece are exactly as short, which is taken steers the search of the whole.
                let has_ties = matches!(regime, Regime::Lattice | Regime::Symmetric) && depth > 0.0;
                let mut alone = vec![other.clone()];
                if has_ties && is_composite(&other) {
                    let pieces = pieces(&other.to_precision().unwrap());
                    alone = pieces.iter().map(|piece| piece.to_precision().unwrap()).collect();
                }
                for piece in alone {
                    let expected = T::widen(obb.contact(&piece, T::INFINITY).unwrap().depth);
                    assert_near(piece.contact(&brick, T::INFINITY).unwrap().depth, expected, 1e-6 * size);
                }
                if let ShapeRef::Obb(other) = other.as_shape_ref() {
                    tally.note("two wrapped boxes");
                    assert_near(
                        brick.contact(&brick_like(other), T::INFINITY).unwrap().depth,
                        depth,
                        1e-6 * size,
                    );
                }
            },
        );
    }
    tally.assert_reached(&[("two wrapped boxes", 70)]);
}

fn a_wrapped_ball_agrees_with_the_sphere<T: Real>() {
    let regime = Regime::General;
    check(
        300,
        (strategies::sphere::<T>(regime), strategies::any_shape::<T>(Kind::ALL, regime)),
        |(sphere, other)| {
            let wrapped = Convex::new(ball::<T>([0.0; 3], T::widen(sphere.radius())))
                .unwrap()
                .translated(&sphere.center().coords);
            let (depth, size) = (
                T::widen(sphere.contact(&other, T::INFINITY).unwrap().depth),
                pair_size(&sphere, &other, &[]),
            );
            let bound = if depth < 0.0 { distance_bound::<T>(true) } else { 1e-6 } * size;
            assert_near(wrapped.contact(&other, T::INFINITY).unwrap().depth, depth, bound);
        },
    );
}

fn custom_shapes_can_be_owned_borrowed_shared_and_rounded<T: Real>() {
    let map: Arc<dyn SupportMap<T>> = Arc::new(Brick(v(1.0, 1.0, 1.0)));
    let (borrowed, target) = (Convex::new(&*map).unwrap(), p::<T>(4.0, 0.0, 0.0));
    let owned = AnyShape::from(Convex::new(map.clone()).unwrap());
    let rounded = Rounded::new(Rounded::new(owned.clone(), T::of(0.5)).unwrap(), T::of(0.25)).unwrap();
    assert_near(borrowed.as_shape_ref().distance(&target), 3.0, 1e-6);
    assert_near(target.distance(&owned.translated(&Vector3::x())), 2.0, 1e-6);
    assert_near(
        rounded.ray_cast(&ray([4.0, 0.0, 0.0], [-1.0, 0.0, 0.0]), T::INFINITY).unwrap().t,
        2.25,
        1e-6,
    );
    let boxed: Box<dyn Shape<Scalar = T>> = Box::new(rounded);
    assert!(boxed.contains_point(&p(1.7, 0.0, 0.0)));
    crate::bad_input::assert_refused(owned.to_precision::<f64>(), "a custom shape cannot be converted");
}

/// A ring around the z axis: not convex, so it implements the traits by hand.
pub struct Torus<T> {
    pub ring: T,
    pub tube: T,
}

impl<T: Real> Torus<T> {
    fn core_point(&self, point: &Point3<T>) -> Point3<T> {
        (point.coords.xy().push(T::zero()).try_normalize(T::zero()).unwrap_or(Vector3::x()) * self.ring)
            .into()
    }
}

impl<T: Real> Shape for Torus<T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        let corner = Point3::new(self.ring, self.ring, T::zero());
        Bounds::new(-corner, corner).expanded(self.tube)
    }

    fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
        let core = self.core_point(point);
        if self.contains_point(point) { *point } else { core + (point - core).normalize() * self.tube }
    }

    fn contains_point(&self, point: &Point3<T>) -> bool {
        (point - self.core_point(point)).norm() <= self.tube
    }
}

impl<T: Real> Intersect<Sphere<T>> for Torus<T> {
    fn intersects(&self, ball: &Sphere<T>) -> bool {
        self.contains_point_within(&ball.center(), ball.radius())
    }
}

mirror_intersect!(<T> Torus<T>, Sphere<T>);

fn a_torus_works_through_trait_bounds<T: Real>() {
    fn both_ways<A: Intersect<B>, B: Intersect<A>>(a: &A, b: &B) -> [bool; 2] {
        [a.intersects(b), b.intersects(a)]
    }
    let torus = Torus { ring: T::of(3.0), tube: T::one() };
    assert_eq!(both_ways(&torus, &ball([0.0; 3], 1.9)), [false; 2]);
    assert_eq!(both_ways(&torus, &ball([0.0; 3], 2.1)), [true; 2]);
    assert_eq!(both_ways(&level_block::<T>([0.0; 3], [1.0; 3]), &ball([0.0; 3], 1.9)), [true; 2]);
    assert!(torus.contains_point_approx(&torus.closest_point(&p(0.3, 9.0, 2.0))));
}

in_both_precisions!(
    a_wrapped_box_agrees_with_the_obb,
    a_wrapped_ball_agrees_with_the_sphere,
    custom_shapes_can_be_owned_borrowed_shared_and_rounded,
    a_torus_works_through_trait_bounds,
);
