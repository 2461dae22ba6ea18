//! Every kind of collider works, and a shape of the engine answers as Rapier's own twin of it does.

use super::bridge::{self, Dispatcher, EngineShape};
use super::drops::NarrowPhaseOf::Engine;
use super::drops::{any_vector, grid};
use super::rapier::control::KinematicCharacterController;
use super::rapier::parry::query::{
    ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, QueryDispatcher, ShapeCastOptions,
};
use super::rapier::parry::utils::Array2;
use super::rapier::prelude::*;
use super::scenes::Brick;
use fastrand::Rng;
use geom_engine::nalgebra::{Point3, Vector2, Vector3};
use geom_engine::{AnyShape, Bounds, Concave, Convex, ConvexParts, Transform};

const HALF: [Real; 3] = [0.5, 0.3, 0.4];

fn brick() -> SharedShape {
    SharedShape::new(EngineShape::new(Convex::new(Brick(HALF.into())).unwrap()).unwrap())
}

fn twin() -> SharedShape {
    SharedShape::cuboid(HALF[0], HALF[1], HALF[2])
}

/// A million beams side by side along x, whose tops are y = 0.
struct Sleepers;

impl ConvexParts<Real> for Sleepers {
    fn local_bounds(&self) -> Bounds<Real> {
        Bounds::new(Point3::new(-5.0, -1.0, -5.0), Point3::new(1e6, 0.0, 5.0))
    }

    fn parts_in(&self, region: &Bounds<Real>) -> impl Iterator<Item = u64> {
        (region.min.x + 5.0) as u64..=((region.max.x + 5.0) as u64).min(999_999)
    }

    fn part(&self, id: u64) -> Option<AnyShape<Real>> {
        let x = id as Real - 5.0;
        Some(geom_engine::Aabb::new(Point3::new(x, -1.0, -5.0), Point3::new(x + 1.0, 0.0, 5.0)).ok()?.into())
    }
}

/// Level grounds whose top is y = 0.
fn grounds() -> Vec<(&'static str, ColliderBuilder)> {
    let cells = || (0..400).map(|k| [k % 20 - 10, -1, k / 20 - 10]);
    let their_cells: Vec<IVector> = cells().map(|cell| IVector::from(cell.map(Into::into))).collect();
    let slab = geom_engine::Aabb::new(Point3::new(-5.0, -1.0, -5.0), Point3::new(5.0, 0.0, 5.0)).unwrap();
    let slab_part = (Pose::IDENTITY, SharedShape::new(EngineShape::new(slab).unwrap()));
    let corners = [[-5.0, -5.0], [-5.0, 5.0], [5.0, 5.0], [5.0, -5.0]].map(|[x, z]| Point3::new(x, 0.0, z));
    let sheet = geom_engine::TriMesh::new(corners.to_vec(), vec![[0, 1, 2], [0, 2, 3]]).unwrap();
    let field = geom_engine::HeightField::new(21, vec![0.0; 21 * 21], Vector2::repeat(0.5)).unwrap();
    let voxels = geom_engine::Voxels::new(Vector3::repeat(0.5), cells()).unwrap();
    let flat = || Array2::new(11, 11, vec![0.0; 121]);
    let size = Vector::new(10.0, 1.0, 10.0);
    vec![
        ("half-space", ColliderBuilder::new(SharedShape::halfspace(Vector::Y))),
        ("mesh", grid(20, 0.5, |_, _| 0.0)),
        ("height field", ColliderBuilder::heightfield(flat(), size)),
        (
            "one-sided height field",
            ColliderBuilder::heightfield_with_flags(flat(), size, HeightFieldFlags::FIX_INTERNAL_EDGES),
        ),
        ("voxels", ColliderBuilder::voxels(Vector::splat(0.5), &their_cells)),
        ("compound with a part of ours", ColliderBuilder::compound(vec![slab_part])),
        (
            "our half-space",
            bridge::collider(geom_engine::HalfSpace::new(Point3::origin(), Vector3::y()).unwrap()).unwrap(),
        ),
        ("our height field", bridge::collider(field.translated(&Vector3::new(-5.0, 0.0, -5.0))).unwrap()),
        ("our voxels", bridge::collider(voxels).unwrap()),
        ("our concave shape", bridge::collider(Concave::new(Sleepers).unwrap()).unwrap()),
        ("our one-sided mesh", bridge::collider(geom_engine::OneSidedMesh::new(sheet)).unwrap()),
    ]
}

