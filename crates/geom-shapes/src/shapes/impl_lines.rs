//! Macros for the `impl` lines that several shapes share.

/// Writes accessors that return fields by value.
macro_rules! accessors {
    ($($(#[$doc:meta])* $name:ident: $type:ty $(= $inner:ident)?;)*) => {$(
        $(#[$doc])*
        #[inline(always)]
        pub fn $name(&self) -> $type {
            self$(.$inner)?.$name
        }
    )*};
}
pub(super) use accessors;

/// Writes `Transform` for a shape that is shared geometry under a pose.
macro_rules! transform_by_pose {
    ($shape:ident) => {
        impl<T: geom_core::Real> geom_core::Transform for $shape<T> {
            type Output = Self;

            fn translated(&self, offset: &nalgebra::Vector3<T>) -> Self {
                self.with_pose(&self.pose.translated(offset))
            }

            #[inline]
            fn transformed(&self, isometry: &nalgebra::Isometry3<T>) -> Self {
                self.with_pose(&self.pose.transformed(isometry))
            }
        }
    };
}
pub(super) use transform_by_pose;
