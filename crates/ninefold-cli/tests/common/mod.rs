//! Running the real binary.

#![allow(dead_code, reason = "each test file uses some of these")]

use std::io::Write;
use std::process::{Command, Stdio};

pub const PROPER: &str =
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const SOLUTION: &str =
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179";
/// The solution, less a rectangle of 1s and 3s that can be swapped.
pub const TWO: &str =
    "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179";
pub const UNSOLVABLE: &str =
    "531.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const INVALID: &str =
    "535.7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
pub const EMPTY: &str =
    ".................................................................................";

pub struct Ran {
    pub out: String,
    pub err: String,
    pub code: i32,
}

pub fn ninefold(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_ninefold"));
    command.args(args).env_remove("NINEFOLD_SIMD");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn feed(command: &mut Command, input: impl AsRef<[u8]>) -> Ran {
    let mut child = command.spawn().unwrap();
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref());
    let output = std::thread::scope(|scope| {
        // A command that refuses its arguments reads nothing.
        scope.spawn(move || _ = stdin.write_all(input));
        child.wait_with_output().unwrap()
    });
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { out: text(output.stdout), err: text(output.stderr), code: output.status.code().unwrap() }
}

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Ran {
    feed(&mut ninefold(args), input)
}

pub fn lines(lines: &[&str]) -> String {
    lines.iter().map(|line| format!("{line}\n")).collect()
}
