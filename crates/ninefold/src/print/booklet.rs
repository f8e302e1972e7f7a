//! The layout of a booklet: numbered puzzles, and their answers at the back.

use std::str::FromStr;

use super::canvas::{Align, BLACK, Canvas, Rect, SOFT, Type};
use super::font::Font;
use super::key::Key;
use super::pdf::Document;
use super::slots::Slots;
use super::{Entry, PrintError, Title};
use crate::grid::AsPuzzle;
use crate::more::More;
use crate::scene::{Ink, Note};

/// Wide enough for the gutter of a bound book: three quarters of an inch.
const MARGIN: f32 = 54.0;
/// The room for the heading and for the page number, inside the margins.
const HEAD: f32 = 30.0;
const FOOT: f32 = 8.0;

/// A size of paper, upright.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

impl FromStr for Paper {
    type Err = PrintError;

    fn from_str(text: &str) -> Result<Paper, PrintError> {
        match &*text.trim().to_ascii_lowercase() {
            "a4" => Ok(Paper::A4),
            "letter" => Ok(Paper::Letter),
            _ => Err(PrintError::Paper(text.to_owned())),
        }
    }
}

/// How to lay out a booklet.
///
/// ```
/// use ninefold::print::{Booklet, Entry};
///
/// let puzzles = ninefold::generate(&ninefold::Order::default(), 7, 8)?;
/// let entries = puzzles.iter().map(|puzzle| Entry::new(&ninefold::Solver::new(), puzzle));
/// let booklet = Booklet { title: "Café puzzles".parse()?, ..Booklet::default() };
/// assert!(booklet.pdf(&entries.collect::<Result<Vec<_>, _>>()?)?.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Booklet {
    /// The heading of every page.
    pub title: Title,
    /// The paper.
    pub paper: Paper,
    /// The puzzles on a page: 1, 2, 4 or 6. By default 4, or fewer for grids above 9×9.
    pub per_page: Option<usize>,
    /// Whether the answers follow.
    pub answers: bool,
    /// The number of the first puzzle.
    pub first_number: u32,
    #[doc(hidden)]
    pub more: More,
}

impl Default for Booklet {
    fn default() -> Booklet {
        let title = Title("Sudoku".to_owned());
        Booklet {
            title,
            paper: Paper::A4,
            per_page: None,
            answers: true,
            first_number: 1,
            more: More,
        }
    }
}

impl Booklet {
    /// The most puzzles in one booklet.
    pub const MAX_PUZZLES: usize = 20_000;

    /// The booklet as PDF, in vectors and one ink, with its fonts embedded.
    ///
    /// A variant has its rules in words by its grid, or if they are too long, after the last puzzle.
    pub fn pdf(&self, entries: &[Entry]) -> Result<Vec<u8>, PrintError> {
        if entries.len() > Booklet::MAX_PUZZLES {
            return Err(PrintError::TooMany);
        }
        let largest = entries.iter().map(|entry| entry.puzzle.as_puzzle().shape().size()).max();
        let (usual, answers) = match largest.ok_or(PrintError::Empty)? {
            ..=9 => (4, [3, 4]),
            // The totals of a variant's cages would be too small to read.
            10..=16 if entries.iter().all(|it| it.puzzle.as_puzzle().rules().is_none()) => {
                (2, [2, 3])
            }
            _ => (1, [1, 2]),
        };
        let puzzles = match self.per_page.unwrap_or(usual) {
            count @ (1 | 2) => [1, count],
            count @ (4 | 6) => [2, count / 2],
            count => return Err(PrintError::PerPage(count)),
        };
        let mut document = Document::new(self.paper_size());
        let deferred = self.section(&mut document, entries, puzzles, false);
        if !deferred.is_empty() {
            self.rules(&mut document, &deferred);
        }
        if self.answers {
            self.section(&mut document, entries, answers, true);
        }
        Ok(document.finish(&self.title.0))
    }

    fn paper_size(&self) -> [f32; 2] {
        match self.paper {
            Paper::A4 => [595.28, 841.89],
            Paper::Letter => [612.0, 792.0],
        }
    }

