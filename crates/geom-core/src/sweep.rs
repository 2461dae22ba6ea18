use crate::footing::Footing;
use crate::numeric::scalar::greater;
use crate::{Collide, Part, Real};
use nalgebra::{Point3, Vector3};

/// Moving one shape in a straight line until it meets another.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let ground = HalfSpace::new(Point3::origin(), Vector3::y())?;
/// let ball = Sphere::new(Point3::new(0.0, 3.0, 0.0), 1.0)?;
/// let fall = Vector3::new(0.0, -8.0, 0.0);
/// assert_eq!(ball.sweep(&fall, &ground).unwrap().time, 0.25);
///
/// let options = SweepOptions::default().with_margin(1.0);
/// assert_eq!(ball.sweep_with(&fall, &ground, options).unwrap().time, 0.125);
/// # Ok::<(), Error>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no sweep against `{Other}`",
    note = "if the precisions differ, convert one shape with `to_precision`",
    note = "for a convex shape of your own, implement `SupportMap` and wrap it in `Convex`"
)]
pub trait Sweep<Other: ?Sized = Self>: Collide<Other> {
    /// The first impact as this shape moves by `displacement` and `other` stands still.
    ///
    /// It never passes through anything. A miss by less than rounding may count as an impact. A
    /// displacement that is not finite meets nothing.
    fn sweep_with(
        &self,
        displacement: &Vector3<Self::Scalar>,
        other: &Other,
        options: SweepOptions<Self::Scalar>,
    ) -> Option<Impact<Self::Scalar>>;

    /// The same with the default options.
    fn sweep(&self, displacement: &Vector3<Self::Scalar>, other: &Other) -> Option<Impact<Self::Scalar>> {
        self.sweep_with(displacement, other, SweepOptions::default())
    }

    /// For a scene: what `moving` starts on, among `obstacles` taken together.
    #[doc(hidden)]
    fn footing_among(_obstacles: &[&Self], _moving: &Other, _options: SweepOptions<Self::Scalar>) -> Footing
    where
        Self: Sized,
    {
        Footing::default()
    }

    /// For a scene: the first impact as `moving`, which is `a` in it, moves and this shape stands still.
    #[doc(hidden)]
    fn swept_by(
        &self,
        moving: &Other,
        displacement: &Vector3<Self::Scalar>,
        options: SweepOptions<Self::Scalar>,
        _footing: &Footing,
    ) -> Option<Impact<Self::Scalar>> {
        // All that is known of the pair is how this shape moves, so it goes the other way.
        let impact = self.sweep_with(&-displacement, moving, options)?;
        Some(impact.flipped(displacement))
    }

    /// For a scene: what becomes of an `impact` on the first of some bounded `obstacles`, if that is on its seam with
    /// another. It gives the place of the one that is met.
    #[doc(hidden)]
    fn swept_at_seam(
        _obstacles: &[&Self],
        _moving: &Other,
        _displacement: &Vector3<Self::Scalar>,
        _options: SweepOptions<Self::Scalar>,
        _footing: &Footing,
        impact: Impact<Self::Scalar>,
    ) -> Option<(usize, Impact<Self::Scalar>)>
    where
        Self: Sized,
    {
        Some((0, impact))
    }
}

/// How a sweep treats near and grazing contacts. Start from `default()`.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[non_exhaustive]
pub struct SweepOptions<T: Real> {
    /// Stop this far from the other shape. A negative or NaN margin counts as zero.
    pub margin: T,
    /// Ignore a touch that the motion leaves or slides along, as a character controller must.
    pub ignore_leaving: bool,
}

impl<T: Real> SweepOptions<T> {
    /// These options with another margin.
    #[must_use]
    pub fn with_margin(self, margin: T) -> Self {
        Self { margin, ..self }
    }

    /// These options with `ignore_leaving` set.
    #[must_use]
    pub fn ignoring_leaving(self) -> Self {
        Self { ignore_leaving: true, ..self }
    }
}

/// Where a moving shape `a` first meets a shape `b`.
#[derive(Debug, Clone, Copy, PartialEq)]
#[non_exhaustive]
pub struct Impact<T: Real> {
    /// The fraction of the motion, from 0 to 1. Zero for shapes that start in contact, unless that contact is ignored.
    pub time: T,
    /// The point of `b` that is met.
    pub point: Point3<T>,
    /// A unit vector from `a` towards `b`.
    pub normal: Vector3<T>,
    /// The contact's depth at that time: minus the margin, unless the shapes start in contact or this
    /// [is only a lower bound](Self::is_lower_bound).
    pub depth: T,
    /// The part of `a`.
    pub part_a: Part,
    /// The part of `b`.
    pub part_b: Part,
}

impl<T: Real> Impact<T> {
    /// A result between convex shapes.
    pub fn new(time: T, point: Point3<T>, normal: Vector3<T>, depth: T) -> Self {
        Self { time, point, normal, depth, part_a: Part::default(), part_b: Part::default() }
    }

    /// Whether a turning sweep or a path ended before it came to the `margin` that it was given. The motion is then proven
    /// clear up to `time`, where the shapes are `-depth` apart, and nothing is known of the rest.
    pub fn is_lower_bound(&self, margin: T) -> bool {
        -self.depth > greater(margin, T::zero())
    }

    /// The same impact of a straight sweep if it is `b` that moves, by `displacement`, and the two swap names.
    #[must_use]
    pub fn flipped(&self, displacement: &Vector3<T>) -> Self {
        let depth = if self.depth.is_finite() { self.depth } else { T::zero() };
        let point = self.point + (displacement * self.time + self.normal * depth);
        Self { point, normal: -self.normal, part_a: self.part_b, part_b: self.part_a, ..*self }
    }
}

crate::approx_by_fields!(Impact: time, point, normal, depth);
