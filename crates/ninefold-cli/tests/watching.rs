//! `trace`, and `watch` in a real terminal, which tmux provides.
#![cfg(unix)]

mod common;

use std::process::Command;
use std::time::Duration;

use common::*;
use tempfile::TempDir;

const STUCK: &str = "3..1.1....1.2..3";

/// A shell in a tmux server of its own.
struct Terminal(TempDir);

impl Terminal {
    fn running(arguments: &str) -> Terminal {
        Terminal::after("", arguments)
    }

    fn after(setup: &str, arguments: &str) -> Terminal {
        let terminal = Terminal(tempfile::tempdir().unwrap());
        let ninefold = env!("CARGO_BIN_EXE_ninefold");
        let script = format!(
            "before=$(stty -g); sh -c '{setup} echo $$ >pid; exec \"$0\" watch {arguments}' '{ninefold}'; \
             echo \"status $?\"; [ \"$before\" = \"$(stty -g)\" ] && echo restored; read -r _"
        );
        terminal.tmux(&["new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", &script]);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut command = Command::new("tmux");
        command.args(["-u", "-f", "/dev/null", "-S", "socket"]).args(args).current_dir(&self.0);
        String::from_utf8(command.output().expect("tmux is installed").stdout).unwrap()
    }

    fn kill(&self, signal: &str) {
        let script = format!("kill -{signal} $(cat pid)");
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .current_dir(&self.0)
                .status()
                .unwrap()
                .success()
        );
    }

    /// Presses some keys, and returns the screen once it has `text` on it.
    fn until(&self, keys: &[&str], text: &str) -> String {
        self.tmux(&[&["send-keys"], keys].concat());
        let screen = || self.tmux(&["capture-pane", "-p"]);
        let screens =
            std::iter::repeat_with(|| (std::thread::sleep(Duration::from_millis(50)), screen()).1);
        screens
            .take(1200)
            .find(|screen| screen.contains(text))
            .unwrap_or_else(|| panic!("no {text:?} in\n{}", screen()))
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn watch_steps_both_ways_and_switches_strategy() {
    let terminal = Terminal::running("--paused");
    assert!(terminal.until(&[], "q quit").contains("first-blank"));
    let placed = terminal.until(&["Right"], "Try 1 in r1c1");
    assert!(placed.contains("│>1< . │[2] . │") && placed.contains("▶     place it in cell"));
    terminal.until(&["End"], "the puzzle is solved");
    terminal.until(&["Left"], "step        28");
    terminal.until(&["s"], "fewest-candidates");
    terminal.tmux(&["resize-window", "-x", "40", "-y", "10"]);
    terminal.until(&[], "too small");
    assert!(!terminal.until(&["q"], "restored").contains("too small"));
}

#[test]
fn watch_unwinds_an_unsolvable_puzzle() {
    let terminal = Terminal::running(&format!("--strategy first-blank {STUCK}"));
    terminal.until(&[], "q quit");
    assert!(terminal.until(&["End"], "the puzzle is unsolvable").contains("depth       0"));
    assert!(terminal.until(&["Left"], "so erase").contains("│[3]x4x│"));
}

#[test]
fn watch_restores_the_terminal_and_dies_of_a_signal() {
    for (signal, number) in [("HUP", 1), ("INT", 2), ("QUIT", 3), ("TERM", 15)] {
        let terminal = Terminal::after("ulimit -c 0;", "--paused");
        terminal.until(&[], "q quit");
        terminal.kill(signal);
        let screen = terminal.until(&[], "restored");
        assert!(screen.contains(&format!("status {}", 128 + number)) && !screen.contains("q quit"));
    }
}

#[test]
fn watch_ignores_the_signals_that_it_was_started_ignoring() {
    let terminal = Terminal::after(r#"trap "" HUP INT;"#, "--paused");
    terminal.until(&[], "q quit");
    terminal.kill("HUP");
    terminal.kill("INT");
    terminal.until(&["Right"], "Try 1 in r1c1");
    terminal.kill("TERM");
    assert!(terminal.until(&[], "restored").contains("status 143"));
}

#[test]
fn watch_ends_when_its_terminal_does() {
    for setup in ["", r#"trap "" HUP;"#] {
        let terminal = Terminal::after(setup, "");
        terminal.until(&[], "q quit");
        terminal.tmux(&["kill-server"]);
        // A process that has ended but has not been reaped shows as Z.
        let is_running = || {
            std::thread::sleep(Duration::from_millis(50));
            let script = "ps -o stat= -p $(cat pid) | grep -qv Z";
            Command::new("sh")
                .args(["-c", script])
                .current_dir(&terminal.0)
                .status()
                .unwrap()
                .success()
        };
        assert!((0..1200).any(|_| !is_running()));
    }
}

#[test]
fn watch_needs_a_terminal() {
    let ran = run(&["watch"], "");
    assert!(ran.code == 2 && ran.err.contains("needs a terminal"));
}

#[test]
fn trace_ends_each_record_with_an_event() {
    let ran =
        run(&["trace", "--strategy", "first-blank"], lines(&[STUCK, TWO, &PROPER[1..], INVALID]));
    assert!(
        ran.out.starts_with("{\"action\":\"place\",\"row\":0,\"col\":1,\"digit\":2,\"depth\":1}\n")
    );
    let ends = Vec::from_iter(ran.out.lines().filter(|line| !line.contains("row")));
    assert_eq!(
        ends,
        ["unsolvable", "solved", "unreadable", "unsolvable"]
            .map(|it| format!(r#"{{"action":"{it}"}}"#))
    );
    assert!(ran.code == 2 && ran.err.contains("<stdin>:4: invalid"));
    assert_eq!([TWO, STUCK].map(|puzzle| run(&["trace", puzzle], "").code), [0, 1]);
    let rejected = run(&["trace", "--rejections", "--strategy", "first-blank", STUCK], "").out;
    assert!(
        rejected
            .lines()
            .next()
            .unwrap()
            .ends_with(r#""clash":{"row":0,"col":3},"house":{"kind":"row","index":0}}"#)
    );
    let told = |puzzle: &str| {
        run(&["trace", "--format", "line", "--strategy", "first-blank", puzzle], "").out
    };
    assert!(told(INVALID).starts_with("The search cannot begin: r1c1 and r1c3"));
    let hexadecimal = told(
        &run(&["generate", "--size", "16", "--clues", "200", "--seed", "1"], "")
            .out
            .replace('G', "0"),
    );
    assert!(hexadecimal.contains(" 0 in ") && !hexadecimal.contains('G'));
    let endless =
        run(&["trace", "--timeout", "0.01", "--strategy", "first-blank", &".".repeat(625)], "");
    assert!(endless.code == 1 && endless.out.ends_with("{\"action\":\"unknown\"}\n"));
}
