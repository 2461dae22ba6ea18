//! Every side of every row under criterion: `cargo bench -p geom-benches -- <filter>`.

use criterion::{Criterion, SamplingMode, Throughput};
use geom_benches::harness::{Plan, Runner, Side, Workload};
use std::time::Duration;

/// The fewest that criterion takes. Some passes last seconds.
const SAMPLES: usize = 10;

struct UnderCriterion(Criterion);

impl Runner for UnderCriterion {
    fn time(&mut self, workload: &Workload, plan: &Plan, sides: Vec<Side>) {
        let mut group = self.0.benchmark_group(workload.id());
        group.throughput(Throughput::Elements((plan.items * plan.parts_per_item) as u64));
        group.sampling_mode(SamplingMode::Flat);
        for mut side in sides {
            let name = side.name;
            let mut random = fastrand::Rng::with_seed(0);
            let mut order: Vec<u32> = (0..plan.items as u32).collect();
            let mut step = 0;
            let mut pass = || {
                if plan.is_shuffled {
                    random.shuffle(&mut order);
                }
                step += 1;
                Duration::from_nanos(side.timed_pass(plan, step, &order) as u64)
            };
            group.bench_function(name, |bencher| {
                bencher.iter_custom(|passes| (0..passes).map(|_| pass()).sum());
            });
        }
    }

    fn record_sizes(&mut self, _: &Workload, _: &[(&'static str, f64)]) {}
}

/// Criterion applies its filter only once a row's inputs are made, which takes seconds for some. So a filter
/// that comes first and names rows picks them here. Any other, such as a pattern, is left to criterion.
fn candidates(all: &[Workload]) -> Vec<&Workload> {
    let filter = std::env::args().nth(1).filter(|word| !word.starts_with('-') && !word.contains('|'));
    let is_named = |row: &&Workload| {
        filter.as_ref().is_some_and(|filter| row.is_picked_by(filter, all) || filter.starts_with(&row.id()))
    };
    let named: Vec<_> = all.iter().filter(is_named).collect();
    if named.is_empty() { all.iter().collect() } else { named }
}

fn main() {
    let mut runner = UnderCriterion(Criterion::default().sample_size(SAMPLES).configure_from_args());
    for workload in candidates(&geom_benches::workloads()) {
        workload.run(&mut runner);
    }
    runner.0.final_summary();
}
