use crate::helpers::*;
use geom_engine::prelude::*;
use geom_oracle::{Polyhedron, between};
use geom_testkit::strategies::{self, Regime};

fn a_hull_keeps_exactly_the_extreme_points<T: Real>() {
    for &regime in Regime::ALL {
        check(25, (strategies::cloud::<T>(regime, 14), 0..4_usize), |(mut cloud, flattened)| {
            cloud.iter_mut().for_each(|point| {
                (0..flattened.min(2))
                    .for_each(|i| point[i] = if flattened == 3 { point.z } else { T::zero() })
            });
            let hull = ConvexHull::new(&cloud).unwrap();
            let is_in = |point: &Point3<T>, points: &[Point3<T>]| {
                !points.is_empty()
                    && between(&Polyhedron::of_points(&[*point]), &Polyhedron::of_points(points)).meets
            };
            assert!(cloud.iter().all(|point| is_in(point, hull.vertices()) && hull.contains_point(point)));
            for i in 0..hull.vertices().len() {
                let mut others = hull.vertices().to_vec();
                assert!(!is_in(&others.swap_remove(i), &others), "vertex {i} of {hull:?}");
            }
        });
    }
}

fn a_grid_of_points_gives_a_cube<T: Real>() {
    let grid: Vec<Point3<T>> =
        (0..250).map(|i| p(f64::from(i % 5), f64::from(i / 5 % 5), f64::from(i / 25 % 5))).collect();
    let hull = ConvexHull::new(&grid).unwrap();
    assert_eq!((hull.vertices().len(), hull.triangles().len()), (8, 12));
    let moved = hull.translated(&v(1.0, 0.0, 0.0)).with_pose(&v(0.0, 4.0, 0.0).into());
    assert!(std::ptr::eq(hull.vertices(), moved.vertices()) && moved.contains_point(&p(0.0, 8.0, 0.0)));
    assert!(hull.scaled(&v(-2.0, 1.0, 1.0)).unwrap().contains_point(&p(-8.0, 4.0, 4.0)));
}

fn a_large_hull_finds_the_support_that_a_scan_does<T: Real>() {
    let cloud: Vec<Point3<T>> = sample_directions(3_000).map(|d| p(3.0 * d.x, d.y, 0.01 * d.z)).collect();
    let hull = ConvexHull::new(&cloud).unwrap();
    for direction in sample_directions(200) {
        let best = cloud.iter().map(|point| wide(&point.coords).dot(&direction)).fold(f64::MIN, f64::max);
        assert_near(
            wide(&hull.support_point(&direction.map(T::of)).coords).dot(&direction),
            best,
            32.0 * epsilon::<T>(),
        );
    }
    assert!(cloud.iter().step_by(40).all(|point| hull.contains_point(point)));
}

fn a_hull_far_from_its_own_origin_stays_accurate<T: Real>() {
    let far = if size_of::<T>() == 4 { 1e4 } else { 1e9 };
    let cloud = [p::<T>(far, far, 0.0), p(far + 1.0, far, 0.0), p(far, far + 1.0, 0.0), p(far, far, 1.0)];
    let hull = ConvexHull::new(&cloud)
        .unwrap()
        .with_pose(&Isometry3::from_parts(v(3.0, 2.0, 1.0).into(), turn(0.5, 1.0, -0.7)));
    let probe = cloud[0].transformed(&hull.pose()) + v(2.0, 1.0, -1.0);
    assert_near(hull.distance(&probe), geom_oracle::truth(&hull, &probe).distance, 256.0 * epsilon::<T>());
}

in_both_precisions!(
    a_hull_keeps_exactly_the_extreme_points,
    a_grid_of_points_gives_a_cube,
    a_large_hull_finds_the_support_that_a_scan_does,
    a_hull_far_from_its_own_origin_stays_accurate,
);
