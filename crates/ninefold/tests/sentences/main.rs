//! Each explanation is read as a player would read it: from its words and the position alone.

#[path = "../common/mod.rs"]
mod common;

mod chains;
mod patterns;
mod position;
mod words;

use std::collections::BTreeSet;

use common::*;
use ninefold::logic::Filter;
use ninefold::*;

use crate::position::{Marks, Reading};
use crate::words::Words;

/// Checks the words of every step, and returns the forms of argument that they took.
fn audit(puzzle: &impl AsPuzzle) -> BTreeSet<&'static str> {
    let solution = solve(puzzle).unwrap();
    let (mut steps, mut forms) = (Solver::new().steps(puzzle).unwrap(), BTreeSet::new());
    loop {
        let position = steps.position();
        let Some(step) = steps.next().transpose().unwrap() else { return forms };
        let text = step.to_string();
        assert_eq!(format!("{step:#}").replace('\n', " "), text);
        let context = format!("{}: {text}", puzzle.as_puzzle());
        let mut reading = Reading {
            words: &mut Words::new(&text, &context),
            live: &position::live(&position),
            struck: Marks::new(),
            solution: Some(&solution),
            forms: &mut forms,
        };
        let gone = reading.step();
        let own = |it: Candidate| (9 * it.cell.row + it.cell.col, usize::from(it.digit.get()));
        let expected = match step.placement() {
            Some(placed) => reading.settled(own(placed)),
            None => Marks::from_iter(step.eliminations().into_iter().map(own)),
        };
        reading.words.check(gone == expected && reading.words.is_done(), "it is not this step");
    }
}

#[test]
fn every_sentence_is_true_and_every_removal_follows() {
    let rated = include_str!("../data/rated.txt").lines().filter(|line| !line.starts_with('#'));
    let mut puzzles = Vec::from_iter(rated.map(|line| grid(&line[..81])));
    let needing = |technique| Filter::default().needing(technique);
    for (difficulty, count) in [
        (needing(Technique::UniqueRectangle), 200),
        (needing(Technique::Bug), 100),
        (Band::Diabolical.into(), 100),
    ] {
        puzzles.extend(generate(&Order { difficulty, ..Order::default() }, 1, count).unwrap());
    }
    let forms = Vec::from_iter(BTreeSet::from_iter(puzzles.iter().flat_map(audit)));
    assert_eq!(
        forms.join(", "),
        "aligned, cases of a cell, cases of a house, contradiction, cycle, direct, either, fish, \
         full house, grave, grave 1, grave 2, grave 3, grave 4, hidden, hidden single, intersection, \
         loop, loop 1, loop 2, loop 3 hidden, loop 3 naked, loop 4, naked, naked single, nested, \
         nested cycle, refutation, wing"
    );
}

#[test]
fn a_cycle_names_what_each_removed_candidate_sees() {
    let puzzle =
        ".....42.74.2..3......65....3...7...991...5....57....1..6..8...4.4.2.....7......3.";
    let step = Solver::new().steps(&grid(puzzle)).unwrap().nth(26).unwrap().unwrap().to_string();
    assert!(step.contains("r4c3 or r6c1 is 6, and r5c3 sees both."), "{step}");
}
