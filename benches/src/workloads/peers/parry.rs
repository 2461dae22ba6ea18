//! parry, by its fastest public route to each answer. Contacts are taken to the world's frame, as ours are.

use super::meshes::MeshData;
use super::models::MARGIN;
use super::parry_crate::bounding_volume::Aabb;
use super::parry_crate::math::{Pose, Rotation, Vector};
use super::parry_crate::partitioning::BvhNode;
use super::parry_crate::query::{
    self, DefaultQueryDispatcher, NonlinearRigidMotion, PersistentQueryDispatcher, ShapeCastOptions, details,
};
use super::parry_crate::shape::{Ball, Capsule, Cuboid, Shape, SupportMap, TriMesh};
use super::{FlatRay, T, math};
use crate::harness::Answer;
use geom_engine::{Bounds, RigidMotion};
use std::hint::black_box;

pub type Manifold = query::ContactManifold<(), ()>;

pub fn vector(vector: &math::Vector) -> Vector {
    Vector::new(vector.x, vector.y, vector.z)
}

pub fn points(points: &[math::Point]) -> Vec<Vector> {
    points.iter().map(|point| vector(&point.coords)).collect()
}

pub fn pose(pose: &math::Pose) -> Pose {
    Pose::from_parts(vector(&pose.translation.vector), Rotation::from_array(pose.rotation.coords.into()))
}

pub fn bounds(bounds: &Bounds<T>) -> Aabb {
    Aabb::new(vector(&bounds.min.coords), vector(&bounds.max.coords))
}

pub fn ray(ray: &FlatRay) -> query::Ray {
    query::Ray::new(ray.origin.into(), ray.direction.into())
}

pub fn mesh(data: &MeshData) -> TriMesh {
    TriMesh::new(points(&data.vertices), data.triangles.clone()).unwrap()
}

pub struct Placed<'a, S> {
    pub shape: &'a S,
    pub pose: Pose,
}

impl<'a, S> Placed<'a, S> {
    pub fn new(shape: &'a S, at: &math::Pose) -> Self {
        Self { shape, pose: pose(at) }
    }
}

/// A shape that belongs to its pose, where a [`Placed`] shares one with others.
pub struct Posed<S> {
    /// The shape about its own origin.
    pub shape: S,
    /// Where it is.
    pub pose: Pose,
}

impl<S> Posed<S> {
    #[inline(always)]
    pub(crate) fn placed(&self) -> Placed<'_, S> {
        Placed { shape: &self.shape, pose: self.pose }
    }
}

#[inline(always)]
pub fn gjk(a: &Placed<impl SupportMap>, b: &Placed<impl SupportMap>) -> Answer {
    let b_in_a = a.pose.inv_mul(&b.pose);
    Answer::verdict(details::intersection_test_support_map_support_map(&b_in_a, a.shape, b.shape))
}

#[inline(always)]
pub fn boxes_overlap(a: &Placed<Cuboid>, b: &Placed<Cuboid>) -> bool {
    details::intersection_test_cuboid_cuboid(&a.pose.inv_mul(&b.pose), a.shape, b.shape)
}

/// Whether the spheres around two boxes overlap: a cheap test that a caller can put in front of parry's.
#[inline(always)]
fn boxes_are_near(a: &Placed<Cuboid>, b: &Placed<Cuboid>) -> bool {
    let reach = a.shape.half_extents.length() + b.shape.half_extents.length();
    a.pose.translation.distance_squared(b.pose.translation) <= reach * reach
}

#[inline(always)]
pub fn boxes_are_near_and_overlap(a: &Placed<Cuboid>, b: &Placed<Cuboid>) -> bool {
    boxes_are_near(a, b) && boxes_overlap(a, b)
}

#[inline(always)]
pub fn distance(a: &Placed<impl SupportMap>, b: &Placed<impl SupportMap>) -> Answer {
    Answer::distance(details::distance_support_map_support_map(&a.pose.inv_mul(&b.pose), a.shape, b.shape))
}

#[inline(always)]
pub fn box_distance(a: &Placed<Cuboid>, b: &Placed<Cuboid>) -> Answer {
    Answer::distance(details::distance_cuboid_cuboid(&a.pose.inv_mul(&b.pose), a.shape, b.shape))
}

