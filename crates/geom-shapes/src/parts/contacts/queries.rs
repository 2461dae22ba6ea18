//! What the queries take from the contacts of two shapes.

use super::touch::{Judge, Ruling, Scope, Touch, Want};
use super::touches::Touches;
use super::{on_cells, resting};
use crate::parts::answer::PartProximity;
use crate::parts::excerpt::{Attempt, on_excerpts};
use crate::parts::name::PartName;
use crate::parts::node::{Leaves, Node};
use crate::parts::roots::Roots;
use crate::parts::view::View;
use alloc::vec::Vec;
use geom_convex::manifold::RawManifold;
use geom_convex::{Pose, Proximity};
use geom_core::Real;
use geom_core::internal::{Footing, PlaneSource, StartPlane, V, length};

/// Two normals that are this near are of one plane. That of a curved pair is known no better.
pub const SAME_PLANE: f64 = 1e-3;
/// Each is tried against every piece on the way, so only the deepest are kept.
const MOST_PLANES: usize = 16;

fn with_settled<T: Real, R>(
    roots: &Roots<T>,
    scope: Scope<T>,
    mut work: impl FnMut(&Touches<T>) -> R,
) -> Option<R> {
    let on_blocks = |roots: &Roots<T>, room: f64| {
        let attempt = |nodes: [&Node<T>; 2]| {
            let mut touches = Touches::gather(roots, nodes, scope);
            if !touches.are_beyond_doubt() {
                return Attempt::Unsure;
            }
            if touches.depth() <= room {
                touches.settle();
            }
            if touches.depth() <= room {
                Attempt::Done(work(&touches))
            } else {
                Attempt::TooDeep(touches.depth())
            }
        };
        roots.with_nodes(attempt).unwrap_or(Attempt::Unsure)
    };
    on_excerpts(roots, T::widen(scope.margin), on_blocks).or_else(|| {
        roots.with_nodes(|nodes| {
            let mut touches = Touches::gather(roots, nodes, scope);
            touches.settle();
            work(&touches)
        })
    })
}

/// The deepest contact of shapes that meet, in the order of the roots.
#[inline(never)]
pub fn deepest<T: Real>(roots: &Roots<T>) -> Option<PartProximity> {
    let scope = Scope { margin: T::zero(), want: Want::Points };
    let mut deepest = with_settled(roots, scope, |touches| touches.deepest())??;
    // A block may have answered, by the name of another of its cells.
    let Proximity { on_a, on_b, normal, .. } = deepest.proximity;
    for (place, (point, outward)) in [(on_a, normal), (on_b, -normal)].iter().enumerate() {
        if let View::Parts(parts) = roots.views()[place]
            && let Some(cells) = parts.cells()
            && let Some(key) =
                roots.with_nodes(|nodes| cells.key_at(&nodes[place].branch()?.frame, point, outward))?
        {
            deepest.parts[place] = PartName::outermost(key);
        }
    }
    Some(deepest)
}

/// The same by the short way, and `Some(None)` if the shapes do not meet. `None` if that way does not serve them.
#[inline(never)]
pub fn deepest_at_rest<T: Real>(nodes: [&Node<T>; 2]) -> Option<Option<PartProximity>> {
    let mut deepest = None;
    resting::contacts(nodes, Scope { margin: T::zero(), want: Want::Points }, &mut |contact, parts| {
        deepest = Some(PartProximity { proximity: contact.deepest(), parts });
    })?;
    Some(deepest)
}

#[inline(never)]
pub fn manifolds<T: Real>(
    views: [View<T>; 2],
    margin: T,
    report: &mut dyn FnMut(&RawManifold, [PartName; 2]),
) {
    let roots = Roots::new(views, None);
    let scope = Scope { margin, want: Want::Patches };
    let mut in_order = |manifold: &RawManifold, [first, second]: [PartName; 2]| {
        if roots.are_reversed {
            report(&manifold.flipped(), [second, first])
        } else {
            report(manifold, [first, second])
        }
    };
    let by_a_short_way = |nodes: [&Node<T>; 2]| {
        resting::contacts(nodes, scope, &mut in_order)
            .or_else(|| on_cells::manifolds(nodes, margin, &mut in_order))
    };
    if roots.with_nodes(by_a_short_way).flatten().is_some() {
        return;
    }
    with_settled(&roots, scope, |touches| {
        for Touch { parts, contact, patch, .. } in &touches.list {
            let mut manifold = patch.clone().unwrap_or(RawManifold::Single(*contact));
            if !touches.meets() {
                manifold.drop_depth();
            }
            in_order(&manifold, *parts);
        }
    });
}

