//! Winding each patch one way, and the patches that meet at an edge to suit each other.

use super::duplicates::Copies;
use super::hollows::Shells;
use crate::paths::{Edge, repeated};
use crate::points::corners;
use geom_core::internal::V;
use geom_shapes::internal::{EdgeTable, HalfEdge, Patches, reversed};

/// A patch is a wall if this share of its border is at edges that an odd number of triangles meet at, three or more.
const WALL: f64 = 0.9;
/// A patch came wound one way if this share of its area did.
const UNANIMOUS: f64 = 0.99;
/// A patch is flat if it is on average within this share of its border's length from a cone on that.
const FLAT: f64 = 1e-4;
/// How many times each patch is asked whether it suits its neighbours better the other way round.
const PASSES: usize = 4;

pub struct Orientation {
    pub shells: Shells,
    /// The edges that caps must have.
    pub gaps: Vec<Edge>,
    /// The triangles that were found to be walls inside the surface.
    pub walls: Vec<u32>,
}

impl Orientation {
    /// Winds the triangles that count. `edges` are those of all.
    pub fn new(points: &[V], mut edges: EdgeTable, copies: &Copies, triangles: &mut [[u32; 3]]) -> Self {
        let mut counts = copies.counts.clone();
        if !copies.is_empty() {
            edges = EdgeTable::new(points.len(), triangles, |triangle| counts[triangle]);
        }
        let area = |triangle: &[u32; 3]| {
            let [a, b, c] = corners(points, triangle);
            (b - a).cross(&(c - a)).norm()
        };
        let areas: Vec<f64> = triangles.iter().map(area).collect();
        let mut says = areas.clone();
        copies.two_sided().for_each(|triangle| says[triangle as usize] = 0.0);
        let mut surface = Surface::new(points, &edges, &counts, &areas);
        let walls = surface.walls(&surface.votes(&says), |patch| surface.bulge(points, triangles, patch));
        if !walls.is_empty() {
            walls.iter().for_each(|&wall| counts[wall as usize] = false);
            edges = EdgeTable::new(points.len(), triangles, |triangle| counts[triangle]);
            surface = Surface::new(points, &edges, &counts, &areas);
        }

        let votes = surface.votes(&says);
        let mut signs = signs(&votes);
        let is_reversed = &surface.patches.is_reversed;
        let balances = surface.settle(&mut signs);

        let mut shells = Shells::new(points.len(), triangles.len());
        for (patch, members) in surface.patches.iter().enumerate() {
            for &member in
                members.iter().filter(|&&member| is_reversed[member as usize] != (signs[patch] < 0))
            {
                triangles[member as usize] = reversed(triangles[member as usize]);
            }
            let is_closed = surface.borders[patch].iter().all(|border| border.balance == 0);
            shells.add_patch(
                members,
                is_closed,
                votes[patch] * f64::from(signs[patch]),
                surface.areas[patch],
            );
        }
        let gaps = surface
            .seams
            .iter()
            .zip(balances)
            .flat_map(|(seam, balance)| repeated(seam.ends, -balance))
            .collect();
        Self { shells, gaps, walls }
    }
}

fn signs(votes: &[f64]) -> Vec<i32> {
    votes.iter().map(|&vote| if vote < 0.0 { -1 } else { 1 }).collect()
}

/// An edge that is not inside a patch.
struct Seam {
    ends: Edge,
    length: f64,
    sides: usize,
}

/// What one patch has at a seam, when it is wound as its first triangle is.
struct Border {
    seam: usize,
    sides: usize,
    balance: i32,
}

struct Surface {
    patches: Patches,
    seams: Vec<Seam>,
    /// For each patch.
    borders: Vec<Vec<Border>>,
    areas: Vec<f64>,
    /// The patches that have a border, smallest first.
    open: Vec<usize>,
}

impl Surface {
    fn new(points: &[V], edges: &EdgeTable, counts: &[bool], triangle_areas: &[f64]) -> Self {
        let patches = Patches::new(edges, counts.len(), |triangle| counts[triangle]);
        let sign =
            |side: &HalfEdge| if patches.is_reversed[side.triangle()] { -side.sign() } else { side.sign() };
        let mut seams = Vec::new();
        let mut borders: Vec<Vec<Border>> = patches.iter().map(|_| Vec::new()).collect();
        for sides in edges.edges().filter(|sides| !matches!(sides, [a, b] if sign(a) != sign(b))) {
            let seam = seams.len();
            let ends @ [from, to] = sides[0].ends;
            seams.push(Seam {
                ends,
                length: (points[to as usize] - points[from as usize]).norm(),
                sides: sides.len(),
            });
            for side in sides {
                let own = &mut borders[patches.numbers[side.triangle()] as usize];
                match own.last_mut() {
                    Some(border) if border.seam == seam => {
                        border.sides += 1;
                        border.balance += sign(side);
                    }
                    _ => own.push(Border { seam, sides: 1, balance: sign(side) }),
                }
            }
        }
        let area = |members: &[u32]| members.iter().map(|&member| triangle_areas[member as usize]).sum();
        let areas: Vec<f64> = patches.iter().map(area).collect();
        let mut open: Vec<usize> = (0..areas.len()).filter(|&patch| !borders[patch].is_empty()).collect();
        open.sort_by(|&a, &b| areas[a].total_cmp(&areas[b]));
        Self { patches, seams, borders, areas, open }
    }

