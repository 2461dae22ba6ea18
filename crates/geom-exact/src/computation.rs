use crate::{DoubleDouble, Dyadic, Number};

/// A calculation whose branches depend on signs.
pub trait Computation {
    /// The result.
    type Output: Default;

    /// The result in number type `N`. `None` only if `N` was unsure of something.
    fn run<N: Number>(&self) -> Option<Self::Output>;
}

/// Runs `computation` in the cheapest number type that settles it.
#[inline(never)]
pub fn evaluate<C: Computation>(computation: &C) -> C::Output {
    computation.run::<DoubleDouble>().unwrap_or_else(|| evaluate_exactly(computation))
}

#[cold]
fn evaluate_exactly<C: Computation>(computation: &C) -> C::Output {
    let output = computation.run::<Dyadic>();
    debug_assert!(output.is_some(), "exact arithmetic is never unsure");
    output.unwrap_or_default()
}
