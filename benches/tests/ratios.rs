//! The command that prints the table, on rows that are quick in any build.

use std::collections::BTreeSet;
use std::process::{Command, Output};

fn ratios(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_ratios")).args(arguments).env("ROUNDS", "1").output().unwrap()
}

fn lines(arguments: &[&str]) -> Vec<String> {
    let output = ratios(arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap().lines().map(String::from).collect()
}

#[test]
fn no_two_rows_share_an_id() {
    let ids = lines(&["--list"]);
    assert_eq!(ids.iter().collect::<BTreeSet<_>>().len(), ids.len());
}

#[test]
fn a_group_picks_only_its_own_rows() {
    let ids = lines(&["--list", "terrain"]);
    assert!(!ids.is_empty() && ids.iter().all(|id| id.starts_with("terrain/")), "{ids:?}");
}

#[test]
fn a_filter_that_matches_nothing_fails_before_any_row_is_run() {
    let output = ratios(&["pair", "no-such-row"]);
    assert!(!output.status.success() && output.stdout.is_empty());
}

#[test]
fn rows_agree_with_their_peers_in_both_precisions() {
    let table = lines(&["--compact", "pair/box-box/boolean", "robot/cylinder-sphere"]);
    assert_eq!(table.len(), 2 + 3, "{table:#?}");
    assert!(
        table.iter().all(|line| !line.contains("differ") && line.matches('|').count() == 8),
        "{table:#?}"
    );
}
