//! Sentences as data, and their words in each language.
//!
//! A sentence is a key and its arguments. A language is a file with a template for each key:
//!
//! ```text
//! one-of = {0:or} is {1}, and {2} {2:sees|see} {0:it|each of them}.
//! ```
//!
//! `{0}` is the first argument, with "and" before the last item of a list, and `{0:or}` the same with
//! "or". `{0:one|many}` chooses by its number of items, or for a number, by that.

use std::fmt::{self, Display, Write};
use std::str::FromStr;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::Technique;
use crate::grid::{Cell, DigitSet, House};

/// One sentence of an explanation.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sentence {
    /// Which sentence it is, such as `hidden-single`.
    pub key: &'static str,
    /// What fills its template.
    pub arguments: Vec<Argument>,
    /// 1 within a nested chain, and else 0.
    pub depth: u8,
}

/// What a sentence speaks of.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Argument {
    /// One cell or several.
    Cells(Vec<Cell>),
    /// One digit or several.
    Digits(DigitSet),
    /// One house or several.
    Houses(Vec<House>),
    /// A total or a count.
    Number(i64),
    /// The sets of digits that a cage may hold.
    Combinations(Vec<DigitSet>),
    /// The name of a rule.
    Rule(&'static str),
    /// A technique.
    Technique(Technique),
    /// Text that stays as it is.
    Text(String),
}

/// A language that explanations can be told in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// `en`
    #[default]
    English,
    /// `de`
    German,
}

/// This text names no language.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a language that is built in: choose en or de")]
pub struct UnknownLanguage(String);

/// How sentences are told.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Voice {
    /// The language.
    pub language: Language,
    /// Whether the digit 16 is written `0`, as in a grid of `0`-`F`.
    pub is_hexadecimal: bool,
}

impl Sentence {
    pub(crate) fn new<const N: usize>(key: &'static str, arguments: [Argument; N]) -> Sentence {
        Sentence { key, arguments: arguments.into(), depth: 0 }
    }
}

/// Reads a tag such as `de` or `de-CH`.
impl FromStr for Language {
    type Err = UnknownLanguage;

    fn from_str(tag: &str) -> Result<Language, UnknownLanguage> {
        match &*tag.split(['-', '_']).next().unwrap_or_default().to_ascii_lowercase() {
            "en" => Ok(Language::English),
            "de" => Ok(Language::German),
            _ => Err(UnknownLanguage(tag.to_owned())),
        }
    }
}

impl Language {
    /// Each key with its template.
    pub fn templates(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let lines = [include_str!("en.txt"), include_str!("de.txt")][self as usize].lines();
        lines.filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
    }

    fn template(self, key: &str) -> Option<&'static str> {
        static ALL: LazyLock<[FxHashMap<&str, &str>; 2]> = LazyLock::new(|| {
            [Language::English, Language::German].map(|it| it.templates().collect())
        });
        ALL[self as usize].get(key).copied()
    }
}

impl From<Language> for Voice {
    fn from(language: Language) -> Voice {
        Voice { language, ..Voice::default() }
    }
}

