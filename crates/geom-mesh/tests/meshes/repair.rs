use crate::helpers::*;
use fastrand::Rng;
use geom_engine::mesh::{RepairOptions, repair, repair_with, shells};
use geom_engine::prelude::*;

fn whole_shapes() -> [Soup; 5] {
    let pipe = Soup::lathed(&[[0.6, 0.0], [1.0, 0.0], [1.0, 2.0], [0.6, 2.0]], 24);
    let hollow = Soup::block_with([0.0; 3], [2.0; 3], |_| 3)
        .and(Soup::block_with([0.5; 3], [1.5; 3], |_| 3).inside_out());
    let chain = Soup::ring(1.0, 0.4, 8).and(Soup::ring(1.0, 0.4, 8).moved([0.7, 0.0, 0.0], [1.0, 0.0, 0.0]));
    [Soup::ring(1.0, 0.4, 10), Soup::cylinder(1.0, 3.0, 40), pipe, hollow, chain]
}

/// At all points but those within `doubt` of a triangle, the solid is where the whole shape has a winding number.
#[track_caller]
fn assert_is<T: Real>(solid: &TriMesh<T>, whole: &Soup, doubt: f64, random: &mut Rng) {
    let skin = surface::<T>(whole);
    let mut inside = 0;
    for sample in samples(&skin, 300, random).iter().filter(|sample| T::widen(skin.distance(*sample)) > doubt)
    {
        let is_inside = whole.winding_number(&wide(sample)) > 0.5;
        assert_eq!(solid.contains_point(sample), is_inside, "at {sample:?}");
        inside += usize::from(is_inside);
    }
    assert!(inside > 3);
}

fn every_defect_is_mended<T: Real>() {
    cases(40, |random| {
        let whole =
            whole_shapes()[random.usize(..5)].clone().moved([3.0, 0.0, -1.0], (vector(random) * 2.0).into());
        let mut broken = whole.clone();
        if random.bool() {
            broken = broken.without(|_| random.f64() < 0.02);
        }
        if random.bool() {
            broken = broken.flipped(|_| random.f64() < 0.15);
        }
        if random.bool() {
            broken = broken.inside_out();
        }
        for _ in 0..random.usize(..4) {
            let [a, b, c] = broken.triangles[random.usize(..broken.triangles.len())];
            broken.triangles.push([[a, b, c], [c, b, a], [a, a, b]][random.usize(..3)]);
        }
        let jitter = [0.0, 1e-6, 1e-4][random.usize(..3)];
        let broken = broken.scattered(|| vector(random) * jitter);

        let mesh = surface::<T>(&broken);
        let repair = repair(&mesh).unwrap();
        assert_is(&repair.solid, &whole, 0.08, random);
        assert!(T::widen(repair.farthest_weld) <= 4.0 * jitter + 64.0 * epsilon::<T>());
        // The triangles keep their indices.
        for (given, kept) in mesh.triangles().iter().zip(repair.solid.triangles()) {
            for corner in given.map(|corner| mesh.vertices()[corner as usize]) {
                assert!(kept.iter().any(|&own| (repair.solid.vertices()[own as usize] - corner).norm()
                    <= repair.farthest_weld * T::of(1.01)));
            }
        }
        assert_eq!(repair.solid.triangles().len(), mesh.triangles().len() + repair.added_triangles);
    });
}

fn a_sound_mesh_is_left_alone<T: Real>() {
    for (whole, [shells, hollows]) in whole_shapes().iter().zip([[1, 0], [1, 0], [1, 0], [2, 1], [2, 0]]) {
        let mesh = surface::<T>(whole).with_pose(&pose());
        let found = repair(&mesh).unwrap();
        assert_eq!(
            [found.welded_vertices, found.t_junctions, found.flipped_triangles, found.added_triangles],
            [0; 4]
        );
        assert_eq!((found.shells, found.hollows, found.solid.pose()), (shells, hollows, pose()));
        assert_eq!(repair(&found.solid).unwrap().solid, found.solid);
        assert_eq!(found.solid.to_solid().unwrap(), found.solid);
    }
}

