//! Finding the puzzles among the other things on a line: ids, hashes, names, ratings, solutions.

use super::build::Entry;
use super::field::{self, Likeness};
use super::names::{self, Label};
use super::scan::{self, Token, is_bar, is_padding};
use super::{Options, variants};

/// The words of a line. A variant, a link, and a shape's prefix with its cells, are one word each.
fn words(line: &str) -> Vec<&str> {
    let (mut words, mut done) = (Vec::new(), 0);
    for span in variants::spans(line) {
        add_plain_words(&mut words, &line[done..span.start]);
        done = span.end;
        words.push(&line[span]);
    }
    add_plain_words(&mut words, &line[done..]);
    words.retain(|word| !word.is_empty());
    words
}

fn add_plain_words<'a>(words: &mut Vec<&'a str>, line: &'a str) {
    // In a page's source, `&amp;` joins the parts of a link.
    let is_gap = |symbol| is_padding(symbol) || is_bar(symbol) && symbol != '!' || symbol == ',';
    let has_entity = line.contains("&amp;");
    for phrase in line.split(|symbol| is_gap(symbol) || symbol == ';' && !has_entity) {
        let link = phrase.find("http").map_or(phrase, |start| &phrase[start..]);
        if field::is_link(link) {
            words.push(link);
        } else if names::is_missing(phrase) {
            words.push(phrase);
        } else {
            for word in phrase.split(['#', '=']) {
                let pieces = if field::split_prefix(word).0.is_some() { 1 } else { usize::MAX };
                words.extend(word.splitn(pieces, ':'));
            }
        }
    }
}

/// The puzzles of a line, and what the words before the first call it.
pub(super) struct Puzzles {
    pub entries: Vec<Entry>,
    pub label: Option<Label>,
}

/// The grids among some words or fields, and the place of each.
pub(super) fn grids(words: &[impl AsRef<str>], options: &Options) -> Vec<(usize, Entry)> {
    let likenesses = Vec::from_iter(words.iter().map(|word| Likeness::of(word.as_ref())));
    let longest = likenesses.iter().map(|likeness| likeness.cells()).max().unwrap_or(0);
    let parse = |place: usize| (place, field::parse(words[place].as_ref(), options));
    let places = || 0..words.len();
    let mut grids =
        Vec::from_iter(places().filter(|&it| likenesses[it].rivals(longest)).map(parse));
    // What we cannot make out, or a remnant, may be the puzzle, if the only other grids are solutions.
    if grids.iter().all(|(_, entry)| entry.is_full) {
        let is_remnant = |&place: &usize| {
            let (word, likeness) = (words[place].as_ref(), likenesses[place]);
            let is_short = likeness != Likeness::None && !likeness.rivals(longest)
                || field::is_fragment(word) && likeness == Likeness::None;
            let is_next = grids.first().is_some_and(|&(first, _)| first == place + 1);
            likeness == Likeness::Faint
                || is_next && (is_short || !word.is_empty() && names::is_missing(word))
        };
        let faint = Vec::from_iter(places().filter(is_remnant)).into_iter().map(parse);
        grids.extend(faint.map(|(place, entry)| (place, Entry { is_full: false, ..entry })));
        grids.sort_by_key(|&(place, _)| place);
    }
    grids
}

/// The puzzles that are each one word of `line`, if it has any, or a word in place of one.
pub(super) fn puzzles(line: &str, options: &Options) -> Option<Puzzles> {
    // Most lines without one are the rows of grids, which are not worth cutting into words.
    if !line.split([' ', ',', ';', '\t', '|']).any(|word| word.len() >= 13)
        && !line.contains(['"', '\'', '['])
        && !line.contains(char::is_alphabetic)
    {
        return None;
    }
    let words = if scan::is_packed(line) && !line.is_empty() { vec![line] } else { words(line) };
    let mut grids = grids(&words, options);
    let Some(&(first, _)) = grids.first() else { return absent(line, &words) };
    let cells: usize = grids.iter().map(|&(place, _)| words[place].len()).sum();
    if words.len() == 1 && cells <= scan::LONGEST_ROW && !Likeness::of(words[0]).is_certain() {
        // Alone, a short word may be the row of a large grid.
        return None;
    } else if words.len() == 16 && words.iter().all(|word| word.len() == 16) && grids.len() < 12 {
        // The rows of one 16×16, of which a few happen to have only small digits.
        return None;
    } else if grids.len() > 1
        && (70..90).contains(&cells)
        && grids.iter().all(|it| it.1.built.is_err())
    {
        // One puzzle, with a space typed into it.
        let pieces = String::from_iter(grids.iter().map(|&(place, _)| words[place]));
        grids = vec![(first, field::parse(&pieces, options))];
    }
    let found = grids.len();
    drop_companions(&mut grids, |(_, entry)| entry);
    let is_pair = matches!(grids[..], [(first, _), (second, _)] if second == first + 1);
    let mut entries = Vec::from_iter(grids.into_iter().map(|(_, entry)| entry));
    if entries.len() == found && found > 1 {
        match list(line, options).filter(|items| items.len() >= found) {
            Some(items) => entries = items,
            // Two columns of grids among others are a table's row, and no list.
            None if is_pair && scan::delimiter(line).is_some() => entries.truncate(1),
            None => {}
        }
    }
    if line.contains('{') {
        let mentions = Vec::from_iter(words.iter().filter(|word| names::is_rule(word)));
        // The other grids may be the rule's own data.
        entries.truncate(if mentions.is_empty() { entries.len() } else { 1 });
        entries.iter_mut().for_each(|entry| variants::heed(entry, &mentions, options));
    }
    let before = &line[..words[first].as_ptr().addr() - line.as_ptr().addr()];
    // `Puzzle 7` in a field of its own is a name, and the next row may have no more than its own.
    let before = before.trim_end_matches([',', ';', '\t', ' ', '"']);
    let before = before
        .rsplit([',', ';', '\t'])
        .next()
        .filter(|it| !it.ends_with(char::is_numeric) || !line.contains([',', ';', '\t']));
    Some(Puzzles { entries, label: before.and_then(Label::of) })
}

