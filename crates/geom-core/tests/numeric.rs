//! The numeric helpers, against integer arithmetic and closed forms.

use fastrand::Rng;
use geom_core::Bounds;
use geom_core::internal::{
    Axes, Motion, V, at_most_zero, clamp, greater, is_finite, is_moderate, length, lesser, max_norm,
    moderated, normalizer, perpendicular, positive, reject, round_down, round_outward, round_up, saturate,
    stable_cross, sum_down, sum_up, two_sum, unit, unit_from,
};
use nalgebra::{Isometry3, Point3, Quaternion, UnitQuaternion, Vector3};

const CASES: usize = 10_000;
const EPSILON: f64 = f64::EPSILON;

fn signed(rng: &mut Rng) -> f64 {
    2.0 * rng.f64() - 1.0
}

fn vector(rng: &mut Rng) -> V {
    V::from_fn(|_, _| signed(rng))
}

/// Two to the power `exponent`, subnormal powers too.
fn power_of_two(exponent: i32) -> f64 {
    2.0_f64.powi(exponent / 2) * 2.0_f64.powi(exponent - exponent / 2)
}

/// A whole number of 1 to 100 bits. An `i128` holds it, and the sum of two, exactly.
fn whole(rng: &mut Rng) -> f64 {
    (signed(rng) * power_of_two(rng.i32(1..=100))).trunc()
}

#[test]
fn at_most_zero_never_gives_a_negative_zero() {
    for (x, expected) in [(-0.0, 0.0), (0.0, 0.0), (2.0, 0.0), (-2.0, -2.0), (-5e-324, -5e-324_f64)] {
        assert_eq!(at_most_zero(std::hint::black_box(x)).to_bits(), expected.to_bits(), "{x:?}");
    }
}

#[test]
fn two_sum_loses_nothing() {
    let mut rng = Rng::with_seed(1);
    let mut inexact = 0;
    for _ in 0..CASES {
        let a = whole(&mut rng);
        let b = whole(&mut rng);
        let (sum, lost) = two_sum(a, b);
        assert_eq!(sum, a + b);
        assert_eq!(sum as i128 + lost as i128, a as i128 + b as i128, "{a} + {b}");
        inexact += usize::from(lost != 0.0);
    }
    assert!((CASES / 4..CASES * 3 / 4).contains(&inexact), "{inexact}");
}

#[test]
fn directed_sums_enclose_the_true_sum() {
    let mut rng = Rng::with_seed(2);
    let mut by_rounding = [0; 3];
    for _ in 0..CASES {
        let a = whole(&mut rng);
        let b = whole(&mut rng);
        let sum = a + b;
        let ordering = (sum as i128).cmp(&(a as i128 + b as i128));
        let below = if ordering.is_gt() { sum.next_down() } else { sum };
        let above = if ordering.is_lt() { sum.next_up() } else { sum };
        assert_eq!([sum_down(a, b), sum_up(a, b)], [below, above], "{a} + {b}");
        by_rounding[(ordering as i8 + 1) as usize] += 1;
    }
    assert!(by_rounding.iter().all(|&count| count > CASES / 5), "{by_rounding:?}");
    assert_eq!(sum_up(1.0_f32, 1e-30), 1.0_f32.next_up());
    assert_eq!(sum_down(-1.0_f32, -1e-30), (-1.0_f32).next_down());
}

#[test]
fn directed_narrowing_gives_the_neighbouring_floats() {
    let mut rng = Rng::with_seed(3);
    let mut overflows = 0;
    let mut subnormals = 0;
    for _ in 0..CASES {
        let value = signed(&mut rng) * power_of_two(rng.i32(-160..140));
        let below: f32 = round_down(value);
        let above: f32 = round_up(value);
        assert!(f64::from(below) <= value && value < f64::from(below.next_up()), "{value:e}");
        assert!(f64::from(above) >= value && value > f64::from(above.next_down()), "{value:e}");
        assert_eq!([round_down::<f32>(below.into()), round_up(below.into())], [below; 2]);

        let point = Point3::from([value; 3]);
        let outward = Bounds::new([below; 3].into(), [above; 3].into());
        assert_eq!(round_outward(&Bounds::new(point, point)), outward);
        overflows += usize::from(above.is_infinite() || below.is_infinite());
        subnormals += usize::from(above.is_subnormal());
    }
    assert!(overflows > 200 && subnormals > 500, "{overflows} {subnormals}");
}

