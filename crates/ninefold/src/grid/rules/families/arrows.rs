//! Arrows.

use super::lines::has_two_ends;
use super::{require, total};
use crate::grid::rules::{Ends, Hue, Kind, Look, Placed, Values};

pub static KINDS: [Kind; 2] = [
    // The value is the number of cells in the bulb, which come first, with the highest digit first.
    Kind {
        name: "arrow",
        values: Values::Optional,
        check: |it| {
            require((1..=4).contains(&it.value_or(1)), "a bulb has from 1 to 4 cells")?;
            require(it.cells.len() > bulb(it), "it needs a cell beyond its bulb")
        },
        words: |it| match bulb(it) {
            1 => "Digits along an arrow add up to the digit in its circle.".into(),
            _ => "Digits along an arrow add up to the number in its pill.".into(),
        },
        look: |it| Look::Line(Hue::Grey, Ends::Arrow(bulb(it))),
        holds: |it, digits| {
            let (bulb, shaft) = digits.split_at(bulb(it));
            bulb.iter().fold(0, |number, digit| 10 * number + digit) == total(shaft)
        },
        post: |it, terms| {
            let (bulb, shaft) = it.cells.split_at(bulb(it));
            let bulb = (0..bulb.len()).map(|n| (bulb[n], -10_i64.pow((bulb.len() - 1 - n) as u32)));
            terms.weighted(bulb.chain(shaft.iter().map(|&cell| (cell, 1))), 0);
        },
        ..Kind::USUAL
    },
    Kind {
        name: "double-arrow",
        check: has_two_ends,
        words: |_| "Digits on a double arrow add up to the same as its two circles.".into(),
        look: |_| Look::Line(Hue::Red, Ends::DoubleArrow),
        holds: |_, digits| 2 * (digits[0] + digits[digits.len() - 1]) == total(digits),
        post: |it, terms| {
            let last = it.cells.len() - 1;
            terms.balance(&[it.cells[0], it.cells[last]], &it.cells[1..last]);
        },
        ..Kind::USUAL
    },
];

fn bulb(it: &Placed<'_>) -> usize {
    it.value_or(1) as usize
}
