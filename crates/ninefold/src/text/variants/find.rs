//! Where the variants lie among the other things on a line.
//!
//! They hold marks that part other words, such as `:`, `=`, `<` and even spaces and commas, so they are
//! found first, and the rest of the line is cut up afterwards.

use std::ops::Range;

use super::{Form, jigsaw, line as own, payload, pointers};
use crate::grid::Cell;
use crate::text::scan::{is_packed, is_padding};

pub(super) fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || matches!(symbol, '"' | ',' | ';' | '|')
}

/// The next word from `start` on.
fn word_from(line: &str, start: usize) -> Option<Range<usize>> {
    let start = start + line[start..].find(|symbol| !is_gap(symbol))?;
    Some(start..line[start..].find(is_gap).map_or(line.len(), |length| start + length))
}

/// The place of each variant on a line, in order.
pub(in crate::text) fn spans(line: &str) -> Vec<Range<usize>> {
    let has_pointers = pointers::may_be_in(line);
    let (mut spans, mut done) = (Vec::new(), 0);
    while let Some(word) = word_from(line, done) {
        let span = starts(line, word.clone()).find_map(|start| {
            let killer = if has_pointers { pointers::length(&line[start..]) } else { None };
            killer
                .map(|length| start..with_rules(line, start + length))
                .or_else(|| span(line, start..word.end))
        });
        done = span.as_ref().map_or(word.end, |span| span.end.max(word.end));
        spans.extend(span);
    }
    if has_pointers && spans.is_empty() {
        // A killer of the wrong length, which its own commas have cut into pieces.
        let word = line.split_whitespace().find(|word| pointers::resembles(word));
        let place = |word: &str| word.as_ptr().addr() - line.as_ptr().addr();
        spans.extend(word.map(|word| place(word)..place(word) + word.len()));
    }
    spans
}

/// The end of a puzzle, past any rules that follow it.
fn with_rules(line: &str, end: usize) -> usize {
    run(line, end, |gap, next| is_spaces(gap) && own::is_rule_line(next))
}

/// Where in a word a puzzle may start: after any brackets, at a link, or after a label.
fn starts(line: &str, word: Range<usize>) -> impl Iterator<Item = usize> {
    let text = &line[word.clone()];
    // The usual word is a grid or a number, and is worth only one look.
    let rest = if text.len() < 8 || is_packed(text) { "" } else { text };
    let opened = text.len() - text.trim_start_matches(|it| it != '>' && is_padding(it)).len();
    let link = rest.find("http").filter(|&place| place > opened);
    let is_labelled = !rest.contains('/') || rest.contains("N4Ig") && !rest.contains("://");
    let labels = rest.match_indices([':', '=', '#']).take(2 * usize::from(is_labelled));
    let places = link.into_iter().chain([opened]).chain(labels.map(|(place, _)| place + 1));
    places.map(move |place| word.start + place)
}

/// The variant that starts with this word, and may go on over the next few.
fn span(line: &str, word: Range<usize>) -> Option<Range<usize>> {
    let closed = |end: usize| word.start + line[word.start..end].trim_end_matches(is_padding).len();
    let text = &line[word.start..closed(word.end)];
    let end = match Form::of(text) {
        Some(Form::Link | Form::Payload) if text.contains("N4Ig") => {
            word.end + payload::overhang(&line[word.start..], word.len())
        }
        Some(Form::Iss) => run(line, word.end, |gap, next| {
            is_spaces(gap) && (next.starts_with('~') || super::iss::is_item(next))
        }),
        // Cells with commas between them are a mistake, and must not pass for other fields.
        Some(Form::Line) => run(line, word.end, |gap, next| {
            is_spaces(gap) && own::is_rule_line(next)
                || Cell::parse(next.split(['-', '~']).next().unwrap_or_default()).is_some()
        }),
        Some(_) => word.end,
        None if text.len() < 9 || text.starts_with('~') => return None,
        None => {
            let next = word_from(line, word.end)?;
            let other = line[next.clone()].trim_end_matches(is_padding);
            let has_rules = is_spaces(&line[word.end..next.start])
                && other.strip_prefix('~').is_some_and(own::starts_with_rule)
                && own::resembles(&line[word.start..next.end]);
            match () {
                _ if has_rules => with_rules(line, next.end),
                _ if jigsaw::are_halves(
                    &line[word.clone()],
                    other.split('~').next().unwrap_or(other),
                ) =>
                {
                    next.end
                }
                _ => return None,
            }
        }
    };
    Some(word.start..closed(end))
}

fn is_spaces(gap: &str) -> bool {
    gap.bytes().all(|byte| byte == b' ')
}

/// The end of the words after `end` that each `joins` to the one before, given the gap between them.
fn run(line: &str, mut end: usize, joins: impl Fn(&str, &str) -> bool) -> usize {
    while let Some(next) = word_from(line, end)
        && joins(&line[end..next.start], &line[next.clone()])
    {
        end = next.end;
    }
    end
}
