//! Welding the vertices on the two sides of a crack.

use geom_bvh::Bvh;
use geom_core::Bounds;
use geom_core::internal::{V, greater, lesser, max_norm, narrow};
use geom_shapes::internal::{EdgeTable, HalfEdge};
use std::ops::ControlFlow::Continue;

/// The share of the crack's width that each round welds across. Near vertices go first, so that once a thin plate is
/// closed its two sides stay apart. They add up to less than 1.
const ROUNDS: [f64; 3] = [1.0 / 256.0, 1.0 / 16.0, 7.0 / 8.0];
/// A vertex moves by at most this share of its shortest open edge.
const OWN_EDGE: f64 = 0.25;
/// An early round is skipped if it would weld none of about this many vertices.
const SAMPLES: usize = 32;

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
    let mut reaches = Reaches::new(points, open);
    let candidates: Vec<u32> = (0..points.len() as u32).filter(|&vertex| reaches.of(vertex) > 0.0).collect();
    // The tree only culls, so it can be the smaller kind.
    let origin = points[open[0].ends[0] as usize];
    let around = |vertex: u32, reach: f64| {
        let offset = points[vertex as usize] - origin;
        let padded = reach + f64::from(f32::EPSILON) * (max_norm(&offset) + reach);
        Bounds::new(narrow(&offset.add_scalar(-padded)).into(), narrow(&offset.add_scalar(padded)).into())
    };
    let tree: Bvh<f32> = candidates.iter().map(|&vertex| around(vertex, 0.0)).collect();

    let mut leaders: Vec<u32> = (0..points.len() as u32).collect();
    for share in ROUNDS {
        let each_near = |reaches: &Reaches, own: u32, visit: &mut dyn FnMut(u32)| {
            let reach = lesser(reaches.of(own), share * width);
            let _ = tree.overlapping::<()>(&around(own, reach), |leaf| {
                let other = candidates[leaf.index()];
                let within = lesser(reach, reaches.of(other));
                if other > own
                    && (points[other as usize] - points[own as usize]).norm_squared() <= within * within
                {
                    visit(other);
                }
                Continue(())
            });
        };
        let mut is_worth_it = share == ROUNDS[ROUNDS.len() - 1];
        for side in open.iter().step_by(open.len().div_ceil(SAMPLES).max(1)) {
            each_near(&reaches, side.ends[0], &mut |_| is_worth_it = true);
        }
        if !is_worth_it {
            continue;
        }

        let mut followers = Vec::new();
        for &own in &candidates {
            if reaches.of(own) > 0.0 {
                each_near(&reaches, own, &mut |other| followers.push(other));
                for follower in followers.drain(..) {
                    leaders[follower as usize] = own;
                    reaches.0[follower as usize] = 0.0;
                }
            }
        }
        *open = still_open(open, &leaders);
        reaches = Reaches::new(points, open);
    }

    let mut welds = Welds::default();
    // A leader comes before its followers.
    for vertex in candidates.into_iter().map(|vertex| vertex as usize) {
        leaders[vertex] = leaders[leaders[vertex] as usize];
        welds.count += usize::from(leaders[vertex] as usize != vertex);
        welds.farthest = greater((points[leaders[vertex] as usize] - points[vertex]).norm(), welds.farthest);
    }
    triangles.as_flattened_mut().iter_mut().for_each(|corner| *corner = leaders[*corner as usize]);
    welds
}

/// How far each vertex may move. Zero for one on no open edge.
struct Reaches(Vec<f64>);

impl Reaches {
    fn new(points: &[V], open: &[HalfEdge]) -> Self {
        let mut reaches = vec![0.0; points.len()];
        for side in open {
            let ends @ [from, to] = side.ends.map(|end| end as usize);
            let own = OWN_EDGE * (points[to] - points[from]).norm();
            for end in ends {
                reaches[end] = if reaches[end] > 0.0 { lesser(reaches[end], own) } else { own };
            }
        }
        Self(reaches)
    }

    #[inline]
    fn of(&self, vertex: u32) -> f64 {
        self.0[vertex as usize]
    }
}

fn still_open(open: &[HalfEdge], leaders: &[u32]) -> Vec<HalfEdge> {
    let moved = open.iter().map(|side| side.renumbered(|end| leaders[end as usize]));
    let table =
        EdgeTable::of_sides(leaders.len(), || moved.clone().filter(|side| side.ends[0] != side.ends[1]));
    table.odd().collect()
}
