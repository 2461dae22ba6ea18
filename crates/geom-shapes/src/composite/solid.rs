//! What is inside a closed mesh: the parity of the crossings of a ray along the mesh's own x axis.
//!
//! A ray through an edge or a vertex is settled as if its origin were moved by (0, δ, δ²), so each
//! crossing of the surface counts exactly once.

use super::mesh_queries::nearest_triangle;
use super::queries::PartGap;
use super::walk::{Member, MeshView};
use crate::base::*;
use crate::exact::Body;
use crate::filter::rays::{self, Cast};
use crate::pair::{inner_point, support_point};
use crate::piece::{Core, Piece};
use crate::pose::Frame;
use crate::{AsShapeRef, TriMesh};
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_exact::{Computation, Number, Rotation, Vec3, evaluate};
use geom_gjk::Gap;

impl<T: Real> MeshView<'_, T> {
    /// Whether a bounded piece that does not touch the surface is inside the solid.
    pub fn encloses(&self, piece: &Piece) -> bool {
        let Some(boundary) = self
            .mesh
            .boundary
            .as_ref()
            .filter(|_| !matches!(piece.core, Core::Ray { .. } | Core::Flat { .. }))
        else {
            return false;
        };
        // Any one point decides. For an exact shape it must be exactly in it.
        let corner = match piece.core {
            core if core.is_curved() => Piece::point(inner_point(piece)),
            Core::Obb { center, .. } => Piece { core: Core::Point(center), radii: [0.0; 2], ..*piece },
            Core::Hull(hull, pose) => {
                let frame = Frame { pose, parent: piece.frame };
                return self.encloses(&Piece { frame: Some(&frame), ..Piece::point(hull.vertices[0]) });
            }
            core => Piece { core: Core::Point(core.anchor_and_reach().0), radii: [0.0; 2], ..*piece },
        };
        let around = self.locator.shadow(&corner).bounds;
        if !round_outward(&around).overlaps(&self.mesh.geometry.tree.bounds()) {
            return false;
        }
        let (origin, error) =
            ((around.min.coords + around.max.coords) * 0.5, max_norm(&(around.max - around.min)));
        let (mut path, mut is_inside) = (round_outward::<T>(&around), false);
        path.max.x = T::INFINITY;
        let _ = self.mesh.geometry.tree.overlapping::<()>(&path, |leaf| {
            let corners @ [a, b, c] = self.mesh.geometry.corners(leaf.index());
            is_inside ^= boundary[leaf.index()]
                && rays::triangle(&(origin - a), &V::x(), &(b - a), &(c - a), error)
                    .or_else(|| evaluate(&Crosses { point: &corner, frame: &self.frame, corners }));
            Continue(())
        });
        is_inside
    }

    /// The gap that pushes a piece out through the surface nearest its middle. The mesh is the first side.
    fn expel(&self, piece: &Piece, part: Part) -> Option<PartGap> {
        let middle = inner_point(piece);
        let (triangle, nearest) = nearest_triangle(self, &middle)?;
        let (normal, exit) = (nearest.normal, nearest.on_b);
        let on_b = support_point(piece, &-normal);
        let width = clamp((on_b - exit).dot(&normal), -f64::MAX, 0.0);
        Some(PartGap {
            gap: Gap { width, normal, on_a: on_b - normal * width, on_b },
            parts: [self.part(triangle), part],
        })
    }
}

/// If either of two atoms is a solid mesh with some of the other inside it: a point of that, and the gap
/// that pushes it out. `surfaces_meet` says that only a convex shape's middle should be tried.
pub(super) fn enclosed<T: Real>(
    atoms: [Member<T>; 2],
    surfaces_meet: bool,
    wants_gap: bool,
) -> Option<(V, Option<PartGap>)> {
    (0..2).find_map(|side| {
        let (solid, other) = (atoms[side].mesh().filter(|view| view.mesh.is_solid())?, atoms[1 - side]);
        let found = |piece: &Piece, part: Part| {
            let gap = wants_gap.then(|| solid.expel(piece, part)).flatten();
            (inner_point(piece), gap.map(|gap| if side == 0 { gap } else { gap.flipped() }))
        };
        if let Some(mesh) = other.mesh() {
            let mut seeds =
                mesh.mesh.geometry.seeds.iter().map(|&seed| seed as usize).filter(|_| !surfaces_meet);
            return seeds
                .find(|&seed| solid.encloses(&mesh.piece(seed)))
                .map(|seed| found(&mesh.piece(seed), mesh.part(seed)));
        }
        let piece = Piece { frame: other.frame, ..other.shape.piece()? };
        let is_inside = if surfaces_meet {
            let is_bounded = !matches!(piece.core, Core::Ray { .. } | Core::Flat { .. });
            let is_off_surface =
                |middle: &V| nearest_triangle(&solid, middle).is_some_and(|(_, gap)| gap.width > 0.0);
            is_bounded
                && solid.encloses(&Piece::point(inner_point(&piece)))
                && is_off_surface(&inner_point(&piece))
        } else {
            solid.encloses(&piece)
        };
        is_inside.then(|| found(&piece, other.part()))
    })
}

