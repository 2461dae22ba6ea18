//! Sweeps that turn: convex pairs, bodies on the terrain, and bodies that pass just above a floor or on it.

use super::math::{PI, Point, Pose, Rotation, Vector, pose};
use super::meshes::{Meshes, above_terrain};
use super::models::{Instances, Kind};
use super::pairing::{PAIRS, Pairing, row_name};
use super::peers::parry;
use super::random::Random;
use super::terrain::{OnTerrain, SHAPES, landed};
use super::{IS_SINGLE, T};
use crate::harness::{Answer, Row, Side, Workloads};
use geom_engine::prelude::*;

/// How far above a floor a body passes.
const GAP: T = 1e-4;

pub fn add(rows: &mut Workloads) {
    add_pair::<Obb<T>, Obb<T>>(rows);
    add_pair::<ConvexHull<T>, ConvexHull<T>>(rows);
    if IS_SINGLE {
        add_pair::<Capsule<T>, Obb<T>>(rows);
        add_pair::<Cylinder<T>, Obb<T>>(rows);
        add_pair::<Obb<T>, Sphere<T>>(rows);
        add_pair::<Capsule<T>, Capsule<T>>(rows);
        rows.add("turning/terrain/capsule", on_terrain::<Capsule<T>>);
        rows.add("turning/terrain/box", on_terrain::<Obb<T>>);
        rows.add("turning/terrain/hull", on_terrain::<ConvexHull<T>>);
        for floor in [Floor::HalfSpace, Floor::Mesh, Floor::Room] {
            for body in Body::ALL {
                let name = format!("turning/above/{body:?}-{floor:?}").to_lowercase();
                rows.add(name, move |row| just_above(row, body, floor));
            }
        }
        for body in Body::ALL {
            rows.add(format!("turning/on/{body:?}-room").to_lowercase(), move |row| on_the_floor(row, body));
        }
    }
}

fn add_pair<A: Kind + Intersect<B> + AsShapeRef<T>, B: Kind + AsShapeRef<T>>(rows: &mut Workloads) {
    rows.add(row_name::<A, B>("turning"), pair::<A, B>);
}

/// For each shape, a turn of up to `angle` about its own origin.
fn tumbling<K: Kind>(
    shapes: &Instances<K>,
    angle: T,
    random: &mut Random,
    displacement: impl Fn(&mut Random) -> Vector,
) -> Vec<RigidMotion<T>> {
    let motion = |(_, pose): &(&K, Pose)| {
        let turn = random.direction() * random.between(0.0, angle);
        RigidMotion::new(pose.translation.vector.into(), displacement(random), turn)
    };
    shapes.unposed.iter().map(motion).collect()
}

fn time_of(impact: Result<Option<Impact<T>>, Error>) -> Answer {
    Answer::hit(impact.unwrap(), |impact| impact.time)
}

/// The pairs of `sweep`. The second moves too, and each turns by up to a radian.
fn pair<A: Kind + Intersect<B> + AsShapeRef<T>, B: Kind + AsShapeRef<T>>(row: Row) {
    let (pairing, way) = (Pairing::<A, B>::new(), Vector::x() * 6.0);
    let (a, b) = &pairing.approaching(&way);
    let random = &mut Random::new("tumbling pairs");
    let (first, second) =
        (tumbling(a, 1.0, random, |_| way), tumbling(b, 1.0, random, |random| random.vector(0.5)));
    let theirs: Vec<_> = (0..PAIRS)
        .map(|i| [parry::motion(&a.parry[i], &first[i]), parry::motion(&b.parry[i], &second[i])])
        .collect();
    let sides = vec![
        Side::new("ours", |i| {
            time_of(a.ours[i].sweep_turning(&first[i], &b.ours[i], &second[i], SweepOptions::default()))
        }),
        Side::new("parry", |i| parry::turning_sweep([a.parry[i].shape, b.parry[i].shape], &theirs[i])),
    ];
    row.run(PAIRS, sides);
}

/// From 0.3 m above the ground, a body goes 1 m along it and 0.3 m down, and turns by up to a radian.
fn on_terrain<K: OnTerrain + AsShapeRef<T>>(row: Row) {
    let (terrain, models, still) = (Meshes::terrain(), K::models(), RigidMotion::still());
    let shapes = landed(&models, &terrain.ours, above_terrain, 0.3);
    let motions = tumbling(&shapes, 1.0, &mut Random::new("tumbling bodies"), |random| {
        random.yaw() * Vector::new(1.0, -0.3, 0.0)
    });
    let ground = parry::motion(&parry::Placed::new(&terrain.parry, &Pose::identity()), &still);
    let theirs: Vec<_> =
        (0..SHAPES).map(|i| [ground, parry::motion(&shapes.parry[i], &motions[i])]).collect();
    let sides = vec![
        Side::new("ours", |i| {
            time_of(shapes.ours[i].sweep_turning(&motions[i], &terrain.ours, &still, SweepOptions::default()))
        }),
        Side::new("parry", |i| parry::turning_sweep([&terrain.parry, shapes.parry[i].shape], &theirs[i])),
    ];
    row.run(SHAPES, sides);
}

