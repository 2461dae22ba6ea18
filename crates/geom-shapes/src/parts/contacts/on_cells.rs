//! The manifolds of a convex body that rests on cells, which is what most contacts with voxels are.
//!
//! The rules are those of `touch`, but the body is placed once, and the neighbours are blocks along the same axes. Whatever
//! would need more, such as a wall, a clamped normal or a deep contact, makes it give up, and the general way starts afresh.

use super::floors::ACROSS;
use super::side::LEVEL;
use crate::parts::cells::Blocks;
use crate::parts::excerpt::Need;
use crate::parts::name::PartName;
use crate::parts::node::Node;
use geom_convex::Proximity;
use geom_convex::manifold::RawManifold;
use geom_convex::pair::{self, Pair};
use geom_convex::region::{LocalBody, QueryRegion};
use geom_core::Real;
use geom_core::internal::{V, lesser, max_norm, unit};
use smallvec::SmallVec;

/// The lowest and the highest corner of a block, in the body's local coordinates.
type Corners = [V; 2];

/// A contact whose normal the whole solid has.
struct Support {
    block: usize,
    contact: Proximity,
}

/// It reports nothing if the shapes are not within the margin, and also if it gives up, which is `None`.
#[inline]
pub(super) fn manifolds<T: Real>(
    nodes: [&Node<T>; 2],
    margin: T,
    report: &mut dyn FnMut(&RawManifold, [PartName; 2]),
) -> Option<()> {
    let [Node::Branch(solid), Node::Leaf(leaf)] = nodes else { return None };
    let cells = solid.parts.cells().filter(|_| !leaf.piece.is_thin())?;
    let region = QueryRegion::new(&solid.frame, &leaf.piece);
    let body = LocalBody::new(&leaf.piece, &region, &solid.frame)?;
    let need = Need::around(cells, region.bounds());
    // A cache finds the blocks again by their keys, so they must be those of the first excerpt.
    let mut blocks = Blocks::new();
    cells.blocks(&need.region(T::widen(margin)), &mut blocks)?;

    let near = region.bounds().expanded(T::widen(margin) + doubt_at(&body, margin));
    let (mut keys, mut corners) = (SmallVec::<[u64; 8]>::new(), SmallVec::<[Corners; 8]>::new());
    for block in blocks.iter().filter(|block| block.bounds.overlaps(&near)) {
        keys.push(block.key);
        corners.push([body.to_local(&block.bounds.min.coords), body.to_local(&block.bounds.max.coords)]);
    }
    let mut supports = SmallVec::new();
    let nearest = find_supports(&body, &corners, margin, &mut supports)?;
    if nearest < -need.safe_depth() {
        return None;
    }
    for Support { block, contact } in &supports {
        let mut manifold = if body.is_ball() {
            RawManifold::Single(*contact)
        } else {
            body.with_box_pair(&corners[*block], |pair| patch(pair, contact, margin))
        };
        if nearest > 0.0 {
            manifold.drop_depth();
        }
        body.move_to_world(&mut manifold);
        report(&manifold, [solid.part(keys[*block]), leaf.part]);
    }
    Some(())
}

/// How near to the margin a distance must be to round to either side of it.
#[inline(always)]
fn doubt_at<T: Real>(body: &LocalBody, margin: T) -> f64 {
    body.doubt() + T::widen(margin) * T::widen(T::EPSILON)
}

/// Returns the least distance among them, which is that of the whole shapes.
#[inline]
fn find_supports<T: Real>(
    body: &LocalBody,
    blocks: &[Corners],
    margin: T,
    supports: &mut SmallVec<[Support; 4]>,
) -> Option<f64> {
    let doubt = doubt_at(body, margin);
    let reach = T::widen(margin) + doubt;
    let [mut nearest, mut nearest_dropped] = [f64::INFINITY; 2];
    for (block, corners) in blocks.iter().enumerate() {
        let own = if body.is_ball() {
            Some(of_ball(body, corners)?)
        } else {
            body.with_box_pair(corners, |pair| pair.measure(reach, pair::Need::Depth, None).ok())
        };
        let Some(own) = own.filter(|own| own.distance <= reach) else { continue };
        if !(own.distance < T::widen(margin) - doubt && own.distance.abs() > doubt) {
            return None;
        }
        let allowed = unobstructed(&own, blocks, body.doubt());
        if allowed == own.normal {
            if supports.iter().any(|other| other.contact.normal.dot(&own.normal) < ACROSS) {
                return None;
            }
            nearest = lesser(own.distance, nearest);
            supports.push(Support { block, contact: own });
            continue;
        }
        // A ball has no point over a block but its lowest.
        let clamped = unit(&allowed)?;
        let claims = |pair: &Pair| RawManifold::along(pair, &clamped, margin).is_some();
        if !body.is_ball() && body.with_box_pair(corners, claims) {
            return None;
        }
        nearest_dropped = lesser(own.distance, nearest_dropped);
    }
    (nearest_dropped >= nearest - body.doubt()).then_some(nearest)
}

/// `None` if the ball's centre may be in the block.
#[inline(always)]
fn of_ball(ball: &LocalBody, [low, high]: &Corners) -> Option<Proximity> {
    let on_a = ball.middle.sup(low).inf(high);
    let way = ball.middle - on_a;
    let length = way.norm();
    (length > ball.doubt()).then(|| {
        let normal = way / length;
        Proximity { distance: length - ball.radius, normal, on_a, on_b: ball.middle - normal * ball.radius }
    })
}

/// A contact's normal, less each component along which a block goes on from its point.
#[inline(always)]
fn unobstructed(contact: &Proximity, blocks: &[Corners], doubt: f64) -> V {
    let mut normal = contact.normal;
    for [low, high] in blocks {
        let (behind, ahead) = (contact.on_a - low, high - contact.on_a);
        if behind.inf(&ahead).min() >= -doubt {
            for axis in 0..3 {
                let room = if normal[axis] > 0.0 { ahead[axis] } else { behind[axis] };
                if normal[axis].abs() > LEVEL && room > doubt {
                    normal[axis] = 0.0;
                }
            }
        }
    }
    normal
}

/// A face of the body, which might otherwise lend its normal, is not the ground's.
#[inline]
fn patch<T: Real>(pair: &Pair, contact: &Proximity, margin: T) -> RawManifold {
    let is_at_face = 1.0 - max_norm(&contact.normal) <= 0.5 * LEVEL * LEVEL;
    if is_at_face {
        RawManifold::through(pair, contact, margin)
    } else {
        RawManifold::around(pair, contact, margin)
    }
}
