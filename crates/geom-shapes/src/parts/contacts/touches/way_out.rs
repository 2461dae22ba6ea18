//! Where the search for an escape starts, how far it may go, and the contacts that it ends at.

use super::Touches;
use crate::parts::answer::PartProximity;
use crate::parts::contacts::escape::{Escape, Search};
use crate::parts::contacts::floors;
use crate::parts::contacts::planes::Plane;
use crate::parts::contacts::side::STORED_ROUNDING;
use crate::parts::contacts::touch::{Standing, Touch, Want};
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, with_leaves};
use crate::parts::walk::SearchLimit;
use alloc::vec::Vec;
use core::ops::ControlFlow::Continue;
use geom_convex::manifold::RawManifold;
use geom_convex::placed::{extent_along, inner_point};
use geom_convex::sweep::last_contact;
use geom_core::Real;
use geom_core::internal::{V, greater, sum_norm, unit};

/// Of how many of the deepest pairs the faces are tried as ways out.
const MOST_WAYS_OUT: usize = 8;
/// An escape may be this share of the smaller shape's extent along it. One through a ceiling would take all of it.
const OWN_EXTENT: f64 = 0.95;
/// It may also be this many times as long as the shape is behind the plane of a facet that it meets.
const FACET_DEPTHS: f64 = 2.0;
/// An escape is sought from this share of the smaller shape's size on, if the shapes only just touch,
const LEAST_GUESS: f64 = 1e-6;
/// and from this many times the error of a distance.
const GUESS_NOISES: f64 = 1e3;

