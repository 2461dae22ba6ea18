//! Cutting a polygon or a segment down to what is over another, in a chart (Sutherland and Hodgman).
//!
//! Which corners survive a cut cannot be predicted, so each is written down and only the count says if it stays.

use super::chart::{Seen, seen};
use core::hint::select_unpredictable;
use geom_core::internal::V;

/// With more corners than this, it pays to ask first whether a side cuts any off.
const MANY: usize = 8;

/// A corner of a feature in a chart, with the label of the edge that starts there.
#[derive(Clone, Copy)]
pub(super) struct ChartCorner {
    pub point: V,
    pub edge: u32,
}

/// A corner of the incident feature as it is cut, and the labels of the edges that arrive at it and leave it.
#[derive(Clone, Copy, Default)]
pub(super) struct CutCorner {
    pub point: V,
    pub edges: [u32; 2],
}

/// It has room for one less than `N` corners.
pub(super) struct Cutter<const N: usize> {
    outlines: [[CutCorner; N]; 2],
    /// Which of the two is in use.
    current: usize,
    len: usize,
    is_closed: bool,
}

impl<const N: usize> Cutter<N> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { outlines: [[CutCorner::default(); N]; 2], current: 0, len: 0, is_closed: false }
    }

    #[inline(always)]
    pub fn start(&mut self, incident: &[ChartCorner]) {
        let mut arriving = incident.last().map_or(0, |last| last.edge);
        for (slot, corner) in self.outlines[0].iter_mut().zip(incident) {
            *slot = CutCorner { point: corner.point, edges: [arriving, corner.edge] };
            arriving = corner.edge;
        }
        self.len = incident.len();
        self.is_closed = incident.len() > 2;
    }

    #[inline(always)]
    pub fn outline(&self) -> &[CutCorner] {
        &self.outlines[self.current % 2][..self.len]
    }

    /// Keeps what is not ahead of a corner of the reference, along `outward`.
    #[inline(always)]
    pub fn keep_behind(&mut self, start: &ChartCorner, outward: &Seen) {
        let height = |corner: &CutCorner| (seen(&corner.point) - seen(&start.point)).dot(outward);
        let [first, second] = &mut self.outlines;
        let (from, to) =
            if self.current == 0 { (&first[..self.len], second) } else { (&second[..self.len], first) };
        let Some(mut previous) = (if self.is_closed { from.last() } else { from.first() }) else { return };
        if from.len() > MANY && from.iter().fold(true, |all, corner| all & (height(corner) <= 0.0)) {
            return;
        }
        let mut before = height(previous);
        let mut len = 0;
        for current in from {
            let now = height(current);
            let along = current.edges[0];
            to[len.min(N - 1)] = CutCorner {
                point: previous.point + (current.point - previous.point) * (before / (before - now)),
                edges: select_unpredictable(now > 0.0, [along, start.edge], [start.edge, along]),
            };
            len += usize::from((before > 0.0) != (now > 0.0));
            to[len.min(N - 1)] = *current;
            len += usize::from(now <= 0.0);
            previous = current;
            before = now;
        }
        self.len = len.min(N - 1);
        self.current ^= 1;
    }
}
