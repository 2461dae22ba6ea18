use crate::Lane;
use geom_core::Real;

/// What a float test can prove about two shapes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(clippy::exhaustive_enums, reason = "there is no fourth answer")]
pub enum Verdict {
    /// They certainly share no point.
    Apart,
    /// They certainly share a point.
    Overlapping,
    /// Rounding could hide either answer.
    Unsure,
}

impl Verdict {
    /// The verdict from two proofs, of which at most one holds.
    #[inline(always)]
    pub(crate) fn proven(apart: bool, overlapping: bool) -> Self {
        match (apart != overlapping, overlapping) {
            (false, _) => Self::Unsure,
            (true, true) => Self::Overlapping,
            (true, false) => Self::Apart,
        }
    }

    /// Whether the shapes overlap, asking `exact` only if this verdict is unsure.
    #[inline(always)]
    pub fn or_else(self, exact: impl FnOnce() -> bool) -> bool {
        if self == Self::Unsure { exact() } else { self == Self::Overlapping }
    }
}

/// A filter's result: the shapes are apart if `floor > error`, and overlap if `ceiling < -error`.
///
/// Overflow or a non-finite input must make `error` infinite or NaN, so that neither holds.
#[derive(Debug, Clone, Copy)]
pub struct Estimate<L> {
    /// A computed gap that proves separation when positive.
    pub floor: L,
    /// A computed gap that proves overlap when negative.
    pub ceiling: L,
    /// A bound on the rounding error of both.
    pub error: L,
}

impl<L: Lane> Estimate<L> {
    /// The estimate from one gap whose sign is the answer.
    #[inline(always)]
    pub fn of_gap(gap: L, error: L) -> Self {
        Self { floor: gap, ceiling: gap, error }
    }
}

impl<T: Real> Estimate<T> {
    /// What the estimate proves.
    #[inline(always)]
    pub fn verdict(&self) -> Verdict {
        Verdict::proven(self.floor > self.error, self.ceiling < -self.error)
    }

    /// [`or_else`](Self::or_else) for an estimate made by [`of_gap`](Self::of_gap), in fewer instructions.
    #[inline(always)]
    pub fn by_sign_or_else(&self, exact: impl FnOnce() -> bool) -> bool {
        if self.floor.abs() > self.error { self.floor < T::zero() } else { exact() }
    }

    /// Whether the shapes overlap, asking `exact` only if the estimate proves nothing.
    ///
    /// The one branch is "sure or not", which predicts well however hits and misses are mixed.
    #[inline(always)]
    pub fn or_else(&self, exact: impl FnOnce() -> bool) -> bool {
        if self.floor.larger(&-self.ceiling) > self.error { self.floor <= self.error } else { exact() }
    }
}
