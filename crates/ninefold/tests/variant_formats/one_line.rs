//! The two killers on a line, and the jigsaw.

use ninefold::{AsPuzzle, Puzzle, Shape};

use crate::common::{self, PROPER, SOLUTION};
use crate::*;

/// Each row is three cages of three cells, with a total of 15.
pub fn sumocue() -> String {
    format!("3x3::k:{}", String::from_iter((0..81).map(|cell| format!("{}:", 15 * 256 + cell / 3))))
}

/// Every kind of pointer, with one at either end.
pub fn pointers() -> String {
    format!(">A.vj,0<<^'BC^DE`<{}", "F<<".repeat(21))
}

pub const JIGSAW: &str = "1......2........1112312233423444";

#[test]
fn sumocue_killers_are_read() {
    let cage = |n: usize| {
        format!(
            "~killer=15:r{0}c{1}-r{0}c{2}-r{0}c{3}",
            n / 3 + 1,
            n % 3 * 3 + 1,
            n % 3 * 3 + 2,
            n % 3 * 3 + 3
        )
    };
    let (word, line) = (sumocue(), ".".repeat(81) + &String::from_iter((0..27).map(cage)));
    assert_stands_anywhere(&word, &line);
    assert_stands_anywhere(word.trim_end_matches(':'), &line);
    assert!(rules(&word.replace("::k", ":d:k")).starts_with("diagonal~killer"));
    assert!(rules(&word.replace("3840", "0000")).starts_with("killer=15:r1c4"));
    assert_refused(&word[..200], "unreadable", "cells, not 81");
    assert_refused(&word[..word.len() - 2], "unreadable", "cut short");
    assert_refused(&word.replacen("3840", "4096", 1), "unreadable", "two totals");
}

#[test]
fn pointer_killers_are_read() {
    let word = pointers();
    let line = word.parse::<Puzzle>().unwrap().to_string();
    for cage in [
        "=10:r1c1-r1c2-r2c1~",
        "=45:r1c5-r1c6-r2c5~",
        "~killer:r1c7-r1c8-r1c9-r2c8-r2c9~",
        "=12:r1c3-r1c4-r2c2-r2c4~",
    ] {
        assert!(line.contains(cage), "{cage} {line}");
    }
    assert_stands_anywhere(&word, &line);
    let slanted = format!("ABCDEFGH9{}", "9````````".repeat(8));
    assert_stands_anywhere(&slanted, &slanted.parse::<Puzzle>().unwrap().to_string());
    assert_refused(&word[1..], "unreadable", "characters, not 81");
    assert_refused(&word.replacen('>', "^", 1), "unreadable", "r1c1 points off the grid");
    assert_refused(&word.replacen('A', "<", 1), "unreadable", "circle");
    assert_refused(&word.replacen('A', "z", 1), "unreadable", "'z'");
}

#[test]
fn jigsaw_lines_are_read() {
    let line = "1......2........~jigsaw=1112312233423444";
    assert_stands_anywhere(JIGSAW, line);
    let columns = "ABCDEFGHIJ".repeat(10);
    assert!(lines(&format!("AJ{}{columns}", ".".repeat(98)))[0].starts_with("1A."));
    for size in [5, 9, 10] {
        let label =
            |cell: usize| char::from_digit(((cell + 1) % (size * size) / size + 1) as u32, 36);
        let labels = String::from_iter((0..size * size).filter_map(label)).to_uppercase();
        let givens = format!(".1{}", ".".repeat(size * size - 2));
        let line = format!("{givens}~jigsaw={labels}");
        for (gap, between) in [("", " "), (" ", " "), ("  ", " "), ("\t", "\t"), (",", ",")] {
            let text = format!(
                "{PROPER}{between}{SOLUTION}\n{givens}{gap}{labels}\n{givens}{gap}{labels}"
            );
            assert_eq!(lines(&text), [PROPER, &line, &line], "{text}");
        }
        assert_refused(
            &(givens + &labels.replacen('2', "1", 1)),
            "unreadable",
            "the region '1' has",
        );
    }
}

#[test]
fn no_plain_line_is_captured() {
    let mut rng = common::rng(13);
    for size in [4, 6, 8, 9] {
        let shape = Shape::of_size(size).unwrap();
        for round in 0..60 {
            let solution = common::full(shape, &mut rng);
            let [puzzle, other] = [round, round / 2]
                .map(|more| common::keep(&solution, (size + more).min(size * size), &mut rng));
            let marks = Puzzle::Candidates(common::marks(&solution, &mut rng));
            let zeros = puzzle.to_string().replace('.', "0");
            let mut texts =
                vec![marks.to_string(), zeros.replacen('0', "<", 1), zeros.replace('0', "^")];
            for gap in ["", " ", "\t", ","] {
                texts.extend([&solution, &other].map(|second| format!("{puzzle}{gap}{second}")));
                texts.push(format!("{puzzle}{gap}{}", "1".repeat(size * size)));
            }
            for text in texts {
                let records = read_with(&text, Options::default());
                assert!(
                    records.iter().flatten().all(|it| it.as_puzzle().rules().is_none()),
                    "{text}"
                );
            }
        }
    }
    assert_eq!(
        lines(&format!("~Easy~\n{PROPER}\n~5 minutes\n<<<<<<<<<<>>>>>>>>>>\nMade with .Net")),
        [PROPER]
    );
}
