//! Draws the manual's pictures from the engine's own results: `cargo run --release --example figures [folder]`.

#[path = "common/mug.rs"]
mod mug;

use geom_engine::mesh::{DecomposeOptions, decompose, repair};
use geom_engine::prelude::*;
use geom_engine::sat::{Polytope, separation};
use plotters::prelude::*;

type Outcome = Result<(), Box<dyn std::error::Error>>;
type Area<'a> = DrawingArea<SVGBackend<'a>, plotters::coord::Shift>;

const FIRST: RGBColor = RGBColor(0, 114, 178);
const SECOND: RGBColor = RGBColor(213, 94, 0);
const BLUE_HUE: f64 = 0.56;
const PIXELS_PER_METRE: f64 = 60.0;

/// A view down the z axis, with the origin at the bottom left.
struct Canvas<'a>(Area<'a>);

fn at(x: f64, y: f64) -> Point3<f64> {
    Point3::new(x, y, 0.0)
}

impl Canvas<'_> {
    fn pixel(&self, point: Point3<f64>) -> (i32, i32) {
        (
            (point.x * PIXELS_PER_METRE).round() as i32,
            self.0.dim_in_pixel().1 as i32 - (point.y * PIXELS_PER_METRE).round() as i32,
        )
    }

    fn line(&self, points: impl IntoIterator<Item = Point3<f64>>, style: ShapeStyle) -> Outcome {
        Ok(self.0.draw(&PathElement::new(
            points.into_iter().map(|point| self.pixel(point)).collect::<Vec<_>>(),
            style,
        ))?)
    }

    fn label(&self, text: &str, point: Point3<f64>) -> Outcome {
        Ok(self.0.draw(&Text::new(text, self.pixel(point), ("sans-serif", 17)))?)
    }

    fn dot(&self, point: Point3<f64>, color: RGBColor) -> Outcome {
        Ok(self.0.draw(&plotters::element::Circle::new(self.pixel(point), 4, color.filled()))?)
    }

    fn arrow(&self, from: Point3<f64>, step: Vector3<f64>) -> Outcome {
        let (tip, back) = (from + step, step.normalize() * -0.15);
        let barb = back.cross(&Vector3::z()) * 0.4;
        self.line([from, tip, tip + back + barb, tip + back - barb, tip], BLACK.stroke_width(2))
    }

    /// The outline of a convex shape, from its support points.
    fn outline(&self, shape: &impl SupportMap<f64>, color: RGBAColor) -> Outcome {
        let around = (0..=90)
            .map(|i| (f64::from(i) * 4.0 + 0.5).to_radians().sin_cos())
            .map(|(sin, cos)| shape.support_point(&Vector3::new(cos, sin, 0.0)));
        self.0.draw(&Polygon::new(
            around.clone().map(|point| self.pixel(point)).collect::<Vec<_>>(),
            color.mix(0.15),
        ))?;
        self.line(around, color.stroke_width(2))
    }

    /// A shape as rays see it, shaded by the normals of their hits.
    fn shaded(&self, shape: &AnyShape<f64>, hue: impl Fn(Part) -> f64) -> Outcome {
        const SHADES: f64 = 9.0;
        let (low, high) = (self.pixel(shape.bounds().min), self.pixel(shape.bounds().max));
        for row in high.1..=low.1 {
            let shade = |column: i32| {
                let origin =
                    Point3::new(f64::from(column), f64::from(self.0.dim_in_pixel().1 as i32 - row), 600.0)
                        / PIXELS_PER_METRE;
                let hit = shape.ray_cast(&Ray::new(origin, -Vector3::z()).ok()?, f64::INFINITY)?;
                let light = (hit.normal.dot(&Vector3::new(-0.48, 0.64, 0.6)).max(0.0) * SHADES).round();
                Some([hue(hit.part), 0.25 + 0.55 * light / SHADES])
            };
            let pixels: Vec<_> = (low.0..=high.0).map(|column| (column, shade(column))).collect();
            for run in pixels.chunk_by(|a, b| a.1 == b.1) {
                if let Some([hue, lightness]) = run[0].1 {
                    let color = HSLColor(hue, 0.6, lightness);
                    self.0.draw(&Rectangle::new(
                        [(run[0].0, row), (run[0].0 + run.len() as i32, row + 1)],
                        color.filled(),
                    ))?;
                }
            }
        }
        Ok(())
    }
}

