//! The contact of two pieces, once both whole shapes have had their say on its normal.

use super::neighbours::Obstruction;
use super::side::{LEVEL, Side, SideContact};
use crate::parts::answer::PartProximity;
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, Node};
use geom_convex::manifold::{RawManifold, leading_face};
use geom_convex::pair::Pair;
use geom_convex::placed::diagonal;
use geom_convex::{Core, Proximity};
use geom_core::Real;
use geom_core::internal::{V, greater, lesser};

/// The larger shape's normal holds for a point of the smaller one, unless that one goes on downhill from it more
/// steeply than this sine, 30°. Then the point is up its side, and others are below it.
const STEEP: f64 = 0.5;
/// The normal of a curved pair has half the digits of its depth. Within this sine, a clamp only corrects that.
const CURVED_NORMAL: f64 = 1e-3;

/// What is asked for.
#[derive(Clone, Copy)]
pub(super) struct Scope<T> {
    pub margin: T,
    pub want: Want,
}

impl<T: Real> Scope<T> {
    /// A patch takes what is flat or parallel in the user's precision to be so. A lone contact has a tighter bound.
    pub fn along(&self, pair: &Pair, normal: &V) -> Option<RawManifold> {
        match self.want {
            Want::Patches => RawManifold::along(pair, normal, self.margin),
            Want::Points | Want::Planes => RawManifold::along(pair, normal, T::widen(self.margin)),
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Want {
    /// Each pair's own deepest point.
    Points,
    Patches,
    /// Planes to slide on, which must be level far from the contact too.
    Planes,
}

/// How far a contact's depth can be relied on.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Standing {
    /// The two pieces have no shorter way apart, so neither have the shapes.
    Proven,
    /// It is where the whole shapes part.
    Joint,
    /// It is measured along an imposed normal, and holds only if the shapes are that deep.
    Claimed,
    /// There is no contact, though the pieces alone have one.
    Void,
}

pub(super) struct Touch {
    pub parts: [PartName; 2],
    /// That of the two pieces alone.
    pub own: Proximity,
    /// The deepest point along the normal that is allowed.
    pub contact: Proximity,
    pub standing: Standing,
    /// `None` if it is the contact's one point, or no patches were asked for.
    pub patch: Option<RawManifold>,
    /// Whether the pieces' own contact is well inside another part.
    pub is_buried: bool,
    /// For pieces that meet and are not proven: the way out through the face of each that is a facet.
    pub ways_out: [Option<WayOut>; 2],
}

/// A direction in which the second shape may get free, and how far it is behind a plane across that.
#[derive(Clone, Copy)]
pub(super) struct WayOut {
    pub direction: V,
    pub depth: f64,
}

impl Touch {
    pub fn new(PartProximity { proximity, parts }: PartProximity, standing: Standing) -> Self {
        Self {
            parts,
            own: proximity,
            contact: proximity,
            standing,
            patch: None,
            is_buried: false,
            ways_out: [None; 2],
        }
    }

    pub fn named(&self) -> PartProximity {
        PartProximity { proximity: self.contact, parts: self.parts }
    }

    /// Whether its normal is not that of the two pieces alone.
    pub fn is_joint(&self) -> bool {
        self.standing == Standing::Joint || (self.contact.normal - self.own.normal).norm() > CURVED_NORMAL
    }

    /// Whether its depth needs no more proof.
    pub fn is_firm(&self) -> bool {
        matches!(self.standing, Standing::Proven | Standing::Joint)
    }
}

/// Rules on the contacts of two shapes.
pub(super) struct Judge<'a, T: Real> {
    shapes: [&'a Node<'a, T>; 2],
    /// Which is the larger. Its normals come first, since the other slides over it.
    ground: usize,
    /// The size of the smaller.
    pub size: f64,
}

impl<'a, T: Real> Judge<'a, T> {
    pub fn new(shapes: [&'a Node<'a, T>; 2]) -> Self {
        let sizes = shapes.map(|shape| diagonal(&shape.envelope()).unwrap_or(f64::INFINITY));
        Self { shapes, ground: usize::from(sizes[1] > sizes[0]), size: lesser(sizes[0], sizes[1]) }
    }

    pub fn smaller(&self) -> &'a Node<'a, T> {
        self.shapes[1 - self.ground]
    }

    pub fn larger(&self) -> &'a Node<'a, T> {
        self.shapes[self.ground]
    }

