//! The triangles of a mesh, cut by a plane.

use super::heights::heights;
use crate::paths::{Edge, net};
use crate::points::{Scale, joined};
use geom_core::internal::{V, check, crossing_point, moderated, widen};
use geom_core::{Error, Real};
use geom_shapes::internal::{OwnFrame, has_three_corners};
use geom_shapes::{Plane, TriMesh};
use std::collections::HashMap;

pub struct Cut {
    pub scale: Scale,
    /// The mesh's vertices, and then where the plane crosses its edges.
    pub points: Vec<V>,
    /// That of the plane, in the mesh's frame.
    pub normal: V,
    /// Those of a solid are wound outwards.
    pub triangles: Vec<[u32; 3]>,
    /// Of the mesh's vertices.
    heights: Vec<f64>,
    crossings: HashMap<Edge, u32>,
}

/// The surface on one side of the plane. What lies in the plane is on neither.
#[derive(Default)]
pub struct Half {
    pub triangles: Vec<[u32; 3]>,
    /// Where it ends at the plane, the way that its triangles run.
    pub rim: Vec<Edge>,
}

impl Cut {
    pub fn new<T: Real>(mesh: &TriMesh<T>, plane: &Plane<T>) -> Result<Self, Error> {
        check::shape("mesh", mesh)?;
        check::shape("plane", plane)?;
        let scale = Scale::of(mesh);
        let own = OwnFrame(mesh);
        let mut triangles =
            if mesh.is_solid() { joined(mesh, &own.outward()) } else { joined(mesh, mesh.triangles()) };
        triangles.retain(has_three_corners);
        Ok(Self {
            scale,
            points: scale.points(mesh),
            normal: own.pose().axes.to_local(&moderated(&widen(&plane.normal()))),
            triangles,
            heights: heights(mesh, plane),
            crossings: HashMap::new(),
        })
    }

    pub fn is_on_plane(&self, vertex: u32) -> bool {
        self.heights.get(vertex as usize).is_none_or(|height| *height == 0.0)
    }

    /// `side` is 1 for the front, and −1 for the back.
    pub fn half(&mut self, side: f64) -> Half {
        let mut half = Half::default();
        let mut polygon = Vec::with_capacity(4);
        for index in 0..self.triangles.len() {
            let corners = self.triangles[index];
            let heights = corners.map(|corner| self.heights[corner as usize] * side);
            if !heights.iter().any(|height| *height > 0.0) {
                continue;
            }
            polygon.clear();
            for [own, next] in [[0, 1], [1, 2], [2, 0]] {
                polygon.extend((heights[own] >= 0.0).then_some(corners[own]));
                if heights[own].min(heights[next]) < 0.0 && heights[own].max(heights[next]) > 0.0 {
                    polygon.push(self.crossing(corners[own], corners[next]));
                }
            }
            half.triangles.extend(polygon[1..].windows(2).map(|pair| [polygon[0], pair[0], pair[1]]));
            let sides = polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(from, to)| [*from, *to]);
            half.rim.extend(sides.filter(|side| side.iter().all(|&end| self.is_on_plane(end))));
        }
        half
    }

    /// The same for a solid, whose rim is then the outline of its cap.
    pub fn half_of_solid(&mut self, side: f64) -> Half {
        let half = self.half(side);
        Half { rim: net(half.rim), ..half }
    }

    fn crossing(&mut self, from: u32, to: u32) -> u32 {
        let Self { points, heights, crossings, .. } = self;
        *crossings.entry([from.min(to), from.max(to)]).or_insert_with(|| {
            let ends = [from as usize, to as usize];
            points.push(crossing_point(ends.map(|end| &points[end]), ends.map(|end| heights[end])));
            points.len() as u32 - 1
        })
    }
}
