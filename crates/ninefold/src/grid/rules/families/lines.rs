//! Lines on which digits are compared.

use super::{all_pairs, each_step, require};
use crate::grid::rules::{Ends, Hue, Kind, Look, Placed, Step, Values};

pub static KINDS: [Kind; 9] = [
    Kind {
        name: "thermo",
        aliases: &["thermometer"],
        words: |_| "Digits rise along a thermometer, from its bulb.".into(),
        look: |_| Look::Line(Hue::Grey, Ends::Bulb),
        holds: |_, digits| each_step(digits, |a, b| a < b),
        post: |it, terms| {
            terms.distinct(&it.cells);
            terms.relate([&it.cells], |a, b| a < b);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "slow-thermo",
        aliases: &["slowthermometer"],
        words: |_| "Digits never fall along a slow thermometer, from its hollow bulb.".into(),
        look: |_| Look::Line(Hue::Slate, Ends::HollowBulb),
        holds: |_, digits| each_step(digits, |a, b| a <= b),
        post: |it, terms| terms.relate([&it.cells], |a, b| a <= b),
        ..Kind::USUAL
    },
    Kind {
        name: "whisper",
        aliases: &["whispers", "germanwhisper"],
        values: Values::Optional,
        words: |it| format!("Neighbours on a whisper line differ by at least {}.", whisper_gap(it)),
        look: |it| {
            // German whispers are green, and Dutch ones, whose gap is smaller, are orange.
            let is_dutch = 2 * whisper_gap(it) < it.top();
            Look::Line(if is_dutch { Hue::Orange } else { Hue::Green }, Ends::Plain)
        },
        holds: |it, digits| each_step(digits, |a, b| (a - b).abs() >= whisper_gap(it)),
        post: |it, terms| terms.relate([&it.cells], |a, b| (a - b).abs() >= whisper_gap(it)),
        ..Kind::USUAL
    },
    Kind {
        name: "renban",
        words: |_| "A renban line holds a run of consecutive digits, in any order.".into(),
        look: |_| Look::Line(Hue::Purple, Ends::Plain),
        holds: |it, digits| {
            let mut digits = digits[..it.open_path().len()].to_vec();
            digits.sort_unstable();
            each_step(&digits, |a, b| a + 1 == b)
        },
        post: |it, terms| {
            terms.distinct(it.open_path());
            // The state is the least digit and the greatest.
            terms.machine(it.open_path(), &[], |at| {
                let (low, high) =
                    if at.place == 0 { (at.digit, at.digit) } else { unpack(at.state) };
                let (low, high) = (low.min(at.digit), high.max(at.digit));
                (high - low <= at.place + at.left).then_some(pack(low, high))
            });
        },
        ..Kind::USUAL
    },
    Kind {
        name: "nabner",
        words: |_| "No two digits on a nabner line are equal or consecutive.".into(),
        look: |_| Look::Line(Hue::Yellow, Ends::Plain),
        holds: |it, digits| {
            all_pairs(&digits[..it.open_path().len()]).all(|[a, b]| (a - b).abs() > 1)
        },
        post: |it, terms| {
            terms.distinct(it.open_path());
            // The state has a bit for each digit that is ruled out.
            terms.machine(it.open_path(), &[], |at| {
                (at.state >> at.digit & 1 == 0).then_some(at.state | 0b111 << (at.digit - 1))
            });
        },
        ..Kind::USUAL
    },
    Kind {
        name: "palindrome",
        words: |_| "A palindrome line reads the same from either end.".into(),
        look: |_| Look::Line(Hue::Slate, Ends::Plain),
        holds: |_, digits| digits.iter().eq(digits.iter().rev()),
        post: |it, terms| {
            let mirrored = it.cells.iter().zip(it.cells.iter().rev()).take(it.cells.len() / 2);
            terms.relate(mirrored.map(|(&a, &b)| [a, b]), |a, b| a == b);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "between",
        aliases: &["betweenline"],
        check: has_two_ends,
        words: |_| "Digits on a line between two circles lie strictly between theirs.".into(),
        look: |_| Look::Line(Hue::Slate, Ends::Circles),
        holds: |_, digits| {
            let (low, high, inner) = ends(digits);
            inner.iter().all(|&digit| low < digit && digit < high)
        },
        post: |it, terms| {
            terms.machine(&ends_first(it), &[], |at| {
                within_ends(at, |low, high| at.place < 2 || low < at.digit && at.digit < high)
            })
        },
        ..Kind::USUAL
    },
    Kind {
        name: "lockout",
        values: Values::Optional,
        check: has_two_ends,
        words: |it| {
            let gap = it.value_or(it.top() / 2);
            format!(
                "Two diamonds differ by at least {gap}, and their line's digits lie outside that range."
            )
        },
        look: |_| Look::Line(Hue::Blue, Ends::Diamonds),
        holds: |it, digits| {
            let (low, high, inner) = ends(digits);
            high - low >= it.value_or(it.top() / 2)
                && inner.iter().all(|it| !(low..=high).contains(it))
        },
        post: |it, terms| {
            terms.machine(&ends_first(it), &[it.value_or(it.top() / 2)], |at| {
                within_ends(at, |low, high| match at.place {
                    1 => high - low >= at.args[0],
                    _ => at.digit < low || high < at.digit,
                })
            })
        },
        ..Kind::USUAL
    },
    Kind {
        name: "sequence",
        words: |_| {
            "Digits on a sequence line go up or down in equal steps, or stay the same.".into()
        },
        look: |_| Look::Line(Hue::Brown, Ends::Plain),
        holds: |_, digits| digits.windows(3).all(|run| run[1] - run[0] == run[2] - run[1]),
        post: |it, terms| {
            // The state is the last two digits.
            terms.machine(&it.cells, &[], |at| {
                let (before, last) = unpack(at.state);
                (at.place < 2 || at.digit - last == last - before).then_some(pack(last, at.digit))
            })
        },
        ..Kind::USUAL
    },
];

fn whisper_gap(it: &Placed<'_>) -> i64 {
    it.value_or((it.top() + 1) / 2)
}

fn pack(first: i64, second: i64) -> i64 {
    32 * first + second
}

fn unpack(state: i64) -> (i64, i64) {
    (state / 32, state % 32)
}

pub(super) fn has_two_ends(it: &Placed<'_>) -> Result<(), &'static str> {
    require(it.cells.len() >= 2, "it needs two ends")
}

/// The lower end, the higher end, and the digits between.
fn ends(digits: &[i64]) -> (i64, i64, &[i64]) {
    let (first, last) = (digits[0], digits[digits.len() - 1]);
    (first.min(last), first.max(last), &digits[1..digits.len() - 1])
}

fn ends_first(it: &Placed<'_>) -> Vec<usize> {
    let mut cells = it.cells.clone();
    cells.rotate_right(1);
    cells
}

/// A machine that reads the two ends, keeps them as its state, and asks `allows` from the second on.
fn within_ends(at: Step<'_>, allows: impl Fn(i64, i64) -> bool) -> Option<i64> {
    let (low, high) = match at.place {
        0 => return Some(at.digit),
        1 => (at.state.min(at.digit), at.state.max(at.digit)),
        _ => unpack(at.state),
    };
    allows(low, high).then_some(pack(low, high))
}