/// The items of a line that is nothing but a list of puzzles. There, one that is lost keeps its place.
fn list(line: &str, options: &Options) -> Option<Vec<Entry>> {
    let delimiter = char::from(scan::separator(line).unwrap_or(b' '));
    let items = line.trim_matches(|symbol| symbol == delimiter || is_padding(symbol));
    let items = items.split(delimiter).filter(|item| delimiter != ' ' || !item.is_empty());
    let entry = |item: &str| {
        let is_puzzle = Likeness::of(item) != Likeness::None && !item.contains(' ');
        let is_lost = names::is_missing(item) || names::verdict(item).is_some();
        (is_puzzle || is_lost || field::is_fragment(item)).then(|| field::parse(item, options))
    };
    items.map(field::trim).map(entry).collect()
}

/// A line that says that its puzzle is not there: `NA`, `7 null`, `Puzzle: none`, or a verdict.
fn absent(line: &str, words: &[&str]) -> Option<Puzzles> {
    let is_lost = |word: &str| names::is_missing(word) || names::verdict(word).is_some();
    let is_lead = |word: &&str| {
        word.contains(|it: char| it.is_ascii_digit()) || Label::of(word) == Some(Label::Puzzle)
    };
    let word = match words {
        [] if matches!(line.trim(), "\"\"" | "''" | "[]") => "",
        [word] if is_lost(word) => word,
        [word, ..] if names::verdict(word).is_some() && !line.contains(' ') => word,
        [lead @ .., word] if lead.len() <= 2 && lead.iter().all(is_lead) && is_lost(word) => word,
        [id, word @ ("NA" | "NaN" | "null" | "NULL" | "#N/A"), rest @ ..]
            // Unless it is a row of cells.
            if is_lead(id) && rest.iter().any(|it| Token::of_field(it).is_none()) => word,
        _ => return None,
    };
    Some(Puzzles { entries: vec![field::parse(word, &Options::default())], label: None })
}

/// Drops the grids of one record that only go with a puzzle: its solution, or a game in progress.
pub(super) fn drop_companions<T>(items: &mut Vec<T>, entry: impl Fn(&T) -> &Entry) {
    let count = items.len();
    let is_companion = |own: &Entry, of: &Entry| match (of.givens(), own.is_full) {
        (Some(givens), true) if own.continues(&givens) => true,
        (Some(givens), false) => {
            count <= 3 && !of.has_rules() && own.continues(&givens) && own.givens() != Some(givens)
        }
        // A solution that is wrong or damaged is still no puzzle, if it is all that the line has.
        (givens, is_full) => is_full && (givens.is_none() || !of.is_full && count == 2),
    };
    let mut kept: Vec<T> = Vec::with_capacity(count);
    let mut is_solved = false;
    for item in items.drain(..) {
        let last = kept.last().map(&entry).filter(|_| !is_solved);
        if last.is_some_and(|last| is_companion(entry(&item), last)) {
            is_solved = entry(&item).is_full;
            continue;
        }
        let precedes =
            |last: &Entry| last.is_full && last.built.is_ok() && is_companion(last, entry(&item));
        is_solved = last.is_some_and(precedes);
        kept.truncate(kept.len() - usize::from(is_solved));
        kept.push(item);
    }
    *items = kept;
}

/// Whether these are all digits. It has no branch, so that it vectorises.
#[inline(always)]
pub(super) fn is_full(cells: &[u8; 81]) -> bool {
    cells.iter().fold(0, |most, byte| byte.wrapping_sub(b'1').max(most)) < 9
}

/// Whether what follows a 9×9 on its line is plainly no second puzzle, and no part of this one:
/// a solution, and short words.
#[inline(always)]
pub(super) fn has_no_puzzle(mut rest: &[u8]) -> bool {
    if let [_, after @ ..] = rest
        && let Some((cells, after)) = after.split_first_chunk::<81>()
        && is_full(cells) & !variants::may_be_regions(cells)
    {
        rest = after;
    } else if starts_with_rule(rest.trim_ascii_start()) {
        return false;
    }
    // No word is longer than 40 if every 41 bytes hold a gap, so stride from one last gap to the next.
    while let Some(stretch) = rest.first_chunk::<41>() {
        match stretch.iter().rposition(|byte| matches!(byte, b' ' | b',' | b'\t')) {
            Some(gap) => rest = &rest[gap + 1..],
            None => return false,
        }
    }
    true
}

/// Few notes have a `:` with a row after it, or are a word in small letters, so few are looked at as text.
#[inline]
fn starts_with_rule(rest: &[u8]) -> bool {
    let is_like = |place: usize| matches!(rest[place + 1..], [b'r' | b'R', b'1'..=b'9', ..]);
    let first = || rest.split(|&it| it == b' ').next().and_then(|it| str::from_utf8(it).ok());
    rest.starts_with(b"~")
        || rest.first().is_some_and(u8::is_ascii_lowercase)
            && first().is_some_and(variants::is_bare_rule)
        || rest.iter().take_while(|&&it| it != b' ').position(|&it| it == b':').is_some_and(is_like)
            && str::from_utf8(rest).is_ok_and(variants::starts_with_drawn_rule)
}
