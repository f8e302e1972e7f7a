//! What the commands print, and how they exit.

mod common;

use std::io::{BufRead, BufReader, Write};

use common::*;

#[test]
fn each_command_gives_a_record_for_each_puzzle() {
    let input = lines(&[PROPER, TWO, UNSOLVABLE, INVALID]);
    for (args, expected, code) in [
        (&["solve"][..], [SOLUTION, "multiple", "unsolvable", "invalid"], 1),
        (&["check"], ["unique", "multiple", "unsolvable", "invalid"], 1),
        (&["count"], ["1", "2", "0", "0"], 0),
        (&["count", "--limit", "2"], ["1", "2+", "0", "0"], 0),
        (&["count", "--limit", "0"], ["1", "2", "0", "0"], 0),
        (&["convert"], [PROPER, TWO, UNSOLVABLE, INVALID], 0),
    ] {
        let ran = run(args, &input);
        assert_eq!((ran.out, ran.code), (lines(&expected), code), "{args:?}");
    }
    assert_eq!(run(&["count", EMPTY], "").out, "1000000+\n");
}

#[test]
fn first_and_all_accept_several_solutions() {
    let all = run(&["solve", "--all"], lines(&[PROPER, TWO]));
    let printed: Vec<_> = all.out.lines().collect();
    assert_eq!((all.code, printed.len(), &printed[..2]), (0, 4, &[SOLUTION, ""][..]));
    assert!(printed[2] != printed[3] && printed[2..].contains(&SOLUTION));
    let first = run(&["solve", "--first", TWO], "");
    assert!(first.code == 0 && printed[2..].contains(&first.out.trim()));
    let limited = run(&["solve", "--all", "--limit", "5000", EMPTY, UNSOLVABLE], "");
    assert_eq!((limited.code, limited.out.lines().count()), (1, 5002));
    assert!(limited.out.ends_with("\n\nunsolvable\n"));
}

#[test]
fn a_bad_record_costs_only_itself() {
    let (stray, wrong) = (PROPER.replacen('7', "?", 1), SOLUTION.replacen("53", "35", 1));
    let ran = run(&["solve"], lines(&[&PROPER[1..], PROPER, &stray, "multiple", &wrong, SOLUTION]));
    assert_eq!(
        ran.out,
        lines(&["unreadable", SOLUTION, "unreadable", "unreadable", "invalid", SOLUTION])
    );
    assert_eq!(ran.code, 2);
    let messages: Vec<_> = ran.err.lines().collect();
    assert!(
        messages[0].starts_with("ninefold: <stdin>:1: unreadable: ") && messages[0].contains("80")
    );
    assert!(
        messages[1].starts_with("ninefold: <stdin>:3: unreadable: ") && messages[1].contains("'?'")
    );
    assert!(messages[2].contains("the verdict \"multiple\""));
    assert_eq!(messages[3], "ninefold: <stdin>:5: invalid: r1c2 and r4c2 both hold 5 in column 2");
}

#[test]
fn messages_end_in_a_count() {
    let ran = run(&["check"], lines(&[TWO, INVALID, PROPER]).repeat(15));
    assert_eq!(ran.err.lines().count(), 21);
    let closing =
        "ninefold: 10 more not shown; 30 of 45 records were bad: 15 multiple, 15 invalid\n";
    assert!(ran.err.ends_with(closing), "{}", ran.err);
}

#[test]
fn csv_and_json_have_their_fields() {
    let input = lines(&[PROPER, INVALID, "unknown"]);
    let csv = format!(
        "puzzle,solution,verdict\n{PROPER},{SOLUTION},unique\n{INVALID},,invalid\nunreadable,,unreadable\n"
    );
    assert_eq!(run(&["solve", "--format", "csv"], &input).out, csv);
    let csv = format!(
        "puzzle,count,complete,verdict\n{PROPER},1,true,\n{INVALID},0,true,\nunreadable,,,unreadable\n"
    );
    assert_eq!(run(&["count", "--format", "csv"], &input).out, csv);
    let json = run(&["solve", "--format", "json"], &input).out;
    let objects: Vec<serde_json::Value> = json.lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!(
        objects[0],
        serde_json::json!({"puzzle": PROPER, "solution": SOLUTION, "verdict": "unique"})
    );
    assert_eq!(objects[1]["cause"], "r1c1 and r1c3 both hold 5 in row 1");
    assert!(objects[2]["puzzle"].is_null() && objects[2]["verdict"] == "unreadable");
}

