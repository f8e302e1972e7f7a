//! Whether a line under a table is one of its rows. When in doubt it is, and so a record.

use crate::text::Options;
use crate::text::classify::Class;
use crate::text::field::{is_fragment, is_grid};
use crate::text::names::{Role, is_missing};

/// A line under a table, seen both as fields and by itself.
pub(in crate::text) struct Seen<'a> {
    pub text: &'a str,
    pub fields: &'a [&'a str],
    pub class: &'a Class,
}

/// What is known of the table above a line.
pub(super) struct Above {
    pub width: usize,
    /// A header or the options say that only one column counts. Otherwise the table is only a habit
    /// of the lines so far, and the next may break it.
    pub is_firm: bool,
    /// Something has come since the last row, so the table may have ended.
    pub is_parted: bool,
}

#[derive(PartialEq, Eq)]
pub(in crate::text) enum Place {
    Row,
    /// It is no row, and the table may go on after it.
    Beside,
    /// The table has ended.
    After,
}

impl Seen<'_> {
    pub(super) fn place(&self, above: &Above, options: &Options) -> Place {
        let Above { width, is_firm, is_parted } = *above;
        let (fits, is_split) = (self.fields.len() == width, self.fields.len() > 1);
        let is_rule =
            self.text.contains("--") && self.text.trim_matches(['|', '-', ':', ' ']).is_empty();
        let unless = |is_other: bool, other| if is_other { other } else { Place::Row };
        match self.class {
            Class::Binary | Class::Rules => Place::After,
            Class::Blank => unless(!is_split, Place::Beside),
            // `-,-` is a row, and `----+----` is not.
            Class::Border => unless(
                !is_split || !fits || self.fields.iter().any(|it| it.len() > 1),
                Place::Beside,
            ),
            Class::Comment(_) => unless(!fits || is_remark(self.text), Place::Beside),
            Class::Row(_) if is_rule && is_split => Place::Beside,
            // A grid may follow the table.
            Class::Row(cells) => {
                unless(!fits && is_parted || width == 1 && cells.tokens.len() == 9, Place::After)
            }
            Class::Number(_) => Place::Row,
            Class::Prose(_) if is_split => {
                // Another table may follow directly. But `unsolved` is more often a row's status.
                let is_next = names(self.fields).len() > 1
                    && named_column(self.fields, options)
                        .is_some_and(|it| self.fields[it] != "unsolved");
                unless(
                    is_header(self.fields, options) && (is_next || is_parted || !is_firm),
                    Place::After,
                )
            }
            Class::Prose(Some(_)) => Place::After,
            // One word may be all that is left of a row. More are a title or a footer.
            Class::Prose(None) => {
                let is_apart = !fits && (is_parted || self.text.trim().contains(' '));
                unless(is_apart || self.text.contains(':'), Place::Beside)
            }
            Class::Puzzles(_) if is_firm && is_split => Place::Row,
            Class::Puzzles(puzzles) => {
                let is_whole = puzzles.entries.iter().any(|entry| entry.built.is_ok());
                let is_other_form = puzzles.entries.len() > 1 || !fits && (!is_firm || is_parted);
                unless(puzzles.label.is_some() || is_whole && is_other_form, Place::After)
            }
        }
    }
}

/// Whether a line is a comment even in a table, where a row may start with `#1`.
pub(in crate::text) fn is_remark(line: &str) -> bool {
    let line = line.trim_start();
    let first = || line.split([',', ';', '\t']).next().unwrap_or_default();
    ["# ", "% ", "//"].iter().any(|start| line.starts_with(start))
        || line.starts_with('#') && first().len() > 16
}

pub(super) fn is_number(field: &str) -> bool {
    field.len() < 13
        && field.starts_with(|it: char| it.is_ascii_digit())
        && field.parse::<f64>().is_ok()
}

/// Whether a field is a puzzle, or what is left of one.
pub(super) fn may_be_puzzle(field: &str) -> bool {
    is_grid(field) || is_missing(field) || is_fragment(field)
}

/// The column that these names call the puzzles', or that the options ask for by name.
pub(super) fn named_column(names: &[impl AsRef<str>], options: &Options) -> Option<usize> {
    names.iter().position(|name| options.is_puzzle_name(name.as_ref()))
}

/// The fields without empty ones at either end: a data frame's index, or a sheet's spare columns.
fn names<'a>(fields: &'a [&'a str]) -> &'a [&'a str] {
    let names = &fields[fields.iter().take_while(|name| name.is_empty()).count()..];
    &names[..names.len() - names.iter().rev().take_while(|name| name.is_empty()).count()]
}

/// Whether these fields are surely a header: they are all names, and one is that of a grid.
pub(in crate::text) fn is_header(fields: &[&str], options: &Options) -> bool {
    let (names, is_named) = (names(fields), named_column(fields, options).is_some());
    let is_name = |name: &&str| name.len() < 64 && !is_number(name) && !may_be_puzzle(name);
    let has_grids = match names {
        // `Puzzles`, or one field that is padded to the width of a grid, is a title.
        [name] => is_named && fields.len() < 4 && (*name != "Puzzles" || options.column.is_some()),
        _ => {
            is_named
                || names.iter().any(|it| matches!(Role::of(it), Some(Role::Grid | Role::Solution)))
        }
    };
    has_grids && names.iter().all(is_name)
}
