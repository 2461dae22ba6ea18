//! Lengths, points, directions and rotations.

use super::regime::Regime;
use geom_engine::nalgebra::Quaternion;
use geom_engine::prelude::*;
use proptest::array::{uniform3, uniform4};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;

const UNTURNED: [f64; 4] = [0.0, 0.0, 0.0, 1.0];

fn integer(limit: i8) -> impl Strategy<Value = f64> + Clone {
    (-limit..=limit).prop_map(f64::from)
}

/// Zero, or a number from 1e-17 to 1e-3 of either sign.
pub(super) fn wobble() -> impl Strategy<Value = f64> + Clone {
    (integer(1), 3.0..17.0).prop_map(|(sign, digits): (f64, f64)| sign * 0.1_f64.powf(digits))
}

/// A length: a radius or a half extent.
pub fn size<T: Real>(regime: Regime) -> BoxedStrategy<T> {
    let plain = match regime {
        Regime::Lattice => integer(2).prop_map(f64::abs).boxed(),
        Regime::Thin => (-5.0..2.0).prop_map(|digits| 10.0_f64.powf(digits)).boxed(),
        Regime::Sliver => {
            prop_oneof![2 => 0.1..2.0, 1 => wobble().prop_map(f64::abs), 1 => 2.0..50.0].boxed()
        }
        Regime::Symmetric => select(&[0.5, 1.0, 1.0, 1.0, 2.0]).boxed(),
        _ => (0.1..2.0).boxed(),
    };
    plain.prop_map(move |size| T::of(regime.snapped(size)) * regime.scale()).boxed()
}

pub(super) fn sizes<T: Real>(regime: Regime) -> impl Strategy<Value = Vector3<T>> {
    uniform3(size(regime)).prop_map(Vector3::from)
}

/// A point.
pub fn point<T: Real>(regime: Regime) -> BoxedStrategy<Point3<T>> {
    let coordinate = match regime {
        Regime::Lattice => integer(2).boxed(),
        Regime::Sliver => prop_oneof![-2.0..2.0, wobble()].boxed(),
        Regime::Symmetric => integer(4).prop_map(|quarters| quarters / 4.0).boxed(),
        _ => (-2.0..2.0).prop_map(move |x| regime.snapped(x)).boxed(),
    };
    let shift = if regime != Regime::Far {
        0.0
    } else if size_of::<T>() == 4 {
        1e4
    } else {
        1e9
    };
    uniform3(coordinate).prop_map(move |xyz| xyz.map(|x| T::of(x + shift) * regime.scale()).into()).boxed()
}

/// A vector that is not zero, and seldom of length 1.
pub fn direction<T: Real>(regime: Regime) -> BoxedStrategy<Vector3<T>> {
    let coordinate = match regime {
        Regime::Lattice => integer(2).boxed(),
        Regime::Aligned | Regime::Sliver => wobble().boxed(),
        Regime::Symmetric => select(&[0.0, 0.0, 0.0, 0.0, 1.0, -1.0]).boxed(),
        _ => (-1.0..1.0).prop_map(move |x| regime.snapped(x)).boxed(),
    };
    let built =
        (uniform3(coordinate), 0..3_usize, select(&[1.0, -1.0])).prop_map(move |(mut xyz, axis, sign)| {
            if matches!(regime, Regime::Aligned | Regime::Sliver) || xyz.iter().all(|x| x.abs() < 0.01) {
                xyz[axis] = sign;
            }
            xyz.map(T::of).into()
        });
    built.boxed()
}

/// A rotation.
pub fn rotation<T: Real>(regime: Regime) -> BoxedStrategy<UnitQuaternion<T>> {
    let coordinates = match regime {
        Regime::Lattice => uniform4(select(&[0.0, 0.0, 1.0, -1.0])).boxed(),
        Regime::Aligned | Regime::Sliver => (wobble(), select(&[0.0, 0.3, 1.0]), wobble(), wobble())
            .prop_map(|(x, yaw, y, z)| [x, yaw + y, z, 1.0])
            .boxed(),
        Regime::Symmetric => select(&[UNTURNED, UNTURNED, [0.0, 1.0, 0.0, 1.0], [1.0; 4]]).boxed(),
        _ if regime.denominator().is_some() => prop_oneof![Just(UNTURNED), uniform4(-1.0..1.0)].boxed(),
        _ => uniform4(-1.0..1.0).boxed(),
    };
    let unit = |q: [f64; 4]| {
        UnitQuaternion::try_new(Quaternion::from(q.map(T::of)), T::of(1e-3))
            .unwrap_or_else(UnitQuaternion::identity)
    };
    // A rounded quaternion is not of length 1, and stands for the rotation of its direction.
    let snapped =
        move |q: UnitQuaternion<T>| UnitQuaternion::new_unchecked(q.coords.map(|x| regime.snapped(x)).into());
    coordinates.prop_map(unit).prop_map(snapped).boxed()
}

/// A rigid motion.
pub fn isometry<T: Real>(regime: Regime) -> impl Strategy<Value = Isometry3<T>> {
    (point::<T>(regime), rotation(regime))
        .prop_map(|(point, rotation)| Isometry3::from_parts(point.into(), rotation))
}

pub(super) fn step<T: Real>(regime: Regime) -> impl Strategy<Value = Vector3<T>> {
    (direction::<T>(regime), size::<T>(regime))
        .prop_map(move |(direction, size)| (direction * size).map(|x| regime.snapped(x)))
}

/// From 1 to `most` points around the origin.
pub fn cloud<T: Real>(regime: Regime, most: usize) -> impl Strategy<Value = Vec<Point3<T>>> {
    let most = most.max(1);
    match regime {
        Regime::Symmetric => symmetric_corners(most).boxed(),
        _ if regime.is_nearly_flat() => sheared_grid(regime, most).boxed(),
        _ => vec(step(regime).prop_map(Point3::from), 1..=most).boxed(),
    }
}

/// Small whole multiples of one, two or three steps: a line, a sheet or a block, but for rounding.
fn sheared_grid<T: Real>(regime: Regime, most: usize) -> impl Strategy<Value = Vec<Point3<T>>> {
    let steps = (uniform3(step::<T>(regime)), select(&[1, 2, 2, 3]));
    (steps, vec(uniform3(integer(1)), 1..=most)).prop_map(move |((steps, dimension), multiples)| {
        let combined = |multiple: &[f64; 3]| {
            let sum: Vector3<T> = (0..dimension).map(|i| steps[i] * T::of(multiple[i])).sum();
            sum.map(|x| regime.snapped(x)).into()
        };
        multiples.iter().map(combined).collect()
    })
}

/// The corners of a box, or of an octahedron.
fn symmetric_corners<T: Real>(most: usize) -> impl Strategy<Value = Vec<Point3<T>>> {
    (sizes::<T>(Regime::Symmetric), any::<bool>()).prop_map(move |(half, is_box)| {
        let signed = |axis: usize, bit: usize| if bit & 1 == 0 { half[axis] } else { -half[axis] };
        let corner = |k: usize| match is_box {
            true => Vector3::from_fn(|axis, _| signed(axis, k >> axis)),
            false => Vector3::ith(k / 2 % 3, signed(k / 2 % 3, k)),
        };
        (0..most.min(8)).map(|k| corner(k).into()).collect()
    })
}
