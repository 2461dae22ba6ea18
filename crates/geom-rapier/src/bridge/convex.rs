//! Rapier's convex shapes as the engine's.

use super::engine_shape::EngineShape;
use super::numbers::{point, to_rapier, vector};
use super::rapier::math::{Real, Vector};
use super::rapier::parry::shape::{ConvexPolyhedron, Shape, TypedShape};
use geom_engine::nalgebra::{Point3, UnitQuaternion, Vector3};
use geom_engine::{
    AnyShape, Capsule, Cone, Convex, ConvexHull, Cylinder, HalfSpace, Obb, Rounded, Segment, Sphere,
    SupportMap, Triangle,
};
use std::collections::HashMap;
use std::sync::{PoisonError, RwLock};

/// The hulls are all forgotten once they have this many corners, which take about 150 MB.
const MOST_CORNERS: usize = 1 << 19;

/// Converts shapes, and remembers the hulls, which take long to build.
#[derive(Default)]
pub struct Converter(RwLock<Hulls>);

/// Rapier may change or free a shape at any time, so a hull is known by its corners and not by its address.
#[derive(Default)]
struct Hulls {
    by_hash: HashMap<u64, (Vec<Vector>, ConvexHull<Real>)>,
    corners: usize,
}

impl Converter {
    /// An `EngineShape`, or a convex shape. `None` for any other, and if its numbers are not valid.
    pub fn whole(&self, shape: &dyn Shape) -> Option<AnyShape<Real>> {
        let ends = |half_height: Real| [-half_height, half_height].map(|y| Point3::new(0.0, y, 0.0));
        let rounded =
            |inner: &dyn Shape, radius: Real| Some(Rounded::new(self.whole(inner)?, radius).ok()?.into());
        Some(match shape.as_typed_shape() {
            TypedShape::Ball(ball) => Sphere::new(Point3::origin(), ball.radius).ok()?.into(),
            TypedShape::Cuboid(cuboid) => {
                Obb::new(Point3::origin(), vector(cuboid.half_extents), UnitQuaternion::identity())
                    .ok()?
                    .into()
            }
            TypedShape::Capsule(capsule) => {
                Capsule::new(point(capsule.segment.a), point(capsule.segment.b), capsule.radius).ok()?.into()
            }
            TypedShape::Segment(segment) => Segment::new(point(segment.a), point(segment.b)).ok()?.into(),
            TypedShape::Triangle(triangle) => {
                Triangle::new(point(triangle.a), point(triangle.b), point(triangle.c)).ok()?.into()
            }
            TypedShape::HalfSpace(ground) => {
                HalfSpace::new(Point3::origin(), vector(ground.normal)).ok()?.into()
            }
            TypedShape::ConvexPolyhedron(polyhedron) => self.hull(polyhedron)?.into(),
            // The engine takes ends that are equal, or that round to be, for a ball.
            TypedShape::Cylinder(cylinder) if is_stout(cylinder.half_height, cylinder.radius) => {
                let [bottom, top] = ends(cylinder.half_height);
                Cylinder::new(bottom, top, cylinder.radius).ok()?.into()
            }
            TypedShape::Cone(cone) if is_stout(cone.half_height, cone.radius) => {
                let [base, apex] = ends(cone.half_height);
                Cone::new(base, apex, cone.radius).ok()?.into()
            }
            TypedShape::RoundCuboid(round) => rounded(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundTriangle(round) => rounded(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundCylinder(round) => rounded(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundCone(round) => rounded(&round.inner_shape, round.border_radius)?,
            TypedShape::RoundConvexPolyhedron(round) => rounded(&round.inner_shape, round.border_radius)?,
            TypedShape::Cylinder(_) | TypedShape::Cone(_) | TypedShape::Custom(_) => {
                if let Some(own) = shape.as_shape::<EngineShape>() {
                    return Some(own.shape().clone());
                }
                shape.as_support_map()?;
                Convex::new(Foreign(shape.clone_dyn())).ok()?.into()
            }
            TypedShape::TriMesh(_)
            | TypedShape::HeightField(_)
            | TypedShape::Polyline(_)
            | TypedShape::Voxels(_)
            | TypedShape::Compound(_) => return None,
        })
    }

    fn hull(&self, polyhedron: &ConvexPolyhedron) -> Option<ConvexHull<Real>> {
        let corners = polyhedron.points();
        let hash = hash_of(corners);
        if let Some((known, hull)) = self.0.read().unwrap_or_else(PoisonError::into_inner).by_hash.get(&hash)
            && known == corners
        {
            return Some(hull.clone());
        }
        let hull = ConvexHull::new(&corners.iter().copied().map(point).collect::<Vec<_>>()).ok()?;
        let mut hulls = self.0.write().unwrap_or_else(PoisonError::into_inner);
        if hulls.corners > MOST_CORNERS {
            *hulls = Hulls::default();
        }
        hulls.corners += corners.len();
        hulls.by_hash.insert(hash, (corners.to_vec(), hull.clone()));
        Some(hull)
    }
}

/// Whether the rounding of a frustum's ends, as it is moved, leaves its axis as it was.
fn is_stout(half_height: Real, radius: Real) -> bool {
    /// A disc that is flatter would tilt by over 1e-4 in `f32`, ten radii from the other shape's origin.
    const FLATTEST: Real = 1e-2;
    half_height > FLATTEST * radius
}

/// One more number in a hash, by the golden ratio's fraction of 2⁶⁴.
pub fn mixed(hash: u64, number: impl Into<u64>) -> u64 {
    (hash.rotate_left(29) ^ number.into()).wrapping_mul(0x9e37_79b9_7f4a_7c15)
}

/// Each coordinate has a hash of its own, so that the three do not wait for each other.
pub fn hash_of(vectors: &[Vector]) -> u64 {
    let with = |[x, y, z]: [u64; 3], vector: &Vector| {
        [mixed(x, vector.x.to_bits()), mixed(y, vector.y.to_bits()), mixed(z, vector.z.to_bits())]
    };
    vectors.iter().fold([0; 3], with).into_iter().fold(0, mixed)
}

/// A shape of Rapier's that has a support map.
struct Foreign(Box<dyn Shape>);

impl SupportMap<Real> for Foreign {
    fn support_point(&self, direction: &Vector3<Real>) -> Point3<Real> {
        let farthest = self.0.as_support_map().map(|map| map.local_support_point(to_rapier(*direction)));
        point(farthest.unwrap_or_default())
    }
}
