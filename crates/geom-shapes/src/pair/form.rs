//! A core in floats, relative to its pair.

use crate::base::*;
use crate::filter::boxes::{BoxPair, columns};
use crate::filter::rods::Rod;
use crate::{Custom, HullGeometry};

/// A box, or the box that an ellipsoid fits in.
#[derive(Clone, Copy)]
pub(crate) struct Cuboid {
    pub center: V,
    pub axes: Axes,
    pub half: V,
}

impl Cuboid {
    #[inline(always)]
    pub fn to_local(self, point: &V) -> V {
        self.axes.to_local(&(point - self.center))
    }

    #[inline(always)]
    pub fn to_world(self, local: &V) -> V {
        self.center + self.axes.to_world(local)
    }

    #[inline(always)]
    pub fn paired_with(&self, other: &Self) -> BoxPair<f64> {
        let offset = (other.center - self.center).into();
        BoxPair::oriented(
            &offset,
            &columns(&self.axes.0),
            self.half.into(),
            &columns(&other.axes.0),
            other.half.into(),
        )
    }

    /// The corner farthest along a direction in the box's own frame.
    #[inline(always)]
    pub fn local_corner(&self, direction: &V) -> V {
        V::new(
            self.half.x.copysign(direction.x),
            self.half.y.copysign(direction.y),
            self.half.z.copysign(direction.z),
        )
    }
}

/// A cylinder or a cone: a disc at `base`, and a second disc or a tip `height` along the unit `axis`.
#[derive(Clone, Copy)]
pub(crate) struct Lathe {
    pub base: V,
    pub axis: V,
    pub height: f64,
    pub radius: f64,
}

impl Lathe {
    /// The offset from a disc's centre to its rim, farthest along `direction`.
    #[inline(always)]
    pub fn rim(&self, direction: &V) -> V {
        let radial = self.axis.cross(&direction.cross(&self.axis));
        let square = radial.dot(&radial);
        if square > 1e-28 * direction.dot(direction) {
            radial * (self.radius / sqrt(square))
        } else {
            V::zeros()
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Form<'a> {
    Point(V),
    Segment(Rod),
    /// The edge is long enough to reach past everything else in the pair.
    Ray(Rod),
    Triangle([V; 3]),
    Box(Cuboid),
    Hull {
        hull: &'a HullGeometry,
        center: V,
        axes: Axes,
        stretch: f64,
    },
    Cylinder(Lathe),
    Cone(Lathe),
    Ellipsoid(Cuboid),
    Custom {
        custom: &'a dyn Custom,
        center: V,
        axes: Axes,
        stretch: f64,
    },
    /// The normal has length 1.
    Flat {
        point: V,
        normal: V,
        is_solid: bool,
    },
}

impl Form<'_> {
    /// The point farthest along `direction`. A ray stops at the end of its edge, and a flat is its point.
    #[inline(always)]
    pub fn support(&self, direction: &V) -> V {
        use core::hint::select_unpredictable as select;
        match self {
            Self::Point(point) | Self::Flat { point, .. } => *point,
            Self::Segment(rod) | Self::Ray(rod) => {
                rod.at(if rod.edge.dot(direction) > 0.0 { 1.0 } else { greater(rod.range[0], -1.0) })
            }
            Self::Triangle(corners) => {
                let (second, third) =
                    ((corners[1] - corners[0]).dot(direction), (corners[2] - corners[0]).dot(direction));
                corners[select(third > greater(second, 0.0), 2, usize::from(second > 0.0))]
            }
            Self::Box(cuboid) => cuboid.to_world(&cuboid.local_corner(&cuboid.axes.to_local(direction))),
            Self::Hull { hull, center, axes, stretch } => {
                center + axes.to_world(&(hull.support(&axes.to_local(direction)).1 * *stretch))
            }
            Self::Cylinder(lathe) => {
                let rise = 0.5 * (lathe.height + lathe.height.copysign(lathe.axis.dot(direction)));
                lathe.base + lathe.axis * rise + lathe.rim(direction)
            }
            Self::Cone(lathe) => {
                let (rim, tip) = (lathe.rim(direction), lathe.axis * lathe.height);
                lathe.base + if tip.dot(direction) > rim.dot(direction) { tip } else { rim }
            }
            Self::Ellipsoid(cuboid) => {
                let on_ball =
                    unit(&cuboid.axes.to_local(direction).component_mul(&cuboid.half)).unwrap_or_default();
                cuboid.to_world(&on_ball.component_mul(&cuboid.half))
            }
            Self::Custom { custom, center, axes, stretch } => {
                center + axes.to_world(&(custom.local_support(&axes.to_local(direction)) * *stretch))
            }
        }
    }

    /// A point in or near the middle.
    #[inline(always)]
    pub fn middle(&self) -> V {
        match self {
            Self::Point(point) | Self::Flat { point, .. } | Self::Ray(Rod { start: point, .. }) => *point,
            Self::Segment(rod) => rod.at(0.5),
            Self::Triangle([a, b, c]) => (a + b + c) * (1.0 / 3.0),
            Self::Box(Cuboid { center, .. })
            | Self::Ellipsoid(Cuboid { center, .. })
            | Self::Hull { center, .. }
            | Self::Custom { center, .. } => *center,
            Self::Cylinder(lathe) | Self::Cone(lathe) => lathe.base + lathe.axis * (0.5 * lathe.height),
        }
    }

    /// The radius of a ball about [`middle`](Self::middle) that is inside, if one is known.
    #[inline(always)]
    pub fn inradius(&self) -> Option<f64> {
        match self {
            Self::Box(cuboid) | Self::Ellipsoid(cuboid) => {
                Some(lesser(lesser(cuboid.half.x, cuboid.half.y), cuboid.half.z))
            }
            Self::Hull { hull, stretch, .. } => (hull.inradius >= 0.0).then_some(hull.inradius * stretch),
            Self::Cylinder(lathe) => Some(lesser(lathe.radius, 0.5 * lathe.height)),
            Self::Cone(lathe) => Some(lesser(lathe.radius, lathe.height) / 3.0),
            Self::Custom { .. } => None,
            _ => Some(0.0),
        }
    }

    /// A point, segment or ray as a rod.
    #[inline(always)]
    pub fn rod(&self) -> Option<Rod> {
        match *self {
            Self::Point(point) => Some(Rod::segment(point, V::zeros())),
            Self::Segment(rod) | Self::Ray(rod) => Some(rod),
            _ => None,
        }
    }

    /// The same, with a ray cut off where it has passed everything.
    #[inline(always)]
    pub fn bounded_rod(&self) -> Option<Rod> {
        self.rod().map(|rod| {
            if rod.range[0] < 0.0 {
                Rod::segment(rod.at(-1.0), rod.edge * 2.0)
            } else {
                Rod::segment(rod.start, rod.edge)
            }
        })
    }

    pub fn translated(mut self, offset: &V) -> Self {
        match &mut self {
            Self::Triangle(corners) => corners.iter_mut().for_each(|corner| *corner += offset),
            Self::Point(point)
            | Self::Segment(Rod { start: point, .. })
            | Self::Ray(Rod { start: point, .. })
            | Self::Box(Cuboid { center: point, .. })
            | Self::Ellipsoid(Cuboid { center: point, .. })
            | Self::Cylinder(Lathe { base: point, .. })
            | Self::Cone(Lathe { base: point, .. })
            | Self::Hull { center: point, .. }
            | Self::Custom { center: point, .. }
            | Self::Flat { point, .. } => *point += offset,
        }
        self
    }
}
