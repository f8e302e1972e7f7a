//! `generate` and `minimize`.

mod common;

use std::io::{BufRead, BufReader};

use common::*;

fn words(line: &str) -> Vec<&str> {
    line.split(' ').collect()
}

#[test]
fn a_run_can_be_split_and_a_drawn_seed_used_again() {
    let drawn = run(&words("generate -n 30 --difficulty medium"), "");
    let seed = words(&drawn.err)[2];
    let part =
        |more: &str| run(&words(&format!("generate --difficulty medium --seed {seed} {more}")), "");
    assert_eq!(part("-n 11 --threads 1").out + &part("-n 19 --start 11").out, drawn.out);
    assert_eq!((&*part("-n 0").out, &*part("-n 1").err), ("", ""));
}

#[test]
fn every_format_reads_back() {
    let puzzles = run(&words("generate -n 3 --seed 1"), "").out;
    for format in ["line", "csv", "json", "grid"] {
        let order =
            format!("generate -n 3 --seed 1 --with-solution --with-rating --format {format}");
        let made = run(&words(&order), "");
        assert_eq!(run(&["convert"], made.out).out, puzzles, "{format}");
    }
    let full = run(&words("generate --full --box 3x2 --seed 1"), "").out;
    assert!(full.starts_with("3x2:") && !full.contains('.'));
}

#[test]
fn an_order_is_refused_or_cut_short_with_the_reason() {
    for (order, reason) in [
        ("--clues 16", "fewer than 17 clues"),
        ("--rating 1.9", "the nearest are 1.7 and 2.0"),
        ("--size 16 --difficulty hard", "only 9×9"),
        ("--difficulty easy --needs x-wing", "at least 3.2"),
        ("--size 4 --clues 4 --symmetry dihedral", "at least 8 clues"),
        ("--clues 77 --difficulty diabolical", "77 clues or more is too easy"),
        ("--clues 30-20", "the lower end comes first"),
    ] {
        let ran = run(&words(&format!("generate {order}")), "");
        assert!(ran.code == 2 && ran.out.is_empty() && ran.err.contains(reason), "{}", ran.err);
    }
    let rare = run(&words("generate -n 5 --clues 17 --timeout 0.05 --seed 3"), "");
    assert!(
        rare.code == 1
            && rare.err.contains("after 0 of 5 puzzles; for the rest, use --seed 3 --start 0 -n 5")
    );
}

#[test]
fn a_fruitless_search_says_so_and_goes_on() {
    let order = "generate --clues 17 --symmetry dihedral --seed 1 --threads 1 --timeout 60";
    let mut child = ninefold(&words(order)).spawn().unwrap();
    let said = BufReader::new(child.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let has_ended = child.try_wait().unwrap().is_some();
    child.kill().and_then(|()| child.wait()).unwrap();
    assert!(said.starts_with("ninefold: no puzzle found yet") && !has_ended, "{said}");
}

#[test]
fn a_solution_under_its_grid_is_labelled() {
    let made = run(&words("generate --size 4 --seed 1 --with-solution --format grid"), "").out;
    let (puzzle, solution) = made.split_once("\nSolution:\n").unwrap();
    assert_eq!(run(&["solve", "--format", "grid"], puzzle).out, solution);
}

#[test]
fn minimize_keeps_a_line_for_every_record() {
    let ran = run(&["minimize"], lines(&[PROPER, TWO, &"123456789".repeat(81)]));
    let out = Vec::from_iter(ran.out.lines());
    assert_eq!(out[1..], ["multiple", "unsupported"]);
    assert!(out[0].matches('.').count() > PROPER.matches('.').count());
    assert_eq!(run(&["solve", out[0]], "").out, lines(&[SOLUTION]));
}
