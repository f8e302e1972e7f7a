//! Relations between two cells. Several rules often speak of the same two, as negative dots do.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::Marks;
use crate::grid::rules::{Law, Term};

/// For each digit of the first cell, those that the second may hold.
type Table = [Marks; 16];

/// The cells and the table of a term that relates just two.
pub(super) fn of(term: &Term) -> Option<([usize; 2], &Table)> {
    match (&term.law, &term.cells[..]) {
        (Law::Relation(table), &[a, b]) if a != b => Some(([a.into(), b.into()], table)),
        _ => None,
    }
}

/// One term for each two cells that are related. It is both stronger and quicker than several.
pub(super) fn joined(terms: &[Term], size: usize) -> Vec<Term> {
    let (mut joined, mut places) = (Vec::<Term>::new(), FxHashMap::default());
    for (term, ([a, b], table)) in terms.iter().filter_map(|term| Some((term, of(term)?))) {
        let place = *places.entry([a.min(b), a.max(b)]).or_insert(joined.len());
        let Some(Term { cells, law: Law::Relation(known), .. }) = joined.get_mut(place) else {
            joined.push(term.clone());
            continue;
        };
        let turned = |digit: usize| (0..size).map(|it| (table[it] >> digit & 1) << it).sum();
        *known =
            from_fn(|it| known[it] & if *cells == term.cells { table[it] } else { turned(it) });
    }
    joined
}
