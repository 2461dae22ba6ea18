//! The cells around a body, merged into blocks, which stand in for the whole solid while contacts are sought.
//!
//! A flat floor is then one box with no seams. A block that is cut off has a false side, but that is some way beyond the
//! body, so contacts that are less deep than that are the true ones.

use super::cells::{Blocks, Cells};
use super::node::Node;
use super::region::{Flow, Region};
use super::roots::Roots;
use super::view::{Parts, View, Visit};
use core::ops::ControlFlow::Continue;
use geom_convex::mass::Moments;
use geom_convex::region::QueryRegion;
use geom_convex::{ConvexPiece, Core, Pose};
use geom_core::internal::greater;
use geom_core::{Bounds, Error, Real};

/// An excerpt first goes this share of a cell, or of the body's shortest side, beyond the margin.
const SPARE: f64 = 0.125;
/// Contacts hold up to this share of the spare. The way out of a corner is √3 times as long as they are deep.
const SAFE_DEPTH: f64 = 0.5;
/// The next excerpt has this many times the depth to spare.
const GROWTH: f64 = 4.0;
/// Each is at least twice as large as the last, and the cells soon become too many.
const MAX_ATTEMPTS: usize = 16;

/// What came of some work on excerpts.
pub enum Attempt<R> {
    Done(R),
    /// It found a contact this deep.
    TooDeep(f64),
    /// It must be done on the cells themselves.
    Unsure,
}

/// Lends the roots with an excerpt in the place of each that is made of cells, and the depth up to which contacts then
/// hold. `None` if neither is, or no excerpt serves.
#[inline]
pub fn on_excerpts<T: Real, R>(
    roots: &Roots<T>,
    margin: f64,
    mut attempt: impl FnMut(&Roots<T>, f64) -> Attempt<R>,
) -> Option<R> {
    let has_cells = |view: &View<T>| matches!(view, View::Parts(parts) if parts.cells().is_some());
    if !roots.views().iter().any(has_cells) {
        return None;
    }
    let mut needs = roots.with_nodes(|[a, b]| [Need::new(a, b), Need::new(b, a)])?;
    let mut spare = needs.iter().flatten().map(|need| need.spare).fold(0.0, greater);
    for _ in 0..MAX_ATTEMPTS {
        needs.iter_mut().flatten().for_each(|need| need.spare = spare);
        let mut excerpts = [None, None];
        for place in 0..2 {
            if let (Some(need), View::Parts(whole)) = (&needs[place], roots.views()[place]) {
                let mut blocks = Blocks::new();
                whole.cells()?.blocks(&need.region(margin), &mut blocks)?;
                excerpts[place] = Some(Excerpt { whole, blocks });
            }
        }
        let view =
            |place: usize| excerpts[place].as_ref().map_or(roots.views()[place], |own| View::Parts(own));
        let safe_depth = needs.iter().flatten().next()?.safe_depth();
        match attempt(&roots.replaced([view(0), view(1)]), safe_depth) {
            Attempt::Done(result) => return Some(result),
            Attempt::TooDeep(depth) => spare = GROWTH * depth,
            Attempt::Unsure => break,
        }
    }
    None
}

/// What an excerpt of one shape must hold for another.
pub struct Need {
    body: Bounds<f64>,
    spare: f64,
}

impl Need {
    fn new<T: Real>(shape: &Node<T>, other: &Node<T>) -> Option<Self> {
        let branch = shape.branch()?;
        let cells = branch.parts.cells()?;
        Some(Self::around(cells, QueryRegion::new(&branch.frame, &other.envelope()).bounds()))
    }

    /// For a body with these bounds in the frame of the cells.
    #[inline]
    pub fn around(cells: &dyn Cells, body: Bounds<f64>) -> Self {
        Self { body, spare: SPARE * greater(cells.least_side(), (body.max - body.min).min()) }
    }

    /// What the excerpt is cut off at.
    #[inline]
    pub fn region(&self, margin: f64) -> Bounds<f64> {
        self.body.expanded(margin + self.spare)
    }

    /// The depth up to which contacts with that hold.
    #[inline]
    pub fn safe_depth(&self) -> f64 {
        SAFE_DEPTH * self.spare
    }
}

struct Excerpt<'a, T: Real> {
    whole: &'a dyn Parts<T>,
    blocks: Blocks,
}

impl<T: Real> Parts<T> for Excerpt<'_, T> {
    fn pose(&self) -> &Pose {
        self.whole.pose()
    }

    fn reach(&self) -> f64 {
        self.whole.reach()
    }

    fn local_bounds(&self) -> Bounds<T> {
        self.whole.local_bounds()
    }

    fn part_count(&self) -> Option<u32> {
        None
    }

    fn search(&self, region: &Region, limit: f64, visit: Visit) -> Flow {
        let bounds = region.bounds(limit);
        for block in self.blocks.iter().filter(|block| block.bounds.overlaps(&bounds)) {
            visit(block.key)?;
        }
        Continue(())
    }

    fn with_part(&self, key: u64, visit: &mut dyn FnMut(View<T>) -> Flow) -> Flow {
        let Some(block) = self.blocks.iter().find(|block| block.key == key) else { return Continue(()) };
        let Bounds { min, max, .. } = block.bounds;
        visit(View::Convex(ConvexPiece::new(Core::Aabb { min: min.coords, max: max.coords })))
    }

    /// Blocks are few, so no body is too deep in them to look at all.
    fn finest_cell(&self) -> Option<f64> {
        Some(f64::INFINITY)
    }

    fn moments(&self, scale: f64) -> Result<Moments, Error> {
        self.whole.moments(scale)
    }
}
