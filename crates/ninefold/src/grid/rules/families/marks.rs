//! Marks on cells.

use super::require;
use crate::grid::rules::{Badge, Kind, Look, Placed, Span, Step, Values};

pub static KINDS: [Kind; 9] = [
    Kind {
        name: "odd",
        span: Span::Area,
        words: |_| "A grey circle holds an odd digit.".into(),
        look: |_| Look::Cells(Badge::Disc),
        holds: |_, digits| digits.iter().all(|digit| digit % 2 == 1),
        post: |it, terms| terms.digits(&it.cells, |digit| digit % 2 == 1),
        ..Kind::USUAL
    },
    Kind {
        name: "even",
        span: Span::Area,
        words: |_| "A grey square holds an even digit.".into(),
        look: |_| Look::Cells(Badge::Square),
        holds: |_, digits| digits.iter().all(|digit| digit % 2 == 0),
        post: |it, terms| terms.digits(&it.cells, |digit| digit % 2 == 0),
        ..Kind::USUAL
    },
    Kind {
        name: "digits",
        values: Values::Symbols,
        span: Span::Area,
        check: are_digits,
        words: |_| "A cell with small digits holds one of them.".into(),
        look: |it| Look::Cells(Badge::Digits(it.written())),
        holds: |it, digits| digits.iter().all(|digit| it.values().contains(digit)),
        post: |it, terms| terms.digits(&it.cells, |digit| it.values().contains(&digit)),
        ..Kind::USUAL
    },
    Kind {
        name: "minimum",
        span: Span::Marks,
        words: |_| "A cell with inward arrows is less than the neighbour at each arrow.".into(),
        look: |_| Look::Cells(Badge::Inward),
        holds: |it, grid| it.borders().all(|[inside, outside]| grid[inside] < grid[outside]),
        post: |it, terms| terms.relate(it.borders(), |a, b| a < b),
        ..Kind::USUAL
    },
    Kind {
        name: "maximum",
        aliases: &["fortress"],
        span: Span::Marks,
        words: |_| "A cell with outward arrows is greater than the neighbour at each arrow.".into(),
        look: |_| Look::Cells(Badge::Outward),
        holds: |it, grid| it.borders().all(|[inside, outside]| grid[inside] > grid[outside]),
        post: |it, terms| terms.relate(it.borders(), |a, b| a > b),
        ..Kind::USUAL
    },
    Kind {
        name: "quadruple",
        aliases: &["quad", "contains"],
        values: Values::Symbols,
        span: Span::Area,
        check: are_digits,
        words: |it| match fits_circle(it) {
            true => "Each digit in a small circle occurs in the four cells around it, \
                     as often as it is listed."
                .into(),
            false => "A cage with digits in brackets holds each at least as often as it is listed."
                .into(),
        },
        look: |it| match fits_circle(it) {
            true => Look::Quadruple(it.written()),
            false => Look::Cage(format!("[{}]", it.written()), Vec::new()),
        },
        holds: |it, digits| {
            it.values().iter().all(|&digit| times(digits, digit) >= times(it.values(), digit))
        },
        post: |it, terms| terms.machine(&it.cells, it.values(), |at| tick(at, false)),
    },
    Kind {
        name: "exactly",
        values: Values::Symbols,
        span: Span::Area,
        check: are_digits,
        words: |_| {
            "A cage marked = holds each listed digit exactly as often as it is listed.".into()
        },
        look: |it| Look::Cage(format!("={}", it.written()), Vec::new()),
        holds: |it, digits| {
            it.values().iter().all(|&digit| times(digits, digit) == times(it.values(), digit))
        },
        post: |it, terms| terms.machine(&it.cells, it.values(), |at| tick(at, true)),
        ..Kind::USUAL
    },
    // The first half of its cells, and then the second.
    Kind {
        name: "clone",
        check: |it| require(it.cells.len().is_multiple_of(2), "it takes two lists of equal length"),
        words: |_| {
            "Shaded cells with the same capital hold the same digits in the same places.".into()
        },
        look: |_| Look::Clones,
        holds: |_, digits| digits[..digits.len() / 2] == digits[digits.len() / 2..],
        post: |it, terms| {
            let (one, other) = it.cells.split_at(it.cells.len() / 2);
            terms.relate(one.iter().zip(other).map(|(&a, &b)| [a, b]), |a, b| a == b);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "counting",
        aliases: &["countingcircles"],
        span: Span::Area,
        words: |_| "A digit in a double ring says how many double rings hold that digit.".into(),
        look: |_| Look::Cells(Badge::DoubleRing),
        holds: |_, digits| digits.iter().all(|&digit| times(digits, digit) as i64 == digit),
        post: |it, terms| {
            for digit in 1..=it.top() {
                terms.machine(&it.cells, &[digit], |at| {
                    let count = at.state + i64::from(at.digit == at.args[0]);
                    (count == 0 || (count..=count + at.left).contains(&at.args[0])).then_some(count)
                });
            }
            // The digits that occur add up to the number of rings. The state has a bit for each.
            terms.machine(&it.cells, &[], |at| {
                let seen = at.state | 1 << at.digit;
                let sum: i64 = (1..=at.top).filter(|digit| seen >> digit & 1 == 1).sum();
                let rings = at.place + 1 + at.left;
                (sum == rings || sum < rings && at.left > 0).then_some(seen)
            });
        },
        ..Kind::USUAL
    },
];

fn are_digits(it: &Placed<'_>) -> Result<(), &'static str> {
    require(
        it.values().iter().all(|digit| (1..=it.top()).contains(digit)),
        "a value is no digit of this grid",
    )?;
    require(it.values().len() <= 32, "it takes up to 32 digits")
}

/// Whether it has the usual form of a quadruple: up to four digits, for the cells around one corner.
fn fits_circle(it: &Placed<'_>) -> bool {
    let first = it.cells.iter().copied().min().unwrap_or(0);
    let has = |by| it.shape.moved(first, by).is_some_and(|cell| it.cells.contains(&cell));
    it.values().len() <= 4 && it.cells.len() == 4 && [(0, 1), (1, 0), (1, 1)].into_iter().all(has)
}

fn times(digits: &[i64], digit: i64) -> usize {
    digits.iter().filter(|&&it| it == digit).count()
}

/// Ticks a digit off the list. The state has a bit for each item that has been met.
fn tick(at: Step<'_>, is_exact: bool) -> Option<i64> {
    let item = (0..at.args.len()).find(|&n| at.args[n] == at.digit && at.state >> n & 1 == 0);
    let met = at.state | item.map_or(0, |item| 1 << item);
    let is_surplus = is_exact && item.is_none() && at.args.contains(&at.digit);
    (!is_surplus && at.args.len() as i64 - i64::from(met.count_ones()) <= at.left).then_some(met)
}

impl Placed<'_> {
    /// Each of its cells with each neighbour that is not one of them.
    pub fn borders(&self) -> impl Iterator<Item = [usize; 2]> {
        let around = |&cell: &usize| {
            let neighbours =
                [(-1, 0), (0, -1), (0, 1), (1, 0)].map(|by| self.shape.moved(cell, by));
            neighbours.into_iter().flatten().map(move |neighbour| [cell, neighbour])
        };
        self.cells.iter().flat_map(around).filter(|[_, other]| !self.cells.contains(other))
    }
}
