use crate::brute_force::{BOUND, Clouds, V, is_in_hull, lattice_point, signed_distance_to_hull};
use fastrand::Rng;
use geom_exact::{DoubleDouble, Dyadic, Number, Vec3};
use geom_gjk::{ExactDifference, ExactVertex, nearest, reaches};

/// The difference of two clouds, where the first may also run on along some rays or lines.
struct Polyhedra<N> {
    vertices: Vec<ExactVertex<N>>,
    rays: Vec<(ExactVertex<N>, bool)>,
}

impl<N: Number> Polyhedra<N> {
    fn new(clouds: &Clouds, rays: &[(V, bool)]) -> Self {
        let vertex = |a: &V, b: &V| ExactVertex { point: Vec3::between(b, a), on_a: Vec3::exactly(a) };
        Self {
            vertices: clouds.a.iter().flat_map(|a| clouds.b.iter().map(move |b| vertex(a, b))).collect(),
            rays: rays.iter().map(|(ray, is_line)| (vertex(ray, &V::zeros()), *is_line)).collect(),
        }
    }

    fn reaches(&self, radius: f64) -> Option<bool> {
        reaches(self, &Vec3::exactly(&V::x()), &N::exactly(radius))
    }

    /// The nearest point and its witness, rounded.
    fn nearest(&self) -> Option<[V; 2]> {
        let found = nearest(self, &Vec3::exactly(&V::x()))?;
        Some([found.point.ratio(&found.divisor)?, found.witness().ratio(&found.divisor)?])
    }
}

impl<N: Number> ExactDifference<N> for Polyhedra<N> {
    fn support(&self, direction: &Vec3<N>) -> Option<(ExactVertex<N>, N)> {
        let heights: Vec<N> = self.vertices.iter().map(|vertex| vertex.point.dot(direction)).collect();
        let best = (0..heights.len()).max_by(|&i, &j| heights[i].minus(&heights[j]).guess())?;
        Some((self.vertices[best].clone(), heights.into_iter().reduce(|a, b| a.greatest(&b))?))
    }

    fn rays(&self) -> &[(ExactVertex<N>, bool)] {
        &self.rays
    }
}

#[test]
fn both_number_types_agree_with_brute_force() {
    let mut rng = Rng::with_seed(1);
    let mut hits = 0;
    let mut answers_in_wide = 0;
    let mut nearest_in_wide = 0;
    for draw in [Clouds::general, Clouds::lattice].into_iter().cycle().take(400) {
        let clouds = draw(&mut rng);
        let distance = signed_distance_to_hull(&clouds.differences()).max(0.0);
        let dyadic = Polyhedra::<Dyadic>::new(&clouds, &[]);
        let wide = Polyhedra::<DoubleDouble>::new(&clouds, &[]);
        // Neither kind of cloud comes within rounding of the other without touching it.
        let meets = distance <= BOUND;
        for (radius, expected) in [(0.0, meets), (distance + BOUND, true), (distance * 0.999, meets)] {
            assert_eq!(dyadic.reaches(radius), Some(expected), "{radius} {clouds:?}");
            assert_ne!(wide.reaches(radius), Some(!expected), "{radius} {clouds:?}");
            answers_in_wide += usize::from(wide.reaches(radius).is_some());
        }
        for [point, on_a] in wide.nearest().into_iter().chain([dyadic.nearest().unwrap()]) {
            assert!((point.norm() - distance).abs() <= BOUND, "{point:?} {clouds:?}");
            assert!(is_in_hull(&on_a, &clouds.a) && is_in_hull(&(on_a - point), &clouds.b), "{clouds:?}");
        }
        nearest_in_wide += usize::from(wide.nearest().is_some());
        hits += usize::from(meets);
    }
    assert!((120..280).contains(&hits), "{hits}");
    assert!(answers_in_wide > 1_000 && nearest_in_wide > 200, "{answers_in_wide} {nearest_in_wide}");
}

#[test]
fn the_last_bit_of_the_radius_decides_at_any_scale() {
    // The triangle lies in the plane 3x + 4y = 25, and holds that plane's nearest point, (3, 4, 0).
    let triangle = [V::new(7.0, 1.0, -1.0), V::new(-1.0, 7.0, -2.0), V::new(3.0, 4.0, 9.0)];
    for scale in [-1000, -200, 0, 200, 1000].map(|exponent| 2.0_f64.powi(exponent)) {
        let clouds = Clouds { a: triangle.map(|corner| corner * scale).to_vec(), b: vec![V::zeros()] };
        let dyadic = Polyhedra::<Dyadic>::new(&clouds, &[]);
        let wide = Polyhedra::<DoubleDouble>::new(&clouds, &[]);
        let distance = 5.0 * scale;
        for (radius, expected) in
            [(distance.next_down(), false), (distance, true), (distance.next_up(), true)]
        {
            assert_eq!(dyadic.reaches(radius), Some(expected), "{radius:e}");
            assert_ne!(wide.reaches(radius), Some(!expected), "{radius:e}");
        }
        assert_eq!(dyadic.nearest().unwrap()[0], V::new(3.0, 4.0, 0.0) * scale);
    }
}

#[test]
fn a_ray_or_line_is_a_long_enough_segment() {
    let mut rng = Rng::with_seed(2);
    // On so small a lattice, the nearest point is never this many steps along.
    let steps = 32.0;
    let mut brought_nearer = 0;
    let mut hits = 0;
    for _ in 0..400 {
        let mut clouds = Clouds::lattice(&mut rng);
        clouds.a.truncate(2);
        let ray = Some(lattice_point(&mut rng, 1)).filter(|ray| *ray != V::zeros()).unwrap_or(V::x());
        let is_line = rng.bool();
        let ends = [if is_line { -steps } else { 0.0 }, steps];
        let bounded = clouds.differences();
        let swept: Vec<V> = bounded.iter().flat_map(|point| ends.map(|end| point + ray * end)).collect();
        let distance = signed_distance_to_hull(&swept).max(0.0);
        let meets = distance <= BOUND;

        let context = format!("{ray:?} {is_line} {clouds:?}");
        let dyadic = Polyhedra::<Dyadic>::new(&clouds, &[(ray, is_line)]);
        assert_eq!(dyadic.reaches(0.0), Some(meets), "{context}");
        assert_ne!(
            Polyhedra::<DoubleDouble>::new(&clouds, &[(ray, is_line)]).reaches(0.0),
            Some(!meets),
            "{context}"
        );
        let [point, on_a] = dyadic.nearest().unwrap();
        assert!((point.norm() - distance).abs() <= BOUND, "{context}");
        assert!(is_in_hull(&(on_a - point), &clouds.b), "{context}");
        brought_nearer += usize::from(distance < signed_distance_to_hull(&bounded) - BOUND);
        hits += usize::from(meets);
    }
    assert!(brought_nearer > 100 && (80..320).contains(&hits), "{brought_nearer} {hits}");
}
