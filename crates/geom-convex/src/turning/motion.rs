//! Moving and turning at steady rates.

use geom_core::internal::{Axes, V, atan2, length, sin_cos, unit};
use nalgebra::Quaternion;

/// A turn about a fixed axis.
#[derive(Clone, Copy, PartialEq)]
pub struct Spin {
    /// A unit vector, or zero if there is no turn.
    pub axis: V,
    /// In radians for each unit of time. It is not negative.
    pub rate: f64,
}

/// How far a spin has come at some time.
#[derive(Clone, Copy)]
pub struct Turn {
    axis: V,
    sin: f64,
    cos: f64,
}

impl Spin {
    pub const NONE: Self = Self { axis: V::new(0.0, 0.0, 0.0), rate: 0.0 };

    /// From the axis times the rate.
    #[inline]
    pub fn new(vector: &V) -> Self {
        unit(vector).map_or(Self::NONE, |axis| Self { axis, rate: length(vector) })
    }

    /// The one that makes a rotation in a unit of time, the short way round. nalgebra's uses the platform's trigonometry.
    pub fn of_rotation(rotation: &Quaternion<f64>) -> Self {
        let along_axis = if rotation.w < 0.0 { -rotation.imag() } else { rotation.imag() };
        let rate = 2.0 * atan2(length(&along_axis), rotation.w.abs());
        unit(&along_axis).map_or(Self::NONE, |axis| Self { axis, rate })
    }

    #[inline(always)]
    pub fn vector(&self) -> V {
        self.axis * self.rate
    }

    #[inline(always)]
    pub fn at(&self, time: f64) -> Turn {
        let angle = self.rate * time;
        let (sin, cos) = if angle == 0.0 { (0.0, 1.0) } else { sin_cos(angle) };
        Turn { axis: self.axis, sin, cos }
    }

    pub fn rotation(&self, time: f64) -> Quaternion<f64> {
        let Turn { axis, sin, cos } = self.at(0.5 * time);
        Quaternion::from_parts(cos, axis * sin)
    }
}

impl Turn {
    /// By Rodrigues' formula.
    #[inline(always)]
    pub fn apply(&self, vector: &V) -> V {
        let across = self.axis.cross(vector);
        vector + across * self.sin + self.axis.cross(&across) * (1.0 - self.cos)
    }

    #[inline(always)]
    pub fn undo(&self, vector: &V) -> V {
        Self { sin: -self.sin, ..*self }.apply(vector)
    }

    #[inline(always)]
    pub fn axes(&self) -> Axes {
        Axes([self.apply(&V::x()), self.apply(&V::y()), self.apply(&V::z())])
    }
}

/// A centre that goes in a straight line, and a spin about it. Time goes from 0 to 1.
#[derive(Clone, Copy)]
pub struct SteadyMotion {
    pub center: V,
    pub velocity: V,
    pub spin: Spin,
}

impl SteadyMotion {
    /// The motion that does in a unit of time what this does in `factor`.
    pub fn prolonged(self, factor: f64) -> Self {
        let spin = Spin { rate: self.spin.rate * factor, ..self.spin };
        Self { velocity: self.velocity * factor, spin, ..self }
    }

    /// How far a point has moved by some time.
    pub fn shift_of(&self, point: &V, time: f64) -> V {
        let arm = point - self.center;
        self.velocity * time + (self.spin.at(time).apply(&arm) - arm)
    }

    /// Where the point started that is somewhere at some time.
    pub fn start_of(&self, point: &V, time: f64) -> V {
        let arm = point - self.velocity * time - self.center;
        point - self.velocity * time + (self.spin.at(time).undo(&arm) - arm)
    }

    /// How far a point has moved by some time, as it looks from a shape that makes the `other` motion.
    pub fn shift_seen_by(&self, other: &Self, point: &V, time: f64) -> V {
        other.spin.at(time).undo(&(self.shift_of(point, time) - other.shift_of(point, time)))
    }

    /// How far it has turned by some time, as it looks from there.
    pub fn rotation_seen_by(&self, other: &Self, time: f64) -> Quaternion<f64> {
        other.spin.rotation(-time) * self.spin.rotation(time)
    }

    /// The velocity of what is at a point at some time.
    pub fn velocity_of(&self, point: &V, time: f64) -> V {
        self.velocity + self.spin.vector().cross(&(point - self.velocity * time - self.center))
    }
}
