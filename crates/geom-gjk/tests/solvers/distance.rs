use crate::brute_force::{
    BOUND, Clouds, SLACK, V, balls, is_in_hull, reach, signed_distance_to_hull, vector,
};
use fastrand::Rng;
use geom_exact::Verdict;
use geom_gjk::{Gjk, InnerBall};

#[test]
fn polytopes_get_the_distance_that_brute_force_finds() {
    let mut rng = Rng::with_seed(1);
    for draw in [Clouds::general, Clouds::lattice] {
        let mut apart = 0;
        for _ in 0..500 {
            let clouds = draw(&mut rng);
            let differences = clouds.differences();
            let expected = signed_distance_to_hull(&differences).max(0.0);
            let support = |direction: &V| clouds.support(direction);
            let guess = if rng.bool() { vector(&mut rng) } else { V::zeros() };
            let mut gjk = Gjk::new(&support, &guess, SLACK);
            assert!(gjk.lower_bound() <= expected + BOUND && expected <= gjk.upper_bound() + BOUND);

            let gap = gjk.nearest_points(SLACK);
            let context = format!("{gap:?} for {expected} {clouds:?}");
            assert!((gap.distance - expected).abs() <= BOUND, "{context}");
            assert!((gjk.lower_bound() - expected).abs() <= BOUND, "{context}");
            assert!(is_in_hull(&gap.on_a, &clouds.a) && is_in_hull(&gap.on_b, &clouds.b), "{context}");
            assert!((gap.on_a + gap.normal * gap.distance - gap.on_b).norm() <= BOUND, "{context}");
            if expected > BOUND {
                assert!((reach(&differences, &gap.normal) + expected).abs() <= BOUND, "{context}");
                apart += 1;
            }
        }
        assert!((150..400).contains(&apart), "{apart}");
    }
}

#[test]
fn a_verdict_is_never_wrong_and_is_unsure_only_at_the_boundary() {
    let mut rng = Rng::with_seed(2);
    let mut by_verdict = [0; 3];
    for _ in 0..500 {
        let clouds = Clouds::general(&mut rng);
        let distance = signed_distance_to_hull(&clouds.differences());
        let support = |direction: &V| clouds.support(direction);
        for radius in [0.0, 0.1, distance.abs(), distance.abs() + 1e-11, (distance - 1e-11).abs()] {
            let mut gjk = Gjk::new(&support, &V::zeros(), SLACK);
            let verdict = gjk.decide(radius, None);
            let is_right = match verdict {
                Verdict::Apart => distance > radius,
                Verdict::Overlapping => distance < radius,
                Verdict::Unsure => (distance - radius).abs() <= BOUND,
            };
            assert!(is_right, "{verdict:?} within {radius} at {distance}: {clouds:?}");
            by_verdict[verdict as usize] += 1;

            // A search that stopped at a verdict can go on to the distance.
            gjk.converge(SLACK);
            assert!((gjk.upper_bound() - distance.max(0.0)).abs() <= BOUND, "{clouds:?}");
        }
    }
    assert!(by_verdict.iter().all(|&count| count > 150), "{by_verdict:?}");
}

#[test]
fn balls_get_their_closed_form() {
    let mut rng = Rng::with_seed(3);
    let tolerance = 1e-10;
    let mut unsure = [0; 2];
    let mut apart = 0;
    for _ in 0..1_000 {
        let radii = [rng.f64(), rng.f64()];
        let offset = vector(&mut rng);
        let expected = offset.norm() - radii[0] - radii[1];
        let support = balls(radii, offset);
        let guess = vector(&mut rng);
        for inner_ball in [None, Some(InnerBall { center: -offset, radius: radii[0] })] {
            let mut gjk = Gjk::new(&support, &guess, SLACK);
            // Two balls are symmetric, so every simplex can be flat and the verdict unsure.
            let overlaps = gjk.decide(0.0, inner_ball).or_else(|| {
                unsure[usize::from(inner_ball.is_some())] += 1;
                gjk.proves_overlap()
            });
            assert_eq!(overlaps, expected < 0.0, "{radii:?} {offset:?}");
        }

        let mut gjk = Gjk::new(&support, &guess, SLACK);
        gjk.converge(tolerance);
        let gap = gjk.separation();
        assert!((gap.distance - expected.max(0.0)).abs() <= tolerance, "{gap:?} for {expected}");
        if expected > 0.0 {
            // Turning the normal by θ costs |offset|·θ²/2 of the gap.
            let turn = (gap.normal - offset.normalize()).norm();
            assert!(offset.norm() * turn * turn / 2.0 <= tolerance, "{gap:?} for {offset:?}");
            apart += 1;
        }
    }
    assert!((400..600).contains(&apart), "{apart}");
    let [without_ball, with_ball] = unsure;
    assert!(without_ball > 400 && with_ball + 50 < without_ball, "{unsure:?}");
}