#[test]
fn every_body_rests_on_every_ground() {
    let pair = vec![(Pose::translation(-0.5, 0.0, 0.0), brick()), (Pose::translation(0.5, 0.0, 0.0), twin())];
    let rim = Point3::new(0.0, 0.3, 0.0);
    let bucket = geom_engine::TaperedCylinder::new(-rim, rim, 0.5, 0.3).unwrap();
    let bodies = [
        SharedShape::ball(0.3),
        twin(),
        brick(),
        SharedShape::capsule_x(0.5, 0.3),
        SharedShape::cone(0.3, 0.5),
        SharedShape::round_cuboid(0.4, 0.2, 0.4, 0.1),
        SharedShape::round_cylinder(0.2, 0.4, 0.1),
        SharedShape::round_cylinder(0.002, 0.4, 0.298),
        SharedShape::compound(pair),
        SharedShape::new(EngineShape::new(bucket).unwrap()),
    ];
    for (name, ground) in grounds() {
        for shape in &bodies {
            let mut world = Engine.world();
            world.insert_collider(ground.clone(), None);
            let start =
                RigidBodyBuilder::dynamic().translation(Vector::new(0.1, 1.0, 0.2)).linvel(Vector::X * 0.5);
            let (handle, _) = world.insert(start, ColliderBuilder::new(shape.clone()));
            (0..150).for_each(|_| world.step());
            let height = world.bodies[handle].translation().y;
            assert!((height - 0.3).abs() < 0.01, "{:?} on {name}: {height}", shape.shape_type());
        }
    }
}

#[test]
fn a_custom_shape_has_the_mass_rays_and_points_of_its_twin() {
    let [ours, theirs] = [brick(), twin()];
    let masses = [&ours, &theirs].map(|shape| shape.mass_properties(2.0));
    assert!((masses[0].mass() - masses[1].mass()).abs() < 1e-5);
    assert!(masses[0].reconstruct_inertia_matrix().abs_diff_eq(masses[1].reconstruct_inertia_matrix(), 1e-5));

    let mut rng = Rng::with_seed(1);
    let mut hits = [0, 0];
    for solid in [true, false].into_iter().cycle().take(600) {
        let ray = Ray::new(any_vector(&mut rng) * 0.7, any_vector(&mut rng));
        let [found, expected] =
            [&ours, &theirs].map(|shape| shape.cast_local_ray_and_get_normal(&ray, 9.0, solid));
        assert_eq!(found.is_some(), expected.is_some(), "{ray:?}");
        if let Some((found, expected)) = found.zip(expected) {
            assert!((found.time_of_impact - expected.time_of_impact).abs() < 1e-4, "{found:?} {expected:?}");
            assert!(found.normal.distance(expected.normal) < 1e-3, "{found:?} {expected:?}");
            hits[usize::from(theirs.contains_local_point(ray.origin))] += 1;
        }
        let [found, expected] = [&ours, &theirs].map(|shape| shape.project_local_point(ray.origin, solid));
        assert!(found.is_inside == expected.is_inside && found.point.distance(expected.point) < 1e-4);
    }
    assert!(hits[0] > 50 && hits[1] > 50, "{hits:?}");
}

