//! A shape of your own in one method: `cargo run --release --example custom_shape`.

use geom_engine::prelude::*;

/// A cone with its tip cut off, standing on the origin.
#[derive(Clone)]
struct Bucket<T> {
    bottom_radius: T,
    top_radius: T,
    height: T,
}

impl<T: Real> SupportMap<T> for Bucket<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let outward =
            Vector3::new(direction.x, T::zero(), direction.z).try_normalize(T::zero()).unwrap_or_default();
        let (bottom, top) =
            (outward * self.bottom_radius, outward * self.top_radius + Vector3::y() * self.height);
        if top.dot(direction) > bottom.dot(direction) { top.into() } else { bottom.into() }
    }
}

fn main() -> Result<(), Error> {
    let bucket = Convex::new(Bucket { bottom_radius: 0.5, top_radius: 0.8, height: 1.0 })?;
    let tipped = bucket.transformed(&Isometry3::new(Vector3::new(1.5, 0.4, 0.0), Vector3::z() * 0.7));
    let others: [(&str, AnyShape<f64>); 4] = [
        ("the ground", HalfSpace::new(Point3::origin(), Vector3::y())?.into()),
        ("a ball above it", Sphere::new(Point3::new(0.0, 2.0, 0.0), 0.5)?.into()),
        ("a tipped bucket", tipped.clone().into()),
        ("the same, rounded", Rounded::new(tipped, 0.1)?.into()),
    ];
    for (name, other) in &others {
        match bucket.contact(other, 0.0) {
            Some(contact) => println!(
                "{name:18} meets it {:.4} deep, along {:.3?}",
                contact.depth,
                contact.normal.as_slice()
            ),
            None => println!("{name:18} is {:.4} away", bucket.distance(other)),
        }
    }
    if let Some(hit) = bucket.ray_cast(&Ray::new(Point3::new(-3.0, 0.5, 0.0), Vector3::x())?, f64::INFINITY) {
        println!("a ray hits it at t = {:.4}, where the normal is {:.3?}", hit.t, hit.normal.as_slice());
    }
    println!("its volume is {:.3}", bucket.mass_properties(1.0)?.volume);
    Ok(())
}
