//! A shape, or a part of one, as a walk meets it: under the poses around it, and with its part number.

use super::answer::PartProximity;
use super::name::PartName;
use super::region::Flow;
use super::view::{Facets, Parts, View};
use core::ops::ControlFlow::Continue;
use geom_convex::pair::Pair;
use geom_convex::region::LocalFrame;
use geom_convex::{ConvexPiece, PoseChain, Proximity};
use geom_core::internal::V;
use geom_core::{Part, Real};

/// Never the empty set.
#[allow(clippy::large_enum_variant, reason = "nodes live on the stack, and are passed by reference")]
pub enum Node<'a, T: Real> {
    Leaf(Leaf<'a>),
    Branch(Branch<'a, T>),
}

/// A convex piece.
pub struct Leaf<'a> {
    pub piece: ConvexPiece<'a>,
    pub part: PartName,
    /// Where it belongs, if it is a facet.
    facet: Option<(Sheet<'a>, usize)>,
}

impl<'a> Leaf<'a> {
    /// The surface that it is a facet of.
    pub fn sheet(&self) -> Option<Sheet<'a>> {
        self.facet.map(|(sheet, _)| sheet)
    }

    /// The normal at its front, if it is a facet with an area.
    pub fn face_normal(&self) -> Option<V> {
        self.facet.and_then(|(sheet, facet)| sheet.facets.face_normal(sheet.frame, facet))
    }

    /// Whether it is a one-sided facet, and an outward normal is turned to its back by more than a sine. Under a sharp
    /// valley, a normal that points down can yet be at the `front` of one side.
    pub fn is_behind(&self, front: impl FnOnce() -> Option<V>, outward: &V, sine: f64) -> bool {
        self.sheet().is_some_and(|sheet| sheet.is_one_sided)
            && [front(), self.up()].iter().flatten().any(|up| up.dot(outward) < -sine)
    }

    /// Which way is up, if it is a facet of a surface that knows.
    pub fn up(&self) -> Option<V> {
        self.sheet().and_then(|sheet| sheet.facets.up(sheet.frame))
    }
}

/// A shape made of parts.
pub struct Branch<'a, T: Real> {
    pub parts: &'a dyn Parts<T>,
    pub frame: LocalFrame<'a>,
    facets: Option<&'a dyn Facets>,
    is_one_sided: bool,
    /// Where its first piece is in the outermost shape, unless it is that shape.
    first: Option<Part>,
}

/// A surface in its frame.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub facets: &'a dyn Facets,
    pub frame: &'a LocalFrame<'a>,
    pub is_one_sided: bool,
}

impl<'a, T: Real> Node<'a, T> {
    /// A whole shape, which a turning sweep may have put under `chain`.
    #[inline]
    pub fn root(view: View<'a, T>, chain: Option<&'a PoseChain<'a>>) -> Option<Self> {
        match view {
            View::Empty => None,
            View::Convex(piece) => {
                Some(Self::Leaf(Leaf { piece: piece.under(chain), part: PartName::default(), facet: None }))
            }
            View::Parts(parts) => Some(Self::Branch(Branch::new(parts, chain, None))),
        }
    }

    /// Two whole shapes, unless one is empty.
    #[inline]
    pub fn roots([a, b]: [View<'a, T>; 2]) -> Option<[Self; 2]> {
        Some([Self::root(a, None)?, Self::root(b, None)?])
    }

    #[inline]
    pub fn branch(&self) -> Option<&Branch<'a, T>> {
        match self {
            Self::Leaf(_) => None,
            Self::Branch(branch) => Some(branch),
        }
    }

    /// Lends the piece that results name as `part`.
    fn with_leaf(&self, part: PartName, visit: &mut dyn FnMut(&Leaf)) {
        let branch = match self {
            Self::Leaf(leaf) => return visit(leaf),
            Self::Branch(branch) => branch,
        };
        let _ = branch.with_child(branch.key_of(part), |child| {
            child.with_leaf(part, visit);
            Continue(())
        });
    }

    /// The piece, or a box around the parts.
    #[inline]
    pub fn envelope(&self) -> ConvexPiece<'_> {
        match self {
            Self::Leaf(leaf) => leaf.piece,
            Self::Branch(branch) => branch.parts.envelope(&branch.frame.chain),
        }
    }
}

impl<'a, T: Real> Branch<'a, T> {
    #[inline]
    pub fn new(parts: &'a dyn Parts<T>, parent: Option<&'a PoseChain<'a>>, first: Option<Part>) -> Self {
        let frame = LocalFrame::new(PoseChain { pose: parts.pose(), parent }, parts.reach());
        Self { parts, frame, facets: parts.facets(), is_one_sided: parts.is_one_sided(), first }
    }

