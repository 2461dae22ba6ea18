use crate::Real;
use approx::{RelativeEq, UlpsEq};

/// Any of approx's three tests, with its tolerances.
#[derive(Clone, Copy)]
#[allow(missing_docs, reason = "the fields are approx's")]
pub enum Closeness<T> {
    Absolute { epsilon: T },
    Relative { epsilon: T, max_relative: T },
    Ulps { epsilon: T, max_ulps: u32 },
}

impl<T: Real> Closeness<T> {
    /// Equal infinities pass too.
    pub fn holds<A: RelativeEq<Epsilon = T> + UlpsEq>(self, a: &A, b: &A) -> bool {
        match self {
            Self::Absolute { epsilon } => a == b || a.abs_diff_eq(b, epsilon),
            Self::Relative { epsilon, max_relative } => a.relative_eq(b, epsilon, max_relative),
            Self::Ulps { epsilon, max_ulps } => a.ulps_eq(b, epsilon, max_ulps),
        }
    }

    /// The same for two lists.
    pub fn holds_of_each<A: RelativeEq<Epsilon = T> + UlpsEq>(self, a: &[A], b: &[A]) -> bool {
        a.len() == b.len() && a.iter().zip(b).all(|(a, b)| self.holds(a, b))
    }
}

/// Implements approx's traits field by field, or by a function of two values and a [`Closeness`].
#[doc(hidden)]
#[macro_export]
macro_rules! approx_by_fields {
    ($name:ident: $($($field:ident).+),+) => {
        $crate::approx_by_fields!($name by |a: &$name<T>, b: &$name<T>, closeness: $crate::internal::Closeness<T>| {
            $(closeness.holds(&a.$($field).+, &b.$($field).+))&&+
        });
    };
    ($name:ident by $are_close:expr) => {
        impl<T: $crate::Real> $crate::internal::approx::AbsDiffEq for $name<T> {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }
            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                ($are_close)(self, other, $crate::internal::Closeness::Absolute { epsilon })
            }
        }

        impl<T: $crate::Real> $crate::internal::approx::RelativeEq for $name<T> {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }
            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                ($are_close)(self, other, $crate::internal::Closeness::Relative { epsilon, max_relative })
            }
        }

        impl<T: $crate::Real> $crate::internal::approx::UlpsEq for $name<T> {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }
            fn ulps_eq(&self, other: &Self, epsilon: T, max_ulps: u32) -> bool {
                ($are_close)(self, other, $crate::internal::Closeness::Ulps { epsilon, max_ulps })
            }
        }
    };
}
