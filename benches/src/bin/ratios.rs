//! Races geom-engine against other collision libraries in one process, and prints one table.

use geom_benches::harness::{Layout, Race, Workload};
use std::num::NonZeroUsize;
use std::process::ExitCode;

const USAGE: &str =
    "usage: [SEED=n] [ROUNDS=n] [DETAILS=1] ratios [--compact] [--list] [group or part of a row's name]...";
const DEFAULT_ROUNDS: u64 = 9;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(message) => {
            eprintln!("ratios: {message}");
            ExitCode::from(2)
        }
    }
}

fn run() -> Result<(), String> {
    let (flags, filters): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word.starts_with('-'));
    let mut layout = Layout::Full;
    let mut only_lists = false;
    for flag in flags {
        match flag.as_str() {
            "--compact" => layout = Layout::Compact,
            "--list" => only_lists = true,
            "--help" | "-h" => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => return Err(format!("there is no flag {flag}\n{USAGE}")),
        }
    }
    let rounds = number_from_environment("ROUNDS", DEFAULT_ROUNDS)? as usize;
    let mut race = Race::new(NonZeroUsize::new(rounds).ok_or("ROUNDS must be at least 1")?, layout);
    if number_from_environment("DETAILS", 0)? != 0 {
        race = race.with_details();
    }
    geom_benches::seed::set(number_from_environment("SEED", 0)?);
    if cfg!(all(feature = "native", not(native))) {
        eprintln!("ratios: the native peers are left out, as this is not a release build");
    }

    let all = geom_benches::workloads();
    for workload in pick(&all, &filters)? {
        if only_lists {
            println!("{}", workload.id());
        } else {
            workload.run(&mut race);
        }
    }
    Ok(())
}

fn pick<'a>(all: &'a [Workload], filters: &[String]) -> Result<Vec<&'a Workload>, String> {
    if let Some(idle) = filters.iter().find(|filter| !all.iter().any(|row| row.is_picked_by(filter, all))) {
        return Err(format!("no row matches `{idle}`; --list shows the rows"));
    }
    let is_wanted =
        |row: &&Workload| filters.is_empty() || filters.iter().any(|filter| row.is_picked_by(filter, all));
    Ok(all.iter().filter(is_wanted).collect())
}

fn number_from_environment(name: &str, default: u64) -> Result<u64, String> {
    match std::env::var(name) {
        Ok(text) => text.parse().map_err(|_| format!("{name} must be a whole number, not `{text}`")),
        Err(_) => Ok(default),
    }
}
