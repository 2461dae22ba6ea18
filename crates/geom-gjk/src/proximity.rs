use geom_core::internal::V;

/// How two convex sets lie to each other: their signed distance, its direction and its witness points.
#[derive(Debug, Clone, Copy)]
pub struct Proximity {
    /// The distance, or minus the penetration depth.
    pub distance: f64,
    /// A unit vector from `A` towards `B`.
    pub normal: V,
    /// The witness on `A`.
    pub on_a: V,
    /// The witness on `B`: `on_a + normal * distance`.
    pub on_b: V,
}

impl Proximity {
    /// The same with `A` and `B` swapped.
    #[inline]
    #[must_use]
    pub fn flipped(&self) -> Self {
        Self { distance: self.distance, normal: -self.normal, on_a: self.on_b, on_b: self.on_a }
    }
}
