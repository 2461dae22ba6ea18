//! Every kind in the engine's one list has a strategy, and so takes part in the matrix tests.

use crate::helpers::check;
use geom_engine::prelude::*;
use geom_testkit::strategies::{self, Kind, Regime};

/// This does not compile while the test kit lacks a kind.
macro_rules! kind_of {
    ($($file:ident::$shape:ident: $form:ident, $storage:ident;)*) => {
        const LISTED: &[Kind] = &[Kind::Point, $(Kind::$shape),*];

        fn kind_of(shape: ShapeRef<f64>) -> Option<Kind> {
            match shape {
                ShapeRef::Point(_) => Some(Kind::Point),
                $(ShapeRef::$shape(_) => Some(Kind::$shape),)*
                _ => None,
            }
        }
    };
}

geom_shapes::with_kinds!(kind_of);

#[test]
fn every_kind_has_its_own_strategy() {
    for &kind in LISTED {
        let is_left_out = matches!(kind, Kind::OneSidedMesh | Kind::HeightField | Kind::Concave);
        assert!(Kind::ALL.contains(&kind) != is_left_out, "Kind::ALL is wrong about {kind:?}");
        check(1, strategies::shape(kind, Regime::General), |shape| {
            assert_eq!(kind_of(shape.as_shape_ref()), Some(kind));
        });
    }
}
