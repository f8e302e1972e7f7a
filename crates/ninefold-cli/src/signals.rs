//! The signals that end a process. The command dies of them, so that a shell's loop stops too, and
//! one that it was started ignoring stays ignored.
//!
//! On Unix both calls work by blocking signals, so no other thread may be running yet, or still.

pub use imp::*;

#[cfg(unix)]
mod imp {
    use std::{fs, process, thread};

    use anyhow::Result;
    use nix::sys::signal::Signal::*;
    use nix::sys::signal::{SigSet, SigmaskHow, Signal, raise};

    const FATAL: [Signal; 8] =
        [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU];

    /// Makes a signal wait until `work` is done.
    pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
        let before = (SigSet::from_iter(FATAL) | SIGXFSZ).thread_swap_mask(SigmaskHow::SIG_BLOCK);
        let done = work();
        let _ = before.and_then(|mask| mask.thread_set_mask());
        done
    }

    /// Calls `tidy` before the process dies, and keeps what that returns until then.
    pub fn before_death<T>(tidy: impl FnOnce() -> T + Send + 'static) -> Result<()> {
        let ignored = ignored();
        let heeded = FATAL.into_iter().filter(|&signal| ignored >> (signal as u32 - 1) & 1 == 0);
        let heeded = SigSet::from_iter(heeded);
        heeded.thread_block()?;
        thread::Builder::new().spawn(move || {
            let Ok(signal) = heeded.wait() else { return };
            let _kept = tidy();
            let _ = heeded.thread_unblock().and_then(|()| raise(signal));
            // The first process of a container cannot die of its own signal.
            process::exit(128 + signal as i32);
        })?;
        Ok(())
    }

    /// The ignored signals, as bits. Linux hands over those that are blocked, so they must be left
    /// out; macOS discards them.
    fn ignored() -> u128 {
        let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
        let bits = status.lines().find_map(|line| line.strip_prefix("SigIgn:"));
        bits.and_then(|bits| u128::from_str_radix(bits.trim(), 16).ok()).unwrap_or(0)
    }
}

#[cfg(windows)]
mod imp {
    use anyhow::Result;

    /// The exit code of a process that Ctrl-C has ended.
    const STATUS_CONTROL_C_EXIT: i32 = 0xC000_013A_u32 as i32;

    pub fn deferred<T>(work: impl FnOnce() -> T) -> T {
        work()
    }

    pub fn before_death<T>(tidy: impl Fn() -> T + Send + 'static) -> Result<()> {
        Ok(ctrlc::set_handler(move || {
            let _kept = tidy();
            std::process::exit(STATUS_CONTROL_C_EXIT);
        })?)
    }
}
