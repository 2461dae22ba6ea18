//! A shape in both precisions.

use geom_engine::prelude::*;

/// A shape to be compared. Any shape in `f64` converts to one, and is narrowed by the engine. A custom shape cannot be,
/// so give it [in both precisions](Self::in_both).
#[derive(Debug, Clone)]
pub struct Subject {
    wide: AnyShape<f64>,
    narrow: Option<AnyShape<f32>>,
}

impl Subject {
    /// One shape as you build it in each precision. It may be, or hold, a `Convex` or a `Concave`.
    ///
    /// The engine cannot round the numbers inside a type of yours. So only its pose counts as input, and the rest of what
    /// `f32` does to it counts as arithmetic.
    ///
    /// ```
    /// use geom_engine::prelude::*;
    /// use geom_testkit::precision::{Subject, compare};
    ///
    /// struct Ball;
    ///
    /// impl<T: Real> SupportMap<T> for Ball {
    ///     fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
    ///         (*direction).into()
    ///     }
    /// }
    ///
    /// let ball = Subject::in_both(Convex::new(Ball)?, Convex::new(Ball)?);
    /// let report = compare(&ball, &Point3::new(1.0, 2.0, 3.0))?;
    /// assert!(report.total.distance.largest < 1e-5);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn in_both(wide: impl Into<AnyShape<f64>>, narrow: impl Into<AnyShape<f32>>) -> Self {
        Self { wide: wide.into(), narrow: Some(narrow.into()) }
    }

    pub(super) fn stages(self) -> Result<Stages<AnyShape<f64>, AnyShape<f32>>, Error> {
        let narrow = self.narrow.map_or_else(|| self.wide.to_precision::<f32>(), Ok)?;
        let rounded = narrow.to_precision::<f64>().or_else(|_| rounded(&self.wide))?;
        Ok(Stages { given: self.wide, rounded, narrow })
    }
}

impl<S: Into<AnyShape<f64>>> From<S> for Subject {
    fn from(shape: S) -> Self {
        Self { wide: shape.into(), narrow: None }
    }
}

/// An input as it was given, rounded to `f32` and widened again, and in `f32`.
pub(super) struct Stages<W, N> {
    pub given: W,
    pub rounded: W,
    pub narrow: N,
}

/// A shape with every number that the engine holds rounded to `f32`.
fn rounded(shape: &AnyShape<f64>) -> Result<AnyShape<f64>, Error> {
    let of_pose = |pose: Isometry3<f64>| pose.cast::<f32>().cast::<f64>();
    Ok(match shape.as_shape_ref() {
        ShapeRef::Custom(custom) => shape.transformed(&(of_pose(custom.pose()) * custom.pose().inverse())),
        ShapeRef::Concave(concave) => concave.with_pose(&of_pose(concave.pose())).into(),
        ShapeRef::Rounded(own) => Rounded::new(rounded(own.shape())?, f64::from(own.radius() as f32))?.into(),
        ShapeRef::Scaled(own) => {
            let matrix = own.matrix().cast::<f32>().cast();
            Scaled::new(rounded(own.shape())?, matrix)?.with_pose(&of_pose(own.pose())).into()
        }
        ShapeRef::Compound(own) => {
            let parts = own.parts().iter().map(rounded).collect::<Result<Vec<_>, _>>()?;
            Compound::new(parts)?.with_pose(&of_pose(own.pose())).into()
        }
        _ => shape.to_precision::<f32>()?.to_precision()?,
    })
}
