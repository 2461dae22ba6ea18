//! A body that is inside a solid surface, where no facet need touch it.

use super::answer::{CommonPoint, FacetAnswer, PartProximity};
use super::node::{Branch, Leaf, Node, Sheet};
use core::ops::ControlFlow::{Break, Continue};
use geom_convex::pair::agreeing;
use geom_convex::placed::{inner_point, support_point, with_any_point};
use geom_convex::{ConvexPiece, Proximity};
use geom_core::Real;

/// For bodies whose surfaces are apart, whether one has some of the other inside it.
pub fn is_enclosed<T: Real>(bodies: [&Node<T>; 2]) -> bool {
    with_enclosure(bodies, is_inside, |_| ()).is_some()
}

/// The same, with a point that is in both.
pub fn enclosed_point<T: Real>(bodies: [&Node<T>; 2]) -> Option<CommonPoint> {
    with_enclosure(bodies, is_inside, |enclosure| {
        Some(CommonPoint { point: inner_point(&enclosure.inner.piece), parts: enclosure.expulsion()?.parts })
    })?
}

/// The same, with the contact that pushes one piece of it out.
pub fn expulsion<T: Real>(bodies: [&Node<T>; 2]) -> Option<PartProximity> {
    with_enclosure(bodies, is_inside, |enclosure| enclosure.expulsion())?
}

/// The same for bodies whose surfaces meet. A piece then counts as inside if its middle is.
pub fn expulsion_of_middle<T: Real>(bodies: [&Node<T>; 2]) -> Option<PartProximity> {
    with_enclosure(bodies, has_middle_inside, |enclosure| enclosure.expulsion())?
}

/// A piece inside a solid.
struct Enclosure<'a, T: Real> {
    solid: &'a Branch<'a, T>,
    sheet: Sheet<'a>,
    is_solid_first: bool,
    inner: &'a Leaf<'a>,
}

impl<T: Real> Enclosure<'_, T> {
    /// The contact that pushes the piece out through the surface nearest to its middle.
    fn expulsion(&self) -> Option<PartProximity> {
        let piece = &self.inner.piece;
        let FacetAnswer { facet, answer: exit } =
            self.sheet.facets.signed_proximity(self.sheet.frame, &inner_point(piece))?;
        let normal = -exit.normal;
        let on_b = support_point(piece, &-normal);
        let distance = agreeing((on_b - exit.on_b).dot(&normal), true);
        let found = PartProximity {
            proximity: Proximity { distance, normal, on_a: on_b - normal * distance, on_b },
            parts: [self.solid.part(facet as u64), self.inner.part],
        };
        Some(if self.is_solid_first { found } else { found.flipped() })
    }
}

/// Calls `work` for the first piece of either body that is found inside the other.
fn with_enclosure<T: Real, R>(
    bodies: [&Node<T>; 2],
    is_inside: fn(Sheet, &ConvexPiece) -> bool,
    work: impl Fn(Enclosure<T>) -> R,
) -> Option<R> {
    (0..2).find_map(|side| {
        let solid = bodies[side].branch()?;
        let sheet = solid.sheet().filter(|sheet| sheet.facets.is_solid())?;
        let if_inside = |inner: &Leaf| {
            is_inside(sheet, &inner.piece)
                .then(|| work(Enclosure { solid, sheet, is_solid_first: side == 0, inner }))
        };
        match bodies[1 - side] {
            Node::Leaf(leaf) => if_inside(leaf),
            Node::Branch(other) => {
                let mut found = None;
                let _ = other.sheet()?.facets.seeds(&other.frame, &bodies[side].envelope(), &mut |seed| {
                    other.with_child(seed as u64, |facet| {
                        if let Node::Leaf(leaf) = facet {
                            found = if_inside(leaf);
                        }
                        if found.is_some() { Break(()) } else { Continue(()) }
                    })
                });
                found
            }
        }
    })
}

/// Any one point tells whether a connected body is inside, if the surfaces are apart.
fn is_inside(sheet: Sheet, piece: &ConvexPiece) -> bool {
    piece.core.is_bounded() && with_any_point(piece, |point| sheet.facets.encloses(sheet.frame, point))
}

fn has_middle_inside(sheet: Sheet, piece: &ConvexPiece) -> bool {
    let exit = || sheet.facets.signed_proximity(sheet.frame, &inner_point(piece));
    piece.core.is_bounded() && exit().is_some_and(|exit| exit.answer.distance < 0.0)
}
