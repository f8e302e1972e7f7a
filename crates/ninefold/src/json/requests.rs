//! Options and pencil marks from JSON. The values are the names that the command line takes.

use serde::Deserialize;
use serde::de::{Deserializer, Error};
use serde_json::Value;

use crate::generate::Symmetry;
use crate::grid::{Candidates, Cell, Digit, Puzzle, Shape};
use crate::logic::{Band, Candidate, Ladder, Language, Rating, Technique};
use crate::text::{Column, Options, Symbols, parse_rules, rule_of_json};

/// Deserializes each type from its text.
macro_rules! parsed {
    ($($type:ty),*) => {$(
        impl<'de> Deserialize<'de> for $type {
            fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
                String::deserialize(input)?.parse().map_err(Error::custom)
            }
        }
    )*};
}

parsed!(Band, Technique, Symmetry, Shape, Column, Symbols, Puzzle, Ladder, Language);
parsed!(crate::search::Pattern);
#[cfg(feature = "print")]
parsed!(crate::print::Title, crate::print::Paper);

impl<'de> Deserialize<'de> for Rating {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Rating, D::Error> {
        f64::deserialize(input)?.try_into().map_err(Error::custom)
    }
}

/// A list of digits for each cell of a grid, in reading order.
impl<'de> Deserialize<'de> for Candidates {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Candidates, D::Error> {
        let lists = Vec::<Vec<u8>>::deserialize(input)?;
        let count = lists.len();
        let shape = Shape::of_size(count.isqrt()).ok().filter(|it| it.cell_count() == count);
        let shape = shape
            .ok_or_else(|| Error::custom(format_args!("the marks have {count} cells, not 81")))?;
        let mut marks = Candidates::all(shape);
        for (cell, values) in shape.cells().zip(lists) {
            let digits = values.into_iter().map(Digit::new).collect::<Option<_>>();
            let digits = digits
                .ok_or_else(|| Error::custom(format_args!("a mark of {cell} is not a digit")))?;
            marks.set(cell, digits).map_err(Error::custom)?;
        }
        Ok(marks)
    }
}

impl<'de> Deserialize<'de> for Options {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Options, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct Fields {
            size: Option<usize>,
            r#box: Option<Shape>,
            column: Option<Column>,
            symbols: Option<Symbols>,
            /// A string with commas, as on the command line, or a list.
            rules: Option<Value>,
        }
        let Fields { size, r#box, column, symbols, rules } = Fields::deserialize(input)?;
        let rules = match rules {
            None => Ok(Vec::new()),
            Some(Value::String(list)) => parse_rules(&list),
            Some(Value::Array(list)) => list.iter().map(rule_of_json).collect(),
            Some(rule) => rule_of_json(&rule).map(|rule| vec![rule]),
        };
        let rules = rules.map_err(Error::custom)?;
        let options = Options { size, shape: r#box, column, symbols, rules, ..Options::default() };
        options.shape().map_err(Error::custom)?;
        Ok(options)
    }
}

#[cfg(feature = "print")]
impl<'de> Deserialize<'de> for crate::print::Booklet {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        struct Fields {
            title: Option<crate::print::Title>,
            paper: Option<crate::print::Paper>,
            per_page: Option<usize>,
            answers: Option<bool>,
            first_number: Option<u32>,
        }
        let (it, mut booklet) = (Fields::deserialize(input)?, Self::default());
        booklet.title = it.title.unwrap_or(booklet.title);
        booklet.paper = it.paper.unwrap_or(booklet.paper);
        booklet.per_page = it.per_page;
        booklet.answers = it.answers.unwrap_or(booklet.answers);
        booklet.first_number = it.first_number.unwrap_or(booklet.first_number);
        Ok(booklet)
    }
}

impl<'de> Deserialize<'de> for Candidate {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Candidate, D::Error> {
        #[derive(Deserialize)]
        struct Fields {
            row: usize,
            col: usize,
            digit: u8,
        }
        let Fields { row, col, digit } = Fields::deserialize(input)?;
        let digit = Digit::new(digit)
            .ok_or_else(|| Error::custom(format_args!("{digit} is not a digit")))?;
        Ok(Candidate { cell: Cell::new(row, col), digit })
    }
}
