//! The JSON of f-puzzles, with the keys that its userscripts add. SudokuPad opens it too.

mod read;
mod write;

pub(super) use read::read;
pub use write::{LinkError, link};

use super::draft::Step;

/// A key for rules of one of our kinds.
struct Key {
    key: &'static str,
    rule: &'static str,
    /// How a userscript draws it. SudokuPad draws the built-in rules itself, and of these nothing.
    look: Option<Look>,
}

struct Look {
    /// What marks the drawing as this rule's, under `fromConstraint`.
    tag: &'static str,
    colour: &'static str,
}

const fn built_in(key: &'static str, rule: &'static str) -> Key {
    Key { key, rule, look: None }
}

const fn extension(
    key: &'static str,
    rule: &'static str,
    tag: &'static str,
    colour: &'static str,
) -> Key {
    Key { key, rule, look: Some(Look { tag, colour }) }
}

/// Keys that are `true`.
const SWITCHES: [Key; 5] = [
    built_in("diagonal-", "falling-diagonal"),
    built_in("diagonal+", "rising-diagonal"),
    built_in("antiknight", "antiknight"),
    built_in("antiking", "antiking"),
    built_in("disjointgroups", "disjoint"),
];

/// Keys whose items have a `cell`. All of them make one rule.
const MARKS: [Key; 4] = [
    built_in("odd", "odd"),
    built_in("even", "even"),
    built_in("minimum", "minimum"),
    built_in("maximum", "maximum"),
];

/// Keys whose items have `cells`. All of them make one rule.
const INDEXERS: [Key; 3] = [
    extension("rowindexer", "row-index", "Row Indexer", "#7CC77C"),
    extension("columnindexer", "column-index", "Column Indexer", "#C77C7C"),
    extension("boxindexer", "box-index", "Box Indexer", "#7C7CC7"),
];

/// Keys whose items have `lines`, each of which is a rule.
const LINES: [Key; 13] = [
    built_in("thermometer", "thermo"),
    built_in("palindrome", "palindrome"),
    built_in("betweenline", "between"),
    extension("renban", "renban", "Renban", "#F067F0"),
    extension("whispers", "whisper", "German Whispers", "#67F067"),
    extension("entropicline", "entropic", "Entropic Line", "#FFCCAA"),
    extension("regionsumline", "region-sum", "Region Sum Line", "#2ECBFF"),
    extension("lockout", "lockout", "Lockout", "#AABEEF"),
    extension("modularline", "modular", "Modular Line", "#33BBBB"),
    extension("zipperline", "zipper", "Zipper Line", "#CDB1EC"),
    extension("nabner", "nabner", "Nabner", "#C9C883"),
    extension("doublearrow", "double-arrow", "Double Arrow", "#C54B8B"),
    extension("slowthermometer", "slow-thermo", "Slow Thermometer", "#F0C090"),
];

/// Keys whose items have a `value`, and a `cell` in the margin of a row or a column.
const CLUES: [Key; 3] = [
    built_in("sandwichsum", "sandwich"),
    extension("xsum", "xsum", "X Sum", "#000000"),
    extension("skyscraper", "skyscraper", "Skyscraper", "#000000"),
];

/// The directions of a little killer.
const DIAGONALS: [(&str, Step); 4] =
    [("UL", (-1, -1)), ("UR", (-1, 1)), ("DL", (1, -1)), ("DR", (1, 1))];
