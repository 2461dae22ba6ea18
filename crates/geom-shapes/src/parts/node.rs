//! A shape, or a part of one, as a walk meets it: under the poses around it, and with its part number.

use super::answer::PartProximity;
use super::view::{FacetContact, Facets, Flow, Parts, View};
use core::ops::ControlFlow::Continue;
use geom_convex::pair::Pair;
use geom_convex::region::LocalFrame;
use geom_convex::{ConvexPiece, Core, PoseChain, Proximity};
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
    pub part: Part,
    /// Where it belongs, if it is a facet.
    facet: Option<(Sheet<'a>, usize)>,
}

/// A shape made of parts.
pub struct Branch<'a, T: Real> {
    pub parts: &'a dyn Parts<T>,
    pub frame: LocalFrame<'a>,
    facets: Option<&'a dyn Facets>,
    /// Where its first piece is in the outermost shape, unless it is that shape.
    first: Option<Part>,
}

/// A surface in its frame.
#[derive(Clone, Copy)]
pub struct Sheet<'a> {
    pub facets: &'a dyn Facets,
    pub frame: &'a LocalFrame<'a>,
}

impl<'a, T: Real> Node<'a, T> {
    /// A whole shape, which a turning sweep may have put under `chain`.
    #[inline]
    pub fn root(view: View<'a, T>, chain: Option<&'a PoseChain<'a>>) -> Option<Self> {
        match view {
            View::Empty => None,
            View::Convex(piece) => {
                Some(Self::Leaf(Leaf { piece: piece.under(chain), part: Part::default(), facet: None }))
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

    /// The piece, or a box around the parts.
    #[inline]
    pub fn envelope(&self) -> ConvexPiece<'_> {
        match self {
            Self::Leaf(leaf) => leaf.piece,
            Self::Branch(branch) => branch.parts.envelope(&branch.frame.chain),
        }
    }
}

/// Whether two nodes are to be taken the other way round, so that ties break alike in both orders.
pub fn are_reversed<T: Real>(nodes: [&Node<T>; 2]) -> bool {
    let [Node::Branch(a), Node::Branch(b)] = nodes else { return false };
    let key = |branch: &Branch<T>| (<[f64; 3]>::from(branch.parts.pose().anchor), branch.parts.part_count());
    key(a) > key(b)
}

impl<'a, T: Real> Branch<'a, T> {
    #[inline]
    pub fn new(parts: &'a dyn Parts<T>, parent: Option<&'a PoseChain<'a>>, first: Option<Part>) -> Self {
        let frame = LocalFrame::new(PoseChain { pose: parts.pose(), parent }, parts.reach());
        Self { parts, frame, facets: parts.facets(), first }
    }

    /// The branch as one surface, if it is that.
    #[inline]
    pub fn sheet(&self) -> Option<Sheet<'_>> {
        self.facets.map(|facets| Sheet { facets, frame: &self.frame })
    }

    /// How results name a part, or the first piece in it.
    #[inline]
    pub fn part(&self, index: usize) -> Part {
        match self.first {
            None => Part::new(index as u32, 0),
            Some(first) => Part::new(first.index, first.inner + self.parts.pieces_before(index) as u32),
        }
    }

    /// Visits the part at `index`, whose view is at hand.
    #[inline(always)]
    pub fn visit_child(&self, index: usize, view: &View<T>, visit: impl FnOnce(&Node<T>) -> Flow) -> Flow {
        let chain = Some(&self.frame.chain);
        let part = self.part(index);
        match *view {
            View::Empty => Continue(()),
            View::Convex(piece) => {
                let facet = self.sheet().map(|sheet| (sheet, index));
                visit(&Node::Leaf(Leaf { piece: piece.under(chain), part, facet }))
            }
            View::Parts(parts) => visit(&Node::Branch(Branch::new(parts, chain, Some(part)))),
        }
    }

    /// Lends the part at `index`.
    #[inline(always)]
    pub fn with_child(&self, index: usize, mut visit: impl FnMut(&Node<T>) -> Flow) -> Flow {
        self.parts.with_part(index, &mut |view| self.visit_child(index, &view, &mut visit))
    }
}

/// Two pieces that a walk has reached, in the order of the arguments.
#[derive(Clone, Copy)]
pub struct Leaves<'a>(pub [&'a Leaf<'a>; 2]);

impl<'a> Leaves<'a> {
    #[inline(always)]
    pub fn pair(self) -> Pair<'a> {
        Pair::new(&self.0[0].piece, &self.0[1].piece)
    }

    #[inline(always)]
    pub fn parts(self) -> [Part; 2] {
        [self.0[0].part, self.0[1].part]
    }

    #[inline(always)]
    pub fn named(self, proximity: Proximity) -> PartProximity {
        PartProximity { proximity, parts: self.parts() }
    }

    fn facets(self) -> impl Iterator<Item = (Sheet<'a>, usize)> {
        self.0.into_iter().filter_map(|leaf| leaf.facet)
    }

    /// Whether either is a facet of a solid.
    pub fn bound_a_solid(self) -> bool {
        self.facets().any(|(sheet, _)| sheet.facets.is_solid())
    }

    /// Whether `normal` is the face normal of a facet among them.
    pub fn have_face_normal(self, normal: &V) -> bool {
        self.facets().any(|(sheet, facet)| sheet.facets.is_face_normal(sheet.frame, facet, normal))
    }

    /// The normal to use in place of `proximity`'s, if a facet among them has that but its surface does not.
    pub fn allowed_normal(self, proximity: &Proximity) -> Option<V> {
        // A flat has no normal but its own.
        if self.0.iter().any(|leaf| matches!(leaf.piece.core, Core::Flat { .. })) {
            return None;
        }
        (0..2).find_map(|own| {
            let (sheet, facet) = self.0[own].facet?;
            let (point, sign) = if own == 0 { (proximity.on_a, 1.0) } else { (proximity.on_b, -1.0) };
            let contact = FacetContact {
                facet,
                point,
                outward: proximity.normal * sign,
                other: &self.0[1 - own].piece,
            };
            Some(sheet.facets.allowed_normal(sheet.frame, &contact)? * sign)
        })
    }
}
