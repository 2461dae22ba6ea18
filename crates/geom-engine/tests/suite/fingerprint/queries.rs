//! Asks every query of every kind of shape.

use super::digest::{Digests, Number};
use super::inputs::{REGIMES, Source};
use geom_engine::prelude::*;

/// One line for each query: the precision, its name, how many answers it gave and their hash.
pub fn fingerprint<T: Real>(seed: u64) -> Vec<String> {
    let mut digests = Digests::default();
    for regime in REGIMES {
        ask_everything::<T>(&mut Source::new(seed, regime), &mut digests);
    }
    let precision = std::any::type_name::<T>();
    let lines = digests.0.iter();
    lines
        .map(|(query, digest)| format!("{precision} {query} {} {:016x}", digest.answers, digest.hash))
        .collect()
}

pub fn ask_everything<T: Real>(source: &mut Source, out: &mut Digests) {
    for kind_a in 0..Source::KINDS {
        let shape = source.shape::<T>(kind_a);
        of_one_shape(&shape, source, out);
        for kind_b in kind_a..Source::KINDS {
            let mut pair = [source.shape::<T>(kind_a), source.shape(kind_b)];
            pair.rotate_left(source.below(2));
            let [a, b] = &pair;
            of_a_pair(a, b, source, out);
            // Just touching is where the filters hand over to the exact stages.
            if let Some(contact) = a.contact(b, T::INFINITY) {
                of_a_pair(a, &b.translated(&(contact.normal * contact.depth)), source, out);
            }
        }
    }
    for _ in 0..8 {
        of_a_pair(&source.point::<T>(), &source.point(), source, out);
        support_points::<T>(source, out);
        common_sets::<T>(source, out);
    }
    fits::<T>(source, out);
    many_shapes::<T>(source, out);
    things_that_move::<T>(source, out);
}

pub fn of_a_pair<T: Real, S>(a: &S, b: &S, source: &mut Source, out: &mut Digests)
where
    S: Manifolds<Scalar = T> + Sweep,
{
    let nearest = a.closest_points(b);
    out.add("intersects", a.intersects(b));
    out.add("distance", Number(a.distance(b)));
    out.add("closest_points", nearest);

    let margin = source.scale::<T>() * T::of([0.0, 0.25][source.below(2)]);
    let mut manifolds = Vec::new();
    a.manifolds(b, margin, &mut manifolds);
    out.add("manifolds", &manifolds[..]);
    out.add("contact", a.contact(b, margin));
    out.add("contact", a.contact(b, T::INFINITY));

    out.add("is_within", a.is_within(b, margin));
    // The last call is answered from the cache.
    let mut cache = PairCache::default();
    for _ in 0..3 {
        a.manifolds_cached(b, margin, &mut cache, &mut manifolds);
    }
    out.add("manifolds_cached", &manifolds[..]);
    out.add("contact_cached", a.contact_cached(b, margin, &mut cache));

    let aimed = (nearest.point_b - nearest.point_a) * T::of(2.0) + source.step();
    let options = SweepOptions::default().with_margin(margin);
    out.add("sweep", a.sweep_with(&aimed, b, options));
    out.add("sweep", a.sweep_with(&source.step(), b, options.ignoring_leaving()));
}

pub fn of_one_shape<T: Real>(shape: &AnyShape<T>, source: &mut Source, out: &mut Digests) {
    out.add("bounds", shape.bounds());
    out.add("mass_properties", shape.mass_properties(T::of(2.0)));
    out.add("transformed", shape.transformed(&source.pose()).bounds());
    out.add("to_precision", shape.to_precision::<f32>().map(|narrow| narrow.bounds()));
    for _ in 0..4 {
        let point = source.point();
        let foot = shape.closest_surface_point(&point);
        for point in [point, foot] {
            out.add("closest_point", shape.closest_point(&point));
            out.add("closest_surface_point", shape.closest_surface_point(&point));
            out.add("contains_point", (shape.contains_point(&point), shape.contains_point_approx(&point)));
            out.add("distance_to_point", Number(shape.distance_to_point(&point)));
            out.add("signed_distance", Number(shape.signed_distance(&point)));
        }
        let ray = source.ray();
        let aimed = Ray::new(ray.origin(), foot - ray.origin()).unwrap_or(ray);
        out.add("ray_cast", shape.ray_cast(&ray, T::INFINITY));
        out.add("ray_cast", shape.ray_cast(&aimed, T::of(2.0)));
    }
    for _ in 0..2 {
        let kind = source.below(Source::KINDS);
        let other = source.shape::<T>(kind);
        out.add("sweep_rigid", shape.sweep_rigid(&source.pose(), &source.pose(), &other, source.size()));
    }
}

