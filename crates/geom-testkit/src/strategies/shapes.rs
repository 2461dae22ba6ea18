//! Each kind of shape.

use super::kind::Kind;
use super::numbers::{cloud, direction, isometry, point, rotation, size, sizes, step, wobble};
use super::regime::Regime;
use geom_engine::nalgebra::Matrix3;
use geom_engine::prelude::*;
use proptest::array::{uniform2, uniform3};
use proptest::prelude::*;
use proptest::sample::select;

fn valid<S>(shape: Result<S, Error>) -> S {
    shape.expect("strategies draw only valid numbers")
}

/// That of what is under a pose.
fn local(regime: Regime) -> Regime {
    if regime == Regime::Far { Regime::General } else { regime }
}

/// A segment.
pub fn segment<T: Real>(regime: Regime) -> impl Strategy<Value = Segment<T>> {
    (point(regime), step(regime))
        .prop_map(move |(a, step)| valid(Segment::new(a, (a + step).map(|x| regime.snapped(x)))))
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

/// A tapered cylinder.
pub fn tapered_cylinder<T: Real>(regime: Regime) -> impl Strategy<Value = TaperedCylinder<T>> {
    (capsule(regime), size(regime))
        .prop_map(|(like, other)| valid(TaperedCylinder::new(like.a(), like.b(), like.radius(), other)))
}

/// A tapered capsule.
pub fn tapered_capsule<T: Real>(regime: Regime) -> impl Strategy<Value = TaperedCapsule<T>> {
    (capsule(regime), size::<T>(regime), select(&[0.125, 0.5, 1.0])).prop_map(|(like, other, slimness)| {
        // Slim ones are needed too, since of stout balls one often holds the other.
        let [first, second] = [like.radius(), other].map(|radius| radius * T::of(slimness));
        valid(TaperedCapsule::new(like.a(), like.b(), first, second))
    })
}

/// A posed capsule, cylinder or cone, which is shrunk to between an eighth and a half along each axis and may be mirrored.
pub fn scaled<T: Real>(regime: Regime) -> impl Strategy<Value = Scaled<T>> {
    let shape = any_shape(&[Kind::Capsule, Kind::Cylinder, Kind::Cone], local(regime));
    let factors = uniform3(prop_oneof![select(&[0.5, -0.5, 0.25]), 0.125..0.5]);
    (shape, factors, isometry(regime)).prop_map(|(shape, factors, pose)| {
        valid(Scaled::new(shape, Matrix3::from_diagonal(&factors.map(T::of).into()))).with_pose(&pose)
    })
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
    let with_corner = move |side: Segment<T>, step: Vector3<T>| {
        valid(Triangle::new(side.a(), side.b(), (side.a() + step).map(|x| regime.snapped(x))))
    };
    let plain = (segment(regime), step(regime)).prop_map(move |(side, step)| with_corner(side, step));
    if !regime.is_nearly_flat() {
        return plain.boxed();
    }
    let in_line = (segment::<T>(regime), select(&[-1.3, 0.2, 0.5, 2.0, 5.0]), wobble(), 0..3_usize).prop_map(
        move |(side, along, aside, axis)| {
            with_corner(side, (side.b() - side.a()) * T::of(along) + Vector3::ith(axis, T::of(aside)))
        },
    );
    prop_oneof![plain, in_line].boxed()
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

/// A [`tri_mesh`] that pushes only at its front.
pub fn one_sided_mesh<T: Real>(regime: Regime) -> impl Strategy<Value = OneSidedMesh<T>> {
    tri_mesh(regime).prop_map(OneSidedMesh::new)
}

/// A posed compound of up to four exact shapes or meshes.
pub fn compound<T: Real>(regime: Regime) -> impl Strategy<Value = Compound<T>> {
    use Kind::*;
    let part = any_shape(
        &[Point, Segment, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull, TriMesh],
        local(regime),
    );
    (proptest::collection::vec(part, 1..=4), isometry(regime))
        .prop_map(|(parts, pose)| valid(geom_engine::Compound::<T>::new(parts)).with_pose(&pose))
}

/// The side of a cell.
fn side<T: Real>(regime: Regime) -> impl Strategy<Value = T> {
    size::<T>(regime)
        .prop_map(|size| size * T::of(0.5))
        .prop_map(move |side| if side.is_zero() { regime.scale() } else { side })
}

/// A posed height field of up to six cells, of which one may be a hole.
pub fn height_field<T: Real>(regime: Regime) -> impl Strategy<Value = HeightField<T>> {
    let heights = proptest::collection::vec(point::<T>(local(regime)).prop_map(|point| point.y), 12);
    let layout = (select(&[[2, 2], [3, 2], [2, 3], [3, 3], [4, 3]]), 1..12_usize);
    (layout, heights, uniform2(side(regime)), isometry(regime)).prop_map(
        |(([columns, rows], hole), mut heights, spacing, pose)| {
            heights.truncate(columns * rows);
            let mut field = valid(HeightField::new(columns, heights, Vector2::from(spacing) * T::of(0.5)));
            if hole < (columns - 1) * (rows - 1) {
                valid(field.set_hole(hole % (columns - 1), hole / (columns - 1), true));
            }
            field.with_pose(&pose)
        },
    )
}

/// Posed voxels of up to six cells around their origin, many of them side by side.
pub fn voxels<T: Real>(regime: Regime) -> impl Strategy<Value = Voxels<T>> {
    let cells = proptest::collection::vec([-2..=1, -1..=0, -1..=0], 1..=6);
    (cells, uniform3(side(regime)), isometry(regime))
        .prop_map(|(cells, size, pose)| valid(Voxels::new(size.into(), cells)).with_pose(&pose))
}

/// A posed concave shape of up to four exact parts, whose ids count from 0.
pub fn concave<T: Real>(regime: Regime) -> impl Strategy<Value = Concave<T>> {
    use Kind::{Aabb, Capsule, ConvexHull, Obb, Point, Segment, Sphere, Triangle};
    let part = any_shape(&[Point, Segment, Sphere, Capsule, Aabb, Obb, Triangle, ConvexHull], local(regime));
    (proptest::collection::vec(part, 1..=4), isometry(regime))
        .prop_map(|(parts, pose)| valid(Concave::new(PartList(parts))).with_pose(&pose))
}

struct PartList<T: Real>(Vec<AnyShape<T>>);

impl<T: Real> ConvexParts<T> for PartList<T> {
    fn local_bounds(&self) -> Bounds<T> {
        self.0.iter().fold(Bounds::empty(), |bounds, part| bounds.union(&part.bounds()))
    }

    fn parts_in(&self, region: &Bounds<T>) -> impl Iterator<Item = u64> {
        (0..).zip(&self.0).filter(|(_, part)| part.bounds().overlaps(region)).map(|(id, _)| id)
    }

    fn part(&self, id: u64) -> Option<AnyShape<T>> {
        self.0.get(id as usize).cloned()
    }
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
        Kind::OneSidedMesh => one_sided_mesh(regime).prop_map_into().boxed(),
        Kind::Compound => compound(regime).prop_map_into().boxed(),
        Kind::Cylinder => cylinder(regime).prop_map_into().boxed(),
        Kind::Cone => cone(regime).prop_map_into().boxed(),
        Kind::Ellipsoid => ellipsoid(regime).prop_map_into().boxed(),
        Kind::TaperedCylinder => tapered_cylinder(regime).prop_map_into().boxed(),
        Kind::TaperedCapsule => tapered_capsule(regime).prop_map_into().boxed(),
        Kind::Scaled => scaled(regime).prop_map_into().boxed(),
        Kind::HeightField => height_field(regime).prop_map_into().boxed(),
        Kind::Voxels => voxels(regime).prop_map_into().boxed(),
        Kind::Concave => concave(regime).prop_map_into().boxed(),
    }
}

/// A shape of any of `kinds`.
///
/// # Panics
/// If `kinds` is empty.
pub fn any_shape<T: Real>(kinds: &[Kind], regime: Regime) -> BoxedStrategy<AnyShape<T>> {
    proptest::strategy::Union::new(kinds.iter().map(|&kind| shape(kind, regime))).boxed()
}
