//! Rules that sort the digits into groups, such as low, middle and high.

use super::{all_differ, listed, require};
use crate::grid::rules::{Ends, Hue, Kind, Look, Placed, Span, Terms, Values};

pub static KINDS: [Kind; 4] = [
    Kind {
        name: "entropic",
        aliases: &["entropicline"],
        words: |it| {
            format!("Any three cells in a run on an entropic line hold {}.", one_each(&thirds(it)))
        },
        look: |_| Look::Line(Hue::Peach, Ends::Plain),
        holds: |it, digits| alternate(&thirds(it), digits),
        post: |it, terms| post_line(it, &thirds(it), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "modular",
        aliases: &["modularline"],
        values: Values::Optional,
        check: |it| {
            require((2..=it.top()).contains(&it.value_or(3)), "its modulus is from 2 to the size")
        },
        words: |it| {
            let (count, each) = (it.value_or(3), one_each(&remainders(it)));
            format!("Any {count} cells in a run on a modular line hold {each}.")
        },
        look: |_| Look::Line(Hue::Teal, Ends::Plain),
        holds: |it, digits| alternate(&remainders(it), digits),
        post: |it, terms| post_line(it, &remainders(it), terms),
        ..Kind::USUAL
    },
    // The values of these two are the group of each digit, from 1.
    Kind {
        name: "group-line",
        values: Values::Symbols,
        check: is_grouping,
        words: |it| {
            let (count, each) = (count(it.values()), one_each(it.values()));
            format!("Any {count} cells in a run on a group line hold {each}.")
        },
        look: |_| Look::Line(Hue::Red, Ends::Plain),
        holds: |it, digits| alternate(it.values(), digits),
        post: |it, terms| post_line(it, it.values(), terms),
        ..Kind::USUAL
    },
    Kind {
        name: "group-squares",
        values: Values::Symbols,
        span: Span::Grid,
        check: is_grouping,
        words: |it| format!("Every square of four cells holds at least {}.", one_each(it.values())),
        holds: |it, grid| {
            let meets = |square: [usize; 4], group| {
                square.iter().any(|&cell| it.values()[grid[cell] as usize - 1] == group)
            };
            squares(it).all(|square| (1..=count(it.values())).all(|group| meets(square, group)))
        },
        post: |it, terms| {
            // The state has a bit for each group that has been met.
            for square in squares(it) {
                terms.machine(&square, it.values(), |at| {
                    let met = at.state | 1 << at.args[at.digit as usize - 1];
                    (count(at.args) - i64::from(met.count_ones()) <= at.left).then_some(met)
                });
            }
        },
        ..Kind::USUAL
    },
];

fn count(groups: &[i64]) -> i64 {
    groups.iter().copied().max().unwrap_or(0)
}

fn is_grouping(it: &Placed<'_>) -> Result<(), &'static str> {
    let groups = it.values();
    let is_numbered = (1..=count(groups)).all(|group| groups.contains(&group));
    let fits = groups.len() == it.size && groups.iter().all(|&group| group > 0) && is_numbered;
    require(fits, "it takes the group of each digit, numbered from 1, as in =111222333")
}

/// Low, middle and high. Where 3 does not divide the size, low and high are equally large.
fn thirds(it: &Placed<'_>) -> Vec<i64> {
    let outer = (it.top() + 1) / 3;
    (1..=it.top())
        .map(|digit| 1 + i64::from(digit > outer) + i64::from(digit > it.top() - outer))
        .collect()
}

fn remainders(it: &Placed<'_>) -> Vec<i64> {
    (0..it.top()).map(|below| 1 + below % it.value_or(3)).collect()
}

fn one_each(groups: &[i64]) -> String {
    let members =
        |group| Vec::from_iter((1..).zip(groups).filter(|it| *it.1 == group).map(|it| it.0));
    let each = (1..=count(groups)).map(|group| listed(&members(group), "or"));
    format!("one of {}", Vec::from_iter(each).join("; one of "))
}

fn alternate(groups: &[i64], digits: &[i64]) -> bool {
    let mut runs = digits.windows(digits.len().min(count(groups) as usize));
    runs.all(|run| all_differ(run.iter().map(|&digit| groups[digit as usize - 1])))
}

fn post_line(it: &Placed<'_>, groups: &[i64], terms: &mut Terms) {
    let window = count(groups) as usize;
    if window <= 4 {
        // The state is the groups of the last few cells, as hexadecimal digits.
        return terms.machine(&it.cells, groups, |at| {
            let (group, kept) = (at.args[at.digit as usize - 1], count(at.args) - 1);
            let is_recent = (0..kept).any(|back| at.state >> (4 * back) & 15 == group);
            (!is_recent).then_some((at.state << 4 | group) & ((1 << (4 * kept)) - 1))
        });
    }
    let near =
        (1..window).flat_map(|gap| it.cells.windows(gap + 1).map(move |run| [run[0], run[gap]]));
    terms.relate(near, |a, b| groups[a as usize - 1] != groups[b as usize - 1]);
}

fn squares(it: &Placed<'_>) -> impl Iterator<Item = [usize; 4]> {
    it.pairs(&[(1, 1)]).map(|[first, last]| [first, first + 1, last - 1, last])
}
