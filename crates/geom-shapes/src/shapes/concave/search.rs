//! Searching a shape that only says which parts are in a box.
//!
//! A region with few parts is taken whole. One with many is halved, and its nearer pieces go first, as in a tree that is
//! made on the way. So a query reads about as much of an endless shape as its answer depends on.

use super::catalogue::{Catalogue, common};
use crate::parts::{Flow, Region, Visit, bounds_along};
use alloc::collections::BTreeSet;
use alloc::{vec, vec::Vec};
use arrayvec::ArrayVec;
use core::ops::ControlFlow::{self, Break, Continue};
use geom_bvh::fixed::{Envelope, Path, Ranking};
use geom_core::internal::{V, greater, is_finite, lesser, max_norm};
use geom_core::{Bounds, Real};

/// A region with more parts than this is halved.
const FEW: usize = 32;
/// A region is not halved below this many ε of its coordinates, where its padding is much of it.
const FINEST: f64 = 64.0;
/// With no limit yet, the region around a shape grows by this factor until it has a part,
const GROWTH: f64 = 4.0;
/// from at least this share of the whole.
const FIRST_SHARE: f64 = 1e-12;

struct Search<'a, T: Real> {
    catalogue: &'a Catalogue<T>,
    /// A part can be in several regions.
    seen: BTreeSet<u64>,
    limit: f64,
    visit: Visit<'a>,
}

/// Some ids that have not been visited, in order.
struct Sample {
    ids: ArrayVec<u64, FEW>,
    has_all: bool,
}

impl<T: Real> Catalogue<T> {
    pub fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        let mut search = Search { catalogue: self, seen: BTreeSet::new(), limit, visit };
        let Sample { ids, has_all } = search.sample(&region.bounds(limit));
        if has_all {
            return ids.into_iter().try_for_each(|id| (search.visit)(id).map_continue(drop));
        }
        match region {
            Region::Near(near) => search.near(&near.envelope(), &near.bounds()),
            Region::Along(path) | Region::Swept { path, .. } => search.along(path),
        }
    }
}

