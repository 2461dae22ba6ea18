//! Sweeps that ignore leaving, of bodies that rest on hills or are sunk in them.

use crate::grounds::*;
use crate::helpers::*;
use crate::tally::Tally;
use fastrand::Rng;
use geom_engine::prelude::*;

const SAMPLES: u32 = 8;
/// Each million seeds belongs to one ground. In these, a long body is nearly flush with a face, or two are nearly as deep.
const RARE: [u64; 4] = [3_001_533, 4_000_102, 4_000_636, 4_002_930];

/// A ground, and the cosine of its steepest triangle's slope.
struct Ground<T: Real> {
    name: &'static str,
    shape: AnyShape<T>,
    /// The same, as the shapes of a scene.
    pieces: Vec<AnyShape<T>>,
    steepest: f64,
}

fn grounds<T: Real>() -> Vec<Ground<T>> {
    let of_mesh = |name, mesh: TriMesh<T>| {
        let upward = |triangle: &[u32; 3]| {
            let [a, b, c] = triangle.map(|corner| wide(&mesh.vertices()[corner as usize].coords));
            (b - a).cross(&(c - a)).normalize().y
        };
        Ground {
            name,
            steepest: mesh.triangles().iter().map(upward).fold(1.0, f64::min),
            pieces: vec![mesh.clone().into()],
            shape: mesh.into(),
        }
    };
    let rng = &mut Rng::with_seed(1);
    let gentle = grid::<T>(64, 0.125, |x, z| 0.05 * x.sin() * (0.8 * z).cos());
    let heights = gentle.vertices().iter().map(|vertex| vertex.y).collect();
    let field = HeightField::new(65, heights, Vector2::repeat(T::of(0.125))).unwrap();
    let field = AnyShape::from(field.translated(&v(-4.0, 0.0, -4.0)));
    let (smooth, rough, coarse) = (hills(rng, 0.5, 0.0), hills(rng, 0.5, 0.04), hills(rng, 1.0, 0.0));
    let prisms = prisms_under(&coarse);
    vec![
        of_mesh("hills", smooth.clone()),
        of_mesh("rough soup", soup(&rough)),
        Ground { shape: field.clone(), pieces: vec![field], ..of_mesh("field", gentle.clone()) },
        of_mesh("gentle", gentle),
        Ground { pieces: patchwork(&smooth), ..of_mesh("patchwork", smooth) },
        Ground {
            shape: Compound::new(prisms.clone()).unwrap().into(),
            pieces: prisms,
            ..of_mesh("prisms", coarse)
        },
    ]
}

/// The triangles, dealt out among a few meshes.
fn patchwork<T: Real>(mesh: &TriMesh<T>) -> Vec<AnyShape<T>> {
    let share = |first: usize| mesh.triangles().iter().skip(first).step_by(7).copied().collect();
    (0..7).map(|first| TriMesh::new(mesh.vertices().to_vec(), share(first)).unwrap().into()).collect()
}

fn prisms_under<T: Real>(mesh: &TriMesh<T>) -> Vec<AnyShape<T>> {
    let edge = |corner: u32| {
        let top = mesh.vertices()[corner as usize];
        [top, Point3::new(top.x, T::of(-2.0), top.z)]
    };
    let prism = |triangle: &[u32; 3]| ConvexHull::new(triangle.map(edge).as_flattened()).unwrap().into();
    mesh.triangles().iter().map(prism).collect()
}

/// A body that is `depth` into the ground, and a step along its contact or a little away from that.
fn stride<T: Real>(body: &AnyShape<T>, ground: &AnyShape<T>, depth: f64, rng: &mut Rng) -> (AnyShape<T>, V) {
    let tilt = rng.choice([0.0, 0.3]).unwrap();
    let rotation = any_turn::<T>(rng, tilt) * turn(0.0, between(rng, -3.0, 3.0), 0.0);
    let above = v::<T>(between(rng, -1.5, 1.5), 4.0, between(rng, -1.5, 1.5));
    let body = lowered(body, Isometry3::from_parts(above.into(), rotation), -V::y(), ground)
        .translated(&v(0.0, -depth, 0.0));
    let down = wide(&body.contact(ground, T::one()).unwrap().normal);
    let (sine, cosine) = between(rng, 0.0, 6.3).sin_cos();
    let along = down.cross(&V::new(sine, 0.0, cosine)).normalize();
    (body, (along - down * rng.choice([0.0, 0.02, 0.1]).unwrap()) * rng.choice([0.05, 0.5]).unwrap())
}

