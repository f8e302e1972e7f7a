//! The `ninefold` command: arguments, files, progress and the terminal. The library does the rest.

mod commands;
mod flags;
mod input;
mod output;
mod report;
mod signals;
mod terminal;

use std::process::ExitCode;

fn main() -> ExitCode {
    keep_freed_memory();
    ExitCode::from(commands::run().unwrap_or_else(report::failure) as u8)
}

/// glibc hands freed memory back to the system until it has seen a larger block freed: see "dynamic
/// mmap threshold" in mallopt(3). Each block's buffers would then be paged in afresh, which takes
/// four times as long as solving easy puzzles. This frees one large block that is never touched.
fn keep_freed_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(16 << 20)));
}
