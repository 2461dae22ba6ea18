//! Hashing the bits of results.

use geom_engine::SceneHit;
use geom_engine::prelude::*;
use std::collections::BTreeMap;

/// A running FNV-1a hash over 64-bit words, and how many answers it has taken in.
#[derive(Debug, PartialEq)]
pub struct Digest {
    pub hash: u64,
    pub answers: usize,
}

impl Digest {
    fn word(&mut self, word: u64) {
        const PRIME: u64 = 0x0100_0000_01b3;
        for byte in word.to_le_bytes() {
            self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(PRIME);
        }
    }

    /// Every NaN counts as the same, since Rust promises nothing of its bits. The two zeros differ.
    fn floats<'a, T: Real>(&mut self, values: impl IntoIterator<Item = &'a T>) {
        for value in values.into_iter().map(|&value| T::widen(value)) {
            self.word(if value.is_nan() { u64::MAX } else { value.to_bits() });
        }
    }

    fn parts(&mut self, parts: &[Part]) {
        for part in parts {
            self.word(u64::from(part.index) << 32 | u64::from(part.inner));
        }
    }
}

/// One digest for each query, by name.
#[derive(Debug, Default, PartialEq)]
pub struct Digests(pub BTreeMap<&'static str, Digest>);

impl Digests {
    pub fn add(&mut self, query: &'static str, answer: impl Bits) {
        const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
        let digest = self.0.entry(query).or_insert(Digest { hash: OFFSET_BASIS, answers: 0 });
        digest.answers += 1;
        answer.feed(digest);
    }
}

/// A result whose every bit can be hashed.
pub trait Bits {
    fn feed(&self, digest: &mut Digest);
}

/// A lone float.
pub struct Number<T>(pub T);

impl<T: Real> Bits for Number<T> {
    fn feed(&self, digest: &mut Digest) {
        digest.floats([&self.0]);
    }
}

impl Bits for bool {
    fn feed(&self, digest: &mut Digest) {
        digest.word(u64::from(*self));
    }
}

impl Bits for u32 {
    fn feed(&self, digest: &mut Digest) {
        digest.word(u64::from(*self));
    }
}

impl Bits for ShapeId {
    fn feed(&self, digest: &mut Digest) {
        digest.word(self.index() as u64);
    }
}

impl<A: Bits, B: Bits> Bits for (A, B) {
    fn feed(&self, digest: &mut Digest) {
        self.0.feed(digest);
        self.1.feed(digest);
    }
}

impl<B: Bits> Bits for &[B] {
    fn feed(&self, digest: &mut Digest) {
        digest.word(self.len() as u64);
        self.iter().for_each(|item| item.feed(digest));
    }
}

impl<B: Bits> Bits for Option<B> {
    fn feed(&self, digest: &mut Digest) {
        self.as_slice().feed(digest);
    }
}

impl<B: Bits> Bits for Result<B, Error> {
    fn feed(&self, digest: &mut Digest) {
        match self {
            Ok(value) => value.feed(digest),
            Err(error) => error.to_string().bytes().for_each(|byte| digest.word(byte.into())),
        }
    }
}

impl<B: Bits> Bits for SceneHit<B> {
    fn feed(&self, digest: &mut Digest) {
        self.id.feed(digest);
        self.hit.feed(digest);
    }
}

impl<T: Real> Bits for Point3<T> {
    fn feed(&self, digest: &mut Digest) {
        digest.floats(self.iter());
    }
}

impl<T: Real> Bits for Vector3<T> {
    fn feed(&self, digest: &mut Digest) {
        digest.floats(self.iter());
    }
}

impl<T: Real> Bits for Bounds<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.min, self.max).feed(digest);
    }
}

impl<T: Real> Bits for Sphere<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.center(), Number(self.radius())).feed(digest);
    }
}

impl<T: Real> Bits for Obb<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.center(), self.half_extents()).feed(digest);
        digest.floats(self.rotation().coords.iter());
    }
}

impl<T: Real> Bits for ClosestPoints<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.point_a, self.point_b).feed(digest);
        digest.parts(&[self.part_a, self.part_b]);
    }
}

impl<T: Real> Bits for Contact<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.point_a, self.point_b).feed(digest);
        (self.normal, Number(self.depth)).feed(digest);
        digest.parts(&[self.part_a, self.part_b]);
    }
}

impl<T: Real> Bits for Manifold<T> {
    fn feed(&self, digest: &mut Digest) {
        self.normal.feed(digest);
        digest.parts(&[self.part_a, self.part_b]);
        for point in self.points() {
            (point.point_a, point.point_b).feed(digest);
            digest.floats([&point.depth]);
            digest.word(point.id.to_bits());
        }
    }
}

impl<T: Real> Bits for Impact<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.point, self.normal).feed(digest);
        digest.floats([&self.time, &self.depth]);
        digest.parts(&[self.part_a, self.part_b]);
    }
}

impl<T: Real> Bits for RayHit<T> {
    fn feed(&self, digest: &mut Digest) {
        (self.point, self.normal).feed(digest);
        digest.floats([&self.t]);
        digest.parts(&[self.part]);
    }
}

impl<T: Real> Bits for MassProperties<T> {
    fn feed(&self, digest: &mut Digest) {
        digest.floats([&self.volume, &self.mass]);
        digest.floats(self.center_of_mass.iter().chain(&self.inertia));
    }
}

impl<T: Real> Bits for CommonSet<T> {
    fn feed(&self, digest: &mut Digest) {
        match *self {
            Self::Empty => 0.feed(digest),
            Self::Point(point) => (1, point).feed(digest),
            Self::Segment(segment) => (2, (segment.a(), segment.b())).feed(digest),
            Self::Ray(ray) => (3, (ray.origin(), ray.direction())).feed(digest),
            Self::Line(line) => (4, (line.point(), line.direction())).feed(digest),
            Self::Plane(plane) => (5, (plane.point(), plane.normal())).feed(digest),
            Self::Circle(circle) => (6, ((circle.center, circle.normal), Number(circle.radius))).feed(digest),
            Self::Sphere(ball) => (7, ball).feed(digest),
            _ => panic!("{self:?} is a new kind of set, which needs its own arm"),
        }
    }
}
