//! A body that walks from one slope onto another, on ground that is made in every way. Both normals are known.

use crate::grounds::*;
use crate::helpers::*;
use geom_engine::prelude::*;

const STRIDE: f64 = 0.3;
const FRAMES: u32 = 8;
/// A frame slides along the first slope, the second, and their crease.
const MOST_SLIDES: u32 = 4;

/// The two sides of a bend along the z axis, with these slopes, in each form.
fn sides<T: Real>([before, after]: [f64; 2]) -> Vec<(&'static str, [AnyShape<T>; 2])> {
    let corners = |(x, slope): (f64, f64)| {
        [[0.0, 0.0, -3.0], [0.0, 0.0, 3.0], [x, slope * x, -3.0], [x, slope * x, 3.0]]
    };
    let tops = [(-4.0, before), (4.0, after)].map(corners);
    let hull = |top: [[f64; 3]; 4]| {
        let points = top.map(|[x, y, z]| [p::<T>(x, y, z), p(x, -2.0, z)]);
        ConvexHull::new(points.as_flattened()).unwrap()
    };
    vec![
        ("sheets", tops.map(|top| mesh(&top, &[[0, 1, 2], [2, 1, 3]]).into())),
        ("hulls", tops.map(|top| hull(top).into())),
        ("solid meshes", tops.map(|top| solid_of(&hull(top)).into())),
    ]
}

fn down(slope: f64) -> V {
    V::new(slope, -1.0, 0.0).normalize()
}

/// Moves and slides along the first slope, and gives how far the body gets along x.
fn walk<T: Real>(
    start: &AnyShape<T>,
    slopes: [f64; 2],
    sweep: impl Fn(&AnyShape<T>, &Vector3<T>) -> Option<Impact<T>>,
) -> Result<f64, String> {
    let mut gone = V::zeros();
    for _ in 0..FRAMES {
        let mut step = V::new(1.0, slopes[0], 0.0) * STRIDE;
        for _ in 0..MOST_SLIDES {
            let Some(impact) = sweep(&start.translated(&gone.map(T::of)), &step.map(T::of)) else {
                gone += step;
                break;
            };
            let (time, normal) = (T::widen(impact.time), wide(&impact.normal));
            // A body may lie across the bend, and any normal between the two is then a true one.
            let [least, greatest] = slopes.map(|slope| down(slope).x);
            if normal.y > 0.0
                || normal.z.abs() > 1e-3
                || !(least - 1e-3..=greatest + 1e-3).contains(&normal.x)
            {
                return Err(format!("caught after {gone:?} by {impact:?}"));
            }
            gone += step * time;
            step = (step - normal * step.dot(&normal)) * (1.0 - time);
        }
    }
    Ok(gone.x)
}

fn a_body_walks_through_a_bend<T: Real>() {
    let names = ["ball", "box", "cylinder", "table", "cube mesh"];
    let bodies: Vec<_> = bodies::<T>().into_iter().filter(|(name, _)| names.contains(name)).collect();
    for slopes in [[0.0, 1e-4], [0.0, 1e-3], [0.0, 0.01], [0.0, 0.2], [-0.2, 0.0]] {
        for (form, sides) in sides::<T>(slopes) {
            let compound = Compound::new(sides.clone()).unwrap();
            let mut scene = Scene::new();
            scene.insert_many(sides.clone()).unwrap();
            for [margin, gap] in [[0.0, 0.0], [0.02, 0.02], [0.02, 0.005], [0.0, -0.002]] {
                let options = SweepOptions::default().with_margin(T::of(margin)).ignoring_leaving();
                for (name, body) in &bodies {
                    let above =
                        Isometry3::from_parts(v(-1.1, 3.0, 0.3).into(), turn(0.0, 0.0, slopes[0].atan()));
                    let start = lowered(body, above, -V::y(), &sides[0])
                        .translated(&(down(slopes[0]) * -gap).map(T::of));
                    let turning = |body: &AnyShape<T>, step: &Vector3<T>| {
                        let motion = RigidMotion::new(Point3::origin(), *step, Vector3::zeros());
                        body.sweep_turning(&motion, &compound, &RigidMotion::still(), options).unwrap()
                    };
                    let walks = [
                        walk(&start, slopes, |body, step| body.sweep_with(step, &compound, options)),
                        walk(&start, slopes, |body, step| Some(scene.sweep(body, step, options)?.hit)),
                        walk(&start, slopes, |body, step| {
                            Some(scene.sweep_hits(body, step, options).first()?.hit)
                        }),
                        walk(&start, slopes, turning),
                    ];
                    let goes_on = |walk: &Result<f64, String>| {
                        walk.as_ref().is_ok_and(|x| *x > 0.9 * STRIDE * f64::from(FRAMES))
                    };
                    assert!(
                        walks.iter().all(goes_on),
                        "{name} at {gap} with {margin} on {form} {slopes:?}: {walks:.4?}"
                    );
                }
            }
        }
    }
}

in_both_precisions!(a_body_walks_through_a_bend);
