//! Rules that have come loose from their puzzle by a slip: a comma or a space for a `~`, say.
//!
//! Other words beside a puzzle are names and notes, and are passed over. So before a line is read, each
//! word that can only be a rule is joined on again.

use std::borrow::Cow;

use super::Form;
use super::line::{is_rule_line, starts_with_rule};
use crate::grid::Cell;
use crate::grid::rules::Rule;
use crate::text::scan;

fn starts_with_cell(text: &str) -> bool {
    Cell::parse(text.split(['-', '~', ',', ';', ' ']).next().unwrap_or_default()).is_some()
}

/// Whether some text starts with a rule that names cells, as no title or note does.
pub(in crate::text) fn starts_with_drawn_rule(text: &str) -> bool {
    let word = text.split(' ').next().unwrap_or_default();
    word.split_once(':')
        .is_some_and(|(name, cells)| starts_with_cell(cells) && starts_with_rule(name))
}

fn is_named(word: &str) -> bool {
    word.len() > 4 && word.parse::<Rule>().is_ok()
}

/// Whether a word is a rule. With a capital it may be the puzzle's title.
pub(in crate::text) fn is_bare_rule(word: &str) -> bool {
    word.starts_with(char::is_lowercase) && is_named(word)
}

/// What the last word of a line is, as far as it matters to the next.
#[derive(Clone, Copy, PartialEq)]
enum Last {
    Other,
    /// A grid, or a puzzle in a one-line format.
    Puzzle,
    /// Our own notation.
    Rule,
    /// An ISS string that ends in the dot of an item.
    Dot,
}

impl Last {
    fn of(word: &str) -> Last {
        match Form::of(word) {
            Some(Form::Line) => Last::Rule,
            Some(Form::Iss) if word.ends_with('.') => Last::Dot,
            Some(Form::Link | Form::Payload | Form::Iss) => Last::Other,
            None if word.len() < 9 || !scan::resembles_cells(&scan::scan(word).tokens) => {
                Last::Other
            }
            _ => Last::Puzzle,
        }
    }

    /// The mark that joins the next word on, if it is part of the same puzzle.
    fn joint(
        self,
        gap: &str,
        word: &str,
        is_last: bool,
        has_columns: bool,
    ) -> Option<&'static str> {
        let is_rule =
            || starts_with_drawn_rule(word) || gap.contains('~') && starts_with_rule(word);
        match self {
            Last::Dot if gap.trim().is_empty() && word.starts_with(char::is_uppercase) => {
                (is_named(word) || word.contains('~')).then_some("")
            }
            Last::Rule if gap.trim() == "-" && starts_with_cell(word) => Some("-"),
            Last::Puzzle | Last::Rule if has_columns && gap.contains([',', ';']) => None,
            Last::Rule if is_bare_rule(word) => Some("~"),
            // After a comma it is a field, and before other words it is part of a note.
            Last::Puzzle if is_last && gap.trim().is_empty() && is_bare_rule(word) => Some("~"),
            Last::Puzzle | Last::Rule => is_rule().then_some("~"),
            Last::Other | Last::Dot => None,
        }
    }
}

/// The line with its loose rules joined on. Under a header, a rule may have a column of its own.
pub(in crate::text) fn mend(line: &str, has_columns: bool) -> Cow<'_, str> {
    let (mut rest, remark) = line.split_at(line.find(" #").unwrap_or(line.len()));
    let ends_in_rule = || rest.trim_end().rsplit_once(' ').is_some_and(|(_, it)| is_bare_rule(it));
    let may_slip =
        line.contains('~') || line.contains(":r") || line.contains(":R") || ends_in_rule();
    if !may_slip || line.contains(['"', '\'']) || line.starts_with('#') {
        return line.into();
    }
    let is_rule_line = starts_with_drawn_rule(rest.trim_start()) || is_rule_line(rest);
    let (mut mended, mut last) =
        (String::new(), if is_rule_line { Last::Rule } else { Last::Other });
    while let Some(start) = rest.find(|it| !" ,;~-".contains(it)) {
        let end = rest[start..].find([' ', ',', ';']).map_or(rest.len(), |length| start + length);
        let (gap, word) = (&rest[..start], &rest[start..end]);
        let joint = last.joint(gap, word, rest[end..].trim().is_empty(), has_columns);
        mended.extend([joint.unwrap_or(gap), word]);
        rest = &rest[end..];
        last = match joint {
            Some("~" | "-") => Last::Rule,
            _ if rest.is_empty() => break,
            _ => Last::of(word),
        };
    }
    (mended + rest + remark).into()
}
