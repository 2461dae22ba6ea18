//! Prints the table of speed ratios. Arguments, if any, pick the rows whose names contain one of them.

use geom_benches::{Pass, Workload};
use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 9;
const ROUND_TIME: Duration = Duration::from_millis(12);

/// Seconds for one pass.
fn time(pass: &mut Pass) -> f64 {
    let (start, mut passes) = (Instant::now(), 0);
    while passes == 0 || start.elapsed() < ROUND_TIME {
        black_box(pass());
        passes += 1;
    }
    start.elapsed().as_secs_f64() / f64::from(passes)
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

fn report(workload: &Workload) {
    let mut contest = (workload.prepare)();
    let counts = [(contest.ours)(), (contest.peers[0])()];
    // The two sides take turns, so that a noisy moment hits both.
    let round =
        |_| [time(&mut contest.ours), contest.peers.iter_mut().map(time).fold(f64::INFINITY, f64::min)];
    let rounds: Vec<[f64; 2]> = (0..ROUNDS).map(round).collect();
    let [ours, peer] = [0, 1]
        .map(|side| median(rounds.iter().map(|round| round[side] * 1e9 / workload.items as f64).collect()));
    let ratio = median(rounds.iter().map(|[ours, peer]| peer / ours).collect());
    let goal = workload
        .goal
        .map_or(String::new(), |goal| format!("{goal:.2}{}", if ratio >= goal { "" } else { " missed" }));
    let Workload { name, precision, peer: peer_name, .. } = workload;
    println!(
        "| {name} | {precision} | {ours:.1} | {peer_name} | {peer:.1} | {ratio:.2} | {goal} | {} / {} |",
        counts[0], counts[1]
    );
}

fn main() {
    let filters: Vec<String> = std::env::args().skip(1).collect();
    println!(
        "| work | type | ns | peer | peer's ns | speed ratio | goal | count: ours / peer's |\n|---|---|--:|---|--:|--:|---|--:|"
    );
    let is_wanted = |workload: &&Workload| {
        filters.is_empty() || filters.iter().any(|filter| workload.name.contains(filter))
    };
    geom_benches::workloads().iter().filter(is_wanted).for_each(report);
}