fn support_points<T: Real>(source: &mut Source, out: &mut Digests) {
    let maps: [&dyn SupportMap<T>; 11] = [
        &source.segment(),
        &source.sphere(),
        &source.aabb(),
        &source.obb(),
        &source.triangle(),
        &source.hull(),
        &source.ellipsoid(),
        &source.axial(Capsule::new),
        &source.axial(Cylinder::new),
        &source.axial(Cone::new),
        &Convex::new(source.obb()).unwrap(),
    ];
    for map in maps {
        out.add("support_point", map.support_point(&source.direction()));
    }
}

fn common_sets<T: Real>(source: &mut Source, out: &mut Digests) {
    let plane = source.plane::<T>();
    let sets = [
        plane.intersection(&source.plane()),
        plane.intersection(&source.sphere()),
        plane.intersection(&source.ray()),
        Plane::intersection_of_three(&plane, &source.plane(), &source.plane()),
        source.sphere().intersection(&source.sphere()),
        source.line().intersection(&source.sphere()),
        source.line().intersection(&source.triangle()),
        source.ray().intersection(&source.obb()),
        source.segment().intersection(&source.aabb()),
    ];
    out.add("intersection", &sets[..]);
    out.add("intersection", source.aabb::<T>().intersection(&source.aabb()).map(|common| common.bounds()));
    out.add("side", plane.side(&source.point()).map(|side| side as u32));
}

fn fits<T: Real>(source: &mut Source, out: &mut Digests) {
    for count in [1, 3, 30] {
        let cloud = source.cloud::<T>(count);
        let hull = ConvexHull::new(&cloud).unwrap();
        out.add("fit", (Sphere::enclosing(&cloud), Obb::enclosing(&cloud)));
        out.add("fit", (hull.vertices(), hull.triangles().as_flattened()));
    }
}

fn many_shapes<T: Real>(source: &mut Source, out: &mut Digests) {
    let shapes: Vec<_> = (0..Source::KINDS - 1).map(|kind| source.shape::<T>(kind)).collect();
    let boxes: Batch<_> = (0..40).map(|_| source.obb::<T>()).collect();
    let mut scene = Scene::new();
    scene.insert_many(shapes.iter().cloned()).unwrap();
    out.add("scene", &scene.intersecting_pairs()[..]);
    out.add("scene", &scene.candidate_pairs(source.size())[..]);

    let mut indices = Vec::new();
    for probe in shapes.iter().take(10) {
        out.add("scene", &scene.intersecting(probe)[..]);
        out.add("scene", &scene.ray_hits(&source.ray(), T::INFINITY)[..]);
        out.add("scene", scene.sweep(probe, &source.step(), SweepOptions::default().ignoring_leaving()));
        out.add("scene", scene.nearest(probe, T::INFINITY).map(|found| (found.id, Number(found.hit))));
        boxes.intersecting(probe, &mut indices);
        out.add("batch", &indices[..]);
    }
}

fn things_that_move<T: Real>(source: &mut Source, out: &mut Digests) {
    let shapes: Vec<_> = (0..Source::KINDS - 1).map(|kind| source.shape::<T>(kind)).collect();
    for shape in &shapes {
        let (other, ray) = (&shapes[source.below(shapes.len())], source.ray());
        let turn = Vector3::new(0.5, -1.0, 2.0).map(T::of);
        let [own, theirs] =
            [turn, turn.zxy()].map(|turn| RigidMotion::new(source.point(), source.step(), turn));
        out.add("sweep_turning", shape.sweep_turning(&own, other, &theirs, SweepOptions::default()));
        let step = source.step::<T>();
        let speed = step.abs().sum();
        out.add("sweep_path", shape.sweep_path(|time| (step * time).into(), speed, other, source.size()));
        out.add("ray_cast_with", shape.ray_cast_with(&ray, T::INFINITY, RayOptions::default().hollow()));
    }
    let mut scene = Scene::new();
    scene.insert_many(shapes.into_iter().take(10)).unwrap();
    for pair in scene.update_contacts(ContactOptions::default().with_margin(source.size())).iter() {
        out.add("update_contacts", ((pair.a, pair.b), pair.manifolds));
    }
}
