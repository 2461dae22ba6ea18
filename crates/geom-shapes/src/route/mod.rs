//! Sends each query on a pair of shapes to its method.

mod intersects;
mod kernels;
mod measures;
mod motion;
mod points;
pub(crate) use motion::{manifolds, sweep, to_impact};
mod rays;

pub(crate) use intersects::{intersects, tabled};
pub(crate) use measures::{closest_points, contact, distance};
pub(crate) use points::{closest_point, closest_surface_point, contains_point_approx, signed_distance};
pub(crate) use rays::ray_cast;
