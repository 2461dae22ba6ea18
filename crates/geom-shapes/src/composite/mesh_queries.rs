//! Rays and points against a mesh. They are taken into its frame once, not each triangle out of it.

use super::walk::{Member, MeshView};
use crate::ShapeRef;
use crate::base::tolerance::loosened;
use crate::base::*;
use crate::filter::rays::{self, Cast};
use crate::pair::{self, Locator, Pair};
use crate::piece::Piece;
use crate::pose::Frame;
use core::ops::ControlFlow::Continue;
use geom_bvh::Bvh;
use geom_gjk::Gap;

/// A ray in the relative coordinates of a mesh or compound.
struct LocalRay {
    origin: V,
    direction: V,
    error: f64,
}

impl LocalRay {
    #[inline(always)]
    fn new(locator: &Locator, origin: &V, direction: &V) -> Self {
        let (origin, error) = locator.relative(origin);
        Self { origin, direction: locator.axes.to_local(direction), error }
    }

    /// Keeps the first of the hits that `cast` gives for the leaves on the ray. The earlier leaf wins a tie.
    #[inline(always)]
    fn first<T: Real>(
        &self,
        tree: &Bvh<T>,
        pivot: &V,
        max_t: f64,
        mut cast: impl FnMut(usize, f64) -> Option<RayHit<f64>>,
    ) -> Option<RayHit<f64>> {
        let (mut best, mut limit, mut winner) = (None, max_t, usize::MAX);

        let mut offer = |index: usize| {
            if let Some(hit) = cast(index, limit).filter(|hit| (hit.t, index) < (limit, winner)) {
                (best, limit, winner) = (Some(hit), hit.t, index);
            }
            loosened(limit)
        };
        // Turning a direction at the edge of the float range loses it, and so does an overflow.
        if self.error.is_finite() && (1e-290..1e300).contains(&sum_norm(&self.direction)) {
            let _ = tree.cast_thick_ray::<()>(
                &(pivot + self.origin),
                &self.direction,
                &V::repeat(self.error),
                loosened(max_t),
                #[inline(always)]
                |leaf| Continue(offer(leaf.index())),
            );
        } else {
            (0..tree.len()).for_each(|index| _ = offer(index));
        }
        best
    }
}

/// The first hit up to `max_t` on any shape.
pub(crate) fn cast_ray<T: Real>(
    member: &Member<T>,
    origin: &V,
    direction: &V,
    max_t: f64,
) -> Option<RayHit<f64>> {
    if let Some(view) = member.mesh() {
        return cast_on_mesh(&view, origin, direction, max_t);
    }
    let ShapeRef::Compound(compound) = member.shape else {
        return pair::cast_ray(&Piece { frame: member.frame, ..member.shape.piece()? }, origin, direction)
            .map(|hit| with_part(hit, member.part()));
    };
    let frame = Frame { pose: &compound.placement, parent: member.frame };
    let locator = Locator::new(&frame, compound.geometry.reach);
    let cast = |index, limit| cast_ray(&member.child(compound, &frame, index), origin, direction, limit);
    LocalRay::new(&locator, origin, direction).first(&compound.geometry.tree, &locator.pivot, max_t, cast)
}

fn with_part(mut hit: RayHit<f64>, part: Part) -> RayHit<f64> {
    hit.part = part;
    hit
}

#[inline]
fn cast_on_mesh<T: Real>(view: &MeshView<T>, origin: &V, direction: &V, max_t: f64) -> Option<RayHit<f64>> {
    let ray = LocalRay::new(&view.locator, origin, direction);
    let hit = ray.first(
        &view.mesh.geometry.tree,
        &view.locator.pivot,
        max_t,
        #[inline(always)]
        |index, _| {
            let [a, b, c] = view.mesh.geometry.corners(index);
            let hit = match rays::triangle(
                &(ray.origin - (a - view.locator.pivot)),
                &ray.direction,
                &(b - a),
                &(c - a),
                ray.error,
            ) {
                Cast::Miss => return None,
                Cast::Hit { t, normal } => RayHit::new(
                    greater(t, 5e-324),
                    (origin + direction * t).into(),
                    view.locator.axes.to_world(&normal),
                ),
                _ => pair::cast_ray(&view.piece(index), origin, direction)?,
            };
            Some(with_part(hit, view.part(index)))
        },
    );
    if view.mesh.is_solid() && hit.is_none_or(|hit| hit.t > 0.0) && view.encloses(&Piece::point(*origin)) {
        let (triangle, gap) = nearest_triangle(view, origin)?;
        return Some(with_part(RayHit::new(0.0, (*origin).into(), gap.normal), view.part(triangle)));
    }
    hit
}

