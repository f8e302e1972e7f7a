//! What a hunt is for.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use crate::generate::{Order, Symmetry};
use crate::grid::{Grid, Shape};
use crate::logic::Rating;
use crate::more::More;
use crate::solve::SolveError;

/// No minimal puzzle is known with fewer clues, which is proved, or with more.
const CLUES: RangeInclusive<usize> = 17..=41;

/// Minimal 9×9 puzzles with all of these traits. It needs at least one.
#[derive(Clone, Debug, Default, PartialEq, Eq, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Quarry {
    /// The number of clues.
    pub clues: Option<RangeInclusive<usize>>,
    /// The rating.
    pub rating: Option<RangeInclusive<Rating>>,
    /// The cells that have the clues.
    pub pattern: Option<Pattern>,
    #[doc(hidden)]
    #[serde(skip)]
    pub more: More,
}

/// Some cells of a 9×9. It parses from 81 characters, in which `.`, `0`, `_` and `-` are the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pattern(u128);

/// Why a hunt cannot begin, or cannot use a puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HuntError {
    /// The quarry has no trait.
    #[error("say what to hunt for: a number of clues, a rating or a pattern")]
    Aimless,
    /// No minimal puzzle is known with so many clues.
    #[error("the minimal puzzles that are known have from 17 to 41 clues")]
    Clues,
    /// No puzzle is known with such a rating.
    #[error("the puzzles that are known rate from 1.2 to 11.9")]
    Rating,
    /// The text of a pattern has so many cells.
    #[error("a pattern has 81 cells, and this one has {0}")]
    PatternSize(usize),
    /// The pattern has so many clues, and the quarry asks for another number.
    #[error("the pattern has {0} clues, which is not the number asked for")]
    PatternClues(usize),
    /// The pattern leaves two lines of one band or stack blank.
    #[error(
        "the pattern has two blank {0}s among the same boxes, which could swap in any solution"
    )]
    BlankLines(&'static str),
    /// A puzzle to start from is not a classic 9×9 of clues.
    #[error("a hunt takes classic 9×9 puzzles of clues")]
    NotClassic,
    /// A puzzle to start from has its clues in other cells than the pattern.
    #[error("the puzzle's clues are not on the pattern")]
    OffPattern,
    /// A puzzle to start from is not proper.
    #[error(transparent)]
    Improper(#[from] SolveError),
    /// A saved hunt cannot be read.
    #[error("this is no saved hunt: {0}")]
    Damaged(String),
    /// A saved hunt is for this other quarry.
    #[error("the saved hunt is for {0}")]
    OtherQuarry(String),
}

impl Pattern {
    /// The cells that a 9×9 grid has clues in.
    pub(super) fn of(grid: &Grid) -> Pattern {
        Pattern(
            grid.values().iter().rev().fold(0, |cells, &value| cells << 1 | u128::from(value != 0)),
        )
    }

    pub(super) fn has(self, cell: usize) -> bool {
        self.0 >> cell & 1 != 0
    }

    fn len(self) -> usize {
        self.0.count_ones() as usize
    }
}

/// White space and the borders of boxes are passed over.
impl FromStr for Pattern {
    type Err = HuntError;

    fn from_str(text: &str) -> Result<Pattern, HuntError> {
        let is_border = |line: &&str| {
            line.contains("---")
                && line.contains(['+', '|'])
                && line.chars().all(|it| "-+|=* ".contains(it))
        };
        let symbols = text.lines().filter(|it| !is_border(it)).flat_map(str::chars);
        let symbols =
            Vec::from_iter(symbols.filter(|it| !it.is_whitespace() && !"|,\u{feff}".contains(*it)));
        if symbols.len() != 81 {
            return Err(HuntError::PatternSize(symbols.len()));
        }
        Ok(Pattern(
            symbols
                .iter()
                .rev()
                .fold(0, |cells, it| cells << 1 | u128::from(!".0_-".contains(*it))),
        ))
    }
}

impl fmt::Display for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..81).try_for_each(|cell| f.write_str(if self.has(cell) { "x" } else { "." }))
    }
}

impl Quarry {
    /// The quarry for an order that a hunt meets far sooner than a generator does.
    pub fn of_rare(order: &Order) -> Option<Quarry> {
        let rating = Some(order.difficulty.ratings().clone())
            .filter(|it| *it != (Rating::MIN..=Rating::MAX));
        let is_rare = order.clues.as_ref().is_some_and(|it| *it.end() <= 20)
            || rating.as_ref().is_some_and(|it| it.start().tenths() >= 92);
        let is_plain = order.shape == Shape::CLASSIC
            && order.rules.is_empty()
            && order.symmetry == Symmetry::None;
        (is_rare && is_plain).then(|| Quarry {
            clues: order.clues.clone(),
            rating,
            ..Quarry::default()
        })
    }

    /// Says why no puzzle could be it.
    pub fn check(&self) -> Result<(), HuntError> {
        let counted = self.pattern.map(|it| it.len()..=it.len());
        for clues in self.clues.iter().chain(&counted) {
            if !CLUES.clone().any(|count| clues.contains(&count)) {
                return Err(HuntError::Clues);
            }
        }
        if self
            .rating
            .as_ref()
            .is_some_and(|it| !(12..=119).any(|tenths| it.contains(&Rating::from_tenths(tenths))))
        {
            return Err(HuntError::Rating);
        }
        let Some(pattern) = self.pattern else {
            return if *self == Quarry::default() { Err(HuntError::Aimless) } else { Ok(()) };
        };
        if self.clues.as_ref().is_some_and(|it| !it.contains(&pattern.len())) {
            return Err(HuntError::PatternClues(pattern.len()));
        }
        for (kind, [step, along]) in [("row", [9, 1]), ("column", [1, 9])] {
            let is_blank = |line: &usize| (0..9).all(|it| !pattern.has(line * step + it * along));
            if [0..3, 3..6, 6..9].into_iter().any(|lines| lines.filter(is_blank).count() > 1) {
                return Err(HuntError::BlankLines(kind));
            }
        }
        Ok(())
    }

    /// Whether a grid has the number of clues and the pattern. Its rating would take long to tell.
    pub fn has_clues_like(&self, grid: &Grid) -> bool {
        grid.shape() == Shape::CLASSIC
            && self.gap(grid.givens().count()) == [0; 2]
            && self.pattern.is_none_or(|it| it == Pattern::of(grid))
    }

    /// How many clues a puzzle with so many has too few, and how many too many.
    pub(super) fn gap(&self, count: usize) -> [usize; 2] {
        self.clues.as_ref().map_or([0; 2], |it| {
            [it.start().saturating_sub(count), count.saturating_sub(*it.end())]
        })
    }
}

impl fmt::Display for Quarry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let clues = self.clues.iter().map(|it| {
            match (it.start().max(CLUES.start()), it.end().min(CLUES.end())) {
                (low, high) if low == high => format!("{low} clues"),
                (low, high) => format!("{low} to {high} clues"),
            }
        });
        let rating =
            self.rating.iter().map(|it| format!("a rating of {} to {}", it.start(), it.end()));
        let pattern = self.pattern.iter().map(|it| format!("the pattern {it}"));
        f.write_str(&Vec::from_iter(clues.chain(rating).chain(pattern)).join(" and "))
    }
}