impl<T: Real> Touches<'_, T> {
    /// Whether no piece may push for itself, since that could lead farther into cells, or under terrain.
    fn needs_way_out(&self) -> bool {
        self.finest_cell.is_some() || self.is_on_terrain
    }

    /// Such shapes are left however far it is, unless a firm contact stands.
    pub(super) fn way_out(&self) -> Option<Escape> {
        if self.is_carried() {
            return None;
        }
        let is_held = self.list.iter().any(|touch| touch.is_firm() && touch.own.distance <= 0.0);
        self.escape(self.needs_way_out() && !is_held)
    }

    /// Whether the ground carries a one-sided body, which must not push all of it out at its front.
    fn is_carried(&self) -> bool {
        let mut is_carried = false;
        if let Some(deepest) = self.deepest_own.filter(|_| !self.is_sunk) {
            with_leaves(self.nodes, deepest.parts, |leaves| {
                is_carried = self.judge.lies_on_its_back(leaves, &deepest.proximity)
            });
        }
        is_carried
    }

    /// A short translation of the second shape that frees it. Unless it `may_go_far`, it stays on this side of
    /// whatever else is near.
    pub fn escape(&self, may_go_far: bool) -> Option<Escape> {
        let deepest = self.deepest_own?;
        let axes = self.judge.larger().branch().or(self.nodes[0].branch())?.frame.axes;
        let along_axes = axes.0.iter().flat_map(|axis| [*axis, -axis]);
        let diagonal =
            |corner: usize| axes.to_world(&V::from_fn(|i, _| [-1.0, 1.0][corner >> i & 1])).normalize();
        let middles = self.nodes.map(|node| inner_point(&node.envelope()));
        if let Some(cell) = self.finest_cell.filter(|_| self.is_sunk) {
            // Which pair was found first depends on the margin, so it must not steer the search.
            let starts: Vec<V> = unit(&(middles[1] - middles[0])).into_iter().chain(along_axes).collect();
            let guess = greater(cell, LEAST_GUESS * self.judge.size + GUESS_NOISES * self.noise);
            let search = Search { roots: self.roots, guess, noise: self.noise, reach: &|_| f64::INFINITY };
            return search.shortest(&starts, &(0..8).map(diagonal).collect::<Vec<_>>());
        }
        let mut touching: Vec<&Touch> = self.list.iter().filter(|touch| touch.own.distance <= 0.0).collect();
        touching.sort_by(|a, b| a.own.distance.total_cmp(&b.own.distance));
        let ways_out = |which: usize| touching.iter().filter_map(move |touch| touch.ways_out[which]);

        let mut starts: Vec<V> = self.enclosed.iter().map(|expelled| expelled.proximity.normal).collect();
        let floors = floors::among(&self.list, 0.0);
        // In a corner, the normal of one wall runs along the other.
        starts.extend(unit(&floors.iter().map(|floor| floor.normal).sum()));
        starts.extend(floors.iter().map(|floor| floor.normal));
        starts.extend((0..2).flat_map(|which| ways_out(which).take(MOST_WAYS_OUT)).map(|way| way.direction));
        starts.push(deepest.proximity.normal);
        starts.extend(along_axes);
        // A pointed body in a narrow crack can only back out.
        let backwards = [middles[1] - deepest.proximity.on_b, deepest.proximity.on_a - middles[0]];
        let spares: Vec<V> = backwards.iter().filter_map(unit).chain((0..8).map(diagonal)).collect();

        let behind_facets = ways_out(0).map(|way| way.depth).fold(-deepest.distance(), greater);
        let smaller = self.judge.smaller().envelope();
        let reach = |heading: &V| {
            if may_go_far || self.enclosed.is_some() {
                return f64::INFINITY;
            }
            greater(OWN_EXTENT * extent_along(&smaller, heading), FACET_DEPTHS * behind_facets)
                .max(self.guess(deepest))
        };
        Search { roots: self.roots, guess: self.guess(deepest), noise: self.noise, reach: &reach }
            .shortest(&starts, &spares)
    }

    fn guess(&self, deepest: PartProximity) -> f64 {
        greater(-deepest.distance(), LEAST_GUESS * self.judge.size + GUESS_NOISES * self.noise)
    }

    /// Drops the contacts that an escape goes against, and adds those that it ends at.
    pub(super) fn follow(&mut self, escape: &Escape) {
        // A contact and the manifolds must keep the same claims, or they would differ by a whole one.
        let slack = if self.scope.want == Want::Planes { self.noise } else { self.slack() };
        let mut joint: Vec<Touch> = Vec::new();
        for parts in self.near_once_free(escape) {
            with_leaves(self.nodes, parts, |leaves| {
                joint.extend(
                    escape.planes.iter().find_map(|plane| self.at_plane(leaves, plane, &escape.planes)),
                );
            });
        }
        let is_reached = |plane: &Plane| {
            joint.iter().any(|touch| {
                touch.parts == plane.parts && touch.contact.distance + plane.depth <= self.slack()
            })
        };
        if self.needs_way_out()
            && !escape.planes.iter().all(is_reached)
            && let Some(whole) = escape.planes.iter().find_map(|plane| self.along_escape(plane, escape))
        {
            joint = alloc::vec![whole];
        }
        let mut replaced: Vec<[PartName; 2]> = joint.iter().map(|touch| touch.parts).collect();
        replaced.sort_unstable();
        self.list.retain(|Touch { contact, parts, .. }| {
            contact.distance + contact.normal.dot(&escape.translation) >= -slack
                && replaced.binary_search(parts).is_err()
        });
        self.list.extend(joint);
    }

    /// The contact along a whole escape, for one that ends in a hollow that the shapes are not yet under.
    fn along_escape(&self, plane: &Plane, escape: &Escape) -> Option<Touch> {
        let (heading, mut touch) = (unit(&escape.translation)?, None);
        with_leaves(self.nodes, plane.parts, |leaves| {
            let [a, b] = leaves.pieces();
            let last = last_contact(a, b, &heading).filter(|last| last.distance <= self.noise);
            touch = last.map(|last| Touch::new(leaves.named(last), Standing::Joint));
        });
        touch
    }

    /// At least the pairs of pieces that are within the margin at the end of an escape.
    fn near_once_free(&self, escape: &Escape) -> Vec<[PartName; 2]> {
        let skin = |plane: &Plane| plane.normal.dot(&escape.translation) - plane.depth;
        let within =
            T::widen(self.scope.margin) + self.slack() + escape.planes.iter().map(skin).fold(0.0, greater);
        let mut near = Vec::new();
        self.roots.with_nodes_apart(&escape.translation, |nodes| {
            SearchLimit::within(within).pieces(nodes, &mut |leaves| {
                near.push(leaves.parts());
                Continue(())
            })
        });
        near
    }

    /// The contact along the normal of one of an escape's `planes`, for two pieces that reach it.
    fn at_plane(&self, leaves: Leaves, plane: &Plane, planes: &[Plane]) -> Option<Touch> {
        let margin = self.scope.margin;
        let pair = leaves.pair();
        let [a, b] = leaves.pieces();
        let is_its_own = plane.parts == leaves.parts();
        if !is_its_own && planes.iter().any(|other| other.parts == leaves.parts()) {
            return None;
        }
        let last = if is_its_own { last_contact(a, b, &plane.normal) } else { None };
        let (patch, contact, standing) = if let Some(last) = last.filter(|last| last.distance <= self.noise) {
            (RawManifold::through(&pair, &last, margin), last, Standing::Joint)
        } else {
            let below_plane = pair.gap_along(&plane.normal) + plane.depth;
            if !(-self.slack()..=T::widen(margin) + self.slack()).contains(&below_plane) {
                return None;
            }
            let patch = self.scope.along(&pair, &plane.normal)?;
            let contact = patch.deepest();
            if !is_its_own && self.judge.is_in_matter(leaves, &pair, &contact) {
                return None;
            }
            let rounding = self.noise + STORED_ROUNDING * T::widen(T::EPSILON) * sum_norm(&contact.on_a);
            let is_at_plane = (contact.distance + plane.depth).abs() <= rounding;
            (patch, contact, if is_at_plane { Standing::Joint } else { Standing::Claimed })
        };
        Some(Touch { patch: Some(patch), ..Touch::new(leaves.named(contact), standing) })
    }
}
