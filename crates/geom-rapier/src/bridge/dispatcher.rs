//! Rapier's queries on a pair of shapes, answered by the engine.

use super::convex::Converter;
use super::engine_shape::EngineShape;
use super::excerpt::{Encounter, Excerpts, is_deformable};
use super::manifolds::Workspace;
use super::numbers::to_rapier;
use super::rapier::geometry::NarrowPhase;
use super::rapier::math::{Pose, Real, Vector};
use super::rapier::parry::query::details::NormalConstraints;
use super::rapier::parry::query::{
    ClosestPoints, Contact, ContactManifold, ContactManifoldsWorkspace, DefaultQueryDispatcher,
    NonlinearRigidMotion, PersistentQueryDispatcher, QueryDispatcher, ShapeCastHit, ShapeCastOptions,
    ShapeDistance, ShapeIntersection, TypedWorkspaceData, Unsupported, WorkspaceData,
};
use super::rapier::parry::shape::Shape;
use super::{casts, manifolds};
use geom_engine::{AnyShape, AsShapeRef, Collide, Distance, Intersect, PairCache, ShapeRef};

/// A narrow phase that is the engine. Put it in a world before the world's first step.
pub fn narrow_phase() -> NarrowPhase {
    NarrowPhase::with_query_dispatcher(Dispatcher::default())
}

/// The engine as a query dispatcher of Rapier's.
///
/// It makes the manifolds and the intersection tests of all pairs, and answers every other query on a pair that has
/// an `EngineShape`. What is left goes to Rapier's own dispatcher.
#[derive(Default)]
pub struct Dispatcher {
    converter: Converter,
}

impl std::fmt::Debug for Dispatcher {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dispatcher").finish_non_exhaustive()
    }
}

impl Dispatcher {
    /// The deepest contact within `margin`, with each point and normal in the frame of its shape.
    fn deepest(
        &self,
        shapes: [&dyn Shape; 2],
        pose: &Pose,
        margin: Real,
    ) -> Result<Option<Contact>, Unsupported> {
        let excerpts = Excerpts::new(&Encounter::still(shapes, pose, margin), &self.converter)?;
        let found = excerpts.placed(pose).and_then(|(first, second)| first.contact(&second, margin));
        Ok(found.map(|found| {
            let normal = to_rapier(found.normal);
            let on_second = pose.inverse_transform_point(to_rapier(found.point_b));
            let [first, second] = excerpts.ids(found.part_a, found.part_b);
            Contact::new(
                to_rapier(found.point_a),
                on_second,
                normal,
                pose.rotation.inverse() * -normal,
                -found.depth,
            )
            .with_subshapes(first, second)
        }))
    }

    fn update_manifolds<M: Default, C: Default + Copy>(
        &self,
        encounter: &Encounter,
        list: &mut Vec<ContactManifold<M, C>>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let Encounter { pose, margin, .. } = *encounter;
        if let Some(kept) = workspace.as_mut().and_then(|workspace| workspace.0.downcast_mut::<Workspace>()) {
            kept.excerpts.update(encounter, &self.converter)?;
            manifolds::update_all(kept, pose, margin, list);
            return Ok(());
        }
        if let [manifold] = &mut list[..]
            && manifolds::keep_one(encounter, manifold)
        {
            return Ok(());
        }
        let excerpts = Excerpts::new(encounter, &self.converter)?;
        if excerpts.0.iter().all(|excerpt| excerpt.shape.as_ref().is_some_and(is_convex)) && list.len() <= 1 {
            list.resize_with(1, ContactManifold::new);
            manifolds::update_one(&excerpts, encounter, &mut list[0]);
        } else {
            let mut kept = Workspace { excerpts, cache: PairCache::default() };
            manifolds::update_all(&mut kept, pose, margin, list);
            // Rapier takes a pair with no workspace to keep its one manifold, and panics if it does not.
            *workspace = Some(ContactManifoldsWorkspace(Box::new(kept)));
        }
        Ok(())
    }
}

fn is_convex(shape: &AnyShape<Real>) -> bool {
    use ShapeRef::{Compound, Concave, HeightField, OneSidedMesh, TriMesh, Voxels};
    !matches!(
        shape.as_shape_ref(),
        TriMesh(_) | OneSidedMesh(_) | Compound(_) | HeightField(_) | Voxels(_) | Concave(_)
    )
}

/// Whether Rapier's own dispatcher knows both shapes, and all their parts.
fn are_rapiers(shapes: [&dyn Shape; 2]) -> bool {
    let is_ours = |shape: &dyn Shape| shape.as_shape::<EngineShape>().is_some();
    let has_ours = |shape: &dyn Shape| {
        shape.as_compound().is_some_and(|compound| compound.shapes().iter().any(|(_, part)| is_ours(&**part)))
    };
    !shapes.into_iter().any(|shape| is_ours(shape) || has_ours(shape))
}

impl WorkspaceData for Workspace {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(self.clone())
    }
}

