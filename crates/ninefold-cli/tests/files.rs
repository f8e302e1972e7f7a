//! `-o` never damages what was there.
#![cfg(unix)]

mod common;

use std::fs;
use std::io::Write;
use std::os::unix::fs::{MetadataExt, PermissionsExt, chown, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};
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
    for input in [&b""[..], b"\x1f\x8b\x08\x00\x00 compressed"] {
        assert_eq!(feed(ninefold(&["solve", "-o"]).arg(&out), input).code, 2);
        assert_untouched(&out);
    }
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

/// Runs a script in `folder`, with the command as `$0`, and a puzzle as `$1`.
fn shell(folder: &TempDir, script: &str) -> Ran {
    let mut shell = Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_ninefold"), PROPER]).current_dir(folder);
    feed(shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), "")
}

#[test]
fn a_file_that_is_open_already_is_written_where_it_stands() {
    let mut names =
        vec![("/dev/stdout", 1), ("/dev/stderr", 2), ("/dev/fd/1", 1), ("/dev/fd/7", 7)];
    names.extend([("link", 1), ("fds/7", 7)]);
    if cfg!(target_os = "linux") {
        names.extend([("/proc/self/fd/7", 7), ("/proc/thread-self/fd/1", 1)]);
    }
    for (name, number) in names {
        for (redirection, kept) in [(">>", "precious"), (">", "")] {
            let (folder, out) = folder();
            symlink("/dev/stdout", folder.path().join("link")).unwrap();
            symlink("/dev/fd", folder.path().join("fds")).unwrap();
            let script = format!(
                r#"{{ echo a >&{number}; "$0" solve "$1" -o {name}; echo z >&{number}; }} {number}{redirection} out.txt"#
            );
            assert_eq!(shell(&folder, &script).err, "");
            assert_eq!(
                fs::read_to_string(out).unwrap(),
                format!("{kept}a\n{SOLUTION}\nz\n"),
                "{script}"
            );
        }
    }
}

