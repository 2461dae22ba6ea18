//! The traversal of two shapes down to their convex pieces.

use crate::base::*;
use crate::filter::triangles;
use crate::pair::Locator;
use crate::piece::{Core, Piece};
use crate::pose::{Frame, Pose};
use crate::{AsShapeRef, ShapeRef, TriMesh};
use core::cell::Cell;
use core::ops::ControlFlow::{self, Continue};
use geom_bvh::{Bvh, LeafId, Placement};

pub(super) type Flow = ControlFlow<()>;

/// A shape under the poses of the compounds around it.
#[derive(Clone, Copy)]
pub(crate) struct Member<'a, T: Real> {
    pub shape: ShapeRef<'a, T>,
    pub frame: Option<&'a Frame<'a>>,
    /// Where its first convex piece is in the outermost shape, unless it is that shape.
    part: Option<Part>,
}

impl<'a, T: Real> Member<'a, T> {
    #[inline]
    pub fn whole(shape: ShapeRef<'a, T>) -> Self {
        Self { shape, frame: None, part: None }
    }

    /// The place of a child, which comes after `before` convex pieces.
    #[inline]
    pub(super) fn part_of(&self, child: usize, before: u32) -> Part {
        self.part.map_or(Part::new(child as u32, 0), |part| Part::new(part.index, part.inner + before))
    }

    pub(super) fn part(&self) -> Part {
        self.part.unwrap_or_default()
    }

    /// The pose, tree and reach of a mesh or compound.
    #[inline]
    pub(super) fn tree(&self) -> Option<(&'a Pose, &'a Bvh<T>, f64)> {
        match self.shape {
            ShapeRef::TriMesh(mesh) => Some((&mesh.placement, &mesh.geometry.tree, mesh.geometry.reach)),
            ShapeRef::Compound(compound) => {
                Some((&compound.placement, &compound.geometry.tree, compound.geometry.reach))
            }
            _ => None,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.tree().map_or_else(|| self.shape.piece().is_none(), |(pose, ..)| !pose.is_finite())
    }

    /// Calls `work` with the shape if it is convex, and otherwise with a box around it.
    pub fn with_envelope<R>(&self, work: impl FnOnce(&Piece) -> R) -> Option<R> {
        let Some((pose, tree, _)) = self.tree() else {
            return Some(work(&Piece { frame: self.frame, ..self.shape.piece()? }));
        };
        let (bounds, frame) = (tree.bounds(), Frame { pose, parent: self.frame });
        let core = Core::Aabb { min: widen(&bounds.min.coords), max: widen(&bounds.max.coords) };
        pose.is_finite().then(|| work(&Piece { frame: Some(&frame), ..Piece::new(core, 0.0) }))
    }

    /// A part of a compound, whose own frame is `frame`.
    pub(super) fn child<'b>(
        &self,
        compound: &'b crate::Compound<T>,
        frame: &'b Frame<'b>,
        index: usize,
    ) -> Member<'b, T> {
        let part = Some(self.part_of(index, compound.geometry.starts[index]));
        Member { shape: compound.parts()[index].as_shape_ref(), frame: Some(frame), part }
    }

    #[inline]
    pub(super) fn mesh(&self) -> Option<MeshView<'a, T>> {
        let ShapeRef::TriMesh(mesh) = self.shape else { return None };
        let frame = Frame { pose: &mesh.placement, parent: self.frame };
        Some(MeshView { mesh, locator: Locator::new(&frame, mesh.geometry.reach), frame, member: *self })
    }
}

/// A mesh, with what its queries need of its poses.
pub(super) struct MeshView<'a, T: Real> {
    pub mesh: &'a TriMesh<T>,
    pub frame: Frame<'a>,
    pub locator: Locator,
    member: Member<'a, T>,
}

impl<T: Real> MeshView<'_, T> {
    #[inline]
    pub fn piece(&self, triangle: usize) -> Piece<'_> {
        Piece {
            frame: Some(&self.frame),
            ..Piece::new(Core::Triangle(self.mesh.geometry.corners(triangle)), 0.0)
        }
    }

    /// A triangle in relative coordinates.
    #[inline(always)]
    pub fn corners(&self, triangle: usize) -> [V; 3] {
        let [a, b, c] = self.mesh.geometry.corners(triangle);
        [a - self.locator.pivot, b - self.locator.pivot, c - self.locator.pivot]
    }

    #[inline]
    pub fn part(&self, triangle: usize) -> Part {
        self.member.part_of(triangle, triangle as u32)
    }
}

/// One side of a pair of convex pieces.
#[derive(Clone, Copy)]
pub(super) struct Side<'a, T: Real> {
    pub piece: &'a Piece<'a>,
    pub part: Part,
    /// The mesh and the triangle, if the piece is one.
    pub triangle: Option<(&'a MeshView<'a, T>, usize)>,
}

/// Which pairs a walk must reach. A visitor lowers `limit` as it finds better answers.
pub(super) struct Scope {
    /// The greatest distance, or with a motion the latest time.
    pub limit: Cell<f64>,
    /// The first shape's displacement, and the margin to keep.
    pub motion: Option<(V, f64)>,
}

impl Scope {
    pub fn within(distance: f64) -> Self {
        Self { limit: Cell::new(distance), motion: None }
    }

    fn distance<T: Real>(&self) -> T {
        let distance = self.motion.map_or(self.limit.get(), |(displacement, margin)| {
            margin + length(&displacement) * self.limit.get()
        });
        // A distance that is just over the limit can round down to it.
        round_up(distance * (1.0 + 256.0 * T::widen(T::EPSILON)))
    }

