//! Lines that do not tangle: none shares a cell with another, crosses one, or doubles back.

use std::ops::RangeInclusive;

use super::sheet::{Move, Sheet};
use super::{Fresh, Recipe};
use crate::grid::rules::Rule;
use crate::random::Random;
use crate::solve::variant::CellSet;

/// The share of the cells, in hundredths, that the lines of a puzzle cover at most.
const COVER: usize = 62;

/// The random starts that compete for each line, and the steps that each may try.
const STARTS: usize = 24;
const STEPS: usize = 60;

/// Round the compass, so that neighbours in the list are 45° apart.
const MOVES: [Move; 8] = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)];

struct Style {
    fresh: Fresh,
    lengths: RangeInclusive<usize>,
    /// Whether a line of these digits can still come right, on a grid of this size; and whether it is.
    may_go_on: fn(&[i64], i64) -> bool,
    is_whole: fn(&[i64]) -> bool,
}

static STYLES: [Style; 4] = [
    Style {
        fresh: Fresh::Thermo,
        lengths: 3..=7,
        may_go_on: |digits, _| digits.is_sorted_by(|a, b| a < b),
        is_whole: |_| true,
    },
    Style {
        fresh: Fresh::Arrow,
        lengths: 3..=5,
        may_go_on: |digits, _| digits[1..].iter().sum::<i64>() <= digits[0],
        is_whole: |digits| digits[1..].iter().sum::<i64>() == digits[0],
    },
    Style {
        fresh: Fresh::Whisper,
        lengths: 3..=8,
        may_go_on: |digits, size| {
            digits.windows(2).all(|it| (it[0] - it[1]).abs() >= (size + 1) / 2)
        },
        is_whole: |_| true,
    },
    Style {
        fresh: Fresh::Renban,
        lengths: 3..=5,
        // A run of all the digits would say nothing.
        may_go_on: |digits, size| {
            span(digits) <= 5.min(size - 1)
                && !digits[..digits.len() - 1].contains(&digits[digits.len() - 1])
        },
        is_whole: |digits| span(digits) == digits.len() as i64,
    },
];

fn span(digits: &[i64]) -> i64 {
    digits.iter().max().unwrap_or(&0) - digits.iter().min().unwrap_or(&0) + 1
}

/// Lines of each kind in turn, for as long as there is room.
pub(super) fn lay(recipe: &Recipe, sheet: &mut Sheet<'_>, random: &mut Random) -> Vec<Rule> {
    let mut styles = Vec::from_iter(STYLES.iter().filter(|style| recipe.has(style.fresh)));
    // Cages get the share of one more kind.
    let shares = styles.len() + usize::from(recipe.has(Fresh::Killer));
    let room = sheet.size * sheet.size * COVER * styles.len() / (100 * shares.max(1));
    let mut rules = Vec::new();
    while !styles.is_empty() && sheet.taken.len() < room {
        styles.retain(|style| {
            let Some(line) = best_line(style, sheet, random) else { return false };
            sheet.taken = sheet.taken | line.iter().copied().collect();
            let corners = line.windows(2).filter_map(|step| corner(sheet, step[0], step[1]));
            sheet.crossed = sheet.crossed | corners.collect();
            rules.push(sheet.rule(style.fresh.name(), None, line));
            true
        });
    }
    rules.sort_by_key(|rule| (rule.name(), rule.cells()[0]));
    rules
}

/// The corner that a diagonal step passes through.
fn corner(sheet: &Sheet<'_>, a: usize, b: usize) -> Option<usize> {
    let ([row, other_row], [col, other_col]) =
        ([a, b].map(|it| it / sheet.size), [a, b].map(|it| it % sheet.size));
    (row != other_row && col != other_col)
        .then(|| row.min(other_row) * sheet.size + col.min(other_col))
}

fn best_line(style: &Style, sheet: &Sheet<'_>, random: &mut Random) -> Option<Vec<usize>> {
    let free = Vec::from_iter((CellSet::first(sheet.size * sheet.size) - sheet.taken).iter());
    let mut walk =
        Walk { style, sheet, cells: Vec::new(), digits: Vec::new(), steps: 0, best: None };
    for _ in 0..STARTS.min(2 * free.len()) {
        walk.steps = STEPS;
        walk.extend(free[random.below(free.len())], None, 0, random);
    }
    walk.best.map(|(_, cells)| cells)
}

/// A search for the longest and straightest line.
struct Walk<'a> {
    style: &'a Style,
    sheet: &'a Sheet<'a>,
    cells: Vec<usize>,
    digits: Vec<i64>,
    steps: usize,
    /// The best so far, with its merit.
    best: Option<(isize, Vec<usize>)>,
}

impl Walk<'_> {
    fn extend(&mut self, cell: usize, heading: Option<usize>, bends: isize, random: &mut Random) {
        self.cells.push(cell);
        self.digits.push(self.sheet.digit(cell));
        if self.steps > 0 && (self.style.may_go_on)(&self.digits, self.sheet.size as i64) {
            self.steps -= 1;
            let (length, merit) = (self.cells.len(), 3 * self.cells.len() as isize - bends);
            let is_better = self.best.as_ref().is_none_or(|best| merit > best.0);
            if is_better
                && self.style.lengths.contains(&length)
                && (self.style.is_whole)(&self.digits)
            {
                self.best = Some((merit, self.cells.clone()));
            }
            let first = random.below(8);
            for way in
                (0..8).map(|n| (first + n) % 8).filter(|_| length < *self.style.lengths.end())
            {
                let turn = heading
                    .map_or(0, |heading| ((way + 8 - heading) % 8).min((heading + 8 - way) % 8));
                if let Some(next) = self
                    .sheet
                    .moved(cell, MOVES[way])
                    .filter(|&next| turn <= 2 && self.is_free(cell, next))
                {
                    self.extend(next, Some(way), bends + isize::from(turn > 0), random);
                }
            }
        }
        self.cells.pop();
        self.digits.pop();
    }

    fn is_free(&self, from: usize, to: usize) -> bool {
        let mut own = self.cells.windows(2).filter_map(|step| corner(self.sheet, step[0], step[1]));
        let crosses = |corner| self.sheet.crossed.has(corner) || own.any(|it| it == corner);
        !self.sheet.taken.has(to)
            && !self.cells.contains(&to)
            && !corner(self.sheet, from, to).is_some_and(crosses)
    }
}
