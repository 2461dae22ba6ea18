//! The test kit's laws of queries and of concave shapes, on what is right and on what is wrong on purpose.

use crate::concave::Columns;
use crate::helpers::*;
use geom_engine::prelude::*;
use geom_testkit::laws::{Law, Violation, check_contact, check_convex_parts, check_ray_cast, check_sweep};
use geom_testkit::strategies::{self, Kind, Regime};
use proptest::strategy::{Strategy, ValueTree};
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

fn law(outcome: Result<(), Violation>) -> Option<Law> {
    outcome.err().map(|violation| violation.law)
}

fn the_built_in_shapes_obey_them<T: Real>() {
    let (mut runner, regime) = (strategies::runner(1), Regime::General);
    let empty = Voxels::<T>::new(v(1.0, 1.0, 1.0), []).unwrap();
    assert_eq!(check_contact(&empty, strategies::sphere::<T>(regime)), Ok(()));
    for kind in
        [Kind::Obb, Kind::TaperedCylinder, Kind::TriMesh, Kind::HeightField, Kind::Voxels, Kind::Concave]
    {
        let shape = strategies::shape::<T>(kind, regime).new_tree(&mut runner).unwrap().current();
        assert_eq!(check_contact(&shape, strategies::sphere::<T>(regime)), Ok(()), "{shape:?}");
        assert_eq!(check_sweep(&shape, strategies::sphere::<T>(regime)), Ok(()), "{shape:?}");
        assert_eq!(check_ray_cast(&shape, strategies::ray::<T>(regime)), Ok(()), "{shape:?}");
    }
}

/// A ball whose queries break one law.
#[derive(Debug)]
struct Faulty<T: Real>(Option<Law>, Sphere<T>);

impl<T: Real> Shape for Faulty<T> {
    type Scalar = T;

    fn bounds(&self) -> Bounds<T> {
        self.1.bounds()
    }

    fn closest_point(&self, point: &Point3<T>) -> Point3<T> {
        self.1.closest_point(point)
    }

    fn contains_point(&self, point: &Point3<T>) -> bool {
        self.1.contains_point(point)
    }
}

impl<T: Real> Surface for Faulty<T> {
    fn signed_distance(&self, point: &Point3<T>) -> T {
        self.1.signed_distance(point)
    }

    fn closest_surface_point(&self, point: &Point3<T>) -> Point3<T> {
        self.1.closest_surface_point(point)
    }
}

impl<T: Real> RayCast for Faulty<T> {
    fn ray_cast(&self, ray: &Ray<T>, max_t: T) -> Option<RayHit<T>> {
        let mut hit =
            self.1.ray_cast(ray, if self.0 == Some(Law::LimitIsRespected) { T::INFINITY } else { max_t })?;
        match self.0 {
            Some(Law::NormalIsUnit) => hit.normal *= T::of(1.1),
            Some(Law::NormalFacesMotion) => hit.normal = -hit.normal,
            Some(Law::PointsAreOnShapes) => hit.point += hit.normal,
            Some(Law::PointsMatchMeasurement) => hit.t *= T::of(0.9),
            Some(Law::QueriesAgree) if hit.t.is_zero() => return None,
            Some(Law::NothingIsPassedThrough) if hit.t > T::zero() => return None,
            _ => {}
        }
        Some(hit)
    }
}

impl<T: Real> Intersect<Sphere<T>> for Faulty<T> {
    fn intersects(&self, other: &Sphere<T>) -> bool {
        self.1.intersects(other)
    }
}

impl<T: Real> Intersect<Faulty<T>> for Sphere<T> {
    fn intersects(&self, other: &Faulty<T>) -> bool {
        self.intersects(&other.1)
    }
}

impl<T: Real> Distance<Sphere<T>> for Faulty<T> {
    fn distance(&self, other: &Sphere<T>) -> T {
        self.1.distance(other) * T::of(if self.0 == Some(Law::MeasurementIsSymmetric) { 1.1 } else { 1.0 })
    }

    fn closest_points(&self, other: &Sphere<T>) -> ClosestPoints<T> {
        self.1.closest_points(other)
    }
}

impl<T: Real> Distance<Faulty<T>> for Sphere<T> {
    fn distance(&self, other: &Faulty<T>) -> T {
        self.distance(&other.1)
    }

    fn closest_points(&self, other: &Faulty<T>) -> ClosestPoints<T> {
        self.closest_points(&other.1)
    }
}

