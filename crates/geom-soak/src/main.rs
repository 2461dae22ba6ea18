//! The soak command.

use geom_soak::soak::{Finding, Soak};
use std::cell::Cell;
use std::process::ExitCode;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

const USAGE: &str = "usage: soak [--seed N] [--seconds N] [--pairs N] [--first N] [--threads N]

Tries every law on the pairs of a seed, from number `first` on, until the seconds or the pairs run out. With
neither, it runs for a minute. It prints each broken law on a line, and fails if there was one.";

struct Options {
    seed: u64,
    seconds: Option<u64>,
    pairs: Option<u64>,
    first: u64,
    threads: u64,
}

fn parse(mut arguments: impl Iterator<Item = String>) -> Result<Options, String> {
    let threads = std::thread::available_parallelism().map_or(1, |count| count.get() as u64);
    let mut options = Options { seed: 0, seconds: None, pairs: None, first: 0, threads };
    while let Some(name) = arguments.next() {
        let number =
            arguments.next().and_then(|text| text.parse().ok()).ok_or(format!("{name} needs a whole number"));
        match name.as_str() {
            "--seed" => options.seed = number?,
            "--seconds" => options.seconds = Some(number?),
            "--pairs" => options.pairs = Some(number?),
            "--first" => options.first = number?,
            "--threads" => options.threads = number?.max(1),
            _ => return Err(format!("there is no option {name}")),
        }
    }
    if options.pairs.is_none() {
        options.seconds.get_or_insert(60);
    }
    Ok(options)
}

thread_local! {
    /// Where the panics of the current pair were, in order.
    static PLACES: Cell<Vec<String>> = const { Cell::new(Vec::new()) };
}

fn main() -> ExitCode {
    let options = match parse(std::env::args().skip(1)) {
        Ok(options) => options,
        Err(problem) => {
            eprintln!("{problem}\n\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    std::panic::set_hook(Box::new(|panic| {
        let mut places = PLACES.take();
        places.push(panic.location().map_or_else(String::new, ToString::to_string));
        PLACES.set(places);
    }));

    let start = Instant::now();
    let time_limit = options.seconds.map_or(Duration::MAX, Duration::from_secs);
    let (taken, tried, broken) = (AtomicU64::new(0), AtomicU64::new(0), AtomicU64::new(0));
    let work = || {
        let soak = Soak::new(options.seed);
        let counts = std::iter::repeat_with(|| taken.fetch_add(1, Ordering::Relaxed));
        for count in counts.take_while(|&count| {
            options.pairs.is_none_or(|pairs| count < pairs) && start.elapsed() < time_limit
        }) {
            let findings = soak.findings(options.first.wrapping_add(count));
            for (Finding { index, law, message, setting, case }, place) in findings.iter().zip(PLACES.take())
            {
                println!("pair {index}\t{law}\t{place}\t{setting}\t{}\t{case}", message.replace('\n', " "));
            }
            tried.fetch_add(1, Ordering::Relaxed);
            broken.fetch_add(findings.len() as u64, Ordering::Relaxed);
        }
    };
    let has_finished = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..options.threads).map(|_| scope.spawn(work)).collect();
        workers.into_iter().filter_map(|worker| worker.join().err()).count() == 0
    });
    let (tried, broken) = (tried.into_inner(), broken.into_inner());
    eprintln!("seed {}: {tried} pairs in {:.0?}, {broken} broken laws", options.seed, start.elapsed());
    if !has_finished {
        eprintln!("a pair could not be drawn, or printed");
    }
    if has_finished && broken == 0 { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
