//! The kinds of input that other libraries have got wrong.

use crate::helpers::*;
use crate::specimens::Specimen;
use crate::tally::Tally;
use geom_engine::prelude::*;
use geom_soak::laws::measurements_hold;

/// Solids centred on the origin that reach exactly `size` along each world axis.
fn symmetric_solids<T: Real>(size: f64) -> Vec<AnyShape<T>> {
    let (half, radius) = (v::<T>(size, size, size), T::of(size));
    let along = |sign: f64| p::<T>(0.0, sign * size, 0.0);
    let octahedron =
        [0, 1, 2, 3, 4, 5].map(|i| Vector3::ith(i % 3, if i < 3 { radius } else { -radius }).into());
    vec![
        ball([0.0; 3], size).into(),
        Aabb::from_center_half_extents(Point3::origin(), half).unwrap().into(),
        level_block([0.0; 3], [size; 3]).into(),
        Capsule::new(along(0.0), along(0.0), radius).unwrap().into(),
        Cylinder::new(along(-1.0), along(1.0), radius).unwrap().into(),
        Ellipsoid::new(Point3::origin(), half, turn(0.3, 0.2, 0.1)).unwrap().into(),
        ConvexHull::new(&octahedron).unwrap().into(),
        Rounded::new(level_block([0.0; 3], [size / 2.0; 3]), T::of(size / 2.0)).unwrap().into(),
    ]
}

fn each_pair<T: Real>(sizes: [f64; 2], offset: [f64; 3], also: impl Fn(&AnyShape<T>, &AnyShape<T>)) {
    let tally = Tally::default();
    for a in symmetric_solids::<T>(sizes[0]) {
        for b in symmetric_solids::<T>(sizes[1]).iter().map(|b| b.translated(&offset.map(T::of).into())) {
            measurements_hold(&Specimen::of(a.clone()), &Specimen::of(b.clone()), &tally);
            also(&a, &b);
        }
    }
}

fn concentric_shapes_get_a_depth_and_a_unit_normal<T: Real>() {
    for (sizes, offset) in [([1.0, 1.0], 0.0), ([100.0, 1.0], 0.0), ([1.0, 0.5], 1e-4), ([1.0, 0.5], 0.02)] {
        each_pair::<T>(sizes, [offset, -offset / 2.0, offset / 3.0], |a, b| assert!(a.intersects(b)));
    }
}

fn symmetric_shapes_get_their_distance<T: Real>() {
    for offset in [[4.0, 0.0, 0.0], [0.0, -4.0, 0.0]] {
        each_pair::<T>([0.5, 0.5], offset, |a, b| {
            assert_near(a.distance(b), 3.0, 4.0 * distance_bound::<T>(is_curved(a) || is_curved(b)))
        });
    }
}

fn exactly_touching_shapes_meet_with_no_depth<T: Real>() {
    for (sizes, offset) in
        [([1.0, 1.0], [2.0, 0.0, 0.0]), ([1.0, 0.5], [0.0, 1.5, 0.0]), ([512.0, 0.125], [0.0, 512.125, 0.0])]
    {
        each_pair::<T>(sizes, offset, |a, b| {
            assert_near(a.contact(b, T::zero()).unwrap().depth, 0.0, 1e-6 * sizes[0])
        });
    }
}

fn a_small_shape_sunk_into_a_huge_floor_gets_its_depth<T: Real>() {
    let floor = block::<T>([0.0, -500.0, 0.0], [500.0; 3], turn(0.0, 0.4, 0.0));
    for shape in symmetric_solids::<T>(0.5) {
        let pose = Isometry3::from_parts(v(123.4, 0.499, -77.7).into(), turn(0.0, 1.0, 0.0));
        let contact = floor.contact(&shape.transformed(&pose), T::zero()).unwrap();
        assert_near(contact.depth, 1e-3, 1e-6);
        assert_near(contact.normal.y, 1.0, 1e-6);
    }
}

fn degenerate_triangles_are_segments_and_points<T: Real>() {
    let (a, b, middle) = (p::<T>(0.0, 0.0, 0.0), p(4.0, 0.0, 0.0), p(1.0, 0.0, 0.0));
    for [a, b, c] in [[a, b, b], [a, a, b], [b, a, b], [a, middle, b], [middle, b, a], [middle; 3]] {
        let triangle = Triangle::new(a, b, c).unwrap();
        assert_near(triangle.distance(&p::<T>(1.0, 3.0, 4.0)), 5.0, 16.0 * epsilon::<T>());
        assert_near(
            triangle.ray_cast(&ray([1.0, 2.0, 0.0], [0.0, -1.0, 0.0]), T::INFINITY).unwrap().t,
            2.0,
            16.0 * epsilon::<T>(),
        );
    }
}

/// The descent's first edge passes right under the ray's origin, and says little about the cap's normal.
#[test]
fn a_ray_just_short_of_a_cap_misses_it() {
    let ray = ray::<f64>(
        [-1.8085780106826606, -0.16385600585889118, -0.39176422921696913],
        [-1.0, 5.978628461360627e-14, -2.0245068050268035e-14],
    );
    let (a, b) = (
        p(1.391252214617818, -0.8325590633027915, -1.0620004034403212),
        p(1.028857596424035, -0.8325590633504111, -1.062000383298098),
    );
    let cylinder = Cylinder::new(a, b, 1.2217412001502008).unwrap();
    let contact = ray.contact(&cylinder, 9.0).unwrap();
    for gap in (0..2_000).map(|step| 1e-9 * 1.005_f64.powi(step)) {
        assert_near(
            ray.distance(&cylinder.translated(&(contact.normal * (contact.depth + gap)))),
            gap,
            5e-10,
        );
    }
}

in_both_precisions!(
    concentric_shapes_get_a_depth_and_a_unit_normal,
    symmetric_shapes_get_their_distance,
    exactly_touching_shapes_meet_with_no_depth,
    a_small_shape_sunk_into_a_huge_floor_gets_its_depth,
    degenerate_triangles_are_segments_and_points,
);
