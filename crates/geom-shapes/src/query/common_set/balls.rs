use super::set::{Circle, CommonSet};
use crate::shapes::built_in::{Plane, Sphere};
use geom_core::internal::{V, narrow, saturate_point, sqrt, unit_from, widen};
use geom_core::{Intersect, Intersection, Real};
use geom_exact::{Computation, Number, Vec3, evaluate};
use nalgebra::Vector3;

pub(super) fn with_plane<T: Real>(ball: &Sphere<T>, plane: &Plane<T>) -> CommonSet<T> {
    let cut = Cutter::Plane { point: widen(&plane.point().coords), normal: widen(&plane.normal()) };
    section(ball, cut, plane.unit_normal()).unwrap_or(CommonSet::Empty)
}

impl<T: Real> Intersection for Sphere<T> {
    type Output = CommonSet<T>;

    fn intersection(&self, other: &Self) -> CommonSet<T> {
        if !self.intersects(other) {
            return CommonSet::Empty;
        }
        let (from, to) = (widen(&self.center().coords), widen(&other.center().coords));
        let smaller = if self.radius() <= other.radius() { self } else { other };
        // The circle is measured on the smaller sphere, where it is better conditioned.
        let larger = if self.radius() <= other.radius() { other } else { self };
        let cut =
            Cutter::Sphere { center: widen(&larger.center().coords), radius: T::widen(larger.radius()) };
        section(smaller, cut, narrow(&unit_from(&from, &to).unwrap_or_default()))
            .unwrap_or(CommonSet::Sphere(*smaller))
    }
}

enum Cutter {
    Plane { point: V, normal: V },
    Sphere { center: V, radius: f64 },
}

/// `None` if the ball is wholly inside the cutting sphere.
fn section<T: Real>(ball: &Sphere<T>, cut: Cutter, normal: Vector3<T>) -> Option<CommonSet<T>> {
    let (center, share) =
        evaluate(&Section { center: widen(&ball.center().coords), radius: T::widen(ball.radius()), cut })?;
    let center = saturate_point(&center);
    Some(share.map_or(CommonSet::Point(center), |share| {
        CommonSet::Circle(Circle { center, normal, radius: ball.radius() * T::of(sqrt(share)) })
    }))
}

struct Section {
    center: V,
    radius: f64,
    cut: Cutter,
}

impl Computation for Section {
    /// The circle's centre, and its squared radius over the ball's unless that is exactly zero.
    type Output = Option<(V, Option<f64>)>;

    fn run<N: Number>(&self) -> Option<Self::Output> {
        let radius = N::exactly(self.radius);
        // The cutting plane is `normal · (x - center) = height`.
        let (normal, height) = match &self.cut {
            Cutter::Plane { point, normal } => {
                (Vec3::<N>::exactly(normal), Vec3::between(&self.center, point).dot(&Vec3::exactly(normal)))
            }
            Cutter::Sphere { center, radius: outer } => {
                let offset = Vec3::<N>::between(&self.center, center);
                let outer = N::exactly(*outer);
                if offset.dot(&offset).compare(&outer.minus(&radius).squared())?.is_le() {
                    return Some(None);
                }
                (offset.plus(&offset), offset.dot(&offset).plus(&radius.squared()).minus(&outer.squared()))
            }
        };
        let square = normal.dot(&normal);
        let center =
            Vec3::exactly(&self.center).scaled(&square).plus(&normal.scaled(&height)).ratio(&square)?;
        let whole = radius.squared().times(&square);
        let left = whole.minus(&height.squared());
        Some(Some((center, if left.sign()?.is_eq() { None } else { Some(left.ratio(&whole)?) })))
    }
}
