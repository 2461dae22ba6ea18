//! A walled yard of four quarters, whose floors meet at y = 0: a height field, a mesh, loose tiles, and stairs.

use crate::controller::Level;
use geom_engine::prelude::*;

/// The yard goes this far from the origin along x and z.
pub const HALF: f64 = 12.0;
/// The x and z of the middle of each feature.
pub const CRAG: [f64; 2] = [-8.0, -8.0];
pub const HILL: [f64; 2] = [-4.0, -4.0];
pub const MOUND: [f64; 2] = [7.0, -7.0];
pub const STAIRS: [f64; 2] = [7.0, 7.0];
pub const CRATE: [f64; 2] = [-7.0, 7.0];
pub const PILLAR: [f64; 2] = [2.5, 2.5];
pub const STAIR_RISE: f64 = 0.2;
pub const STAIR_COUNT: u32 = 6;

pub fn distance_to(feature: [f64; 2], x: f64, z: f64) -> f64 {
    (x - feature[0]).hypot(z - feature[1])
}

/// A smooth bump.
fn bump(distance: f64, radius: f64, height: f64) -> f64 {
    height * (1.0 - (distance / radius).min(1.0).powi(2)).powi(2)
}

fn point<T: Real>(x: f64, y: f64, z: f64) -> Point3<T> {
    Point3::new(x, y, z).map(T::of)
}

/// A quarter with this corner, in cells of a quarter metre.
fn quarter<T: Real>(
    [left, back]: [f64; 2],
    height: impl Fn(f64, f64) -> f64,
) -> Result<HeightField<T>, Error> {
    const COLUMNS: usize = 49;
    let along = |i: usize| 0.25 * i as f64;
    let heights =
        (0..COLUMNS * COLUMNS).map(|k| T::of(height(left + along(k % COLUMNS), back + along(k / COLUMNS))));
    Ok(HeightField::new(COLUMNS, heights.collect(), Vector2::repeat(T::of(0.25)))?
        .translated(&point::<T>(left, 0.0, back).coords))
}

/// A box around an x and a z, between two heights.
fn block<T: Real>(
    [x, z]: [f64; 2],
    [half_x, half_z]: [f64; 2],
    [bottom, top]: [f64; 2],
) -> Result<AnyShape<T>, Error> {
    Ok(Aabb::new(point(x - half_x, bottom, z - half_z), point(x + half_x, top, z + half_z))?.into())
}

pub fn build<T: Real>() -> Result<Level<T>, Error> {
    // The crag is a cone of 63°, which is too steep. The hill and the mound are not.
    let crag = |x, z| (2.0 * (1.5 - distance_to(CRAG, x, z))).max(0.0);
    let field = quarter::<T>([-HALF, -HALF], |x, z| crag(x, z) + bump(distance_to(HILL, x, z), 2.5, 0.8))?;
    let mesh = quarter::<T>([0.0, -HALF], |x, z| bump(distance_to(MOUND, x, z), 3.0, 1.2))?.to_mesh();
    let mut shapes = vec![field.into(), mesh.into(), block([6.0, 6.0], [6.0, 6.0], [-1.0, 0.0])?];
    for tile in 0..144 {
        shapes.push(block([f64::from(tile % 12) - 11.5, f64::from(tile / 12) + 0.5], [0.5; 2], [-0.2, 0.0])?);
    }
    for stair in 0..STAIR_COUNT {
        let half = 2.6 - 0.35 * f64::from(stair);
        shapes.push(block(STAIRS, [half; 2], [0.0, STAIR_RISE * f64::from(stair + 1)])?);
    }
    // The crate is too tall for a step.
    let askew = UnitQuaternion::from_scaled_axis(Vector3::y() * T::of(0.5));
    shapes.push(Obb::new(point(CRATE[0], 0.0, CRATE[1]), point::<T>(1.5, 0.5, 0.8).coords, askew)?.into());
    shapes.push(
        Cylinder::new(point(PILLAR[0], 0.0, PILLAR[1]), point(PILLAR[0], 3.0, PILLAR[1]), T::of(0.6))?.into(),
    );
    for side in [-HALF, HALF] {
        shapes.push(block([side, 0.0], [0.25, HALF], [-1.0, 3.0])?);
        shapes.push(block([0.0, side], [HALF, 0.25], [-1.0, 3.0])?);
    }
    let mut level = Level::new();
    level.insert_many_with(shapes, Filter::STATIC)?;
    Ok(level)
}

/// The height of the highest thing at an x and a z.
pub fn top<T: Real>(level: &Level<T>, x: f64, z: f64) -> Option<f64> {
    let down = Ray::new(point(x, 10.0, z), -Vector3::y()).ok()?;
    level.ray_cast(&down, T::INFINITY).map(|found| T::widen(found.hit.point.y))
}