fn shapes(canvas: &Canvas) -> Outcome {
    let (low, high, half, level) =
        (at(0.0, -0.45), at(0.0, 0.45), Vector3::new(0.5, 0.35, 0.3), UnitQuaternion::identity());
    let block = Obb::new(Point3::origin(), half, level)?;
    let cloud: Vec<_> = (0..14)
        .map(f64::from)
        .map(|i| {
            Point3::from(Vector3::new((2.4 * i).cos(), i / 5.0 - 1.3, (2.4 * i).sin()).normalize() * 0.6)
        })
        .collect();
    let ripple = |i: u32| {
        Point3::new(
            f64::from(i % 5) * 0.3 - 0.6,
            0.15 * f64::from(i % 5 + i / 5).sin(),
            f64::from(i / 5) * 0.3 - 0.6,
        )
    };
    let cells = (0..20).filter(|i| i % 5 < 4).flat_map(|i| [[i, i + 1, i + 6], [i, i + 6, i + 5]]);
    let dunes = (0..81).map(|i| 0.13 * (f64::from(i % 9) * 0.9).sin() * (f64::from(i / 9) * 0.7).cos());
    let mut field = HeightField::new(9, dunes.collect(), Vector2::repeat(0.16))?;
    field.set_hole(5, 5, true)?;
    let within = || -3..3;
    let lattice = within().flat_map(|x| within().flat_map(move |y| within().map(move |z| [x, y, z])));
    let round = lattice.filter(|cell: &[i32; 3]| cell.iter().map(|i| (2 * i + 1).pow(2)).sum::<i32>() < 30);
    let all: [(&str, AnyShape<f64>); 15] = [
        ("Sphere", Sphere::new(Point3::origin(), 0.55)?.into()),
        ("Obb", block.into()),
        ("Capsule", Capsule::new(low, high, 0.28)?.into()),
        ("Cylinder", Cylinder::new(low, high, 0.4)?.into()),
        ("Cone", Cone::new(low, at(0.0, 0.7), 0.5)?.into()),
        ("Ellipsoid", Ellipsoid::new(Point3::origin(), half * 1.4, level)?.into()),
        ("TaperedCapsule", TaperedCapsule::new(low * 0.6, high, 0.4, 0.15)?.into()),
        ("TaperedCylinder", TaperedCylinder::new(low, high, 0.25, 0.45)?.into()),
        ("Scaled", Cylinder::new(low, high, 0.6)?.scaled(&Vector3::new(1.0, 0.6, 0.5))?),
        ("ConvexHull", ConvexHull::new(&cloud)?.into()),
        ("Rounded", Rounded::new(Obb::new(Point3::origin(), half * 0.7, level)?, 0.18)?.into()),
        ("TriMesh", TriMesh::new((0..25).map(ripple).collect(), cells.collect())?.into()),
        (
            "Compound",
            Compound::new([
                AnyShape::from(Sphere::new(high, 0.3)?),
                Capsule::new(low, high, 0.1)?.into(),
                Sphere::new(low, 0.3)?.into(),
            ])?
            .into(),
        ),
        ("HeightField", field.translated(&Vector3::new(-0.64, 0.0, -0.64)).into()),
        ("Voxels", Voxels::new(Vector3::repeat(0.19), round)?.into()),
    ];
    for (i, (name, shape)) in (0..).zip(all) {
        let center = at(1.1 + 2.1 * f64::from(i % 5), 5.3 - 2.0 * f64::from(i / 5));
        canvas.shaded(
            &shape.transformed(&Isometry3::new(center.coords, Vector3::new(0.55, -0.5, -0.3))),
            |_| BLUE_HUE,
        )?;
        canvas.label(name, center + Vector3::new(-0.06 * name.len() as f64, -0.85, 0.0))?;
    }
    Ok(())
}

fn slab(center: Point3<f64>, width: f64, height: f64, angle: f64) -> Result<Obb<f64>, Error> {
    Obb::new(center, Vector3::new(width, height, 5.0), UnitQuaternion::new(Vector3::z() * angle))
}

fn separating_axis(canvas: &Canvas) -> Outcome {
    let boxes = [slab(at(3.2, 2.4), 1.2, 0.7, 0.12)?, slab(at(6.8, 2.9), 1.0, 0.6, 0.9)?];
    let found = separation(&boxes[0], &boxes[1]).ok_or("boxes always have an axis")?;
    let foot = |height: f64| at(0.0, 0.35) + found.normal * (height - 0.35 * found.normal.y);
    canvas.arrow(foot(1.2), found.normal * 8.4)?;
    for (block, color) in boxes.iter().zip([FIRST, SECOND]) {
        let range = block.project(&found.normal);
        canvas.outline(block, color.into())?;
        canvas.line([foot(range.min), foot(range.max)], color.stroke_width(7))?;
        for (height, sign) in [(range.min, -1.0), (range.max, 1.0)] {
            canvas.line(
                [foot(height), block.support_point(&(found.normal * sign))],
                color.mix(0.4).stroke_width(1),
            )?;
        }
    }
    canvas.label(
        &format!("gap = {:.2}", found.gap),
        foot(boxes[0].project(&found.normal).max) - Vector3::y() * 0.2,
    )?;
    canvas.label("separating axis", foot(8.6) - Vector3::y() * 0.25)
}

