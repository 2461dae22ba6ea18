//! Every convex shape in one form: a core, grown by a radius, under a chain of poses.
//!
//! A piece holds the stored numbers exactly, in `f64`, so what works on pieces is compiled once and
//! gives the same answer in both precisions.

use crate::base::*;
use crate::pose::{Frame, Pose};
use crate::{Custom, Flat, HullGeometry, ShapeRef};

#[derive(Clone, Copy)]
pub(crate) enum Core<'a> {
    Point(V),
    Segment(V, V),
    Ray { origin: V, direction: V, is_line: bool },
    Triangle([V; 3]),
    Aabb { min: V, max: V },
    Obb { center: V, half: V, rotation: Quaternion<f64> },
    Hull(&'a HullGeometry, &'a Pose),
    Cylinder { a: V, b: V, radius: f64 },
    Cone { base: V, apex: V, radius: f64 },
    Ellipsoid { center: V, radii: V, rotation: Quaternion<f64> },
    Custom(&'a dyn Custom),
    Flat { point: V, normal: V, is_solid: bool },
}

#[derive(Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub core: Core<'a>,
    /// A ball's or capsule's own radius, and that of a `Rounded`. Their sum would not be exact.
    pub radii: [f64; 2],
    /// Unbounded cores are never in a frame.
    pub frame: Option<&'a Frame<'a>>,
}

impl<'a> Core<'a> {
    /// The order in which a pair is taken, so that each algorithm is written for one order only.
    #[inline]
    pub fn rank(&self) -> u8 {
        match self {
            Self::Point(_) => 0,
            Self::Segment(..) => 1,
            Self::Ray { .. } => 2,
            Self::Triangle(_) => 3,
            Self::Aabb { .. } | Self::Obb { .. } => 4,
            Self::Hull(..) => 5,
            Self::Cylinder { .. } => 6,
            Self::Cone { .. } => 7,
            Self::Ellipsoid { .. } => 8,
            Self::Custom(_) => 9,
            Self::Flat { is_solid, .. } => 10 + u8::from(*is_solid),
        }
    }

    /// Whether answers hold only to a tolerance.
    #[inline]
    pub fn is_curved(&self) -> bool {
        matches!(self, Self::Cylinder { .. } | Self::Cone { .. } | Self::Ellipsoid { .. } | Self::Custom(_))
    }

    /// Whether the kind of core has no inside.
    pub fn is_thin(&self) -> bool {
        match self {
            Self::Hull(hull, _) => !hull.is_solid,
            Self::Flat { is_solid, .. } => !is_solid,
            _ => matches!(self, Self::Point(_) | Self::Segment(..) | Self::Ray { .. } | Self::Triangle(_)),
        }
    }

    /// The pose that the core brings along.
    #[inline]
    pub fn pose(&self) -> Option<&'a Pose> {
        match *self {
            Self::Hull(_, pose) => Some(pose),
            Self::Custom(custom) => Some(custom.placement()),
            _ => None,
        }
    }

    /// A point of or near the core, and at least the 1-norm distance from it to any other, for a
    /// bounded core.
    #[inline(always)]
    pub fn anchor_and_reach(&self) -> (V, f64) {
        match *self {
            Self::Point(point) | Self::Flat { point, .. } | Self::Ray { origin: point, .. } => (point, 0.0),
            Self::Segment(a, b) | Self::Aabb { min: a, max: b } => (a, sum_norm(&(b - a))),
            Self::Triangle([a, b, c]) => (a, greater(sum_norm(&(b - a)), sum_norm(&(c - a)))),
            Self::Obb { center, half, .. } | Self::Ellipsoid { center, radii: half, .. } => {
                (center, sum_norm(&half))
            }
            Self::Hull(hull, pose) => (pose.anchor, hull.reach),
            Self::Cylinder { a, b, radius } | Self::Cone { base: a, apex: b, radius } => {
                (a, sum_norm(&(b - a)) + 2.0 * radius)
            }
            Self::Custom(custom) => (custom.placement().anchor, custom.reach()),
        }
    }

    /// The largest stored length.
    fn scale(&self) -> f64 {
        let largest = |vectors: &[V]| vectors.iter().map(max_norm).fold(0.0, greater);
        match *self {
            Self::Point(point) | Self::Flat { point, .. } | Self::Ray { origin: point, .. } => {
                max_norm(&point)
            }
            Self::Segment(a, b) | Self::Aabb { min: a, max: b } => largest(&[a, b]),
            Self::Obb { center, half, .. } | Self::Ellipsoid { center, radii: half, .. } => {
                largest(&[center, half])
            }
            Self::Triangle(corners) => largest(&corners),
            Self::Cylinder { a, b, radius } | Self::Cone { base: a, apex: b, radius } => {
                largest(&[a, b]).max(radius)
            }
            Self::Hull(hull, pose) => largest(&[pose.translation, pose.pivot]).max(hull.stretch),
            Self::Custom(custom) => {
                largest(&[custom.placement().translation, custom.placement().pivot]).max(custom.reach() / 3.0)
            }
        }
    }
}