    /// Whether the smaller shape is a one-sided mesh that lies with its back on an open surface or on cells.
    pub fn lies_on_its_back(&self, leaves: Leaves, own: &Proximity) -> bool {
        let (body, ground) = (leaves.0[1 - self.ground], leaves.0[self.ground]);
        let has_cells = || self.larger().branch().is_some_and(|branch| branch.parts.finest_cell().is_some());
        body.is_behind(|| body.face_normal(), &(own.normal * sign(1 - self.ground)), 0.0)
            && body.up().is_none()
            && ground.sheet().map_or_else(has_cells, |sheet| !sheet.facets.is_solid())
    }

    /// What becomes of the pieces' `own` contact.
    pub fn rule(&self, leaves: Leaves, pair: &Pair, own: &Proximity, scope: Scope<T>) -> Touch {
        let Scope { margin, want } = scope;
        let mut touch = Touch::new(leaves.named(*own), Standing::Proven);
        let sides = self.sides(leaves, pair, own);
        let own_patch = || {
            // A face of the other shape, which might otherwise lend its normal, is not the ground's.
            if sides.as_ref().is_some_and(|sides| sides[self.ground].is_at_face()) {
                RawManifold::through(pair, own, margin)
            } else {
                RawManifold::around(pair, own, margin)
            }
        };
        let as_it_is = |touch: Touch| match want {
            Want::Points => touch,
            Want::Patches => Touch { patch: Some(own_patch()), ..touch },
            Want::Planes => {
                // A long body that is a little askew on an edge is well behind the plane of the face. A curved one's
                // normal is too rough to tell.
                let flush = self.on_a_face(leaves, pair, own, CURVED_NORMAL);
                let is_askew = |sides: &[Side<T>; 2]| {
                    flush.distance < own.distance - sides[self.ground].rounding() - pair.doubt()
                };
                if pair.is_exact() && sides.as_ref().is_some_and(is_askew) {
                    touch
                } else {
                    Touch { contact: flush, ..touch }
                }
            }
        };
        let Some(sides) = &sides else { return as_it_is(touch) };
        let objections = sides.each_ref().map(Side::objection);
        let Some((place, objection)) = self.first_of(&objections) else { return as_it_is(touch) };
        touch.is_buried = objections.iter().flatten().any(|objection| objection.is_buried);

        let keeps_normal = self.keeps_normal(sides, place);
        let (owner, patch) = if keeps_normal {
            (self.ground, Some(own_patch()))
        } else {
            let normal = clamped(sides, place, objection, pair);
            let is_correction =
                |normal: &V| !pair.is_exact() && (normal - own.normal).norm() <= CURVED_NORMAL;
            match normal.and_then(|normal| scope.along(pair, &normal)) {
                None if normal.as_ref().is_some_and(is_correction) => return as_it_is(touch),
                patch => (place, patch),
            }
        };
        touch.patch = patch.filter(|patch| self.is_exposed(sides, owner, patch));
        touch.standing = Standing::Void;
        if let Some(patch) = &touch.patch {
            touch.contact = if keeps_normal { *own } else { patch.deepest() };
            let error = sides[owner].rounding() + LEVEL * own.distance.abs();
            let is_as_short = pair.gap_along(&touch.contact.normal) >= own.distance - error;
            let is_proven = !keeps_normal && is_as_short && touch.contact.distance <= own.distance + error;
            touch.standing = if is_proven { Standing::Proven } else { Standing::Claimed };
        }
        if own.distance <= 0.0 && !touch.is_firm() {
            touch.ways_out = [self.ground, 1 - self.ground].map(|place| way_out(&sides[place], place, pair));
        }
        touch
    }

    /// A contact along the normal of a face, if its own is within `error` of that. A measured one has fewer digits.
    pub fn on_a_face(&self, leaves: Leaves, pair: &Pair, contact: &Proximity, error: f64) -> Proximity {
        let face = |place: usize| {
            Some(leading_face(leaves.pieces()[place], &(contact.normal * sign(place)))? * sign(place))
        };
        let mut faces = [self.ground, 1 - self.ground].into_iter().filter_map(face);
        let normal = faces.find(|face| (face - contact.normal).norm() <= error);
        normal.map_or(*contact, |normal| Proximity { normal, distance: pair.gap_along(&normal), ..*contact })
    }

