//! The inputs of the fingerprint. They come from integer and correctly rounded arithmetic alone, so no
//! dependency or platform can change them.

use geom_engine::nalgebra::Quaternion;
use geom_engine::prelude::*;

/// The regimes of the test kit, drawn in a way that stays fixed.
#[derive(Clone, Copy, PartialEq)]
pub enum Regime {
    General,
    Lattice,
    Aligned,
    Thin,
    Far,
    Huge,
    Tiny,
    /// So near the largest float that sums overflow, and NaNs arise whose sign depends on the platform.
    Overflowing,
}

pub const REGIMES: [Regime; 8] = {
    use Regime::{Aligned, Far, General, Huge, Lattice, Overflowing, Thin, Tiny};
    [General, Lattice, Aligned, Thin, Far, Huge, Tiny, Overflowing]
};

/// A source of numbers and shapes in one regime.
pub struct Source {
    state: u64,
    regime: Regime,
}

/// A box known only by its support map.
struct Brick<T: Real>(Vector3<T>);

impl<T: Real> SupportMap<T> for Brick<T> {
    fn support_point(&self, direction: &Vector3<T>) -> Point3<T> {
        self.0.zip_map(direction, T::copysign).into()
    }
}

/// A concave shape that gives both its parts for every region.
struct Listed<T: Real>([AnyShape<T>; 2]);

impl<T: Real> ConvexParts<T> for Listed<T> {
    fn local_bounds(&self) -> Bounds<T> {
        let [a, b] = self.0.each_ref().map(Shape::bounds);
        Bounds::new(a.min.inf(&b.min), a.max.sup(&b.max))
    }

    fn parts_in(&self, _: &Bounds<T>) -> impl Iterator<Item = u64> {
        0..2
    }

    fn part(&self, id: u64) -> Option<AnyShape<T>> {
        self.0.get(id as usize).cloned()
    }
}

impl Source {
    pub fn new(seed: u64, regime: Regime) -> Self {
        Self { state: seed << 8 | regime as u64, regime }
    }

