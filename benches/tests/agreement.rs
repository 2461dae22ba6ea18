//! The engine against parry3d-f64 on random pairs. The oracle settles each disagreement.

use geom_benches::double::workloads::{scatter::Scatter, to_parry};
use geom_engine::prelude::*;
use parry3d_f64::query;

fn shape(scatter: &mut Scatter, kind: usize) -> AnyShape<f64> {
    match kind {
        0 => scatter.sphere().into(),
        1 => scatter.aabb().into(),
        2 => scatter.obb().into(),
        3 => scatter.capsule().into(),
        4 => scatter.triangle().into(),
        5 => scatter.hull().into(),
        _ => scatter.half_space().into(),
    }
}

#[test]
fn parry_agrees_or_is_wrong() {
    let (mut scatter, mut agreed, mut settled) = (Scatter::new(1.2), 0, 0);
    for index in 0..4_200 {
        let (a, b) = (shape(&mut scatter, index % 6), shape(&mut scatter, index / 6 % 7));
        let (first, second) = (to_parry::any(&a).unwrap(), to_parry::any(&b).unwrap());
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
