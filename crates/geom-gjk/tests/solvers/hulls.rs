use crate::brute_force::{V, is_in_hull, lattice_point, reach, triples, vector};
use fastrand::Rng;
use geom_gjk::{Hull, hull};

/// Up to twelve lattice points that span `dimension` directions at most. Many repeat or line up.
fn lattice_cloud(rng: &mut Rng, dimension: usize) -> Vec<V> {
    let origin = lattice_point(rng, 2);
    let steps: Vec<V> = (0..dimension).map(|_| lattice_point(rng, 1)).collect();
    let count = rng.usize(1..=12);
    let mut point = || origin + steps.iter().map(|step| step * f64::from(rng.i8(-1..=1))).sum::<V>();
    (0..count).map(|_| point()).collect()
}

/// The dimension of a lattice cloud, on which this arithmetic is exact.
fn dimension(points: &[V]) -> usize {
    let mut normals = triples(points).map(|[a, b, c]| (b - a).cross(&(c - a)));
    match normals.find(|normal| *normal != V::zeros()) {
        Some(normal) => 2 + usize::from(reach(points, &normal) + reach(points, &-normal) > 0.0),
        None => usize::from(points.iter().any(|point| *point != points[0])),
    }
}

fn corners(found: &Hull, points: &[V]) -> Vec<V> {
    found.vertices.iter().map(|&index| points[index as usize]).collect()
}

/// Each triangle faces outwards, and each edge of a solid is used once in each direction.
fn assert_is_surface(found: &Hull, points: &[V]) {
    let corners = corners(found, points);
    assert_eq!(found.triangles.len(), found.normals.len());
    for (triangle, normal) in found.triangles.iter().zip(&found.normals) {
        let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
        let outward = (b - a).cross(&(c - a));
        assert!((outward.normalize() - normal).amax() <= 64.0 * f64::EPSILON, "{points:?}");
        assert!(reach(points, &outward) <= a.dot(&outward), "{points:?}");
    }
    let mut edges: Vec<_> = found.triangles.iter().flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]).collect();
    edges.sort();
    assert!(edges.windows(2).all(|pair| pair[0] != pair[1]), "{points:?}");
    let open_edges = edges.iter().filter(|&&[a, b]| edges.binary_search(&[b, a]).is_err()).count();
    let is_polygon = !found.is_solid && corners.len() > 2;
    assert_eq!(open_edges, if is_polygon { corners.len() } else { 0 }, "{points:?}");
}

#[test]
fn a_hull_has_exactly_the_extreme_points_in_every_dimension() {
    let mut rng = Rng::with_seed(1);
    let mut by_dimension = [0; 4];
    for most in [1, 2, 3, 4].into_iter().cycle().take(800) {
        let points = lattice_cloud(&mut rng, most);
        let found = hull(&points);
        let corners = corners(&found, &points);
        assert!(found.vertices.is_sorted());
        for point in &points {
            let others: Vec<V> = points.iter().copied().filter(|other| other != point).collect();
            let listed = corners.iter().filter(|&corner| corner == point).count();
            assert_eq!(listed, usize::from(!is_in_hull(point, &others)), "{point:?} of {points:?}");
        }

        let dimension = dimension(&points);
        assert_eq!(found.is_solid, dimension == 3, "{points:?}");
        let sides = dimension.saturating_sub(1);
        assert_eq!(found.triangles.len(), sides * corners.len().saturating_sub(2), "{points:?}");
        assert_is_surface(&found, &points);
        for scale in [2.0_f64.powi(-1000), 2.0_f64.powi(1000)] {
            let scaled: Vec<V> = points.iter().map(|point| point * scale).collect();
            let again = self::corners(&hull(&scaled), &points);
            assert!(again.len() == corners.len() && again.iter().all(|corner| corners.contains(corner)));
        }
        by_dimension[dimension] += 1;
    }
    assert!(by_dimension.iter().all(|&count| count > 50), "{by_dimension:?}");
}

#[test]
fn points_on_a_sphere_are_all_kept_and_those_inside_are_not() {
    let mut rng = Rng::with_seed(2);
    // Whole coordinates of 14 bits keep `assert_is_surface` exact.
    let mut at_radius = |radius: f64| (vector(&mut rng).normalize() * radius).map(f64::round);
    let points: Vec<V> = [16_000.0, 12_000.0].into_iter().cycle().take(400).map(&mut at_radius).collect();
    let found = hull(&points);
    assert_eq!(found.vertices, (0..400).step_by(2).collect::<Vec<_>>());
    assert_is_surface(&found, &points);
}

#[test]
fn one_bit_out_of_a_plane_makes_a_solid() {
    let mut points =
        vec![V::new(0.0, 0.0, 1.0), V::new(4.0, 0.0, 1.0), V::new(0.0, 4.0, 1.0), V::repeat(1.0)];
    assert_eq!(hull(&points).vertices, [0, 1, 2]);
    points[3].z = 1.0_f64.next_up();
    let found = hull(&points);
    assert!(found.is_solid && found.vertices == [0, 1, 2, 3]);
}