impl<'a> Piece<'a> {
    #[inline(always)]
    pub fn new(core: Core<'a>, radius: f64) -> Self {
        Self { core, radii: [radius, 0.0], frame: None }
    }

    #[inline(always)]
    pub fn point(point: V) -> Self {
        Self::new(Core::Point(point), 0.0)
    }

    #[inline(always)]
    pub fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1]
    }

    /// The largest stored length.
    pub fn scale(&self) -> f64 {
        self.core.scale().max(self.radii[0]).max(self.radii[1])
    }
}

impl<'a, T: Real> ShapeRef<'a, T> {
    /// The shape as a piece, unless it is the empty set or not convex.
    #[inline]
    pub(crate) fn piece(self) -> Option<Piece<'a>> {
        // A bad motion always leaves its mark on a position.
        let at = |point: Point3<T>| is_finite(&point.coords).then(|| widen(&point.coords));
        let flat = |flat: &Flat<T>, is_solid| {
            Some(Core::Flat { point: at(flat.point)?, normal: widen(&flat.normal), is_solid })
        };
        let core = match self {
            Self::Point(point) => Core::Point(at(*point)?),
            Self::Segment(segment) => Core::Segment(at(segment.a())?, at(segment.b())?),
            Self::Ray(ray) => {
                Core::Ray { origin: at(ray.origin())?, direction: widen(&ray.direction()), is_line: false }
            }
            Self::Line(line) => {
                Core::Ray { origin: at(line.point())?, direction: widen(&line.direction()), is_line: true }
            }
            Self::Plane(plane) => flat(&plane.flat, false)?,
            Self::HalfSpace(half_space) => flat(&half_space.flat, true)?,
            Self::Sphere(sphere) => {
                return Some(Piece::new(Core::Point(at(sphere.center())?), T::widen(sphere.radius())));
            }
            Self::Capsule(capsule) => {
                return Some(Piece::new(
                    Core::Segment(at(capsule.a())?, at(capsule.b())?),
                    T::widen(capsule.radius()),
                ));
            }
            Self::Aabb(aabb) => Core::Aabb { min: at(aabb.min())?, max: at(aabb.max())? },
            Self::Obb(obb) => Core::Obb {
                center: at(obb.center())?,
                half: widen(&obb.half_extents()),
                rotation: widen_rotation(&obb.rotation()),
            },
            Self::Triangle(triangle) => {
                Core::Triangle([at(triangle.a())?, at(triangle.b())?, at(triangle.c())?])
            }
            Self::ConvexHull(hull) => {
                hull.placement.is_finite().then(|| Core::Hull(hull.geometry(), &hull.placement))?
            }
            // With no axis, the set is the union of the discs for all axes: a ball.
            Self::Cylinder(cylinder) if cylinder.a() == cylinder.b() => {
                return Some(Piece::new(Core::Point(at(cylinder.a())?), T::widen(cylinder.radius())));
            }
            Self::Cone(cone) if cone.base() == cone.apex() => {
                return Some(Piece::new(Core::Point(at(cone.base())?), T::widen(cone.radius())));
            }
            Self::Cylinder(cylinder) => Core::Cylinder {
                a: at(cylinder.a())?,
                b: at(cylinder.b())?,
                radius: T::widen(cylinder.radius()),
            },
            Self::Cone(cone) => {
                Core::Cone { base: at(cone.base())?, apex: at(cone.apex())?, radius: T::widen(cone.radius()) }
            }
            Self::Ellipsoid(ellipsoid) => Core::Ellipsoid {
                center: at(ellipsoid.center())?,
                radii: widen(&ellipsoid.radii()),
                rotation: widen_rotation(&ellipsoid.rotation()),
            },
            Self::Custom(custom) => custom.0.placement().is_finite().then_some(Core::Custom(custom.0))?,
            Self::Rounded(rounded) => return rounded_piece(rounded),
            Self::TriMesh(_) | Self::Compound(_) => return None,
        };
        Some(Piece::new(core, 0.0))
    }
}

#[inline(never)]
fn rounded_piece<T: Real>(rounded: &crate::Rounded<T>) -> Option<Piece<'_>> {
    let mut piece = crate::AsShapeRef::as_shape_ref(rounded.shape()).piece()?;
    piece.radii[1] = T::widen(rounded.radius());
    Some(piece)
}
