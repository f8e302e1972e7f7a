//! What a puzzle's rules look like, for anything that draws it.
//!
//! A [`Scene`] is the lines of the grid and the marks of its rules as paths, circles, rectangles and
//! labels, with a key that puts the rules in words. It has no digits: whoever draws it sets those on
//! top. Lengths are in cells, from the top left corner of the grid, with `y` running down. A
//! [`Lattice`] is what a terminal can show of the same.
//!
//! ```
//! use ninefold::rules::Rules;
//! use ninefold::scene::{Figure, Ink, Scene};
//! use ninefold::{Grid, Shape, text::Symbols};
//!
//! let rules = Rules::new(Shape::CLASSIC, ["sandwich=12:r1c1-r1c9".parse()?])?;
//! let scene = Scene::new(&rules.on(&Grid::empty(Shape::CLASSIC))?, Symbols::Standard, Ink::Colour);
//! assert!(scene.bounds.x < -0.5 && scene.key[0].text.contains("between the 1 and the 9"));
//! assert!(scene.marks.iter().any(|it| matches!(&it.figure, Figure::Label { text, .. } if text == "12")));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each kind of rule names its `Look` in its own file. Here a file draws all the rules of one sort
// together, since they must keep out of each other's way.
mod borders;
mod cages;
mod lattice;
mod lines;
mod mark;
mod outline;
mod outside;
mod painter;
mod palette;
mod routes;
mod shading;
mod signs;
mod strokes;

use serde::Serialize;

pub use lattice::Lattice;
pub use mark::{Bounds, Figure, Layer, Mark, Point, Stroke};
pub use palette::{Colour, Ink};

use crate::grid::{AsPuzzle, PuzzleRef};
use crate::text::Symbols;
use painter::Painter;

#[cfg(doctest)]
#[doc = include_str!("../../tests/manual/rules.md")]
struct Manual;

/// The picture of a puzzle, without its digits.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Scene {
    /// What holds every mark. Clues outside the grid make it larger.
    pub bounds: Bounds,
    /// The marks, in the order in which to draw them.
    pub marks: Vec<Mark>,
    /// The rules in words, and then anything else that a reader needs to know of the marks.
    pub key: Vec<Note>,
}

/// A sentence of the key.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Note {
    /// The sentence.
    pub text: String,
    /// An example of the mark that it explains, if there is one, two cells wide and one high.
    pub sample: Vec<Mark>,
}

impl Scene {
    /// The scene of any puzzle. A plain one has only its grid.
    pub fn new(puzzle: &impl AsPuzzle, symbols: Symbols, ink: Ink) -> Scene {
        let puzzle = puzzle.as_puzzle();
        let mut painter = Painter::new(puzzle.shape().size(), symbols, ink);
        let rules = puzzle.rules().into_iter().flat_map(|rules| rules.placed());
        // That a source had more is for whoever prints the puzzle, and not for its player.
        let rules = rules.filter(|placed| placed.rule.name() != "unread");
        let items = Vec::from_iter(rules.map(|placed| painter.item(placed)));
        // Earlier marks lie under later ones of their layer, and have first pick of the corners.
        borders::draw(&mut painter, &regions(puzzle));
        shading::draw(&mut painter, &items);
        signs::draw(&mut painter, &items);
        lines::draw(&mut painter, &items);
        cages::draw(&mut painter, &items);
        outside::draw(&mut painter, &items);
        if puzzle.rules().is_some() && painter.size > 9 {
            painter.explain_letters();
        }
        painter.finish()
    }
}

/// The box or jigsaw region of each cell, in reading order.
pub(crate) fn regions(puzzle: PuzzleRef<'_>) -> Vec<Option<u8>> {
    let shape = puzzle.shape();
    let boxes = || shape.cells().map(|cell| Some(shape.box_of(cell) as u8)).collect();
    puzzle.rules().map_or_else(boxes, |rules| rules.regions().to_vec())
}
