use dashu_ratio::RBig;
use geom_engine::prelude::*;

pub(crate) type Triple = [RBig; 3];

/// The hull of some points, swept along some rays and grown by a radius, in rationals.
#[derive(Debug, Clone)]
pub struct Polyhedron {
    pub(crate) points: Vec<Triple>,
    pub(crate) rays: Vec<Triple>,
    pub(crate) radius: RBig,
}

fn rational<T: Real>(x: T) -> RBig {
    RBig::try_from(T::widen(x)).expect("a finite number")
}

fn triple<T: Real>(v: &Vector3<T>) -> Triple {
    [v.x, v.y, v.z].map(rational)
}

/// Hamilton's product, on w, x, y, z.
fn product([a, b, c, d]: &[RBig; 4], [e, f, g, h]: &[RBig; 4]) -> [RBig; 4] {
    [
        a * e - b * f - c * g - d * h,
        a * f + b * e + c * h - d * g,
        a * g - b * h + c * e + d * f,
        a * h + b * g - c * f + d * e,
    ]
}

impl Polyhedron {
    /// The set that an exact convex shape stands for.
    ///
    /// # Panics
    /// If the shape is not one of those.
    pub fn of<T: Real>(shape: ShapeRef<'_, T>) -> Self {
        let new = |points: &[Point3<T>], rays: &[Vector3<T>], radius: T| Self {
            points: points.iter().map(|point| triple(&point.coords)).collect(),
            rays: rays.iter().map(triple).collect(),
            radius: rational(radius),
        };
        let zero = T::zero();
        let corners = |low: Point3<T>, high: Point3<T>| {
            new(
                &[0, 1, 2, 3, 4, 5, 6, 7].map(|k| [0, 1, 2].map(|i| [low, high][k >> i & 1][i]).into()),
                &[],
                zero,
            )
        };
        let in_plane = |n: Vector3<T>| {
            [Vector3::x(), Vector3::y(), Vector3::z()]
                .into_iter()
                .flat_map(move |axis| [n.cross(&axis), -n.cross(&axis)])
        };
        match shape {
            ShapeRef::Point(point) => new(&[*point], &[], zero),
            ShapeRef::Segment(s) => new(&[s.a(), s.b()], &[], zero),
            ShapeRef::Ray(s) => new(&[s.origin()], &[s.direction()], zero),
            ShapeRef::Line(s) => new(&[s.point()], &[s.direction(), -s.direction()], zero),
            ShapeRef::Plane(s) => new(&[s.point()], &in_plane(s.normal()).collect::<Vec<_>>(), zero),
            ShapeRef::HalfSpace(s) => {
                new(&[s.point()], &in_plane(s.normal()).chain([-s.normal()]).collect::<Vec<_>>(), zero)
            }
            ShapeRef::Sphere(s) => new(&[s.center()], &[], s.radius()),
            ShapeRef::Capsule(s) => new(&[s.a(), s.b()], &[], s.radius()),
            ShapeRef::Triangle(s) => new(&[s.a(), s.b(), s.c()], &[], zero),
            ShapeRef::Aabb(s) => corners(s.min(), s.max()),
            ShapeRef::Obb(s) => corners((-s.half_extents()).into(), s.half_extents().into())
                .posed(&Isometry3::from_parts(s.center().into(), s.rotation())),
            ShapeRef::ConvexHull(s) => new(s.vertices(), &[], zero).posed(&s.pose()),
            ShapeRef::Rounded(s) => {
                let inner = Self::of(s.shape().as_shape_ref());
                Self { radius: &inner.radius + rational(s.radius()), ..inner }
            }
            other => panic!("{other:?} is not an exact convex shape"),
        }
    }

    /// The convex pieces of an exact shape.
    pub fn pieces<T: Real>(shape: ShapeRef<'_, T>) -> Vec<Self> {
        match shape {
            ShapeRef::TriMesh(s) => {
                let piece = |triangle: &[u32; 3]| {
                    Self::of_points(&triangle.map(|corner| s.vertices()[corner as usize])).posed(&s.pose())
                };
                s.triangles().iter().map(piece).collect()
            }
            ShapeRef::OneSidedMesh(s) => Self::pieces(ShapeRef::TriMesh(s.mesh())),
            ShapeRef::HeightField(s) => {
                let vertex = |i: usize, j: usize| {
                    Point3::new(
                        T::of(i as f64) * s.spacing().x,
                        s.heights()[j * s.columns() + i],
                        T::of(j as f64) * s.spacing().y,
                    )
                };
                let cells = (0..s.rows() - 1).flat_map(|j| (0..s.columns() - 1).map(move |i| (i, j)));
                let halves = |(i, j)| {
                    [(i, j), (i + 1, j + 1)]
                        .map(|tip| [vertex(tip.0, tip.1), vertex(i + 1, j), vertex(i, j + 1)])
                };
                let triangles = cells.filter(|&(i, j)| !s.is_hole(i, j)).flat_map(halves);
                triangles.map(|corners| Self::of_points(&corners).posed(&s.pose())).collect()
            }
            ShapeRef::Voxels(s) => {
                let corner = |cell: [i32; 3], k: usize| {
                    [0, 1, 2].map(|i| T::of(f64::from(cell[i] + (k >> i & 1) as i32)) * s.size()[i]).into()
                };
                let piece = |cell| {
                    Self::of_points(&[0, 1, 2, 3, 4, 5, 6, 7].map(|k| corner(cell, k))).posed(&s.pose())
                };
                s.cells().map(piece).collect()
            }
            ShapeRef::Compound(s) => s
                .parts()
                .iter()
                .flat_map(|part| Self::pieces(part.as_shape_ref()))
                .map(|piece| piece.posed(&s.pose()))
                .collect(),
            convex => vec![Self::of(convex)],
        }
    }

    /// The hull of `points`, without the engine's help.
    pub fn of_points<T: Real>(points: &[Point3<T>]) -> Self {
        Self {
            points: points.iter().map(|point| triple(&point.coords)).collect(),
            rays: Vec::new(),
            radius: RBig::ZERO,
        }
    }

    /// A bounded polyhedron moved exactly: `q x q⁻¹ + t`.
    #[must_use]
    pub fn posed<T: Real>(mut self, pose: &Isometry3<T>) -> Self {
        let q = [pose.rotation.w, pose.rotation.i, pose.rotation.j, pose.rotation.k].map(rational);
        let conjugate = [q[0].clone(), -&q[1], -&q[2], -&q[3]];
        let ([norm, ..], shift) = (product(&q, &conjugate), triple(&pose.translation.vector));
        for point in &mut self.points {
            let [x, y, z] = point.clone();
            let turned = product(&product(&q, &[RBig::ZERO, x, y, z]), &conjugate);
            *point = [0, 1, 2].map(|i| &turned[i + 1] / &norm + &shift[i]);
        }
        self
    }
}
