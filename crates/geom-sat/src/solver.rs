use geom_core::Real;
use geom_exact::{Estimate, Lane, Verdict};

/// A slop below this many error bounds is rounding, so the axes that remain could not prove much more.
const NEGLIGIBLE_SLOP: f64 = 4.0;

/// The candidate axes of one pair of shapes.
pub trait AxisSet<T> {
    /// Whatever names an axis for this pair.
    type Axis: Copy;

    /// Offers every axis that could separate the pair to `search`.
    fn offer(&self, search: &mut impl Search<T, Self::Axis>);
}

/// One of the solver's searches, as an [`AxisSet`] sees it.
pub trait Search<T, Axis> {
    /// Reports the gap between the projections on `axis`: negative where they overlap. It may be scaled
    /// by any positive factor, such as the length of the axis.
    fn axis(&mut self, axis: Axis, gap: T);

    /// Declares that if the axes offered so far all overlap by more than `slop`, the shapes overlap.
    ///
    /// This settles pairs with parallel edges, whose remaining axes vanish and so prove nothing. Returns
    /// whether the search has no use for the remaining axes.
    #[inline(always)]
    fn sufficient(&mut self, _slop: T) -> bool {
        false
    }
}

/// An axis and the gap along it.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct AxisGap<T, Axis> {
    /// The axis.
    pub axis: Axis,
    /// The gap: negative for an overlap.
    pub gap: T,
}

/// Adapts a closure. Searches run through all axes: stopping early costs more in mispredicted branches.
struct Each<F>(F);

impl<T, Axis, F: FnMut(Axis, T)> Search<T, Axis> for Each<F> {
    #[inline(always)]
    fn axis(&mut self, axis: Axis, gap: T) {
        (self.0)(axis, gap);
    }
}

struct Widest<L> {
    floor: L,
    ceiling: L,
    error: L,
    skipped: bool,
}

impl<L: Lane, Axis> Search<L, Axis> for Widest<L> {
    #[inline(always)]
    fn axis(&mut self, _axis: Axis, gap: L) {
        self.floor = self.floor.larger(&gap);
    }

    #[inline(always)]
    fn sufficient(&mut self, slop: L) -> bool {
        self.ceiling = self.ceiling.smaller(&self.floor.plus(&slop));
        let is_done = slop.is_all_below(&self.error.times(&slop.constant(NEGLIGIBLE_SLOP)));
        // The axes that are skipped may hold a gap as wide as the ceiling, but none is proven.
        self.skipped = is_done;
        is_done
    }
}

/// [`verdict`] before its comparisons, so that it can run on SIMD lanes.
#[doc(hidden)]
#[inline(always)]
pub fn estimate<L: Lane>(pair: &impl AxisSet<L>, error: L) -> Estimate<L> {
    let (floor, ceiling) = (error.constant(f64::NEG_INFINITY), error.constant(f64::INFINITY));
    let mut search = Widest { floor, ceiling, error, skipped: false };
    pair.offer(&mut search);
    let ceiling = if search.skipped { search.ceiling } else { search.ceiling.smaller(&search.floor) };
    Estimate { floor: search.floor, ceiling, error }
}

/// What gaps that are each within `error` of the truth prove. If a gap can be NaN, `error` must then be
/// infinite or NaN.
#[inline(always)]
pub fn verdict<T: Real>(pair: &impl AxisSet<T>, error: T) -> Verdict {
    estimate(pair, error).verdict()
}

/// Whether some axis separates the pair, for gaps whose signs are exact.
#[inline(always)]
pub fn is_separated<T: Real>(pair: &impl AxisSet<T>) -> bool {
    let mut separated = false;
    pair.offer(&mut Each(
        #[inline(always)]
        |_, gap: T| separated |= gap > T::zero(),
    ));
    separated
}

/// Whether the pair overlaps, asking `separates` about only those axes whose gap is within `error` of
/// zero. `None` if no axis is known to separate and `separates` could not tell for some.
#[inline]
pub fn settle<T: Real, P: AxisSet<T>>(
    pair: &P,
    error: T,
    mut separates: impl FnMut(P::Axis) -> Option<bool>,
) -> Option<bool> {
    let mut overlaps = Some(true);
    pair.offer(&mut Each(|axis, gap: T| {
        if overlaps != Some(false) && !(gap < -error) {
            match if gap > error { Some(true) } else { separates(axis) } {
                Some(true) => overlaps = Some(false),
                Some(false) => {}
                None => overlaps = None,
            }
        }
    }));
    overlaps
}

/// The axis with the widest gap: the best separating axis, or the axis of least penetration.
///
/// `true_gap` turns an offered gap into a length, or into −∞ for an axis that has vanished. The
/// earliest axis wins a tie.
#[inline(always)]
pub fn widest_axis<T: Real, P: AxisSet<T>>(
    pair: &P,
    mut true_gap: impl FnMut(P::Axis, T) -> T,
) -> Option<AxisGap<T, P::Axis>> {
    let mut widest = -T::INFINITY;
    let mut best = None;
    pair.offer(&mut Each(
        #[inline(always)]
        |axis, gap| {
            let gap = true_gap(axis, gap);
            best = core::hint::select_unpredictable(gap > widest, Some(axis), best);
            widest = gap.larger(&widest);
        },
    ));
    best.map(|axis| AxisGap { axis, gap: widest })
}
