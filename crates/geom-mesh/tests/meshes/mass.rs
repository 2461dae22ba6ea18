use crate::helpers::*;
use geom_engine::nalgebra::Matrix3;
use geom_engine::prelude::*;
use std::f64::consts::PI;

#[track_caller]
fn assert_alike<T: Real>(shape: &impl Mass<T>, expected: &impl Mass<f64>, tolerance: f64) {
    let (found, expected) =
        (shape.mass_properties(T::one()).unwrap(), expected.mass_properties(1.0).unwrap());
    assert_near(T::widen(found.volume), expected.volume, tolerance * expected.volume);
    let size = (expected.inertia.trace() / expected.volume).sqrt();
    assert_near((wide(&found.center_of_mass) - expected.center_of_mass.coords).norm(), 0.0, tolerance * size);
    assert_near(
        (found.inertia.map(T::widen) - expected.inertia).norm(),
        0.0,
        tolerance * expected.inertia.norm(),
    );
}

fn crossing_shells_weigh_what_they_contain<T: Real>() {
    let mut poked = cube(0.0, 1.0).and(Soup::block([0.625, 0.3125, 0.9375], [0.75, 0.4375, 1.0625]));
    for _ in 0..3 {
        assert_near(volume(&surface::<T>(&poked).to_solid().unwrap()), 1.0, 1e-4);
        poked.triangles.iter_mut().for_each(|triangle| triangle.rotate_left(1));
    }
    cases(8, |random| {
        let boxes = lattice_boxes(random.usize(2..6), random);
        let stretch = [V::repeat(1.0), V::new(1.0, 1.0, 1e-2), V::new(1e2, 1.0, 1.0)][random.usize(..3)];
        let stretched =
            boxes.iter().map(|corners| corners.map(|corner| V::from(corner).component_mul(&stretch).into()));
        let soup = soup_of_boxes(&stretched.collect::<Vec<_>>()).moved([0.0; 3], TILT);
        let of_cells = |fills: fn(usize) -> bool| {
            let block = |cell: V| {
                Aabb::new(
                    cell.component_mul(&stretch).into(),
                    cell.add_scalar(1.0).component_mul(&stretch).into(),
                )
                .unwrap()
            };
            let filled = cells(&boxes).filter(|(_, count)| fills(*count)).map(|(cell, _)| block(cell));
            Compound::new(filled).unwrap().with_pose(&Isometry3::rotation(TILT.into()))
        };
        assert_alike(&repaired::<T>(&soup), &of_cells(|count| count > 0), 1e-3);
        assert_alike(
            &surface::<T>(&soup.flipped(|_| random.bool())).to_solid().unwrap(),
            &of_cells(|count| count % 2 == 1),
            1e-3,
        );
    });
}

fn shells_that_do_not_cross_keep_the_exact_sum<T: Real>() {
    assert_eq!(volume(&repaired::<T>(&Soup::sheet(1, 1, |x, y| V::new(x, y, 0.0)))), 0.0);
    let pebble = Soup::block([9.0; 3], [9.001, 9.002, 9.003]);
    let touching = cube(0.0, 2.0).and(Soup::block([2.0, 0.5, 0.5], [3.0, 1.0, 1.0]));
    let nest = cube(0.0, 4.0).and(cube(1.0, 3.0).inside_out()).and(cube(1.5, 2.5)).and(pebble);
    cases(6, |random| {
        for soup in [touching.clone(), nest.clone(), Soup::cylinder(1.0, 3.0, 700)] {
            let soup = soup.moved([0.0; 3], vector(random).into());
            let solid = surface::<T>(&soup.clone().flipped(|_| random.bool())).to_solid().unwrap();
            assert_near(volume(&solid), soup.volume(), 64.0 * epsilon::<T>() * soup.volume());
        }
    });
}

fn rounded_polytopes_have_a_closed_form<T: Real>() {
    let rounded = |shape: AnyShape<T>, radius: f64| Rounded::new(shape, T::of(radius)).unwrap();
    let block = |half: [f64; 3]| {
        Obb::new(Point3::origin(), point::<T>(half).coords, UnitQuaternion::identity())
            .unwrap()
            .transformed(&pose())
    };
    // Steiner's formula.
    let steiner = 48.0 + 88.0 + 12.0 * PI + 4.0 / 3.0 * PI;
    assert_near(
        volume(&rounded(block([1.0, 2.0, 3.0]).into(), 1.0)),
        steiner,
        64.0 * epsilon::<T>() * steiner,
    );
    assert_near(
        volume(&rounded(block([1.0, 2.0, 0.0]).into(), 1.0)),
        16.0 + 6.0 * PI + 4.0 / 3.0 * PI,
        1e3 * epsilon::<T>(),
    );
    let rod = Capsule::new(Point3::new(0.0, -2.0, 0.0), Point3::new(0.0, 2.0, 0.0), 0.5)
        .unwrap()
        .transformed(&pose());
    for width in [0.0, 1e-9] {
        assert_alike(&rounded(block([width, 2.0, width]).into(), 0.5), &rod, 1e-8 + 64.0 * epsilon::<T>());
    }

    cases(6, |random| {
        let cloud: Vec<Point3<T>> = (0..random.usize(3..9)).map(|_| point(vector(random))).collect();
        let core = match cloud[..] {
            [a, b, c] => Triangle::new(a, b, c).unwrap().into(),
            _ => AnyShape::from(ConvexHull::new(&cloud).unwrap().with_pose(&pose())),
        };
        let shape = rounded(core, 0.2 + random.f64());
        let drawn = geom_engine::mesh::tessellate(&shape.to_precision::<f64>().unwrap(), 4e-4).unwrap();
        assert_alike(&shape, &ConvexHull::new(&drawn.points).unwrap(), 4e-3);
    });
    let inertia =
        rounded(block([1.0; 3]).into(), 0.5).mass_properties(T::one()).unwrap().inertia.map(T::widen);
    assert_near(
        (inertia - Matrix3::from_diagonal_element(inertia.m11)).norm(),
        0.0,
        64.0 * epsilon::<T>() * inertia.m11,
    );
}

in_both_precisions!(
    crossing_shells_weigh_what_they_contain,
    shells_that_do_not_cross_keep_the_exact_sum,
    rounded_polytopes_have_a_closed_form,
);
