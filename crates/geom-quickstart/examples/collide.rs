//! The basic queries on a small scene, in both precisions: `cargo run --release --example collide`.

use geom_engine::prelude::*;

type Named<T> = (&'static str, AnyShape<T>);

/// The scene is built once, in `f32`, so that both precisions get the same numbers.
fn scene() -> Result<Vec<Named<f32>>, Error> {
    let turn = UnitQuaternion::from_euler_angles(0.0, 0.6, 0.0);
    let ball = Sphere::new(Point3::origin(), 1.0)?;
    let plank = Obb::new(Point3::origin(), Vector3::new(1.5, 0.25, 0.5), UnitQuaternion::identity())?;
    Ok(vec![
        ("point", Point3::new(0.0, 2.0, 0.0).into()),
        ("segment", Segment::new(Point3::new(-2.0, 2.0, 0.0), Point3::new(4.0, 2.0, 0.0))?.into()),
        ("ray", Ray::new(Point3::new(3.0, 5.0, 0.0), Vector3::new(0.0, -2.0, 0.0))?.into()),
        ("plane", Plane::from_normal_distance(Vector3::y(), 0.0)?.into()),
        ("sphere", ball.translated(&Vector3::y()).into()),
        ("aabb", Aabb::from_center_half_extents(Point3::new(3.0, 0.5, 0.0), Vector3::repeat(0.5))?.into()),
        ("obb", plank.transformed(&Isometry3::from_parts(Vector3::new(2.0, 1.25, 0.0).into(), turn)).into()),
    ])
}

fn text<T: Real>(point: Point3<T>) -> String {
    format!("({:.3}, {:.3}, {:.3})", point.x, point.y, point.z)
}

fn report<T: Real>() -> Result<(), Error> {
    let shapes = scene()?
        .into_iter()
        .map(|(name, shape)| Ok((name, shape.to_precision()?)))
        .collect::<Result<Vec<Named<T>>, Error>>()?;
    let yes_no = |answer: bool| if answer { "yes" } else { "no" };

    println!(
        "== {} ==\n\nEach pair: \"hit\" if it intersects, or else its distance",
        std::any::type_name::<T>()
    );
    println!("{:8}{}", "", shapes.iter().map(|(name, _)| format!("{name:>9}")).collect::<String>());
    for (name, a) in &shapes {
        let cell = |(_, b): &Named<T>| {
            if a.intersects(b) { format!("{:>9}", "hit") } else { format!("{:>9.4}", a.distance(b)) }
        };
        println!("{name:8}{}", shapes.iter().map(cell).collect::<String>());
    }

    // One float above the segment, the point and the top of the sphere.
    let probe = Point3::new(T::zero(), T::of(2.0) * (T::one() + T::EPSILON), T::zero());
    let inner = Point3::new(2.75, 0.875, 0.125).map(T::of);
    println!("\nIs (0, 2 + 2ε, 0) in the shape? And the nearest points to {}", text(inner));
    println!(
        "{:8}{:>6}{:>8}{:>12}  {:<24}{:<24}{:>8}",
        "", "exact", "approx", "within 0.7", "closest point", "closest surface point", "signed"
    );
    for (name, shape) in &shapes {
        let answers = [
            shape.contains_point(&probe),
            shape.contains_point_approx(&probe),
            shape.contains_point_within(&probe, T::of(0.7)),
        ]
        .map(yes_no);
        let (closest, on_surface) =
            (text(shape.closest_point(&inner)), text(shape.closest_surface_point(&inner)));
        println!(
            "{name:8}{:>6}{:>8}{:>12}  {closest:<24}{on_surface:<24}{:>8.4}",
            answers[0],
            answers[1],
            answers[2],
            shape.signed_distance(&inner)
        );
    }

    let slope =
        Plane::<T>::from_points(Point3::origin(), Vector3::z().into(), Vector3::repeat(T::one()).into())?;
    println!(
        "\nSide of the plane x = y: {:?} for the first point, {:?} for the second\n",
        slope.side(&probe),
        slope.side(&inner)
    );
    Ok(())
}

fn main() -> Result<(), Error> {
    report::<f32>()?;
    report::<f64>()
}