    /// Visits the leaves that can be in scope of `piece`, which is on side `side` of the pair.
    fn leaves<T: Real>(
        &self,
        tree: &Bvh<T>,
        locator: &Locator,
        piece: &Piece,
        side: usize,
        mut visit: impl FnMut(usize) -> Flow,
    ) -> Flow {
        let shadow = locator.shadow(piece);
        if let Some((displacement, margin)) = self
            .motion
            .filter(|(displacement, _)| shadow.bounds.is_finite() && is_moderate(sum_norm(displacement)))
        {
            let (center, half) = (
                shadow.bounds.min.coords * 0.5 + shadow.bounds.max.coords * 0.5,
                (shadow.bounds.max - shadow.bounds.min) * 0.5,
            );
            let direction = locator.axes.to_local(&displacement) * if side == 0 { 1.0 } else { -1.0 };
            let thickness = half
                .add_scalar(margin + tolerance::PLACEMENT * f64::EPSILON * sum_norm(&direction))
                * (1.0 + 256.0 * T::widen(T::EPSILON));
            return tree.cast_thick_ray(&center, &direction, &thickness, self.limit.get(), |leaf| {
                visit(leaf.index()).map_continue(|()| self.limit.get())
            });
        }
        let visit = |leaf: LeafId| visit(leaf.index()).map_continue(|()| self.distance::<T>());
        if shadow.is_slender() {
            tree.nearest_by(
                |bounds| {
                    round_down(shadow.distance(&Bounds::new(
                        widen(&bounds.min.coords).into(),
                        widen(&bounds.max.coords).into(),
                    )))
                },
                self.distance(),
                visit,
            )
        } else {
            tree.nearest(&round_outward(&shadow.bounds), self.distance(), visit)
        }
    }

    /// Opens compounds, and visits the pairs in which each side is a mesh or convex.
    pub fn atoms<T: Real>(
        &self,
        members: [Member<T>; 2],
        visit: &mut dyn FnMut([Member<T>; 2]) -> Flow,
    ) -> Flow {
        let opened = (0..2).find_map(|side| {
            if let ShapeRef::Compound(compound) = members[side].shape { Some((side, compound)) } else { None }
        });
        let Some((side, compound)) = opened else { return visit(members) };
        let frame = Frame { pose: &compound.placement, parent: members[side].frame };
        let locator = Locator::new(&frame, compound.geometry.reach);
        let search = |other: &Piece| {
            self.leaves(&compound.geometry.tree, &locator, other, 1 - side, |index| {
                let mut members = members;
                members[side] = members[side].child(compound, &frame, index);
                self.atoms(members, visit)
            })
        };
        members[1 - side].with_envelope(search).unwrap_or(Continue(()))
    }

    /// Opens the meshes of a pair of atoms, and visits the pairs of convex pieces.
    pub fn pieces<T: Real>(
        &self,
        atoms: [Member<T>; 2],
        visit: &mut dyn FnMut([Side<T>; 2]) -> Flow,
    ) -> Flow {
        let convex = atoms.map(|atom| atom.shape.piece().map(|piece| Piece { frame: atom.frame, ..piece }));
        let whole = |side: usize, piece| Side { piece, part: atoms[side].part(), triangle: None };
        match (&atoms.map(|atom| atom.mesh()), &convex) {
            ([Some(a), Some(b)], _) => self.triangle_pairs(a, b, visit),
            ([Some(mesh), None], [_, Some(piece)]) | ([None, Some(mesh)], [Some(piece), _]) => {
                let side = usize::from(convex[1].is_some());
                self.leaves(&mesh.mesh.geometry.tree, &mesh.locator, piece, side, |index| {
                    let (own, other) = (mesh.piece(index), whole(side, piece));
                    let triangle =
                        Side { piece: &own, part: mesh.part(index), triangle: Some((mesh, index)) };
                    visit(if side == 0 { [other, triangle] } else { [triangle, other] })
                })
            }
            (_, [Some(a), Some(b)]) => visit([whole(0, a), whole(1, b)]),
            _ => Continue(()),
        }
    }

    fn triangle_pairs<T: Real>(
        &self,
        a: &MeshView<T>,
        b: &MeshView<T>,
        visit: &mut dyn FnMut([Side<T>; 2]) -> Flow,
    ) -> Flow {
        let Placement { axes, offset, error } = a.locator.relative_placement(&b.locator);
        let are_apart = |i: usize, j: usize| {
            let ([origin, a1, a2], start) = (a.corners(i), offset - a.corners(i)[0]);
            let (first, second) =
                ([a1 - origin, a2 - origin], b.corners(j).map(|corner| axes.to_world(&corner) + start));
            let size = first.iter().chain(&second).map(sum_norm).sum::<f64>() + error;
            is_moderate(size)
                && triangles::triangle_triangle(&first, &second, size, error).verdict()
                    == geom_exact::Verdict::Apart
        };
        let between_trees =
            Placement { axes, offset: a.locator.pivot + offset - axes.to_world(&b.locator.pivot), error };
        a.mesh.geometry.tree.nearest_pairs(&b.mesh.geometry.tree, &between_trees, self.distance(), |i, j| {
            let (i, j) = (i.index(), j.index());
            if !(self.distance::<T>().is_zero() && are_apart(i, j)) {
                let (first, second) = (a.piece(i), b.piece(j));
                visit([
                    Side { piece: &first, part: a.part(i), triangle: Some((a, i)) },
                    Side { piece: &second, part: b.part(j), triangle: Some((b, j)) },
                ])?;
            }
            Continue(self.distance())
        })
    }
}