    /// SplitMix64.
    fn next(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.state ^ self.state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ mixed >> 31
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.next() % count as u64) as usize
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * ((self.next() >> 11) as f64 / (1_u64 << 53) as f64)
    }

    fn whole(&mut self, limit: usize) -> f64 {
        self.below(2 * limit + 1) as f64 - limit as f64
    }

    /// A number of size `2⁻ⁿ`, for `n` below `halvings`.
    fn halved(&mut self, halvings: usize) -> f64 {
        self.between(0.5, 1.0) / (1_u64 << self.below(halvings)) as f64
    }

    fn wobble(&mut self) -> f64 {
        self.whole(1) * 1e-3 * self.halved(48)
    }

    /// The typical length.
    pub fn scale<T: Real>(&self) -> T {
        let [extreme, overflowing] = if size_of::<T>() == 4 { [1e30, 1e37] } else { [1e250, 5e306] };
        T::of(match self.regime {
            Regime::Huge => extreme,
            Regime::Overflowing => overflowing,
            Regime::Tiny => 1.0 / extreme,
            _ => 1.0,
        })
    }

    pub fn size<T: Real>(&mut self) -> T {
        let plain = match self.regime {
            Regime::Lattice => self.whole(2).abs(),
            Regime::Thin => 100.0 * self.halved(24),
            _ => self.between(0.1, 2.0),
        };
        T::of(plain) * self.scale()
    }

    fn sizes<T: Real>(&mut self) -> Vector3<T> {
        Vector3::new(self.size(), self.size(), self.size())
    }

    pub fn point<T: Real>(&mut self) -> Point3<T> {
        let far = if size_of::<T>() == 4 { 1e4 } else { 1e9 };
        let plain = [(); 3].map(|()| match self.regime {
            Regime::Lattice => self.whole(2),
            Regime::Far => far + self.between(-2.0, 2.0),
            _ => self.between(-2.0, 2.0),
        });
        plain.map(|x| T::of(x) * self.scale()).into()
    }

    pub fn direction<T: Real>(&mut self) -> Vector3<T> {
        let mut plain = [(); 3].map(|()| match self.regime {
            Regime::Lattice => self.whole(2),
            Regime::Aligned => self.wobble(),
            _ => self.between(-1.0, 1.0),
        });
        if plain.iter().all(|x| x.abs() < 0.01) {
            plain[self.below(3)] = [1.0, -1.0][self.below(2)];
        }
        plain.map(T::of).into()
    }

    pub fn step<T: Real>(&mut self) -> Vector3<T> {
        self.direction::<T>() * self.size::<T>()
    }

    /// Not of unit length, which the engine allows.
    fn rotation<T: Real>(&mut self) -> UnitQuaternion<T> {
        let mut plain = match self.regime {
            Regime::Lattice => [(); 4].map(|()| self.whole(1) * self.below(2) as f64),
            Regime::Aligned => [self.wobble(), [0.0, 0.3, 1.0][self.below(3)], self.wobble(), 1.0],
            _ => [(); 4].map(|()| self.between(-1.0, 1.0)),
        };
        if plain == [0.0; 4] {
            plain[3] = 1.0;
        }
        UnitQuaternion::new_unchecked(Quaternion::from(plain.map(T::of)))
    }

    pub fn pose<T: Real>(&mut self) -> Isometry3<T> {
        Isometry3::from_parts(self.point().into(), self.rotation())
    }

    pub fn cloud<T: Real>(&mut self, count: usize) -> Vec<Point3<T>> {
        (0..count).map(|_| self.step().into()).collect()
    }

    pub fn segment<T: Real>(&mut self) -> Segment<T> {
        let start = self.point();
        Segment::new(start, start + self.step()).unwrap()
    }

    pub fn ray<T: Real>(&mut self) -> Ray<T> {
        Ray::new(self.point(), self.direction()).unwrap()
    }

    pub fn line<T: Real>(&mut self) -> Line<T> {
        Line::new(self.point(), self.direction()).unwrap()
    }

    pub fn plane<T: Real>(&mut self) -> Plane<T> {
        Plane::new(self.point(), self.direction()).unwrap()
    }

    pub fn sphere<T: Real>(&mut self) -> Sphere<T> {
        Sphere::new(self.point(), self.size()).unwrap()
    }

    pub fn aabb<T: Real>(&mut self) -> Aabb<T> {
        Aabb::from_center_half_extents(self.point(), self.sizes()).unwrap()
    }

    pub fn obb<T: Real>(&mut self) -> Obb<T> {
        Obb::new(self.point(), self.sizes(), self.rotation()).unwrap()
    }

    pub fn ellipsoid<T: Real>(&mut self) -> Ellipsoid<T> {
        Ellipsoid::new(self.point(), self.sizes(), self.rotation()).unwrap()
    }

    pub fn triangle<T: Real>(&mut self) -> Triangle<T> {
        let side = self.segment();
        Triangle::new(side.a(), side.b(), side.a() + self.step()).unwrap()
    }

    /// A capsule, cylinder or cone.
    pub fn axial<T: Real, S>(&mut self, new: fn(Point3<T>, Point3<T>, T) -> Result<S, Error>) -> S {
        let axis = self.segment();
        new(axis.a(), axis.b(), self.size()).unwrap()
    }

    pub fn hull<T: Real>(&mut self) -> ConvexHull<T> {
        let count = 1 + self.below(10);
        ConvexHull::new(&self.cloud(count)).unwrap().with_pose(&self.pose())
    }

    /// Enough corners for the support grid, and sometimes too many faces for the ray filter.
    fn large_hull<T: Real>(&mut self) -> ConvexHull<T> {
        let count = [80, 220][self.below(2)];
        let on_ball = |_| {
            let plain = Vector3::from([(); 3].map(|()| self.between(-1.0, 1.0)));
            Point3::from((plain / plain.dot(&plain).sqrt()).map(T::of) * self.scale::<T>())
        };
        ConvexHull::new(&(0..count).map(on_ball).collect::<Vec<_>>()).unwrap().with_pose(&self.pose())
    }

    /// Some triangles repeat or have no area.
    fn soup<T: Real>(&mut self) -> TriMesh<T> {
        let count = 1 + self.below(8);
        let triangles = (0..count).map(|_| [(); 3].map(|()| self.below(6) as u32)).collect();
        TriMesh::new(self.cloud(6), triangles).unwrap().with_pose(&self.pose())
    }

    /// Three by three cells, level in places, so that there are inner edges of every sort.
    fn terrain<T: Real>(&mut self) -> TriMesh<T> {
        let vertex = |i: u32| {
            let height = 0.25 * self.whole(1) * self.below(2) as f64;
            Point3::new(f64::from(i % 4) - 1.5, height, f64::from(i / 4) - 1.5).map(T::of) * self.scale::<T>()
        };
        let points = (0..16).map(vertex).collect();
        let corners = (0..9).map(|cell| cell / 3 * 4 + cell % 3);
        let triangles = corners.flat_map(|i| [[i, i + 4, i + 1], [i + 1, i + 4, i + 5]]).collect();
        TriMesh::new(points, triangles).unwrap().with_pose(&self.pose())
    }

    /// An octahedron that is large enough to hold other shapes.
    fn solid<T: Real>(&mut self) -> TriMesh<T> {
        let corner = |i: usize| {
            let reach = (self.size::<T>() + self.scale::<T>()) * T::of(if i < 3 { 2.0 } else { -2.0 });
            Vector3::ith(i % 3, reach).into()
        };
        let points = (0..6).map(corner).collect();
        let triangles = (0..8).map(|i| [0, 1, 2].map(|axis| axis + 3 * (i >> axis & 1))).collect();
        TriMesh::new_solid(points, triangles).unwrap().with_pose(&self.pose())
    }

    fn tapered<T: Real, S>(&mut self, new: impl Fn(Point3<T>, Point3<T>, T, T) -> Result<S, Error>) -> S {
        let axis = self.segment();
        new(axis.a(), axis.b(), self.size(), self.size()).unwrap()
    }

    /// None is over 1 in size, so that nothing overflows.
    fn factors<T: Real>(&mut self) -> Vector3<T> {
        [(); 3].map(|()| T::of([-1.0, 0.3, 0.5, 1.0][self.below(4)])).into()
    }

    /// Three by three cells, of which one is a hole.
    fn field<T: Real>(&mut self) -> HeightField<T> {
        let heights = (0..16).map(|_| T::of(0.25 * self.whole(1)) * self.scale()).collect();
        let mut field =
            HeightField::new(4, heights, Vector2::new(T::one(), T::of(0.7)) * self.scale::<T>()).unwrap();
        field.set_hole(self.below(3), self.below(3), true).unwrap();
        field.with_pose(&self.pose())
    }

    fn voxels<T: Real>(&mut self) -> Voxels<T> {
        let cells: Vec<_> = (0..12).map(|_| [(); 3].map(|()| self.whole(1) as i32)).collect();
        Voxels::new(self.factors::<T>().abs() * self.scale::<T>(), cells).unwrap().with_pose(&self.pose())
    }

    fn brick<T: Real>(&mut self) -> AnyShape<T> {
        Convex::new(Brick(self.sizes())).unwrap().with_pose(&self.pose()).into()
    }

    fn egg<T: Real>(&mut self) -> AnyShape<T> {
        let egg = Ellipsoid::new(self.step().into(), self.sizes(), self.rotation()).unwrap();
        Convex::new(egg).unwrap().with_pose(&self.pose()).into()
    }

    fn rounded<T: Real>(&mut self, kinds: std::ops::Range<usize>) -> AnyShape<T> {
        let kind = kinds.start + self.below(kinds.len());
        Rounded::new(self.shape::<T>(kind), self.size()).unwrap().into()
    }

    /// A compound of bounded shapes of the kinds before `end`.
    fn compound<T: Real>(&mut self, end: usize) -> AnyShape<T> {
        let regime = if self.regime == Regime::Far { Regime::General } else { self.regime };
        let mut local = Self::new(self.next(), regime);
        let any = std::iter::repeat_with(|| {
            let kind = local.below(end);
            local.shape::<T>(kind)
        });
        let parts = any.filter(|part| part.bounds().is_finite()).take(1 + self.below(3));
        Compound::new(parts).unwrap().with_pose(&self.pose()).into()
    }

    /// How many kinds [`shape`](Self::shape) has.
    pub const KINDS: usize = 33;

    pub fn shape<T: Real>(&mut self, kind: usize) -> AnyShape<T> {
        match kind {
            0 => self.point().into(),
            1 => self.segment().into(),
            2 => self.ray().into(),
            3 => self.line().into(),
            4 => self.plane().into(),
            5 => HalfSpace::new(self.point(), self.direction()).unwrap().into(),
            6 => self.sphere().into(),
            7 => self.axial(Capsule::new).into(),
            8 => self.aabb().into(),
            9 => self.obb().into(),
            10 => self.triangle().into(),
            11 => self.hull().into(),
            12 => self.axial(Cylinder::new).into(),
            13 => self.axial(Cone::new).into(),
            14 => self.ellipsoid().into(),
            15 => self.brick(),
            16 => self.egg(),
            17 => self.rounded(0..12),
            18 => self.rounded(12..17),
            19 => self.soup().into(),
            20 => self.terrain().into(),
            21 => self.solid().into(),
            22 => self.compound(22),
            23 => Compound::new([self.compound(23), self.solid().into()]).unwrap().into(),
            24 => self.large_hull().into(),
            25 => self.tapered(TaperedCylinder::new).into(),
            26 => self.tapered(TaperedCapsule::new).into(),
            27 => self.axial(Capsule::new).scaled(&self.factors()).unwrap(),
            28 => self.solid().scaled(&self.factors()).unwrap().into(),
            29 => self.field().into(),
            30 => self.voxels().into(),
            31 => Concave::new(Listed([self.aabb().into(), self.triangle().into()])).unwrap().into(),
            _ => {
                let kind = self.below(24);
                self.shape(kind).translated(&Vector3::repeat(T::INFINITY))
            }
        }
    }
}
