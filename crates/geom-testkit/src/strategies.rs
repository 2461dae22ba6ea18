//! Proptest strategies for every shape, generic over the precision. The engine's own suites use them.
//!
//! ```
//! use geom_engine::prelude::*;
//! use geom_testkit::strategies::{self, Regime};
//!
//! let pairs = (strategies::sphere::<f32>(Regime::Lattice), strategies::obb::<f32>(Regime::Lattice));
//! strategies::runner(64).run(&pairs, |(ball, block)| {
//!     assert_eq!(ball.intersects(&block), ball.distance(&block) == 0.0);
//!     Ok(())
//! }).unwrap();
//! ```

use geom_engine::nalgebra::Quaternion;
use geom_engine::prelude::*;
use proptest::array::{uniform3, uniform4};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// The kind of numbers that a strategy draws. Two shapes of one regime are near each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Regime {
    /// General position, within 2 of the origin, with sizes from 0.1 to 2.
    General,
    /// Small integers and simple turns: exact ties, and zero sizes.
    Lattice,
    /// Directions and rotations that are along the world's axes, or very nearly.
    Aligned,
    /// Sizes from 1e-5 to 100.
    Thin,
    /// General position, 1e4 (`f32`) or 1e9 (`f64`) from the origin.
    Far,
    /// So large that squares overflow.
    Huge,
    /// So small that squares underflow.
    Tiny,
}

impl Regime {
    /// Every regime.
    pub const ALL: &[Self] =
        &[Self::General, Self::Lattice, Self::Aligned, Self::Thin, Self::Far, Self::Huge, Self::Tiny];

    /// The typical length in this regime.
    pub fn scale<T: Real>(self) -> T {
        let extreme = if size_of::<T>() == 4 { 1e30 } else { 1e250 };
        T::of(match self {
            Self::Huge => extreme,
            Self::Tiny => 1.0 / extreme,
            _ => 1.0,
        })
    }
}

/// A kind of built-in shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each variant is the shape of its name")]
pub enum Kind {
    Point,
    Segment,
    Ray,
    Line,
    Plane,
    HalfSpace,
    Sphere,
    Capsule,
    Aabb,
    Obb,
    Triangle,
    ConvexHull,
    /// An exact shape, rounded.
    Rounded,
    Cylinder,
    Cone,
    Ellipsoid,
    TriMesh,
    Compound,
}

impl Kind {
    /// The convex kinds whose answers are exact.
    pub const EXACT: &[Self] = {
        use Kind::*;
        &[
            Point, Segment, Ray, Line, Plane, HalfSpace, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull,
            Rounded,
        ]
    };
    /// The convex kinds.
    pub const CONVEX: &[Self] = {
        use Kind::*;
        &[
            Point, Segment, Ray, Line, Plane, HalfSpace, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull,
            Rounded, Cylinder, Cone, Ellipsoid,
        ]
    };
    /// Every kind.
    pub const ALL: &[Self] = {
        use Kind::*;
        &[
            Point, Segment, Ray, Line, Plane, HalfSpace, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull,
            Rounded, Cylinder, Cone, Ellipsoid, TriMesh, Compound,
        ]
    };
}

/// A runner that draws the same cases every time, and writes no files. The environment variable
/// `PROPTEST_RNG_SEED` picks other cases.
pub fn runner(cases: u32) -> TestRunner {
    let config = Config::default();
    let rng_seed = if config.rng_seed == RngSeed::Random { RngSeed::Fixed(0) } else { config.rng_seed };
    TestRunner::new(Config { cases, failure_persistence: None, rng_seed, ..config })
}

fn integer(limit: i8) -> impl Strategy<Value = f64> + Clone {
    (-limit..=limit).prop_map(f64::from)
}

/// Zero, or a number from 1e-17 to 1e-3 of either sign.
fn wobble() -> impl Strategy<Value = f64> + Clone {
    (integer(1), 3.0..17.0).prop_map(|(sign, digits): (f64, f64)| sign * 0.1_f64.powf(digits))
}

/// A length: a radius or a half extent.
pub fn size<T: Real>(regime: Regime) -> BoxedStrategy<T> {
    let plain = match regime {
        Regime::Lattice => integer(2).prop_map(f64::abs).boxed(),
        Regime::Thin => (-5.0..2.0).prop_map(|digits| 10.0_f64.powf(digits)).boxed(),
        _ => (0.1..2.0).boxed(),
    };
    plain.prop_map(move |size| T::of(size) * regime.scale()).boxed()
}

fn sizes<T: Real>(regime: Regime) -> impl Strategy<Value = Vector3<T>> {
    uniform3(size(regime)).prop_map(Vector3::from)
}

