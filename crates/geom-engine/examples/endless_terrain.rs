//! A concave shape of your own, in three methods: `cargo run --release --example endless_terrain`.
//!
//! The ground is 2,000 km wide, with a boulder here and there, and none of it is stored.

use geom_engine::prelude::*;

/// Cells are 1 m wide, and are numbered from minus this to one less than this.
const EXTENT: i32 = 1_000_000;
/// No hill is higher, and no valley deeper.
const RELIEF: f64 = 6.0;
/// It fits over its cell.
const BOULDER_RADIUS: f64 = 0.4;

struct Hills;

fn vertex(i: i32, j: i32) -> Point3<f64> {
    let (x, z) = (f64::from(i), f64::from(j));
    Point3::new(x, 5.0 * (0.05 * x).sin() * (0.07 * z).cos() + 0.5 * (0.31 * x + 0.2 * z).sin(), z)
}

fn has_boulder(i: i32, j: i32) -> bool {
    (7 * i + 13 * j) % 101 == 0
}

/// A cell has two triangles, 0 and 1, and perhaps a boulder, 2.
fn id_of(i: i32, j: i32, which: u64) -> u64 {
    ((i + EXTENT) as u64) << 34 | ((j + EXTENT) as u64) << 2 | which
}

impl ConvexParts<f64> for Hills {
    fn local_bounds(&self) -> Bounds<f64> {
        let corner = Point3::new(EXTENT.into(), RELIEF, EXTENT.into());
        Bounds::new(-corner, corner)
    }

    fn parts_in(&self, region: &Bounds<f64>) -> impl Iterator<Item = u64> {
        let cells = |axis: usize| {
            (region.min[axis].floor() as i32).max(-EXTENT)..=(region.max[axis].floor() as i32).min(EXTENT - 1)
        };
        let in_cell = |i, j| (0..2 + u64::from(has_boulder(i, j))).map(move |which| id_of(i, j, which));
        cells(0).flat_map(move |i| cells(2).flat_map(move |j| in_cell(i, j)))
    }

    fn part(&self, id: u64) -> Option<AnyShape<f64>> {
        let (i, j) = ((id >> 34) as i32 - EXTENT, (id >> 2) as u32 as i32 - EXTENT);
        let (east, south) = (vertex(i + 1, j), vertex(i, j + 1));
        match id & 3 {
            0 => Triangle::new(vertex(i, j), south, east).ok().map(Into::into),
            1 => Triangle::new(east, south, vertex(i + 1, j + 1)).ok().map(Into::into),
            _ => Sphere::new(east.lerp(&south, 0.5), BOULDER_RADIUS).ok().map(Into::into),
        }
    }
}

/// The ball where it first touches the ground, as it falls at `x` and `z`.
fn dropped(ground: &Concave<f64>, x: f64, z: f64) -> Result<Option<Sphere<f64>>, Error> {
    let (ball, fall) = (Sphere::new(Point3::new(x, 20.0, z), 0.5)?, Vector3::y() * -40.0);
    Ok(ball.sweep(&fall, ground).map(|impact| ball.translated(&(fall * impact.time))))
}

fn main() -> Result<(), Error> {
    let ground = Concave::new(Hills)?;
    for [x, z] in [[0.5, 0.5], [250.3, -31.7], [-987_654.3, 123_456.7], [2e6, 0.0]] {
        match dropped(&ground, x, z)? {
            Some(ball) => {
                println!("a ball dropped at ({x}, {z}) lands at a height of {:.3}", ball.center().y)
            }
            None => println!("a ball dropped at ({x}, {z}) falls off the world"),
        }
    }
    let kite = Point3::new(40.0, 300.0, 70.0);
    println!("a kite at {kite} is {:.3} from the ground", ground.distance(&kite));
    if let Some(hit) = ground.ray_cast(&Ray::new(kite, Vector3::new(1.0, -0.1, 0.3))?, f64::INFINITY) {
        println!("looking ahead, it sees part {:#x} at {:.1}", hit.part.id(), hit.point);
    }
    Ok(())
}

#[test]
fn the_source_obeys_the_laws() {
    assert_eq!(geom_testkit::laws::check_convex_parts(&Hills), Ok(()));
}

#[test]
fn it_answers_as_a_compound_of_the_parts_around() {
    let ground = Concave::new(Hills).unwrap();
    for [x, z] in [[0.5, 0.5], [250.3, -31.7], [-987_654.3, 123_456.7]] {
        let above = Point3::new(x, 25.0, z);
        let around = above.bounds().expanded(35.0);
        let stored = Compound::new(Hills.parts_in(&around).filter_map(|id| Hills.part(id))).unwrap();
        assert!((ground.distance(&above) - stored.distance(&above)).abs() < 1e-8);
        assert!(stored.contact(&dropped(&ground, x, z).unwrap().unwrap(), 1.0).unwrap().depth.abs() < 1e-8);
    }
    assert_eq!(dropped(&ground, 2e6, 0.0), Ok(None));
}
