//! The solvers against closed forms and brute force.

mod brute_force;
mod distance;
mod exact;
mod hulls;
mod penetration;
mod triangles;