fn contact(canvas: &Canvas) -> Outcome {
    let (a, b) = (slab(at(4.0, 1.3), 2.6, 0.75, 0.15)?, Sphere::new(at(4.6, 2.65), 1.25)?);
    let found = a.contact(&b, 0.0).ok_or("these shapes meet")?;
    canvas.outline(&a, FIRST.into())?;
    canvas.outline(&b, SECOND.into())?;
    canvas.line([found.point_a, found.point_b], BLACK.stroke_width(1))?;
    canvas.arrow(found.point_a, found.normal)?;
    for (text, point, color, rise) in
        [("point_a", found.point_a, FIRST, 0.36), ("point_b", found.point_b, SECOND, -0.1)]
    {
        canvas.dot(point, color)?;
        canvas.label(text, point + Vector3::new(0.1, rise, 0.0))?;
    }
    canvas.label("normal", found.point_a + found.normal * 1.35 - Vector3::x() * 0.3)?;
    canvas.label("a", at(1.8, 1.1))?;
    canvas.label("b", at(3.65, 2.9))?;
    canvas.label(&format!("depth = {:.2}", found.depth), at(7.2, 2.0))
}

fn sweep(canvas: &Canvas) -> Outcome {
    let (a, b, motion) = (
        Capsule::new(at(1.0, 2.4), at(1.4, 3.3), 0.45)?,
        slab(at(7.2, 1.6), 1.2, 0.8, 0.6)?,
        Vector3::new(8.2, -1.3, 0.0),
    );
    let found = a.sweep(&motion, &b).ok_or("this sweep hits")?;
    canvas.outline(&b, SECOND.into())?;
    for (time, strength) in [(0.0, 0.45), (found.time, 1.0), (1.0, 0.2)] {
        canvas.outline(&a.translated(&(motion * time)), FIRST.mix(strength))?;
        canvas.label(&format!("time {time:.2}"), a.b() + motion * time + Vector3::new(-0.5, 0.8, 0.0))?;
    }
    canvas.line([a.b(), a.b() + motion], BLACK.mix(0.3).stroke_width(1))?;
    canvas.arrow(found.point, found.normal)?;
    canvas.label("normal", found.point + found.normal * 1.1)?;
    canvas.dot(found.point, BLACK)
}

fn decomposition(canvas: &Canvas) -> Outcome {
    /// Its multiples give neighbouring numbers hues that are far apart.
    const GOLDEN: f64 = 0.618;
    let solid = repair(&mug::broken()?)?.solid.scaled(&Vector3::repeat(1.15))?;
    let place = |x: f64| Isometry3::new(Vector3::new(x, 1.3, 0.0), Vector3::new(0.6, 0.0, 0.0));
    canvas.shaded(&solid.with_pose(&place(1.5)).into(), |_| BLUE_HUE)?;
    canvas.label("repaired", at(1.0, 0.5))?;
    for (x, count) in [(5.0, 8), (8.5, 32)] {
        let parts = decompose(&solid, &DecomposeOptions::default().with_max_parts(count))?;
        canvas.label(&format!("{} parts", parts.parts().len()), at(x - 0.5, 0.5))?;
        canvas.shaded(&parts.with_pose(&place(x)).into(), |part| (f64::from(part.index) * GOLDEN).fract())?;
    }
    Ok(())
}

fn main() -> Outcome {
    let folder = std::env::args().nth(1).unwrap_or("target/figures".into());
    std::fs::create_dir_all(&folder)?;
    let figures: [fn(&Canvas) -> Outcome; 5] = [shapes, separating_axis, contact, sweep, decomposition];
    for (name, draw) in
        ["shapes", "separating-axis", "contact", "sweep", "decomposition"].into_iter().zip(figures)
    {
        let path = format!("{folder}/{name}.svg");
        let height = if name == "shapes" { 380 } else { 260 };
        let canvas = Canvas(SVGBackend::new(&path, (640, height)).into_drawing_area());
        canvas.0.fill(&WHITE)?;
        draw(&canvas)?;
        canvas.0.present()?;
        println!("wrote {path}");
    }
    Ok(())
}