fn faces_that_were_tessellated_apart_are_stitched<T: Real>() {
    cases(12, |random| {
        let cuts = [(); 6].map(|()| random.u32(1..8));
        let block = Soup::block_with([0.0; 3], [1.0, 2.0, 3.0], |face| cuts[face])
            .moved([0.0; 3], vector(random).into());
        let found = repair(&surface::<T>(&block.flipped(|_| random.f64() < 0.5))).unwrap();
        assert!(found.t_junctions > 0);
        assert_near(volume(&found.solid), 6.0, 1e3 * epsilon::<T>());
    });
}

fn holes_get_the_caps_that_they_had<T: Real>() {
    let tilted = |soup: Soup| repair(&surface::<T>(&soup.moved([0.0; 3], TILT))).unwrap();
    let at = |place: [f64; 3]| point::<T>(Isometry3::rotation(V::from(TILT)) * V::from(place));
    // The missing ends of a pipe are rings, and the bore stays open.
    let pipe = whole_shapes()[2].clone();
    let found = tilted(pipe.clone().without(|middle| middle.z == 0.0 || middle.z == 2.0));
    assert_eq!((found.holes, found.shells), (2, 1));
    assert_near(volume(&found.solid), pipe.volume(), 1e3 * epsilon::<T>());
    assert!(!found.solid.intersects(&Segment::new(at([0.0, 0.0, -1.0]), at([0.0, 0.0, 3.0])).unwrap()));
    // The end of a U stays concave.
    let outline = [[0, 0], [3, 0], [3, 9], [2, 9], [2, 1], [1, 1], [1, 9], [0, 9]];
    let walls = Soup::sheet(32, 1, |s, z| {
        let [from, to] = [0, 1].map(|step| outline[((s * 8.0) as usize + step) % 8].map(f64::from));
        V::new(from[0], from[1], z).lerp(&V::new(to[0], to[1], z), (s * 8.0).fract())
    });
    let found = tilted(walls).solid;
    assert_near(volume(&found), 19.0, 1e4 * epsilon::<T>());
    assert!(!found.intersects(&Segment::new(at([1.5, 5.0, -1.0]), at([1.5, 5.0, 2.0])).unwrap()));
}

fn hollows_stay_and_other_shells_unite<T: Real>() {
    let shell = |soup: Soup| volume(&repaired::<T>(&soup));
    let nest = |inner: Soup| cube(0.0, 4.0).and(inner);
    assert_near(shell(nest(cube(1.0, 3.0).inside_out())), 56.0, 1e3 * epsilon::<T>());
    assert_near(shell(nest(cube(1.0, 3.0).inside_out()).inside_out()), 56.0, 1e3 * epsilon::<T>());
    assert_near(shell(nest(cube(1.0, 3.0).flipped(|index| index % 2 == 0))), 56.0, 1e3 * epsilon::<T>());
    assert_near(
        shell(nest(cube(1.0, 3.0).inside_out()).and(cube(1.5, 2.5).inside_out())),
        57.0,
        1e3 * epsilon::<T>(),
    );
    assert_near(shell(nest(cube(1.0, 3.0))), 64.0, 0.064);
    // A mirrored part that sticks out is no hollow.
    assert_near(shell(nest(cube(2.5, 4.5).inside_out())), 72.0 - 3.375, 0.07);
    // Nor is one that joins two others.
    let blocks = cube(0.0, 3.0).and(Soup::block([2.0, 0.0, 0.0], [5.0, 3.0, 3.0]));
    assert_near(shell(blocks.and(Soup::block([1.0; 3], [4.0, 2.0, 2.0]).inside_out())), 45.0, 0.045);
    let bubbles = repaired::<T>(&cube(0.0, 5.0).and(cube(1.0, 3.0).and(cube(2.0, 4.0)).inside_out()));
    assert!(!bubbles.contains_point(&point([1.5; 3])) && !bubbles.contains_point(&point([3.5; 3])));
}