impl<T: Real> Collide<Sphere<T>> for Faulty<T> {
    fn contact(&self, other: &Sphere<T>, margin: T) -> Option<Contact<T>> {
        let is_generous = self.0 == Some(Law::MarginAgreesWithDistance);
        let mut contact = self.1.contact(other, if is_generous { margin + margin } else { margin })?;
        match self.0 {
            Some(Law::QueriesAgree) => contact.depth = contact.depth.abs(),
            Some(Law::NormalIsUnit) => contact.normal *= T::of(1.1),
            Some(Law::PointsAreOnShapes) => contact.point_a += contact.normal,
            Some(Law::PointsMatchMeasurement) => contact.normal = -contact.normal,
            _ => {}
        }
        Some(contact)
    }
}

impl<T: Real> Collide<Faulty<T>> for Sphere<T> {
    fn contact(&self, other: &Faulty<T>, margin: T) -> Option<Contact<T>> {
        self.contact(&other.1, margin)
    }
}

impl<T: Real> Sweep<Sphere<T>> for Faulty<T> {
    fn sweep_with(&self, way: &Vector3<T>, other: &Sphere<T>, options: SweepOptions<T>) -> Option<Impact<T>> {
        let mut impact = self.1.sweep_with(way, other, options)?;
        match self.0 {
            Some(Law::NormalIsUnit) => impact.normal *= T::of(1.1),
            Some(Law::NormalFacesMotion) => impact.normal = -impact.normal,
            Some(Law::PointsAreOnShapes) => impact.point -= impact.normal,
            Some(Law::PointsMatchMeasurement) => impact.time *= T::of(0.9),
            Some(Law::QueriesAgree) if impact.time.is_zero() => return None,
            Some(Law::NothingIsPassedThrough) if impact.time > T::zero() => return None,
            _ => {}
        }
        Some(impact)
    }
}

/// Columns that break one law.
struct FaultyColumns(Option<Law>, Columns, AtomicU32);

impl<T: Real> ConvexParts<T> for FaultyColumns {
    fn local_bounds(&self) -> Bounds<T> {
        let mut bounds: Bounds<T> = self.1.local_bounds();
        if self.0 == Some(Law::BoundsEnclose) {
            bounds.max.y = T::zero();
        }
        bounds
    }

    fn parts_in(&self, region: &Bounds<T>) -> impl Iterator<Item = u64> {
        let shift = v(if self.0 == Some(Law::RegionsListTheirParts) { 0.5 } else { 0.0 }, 0.0, 0.0);
        self.1
            .parts_in(&Bounds::new(region.min + shift, region.max + shift))
            .take(999)
            .collect::<Vec<_>>()
            .into_iter()
    }

    fn part(&self, id: u64) -> Option<AnyShape<T>> {
        match self.0 {
            Some(Law::PartsAreConvex) => Some(Compound::<T>::new(self.1.part(id)).ok()?.into()),
            Some(Law::PartsStayTheSame) => self.1.part(id ^ u64::from(self.2.fetch_add(1, Relaxed) % 2)),
            _ => self.1.part(id),
        }
    }
}

fn each_broken_law_is_named<T: Real>() {
    use Law::*;
    let with_none = |laws: &[Law]| laws.iter().copied().map(Some).chain([None]).collect::<Vec<_>>();
    let faulty = |broken| Faulty(broken, ball::<T>([0.0; 3], 1.0));
    let of_results = [QueriesAgree, NormalIsUnit, PointsAreOnShapes, PointsMatchMeasurement];
    let of_casts = [&of_results[..], &[NormalFacesMotion, NothingIsPassedThrough]].concat();
    for broken in with_none(&[&of_casts[..], &[LimitIsRespected]].concat()) {
        assert_eq!(law(check_ray_cast(&faulty(broken), strategies::ray(Regime::General))), broken);
    }
    for broken in with_none(&of_casts) {
        assert_eq!(law(check_sweep(&faulty(broken), strategies::sphere(Regime::General))), broken);
    }
    for broken in with_none(&[&of_results[..], &[MeasurementIsSymmetric, MarginAgreesWithDistance]].concat())
    {
        assert_eq!(law(check_contact(&faulty(broken), strategies::sphere(Regime::General))), broken);
    }
    for broken in with_none(&[PartsAreConvex, PartsStayTheSame, BoundsEnclose, RegionsListTheirParts]) {
        let source = FaultyColumns(broken, Columns::new(1000, false), AtomicU32::new(0));
        assert_eq!(law(check_convex_parts::<T>(&source)), broken);
    }
}

in_both_precisions!(the_built_in_shapes_obey_them, each_broken_law_is_named);
