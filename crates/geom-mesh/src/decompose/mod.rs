//! Convex parts that cover a solid.
//!
//! Planes cut space into cells, and a part is the hull of what the solid has in some cells. So the parts cover it
//! whichever planes are chosen, and the choice can rest on estimates. The cell with the most excess is cut again and
//! again, to more cells than are wanted, and then the neighbours that fit best are merged.

mod axes;
mod cell;
mod enclose;
mod merge;
mod piece;
mod polygons;
mod rough_hull;
mod search;
mod sketch;

use crate::points::distinct;
use geom_core::internal::check;
use geom_core::{Error, Real};
use geom_shapes::{Compound, TriMesh};
use merge::Cluster;
use piece::{Piece, Solid};
use rough_hull::RoughHull;
use std::ops::ControlFlow::{self, Continue};

/// Cutting goes on to this many times the parts that are wanted, and this many more, so that merging has a choice,
const SPARE_CUTS: usize = 2;
const EXTRA_CUTS: usize = 4;
/// or to this share of the concavity.
const SPARE_CONCAVITY: f64 = 0.5;
/// The share of the time that cutting takes, and that with merging.
const AFTER_CUTTING: f64 = 0.8;
const AFTER_MERGING: f64 = 0.9;

/// The options of [`decompose`]. Start from the default, and change fields or call the `with_` methods.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct DecomposeOptions {
    /// How much volume the parts may have beyond the solid's, as a share of that. There are no more parts than it takes
    /// to get there. It is estimated, and `max_parts` comes first. The default is 0.02.
    pub concavity: f64,
    /// The most parts. The default is 32.
    pub max_parts: usize,
    /// The most vertices of a part, 8 or more. A part that had more is made larger, not smaller. The default is 256.
    pub max_vertices: usize,
}

impl Default for DecomposeOptions {
    fn default() -> Self {
        Self { concavity: 0.02, max_parts: 32, max_vertices: 256 }
    }
}

impl DecomposeOptions {
    /// The same with another [`concavity`](Self::concavity).
    #[must_use]
    pub fn with_concavity(self, concavity: f64) -> Self {
        Self { concavity, ..self }
    }

    /// The same with another [`max_parts`](Self::max_parts).
    #[must_use]
    pub fn with_max_parts(self, max_parts: usize) -> Self {
        Self { max_parts, ..self }
    }

    /// The same with another [`max_vertices`](Self::max_vertices).
    #[must_use]
    pub fn with_max_vertices(self, max_vertices: usize) -> Self {
        Self { max_vertices, ..self }
    }
}

/// How far [`decompose_with_progress`] has got.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Progress {
    /// From 0 to 1. It never falls, and the last is 1.
    pub fraction: f64,
}

/// A compound of hulls that covers a solid: every point of the solid is in one of them, exactly. It has the solid's pose.
///
/// The same solid and options always give the same parts.
///
/// ```
/// use geom_engine::{mesh, prelude::*};
///
/// let post = Aabb::new(Point3::origin(), Point3::new(1.0, 5.0, 1.0))?;
/// let beam = Aabb::new(Point3::new(0.0, 4.0, 0.0), Point3::new(4.0, 5.0, 1.0))?;
/// let drawn = mesh::tessellate(&Compound::new([post, beam])?, 0.0)?;
/// let solid = mesh::repair(&TriMesh::new(drawn.points, drawn.triangles)?)?.solid;
///
/// let parts = mesh::decompose(&solid, &mesh::DecomposeOptions::default())?;
/// assert_eq!(parts.parts().len(), 2);
/// assert!(!parts.contains_point(&Point3::new(2.0, 3.0, 0.5)));
/// # Ok::<(), Error>(())
/// ```
///
/// # Errors
/// If the mesh is not a solid or its pose is not finite, if the concavity is negative or not finite, or if the options
/// allow no part or fewer than 8 vertices.
pub fn decompose<T: Real>(solid: &TriMesh<T>, options: &DecomposeOptions) -> Result<Compound<T>, Error> {
    decompose_with_progress(solid, options, |_| Continue(()))
}

/// [`decompose`], which calls `report` after each step. That can cancel it by returning `Break`.
///
/// # Errors
/// As for that, and [`Error::Cancelled`].
pub fn decompose_with_progress<T: Real>(
    solid: &TriMesh<T>,
    options: &DecomposeOptions,
    mut report: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Compound<T>, Error> {
    check::size("concavity", options.concavity)?;
    check::at_least("max_parts", options.max_parts, 1)?;
    check::at_least("max_vertices", options.max_vertices, enclose::LEAST_VERTICES)?;
    check::shape("mesh", solid)?;
    run(solid, options, &mut |fraction| {
        report(Progress { fraction }).continue_value().ok_or(check::cancelled())
    })
}

fn run<T: Real>(
    mesh: &TriMesh<T>,
    options: &DecomposeOptions,
    report: &mut dyn FnMut(f64) -> Result<(), Error>,
) -> Result<Compound<T>, Error> {
    let solid = Solid::new(mesh)?;
    report(0.0)?;
    let mut rough = RoughHull::default();
    let whole = solid.whole(&mut rough);
    let volume = whole.solid_volume;
    let pieces = cut(&solid, whole, options, &mut rough, &mut |share| report(AFTER_CUTTING * share))?;

    let allowed = volume * options.concavity;
    let clusters = merge::merge(&pieces, options.max_parts, allowed, &mut rough, &mut |share| {
        report(AFTER_CUTTING + (AFTER_MERGING - AFTER_CUTTING) * share)
    })?;

    let mut hulls = Vec::new();
    for Cluster { members, .. } in &clusters {
        let points = distinct(members.iter().flat_map(|&member| &pieces[member].points));
        hulls.push(solid.stored(&enclose::enclose(
            &points,
            solid.margin(pieces.len()),
            options.max_vertices,
        ))?);
        report(1.0 - (1.0 - AFTER_MERGING) * (1.0 - hulls.len() as f64 / clusters.len() as f64))?;
    }
    Ok(Compound::new(hulls)?.with_pose(&mesh.pose()))
}

fn cut<T: Real>(
    solid: &Solid<T>,
    whole: Piece,
    options: &DecomposeOptions,
    rough: &mut RoughHull,
    report: &mut dyn FnMut(f64) -> Result<(), Error>,
) -> Result<Vec<Piece>, Error> {
    let most = if options.max_parts > 1 {
        options.max_parts.saturating_mul(SPARE_CUTS).saturating_add(EXTRA_CUTS)
    } else {
        1
    };
    let enough = SPARE_CONCAVITY * options.concavity * whole.solid_volume;
    let mut pieces = vec![whole];
    for step in 1..most {
        let worst = (0..pieces.len())
            .max_by(|&a, &b| pieces[a].excess.total_cmp(&pieces[b].excess))
            .unwrap_or_default();
        if !(pieces.iter().map(|piece| piece.excess).sum::<f64>() > enough) {
            break;
        }
        match search::best_plane(solid, &pieces[worst], rough) {
            Some(plane) => {
                let halves = solid.split(&pieces.swap_remove(worst), &plane, rough);
                pieces.extend(halves.into_iter().flatten());
            }
            None => pieces[worst].excess = 0.0,
        }
        report(step as f64 / most as f64)?;
    }
    Ok(pieces)
}