fn walls_and_doubled_faces_bound_nothing<T: Real>() {
    let unit = |k: u32| {
        let low = [k % 3, k / 3 % 3, k / 9].map(f64::from);
        Soup::block(low, low.map(|x| x + 1.0))
    };
    cases(6, |random| {
        let share = [0.0, 0.5][random.usize(..2)];
        let cells = (0..27).map(unit).fold(Soup::default(), Soup::and).flipped(|_| random.f64() < share);
        let solid = repaired::<T>(&cells);
        assert_near(volume(&solid), 27.0, 1e-5);
        assert_eq!(solid.signed_distance(&point([1.5, 1.25, 1.5])), T::of(-1.25));

        // One wall, so three triangles meet at its edges.
        let walled = unit(0).and(unit(1).without(|middle| middle.x == 1.0)).flipped(|_| random.f64() < share);
        let found = repair(&surface::<T>(&walled)).unwrap();
        assert_eq!((found.wall_triangles, found.holes), (2, 0));
        assert_near(volume(&found.solid), 2.0, 1e-5);
    });
    let ring = Soup::ring(1.0, 0.4, 6);
    for copy in [ring.clone(), ring.clone().inside_out()] {
        let found = repair(&surface::<T>(&ring.clone().and(copy))).unwrap();
        assert_eq!(found.duplicate_triangles, ring.triangles.len());
        assert_near(volume(&found.solid), ring.volume(), 1e-5);
    }
}

fn a_thin_plate_keeps_its_two_sides<T: Real>() {
    let mut random = Rng::with_seed(1);
    let plate = Soup::block([0.0; 3], [1.0, 1.0, 5e-4]).scattered(|| vector(&mut random) * 1e-6);
    assert_near(volume(&repaired::<T>(&plate)), 5e-4, 5e-6);
}

fn the_crack_width_is_the_callers<T: Real>() {
    let mut random = Rng::with_seed(2);
    let mesh = surface::<T>(&cube(0.0, 1.0).scattered(|| vector(&mut random) * 0.01));
    let with = |width: f64| repair_with(&mesh, &RepairOptions::default().with_crack_width(T::of(width)));
    assert_near(volume(&with(0.05).unwrap().solid), 1.0, 0.05);
    assert_eq!(with(0.0).unwrap().welded_vertices, 0);
    assert_refused(with(-1.0), "crack_width must not be negative");
    assert_refused(mesh.to_solid(), "mesh::repair");
}

fn any_soup_gives_a_closed_solid<T: Real>() {
    cases(300, |random| {
        let mut soup = garbage(random);
        let size = [1.0, 1e-30, 1e30][random.usize(..3)];
        soup.points.iter_mut().for_each(|point| *point *= size);
        let solid = repaired::<T>(&soup);
        let closed = soup_of(solid.vertices(), solid.triangles());
        for sample in &samples(&solid, 6, random) {
            if T::widen(surface::<T>(&closed).distance(sample)) > 1e-3 * size {
                let winding = closed.winding_number(&wide(sample));
                assert_near(winding, winding.round(), 1e-6);
                assert_eq!(solid.contains_point(sample), winding.abs() > 0.5);
            }
            assert!(T::widen(solid.signed_distance(sample)).is_finite());
        }
    });
}

fn shells_are_the_connected_pieces<T: Real>() {
    let ring = Soup::ring(1.0, 0.4, 5);
    let all = cube(2.0, 6.0).and(ring.clone()).and(cube(3.0, 4.0).inside_out()).scattered(V::zeros);
    for whole in [surface::<T>(&all).to_solid().unwrap(), repaired(&all)] {
        let whole = whole.with_pose(&pose());
        let found = shells(&whole);
        assert_eq!(found.len(), 3);
        for (shell, expected) in found.iter().zip([64.0, ring.volume(), 1.0]) {
            assert_near(volume(&shell.mesh), expected, 1e-4);
            assert_eq!(shell.mesh.pose(), whole.pose());
            let corners = |mesh: &TriMesh<T>, index: usize| {
                mesh.triangles()[index].map(|own| mesh.vertices()[own as usize])
            };
            assert!(
                shell
                    .triangles
                    .iter()
                    .enumerate()
                    .all(|(own, &index)| corners(&shell.mesh, own) == corners(&whole, index as usize))
            );
        }
    }
    assert!(shells(&surface::<T>(&all)).iter().all(|shell| !shell.mesh.is_solid()));
}

in_both_precisions!(
    every_defect_is_mended,
    a_sound_mesh_is_left_alone,
    faces_that_were_tessellated_apart_are_stitched,
    holes_get_the_caps_that_they_had,
    hollows_stay_and_other_shells_unite,
    walls_and_doubled_faces_bound_nothing,
    a_thin_plate_keeps_its_two_sides,
    the_crack_width_is_the_callers,
    any_soup_gives_a_closed_solid,
    shells_are_the_connected_pieces,
);
