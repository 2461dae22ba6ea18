//! A row about to be run, and what it tells the table or criterion.

use super::clock::Clock;
use super::count::Count;
use super::side::{Answer, Side};
use super::workload::Workload;

/// Something that measures rows.
pub trait Runner {
    /// Times the sides, of which the first is ours.
    fn time(&mut self, workload: &Workload, plan: &Plan, sides: Vec<Side>);
    /// Takes a row of sizes in bytes, where nothing is timed. The first is ours.
    fn record_sizes(&mut self, workload: &Workload, sizes: &[(&'static str, f64)]);
}

/// How a row's sides are to be run.
pub struct Plan {
    /// The number of items in a pass.
    pub items: usize,
    /// The number of things in an item. A time is that of one such thing.
    pub parts_per_item: usize,
    /// Whether each pass takes the items in a new order, so that the branch predictor cannot learn them.
    pub is_shuffled: bool,
    pub(super) is_stepped: bool,
    pub(super) clock: Clock,
    pub(super) count: fn(&[Answer]) -> Count,
}

/// A row about to be run. Its first side is always ours.
#[must_use]
pub struct Row<'a> {
    workload: &'a Workload,
    runner: &'a mut dyn Runner,
    plan: Plan,
}

impl<'a> Row<'a> {
    pub(super) fn new(workload: &'a Workload, runner: &'a mut dyn Runner) -> Self {
        let plan = Plan {
            items: 1,
            parts_per_item: 1,
            is_shuffled: true,
            is_stepped: false,
            clock: Clock::Thread,
            count: Count::of_hits,
        };
        Self { workload, runner, plan }
    }

    /// The items follow from one another, and are not to be shuffled.
    pub fn in_order(mut self) -> Self {
        self.plan.is_shuffled = false;
        self
    }

    /// Every pass is a step in time, so all sides must make the same number.
    pub fn stepped(mut self) -> Self {
        self.plan.is_stepped = true;
        self
    }

    /// Every item has a distance, and the sides are compared by the sum of those.
    pub fn of_distances(mut self) -> Self {
        self.plan.count = Count::of_distances;
        self
    }

    /// A side works on other threads, which this thread's clock would miss.
    #[cfg_attr(not(feature = "parallel"), expect(dead_code))]
    pub fn by_wall_clock(mut self) -> Self {
        self.plan.clock = Clock::Wall;
        self
    }

    /// Runs a row that is one big job, and gives the time for each of its `parts`.
    pub fn run_as_one(mut self, parts: usize, sides: Vec<Side>) {
        self.plan.count = Count::of_things;
        self.plan.parts_per_item = parts;
        self.run(1, sides);
    }

    pub fn run(mut self, items: usize, mut sides: Vec<Side>) {
        self.plan.items = items;
        sides.retain(|side| side.is_present);
        self.runner.time(self.workload, &self.plan, sides);
    }

    /// Enters a row of sizes in bytes, where nothing is timed.
    pub fn enter_sizes(self, sizes: &[(&'static str, f64)]) {
        self.runner.record_sizes(self.workload, sizes);
    }
}