#[test]
fn limits_treat_nan_and_overflow_as_documented() {
    assert_eq!([greater(f64::NAN, 1.0), lesser(f64::NAN, 1.0)], [1.0; 2]);
    assert!(greater(1.0, f64::NAN).is_nan() && lesser(1.0, f64::NAN).is_nan());
    assert_eq!([-5.0, 0.5, 5.0, f64::NAN].map(|x| clamp(x, -1.0, 1.0)), [-1.0, 0.5, 1.0, -1.0]);
    assert_eq!([1e39, f64::NEG_INFINITY, 0.5].map(saturate::<f32>), [f32::MAX, f32::MIN, 0.5]);
    assert_eq!([0.0, 1e-60, -1.0].map(positive::<f32>), [f32::from_bits(1); 3]);
    assert_eq!([0.0, 2.0, f64::INFINITY].map(positive::<f64>), [f64::from_bits(1), 2.0, f64::MAX]);
    assert!(is_finite(&V::repeat(f64::MAX)));
    for axis in 0..3 {
        assert!([f64::NAN, f64::INFINITY, f64::NEG_INFINITY].iter().all(|&x| !is_finite(&V::ith(axis, x))));
    }
}

#[test]
fn the_normalizer_is_a_normal_power_of_two_at_every_size() {
    for exponent in -1074..=1023 {
        let magnitude = 1.5 * power_of_two(exponent);
        let scale = normalizer(magnitude);
        assert_eq!(scale, power_of_two(-exponent.clamp(-1021, 1021)));
        assert!(scale.is_normal() && scale.recip().is_normal());
        assert!(is_moderate(max_norm(&moderated(&V::new(0.0, -magnitude, 0.0)))));
    }
    assert_eq!(moderated(&V::new(3.0, 4.0, 12.0)), V::new(3.0, 4.0, 12.0));
}

#[test]
fn lengths_and_unit_vectors_hold_at_every_size() {
    // 3² + 4² + 12² = 13².
    let whole = V::new(3.0, -4.0, 12.0);
    for exponent in -1074..=1019 {
        let scaled = whole * power_of_two(exponent);
        assert_eq!(length(&scaled), 13.0 * power_of_two(exponent));
        assert_eq!(unit(&scaled), Some(whole / 13.0));
    }
    assert_eq!([0.0, f64::NAN, f64::INFINITY].map(|x| unit(&V::new(0.0, x, 0.0))), [None; 3]);
    assert_eq!(unit_from(&V::ith(1, f64::MAX), &V::ith(1, f64::MIN)), Some(-V::y()));
    assert_eq!(unit_from(&whole, &whole), None);
}

#[test]
fn right_angles_hold_for_nearly_parallel_vectors() {
    let mut rng = Rng::with_seed(4);
    let cosine = |a: &V, b: &V| a.normalize().dot(&b.normalize()).abs();
    let mut plain_failures = 0;
    for _ in 0..CASES {
        let a = vector(&mut rng);
        let b = a * (1.0 + rng.f64()) + vector(&mut rng) * power_of_two(rng.i32(-40..=0));
        let cross = stable_cross(&a, &b);
        assert!(cosine(&cross, &a).max(cosine(&cross, &b)) <= 4.0 * EPSILON, "{a:?} {b:?}");
        assert!((cross - a.cross(&b)).norm() <= 4.0 * EPSILON * a.norm() * b.norm(), "{a:?} {b:?}");
        plain_failures += usize::from(cosine(&a.cross(&b), &a) > 4.0 * EPSILON);

        let across = perpendicular(&a);
        assert!(cosine(&across, &a) <= 2.0 * EPSILON && (across.norm() - 1.0).abs() <= 2.0 * EPSILON);
        assert!((reject(&(across + a), &a) - across).norm() <= 8.0 * EPSILON, "{a:?}");
    }
    assert!(plain_failures > CASES / 2, "{plain_failures}");
    assert_eq!(perpendicular(&V::zeros()).norm(), 1.0);
    assert_eq!(reject(&V::y(), &V::zeros()), V::y());
}

