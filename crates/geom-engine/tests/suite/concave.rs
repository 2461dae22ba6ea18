//! Concave shapes defined outside the engine, against compounds of their parts.

use crate::grounds::*;
use crate::helpers::*;
use crate::twins::{Twins, poses};
use fastrand::Rng;
use geom_engine::prelude::*;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Columns on the unit squares within `reach` of the origin. If it `is_level`, their tops are at y = 0.
pub struct Columns {
    reach: i32,
    is_level: bool,
    made: AtomicU32,
}

impl Columns {
    pub fn new(reach: i32, is_level: bool) -> Self {
        Self { reach, is_level, made: AtomicU32::new(0) }
    }
}

fn id_of(x: i32, z: i32) -> u64 {
    u64::from(x as u32) << 32 | u64::from(z as u32)
}

impl<T: Real> ConvexParts<T> for Columns {
    fn local_bounds(&self) -> Bounds<T> {
        let reach = f64::from(self.reach);
        Bounds::new(p(-reach, -1.0, -reach), p(reach, 1.0, reach))
    }

    fn parts_in(&self, region: &Bounds<T>) -> impl Iterator<Item = u64> {
        let [xs, zs] = [0, 2].map(|axis| {
            let [low, high] = [region.min, region.max].map(|end| T::widen(end[axis].floor()) as i32);
            low.max(-self.reach)..=high.min(self.reach - 1)
        });
        xs.flat_map(move |x| zs.clone().map(move |z| id_of(x, z)))
    }

    fn part(&self, id: u64) -> Option<AnyShape<T>> {
        self.made.fetch_add(1, Relaxed);
        let [x, z] = [id >> 32, id].map(|bits| f64::from(bits as i32));
        let step = if self.is_level { 0 } else { Rng::with_seed(id).u8(..6) };
        Some(match step {
            5 => return None,
            4 => ball([x + 0.5, 0.0, z + 0.5], 0.5).into(),
            _ => Aabb::new(p(x, -1.0, z), p(x + 1.0, f64::from(step) / 4.0, z + 1.0)).unwrap().into(),
        })
    }
}

fn compound_of<T: Real>(source: &impl ConvexParts<T>) -> Compound<T> {
    Compound::new(source.parts_in(&source.local_bounds()).filter_map(|id| source.part(id))).unwrap()
}

fn it_is_the_same_set_as_the_compound_of_its_parts<T: Real>() {
    let mut rng = Rng::with_seed(1);
    let (concave, compound) =
        (Concave::<T>::new(Columns::new(9, false)).unwrap(), compound_of(&Columns::new(9, false)));
    for pose in poses() {
        let (shape, twin) = (concave.with_pose(&pose).into(), compound.with_pose(&pose).into());
        let twins = Twins { shape, twin, pose, reach: [11.0, 3.0, 11.0] };
        assert!(twins.agree_on_rays_and_points(800, &mut rng) > 80);
        assert!(twins.agree_on_bodies(3, &mut rng) > 0);
    }
    let [found, expected] = [concave.mass_properties(T::one()), compound.mass_properties(T::one())];
    assert_near(found.unwrap().volume, T::widen(expected.unwrap().volume), 1e-3);
}

fn it_meets_another_such_shape<T: Real>() {
    let mut rng = Rng::with_seed(2);
    let [ground, body] = [6, 1].map(|reach| Concave::<T>::new(Columns::new(reach, false)).unwrap());
    let [ground_twin, body_twin] = [6, 1].map(|reach| compound_of::<T>(&Columns::new(reach, false)));
    let meetings = (0..60 * effort()).filter(|_| {
        let place = v::<T>(between(&mut rng, -7.0, 7.0), between(&mut rng, 0.0, 4.0), rng.f64());
        let pose = Isometry3::from_parts(place.into(), any_turn(&mut rng, 2.0));
        let (body, twin) = (body.with_pose(&pose), body_twin.with_pose(&pose));
        assert_eq!(ground.intersects(&body), ground_twin.intersects(&twin));
        assert_near(ground.distance(&body), T::widen(ground_twin.distance(&twin)), 1e-5);
        let fall = v(0.3, -9.0, 0.0);
        let [found, expected] = [body.sweep(&fall, &ground), twin.sweep(&fall, &ground_twin)];
        assert_near(
            found.map_or(T::of(2.0), |one| one.time),
            expected.map_or(2.0, |one| T::widen(one.time)),
            1e-4,
        );
        assert_eq!(ground.contact(&body, T::zero()).is_some(), ground.intersects(&body));
        ground.intersects(&body)
    });
    assert!(meetings.count() as u32 > 10 * effort());
}

fn only_the_parts_near_a_query_are_made<T: Real>() {
    let endless = Concave::<T>::new(Columns::new(1 << 22, true)).unwrap();
    let body = level_block::<T>([700.25, 3.0, -90.5], [0.5; 3]);
    assert_near(endless.distance(&body), 2.5, 1e-4);
    assert_near(body.sweep(&v(8.0, -5.0, 0.0), &endless).unwrap().time, 0.5, 1e-4);
    let hit = endless.ray_cast(&ray([0.5, 1.0, 0.5], [64.0, -1.0, -3.0]), T::INFINITY).unwrap();
    assert_eq!(hit.part.id(), id_of(64, -3));
    assert!(endless.source::<Columns>().unwrap().made.load(Relaxed) < 3000);
    assert!(endless.mass_properties(T::one()).unwrap_err().to_string().contains("number of parts"));
}

in_both_precisions!(
    it_is_the_same_set_as_the_compound_of_its_parts,
    it_meets_another_such_shape,
    only_the_parts_near_a_query_are_made,
);
