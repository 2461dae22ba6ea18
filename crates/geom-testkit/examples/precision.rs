//! What `f32` costs as a pair moves away from the origin, differs in size, or nears parallel.
//!
//! `cargo run --release --example precision [folder]` prints tables and writes SVG plots to the folder.

use geom_engine::prelude::*;
use geom_testkit::precision::{Effect, Report, compare_all};
use plotters::prelude::*;
use std::path::Path;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;
type Cause = fn(&Report) -> &Effect;
type Pair = (AnyShape<f64>, AnyShape<f64>);

const PAIRS: usize = 400;
const FLOOR: f64 = 1e-12;

struct Sweep {
    name: &'static str,
    label: &'static str,
    exponents: std::ops::RangeInclusive<i32>,
    draw: fn(f64, &mut fastrand::Rng) -> Result<Pair, Error>,
}

fn vector(rng: &mut fastrand::Rng) -> Vector3<f64> {
    Vector3::from_fn(|_, _| 2.0 * rng.f64() - 1.0)
}

fn cube(center: Vector3<f64>, side: f64, rotation: UnitQuaternion<f64>) -> Result<AnyShape<f64>, Error> {
    Ok(Obb::new(center.into(), Vector3::repeat(side / 2.0), rotation)?.into())
}

/// Two 1 m boxes, about half of which meet.
fn far_from_the_origin(distance: f64, rng: &mut fastrand::Rng) -> Result<Pair, Error> {
    let center = vector(rng).normalize() * distance;
    Ok((
        cube(center, 1.0, UnitQuaternion::new(vector(rng) * 3.0))?,
        cube(center + vector(rng) * 1.2, 1.0, UnitQuaternion::new(vector(rng) * 3.0))?,
    ))
}

/// A 1 m box at the origin, within 1 cm of resting on a tilted box that is `ratio` times as large.
fn small_on_huge(ratio: f64, rng: &mut fastrand::Rng) -> Result<Pair, Error> {
    let turn = UnitQuaternion::new(vector(rng) * 3.0);
    Ok((
        cube(turn * Vector3::y() * (0.01 * vector(rng).x - (ratio + 1.0) / 2.0), ratio, turn)?,
        cube(Vector3::zeros(), 1.0, turn)?,
    ))
}

/// Two lines that pass within 1 m, and come closest 1 / `angle` metres away.
fn nearly_parallel(angle: f64, rng: &mut fastrand::Rng) -> Result<Pair, Error> {
    let turn = UnitQuaternion::new(vector(rng) * 3.0);
    let second = Line::new(turn * Point3::new(0.0, -1.0, rng.f64()), turn * Vector3::new(1.0, angle, 0.0))?;
    Ok((Line::new(Point3::origin(), turn * Vector3::x())?.into(), second.into()))
}

fn plot(path: &Path, label: &str, reports: &[(f64, Report)]) -> Outcome<()> {
    let area = SVGBackend::new(path, (640, 360)).into_drawing_area();
    area.fill(&WHITE)?;
    let range = reports[0].0..reports[reports.len() - 1].0;
    let mut chart = ChartBuilder::on(&area)
        .margin(20)
        .x_label_area_size(40)
        .y_label_area_size(60)
        .build_cartesian_2d(range.log_scale(), (FLOOR..1e3).log_scale())?;
    let power = |value: &f64| format!("{value:.0e}");
    let mut mesh = chart.configure_mesh();
    mesh.x_desc(label)
        .y_desc("error in distance or depth (m)")
        .x_label_formatter(&power)
        .y_label_formatter(&power)
        .max_light_lines(0)
        .label_style(("sans-serif", 14))
        .draw()?;
    let causes: [(&str, RGBColor, Cause); 2] = [
        ("input rounding", RGBColor(213, 94, 0), |report| &report.input_rounding),
        ("arithmetic", RGBColor(0, 114, 178), |report| &report.arithmetic),
    ];
    for (cause, color, effect) in causes {
        for (statistic, width) in [("largest", 3), ("typical", 1)] {
            let error = |effect: &Effect| {
                [effect.distance, effect.depth]
                    .map(|errors| if width == 1 { errors.typical } else { errors.largest })
                    .into_iter()
                    .fold(FLOOR, f64::max)
            };
            let style = color.stroke_width(width);
            let line = LineSeries::new(reports.iter().map(|(x, report)| (*x, error(effect(report)))), style);
            chart
                .draw_series(line)?
                .label(format!("{cause}, {statistic}"))
                .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
        }
    }
    let corner =
        if reports[0].0 < 1.0 { SeriesLabelPosition::UpperRight } else { SeriesLabelPosition::UpperLeft };
    chart
        .configure_series_labels()
        .position(corner)
        .background_style(WHITE)
        .border_style(BLACK)
        .label_font(("sans-serif", 14))
        .draw()?;
    Ok(area.present()?)
}

fn main() -> Outcome<()> {
    let folder = std::env::args().nth(1).unwrap_or("target/figures".into());
    std::fs::create_dir_all(&folder)?;
    let sweeps = [
        Sweep {
            name: "distance",
            label: "distance of two 1 m boxes from the origin (m)",
            exponents: 0..=9,
            draw: far_from_the_origin,
        },
        Sweep {
            name: "ratio",
            label: "size of the box under a 1 m box (m)",
            exponents: 0..=9,
            draw: small_on_huge,
        },
        Sweep {
            name: "angle",
            label: "angle between two lines (rad)",
            exponents: -9..=0,
            draw: nearly_parallel,
        },
    ];
    for Sweep { name, label, exponents, draw } in sweeps {
        println!("{label}\n{:>8}{:>14}{:>16}{:>14}", "", "flips", "input rounding", "arithmetic");
        let mut reports = Vec::new();
        for value in exponents.map(|exponent| 10.0_f64.powi(exponent)) {
            let mut rng = fastrand::Rng::with_seed(1);
            let report =
                compare_all((0..PAIRS).map(|_| draw(value, &mut rng)).collect::<Result<Vec<_>, _>>()?)?;
            let [input, arithmetic] = [&report.input_rounding, &report.arithmetic]
                .map(|effect| effect.distance.largest.max(effect.depth.largest));
            println!(
                "{value:>8.0e}{:>14}{input:>16.1e}{arithmetic:>14.1e}",
                format!("{} of {PAIRS}", report.total.flipped_pairs.len())
            );
            reports.push((value, report));
        }
        let path = Path::new(&folder).join(format!("precision-{name}.svg"));
        plot(&path, label, &reports)?;
        println!("wrote {}\n", path.display());
    }
    Ok(())
}