/// The columns of a quaternion's rotation times its squared norm, and that norm, in integers.
fn whole_rotation([x, y, z, w]: [i128; 4]) -> ([[i128; 3]; 3], i128) {
    let columns = [
        [w * w + x * x - y * y - z * z, 2 * (x * y + w * z), 2 * (x * z - w * y)],
        [2 * (x * y - w * z), w * w - x * x + y * y - z * z, 2 * (y * z + w * x)],
        [2 * (x * z + w * y), 2 * (y * z - w * x), w * w - x * x - y * y + z * z],
    ];
    (columns, w * w + x * x + y * y + z * z)
}

#[test]
fn rotations_are_within_their_bound_for_a_quaternion_of_any_length() {
    let mut rng = Rng::with_seed(5);
    // Thirty bits make the products round, and leave room to compare entries to 2⁻⁶² in an `i128`.
    let fixed_one = 1_i128 << 62;
    let mut worst = 0.0_f64;
    let mut extremes = 0;
    for _ in 0..CASES {
        let whole = [(); 4].map(|()| rng.i128(-(1 << 30)..1 << 30));
        let scale = power_of_two(if rng.bool() { -30 } else { rng.i32(-1000..900) });
        let axes = Axes::from_quaternion(&Quaternion::from(whole.map(|x| x as f64 * scale)));
        let (columns, norm) = whole_rotation(whole);
        for (found, expected) in axes.0.iter().flatten().zip(columns.as_flattened()) {
            let error = (found * fixed_one as f64) as i128 - expected * fixed_one / norm;
            worst = worst.max(error.abs() as f64 / fixed_one as f64);
        }
        extremes += usize::from(!is_moderate(scale));
    }
    assert!((EPSILON / 2.0..=4.0 * EPSILON).contains(&worst), "{} ε", worst / EPSILON);
    assert!(extremes > CASES / 3, "{extremes}");
    assert_eq!(Axes::from_quaternion(&Quaternion::new(0.3, 0.0, 0.7, 0.0)).0[1], V::y());
    assert!(Axes::from_quaternion(&Quaternion::from_real(0.0)).0.iter().flatten().all(|x| x.is_nan()));
}

#[test]
fn motions_agree_with_nalgebra() {
    let mut rng = Rng::with_seed(6);
    let bound = 32.0 * EPSILON;
    for _ in 0..CASES {
        let [outer, inner] = [(); 2].map(|()| Isometry3::new(vector(&mut rng), vector(&mut rng) * 2.0));
        let motion = Motion::new(&outer);
        let point = Point3::from(vector(&mut rng));
        assert!((motion.point(&point) - outer * point).norm() <= bound);
        assert!((motion.direction(&point.coords) - outer * point.coords).norm() <= bound);
        assert!((motion.isometry(&inner) * point - outer * (inner * point)).norm() <= bound);

        let [first, second] = [outer, inner].map(|pose| Axes::from_quaternion(&pose.rotation));
        let turned = first.after(&second).to_world(&point.coords);
        assert!((turned - outer * (inner * point.coords)).norm() <= bound);
        assert!((second.to_local(&first.to_local(&turned)) - point.coords).norm() <= bound);
    }
}

#[test]
fn repeated_motions_neither_drift_nor_overflow() {
    let motion = Motion::new(&Isometry3::<f32>::rotation(Vector3::new(0.1, 0.2, 0.3)));
    let mut rotation = UnitQuaternion::<f32>::identity();
    for _ in 0..CASES {
        rotation = motion.rotation(&rotation);
        assert!((rotation.norm() - 1.0).abs() <= 4.0 * f32::EPSILON);
    }
    let expected = motion.direction(&V::repeat(1.0)).normalize();
    for size in [f32::MAX, f32::from_bits(1)] {
        let turned = motion.direction(&Vector3::repeat(size)).cast::<f64>();
        assert!((turned.normalize() - expected).norm() <= f64::from(f32::EPSILON), "{turned:?}");
    }
}
