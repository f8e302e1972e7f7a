//! Generating and printing.

use ninefold::generate::Unfinished;
use ninefold::logic::Filter;
use ninefold::print::{Booklet, Entry, PrintError};
use ninefold::text::{Options, Symbols};
use ninefold::{Band, Generator, Order, Rating, Shape, Solver};
use serde::Deserialize;
use wasm_bindgen::prelude::*;

use crate::boundary::{Fault, Result, json, line, named, options, parse, solver};

/// One value, or the two ends of a range.
#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "expected a number, or a pair of numbers for a range")]
enum Span<T> {
    One(T),
    Between([T; 2]),
}

impl<T: Copy> Span<T> {
    fn ends(self) -> [T; 2] {
        match self {
            Span::One(value) => [value; 2],
            Span::Between(ends) => ends,
        }
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Ordering {
    difficulty: Option<String>,
    rating: Option<Span<f64>>,
    #[serde(default)]
    needs: Vec<String>,
    symmetry: Option<String>,
    clues: Option<Span<usize>>,
    size: Option<usize>,
    r#box: Option<String>,
    #[serde(default)]
    full: bool,
    #[serde(default)]
    with_rating: bool,
    timeout: Option<f64>,
}

impl Ordering {
    fn order(&self) -> Result<Order> {
        let geometry =
            Options { size: self.size, shape: named(self.r#box.as_ref())?, ..Options::default() };
        let shape = geometry.shape().map_err(Fault::usage)?.unwrap_or(Shape::CLASSIC);
        let mut difficulty =
            named::<Band>(self.difficulty.as_ref())?.map(Filter::from).unwrap_or_default();
        if let Some(span) = self.rating {
            let [low, high] = span.ends().map(|end| Rating::try_from(end).map_err(Fault::usage));
            difficulty = difficulty.within(low?..=high?);
        }
        for name in &self.needs {
            difficulty = difficulty.needing(name.parse().map_err(Fault::usage)?);
        }
        let clues =
            if self.full { Some([shape.cell_count(); 2]) } else { self.clues.map(Span::ends) };
        let (clues, symmetry) =
            (clues.map(|[low, high]| low..=high), named(self.symmetry.as_ref())?);
        Ok(Order {
            shape,
            symmetry: symmetry.unwrap_or_default(),
            clues,
            difficulty,
            graded: self.with_rating,
        })
    }
}

/// The puzzles, which are fewer than `count` if the time ran out.
#[wasm_bindgen]
pub fn generate(seed: u64, start: u64, count: u32, ordering: &str) -> Result<String> {
    let ordering: Ordering = options(ordering)?;
    let generator = Generator::new(&ordering.order()?, seed).map_err(Fault::usage)?;
    let made = generator
        .with_solver(solver(ordering.timeout)?)
        .many(start..start.saturating_add(count.into()));
    let made = made.unwrap_or_else(|Unfinished { found, .. }| found);
    let spell = |grid| line(grid, Symbols::Standard);
    Ok(json(&Vec::from_iter(
        made.iter().map(|it| (spell(&it.puzzle), spell(&it.solution), it.grade)),
    )))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct Layout {
    title: Option<String>,
    paper: Option<String>,
    per_page: Option<usize>,
    answers: Option<bool>,
    first_number: Option<u32>,
    timeout: Option<f64>,
}

fn entry(solver: &Solver, text: &str) -> Result<Entry> {
    let (puzzle, symbols) = parse(text)?;
    Ok(Entry { symbols, ..Entry::new(solver, &puzzle)? })
}

#[wasm_bindgen]
pub fn booklet(texts: Vec<String>, layout: &str) -> Result<Vec<u8>> {
    let (layout, usual): (Layout, _) = (options(layout)?, Booklet::default());
    let booklet = Booklet {
        title: named(layout.title)?.unwrap_or(usual.title),
        paper: named(layout.paper)?.unwrap_or(usual.paper),
        per_page: layout.per_page,
        answers: layout.answers.unwrap_or(usual.answers),
        first_number: layout.first_number.unwrap_or(usual.first_number),
    };
    if texts.len() > Booklet::MAX_PUZZLES {
        return Err(Fault::usage(PrintError::TooMany));
    }
    let solver = solver(layout.timeout)?;
    let entries = texts.iter().enumerate().map(|(index, text)| {
        entry(&solver, text)
            .map_err(|it| Fault { message: format!("puzzles[{index}]: {}", it.message), ..it })
    });
    booklet.pdf(&entries.collect::<Result<Vec<_>>>()?).map_err(Fault::usage)
}

#[wasm_bindgen]
pub fn svg(text: &str, title: Option<String>, answer: bool) -> Result<String> {
    let (puzzle, symbols) = parse(text)?;
    let entry = if answer {
        entry(&Solver::new(), text)?
    } else {
        Entry { symbols, ..Entry::unsolved(&puzzle) }
    };
    Ok(entry.svg(named(title)?.as_ref(), answer))
}
