/// Implements approx's traits field by field.
#[doc(hidden)]
#[macro_export]
macro_rules! approx_by_fields {
    ($name:ident: $($($field:ident).+),+) => {
        impl<T: $crate::Real> $crate::internal::approx::AbsDiffEq for $name<T> {
            type Epsilon = T;

            fn default_epsilon() -> T {
                T::default_epsilon()
            }
            fn abs_diff_eq(&self, other: &Self, epsilon: T) -> bool {
                $((self.$($field).+ == other.$($field).+
                    || self.$($field).+.abs_diff_eq(&other.$($field).+, epsilon)))&&+
            }
        }

        impl<T: $crate::Real> $crate::internal::approx::RelativeEq for $name<T> {
            fn default_max_relative() -> T {
                T::default_max_relative()
            }
            fn relative_eq(&self, other: &Self, epsilon: T, max_relative: T) -> bool {
                $(self.$($field).+.relative_eq(&other.$($field).+, epsilon, max_relative))&&+
            }
        }

        impl<T: $crate::Real> $crate::internal::approx::UlpsEq for $name<T> {
            fn default_max_ulps() -> u32 {
                T::default_max_ulps()
            }
            fn ulps_eq(&self, other: &Self, epsilon: T, max_ulps: u32) -> bool {
                $(self.$($field).+.ulps_eq(&other.$($field).+, epsilon, max_ulps))&&+
            }
        }
    };
}