#[test]
fn a_custom_shape_has_the_pair_queries_of_its_twin() {
    let mut rng = Rng::with_seed(2);
    let dispatcher = Dispatcher::default();
    let mut hits = 0;
    for other in [SharedShape::ball(0.4), grid(8, 0.5, |x, z| 0.2 * x * z).shape].iter().cycle().take(200) {
        let pose = Pose::new(any_vector(&mut rng) + Vector::Y * 3.0, any_vector(&mut rng) * 3.0);
        let velocity = any_vector(&mut rng) * 0.3 - pose.translation;
        let ask = |dispatcher: &dyn QueryDispatcher, shape: SharedShape| {
            let cast = dispatcher
                .cast_shapes(&pose, velocity, &**other, &*shape, ShapeCastOptions::default())
                .unwrap();
            let nearest = dispatcher.contact(&pose, &**other, &*shape, 9.0).unwrap().unwrap();
            (cast, nearest, dispatcher.distance(&pose, &**other, &*shape).unwrap().distance)
        };
        let (cast, nearest, distance) = ask(&dispatcher, brick());
        let (expected_cast, expected, expected_distance) = ask(&DefaultQueryDispatcher, twin());
        assert!((distance - expected_distance).abs() < 1e-3 && (nearest.dist - expected.dist).abs() < 1e-3);
        // Several pairs of points can be as near, so these are checked against the shapes.
        assert!(other.distance_to_local_point(nearest.point1, true) < 1e-4);
        assert!(twin().distance_to_local_point(nearest.point2, true) < 1e-4);
        assert!(
            (pose * nearest.point2).distance(nearest.point1 + nearest.normal1 * expected_distance) < 1e-3
        );
        assert!((pose.rotation * nearest.normal2).distance(-nearest.normal1) < 1e-5);
        assert_eq!(cast.is_some(), expected_cast.is_some());
        if let Some((cast, expected)) = cast.zip(expected_cast) {
            assert!((cast.time_of_impact - expected.time_of_impact).abs() < 1e-3, "{cast:?} {expected:?}");
            assert!((pose * cast.witness2 + velocity * cast.time_of_impact).distance(cast.witness1) < 1e-4);
            hits += 1;
        }
    }
    assert!(hits > 150, "{hits}");
}

#[test]
fn impulses_carry_over_from_step_to_step() {
    for ground in [ColliderBuilder::new(SharedShape::halfspace(Vector::Y)), grid(8, 0.5, |_, _| 0.0)] {
        let mut world = Engine.world();
        world.integration_parameters.contact_recycling = false;
        world.integration_parameters.contact_clustering = false;
        let ground = world.insert_collider(ground, None);
        // No corner is on an edge of the grid, where the nudge would take it to another triangle.
        let start = RigidBodyBuilder::dynamic().translation(Vector::new(0.1, 0.3, 0.27)).can_sleep(false);
        let (body, collider) = world.insert(start, ColliderBuilder::new(brick()));
        (0..60).for_each(|_| world.step());
        // Only the narrow phase runs, so any impulse is one that it carried over.
        let nudged = world.bodies[body].translation() + Vector::X * 1e-4;
        world.bodies[body].set_translation(nudged, true);
        world.detect_collisions(&(), &());
        let weight = world.bodies[body].mass() * 9.81 / 60.0;
        let carried = world.contact_pair(ground, collider).unwrap().total_impulse_magnitude();
        assert!((carried - weight).abs() < 0.05 * weight, "{carried}, not {weight}");
    }
}

/// The box creeps off the edge of its floor, while it tilts or sinks or is replaced by a narrower one.
#[test]
fn a_kept_manifold_never_drifts_from_a_new_one() {
    let (dispatcher, floor) = (Dispatcher::default(), Cuboid::new(Vector::ONE));
    let update = |pose: &Pose, body: &Cuboid, list: &mut Vec<ContactManifold<(), ()>>| {
        dispatcher.contact_manifolds(pose, &floor, body, 0.01, list, &mut None).unwrap();
        list[0].points.iter().map(|point| point.dist).reduce(Real::min)
    };
    for (tilt, sink, narrow_from) in [(0.0, 0.0, 1000), (1e-5, 0.0, 1000), (0.0, 3e-5, 1000), (0.0, 0.0, 100)]
    {
        let (mut kept, mut times_kept) = (Vec::new(), 0);
        for step in 0..600 {
            let body = Cuboid::new(Vector::new(if step < narrow_from { 0.5 } else { 0.4 }, 0.5, 0.5));
            let time = step as Real;
            let pose =
                Pose::new(Vector::new(1.47 + 1e-4 * time, 1.499 - sink * time, 0.0), Vector::X * tilt * time);
            let mut new = Vec::new();
            let [depth, expected] = [&mut kept, &mut new].map(|list| update(&pose, &body, list));
            assert!(
                (depth.unwrap_or(0.01) - expected.unwrap_or(0.01)).abs() < 2e-3,
                "{depth:?} {expected:?} at {step}"
            );
            assert!(kept[0].points.iter().all(|point| point.local_p2.x.abs() < body.half_extents.x + 1e-5));
            let anchors = |list: &[ContactManifold<(), ()>]| {
                list[0].points.first().map(|point| [point.local_p1, point.local_p2])
            };
            times_kept += u32::from(anchors(&kept) != anchors(&new));
        }
        assert!(times_kept > 50, "{times_kept}");
    }
}

