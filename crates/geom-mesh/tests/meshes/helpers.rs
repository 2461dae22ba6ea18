use fastrand::Rng;
use geom_engine::mesh::repair;
use geom_engine::prelude::*;
pub use geom_oracle::Soup;

pub type V = Vector3<f64>;

pub const TILT: [f64; 3] = [0.5, 0.7, 0.3];

pub fn point<T: Real>(at: impl Into<V>) -> Point3<T> {
    at.into().map(T::of).into()
}

pub fn wide<T: Real>(point: &Point3<T>) -> V {
    point.coords.map(T::widen)
}

pub fn epsilon<T: Real>() -> f64 {
    T::widen(T::default_epsilon())
}

pub fn surface<T: Real>(soup: &Soup) -> TriMesh<T> {
    TriMesh::new(soup.points.iter().map(|own| point(*own)).collect(), soup.triangles.clone()).unwrap()
}

pub fn repaired<T: Real>(soup: &Soup) -> TriMesh<T> {
    repair(&surface(soup)).unwrap().solid
}

pub fn soup_of<T: Real>(points: &[Point3<T>], triangles: &[[u32; 3]]) -> Soup {
    Soup { points: points.iter().map(wide).collect(), triangles: triangles.to_vec() }
}

pub fn volume<T: Real>(shape: &impl Mass<T>) -> f64 {
    T::widen(shape.mass_properties(T::one()).unwrap().volume)
}

pub fn cube(low: f64, high: f64) -> Soup {
    Soup::block([low; 3], [high; 3])
}

pub fn pose<T: Real>() -> Isometry3<T> {
    Isometry3::new(point::<T>([1.0, -2.0, 0.5]).coords, point::<T>(TILT).coords)
}

/// `GEOM_TEST_EFFORT` multiplies the number of cases, each of which has a seed of its own.
pub fn cases(count: u64, property: impl Fn(&mut Rng)) {
    let effort = std::env::var("GEOM_TEST_EFFORT").map_or(1, |effort| effort.parse().unwrap());
    for seed in 0..count * effort {
        println!("seed {seed}");
        property(&mut Rng::with_seed(seed));
    }
}

/// Each coordinate is between −1 and 1.
pub fn vector(random: &mut Rng) -> V {
    V::from_fn(|_, _| 2.0 * random.f64() - 1.0)
}

/// Points in and a little around a shape's bounds.
pub fn samples<T: Real>(shape: &impl Shape<Scalar = T>, count: usize, random: &mut Rng) -> Vec<Point3<T>> {
    let [low, high] = [shape.bounds().min, shape.bounds().max].map(|corner| wide(&corner));
    (0..count)
        .map(|_| point((low + high) * 0.5 + (high - low).component_mul(&vector(random)) * 0.55))
        .collect()
}

/// Boxes on a lattice, so that faces, edges and corners often coincide.
pub fn lattice_boxes(count: usize, random: &mut Rng) -> Vec<[[f64; 3]; 2]> {
    let block = |_| {
        let low = [(); 3].map(|()| f64::from(random.u8(0..4)));
        [low, low.map(|x| x + f64::from(random.u8(1..4)))]
    };
    (0..count).map(block).collect()
}

pub fn soup_of_boxes(boxes: &[[[f64; 3]; 2]]) -> Soup {
    boxes.iter().map(|[low, high]| Soup::block(*low, *high)).fold(Soup::default(), Soup::and)
}

/// The lower corner of each unit cell, with the number of boxes that hold it.
pub fn cells(boxes: &[[[f64; 3]; 2]]) -> impl Iterator<Item = (V, usize)> {
    (0..512).map(|k| V::new(f64::from(k % 8), f64::from(k / 8 % 8), f64::from(k / 64)).add_scalar(-1.0)).map(
        |cell| {
            (
                cell,
                boxes
                    .iter()
                    .filter(|[low, high]| (0..3).all(|i| low[i] <= cell[i] && cell[i] < high[i]))
                    .count(),
            )
        },
    )
}

/// Triangles between a few random points, some of them on a lattice.
pub fn garbage(random: &mut Rng) -> Soup {
    let count = random.u32(1..14);
    let is_on_lattice = random.bool();
    let points = (0..count)
        .map(|_| (vector(random) * 2.0).map(|x| if is_on_lattice { x.round() } else { x }))
        .collect();
    Soup {
        points,
        triangles: (0..random.usize(1..40)).map(|_| [(); 3].map(|()| random.u32(..count))).collect(),
    }
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance:e} of {expected}");
}

#[track_caller]
pub fn assert_refused<R: std::fmt::Debug>(result: Result<R, Error>, words: &str) {
    let message = result.unwrap_err().to_string();
    assert!(message.contains(words), "{message}");
}
