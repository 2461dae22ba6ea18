//! A piece in the frame of a mesh or compound, placed there once for all its parts.

use super::frame::{LocalFrame, SUM_ERROR};
use super::sieve::{Slab, SweptSieve, by_iteration};
use crate::lanes::BoxSieve;
use crate::piece::{ConvexPiece, Profile};
use crate::placed::{Anchor, PairFrame, PlacedCore};
use crate::tolerance::TOUCH_PADDING;
use core::cell::Cell;
use geom_bvh::fixed::{Envelope, Support, TurnedBox};
use geom_core::Bounds;
use geom_core::internal::{
    Axes, V, face_normal, greater, is_finite, is_moderate, perpendicular, sum_norm, unit,
};
use geom_gjk::{Gjk, Vertex, project_on_triangle};

/// A pair with a curved piece counts as touching within its own error, which is up to this many times that of
/// placing one of its pieces. Nothing so near may be culled.
const PAIR_ERRORS: f64 = 8.0;

/// A piece as a tree can cull by it, in the geometry's own coordinates.
pub struct QueryRegion<'a> {
    /// Bounds of the core. Infinite if it is unbounded.
    core_bounds: Bounds<f64>,
    /// How far the piece can extend beyond its core: its radius, and the error.
    pub(super) thickness: f64,
    /// The core relative to `origin`, unless its numbers are extreme.
    pub(super) core: Option<PlacedCore<'a>>,
    origin: V,
    /// The same point in relative coordinates, and in the world.
    pub(super) relative_origin: V,
    pub(super) world_origin: V,
    pub(super) touch_tolerance: f64,
    is_bounded: bool,
    /// The error of a point of the core or of the geometry.
    pub(super) error: f64,
    /// The last plane that was found between the core and a triangle. It tends to hold for the next.
    last_plane: Cell<Option<Slab>>,
}

impl<'a> QueryRegion<'a> {
    pub fn new(local: &LocalFrame, piece: &ConvexPiece<'a>) -> Self {
        let mut anchor = Anchor::of(piece);
        let frame = PairFrame::new(&anchor, &anchor, local.reach);
        let relative = local.relative(&frame.origin);
        let origin = local.pivot + relative.point;
        let error = relative.error + frame.position_error / frame.scale;
        let touch_tolerance = frame.touch_tolerance(piece, &anchor) / frame.scale;
        let thickness = PAIR_ERRORS * error
            + SUM_ERROR * f64::EPSILON * sum_norm(&local.pivot)
            + TOUCH_PADDING * touch_tolerance
            + piece.radius();

        if local.axes != Axes::identity() {
            anchor.turn_by(&local.axes.transposed());
        }
        let core = frame.place(piece, &anchor);
        let is_bounded = piece.core.is_bounded();
        let core_bounds = if is_bounded && is_finite(&origin) && thickness.is_finite() {
            let [low, high] = core.extent().map(|corner| origin + corner / frame.scale);
            Bounds::new(low.into(), high.into())
        } else {
            Bounds::everything()
        };
        let is_ordinary = frame.scale == 1.0 && is_moderate(thickness / f64::EPSILON);
        let core = is_ordinary.then_some(core);
        Self {
            core_bounds,
            thickness,
            core,
            origin,
            relative_origin: relative.point,
            world_origin: frame.origin,
            touch_tolerance,
            is_bounded,
            error,
            last_plane: Cell::new(None),
        }
    }

    /// The corners of the core's bounds, relative to the origin. They hold to the thickness.
    #[inline]
    pub(super) fn core_extent(&self) -> [V; 2] {
        [self.core_bounds.min.coords - self.origin, self.core_bounds.max.coords - self.origin]
    }

    /// Bounds of the piece, its radius and the error included.
    #[inline]
    pub fn bounds(&self) -> Bounds<f64> {
        let Bounds { min, max, .. } = self.core_bounds;
        Bounds::new(min.map(|x| x - self.thickness), max.map(|x| x + self.thickness))
    }