/// A short translation of the second shape after which the two nearly touch. `None` if they do not meet, or none
/// is found.
pub fn way_apart<T: Real>(views: [View<T>; 2]) -> Option<V> {
    let roots = Roots::new(views, None);
    let scope = Scope { margin: T::zero(), want: Want::Points };
    let escape = |roots: &Roots<T>| {
        roots.with_nodes(|nodes| Some(Touches::gather(roots, nodes, scope).escape(true)?.translation))?
    };
    let on_blocks = |roots: &Roots<T>, room: f64| match escape(roots) {
        Some(way) if length(&way) <= room => Attempt::Done(way),
        Some(way) => Attempt::TooDeep(length(&way)),
        None => Attempt::Unsure,
    };
    let way = on_excerpts(&roots, 0.0, on_blocks).or_else(|| escape(&roots))?;
    Some(if roots.are_reversed { -way } else { way })
}

/// The contacts that a sweep of the first shape starts in.
pub struct StartContacts {
    pub footing: Footing,
    pub deepest: Option<PartProximity>,
    /// Whether no facet need be near that, because it is the contact of a body inside a solid.
    pub is_inside: bool,
}

impl StartContacts {
    #[inline(never)]
    pub fn new<T: Real>(views: [View<T>; 2], margin: T) -> Option<Self> {
        let roots = Roots::new(views, None);
        let in_order = |found: PartProximity| if roots.are_reversed { found.flipped() } else { found };
        with_settled(&roots, Scope { margin, want: Want::Planes }, |touches| {
            let as_plane = |touch: &Touch| {
                let Proximity { normal, distance: gap, on_b: point, .. } = in_order(touch.named()).proximity;
                let source = if touch.is_joint() { PlaneSource::Joint } else { PlaneSource::Pair };
                StartPlane { normal, point, gap, source }
            };
            let planes = firm_planes(&touches.list, &|_| true).into_iter().map(as_plane).collect();
            let deepest = touches.deepest().map(in_order);
            Self { footing: Footing { planes }, deepest, is_inside: touches.has_inner_body }
        })
    }
}

/// A contact for each plane that pieces within the margin touch along, if the whole shapes have it too and `keep` accepts it.
/// The first shape is under `pose`. No way out is sought, so these need not be enough to part the shapes.
#[inline(never)]
pub fn firm_contacts<T: Real>(
    views: [View<T>; 2],
    pose: &Pose,
    margin: T,
    keep: &dyn Fn(&PartProximity) -> bool,
) -> Vec<PartProximity> {
    let roots = Roots::new(views, Some(pose));
    let in_order = |touch: &Touch| if roots.are_reversed { touch.named().flipped() } else { touch.named() };
    let gather = |nodes: [&Node<T>; 2]| {
        let touches = Touches::gather(&roots, nodes, Scope { margin, want: Want::Planes });
        firm_planes(&touches.list, &|touch| keep(&in_order(touch))).into_iter().map(in_order).collect()
    };
    roots.with_nodes(gather).unwrap_or_default()
}

/// Of the firm touches that `keep` accepts.
fn firm_planes<'a>(touches: &'a [Touch], keep: &dyn Fn(&Touch) -> bool) -> Vec<&'a Touch> {
    let firm = touches.iter().filter(|touch| touch.is_firm()).collect();
    one_for_each_plane(firm, |touch| touch.contact, MOST_PLANES, |touch| keep(touch))
}

/// The deepest item of each plane that `keep` accepts, deepest first.
pub fn one_for_each_plane<I>(
    mut items: Vec<I>,
    contact: impl Fn(&I) -> Proximity,
    most: usize,
    keep: impl Fn(&I) -> bool,
) -> Vec<I> {
    items.sort_by(|a, b| contact(a).distance.total_cmp(&contact(b).distance));
    let mut kept = Vec::new();
    for item in items {
        let is_apart = |other: &I| (contact(other).normal - contact(&item).normal).norm() > SAME_PLANE;
        if kept.len() < most && kept.iter().all(is_apart) && keep(&item) {
            kept.push(item);
        }
    }
    kept
}

/// Each point of the contact is on its shape as that stands.
pub fn ruling<T: Real>(nodes: [&Node<T>; 2], leaves: Leaves, contact: &Proximity) -> Ruling {
    Judge::new(nodes).ruling(leaves, &leaves.pair(), contact)
}

/// The normal to use in place of a contact's, by its [`ruling`].
pub fn allowed_normal<T: Real>(nodes: [&Node<T>; 2], leaves: Leaves, contact: &Proximity) -> Option<V> {
    ruling(nodes, leaves, contact).replacement()
}
