//! A shape of the engine as a collider.

use super::numbers::{isometry, point, to_rapier, vector};
use super::rapier::geometry::{ColliderBuilder, SharedShape};
use super::rapier::math::{Matrix, Pose, Real, Vector};
use super::rapier::parry::bounding_volume::{Aabb, BoundingSphere};
use super::rapier::parry::{mass_properties, query, shape};
use geom_engine::nalgebra::Vector3;
use geom_engine::{
    AnyShape, AsShapeRef, Bounds, Collide, Compound, Error, Mass, MassProperties, Ray, RayCast, RayHit,
    Scale, Shape, ShapeRef, Surface, Transform,
};

/// Where the bounds of an unbounded shape end. Rapier's broad phase adds and subtracts them.
const FAR: Real = Real::MAX / 4.0;
/// A ray inside a solid goes on by at least this share of its thickness, and so can skip a thinner gap.
const LEAST_STEP: Real = 1e-2;
/// Enough for such steps along a shape that is 100 times as long as it is thick.
const MAX_STEPS: usize = 20_000;

/// A collider of any shape of the engine, a custom one too. The shape is taken to be in the collider's own frame.
///
/// # Errors
/// If the shape is the empty set.
pub fn collider(shape: impl Into<AnyShape<Real>>) -> Result<ColliderBuilder, Error> {
    Ok(ColliderBuilder::new(SharedShape::new(EngineShape::new(shape)?)))
}

/// A shape of the engine as one of Rapier's, with its mass, ray casts and point queries. It meets other shapes only
/// through the engine's `Dispatcher`.
#[derive(Debug, Clone)]
pub struct EngineShape {
    shape: AnyShape<Real>,
    /// At a density of 1. An unbounded shape has none, and nor has one with too many parts to weigh.
    mass: Option<MassProperties<Real>>,
    thickness: Real,
}

impl EngineShape {
    /// This measures the mass, which takes milliseconds for a custom shape. Clone the result to reuse it.
    ///
    /// # Errors
    /// If the shape is the empty set.
    pub fn new(shape: impl Into<AnyShape<Real>>) -> Result<Self, Error> {
        let shape = shape.into();
        let mass = match shape.mass_properties(1.0) {
            Err(error) if shape.bounds().is_empty() => return Err(error),
            mass => mass.ok(),
        };
        Ok(Self { thickness: thickness(&shape), shape, mass })
    }

    /// The shape, in the collider's own frame.
    pub fn shape(&self) -> &AnyShape<Real> {
        &self.shape
    }

    /// Where a ray that starts inside first leaves. It steps through by the depth, and then looks back.
    fn exit(&self, ray: &Ray<Real>, max_t: Real) -> Option<RayHit<Real>> {
        let speed = ray.direction().norm();
        let least_step =
            LEAST_STEP * self.thickness.min(1.0 + ray.origin().coords.amax()).max(Real::MIN_POSITIVE);
        let mut t = 0.0;
        for _ in 0..MAX_STEPS {
            let at = ray.origin() + ray.direction() * t;
            let depth = -self.shape.signed_distance(&at);
            if depth < 0.0 {
                let mut hit = self.shape.ray_cast(&Ray::new(at, -ray.direction()).ok()?, Real::INFINITY)?;
                hit.t = (t - hit.t).max(0.0);
                hit.normal = -hit.normal;
                return (hit.t <= max_t).then_some(hit);
            }
            if t > max_t {
                break;
            }
            t += (depth + least_step) / speed;
        }
        None
    }
}

/// Half the least extent of the thinnest part. A body that moves less in a step cannot tunnel.
fn thickness(shape: &AnyShape<Real>) -> Real {
    match shape.as_shape_ref() {
        ShapeRef::Compound(compound) => compound.parts().iter().map(thickness).fold(FAR, Real::min),
        ShapeRef::Voxels(voxels) => 0.5 * voxels.size().min(),
        _ => to_aabb(&shape.bounds()).half_extents().min_element(),
    }
}

