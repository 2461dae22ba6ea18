//! Which closed shells are matter, and which are hollows in it.

use crate::points::{corners, extent, renumber};
use geom_bvh::Bvh;
use geom_core::internal::V;
use geom_core::{Bounds, Error};
use geom_shapes::TriMesh;
use geom_shapes::internal::{DisjointSets, OwnFrame, reversed};
use std::ops::ControlFlow::Continue;

/// A shell was meant to be wound as it is if the area that came so outweighs the rest by this share of all.
const CLEAR_MAJORITY: f64 = 1.0 / 3.0;
/// A shell is a sheet if its volume is less than this share of the terms that it is the sum of.
const NO_VOLUME: f64 = 1e-9;
/// A shell is inside another if its six extreme corners are, and about this many more,
const SAMPLES: usize = 24;
/// once each has moved this share of the way to its middle.
const INSET: f64 = 1e-3;

/// Some triangles that are closed by themselves.
#[derive(Default)]
struct Shell {
    members: Vec<u32>,
    /// The area that came wound as it now is, less that which did not.
    vote: f64,
    area: f64,
}

/// A closed patch is a shell. The others make shells with the caps and patches that they touch.
pub struct Shells {
    closed: Vec<Shell>,
    open: Vec<Shell>,
    vertex_count: usize,
    first_cap: usize,
}

impl Shells {
    pub fn new(vertex_count: usize, first_cap: usize) -> Self {
        Self { closed: Vec::new(), open: Vec::new(), vertex_count, first_cap }
    }

    pub fn add_patch(&mut self, members: &[u32], is_closed: bool, vote: f64, area: f64) {
        let list = if is_closed { &mut self.closed } else { &mut self.open };
        list.push(Shell { members: members.to_vec(), vote, area });
    }

    pub fn take_in_caps(&mut self, triangles: &[[u32; 3]]) {
        let caps = self.first_cap as u32..triangles.len() as u32;
        let members = self.open.iter().flat_map(|patch| patch.members.iter().copied()).chain(caps.clone());
        let mut sets =
            DisjointSets::of_vertices(self.vertex_count, members.map(|member| triangles[member as usize]));
        let mut numbers = vec![None; self.vertex_count];
        let closed = &mut self.closed;
        let mut number_of = |closed: &mut Vec<Shell>, member: u32| {
            *numbers[sets.root(triangles[member as usize][0]) as usize].get_or_insert_with(|| {
                closed.push(Shell::default());
                closed.len() - 1
            })
        };
        for patch in self.open.drain(..) {
            let number = number_of(closed, patch.members[0]);
            closed[number].members.extend(patch.members);
            closed[number].vote += patch.vote;
            closed[number].area += patch.area;
        }
        for cap in caps {
            let number = number_of(closed, cap);
            closed[number].members.push(cap);
        }
    }
}

pub struct Census {
    pub shells: usize,
    pub hollows: usize,
}

/// A shell that is more than a sheet.
struct Body<'a> {
    members: &'a [u32],
    /// Negative if it is wound inwards.
    volume: f64,
    is_winding_meant: bool,
    bounds: Bounds<f64>,
}

/// Winds matter outwards, and hollows inwards.
pub fn turn_outwards(points: &[V], shells: &Shells, triangles: &mut [[u32; 3]]) -> Result<Census, Error> {
    let mut bodies: Vec<Body> =
        shells.closed.iter().filter_map(|shell| Body::new(points, triangles, shell)).collect();
    bodies.sort_by(|a, b| b.volume.abs().total_cmp(&a.volume.abs()));
    let are_alike = bodies.iter().all(|body| body.is_winding_meant && body.sign() == bodies[0].sign());
    let is_hollow = if are_alike || bodies.len() < 2 {
        vec![false; bodies.len()]
    } else {
        find_hollows(points, triangles, &bodies)?
    };
    for (body, _) in
        bodies.iter().zip(&is_hollow).filter(|(body, is_hollow)| (body.sign() < 0) != **is_hollow)
    {
        body.members
            .iter()
            .for_each(|&member| triangles[member as usize] = reversed(triangles[member as usize]));
    }
    Ok(Census {
        shells: shells.closed.len(),
        hollows: is_hollow.iter().filter(|is_hollow| **is_hollow).count(),
    })
}