    #[inline]
    pub fn envelope(&self) -> Envelope<'_> {
        let fills_its_box =
            |core: &PlacedCore| core.span().is_some() || core.is_flat() || matches!(core, PlacedCore::Box(_));
        Envelope {
            bounds: self.core_bounds,
            turned: self.core.as_ref().and_then(|core| turned_box(core, &self.origin)),
            support: self.core.as_ref().filter(|core| !fills_its_box(core)).map(|_| self as &dyn Support),
            radius: if self.thickness.is_finite() { self.thickness } else { 0.0 },
        }
    }

    /// A box around the core, relative to the origin.
    #[inline]
    pub(super) fn box_sieve(&self) -> Option<BoxSieve> {
        let core = self.core.as_ref().filter(|_| self.is_bounded)?;
        let level = || {
            let [low, high] = core.extent();
            TurnedBox { origin: V::zeros(), axes: Axes::identity(), low, high }
        };
        Some(BoxSieve::new(&turned_box(core, &V::zeros()).unwrap_or_else(level)))
    }

    /// What sifts four triangles at once for a sweep, unless the numbers are extreme.
    #[inline]
    pub fn swept_sieve(&self, displacement: &V, margin: f64) -> Option<SweptSieve> {
        let way = sum_norm(displacement);
        let reach = margin + self.thickness + SUM_ERROR * f64::EPSILON * way;
        let sieve = self.box_sieve().filter(|_| is_moderate(way + reach))?;
        Some(SweptSieve { sieve, origin: self.origin, displacement: *displacement, reach })
    }

    /// Whether a triangle is certainly farther than `distance` from the piece.
    #[inline]
    pub fn is_clear_of(&self, corners: &[V; 3], distance: f64) -> bool {
        let reach = distance + self.thickness;
        if self.is_outside_bounds(corners, reach) {
            return true;
        }
        let Some(core) = self.core.as_ref().filter(|_| self.is_bounded && reach < f64::INFINITY) else {
            return false;
        };
        let corners = self.relative(corners);
        if let PlacedCore::Point(center) = core {
            let [a, b, c] = &corners;
            let toward = project_on_triangle(&(a - center), &(b - center), &(c - center)).point;
            return Slab::behind(toward, center).clears(&corners, reach);
        }
        self.has_plane_between(core, &V::zeros(), &corners, reach)
    }

    /// The same all the while that the piece moves by `motion`, which does not grow from call to call.
    #[inline]
    pub fn stays_clear_of(&self, corners: &[V; 3], motion: &V, distance: f64) -> bool {
        let reach = distance + self.thickness;
        let core = self.core.as_ref().filter(|_| self.is_bounded && reach < f64::INFINITY);
        core.is_some_and(|core| self.has_plane_between(core, motion, &self.relative(corners), reach))
    }

    #[inline(always)]
    fn relative(&self, [a, b, c]: &[V; 3]) -> [V; 3] {
        [a - self.origin, b - self.origin, c - self.origin]
    }

    /// Whether a triangle that is relative to the origin is certainly farther than `distance` from the `core`'s piece.
    #[inline]
    pub(super) fn is_across_a_plane(&self, core: &PlacedCore, corners: &[V; 3], distance: f64) -> bool {
        self.has_plane_between(core, &V::zeros(), corners, distance + self.thickness)
    }

    #[inline(always)]
    fn is_outside_bounds(&self, [a, b, c]: &[V; 3], reach: f64) -> bool {
        let ahead = a.inf(b).inf(c) - self.core_bounds.max.coords;
        let behind = self.core_bounds.min.coords - a.sup(b).sup(c);
        ahead.sup(&behind).max() > reach
    }

    fn has_plane_between(&self, core: &PlacedCore, motion: &V, corners: &[V; 3], reach: f64) -> bool {
        let clears = |plane: &Slab| plane.moved(motion).clears(corners, reach);
        if self.last_plane.get().is_some_and(|plane| clears(&plane)) {
            return true;
        }
        let [a, b, c] = corners;
        let middle = core.middle();
        let normal = (b - a).cross(&(c - a));
        let toward = normal * 1.0_f64.copysign(normal.dot(&(a - middle)));
        let at_face = Slab::behind(toward, &core.support(&toward));
        let found = Some(at_face).filter(clears).or_else(|| {
            let swept =
                |direction: &V| core.support(direction) + motion * f64::from(direction.dot(motion) > 0.0);
            let axis = by_iteration(swept, corners, &((a + b + c) / 3.0 - middle), reach, self.error)?;
            Some(Slab::behind(axis, &core.support(&axis)))
        });
        self.last_plane.update(|last| found.or(last));
        found.is_some()
    }
}

