use crate::helpers::*;
use fastrand::Rng;
use geom_engine::mesh::{DecomposeOptions, decompose, decompose_with_progress};
use geom_engine::prelude::*;
use std::ops::ControlFlow::{Break, Continue};

fn hulls<T: Real>(parts: &Compound<T>) -> impl Iterator<Item = &ConvexHull<T>> {
    parts.parts().iter().map(|part| match part.as_shape_ref() {
        ShapeRef::ConvexHull(hull) => hull,
        other => panic!("{other:?} is no hull"),
    })
}

/// At its vertices, on and just under its triangles, at the corners of the parts, and at random.
#[track_caller]
fn assert_covers<T: Real>(parts: &Compound<T>, solid: &TriMesh<T>, random: &mut Rng) {
    assert_eq!(parts.pose(), solid.pose());
    // In `f64`, points can be nearer to the surface and to the cuts than the rounding of `f32`.
    let parts = parts.with_pose(&Isometry3::identity()).to_precision::<f64>().unwrap();
    let solid = solid.with_pose(&Isometry3::identity()).to_precision::<f64>().unwrap();
    let size = (solid.bounds().max - solid.bounds().min).norm();
    let mut points = samples(&solid, 200, random);
    for triangle in solid.triangles() {
        let [a, b, c] = triangle.map(|corner| solid.vertices()[corner as usize]);
        let on = a.lerp(&b, random.f64()).lerp(&c, random.f64());
        assert!([a, b, c, on].iter().all(|point| parts.contains_point(point)));
        points.push(on + vector(random) * (1e-7 * size));
    }
    for hull in hulls(&parts) {
        let on_face = |triangle: &[u32; 3]| {
            triangle.iter().map(|&corner| hull.vertices()[corner as usize].coords).sum::<V>() / 3.0
        };
        let near =
            hull.triangles().iter().map(on_face).chain(hull.vertices().iter().map(|corner| corner.coords));
        points.extend(near.map(|at| Point3::from(at + vector(random) * (1e-7 * size))).collect::<Vec<_>>());
    }
    assert!(points.iter().all(|point| !solid.contains_point(point) || parts.contains_point(point)));
}

fn the_parts_cover_the_solid_within_their_limits<T: Real>() {
    cases(24, |random| {
        let soup = match random.u8(..5) {
            0 => Soup::ring(1.0, 0.3, 7),
            1 => Soup::lathed(&[[0.0, 0.0], [1.0, 0.0], [1.0, 2.0], [0.9, 2.0], [0.9, 0.1], [0.0, 0.1]], 14),
            2 => Soup::sheet(4, 4, |x, y| V::new(x, y, (x - 0.5).abs())),
            3 => garbage(random),
            _ => soup_of_boxes(&lattice_boxes(5, random)),
        };
        let shift = [0.0, 300.0][random.usize(..2)];
        let solid =
            repaired::<T>(&soup.moved([shift; 3], [[0.0; 3], TILT][random.usize(..2)])).with_pose(&pose());
        let options = DecomposeOptions::default()
            .with_max_parts(random.usize(1..9))
            .with_max_vertices([8, 20, 256][random.usize(..3)]);
        let parts = decompose(&solid, &options).unwrap();
        assert!(
            parts.parts().len() <= options.max_parts
                && hulls(&parts).all(|hull| hull.vertices().len() <= options.max_vertices)
        );
        assert_covers(&parts, &solid, random);
    });
}

fn plain_shapes_get_their_plain_parts<T: Real>() {
    let legs =
        [[0.0, 0.0], [3.0, 0.0], [0.0, 2.0], [3.0, 2.0]].map(|[x, y]| [[x, y, 0.0], [x + 0.3, y + 0.3, 2.0]]);
    let table = soup_of_boxes(&legs).and(Soup::block([0.0, 0.0, 2.0], [3.3, 2.3, 2.2]));
    let corner = soup_of_boxes(&[[[0.0; 3], [1.0, 5.0, 1.0]], [[1.0, 4.0, 0.0], [4.0, 5.0, 1.0]]]);
    for (soup, count) in [(Soup::cylinder(1.0, 2.0, 30), 1), (corner, 2), (table, 5)] {
        for turn in [[0.0; 3], TILT] {
            let parts =
                decompose(&repaired::<T>(&soup.clone().moved([0.0; 3], turn)), &DecomposeOptions::default())
                    .unwrap();
            assert_eq!(parts.parts().len(), count);
            assert_near(volume(&parts), soup.volume(), 0.02 * soup.volume());
        }
    }
}

fn less_concavity_takes_more_parts<T: Real>() {
    let ring = Soup::ring(1.0, 0.3, 12);
    let solid = surface::<T>(&ring).to_solid().unwrap();
    let counts = [0.5, 0.15, 0.05].map(|concavity| {
        let parts = decompose(&solid, &DecomposeOptions::default().with_concavity(concavity)).unwrap();
        assert!(volume(&parts) <= ring.volume() * (1.01 + concavity));
        parts.parts().len()
    });
    assert!(counts[0] < counts[1] && counts[1] < counts[2] && counts[2] <= 20, "{counts:?}");
}

fn it_repeats_reports_and_stops<T: Real>() {
    let solid = repaired::<T>(&Soup::ring(1.0, 0.3, 6));
    let options = DecomposeOptions::default().with_max_parts(4);
    let mut fractions = Vec::new();
    let parts = decompose_with_progress(&solid, &options, |progress| {
        fractions.push(progress.fraction);
        Continue(())
    });
    assert_eq!(parts, decompose(&solid, &options));
    assert!(
        fractions.len() > 10
            && fractions.is_sorted()
            && fractions[0] == 0.0
            && fractions.last() == Some(&1.0),
        "{fractions:?}"
    );
    for last in [1, fractions.len() / 2, fractions.len()] {
        let mut calls = 0;
        let stopped = decompose_with_progress(&solid, &options, |_| {
            calls += 1;
            if calls == last { Break(()) } else { Continue(()) }
        });
        assert!(matches!(stopped, Err(Error::Cancelled { .. })) && calls == last);
    }

    assert_refused(decompose(&surface::<T>(&cube(0.0, 1.0)), &options), "must be a solid");
    assert_refused(decompose(&solid, &options.with_max_parts(0)), "max_parts must be at least 1");
    assert_refused(decompose(&solid, &options.with_max_vertices(7)), "max_vertices must be at least 8");
    assert_refused(decompose(&solid, &options.with_concavity(f64::NAN)), "concavity must be finite");
}

in_both_precisions!(
    the_parts_cover_the_solid_within_their_limits,
    plain_shapes_get_their_plain_parts,
    less_concavity_takes_more_parts,
    it_repeats_reports_and_stops,
);
