//! The contacts of a convex body that rests on open ground, which is what most contacts with a mesh are.
//!
//! The rules are those of `touch`, but the body is placed once and the neighbours are at hand. A normal that the ground
//! does not have becomes the facet's own. Whatever would need more, such as a wall, a ledge or a deep contact, makes it
//! give up, and the general way starts afresh.

use super::approach::{Approach, OwnContact};
use super::ground::{Cover, Ground};
use super::side::LEVEL;
use super::touch::{Scope, Want};
use crate::parts::name::PartName;
use crate::parts::node::{Node, Sheet};
use crate::parts::triangles::Triangles;
use geom_convex::manifold::{RawManifold, rounds_within};
use geom_convex::pair::Pair;
use geom_convex::region::{LocalBody, QueryRegion};
use geom_convex::tolerance::FACE_BIAS;
use geom_convex::{ConvexPiece, Proximity};
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};
use smallvec::SmallVec;

/// All normals must be within this cosine, 30°, of the deepest contact's.
const GENTLE: f64 = 0.866;
/// A point may be this share of the way that the body's middle is above a facet below it.
const SHALLOW: f64 = 0.5;
/// The way out of two facets at an angle is longer than their depth by about this share of one less its cosine.
const JOINT_EXCESS: f64 = 0.25;

/// Reports the manifolds of a surface and a body, or if only points are wanted, their deepest contact. It reports nothing
/// if they are not within the margin, and also if it gives up, which is `None`.
#[inline]
pub(super) fn contacts<T: Real>(
    nodes: [&Node<T>; 2],
    scope: Scope<T>,
    report: &mut dyn FnMut(&RawManifold, [PartName; 2]),
) -> Option<()> {
    let [Node::Branch(mesh), Node::Leaf(leaf)] = nodes else { return None };
    let sheet = mesh.sheet().filter(|sheet| !sheet.facets.is_solid() && !leaf.piece.is_thin())?;
    let named =
        &mut |manifold: &RawManifold, facet: usize| report(manifold, [mesh.part(facet as u64), leaf.part]);
    match mesh.parts.triangles() {
        Some(tree) => on_triangles(tree, sheet, &leaf.piece, scope, named),
        None => on_triangles(mesh.parts.grid()?, sheet, &leaf.piece, scope, named),
    }
}

#[inline]
fn on_triangles<T: Real>(
    triangles: &impl Triangles<Scalar = T>,
    sheet: Sheet,
    piece: &ConvexPiece,
    scope: Scope<T>,
    mut report: impl FnMut(&RawManifold, usize),
) -> Option<()> {
    let region = QueryRegion::new(sheet.frame, piece);
    let body = LocalBody::new(piece, &region, sheet.frame)?;
    let bounds = triangles.extent();
    if !((bounds.max - bounds.min).norm() > body.diagonal()) {
        return None;
    }
    let mut ground = Ground::new(triangles, &body);
    ground.gather(&region, T::widen(scope.margin))?;

    let mut rest = Rest::new(&body, &ground, scope, sheet.is_one_sided);
    rest.find_supports()?;
    let Some(deepest) = rest.settle()? else { return Some(()) };
    let shown = if scope.want == Want::Patches { 0..rest.supports.len() } else { deepest..deepest + 1 };
    for Support { approach, contact, patch, .. } in &mut rest.supports[shown] {
        let mut single = RawManifold::Single(*contact);
        let manifold = patch.as_mut().unwrap_or(&mut single);
        body.move_to_world(manifold);
        report(manifold, rest.approaches[*approach].facet.triangle.index());
    }
    Some(())
}

/// The contact of the body with one facet.
struct Support {
    /// Its place among the approaches.
    approach: usize,
    contact: Proximity,
    /// `None` if it is the contact's one point, or no patches were asked for.
    patch: Option<RawManifold>,
    /// Whether the whole shapes are known to be that deep.
    is_firm: bool,
}

