use geom_engine::Real;

/// The kind of numbers that a strategy draws. Two shapes of one regime are near each other.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Regime {
    /// General position, within 2 of the origin, with sizes from 0.1 to 2.
    General,
    /// Small integers and simple turns: exact ties, and zero sizes.
    Lattice,
    /// Directions and rotations that are along the world's axes, or very nearly.
    Aligned,
    /// Sizes from 1e-5 to 100.
    Thin,
    /// General position, 1e4 (`f32`) or 1e9 (`f64`) from the origin.
    Far,
    /// So large that squares overflow.
    Huge,
    /// So small that squares underflow.
    Tiny,
    /// Needles, sheets and triangles with next to no area, along the world's axes or very nearly.
    Sliver,
    /// Numbers with one decimal, as people type them. Faces that are meant to be flat are so only to rounding.
    OneDecimal,
    /// Lines, sheets and blocks that are turned and then rounded to five decimals, as in an exported file.
    FiveDecimals,
    /// The same with six decimals.
    SixDecimals,
    /// Cubes, octahedra and other symmetric shapes, square to the world, on a grid of quarters.
    Symmetric,
    /// Up to 1e37 (`f32`) or 1e306 (`f64`), the largest numbers that a posed shape may have. It is only for the
    /// engine's soak, and not in [`ALL`](Self::ALL): a test that adds or multiplies its numbers would overflow.
    #[doc(hidden)]
    Largest,
}

impl Regime {
    /// Every regime.
    pub const ALL: &[Self] = &[
        Self::General,
        Self::Lattice,
        Self::Aligned,
        Self::Thin,
        Self::Far,
        Self::Huge,
        Self::Tiny,
        Self::Sliver,
        Self::OneDecimal,
        Self::FiveDecimals,
        Self::SixDecimals,
        Self::Symmetric,
    ];

    /// The typical length in this regime.
    pub fn scale<T: Real>(self) -> T {
        let [extreme, largest] = if size_of::<T>() == 4 { [1e30, 1e37] } else { [1e250, 1e306] };
        T::of(match self {
            Self::Huge => extreme,
            // Coordinates and sizes go up to twice the typical length.
            Self::Largest => 0.5 * largest,
            Self::Tiny => 1.0 / extreme,
            _ => 1.0,
        })
    }

    /// What numbers are multiplied by to become whole, if they have few decimals.
    pub(super) fn denominator(self) -> Option<f64> {
        match self {
            Self::OneDecimal => Some(1e1),
            Self::FiveDecimals => Some(1e5),
            Self::SixDecimals => Some(1e6),
            _ => None,
        }
    }

    /// The number of this regime that is nearest to `x`.
    pub(super) fn snapped<T: Real>(self, x: T) -> T {
        self.denominator().map_or(x, |whole| T::of((T::widen(x) * whole).round() / whole))
    }

    /// Whether points are drawn in line, or in one plane, before they are rounded.
    pub(super) fn is_nearly_flat(self) -> bool {
        self == Self::Sliver || self.denominator().is_some()
    }
}
