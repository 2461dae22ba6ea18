//! Following the manifold of a convex pair that slides on a face, with no clipping and no search.
//!
//! The normal stays fixed in the world. A slide across it, or a turn about it, leaves the gap along it as it was, and
//! that bounds the signed distance from below. The deepest point bounds it from above, with a ball to back it if the
//! cores overlap. While the bounds agree to the slack, the points stand.

use super::clipped::ClippedManifold;
use super::clipping::{Clipping, NEARLY_FACING};
use super::crossing::{ROOM_ON_FLAT, Surveyor, locate, locate_one};
use super::facing::clearance;
use super::keep::{MOST_DRIFT, MOST_TURN};
use super::lane_patch::{LanePatch, least_lane};
use super::relief::Relief;
use crate::lanes::Points;
use crate::pair::{DOUBT, MARGIN_ROUNDING, Pair};
use crate::placed::{PlacedCore, diagonal};
use crate::stance::{Stance, paired};
use crate::tolerance::MANIFOLD_SLACK;
use arrayvec::ArrayVec;
use geom_core::internal::simd::{Simd, baseline_token, best_level};
use geom_core::internal::{Crossings, DepthProof, PairStance, Track, V, greater, lesser, sum_norm};
use geom_core::{Manifold, Real};

/// A span whose squared length has changed by more than this share is that of another shape.
const MOST_STRETCH: f64 = 1e-3;
/// The share of the slack that a track may use. A turn about the normal changes a shape's bounds, and so its diagonal.
const SLACK_SHARE: f64 = 0.5;
/// The radius of the ball that is tried, relative to the room for it.
const BALL: f64 = 0.25;

/// The track of a pair's manifold. `None` unless it lies on a face. `epsilon` is that of the user's precision.
#[inline(never)]
pub fn lay_track(
    pair: &Pair,
    stances: &[Stance; 2],
    manifold: &ClippedManifold,
    margin: f64,
    epsilon: f64,
) -> Option<Track> {
    let normal = manifold.normal;
    let mut clipping = Clipping::new(pair, epsilon);
    // Equal spans do not make equal triangles.
    let has_triangle = pair.cores().iter().any(|core| matches!(core, PlacedCore::Triangle(_)));
    if !pair.is_plain() || has_triangle || !clipping.lead(&normal) {
        return None;
    }
    let is_on_face = clipping.face_normals().iter().flatten().any(|face| face.dot(&normal) > NEARLY_FACING);
    if !is_on_face || clipping.features.iter().any(|feature| matches!(feature.relief, Relief::Fan)) {
        return None;
    }

    let surveyor = Surveyor::new(&clipping, stances, &normal)?;
    let radii = pair.radii_in_order();
    let now = paired(stances);
    // The points were taken from the world, with the rounding of where they are.
    let of_world = DOUBT * f64::EPSILON * sum_norm(&pair.frame.origin);
    let doubt = ROOM_ON_FLAT * pair.doubt() + of_world + clipping.unevenness();
    let is_uneven = clipping.features.iter().any(|feature| !matches!(feature.relief, Relief::Flat));
    let mut crossings = ArrayVec::<_, 4>::new();
    let mut ids = [0; 4];
    let mut sum = [V::zeros(); 2];
    for (place, point) in manifold.points.iter().enumerate() {
        let on_a = point.on_a - pair.frame.origin - normal * radii[0];
        let ends = [on_a, on_a + normal * (point.distance + pair.radius())];
        crossings.push(surveyor.corner(&ends)?);
        ids[place] = point.id;
        sum = [sum[0] + ends[0], sum[1] + ends[1]];
    }
    let len = manifold.points.len();
    let last = len.checked_sub(1)?;
    let points = Crossings::of([0, 1, 2, 3].map(|lane| &crossings[last.min(lane)]));
    // A side of an uneven face can cut a corner, and so run under the surface.
    if is_uneven {
        let found = locate(baseline_token(), &points, &now, &normal).distances;
        if !(0..len).all(|lane| found[lane] <= manifold.points[lane].distance + pair.radius() + doubt) {
            return None;
        }
    }
    let middles = sum.map(|sum| sum / len as f64);

    let size = pair.pieces.iter().filter_map(|piece| diagonal(piece)).reduce(lesser)?;
    let least_span = lesser(stances[0].least_span(), stances[1].least_span());
    Some(Track {
        normal,
        level: best_level(),
        kinds: now.kinds,
        squares: squares(&now),
        heights: heights(&now, &normal),
        gap: clipping.gap_along(&normal),
        most_rise: lesser(MOST_DRIFT * size, MOST_TURN * least_span),
        slack: SLACK_SHARE * MANIFOLD_SLACK * size,
        doubt,
        margin,
        radii,
        proof: depth_proof(&clipping, &surveyor, &middles, &normal).unwrap_or(DepthProof::None),
        len,
        points,
        ids,
    })
}

