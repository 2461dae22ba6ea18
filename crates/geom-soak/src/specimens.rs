//! The shapes of the matrix tests: every built-in kind, and custom shapes.
//!
//! A custom shape cannot be inspected or widened. So each comes with a twin, the built-in shape of the same
//! set, and a test asks its questions of the custom shape and checks the answers against the twin.

use crate::numbers::{V, wide};
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};
use proptest::strategy::{BoxedStrategy, Strategy, Union};
use std::borrow::Borrow;

/// A row of the matrix.
#[derive(Debug, Clone, Copy)]
pub enum Family {
    BuiltIn(Kind),
    CustomPolytope,
    CustomEllipsoid,
}

pub const CUSTOM: &[Family] = &[Family::CustomPolytope, Family::CustomEllipsoid];

pub fn built_in(kinds: &[Kind]) -> Vec<Family> {
    kinds.iter().copied().map(Family::BuiltIn).collect()
}

pub fn with_custom(kinds: &[Kind]) -> Vec<Family> {
    [&built_in(kinds), CUSTOM].concat()
}

/// A shape under test.
#[derive(Debug, Clone)]
pub struct Specimen<T: Real> {
    pub shape: AnyShape<T>,
    twin: Option<AnyShape<T>>,
}

impl<T: Real> Specimen<T> {
    pub fn of(shape: impl Into<AnyShape<T>>) -> Self {
        Self { shape: shape.into(), twin: None }
    }

    fn custom(map: impl SupportMap<T> + 'static, pose: &Isometry3<T>, twin: AnyShape<T>) -> Self {
        Self { shape: Convex::new(map).unwrap().with_pose(pose).into(), twin: Some(twin) }
    }

    /// The same set as a built-in shape.
    pub fn built_in(&self) -> &AnyShape<T> {
        self.twin.as_ref().unwrap_or(&self.shape)
    }

    /// The same set as a built-in shape in `f64`, whose depths are the shortest on either side.
    pub fn plain(&self) -> AnyShape<f64> {
        match self.built_in().as_shape_ref() {
            ShapeRef::OneSidedMesh(sheet) => sheet.mesh().to_precision().unwrap().into(),
            ShapeRef::HeightField(field) => field.to_mesh().to_precision().unwrap().into(),
            _ => self.built_in().to_precision().unwrap(),
        }
    }
}

impl<T: Real> Borrow<AnyShape<T>> for Specimen<T> {
    fn borrow(&self) -> &AnyShape<T> {
        self.built_in()
    }
}

impl<T: Real> Shape for Specimen<T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        self.shape.bounds()
    }

    fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
        self.shape.closest_point(point)
    }

    fn contains_point(&self, point: &Point3<T>) -> bool {
        self.shape.contains_point(point)
    }
}

impl<T: Real> Intersect for Specimen<T> {
    fn intersects(&self, other: &Self) -> bool {
        self.shape.intersects(&other.shape)
    }
}

impl<T: Real> Transform for Specimen<T> {
    type Output = Self;

    fn translated(&self, offset: &Vector3<T>) -> Self {
        let twin = self.twin.as_ref().map(|twin| twin.translated(offset));
        Self { shape: self.shape.translated(offset), twin }
    }

    fn transformed(&self, isometry: &Isometry3<T>) -> Self {
        let twin = self.twin.as_ref().map(|twin| twin.transformed(isometry));
        Self { shape: self.shape.transformed(isometry), twin }
    }
}

/// A shape moved with no change of form. Rounding its ends would tilt a flat cylinder, or make a ball of it.
pub fn moved(shape: &AnyShape<f64>, offset: &V) -> AnyShape<f64> {
    match shape.as_shape_ref() {
        ShapeRef::Cylinder(_) | ShapeRef::Cone(_) | ShapeRef::TaperedCylinder(_) | ShapeRef::Compound(_) => {
            Compound::new([shape.clone()]).unwrap().translated(offset).into()
        }
        _ => shape.translated(offset),
    }
}

/// The hull of some corners.
struct Polytope<T: Real>(Vec<Point3<T>>);

impl<T: Real> SupportMap<T> for Polytope<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let height = |corner: &Point3<T>| wide(&corner.coords).dot(&wide(direction));
        *self.0.iter().max_by(|a, b| height(a).total_cmp(&height(b))).unwrap()
    }
}

/// An ellipsoid with these radii.
struct Egg<T: Real>(Vector3<T>);

impl<T: Real> SupportMap<T> for Egg<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        let radii = wide(&self.0);
        let stretched = radii.component_mul(&wide(direction));
        if stretched.amax() == 0.0 {
            return Point3::origin();
        }
        radii.component_mul(&(stretched / stretched.amax()).normalize()).map(T::of).into()
    }
}

pub fn specimen<T: Real>(family: Family, regime: Regime) -> BoxedStrategy<Specimen<T>> {
    let polytope =
        |hull: ConvexHull<T>| Specimen::custom(Polytope(hull.vertices().to_vec()), &hull.pose(), hull.into());
    let egg = |twin: Ellipsoid<T>| {
        let pose = Isometry3::from_parts(twin.center().into(), twin.rotation());
        Specimen::custom(Egg(twin.radii()), &pose, twin.into())
    };
    let union = |concave: Concave<T>| {
        let twin = Compound::new((0..).map_while(|id| concave.part(id))).unwrap().with_pose(&concave.pose());
        Specimen { shape: concave.into(), twin: Some(twin.into()) }
    };
    match family {
        Family::BuiltIn(Kind::Concave) => strategies::concave(regime).prop_map(union).boxed(),
        Family::BuiltIn(kind) => strategies::shape(kind, regime).prop_map(Specimen::of).boxed(),
        Family::CustomPolytope => strategies::convex_hull(regime).prop_map(polytope).boxed(),
        Family::CustomEllipsoid => strategies::ellipsoid(regime).prop_map(egg).boxed(),
    }
}

pub fn any_specimen<T: Real>(families: &[Family], regime: Regime) -> BoxedStrategy<Specimen<T>> {
    Union::new(families.iter().map(|&family| specimen(family, regime))).boxed()
}
