//! As much of one of Rapier's shapes as another can reach, as a shape of the engine.
//!
//! A mesh, height field or compound is not converted whole. Its own tree gives the parts near the other shape, so
//! the cost does not grow with its size, and no copy of it is kept that could go stale.

use super::convex::Converter;
use super::numbers::{isometry, point};
use super::rapier::math::{Pose, Real, Vector};
use super::rapier::parry::bounding_volume::{Aabb, BoundingVolume};
use super::rapier::parry::query::Unsupported;
use super::rapier::parry::shape::{self, HeightFieldFlags, Shape, TriMeshFlags, TypedShape};
use geom_engine::{AnyShape, Compound, OneSidedMesh, Part, Segment, Transform, TriMesh};
use std::collections::HashMap;

/// An excerpt goes this share of the other shape's size beyond what is needed, so that it lasts some steps and its
/// rim is not taken for the mesh's own.
const SPARE: Real = 0.25;

#[derive(Clone)]
pub struct Excerpt {
    /// In its own frame. `None` if nothing is near.
    pub shape: Option<AnyShape<Real>>,
    /// Rapier's number for each part. Empty if they are the same.
    ids: Vec<u32>,
    /// It has all parts that reach into this. `None` if it is the whole shape.
    region: Option<Aabb>,
}

/// What one shape must be converted for: another, anywhere within some bounds in its frame.
#[derive(Clone, Copy)]
pub struct Reach(Aabb);

impl Reach {
    /// `other` goes from `pose` by `travel`, and counts from `margin` on.
    pub fn of(other: &dyn Shape, pose: &Pose, travel: Vector, margin: Real) -> Self {
        let start = other.compute_aabb(pose);
        let end = Aabb::new(start.mins + travel, start.maxs + travel);
        Self(start.merged(&end).loosened(margin.max(0.0)))
    }

    /// The bounds with `spares` times the spare, as far as they matter to `shape`.
    fn within(&self, shape: &dyn Shape, spares: Real) -> Aabb {
        let own = shape.compute_local_aabb();
        let wide = self.0.loosened(spares * SPARE * self.0.half_extents().max_element().min(Real::MAX));
        Aabb::new(wide.mins.clamp(own.mins, own.maxs), wide.maxs.clamp(own.mins, own.maxs))
    }
}

impl Excerpt {
    pub fn new(
        shape: &dyn Shape,
        reach: impl FnOnce() -> Reach,
        converter: &Converter,
    ) -> Result<Self, Unsupported> {
        if let Some(whole) = converter.whole(shape) {
            return Ok(Self { shape: Some(whole), ids: Vec::new(), region: None });
        }
        let region = reach().within(shape, 2.0);
        let mut ids = Vec::new();
        let shape = match shape.as_typed_shape() {
            TypedShape::TriMesh(mesh) => {
                ids.extend(mesh.bvh().intersect_aabb(&region));
                ids.sort_unstable();
                surface(ids.iter().map(|&id| mesh.triangle(id)), is_one_sided(mesh.flags()))
            }
            TypedShape::HeightField(field) => {
                let mut triangles = Vec::new();
                field.map_elements_in_local_aabb(&region, &mut |id, triangle| {
                    ids.push(id);
                    triangles.push(*triangle);
                });
                surface(triangles.into_iter(), field.flags().contains(HeightFieldFlags::FIX_INTERNAL_EDGES))
            }
            TypedShape::Compound(compound) => {
                ids.extend(compound.bvh().intersect_aabb(&region));
                ids.sort_unstable();
                let parts = ids.iter().map(|&id| &compound.shapes()[id as usize]);
                union(parts.map(|(pose, part)| Some(converter.whole(&**part)?.transformed(&isometry(pose)))))
            }
            TypedShape::Polyline(line) => {
                ids.extend(line.bvh().intersect_aabb(&region));
                ids.sort_unstable();
                let segments = ids.iter().map(|&id| line.segment(id));
                union(
                    segments
                        .map(|segment| Some(Segment::new(point(segment.a), point(segment.b)).ok()?.into())),
                )
            }
            TypedShape::Voxels(voxels) => {
                let filled =
                    voxels.voxels_intersecting_local_aabb(&region).filter(|voxel| !voxel.state.is_empty());
                union(filled.map(|voxel| {
                    ids.push(voxel.linear_id.flat_id() as u32);
                    let cell = voxels.voxel_aabb(voxel.grid_coords);
                    Some(geom_engine::Aabb::new(point(cell.mins), point(cell.maxs)).ok()?.into())
                }))
            }
            _ => return Err(Unsupported),
        };
        if shape.is_none() && !ids.is_empty() {
            return Err(Unsupported);
        }
        Ok(Self { shape, ids, region: Some(region) })
    }