    /// Whether the whole shapes have a contact's own normal.
    pub fn ruling(&self, leaves: Leaves, pair: &Pair, contact: &Proximity) -> Ruling {
        let Some(sides) = self.sides(leaves, pair, contact) else { return Ruling::Stands };
        let objections = sides.each_ref().map(Side::objection);
        let upheld = self.first_of(&objections).filter(|(place, _)| !self.keeps_normal(&sides, *place));
        let Some((place, objection)) = upheld else { return Ruling::Stands };
        clamped(&sides, place, objection, pair)
            .map_or(Ruling::Refused, |normal| Ruling::Replaced { normal, place })
    }

    /// Whether a contact is on a facet that another shell of the same solid buries there.
    pub fn is_in_matter(&self, leaves: Leaves, pair: &Pair, contact: &Proximity) -> bool {
        let may_be =
            |place: usize| leaves.0[place].sheet().is_some_and(|sheet| sheet.facets.may_bury_facets());
        let is_so = |place: usize| {
            let sides = self.sides(leaves, pair, contact);
            sides.is_some_and(|sides| !sides[place].faces_out(&(contact.normal * sign(place))))
        };
        (0..2).any(|place| may_be(place) && is_so(place))
    }

    /// `None` if the pair has no other normal than its own, or its numbers are extreme.
    fn sides<'s>(&'s self, leaves: Leaves<'s>, pair: &Pair, own: &Proximity) -> Option<[Side<'s, T>; 2]> {
        let has_half_space =
            leaves.pieces().iter().any(|piece| matches!(piece.core, Core::Flat { is_solid: true, .. }));
        let side = |place: usize, point: V| {
            let contact =
                SideContact { point, outward: own.normal * sign(place), is_touching: own.distance <= 0.0 };
            Side::new(self.shapes[place], leaves.0[place], contact, pair.noise())
        };
        (pair.is_ordinary() && !has_half_space).then(|| [side(0, own.on_a), side(1, own.on_b)])
    }

    /// Whether a normal stands though the shape at `objector` does not have it: it is that of a face of the ground.
    fn keeps_normal(&self, sides: &[Side<T>; 2], objector: usize) -> bool {
        objector != self.ground && sides[self.ground].is_at_face()
    }

    fn first_of<'o>(&self, objections: &'o [Option<Obstruction>; 2]) -> Option<(usize, &'o Obstruction)> {
        [self.ground, 1 - self.ground]
            .into_iter()
            .find_map(|place| Some((place, objections[place].as_ref()?)))
    }

    /// Whether some of a patch is on the outside of each shape. Its normal is that of the one at `owner`.
    fn is_exposed(&self, sides: &[Side<T>; 2], owner: usize, patch: &RawManifold) -> bool {
        let normal = patch.deepest().normal;
        (0..2).all(|place| {
            let up = normal * sign(place);
            let points = || patch.points().map(move |point| if place == 0 { point.on_a } else { point.on_b });
            let middle = points().sum::<V>() / points().count() as f64;
            if place == owner {
                sides[place].front.is_some() || !sides[place].is_covered(points().chain([middle]), up, LEVEL)
            } else {
                let slope = if place == self.ground { LEVEL } else { STEEP };
                !sides[place].is_covered(points().chain([middle]), up, slope) && sides[place].faces_out(&up)
            }
        })
    }
}

/// What the whole shapes say of the normal of two pieces.
pub enum Ruling {
    Stands,
    /// The shape at `place` does not have it, and this is the nearest that it does.
    Replaced {
        normal: V,
        place: usize,
    },
    /// It has none that is near.
    Refused,
}

impl Ruling {
    pub fn replacement(self) -> Option<V> {
        if let Self::Replaced { normal, .. } = self { Some(normal) } else { None }
    }
}

/// What turns the outward normal of the shape at `place` into one from the first shape to the second.
fn sign(place: usize) -> f64 {
    if place == 0 { 1.0 } else { -1.0 }
}

fn clamped<T: Real>(sides: &[Side<T>; 2], place: usize, objection: &Obstruction, pair: &Pair) -> Option<V> {
    Some(sides[place].clamped(objection, |outward| pair.gap_along(&(outward * sign(place))))? * sign(place))
}

fn way_out<T: Real>(side: &Side<T>, place: usize, pair: &Pair) -> Option<WayOut> {
    let gap_along = |outward: &V| pair.gap_along(&(outward * sign(place)));
    let outward = side.faces(gap_along).find(|face| side.faces_out(face))?;
    Some(WayOut { direction: outward * sign(place), depth: greater(-gap_along(&outward), 0.0) })
}
