//! Drops a tower of ten boxes, a ball, a capsule and a custom shape on a floor, in both precisions:
//! `cargo run --release --example stack`.

mod solver;

use geom_engine::prelude::*;
use solver::World;

const SECONDS: u32 = 10;
const STEPS_PER_SECOND: u32 = 120;
const NAMES: [&str; 4] = ["top box", "ball", "capsule", "egg"];

/// The hull of a ball of radius 0.5 and one of radius 0.3 beside it.
#[derive(Clone)]
struct Egg;

impl<T: Real> SupportMap<T> for Egg {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let (blunt, sharp) = (direction * T::of(0.5), (direction + Vector3::x()) * T::of(0.3));
        if blunt.dot(direction) > sharp.dot(direction) { blunt.into() } else { sharp.into() }
    }
}

fn simulate<T: Real>() -> Result<World<T>, Error> {
    let (at, density) = (|x: f64, y: f64, z: f64| Point3::new(x, y, z).map(T::of), Some(T::one()));
    let mut world = World::default();
    world.add(HalfSpace::new(Point3::origin(), Vector3::y())?, None)?;
    for level in (0..10).map(f64::from) {
        let yaw = UnitQuaternion::new(Vector3::y() * T::of(0.1 * level));
        world.add(
            Obb::new(
                at(0.03 * level.sin(), 0.52 + 1.02 * level, 0.03 * level.cos()),
                Vector3::repeat(T::of(0.5)),
                yaw,
            )?,
            density,
        )?;
    }
    world.add(Sphere::new(at(5.0, 3.0, 0.0), T::of(0.5))?, density)?;
    world.add(Capsule::new(at(-6.0, 2.0, 0.0), at(-4.0, 2.5, 0.0), T::of(0.25))?, density)?;
    world.add(Convex::new(Egg)?.translated(&at(0.0, 2.0, 5.0).coords), density)?;
    for _ in 0..SECONDS * STEPS_PER_SECOND {
        world.step(T::of(1.0 / f64::from(STEPS_PER_SECOND)))?;
    }
    Ok(world)
}

fn report<T: Real>() -> Result<(), Error> {
    println!("{}, after {SECONDS} s:", std::any::type_name::<T>());
    for (name, body) in NAMES.iter().zip(&simulate::<T>()?.bodies[10..]) {
        let at = body.pose.translation;
        println!(
            "  {name:8} at ({:7.3}, {:6.3}, {:6.3}), moving at {:.4} m/s",
            at.x,
            at.y,
            at.z,
            body.velocity.norm()
        );
    }
    Ok(())
}

fn main() -> Result<(), Error> {
    report::<f32>()?;
    report::<f64>()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn everything_comes_to_rest_and_the_tower_stands<T: Real>() {
        let world = simulate::<T>().unwrap();
        let at = |index: usize| world.bodies[index].pose.translation.vector.map(T::widen);
        for level in 0..10 {
            assert!(
                (at(level + 1).y - (level as f64 + 0.5)).abs() < 0.03 && at(level + 1).xz().norm() < 0.1,
                "{:?}",
                at(level + 1)
            );
            assert!(world.bodies[level + 1].velocity.norm() < T::of(0.01));
        }
        for (index, height) in [(11, 0.5), (12, 0.25), (13, 0.5)] {
            assert!((at(index).y - height).abs() < 0.02, "{:?}", at(index));
        }
    }

    #[test]
    fn in_f32() {
        everything_comes_to_rest_and_the_tower_stands::<f32>();
    }

    #[test]
    fn in_f64() {
        everything_comes_to_rest_and_the_tower_stands::<f64>();
    }
}