/// Each is the plane y = 0 from above. The room is a mesh with walls.
#[derive(Debug, Clone, Copy)]
enum Floor {
    HalfSpace,
    Mesh,
    Room,
}

/// The first two slide, the next three roll, and the top is a box that spins about the upright.
#[derive(Debug, Clone, Copy)]
enum Body {
    Box,
    Compound,
    Ball,
    Wheel,
    MeshWheel,
    Top,
}

impl Floor {
    fn shape(self) -> AnyShape<T> {
        let grid = |rim: T| {
            let height = |k: usize| if [k % 41, k / 41].iter().any(|i| i % 40 == 0) { rim } else { 0.0 };
            let field =
                HeightField::new(41, (0..41 * 41).map(height).collect(), Vector2::repeat(0.5)).unwrap();
            field.to_mesh().translated(&Vector::new(-10.0, 0.0, -10.0)).into()
        };
        match self {
            Self::HalfSpace => HalfSpace::new(Point::origin(), Vector::y()).unwrap().into(),
            Self::Mesh => grid(0.0),
            Self::Room => grid(3.0),
        }
    }
}

impl Body {
    const ALL: [Self; 6] = [Self::Box, Self::Compound, Self::Ball, Self::Wheel, Self::MeshWheel, Self::Top];

    /// It reaches 0.5 down from its origin.
    fn shape(self) -> AnyShape<T> {
        let block = Obb::new(Point::origin(), Vector::repeat(0.5), Rotation::identity()).unwrap();
        let hub = Point::new(0.0, 0.0, 0.15);
        match self {
            Self::Box | Self::Top => block.into(),
            Self::Compound => Compound::new([block]).unwrap().into(),
            Self::Ball => Sphere::new(Point::origin(), 0.5).unwrap().into(),
            Self::Wheel => Cylinder::new(-hub, hub, 0.5).unwrap().into(),
            Self::MeshWheel => {
                let corner = |k: u8| {
                    let (sin, cos) = (T::from(k / 2) * PI / 16.0).sin_cos();
                    Point::new(0.5 * sin, 0.5 * cos, if k.is_multiple_of(2) { hub.z } else { -hub.z })
                };
                let prism = ConvexHull::new(&(0..64).map(corner).collect::<Vec<_>>()).unwrap();
                TriMesh::new(prism.vertices().to_vec(), prism.triangles().to_vec()).unwrap().into()
            }
        }
    }

    fn turn(self) -> Vector {
        match self {
            Self::Box | Self::Compound => Vector::zeros(),
            Self::Ball | Self::Wheel | Self::MeshWheel => Vector::z() * -0.95 * PI,
            Self::Top => Vector::y() * 0.95 * PI,
        }
    }
}

/// Where a body starts and ends as it goes 5 m at some height over a floor, and its shape at the start.
fn passes(body: Body, gap: T) -> Vec<(Pose, Pose, AnyShape<T>)> {
    let (shape, random) = (body.shape(), &mut Random::new("passes"));
    let pass = |_| {
        let from = pose(
            random.vector(2.0).component_mul(&Vector::new(1.0, 0.0, 1.0)) + Vector::y() * (0.5 + gap),
            random.yaw(),
        );
        (from, from * pose(Vector::x() * 5.0, Rotation::new(body.turn())), shape.transformed(&from))
    };
    (0..SHAPES).map(pass).collect()
}

/// `sweep_rigid`, beside the straight sweep of the same pair.
fn just_above(row: Row, body: Body, floor: Floor) {
    let (shape, floor, passes) = (body.shape(), floor.shape(), passes(body, GAP));
    let sides = vec![
        Side::new("ours", |i| time_of(shape.sweep_rigid(&passes[i].0, &passes[i].1, &floor, 0.0))),
        Side::new("our straight sweep", |i| {
            let (from, to, placed) = &passes[i];
            Answer::hit(placed.sweep(&(to.translation.vector - from.translation.vector), &floor), |impact| {
                impact.time
            })
        })
        .unlike(),
    ];
    row.run(SHAPES, sides);
}

/// The same a little sunk in the floor of the room, where both sweeps ignore leaving.
fn on_the_floor(row: Row, body: Body) {
    let (floor, passes, still) = (Floor::Room.shape(), passes(body, -GAP), RigidMotion::still());
    let motions: Vec<_> = passes.iter().map(|(from, to, _)| RigidMotion::between(from, to)).collect();
    let options = SweepOptions::default().ignoring_leaving();
    let sides = vec![
        Side::new("ours", |i| time_of(passes[i].2.sweep_turning(&motions[i], &floor, &still, options))),
        Side::new("our straight sweep", |i| {
            Answer::hit(passes[i].2.sweep_with(&motions[i].displacement, &floor, options), |impact| {
                impact.time
            })
        })
        .unlike(),
    ];
    row.run(SHAPES, sides);
}
