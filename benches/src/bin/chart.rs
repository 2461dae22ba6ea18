//! Draws every ratio in the tables of a page as one picture.

use plotters::prelude::*;
use std::error::Error;

const USAGE: &str = "usage: chart docs/performance.md docs/figures/ratios.svg";
const PRECISIONS: [(&str, RGBColor); 2] = [("f32", RGBColor(0, 114, 178)), ("f64", RGBColor(213, 94, 0))];
/// Ratios beyond these are drawn at them.
const RANGE: [f64; 2] = [1.0 / 16.0, 64.0];

struct Ratio<'a> {
    group: &'a str,
    precision: &'a str,
    value: f64,
}

/// `None` for any other line, and for a row that has no peer.
fn ratio_in(line: &str) -> Option<Ratio<'_>> {
    let cells: Vec<&str> = line.split('|').map(str::trim).collect();
    let [_, name, precision, _, peer, _, ratio, ..] = cells[..] else { return None };
    let found = Ratio { group: name.split_once('/')?.0, precision, value: ratio.parse().ok()? };
    (!peer.starts_with('~')).then_some(found)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [page, picture]: [String; 2] =
        std::env::args().skip(1).collect::<Vec<_>>().try_into().map_err(|_| USAGE)?;
    let text = std::fs::read_to_string(&page).map_err(|error| format!("{page}: {error}"))?;
    let ratios: Vec<Ratio> = text.lines().filter_map(ratio_in).collect();
    let mut groups: Vec<&str> = ratios.iter().rev().map(|ratio| ratio.group).collect();
    groups.dedup();
    if groups.is_empty() {
        return Err(format!("{page} has no table of ratios").into());
    }

    let area = SVGBackend::new(&picture, (760, 420)).into_drawing_area();
    area.fill(&WHITE)?;
    let top = groups.len() as f64 - 0.5;
    let mut chart = ChartBuilder::on(&area)
        .margin(16)
        .x_label_area_size(48)
        .y_label_area_size(80)
        .build_cartesian_2d(RANGE[0].log2()..RANGE[1].log2(), -0.5..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .label_style(("sans-serif", 16))
        .x_desc("the fastest peer's time over ours")
        .x_label_formatter(&|power| {
            if *power < 0.0 { format!("1/{}", (-power).exp2()) } else { power.exp2().to_string() }
        })
        .y_label_formatter(&|place| groups.get(place.round() as usize).copied().unwrap_or_default().into())
        .draw()?;
    chart.draw_series([PathElement::new([(0.0, -0.5), (0.0, top)], BLACK.stroke_width(2))])?;
    for ((precision, color), shift) in PRECISIONS.into_iter().zip([0.14, -0.14]) {
        let dots = ratios.iter().filter(|ratio| ratio.precision == precision).filter_map(|ratio| {
            let line = groups.iter().position(|group| *group == ratio.group)? as f64;
            let place = (ratio.value.clamp(RANGE[0], RANGE[1]).log2(), line + shift);
            Some(Circle::new(place, 4, color.mix(0.6).filled()))
        });
        chart.draw_series(dots)?.label(precision).legend(move |at| Circle::new(at, 4, color.filled()));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).background_style(WHITE).border_style(BLACK);
    legend.label_font(("sans-serif", 16)).draw()?;
    Ok(area.present()?)
}
