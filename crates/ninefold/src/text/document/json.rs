//! Puzzles in JSON: matrices, flat lists or strings, at any depth in lists and objects.
//!
//! A value is a grid, a *collection* or a *record*. In a collection, such as a list or a data frame's
//! column, each item is at least one record. In a record, such as an object or a row, the puzzle is
//! one member among others.

use std::ops::Range;

use super::values::{Member, Value};
use super::{Places, literal};
use crate::grid::Shape;
use crate::text::build::{Built, Entry, is_consistent, size_of_count};
use crate::text::field::{self, is_grid};
use crate::text::names::{self, Role};
use crate::text::scan::{self, LONGEST_ROW, Token};
use crate::text::variants::{self, Listed};
use crate::text::words::drop_companions;
use crate::text::{Column, Options, ReadError};

/// The puzzles of a document that starts on `line`; none if it is better read as plain rows.
pub(super) fn read(text: &str, line: u64, options: &Options) -> Option<Vec<(u64, Entry)>> {
    let error = match Value::all(text) {
        Ok(values) => return Walker::new(text, options).read(&values, line, |_| true),
        Err(error) => error,
    };
    let is_object = text.starts_with('{');
    let json = literal::to_json(text).or(is_object.then(String::new))?;
    let mut walker = Walker::new(&json, options);
    if let Ok(values @ [_, ..]) = Value::all(&json).as_deref() {
        return walker.read(values, line, Value::is_object);
    }
    // The items before the fault are whole, unless they are the rows of one grid.
    let items = Value(&json).items();
    let has_puzzles = walker.grid(&items).is_none() && walker.collection(&items, false);
    if !has_puzzles && !is_object && !text.contains(['"', '\'']) {
        return None;
    }
    let cause = error.to_string().split(" at line ").next().unwrap_or_default().to_owned();
    let lines_before = match error.is_eof() {
        true if has_puzzles => text.trim_end().lines().count() - 1,
        true => 0,
        false => error.line() - 1,
    };
    let mut entries = walker.entries(line);
    let at = entries.last().map_or(0, |&(last, _)| last).max(line + lines_before as u64);
    entries.push((at, ReadError::Syntax("JSON", cause).into()));
    Some(entries)
}

struct Walker<'a> {
    text: &'a str,
    options: &'a Options,
    /// Each puzzle, and the value that it came from.
    found: Vec<(Value<'a>, Entry)>,
}

