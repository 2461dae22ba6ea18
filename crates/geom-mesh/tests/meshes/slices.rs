use crate::helpers::*;
use fastrand::Rng;
use geom_engine::mesh::{Halves, Polyline, section, split};
use geom_engine::prelude::*;

fn plane<T: Real>(at: impl Into<V>, normal: impl Into<V>) -> Plane<T> {
    Plane::new(point(at), point::<T>(normal).coords).unwrap()
}

/// The area inside some closed lines, as seen along a normal.
fn area<T: Real>(lines: &[Polyline<T>], normal: impl Into<V>) -> f64 {
    assert!(lines.iter().all(|line| line.is_closed));
    let sides = lines.iter().flat_map(|line| line.points.iter().zip(line.points.iter().cycle().skip(1)));
    0.5 * sides.map(|(from, to)| wide(from).cross(&wide(to))).sum::<V>().dot(&normal.into().normalize())
}

/// Each half is what the solid has on its side, with no triangle outside that.
#[track_caller]
fn assert_splits<T: Real>(solid: &TriMesh<T>, plane: &Plane<T>, random: &mut Rng) -> [f64; 2] {
    let Halves { front, behind, .. } = split(solid, plane).unwrap();
    let size = T::widen((solid.bounds().max - solid.bounds().min).norm());
    let rounding = 1e3 * epsilon::<T>() * size;
    let skin =
        TriMesh::new(solid.vertices().to_vec(), solid.triangles().to_vec()).unwrap().with_pose(&solid.pose());
    for sample in samples(solid, 60, random) {
        if T::widen(skin.distance(&sample).min(plane.distance(&sample))) > rounding {
            for (half, side) in [(&front, Side::Front), (&behind, Side::Behind)] {
                let is_inside = solid.contains_point(&sample) && plane.side(&sample) == Some(side);
                assert_eq!(
                    half.as_ref().is_some_and(|half| half.contains_point(&sample)),
                    is_inside,
                    "at {sample:?}"
                );
            }
        }
    }
    [front, behind].map(|half| {
        let Some(half) = half else { return 0.0 };
        for triangle in half.triangles() {
            let middle: V =
                triangle.iter().map(|&corner| wide(&half.vertices()[corner as usize])).sum::<V>() / 3.0;
            let outside = T::widen(solid.distance(&(half.pose() * point::<T>(middle))));
            assert!(
                outside <= rounding,
                "{outside} for {:?}",
                triangle.map(|corner| half.vertices()[corner as usize])
            );
        }
        soup_of(half.vertices(), half.triangles()).volume()
    })
}

fn planes_through_vertices_edges_and_faces_leak_nothing<T: Real>() {
    cases(150, |random| {
        let boxes = lattice_boxes(random.usize(1..5), random);
        let at = V::from_fn(|_, _| f64::from(random.u8(0..6)));
        let normal = if random.bool() {
            V::ith(random.usize(..3), 1.0)
        } else {
            V::from_fn(|_, _| f64::from(random.i8(-1..2))) + V::z() * 2.0
        };
        let soup = soup_of_boxes(&boxes);
        let odd = surface::<T>(&soup).to_solid().unwrap();
        let posed = random.bool();
        for solid in [odd, repaired(&soup)] {
            // Under a pose, the plane misses them by rounding.
            let motion = if posed { pose() } else { Isometry3::identity() };
            assert_splits(&solid.with_pose(&motion), &plane::<T>(at, normal).transformed(&motion), random);
        }
    });
}

fn the_volumes_add_up<T: Real>() {
    let pipe = Soup::lathed(&[[0.6, 0.0], [1.0, 0.0], [1.0, 2.0], [0.6, 2.0]], 16);
    let hollow = cube(-1.0, 1.0).and(cube(-0.5, 0.5).inside_out());
    cases(60, |random| {
        let soup = [Soup::ring(1.0, 0.4, 8), pipe.clone(), hollow.clone()][random.usize(..3)].clone();
        let solid = surface::<T>(&soup.clone().flipped(|_| random.bool())).to_solid().unwrap();
        let [a, b, c] = [(); 3].map(|()| solid.vertices()[random.usize(..soup.points.len())]);
        let plane = Plane::from_points(a, b, c).unwrap_or(plane(wide(&a), V::z()));
        let [front, behind] = assert_splits(&solid, &plane, random);
        assert_near(front + behind, soup.volume(), 256.0 * epsilon::<T>() * soup.volume());
    });
}