#[test]
fn the_bytes_do_not_depend_on_threads_or_instruction_set() {
    let kinds = [PROPER, TWO, EMPTY, UNSOLVABLE, PROPER, &PROPER[2..], INVALID];
    let verdicts =
        [SOLUTION, "multiple", "multiple", "unsolvable", SOLUTION, "unreadable", "invalid"];
    let (input, expected) = (lines(&kinds).repeat(3000), lines(&verdicts).repeat(3000));
    let messages = run(&["solve"], &input).err;
    for isa in ninefold::InstructionSet::available() {
        let capped = |args: &[&str]| feed(ninefold(args).env("NINEFOLD_SIMD", isa.name()), &input);
        assert!(capped(&["--version"]).out.ends_with(&format!("({isa})\n")));
        for threads in ["1", "5"] {
            let ran = capped(&["solve", "--threads", threads]);
            assert!(ran.out == expected && ran.err == messages, "{isa} on {threads} threads");
        }
    }
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let mut child = ninefold(&["solve"]).spawn().unwrap();
    let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let mut answers = BufReader::new(stdout).lines();
    for (puzzle, answer) in [(PROPER, SOLUTION), (TWO, "multiple")].repeat(50) {
        writeln!(stdin, "{puzzle}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(stdin);
    assert_eq!(child.wait().unwrap().code(), Some(1));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = ninefold(&["solve", "--all", EMPTY]).spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((first.len(), output.status.code(), output.stderr.len()), (81, Some(0), 0));
}

#[test]
fn a_slow_reader_does_not_use_up_the_timeout() {
    let runs = [
        vec!["solve", "--all", "--limit", "30000", "--timeout", "2", EMPTY],
        vec!["trace", "--strategy", "first-blank", "--timeout", "2", PROPER],
    ];
    // Each writes far more than a pipe holds.
    let children = runs.map(|args| ninefold(&args).spawn().unwrap());
    std::thread::sleep(std::time::Duration::from_secs(3));
    for ran in children.map(|child| child.wait_with_output().unwrap()) {
        assert!(ran.status.success() && ran.stdout.len() > 1 << 18, "{:?}", ran.status);
    }
}

#[test]
fn a_timeout_gives_unknown() {
    let ran = run(&["count", "--limit", "0", "--timeout", "0.05", EMPTY, PROPER], "");
    assert_eq!((&*ran.out, ran.code), ("unknown\n1\n", 1));
}

#[test]
fn wrong_usage_exits_with_2_and_names_the_cause() {
    for (args, cause) in [
        (&["solve"][..], "no puzzle"),
        (&["solve", "missing.txt"], "missing.txt"),
        (&["solve", "."], "is a folder"),
        (&["solve", "--first", "--all"], "cannot be used with"),
        (&["solve", "--limit", "3"], "--all"),
        (&["solve", "--timeout", "-1"], "seconds above 0"),
        (&["solve", "--timeout", "nan"], "seconds above 0"),
    ] {
        let ran = run(args, "");
        assert!(
            ran.code == 2 && ran.out.is_empty() && ran.err.contains(cause),
            "{args:?}: {}",
            ran.err
        );
    }
    let ran = feed(ninefold(&["solve", PROPER]).env("NINEFOLD_SIMD", "avx3"), "");
    assert!(ran.code == 2 && ran.err.contains("NINEFOLD_SIMD"));
}

#[test]
fn help_has_examples_and_completions_know_the_flags() {
    for command in ["solve", "check", "count", "convert", "completions"] {
        assert!(run(&[command, "--help"], "").out.contains("Examples:"));
    }
    assert!(run(&["completions", "bash"], "").out.contains("--timeout"));
}

#[test]
fn every_format_reads_back() {
    let marks = format!("12.......{}", "123456789".repeat(80));
    let from_zero = format!("0F{}", ".".repeat(254));
    let input = lines(&[
        PROPER,
        "3..1.1....1.2..3",
        "multiple",
        &format!("3x2:12{}", ".".repeat(34)),
        &marks,
        &from_zero,
    ]);
    for format in ["line", "grid", "csv", "json"] {
        let written = run(&["convert", "--format", format], &input).out;
        assert_eq!(
            run(&["convert"], written).out,
            input.replace("multiple", "unreadable"),
            "{format}"
        );
    }
}

#[test]
fn a_conflict_names_the_box_that_would_fit() {
    let puzzle = format!("1.......1{}", ".".repeat(27));
    let usual = run(&["check", &puzzle], "");
    assert!(
        usual.out == "invalid\n"
            && usual.err.contains("in box 1; the givens fit boxes of 3x2 (--box 3x2)")
    );
    assert!(run(&["solve", "--first", "--box", "3x2", &puzzle], "").out.starts_with("3x2:1"));
    assert_eq!(run(&["check", "--size", "9", &puzzle], "").out, "unreadable\n");
}

#[test]
fn every_input_counts() {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in [
        ("good", PROPER.as_bytes()),
        ("notes", b"no puzzle here"),
        ("more.gz", b"\x1f\x8b\x08\x00\n53"),
    ] {
        std::fs::write(folder.path().join(name), bytes).unwrap();
    }
    for command in
        [&["check"][..], &["check", "--format", "csv"], &["trace"], &["print", "-o", "book.pdf"]]
    {
        for (bad, cause) in
            [("notes", "notes: there is no puzzle"), ("more.gz", "a compressed file")]
        {
            let ran = feed(ninefold(command).args([bad, "good"]).current_dir(&folder), "");
            assert!(
                ran.code == 2 && ran.err.contains(cause) && ran.err.lines().count() == 1,
                "{}",
                ran.err
            );
            assert_eq!(ran.out.matches("puzzle,").count(), usize::from(command.contains(&"csv")));
        }
    }
    assert_eq!(
        feed(ninefold(&["check", "good", "notes", "good"]).current_dir(&folder), "").out,
        "unique\nunique\n"
    );
}