impl<'a> Walker<'a> {
    fn new(text: &'a str, options: &'a Options) -> Walker<'a> {
        Walker { text, options, found: Vec::new() }
    }

    /// Reads whole values. One with no puzzle is a record if it `must_have` one.
    fn read(
        mut self,
        values: &[Value<'a>],
        line: u64,
        must_have: fn(Value<'a>) -> bool,
    ) -> Option<Vec<(u64, Entry)>> {
        for &value in values {
            if value.is_list() && value.0.len() < 256 && is_bracketed_row(value) {
                return None;
            } else if !self.walk(value, false) && must_have(value) {
                self.found.push((value, self.options.no_puzzle().into()));
            }
        }
        Some(self.entries(line)).filter(|entries| !entries.is_empty())
    }

    fn entries(self, line: u64) -> Vec<(u64, Entry)> {
        let (mut places, start) = (Places::new(self.text, line), self.text.as_ptr().addr());
        let mut line_of = |value: Value<'_>| places.line_at(value.0.as_ptr().addr() - start);
        self.found.into_iter().map(|(value, entry)| (line_of(value), entry)).collect()
    }

    /// Adds the puzzles in `value`, and says whether there were any.
    fn walk(&mut self, value: Value<'a>, is_item: bool) -> bool {
        let before = self.found.len();
        if value.is_object() {
            self.object(value, &value.members());
        } else if value.is_list() {
            let items = value.items();
            match self.grid(&items) {
                Some(entry) => self.found.push((value, entry)),
                None if is_item && is_row(&items) => self.row(value, &items),
                None => drop(self.collection(&items, false)),
            }
        } else if holds_grid(value) {
            self.add(value);
        }
        self.found.len() > before
    }

    /// Adds a value as the puzzle that it should be.
    fn add(&mut self, value: Value<'a>) {
        self.found.push((value, field::parse(field::trim(&value.text()), self.options)));
    }

    /// Adds a record for each item, if one has a puzzle or all are known to be `wanted`.
    fn collection(&mut self, items: &[Value<'a>], mut wanted: bool) -> bool {
        let before = self.found.len();
        for &item in items {
            if self.walk(item, true) {
                wanted = true;
            } else {
                self.add(item);
            }
        }
        self.found.truncate(if wanted { self.found.len() } else { before });
        // A puzzle with its solution. Any other full grid is a puzzle in its own right.
        if let [(_, first), (_, second)] = &self.found[before..] {
            let solves = |full: &Entry, puzzle: &Entry| {
                full.is_full
                    && !puzzle.is_full
                    && puzzle.givens().is_some_and(|it| full.continues(&it))
            };
            let pair = [solves(first, second), solves(second, first)];
            pair.iter().position(|&it| it).map(|place| self.found.remove(before + place));
        }
        wanted
    }

    /// A table's row, which has no names for its fields.
    fn row(&mut self, row: Value<'a>, fields: &[Value<'a>]) {
        let before = self.found.len();
        fields.iter().for_each(|&field| _ = self.walk(field, true));
        match &mut self.found[before..] {
            // The solution of a puzzle that is missing.
            [only] if only.1.is_full && fields.iter().any(|&field| is_gap(field)) => {
                *only = (row, ReadError::Missing.into());
            }
            _ => self.drop_companions(before),
        }
    }

    fn drop_companions(&mut self, start: usize) {
        if self.found.len() > start + 1 {
            let mut own = self.found.split_off(start);
            drop_companions(&mut own, |(_, entry)| entry);
            self.found.append(&mut own);
        }
    }

    fn object(&mut self, object: Value<'a>, members: &[Member<'a>]) {
        if is_foreign(members) {
            return self.found.push((object, variants::document(object.0, self.options)));
        }
        let before = self.found.len();
        let (listed, others) = take_rules(members).unzip();
        let members = others.as_deref().unwrap_or(members);
        // With a key asked for, a column of plain values is that of some other key.
        let is_other = self.asks_key() && members.iter().any(|(_, value)| value.is_scalar());
        match column(members) {
            Some(items) if !is_other => drop(self.collection(&items, false)),
            _ if self.frame(members) => {}
            _ => self.record(members),
        }
        if let Some(mut listed) = listed {
            let options = self.options;
            for (value, entry) in &mut self.found[before..] {
                listed.lay(entry, || start(*value, options));
            }
        }
        let mut mentions = Vec::new();
        add_mentions(&mut mentions, members, 2);
        if !mentions.is_empty() {
            if self.found.len() == before {
                self.add(object);
            }
            for (_, entry) in &mut self.found[before..] {
                variants::heed(entry, &mentions, self.options);
            }
        }
    }

    fn asks_key(&self) -> bool {
        matches!(self.options.column, Some(Column::Name(_)))
    }

    fn record(&mut self, members: &[Member<'a>]) {
        let named = members.iter().find(|(key, _)| self.options.is_puzzle_name(key)).map(|it| it.1);
        if named.is_some_and(|value| self.named(value)) {
            return;
        }
        let before = self.found.len();
        let mut holders =
            self.members(members, |role| !matches!(role, Some(Role::Solution | Role::State)));
        if let Some(value) = named.filter(|_| holders == 0) {
            return self.add(value);
        }
        let states = self.found.len();
        holders += self.members(members, |role| role == Some(Role::State));
        self.drop_games(before..states);
        if self.found.len() <= before + holders {
            self.drop_companions(before);
        }
    }

    /// Of the grids after these `puzzles`, which are called a state, drops those that are no new puzzle.
    fn drop_games(&mut self, puzzles: Range<usize>) {
        // Each game is compared with each puzzle, so past any player's number of them, all are kept.
        if puzzles.is_empty() || puzzles.end == self.found.len() || puzzles.len() > 2000 {
            return;
        }
        let givens =
            Vec::from_iter(self.found[puzzles.clone()].iter().filter_map(|it| it.1.givens()));
        let mut games = self.found.split_off(puzzles.end);
        games.retain(|(_, game)| {
            is_consistent(&game.built) && !givens.iter().any(|it| game.continues(it))
        });
        self.found.append(&mut games);
        self.found[puzzles.start..].sort_by_key(|(value, _)| value.0.as_ptr());
    }

    /// Adds the puzzles of the members whose role is `wanted`, and says how many had some.
    fn members(&mut self, members: &[Member<'a>], wanted: fn(Option<Role>) -> bool) -> usize {
        let holds = |(key, value): &&Member<'a>| {
            let may_hold =
                !self.asks_key() || !value.is_scalar() && self.grid(&value.items()).is_none();
            may_hold
                && (!value.is_scalar() || holds_grid(*value))
                && wanted(Role::of(key))
                && !names::is_rule(key)
                && self.walk(*value, false)
        };
        members.iter().filter(holds).count()
    }

    /// Adds what stands under the puzzle's own key. A number or a title there is no puzzle.
    fn named(&mut self, value: Value<'a>) -> bool {
        let items = match value {
            _ if is_gap(value) => vec![value],
            _ if value.is_list() => value.items(),
            _ => column(&value.members()).unwrap_or_default(),
        };
        if items.is_empty() {
            return self.walk(value, false);
        }
        match self.grid(&items).filter(|_| value.is_list()) {
            Some(entry) => self.found.push((value, entry)),
            None => return self.collection(&items, items.iter().all(|&item| is_gap(item))),
        }
        true
    }

    /// Reads a data frame that has its `columns` apart from its `data`, if this is one.
    fn frame(&mut self, members: &[Member<'a>]) -> bool {
        let member = |name| members.iter().find(|(key, _)| key == name).map(|it| it.1);
        let (Some(columns), Some(data)) = (member("columns"), member("data")) else { return false };
        let (names, rows) =
            (Vec::from_iter(columns.items().into_iter().map(Value::text)), data.items());
        if names.is_empty() || self.grid(&rows).is_some() || names.len() >= 81 {
            return self.walk(data, false);
        }
        for row in rows {
            let before = self.found.len();
            self.object(row, &Vec::from_iter(names.iter().cloned().zip(row.items())));
            if self.found.len() == before {
                self.found.push((row, self.options.no_puzzle().into()));
            }
        }
        true
    }

    /// The puzzle, if these items are meant as its cells or as its rows.
    fn grid(&self, items: &[Value<'_>]) -> Option<Entry> {
        if items.len() > Shape::MAX_SIZE.pow(3) {
            return None;
        } else if let Some(tokens) = cells(items) {
            let is_grid =
                (tokens.len() == 16 || tokens.len() > 32) && !scan::counts_up(tokens.iter());
            return is_grid.then(|| Entry::of_line(&tokens, None, self.options));
        } else if !(3..=4 * Shape::MAX_SIZE).contains(&items.len()) {
            return None;
        }
        let (mut rows, mut lost) = (Vec::with_capacity(items.len()), 0);
        for item in items {
            let row = match item.is_list() {
                _ if item.0.len() > 2048 => None,
                true => cells(&item.items()),
                false => {
                    Some(scan::scan(&item.text()).tokens).filter(|it| scan::resembles_cells(it))
                }
            };
            rows.push(row.filter(|row| row.len() <= LONGEST_ROW + 8).unwrap_or_default());
            // One row may be lost. With more gone, these are no rows.
            lost += usize::from(rows[rows.len() - 1].is_empty());
            if lost > 1 {
                return None;
            }
        }
        let rows = Vec::from_iter(rows.iter().map(Vec::as_slice));
        let mut widths = Vec::from_iter(rows.iter().map(|row| row.len()));
        widths.sort_unstable();
        let size = widths[widths.len() / 2];
        let is_grid = match size {
            16 => !scan::are_small(rows.iter().copied(), self.options.size()),
            4..=9 => size.abs_diff(rows.len()) <= size / 3,
            _ => size > 9 && size_of_count(size).is_none(),
        };
        is_grid.then(|| Entry::of_rows(&rows, size, None, self.options))
    }
}

/// Whether a list is only one row of a grid, whose other rows are lists of their own.
fn is_bracketed_row(list: Value<'_>) -> bool {
    let tokens = scan::scan(list.0).tokens;
    tokens.len() <= LONGEST_ROW
        && scan::resembles_cells(&tokens)
        && list.items().into_iter().all(Value::is_scalar)
}

fn holds_grid(value: Value<'_>) -> bool {
    value.is_scalar() && is_grid(&value.text())
}

fn is_gap(value: Value<'_>) -> bool {
    value.is_scalar() && names::is_missing(&value.text())
}

/// Whether a list within a collection is one record: it has an id or a name, or two or three grids.
fn is_row(items: &[Value<'_>]) -> bool {
    let is_other = |&item: &Value<'_>| item.is_scalar() && !holds_grid(item) && !is_gap(item);
    items.len() <= 2 || items.len() <= 32 && items.iter().any(is_other)
}

/// The values of an object that is a collection: its keys are numbers, as a data frame writes them,
/// or it has several puzzles and nothing else but gaps.
fn column<'a>(members: &[Member<'a>]) -> Option<Vec<Value<'a>>> {
    let is_item = |(key, value): &Member<'_>| {
        (holds_grid(*value) || is_gap(*value)) && Role::of(key).is_none()
    };
    let is_column = members.iter().all(|(key, _)| key.parse::<u64>().is_ok())
        || members.len() > 2
            && members.iter().all(is_item)
            && members.iter().filter(|(_, value)| holds_grid(*value)).count() > 1;
    is_column.then(|| members.iter().map(|&(_, value)| value).collect())
}

