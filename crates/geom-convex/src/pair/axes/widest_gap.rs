use crate::pair::placed_pair::Pair;
use geom_core::internal::V;
use geom_gjk::{Gjk, Proximity};

/// The axis with the widest gap between two cores.
#[derive(Clone, Copy)]
pub struct WidestGap {
    /// A unit vector from `a` towards `b`.
    pub normal: V,
    pub gap: f64,
    /// The witness on `a`, if the obvious ones are on both cores. The gap is then their distance.
    pub on_a: Option<V>,
}

impl WidestGap {
    /// For cores that meet, or whose witness is known.
    #[inline]
    pub fn proximity(&self, pair: &Pair) -> Proximity {
        let Self { normal, gap, .. } = *self;
        match self.on_a {
            Some(on_a) => Proximity { distance: gap, normal, on_a, on_b: on_a + normal * gap },
            None => Gjk::witnesses(pair, &normal, -gap, pair.frame.position_error, pair.tolerance()),
        }
    }
}
