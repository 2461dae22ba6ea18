//! A small sequential-impulse solver. All its geometry comes from the engine.

use geom_engine::nalgebra::Matrix3;
use geom_engine::prelude::*;
use std::collections::HashMap;

const ITERATIONS: usize = 60;
/// The share of the last step's impulses to start from. With all of it, a tower sways for ever.
const WARMTH: f64 = 0.9;
const GRAVITY: f64 = -9.81;
const FRICTION: f64 = 0.6;
/// Contacts this far apart are already solved for, so that fast bodies land without sinking.
const MARGIN: f64 = 0.08;
/// The overlap that is left alone, and the share of the rest that is pushed out in one step.
const SLOP: f64 = 0.002;
const PUSH: f64 = 0.1;

pub struct Body<T: Real> {
    /// The shape with its centre of mass at the origin.
    shape: AnyShape<T>,
    id: ShapeId,
    pub pose: Isometry3<T>,
    pub velocity: Vector3<T>,
    spin: Vector3<T>,
    inverse_mass: T,
    local_inverse_inertia: Matrix3<T>,
    inverse_inertia: Matrix3<T>,
}

/// What is matched from step to step to warm-start a point.
type Key = (ShapeId, ShapeId, Part, Part, FeatureId);

struct Constraint<T: Real> {
    key: Key,
    bodies: [usize; 2],
    arms: [Vector3<T>; 2],
    normal: Vector3<T>,
    least_speed: T,
    /// All that has been applied to the second body.
    impulse: Vector3<T>,
}

#[derive(Default)]
pub struct World<T: Real> {
    /// Nothing is removed, so a body's position here is the index of its id.
    pub bodies: Vec<Body<T>>,
    scene: Scene<AnyShape<T>>,
    impulses: HashMap<Key, Vector3<T>>,
}

impl<T: Real> World<T> {
    /// Adds a body where `shape` is. With no density it never moves.
    pub fn add(&mut self, shape: impl Into<AnyShape<T>>, density: Option<T>) -> Result<(), Error> {
        let shape = shape.into();
        let mass = density.map(|density| shape.mass_properties(density)).transpose()?;
        let center = mass.map_or(Vector3::zeros(), |mass| mass.center_of_mass.coords);
        let inverse_inertia = mass.and_then(|mass| mass.inertia.try_inverse()).unwrap_or_default();
        self.bodies.push(Body {
            shape: shape.translated(&-center),
            id: self.scene.insert_with(shape, if mass.is_some() { Filter::ALL } else { Filter::STATIC })?,
            pose: center.into(),
            velocity: Vector3::zeros(),
            spin: Vector3::zeros(),
            inverse_mass: mass.map_or(T::zero(), |mass| mass.mass.recip()),
            local_inverse_inertia: inverse_inertia,
            inverse_inertia,
        });
        Ok(())
    }

    pub fn step(&mut self, dt: T) -> Result<(), Error> {
        for body in self.bodies.iter_mut().filter(|body| body.inverse_mass > T::zero()) {
            let turn = body.pose.rotation.to_rotation_matrix().into_inner();
            body.inverse_inertia = turn * body.local_inverse_inertia * turn.transpose();
            body.velocity.y += T::of(GRAVITY) * dt;
        }
        let mut constraints = self.constraints(dt);
        constraints.iter().for_each(|constraint| self.apply(constraint, constraint.impulse));
        for _ in 0..ITERATIONS {
            constraints.iter_mut().for_each(|constraint| self.solve(constraint));
        }
        self.impulses = constraints.iter().map(|constraint| (constraint.key, constraint.impulse)).collect();
        for body in &mut self.bodies {
            body.pose.translation.vector += body.velocity * dt;
            body.pose.rotation =
                UnitQuaternion::new_normalize(*(UnitQuaternion::new(body.spin * dt) * body.pose.rotation));
        }
        self.scene.replace_many(self.bodies.iter().map(|body| (body.id, body.shape.transformed(&body.pose))))
    }

    fn constraints(&self, dt: T) -> Vec<Constraint<T>> {
        let (mut constraints, mut manifolds, mut pairs) =
            (Vec::new(), Vec::new(), self.scene.candidate_pairs(T::of(MARGIN)));
        pairs.sort();
        for (a, b) in pairs {
            let (Some(first), Some(second)) = (self.scene.get(a), self.scene.get(b)) else { continue };
            first.manifolds(second, T::of(MARGIN), &mut manifolds);
            for (manifold, point) in manifolds
                .iter()
                .flat_map(|manifold| manifold.points().iter().map(move |point| (manifold, point)))
            {
                let (key, bodies) =
                    ((a, b, manifold.part_a, manifold.part_b, point.id), [a.index(), b.index()]);
                let excess = point.depth - T::of(SLOP);
                constraints.push(Constraint {
                    key,
                    bodies,
                    arms: bodies.map(|body| point.point_a.coords - self.bodies[body].pose.translation.vector),
                    normal: manifold.normal,
                    least_speed: if excess > T::zero() {
                        excess * T::of(PUSH)
                    } else {
                        point.depth.min(T::zero())
                    } / dt,
                    impulse: self.impulses.get(&key).copied().unwrap_or_default() * T::of(WARMTH),
                });
            }
        }
        constraints
    }

    fn apply(&mut self, constraint: &Constraint<T>, impulse: Vector3<T>) {
        for (side, impulse) in [-impulse, impulse].into_iter().enumerate() {
            let body = &mut self.bodies[constraint.bodies[side]];
            body.velocity += impulse * body.inverse_mass;
            body.spin += body.inverse_inertia * constraint.arms[side].cross(&impulse);
        }
    }

    /// The impulse along `direction` that would bring the contact's speed that way to `target`.
    fn needed(&self, constraint: &Constraint<T>, direction: &Vector3<T>, target: T) -> T {
        let (mut speed, mut mobility) = (T::zero(), T::zero());
        for (side, sign) in [-T::one(), T::one()].into_iter().enumerate() {
            let (body, lever) =
                (&self.bodies[constraint.bodies[side]], constraint.arms[side].cross(direction));
            speed += sign * (body.velocity.dot(direction) + body.spin.dot(&lever));
            mobility += body.inverse_mass + lever.dot(&(body.inverse_inertia * lever));
        }
        (target - speed) / mobility
    }

    fn solve(&mut self, constraint: &mut Constraint<T>) {
        let normal = constraint.normal;
        let old = constraint.impulse.dot(&normal);
        let pressure = (old + self.needed(constraint, &normal, constraint.least_speed)).max(T::zero());
        self.apply(constraint, normal * (pressure - old));

        let tangent = normal.cross(&Vector3::ith(normal.iamin(), T::one())).normalize();
        let old = constraint.impulse - normal * old;
        let wanted = [tangent, normal.cross(&tangent)]
            .iter()
            .fold(old, |sum, along| sum + along * self.needed(constraint, along, T::zero()));
        let friction = wanted.cap_magnitude(pressure * T::of(FRICTION));
        self.apply(constraint, friction - old);
        constraint.impulse = normal * pressure + friction;
    }
}
