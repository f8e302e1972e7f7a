//! The jigsaw line: the givens, and then a label for the region of each cell.
//!
//! A puzzle with its solution has the same length and the same digits. But neighbours in a solution
//! never match, and most of those in regions do.

use super::draft::Draft;
use super::find::is_gap;
use super::line;
use crate::grid::rules::{RuleError, Rules};
use crate::grid::{AsPuzzle, Digit};
use crate::text::build::{Built, Entry};
use crate::text::{Options, ReadError, scan};

/// Whether these digits may be regions, and no solution. It has no branch, as lines with their
/// solutions come by the million: one in the top row matches the next, or the one below.
#[inline(always)]
pub(in crate::text) fn may_be_regions(labels: &[u8; 81]) -> bool {
    (0..8).fold(labels[0] == labels[9], |matches, col| matches | (labels[col] == labels[col + 1]))
}

/// Whether the second word is the regions of the first, perhaps with a label or two mistyped.
pub(super) fn are_halves(givens: &str, labels: &str) -> bool {
    let (labels, size) = (labels.as_bytes(), labels.len().isqrt());
    if givens.len() != labels.len()
        || size * size != labels.len()
        || !(4..=Rules::MAX_SIZE).contains(&size)
    {
        return false;
    }
    let mut counts = [0_usize; 256];
    labels.iter().for_each(|&label| counts[usize::from(label)] += 1);
    let matching = |by: usize| labels.iter().zip(&labels[by..]).filter(|(a, b)| a == b).count();
    // A second puzzle has many matching neighbours too, but they are all its blanks.
    let surplus: usize = counts.iter().map(|count| count.saturating_sub(size)).sum();
    surplus <= size / 4
        && counts.iter().filter(|&&count| count + 2 >= size).count() == size
        && 2 * (matching(1) + matching(size)) > labels.len()
        && labels.iter().all(u8::is_ascii_graphic)
}

fn halves(word: &str) -> Option<(&str, &str)> {
    let halves = match if scan::is_packed(word) { None } else { word.split_once(is_gap) } {
        Some((givens, labels)) => (givens, labels.trim_start_matches(is_gap)),
        None if word.len().is_multiple_of(2) => word.split_at_checked(word.len() / 2)?,
        None => return None,
    };
    Some(halves).filter(|(givens, labels)| are_halves(givens, labels))
}

pub(super) fn resembles(word: &str) -> bool {
    (32..1024).contains(&word.len()) && halves(word).is_some()
}

pub(super) fn read(word: &str, options: &Options) -> Built {
    let (givens, labels) = halves(word).ok_or(ReadError::Missing)?;
    build(givens, labels, options)
}

/// The jigsaw, if two fields of a table make one.
pub(in crate::text) fn pair(givens: &str, labels: &str, options: &Options) -> Option<Entry> {
    are_halves(givens, labels)
        .then(|| Entry { built: build(givens, labels, options), is_full: false })
}

/// The givens of a large grid in our symbols, if they are as ISS writes them: all letters, with A for 1.
fn from_letters(givens: &str) -> Option<String> {
    let symbol = |it: u8| match it {
        b'A'..=b'P' => Digit::new(it - b'A' + 1).map(Digit::symbol),
        _ => (it == b'.').then_some('.'),
    };
    givens.bytes().map(symbol).collect::<Option<String>>().filter(|_| givens.len() > 81)
}

fn build(givens: &str, labels: &str, options: &Options) -> Built {
    let start = line::start(givens, options);
    let (start, symbols) = match (start, from_letters(givens)) {
        (Err(error), Some(givens)) => line::start(&givens, options).map_err(|_| error)?,
        (start, _) => start?,
    };
    let (givens, size) = (start.as_puzzle().givens(), labels.len().isqrt());
    if givens.shape().size() != size {
        return Err(ReadError::CellCount { found: labels.len(), size: givens.shape().size() });
    }
    for label in labels.chars() {
        let count = labels.matches(label).count();
        if count != size {
            let flaw = format!("the region {label:?} has {count} cells, not {size}");
            return Err(RuleError::Malformed("jigsaw".into(), flaw).into());
        }
    }
    let mut draft = Draft::new(size, size)?;
    givens.givens().try_for_each(|(cell, digit)| draft.limit(cell, &[digit.get().into()]))?;
    draft.regions = Some(labels.bytes().map(|label| Some(label.into())).collect());
    Ok((draft.finish()?, symbols))
}
