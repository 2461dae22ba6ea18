//! Declares the functions of the glue in native/, or stand-ins for them where it is not linked.
//!
//! With stand-ins, the rows are written once and checked in every build: a peer's shapes are then empty
//! handles, and its sides are dropped before a row is run.
//!
//! A function is declared `safe` where its references and handles are all that it reads or writes.

use crate::harness::Answer;
use std::ffi::c_void;

pub const IS_LINKED: bool = cfg!(native);

/// An object that the glue has made.
#[repr(transparent)]
#[derive(Clone, Copy)]
pub struct Handle(*mut c_void);

/// What a stand-in returns.
pub trait Absent {
    fn absent() -> Self;
}

impl Absent for () {
    fn absent() {}
}

impl Absent for Handle {
    fn absent() -> Self {
        Self(std::ptr::null_mut())
    }
}

/// Results have no stand-in: a peer that is not there must not pass for a fast one.
macro_rules! never_asked_for {
    ($($result:ty),*) => {$(
        impl Absent for $result {
            fn absent() -> Self {
                unreachable!("a side of a peer that is not linked has been run")
            }
        }
    )*};
}

never_asked_for!(Answer, u32, usize);

macro_rules! absent {
    ($(
        $(#[doc = $doc:literal])*
        $(#[link_name = $symbol:literal])?
        $visibility:vis $safety:ident fn $name:ident($($argument:ident: $type:ty),* $(,)?) $(-> $result:ty)?;
    )*) => {$(
        $crate::foreign::absent!(@$safety $visibility $name($($type),*) $($result)?);
    )*};
    (@safe $visibility:vis $name:ident($($type:ty),*) $($result:ty)?) => {
        $visibility fn $name($(_: $type),*) $(-> $result)? {
            $crate::foreign::Absent::absent()
        }
    };
    (@unsafe $visibility:vis $name:ident($($type:ty),*) $($result:ty)?) => {
        $visibility unsafe fn $name($(_: $type),*) $(-> $result)? {
            $crate::foreign::Absent::absent()
        }
    };
}

#[cfg(native)]
macro_rules! linked {
    ($($declarations:tt)*) => {
        unsafe extern "C" { $($declarations)* }
    };
}

pub(crate) use absent;
#[cfg(not(native))]
pub(crate) use absent as foreign;
#[cfg(native)]
pub(crate) use linked as foreign;
