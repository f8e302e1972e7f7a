//! What people call things: in headers, keys, labels and links.

use crate::solve::Verdict;

const PUZZLE: &[&str] = &["puzzle", "quiz", "quizzes", "question", "problem", "unsolved"];
const GRID: &[&str] = &["grid", "board", "sudoku", "clue", "given", "initial", "start", "original"];
const FILLER: &[&str] = &["str", "string", "text", "line", "data"];
const SOLUTION: &[&str] = &["solution", "answer", "solved", "output"];
/// What machine learning calls a solution. In a longer name they mean something else.
const TARGET: &[&str] = &["target", "label"];
const STATE: &[&str] =
    &["state", "current", "progress", "saved", "pencil", "pencilmark", "candidate"];
/// What else a saved game has. As a title, these may head anything.
const PLAY: &[&str] = &["note", "colour", "color", "move", "history", "undo"];

/// Rules beyond the classic ones, in lower case and with nothing between their words.
const RULES: &[&str] = &[
    "antiking",
    "antiknight",
    "arrow",
    "betweenline",
    "cage",
    "constraint",
    "diagonal",
    "disjointgroup",
    "extraregion",
    "hyper",
    "irregular",
    "jigsaw",
    "killer",
    "killercage",
    "killersudoku",
    "kropki",
    "littlekillersum",
    "nonconsecutive",
    "palindrome",
    "quadruple",
    "regions",
    "renban",
    "sandwich",
    "sandwichsum",
    "sudokux",
    "thermo",
    "thermometer",
    "whisper",
    "windoku",
    "xsudoku",
    "xv",
];

/// What spreadsheets, databases and languages write where a value is missing.
const MISSING: &[&str] =
    &["na", "n/a", "nan", "null", "none", "nil", "undefined", "missing", "\\n"];

/// What a name says of the grid under it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Puzzle,
    /// Perhaps the puzzle: `clues` may as well be their number.
    Grid,
    Solution,
    /// Part of a saved game.
    State,
}

/// Whether `word` is one of `names`, or its plural, in any letter case.
pub(super) fn is_in(word: &str, names: &[&str]) -> bool {
    let stem = word.strip_suffix(['s', 'S']).unwrap_or(word);
    names.iter().any(|name| word.eq_ignore_ascii_case(name) || stem.eq_ignore_ascii_case(name))
}

/// The words of a sentence, or of a name in snake case or camel case.
pub(super) fn words(mut rest: &str) -> impl Iterator<Item = &str> + Clone {
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|symbol: char| !symbol.is_ascii_alphabetic());
        let ends = |pair: &[u8]| {
            !pair[1].is_ascii_alphabetic()
                || pair[0].is_ascii_lowercase() && pair[1].is_ascii_uppercase()
        };
        let end = rest.as_bytes().windows(2).position(ends).map_or(rest.len(), |last| last + 1);
        let word;
        (word, rest) = rest.split_at(end);
        Some(word).filter(|word| !word.is_empty())
    })
}

impl Role {
    /// The role of a column or a key. `puzzle_string` has one; `puzzle_id` and `puzzle2` have none.
    pub fn of(name: &str) -> Option<Role> {
        let has = |names| words(name).any(|word| is_in(word, names));
        let is_plain = || {
            words(name).all(|word| [PUZZLE, GRID, FILLER].iter().any(|names| is_in(word, names)))
        };
        match () {
            _ if name.len() > 40 => None,
            _ if is_in(name, PUZZLE) => Some(Role::Puzzle),
            _ if name.contains(|symbol: char| symbol.is_ascii_digit()) && !has(SOLUTION) => None,
            _ if has(SOLUTION) || is_in(name, TARGET) => Some(Role::Solution),
            _ if has(STATE) || has(PLAY) => Some(Role::State),
            _ => ((has(GRID) || has(PUZZLE)) && is_plain()).then_some(Role::Grid),
        }
    }
}

/// What a line of prose announces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Label {
    Puzzle,
    Solution,
    /// The solutions of several puzzles, as at the back of a book.
    Solutions,
    /// Perhaps a later state of the last puzzle.
    State,
}

impl Label {
    pub fn of(text: &str) -> Option<Label> {
        let is_filler = |word: &&str| is_in(word, &["the", "is"]) || is_in(word, GRID);
        let mut words = words(text).filter(|word| !is_filler(word));
        let (first, is_short) = (words.clone().next()?, words.clone().count() <= 3);
        // `Solutions: 1` is a count, and has announced all that it is going to.
        let is_open = text
            .split_once(':')
            .is_none_or(|(_, value)| value.trim_matches([' ', '\t', '"', '\'']).is_empty());
        // So is `5 solutions`.
        let is_open = is_open && !text.trim_start().starts_with(|it: char| it.is_ascii_digit());
        let is_puzzle = PUZZLE.iter().any(|name| first.eq_ignore_ascii_case(name));
        match words.find(|word| is_open && (is_in(word, SOLUTION) || is_in(word, STATE))) {
            Some(word) if is_in(word, STATE) => is_short.then_some(Label::State),
            Some(word) if word == first && is_short && word.ends_with(['s', 'S']) => {
                Some(Label::Solutions)
            }
            Some(word) if word == first && words.count() == 0 || text.contains(':') => {
                Some(Label::Solution)
            }
            _ => is_puzzle.then_some(Label::Puzzle),
        }
    }
}

/// Whether a key, a column or a word of a link is the name of a variant rule.
pub(super) fn is_rule(name: &str) -> bool {
    let mut letters = arrayvec::ArrayString::<20>::new();
    name.chars().filter(char::is_ascii_alphanumeric).all(|it| letters.try_push(it).is_ok())
        && is_in(&letters, RULES)
}

/// Whether some text, such as `Killer Sudoku`, has the name of a variant rule in it.
pub(super) fn mentions_rule(text: &str) -> bool {
    is_rule(text) || words(text).any(is_rule)
}

/// Whether a key or a column may make its puzzle a variant, by being a rule or by saying its kind.
pub(super) fn may_name_rule(name: &str) -> bool {
    let says_kind = |word| is_in(word, &["variant", "type", "kind", "rule"]);
    let is_subject = |word| is_in(word, &["puzzle", "sudoku", "game"]);
    is_rule(name)
        || words(name).any(says_kind) && words(name).all(|it| says_kind(it) || is_subject(it))
}

/// The rule that a key or a column with this value adds to its puzzle.
pub(super) fn rule<'a>(name: &'a str, value: &'a str) -> Option<&'a str> {
    let is_off = || {
        is_missing(value)
            || is_in(value, &["false", "no"])
            || value.parse::<u16>().is_ok_and(|count| count != 1)
    };
    match is_rule(name) {
        true => (!is_off()).then_some(name),
        false => (may_name_rule(name) && mentions_rule(value)).then_some(value),
    }
}

/// Whether a field stands for no value: nothing, a word such as `NA`, or an error such as `#REF!`.
pub(super) fn is_missing(field: &str) -> bool {
    match field.strip_prefix('#') {
        Some(error) => {
            error == "N/A"
                || error.ends_with(['!', '?'])
                    && error.len() <= 8
                    && !error.contains(|symbol: char| symbol.is_lowercase() || symbol == ' ')
        }
        None => field.is_empty() || MISSING.iter().any(|word| field.eq_ignore_ascii_case(word)),
    }
}

pub(super) fn verdict(field: &str) -> Option<Verdict> {
    Verdict::ALL.into_iter().find(|verdict| verdict.name() == field)
}
