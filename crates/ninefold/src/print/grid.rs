//! One grid with its digits.

use super::Entry;
use super::canvas::{BLACK, Canvas, Rect, SOFT, View};
use super::font::Font;
use crate::grid::{AsPuzzle, Digit, StartRef};
use crate::scene::{Colour, Ink, Scene};

impl Entry {
    /// The scene of a variant. A plain grid is ruled here instead, in weights that suit its size on paper.
    pub(super) fn scene(&self, ink: Ink) -> Option<Scene> {
        self.puzzle.as_puzzle().rules().map(|_| Scene::new(&self.puzzle, self.symbols, ink))
    }

    /// Draws the puzzle, or its answer with the givens bold, as large as fits a frame.
    pub(super) fn draw(
        &self,
        canvas: &mut dyn Canvas,
        scene: Option<&Scene>,
        is_answer: bool,
        frame: Rect,
    ) {
        let view = match scene {
            Some(Scene { bounds, marks, .. }) => {
                let pitch = (frame.width / bounds.width).min(frame.height / bounds.height);
                let origin = [frame.x - bounds.x * pitch, frame.y - bounds.y * pitch];
                canvas.marks(marks, View { origin, pitch });
                View { origin, pitch }
            }
            None => self.rule_plain(canvas, is_answer, frame),
        };
        self.digits(canvas, is_answer, view);
    }

    /// An answer has its givens shaded too. In a variant, shading would pass for a rule.
    fn rule_plain(
        &self,
        canvas: &mut dyn Canvas,
        is_answer: bool,
        Rect { x, y, width: side, .. }: Rect,
    ) -> View {
        let (givens, shape) = (self.puzzle.as_puzzle().givens(), self.puzzle.as_puzzle().shape());
        let pitch = side / shape.size() as f32;
        let view = View { origin: [x, y], pitch };
        for (cell, _) in givens.givens().filter(|_| is_answer) {
            let [x, y] = view.point([cell.col as f32, cell.row as f32]);
            canvas.fill(Rect { x, y, width: pitch, height: pitch }, Colour::grey(222));
        }
        let thin = (pitch / 60.0).clamp(0.3, 0.7);
        for (is_box, weight, colour) in [(false, thin, SOFT), (true, 3.6 * thin, BLACK)] {
            for line in 0..=shape.size() {
                let (at, length) = (line as f32 * pitch - weight / 2.0, side + weight);
                if (line % shape.box_rows() == 0) == is_box {
                    let rect =
                        Rect { x: x - weight / 2.0, y: y + at, width: length, height: weight };
                    canvas.fill(rect, colour);
                }
                if (line % shape.box_cols() == 0) == is_box {
                    let rect =
                        Rect { x: x + at, y: y - weight / 2.0, width: weight, height: length };
                    canvas.fill(rect, colour);
                }
            }
        }
        view
    }

    fn digits(&self, canvas: &mut dyn Canvas, is_answer: bool, view: View) {
        let (puzzle, pitch) = (self.puzzle.as_puzzle(), view.pitch);
        let (givens, shape) = (puzzle.givens(), puzzle.shape());
        // A variant keeps the rim of each cell for its totals and signs.
        let (size, rim, mark_size) =
            if puzzle.rules().is_some() { (0.58, 0.24, 0.6) } else { (0.62, 0.06, 0.8) };
        // Pencil marks lie as the cells of a box do, or would if there were boxes.
        let cols = if shape.box_rows() > 1 { shape.box_cols() } else { shape.size().isqrt() + 1 };
        let rows = shape.size().div_ceil(cols);
        let spread = |place: usize, places: usize| {
            rim + (1.0 - 2.0 * rim) * (place as f32 + 0.5) / places as f32
        };
        for cell in shape.cells() {
            let [x, y] = view.point([cell.col as f32, cell.row as f32]);
            let mut set = |digit: Digit, [across, down]: [f32; 2], font, size, colour| {
                let middle = [x + across * pitch, y + down * pitch];
                canvas.symbol(self.symbols.spell(Some(digit)), middle, font, size, colour)
            };
            let solved =
                self.solution.as_ref().filter(|_| is_answer).and_then(|grid| grid.get(cell));
            match (givens.get(cell), solved, puzzle.start()) {
                (Some(digit), ..) => set(digit, [0.5; 2], Font::Bold, size * pitch, BLACK),
                (_, Some(digit), _) => set(digit, [0.5; 2], Font::Regular, size * pitch, BLACK),
                (_, _, StartRef::Candidates(marks)) => {
                    // A setter who limits a few cells has not pencilled in all the others.
                    let digits = marks.get(cell);
                    let is_free = puzzle.rules().is_some() && digits.len() == shape.size();
                    for digit in digits.iter().filter(|_| !is_free) {
                        let place = usize::from(digit.get()) - 1;
                        let middle = [spread(place % cols, cols), spread(place / cols, rows)];
                        set(
                            digit,
                            middle,
                            Font::Regular,
                            mark_size * pitch / cols.max(rows) as f32,
                            SOFT,
                        );
                    }
                }
                _ => {}
            }
        }
    }
}
