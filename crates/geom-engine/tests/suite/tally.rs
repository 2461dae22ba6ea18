//! Counting what a property test reached, so that it cannot pass by reaching nothing.

use crate::helpers::effort;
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

    pub fn count(&self, name: &str) -> u32 {
        self.0.borrow().get(name).copied().unwrap_or(0)
    }

    /// Each name happened at least so often, for each unit of effort.
    #[track_caller]
    pub fn assert_reached(&self, least: &[(&str, u32)]) {
        for &(name, least) in least {
            assert!(self.count(name) >= least * effort(), "too few of {name:?}: {self:?}");
        }
    }
}
