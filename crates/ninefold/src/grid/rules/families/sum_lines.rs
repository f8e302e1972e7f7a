//! Lines that fall into parts with equal totals.

use super::{all_pairs, total};
use crate::grid::rules::{Ends, Hue, Kind, Look, Placed, Terms, Values};

pub static KINDS: [Kind; 4] = [
    Kind {
        name: "region-sum",
        aliases: &["regionsumline"],
        words: |_| "Box borders cut a region sum line into pieces that have the same total.".into(),
        look: |_| Look::Line(Hue::Blue, Ends::Plain),
        holds: |it, digits| have_one_total(&visits(it), digits),
        post: |it, terms| balance_all(it, visits(it), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "region-total",
        words: |_| "A region total line has the same total in each box that it enters.".into(),
        look: |_| Look::Line(Hue::Indigo, Ends::Plain),
        holds: |it, digits| have_one_total(&pooled_visits(it), digits),
        post: |it, terms| balance_all(it, pooled_visits(it), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "zipper",
        aliases: &["zipperline"],
        words: |_| {
            "Digits equally far from a zipper's middle have one total, \
             which any middle digit equals."
                .into()
        },
        look: |_| Look::Line(Hue::Lavender, Ends::Centred),
        holds: |it, digits| have_one_total(&mirrored(it), digits),
        post: |it, terms| balance_all(it, mirrored(it), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "sum-line",
        values: Values::One,
        check: |it| super::require(it.cells.len() == it.open_path().len(), "it cannot be a loop"),
        words: |it| format!("A sum line falls into runs that each add up to {}.", it.value()),
        look: |_| Look::Line(Hue::Olive, Ends::Plain),
        holds: |it, digits| {
            let run =
                |sum: i64, digit: &i64| if sum + digit == it.value() { 0 } else { sum + digit };
            digits.iter().fold(0, run) == 0
        },
        post: |it, terms| {
            terms.machine(&it.cells, it.values(), |at| match at.state + at.digit {
                sum if sum == at.args[0] => Some(0),
                sum => (sum < at.args[0] && at.left > 0).then_some(sum),
            })
        },
        ..Kind::USUAL
    },
];

/// Places along a line.
type Parts = Vec<Vec<usize>>;

/// The line, cut wherever its region changes. The ends of a loop are joined.
fn visits(it: &Placed<'_>) -> Parts {
    let (path, region) = (it.open_path(), |place: usize| it.regions[it.cells[place]]);
    let places = Vec::from_iter(0..path.len());
    let mut parts = Vec::from_iter(places.chunk_by(|&a, &b| region(a) == region(b)).map(Vec::from));
    if path.len() < it.cells.len() && parts.len() > 1 && region(0) == region(path.len() - 1) {
        let last = parts.pop().unwrap_or_default();
        parts[0].extend(last);
    }
    parts
}

fn pooled_visits(it: &Placed<'_>) -> Parts {
    let region = |&place: &usize| it.regions[it.cells[place]];
    let mut places = Vec::from_iter(0..it.open_path().len());
    places.sort_by_key(region);
    places.chunk_by(|a, b| region(a) == region(b)).map(Vec::from).collect()
}

fn mirrored(it: &Placed<'_>) -> Parts {
    let last = it.cells.len() - 1;
    (0..=last / 2).map(|n| if 2 * n == last { vec![n] } else { vec![n, last - n] }).collect()
}

fn have_one_total(parts: &Parts, digits: &[i64]) -> bool {
    let sum = |part: &Vec<usize>| total(&Vec::from_iter(part.iter().map(|&place| digits[place])));
    parts.iter().all(|part| sum(part) == sum(&parts[0]))
}

/// A part of one cell names the total, so the others need only match it. Otherwise each two parts
/// are compared, unless that would be too many.
fn balance_all(it: &Placed<'_>, mut parts: Parts, terms: &mut Terms) {
    parts.iter_mut().flatten().for_each(|place| *place = it.cells[*place]);
    parts.sort_by_key(Vec::len);
    if parts[0].len() == 1 || parts.len() > 5 {
        parts[1..].iter().for_each(|part| terms.balance(&parts[0], part));
    } else {
        all_pairs(&Vec::from_iter(&parts)).for_each(|[one, other]| terms.balance(one, other));
    }
}
