//! Meshes that bounds along their own axes tell apart badly, against every pair of their triangles.

use crate::helpers::*;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Regime};
use std::f64::consts::TAU;

/// A tube of slivers along the diagonal. Its ends are `half_length` from the origin.
fn tube<T: Real>(radius: f64, half_length: f64, sides: u32) -> TriMesh<T> {
    let askew = UnitQuaternion::rotation_between(&Vector3::z(), &Vector3::repeat(1.0)).unwrap();
    let corner = |index: u32| {
        let (sine, cosine) = (TAU * f64::from(index / 2) / f64::from(sides)).sin_cos();
        let end = [-half_length, half_length][index as usize % 2];
        (askew * Point3::new(radius * cosine, radius * sine, end)).map(T::of)
    };
    let strip = (0..2 * sides).map(|first| [0, 1, 2].map(|i| (first + i) % (2 * sides)));
    TriMesh::new((0..2 * sides).map(corner).collect(), strip.collect()).unwrap()
}

fn globe<T: Real>(radius: f64) -> TriMesh<T> {
    let spiral = (0..90).map(|index| {
        let (height, angle) = (f64::from(index) / 44.5 - 1.0, 2.4 * f64::from(index));
        let width = (1.0 - height * height).sqrt();
        p::<T>(width * angle.cos(), height, width * angle.sin()) * T::of(radius)
    });
    let hull = ConvexHull::new(&spiral.collect::<Vec<_>>()).unwrap();
    TriMesh::new(hull.vertices().to_vec(), hull.triangles().to_vec()).unwrap()
}

/// Each as a mesh of its own, so that it has the pose exactly.
fn triangles_of<T: Real>(mesh: &TriMesh<T>) -> Vec<TriMesh<T>> {
    let alone = |triangle: &[u32; 3]| {
        let corners = triangle.map(|corner| mesh.vertices()[corner as usize]);
        TriMesh::new(corners.to_vec(), vec![[0, 1, 2]]).unwrap().with_pose(&mesh.pose())
    };
    mesh.triangles().iter().map(alone).collect()
}

fn assert_as_their_triangles<T: Real>(first: &TriMesh<T>, second: &TriMesh<T>) {
    let others = triangles_of(second);
    let least = triangles_of(first)
        .iter()
        .flat_map(|own| others.iter().map(|other| T::widen(own.distance(other))))
        .fold(f64::INFINITY, f64::min);
    let bound = distance_bound::<T>(false) * pair_size(first, second, &[]);
    for (a, b) in [(first, second), (second, first)] {
        assert_eq!(a.intersects(b), least == 0.0);
        assert_near(a.distance(b), least, bound);
        assert!(a.is_within(b, T::of(least + bound)));
        assert!(least <= bound || !a.is_within(b, T::of(least - bound)));
    }
}

/// Where they are, and moved to touch.
fn check_nested<T: Real>(outer: &TriMesh<T>, inner: &TriMesh<T>) {
    check(2, strategies::isometry::<T>(Regime::General), |pose| {
        let (outer, inner) =
            (outer.transformed(&pose), inner.translated(&v(0.003, 0.0, -0.002)).transformed(&pose));
        assert_as_their_triangles(&outer, &inner);
        let nearest = outer.closest_points(&inner);
        assert!(outer.distance(&inner) > T::of(0.01));
        assert_as_their_triangles(&outer, &inner.translated(&(nearest.point_a - nearest.point_b)));
    });
}

fn a_tube_in_a_tube<T: Real>() {
    check_nested::<T>(&tube(0.3, 4.0, 80), &tube(0.25, 3.0, 70));
}

fn a_ball_in_a_ball<T: Real>() {
    check_nested::<T>(&globe(2.0), &globe(0.2));
}

in_both_precisions!(a_tube_in_a_tube, a_ball_in_a_ball);
