//! `rate`, `hint` and `explain`.

mod common;

use common::*;
use serde_json::{Value, json};

const X_WING: &str =
    "........6....9.35.6.7...4..41..85..........2...8..2.752....1......3....19...4.6..";
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

#[test]
fn rate_keeps_a_line_for_every_record() {
    let ran = run(&["rate"], lines(&[PROPER, TWO, "3..1.1......2..3", INVALID]));
    assert_eq!(
        ran.out,
        lines(&[&format!("{PROPER} 1.2/1.2/1.2 easy"), "multiple", "unsupported", "invalid"])
    );
    assert!(ran.err.contains("<stdin>:3: unsupported: Sudoku Explainer's scale is for 9×9"));
    assert_eq!(ran.code, 2);
    assert_eq!(run(&["rate", EMPTY], "").code, 1);
    let late = run(&["rate", "--timeout", "0.000001", ESCARGOT], "");
    assert_eq!((&*late.out, late.code), ("unknown\n", 1));
}

#[test]
fn rate_filters() {
    let input = lines(&[PROPER, X_WING, TWO, ESCARGOT]);
    for filter in [["--difficulty", "HARD"], ["--rating", "3-4.5"], ["--needs", "X-Wing"]] {
        let ran = run(
            &[&["rate", "--rating", "-6"][..usize::from(filter[0] == "--needs") * 2 + 1], &filter]
                .concat(),
            &input,
        );
        assert_eq!((ran.out.lines().count(), &ran.out[..81], ran.code), (1, X_WING, 1));
    }
    assert!(
        run(&["rate", "--format", "grid", "--difficulty", "hard"], &input).out.starts_with('+')
    );
    let refused = run(&["rate", "--rating", "6.3-6.4"], &input);
    assert_eq!((refused.code, refused.err.contains("6.2 and 6.5")), (2, true));
}

#[test]
fn every_csv_row_has_every_column() {
    for command in ["rate", "hint", "explain"] {
        let ran = run(&[command, "--format", "csv"], lines(&[X_WING, TWO, SOLUTION, &PROPER[1..]]));
        let columns = |row: &str| {
            row.split('"').step_by(2).map(|part| part.matches(',').count()).sum::<usize>()
        };
        let header = columns(ran.out.lines().next().unwrap());
        assert!(
            ran.out.lines().count() >= 5 && ran.out.lines().all(|row| columns(row) == header),
            "{}",
            ran.out
        );
    }
}

#[test]
fn json_has_the_step_as_data() {
    let parsed = |command, puzzle| -> Value {
        serde_json::from_str(
            &run(&Vec::from_iter(format!("{command} --format json {puzzle}").split(' ')), "").out,
        )
        .unwrap()
    };
    assert_eq!(parsed("rate", X_WING)["hardest"], "x-wing");
    let hint = parsed("hint", PROPER);
    assert_eq!(hint["step"]["placements"], json!([{"row": 0, "col": 5, "digit": 8}]));
    assert_eq!(hint["step"]["houses"], json!([{"kind": "box", "index": 1}]));
    let steps = parsed("explain --ladder explainer", ESCARGOT)["steps"].take();
    let nested = steps.as_array().unwrap().iter().find(|step| step["technique"] == "nested-chains");
    let nodes = nested.unwrap()["chains"]
        .as_array()
        .unwrap()
        .iter()
        .flat_map(|it| it["nodes"].as_array().unwrap());
    assert!(
        nodes
            .into_iter()
            .any(|node| node["step"]["chains"][0]["links"][0] == json!({"from": 0, "to": 1}))
    );
}

#[test]
fn the_givens_are_read_with_the_same_symbols() {
    let mixed = "0...6..5....75..8.3.5...42..7.6.......8.......1.2.47.6......3.54..1.......2....7.";
    let refused = run(&["hint", "--givens", mixed, mixed], "");
    assert!(refused.err.ends_with("(--symbols 1-G)\n"), "{}", refused.err);
    let ran = run(&["hint", "--symbols", "1-G", "--givens", mixed, mixed], "");
    assert_eq!((ran.code, ran.err.as_str()), (0, ""));
}

#[test]
fn hint_finds_the_mistake() {
    let ran = run(&["hint", "--givens", PROPER, UNSOLVABLE, PROPER, SOLUTION], "");
    let next = "Hidden single (1.2): In box 2, 8 fits only in r1c6.";
    assert_eq!(ran.out, lines(&["Go back: r1c3 is not 1.", next, "The puzzle is solved."]));
    assert_eq!(ran.code, 1);
    let refused = run(&["hint", "--givens", TWO, PROPER], "");
    assert_eq!(refused.err, "ninefold: --givens: the puzzle has more than one solution\n");
}

#[test]
fn explain_has_a_line_for_each_step() {
    let ran = run(&["explain", PROPER, SOLUTION], "");
    let (first, second) = ran.out.split_once("\n\n").unwrap();
    assert_eq!(
        (first.lines().count(), second),
        (PROPER.matches('.').count(), "The puzzle is solved.\n")
    );
}

/// Each example is the output of `hint --format grid` for the position that it shows.
#[test]
fn the_examples_of_the_manual_are_true() {
    let page = include_str!("manual/techniques.md");
    let examples = page.split("```text\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let words = |text: &str| Vec::from_iter(text.split_whitespace().map(str::to_owned));
    assert!(examples.clone().count() > 30);
    for example in examples {
        let drawing = &example[example.find('┌').unwrap()..];
        let position = match drawing.lines().next().unwrap().chars().count() {
            // With no pencil marks, the starred digit is the one that the step places.
            31 => drawing.split('*').step_by(2).collect::<Vec<_>>().join(" . "),
            _ => drawing.to_owned(),
        };
        let ran = run(
            &["hint", "--ladder", "explainer", "--format", "grid"],
            position.replace(['*', '[', ']'], " "),
        );
        assert_eq!(words(&ran.out), words(example));
    }
}