#[inline(always)]
pub fn dispatched_contact(a: &Placed<impl Shape>, b: &Placed<impl Shape>) -> Answer {
    Answer::hit(query::contact(&a.pose, a.shape, &b.pose, b.shape, 0.0).unwrap(), |contact| -contact.dist)
}

#[inline(always)]
pub fn epa_contact(a: &Placed<impl SupportMap>, b: &Placed<impl SupportMap>) -> Answer {
    let mut found = details::contact_support_map_support_map(&a.pose.inv_mul(&b.pose), a.shape, b.shape, 0.0);
    if let Some(contact) = &mut found {
        contact.transform_by_mut(&a.pose, &b.pose);
    }
    Answer::hit(found, |contact| -contact.dist)
}

#[inline(always)]
pub fn ball_contact(a: &Placed<Ball>, b: &Placed<Ball>) -> Answer {
    let (center_a, center_b) = (a.pose.translation, b.pose.translation);
    let local =
        details::contact_ball_ball(&Pose::from_translation(center_b - center_a), a.shape, b.shape, 0.0);
    let found = local.map(|hit| (-hit.dist, hit.point1 + center_a, hit.point2 + center_b, hit.normal1));
    Answer::hit(found, |(depth, ..)| *depth)
}

/// Fills `manifold` from nothing, with no margin.
#[inline(always)]
pub fn box_manifold(a: &Placed<Cuboid>, b: &Placed<Cuboid>, manifold: &mut Manifold) {
    manifold.points.clear();
    details::contact_manifold_cuboid_cuboid(&a.pose.inv_mul(&b.pose), a.shape, b.shape, 0.0, manifold);
}

/// The deepest point of the boxes' manifold, which parry finds much faster than by EPA.
#[inline(always)]
pub fn box_contact(a: &Placed<Cuboid>, b: &Placed<Cuboid>, manifold: &mut Manifold) -> Answer {
    box_manifold(a, b, manifold);
    let found = manifold.find_deepest_contact().filter(|point| point.dist <= 0.0).map(|point| {
        (-point.dist, a.pose * point.local_p1, b.pose * point.local_p2, a.pose.rotation * manifold.local_n1)
    });
    Answer::hit(found, |(depth, ..)| *depth)
}

/// Updates `manifold`, which parry reuses as it is if the pair has hardly moved.
#[inline(always)]
pub fn warm_manifold(a: &Placed<impl Shape>, b: &Placed<impl Shape>, manifold: &mut Manifold) -> Answer {
    let b_in_a = a.pose.inv_mul(&b.pose);
    DefaultQueryDispatcher
        .contact_manifold_convex_convex(&b_in_a, a.shape, b.shape, None, None, MARGIN, manifold)
        .unwrap();
    add_points(Answer::NO_POINTS, manifold, &a.pose, &b.pose)
}

#[inline(always)]
pub fn cold_manifold(a: &Placed<impl Shape>, b: &Placed<impl Shape>, manifold: &mut Manifold) -> Answer {
    manifold.points.clear();
    manifold.local_n1 = Vector::ZERO;
    warm_manifold(a, b, manifold)
}

#[inline(always)]
pub fn box_ball_manifold(a: &Placed<Cuboid>, b: &Placed<Ball>, manifold: &mut Manifold) -> Answer {
    let b_in_a = a.pose.inv_mul(&b.pose);
    details::contact_manifold_convex_ball(&b_in_a, a.shape, b.shape, None, None, MARGIN, manifold, false);
    add_points(Answer::NO_POINTS, manifold, &a.pose, &b.pose)
}

#[inline(always)]
pub fn capsule_manifold(a: &Placed<Capsule>, b: &Placed<Capsule>, manifold: &mut Manifold) -> Answer {
    details::contact_manifold_capsule_capsule(&a.pose.inv_mul(&b.pose), a.shape, b.shape, MARGIN, manifold);
    add_points(Answer::NO_POINTS, manifold, &a.pose, &b.pose)
}

/// parry keeps points beyond the margin too. Only those within it count.
#[inline(always)]
fn add_points(mut answer: Answer, manifold: &Manifold, a: &Pose, b: &Pose) -> Answer {
    for point in manifold.points.iter().filter(|point| point.dist <= MARGIN) {
        black_box((*a * point.local_p1, *b * point.local_p2));
        answer = answer.with_point(-point.dist);
    }
    if answer.count > 0 {
        black_box(a.rotation * manifold.local_n1);
    }
    answer
}