/// Whether the ray from a point that is not on the triangle crosses it.
struct Crosses<'a> {
    point: &'a Piece<'a>,
    frame: &'a Frame<'a>,
    corners: [V; 3],
}

/// Undoes a chain of poses on the point `point / weight`.
fn into_frame<N: Number>(frame: &Frame, point: Vec3<N>, weight: N) -> (Vec3<N>, N) {
    let (point, weight) = match frame.parent {
        Some(parent) => into_frame(parent, point, weight),
        None => (point, weight),
    };
    let rotation = Rotation::<N>::new(&frame.pose.rotation);
    (
        point.minus(&Vec3::exactly(&frame.pose.translation).scaled(&weight)).along(&rotation.columns),
        weight.times(&rotation.weight),
    )
}

impl Computation for Crosses<'_> {
    type Output = bool;

    fn run<N: Number>(&self) -> Option<bool> {
        let Body { mut points, weight, .. } = Body::<N>::new(self.point);
        let (point, weight) = into_frame(self.frame, points.pop()?, weight);
        let mut turn = None;
        let offsets = self.corners.map(|corner| Vec3::exactly(&corner).scaled(&weight).minus(&point));
        for i in 0..3 {
            let (from, to, [_, y, z], [_, next_y, next_z]) =
                (&self.corners[i], &self.corners[(i + 1) % 3], &offsets[i].0, &offsets[(i + 1) % 3].0);
            let side = y
                .times(next_z)
                .compare(&z.times(next_y))?
                .then(from.z.partial_cmp(&to.z)?)
                .then(to.y.partial_cmp(&from.y)?);
            if side.is_eq() || *turn.get_or_insert(side) != side {
                return Some(false);
            }
        }
        Some(Some(offsets[0].dot(&offsets[1].cross(&offsets[2])).sign()?) == turn)
    }
}

/// The triangles of a solid's boundary in relative coordinates, each anticlockwise from outside, however
/// it was given. A ray along a triangle's normal crosses the rest an even number of times if it points out.
pub(crate) fn outward_windings<T: Real>(mesh: &TriMesh<T>) -> Option<Vec<[V; 3]>> {
    /// Where on a triangle, and how far off its normal, to try in turn.
    const TRIES: [[f64; 3]; 4] =
        [[0.31, 0.37, 0.0], [0.13, 0.59, 0.23], [0.61, 0.17, -0.41], [0.23, 0.19, 0.67]];
    let (boundary, view) = (mesh.boundary.as_ref()?, Member::whole(mesh.as_shape_ref()).mesh()?);
    let scale = normalizer(mesh.geometry.reach);
    let wound = |index: usize| {
        let [a, b, c] = view.corners(index);
        let normal = unit(&geom_exact::triangle_normal(&a, &b, &c))?;
        let parity = |[s, t, lean]: [f64; 3]| {
            let (origin, direction, mut is_odd) =
                (a + (b - a) * s + (c - a) * t, normal + perpendicular(&normal) * lean, false);
            let cast = mesh.geometry.tree.cast_thick_ray(
                &(view.locator.pivot + origin),
                &direction,
                &V::zeros(),
                f64::INFINITY,
                |leaf| {
                    let [a, b, c] = view.corners(leaf.index());
                    match rays::triangle(
                        &((origin - a) * scale),
                        &direction,
                        &((b - a) * scale),
                        &((c - a) * scale),
                        0.0,
                    ) {
                        _ if leaf.index() == index || !boundary[leaf.index()] => {}
                        Cast::Unsure if geom_exact::triangle_normal(&a, &b, &c) != V::zeros() => {
                            return core::ops::ControlFlow::Break(());
                        }
                        cast => is_odd ^= matches!(cast, Cast::Hit { .. }),
                    }
                    Continue(f64::INFINITY)
                },
            );
            cast.is_continue().then_some(is_odd)
        };
        Some(if TRIES.into_iter().find_map(parity) == Some(true) { [a, c, b] } else { [a, b, c] })
    };
    Some((0..boundary.len()).filter(|&index| boundary[index]).filter_map(wound).collect())
}
