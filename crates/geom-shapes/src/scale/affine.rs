//! A linear map and a shift. Scaling a compound shears the parts that are turned in it, so a scale alone would not do.

use crate::shapes::AnyShape;
use geom_core::internal::{
    Axes, V, check, length, normalizer, perpendicular, reject, sqrt, unit, widen, widen_rotation,
};
use geom_core::{Error, Real};
use nalgebra::{Isometry3, Matrix3, Point3, UnitQuaternion, Vector3};

/// Two lengths are equal, and two directions at a right angle, if they are within this many ε of it.
const ALIKE: f64 = 8.0;
/// Jacobi's method doubles its digits with each sweep, and a 3 × 3 matrix needs four or five.
const SWEEPS: usize = 8;

/// Finds the image of a shape that another holds.
pub type Image<T> = fn(&AnyShape<T>, &Affine) -> Result<AnyShape<T>, Error>;

#[derive(Clone, Copy)]
pub struct Affine {
    pub linear: Matrix3<f64>,
    pub offset: V,
}

impl Affine {
    pub fn linear(linear: Matrix3<f64>) -> Self {
        Self { linear, offset: V::zeros() }
    }

    pub fn point<T: Real>(&self, point: &Point3<T>) -> Result<Point3<T>, Error> {
        check::convert_point("a scaled point", &(self.linear * widen(&point.coords) + self.offset).into())
    }

    pub fn direction<T: Real>(&self, direction: &Vector3<T>) -> Result<Vector3<T>, Error> {
        check::convert_vector("a scaled direction", &(self.linear * widen(direction)))
    }

    /// The unit normal of a flat's image, on the same side.
    pub fn normal(&self, normal: &V) -> V {
        let [x, y, z] = columns(&self.near_unit());
        let cofactors = Matrix3::from_columns(&[y.cross(&z), z.cross(&x), x.cross(&y)]);
        let turned = cofactors * unit(normal).unwrap_or_default();
        unit(&(turned * 1.0_f64.copysign(self.handedness()))).unwrap_or_default()
    }

    /// Negative if it mirrors.
    pub fn handedness(&self) -> f64 {
        let [x, y, z] = columns(&self.linear).map(|column| unit(&column).unwrap_or_default());
        x.dot(&y.cross(&z))
    }

    fn near_unit(&self) -> Matrix3<f64> {
        self.linear * normalizer(self.linear.amax())
    }

    /// The factors, if it only scales along the axes.
    pub fn diagonal(&self) -> Option<V> {
        Some(self.linear.diagonal()).filter(|factors| self.linear == Matrix3::from_diagonal(factors))
    }

    /// The factors along some axes, if it keeps the direction of each.
    pub fn along<T: Real>(&self, Axes(axes): &Axes) -> Option<V> {
        if let Some(factors) = self.diagonal().filter(|factors| factors.min() == factors.max()) {
            return Some(factors);
        }
        let images = axes.map(|axis| self.linear * axis);
        let is_kept =
            |i: usize| length(&reject(&images[i], &axes[i])) <= tolerance::<T>() * length(&images[i]);
        (0..3).all(is_kept).then(|| V::from_fn(|i, _| images[i].dot(&axes[i])))
    }

    /// The factor on every length across a unit `axis`, if circles around it stay circles around its image.
    pub fn across<T: Real>(&self, axis: &V) -> Option<f64> {
        let east = perpendicular(axis);
        let images = [east, axis.cross(&east), *axis].map(|direction| self.linear * direction);
        let [x, y, z] = images.map(|image| unit(&image).unwrap_or_default());
        let is_square =
            [x.dot(&y), y.dot(&z), z.dot(&x)].iter().all(|cosine| cosine.abs() <= tolerance::<T>());
        let factor = self.uniform_exactly().unwrap_or(length(&images[0]));
        (is_square && are_alike::<T>(factor, length(&images[1]))).then_some(factor)
    }

    /// The factor on every length, if there is one.
    pub fn uniform<T: Real>(&self) -> Option<f64> {
        self.across::<T>(&V::z()).filter(|&factor| are_alike::<T>(factor, length(&(self.linear * V::z()))))
    }

    fn uniform_exactly(&self) -> Option<f64> {
        self.diagonal()
            .map(|factors| factors.abs())
            .filter(|sizes| sizes.min() == sizes.max())
            .map(|sizes| sizes.x)
    }

    /// This map after a pose, as a linear map and then a pose. It is a scale along the axes where it can be.
    pub fn after<T: Real>(&self, pose: &Isometry3<T>) -> Result<(Matrix3<f64>, Isometry3<T>), Error> {
        let axes = Axes::from_quaternion(&widen_rotation(&pose.rotation));
        let translation = self.point(&pose.translation.vector.into())?.into();
        Ok(match self.along::<T>(&axes) {
            Some(factors) => {
                (Matrix3::from_diagonal(&factors), Isometry3::from_parts(translation, pose.rotation))
            }
            None => (self.linear * Matrix3::from_columns(&axes.0), translation.into()),
        })
    }
}

fn columns(matrix: &Matrix3<f64>) -> [V; 3] {
    [0, 1, 2].map(|i| matrix.column(i).into())
}

fn tolerance<T: Real>() -> f64 {
    ALIKE * T::widen(T::EPSILON)
}

fn are_alike<T: Real>(a: f64, b: f64) -> bool {
    (a - b).abs() <= tolerance::<T>() * a
}

/// The radii and the rotation of the ellipsoid that a matrix makes of the unit ball, by one-sided Jacobi rotations.
pub fn principal_axes(matrix: &Matrix3<f64>) -> (V, UnitQuaternion<f64>) {
    let shrink = normalizer(matrix.amax());
    let mut spokes = columns(&(matrix * shrink));
    for [i, j] in [[0, 1], [1, 2], [0, 2]].into_iter().cycle().take(3 * SWEEPS) {
        let (a, b) = (spokes[i], spokes[j]);
        let cotangent = (b.norm_squared() - a.norm_squared()) / (2.0 * a.dot(&b));
        let tangent = 1.0_f64.copysign(cotangent) / (cotangent.abs() + sqrt(1.0 + cotangent * cotangent));
        if tangent.is_finite() {
            let cosine = 1.0 / sqrt(1.0 + tangent * tangent);
            (spokes[i], spokes[j]) = ((a - b * tangent) * cosine, (b + a * tangent) * cosine);
        }
    }
    spokes.sort_by(|a, b| length(b).total_cmp(&length(a)));
    let first = unit(&spokes[0]).unwrap_or(V::x());
    let across = unit(&reject(&reject(&spokes[1], &first), &first))
        .filter(|across| across.dot(&first).abs() < ALIKE * f64::EPSILON);
    let second = across.unwrap_or_else(|| perpendicular(&first));
    let rotation = UnitQuaternion::from_basis_unchecked(&[first, second, first.cross(&second)]);
    (V::from(spokes.map(|spoke| length(&spoke) / shrink)), rotation)
}
