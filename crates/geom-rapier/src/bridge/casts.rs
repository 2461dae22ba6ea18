//! Rapier's shape casts, by the engine's sweeps.

use super::convex::Converter;
use super::excerpt::{Encounter, Excerpts};
use super::numbers::{to_rapier, vector};
use super::rapier::math::{Pose, Real, Vector};
use super::rapier::parry::query::{
    NonlinearRigidMotion, ShapeCastHit, ShapeCastOptions, ShapeCastStatus, Unsupported,
};
use super::rapier::parry::shape::Shape;
use geom_engine::{Sweep, SweepOptions};

/// A turning cast goes in straight steps, in each of which a shape turns by at most this share of its thickness,
const TURN_PER_STEP: Real = 0.5;
/// but in no more than this many.
const MAX_STEPS: Real = 32.0;
/// A cast towards an unbounded shape goes at most this many times as far as the shapes start from each other.
const FARTHEST: Real = 1e4;

/// The second shape starts at `pose` and moves at `velocity`, in the frame of the first.
pub fn straight(
    shapes: [&dyn Shape; 2],
    pose: &Pose,
    velocity: Vector,
    options: ShapeCastOptions,
    converter: &Converter,
) -> Result<Option<ShapeCastHit>, Unsupported> {
    let margin = options.target_distance;
    // Rapier's default has no end, and the engine's sweep is the more accurate the shorter it is.
    let duration =
        if velocity == Vector::ZERO { 0.0 } else { longest_way(shapes, pose, margin) / velocity.length() };
    let duration = duration.min(options.max_time_of_impact);
    let travel = velocity * duration;
    let excerpts = Excerpts::new(&Encounter { shapes, pose, travel, margin }, converter)?;
    let Some((first, second)) = excerpts.placed(pose) else { return Ok(None) };

    let mut sweep = SweepOptions::default().with_margin(margin);
    sweep.ignore_leaving = !options.stop_at_penetration;
    Ok(second.sweep_with(&vector(travel), first, sweep).map(|impact| {
        let normal1 = -to_rapier(impact.normal);
        let witness1 = to_rapier(impact.point);
        let on_second = witness1 - normal1 * impact.depth.min(Real::MAX) - travel * impact.time;
        let [subshape1, subshape2] = excerpts.ids(impact.part_b, impact.part_a);
        ShapeCastHit {
            time_of_impact: impact.time * duration,
            witness1,
            witness2: pose.inverse_transform_point(on_second),
            normal1,
            normal2: pose.rotation.inverse() * -normal1,
            status: if impact.time > 0.0 {
                ShapeCastStatus::Converged
            } else {
                ShapeCastStatus::PenetratingOrWithinTargetDist
            },
            subshape1,
            subshape2,
        }
    }))
}

/// How far the second shape can go before it has passed the first.
fn longest_way([first, second]: [&dyn Shape; 2], pose: &Pose, margin: Real) -> Real {
    let [first, second] = [first.compute_local_aabb(), second.compute_aabb(pose)];
    let sizes = [first, second].map(|bounds| bounds.half_extents().length());
    let past = first.center().distance(second.center()) + sizes[0] + sizes[1] + margin;
    if past.is_finite() {
        past
    } else {
        FARTHEST * (pose.translation.length() + sizes[0].min(sizes[1]).min(FARTHEST) + margin)
    }
}

/// The first hit between two times, as both shapes move and turn.
pub fn turning(
    shapes: [&dyn Shape; 2],
    motions: [&NonlinearRigidMotion; 2],
    [start, end]: [Real; 2],
    stop_at_penetration: bool,
    converter: &Converter,
) -> Result<Option<ShapeCastHit>, Unsupported> {
    let turn = |place: usize| {
        let around = shapes[place].compute_local_bounding_sphere();
        let radius = around.center.distance(motions[place].local_center) + around.radius;
        let angle = motions[place].angvel.length() * (end - start);
        if angle > 0.0 { angle * radius / (TURN_PER_STEP * shapes[place].ccd_thickness()) } else { 0.0 }
    };
    let steps = (turn(0) + turn(1)).ceil().clamp(1.0, MAX_STEPS);
    let duration = (end - start) / steps;

    for step in 0..steps as u32 {
        let time = start + duration * step as Real;
        let [first, second] = motions.map(|motion| motion.position_at_time(time));
        let velocity = motions[1].linvel - motions[0].linvel;
        let options =
            ShapeCastOptions { max_time_of_impact: duration, stop_at_penetration, ..Default::default() };
        let hit = straight(
            shapes,
            &first.inv_mul(&second),
            first.rotation.inverse() * velocity,
            options,
            converter,
        )?;
        if let Some(hit) = hit {
            return Ok(Some(ShapeCastHit { time_of_impact: time + hit.time_of_impact, ..hit }));
        }
    }
    Ok(None)
}