    /// Whether it still has all that the other shape can reach.
    pub fn covers(&self, shape: &dyn Shape, reach: impl FnOnce() -> Reach) -> bool {
        self.region.is_none_or(|region| !is_deformable(shape) && region.contains(&reach().within(shape, 1.0)))
    }

    /// Rapier's number for a part.
    pub fn id(&self, part: Part) -> u32 {
        self.ids.get(part.index as usize).copied().unwrap_or(part.index)
    }
}

/// Whether a shape may be that of a soft body, whose vertices move with no word to the narrow phase.
pub fn is_deformable(shape: &dyn Shape) -> bool {
    shape.as_polyline().is_some()
        || shape.as_trimesh().is_some_and(|mesh| mesh.flags().contains(TriMeshFlags::DEFORMABLE))
}

fn is_one_sided(flags: TriMeshFlags) -> bool {
    let has_a_front =
        flags.contains(TriMeshFlags::ORIENTED) || flags.contains(TriMeshFlags::FIX_INTERNAL_EDGES);
    has_a_front && !flags.contains(TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED)
}

fn surface(triangles: impl Iterator<Item = shape::Triangle>, is_one_sided: bool) -> Option<AnyShape<Real>> {
    let mut points = Vec::new();
    let mut numbers = HashMap::new();
    let mut number = |corner: Vector| {
        *numbers.entry(corner.to_array().map(Real::to_bits)).or_insert_with(|| {
            points.push(point(corner));
            points.len() as u32 - 1
        })
    };
    let triangles = triangles.map(|triangle| [triangle.a, triangle.b, triangle.c].map(&mut number)).collect();
    let mesh = TriMesh::new(points, triangles).ok()?;
    Some(if is_one_sided { OneSidedMesh::new(mesh).into() } else { mesh.into() })
}

fn union(parts: impl Iterator<Item = Option<AnyShape<Real>>>) -> Option<AnyShape<Real>> {
    Some(Compound::new(parts.collect::<Option<Vec<_>>>()?).ok()?.into())
}

/// Two shapes as the engine's, each in its own frame.
#[derive(Clone)]
pub struct Excerpts(pub [Excerpt; 2]);

/// How the second of two shapes lies to the first, and where it goes.
#[derive(Clone, Copy)]
pub struct Encounter<'a> {
    pub shapes: [&'a dyn Shape; 2],
    pub pose: &'a Pose,
    pub travel: Vector,
    pub margin: Real,
}

impl<'a> Encounter<'a> {
    pub fn still(shapes: [&'a dyn Shape; 2], pose: &'a Pose, margin: Real) -> Self {
        Self { shapes, pose, travel: Vector::ZERO, margin }
    }

    /// What the shape at `place` must be converted for.
    fn reach(&self, place: usize) -> Reach {
        if place == 0 {
            return Reach::of(self.shapes[1], self.pose, self.travel, self.margin);
        }
        let back = self.pose.inverse();
        Reach::of(self.shapes[0], &back, back.rotation * -self.travel, self.margin)
    }

    fn excerpt(&self, place: usize, converter: &Converter) -> Result<Excerpt, Unsupported> {
        Excerpt::new(self.shapes[place], || self.reach(place), converter)
    }
}

impl Excerpts {
    pub fn new(encounter: &Encounter, converter: &Converter) -> Result<Self, Unsupported> {
        Ok(Self([encounter.excerpt(0, converter)?, encounter.excerpt(1, converter)?]))
    }

    /// Renews each that no longer has all that the other shape can reach.
    pub fn update(&mut self, encounter: &Encounter, converter: &Converter) -> Result<(), Unsupported> {
        for (place, excerpt) in self.0.iter_mut().enumerate() {
            if !excerpt.covers(encounter.shapes[place], || encounter.reach(place)) {
                *excerpt = encounter.excerpt(place, converter)?;
            }
        }
        Ok(())
    }

    /// The first shape, and the second at `pose`, unless one has nothing near the other.
    pub fn placed(&self, pose: &Pose) -> Option<(&AnyShape<Real>, AnyShape<Real>)> {
        Some((self.0[0].shape.as_ref()?, self.0[1].shape.as_ref()?.transformed(&isometry(pose))))
    }

    /// Rapier's numbers for a part of each.
    pub fn ids(&self, first: Part, second: Part) -> [u32; 2] {
        [self.0[0].id(first), self.0[1].id(second)]
    }
}