impl Support for QueryRegion<'_> {
    fn size(&self) -> f64 {
        (self.core_bounds.max - self.core_bounds.min).max()
    }

    fn facing(&self, point: &V, tolerance: f64) -> Option<[V; 2]> {
        let core = self.core.as_ref()?;
        let target = point - self.origin;
        let difference = |direction: &V| Vertex { point: core.support(direction) - target, on_a: V::zeros() };
        let mut gjk = Gjk::new(&difference, &(target - core.middle()), self.error);
        gjk.approach(greater(tolerance, self.error));
        let normal = unit(gjk.widest_axis())?;
        Some([normal, self.origin + core.support(&normal)])
    }
}

/// A box around a core that is relative to `origin`, along axes that suit it.
#[inline]
fn turned_box(core: &PlacedCore, origin: &V) -> Option<TurnedBox> {
    let around = |first: V| {
        let second = perpendicular(&first);
        Axes([first, second, first.cross(&second)])
    };
    let at = |place: &V, axes: Axes, low: V, high: V| TurnedBox { origin: origin + place, axes, low, high };
    let by_support = |axes: Axes| {
        let end = |sign: f64| V::from_fn(|i, _| core.support(&(axes.0[i] * sign)).dot(&axes.0[i]));
        let [low, high] = [-1.0, 1.0].map(end);
        at(&V::zeros(), axes, low.inf(&high), low.sup(&high))
    };
    let endless = f64::INFINITY;
    Some(match core {
        PlacedCore::Point(_) => return None,
        PlacedCore::Segment(span) | PlacedCore::Ray(span) => {
            let along = unit(&span.edge)?;
            let [low, high] = span.range.map(|end| V::new(end * along.dot(&span.edge), 0.0, 0.0));
            at(&span.start, around(along), low, high)
        }
        PlacedCore::Triangle(corners @ [a, b, c]) => {
            by_support(around(face_normal(corners).or_else(|| unit(&(b - a))).or_else(|| unit(&(c - a)))?))
        }
        PlacedCore::Box(cuboid) | PlacedCore::Ellipsoid(cuboid) => {
            at(&cuboid.center, cuboid.axes, -cuboid.half, cuboid.half)
        }
        PlacedCore::Hull { hull, center, axes, .. } => at(center, *axes, -hull.extent, hull.extent),
        PlacedCore::Frustum(frustum) => {
            let radius = frustum.radius;
            let bottom = if frustum.profile == Profile::Drop { -radius } else { 0.0 };
            at(
                &frustum.base,
                around(frustum.axis),
                V::new(bottom, -radius, -radius),
                V::new(frustum.height, radius, radius),
            )
        }
        PlacedCore::Custom { axes, .. } => by_support(*axes),
        PlacedCore::Flat { point, normal, is_solid } => {
            let bottom = if *is_solid { -endless } else { 0.0 };
            at(point, around(*normal), V::new(bottom, -endless, -endless), V::new(0.0, endless, endless))
        }
    })
}
