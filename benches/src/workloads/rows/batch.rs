//! All pairs in one call, with the packing of the batches on the clock. The time is for one pair.

use super::T;
use super::pairing::{PAIRS, Pairing};
use super::peers::{jolt, native_side, parry};
use super::primitive::{plain_aabbs, plain_spheres};
use super::scatter::{Scatter, half_hits};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::BatchShape;
use geom_engine::prelude::{Batch, Intersect, Obb};
use std::hint::black_box;

pub fn add(rows: &mut Workloads) {
    rows.add("pair/box-box/batch", boxes);
    rows.add("pair/sphere-sphere/batch", |row| against_plain(row, Scatter::sphere, plain_spheres));
    rows.add("pair/aabb-aabb/batch", |row| against_plain(row, Scatter::aabb, plain_aabbs));
}

fn our_sides<'a, S: BatchShape<Scalar = T> + 'a>(a: &'a [S], b: &'a [S]) -> Vec<Side<'a>> {
    let pack = |shapes: &[S]| shapes.iter().copied().collect::<Batch<S>>();
    let count_hits = |a: &Batch<S>, b: &Batch<S>, verdicts: &mut Vec<bool>| {
        a.intersects_each(b, verdicts).unwrap();
        count(verdicts)
    };
    let packed = [a, b].map(pack);
    let [mut verdicts, mut packed_verdicts] = [Vec::new(), Vec::new()];
    let beforehand = move |_| count_hits(&packed[0], &packed[1], &mut packed_verdicts);
    vec![
        Side::new("ours", move |_| count_hits(&pack(a), &pack(b), &mut verdicts)),
        Side::new("ours packed beforehand", beforehand).unlike(),
    ]
}

/// Sums bytes, in chunks too short to overflow, so that counting costs little beside the cheapest tests.
fn count(verdicts: &[bool]) -> Answer {
    let in_chunk = |chunk: &[bool]| usize::from(chunk.iter().map(|&is_hit| u8::from(is_hit)).sum::<u8>());
    Answer::count(black_box(verdicts).chunks(128).map(in_chunk).sum())
}

fn count_in_order<S>(a: &[S], b: &[S], intersects: impl Fn(&S, &S) -> bool) -> Answer {
    Answer::count(a.iter().zip(b).filter(|(a, b)| intersects(a, b)).count())
}

fn boxes(row: Row) {
    let pairing = Pairing::<Obb<T>, Obb<T>>::new();
    let (a, b) = &pairing.scattered(0.5);
    let mut sides = our_sides(&a.ours, &b.ours);
    sides.extend([
        Side::new("parry SAT", |_| count_in_order(&a.parry, &b.parry, parry::boxes_overlap)),
        Side::new("parry spheres+SAT", |_| {
            count_in_order(&a.parry, &b.parry, parry::boxes_are_near_and_overlap)
        }),
        Side::new("parry GJK", |_| count_in_order(&a.parry, &b.parry, |a, b| parry::gjk(a, b).count > 0)),
        native_side("Jolt SAT", |_| {
            count_in_order(&a.jolt, &b.jolt, |a, b| jolt::bounds_overlap(a, b).count > 0)
        }),
    ]);
    row.run_as_one(PAIRS, sides);
}

/// The plain formula has no branches and runs in order, so the compiler may vectorise it.
fn against_plain<S>(row: Row, draw: fn(&mut Scatter) -> S, plain: impl Fn(&S, &S) -> bool)
where
    S: BatchShape<Scalar = T> + Intersect,
{
    let (a, b): (Vec<_>, Vec<_>) = half_hits(|scatter| (draw(scatter), draw(scatter))).into_iter().unzip();
    let mut verdicts = Vec::new();
    let mut sides = our_sides(&a, &b);
    sides.push(Side::new("plain formula", |_| {
        verdicts.clear();
        verdicts.extend(a.iter().zip(&b).map(|(a, b)| plain(a, b)));
        count(&verdicts)
    }));
    row.run_as_one(a.len(), sides);
}
