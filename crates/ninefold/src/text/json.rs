//! Puzzles in JSON: matrices, flat lists or strings, at any depth in lists and objects.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use super::build::{self, Built};
use super::document::Places;
use super::lines::Lines;
use super::scan::{self, Token};
use super::{Column, Options, ReadError, fields};
use crate::grid::{Grid, Puzzle, Shape};

/// Reads a document. Returns `false` if it is better read as plain rows.
pub(super) fn read(places: &mut Places<'_>, lines: &mut Lines) -> bool {
    let text = places.text;
    let mut found = Vec::new();
    for value in serde_json::Deserializer::from_str(text).into_iter::<&RawValue>() {
        match value {
            Ok(value) if cells(value).is_some_and(|cells| cells.len() <= Shape::MAX_SIZE) => {
                return false;
            }
            Ok(value) if walk(value, &lines.options, &mut found) => {}
            Ok(value) => found.push((value.get(), Err(absent(&lines.options)))),
            Err(_)
                if !text.contains('{')
                    && text.lines().any(|line| scan::scan(line).tokens.len() >= 4) =>
            {
                return false;
            }
            Err(error) => {
                let line = text
                    .split_inclusive('\n')
                    .nth(error.line().saturating_sub(1))
                    .filter(|_| !error.is_eof());
                let cause = error.to_string();
                let cause = cause.split(" at line ").next().unwrap_or_default().to_owned();
                found.push((line.unwrap_or(text), Err(ReadError::Syntax("JSON", cause))));
                break;
            }
        }
    }
    lines.end();
    for (place, built) in found {
        lines.out.push(places.line_at(place.as_ptr().addr() - text.as_ptr().addr()), built);
    }
    true
}

fn absent(options: &Options) -> ReadError {
    match &options.column {
        Some(Column::Name(name)) => ReadError::NoColumn(format!("{name:?}")),
        _ => ReadError::Missing,
    }
}

/// Each puzzle, and the text that it came from.
type Found<'a> = Vec<(&'a str, Built)>;

/// Adds the puzzles in `value`, and says whether there were any.
fn walk<'a>(value: &'a RawValue, options: &Options, found: &mut Found<'a>) -> bool {
    let before = found.len();
    if let Some(built) = puzzle(value, options) {
        found.push((value.get(), built));
    } else if let Some(items) = list(value) {
        // In a list of puzzles, an item that is not one keeps its place.
        let mut any = false;
        for item in items {
            let has_puzzle = walk(item, options, found);
            any |= has_puzzle;
            if !has_puzzle {
                let built = string(item)
                    .map_or(Err(ReadError::Missing), |text| fields::parse(&text, options));
                found.push((item.get(), built));
            }
        }
        found.truncate(if any { found.len() } else { before });
        drop_solution(found, before);
    } else if value.get().starts_with('{')
        && let Ok(members) = serde_json::from_str::<BTreeMap<String, &RawValue>>(value.get())
    {
        let mut members = Vec::from_iter(members);
        members.sort_by_key(|(_, member)| member.get().as_ptr());
        walk_object(&members, options, found);
    }
    found.len() > before
}

fn walk_object<'a>(members: &[(String, &'a RawValue)], options: &Options, found: &mut Found<'a>) {
    let asked = match &options.column {
        Some(Column::Name(name)) => Some(name),
        _ => None,
    };
    let is_named = |key: &str| {
        asked.map_or_else(|| fields::names_puzzle(key), |name| key.eq_ignore_ascii_case(name))
    };
    let named = members.iter().find(|(key, _)| is_named(key)).map(|&(_, member)| member);
    if named.is_some_and(|member| walk(member, options, found)) {
        return;
    }
    let before = found.len();
    for (key, member) in members {
        if !fields::names_solution(key) && (asked.is_none() || puzzle(member, options).is_none()) {
            walk(member, options, found);
        }
    }
    drop_solution(found, before);
    if let Some(member) = named.filter(|_| found.len() == before) {
        found.push((member.get(), fields::parse(&string(member).unwrap_or_default(), options)));
    }
}

/// Where a list or an object held just a puzzle and its solution, keeps only the puzzle.
fn drop_solution(found: &mut Found<'_>, before: usize) {
    let [(_, Ok((Puzzle::Clues(a), _))), (_, Ok((Puzzle::Clues(b), _)))] = &found[before..] else {
        return;
    };
    let solves = |full: &Grid, puzzle: &Grid| {
        !full.values().contains(&0)
            && full != puzzle
            && puzzle.givens().all(|(cell, digit)| full.get(cell) == Some(digit))
    };
    if let Some(place) = [solves(a, b), solves(b, a)].iter().position(|&solves| solves) {
        drop(found.remove(before + place));
    }
}

/// The puzzle, if `value` is meant to be one.
fn puzzle(value: &RawValue, options: &Options) -> Option<Built> {
    if let Some(text) = string(value) {
        let tokens = scan::scan(&text).tokens;
        let is_spread = tokens.len() >= 80 && scan::resembles_cells(&tokens);
        return (is_spread || fields::choose(&[&text]).is_some())
            .then(|| fields::parse(&text, options));
    }
    if let Some(tokens) = cells(value) {
        return (tokens.len() == 16 || tokens.len() > 32)
            .then(|| build::from_line(&tokens, None, options));
    }
    let items = list(value).filter(|items| (3..=4 * Shape::MAX_SIZE).contains(&items.len()))?;
    let row = |item: &&RawValue| {
        cells(item).or_else(|| {
            Some(scan::scan(&string(item)?).tokens).filter(|tokens| scan::resembles_cells(tokens))
        })
    };
    let rows: Vec<_> = items.iter().map(row).collect::<Option<_>>()?;
    let mut widths: Vec<_> = rows.iter().map(Vec::len).collect();
    widths.sort_unstable();
    let size = widths[widths.len() / 2];
    // Otherwise each item is a whole puzzle, or the list is something else altogether.
    let rows: Vec<_> = rows.iter().map(Vec::as_slice).collect();
    let is_square = size >= 4 && size.abs_diff(rows.len()) <= size / 3;
    let are_puzzles = match size {
        16 => scan::are_small_puzzles(&rows),
        _ => build::size_of_count(size).is_some(),
    };
    (is_square && !are_puzzles).then(|| build::from_rows(&rows, size, None, options))
}

fn string(value: &RawValue) -> Option<String> {
    value.get().starts_with('"').then(|| serde_json::from_str(value.get()).ok())?
}

fn list(value: &RawValue) -> Option<Vec<&RawValue>> {
    value.get().starts_with('[').then(|| serde_json::from_str(value.get()).ok())?
}

/// The cells of a list of numbers, nulls and short strings.
fn cells(value: &RawValue) -> Option<Vec<Token>> {
    let cell = |item: &RawValue| match item.get().as_bytes().first()? {
        b'[' | b'{' => None,
        b'"' => Token::of_field(item.get().trim_matches('"').trim()),
        // A number that is no digit is a stray cell, and is reported by its first character.
        &first => Token::of_field(item.get()).or(Some(Token::Char(
            if first.is_ascii_digit() || first == b'-' { '?' } else { first.into() },
        ))),
    };
    list(value)?.into_iter().map(cell).collect()
}
