use crate::{Lane, Number, Ring};
use geom_core::Real;
use geom_core::internal::V;
use nalgebra::{Quaternion, Vector3};

/// A vector over any [`Ring`]. nalgebra's vectors ask more of a scalar than big numbers and SIMD lanes have.
#[derive(Debug, Clone, Copy)]
pub struct Vec3<N>(pub [N; 3]);

impl<T: Real> From<Vector3<T>> for Vec3<T> {
    #[inline(always)]
    fn from(v: Vector3<T>) -> Self {
        Self([v.x, v.y, v.z])
    }
}

#[allow(missing_docs, reason = "plain vector algebra")]
impl<N: Ring> Vec3<N> {
    #[inline(always)]
    pub fn plus(&self, other: &Self) -> Self {
        let ([a, b, c], [x, y, z]) = (&self.0, &other.0);
        Self([a.plus(x), b.plus(y), c.plus(z)])
    }

    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        let ([a, b, c], [x, y, z]) = (&self.0, &other.0);
        Self([a.minus(x), b.minus(y), c.minus(z)])
    }

    #[inline(always)]
    pub fn scaled(&self, factor: &N) -> Self {
        let [x, y, z] = &self.0;
        Self([x.times(factor), y.times(factor), z.times(factor)])
    }

    #[inline(always)]
    pub fn magnitudes(&self) -> Self {
        let [x, y, z] = &self.0;
        Self([x.magnitude(), y.magnitude(), z.magnitude()])
    }

    #[inline(always)]
    pub fn sum(&self) -> N {
        self.0[0].plus(&self.0[1]).plus(&self.0[2])
    }

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> N {
        let ([a, b, c], [x, y, z]) = (&self.0, &other.0);
        a.times(x).plus(&b.times(y)).plus(&c.times(z))
    }

    #[inline(always)]
    pub fn cross(&self, other: &Self) -> Self {
        let ([a, b, c], [x, y, z]) = (&self.0, &other.0);
        Self([b.times(z).minus(&c.times(y)), c.times(x).minus(&a.times(z)), a.times(y).minus(&b.times(x))])
    }

    /// The dot product with each of three axes.
    #[inline(always)]
    pub fn along(&self, axes: &[Self; 3]) -> Self {
        Self([axes[0].dot(self), axes[1].dot(self), axes[2].dot(self)])
    }

    /// The sum of three axes, weighted by this vector.
    #[inline(always)]
    pub fn combining(&self, axes: &[Self; 3]) -> Self {
        axes[0].scaled(&self.0[0]).plus(&axes[1].scaled(&self.0[1])).plus(&axes[2].scaled(&self.0[2]))
    }
}

impl<L: Lane> Vec3<L> {
    /// The larger value on each axis.
    #[inline(always)]
    pub fn larger(&self, other: &Self) -> Self {
        Self([self.0[0].larger(&other.0[0]), self.0[1].larger(&other.0[1]), self.0[2].larger(&other.0[2])])
    }

    /// The smaller value on each axis.
    #[inline(always)]
    pub fn smaller(&self, other: &Self) -> Self {
        Self([self.0[0].smaller(&other.0[0]), self.0[1].smaller(&other.0[1]), self.0[2].smaller(&other.0[2])])
    }
}

impl<N: Number> Vec3<N> {
    /// A finite vector, exactly.
    #[inline(always)]
    pub fn exactly(v: &V) -> Self {
        Self([N::exactly(v.x), N::exactly(v.y), N::exactly(v.z)])
    }

    /// `to - from`, exactly.
    #[inline(always)]
    pub fn between(from: &V, to: &V) -> Self {
        Self::exactly(to).minus(&Self::exactly(from))
    }

    /// The opposite vector.
    pub fn negated(&self) -> Self {
        Self(self.0.each_ref().map(N::negated))
    }

    /// Whether the vector is zero, if that is certain.
    pub fn is_zero(&self) -> Option<bool> {
        self.magnitudes().sum().sign().map(|sign| sign.is_eq())
    }

    /// `self / divisor` in floats, accurate relative to its largest coordinate.
    pub fn ratio(&self, divisor: &N) -> Option<V> {
        let size = self.magnitudes().sum();
        size.ratio(divisor)?;
        let coordinate = |x: &N| x.ratio(divisor).or_else(|| Some(x.fraction(&size)? * size.ratio(divisor)?));
        Some(V::new(coordinate(&self.0[0])?, coordinate(&self.0[1])?, coordinate(&self.0[2])?))
    }

    /// A float vector of size about 1 in the same direction; zero for the zero vector.
    pub fn direction(&self) -> Option<V> {
        if self.is_zero()? { Some(V::zeros()) } else { self.ratio(&self.magnitudes().sum()) }
    }
}

/// The rotation `q / |q|` as `columns / weight`, both polynomials in `q`.
#[derive(Debug, Clone)]
pub struct Rotation<N> {
    /// The columns of the matrix, times `weight`.
    pub columns: [Vec3<N>; 3],
    /// The squared norm of the quaternion.
    pub weight: N,
}

impl<N: Number> Rotation<N> {
    /// The rotation of a non-zero float quaternion.
    #[inline(always)]
    pub fn new(q: &Quaternion<f64>) -> Self {
        Self::from_coordinates(&Self::coordinates(q))
    }

    /// The rotation of `b` as seen from the frame of `a`.
    #[inline(always)]
    pub fn relative(a: &Quaternion<f64>, b: &Quaternion<f64>) -> Self {
        let ([ax, ay, az, aw], [bx, by, bz, bw]) = (Self::coordinates(a), Self::coordinates(b));
        let (a, b) = (Vec3([ax, ay, az]), Vec3([bx, by, bz]));
        let [x, y, z] = b.scaled(&aw).minus(&a.scaled(&bw)).minus(&a.cross(&b)).0;
        Self::from_coordinates(&[x, y, z, aw.times(&bw).plus(&a.dot(&b))])
    }

    /// Quarter turns have components of one size. As ±1 they keep ties within reach of `DoubleDouble`.
    #[inline(always)]
    fn coordinates(q: &Quaternion<f64>) -> [N; 4] {
        let largest = q.coords.amax();
        let is_uniform = q.coords.iter().all(|&x| x == 0.0 || x.abs() == largest);
        let q = if is_uniform { q.coords / largest } else { q.coords };
        [N::exactly(q.x), N::exactly(q.y), N::exactly(q.z), N::exactly(q.w)]
    }

    #[inline(always)]
    fn from_coordinates([x, y, z, w]: &[N; 4]) -> Self {
        let (xx, yy, zz, ww) = (x.times(x), y.times(y), z.times(z), w.times(w));
        let (x2, y2, z2) = (x.doubled(), y.doubled(), z.doubled());
        let (xy, yz, zx) = (x2.times(y), y2.times(z), z2.times(x));
        let (wx, wy, wz) = (x2.times(w), y2.times(w), z2.times(w));
        let (w_and_x, y_and_z, w_less_x, y_less_z) =
            (ww.plus(&xx), yy.plus(&zz), ww.minus(&xx), yy.minus(&zz));
        let columns = [
            Vec3([w_and_x.minus(&y_and_z), xy.plus(&wz), zx.minus(&wy)]),
            Vec3([xy.minus(&wz), w_less_x.plus(&y_less_z), yz.plus(&wx)]),
            Vec3([zx.plus(&wy), yz.minus(&wx), w_less_x.minus(&y_less_z)]),
        ];
        Self { columns, weight: w_and_x.plus(&y_and_z) }
    }
}
