use super::any_shape::AnyShape;
use super::impl_lines::transform_by_pose;
use super::kind::{ConvexKind, support_of_piece};
use super::shape_ref::{AsShapeRef, ShapeRef};
use crate::parts::View;
use alloc::sync::Arc;
use geom_convex::mass::Moments;
use geom_convex::placed::support_point;
use geom_convex::region::SUM_ERROR;
use geom_convex::{ConvexPiece, Core, CustomCore, Pose};
use geom_core::internal::{V, check, is_finite, normalizer, round_outward};
use geom_core::{Bounds, Error, Real, SupportMap, ToPrecision};
use nalgebra::{Isometry3, Matrix3, Point3, Vector3};

/// As for a `Convex`, a speck reaches at least this many times as far as its support points can be off.
const LEAST_REACH: f64 = 64.0;

/// A convex shape under a linear map, and then under an exact pose. Its answers hold to a tolerance.
///
/// It is what [`Scale`](crate::Scale) makes of a shape that has no kind of its own once it is scaled.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let pill = Capsule::new(Point3::origin(), Point3::new(0.0, 2.0, 0.0), 1.0)?;
/// let flattened = pill.scaled(&Vector3::new(0.25, 1.0, 1.0))?;
/// assert!(matches!(flattened.as_shape_ref(), ShapeRef::Scaled(_)));
/// assert!(f64::abs(flattened.distance(&Point3::new(1.0, 1.0, 0.0)) - 0.75) < 1e-9);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, PartialEq)]
pub struct Scaled<T: Real> {
    shape: Arc<AnyShape<T>>,
    matrix: Matrix3<T>,
    pose: Pose,
    /// At least the 1-norm of any point's offset from the pose's pivot.
    reach: f64,
    /// How far a support point can be from the truth.
    noise: f64,
}

impl<T: Real> Scaled<T> {
    /// How many may be inside one another, counting the outermost. Scaling a `Scaled` adds none: only rounding it in
    /// between does.
    pub const MAX_DEPTH: usize = 4;

    /// The points `matrix * x` for all `x` in `shape`, at the identity pose. The matrix may shear, mirror or flatten.
    ///
    /// # Errors
    /// If the shape is not convex or not bounded, if a number or the result is not finite, or if these are nested deeper
    /// than [`MAX_DEPTH`](Self::MAX_DEPTH).
    pub fn new(shape: impl Into<AnyShape<T>>, matrix: Matrix3<T>) -> Result<Self, Error> {
        let shape = shape.into();
        matrix
            .iter()
            .enumerate()
            .try_for_each(|(index, x)| check::number(check::element("matrix", index), *x))?;
        check::bounded("shape", &shape)?;
        if depth(&shape) >= Self::MAX_DEPTH {
            return Err(check::too_many(
                "the depth of scaled shapes inside one another",
                Self::MAX_DEPTH as u64,
            ));
        }
        let View::Convex(piece) = shape.as_shape_ref().view() else { return Err(check::not_convex("shape")) };
        let wide = matrix.map(T::widen);
        let [low, high] =
            [-1.0, 1.0].map(|sign| V::from_fn(|i, _| image_support(&piece, &wide, &V::ith(i, sign))[i]));
        let bounds = Bounds::new(low.inf(&high).into(), low.sup(&high).into());
        if !(is_finite(&low) && is_finite(&high) && round_outward::<T>(&bounds).is_finite()) {
            return Err(check::unbounded("the scaled shape"));
        }

        let own_noise = if let Core::Custom(custom) = piece.core { custom.noise() } else { 0.0 };
        let noise = wide.amax() * (SUM_ERROR * f64::EPSILON * (piece.magnitude() + piece.size()) + own_noise);
        let (pose, reach) = Pose::around(&bounds);
        Ok(Self { shape: Arc::new(shape), matrix, pose, reach: reach.max(LEAST_REACH * noise), noise })
    }

    /// The shape before the map.
    pub fn shape(&self) -> &AnyShape<T> {
        &self.shape
    }

    /// The map.
    pub fn matrix(&self) -> Matrix3<T> {
        self.matrix
    }

    /// The pose, as it was given.
    pub fn pose(&self) -> Isometry3<T> {
        self.pose.isometry()
    }

    /// The shape at `pose`, whatever its pose was, in O(1). A pose that is not finite gives the empty set.
    #[must_use]
    pub fn with_pose(&self, pose: &Isometry3<T>) -> Self {
        Self { pose: self.pose.replaced(pose, self.reach), ..self.clone() }
    }

    fn inner_piece(&self) -> Option<ConvexPiece<'_>> {
        match self.shape.as_shape_ref().view() {
            View::Convex(piece) => Some(piece),
            // The constructor refuses these.
            View::Empty | View::Parts(_) => None,
        }
    }
}

fn depth<T: Real>(shape: &AnyShape<T>) -> usize {
    match shape.as_shape_ref() {
        ShapeRef::Scaled(scaled) => 1 + depth(scaled.shape()),
        ShapeRef::Rounded(rounded) => depth(rounded.shape()),
        _ => 0,
    }
}

fn image_support(piece: &ConvexPiece, matrix: &Matrix3<f64>, direction: &V) -> V {
    matrix * support_point(piece, &(matrix * normalizer(matrix.amax())).tr_mul(direction))
}

impl<T: Real> CustomCore for Scaled<T> {
    fn pose(&self) -> &Pose {
        &self.pose
    }

    fn reach(&self) -> f64 {
        self.reach
    }

    fn noise(&self) -> f64 {
        self.noise
    }

    fn local_support(&self, direction: &V) -> V {
        let of = |piece| image_support(&piece, &self.matrix.map(T::widen), direction) - self.pose.pivot;
        self.inner_piece().map_or(V::zeros(), of)
    }

    fn moments(&self, scale: f64) -> Option<Moments> {
        let matrix = self.matrix.map(T::widen);
        let shrink = normalizer(matrix.amax());
        let near_unit = matrix * shrink;
        // In the units of the shape inside, which the map may flatten to a speck.
        let piece = self.inner_piece()?;
        let own_scale = normalizer(piece.size().max(f64::EPSILON * piece.magnitude()));
        let Moments { volume, center, spread } = Moments::of_piece(&piece, own_scale);
        let map = near_unit * (scale / own_scale / shrink);
        let moments = Moments {
            volume: volume * map.determinant().abs(),
            center: matrix * center,
            spread: map * spread * map.transpose(),
        };
        (moments.volume + moments.spread.sum()).is_finite().then_some(moments)
    }
}

impl<T: Real> ConvexKind<T> for Scaled<T> {
    fn piece(&self) -> Option<ConvexPiece<'_>> {
        self.pose.is_finite().then(|| ConvexPiece::new(Core::Custom(self)))
    }
}

impl<T: Real> SupportMap<T> for Scaled<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        support_of_piece(self, direction)
    }
}

impl<T: Real> core::fmt::Debug for Scaled<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        let Self { shape, matrix, pose, .. } = self;
        f.debug_struct("Scaled").field("shape", shape).field("matrix", matrix).field("pose", pose).finish()
    }
}

transform_by_pose!(Scaled);

impl<T: Real> ToPrecision for Scaled<T> {
    type Output<U: Real> = Scaled<U>;

    fn to_precision<U: Real>(&self) -> Result<Scaled<U>, Error> {
        let scaled =
            Scaled::new(self.shape.to_precision::<U>()?, check::convert_matrix("matrix", &self.matrix)?)?;
        Ok(scaled.with_pose(&check::convert_pose(&self.pose())?))
    }
}
