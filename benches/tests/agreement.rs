//! The engine against parry3d-f64 on random pairs. The oracle settles each disagreement.

use geom_benches::double::workloads::{peer, random::Random};
use geom_engine::prelude::*;
use parry3d_f64::query;

fn shape(random: &mut Random, kind: usize) -> AnyShape<f64> {
    match kind {
        0 => random.sphere().into(),
        1 => random.aabb().into(),
        2 => random.obb().into(),
        3 => random.capsule().into(),
        4 => random.triangle().into(),
        5 => random.hull().into(),
        _ => HalfSpace::new(random.point(), random.direction()).unwrap().into(),
    }
}

#[test]
fn parry_agrees_or_is_wrong() {
    let (mut random, mut agreed, mut settled) = (Random::new(1.2), 0, 0);
    for index in 0..4_200 {
        let (a, b) = (shape(&mut random, index % 6), shape(&mut random, index / 6 % 7));
        let (first, second) = (peer::any(&a).unwrap(), peer::any(&b).unwrap());
        let meets = query::intersection_test(&first.pose, &*first.shape, &second.pose, &*second.shape)
            .unwrap()
            .intersecting;
        let distance =
            query::distance(&first.pose, &*first.shape, &second.pose, &*second.shape).unwrap().distance;
        let theirs = query::contact(&first.pose, &*first.shape, &second.pose, &*second.shape, 0.0).unwrap();
        let ours = a.contact(&b, 0.0);
        if meets == a.intersects(&b) && (distance - a.distance(&b)).abs() < 1e-6 {
            agreed += 1;
        } else {
            let truth = geom_oracle::truth(&a, &b);
            assert!(
                truth.meets == a.intersects(&b) && (truth.distance - a.distance(&b)).abs() < 1e-13,
                "{a:?} {b:?}"
            );
            settled += 1;
        }
        if let Some((ours, theirs)) =
            ours.zip(theirs).filter(|(ours, theirs)| (ours.depth + theirs.dist).abs() > 1e-4)
        {
            // The right depth separates the shapes, and a smaller one does not.
            let separates = |offset: Vector3<f64>| !geom_oracle::truth(&a, &b.translated(&offset)).meets;
            assert!(separates(ours.normal * (ours.depth + 1e-9)), "{a:?} {b:?}");
            assert!(
                -theirs.dist > ours.depth
                    || !separates(Vector3::from(theirs.normal1.to_array()) * -theirs.dist),
                "{a:?} {b:?}"
            );
        }
    }
    assert!(agreed > 10 * settled, "{agreed} agreed, {settled} settled");
}
