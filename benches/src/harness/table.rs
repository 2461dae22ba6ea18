//! The table: which peer a row is judged against, and how it is shown.

use super::count::Count;
use super::workload::Workload;

/// One side's result in one row.
pub struct Score {
    pub name: &'static str,
    pub is_like_for_like: bool,
    /// One for each round.
    pub costs: Vec<f64>,
    pub count: Option<Count>,
}

impl Score {
    fn ratio_to(&self, ours: &Self) -> f64 {
        median(self.costs.iter().zip(&ours.costs).map(|(theirs, ours)| theirs / ours).collect())
    }

    fn agrees_with(&self, ours: &Self) -> bool {
        self.count.as_ref().zip(ours.count.as_ref()).is_none_or(|(theirs, ours)| theirs.agrees_with(ours))
    }

    fn shown_name(&self) -> String {
        format!("{}{}", if self.is_like_for_like { "" } else { "~" }, self.name)
    }

    fn shown_count(&self) -> &str {
        self.count.as_ref().map_or("-", |count| &count.shown)
    }
}

#[derive(Clone, Copy)]
pub enum Unit {
    Nanoseconds,
    Bytes,
}

impl Unit {
    fn show(self, score: &Score) -> String {
        let cost = median(score.costs.clone());
        match self {
            Self::Bytes => format!("{cost:.1} B"),
            Self::Nanoseconds if cost < 1e3 => format!("{cost:.1} ns"),
            Self::Nanoseconds if cost < 1e6 => format!("{:.2} µs", cost / 1e3),
            Self::Nanoseconds => format!("{:.2} ms", cost / 1e6),
        }
    }
}

/// Which columns the table has.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    /// With a last column for the sides other than ours and the fastest peer.
    Full,
    /// Without it, to fit a page.
    Compact,
}

/// The title and the alignment of each column.
const COLUMNS: [(&str, &str); 8] = [
    ("row", "---"),
    ("precision", "---"),
    ("our time", "--:"),
    ("fastest peer", "---"),
    ("its time", "--:"),
    ("ratio", "--:"),
    ("count: ours / peer", "---"),
    ("other sides: ratio [count]; ~ is not like for like", "---"),
];

pub struct Table {
    layout: Layout,
    has_header: bool,
}

impl Table {
    pub fn new(layout: Layout) -> Self {
        Self { layout, has_header: false }
    }

    /// Prints a row. The first score is ours.
    pub fn add(&mut self, workload: &Workload, unit: Unit, scores: &[Score]) {
        if !std::mem::replace(&mut self.has_header, true) {
            self.print(COLUMNS.map(|(title, _)| title));
            self.print(COLUMNS.map(|(_, alignment)| alignment));
        }
        let (ours, peers) = scores.split_first().expect("a row has sides");
        let rival = rival(ours, peers);
        let of_rival = |show: &dyn Fn(&Score) -> String| rival.map_or("-".into(), show);
        let differs = rival.is_some_and(|rival| rival.is_like_for_like && !rival.agrees_with(ours));
        let warning = if differs { " **differ**" } else { "" };
        let others = peers.iter().filter(|peer| rival.is_none_or(|rival| peer.name != rival.name));
        let others = others.map(|peer| {
            let count = peer.count.as_ref().map_or(String::new(), |count| format!(" [{}]", count.shown));
            format!("{} {}{count}", peer.shown_name(), show_ratio(peer.ratio_to(ours)))
        });
        self.print([
            &workload.name,
            workload.precision,
            &unit.show(ours),
            &of_rival(&Score::shown_name),
            &of_rival(&|rival| unit.show(rival)),
            &of_rival(&|rival| show_ratio(rival.ratio_to(ours))),
            &format!("{} / {}{warning}", ours.shown_count(), rival.map_or("-", Score::shown_count)),
            &others.collect::<Vec<_>>().join("; "),
        ]);
    }

    fn print(&self, cells: [&str; COLUMNS.len()]) {
        let shown = match self.layout {
            Layout::Full => &cells[..],
            Layout::Compact => &cells[..cells.len() - 1],
        };
        println!("| {} |", shown.join(" | "));
    }
}

/// The fastest like-for-like peer. One that finds something else is passed over, unless they all do.
/// A row that has none is shown against its first other side.
fn rival<'a>(ours: &Score, peers: &'a [Score]) -> Option<&'a Score> {
    let mut ranked: Vec<_> = peers.iter().filter(|peer| peer.is_like_for_like).collect();
    ranked.sort_by(|a, b| a.ratio_to(ours).total_cmp(&b.ratio_to(ours)));
    ranked.iter().find(|peer| peer.agrees_with(ours)).or(ranked.first()).copied().or(peers.first())
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    (values[(values.len() - 1) / 2] + values[values.len() / 2]) / 2.0
}

/// Two decimals, or as many as two significant digits need.
fn show_ratio(ratio: f64) -> String {
    let decimals = (1.0 - ratio.log10().floor()).clamp(2.0, 8.0) as usize;
    format!("{ratio:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::{Count, Score, rival};
    use crate::harness::Answer;

    fn score(name: &'static str, cost: f64, found: usize) -> Score {
        let count = Some(Count::of_things(&[Answer::count(found)]));
        Score { name, is_like_for_like: !name.starts_with('~'), costs: vec![cost], count }
    }

    #[test]
    fn the_rival_is_the_fastest_peer_that_does_the_same_work() {
        let ours = score("ours", 1.0, 100);
        let peers = [
            score("~other", 1.0, 100),
            score("wrong", 2.0, 90),
            score("slow", 4.0, 100),
            score("fast", 3.0, 100),
        ];
        let among = |first: usize| rival(&ours, &peers[..first]).map(|rival| rival.name);
        assert_eq!(
            [4, 3, 2, 1, 0].map(among),
            [Some("fast"), Some("slow"), Some("wrong"), Some("~other"), None]
        );
    }
}
