use super::set::CommonSet;
use crate::shapes::built_in::{Line, Plane};
use geom_convex::exact::flats::{are_parallel, common_line};
use geom_core::internal::{V, narrow, saturate_point, unit, widen};
use geom_core::{Intersect, Intersection, Real};
use geom_exact::{Computation, Number, Vec3, evaluate};

fn numbers<T: Real>(plane: &Plane<T>) -> [V; 2] {
    [widen(&plane.point().coords), widen(&plane.normal())]
}

impl<T: Real> Intersection for Plane<T> {
    type Output = CommonSet<T>;

    fn intersection(&self, other: &Self) -> CommonSet<T> {
        let ([point_a, normal_a], [point_b, normal_b]) = (numbers(self), numbers(other));
        if !self.intersects(other) {
            return CommonSet::Empty;
        }
        if are_parallel(&normal_a, &normal_b) {
            return CommonSet::Plane(*self);
        }
        let [point, direction] = common_line(&point_a, &normal_a, &point_b, &normal_b);
        Line::new(saturate_point(&point), narrow(&unit(&direction).unwrap_or_default()))
            .map_or(CommonSet::Empty, CommonSet::Line)
    }
}

impl<T: Real> Plane<T> {
    /// What three planes have in common: a point, a line, a plane or nothing.
    pub fn intersection_of_three(a: &Self, b: &Self, c: &Self) -> CommonSet<T> {
        if !(a.intersects(b) && b.intersects(c) && a.intersects(c)) {
            return CommonSet::Empty;
        }
        if are_parallel(&widen(&a.normal()), &widen(&b.normal())) {
            return a.intersection(c);
        }
        match evaluate(&ThreePlanes([a, b, c].map(numbers))) {
            Meeting::Nowhere => CommonSet::Empty,
            Meeting::AlongLine => a.intersection(b),
            Meeting::At(point) => CommonSet::Point(saturate_point(&point)),
        }
    }
}

/// The first two are not parallel.
struct ThreePlanes([[V; 2]; 3]);

#[derive(Default)]
enum Meeting {
    #[default]
    Nowhere,
    AlongLine,
    At(V),
}

impl Computation for ThreePlanes {
    type Output = Meeting;

    fn run<N: Number>(&self) -> Option<Meeting> {
        let [a, b, c] = self.0.map(|[_, normal]| Vec3::<N>::exactly(&normal));
        let offsets =
            Vec3(self.0.map(|[point, normal]| Vec3::<N>::exactly(&point).dot(&Vec3::exactly(&normal))));
        let crosses = [b.cross(&c), c.cross(&a), a.cross(&b)];
        // Cramer's rule. With no determinant, the planes share a line exactly when this vanishes too.
        let point = offsets.combining(&crosses);
        let determinant = a.dot(&crosses[0]);
        Some(match determinant.sign()?.is_eq() {
            false => Meeting::At(point.ratio(&determinant)?),
            true if point.is_zero()? => Meeting::AlongLine,
            true => Meeting::Nowhere,
        })
    }
}