fn a_section_is_the_outline_of_the_cells_at_the_plane<T: Real>() {
    cases(100, |random| {
        let boxes = lattice_boxes(random.usize(1..5), random);
        let height = f64::from(random.u8(0..12)) / 2.0;
        let at_plane =
            cells(&boxes).filter(|(cell, count)| *count > 0 && (cell.z..=cell.z + 1.0).contains(&height));
        let columns: std::collections::BTreeSet<_> =
            at_plane.map(|(cell, _)| [cell.x as i32, cell.y as i32]).collect();
        let normal = V::z() * if random.bool() { 3.0 } else { -0.5 };
        let lines =
            section(&repaired::<T>(&soup_of_boxes(&boxes)), &plane([0.0, 0.0, height], normal)).unwrap();
        assert_near(area(&lines, normal), columns.len() as f64, 1e3 * epsilon::<T>());
        assert!(
            lines
                .iter()
                .flat_map(|line| &line.points)
                .all(|point| (T::widen(point.z) - height).abs() <= 8.0 * epsilon::<T>())
        );
    });
    let ring = surface::<T>(&Soup::ring(1.0, 0.4, 16)).to_solid().unwrap().with_pose(&pose());
    let lines = section(&ring, &plane::<T>([0.0, 0.0, 0.01], V::z()).transformed(&pose())).unwrap();
    assert_eq!(lines.len(), 2);
    assert_near(area(&lines, pose::<f64>() * V::z()), 1.6 * std::f64::consts::PI, 0.06);
}

fn a_surface_gives_open_lines_too<T: Real>() {
    let roof = surface::<T>(&Soup::sheet(4, 4, |x, y| V::new(x, y, 0.5 - (x - 0.5).abs())));
    let lengths = |at: f64| {
        let length = |line: &Polyline<T>| {
            line.points.windows(2).map(|pair| T::widen((pair[1] - pair[0]).norm())).sum::<f64>()
        };
        let lines = section(&roof, &plane([0.0, 0.0, at], V::z())).unwrap();
        assert!(lines.iter().all(|line| !line.is_closed));
        lines.iter().map(length).collect::<Vec<_>>()
    };
    assert_eq!(
        [lengths(0.125), lengths(0.25), lengths(0.5), lengths(0.6)],
        [vec![1.0; 2], vec![1.0; 2], vec![1.0], vec![]]
    );
    let floor = surface::<T>(&Soup::sheet(3, 3, |x, y| V::new(x, y, 0.0)));
    assert_near(area(&section(&floor, &plane([0.0; 3], V::z())).unwrap(), V::z()).abs(), 1.0, 1e-6);

    assert_refused(split(&roof, &plane([0.0; 3], V::z())), "must be a solid");
    assert_refused(
        section(&roof.translated(&Vector3::repeat(T::of(f64::NAN))), &plane([0.0; 3], V::z())),
        "mesh must be finite",
    );
}

fn a_side_is_decided_by_the_last_bit<T: Real>() {
    // A quarter turn whose quaternion is not of unit length in floats.
    let turn = UnitQuaternion::from_scaled_axis(V::x().map(T::of) * T::frac_pi_2());
    let turn = UnitQuaternion::new_unchecked(geom_engine::nalgebra::Quaternion::new(
        turn.w,
        turn.w,
        T::zero(),
        T::zero(),
    ));
    let solid =
        repaired::<T>(&cube(0.0, 1.0)).with_pose(&Isometry3::from_parts(Vector3::zeros().into(), turn));
    let halves = |z: f64| split(&solid, &plane([0.0, 0.0, z], V::z())).unwrap();
    assert!(halves(0.0).behind.is_none() && halves(1.0).front.is_none());
    assert!(halves(1.0 - epsilon::<T>()).front.is_some() && halves(1e-30).behind.is_some());
}

fn any_solid_can_be_cut<T: Real>() {
    cases(200, |random| {
        let solid = repaired::<T>(&garbage(random));
        let plane = plane::<T>(
            (vector(random) * 1.5).map(f64::round),
            (vector(random) * 2.0).map(f64::round) + V::x() * 3.0,
        );
        assert!(section(&solid, &plane).unwrap().iter().all(|line| line.is_closed));
        let [front, behind] = assert_splits(&solid, &plane, random);
        assert_near(
            front + behind,
            soup_of(solid.vertices(), solid.triangles()).volume().abs(),
            1e4 * epsilon::<T>(),
        );
    });
}

in_both_precisions!(
    planes_through_vertices_edges_and_faces_leak_nothing,
    the_volumes_add_up,
    a_section_is_the_outline_of_the_cells_at_the_plane,
    a_surface_gives_open_lines_too,
    a_side_is_decided_by_the_last_bit,
    any_solid_can_be_cut,
);
