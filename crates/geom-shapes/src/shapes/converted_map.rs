use core::marker::PhantomData;
use geom_core::internal::{narrow, unit, widen};
use geom_core::{MassProperties, Real, SupportMap};
use nalgebra::{Point3, Vector3};

/// A support map that works in `T`, as one of any precision. It is what `to_precision` puts in a [`Convex`](crate::Convex).
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct ConvertedMap<T, S>(S, PhantomData<T>);

impl<T: Real, S: SupportMap<T>> ConvertedMap<T, S> {
    pub(super) fn new(support_map: S) -> Self {
        Self(support_map, PhantomData)
    }

    /// The map as it was given.
    pub fn original(&self) -> &S {
        &self.0
    }
}

impl<T: Real, U: Real, S: SupportMap<T>> SupportMap<U> for ConvertedMap<T, S> {
    fn support_point(&self, direction: &Vector3<U>) -> Point3<U> {
        let direction = unit(&widen(direction)).unwrap_or(Vector3::x());
        narrow(&widen(&self.0.support_point(&narrow(&direction)).coords)).into()
    }

    fn known_mass_properties(&self) -> Option<MassProperties<U>> {
        let MassProperties { volume, mass, center_of_mass, inertia, .. } = self.0.known_mass_properties()?;
        let convert = |x: T| U::of(T::widen(x));
        Some(MassProperties::new(
            convert(volume),
            convert(mass),
            center_of_mass.map(convert),
            inertia.map(convert),
        ))
    }
}
