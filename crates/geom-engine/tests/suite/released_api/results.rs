//! Results, options and errors.

use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::panic::{RefUnwindSafe, UnwindSafe};
use geom_engine::Field;
use geom_engine::approx::{AbsDiffEq, RelativeEq, UlpsEq};
use geom_engine::nalgebra::Matrix3;
use geom_engine::prelude::*;

fn bounds<T: Real>(value: Bounds<T>) {
    let _: Point3<T> = value.min;
    let _: Point3<T> = value.max;
    let _: fn(Point3<T>, Point3<T>) -> Bounds<T> = Bounds::<T>::new;
    let _: fn() -> Bounds<T> = Bounds::<T>::empty;
    let _: fn() -> Bounds<T> = Bounds::<T>::everything;
    let _: fn(&Bounds<T>) -> bool = Bounds::<T>::is_empty;
    let _: fn(&Bounds<T>) -> bool = Bounds::<T>::is_finite;
    let _: fn(&Bounds<T>, &Point3<T>) -> bool = Bounds::<T>::contains_point;
    let _: fn(&Bounds<T>, &Bounds<T>) -> bool = Bounds::<T>::overlaps;
    let _: fn(&Bounds<T>, &Bounds<T>) -> Bounds<T> = Bounds::<T>::union;
    let _: fn(&Bounds<T>, T) -> Bounds<T> = Bounds::<T>::expanded;
    implements!(Bounds<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Bounds<T>: RelativeEq + UlpsEq);
    implements!(Bounds<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn bounds_from_points<'a, T: Real>(points: impl IntoIterator<Item = &'a Point3<T>>) -> Bounds<T> {
    Bounds::<T>::from_points(points)
}

fn closest_points<T: Real>(value: ClosestPoints<T>) {
    let _: Point3<T> = value.point_a;
    let _: Point3<T> = value.point_b;
    let _: Part = value.part_a;
    let _: Part = value.part_b;
    let _: fn(Point3<T>, Point3<T>) -> ClosestPoints<T> = ClosestPoints::<T>::new;
    let _: fn(&ClosestPoints<T>) -> ClosestPoints<T> = ClosestPoints::<T>::flipped;
    implements!(ClosestPoints<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(ClosestPoints<T>: RelativeEq + UlpsEq);
    implements!(ClosestPoints<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn contact<T: Real>(value: Contact<T>) {
    let _: Point3<T> = value.point_a;
    let _: Point3<T> = value.point_b;
    let _: Vector3<T> = value.normal;
    let _: T = value.depth;
    let _: Part = value.part_a;
    let _: Part = value.part_b;
    let _: fn(Point3<T>, Point3<T>, Vector3<T>, T) -> Contact<T> = Contact::<T>::new;
    let _: fn(&Contact<T>) -> Contact<T> = Contact::<T>::flipped;
    implements!(Contact<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Contact<T>: RelativeEq + UlpsEq);
    implements!(Contact<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn error<T: Real>(value: Error) {
    if let Error::NotFinite { field, value, .. } = value {
        let _: Field = field;
        let _: f64 = value;
    }
    if let Error::Negative { field, value, .. } = value {
        let _: Field = field;
        let _: f64 = value;
    }
    if let Error::Zero { field, .. } = value {
        let _: Field = field;
    }
    if let Error::Inverted { axis, min, max, .. } = value {
        let _: char = axis;
        let _: f64 = min;
        let _: f64 = max;
    }
    if let Error::Overflow { field, value, .. } = value {
        let _: Field = field;
        let _: f64 = value;
    }
    if let Error::NotOrthogonal { first, second, cosine, .. } = value {
        let _: usize = first;
        let _: usize = second;
        let _: f64 = cosine;
    }
    if let Error::Collinear { a, b, c, .. } = value {
        let _: [f64; 3] = a;
        let _: [f64; 3] = b;
        let _: [f64; 3] = c;
    }
    if let Error::Empty { field, .. } = value {
        let _: Field = field;
    }
    if let Error::LengthMismatch { first, second, .. } = value {
        let _: usize = first;
        let _: usize = second;
    }
    if let Error::OutOfRange { field, index, len, .. } = value {
        let _: Field = field;
        let _: usize = index;
        let _: usize = len;
    }
    if let Error::StaleId { index, .. } = value {
        let _: usize = index;
    }
    if let Error::NonFiniteShape { field, .. } = value {
        let _: Field = field;
    }
    if let Error::Unbounded { field, .. } = value {
        let _: Field = field;
    }
    if let Error::NotConvex { field, .. } = value {
        let _: Field = field;
    }
    if let Error::OpenEdge { from, to, triangle, .. } = value {
        let _: u32 = from;
        let _: u32 = to;
        let _: usize = triangle;
    }
    if let Error::NestedTooDeep { limit, .. } = value {
        let _: usize = limit;
    }
    if let Error::CustomShape { operation, .. } = value {
        let _: &'static str = operation;
    }
    implements!(Error: Debug + Display + std::error::Error + Clone + Copy + PartialEq + Send + Sync);
    implements!(Error: Unpin + UnwindSafe + RefUnwindSafe);
}

fn feature_id<T: Real>() {
    let _: fn(u64) -> FeatureId = FeatureId::new;
    let _: fn(FeatureId) -> u64 = FeatureId::to_bits;
    implements!(FeatureId: Debug + Clone + Copy + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Send);
    implements!(FeatureId: Sync);
    implements!(FeatureId: Unpin + UnwindSafe + RefUnwindSafe);
}

fn field<T: Real>(value: Field) {
    let _: &'static str = value.name;
    let _: Option<usize> = value.index;
    let _: Option<char> = value.component;
    implements!(Field: Debug + Display + Clone + Copy + PartialEq + Eq + Send + Sync + From<&'static str>);
    implements!(Field: Unpin + UnwindSafe + RefUnwindSafe);
}

fn impact<T: Real>(value: Impact<T>) {
    let _: T = value.time;
    let _: Point3<T> = value.point;
    let _: Vector3<T> = value.normal;
    let _: T = value.depth;
    let _: Part = value.part_a;
    let _: Part = value.part_b;
    let _: fn(T, Point3<T>, Vector3<T>, T) -> Impact<T> = Impact::<T>::new;
    implements!(Impact<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Impact<T>: RelativeEq + UlpsEq);
    implements!(Impact<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn manifold<T: Real>(value: Manifold<T>) {
    let _: Vector3<T> = value.normal;
    let _: Part = value.part_a;
    let _: Part = value.part_b;
    let _: fn(&Manifold<T>) -> &[ManifoldPoint<T>] = Manifold::<T>::points;
    let _: fn(&Manifold<T>) -> Manifold<T> = Manifold::<T>::flipped;
    implements!(Manifold<T>: Debug + Clone + Copy + PartialEq + Send + Sync + From<Contact<T>>);
    implements!(Manifold<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn manifold_new<T: Real>(
    normal: Vector3<T>,
    points: impl IntoIterator<Item = ManifoldPoint<T>>,
) -> Manifold<T> {
    Manifold::<T>::new(normal, points)
}

fn manifold_point<T: Real>(value: ManifoldPoint<T>) {
    let _: Point3<T> = value.point_a;
    let _: Point3<T> = value.point_b;
    let _: T = value.depth;
    let _: FeatureId = value.id;
    let _: fn(Point3<T>, Point3<T>, T, FeatureId) -> ManifoldPoint<T> = ManifoldPoint::<T>::new;
    implements!(ManifoldPoint<T>: Debug + Clone + Copy + Default + PartialEq + Send + Sync);
    implements!(ManifoldPoint<T>: AbsDiffEq<Epsilon = T> + RelativeEq + UlpsEq);
    implements!(ManifoldPoint<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn part<T: Real>(value: Part) {
    let _: u32 = value.index;
    let _: u32 = value.inner;
    let _: fn(u32, u32) -> Part = Part::new;
    implements!(Part: Debug + Clone + Copy + Default + PartialEq + Eq + PartialOrd + Ord + Hash + Send);
    implements!(Part: Sync);
    implements!(Part: Unpin + UnwindSafe + RefUnwindSafe);
}

fn ray_hit<T: Real>(value: RayHit<T>) {
    let _: T = value.t;
    let _: Point3<T> = value.point;
    let _: Vector3<T> = value.normal;
    let _: Part = value.part;
    let _: fn(T, Point3<T>, Vector3<T>) -> RayHit<T> = RayHit::<T>::new;
    implements!(RayHit<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(RayHit<T>: RelativeEq + UlpsEq);
    implements!(RayHit<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn sweep_options<T: Real>(value: SweepOptions<T>) {
    let _: T = value.margin;
    let _: bool = value.ignore_leaving;
    let _: fn(SweepOptions<T>, T) -> SweepOptions<T> = SweepOptions::<T>::with_margin;
    let _: fn(SweepOptions<T>) -> SweepOptions<T> = SweepOptions::<T>::ignoring_leaving;
    implements!(SweepOptions<T>: Debug + Clone + Copy + Default + PartialEq + Send + Sync);
    implements!(SweepOptions<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn circle<T: Real>(value: Circle<T>) {
    let _: Point3<T> = value.center;
    let _: Vector3<T> = value.normal;
    let _: T = value.radius;
    implements!(Circle<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(Circle<T>: RelativeEq + UlpsEq);
    implements!(Circle<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn common_set<T: Real>() {
    let _: CommonSet<T> = CommonSet::Empty;
    let _: fn(Point3<T>) -> CommonSet<T> = CommonSet::Point;
    let _: fn(Segment<T>) -> CommonSet<T> = CommonSet::Segment;
    let _: fn(Ray<T>) -> CommonSet<T> = CommonSet::Ray;
    let _: fn(Line<T>) -> CommonSet<T> = CommonSet::Line;
    let _: fn(Plane<T>) -> CommonSet<T> = CommonSet::Plane;
    let _: fn(Circle<T>) -> CommonSet<T> = CommonSet::Circle;
    let _: fn(Sphere<T>) -> CommonSet<T> = CommonSet::Sphere;
    implements!(CommonSet<T>: Debug + Clone + Copy + PartialEq + Send + Sync);
    implements!(CommonSet<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn mass_properties<T: Real>(value: MassProperties<T>) {
    let _: T = value.volume;
    let _: T = value.mass;
    let _: Point3<T> = value.center_of_mass;
    let _: Matrix3<T> = value.inertia;
    implements!(MassProperties<T>: Debug + Clone + Copy + PartialEq + Send + Sync + AbsDiffEq<Epsilon = T>);
    implements!(MassProperties<T>: RelativeEq + UlpsEq);
    implements!(MassProperties<f64>: Unpin + UnwindSafe + RefUnwindSafe);
}

fn side<T: Real>() {
    let _: Side = Side::Front;
    let _: Side = Side::On;
    let _: Side = Side::Behind;
    implements!(Side: Debug + Clone + Copy + PartialEq + Eq + Hash + Send + Sync);
    implements!(Side: Unpin + UnwindSafe + RefUnwindSafe);
}

const _: u64 = FeatureId::new(0).to_bits();
const _: Part = Part::new(0, 0);