/// The nearest triangle in floats, the nearest point on it, and whether that is too near to be sure of.
#[inline]
fn nearest_in_floats<T: Real>(view: &MeshView<T>, point: &V) -> Option<(usize, Gap, bool)> {
    let (relative, error) = view.locator.relative(point);
    if !is_moderate(error / f64::EPSILON) {
        return None;
    }
    let at = (view.locator.pivot + relative).into();
    let region = Bounds::new(at, at).expanded(error + 2.0 * f64::EPSILON * sum_norm(&at.coords));
    let (mut least, mut limit, mut best) = (f64::INFINITY, T::INFINITY, None);
    let _ = view.mesh.geometry.tree.nearest::<()>(
        &round_outward(&region),
        limit,
        #[inline(always)]
        |leaf| {
            let [a, b, c] = view.corners(leaf.index());
            let (a, b, c) = (a - relative, b - relative, c - relative);
            // The gap along the line to the middle rules out most triangles that their bounds could not.
            let toward = a + b + c;
            let clearance = lesser(lesser(a.dot(&toward), b.dot(&toward)), c.dot(&toward));
            if clearance * clearance.abs() > least * toward.norm_squared() {
                return Continue(limit);
            }
            let projection = geom_gjk::project_on_triangle(&a, &b, &c);
            if projection.point.norm_squared() < least {
                (least, best) = (projection.point.norm_squared(), Some((leaf.index(), projection)));
                limit = T::of(sqrt(least));
            }
            Continue(limit)
        },
    );
    let (index, projection) = best?;
    let ([a, b, c], [_, s, t], width) = (view.corners(index), projection.weights, sqrt(least));
    let on_b = view.locator.to_world(&(a + (b - a) * s + (c - a) * t));
    Some((
        index,
        Gap { width, normal: view.locator.axes.to_world(&projection.point) / width, on_a: *point, on_b },
        width <= 2.0 * error,
    ))
}

/// The triangle nearest to a world point, and the gap from the point to it: zero exactly if it is on it.
pub(super) fn nearest_triangle<T: Real>(view: &MeshView<T>, point: &V) -> Option<(usize, Gap)> {
    let found = nearest_in_floats(view, point);
    if let Some((index, gap, false)) = found {
        return Some((index, gap));
    }
    let (probe, mut best) = (Piece::point(*point), None::<(usize, Gap)>);
    let limit = found.map_or(T::INFINITY, |(_, gap, _)| round_up(2.0 * gap.width));
    let _ = view.mesh.geometry.tree.nearest::<()>(
        &round_outward(&view.locator.shadow(&probe).bounds),
        limit,
        |leaf| {
            let piece = view.piece(leaf.index());
            let pair = Pair::new(&probe, &piece);
            let gap = pair.gap(pair.intersects());
            if best.is_none_or(|(_, best)| gap.width < best.width) {
                best = Some((leaf.index(), Gap { width: greater(gap.width, 0.0), ..gap }));
            }
            Continue(best.map_or(limit, |(_, best)| round_up(best.width)))
        },
    );
    best
}

/// For a mesh, the gap from a point to it, with the triangle. It is negative inside a solid.
pub(super) fn project<T: Real>(member: &Member<T>, point: &V) -> Option<(Part, Gap)> {
    let view = member.mesh()?;
    let (triangle, gap) = nearest_triangle(&view, point)?;
    let is_inside = gap.width > 0.0 && view.mesh.is_solid() && view.encloses(&Piece::point(*point));
    Some((
        view.part(triangle),
        if is_inside { Gap { width: -gap.width, normal: -gap.normal, ..gap } } else { gap },
    ))
}
