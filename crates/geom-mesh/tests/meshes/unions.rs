//! Queries on a repaired solid whose shells overlap.

use crate::helpers::*;
use geom_engine::prelude::*;

fn a_union_of_boxes_is_their_cells<T: Real>() {
    cases(40, |random| {
        let boxes = lattice_boxes(random.usize(2..6), random);
        let turn = if random.bool() { TILT } else { [0.0; 3] };
        let solid = repaired::<T>(&soup_of_boxes(&boxes).moved([0.0; 3], turn));
        for _ in 0..40 {
            let [low, high] = boxes[random.usize(..boxes.len())].map(V::from);
            let at = (low + high) * 0.5 + (high - low).component_mul(&vector(random)) * 0.6;
            let to_cells = |are_filled: bool| {
                let own = cells(&boxes).filter(|(_, count)| (*count > 0) == are_filled);
                own.map(|(cell, _)| (cell - at).sup(&(at - cell.add_scalar(1.0))).sup(&V::zeros()).norm())
                    .fold(f64::INFINITY, f64::min)
            };
            let found = solid.signed_distance(&point(Isometry3::rotation(V::from(turn)) * at));
            assert_near(T::widen(found), to_cells(true) - to_cells(false), 2e3 * epsilon::<T>());
        }
    });
}

fn buried_triangles_give_no_contact<T: Real>() {
    // A box is just under the top of another.
    let solid = repaired::<T>(&cube(0.0, 4.0).and(Soup::block([1.0; 3], [3.0, 3.0, 3.99])));
    let mut manifolds = Vec::new();
    for height in [4.51, 4.4, 3.8, 3.2] {
        let center = point::<T>([2.2, 1.9, height]);
        let ball = Sphere::new(center, T::of(0.5)).unwrap();
        let block = Obb::new(center, Vector3::repeat(T::of(0.5)), UnitQuaternion::identity()).unwrap();
        for body in [AnyShape::from(ball), block.into()] {
            solid.manifolds(&body, T::of(0.1), &mut manifolds);
            assert!(!manifolds.is_empty());
            assert!(manifolds.iter().all(|manifold| manifold.part_a.index < 12), "{height} {manifolds:?}");
            let contact = solid.contact(&body, T::of(0.1)).unwrap();
            assert!(contact.part_a.index < 12 && T::widen(contact.normal.z) > 0.999, "{contact:?}");
            assert_near(T::widen(contact.depth), 4.5 - height, 1e-3);
        }
    }
    // The odd rule has a void there.
    let inside = Sphere::new(point([2.0; 3]), T::of(0.1)).unwrap();
    assert!(
        solid.intersects(&inside)
            && !surface::<T>(&soup_of(solid.vertices(), solid.triangles()))
                .to_solid()
                .unwrap()
                .intersects(&inside)
    );
}

fn a_sweep_stops_at_the_union<T: Real>() {
    cases(20, |random| {
        let boxes = lattice_boxes(4, random);
        let solid = repaired::<T>(&soup_of_boxes(&boxes)).with_pose(&pose());
        let blocks = boxes.iter().map(|[low, high]| Aabb::new(point::<T>(*low), point(*high)).unwrap());
        let compound = Compound::new(blocks).unwrap().with_pose(&pose());
        let target = pose::<T>() * point::<T>(V::from(boxes[0][0]).add_scalar(0.5));
        let way = point::<T>(vector(random).normalize() * 12.0).coords;
        let ball = Sphere::new(target - way, T::of(0.3)).unwrap();
        let [found, expected] = [ball.sweep(&way, &solid), ball.sweep(&way, &compound)].map(Option::unwrap);
        assert_near(T::widen(found.time), T::widen(expected.time), 1e3 * epsilon::<T>());
    });
}

fn copies_keep_the_rule<T: Real>() {
    let solid = repaired::<T>(&cube(-1.0, 2.0).and(cube(-2.0, 1.0)));
    let mirrored = solid.scaled(&point::<T>([1.0, -1.0, 2.0]).coords).unwrap();
    assert!(
        mirrored.contains_point(&Point3::origin())
            && solid.welded(T::of(0.1)).unwrap().contains_point(&Point3::origin())
    );
    assert!(solid.to_precision::<f32>().unwrap().contains_point(&Point3::origin()));
    assert_near(volume(&mirrored), 92.0, 0.092);
    assert_near(
        volume(&repaired::<T>(&cube(0.0, 2.0)).scaled(&-Vector3::repeat(T::one())).unwrap()),
        8.0,
        1e-5,
    );
    assert_ne!(solid, TriMesh::new_solid(solid.vertices().to_vec(), solid.triangles().to_vec()).unwrap());
}

in_both_precisions!(
    a_union_of_boxes_is_their_cells,
    buried_triangles_give_no_contact,
    a_sweep_stops_at_the_union,
    copies_keep_the_rule
);