fn to_aabb(bounds: &Bounds<Real>) -> Aabb {
    Aabb::new(to_rapier(bounds.min).max(Vector::splat(-FAR)), to_rapier(bounds.max).min(Vector::splat(FAR)))
}

impl shape::Shape for EngineShape {
    fn compute_local_aabb(&self) -> Aabb {
        to_aabb(&self.shape.bounds())
    }

    fn compute_aabb(&self, pose: &Pose) -> Aabb {
        to_aabb(&self.shape.transformed(&isometry(pose)).bounds())
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        let bounds = self.compute_local_aabb();
        BoundingSphere::new(bounds.center(), bounds.half_extents().length().min(Real::MAX))
    }

    fn clone_dyn(&self) -> Box<dyn shape::Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, _: u32) -> Option<Box<dyn shape::Shape>> {
        if scale == Vector::ONE {
            return Some(self.clone_dyn());
        }
        // Rapier scales along the collider's axes, which a shape with a pose of its own does only inside a compound.
        let scaled = match Compound::new([self.shape.clone()]) {
            Ok(wrapped) => {
                wrapped.scaled(&vector(scale)).ok()?.downcast_ref::<Compound<Real>>()?.parts()[0].clone()
            }
            Err(_) => self.shape.scaled(&vector(scale)).ok()?,
        };
        Some(Box::new(Self::new(scaled).ok()?))
    }

    fn mass_properties(&self, density: Real) -> mass_properties::MassProperties {
        let Some(unit) = self.mass.filter(|unit| unit.mass * density > 0.0) else {
            return Default::default();
        };
        let inertia = Matrix::from_cols_array_2d(&(unit.inertia * density).into());
        mass_properties::MassProperties::with_inertia_matrix(
            to_rapier(unit.center_of_mass),
            unit.mass * density,
            inertia,
        )
    }

    fn shape_type(&self) -> shape::ShapeType {
        shape::ShapeType::Custom
    }

    fn as_typed_shape(&self) -> shape::TypedShape<'_> {
        shape::TypedShape::Custom(self)
    }

    fn ccd_thickness(&self) -> Real {
        self.thickness
    }

    /// An eighth of a turn, as Rapier takes for hulls and meshes.
    fn ccd_angular_thickness(&self) -> Real {
        Real::to_radians(45.0)
    }
}

impl query::RayCast for EngineShape {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &query::Ray,
        max_t: Real,
        solid: bool,
    ) -> Option<query::RayIntersection> {
        let ray = Ray::new(point(ray.origin), vector(ray.dir)).ok()?;
        let mut hit = self.shape.ray_cast(&ray, max_t)?;
        if hit.t == 0.0 && self.shape.signed_distance(&ray.origin()) < 0.0 {
            if solid {
                hit.normal = Vector3::zeros();
            } else {
                hit = self.exit(&ray, max_t)?;
            }
        }
        let found = query::RayIntersection::new(hit.t, to_rapier(hit.normal), shape::FeatureId::Unknown);
        Some(query::RayIntersection { subshape: hit.part.index, ..found })
    }
}

impl query::PointQuery for EngineShape {
    fn project_local_point(&self, at: Vector, solid: bool) -> query::PointProjection {
        let Some(contact) = self.shape.contact(&point(at), Real::INFINITY) else {
            return query::PointProjection::new(false, at);
        };
        let is_inside = contact.depth >= 0.0;
        let nearest = if is_inside && solid { at } else { to_rapier(contact.point_a) };
        query::PointProjection::new(is_inside, nearest).with_subshape(contact.part_a.index)
    }

    fn project_local_point_and_get_feature(&self, at: Vector) -> (query::PointProjection, shape::FeatureId) {
        (self.project_local_point(at, false), shape::FeatureId::Unknown)
    }

    fn contains_local_point(&self, at: Vector) -> bool {
        self.shape.contains_point(&point(at))
    }
}
