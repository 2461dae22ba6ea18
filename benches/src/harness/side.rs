//! A side is one way to do a row's work: a function from the number of an item to an answer.

use super::row::Plan;
use geom_engine::{Manifold, Real};
use std::hint::black_box;

/// Just enough of a result to compare two sides. The glue in native/ returns it too.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Answer {
    /// A depth, a time or a distance.
    pub value: f32,
    /// Zero for a miss; otherwise one, or the number of contact points or of things found.
    pub count: u32,
}

impl Answer {
    /// Manifolds without points, for [`Self::with_point`] to add to.
    pub const NO_POINTS: Self = Self { value: -1e9, count: 0 };

    #[inline(always)]
    pub fn verdict(is_hit: bool) -> Self {
        Self { value: 0.0, count: is_hit.into() }
    }

    #[inline(always)]
    pub fn count(count: usize) -> Self {
        Self { value: 0.0, count: count as u32 }
    }

    #[inline(always)]
    pub fn distance(value: impl Into<f64>) -> Self {
        Self { value: value.into() as f32, count: 1 }
    }

    /// The whole result counts as used, so that the compiler cannot leave out a part of it.
    #[inline(always)]
    pub fn hit<R, T: Into<f64>>(result: Option<R>, value: impl Fn(&R) -> T) -> Self {
        black_box(&result);
        result.as_ref().map_or(Self::default(), |hit| Self::distance(value(hit)))
    }

    #[inline(always)]
    pub fn with_point(self, depth: impl Into<f64>) -> Self {
        Self { value: self.value.max(depth.into() as f32), count: self.count + 1 }
    }

    #[inline(always)]
    pub fn manifolds<T: Real + Into<f64>>(found: &[Manifold<T>]) -> Self {
        let points = black_box(found).iter().flat_map(Manifold::points);
        points.fold(Self::NO_POINTS, |answer, point| answer.with_point(point.depth))
    }
}

pub trait Work {
    /// Comes before every pass over the items, and is not timed.
    fn prepare(&mut self, step: usize);
    fn answer(&mut self, item: usize) -> Answer;
}

struct Closures<S, P, A> {
    state: S,
    prepare: P,
    answer: A,
}

impl<S, P: FnMut(usize) -> S, A: FnMut(&S, usize) -> Answer> Work for Closures<S, P, A> {
    fn prepare(&mut self, step: usize) {
        self.state = (self.prepare)(step);
    }

    fn answer(&mut self, item: usize) -> Answer {
        (self.answer)(&self.state, item)
    }
}

/// One way to do a row's work.
pub struct Side<'a> {
    /// The library, and the route through it if it has several. No other side of the row has this name.
    pub name: &'static str,
    pub(super) is_like_for_like: bool,
    pub(super) is_timed_once: bool,
    pub(super) is_present: bool,
    pub(super) work: Box<dyn Work + 'a>,
}

impl<'a> Side<'a> {
    pub(crate) fn new(name: &'static str, mut answer: impl FnMut(usize) -> Answer + 'a) -> Self {
        Self::prepared(name, |_| (), move |(), item| answer(item))
    }

    /// A side whose inputs change with every step. `prepare` makes them, off the clock.
    pub(crate) fn prepared<S: 'a>(
        name: &'static str,
        mut prepare: impl FnMut(usize) -> S + 'a,
        answer: impl FnMut(&S, usize) -> Answer + 'a,
    ) -> Self {
        let work = Box::new(Closures { state: prepare(0), prepare, answer });
        Self { name, is_like_for_like: true, is_timed_once: false, is_present: true, work }
    }

    /// Shown, but never the peer to beat: it does other work, or it is another use of our own library.
    pub(crate) fn unlike(self) -> Self {
        Self { is_like_for_like: false, ..self }
    }

    /// Too slow to be run in every round.
    pub(crate) fn timed_once(self) -> Self {
        Self { is_timed_once: true, ..self }
    }

    /// Left out of the row unless its library is there.
    pub(crate) fn only_if(self, is_present: bool) -> Self {
        Self { is_present, ..self }
    }

    /// The nanoseconds that it takes to answer the items in `order`, at a step in time.
    // Not inlined, so that every side pays the same indirect call for an item.
    #[inline(never)]
    pub fn timed_pass(&mut self, plan: &Plan, step: usize, order: &[u32]) -> f64 {
        let work = &mut *self.work;
        work.prepare(step);
        let start = plan.clock.now();
        for &item in order {
            black_box(work.answer(item as usize));
        }
        plan.clock.now() - start
    }
}