#[test]
fn a_descriptor_that_is_not_for_writing_is_an_error() {
    let (folder, out) = folder();
    for redirection in ["7< out.txt", "7>&-"] {
        let ran = shell(&folder, &format!(r#""$0" solve "$1" -o /dev/fd/7 {redirection}"#));
        assert!(ran.code == 2 && ran.err.contains("/dev/fd/7: Bad file descriptor"), "{}", ran.err);
    }
    assert_untouched(&out);
}

#[test]
fn a_named_pipe_stays_one() {
    let script = r#"mkfifo pipe; cat pipe & "$0" solve "$1" -o pipe; wait; test -p pipe"#;
    let ran = shell(&folder().0, script);
    assert_eq!((ran.code, ran.out), (0, lines(&[SOLUTION])));
}

#[test]
fn a_dangling_link_is_followed_and_a_new_file_has_the_usual_mode() {
    let (folder, _) = folder();
    let script =
        r#"umask 027; mkdir in; ln -s in/next link; ln -s ../new in/next; "$0" solve "$1" -o link"#;
    assert_eq!(shell(&folder, script).code, 0);
    let [link, new] = ["link", "new"].map(|name| folder.path().join(name));
    assert!(link.is_symlink() && fs::read_to_string(&new).unwrap() == lines(&[SOLUTION]));
    assert_eq!(fs::metadata(new).unwrap().mode() & 0o777, 0o640);
    for name in ["loop", "missing/", "missing/out", "in"] {
        let ran = shell(&folder, &format!(r#"ln -s loop loop; "$0" solve "$1" -o {name}"#));
        assert!(ran.code == 2 && ran.err.contains(&format!("ninefold: {name}: ")), "{}", ran.err);
    }
}

#[test]
fn a_file_with_one_name_is_swapped_whole_and_one_with_two_keeps_both() {
    let (folder, out) = folder();
    let reader = fs::File::open(&out).unwrap();
    shell(&folder, r#""$0" solve "$1" -o out.txt"#);
    assert_eq!(std::io::read_to_string(reader).unwrap(), "precious");
    for (command, text) in [(r#"solve "$1""#, lines(&[SOLUTION; 2])), ("check", lines(&["unique"]))]
    {
        let script =
            format!(r#"ln -f out.txt twin; "$0" {command} "$1" -o out.txt; cat twin; ls -A"#);
        assert_eq!(shell(&folder, &script).out, text + "out.txt\ntwin\n");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn extended_attributes_are_kept() {
    let (folder, out) = folder();
    // Not every file system has them.
    let set = rustix::fs::setxattr(&out, "user.note", b"kept", rustix::fs::XattrFlags::empty());
    assert_eq!(shell(&folder, r#""$0" check "$1" -o out.txt; cat out.txt"#).out, "unique\n");
    assert_eq!(rustix::fs::getxattr(&out, "user.note", &mut [0; 9]).ok(), set.ok().map(|()| 4));
}

/// Only root can set up files of two owners. For anyone else this tests the modes alone.
#[test]
fn the_owner_is_kept_and_the_folder_need_not_be_writable() {
    const OTHER: u32 = 65534;
    let is_root = rustix::process::geteuid().is_root();
    // The other user may not be able to reach the build folder.
    let bin = tempfile::tempdir().unwrap();
    let copied = shell(&bin, r#"cp "$0" ninefold && chmod 755 . ninefold"#);
    assert_eq!(copied.code, 0);
    for (user, owner, folder_mode, mode, expected) in [
        (0, OTHER, 0o755, 0o640, "unique\n"),
        (OTHER, 0, 0o777, 0o666, "unique\n"),
        (OTHER, 0, 0o1777, 0o666, "unique\n"),
        (OTHER, OTHER, 0o555, 0o600, "unique\n"),
        (OTHER, OTHER, 0o777, 0o444, "precious"),
    ] {
        let (folder, out) = folder();
        let mut command = Command::new(bin.path().join("ninefold"));
        if is_root {
            chown(&out, Some(owner), Some(owner)).unwrap();
            command.uid(user).gid(user);
        }
        fs::set_permissions(&out, fs::Permissions::from_mode(mode)).unwrap();
        fs::set_permissions(&folder, fs::Permissions::from_mode(folder_mode)).unwrap();
        let state = || fs::metadata(&out).map(|it| (it.uid(), it.gid(), it.mode())).unwrap();
        let before = state();
        let ran = command.args(["check", PROPER, "-o"]).arg(&out).output().unwrap();
        assert_eq!(ran.status.success(), expected != "precious", "{ran:?}");
        assert_eq!((&*fs::read_to_string(&out).unwrap(), state()), (expected, before));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        fs::set_permissions(&folder, fs::Permissions::from_mode(0o700)).unwrap();
    }
}

/// Sends signals to a run that is under way, and returns the one that it died of.
fn death_by(setup: &str, signals: &[Signal]) -> Option<i32> {
    let (_folder, out) = folder();
    let script = format!(r#"ulimit -c 0; {setup} exec "$0" solve -o "$1""#);
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, env!("CARGO_BIN_EXE_ninefold")]).arg(&out);
    let mut child = shell.stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    for &signal in signals {
        // This is more than a pipe holds, so the run is alive and reading when it returns.
        stdin.write_all(lines(&[PROPER]).repeat(20_000).as_bytes()).unwrap();
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    // Ctrl-C ends a whole pipeline, so the input ends too.
    drop(stdin);
    let died_of = child.wait().unwrap().signal();
    if died_of.is_some() {
        assert_untouched(&out);
    }
    died_of
}

/// Whether the tests were started ignoring a signal, as a background job is. The command then does too.
fn is_ignored(signal: i32) -> bool {
    let script = format!("ulimit -c 0; kill -{signal} $$");
    Command::new("sh").args(["-c", &script]).status().unwrap().success()
}

#[test]
fn the_command_dies_of_a_signal_and_leaves_the_file() {
    for signal in [Signal::INT, Signal::TERM, Signal::HUP, Signal::QUIT, Signal::KILL] {
        let expected = (!is_ignored(signal.as_raw())).then_some(signal.as_raw());
        assert_eq!(death_by("", &[signal]), expected);
    }
}

#[test]
fn an_ignored_signal_stays_ignored_and_the_others_still_work() {
    let signals = [Signal::HUP, Signal::INT, Signal::QUIT, Signal::TERM];
    assert_eq!(death_by("trap '' HUP INT QUIT;", &signals), Some(Signal::TERM.as_raw()));
}

#[test]
fn the_name_of_the_output_chooses_the_format() {
    let (folder, _) = folder();
    let written = |command: &str, name: &str| {
        shell(&folder, &format!(r#""$0" {command} -o {name} && cat {name}"#))
    };
    for (command, name, start) in [
        (r#"check "$1""#, "a.csv", "puzzle,verdict\n"),
        (r#"check "$1""#, "a.JSONL", "{\"puzzle\":"),
        (r#"rate "$1""#, "a.ndjson", "{\"puzzle\":"),
        ("generate", "a.Json", "{\"puzzle\":"),
        ("generate", "b.CSV", "puzzle\n"),
        (r#"check "$1""#, "csv", "unique\n"),
        (r#"check "$1" --format line"#, "c.csv", "unique\n"),
        (r#"trace "$1""#, "a.txt", "{\"action\":"),
        (r#"trace "$1" --format line"#, "d.csv", "Place "),
    ] {
        assert!(written(command, name).out.starts_with(start), "{command} -o {name}");
    }
    for (command, name, reason) in [
        (r#"solve "$1""#, "e.pdf", "use `ninefold print`"),
        ("generate --format grid", "e.PDF", "use `ninefold print`"),
        (r#"trace "$1""#, "e.svg", "use `ninefold print`"),
        (r#"trace "$1""#, "e.csv", "json or line"),
    ] {
        let ran = written(command, name);
        assert!(ran.code == 2 && ran.err.contains(reason) && !folder.path().join(name).exists());
    }
}
