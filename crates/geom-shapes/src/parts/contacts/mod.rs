//! The contacts of two shapes, when either is made of parts.
//!
//! A piece taken alone has normals all around it, and a short way out at each of its edges. The whole shape has
//! neither. So:
//!
//! 1. each pair of pieces is measured alone;
//! 2. a normal along which a neighbour rises is clamped to what its edge or face allows (`side`, `touch`);
//! 3. contacts with what lies under a floor are dropped (`floors`);
//! 4. if the deepest pair lost its normal so, the way out of the whole shapes is sought (`escape`), and gives the
//!    contact (`touches`).
//!
//! A body that rests on open ground needs little of that, and takes a shorter way (`resting`, `on_cells`).

mod approach;
mod escape;
mod floors;
mod ground;
mod neighbours;
mod on_cells;
mod planes;
mod queries;
mod resting;
mod side;
mod touch;
mod touches;

pub(super) use planes::{Plane, Planes, shortest_beyond};
pub use queries::{
    SAME_PLANE, StartContacts, allowed_normal, deepest, deepest_at_rest, firm_contacts, manifolds,
    one_for_each_plane, ruling, way_apart,
};
pub(super) use side::{faces_out, is_on_outer_face, outer_faces};
pub use touch::Ruling;
