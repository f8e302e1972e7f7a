//! Keys, columns and links that speak of a rule, in a form that is not read.
//!
//! Such a puzzle is refused, unless it has that rule after all. The options can stand in only for a
//! rule that its name says all about: each puzzle's cages are its own.

use crate::grid::AsPuzzle;
use crate::grid::rules::{Kind, Rule, Span, Values};
use crate::text::build::Entry;
use crate::text::{Options, ReadError, names};

/// The kind of rule that a name such as `cages`, `anti_knight` or `X Sudoku` stands for.
fn kind(name: &str) -> Option<&'static Kind> {
    let letters = String::from_iter(name.chars().filter(char::is_ascii_alphanumeric));
    let letters = letters.to_ascii_lowercase().replace("sudoku", "");
    let stems = [letters.trim_end_matches('s').to_owned(), format!("{letters}s")];
    Kind::named(&letters).or_else(|| stems.iter().find_map(|stem| Kind::named(stem)))
}

fn is_whole_grid(kind: &Kind) -> bool {
    kind.span == Span::Grid && kind.values == Values::None
}

/// The rule that this name stands for, if the options could add it.
pub(crate) fn whole_grid_rule(name: &str) -> Option<&'static str> {
    kind(name).filter(|kind| is_whole_grid(kind)).map(|kind| kind.name)
}

/// Refuses a puzzle that comes with these mentions of rules, unless it will have them all.
pub(in crate::text) fn heed(entry: &mut Entry, mentions: &[impl AsRef<str>], options: &Options) {
    let own = match &entry.built {
        Ok((puzzle, _)) => puzzle.as_puzzle().rules().map_or(&[][..], |rules| rules.list()),
        Err(ReadError::Rule(_) | ReadError::Unsupported(_) | ReadError::Disagree(_)) => return,
        Err(_) => &[],
    };
    let has = |rules: &[Rule], name: &str| rules.iter().any(|rule| rule.name() == name);
    let is_met = |name: &str| match kind(name) {
        Some(kind) => has(own, kind.name) || is_whole_grid(kind) && has(&options.rules, kind.name),
        None => {
            name.eq_ignore_ascii_case("kropki") && (has(own, "difference") || has(own, "ratio"))
        }
    };
    let is_covered = |mention: &&str| {
        let is_filler = |word: &str| names::is_in(word, &["sudoku", "puzzle", "and"]);
        is_met(mention) || names::words(mention).all(|word| is_filler(word) || is_met(word))
    };
    if let Some(mention) = mentions.iter().map(AsRef::as_ref).find(|it| !is_covered(it)) {
        *entry = ReadError::Variant(super::excerpt(mention)).into();
    }
}
