//! Ray casts.

use super::Note;
use crate::contract::{distance_bound, is_curved, pair_size, rounding};
use crate::numbers::{epsilon, wide};
use crate::specimens::Specimen;
use crate::textbook::reach;
use geom_engine::prelude::*;

/// Casts `ray`, and one from the same origin at the point of the shape nearest to `target`. That often passes
/// through an edge or a corner, or only grazes.
pub fn ray_cast_holds<T: Real>(specimen: &Specimen<T>, ray: &Ray<T>, target: &Point3<T>, tally: &dyn Note) {
    let shape = &specimen.shape;
    let aimed = Ray::new(ray.origin(), shape.closest_point(target) - ray.origin());
    for ray in [*ray].into_iter().chain(aimed) {
        let hit = shape.ray_cast(&ray, T::INFINITY);
        assert_eq!(hit.is_some(), shape.intersects(&ray), "{hit:?} of {ray:?}");
        match hit {
            Some(hit) => hit_is_right(specimen, &ray, &hit, tally),
            None => tally.note("miss"),
        }
    }
}

/// The hit is the first point of the shape on the ray, and its normal is one of the shape's there.
pub fn hit_is_right<T: Real>(specimen: &Specimen<T>, ray: &Ray<T>, hit: &RayHit<T>, tally: &dyn Note) {
    let shape = &specimen.shape;
    let plain = specimen.plain();
    let path = ray.to_precision::<f64>().unwrap();
    let point = Point3::from(wide(&hit.point.coords));
    let normal = wide(&hit.normal);
    let context = format_args!("{hit:?} of {ray:?}");
    let size_with = |witnesses: &[Point3<T>]| pair_size(specimen.built_in(), ray, witnesses);
    let bound = distance_bound::<T>(is_curved(shape)) * size_with(&[hit.point]) + 2.0 * rounding(&hit.point);
    tally.note(if hit.t.is_zero() { "from inside" } else { "from outside" });
    assert!(
        (path.point_at(T::widen(hit.t)) - point).norm() <= bound && plain.distance_to_point(&point) <= bound,
        "{context}"
    );
    assert!((normal.norm() - 1.0).abs() <= 16.0 * epsilon::<T>(), "{context}");
    assert_eq!(hit.t.is_zero(), shape.contains_point(&ray.origin()), "{context}");
    assert_eq!(shape.ray_cast(ray, hit.t), Some(*hit));
    if !hit.t.is_zero() {
        assert_eq!(shape.ray_cast(ray, hit.t * T::of(0.5)), None);
        assert!(normal.dot(&path.direction().normalize()) <= 1e-4, "{context}");
        let depth_bound = bound.max(if is_curved(shape) { 1e-6 * size_with(&[]) } else { 0.0 });
        let before = Segment::new(path.origin(), point).unwrap();
        for piece in pieces(&plain) {
            let on_the_way = piece.contact(&before, 0.0);
            assert!(
                on_the_way.is_none_or(|contact| contact.depth <= depth_bound),
                "{on_the_way:?} before {context}"
            );
        }
        // A shape with neither area nor volume has no normal of its own, and faces the ray.
        let faces_ray = (normal + path.direction().normalize()).norm() <= 4.0 * epsilon::<T>();
        let beyond = reach(plain.as_shape_ref(), &point, &normal).filter(|_| !faces_ray);
        if let Some(beyond) = beyond {
            assert!(beyond <= 4.0 * bound, "{beyond:?} is past the normal: {context}");
            tally.note("normal compared");
        }
    }
}

/// Each convex piece alone, under its poses. The depth of a whole mesh comes from a search that can miss a narrow way
/// out, so it is no bound on how far a ray went in.
pub fn pieces(shape: &AnyShape<f64>) -> Vec<AnyShape<f64>> {
    match shape.as_shape_ref() {
        ShapeRef::TriMesh(mesh) => {
            let alone =
                |triangle: &[u32; 3]| TriMesh::new(mesh.vertices().to_vec(), vec![*triangle]).unwrap();
            mesh.triangles().iter().map(|triangle| alone(triangle).with_pose(&mesh.pose()).into()).collect()
        }
        ShapeRef::Voxels(voxels) => {
            let cells = voxels.cells().map(|cell| voxels.cell_bounds(cell));
            let boxes = cells.map(|cell| Aabb::new(cell.min, cell.max).unwrap());
            pieces(&Compound::new(boxes).unwrap().with_pose(&voxels.pose()).into())
        }
        ShapeRef::Compound(compound) => {
            let posed = |piece| Compound::new([piece]).unwrap().with_pose(&compound.pose()).into();
            compound.parts().iter().flat_map(pieces).map(posed).collect()
        }
        _ => vec![shape.clone()],
    }
}
