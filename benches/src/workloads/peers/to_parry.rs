//! Our shapes in parry's terms.

use super::T;
use super::math::{self, PI, Point, Rotation};
use super::parry::{self, Posed, vector};
use super::parry_crate::math::Vector;
use super::parry_crate::query;
use super::parry_crate::shape::{self, SharedShape};
use geom_engine::prelude::*;

/// A shape that parry has too.
pub(crate) trait ToParry {
    type Form;

    fn to_parry(&self) -> Self::Form;
}

/// parry's own list of the pairs, so that it does not read through ours.
pub(crate) fn pairs<A: ToParry, B: ToParry>(pairs: &[(A, B)]) -> Vec<(A::Form, B::Form)> {
    pairs.iter().map(|(a, b)| (a.to_parry(), b.to_parry())).collect()
}

fn point(point: Point) -> Vector {
    vector(&point.coords)
}

fn turned<S>(center: Point, rotation: Rotation, shape: S) -> Posed<S> {
    Posed { shape, pose: parry::pose(&math::pose(center.coords, rotation)) }
}

fn at<S>(center: Point, shape: S) -> Posed<S> {
    turned(center, Rotation::identity(), shape)
}

/// parry's cylinders and cones stand along y.
fn along_y<S>(a: Point, b: Point, shape: impl Fn(T) -> S) -> Posed<S> {
    let turn = Rotation::rotation_between(&Vector3::y(), &(b - a))
        .unwrap_or(Rotation::from_euler_angles(PI, 0.0, 0.0));
    turned(a + (b - a) / 2.0, turn, shape((b - a).norm() / 2.0))
}

fn hull(hull: &ConvexHull<T>) -> Option<Posed<shape::ConvexPolyhedron>> {
    let shape = shape::ConvexPolyhedron::from_convex_mesh(parry::points(hull.vertices()), hull.triangles())?;
    Some(turned(hull.pose().translation.vector.into(), hull.pose().rotation, shape))
}

macro_rules! to_parry {
    ($($ours:ident as $form:ty = |$s:ident| $body:expr;)*) => {$(
        impl ToParry for $ours<T> {
            type Form = $form;

            fn to_parry(&self) -> $form {
                let $s = self;
                $body
            }
        }
    )*};
}

to_parry! {
    Point3 as Vector = |s| point(*s);
    Ray as query::Ray = |s| query::Ray::new(point(s.origin()), vector(&s.direction()));
    Sphere as Posed<shape::Ball> = |s| at(s.center(), shape::Ball::new(s.radius()));
    Aabb as Posed<shape::Cuboid> = |s| at(s.center(), shape::Cuboid::new(vector(&s.half_extents())));
    Obb as Posed<shape::Cuboid> =
        |s| turned(s.center(), s.rotation(), shape::Cuboid::new(vector(&s.half_extents())));
    Plane as Posed<shape::HalfSpace> = |s| at(s.point(), shape::HalfSpace::new(vector(&s.unit_normal())));
    Capsule as shape::Capsule = |s| shape::Capsule::new(point(s.a()), point(s.b()), s.radius());
    Triangle as shape::Triangle = |s| shape::Triangle::new(point(s.a()), point(s.b()), point(s.c()));
    Cylinder as Posed<shape::Cylinder> =
        |s| along_y(s.a(), s.b(), |half| shape::Cylinder::new(half, s.radius()));
    ConvexHull as Posed<shape::ConvexPolyhedron> = |s| hull(s).expect("a solid hull");
}

impl<S: shape::Shape> Posed<S> {
    fn shared(self) -> Posed<SharedShape> {
        Posed { shape: SharedShape::new(self.shape), pose: self.pose }
    }
}

/// parry's form of any shape, if it has one.
pub fn any(shape: &AnyShape<T>) -> Option<Posed<SharedShape>> {
    let origin = Point3::origin();
    Some(match shape.as_shape_ref() {
        ShapeRef::Point(s) => at(*s, shape::Ball::new(0.0)).shared(),
        ShapeRef::Segment(s) => at(origin, shape::Segment::new(point(s.a()), point(s.b()))).shared(),
        ShapeRef::HalfSpace(s) => s.boundary().to_parry().shared(),
        ShapeRef::Sphere(s) => s.to_parry().shared(),
        ShapeRef::Aabb(s) => s.to_parry().shared(),
        ShapeRef::Obb(s) => s.to_parry().shared(),
        ShapeRef::Capsule(s) => at(origin, s.to_parry()).shared(),
        ShapeRef::Triangle(s) => at(origin, s.to_parry()).shared(),
        ShapeRef::Cylinder(s) => s.to_parry().shared(),
        ShapeRef::Cone(s) => along_y(s.base(), s.apex(), |half| shape::Cone::new(half, s.radius())).shared(),
        ShapeRef::ConvexHull(s) if s.triangles().len() >= 4 => hull(s)?.shared(),
        _ => return None,
    })
}

/// parry's yes/no answer, unless it has no form for a shape or does not support the pair.
pub fn intersects(a: &AnyShape<T>, b: &AnyShape<T>) -> Option<bool> {
    if let (ShapeRef::Ray(ray), _, other) | (_, ShapeRef::Ray(ray), other) =
        (a.as_shape_ref(), b.as_shape_ref(), if matches!(a.as_shape_ref(), ShapeRef::Ray(_)) { b } else { a })
    {
        return any(other).map(|posed| posed.shape.intersects_ray(&posed.pose, &ray.to_parry(), T::MAX));
    }
    let (a, b) = (any(a)?, any(b)?);
    query::intersection_test(&a.pose, &*a.shape, &b.pose, &*b.shape).ok().map(|found| found.intersecting)
}