    /// The branch as one surface, if it is that.
    #[inline]
    pub fn sheet(&self) -> Option<Sheet<'_>> {
        self.facets.map(|facets| Sheet { facets, frame: &self.frame, is_one_sided: self.is_one_sided })
    }

    /// The name of a part, or of the first piece in it.
    #[inline]
    pub fn part(&self, key: u64) -> PartName {
        match self.first {
            None => PartName::outermost(key),
            Some(first) => {
                PartName { part: Part::new(first.index, first.inner + self.parts.pieces_before(key)), key }
            }
        }
    }

    /// The inverse of [`part`](Self::part): which part holds a piece.
    pub(super) fn key_of(&self, PartName { part, key }: PartName) -> u64 {
        let Some(count) = self.parts.part_count() else { return key };
        let Some(first) = self.first else { return part.index.into() };
        let piece = part.inner - first.inner;
        let mut range = 0..count;
        while range.len() > 1 {
            let middle = range.start.midpoint(range.end);
            if self.parts.pieces_before(middle.into()) <= piece {
                range.start = middle
            } else {
                range.end = middle
            }
        }
        range.start.into()
    }

    /// Visits a part whose view is at hand.
    #[inline(always)]
    fn visit_child(&self, key: u64, view: &View<T>, visit: impl FnOnce(&Node<T>) -> Flow) -> Flow {
        let chain = Some(&self.frame.chain);
        let part = self.part(key);
        match *view {
            View::Empty => Continue(()),
            View::Convex(piece) => {
                let facet = self.sheet().map(|sheet| (sheet, key as usize));
                visit(&Node::Leaf(Leaf { piece: piece.under(chain), part, facet }))
            }
            View::Parts(parts) => visit(&Node::Branch(Branch::new(parts, chain, Some(part.part)))),
        }
    }

    /// Lends a part.
    #[inline(always)]
    pub fn with_child(&self, key: u64, mut visit: impl FnMut(&Node<T>) -> Flow) -> Flow {
        self.parts.with_part(key, &mut |view| self.visit_child(key, &view, &mut visit))
    }
}

/// Two pieces that a walk has reached, in the order of the arguments.
#[derive(Clone, Copy)]
pub struct Leaves<'a>(pub [&'a Leaf<'a>; 2]);

/// Lends two pieces again, which a walk of the same whole shapes has named.
pub fn with_leaves<T: Real>(nodes: [&Node<T>; 2], parts: [PartName; 2], mut visit: impl FnMut(Leaves)) {
    nodes[0].with_leaf(parts[0], &mut |a| nodes[1].with_leaf(parts[1], &mut |b| visit(Leaves([a, b]))));
}

/// Lends the piece that a result names, unless there is none, or it is a sparse part inside a compound.
pub fn with_named_piece<T: Real>(node: &Node<T>, part: Part, visit: &mut dyn FnMut(&ConvexPiece)) {
    let branch = match node {
        Node::Leaf(leaf) if leaf.part.part == part => return visit(&leaf.piece),
        Node::Leaf(_) => return,
        Node::Branch(branch) => branch,
    };
    let is_listed = match (branch.parts.part_count(), branch.first) {
        (Some(count), None) => part.index < count,
        (Some(_), Some(_)) => true,
        (None, first) => first.is_none() && branch.parts.cells().is_none(),
    };
    if is_listed {
        let _ = branch.with_child(branch.key_of(PartName { part, key: part.id() }), |child| {
            with_named_piece(child, part, visit);
            Continue(())
        });
    }
}

impl<'a> Leaves<'a> {
    #[inline(always)]
    pub fn pair(self) -> Pair<'a> {
        Pair::new(&self.0[0].piece, &self.0[1].piece)
    }

    #[inline(always)]
    pub fn parts(self) -> [PartName; 2] {
        [self.0[0].part, self.0[1].part]
    }

    /// Whether a normal, from the first piece to the second, is at the back of a one-sided facet.
    pub fn is_at_a_back(self, normal: &V) -> bool {
        /// A normal that is turned less than this sine towards the back is at the rim.
        const AT_RIM: f64 = 1e-3;
        let is_behind =
            |(leaf, sign): (&Leaf, f64)| leaf.is_behind(|| leaf.face_normal(), &(normal * sign), AT_RIM);
        self.0.into_iter().zip([1.0, -1.0]).any(is_behind)
    }

    #[inline(always)]
    pub fn named(self, proximity: Proximity) -> PartProximity {
        PartProximity { proximity, parts: self.parts() }
    }

    #[inline(always)]
    pub fn pieces(self) -> [&'a ConvexPiece<'a>; 2] {
        [&self.0[0].piece, &self.0[1].piece]
    }
}
