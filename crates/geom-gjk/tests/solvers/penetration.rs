use crate::brute_force::{
    BOUND, Clouds, SLACK, V, balls, is_in_hull, reach, signed_distance_to_hull, vector,
};
use fastrand::Rng;
use geom_gjk::Gjk;

#[test]
fn polytopes_get_the_depth_that_brute_force_finds() {
    let mut rng = Rng::with_seed(1);
    let mut deep = 0;
    let mut touching = 0;
    for draw in [Clouds::general, Clouds::lattice].into_iter().cycle().take(1_600) {
        let clouds = draw(&mut rng);
        let differences = clouds.differences();
        let depth = -signed_distance_to_hull(&differences);
        let support = |direction: &V| clouds.support(direction);
        let mut gjk = Gjk::new(&support, &V::zeros(), SLACK);
        gjk.converge(SLACK);
        assert_eq!(gjk.proves_overlap(), depth > BOUND, "{depth} {clouds:?}");
        if depth >= -BOUND {
            let gap = gjk.penetration(SLACK);
            let context = format!("{gap:?} for {depth} {clouds:?}");
            assert!((gap.distance + depth).abs() <= BOUND, "{context}");
            assert!((gap.normal.norm() - 1.0).abs() <= 4.0 * f64::EPSILON, "{context}");
            assert!((reach(&differences, &gap.normal) - depth).abs() <= BOUND, "{context}");
            assert!(is_in_hull(&gap.on_a, &clouds.a) && is_in_hull(&gap.on_b, &clouds.b), "{context}");
            assert!((gap.on_a + gap.normal * gap.distance - gap.on_b).norm() <= BOUND, "{context}");
            deep += usize::from(depth > BOUND);
            touching += usize::from(depth <= BOUND);
        }
    }
    assert!(deep > 400 && touching > 100, "{deep} {touching}");
}

#[test]
fn balls_get_their_depth_however_nearly_concentric() {
    let mut rng = Rng::with_seed(2);
    let tolerance = 1e-8;
    // A search that takes this many support points has run out of vertices and gone on locally.
    let most_vertices = 400;
    let mut local_searches = 0;
    for spread in [0.5, 0.5, 1e-2, 1e-5, 0.0].into_iter().cycle().take(100) {
        let radii = [0.5 + rng.f64(), 0.5 + rng.f64()];
        let offset = vector(&mut rng) * spread;
        let depth = radii[0] + radii[1] - offset.norm();
        let calls = std::cell::Cell::new(0);
        let support = |direction: &V| {
            calls.update(|calls| calls + 1);
            balls(radii, offset)(direction)
        };
        let mut gjk = Gjk::new(&support, &vector(&mut rng), SLACK);
        gjk.converge(SLACK);
        let gap = gjk.penetration(tolerance);
        let context = format!("{gap:?} for {radii:?} {offset:?}");
        assert!((-BOUND..=tolerance).contains(&(-gap.distance - depth)), "{context}");
        let overlap = radii[0] + radii[1] - offset.dot(&gap.normal);
        assert!((overlap + gap.distance).abs() <= BOUND, "{context}");
        assert!(gap.on_a.norm() <= radii[0] + 2.0 * tolerance, "{context}");
        assert!((gap.on_b - offset).norm() <= radii[1] + 2.0 * tolerance, "{context}");
        local_searches += usize::from(calls.get() > most_vertices);
    }
    assert!((40..=80).contains(&local_searches), "{local_searches}");
}