struct Rest<'a, 'g, T: Real, G: Triangles> {
    body: &'a LocalBody<'a>,
    ground: &'a Ground<'g, G>,
    scope: Scope<T>,
    is_one_sided: bool,
    /// No distance beyond this can count as within the margin.
    reach: f64,
    /// Depth that a contact may have beyond what is proven.
    slack: f64,
    approaches: SmallVec<[Approach<'a>; 32]>,
    supports: SmallVec<[Support; 8]>,
    /// The least distance of a facet and the body alone, and that of a firm support.
    nearest: f64,
    deepest_firm: f64,
}

impl<'a, 'g, T: Real, G: Triangles<Scalar = T>> Rest<'a, 'g, T, G> {
    #[inline(always)]
    fn new(body: &'a LocalBody<'a>, ground: &'a Ground<'g, G>, scope: Scope<T>, is_one_sided: bool) -> Self {
        Self {
            body,
            ground,
            scope,
            is_one_sided,
            reach: T::widen(scope.margin) * (1.0 + T::widen(T::EPSILON)) + body.doubt(),
            slack: FACE_BIAS * body.diagonal(),
            approaches: SmallVec::new(),
            supports: SmallVec::new(),
            nearest: f64::INFINITY,
            deepest_firm: f64::INFINITY,
        }
    }

