//! Orders, layouts, reading options and pencil marks from JSON. Every key may be null or missing, and the
//! values are the names that the command line takes.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;
use serde::de::{Deserializer, Error};

use crate::generate::{Order, Symmetry};
use crate::grid::{Candidates, Digit, Shape};
use crate::logic::{Band, Filter, Rating, Technique};
use crate::text::{Column, Options, Symbols};

/// A value that is written as its name.
struct Named<T>(T);

impl<'de, T: FromStr<Err: Display>> Deserialize<'de> for Named<T> {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        String::deserialize(input)?.parse().map(Named).map_err(Error::custom)
    }
}

fn value<T>(named: Option<Named<T>>) -> Option<T> {
    named.map(|Named(value)| value)
}

/// A list of digits for each cell of a 9×9 grid, in reading order.
impl<'de> Deserialize<'de> for Candidates {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Candidates, D::Error> {
        let (lists, mut marks) =
            (Vec::<Vec<u8>>::deserialize(input)?, Candidates::all(Shape::CLASSIC));
        if lists.len() != marks.sets().len() {
            return Err(Error::custom(format_args!(
                "the marks have {} cells, not 81",
                lists.len()
            )));
        }
        for (cell, values) in Shape::CLASSIC.cells().zip(lists) {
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
            r#box: Option<Named<Shape>>,
            column: Option<Named<Column>>,
            symbols: Option<Named<Symbols>>,
        }
        let Fields { size, r#box, column, symbols } = Fields::deserialize(input)?;
        let options =
            Options { size, shape: value(r#box), column: value(column), symbols: value(symbols) };
        options.shape().map_err(Error::custom)?;
        Ok(options)
    }
}

impl<'de> Deserialize<'de> for Order {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Order, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        struct Fields {
            difficulty: Option<Named<Band>>,
            rating: Option<[f64; 2]>,
            needs: Option<Vec<Named<Technique>>>,
            symmetry: Option<Named<Symmetry>>,
            clues: Option<[usize; 2]>,
            size: Option<usize>,
            r#box: Option<Named<Shape>>,
            full: Option<bool>,
            with_rating: Option<bool>,
        }
        let it = Fields::deserialize(input)?;
        let geometry = Options { size: it.size, shape: value(it.r#box), ..Options::default() };
        let shape = geometry.shape().map_err(Error::custom)?.unwrap_or(Shape::CLASSIC);
        let mut difficulty = value(it.difficulty).map(Filter::from).unwrap_or_default();
        if let Some(ends) = it.rating {
            let [low, high] = ends.map(|end| Rating::try_from(end).map_err(Error::custom));
            difficulty = difficulty.within(low?..=high?);
        }
        let needs = it.needs.into_iter().flatten().map(|Named(technique)| technique);
        let clues = match (it.full, it.clues) {
            (Some(true), Some(_)) => {
                return Err(Error::custom("a full grid has no number of clues to choose"));
            }
            (Some(true), None) => Some([shape.cell_count(); 2]),
            (_, clues) => clues,
        };
        Ok(Order {
            shape,
            symmetry: value(it.symmetry).unwrap_or_default(),
            clues: clues.map(|[low, high]| low..=high),
            difficulty: needs.fold(difficulty, Filter::needing),
            graded: it.with_rating.unwrap_or_default(),
        })
    }
}

#[cfg(feature = "print")]
impl<'de> Deserialize<'de> for crate::print::Booklet {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields, rename_all = "camelCase")]
        struct Fields {
            title: Option<Named<crate::print::Title>>,
            paper: Option<Named<crate::print::Paper>>,
            per_page: Option<usize>,
            answers: Option<bool>,
            first_number: Option<u32>,
        }
        let (it, usual) = (Fields::deserialize(input)?, Self::default());
        Ok(Self {
            title: value(it.title).unwrap_or(usual.title),
            paper: value(it.paper).unwrap_or(usual.paper),
            per_page: it.per_page,
            answers: it.answers.unwrap_or(usual.answers),
            first_number: it.first_number.unwrap_or(usual.first_number),
        })
    }
}
