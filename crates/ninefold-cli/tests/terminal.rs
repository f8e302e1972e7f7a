//! What a person sees, in a pseudo-terminal.
#![cfg(target_os = "linux")]

mod common;

use std::fs::File;
use std::io::Read;

use common::*;
use rustix::pty::{OpenptFlags, ioctl_tiocgptpeer, openpt, unlockpt};

fn screen(args: &[&str], colour: bool) -> String {
    let flags = OpenptFlags::RDWR | OpenptFlags::NOCTTY | OpenptFlags::CLOEXEC;
    let screen = openpt(flags).unwrap();
    unlockpt(&screen).unwrap();
    let terminal = ioctl_tiocgptpeer(&screen, flags).unwrap();
    let mut command = ninefold(args);
    command.env_clear().env("TERM", "xterm").envs((!colour).then_some(("NO_COLOR", "1")));
    let mut child = command.stdout(terminal.try_clone().unwrap()).stderr(terminal).spawn().unwrap();
    drop(command);
    let mut text = Vec::new();
    // Linux reports the end of a terminal as an error.
    let _ = File::from(screen).read_to_end(&mut text);
    child.wait().unwrap();
    String::from_utf8(text).unwrap()
}

#[test]
fn givens_are_set_apart_with_and_without_colour() {
    assert!(
        screen(&["solve", PROPER], true)
            .contains("│\x1b[1m 5 \x1b[0m\x1b[1m 3 \x1b[0m\x1b[36m 4 \x1b[0m│")
    );
    let plain = screen(&["solve", PROPER], false);
    assert!(plain.contains("│[5][3] 4 │ 6 [7] 8 │ 9  1  2 │") && !plain.contains('\x1b'));
}

#[test]
fn an_improper_puzzle_is_explained() {
    for command in ["check", "solve"] {
        assert!(screen(&[command, INVALID], false).contains("│*5* 3 *5*│"));
        assert!(
            screen(&[command, TWO], false).contains("another has r4c6=3, r4c9=1, r5c6=1, r5c9=3")
        );
        let unsolvable = screen(&[command, UNSOLVABLE], false);
        assert!(unsolvable.contains("leaves a solvable puzzle:") && unsolvable.contains("r1c3=1"));
    }
}

#[test]
fn endless_work_shows_progress() {
    assert!(
        screen(&["count", "--limit", "0", "--timeout", "2", EMPTY], false)
            .contains("0 puzzles done")
    );
}
