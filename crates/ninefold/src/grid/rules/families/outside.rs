//! Clues outside the grid, each about a row, a column or a diagonal as seen from there.

use super::{require, total};
use crate::grid::rules::{Kind, Look, Placed, Span, Values};

const CLUE: Kind = Kind {
    values: Values::One,
    span: Span::Ray,
    check: is_whole_line,
    look: |_| Look::Outside,
    ..Kind::USUAL
};

pub static KINDS: [Kind; 6] = [
    Kind {
        name: "little-killer",
        aliases: &["littlekillersum"],
        check: |it| {
            let last = it.cells.len() - 1;
            let step = it.direction();
            let leaves = |cell, by| it.shape.moved(cell, by).is_none();
            let spans = leaves(it.cells[0], (-step.0, -step.1)) && leaves(it.cells[last], step);
            require(step.0 != 0 && step.1 != 0 && spans, "its line is a diagonal from edge to edge")
        },
        words: |_| {
            "Digits along a diagonal add up to the number at its arrow, and may repeat.".into()
        },
        holds: |it, digits| total(digits) == it.value(),
        post: |it, terms| terms.sum(&it.cells, it.value()),
        ..CLUE
    },
    Kind {
        name: "sandwich",
        aliases: &["sandwichsum"],
        words: |it| {
            let top = it.size;
            format!(
                "A sandwich clue outside is the total of the digits between the 1 and the {top} of its line."
            )
        },
        holds: |it, digits| {
            let mut pieces = digits.split(|&digit| digit == 1 || digit == it.top());
            pieces.nth(1).map(total) == Some(it.value())
        },
        post: |it, terms| {
            // The state is 0 before the first crust, 1 more than the total inside, and −1 after.
            terms.machine(&it.cells, it.values(), |at| {
                let next = match (at.state, at.digit == 1 || at.digit == at.top) {
                    (0, true) => 1,
                    (..=0, false) => at.state,
                    (-1, true) => return None,
                    (sum, true) => (sum - 1 == at.args[0]).then_some(-1)?,
                    (sum, false) => (sum - 1 + at.digit <= at.args[0]).then_some(sum + at.digit)?,
                };
                // What is still wanted must fit before the last cell, from the highest digit down.
                let (wanted, room) =
                    (at.args[0] + 1 - next.max(1), at.left - 1 - i64::from(next == 0));
                let most = room * (2 * at.top - 1 - room) / 2;
                (next == -1 || room >= 0 && wanted != 1 && wanted <= most).then_some(next)
            })
        },
        ..CLUE
    },
    Kind {
        name: "xsum",
        words: |_| {
            "An X-sum outside is the total of the X digits nearest to it, where X is the first."
                .into()
        },
        holds: |it, digits| total(&digits[..digits[0] as usize]) == it.value(),
        post: |it, terms| {
            // The state is the total so far, and the cells still to add; or 0 once it is met.
            terms.machine(&it.cells, it.values(), |at| {
                let (sum, to_add) =
                    if at.place == 0 { (0, at.digit) } else { (at.state / 32, at.state % 32) };
                match (sum + at.digit, to_add) {
                    (_, 0) => Some(0),
                    (sum, 1) => (sum == at.args[0]).then_some(0),
                    (sum, _) => (sum < at.args[0]).then_some(32 * sum + to_add - 1),
                }
            })
        },
        ..CLUE
    },
    Kind {
        name: "skyscraper",
        words: |_| {
            "A skyscraper clue outside counts the digits in its line that top all those before."
                .into()
        },
        holds: |it, digits| {
            let is_seen = |&n: &usize| digits[..n].iter().all(|&before| before < digits[n]);
            (0..digits.len()).filter(is_seen).count() as i64 == it.value()
        },
        post: |it, terms| {
            // The state is how many have been seen, and the highest, which is at least the count so far.
            terms.machine(&it.cells, it.values(), |at| {
                let (seen, highest) = (at.state / 32, at.state % 32);
                let (seen, highest) = (seen + i64::from(at.digit > highest), highest.max(at.digit));
                let fits = at.digit != at.state % 32 && highest > at.place && seen <= at.args[0];
                (fits && (at.left > 0 || seen == at.args[0])).then_some(32 * seen + highest)
            })
        },
        ..CLUE
    },
    Kind {
        name: "hidden-skyscraper",
        words: |_| {
            "A hidden skyscraper clue outside is the first digit in its line \
             that is less than one before."
                .into()
        },
        holds: |it, digits| {
            digits
                .windows(2)
                .find(|pair| pair[1] < pair[0])
                .is_some_and(|pair| pair[1] == it.value())
        },
        post: |it, terms| {
            // The state is the last digit while they rise, and then −1.
            terms.machine(&it.cells, it.values(), |at| match at.state {
                -1 => Some(-1),
                last if at.digit < last => (at.digit == at.args[0]).then_some(-1),
                _ => (at.left > 0 && at.digit != at.args[0]).then_some(at.digit),
            })
        },
        ..CLUE
    },
    Kind {
        name: "numbered-room",
        aliases: &["numberedrooms"],
        words: |_| {
            "A numbered room clue outside is the Xth digit of its line, where X is the first."
                .into()
        },
        holds: |it, digits| digits[digits[0] as usize - 1] == it.value(),
        post: |it, terms| match (1..=it.top()).contains(&it.value()) {
            true => super::indexers::point(terms, &it.cells, 0, it.value()),
            false => terms.impossible(&it.cells),
        },
        ..CLUE
    },
];

fn is_whole_line(it: &Placed<'_>) -> Result<(), &'static str> {
    let (down, across) = it.direction();
    require(
        it.cells.len() == it.size && down * across == 0,
        "it names the two ends of a whole row or column",
    )
}

impl Placed<'_> {
    /// The step along a ray, in rows down and columns across. One of a single cell cuts off its corner.
    pub fn direction(&self) -> (isize, isize) {
        let first = self.shape.cell_at(self.cells[0]);
        let Some(second) = self.cells.get(1).map(|&cell| self.shape.cell_at(cell)) else {
            return (if first.row == 0 { -1 } else { 1 }, if first.col == 0 { 1 } else { -1 });
        };
        (second.row as isize - first.row as isize, second.col as isize - first.col as isize)
    }
}
