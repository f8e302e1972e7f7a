//! The formats of variant puzzles: ours, those of other programs, and the rules of the options.

#[path = "../common/mod.rs"]
mod common;
mod damage;
mod editors;
mod iss;
mod one_line;
mod options;
mod own;
mod samples;

use ninefold::text::{Options, Reader};
use ninefold::{Puzzle, Refusal};

const BLANK_4: &str = "................";

fn read_with(text: &str, options: Options) -> Vec<Result<Puzzle, ninefold::Fault>> {
    let records = Reader::with_options(text.as_bytes(), options).map(Result::unwrap);
    records.map(|record| record.puzzle.map_err(|error| error.fault())).collect()
}

/// Each record as a line, or as its verdict and its cause.
fn lines_with(text: &str, options: Options) -> Vec<String> {
    let show = |record: Result<Puzzle, ninefold::Fault>| match record {
        Ok(puzzle) => puzzle.to_string(),
        Err(fault) => format!("{}: {fault}", fault.verdict.unwrap()),
    };
    read_with(text, options).into_iter().map(show).collect()
}

fn lines(text: &str) -> Vec<String> {
    lines_with(text, Options::default())
}

/// The rules of the one puzzle in some text.
#[track_caller]
fn rules(text: &str) -> String {
    let line = text.parse::<Puzzle>().unwrap_or_else(|error| panic!("{error}\n{text}")).to_string();
    line.split_once('~').unwrap_or_default().1.to_owned()
}

#[track_caller]
fn assert_refused(text: &str, verdict: &str, cause: &str) {
    let lines = lines(text);
    let is_refused = matches!(&lines[..], [it] if it.starts_with(verdict) && it.contains(cause));
    assert!(is_refused, "{text:.300}\n{lines:?}");
}

/// A puzzle reads the same wherever it stands, and keeps its neighbours in their places.
#[track_caller]
fn assert_stands_anywhere(word: &str, line: &str) {
    let (classic, solution) = (common::PROPER, common::SOLUTION);
    assert_eq!(word.parse::<Puzzle>().unwrap().to_string(), line);
    for text in [
        format!("{word}\n{classic}\n{word}"),
        format!("a #1\t{word}\tunique\t{solution}\nb\t{classic}\t-\t-\nc, d\t{word}\tmultiple\t-"),
        format!("b\t{word}\t-\nc\t{classic}\t-\nd\t{word}\t-"),
        format!("7 {word} unique\n{classic}\nPuzzle: {word} # a remark"),
        format!("id,puzzle,note\n1,\"{word}\",x\n2,{classic},y\n3,\"{word}\",z"),
        format!("1,{word},easy\n2,{classic},easy\n3,\"{word}\",hard"),
        serde_json::json!([word, classic, { "id": 3, "puzzle": word }]).to_string(),
    ] {
        assert_eq!(lines(&text), [line, classic, line], "{text}");
    }
}
