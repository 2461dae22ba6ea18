//! Counting what a property test reached, so that it cannot pass by reaching nothing.

use crate::helpers::{effort, has_default_cases};
use geom_engine::Real;
use geom_soak::laws::Note;
use std::cell::RefCell;
use std::collections::BTreeMap;

/// How often each named thing happened.
#[derive(Debug, Default)]
pub struct Tally(RefCell<BTreeMap<&'static str, u32>>);

impl Note for Tally {
    fn note(&self, case: &'static str) {
        self.note(case);
    }
}

impl Tally {
    pub fn note(&self, name: &'static str) {
        *self.0.borrow_mut().entry(name).or_default() += 1;
    }

    fn count(&self, name: &str) -> u32 {
        self.0.borrow().get(name).copied().unwrap_or(0)
    }

    /// Each name happened at least so often, for each unit of effort.
    #[track_caller]
    pub fn assert_reached(&self, least: &[(&str, u32)]) {
        for &(name, least) in least {
            assert!(self.count(name) >= least * effort(), "too few of {name:?}: {self:?}");
        }
    }

    /// Counts a case in which the engine is known to be wrong, and prints it.
    pub fn note_fault(&self, name: &'static str, case: &str) {
        eprintln!("known fault, {name}: {case}");
        self.note(name);
    }

    /// A known fault happened exactly as often as it is known to, in `f32` and in `f64`. Other cases than the
    /// default ones have no known count, and may show it a few times for each unit of effort.
    #[track_caller]
    pub fn assert_known_fault<T: Real>(&self, name: &str, [in_f32, in_f64]: [u32; 2]) {
        let known = if size_of::<T>() == 4 { in_f32 } else { in_f64 };
        let count = self.count(name);
        if has_default_cases() {
            assert!(count <= known, "the fault {name:?} grew from {known} to {count}");
            assert!(
                count >= known,
                "the fault {name:?} fell from {known} to {count}: lower or remove its pin"
            );
        } else {
            assert!(count <= (2 * known + 3) * effort(), "the fault {name:?} showed {count} times");
        }
    }
}