/// The bodies are in order, largest first. Each is judged by the smallest that is wholly around it.
fn find_hollows(points: &[V], triangles: &[[u32; 3]], bodies: &[Body]) -> Result<Vec<bool>, Error> {
    // Most are in the bounds of no other, and need no ray.
    let tree: Bvh<f64> = bodies.iter().map(|body| body.bounds).collect();
    let mut may_be_held = vec![false; bodies.len()];
    let mut may_hold = vec![false; bodies.len()];
    for (number, body) in bodies.iter().enumerate() {
        let middle = body.bounds.min.lerp(&body.bounds.max, 0.5);
        let _ = tree.overlapping::<()>(&Bounds::new(middle, middle), |other| {
            if other.index() < number {
                may_be_held[number] = true;
                may_hold[other.index()] = true;
            }
            Continue(())
        });
    }
    let holders = || bodies.iter().enumerate().filter(|(number, _)| may_hold[*number]);
    let owners: Vec<usize> =
        holders().flat_map(|(number, body)| body.members.iter().map(move |_| number)).collect();
    let mut own: Vec<[u32; 3]> =
        holders().flat_map(|(_, body)| body.members).map(|&member| triangles[member as usize]).collect();
    if own.is_empty() {
        return Ok(vec![false; bodies.len()]);
    }
    let used = renumber(&mut own, &mut vec![u32::MAX; points.len()]);
    let surface = TriMesh::new(used.iter().map(|&old| points[old as usize].into()).collect(), own)?;

    let mut is_hollow: Vec<bool> = Vec::with_capacity(bodies.len());
    for (number, body) in bodies.iter().enumerate() {
        if !may_be_held[number] {
            is_hollow.push(false);
            continue;
        }
        let shells_around = |sample: V| {
            let mut steps = Vec::new();
            OwnFrame(&surface).each_crossing(&sample, |triangle, step| steps.push((owners[triangle], step)));
            steps.sort_unstable();
            let around = steps
                .chunk_by(|a, b| a.0 == b.0)
                .filter(|own| own.iter().map(|(_, step)| step).sum::<i32>() != 0);
            around.map(|own| own[0].0).filter(|other| *other < number).collect::<Vec<_>>()
        };
        let mut samples = body.samples(points, triangles);
        let mut around = samples.next().map(shells_around).unwrap_or_default();
        while !around.is_empty()
            && let Some(also) = samples.next().map(shells_around)
        {
            around.retain(|other| also.binary_search(other).is_ok());
        }
        let verdict = around.last().is_some_and(|&innermost| {
            let is_in_doubt = !(body.is_winding_meant && bodies[innermost].is_winding_meant);
            !is_hollow[innermost] && (is_in_doubt || body.sign() != bodies[innermost].sign())
        });
        is_hollow.push(verdict);
    }
    Ok(is_hollow)
}

impl<'a> Body<'a> {
    fn new(points: &[V], triangles: &[[u32; 3]], shell: &'a Shell) -> Option<Self> {
        let origin = points[triangles[shell.members[0] as usize][0] as usize];
        let (mut volume, mut terms) = (0.0, 0.0);
        for &member in &shell.members {
            let [a, b, c] = corners(points, &triangles[member as usize]);
            let normal = (b - a).cross(&(c - a));
            volume += normal.dot(&(a - origin));
            terms += normal.abs().sum() * (a - origin).abs().sum();
        }
        let is_winding_meant = shell.vote > CLEAR_MAJORITY * shell.area;
        let own = shell.members.iter().flat_map(|&member| &triangles[member as usize]);
        let [low, high] = extent(own.map(|&corner| &points[corner as usize]));
        let bounds = Bounds::new(low.into(), high.into());
        (volume.abs() > NO_VOLUME * terms).then_some(Self {
            members: &shell.members,
            volume,
            is_winding_meant,
            bounds,
        })
    }

    fn sign(&self) -> i32 {
        if self.volume < 0.0 { -1 } else { 1 }
    }

    fn samples(&self, points: &[V], triangles: &[[u32; 3]]) -> impl Iterator<Item = V> {
        let all = || self.members.iter().flat_map(|&member| corners(points, &triangles[member as usize]));
        let middle = all().sum::<V>() / (3 * self.members.len()) as f64;
        let extreme = move |way: usize| {
            let height = |corner: &V| corner[way / 2] * [1.0, -1.0][way % 2];
            all().max_by(|a, b| height(a).total_cmp(&height(b)))
        };
        let spread = all().step_by((3 * self.members.len()).div_ceil(SAMPLES));
        spread.chain((0..6).filter_map(extreme)).map(move |corner| corner.lerp(&middle, INSET))
    }
}
