//! Rules that stand apart from their grid: under the key or the header `rules`, or in an option.

use rustc_hash::FxHashSet;
use serde_json::Value;

use super::node::whole;
use super::{Added, excerpt, line};
use crate::grid::rules::{Kind, Rule, RuleError, Rules};
use crate::grid::{AsPuzzle, Cell};
use crate::text::build::{Built, Entry};
use crate::text::{ReadError, field, names};

/// What files list as the rules of a plain puzzle.
const PLAIN: &[&str] = &[
    "basic", "block", "box", "boxes", "classic", "col", "column", "default", "false", "no",
    "normal", "plain", "regular", "row", "standard", "sudoku", "vanilla",
];

/// Reads rules with commas or `~` between them, each a name or a whole notation, as in
/// `diagonal,killer=3:r1c1-r1c2`.
pub fn parse_rules(list: &str) -> Result<Vec<Rule>, RuleError> {
    items(list).map(line::rule).collect()
}

fn items(list: &str) -> impl Iterator<Item = &str> + Clone {
    list.split([',', '~']).map(str::trim).filter(|item| !item.is_empty())
}

/// A rule as JSON: its notation, or an object with `rule`, and perhaps `value` and `cells`.
pub(crate) fn rule_of_json(value: &Value) -> Result<Rule, RuleError> {
    if let Some(text) = value.as_str() {
        return line::rule(text.strip_prefix('~').unwrap_or(text));
    }
    let (Some(members), Some(name)) = (value.as_object(), value["rule"].as_str()) else {
        let flaw = "a rule is a string, or an object with its name under \"rule\"";
        return Err(RuleError::Malformed(excerpt(&value.to_string()), flaw.into()));
    };
    Kind::named(name).ok_or_else(|| RuleError::Unknown(excerpt(name)))?;
    let flaw = |part: &Value, wanted: &str| {
        let flaw = format!("{} is not {wanted}", excerpt(&part.to_string()));
        RuleError::Malformed(name.to_owned(), flaw)
    };
    if let Some(key) = members.keys().find(|key| !matches!(&key[..], "rule" | "value" | "cells")) {
        return Err(flaw(&key.as_str().into(), "one of its keys: rule, value and cells"));
    }
    let cell = |cell: &Value| {
        let index = |key| Some(usize::from(u16::try_from(whole(&cell[key])?).ok()?));
        let place = || Some(Cell::new(index("row")?, index("col")?));
        cell.as_str().map_or_else(place, Cell::parse).ok_or_else(|| flaw(cell, "a cell"))
    };
    let cells = match &value["cells"] {
        Value::Null => Vec::new(),
        Value::Array(cells) => cells.iter().map(cell).collect::<Result<_, _>>()?,
        other => return Err(flaw(other, "a list of cells")),
    };
    match &value["value"] {
        Value::Null => Rule::new(name, [], cells),
        Value::String(text) => Rule::spelt(name, text, cells),
        Value::Array(values) => {
            let number = |it: &Value| whole(it).ok_or_else(|| flaw(it, "a value"));
            Rule::new(name, values.iter().map(number).collect::<Result<Vec<_>, _>>()?, cells)
        }
        other => Rule::spelt(
            name,
            &whole(other).ok_or_else(|| flaw(other, "a value"))?.to_string(),
            cells,
        ),
    }
}

pub(in crate::text) fn is_rules_key(key: &str) -> bool {
    key.eq_ignore_ascii_case("rules")
}

/// What stands under `rules` in a file, where that is rules. Files have prose there too.
pub(in crate::text) struct Listed(Result<Added, ReadError>);

impl Listed {
    pub fn of_text(text: &str) -> Option<Listed> {
        Listed::of_items(&Vec::from_iter(items(text).map(|item| field::trim(item).into())))
    }

    pub fn of_json(json: &str) -> Option<Listed> {
        match serde_json::from_str(json).ok()? {
            Value::String(text) => Listed::of_text(&text),
            Value::Array(items) => Listed::of_items(&items),
            _ => None,
        }
    }

    fn of_items(items: &[Value]) -> Option<Listed> {
        let is_prose = |text: &str| {
            !line::starts_with_rule(text.trim_start_matches('~'))
                && (text.contains(' ')
                    || !text.starts_with(|it: char| it.is_alphabetic() || it == '~'))
        };
        let is_known = |item: &Value| item.as_str().is_none_or(line::starts_with_rule);
        if !items.iter().any(is_known) && items.iter().filter_map(Value::as_str).any(is_prose) {
            return None;
        }
        let is_plain = |text: &str| names::is_in(text, PLAIN) || names::is_missing(text);
        let rule = |item: &Value| {
            rule_of_json(item).map_err(|error| match (item.as_str(), &error) {
                // Only the kind of the puzzle, or another program's way to write a rule.
                (Some(name), RuleError::Malformed(..)) if !name.contains(['=', ':']) => {
                    ReadError::Variant(excerpt(name))
                }
                (None, _) if item["rule"].is_null() => ReadError::Variant("rules".into()),
                _ => error.into(),
            })
        };
        let rules = items.iter().filter(|item| !item.as_str().is_some_and(is_plain));
        let rules = rules.take(Rules::MAX_RULES + 1).map(rule).collect::<Result<_, _>>();
        Some(Listed(rules.map(Added::new)))
    }

    /// The name of each rule, or of the one that cannot be read.
    pub fn names(&self) -> Vec<String> {
        match &self.0 {
            Ok(added) => added.list().iter().map(|rule| rule.name().to_owned()).collect(),
            Err(ReadError::Variant(name)) => vec![name.clone()],
            Err(_) => vec!["rules".to_owned()],
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.as_ref().is_ok_and(|added| added.list().is_empty())
    }

    /// Lays the rules on a bare grid. A puzzle that has rules already must have just these. `again`
    /// reads a grid that could not be a plain puzzle, as that of a variant.
    pub fn lay(&mut self, entry: &mut Entry, again: impl FnOnce() -> Option<Built>) {
        if self.is_empty() {
            return;
        }
        let start =
            entry.built.clone().or_else(|error| again().filter(Result::is_ok).ok_or(error)?);
        let built = start.and_then(|(puzzle, symbols)| {
            let added = self.0.as_mut().map_err(|error| error.clone())?;
            let Some(own) = puzzle.as_puzzle().rules() else {
                return Ok((added.on(&puzzle)?, symbols));
            };
            let listed = added.laid(own.shape())?;
            match stray(own, listed).or_else(|| stray(listed, own)) {
                Some(rule) => Err(ReadError::Disagree(rule)),
                None => Ok((puzzle, symbols)),
            }
        });
        *entry = Entry { built, is_full: false };
    }
}

/// A rule of one list that the other lacks.
fn stray(rules: &Rules, others: &Rules) -> Option<String> {
    let others = FxHashSet::from_iter(others.list());
    rules.list().iter().find(|rule| !others.contains(rule)).map(Rule::label)
}
