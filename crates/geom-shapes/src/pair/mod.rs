//! Any two convex pieces, placed in one frame.

mod advance;
mod box_gap;
mod cast;
mod clip;
mod closed_forms;
mod feature;
mod flats;
mod form;
mod locator;
mod measure;
mod meets;
mod patch;
mod space;
mod stroke;
#[cfg(test)]
mod tests;

pub(crate) use cast::cast_ray;
pub(crate) use closed_forms::point_box;
pub(crate) use form::Cuboid;
pub(crate) use locator::Locator;
pub(crate) use patch::Patch;
pub(crate) use space::{bounds, inner_point, support_point};
pub(crate) use stroke::Stroke;

use crate::base::*;
use crate::piece::Piece;
use form::Form;
use geom_gjk::{Difference, Vertex};
use space::{Site, Space};

/// Two pieces in rank order, so that swapping the arguments only flips the result.
pub(crate) struct Pair<'a> {
    pieces: [&'a Piece<'a>; 2],
    a: Form<'a>,
    b: Form<'a>,
    radii: [f64; 2],
    /// How near counts as touching: zero for exact shapes.
    touch: f64,
    space: Space,
    is_swapped: bool,
    /// Whether a sweep has moved a form away from its piece.
    has_moved: bool,
}

impl<'a> Pair<'a> {
    pub fn new(a: &'a Piece<'a>, b: &'a Piece<'a>) -> Self {
        Self::with_room(a, b, 0.0)
    }

    /// A pair in which a shape may move by `room`, in the 1-norm.
    #[inline(always)]
    fn with_room(a: &'a Piece<'a>, b: &'a Piece<'a>, room: f64) -> Self {
        let sites = [Site::of(a), Site::of(b)];
        let key = |site: &Site| (site.anchor.x, site.anchor.y, site.anchor.z, site.reach);
        let is_swapped = match a.core.rank().cmp(&b.core.rank()) {
            core::cmp::Ordering::Equal if sites[0].anchor.x != sites[1].anchor.x => {
                sites[0].anchor.x > sites[1].anchor.x
            }
            core::cmp::Ordering::Equal => key(&sites[0]) > key(&sites[1]),
            ordering => ordering.is_gt(),
        };
        let (first, second) = (usize::from(is_swapped), usize::from(!is_swapped));
        let (a, b, site_a, site_b) = ([a, b][first], [a, b][second], &sites[first], &sites[second]);
        let space = Space::new(site_a, site_b, room);
        let scaled_radius = |piece: &Piece| piece.radii[0] * space.scale + piece.radii[1] * space.scale;
        Self {
            pieces: [a, b],
            a: space.place(a, site_a),
            b: space.place(b, site_b),
            radii: [scaled_radius(a), scaled_radius(b)],
            touch: space.touch(a, site_a) + space.touch(b, site_b),
            space,
            is_swapped,
            has_moved: false,
        }
    }

    #[inline(always)]
    fn radius(&self) -> f64 {
        self.radii[0] + self.radii[1]
    }

    #[inline(always)]
    fn is_curved(&self) -> bool {
        self.pieces[0].core.is_curved() || self.pieces[1].core.is_curved()
    }

    /// The accuracy that an iteration aims for.
    #[inline(always)]
    fn tolerance(&self) -> f64 {
        tolerance::CONVERGED * f64::EPSILON * self.space.size + self.touch
    }

    /// How far a gap in the world can be from the truth, at worst.
    pub fn noise(&self) -> f64 {
        8.0 * self.tolerance() / self.space.scale
    }

    fn exact(&self, a_to_b: V) -> crate::exact::convex::Query<'_> {
        crate::exact::convex::Query { pieces: self.pieces, origin: self.space.origin, a_to_b }
    }
}

impl Difference for Pair<'_> {
    #[inline]
    fn support(&self, direction: &V) -> Vertex {
        let on_a = self.a.support(direction);
        Vertex { point: on_a - self.b.support(&-direction), on_a }
    }
}