impl<T: Real> Search<'_, T> {
    fn sample(&self, region: &Bounds<f64>) -> Sample {
        let mut ids = ArrayVec::new();
        let outcome = self.catalogue.each_id(region, &mut |id| {
            let is_taken = self.seen.contains(&id) || ids.contains(&id) || ids.try_push(id).is_ok();
            if is_taken { Continue(()) } else { Break(()) }
        });
        ids.sort_unstable();
        Sample { ids, has_all: outcome.is_continue() }
    }

    fn take(&mut self, id: u64) -> Flow {
        if self.seen.insert(id) {
            self.limit = (self.visit)(id)?;
        }
        Continue(())
    }

    fn take_all(&mut self, region: &Bounds<f64>) -> Flow {
        self.catalogue.each_id(region, &mut |id| self.take(id))
    }

    /// Takes the parts of a region, unless it is better to halve it. Then it gives its extent on the axes where that helps.
    fn take_or_halve(&mut self, region: &Bounds<f64>) -> ControlFlow<(), Option<V>> {
        let Sample { ids, has_all } = self.sample(region);
        if has_all {
            return ids.into_iter().try_for_each(|id| self.take(id)).map_continue(|()| None);
        }
        let extent = region.max - region.min;
        let Some(part) = ids.iter().find_map(|&id| self.catalogue.bounds_of(id)) else {
            self.seen.extend(ids);
            return self.halve_if(extent, region);
        };
        let far = max_norm(&region.min.coords.abs().sup(&region.max.coords.abs()));
        let finest =
            greater((part.max - part.min).max(), FINEST * T::widen(T::EPSILON) * far + self.catalogue.slack);
        let gaps = (part.min - region.max).sup(&(region.min - part.max));
        // A source that gives a part from far along an axis does not tell places on that axis apart.
        let useful = extent.zip_map(&gaps, |side, gap| if side > finest && gap <= side { side } else { 0.0 });
        self.halve_if(useful, region)
    }

    fn halve_if(&mut self, extent: V, region: &Bounds<f64>) -> ControlFlow<(), Option<V>> {
        if extent.max() > 0.0 {
            Continue(Some(extent))
        } else {
            self.take_all(region).map_continue(|()| None)
        }
    }

    /// `own` holds the shape.
    fn near(&mut self, shape: &Envelope, own: &Bounds<f64>) -> Flow {
        self.find_a_limit(own)?;
        let whole = &self.catalogue.bounds;
        let ranking = Ranking::new(shape, whole, self.catalogue.level);
        let mut waiting = vec![(None, *whole)];
        while let Some((rank, region)) = waiting.pop() {
            let region = common(&region, &own.expanded(self.limit));
            if region.is_empty() || rank.is_some_and(|rank| !ranking.admits(rank, self.limit)) {
                continue;
            }
            let Some(extent) = self.take_or_halve(&region)? else { continue };
            let pieces = halves(&region, &extent);
            let boxes = pieces.iter().map(|piece| [piece.min.coords, piece.max.coords]).enumerate();
            waiting.extend(
                ranking
                    .rank::<8>(boxes, self.limit)
                    .iter()
                    .rev()
                    .map(|rank| (Some(*rank), pieces[rank.label()])),
            );
        }
        Continue(())
    }

    /// Takes a few parts from about as near as any is, so that the source is not asked about all that it has.
    fn find_a_limit(&mut self, own: &Bounds<f64>) -> Flow {
        let whole = &self.catalogue.bounds;
        let gap = (whole.min - own.max).sup(&(own.min - whole.max)).max();
        let least = FIRST_SHARE * (whole.max - whole.min).max() + self.catalogue.slack;
        let mut reach = greater(greater(gap, (own.max - own.min).max()), least);
        while reach < self.limit && reach > 0.0 {
            let Sample { ids, has_all } = self.sample(&own.expanded(reach));
            if !ids.is_empty() && !has_all {
                return ids.into_iter().try_for_each(|id| self.take(id));
            }
            ids.into_iter().try_for_each(|id| self.take(id))?;
            if common(&own.expanded(reach), whole) == *whole {
                break;
            }
            reach *= GROWTH;
        }
        Continue(())
    }

    fn along(&mut self, path: &Path) -> Flow {
        let whole = self.catalogue.bounds;
        let last = lesser(self.limit, time_past(path, &whole));
        if !(is_finite(&path.half) && last.is_finite()) {
            return self.take_all(&whole);
        }
        let mut waiting: Vec<[f64; 2]> = vec![[0.0, last]];
        while let Some([start, end]) = waiting.pop().filter(|[start, _]| *start <= self.limit) {
            let end = lesser(end, self.limit);
            let region = common(&bounds_along(path, [start, end]), &whole);
            if region.is_empty() {
                continue;
            }
            let Some(extent) = self.take_or_halve(&region)? else { continue };
            let middle = start * 0.5 + end * 0.5;
            let travel = path.direction.abs() * (end - start);
            if start < middle && middle < end && (0..3).any(|i| extent[i] > 0.0 && travel[i] > path.half[i]) {
                waiting.extend([[middle, end], [start, middle]]);
            } else {
                self.take_all(&region)?;
            }
        }
        Continue(())
    }
}

/// A region cut through its middle, across each axis on which `extent` is about the longest.
fn halves(region: &Bounds<f64>, extent: &V) -> ArrayVec<Bounds<f64>, 8> {
    let mut pieces = ArrayVec::from_iter([*region]);
    for axis in (0..3).filter(|&axis| 2.0 * extent[axis] > extent.max()) {
        let middle = region.min[axis] * 0.5 + region.max[axis] * 0.5;
        for place in 0..pieces.len() {
            let mut upper = pieces[place];
            (upper.min[axis], pieces[place].max[axis]) = (middle, middle);
            pieces.push(upper);
        }
    }
    pieces
}

/// A time by which a path has left some bounds for good.
fn time_past(path: &Path, bounds: &Bounds<f64>) -> f64 {
    let axis = path.direction.iamax();
    let way =
        greater((bounds.min[axis] - path.start[axis]).abs(), (bounds.max[axis] - path.start[axis]).abs());
    2.0 * (way + path.half[axis]) / path.direction[axis].abs()
}
