//! How often the simple filters are unsure, and the error of each of the box filter's gaps.

use crate::filter::boxes::{BoxAxis, BoxPair, columns};
use crate::filter::simple::{self, FlatView};
use geom_core::Real;
use geom_core::internal::{Axes, widen, widen_rotation};
use geom_exact::{Dyadic, Number, Ring, Rotation, Vec3, Verdict};
use nalgebra::{Point3, Quaternion, UnitQuaternion, Vector3};

/// A box with its axes rounded to `T`, as a shape caches them.
struct RandomBox<T: Real> {
    center: Point3<T>,
    half: Vector3<T>,
    rotation: UnitQuaternion<T>,
    axes: [Vector3<T>; 3],
}

fn random_obb<T: Real>(rng: &mut fastrand::Rng) -> RandomBox<T> {
    let mut draw = |low: f64, high: f64| T::of(low + (high - low) * rng.f64());
    let rotation = UnitQuaternion::new_normalize(Quaternion::from([(); 4].map(|()| draw(-1.0, 1.0))));
    RandomBox {
        center: [(); 3].map(|()| draw(-1.3, 1.3)).into(),
        half: [(); 3].map(|()| draw(0.25, 1.0)).into(),
        rotation,
        axes: Axes::from_quaternion(&widen_rotation(&rotation)).cast().0,
    }
}

fn box_pair<T: Real>(a: &RandomBox<T>, b: &RandomBox<T>) -> BoxPair<T> {
    BoxPair::oriented(
        &(b.center - a.center).into(),
        &columns(&a.axes),
        a.half.into(),
        &columns(&b.axes),
        b.half.into(),
    )
}

fn under_one_pair_in_ten_thousand_leaves_its_filter<T: Real>() {
    let (mut rng, mut unsure, mut hits) = (fastrand::Rng::with_seed(4), [0; 5], [0; 5]);
    let mut a = random_obb::<T>(&mut rng);
    for _ in 0..300_000 {
        let b = random_obb::<T>(&mut rng);
        let (center, other, half, axes, radius) =
            (a.center.coords.into(), b.center.coords.into(), b.half.into(), columns(&b.axes), a.half.x);
        let estimates = [
            box_pair(&a, &b).estimate(),
            BoxPair::aligned(Vec3::minus(&other, &center), a.half.into(), axes, half).estimate(),
            simple::ball_box(&center.minus(&other), radius, &axes, &half),
            simple::ball_ball(&center, radius, &other, half.0[0]),
            FlatView { point: center, normal: a.axes[0].into(), is_solid: false }.obb(&other, &axes, &half),
        ];
        for (i, estimate) in estimates.iter().enumerate() {
            unsure[i] += u32::from(estimate.verdict() == Verdict::Unsure);
            hits[i] += u32::from(estimate.verdict() == Verdict::Overlapping);
        }
        a = b;
    }
    assert!(
        unsure.iter().all(|&count| count < 30) && hits.iter().all(|count| (50_000..250_000).contains(count)),
        "{unsure:?} {hits:?}"
    );
}

fn the_box_filter_has_slack<T: Real>() {
    let (mut rng, mut worst) = (fastrand::Rng::with_seed(5), 0.0_f64);
    for _ in 0..1_000 {
        let (a, b) = (random_obb::<T>(&mut rng), random_obb::<T>(&mut rng));
        let (turn_a, turn_b) = (widen_rotation(&a.rotation), widen_rotation(&b.rotation));
        let (frame, Rotation { columns: b_in_a, weight: unit }) =
            (Rotation::<Dyadic>::new(&turn_a), Rotation::<Dyadic>::relative(&turn_a, &turn_b));
        let [half_a, half_b] = [&a, &b].map(|obb| Vec3::exactly(&widen(&obb.half)).scaled(&frame.weight));
        let offset = Vec3::between(&widen(&a.center.coords), &widen(&b.center.coords)).along(&frame.columns);
        let (factor, pair) = (unit.times(&frame.weight), box_pair::<T>(&a, &b));
        let exact = BoxPair { b_in_a, offset, half_a, half_b, unit };
        for axis in (0..3).flat_map(|i| {
            [
                BoxAxis::FaceA(i),
                BoxAxis::FaceB(i),
                BoxAxis::Edges(i, 0),
                BoxAxis::Edges(i, 1),
                BoxAxis::Edges(i, 2),
            ]
        }) {
            let miss = exact
                .gap(axis)
                .minus(&Dyadic::exactly(T::widen(pair.gap(axis))).times(&factor))
                .ratio(&factor)
                .unwrap();
            worst = f64::max(worst, f64::abs(miss) / T::widen(pair.error()));
        }
    }
    assert!((0.005..0.25).contains(&worst), "the worst error is {worst} of the bound");
}

#[test]
fn in_f32() {
    under_one_pair_in_ten_thousand_leaves_its_filter::<f32>();
    the_box_filter_has_slack::<f32>();
}

#[test]
fn in_f64() {
    under_one_pair_in_ten_thousand_leaves_its_filter::<f64>();
    the_box_filter_has_slack::<f64>();
}
