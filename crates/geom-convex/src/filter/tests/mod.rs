extern crate std;

mod boxes;
mod climb;
mod slack;

pub(super) use climb::share_of_bound;
