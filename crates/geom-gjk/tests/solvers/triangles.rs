use crate::brute_force::{V, distance_to_segment, distance_to_triangle, lattice_point, vector};
use fastrand::Rng;
use geom_gjk::{Projection, project_on_triangle};

/// For corners within a few units of the origin.
const BOUND: f64 = 64.0 * f64::EPSILON;

fn orders([a, b, c]: [V; 3]) -> [[V; 3]; 6] {
    [[a, b, c], [b, c, a], [c, a, b], [a, c, b], [c, b, a], [b, a, c]]
}

/// Whether the point is `distance` away, and is the convex combination that its weights say.
fn is_right(found: &Projection, corners: &[V; 3], distance: f64, bound: f64) -> bool {
    let combination: V = corners.iter().zip(found.weights).map(|(corner, weight)| corner * weight).sum();
    found.weights.iter().all(|&weight| weight >= 0.0)
        && (found.weights.iter().sum::<f64>() - 1.0).abs() <= BOUND
        && (combination - found.point).norm() <= bound
        && (found.point.norm() - distance).abs() <= bound
}

#[test]
fn every_order_of_the_corners_gives_the_nearest_point() {
    let mut rng = Rng::with_seed(1);
    // Indexed by a bit for each corner that has a weight: three corners, three edges and the face.
    let mut by_feature = [0; 8];
    let mut degenerate = 0;
    for is_on_lattice in [false, true].into_iter().cycle().take(4_000) {
        let triangle =
            [(); 3].map(|()| if is_on_lattice { lattice_point(&mut rng, 1) } else { vector(&mut rng) });
        let distance = distance_to_triangle(triangle);
        for corners @ [a, b, c] in orders(triangle) {
            let found = project_on_triangle(&a, &b, &c);
            assert!(is_right(&found, &corners, distance, BOUND), "{found:?} {corners:?}");
            by_feature[(0..3).map(|i| usize::from(found.weights[i] > 0.0) << i).sum::<usize>()] += 1;
        }
        let [a, b, c] = triangle;
        degenerate += usize::from((b - a).cross(&(c - a)) == V::zeros());
    }
    assert!(by_feature[1..].iter().all(|&count| count > 500), "{by_feature:?}");
    assert!(degenerate > 100, "{degenerate}");
}

#[test]
fn a_very_short_projection_keeps_its_direction() {
    let mut rng = Rng::with_seed(2);
    let normal = V::new(1.0, 2.0, 2.0) / 3.0;
    let in_plane = [V::new(2.0, -1.0, 0.0), V::new(0.0, 1.0, -1.0), V::new(-2.0, 0.0, 1.0)];
    for digits in (0..=13).cycle().take(1_400) {
        let height = 0.1_f64.powi(digits);
        let [a, b, c] = in_plane.map(|corner| corner * (0.5 + rng.f64()) + normal * height);
        let found = project_on_triangle(&a, &b, &c);
        assert!(is_right(&found, &[a, b, c], height, BOUND), "{found:?} {height}");
        assert!((found.point.normalize() - normal).norm() <= BOUND, "{found:?} {height}");
    }
}

#[test]
fn a_sliver_is_as_near_as_its_long_edge() {
    let mut rng = Rng::with_seed(3);
    for digits in (8..=20).cycle().take(2_600) {
        let width = 0.1_f64.powi(digits);
        let [start, end, aside] = [(); 3].map(|()| vector(&mut rng));
        let middle = start.lerp(&end, rng.f64()) + aside.normalize() * width;
        let distance = distance_to_segment(&start, &end);
        for corners @ [a, b, c] in orders([start, middle, end]) {
            let found = project_on_triangle(&a, &b, &c);
            assert!(is_right(&found, &corners, distance, BOUND + width), "{found:?} {corners:?}");
        }
    }
}

#[test]
fn noise_does_not_pass_for_the_height_of_a_sliver() {
    let mut rng = Rng::with_seed(4);
    for digits in (12..=20).cycle().take(4_500) {
        let along = V::new(1.0, 0.1_f64.powi(digits) * f64::from(rng.u8(0..3)), 0.0);
        let aside = V::new(rng.f64(), -1.0, 0.0);
        let sliver = [0.0, 1.0 + 10.0 * rng.f64(), 43.47].map(|length| along * length - aside);
        let distance = distance_to_segment(&sliver[0], &sliver[2]);
        for corners @ [a, b, c] in orders(sliver) {
            let found = project_on_triangle(&a, &b, &c);
            assert!(is_right(&found, &corners, distance, 43.47 * BOUND), "{found:?} {corners:?}");
        }
    }
}
