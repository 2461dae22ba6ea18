//! The labelled pairs.

use crate::helpers::*;
use geom_engine::prelude::*;
use geom_oracle::vectors::{BASIC, CONVEX, Case, REPORTED, cases};

fn labelled<T: Real>() -> impl Iterator<Item = Case> {
    cases(BASIC).chain(cases(CONVEX)).filter(|case| case.is_single || size_of::<T>() == 8)
}

fn every_label_holds_in_both_orders<T: Real>() {
    assert!(labelled::<T>().count() > 3_000);
    for case in labelled::<T>() {
        let ([a, b], meets) = (case.shapes::<T>(), case.label == "hit");
        for (a, b) in [(&a, &b), (&b, &a)] {
            let answers = [a.intersects(b), a.distance(b).is_zero(), a.contact(b, T::zero()).is_some()];
            assert_eq!(answers, [meets; 3], "{}", case.line);
            if let ShapeRef::Ray(ray) = a.as_shape_ref() {
                let hit = b.ray_cast(ray, T::INFINITY);
                assert_eq!(hit.is_some(), meets, "{}", case.line);
                assert!(
                    hit.is_none_or(
                        |hit| hit.t.is_finite() && (hit.point.coords.amax() + hit.normal.sum()).is_finite()
                    ),
                    "{hit:?} {}",
                    case.line
                );
            }
            let contact = a.contact(b, T::INFINITY).expect(case.line);
            let numbers = contact.point_a.iter().chain(contact.point_b.iter());
            assert!(
                numbers.copied().all(|x| x.is_finite()) && (contact.depth >= T::zero()) == meets,
                "{contact:?} {}",
                case.line
            );
            assert!(
                (wide(&contact.normal).norm() - 1.0).abs() < 16.0 * epsilon::<T>(),
                "{contact:?} {}",
                case.line
            );
        }
    }
}

fn every_distance_is_within_the_bound<T: Real>() {
    let range = if size_of::<T>() == 4 { 1e-9..1e9 } else { 1e-50..1e50 };
    let mut in_range = 0;
    for case in labelled::<T>().filter(|case| case.label == "miss") {
        let [a, b] = case.shapes::<T>();
        let size = pair_size(&a, &b, &[]);
        let error = (T::widen(a.distance(&b)) - case.number).abs();
        assert!(
            !range.contains(&size) || error <= distance_bound::<T>(false) * size,
            "{error:e} {}",
            case.line
        );
        in_range += usize::from(range.contains(&size));
    }
    assert!(in_range > 1_000, "{in_range}");
}

fn reported_inputs_give_their_values<T: Real>() {
    let reported = || cases(REPORTED).filter(|case| case.is_single || size_of::<T>() == 8);
    assert!(reported().count() >= 3);
    for case in reported() {
        let [a, b] = case.shapes::<T>();
        let value = match (case.family, a.as_shape_ref()) {
            ("distance", _) => Some(a.distance(&b)),
            ("depth", _) => a.contact(&b, T::zero()).map(|contact| contact.depth),
            ("ray", ShapeRef::Ray(ray)) => b.ray_cast(ray, T::INFINITY).map(|hit| hit.t),
            ("sweep", _) => {
                a.sweep(&V::from_column_slice(&case.parts[2].1).map(T::of), &b).map(|impact| impact.time)
            }
            _ => panic!("unknown query in {}", case.line),
        };
        let error = value
            .zip(case.label.parse::<f64>().ok())
            .map(|(value, expected)| (T::widen(value) - expected).abs());
        assert!(
            error.map_or(value.is_none() && case.label == "none", |error| error <= case.number),
            "{value:?} {}",
            case.line
        );
    }
}

in_both_precisions!(
    every_label_holds_in_both_orders,
    every_distance_is_within_the_bound,
    reported_inputs_give_their_values
);

#[test]
fn the_oracle_agrees_with_the_labels() {
    let mut distances = 0;
    for case in labelled::<f64>().step_by(5) {
        let [a, b] = case.shapes::<f64>();
        let truth = geom_oracle::truth(&a, &b);
        assert_eq!(truth.meets, case.label == "hit", "{}", case.line);
        if (1e-100..1e100).contains(&case.number) {
            assert!((truth.distance / case.number - 1.0).abs() < 1e-12, "{truth:?} {}", case.line);
            distances += 1;
        }
    }
    assert!(distances > 400, "{distances}");
}