    fn find_supports(&mut self) -> Option<()> {
        for facet in &self.ground.facets {
            let approach = Approach::new(facet, self.body)?;
            if approach.gap <= self.reach {
                self.approaches.push(approach);
            }
        }
        // These are cheap, and then spare most of the others if only the deepest is wanted.
        for place in 0..self.approaches.len() {
            if self.approaches[place].is_over_face && self.is_needed(place) {
                self.add_over_face(place)?;
            }
        }
        for place in 0..self.approaches.len() {
            if !self.approaches[place].is_over_face && self.is_needed(place) {
                self.add_beside_face(place);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn is_needed(&self, place: usize) -> bool {
        self.scope.want == Want::Patches || self.approaches[place].gap < self.deepest_firm - self.body.doubt()
    }

    fn add_over_face(&mut self, place: usize) -> Option<()> {
        let approach = &self.approaches[place];
        let corners = &approach.facet.corners;
        let contact = approach.at_face(self.body);
        let is_core_sunk = contact.distance + self.body.radius < -self.body.doubt();
        if is_core_sunk
            && !(self.is_covered(approach, &contact)
                && self.body.with_pair(corners, |pair| pair.surely_intersects()))
        {
            return None;
        }
        self.nearest = lesser(contact.distance, self.nearest);
        self.add_firm(place, contact, RawManifold::through);
        Some(())
    }

    fn add_beside_face(&mut self, place: usize) {
        let approach @ Approach { facet, face, .. } = &self.approaches[place];
        let within = if self.scope.want == Want::Patches { self.reach } else { self.limit() };
        let Some(OwnContact { contact: own, between }) = approach.own_contact(self.body, within) else {
            return;
        };
        self.nearest = lesser(own.distance, self.nearest);
        if !rounds_within(own.distance, self.scope.margin) {
            return;
        }
        if own.normal.cross(face).norm_squared() <= LEVEL * LEVEL {
            self.add_firm(place, own, RawManifold::through);
        } else if !self.ground.is_obstructed(facet, &own.on_a, between, &own.normal) {
            self.add_firm(place, own, RawManifold::around);
        } else if self.may_claim()
            && !approach.is_aside(self.body, self.reach, self.slack)
            && let Some(patch) = self.body.with_pair(&facet.corners, |pair| self.scope.along(pair, face))
        {
            let contact = patch.deepest();
            let patch = (self.scope.want == Want::Patches).then_some(patch);
            self.supports.push(Support { approach: place, contact, patch, is_firm: false });
        }
    }

    /// How near a facet must be to matter to the deepest contact. Among those that the core meets, none can be told apart.
    fn limit(&self) -> f64 {
        lesser(greater(self.deepest_firm, -self.body.radius) + self.body.doubt(), self.reach)
    }

    /// A ball has no point over a facet but its lowest. Nor is a core that is clear of the ground deeper along a face than
    /// it is.
    fn may_claim(&self) -> bool {
        let is_core_clear = self.nearest + self.body.radius > 0.0;
        !self.body.is_ball() && (self.scope.want == Want::Patches || !is_core_clear)
    }

    #[inline(always)]
    fn add_firm(
        &mut self,
        place: usize,
        contact: Proximity,
        patch_of: fn(&Pair, &Proximity, T) -> RawManifold,
    ) {
        if !rounds_within(contact.distance, self.scope.margin) {
            return;
        }
        let corners = &self.approaches[place].facet.corners;
        let has_patch = self.scope.want == Want::Patches && !self.body.is_ball();
        let patch = has_patch
            .then(|| self.body.with_pair(corners, |pair| patch_of(pair, &contact, self.scope.margin)));
        self.deepest_firm = lesser(contact.distance, self.deepest_firm);
        self.supports.push(Support { approach: place, contact, patch, is_firm: true });
    }

    /// Whether the whole shapes are as deep as a contact along a facet's normal. They are if the line from its point to
    /// the body's middle passes through the surface after any shorter translation.
    fn is_covered(&self, approach: &Approach, contact: &Proximity) -> bool {
        let Approach { facet, face, .. } = approach;
        let depth = -contact.distance;
        let height = (self.body.middle - contact.on_a).dot(face);
        if !(self.body.radius == 0.0 && depth <= SHALLOW * height) {
            return false;
        }
        let crossing = contact.on_b + (self.body.middle - contact.on_b) * (depth / (depth + height));
        let radius = depth + (crossing - contact.on_a).norm();
        // The general way would give the depth of the way out of them all, which must be much the same.
        let adds_little = |other: &Approach| {
            other.gap > 0.0 || JOINT_EXCESS * depth * (1.0 - other.face.dot(face)) <= self.slack
        };
        let cover = self.ground.cover(facet, face, &crossing, radius, 1.0 - self.slack / depth);
        cover.is_some_and(|cover| cover == Cover::Own || self.approaches.iter().all(adds_little))
    }

    /// Proves the supports, and gives the place of the deepest, if the shapes are within the margin.
    fn settle(&mut self) -> Option<Option<usize>> {
        if self.nearest > self.reach {
            return Some(None);
        }
        let doubt = self.body.doubt();
        let clear_of_margin = T::widen(self.scope.margin) * (1.0 - T::widen(T::EPSILON)) - doubt;
        if !(self.nearest < clear_of_margin && self.nearest.abs() > doubt) {
            return None;
        }
        for place in 0..self.supports.len() {
            let Support { approach, contact, is_firm, .. } = &self.supports[place];
            if *is_firm {
                continue;
            }
            if contact.distance < 0.0 && self.nearest > 0.0 {
                return None;
            }
            if contact.distance < self.deepest_firm - self.slack {
                self.deepest_firm =
                    self.is_covered(&self.approaches[*approach], contact).then_some(contact.distance)?;
                self.supports[place].is_firm = true;
            }
        }
        let firm = self.supports.iter().enumerate().filter(|(_, support)| support.is_firm);
        let rank = |support: &Support| {
            (support.contact.distance, self.approaches[support.approach].facet.triangle.index())
        };
        let (place, deepest) = firm.reduce(|a, b| if rank(b.1) < rank(a.1) { b } else { a })?;
        let is_proven = self.nearest >= self.deepest_firm - self.slack
            && (self.nearest < 0.0) == (self.deepest_firm < 0.0);
        let up = deepest.contact.normal;
        (is_proven && self.supports.iter().all(|support| self.is_gentle(support, &up))).then_some(Some(place))
    }

    fn is_gentle(&self, Support { approach, contact, .. }: &Support, up: &V) -> bool {
        let approach = &self.approaches[*approach];
        contact.normal.dot(up) >= GENTLE
            && contact.normal.dot(&approach.face) >= GENTLE
            && (approach.is_at_front || !self.is_one_sided)
    }
}
