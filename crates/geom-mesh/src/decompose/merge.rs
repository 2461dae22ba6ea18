//! Merging pieces, always the two whose hull adds the least volume.

use super::piece::Piece;
use super::rough_hull::{Detail, RoughHull};
use crate::points::extent;
use geom_core::Error;
use geom_core::internal::V;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A cluster is tried with this many others, those whose bounds are nearest.
const NEIGHBOURS: usize = 10;
/// A merge that adds less than this share of its volume is made even if there is too much already.
const FREE: f64 = 1e-4;

pub struct Cluster {
    /// The pieces. None once it has been merged into another.
    pub members: Vec<usize>,
    /// A few corners of its hull, and the volume of theirs.
    corners: Vec<V>,
    volume: f64,
    extent: [V; 2],
}

impl Cluster {
    fn new(members: Vec<usize>, points: &[V], rough: &mut RoughHull) -> Self {
        rough.volume(points, Detail::Outline);
        let corners = rough.corners();
        Self { members, extent: extent(points), volume: rough.volume(&corners, Detail::Fine), corners }
    }

    /// It orders others by how near they are.
    fn remoteness(&self, other: &Self) -> f64 {
        let ([low, high], [other_low, other_high]) = (self.extent, other.extent);
        let gap = (low - other_high).sup(&(other_low - high)).sup(&V::zeros());
        gap.norm() + FREE * ((low + high) - (other_low + other_high)).norm()
    }
}

/// What a merge adds, in an order that integers keep, and the two clusters.
type Offer = Reverse<(i64, [usize; 2])>;

/// Merges until there are at most `most` clusters, and on while their excess adds up to no more than `allowed`.
pub fn merge(
    pieces: &[Piece],
    most: usize,
    allowed: f64,
    rough: &mut RoughHull,
    report: &mut dyn FnMut(f64) -> Result<(), Error>,
) -> Result<Vec<Cluster>, Error> {
    let single = |(number, piece): (usize, &Piece)| Cluster::new(vec![number], &piece.hull_corners, rough);
    let mut clusters: Vec<Cluster> = pieces.iter().enumerate().map(single).collect();
    let mut offers = BinaryHeap::new();
    let mut pairs: Vec<[usize; 2]> = Vec::new();
    for own in 0..clusters.len() {
        pairs.extend(neighbours(&clusters, own).map(|other| [own.min(other), own.max(other)]));
    }
    pairs.sort_unstable();
    pairs.dedup();
    for pair in pairs {
        offers.push(offer(&clusters, pair, rough));
        report(0.0)?;
    }

    let mut total: f64 = pieces.iter().map(|piece| piece.excess).sum();
    let mut count = clusters.len();
    while let Some(Reverse((_, [a, b]))) = offers.pop() {
        if clusters[a].members.is_empty() || clusters[b].members.is_empty() {
            continue;
        }
        let volume = joint_volume(&clusters, [a, b], rough);
        let added = volume - clusters[a].volume - clusters[b].volume;
        if count <= most && total + added > allowed && added > FREE * volume {
            break;
        }
        let members = [a, b].map(|own| std::mem::take(&mut clusters[own].members)).concat();
        clusters.push(Cluster::new(members, &rough.corners(), rough));
        total += added;
        count -= 1;
        let new = clusters.len() - 1;
        offers.extend(neighbours(&clusters, new).map(|other| offer(&clusters, [other, new], rough)));
        report(1.0 - count as f64 / pieces.len() as f64)?;
    }
    clusters.retain(|cluster| !cluster.members.is_empty());
    Ok(clusters)
}

fn neighbours(clusters: &[Cluster], own: usize) -> impl Iterator<Item = usize> {
    let live = (0..clusters.len()).filter(|&other| other != own && !clusters[other].members.is_empty());
    let mut others: Vec<(f64, usize)> =
        live.map(|other| (clusters[own].remoteness(&clusters[other]), other)).collect();
    others.sort_by(|a, b| a.0.total_cmp(&b.0));
    others.into_iter().take(NEIGHBOURS).map(|(_, other)| other)
}

fn joint_volume(clusters: &[Cluster], [a, b]: [usize; 2], rough: &mut RoughHull) -> f64 {
    rough.volume(clusters[a].corners.iter().chain(&clusters[b].corners), Detail::Fine)
}

fn offer(clusters: &[Cluster], pair @ [a, b]: [usize; 2], rough: &mut RoughHull) -> Offer {
    // Volumes are below 64.
    const UNITS: f64 = (1_u64 << 56) as f64;
    let added = joint_volume(clusters, pair, rough) - clusters[a].volume - clusters[b].volume;
    Reverse(((added * UNITS) as i64, pair))
}
