//! Marks between two cells, and the rules for where there is none.

use super::{all_pairs, each_step, listed, require};
use crate::grid::rules::{Ends, Hue, Kind, Look, Placed, Sign, Span, Values};

const KROPKI: &[&str] = &["difference", "ratio"];

pub static KINDS: [Kind; 9] = [
    Kind {
        name: "difference",
        aliases: &["white", "whitedot"],
        values: Values::Optional,
        span: Span::Pair,
        words: |it| match it.value_or(1) {
            1 => format!(
                "Digits beside a white dot are consecutive.{}",
                unless_negative(it, "negative-difference")
            ),
            _ => "Digits beside a white dot with a number differ by that much.".into(),
        },
        look: |it| Look::Border(Sign::White(unless_usual(it, 1))),
        holds: |it, digits| (digits[0] - digits[1]).abs() == it.value_or(1),
        post: |it, terms| terms.relate([&it.cells], |a, b| differ_by(a, b, it.value_or(1))),
        ..Kind::USUAL
    },
    Kind {
        name: "ratio",
        aliases: &["black", "blackdot"],
        values: Values::Optional,
        span: Span::Pair,
        words: |it| match it.value_or(2) {
            2 => format!(
                "Of the digits beside a black dot, one is twice the other.{}",
                unless_negative(it, "negative-ratio")
            ),
            _ => "Of the digits beside a black dot with a number, one is that times the other."
                .into(),
        },
        look: |it| Look::Border(Sign::Black(unless_usual(it, 2))),
        holds: |it, digits| digits[0].max(digits[1]) == it.value_or(2) * digits[0].min(digits[1]),
        post: |it, terms| terms.relate([&it.cells], |a, b| in_ratio(a, b, it.value_or(2))),
        ..Kind::USUAL
    },
    Kind {
        name: "xv",
        values: Values::One,
        span: Span::Pair,
        words: |it| match it.value() {
            5 | 10 => format!(
                "Digits beside an X add up to 10, and those beside a V to 5.{}",
                unless_negative(it, "negative-xv")
            ),
            _ => "Digits beside a number on their border add up to it.".into(),
        },
        look: |it| {
            Look::Border(Sign::Text(match it.value() {
                5 => "V".into(),
                10 => "X".into(),
                _ => it.written(),
            }))
        },
        holds: |it, digits| digits[0] + digits[1] == it.value(),
        post: |it, terms| terms.sum(&it.cells, it.value()),
        ..Kind::USUAL
    },
    Kind {
        name: "greater",
        aliases: &["greaterthan"],
        span: Span::Pair,
        words: |_| "A sign between two cells points to the smaller digit.".into(),
        look: |_| Look::Border(Sign::Greater),
        holds: |_, digits| digits[0] > digits[1],
        post: |it, terms| terms.relate([&it.cells], |a, b| a > b),
        ..Kind::USUAL
    },
    Kind {
        name: "negative-difference",
        values: Values::List,
        span: Span::Grid,
        words: |it| {
            format!("Neighbours with no dot do not differ by {}.", listed(barred(it, &[1]), "or"))
        },
        holds: |it, grid| {
            unmarked(it, KROPKI)
                .all(|[a, b]| !barred(it, &[1]).contains(&(grid[a] - grid[b]).abs()))
        },
        post: |it, terms| {
            let allows = |a, b| a != b && !barred(it, &[1]).iter().any(|&by| differ_by(a, b, by));
            terms.relate(unmarked(it, KROPKI), allows);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "negative-ratio",
        values: Values::List,
        span: Span::Grid,
        words: |it| {
            let ratios = listed(barred(it, &[2]), "or");
            format!("Of neighbours with no dot, neither is {ratios} times the other.")
        },
        holds: |it, grid| {
            let is_barred = |a: i64, b: i64| a % b == 0 && barred(it, &[2]).contains(&(a / b));
            unmarked(it, KROPKI)
                .all(|[a, b]| !is_barred(grid[a], grid[b]) && !is_barred(grid[b], grid[a]))
        },
        post: |it, terms| {
            let allows = |a, b| a != b && !barred(it, &[2]).iter().any(|&by| in_ratio(a, b, by));
            terms.relate(unmarked(it, KROPKI), allows);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "negative-xv",
        values: Values::List,
        span: Span::Grid,
        words: |it| {
            let totals = listed(barred(it, &[5, 10]), "or");
            format!("Neighbours with no X, V or total between them do not add up to {totals}.")
        },
        holds: |it, grid| {
            unmarked(it, &["xv"]).all(|[a, b]| !barred(it, &[5, 10]).contains(&(grid[a] + grid[b])))
        },
        post: |it, terms| {
            let allows = |a, b| a != b && !barred(it, &[5, 10]).contains(&(a + b));
            terms.relate(unmarked(it, &["xv"]), allows);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "pair",
        values: Values::Symbols,
        check: is_table,
        words: |it| {
            format!("Along a beaded line, a digit limits the next: {}.", table_in_words(it))
        },
        look: |_| Look::Line(Hue::Pink, Ends::Beads),
        holds: |it, digits| each_step(digits, |a, b| in_table(it, a, b)),
        post: |it, terms| terms.relate([&it.cells], |a, b| in_table(it, a, b)),
        ..Kind::USUAL
    },
    Kind {
        name: "all-pairs",
        values: Values::Symbols,
        span: Span::Area,
        check: |it| is_table(it).and(require(it.cells.len() <= 32, "it takes up to 32 cells")),
        words: |it| {
            format!("Along a beaded line, a digit limits all later ones: {}.", table_in_words(it))
        },
        look: |_| Look::Line(Hue::Indigo, Ends::Beads),
        holds: |it, digits| all_pairs(digits).all(|[a, b]| in_table(it, a, b)),
        post: |it, terms| {
            terms.relate(all_pairs(&it.cells), |a, b| in_table(it, a, b));
            // The pairs say it all, but the whole line sees further. Its state is the digits ruled out.
            let barred = |a| (1..=it.top()).map(|b| i64::from(!in_table(it, a, b)) << b).sum();
            terms.machine(&it.cells, &Vec::from_iter((1..=it.top()).map(barred)), |at| {
                (at.state >> at.digit & 1 == 0).then(|| at.state | at.args[at.digit as usize - 1])
            })
        },
        ..Kind::USUAL
    },
];

fn differ_by(a: i64, b: i64, by: i64) -> bool {
    by >= 0 && (a + by == b || b + by == a)
}

fn in_ratio(a: i64, b: i64, by: i64) -> bool {
    a * by == b || b * by == a
}

fn barred<'a>(it: &'a Placed<'_>, usual: &'a [i64]) -> &'a [i64] {
    if it.values().is_empty() { usual } else { it.values() }
}

/// The neighbours that have no mark of these kinds between them.
fn unmarked(it: &Placed<'_>, kinds: &[&str]) -> impl Iterator<Item = [usize; 2]> {
    let marks = it.others.iter().filter(|rule| kinds.contains(&rule.kind().name));
    let mut marked = Vec::from_iter(marks.map(|rule| {
        let [a, b] = [0, 1].map(|end| it.shape.index_of(rule.cells()[end]).unwrap_or(0));
        [a.min(b), a.max(b)]
    }));
    marked.sort_unstable();
    it.sides().filter(move |pair| marked.binary_search(pair).is_err())
}

fn is_table(it: &Placed<'_>) -> Result<(), &'static str> {
    let fits =
        it.values().len() == it.size * it.size && it.values().iter().all(|it| matches!(it, 0 | 1));
    require(fits, "its table has a 0 or a 1 for each pair of digits, row by row")
}

fn in_table(it: &Placed<'_>, a: i64, b: i64) -> bool {
    it.values()[((a - 1) * it.top() + b - 1) as usize] == 1
}

/// A player may take it that every mark is given, unless told otherwise.
fn unless_negative(it: &Placed<'_>, negative: &str) -> &'static str {
    if it.others.iter().any(|rule| rule.name() == negative) {
        ""
    } else {
        " Not all need be marked."
    }
}

/// The number in a dot.
fn unless_usual(it: &Placed<'_>, usual: i64) -> String {
    if it.value_or(usual) == usual { String::new() } else { it.written() }
}

/// As in `1 allows 3-9; 2 allows 1, 4`, so that a printed puzzle can be solved from its page.
fn table_in_words(it: &Placed<'_>) -> String {
    let row = |a| {
        let allowed = Vec::from_iter((1..=it.top()).filter(|&b| in_table(it, a, b)));
        let runs =
            Vec::from_iter(allowed.chunk_by(|b, next| b + 1 == *next).map(|run| match run {
                [first, .., last] => format!("{first}-{last}"),
                _ => run[0].to_string(),
            }));
        format!("{a} allows {}", if runs.is_empty() { "none".into() } else { runs.join(", ") })
    };
    Vec::from_iter((1..=it.top()).map(row)).join("; ")
}