impl<M, C> PersistentQueryDispatcher<M, C> for Dispatcher
where
    M: Default + Clone + Send + Sync,
    C: Default + Copy + Send + Sync,
{
    fn contact_manifolds(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: Real,
        list: &mut Vec<ContactManifold<M, C>>,
        workspace: &mut Option<ContactManifoldsWorkspace>,
    ) -> Result<(), Unsupported> {
        let shapes = [first, second];
        // The solver of soft bodies counts on the manifolds that Rapier's own dispatcher makes.
        let is_soft = shapes.into_iter().any(is_deformable) && are_rapiers(shapes);
        if !is_soft
            && self.update_manifolds(&Encounter::still(shapes, pose, prediction), list, workspace).is_ok()
        {
            return Ok(());
        }
        DefaultQueryDispatcher.contact_manifolds(pose, first, second, prediction, list, workspace)
    }

    fn contact_manifold_convex_convex(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        first_normals: Option<&dyn NormalConstraints>,
        second_normals: Option<&dyn NormalConstraints>,
        prediction: Real,
        manifold: &mut ContactManifold<M, C>,
    ) -> Result<(), Unsupported> {
        let is_free = first_normals.is_none() && second_normals.is_none();
        let encounter = Encounter::still([first, second], pose, prediction);
        if (is_free || !are_rapiers([first, second]))
            && let Ok(excerpts) = Excerpts::new(&encounter, &self.converter)
        {
            manifolds::update_one(&excerpts, &encounter, manifold);
            return Ok(());
        }
        DefaultQueryDispatcher.contact_manifold_convex_convex(
            pose,
            first,
            second,
            first_normals,
            second_normals,
            prediction,
            manifold,
        )
    }
}

impl QueryDispatcher for Dispatcher {
    fn intersection_test(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeIntersection, Unsupported> {
        let Ok(excerpts) = Excerpts::new(&Encounter::still([first, second], pose, 0.0), &self.converter)
        else {
            return DefaultQueryDispatcher.intersection_test(pose, first, second);
        };
        let Some((first, second)) = excerpts.placed(pose).filter(|(first, second)| first.intersects(second))
        else {
            return Ok(ShapeIntersection::new(false));
        };
        if is_convex(first) && is_convex(&second) {
            return Ok(ShapeIntersection::new(true));
        }
        let common = first.closest_points(&second);
        let [first, second] = excerpts.ids(common.part_a, common.part_b);
        Ok(ShapeIntersection::new(true).with_subshapes(first, second))
    }

    fn distance(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
    ) -> Result<ShapeDistance, Unsupported> {
        if are_rapiers([first, second]) {
            return DefaultQueryDispatcher.distance(pose, first, second);
        }
        let nearest = self.deepest([first, second], pose, Real::INFINITY)?.ok_or(Unsupported)?;
        Ok(ShapeDistance::new(nearest.dist.max(0.0)).with_subshapes(nearest.subshape1, nearest.subshape2))
    }

    fn contact(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        prediction: Real,
    ) -> Result<Option<Contact>, Unsupported> {
        if are_rapiers([first, second]) {
            return DefaultQueryDispatcher.contact(pose, first, second, prediction);
        }
        self.deepest([first, second], pose, prediction)
    }

    fn closest_points(
        &self,
        pose: &Pose,
        first: &dyn Shape,
        second: &dyn Shape,
        max_distance: Real,
    ) -> Result<ClosestPoints, Unsupported> {
        if are_rapiers([first, second]) {
            return DefaultQueryDispatcher.closest_points(pose, first, second, max_distance);
        }
        Ok(match self.deepest([first, second], pose, max_distance)? {
            Some(nearest) if nearest.dist > 0.0 => {
                ClosestPoints::WithinMargin(nearest.point1, nearest.point2)
            }
            Some(_) => ClosestPoints::Intersecting,
            None => ClosestPoints::Disjoint,
        })
    }

    fn cast_shapes(
        &self,
        pose: &Pose,
        velocity: Vector,
        first: &dyn Shape,
        second: &dyn Shape,
        options: ShapeCastOptions,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        if are_rapiers([first, second]) {
            return DefaultQueryDispatcher.cast_shapes(pose, velocity, first, second, options);
        }
        casts::straight([first, second], pose, velocity, options, &self.converter)
    }

    fn cast_shapes_nonlinear(
        &self,
        first_motion: &NonlinearRigidMotion,
        first: &dyn Shape,
        second_motion: &NonlinearRigidMotion,
        second: &dyn Shape,
        start: Real,
        end: Real,
        stop_at_penetration: bool,
    ) -> Result<Option<ShapeCastHit>, Unsupported> {
        if are_rapiers([first, second]) {
            return DefaultQueryDispatcher.cast_shapes_nonlinear(
                first_motion,
                first,
                second_motion,
                second,
                start,
                end,
                stop_at_penetration,
            );
        }
        casts::turning(
            [first, second],
            [first_motion, second_motion],
            [start, end],
            stop_at_penetration,
            &self.converter,
        )
    }
}
