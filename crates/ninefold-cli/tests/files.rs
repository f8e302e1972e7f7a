//! `-o` never damages what was there.
#![cfg(unix)]

mod common;

use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use common::*;
use rustix::process::{Pid, Signal, kill_process};
use tempfile::TempDir;

/// A folder that holds `out.txt` with something precious in it.
fn folder() -> (TempDir, PathBuf) {
    let folder = tempfile::tempdir().unwrap();
    let out = folder.path().join("out.txt");
    fs::write(&out, "precious").unwrap();
    (folder, out)
}

fn assert_untouched(out: &Path) {
    assert_eq!(fs::read_to_string(out).unwrap(), "precious");
    assert_eq!(fs::read_dir(out.parent().unwrap()).unwrap().count(), 1, "a draft was left behind");
}

#[test]
fn a_complete_run_replaces_the_file_behind_a_link_and_keeps_its_mode() {
    let (folder, out) = folder();
    fs::set_permissions(&out, fs::Permissions::from_mode(0o640)).unwrap();
    symlink("out.txt", folder.path().join("link")).unwrap();
    let ran = feed(ninefold(&["solve", PROPER, TWO, "-o", "link"]).current_dir(&folder), "");
    assert_eq!((ran.code, fs::read_to_string(&out).unwrap()), (1, lines(&[SOLUTION, "multiple"])));
    assert_eq!(fs::metadata(&out).unwrap().permissions().mode() & 0o777, 0o640);
}

#[test]
fn an_input_is_refused_as_the_output() {
    let (folder, out) = folder();
    let ran = feed(ninefold(&["solve", "./out.txt", "-o", "out.txt"]).current_dir(&folder), "");
    assert!(ran.code == 2 && ran.err.contains("is also an input"));
    let redirected =
        ninefold(&["solve", "-o"]).arg(&out).stdin(fs::File::open(&out).unwrap()).output().unwrap();
    assert!(String::from_utf8_lossy(&redirected.stderr).contains("is also an input"));
    assert_untouched(&out);
}

#[test]
fn a_run_with_no_puzzle_leaves_the_file() {
    let (_folder, out) = folder();
    assert_eq!(feed(ninefold(&["solve", "-o"]).arg(&out), "").code, 2);
    assert_untouched(&out);
}

#[test]
fn a_failed_write_leaves_the_file() {
    let (_folder, out) = folder();
    // A limit on file size fails a write part way, as a full disk does.
    let mut shell = Command::new("sh");
    shell.args([
        "-c",
        r#"trap "" XFSZ; ulimit -f 8; exec "$0" solve -o "$1""#,
        env!("CARGO_BIN_EXE_ninefold"),
    ]);
    let ran = feed(
        shell.arg(&out).stdin(Stdio::piped()).stderr(Stdio::piped()),
        lines(&[PROPER]).repeat(1000),
    );
    assert!(ran.code == 2 && ran.err.contains("out.txt"), "{}", ran.err);
    assert_untouched(&out);
}

#[test]
fn a_signal_leaves_the_file() {
    let (_folder, out) = folder();
    let mut child = ninefold(&["solve", "-o"]).arg(&out).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // This is more than a pipe holds, so the run is under way when it returns.
    stdin.write_all(lines(&[PROPER]).repeat(20_000).as_bytes()).unwrap();
    kill_process(Pid::from_child(&child), Signal::TERM).unwrap();
    let status = child.wait().unwrap();
    assert!(!status.success());
    assert_eq!(fs::read_to_string(&out).unwrap(), "precious");
    // Where the tests run with signals ignored, the command sets no handler and cannot tidy up.
    if status.code().is_some() {
        assert_untouched(&out);
    }
}
