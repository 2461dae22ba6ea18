//! Our shapes in parry's terms.

use super::{T, parry};
use geom_engine::prelude::*;
use parry::math::{Pose, Rotation, Vector};
use parry::shape::{self, SharedShape};
use std::{cell::RefCell, collections::HashMap, rc::Rc};

/// A shape of parry's, held directly or shared.
pub trait Held: 'static {
    /// The shape.
    type Shape: shape::Shape + shape::SupportMap;
    /// Borrows it.
    fn get(&self) -> &Self::Shape;
}

impl Held for Rc<shape::ConvexPolyhedron> {
    type Shape = shape::ConvexPolyhedron;

    fn get(&self) -> &Self::Shape {
        self
    }
}

macro_rules! held_directly {
    ($($name:ident),*) => {$(
        impl Held for shape::$name {
            type Shape = Self;

            fn get(&self) -> &Self {
                self
            }
        }
    )*};
}

held_directly!(Ball, Cuboid, Cylinder);

/// A shape that parry has too.
pub trait ToPeer {
    /// parry's form of it.
    type Peer: 'static;
    /// Converts the shape.
    fn to_peer(&self) -> Self::Peer;
}

/// One of parry's shapes with its pose.
pub struct Posed<S> {
    /// The pose.
    pub pose: Pose,
    /// The shape.
    pub shape: S,
}

impl<S> Posed<S> {
    /// The pose of `other` in this shape's frame, which parry's pair functions take.
    #[inline(always)]
    pub fn to<O>(&self, other: &Posed<O>) -> Pose {
        self.pose.inv_mul(&other.pose)
    }

    fn shared(self) -> Posed<SharedShape>
    where
        S: shape::Shape,
    {
        Posed { pose: self.pose, shape: SharedShape::new(self.shape) }
    }
}

/// Converts a vector.
pub fn vector(v: &Vector3<T>) -> Vector {
    Vector::new(v.x, v.y, v.z)
}

/// Converts a point.
pub fn point(p: Point3<T>) -> Vector {
    vector(&p.coords)
}

/// Converts a pose.
pub fn pose(center: Point3<T>, q: UnitQuaternion<T>) -> Pose {
    Pose::from_parts(point(center), Rotation::from_xyzw(q.i, q.j, q.k, q.w))
}

fn at<S>(center: Point3<T>, shape: S) -> Posed<S> {
    Posed { pose: pose(center, UnitQuaternion::identity()), shape }
}

/// parry's cylinders and cones stand along y.
fn along_y<S>(a: Point3<T>, b: Point3<T>, shape: impl Fn(T) -> S) -> Posed<S> {
    let turn = UnitQuaternion::rotation_between(&Vector3::y(), &(b - a))
        .unwrap_or(UnitQuaternion::from_euler_angles(T::of(std::f64::consts::PI), 0.0, 0.0));
    Posed { pose: pose(a + (b - a) / 2.0, turn), shape: shape((b - a).norm() / 2.0) }
}

macro_rules! to_peer {
    ($($ours:ident as $peer:ty = |$s:ident| $body:expr;)*) => {$(
        impl ToPeer for $ours<T> {
            type Peer = $peer;

            fn to_peer(&self) -> $peer {
                let $s = self;
                $body
            }
        }
    )*};
}

to_peer! {
    Point3 as Vector = |s| point(*s);
    Ray as parry::query::Ray = |s| parry::query::Ray::new(point(s.origin()), vector(&s.direction()));
    Sphere as Posed<shape::Ball> = |s| at(s.center(), shape::Ball::new(s.radius()));
    Aabb as Posed<shape::Cuboid> = |s| at(s.center(), shape::Cuboid::new(vector(&s.half_extents())));
    Obb as Posed<shape::Cuboid> = |s| Posed { pose: pose(s.center(), s.rotation()), shape: shape::Cuboid::new(vector(&s.half_extents())) };
    Plane as Posed<shape::HalfSpace> = |s| at(s.point(), shape::HalfSpace::new(vector(&s.unit_normal())));
    Capsule as shape::Capsule = |s| shape::Capsule::new(point(s.a()), point(s.b()), s.radius());
    Triangle as shape::Triangle = |s| shape::Triangle::new(point(s.a()), point(s.b()), point(s.c()));
    Cylinder as Posed<shape::Cylinder> = |s| along_y(s.a(), s.b(), |half| shape::Cylinder::new(half, s.radius()));
    ConvexHull as Posed<Rc<shape::ConvexPolyhedron>> = |s| shared_hull(s);
}

/// Instances of one hull share parry's form of it, as they share ours.
fn shared_hull(instance: &ConvexHull<T>) -> Posed<Rc<shape::ConvexPolyhedron>> {
    thread_local!(static MODELS: RefCell<HashMap<String, Rc<shape::ConvexPolyhedron>>> = RefCell::default());
    let convert = || Rc::new(hull(instance).expect("a solid hull").shape);
    let shape = MODELS.with_borrow_mut(|models| {
        models.entry(format!("{:?}", &instance.vertices()[..2])).or_insert_with(convert).clone()
    });
    Posed { pose: pose(instance.pose().translation.vector.into(), instance.pose().rotation), shape }
}

fn hull(hull: &ConvexHull<T>) -> Option<Posed<shape::ConvexPolyhedron>> {
    let shape = shape::ConvexPolyhedron::from_convex_mesh(
        hull.vertices().iter().copied().map(point).collect(),
        hull.triangles(),
    )?;
    Some(Posed { pose: pose(hull.pose().translation.vector.into(), hull.pose().rotation), shape })
}

/// parry's form of any shape, if it has one.
pub fn any(shape: &AnyShape<T>) -> Option<Posed<SharedShape>> {
    let origin = Point3::origin();
    Some(match shape.as_shape_ref() {
        ShapeRef::Point(s) => at(*s, shape::Ball::new(0.0)).shared(),
        ShapeRef::Segment(s) => at(origin, shape::Segment::new(point(s.a()), point(s.b()))).shared(),
        ShapeRef::HalfSpace(s) => s.boundary().to_peer().shared(),
        ShapeRef::Sphere(s) => s.to_peer().shared(),
        ShapeRef::Aabb(s) => s.to_peer().shared(),
        ShapeRef::Obb(s) => s.to_peer().shared(),
        ShapeRef::Capsule(s) => at(origin, s.to_peer()).shared(),
        ShapeRef::Triangle(s) => at(origin, s.to_peer()).shared(),
        ShapeRef::Cylinder(s) => s.to_peer().shared(),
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
        return any(other).map(|posed| posed.shape.intersects_ray(&posed.pose, &ray.to_peer(), T::MAX));
    }
    let (a, b) = (any(a)?, any(b)?);
    parry::query::intersection_test(&a.pose, &*a.shape, &b.pose, &*b.shape)
        .ok()
        .map(|found| found.intersecting)
}
