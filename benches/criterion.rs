//! Every workload under criterion: `cargo bench -p geom-benches -- <filter>`.

use criterion::{Criterion, Throughput};
use std::hint::black_box;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for workload in geom_benches::workloads() {
        let mut group = criterion.benchmark_group(format!("{}/{}", workload.name, workload.precision));
        let mut contest = std::cell::LazyCell::new(|| std::cell::RefCell::new((workload.prepare)()));
        group.throughput(Throughput::Elements(workload.items as u64)).sample_size(10);
        let contest = &mut contest;
        group.bench_function("geom-engine", |bencher| {
            bencher.iter(|| black_box((contest.borrow_mut().ours)()))
        });
        group.bench_function(workload.peer, |bencher| {
            bencher.iter(|| black_box((contest.borrow_mut().peers[0])()))
        });
    }
    criterion.final_summary();
}