/// What kind of right answer an impact is, or what is wrong with it.
fn judge<T: Real>(
    body: &AnyShape<T>,
    step: &V,
    ground: &Ground<T>,
    margin: f64,
    impact: Option<Impact<T>>,
) -> Result<&'static str, &'static str> {
    let gap = |time: f64| {
        let contact = body.translated(&(step * time).map(T::of)).contact(&ground.shape, T::of(0.1));
        contact.map_or(0.1, |contact| -T::widen(contact.depth))
    };
    let room = 1e-5 + 200.0 * epsilon::<T>();
    let end = impact.map_or(1.0, |impact| T::widen(impact.time));
    // The way out of a crease is longer than that out of either side.
    let started = gap(0.0).min(margin);
    let allowed = started.min(1.1 * started) - room;
    if (1..=SAMPLES).any(|i| gap(end * f64::from(i) / f64::from(SAMPLES)) < allowed) {
        return Err("late");
    }
    let Some(impact) = impact else { return Ok("passes") };
    let normal = wide(&impact.normal);
    if -normal.y < ground.steepest - 0.01 {
        Err("caught on a seam")
    } else if gap(end) > margin + room || normal.dot(step) < -room {
        Err("stopped for nothing")
    } else {
        Ok("meets a slope")
    }
}

fn a_body_meets_only_the_slopes_of_hills<T: Real>() {
    let (tally, bodies) = (Tally::default(), bodies::<T>());
    for (million, ground) in (1..).zip(grounds::<T>()) {
        let mut scene = Scene::new();
        scene.insert_many(ground.pieces.clone()).unwrap();
        let usual = (0..200 * u64::from(effort())).map(|number| million * 1_000_000 + number);
        for seed in usual.chain(RARE.into_iter().filter(|seed| seed / 1_000_000 == million)) {
            let rng = &mut Rng::with_seed(seed);
            let (name, body) = &bodies[seed as usize % bodies.len()];
            let starts = [[0.0, 0.0], [0.0, 1e-4], [0.0, 0.002], [0.0, 0.008], [0.01, -0.004], [0.01, 0.002]];
            let [margin, depth] = rng.choice(starts).unwrap();
            let (body, step) = stride(body, &ground.shape, depth, rng);
            let options = SweepOptions::default().with_margin(T::of(margin)).ignoring_leaving();
            let alone = body.sweep_with(&step.map(T::of), &ground.shape, options);
            let in_scene = scene.sweep(&body, &step.map(T::of), options).map(|found| found.hit);
            let motion = RigidMotion::new(Point3::origin(), step.map(T::of), Vector3::zeros());
            let turning = body.sweep_turning(&motion, &ground.shape, &RigidMotion::still(), options).unwrap();
            assert_eq!(
                scene.sweep_hits(&body, &step.map(T::of), options).first().map(|found| found.hit),
                in_scene
            );
            for impact in [alone, in_scene, turning] {
                let verdict = judge(&body, &step, &ground, margin, impact);
                tally.note(verdict.unwrap_or_else(|fault| {
                    panic!("{fault}: {seed}, {name} on {}, {impact:?}", ground.name)
                }));
            }
        }
    }
    tally.assert_reached(&[("passes", 600), ("meets a slope", 200)]);
}

/// It is met where it would be with no ground, even by a step that ends less far in it than the body is sunk.
fn a_wall_on_hills_stops_a_sunk_body<T: Real>() {
    let (ground, rng) = (grounds::<T>().swap_remove(3).shape, &mut Rng::with_seed(2));
    let options = SweepOptions::default().ignoring_leaving();
    let tally = Tally::default();
    for (name, body) in bodies::<T>().iter().cycle().take(130 * effort() as usize) {
        let (body, step) = stride(body, &ground, 0.008, rng);
        let (step, along) = (step.map(T::of), step.x.signum());
        if step.x.abs() < T::of(0.01) || body.sweep_with(&step, &ground, options).is_some() {
            continue;
        }
        let far = level_block::<T>([along * 9.0, 0.0, 0.0], [0.5, 9.0, 9.0]);
        let wall =
            far.translated(&v(T::widen(step.x) * 0.98 - along * T::widen(body.distance(&far)), 0.0, 0.0));
        let both = Compound::new([ground.clone(), wall.into()]).unwrap();
        let impact =
            body.sweep_with(&step, &both, options).unwrap_or_else(|| panic!("{name} goes into the wall"));
        assert_near(impact.time, 0.98, 1e-3);
        assert!(T::widen(impact.normal.x) * along > 0.999, "{name}: {impact:?}");
        tally.note("stopped");
    }
    tally.assert_reached(&[("stopped", 50)]);
}

in_both_precisions!(a_body_meets_only_the_slopes_of_hills, a_wall_on_hills_stops_a_sunk_body);
