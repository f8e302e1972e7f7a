//! A rule as text: `name=value:r1c1-r1c2`. It has no space, comma or quote.

use std::fmt::{self, Write};
use std::str::FromStr;

use super::{Kind, Rule, RuleError, Values};
use crate::grid::Cell;

impl Rule {
    /// What follows its `=`, if anything does.
    pub(crate) fn value_text(&self) -> impl fmt::Display {
        fmt::from_fn(|f| {
            self.values().iter().enumerate().try_for_each(|(place, &value)| {
                match self.kind().values {
                    Values::Symbols => {
                        let symbol = char::from_digit(value as u32, 36).unwrap_or('.');
                        f.write_char(symbol.to_ascii_uppercase())
                    }
                    _ => write!(f, "{}{value}", if place > 0 { "_" } else { "" }),
                }
            })
        })
    }

    /// The rule of this name, with its values as they stand after `=`.
    pub(crate) fn spelt(name: &str, values: &str, cells: Vec<Cell>) -> Result<Rule, RuleError> {
        let kind = Kind::named(name).ok_or_else(|| RuleError::Unknown(name.to_owned()))?;
        let symbol = |it: char| if it == '.' { Some(-1) } else { it.to_digit(36).map(i64::from) };
        let parsed: Option<Vec<i64>> = match kind.values {
            _ if values.is_empty() => Some(Vec::new()),
            Values::Symbols => values.chars().map(symbol).collect(),
            _ => values.split('_').map(|number| number.parse().ok()).collect(),
        };
        let flaw = || RuleError::Malformed(name.to_owned(), format!("{values:?} is not a value"));
        Rule::new(kind.name, parsed.ok_or_else(flaw)?, cells)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_custom() {
            f.write_str("custom-")?;
        }
        let plain = |it: char| if it.is_ascii_alphanumeric() { it } else { '-' };
        self.name().chars().try_for_each(|it| f.write_char(plain(it)))?;
        if !self.values().is_empty() {
            write!(f, "={}", self.value_text())?;
        }
        let mut cells = self.cells().iter().enumerate();
        cells.try_for_each(|(place, cell)| write!(f, "{}{cell}", if place > 0 { '-' } else { ':' }))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Rule, RuleError> {
        let (head, cells) =
            text.split_once(':').map_or((text, None), |(it, cells)| (it, Some(cells)));
        let (name, values) = head.split_once('=').unwrap_or((head, ""));
        let name = name.trim();
        if name.is_empty() {
            return Err(RuleError::Malformed(format!("{text:?}"), "the rule has no name".into()));
        }
        Kind::named(name).ok_or_else(|| RuleError::Unknown(name.to_owned()))?;
        let cell = |word: &str| {
            let flaw = || format!("{word:?} is not a cell, such as r1c2");
            Cell::parse(word.trim()).ok_or_else(|| RuleError::Malformed(name.to_owned(), flaw()))
        };
        let cells = cells.into_iter().flat_map(|it| it.split('-')).map(cell);
        Rule::spelt(name, values.trim(), cells.collect::<Result<_, _>>()?)
    }
}
