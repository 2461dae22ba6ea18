use super::ray::{ray_cast, to_hit, wide_limit};
use crate::parts::{self, Exit, Node, View, WorldRay, with_named_piece};
use crate::shapes::built_in::Ray;
use crate::shapes::{AsShapeRef, ShapeRef};
use geom_convex::ConvexPiece;
use geom_convex::pair::do_meet;
use geom_convex::ray::{exit, meets_back, weights};
use geom_core::internal::{is_finite, widen};
use geom_core::{RayHit, Real};

/// What a ray counts as a hit. Start from `default()`, which is what `ray_cast` does.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct RayOptions {
    /// A ray that starts in a solid goes on to where it leaves, and reports the outward normal there. Parts that overlap or
    /// abut are one solid.
    pub hollow: bool,
    /// A ray passes through a triangle or a plane that it meets from behind. The front is the side from which the corners run
    /// anticlockwise, or to which the normal points. The back of a solid is its inside, however it is wound, so with `hollow`
    /// a ray passes out of the one that it starts in.
    pub ignore_back_faces: bool,
}

impl RayOptions {
    /// These options with `hollow` set.
    #[must_use]
    pub const fn hollow(self) -> Self {
        Self { hollow: true, ..self }
    }

    /// These options with `ignore_back_faces` set.
    #[must_use]
    pub const fn ignoring_back_faces(self) -> Self {
        Self { ignore_back_faces: true, ..self }
    }
}

/// Where on a triangle a ray hit.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct TriangleHit<T: Real> {
    /// The weight of each corner, in the triangle's order. None is negative, and they add up to 1.
    pub barycentric: [T; 3],
    /// Whether the ray came to the side from which the corners run anticlockwise, or along the triangle.
    pub is_front: bool,
}

/// Ray casts that tell the two sides of a surface apart. Every shape of the engine has this.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let room = Aabb::new(Point3::origin(), Point3::new(4.0, 3.0, 4.0))?;
/// let up = Ray::new(Point3::new(1.0, 1.0, 2.0), Vector3::y())?;
/// assert_eq!(room.ray_cast_with(&up, f64::INFINITY, RayOptions::default().hollow()).unwrap().t, 2.0);
///
/// let corners = vec![Point3::new(0.0, 3.0, 0.0), Point3::new(0.0, 3.0, 4.0), Point3::new(4.0, 3.0, 0.0)];
/// let roof = TriMesh::new(corners, vec![[0, 1, 2]])?;
/// let at = roof.triangle_hit(&up, &roof.ray_cast(&up, f64::INFINITY).unwrap()).unwrap();
/// assert_eq!((at.barycentric, at.is_front), ([0.25, 0.5, 0.25], false));
/// assert_eq!(roof.ray_cast_with(&up, f64::INFINITY, RayOptions::default().ignoring_back_faces()), None);
/// # Ok::<(), Error>(())
/// ```
pub trait SurfaceRayCast<T: Real>: AsShapeRef<T> {
    /// The first hit that `options` let count, if its `t` is at most `max_t`.
    fn ray_cast_with(&self, ray: &Ray<T>, max_t: T, options: RayOptions) -> Option<RayHit<T>> {
        ray_cast_with(self.as_shape_ref(), ray, max_t, options).filter(|hit| hit.t <= max_t)
    }

    /// Where a hit of `ray` on this shape is on its triangle: that of a mesh or a height field, or a `Triangle`, in a compound
    /// too. `None` if it is on no triangle, or the ray starts off it inside a solid.
    fn triangle_hit(&self, ray: &Ray<T>, hit: &RayHit<T>) -> Option<TriangleHit<T>> {
        triangle_hit(self.as_shape_ref(), ray, hit)
    }
}

impl<T: Real, S: AsShapeRef<T> + ?Sized> SurfaceRayCast<T> for S {}

fn ray_cast_with<T: Real>(
    shape: ShapeRef<T>,
    ray: &Ray<T>,
    max_t: T,
    options: RayOptions,
) -> Option<RayHit<T>> {
    let skips_backs = options.ignore_back_faces;
    let plain = WorldRay::new(widen(&ray.origin().coords), widen(&ray.direction()), wide_limit(max_t));
    let wide = WorldRay { skips_backs, ..plain };
    match shape.view() {
        View::Empty => None,
        View::Convex(piece) if skips_backs && meets_back(&piece, &wide.direction) => None,
        View::Convex(piece) => {
            let hit = ray_cast(shape, ray, max_t)?;
            if !(options.hollow && hit.t.is_zero()) || piece.is_thin() {
                return Some(hit);
            }
            exit(&piece, &wide.origin, &wide.direction).filter(|_| !skips_backs).map(|exit| to_hit(&exit))
        }
        View::Parts(_) if !is_finite(&wide.origin) => None,
        View::Parts(parts) => {
            let first = parts::cast_ray(parts, &wide)?;
            let exit = (options.hollow && first.t == 0.0).then(|| parts::ray_exit(parts, &wide)).flatten();
            Some(to_hit(&match exit {
                None => first,
                Some(Exit { hit, .. }) if !skips_backs || hit.t > wide.max_t => hit,
                Some(Exit { outside, .. }) => {
                    let origin = Some(wide.origin + wide.direction * outside).filter(is_finite)?;
                    let mut next = parts::cast_ray(parts, &WorldRay { origin, ..wide })?;
                    next.t += outside;
                    next
                }
            }))
        }
    }
}

fn triangle_hit<T: Real>(shape: ShapeRef<T>, ray: &Ray<T>, hit: &RayHit<T>) -> Option<TriangleHit<T>> {
    let (origin, direction) = (widen(&ray.origin().coords), widen(&ray.direction()));
    let mut found = None;
    with_named_piece(
        &Node::root(shape.view(), None).filter(|_| is_finite(&origin))?,
        hit.part,
        &mut |piece| {
            if !hit.t.is_zero() || do_meet([&ConvexPiece::point(origin), piece]) {
                found = weights(piece, &origin, &direction, &widen(&hit.point.coords)).map(|weights| {
                    TriangleHit { barycentric: weights.map(T::of), is_front: !meets_back(piece, &direction) }
                });
            }
        },
    );
    found
}