/// What parry keeps between steps for a mesh and one other shape.
#[derive(Default)]
pub struct MeshContacts {
    manifolds: Vec<Manifold>,
    cache: Option<query::ContactManifoldsWorkspace>,
}

impl MeshContacts {
    #[inline(always)]
    pub fn warm(&mut self, mesh: &impl Shape, other: &Placed<impl Shape>) -> Answer {
        DefaultQueryDispatcher
            .contact_manifolds(&other.pose, mesh, other.shape, MARGIN, &mut self.manifolds, &mut self.cache)
            .unwrap();
        let add = |answer, manifold| add_points(answer, manifold, &Pose::IDENTITY, &other.pose);
        self.manifolds.iter().fold(Answer::NO_POINTS, add)
    }

    #[inline(always)]
    pub fn cold(&mut self, mesh: &impl Shape, other: &Placed<impl Shape>) -> Answer {
        self.manifolds.clear();
        self.cache = None;
        self.warm(mesh, other)
    }
}

#[inline(always)]
pub fn sweep(a: &Placed<impl SupportMap>, motion: &math::Vector, b: &Placed<impl SupportMap>) -> Answer {
    let (b_in_a, motion_of_b) = (a.pose.inv_mul(&b.pose), a.pose.rotation.inverse() * -vector(motion));
    let options = ShapeCastOptions::with_max_time_of_impact(1.0);
    let found = details::cast_shapes_support_map_support_map(&b_in_a, motion_of_b, a.shape, b.shape, options);
    Answer::hit(found, |hit| hit.time_of_impact)
}

#[inline(always)]
pub fn mesh_sweep(mesh: &impl Shape, moving: &Placed<impl Shape>, motion: &math::Vector) -> Answer {
    let (motion, options) = (vector(motion), ShapeCastOptions::with_max_time_of_impact(1.0));
    let found =
        query::cast_shapes(&Pose::IDENTITY, Vector::ZERO, mesh, &moving.pose, motion, moving.shape, options);
    Answer::hit(found.unwrap(), |hit| hit.time_of_impact)
}

/// A motion about the shape's own origin.
pub fn motion<S>(placed: &Placed<S>, motion: &RigidMotion<T>) -> NonlinearRigidMotion {
    NonlinearRigidMotion::new(placed.pose, Vector::ZERO, vector(&motion.displacement), vector(&motion.turn))
}

#[inline(always)]
pub fn turning_sweep([a, b]: [&dyn Shape; 2], [first, second]: &[NonlinearRigidMotion; 2]) -> Answer {
    let found = query::cast_shapes_nonlinear(first, a, second, b, 0.0, 1.0, true);
    Answer::hit(found.unwrap(), |hit| hit.time_of_impact)
}

/// parry has no ready-made descent of two trees for this, but it has the parts: `leaf_pairs`, here with a
/// six-axis test of the nodes, and GJK for the triangles.
pub fn meshes_overlap(a: &TriMesh, b: &TriMesh, b_in_a: &Pose) -> bool {
    let [x, y, z] = [Vector::X, Vector::Y, Vector::Z].map(|axis| b_in_a.rotation * axis);
    let (abs_x, abs_y, abs_z) = (x.abs(), y.abs(), z.abs());
    let nodes_overlap = |node_a: &BvhNode, node_b: &BvhNode| {
        let half_a = (node_a.maxs() - node_a.mins()) * 0.5 + 1e-5;
        let (center_b, half_b) = (node_b.center(), (node_b.maxs() - node_b.mins()) * 0.5);
        let gap = x * center_b.x + y * center_b.y + z * center_b.z + b_in_a.translation - node_a.center();
        gap.abs().cmple(half_a + abs_x * half_b.x + abs_y * half_b.y + abs_z * half_b.z).all() && {
            let reach = half_b + Vector::new(half_a.dot(abs_x), half_a.dot(abs_y), half_a.dot(abs_z));
            Vector::new(gap.dot(x), gap.dot(y), gap.dot(z)).abs().cmple(reach).all()
        }
    };
    a.bvh().leaf_pairs(b.bvh(), nodes_overlap).any(|(leaf_a, leaf_b)| {
        details::intersection_test_support_map_support_map(b_in_a, &a.triangle(leaf_a), &b.triangle(leaf_b))
    })
}
