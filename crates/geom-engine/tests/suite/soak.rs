//! The start of the soak. `cargo run --release -p geom-soak` goes on from there.

use crate::helpers::effort;
use geom_soak::soak::Soak;
use geom_testkit::strategies::Kind;

#[test]
fn the_first_pairs_break_no_law() {
    let soak = Soak::new(0);
    let findings: Vec<_> = (0..4_000 * u64::from(effort())).flat_map(|index| soak.findings(index)).collect();
    assert!(findings.is_empty(), "{findings:#?}");
}

/// Two kept depths that outlived the overlap, behind a one-sided triangle and among the parts of compounds, and a ray that
/// stepped through the rim of a custom sheet.
#[test]
fn pairs_in_thin_bands_break_no_law() {
    let drawn_from = [&Kind::ALL[..18], &[Kind::OneSidedMesh]].concat();
    let soak = Soak::of(38, &drawn_from);
    let findings: Vec<_> =
        [602_596, 701_325, 857_773].into_iter().flat_map(|index| soak.findings(index)).collect();
    assert!(findings.is_empty(), "{findings:#?}");
}