/// Whether an object is a puzzle of f-puzzles or SudokuMaker.
fn is_foreign(members: &[Member<'_>]) -> bool {
    variants::is_document(|name| members.iter().find(|it| it.0 == name).map(|it| it.1.0))
}

/// The rules that an object lists, and its other members.
fn take_rules<'a>(members: &[Member<'a>]) -> Option<(Listed, Vec<Member<'a>>)> {
    let place = members.iter().position(|(key, _)| variants::is_rules_key(key))?;
    Some((
        Listed::of_json(members[place].1.0)?,
        [&members[..place], &members[place + 1..]].concat(),
    ))
}

/// A grid that has rules beside it, and so may be of a size that no plain puzzle is.
fn start(value: Value<'_>, options: &Options) -> Option<Built> {
    if value.is_scalar() {
        return Some(variants::start(field::trim(&value.text()), options));
    }
    let items = value.items();
    let size = if items.len() > Shape::MAX_SIZE - 1 { items.len().isqrt() } else { items.len() };
    Some(Walker::new(value.0, &options.for_variant(size)).grid(&items)?.built)
}

/// Adds the rules that these members speak of, and the objects among them down to so many levels.
fn add_mentions(mentions: &mut Vec<String>, members: &[Member<'_>], levels: usize) {
    for (key, value) in members {
        if value.is_object() && !names::is_rule(key) {
            let inner = if levels > 0 { value.members() } else { continue };
            if column(&inner).is_none() && !is_foreign(&inner) {
                add_mentions(mentions, &inner, levels - 1);
            }
        } else if variants::is_rules_key(key)
            && let Some(listed) = Listed::of_json(value.0)
        {
            mentions.extend(listed.names());
        } else {
            mentions.extend(names::rule(key, field::trim(value.0)).map(str::to_owned));
        }
    }
}

/// The cells of a list of small numbers, nulls and short strings. A few may be something else.
fn cells(items: &[Value<'_>]) -> Option<Vec<Token>> {
    let (mut tokens, mut strays) = (Vec::with_capacity(items.len()), 0);
    for item in items {
        let text = Some(item).filter(|item| item.is_scalar() && item.0.len() < 28)?.text();
        tokens.push(Token::of_field(text.trim()).unwrap_or_else(|| {
            strays += 1;
            Token::Char(if text == "..." { '…' } else { char::REPLACEMENT_CHARACTER })
        }));
    }
    (4 * strays <= items.len()).then_some(tokens)
}