/// A point.
pub fn point<T: Real>(regime: Regime) -> BoxedStrategy<Point3<T>> {
    let coordinate = if regime == Regime::Lattice { integer(2).boxed() } else { (-2.0..2.0).boxed() };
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
        Regime::Aligned => wobble().boxed(),
        _ => (-1.0..1.0).boxed(),
    };
    let built =
        (uniform3(coordinate), 0..3_usize, select(&[1.0, -1.0])).prop_map(move |(mut xyz, axis, sign)| {
            if regime == Regime::Aligned || xyz.iter().all(|x| x.abs() < 0.01) {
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
        Regime::Aligned => (wobble(), select(&[0.0, 0.3, 1.0]), wobble(), wobble())
            .prop_map(|(x, yaw, y, z)| [x, yaw + y, z, 1.0])
            .boxed(),
        _ => uniform4(-1.0..1.0).boxed(),
    };
    let unit = |q: [f64; 4]| {
        UnitQuaternion::try_new(Quaternion::from(q.map(T::of)), T::of(1e-3))
            .unwrap_or_else(UnitQuaternion::identity)
    };
    coordinates.prop_map(unit).boxed()
}

/// A rigid motion.
pub fn isometry<T: Real>(regime: Regime) -> impl Strategy<Value = Isometry3<T>> {
    (point::<T>(regime), rotation(regime))
        .prop_map(|(point, rotation)| Isometry3::from_parts(point.into(), rotation))
}

fn step<T: Real>(regime: Regime) -> impl Strategy<Value = Vector3<T>> {
    (direction::<T>(regime), size::<T>(regime)).prop_map(|(direction, size)| direction * size)
}

fn valid<S>(shape: Result<S, Error>) -> S {
    shape.expect("strategies draw only valid numbers")
}

/// A segment.
pub fn segment<T: Real>(regime: Regime) -> impl Strategy<Value = Segment<T>> {
    (point(regime), step(regime)).prop_map(|(a, step)| valid(Segment::new(a, a + step)))
}

/// A ray.
pub fn ray<T: Real>(regime: Regime) -> impl Strategy<Value = Ray<T>> {
    (point(regime), direction(regime)).prop_map(|(origin, direction)| valid(Ray::new(origin, direction)))
}

/// A line.
pub fn line<T: Real>(regime: Regime) -> impl Strategy<Value = Line<T>> {
    ray(regime).prop_map(|ray| valid(Line::new(ray.origin(), ray.direction())))
}

/// A plane.
pub fn plane<T: Real>(regime: Regime) -> impl Strategy<Value = Plane<T>> {
    half_space(regime).prop_map(|solid| solid.boundary())
}

/// A half-space.
pub fn half_space<T: Real>(regime: Regime) -> impl Strategy<Value = HalfSpace<T>> {
    ray(regime).prop_map(|ray| valid(HalfSpace::new(ray.origin(), ray.direction())))
}

/// A sphere.
pub fn sphere<T: Real>(regime: Regime) -> impl Strategy<Value = Sphere<T>> {
    (point(regime), size(regime)).prop_map(|(center, radius)| valid(Sphere::new(center, radius)))
}

/// A capsule.
pub fn capsule<T: Real>(regime: Regime) -> impl Strategy<Value = Capsule<T>> {
    (segment(regime), size(regime))
        .prop_map(|(spine, radius)| valid(Capsule::new(spine.a(), spine.b(), radius)))
}

/// A cylinder.
pub fn cylinder<T: Real>(regime: Regime) -> impl Strategy<Value = Cylinder<T>> {
    capsule(regime).prop_map(|like| valid(Cylinder::new(like.a(), like.b(), like.radius())))
}

/// A cone.
pub fn cone<T: Real>(regime: Regime) -> impl Strategy<Value = Cone<T>> {
    capsule(regime).prop_map(|like| valid(Cone::new(like.a(), like.b(), like.radius())))
}

/// An axis-aligned box.
pub fn aabb<T: Real>(regime: Regime) -> impl Strategy<Value = Aabb<T>> {
    (point(regime), sizes(regime))
        .prop_map(|(center, half)| valid(Aabb::from_center_half_extents(center, half)))
}

/// An oriented box.
pub fn obb<T: Real>(regime: Regime) -> impl Strategy<Value = Obb<T>> {
    (point(regime), sizes(regime), rotation(regime))
        .prop_map(|(center, half, rotation)| valid(Obb::new(center, half, rotation)))
}

/// An ellipsoid.
pub fn ellipsoid<T: Real>(regime: Regime) -> impl Strategy<Value = Ellipsoid<T>> {
    obb(regime).prop_map(|like| valid(Ellipsoid::new(like.center(), like.half_extents(), like.rotation())))
}

/// A triangle.
pub fn triangle<T: Real>(regime: Regime) -> impl Strategy<Value = Triangle<T>> {
    (segment(regime), step(regime))
        .prop_map(|(side, step)| valid(Triangle::new(side.a(), side.b(), side.a() + step)))
}

/// From 1 to `most` points around the origin.
pub fn cloud<T: Real>(regime: Regime, most: usize) -> impl Strategy<Value = Vec<Point3<T>>> {
    proptest::collection::vec(step(regime).prop_map(Point3::from), 1..=most.max(1))
}

/// A posed hull of up to eight points.
pub fn convex_hull<T: Real>(regime: Regime) -> impl Strategy<Value = ConvexHull<T>> {
    (cloud(regime, 8), isometry(regime))
        .prop_map(|(points, pose)| valid(ConvexHull::new(&points)).with_pose(&pose))
}

/// An exact shape, rounded.
pub fn rounded<T: Real>(regime: Regime) -> impl Strategy<Value = Rounded<T>> {
    let kinds: Vec<_> = Kind::EXACT.iter().copied().filter(|&kind| kind != Kind::Rounded).collect();
    (any_shape(&kinds, regime), size(regime)).prop_map(|(shape, radius)| valid(Rounded::new(shape, radius)))
}

/// A posed surface of up to eight triangles on up to eight points. Some repeat or have no area.
pub fn tri_mesh<T: Real>(regime: Regime) -> impl Strategy<Value = TriMesh<T>> {
    (cloud(regime, 8), proptest::collection::vec(uniform3(0..840_u32), 1..=8), isometry(regime)).prop_map(
        |(points, triangles, pose)| {
            let triangles = triangles
                .iter()
                .map(|triangle| triangle.map(|corner| corner % points.len() as u32))
                .collect();
            valid(TriMesh::new(points, triangles)).with_pose(&pose)
        },
    )
}

/// A posed compound of up to four exact shapes or meshes.
pub fn compound<T: Real>(regime: Regime) -> impl Strategy<Value = Compound<T>> {
    use Kind::*;
    let local = if regime == Regime::Far { Regime::General } else { regime };
    let part = any_shape(&[Point, Segment, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull, TriMesh], local);
    (proptest::collection::vec(part, 1..=4), isometry(regime))
        .prop_map(|(parts, pose)| valid(geom_engine::Compound::<T>::new(parts)).with_pose(&pose))
}

/// A shape of one kind.
pub fn shape<T: Real>(kind: Kind, regime: Regime) -> BoxedStrategy<AnyShape<T>> {
    match kind {
        Kind::Point => point(regime).prop_map_into().boxed(),
        Kind::Segment => segment(regime).prop_map_into().boxed(),
        Kind::Ray => ray(regime).prop_map_into().boxed(),
        Kind::Line => line(regime).prop_map_into().boxed(),
        Kind::Plane => plane(regime).prop_map_into().boxed(),
        Kind::HalfSpace => half_space(regime).prop_map_into().boxed(),
        Kind::Sphere => sphere(regime).prop_map_into().boxed(),
        Kind::Capsule => capsule(regime).prop_map_into().boxed(),
        Kind::Aabb => aabb(regime).prop_map_into().boxed(),
        Kind::Obb => obb(regime).prop_map_into().boxed(),
        Kind::Triangle => triangle(regime).prop_map_into().boxed(),
        Kind::ConvexHull => convex_hull(regime).prop_map_into().boxed(),
        Kind::Rounded => rounded(regime).prop_map_into().boxed(),
        Kind::TriMesh => tri_mesh(regime).prop_map_into().boxed(),
        Kind::Compound => compound(regime).prop_map_into().boxed(),
        Kind::Cylinder => cylinder(regime).prop_map_into().boxed(),
        Kind::Cone => cone(regime).prop_map_into().boxed(),
        Kind::Ellipsoid => ellipsoid(regime).prop_map_into().boxed(),
    }
}

/// A shape of any of `kinds`.
///
/// # Panics
/// If `kinds` is empty.
pub fn any_shape<T: Real>(kinds: &[Kind], regime: Regime) -> BoxedStrategy<AnyShape<T>> {
    proptest::strategy::Union::new(kinds.iter().map(|&kind| shape(kind, regime))).boxed()
}

/// Two placements of a shape, one on each side of the boundary of another.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Graze<S> {
    /// The placement that meets the other shape.
    pub hit: S,
    /// The next one along, which does not.
    pub miss: S,
}

/// Slides `b` from where it is to `b + offset`, and bisects to where it starts or stops meeting `a`.
/// `None` if it meets `a` at both ends or at neither.
pub fn graze<T: Real, S: Transform<Scalar = T>>(
    a: &impl Intersect<S>,
    b: &S,
    offset: &Vector3<T>,
) -> Option<Graze<S>> {
    let meets = |t: T| a.intersects(&b.translated(&(offset * t)));
    let (mut hit, mut miss) = match (meets(T::zero()), meets(T::one())) {
        (true, false) => (T::zero(), T::one()),
        (false, true) => (T::one(), T::zero()),
        _ => return None,
    };
    for _ in 0..8 * size_of::<T>() {
        let middle = (hit + miss) * T::of(0.5);
        *if meets(middle) { &mut hit } else { &mut miss } = middle;
    }
    Some(Graze { hit: b.translated(&(offset * hit)), miss: b.translated(&(offset * miss)) })
}
