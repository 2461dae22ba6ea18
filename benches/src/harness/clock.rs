//! The clocks, in nanoseconds from an arbitrary start.

use std::sync::LazyLock;
use std::time::Instant;

#[derive(Clone, Copy)]
pub enum Clock {
    /// The CPU time of this thread, which other processes hardly disturb. Wall time where there is none.
    Thread,
    Wall,
}

impl Clock {
    pub fn now(self) -> f64 {
        match self {
            Self::Thread => thread_time(),
            Self::Wall => wall_time(),
        }
    }
}

fn wall_time() -> f64 {
    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_nanos() as f64
}

#[cfg(any(target_os = "linux", target_os = "macos"))]
#[allow(unsafe_code, reason = "the standard library has no such clock")]
fn thread_time() -> f64 {
    // SAFETY: the struct holds only integers, and the call only writes to it.
    let time = unsafe {
        let mut time: libc::timespec = std::mem::zeroed();
        assert_eq!(libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time), 0);
        time
    };
    time.tv_sec as f64 * 1e9 + time.tv_nsec as f64
}

#[cfg(not(any(target_os = "linux", target_os = "macos")))]
use wall_time as thread_time;
