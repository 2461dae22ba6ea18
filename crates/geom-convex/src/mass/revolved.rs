//! Solids of revolution.

use crate::piece::Moments;
use core::f64::consts::PI;
use geom_core::internal::{V, clamp, greater, lesser, unit_from};
use nalgebra::Matrix3;

/// The places and weights of Gauss-Legendre quadrature on 0..1. The outer places are ½ ∓ √0.15.
const GAUSS: [(f64, f64); 3] =
    [(0.112_701_665_379_258_31, 5.0 / 18.0), (0.5, 8.0 / 18.0), (0.887_298_334_620_741_7, 5.0 / 18.0)];

/// Two heights, and the squared radius at a share of the way between them, which is at a height.
type Section<'a> = ([f64; 2], &'a dyn Fn(f64, f64) -> f64);

/// A thin slice at height `y`, with its squared radius.
struct Disc {
    y: f64,
    square: f64,
    volume: f64,
}

fn square(x: f64) -> f64 {
    x * x
}

/// The moments of a solid of revolution, about its own axis.
pub(super) struct Revolved {
    volume: f64,
    /// How far the centre is from the first end to the second.
    fraction: f64,
    /// The mean square of a coordinate across the axis, and of the one along it.
    across: f64,
    along: f64,
}

impl Revolved {
    pub fn capsule(r: f64, h: f64) -> Self {
        let tube_share = if h > 0.0 { h / (h + 4.0 / 3.0 * r) } else { 0.0 };
        let caps_along = r * r / 5.0 + 3.0 / 8.0 * r * h + h * h / 4.0;
        Self {
            volume: PI * r * r * (h + 4.0 / 3.0 * r),
            fraction: 0.5,
            across: r * r * (tube_share / 4.0 + (1.0 - tube_share) / 5.0),
            along: tube_share * h * h / 12.0 + (1.0 - tube_share) * caps_along,
        }
    }

    pub fn cylinder(r: f64, h: f64) -> Self {
        Self { volume: PI * r * r * h, fraction: 0.5, across: r * r / 4.0, along: h * h / 12.0 }
    }

    pub fn cone(r: f64, h: f64) -> Self {
        Self {
            volume: PI * r * r * h / 3.0,
            fraction: 0.25,
            across: 3.0 / 20.0 * r * r,
            along: 3.0 / 80.0 * h * h,
        }
    }

    pub fn tapered_cylinder([r, s]: [f64; 2], h: f64) -> Self {
        Self::of_sections(h, &[([0.0, h], &|share, _| square(r + (s - r) * share))])
    }

    /// The first radius is the greater.
    pub fn tapered_capsule([r, s]: [f64; 2], h: f64) -> Self {
        // The mantle touches each ball this share of its radius beyond its centre.
        let sine = lesser((r - s) / h, 1.0);
        let mantle = [r * sine, h + s * sine];
        Self::of_sections(
            h,
            &[
                ([-r, mantle[0]], &|_, y| (r - y) * (r + y)),
                (mantle, &|share, _| square(r + (s - r) * share) * (1.0 - sine) * (1.0 + sine)),
                ([mantle[1], h + s], &|_, y| (s - (y - h)) * (s + (y - h))),
            ],
        )
    }

    /// The ends are `h` apart. A squared radius is quadratic in each section, so Gauss's three points are exact.
    fn of_sections(h: f64, sections: &[Section]) -> Self {
        let discs = || {
            sections.iter().flat_map(|([from, to], squared_radius)| {
                GAUSS.map(|(share, weight)| {
                    let y = from + (to - from) * share;
                    let square = greater(squared_radius(share, y), 0.0);
                    Disc { y, square, volume: PI * square * weight * greater(to - from, 0.0) }
                })
            })
        };
        let volume: f64 = discs().map(|disc| disc.volume).sum();
        if !(volume > 0.0) {
            return Self { volume: 0.0, fraction: 0.5, across: 0.0, along: 0.0 };
        }
        let mean =
            |of: &dyn Fn(&Disc) -> f64| discs().map(|disc| of(&disc) * (disc.volume / volume)).sum::<f64>();
        let center = mean(&|disc| disc.y);
        Self {
            volume,
            fraction: clamp(center / h, 0.0, 1.0),
            across: mean(&|disc| disc.square / 4.0),
            along: mean(&|disc| square(disc.y - center)),
        }
    }

    pub fn between(self, a: V, b: V) -> Moments {
        let axis = unit_from(&a, &b).unwrap_or(V::y());
        Moments {
            volume: self.volume,
            center: a * (1.0 - self.fraction) + b * self.fraction,
            spread: Matrix3::from_diagonal_element(self.across)
                + axis * axis.transpose() * (self.along - self.across),
        }
    }
}
