//! A piece of text that is all one puzzle: a word of a line, a field of a table, a JSON string.

use percent_encoding::percent_decode_str;

use super::build::Entry;
use super::scan::{self, LONGEST_ROW, Token, is_blank, is_padding, resembles_cells};
use super::{Options, ReadError, names, programs, variants};
use crate::grid::{Grid, parse_classic};

/// The field without quotes, spaces, or the `=` that keeps a spreadsheet from making it a number.
pub(super) fn trim(field: &str) -> &str {
    let trimmed = field.trim_matches(|symbol| is_padding(symbol) || symbol == '=');
    if trimmed.len() >= 81 || field.len() < 81 {
        return trimmed;
    }
    // The pointers at the ends of a killer look like brackets and quotes.
    let unquoted = field.trim_matches(|symbol: char| symbol.is_whitespace() || symbol == '"');
    if variants::is_pointer_killer(unquoted) { unquoted } else { trimmed }
}

/// The grid, if these bytes are a plain 9×9 and the options allow one.
#[inline(always)]
fn classic(bytes: &[u8], options: &Options) -> Option<Grid> {
    parse_classic(bytes.try_into().ok().filter(|_| options.allow_classic())?, b'0')
}

/// The puzzle that `field` should be.
pub(super) fn parse(field: &str, options: &Options) -> Entry {
    if let Some(grid) = classic(field.as_bytes(), options) {
        return grid.into();
    } else if let Some(entry) = variants::parse(field, options) {
        return entry;
    } else if let Some(entry) = programs::hodoku(field, options) {
        return entry;
    } else if is_link(field) {
        return parse_link(field, options);
    }
    let (prefix, cells) = split_prefix(field);
    match (names::verdict(field), prefix.map(str::parse).transpose()) {
        (Some(verdict), _) => ReadError::Verdict(verdict).into(),
        (_, Err(error)) => ReadError::from(error).into(),
        _ if names::is_missing(field) => ReadError::Missing.into(),
        // Having no blanks, a solution is the likelier to be taken for a number.
        _ if is_scientific(field) => {
            Entry { built: Err(ReadError::Scientific(field.to_owned())), is_full: true }
        }
        (_, Ok(shape)) => Entry::of_line(&scan::scan(cells).tokens, shape, options),
    }
}

/// Takes a shape, as in `2x6:`, from the front of a puzzle.
pub(super) fn split_prefix(field: &str) -> (Option<&str>, &str) {
    let is_side = |side: &str| side.parse::<u8>().is_ok();
    let is_shape = |shape: &str| {
        shape.split_once(['x', 'X']).is_some_and(|(rows, cols)| is_side(rows) && is_side(cols))
    };
    let colon = field.bytes().take(6).position(|byte| byte == b':');
    match colon.map(|colon| (&field[..colon], &field[colon + 1..])) {
        Some((shape, cells)) if is_shape(shape) && cells.len() >= 8 => (Some(shape), cells),
        _ => (None, field),
    }
}

/// Whether a word is a number such as `5.3E+80`, large enough to have been a grid.
fn is_scientific(word: &str) -> bool {
    let is_large = |power: &str| power.parse::<u16>().is_ok_and(|power| power >= 12);
    word.len() < 32
        && word.split_once('+').is_some_and(|(digits, power)| {
            let digits = digits.strip_suffix(['E', 'e']);
            is_large(power) && digits.is_some_and(|it| it.replace(',', ".").parse::<f64>().is_ok())
        })
}

/// How much a word resembles a whole puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Likeness {
    None,
    /// It is as long as a puzzle, and nothing else that we know.
    Faint,
    /// It has about so many cells.
    Cells(usize),
    /// It was meant as one, whatever its length.
    Certain,
    /// It is in one of the formats for variants.
    Variant,
}

impl Likeness {
    pub fn of(word: &str) -> Likeness {
        if word.len() < 13 {
            return match () {
                _ if is_scientific(word) => Likeness::Certain,
                _ if word.len() > 2 && variants::is_variant(word) => Likeness::Variant,
                _ => Likeness::None,
            };
        } else if word.as_bytes().try_into().is_ok_and(|it| parse_classic(it, b'0').is_some()) {
            return Likeness::Cells(81);
        } else if variants::is_variant(word) {
            return Likeness::Variant;
        } else if split_prefix(word).0.is_some() || programs::is_hodoku(word) || is_scientific(word)
        {
            return Likeness::Certain;
        } else if is_link(word) {
            return if leads_to_puzzle(word) { Likeness::Certain } else { Likeness::None };
        } else if is_hash(word) {
            return Likeness::None;
        }
        let tokens = scan::scan(word).tokens;
        let count = |test: fn(&Token) -> bool| tokens.iter().filter(|token| test(token)).count();
        let digits = count(|token| matches!(token, Token::Char(symbol) if symbol.is_numeric()));
        let is_puzzle = match tokens.len() {
            // A 4×4 is no longer than a date or an id, so it has to look more the part.
            cells @ 13..=19 => {
                let blanks = count(|token| token.blank().is_some_and(|blank| blank != '0'));
                let strays = count(|it| it.blank().is_none() && !matches!(it.value(), Some(..=4)));
                let is_number = word.parse::<u64>().is_ok() && (cells == 13 || cells == 19);
                strays == 0 && cells == 16
                    || digits > 0 && !is_number && strays <= usize::from(blanks >= 3)
            }
            ..=LONGEST_ROW => false,
            // A rule of dashes or stars is not an empty grid.
            _ if digits == 0 && !word.contains('.') => false,
            cells => resembles_cells(&tokens) || cells == 81 && !word.contains('/'),
        };
        let is_opaque = word.len() >= 72
            && !word.contains(['\\', ' '])
            && !word.starts_with('/')
            && (word.is_ascii() || digits >= 8 && tokens.len() >= 72)
            && word.contains(char::is_alphanumeric);
        match () {
            _ if is_puzzle => Likeness::Cells(tokens.len()),
            _ if is_opaque => Likeness::Faint,
            _ => Likeness::None,
        }
    }

