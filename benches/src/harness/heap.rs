//! The bytes in use on the C heap, which Rust and the native peers share. Only glibc tells them.

#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code, reason = "a counting allocator would slow the timed rows, and miss the native peers")]
pub const BYTES_IN_USE: Option<fn() -> usize> = Some(|| {
    // SAFETY: the call only reads the allocator's statistics.
    let heap = unsafe { libc::mallinfo2() };
    heap.uordblks + heap.hblkhd
});

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub const BYTES_IN_USE: Option<fn() -> usize> = None;

/// The bytes that a thing keeps.
pub fn growth<M>(bytes_in_use: fn() -> usize, make: impl FnOnce() -> M) -> usize {
    let before = bytes_in_use();
    let _kept = std::hint::black_box(make());
    bytes_in_use() - before
}