/// `middles` are the means of the points on each core.
fn depth_proof(clipping: &Clipping, surveyor: &Surveyor, middles: &[V; 2], normal: &V) -> Option<DepthProof> {
    if let PlacedCore::Flat { is_solid, normal: outward, .. } = &clipping.pair.b {
        return (*is_solid && outward.dot(normal) * clipping.pair.sign() < 0.0)
            .then_some(DepthProof::HalfSpace);
    }
    let rooms = surveyor.rooms_at(&middles[0]);
    // The ball goes where the room is less, so that it can slide the farther.
    let owner = usize::from(rooms[1].width < rooms[0].width);
    let core = clipping.pair.cores()[owner];
    let depth = BALL * lesser(rooms[owner].width, core.inradius().unwrap_or(f64::INFINITY));
    let center = middles[owner] + normal * [-depth, depth][owner];
    let radius = clearance(core, &clipping.features[owner], &center) * (1.0 - MOST_STRETCH);
    if !(radius > 0.0) {
        return None;
    }
    Some(DepthProof::Ball { center: surveyor.over_face(owner, &center, rooms[1 - owner])?, radius })
}

#[inline(always)]
fn squares(PairStance { spans: [[a, b, c], [d, e, f]], .. }: &PairStance) -> [f64; 6] {
    [a.dot(a), b.dot(b), c.dot(c), d.dot(d), e.dot(e), f.dot(f)]
}

#[inline(always)]
fn heights(PairStance { spans: [[a, b, c], [d, e, f]], between, .. }: &PairStance, up: &V) -> [f64; 7] {
    [a.dot(up), b.dot(up), c.dot(up), d.dot(up), e.dot(up), f.dot(up), between.dot(up)]
}

/// How far a point of one shape can have moved along the normal, against the other.
#[inline(always)]
fn rise(then: &[f64; 7], now: &[f64; 7]) -> f64 {
    then.iter().zip(now).map(|(then, now)| (now - then).abs()).sum()
}

/// Whether the shapes are the same, and have moved along a normal by less than `limit`.
#[inline]
pub fn is_level(then: &PairStance, now: &PairStance, normal: &V, limit: f64) -> bool {
    then.kinds == now.kinds && rise(&heights(then, normal), &heights(now, normal)) < limit
}

/// The manifold where the shapes now are. `None` if the track no longer holds.
#[inline(always)]
pub fn follow<T: Real, S: Simd>(
    simd: S,
    track: &Track,
    [first, _]: &[Stance; 2],
    now: &PairStance,
    margin: T,
) -> Option<Manifold<T>> {
    let Track { normal, radii, doubt, len, .. } = *track;
    let rise = rise(&track.heights, &heights(now, &normal));
    let have_same_size = (track.squares.iter().zip(squares(now)))
        .fold(true, |all, (then, now)| all & ((now - then).abs() <= MOST_STRETCH * then));
    let is_same_query = (track.kinds == now.kinds) & (track.margin == T::widen(margin));
    if !(have_same_size & is_same_query & (rise < track.most_rise)) {
        return None;
    }

    let radius = radii[0] + radii[1];
    let found = locate(simd, &track.points, now, &normal);
    let deepest = least_lane(found.distances);
    let at_most = if deepest >= 0.0 { deepest } else { -least_depth(simd, track, now, -deepest)? } + doubt;
    let at_least = track.gap - rise - doubt;
    // A positive depth must not be given to shapes that may be apart.
    let has_right_sign = at_most < radius || deepest >= radius;
    let is_within = at_most - radius <= track.margin * (1.0 - MARGIN_ROUNDING);
    if !(found.are_valid & has_right_sign & is_within & (at_most - at_least <= track.slack)) {
        return None;
    }
    let on_a = first.points_at(simd, found.on_a + Points::splat(simd, &(normal * radii[0])));
    let distances = found.distances - radius;
    Some(LanePatch { normal: &normal, on_a, distances, ids: &track.ids, len }.rounded(margin))
}

/// A lower bound on the depth of cores that have a pair of points `depth` past each other along the normal.
///
/// The difference of the cores holds that pair, and a ball of radius r whose centre is h back along the normal. At a
/// cosine c to the normal it so reaches the greater of `depth` c and r − h c, which is least where the two are equal.
#[inline(always)]
fn least_depth<S: Simd>(simd: S, track: &Track, now: &PairStance, depth: f64) -> Option<f64> {
    match &track.proof {
        DepthProof::None => None,
        DepthProof::HalfSpace => Some(depth),
        DepthProof::Ball { center, radius } => {
            let found = locate_one(simd, center, now, &track.normal);
            let share = radius / greater(depth + found.distances[0], *radius);
            (found.are_valid & (found.distances[0] >= 0.0)).then_some(depth * share)
        }
    }
}