impl Voice {
    /// The name of a technique, as a heading.
    pub fn title(self, technique: Technique) -> &'static str {
        let own = || self.language.template(&format!("title.{technique}"));
        (self.language != Language::English).then(own).flatten().unwrap_or(technique.title())
    }

    /// Some sentences, on one line; or with `{:#}`, on a line each.
    pub fn tell(self, sentences: &[Sentence]) -> impl Display {
        fmt::from_fn(move |f| {
            let mut last = None;
            for Sentence { key, arguments, depth } in sentences {
                f.write_str(match (last.replace(*depth), *depth, f.alternate()) {
                    (None, ..) => "",
                    (_, 0, true) => "\n",
                    (_, _, true) => "\n    ",
                    (Some(0), 1, _) => " [",
                    (Some(1), 0, _) => "] ",
                    _ => " ",
                })?;
                self.fill(f, self.language.template(key).unwrap_or(key), arguments)?;
            }
            Ok(())
        })
    }

    fn fill(self, out: &mut dyn Write, mut template: &str, arguments: &[Argument]) -> fmt::Result {
        while let Some((before, rest)) = template.split_once('{') {
            let (slot, after) = rest.split_once('}').ok_or(fmt::Error)?;
            let (place, style) = slot.split_once(':').unwrap_or((slot, "and"));
            let argument =
                place.parse().ok().and_then(|it: usize| arguments.get(it)).ok_or(fmt::Error)?;
            out.write_str(before)?;
            match style.split_once('|') {
                Some((one, many)) => out.write_str(if argument.is_one() { one } else { many })?,
                None => self.write(out, argument, style)?,
            }
            template = after;
        }
        out.write_str(template)
    }

    fn write(self, out: &mut dyn Write, argument: &Argument, joint: &str) -> fmt::Result {
        let named = |key: &str| self.language.template(key);
        let symbols = |digits: DigitSet| {
            digits.iter().map(
                move |it| if self.is_hexadecimal && it.get() == 16 { '0' } else { it.symbol() },
            )
        };
        match argument {
            Argument::Cells(cells) => self.list(out, cells.iter(), joint),
            Argument::Digits(digits) => self.list(out, symbols(*digits), joint),
            Argument::Number(number) => write!(out, "{number}"),
            Argument::Text(text) => out.write_str(text),
            Argument::Technique(technique) => out.write_str(self.title(*technique)),
            Argument::Combinations(sets) => {
                let sum = |&set| Vec::from_iter(symbols(set).map(String::from)).join("+");
                self.list(out, sets.iter().map(sum), joint)
            }
            Argument::Rule(name) => match named(&format!("rule.{name}")) {
                Some(words) => out.write_str(words),
                None => self.fill(
                    out,
                    named("rule.named").unwrap_or_default(),
                    &[Argument::Text((*name).into())],
                ),
            },
            Argument::Houses(houses) if houses.iter().any(|it| it.kind() != houses[0].kind()) => {
                let each = |&house| {
                    fmt::from_fn(move |f| self.write(f, &Argument::Houses(vec![house]), joint))
                };
                self.list(out, houses.iter().map(each), joint)
            }
            Argument::Houses(houses) => {
                let key = match houses.first() {
                    Some(House::Row(_)) => "house.row",
                    Some(House::Column(_)) => "house.column",
                    Some(House::Box(_)) => "house.box",
                    Some(House::Region(_)) => "house.region",
                    Some(House::Diagonal(0)) => "house.diagonal.falling",
                    Some(House::Diagonal(_)) => "house.diagonal.rising",
                    _ => "house.extra",
                };
                let mut numbers = String::new();
                self.list(&mut numbers, houses.iter().map(|house| house.index() + 1), joint)?;
                let arguments = [Argument::Text(numbers), Argument::Number(houses.len() as i64)];
                self.fill(out, named(key).unwrap_or_default(), &arguments)
            }
        }
    }

    fn list(
        self,
        out: &mut dyn Write,
        items: impl Iterator<Item: Display> + Clone,
        joint: &str,
    ) -> fmt::Result {
        let count = items.clone().count();
        for (place, item) in items.enumerate() {
            match place {
                0 => write!(out, "{item}")?,
                _ if place + 1 < count => write!(out, ", {item}")?,
                _ => write!(out, " {} {item}", self.language.template(joint).unwrap_or(joint))?,
            }
        }
        Ok(())
    }
}

impl Argument {
    fn is_one(&self) -> bool {
        match self {
            Argument::Cells(cells) => cells.len() == 1,
            Argument::Digits(digits) => digits.len() == 1,
            Argument::Houses(houses) => houses.len() == 1,
            Argument::Combinations(sets) => sets.len() == 1,
            Argument::Number(number) => *number == 1,
            Argument::Rule(_) | Argument::Technique(_) | Argument::Text(_) => true,
        }
    }
}
