//! The motion of the smaller shape as the larger sees it, and how far that strays from a straight sweep.

use crate::parts::node::Node;
use crate::parts::tree::TriangleTree;
use core::ops::ControlFlow::Continue;
use geom_convex::placed::inner_point;
use geom_convex::region::LocalFrame;
use geom_convex::sweep::LinearSweep;
use geom_convex::tolerance::PLACEMENT;
use geom_convex::turning::{Barrel, SteadyMotion, Swing};
use geom_convex::{ConvexPiece, Pose};
use geom_core::internal::{V, length, lesser, sum_norm};
use geom_core::{Real, SweepOptions};

/// A compound of up to this many pieces has its swing taken from each, so that a wheel in it counts as round.
const FEW_PIECES: u32 = 16;
/// Fitting an orbit to a piece takes about as long as fitting one to this many vertices.
const VERTICES_IN_A_PIECE: usize = 64;

/// How closely some pieces follow a shape that they hold.
#[derive(Clone, Copy)]
pub(super) enum Fit {
    /// A mesh, or a compound of many pieces, is taken as a box.
    Loose,
    /// A mesh is taken by its vertices, and every other piece that can be listed is taken itself.
    Tight,
}

pub(super) struct Course {
    /// That of the mover, and that of the shape which sees it.
    motions: [SteadyMotion; 2],
    middle: V,
    /// From the middle to any point of the mover's cores.
    reach: f64,
    /// Bounds on the speed of the mover's set about its middle,
    turning_speed: f64,
    /// on the acceleration of the middle,
    bend: f64,
    /// and on how far apart any two places of the middle are.
    widest_bow: f64,
    rounding: f64,
}

/// A straight sweep that stands for a stretch of the course.
pub(super) struct Chord {
    /// Where the mover starts, turned as it is half way.
    pub pose: Pose,
    pub displacement: V,
    /// How far the mover can be from where this sweep has it at the same time.
    pub stray: f64,
}

impl Chord {
    /// The sweep that finds all that the mover can come within a margin of.
    pub fn straight(&self, margin: f64) -> Option<LinearSweep> {
        LinearSweep::new(&self.displacement, SweepOptions::default().with_margin(margin + self.stray))
    }
}

impl Course {
    pub fn new<T: Real>(mover: &Node<T>, motions @ [own, other]: [SteadyMotion; 2]) -> Self {
        let middle = inner_point(&mover.envelope());
        let mut swing = Swing::default();
        each_part(mover, Fit::Loose, &mut |part| {
            swing = swing.union(Swing::of_piece(&part.envelope(), &middle, &own.spin.axis))
        });
        let relative_rate = length(&(own.spin.vector() - other.spin.vector()));
        let turning_speed =
            lesser(relative_rate * swing.reach, own.spin.rate * swing.arm() + other.spin.rate * swing.reach);

        let arm = length(&own.spin.axis.cross(&(middle - own.center)));
        let travel = length(&(own.velocity - other.velocity));
        let mut bend = own.spin.rate * own.spin.rate * arm;
        let mut widest_bow = 2.0 * arm;
        let mut lengths = sum_norm(&middle) + travel + (arm + swing.reach) * (1.0 + own.spin.rate);
        if other.spin.rate > 0.0 {
            let farthest = length(&(middle - other.center)) + 2.0 * arm + travel;
            bend += other.spin.rate * (other.spin.rate * farthest + 2.0 * (travel + own.spin.rate * arm));
            widest_bow = 2.0 * farthest;
            lengths += farthest * (1.0 + other.spin.rate);
        }
        let rounding = PLACEMENT * f64::EPSILON * lengths;
        Self { motions, middle, reach: swing.reach, turning_speed, bend, widest_bow, rounding }
    }

    /// How far the middle has moved by some time.
    fn shift_at(&self, time: f64) -> V {
        let [own, other] = &self.motions;
        own.shift_seen_by(other, &self.middle, time)
    }

    pub fn chord(&self, [start, end]: [f64; 2]) -> Chord {
        let [own, other] = &self.motions;
        let span = end - start;
        let rotation = own.rotation_seen_by(other, start + 0.5 * span);
        let shift = self.shift_at(start);
        let of_turn = lesser(0.5 * span * self.turning_speed, 2.0 * self.reach);
        let of_bow = lesser(0.125 * span * span * self.bend, self.widest_bow);
        Chord {
            pose: Pose::about(self.middle, rotation, shift),
            displacement: self.shift_at(end) - shift,
            stray: of_turn + of_bow + self.rounding,
        }
    }

    /// A cylinder about the origin that holds all that the mover passes through in a full turn, if only the mover turns.
    pub fn orbit<T: Real>(&self, mover: &Node<T>, fit: Fit) -> Option<ConvexPiece<'static>> {
        let [own, other] = &self.motions;
        if own.spin.rate == 0.0 || other.spin.rate > 0.0 {
            return None;
        }
        let mut barrel = Barrel::EMPTY;
        let (center, axis) = (&own.center, &own.spin.axis);
        each_part(mover, fit, &mut |part| {
            barrel = barrel.union(match (fit, mesh_of(part)) {
                (Fit::Tight, Some((mesh, frame))) => Barrel::of_points(mesh.vertices(), frame, center, axis),
                _ => Barrel::of_piece(&part.envelope(), center, axis),
            })
        });
        barrel.piece(axis)
    }

    /// The way of that cylinder, from which it does not stray.
    pub fn chord_of_orbit(&self, [start, end]: [f64; 2]) -> Chord {
        let [own, other] = &self.motions;
        let velocity = own.velocity - other.velocity;
        Chord {
            pose: Pose::shift(V::zeros(), own.center + velocity * start),
            displacement: velocity * (end - start),
            stray: self.rounding + PLACEMENT * f64::EPSILON * sum_norm(&own.center),
        }
    }
}

/// How long a tight fit takes, in pieces.
pub(super) fn cost_of_fit<T: Real>(node: &Node<T>) -> usize {
    mesh_of(node)
        .map_or(piece_count(node) as usize, |(mesh, _)| mesh.stored_vertices.len() / VERTICES_IN_A_PIECE)
}

fn mesh_of<'a, T: Real>(node: &'a Node<T>) -> Option<(&'a TriangleTree<T>, &'a LocalFrame<'a>)> {
    node.branch().and_then(|branch| Some((branch.parts.triangles()?, &branch.frame)))
}

fn piece_count<T: Real>(node: &Node<T>) -> u32 {
    let of_parts =
        node.branch().and_then(|branch| Some(branch.parts.pieces_before(branch.parts.part_count()?.into())));
    of_parts.unwrap_or(1)
}

/// Visits some parts that make up a shape. A mesh is one.
fn each_part<T: Real>(node: &Node<T>, fit: Fit, visit: &mut dyn FnMut(&Node<T>)) {
    let opened = node.branch().filter(|branch| match fit {
        Fit::Loose => branch.sheet().is_none() && piece_count(node) <= FEW_PIECES,
        Fit::Tight => mesh_of(node).is_none(),
    });
    let Some((branch, count)) = opened.and_then(|branch| Some((branch, branch.parts.part_count()?))) else {
        return visit(node);
    };
    for key in 0..count {
        let _ = branch.with_child(key.into(), |part| {
            each_part(part, fit, visit);
            Continue(())
        });
    }
}
