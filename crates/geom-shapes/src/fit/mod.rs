//! Shapes that fit around a point cloud.

mod cloud;
mod obb;
mod sphere;
