//! Welding the vertices on the two sides of a crack.

use geom_bvh::Bvh;
use geom_core::Shape;
use geom_core::internal::{V, ceiling, digest, greater, lesser};
use geom_shapes::internal::{EdgeTable, HalfEdge};
use nalgebra::Point3;
use std::ops::ControlFlow::Continue;

/// The share of the crack's width that each round welds across. Near vertices go first, so that once a thin plate is
/// closed its two sides stay apart.
const ROUNDS: [f64; 3] = [1.0 / 256.0, 1.0 / 16.0, 1.0];
/// A vertex moves by at most this share of its shortest open edge.
const OWN_EDGE: f64 = 0.25;
/// The grids of a round are shifted by these shares of a cell, so that few vertices that belong together are parted by all.
const SHIFTS: [f64; 2] = [0.23, 0.73];
/// A cell is this many times as wide as its round welds across.
const CELL: f64 = 2.0;
/// No cell of a grid has a greater number.
const FAR_CELL: f64 = 1e18;

#[derive(Default)]
pub struct Welds {
    pub count: usize,
    pub farthest: f64,
}

/// Welds the ends of the `open` edges, which become those that are still open.
pub fn weld(points: &[V], open: &mut Vec<HalfEdge>, width: f64, triangles: &mut [[u32; 3]]) -> Welds {
    if open.is_empty() || width == 0.0 {
        return Welds::default();
    }
    let mut welder = Welder {
        points,
        width,
        leaders: (0..points.len() as u32).collect(),
        travels: vec![0.0; points.len()],
        reaches: vec![0.0; points.len()],
        loose: Vec::new(),
    };
    welder.look_at(open);
    for share in ROUNDS {
        // Grids are fast and find nearly all. A round in which they find nothing is skipped, unless it is the last.
        let found: usize = SHIFTS.map(|shift| welder.weld_on_grid(share * width, shift)).iter().sum();
        if found > 0 {
            welder.drop_closed(open);
        }
        if (found > 0 || share == 1.0) && welder.weld_by_tree(share * width) > 0 {
            welder.drop_closed(open);
        }
    }

    let mut welds = Welds::default();
    for (vertex, &leader) in
        welder.leaders.iter().enumerate().filter(|(vertex, leader)| *vertex != **leader as usize)
    {
        welds.count += 1;
        welds.farthest = greater((points[leader as usize] - points[vertex]).norm(), welds.farthest);
    }
    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = welder.leaders[*corner as usize]);
    welds
}

struct Welder<'a> {
    points: &'a [V],
    width: f64,
    /// The earlier vertex that each gave way to, or itself.
    leaders: Vec<u32>,
    /// How far the vertices that gave way to each have come, at most.
    travels: Vec<f64>,
    /// How far each may move. Zero for one on no open edge.
    reaches: Vec<f64>,
    /// Those that may, in order.
    loose: Vec<u32>,
}

impl Welder<'_> {
    fn look_at(&mut self, open: &[HalfEdge]) {
        self.reaches.fill(0.0);
        for side in open {
            let ends @ [from, to] = side.ends.map(|end| end as usize);
            let own = OWN_EDGE * (self.points[to] - self.points[from]).norm();
            for end in ends {
                self.reaches[end] =
                    if self.reaches[end] > 0.0 { lesser(self.reaches[end], own) } else { own };
            }
        }
        self.loose.clear();
        self.loose
            .extend((0..self.points.len() as u32).filter(|&vertex| self.reaches[vertex as usize] > 0.0));
    }

    fn drop_closed(&mut self, open: &mut Vec<HalfEdge>) {
        for vertex in 0..self.leaders.len() {
            self.leaders[vertex] = self.leaders[self.leaders[vertex] as usize];
        }
        open.retain_mut(|side| {
            *side = side.renumbered(|end| self.leaders[end as usize]);
            side.ends[0] != side.ends[1]
        });
        *open = EdgeTable::of_sides(self.leaders.len(), || open.iter().copied()).odd().collect();
        self.look_at(open);
    }

    /// Has a vertex give way to an earlier one, if both may reach so far.
    #[inline]
    fn try_to_weld(&mut self, leader: u32, follower: u32, limit: f64) -> bool {
        let [to, from] = [leader as usize, follower as usize];
        let within = lesser(lesser(self.reaches[to], self.reaches[from]), limit);
        let distance = (self.points[to] - self.points[from]).norm();
        let is_near =
            leader < follower && within > 0.0 && distance <= lesser(within, self.width - self.travels[from]);
        if is_near {
            self.leaders[from] = leader;
            self.reaches[from] = 0.0;
            self.travels[to] = greater(self.travels[from] + distance, self.travels[to]);
        }
        is_near
    }

    /// Tries each vertex with the last that stayed in its cell's slot, and returns how many it welded.
    fn weld_on_grid(&mut self, limit: f64, shift: f64) -> usize {
        let mut slots = vec![u32::MAX; self.loose.len().next_power_of_two()];
        let mask = slots.len() - 1;
        let mut loose = std::mem::take(&mut self.loose);
        let before = loose.len();
        loose.retain(|&vertex| {
            let cell = self.points[vertex as usize]
                .map(|x| ceiling((x / (CELL * limit)).clamp(-FAR_CELL, FAR_CELL) + shift));
            let slot =
                &mut slots[cell.iter().fold(0, |earlier, x| digest(earlier, *x as u64)) as usize & mask];
            let stays = *slot == u32::MAX || !self.try_to_weld(*slot, vertex, limit);
            if stays {
                *slot = vertex;
            }
            stays
        });
        self.loose = loose;
        before - self.loose.len()
    }

    /// Tries each with all that are near, and returns how many it welded.
    fn weld_by_tree(&mut self, limit: f64) -> usize {
        let (points, loose) = (self.points, self.loose.clone());
        let at = |vertex: u32| Point3::from(points[vertex as usize]).bounds();
        let tree: Bvh<f64> = loose.iter().copied().map(at).collect();
        let mut count = 0;
        for &own in &loose {
            let reach = lesser(self.reaches[own as usize], limit);
            if reach > 0.0 {
                let _ = tree.overlapping::<()>(&at(own).expanded(reach), |leaf| {
                    count += usize::from(self.try_to_weld(own, loose[leaf.index()], limit));
                    Continue(())
                });
            }
        }
        count
    }
}
