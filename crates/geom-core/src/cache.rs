use crate::Real;
use crate::memory::PairMemory;
use core::marker::PhantomData;

/// What one pair of shapes remembers from step to step, for [`manifolds_cached`](crate::Manifolds::manifolds_cached)
/// and [`contact_cached`](crate::Collide::contact_cached). Keep one for each pair.
///
/// It changes the speed and never the guarantees. A stale cache, another pair's, or a jump costs only time.
///
/// ```
/// use geom_engine::prelude::*;
///
/// let floor = Aabb::new(Point3::new(-9.0, -1.0, -9.0), Point3::new(9.0, 0.0, 9.0))?;
/// let mut block = Aabb::new(Point3::new(0.0, -0.01, 0.0), Point3::new(1.0, 1.0, 1.0))?;
/// let (mut cache, mut manifolds) = (PairCache::default(), Vec::new());
/// for _ in 0..100 {
///     block = block.translated(&Vector3::new(1e-5, 0.0, 0.0));
///     floor.manifolds_cached(&block, 0.02, &mut cache, &mut manifolds);
///     assert_eq!(manifolds[0].points().len(), 4);
/// }
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone)]
pub struct PairCache<T: Real> {
    memory: PairMemory,
    precision: PhantomData<T>,
}

impl<T: Real> Default for PairCache<T> {
    fn default() -> Self {
        Self { memory: PairMemory::default(), precision: PhantomData }
    }
}

impl<T: Real> core::fmt::Debug for PairCache<T> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("PairCache").finish_non_exhaustive()
    }
}

/// What is inside a cache.
#[inline(always)]
pub fn memory_of<T: Real>(cache: &mut PairCache<T>) -> &mut PairMemory {
    &mut cache.memory
}