    /// Prints the puzzles or the answers. Returns the rules that had no room beside their puzzles.
    fn section(
        &self,
        document: &mut Document,
        entries: &[Entry],
        [cols, rows]: [usize; 2],
        is_answers: bool,
    ) -> Vec<(u64, Vec<Note>)> {
        let [width, height] = self.paper_size().map(|length| length - 2.0 * MARGIN);
        let (label, gap) = if is_answers { (9.0, 22.0) } else { (12.0, 22.0) };
        let row_height = (height - HEAD - FOOT) / rows as f32;
        let widest = (width - gap * (cols - 1) as f32) / cols as f32;
        let room = [widest, row_height - 1.6 * label - 0.7 * gap];
        let (mut numbers, mut deferred) = (u64::from(self.first_number).., Vec::new());
        for page in entries.chunks(cols * rows) {
            self.frame(document, if is_answers { "Answers" } else { "" });
            let scenes = Vec::from_iter(page.iter().map(|entry| entry.scene(Ink::Black)));
            let keys = scenes
                .iter()
                .map(|scene| scene.as_ref().filter(|_| !is_answers).map_or(&[][..], |it| &it.key));
            let slots = Slots::new(room, keys.collect());
            let ([across, down], side) = (slots.extent, slots.side);
            // Spare width goes between the columns, up to a point, and then to the sides.
            let step =
                across + ((width - across * cols as f32) / (cols - 1).max(1) as f32).min(3.0 * gap);
            let left = MARGIN + (width - across - step * (cols - 1) as f32) / 2.0;
            for ((place, entry), number) in page.iter().enumerate().zip(&mut numbers) {
                let x = left + step * (place % cols) as f32;
                let y = MARGIN
                    + HEAD
                    + row_height * (place / cols) as f32
                    + (row_height - down + 1.6 * label) / 2.0;
                let style =
                    Type { font: Font::Bold, size: label, colour: BLACK, align: Align::Left };
                document.text(&number.to_string(), x, y - 0.6 * label, style);
                if let Some(band) = entry.band {
                    let style = Type {
                        font: Font::Regular,
                        size: 0.85 * label,
                        colour: SOFT,
                        align: Align::Right,
                    };
                    let (initial, rest) = band.name().split_at(1);
                    document.text(
                        &(initial.to_ascii_uppercase() + rest),
                        x + side,
                        y - 0.6 * label,
                        style,
                    );
                }
                let square = Rect { x, y, width: side, height: side };
                entry.draw(document, scenes[place].as_ref(), is_answers, square);
                deferred.extend(
                    slots.draw_key(document, place, [x, y]).map(|it| (number, it.to_vec())),
                );
            }
            document.end_page();
        }
        deferred
    }

    /// Pages for the rules that had no room, under the numbers of their puzzles.
    fn rules(&self, document: &mut Document, deferred: &[(u64, Vec<Note>)]) {
        const SIZE: f32 = 9.0;
        let [width, height] = self.paper_size();
        let (top, bottom) = (MARGIN + HEAD + SIZE, height - MARGIN - FOOT);
        let mut y = top;
        self.frame(document, "Rules");
        for (number, notes) in deferred {
            let key = Key::new(notes, SIZE, width - 2.0 * MARGIN);
            for (place, row) in key.rows().iter().enumerate() {
                // A heading stays with its first lines.
                let heading = if place == 0 { 3.0 * SIZE } else { 0.0 };
                if y + 2.0 * heading + row.height > bottom {
                    document.end_page();
                    self.frame(document, "Rules");
                    y = top;
                }
                if place == 0 || y == top {
                    let style =
                        Type { font: Font::Bold, size: 12.0, colour: BLACK, align: Align::Left };
                    document.text(&number.to_string(), MARGIN, y + 2.2 * SIZE, style);
                    y += 3.0 * SIZE;
                }
                key.draw_row(document, row, [MARGIN, y]);
                y += row.height;
            }
        }
        document.end_page();
    }

    /// The heading and the page number.
    fn frame(&self, document: &mut Document, part: &str) {
        let ([width, height], Title(title)) = (self.paper_size(), &self.title);
        let (inner, baseline) = (width - 2.0 * MARGIN, MARGIN + 10.0);
        let style = Type { font: Font::Bold, size: 17.0, colour: BLACK, align: Align::Left };
        document.text(title, MARGIN, baseline, style.fitted(title, inner - 60.0));
        let style = Type { font: Font::Regular, size: 11.0, colour: SOFT, align: Align::Right };
        document.text(part, width - MARGIN, baseline, style);
        document.fill(Rect { x: MARGIN, y: baseline + 9.0, width: inner, height: 0.6 }, BLACK);
        let style = Type { size: 9.0, align: Align::Centre, ..style };
        document.text(
            &document.page_number().to_string(),
            width / 2.0,
            height - MARGIN + 12.0,
            style,
        );
    }
}