#[test]
fn a_changed_mesh_is_seen_at_once() {
    let mut world = Engine.world();
    let ground = world.insert_collider(grid(8, 0.5, |_, _| 0.0), None);
    let start = RigidBodyBuilder::dynamic().translation(Vector::Y * 0.3).can_sleep(false);
    let (body, _) = world.insert(start, ColliderBuilder::new(twin()));
    (0..30).for_each(|_| world.step());
    let mesh = world.colliders[ground].shape_mut().as_trimesh_mut().unwrap();
    mesh.transform_vertices(&Pose::translation(0.0, -0.01, 0.0));
    (0..30).for_each(|_| world.step());
    assert!((world.bodies[body].translation().y - 0.29).abs() < 2e-3);
}

#[test]
fn a_sensor_and_a_character_meet_a_custom_shape() {
    let mut world = Engine.world();
    let block = world.insert_collider(ColliderBuilder::new(brick()), None);
    let start = RigidBodyBuilder::dynamic().translation(Vector::Y * 0.5).gravity_scale(0.0);
    let (_, sensor) = world.insert(start, ColliderBuilder::ball(0.25).sensor(true));
    world.step();
    assert_eq!(world.intersection_pair(block, sensor), Some(true));

    let queries = world.query_pipeline_with_filter(QueryFilter::new().exclude_sensors());
    let (body, from) = (Ball::new(0.25), Pose::translation(-2.0, 0.0, 0.0));
    let moved = KinematicCharacterController::default().move_shape(
        0.1,
        &queries,
        &body,
        &from,
        Vector::X * 4.0,
        |_| {},
    );
    assert!((moved.translation.x - 1.25).abs() < 0.02, "{:?}", moved.translation);
}

#[test]
fn a_fast_custom_shape_does_not_tunnel() {
    let mut world = Engine.world();
    world.insert_collider(grid(8, 0.5, |_, _| 0.0), None);
    let start = RigidBodyBuilder::dynamic()
        .translation(Vector::Y * 4.1)
        .linvel(Vector::Y * -150.0)
        .angvel(Vector::ONE);
    let (body, _) = world.insert(start, ColliderBuilder::new(brick()));
    (0..4).for_each(|_| world.step());
    assert!(world.bodies[body].translation().y > 0.0);
}

#[test]
fn an_engine_shape_is_scaled_along_the_colliders_axes() {
    let scale = Vector::new(2.0, 3.0, 0.5);
    let bounds = |shape: &dyn Shape| shape.scale_dyn(scale, 8).unwrap().compute_local_aabb();
    let (ours, theirs) = (bounds(&*brick()), bounds(&*twin()));
    assert!(ours.mins.distance(theirs.mins) + ours.maxs.distance(theirs.maxs) < 1e-4, "{ours:?}");

    // A quarter turn about z swaps the brick's own x and y, but not the collider's.
    let quarter = Vector3::z() * Real::to_radians(90.0);
    let pose = geom_engine::nalgebra::Isometry3::new(Vector3::x(), quarter);
    let turned = EngineShape::new(Convex::new(Brick(HALF.into())).unwrap().with_pose(&pose)).unwrap();
    let found = bounds(&turned);
    assert!(found.center().distance(Vector::X * scale) < 1e-4, "{found:?}");
    assert!(
        found.half_extents().distance(Vector::new(HALF[1], HALF[0], HALF[2]) * scale) < 1e-4,
        "{found:?}"
    );
    assert!(turned.scale_dyn(Vector::NAN, 8).is_none());
}

#[test]
fn the_empty_set_is_no_collider() {
    let lost =
        geom_engine::Sphere::new(Point3::origin(), 1.0).unwrap().translated(&Vector3::repeat(Real::NAN));
    assert!(bridge::collider(lost).unwrap_err().to_string().contains("finite"));
}