    /// For each patch, what its triangles that are wound as the first is have to say, less what the others have.
    fn votes(&self, says: &[f64]) -> Vec<f64> {
        let vote = |&member: &u32| {
            says[member as usize] * if self.patches.is_reversed[member as usize] { -1.0 } else { 1.0 }
        };
        self.patches.iter().map(|members| members.iter().map(vote).sum()).collect()
    }

    /// The volume between a patch and the middle of its border, over its area and the length of that border.
    fn bulge(&self, points: &[V], triangles: &[[u32; 3]], patch: usize) -> f64 {
        let seams = || self.borders[patch].iter().map(|border| &self.seams[border.seam]);
        let middle = seams().flat_map(|seam| seam.ends).map(|end| points[end as usize]).sum::<V>()
            / (2 * seams().count()) as f64;
        let cone = |&member: &u32| {
            let [a, b, c] = corners(points, &triangles[member as usize]).map(|corner| corner - middle);
            a.dot(&b.cross(&c)) * if self.patches.is_reversed[member as usize] { -1.0 } else { 1.0 }
        };
        self.patches.members(patch).iter().map(cone).sum::<f64>()
            / (self.areas[patch] * seams().map(|seam| seam.length).sum::<f64>())
    }

    fn balances(&self, signs: &[i32]) -> Vec<i32> {
        let mut balances = vec![0; self.seams.len()];
        for (borders, sign) in self.borders.iter().zip(signs) {
            borders.iter().for_each(|border| balances[border.seam] += sign * border.balance);
        }
        balances
    }

    /// The triangles of the patches that the surface is closed without. Of three at one seam, it is the smallest that
    /// the other two agree without. One that bulges outwards is kept: with a cap it can only add to the solid.
    fn walls(&self, votes: &[f64], bulge: impl Fn(usize) -> f64) -> Vec<u32> {
        let signs = signs(votes);
        let mut balances = self.balances(&signs);
        let mut is_in_doubt = vec![false; self.seams.len()];
        for &patch in self.open.iter().filter(|&&patch| votes[patch].abs() < UNANIMOUS * self.areas[patch]) {
            self.borders[patch].iter().for_each(|border| is_in_doubt[border.seam] = true);
        }
        let mut sides: Vec<usize> = self.seams.iter().map(|seam| seam.sides).collect();
        let mut is_wall = vec![false; self.areas.len()];
        for &patch in &self.open {
            let rim = || self.borders[patch].iter().filter(|border| border.sides % 2 == 1);
            let length = |border: &Border| self.seams[border.seam].length;
            let is_spare = |border: &&Border| {
                let others_agree =
                    is_in_doubt[border.seam] || balances[border.seam] == signs[patch] * border.balance;
                sides[border.seam] % 2 == 1 && sides[border.seam] > 1 && others_agree
            };
            let is_meant = || rim().all(|border| !is_in_doubt[border.seam]);
            if rim().filter(is_spare).map(length).sum::<f64>() > WALL * rim().map(length).sum::<f64>()
                && !(is_meant() && bulge(patch) * f64::from(signs[patch]) > FLAT)
            {
                is_wall[patch] = true;
                for border in &self.borders[patch] {
                    sides[border.seam] -= border.sides;
                    balances[border.seam] -= signs[patch] * border.balance;
                }
            }
        }
        self.patches
            .iter()
            .zip(is_wall)
            .filter(|(_, is_wall)| *is_wall)
            .flat_map(|(members, _)| members)
            .copied()
            .collect()
    }

    /// Turns over each patch that then leaves less to be closed, and returns the balance of each seam.
    fn settle(&self, signs: &mut [i32]) -> Vec<i32> {
        let mut balances = self.balances(signs);
        for &patch in self.open.iter().cycle().take(PASSES * self.open.len()) {
            let change = |border: &Border| -2 * signs[patch] * border.balance;
            let gain = |border: &Border| {
                let now = balances[border.seam];
                self.seams[border.seam].length * f64::from(now.abs() - (now + change(border)).abs())
            };
            if self.borders[patch].iter().map(gain).sum::<f64>() > 0.0 {
                self.borders[patch].iter().for_each(|border| balances[border.seam] += change(border));
                signs[patch] = -signs[patch];
            }
        }
        balances
    }
}