    /// Whether a word of this likeness is a puzzle, beside a word with so many `cells`. Ids and
    /// dates are much shorter than the puzzle that they go with.
    pub fn rivals(self, cells: usize) -> bool {
        match self {
            Likeness::Cells(own) => 2 * own > cells.min(81),
            _ => self.is_certain(),
        }
    }

    pub fn is_certain(self) -> bool {
        matches!(self, Likeness::Certain | Likeness::Variant)
    }

    /// The cells that its rivals are measured by.
    pub fn cells(self) -> usize {
        match self {
            Likeness::Cells(cells) => cells,
            Likeness::Variant => 81,
            _ => 0,
        }
    }
}

/// Whether a field is meant as a grid, even if it is not a good one.
pub(super) fn is_grid(field: &str) -> bool {
    !matches!(Likeness::of(field), Likeness::None | Likeness::Faint)
}

/// Whether a word is a hash or a UUID. Grids with so few cells have no letters.
fn is_hash(word: &str) -> bool {
    (word.len() <= 64 || word.len() == 128)
        && word.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && word.bytes().filter(u8::is_ascii_alphabetic).count() > 1
}

/// Whether a word is the start of a puzzle, and too short to be taken for a whole one.
pub(super) fn is_fragment(word: &str) -> bool {
    word.len() >= 6
        && word.contains("..")
        && word.contains(|symbol: char| symbol.is_ascii_digit())
        && word.chars().all(|symbol| symbol.is_ascii_digit() || is_blank(symbol))
}

/// Whether a word starts as a link does, with a scheme or with a host.
pub(super) fn is_link(word: &str) -> bool {
    let head = word.split_once('/').map_or("", |(head, _)| head);
    let is_host = || {
        let is_domain =
            |end: &str| end.len() >= 2 && end.bytes().all(|it| matches!(it, b'a'..=b'w'));
        head.rsplit_once('.').is_some_and(|(_, end)| is_domain(end))
            && head.bytes().all(|byte| byte.is_ascii_alphanumeric() || matches!(byte, b'.' | b'-'))
    };
    ["http:", "https:", "file:"].iter().any(|scheme| head.eq_ignore_ascii_case(scheme)) || is_host()
}

fn without_extension(part: &str) -> &str {
    let is_extension =
        |end: &str| end.len() >= 3 && end.bytes().all(|byte| matches!(byte, b'a'..=b'w'));
    part.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(part, |(stem, _)| stem)
}

/// Calls `look` with a link's host, and the parts of its path, query and fragment.
fn with_parts<T>(link: &str, look: impl FnOnce(&str, &[&str]) -> T) -> T {
    let decoded = link.contains('%').then(|| percent_decode_str(link).decode_utf8_lossy());
    let link = decoded.as_deref().unwrap_or(link);
    let address = link.split_once("//").map_or(link, |(_, address)| address);
    let (host, path) = address.split_once('/').unwrap_or((address, ""));
    // After the first, a question mark is a blank.
    let parts = path.splitn(2, '?').flat_map(|it| it.split(['/', '&', '=', '#', ';', ',']));
    look(host, &Vec::from_iter(parts.filter(|part| !part.is_empty()).map(without_extension)))
}

/// Whether a link stands for a puzzle, even one that is cut short or that we cannot unpack.
fn leads_to_puzzle(link: &str) -> bool {
    let is_cut = |part: &str| {
        is_fragment(part)
            || part.len() >= 12
                && part.parse::<f64>().is_ok()
                && 2 * part.matches('0').count() > part.len()
    };
    with_parts(link, |host, parts| {
        parts.iter().any(|part| Likeness::of(part) != Likeness::None || is_cut(part))
            || !parts.is_empty() && programs::keeps_puzzles(host)
    })
}

/// Whether a word is a link to a host that keeps puzzles.
pub(super) fn leads_to_server(word: &str) -> bool {
    is_link(word) && with_parts(word, |host, _| programs::keeps_puzzles(host))
}

fn parse_link(link: &str, options: &Options) -> Entry {
    with_parts(link, |host, parts| {
        let likenesses = Vec::from_iter(parts.iter().map(|part| Likeness::of(part)));
        let longest = likenesses.iter().map(|likeness| likeness.cells()).max().unwrap_or(0);
        let packed = parts.iter().filter_map(|part| programs::sudokuwiki(part, options));
        let plain = parts.iter().zip(&likenesses).filter(|(_, likeness)| likeness.rivals(longest));
        // A solution may come before the puzzle. A game in progress comes after it.
        let found =
            packed.chain(plain.map(|(part, _)| parse(part, options))).min_by_key(|it| it.is_full);
        if found.is_none() && programs::keeps_puzzles(host) && parts.iter().all(|it| it.len() < 72)
        {
            return ReadError::Key.into();
        }
        let mut entry = found.unwrap_or(ReadError::Link.into());
        let is_mention = |part: &&&str| (2..40).contains(&part.len()) && names::mentions_rule(part);
        variants::heed(&mut entry, &Vec::from_iter(parts.iter().filter(is_mention)), options);
        entry
    })
}
