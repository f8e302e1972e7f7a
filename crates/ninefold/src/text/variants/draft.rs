//! A puzzle as it is put together from another program's format.

use super::excerpt;
use crate::grid::rules::{Rule, RuleError, Rules};
use crate::grid::{Candidates, Cell, Digit, DigitSet, Grid, GridError, Puzzle, Shape};
use crate::solve::{Verdict, check};
use crate::text::ReadError;

pub(super) type Done = Result<(), ReadError>;

/// The sentence that opens the rules of nearly every puzzle, and says nothing more.
pub(super) const USUAL_RULES: &str = "Normal sudoku rules apply.";

/// A step, in rows down and columns across; or a place, which may lie in the margin.
pub(super) type Step = (isize, isize);

pub(super) struct Draft {
    /// The usual shape for its size.
    pub shape: Shape,
    pub size: usize,
    sets: Vec<DigitSet>,
    /// A label for the region of each cell, unless those are the usual boxes.
    pub regions: Option<Vec<Option<i64>>>,
    rules: Vec<Rule>,
    cells_named: usize,
    /// The rules in prose.
    pub prose: String,
    /// There is a drawing, or a clue that is no number.
    pub has_unread: bool,
}

pub(super) fn unsupported(name: &str) -> ReadError {
    RuleError::Unknown(excerpt(name)).into()
}

impl Draft {
    /// An empty grid. One above 16×16 is taken for as long as it gets no rule.
    pub fn new(rows: usize, cols: usize) -> Result<Draft, ReadError> {
        if rows != cols {
            return Err(ReadError::Unsupported(format!(
                "a {rows}×{cols} grid, which is not square,"
            )));
        }
        let shape = Shape::of_variant(rows).or(Shape::of_size(rows).ok());
        let shape = shape.ok_or(RuleError::Size(rows))?;
        Ok(Draft {
            shape,
            size: rows,
            sets: vec![DigitSet::all(shape); shape.cell_count()],
            regions: None,
            rules: Vec::new(),
            cells_named: 0,
            prose: String::new(),
            has_unread: false,
        })
    }

    pub fn top(&self) -> i64 {
        self.size as i64
    }

    pub fn require_digits(&self, least: i64, most: i64) -> Done {
        match (least, most) == (1, self.top()) {
            true => Ok(()),
            false => Err(ReadError::Unsupported(format!(
                "a {0}×{0} grid with digits from {least} to {most}",
                self.size
            ))),
        }
    }

    /// Leaves a cell only these digits, which makes a given of one.
    pub fn limit(&mut self, cell: Cell, digits: &[i64]) -> Done {
        let index = self.shape.index_of(cell).ok_or(GridError::Outside(cell))?;
        if let Some(stray) = digits.iter().find(|digit| !(1..=self.top()).contains(digit)) {
            let what = format!("{stray} in {cell}, where the digits are 1 to {},", self.size);
            return Err(ReadError::Unsupported(what));
        }
        let kept = self.sets[index].iter().filter(|it| digits.contains(&it.get().into()));
        self.sets[index] = kept.collect();
        Ok(())
    }

    pub fn add(&mut self, name: &str, values: &[i64], cells: &[Cell]) -> Done {
        self.cells_named += cells.len();
        if self.rules.len() >= Rules::MAX_RULES || self.cells_named > Rules::MAX_CELLS {
            return Err(RuleError::TooMany.into());
        }
        // So that one puzzle is written one way, whatever it came from.
        let usual = match name {
            "arrow" | "difference" | "negative-difference" => &[1][..],
            "ratio" | "negative-ratio" => &[2],
            "modular" => &[3],
            "negative-xv" => &[5, 10],
            "whisper" => &[(self.top() + 1) / 2],
            "lockout" => &[self.top() / 2],
            _ => &[],
        };
        let values = if values == usual { &[] } else { values };
        self.rules.push(Rule::new(name, values.iter().copied(), cells.iter().copied())?);
        Ok(())
    }

    pub fn switch(&mut self, name: &str) -> Done {
        self.add(name, &[], &[])
    }

    /// A rule on some cells in any order, unless there are none. Editors let one be listed twice.
    pub fn area(&mut self, name: &str, values: &[i64], cells: &[Cell]) -> Done {
        let mut seen = rustc_hash::FxHashSet::default();
        let cells = Vec::from_iter(cells.iter().copied().filter(|&cell| seen.insert(cell)));
        self.line(name, values, &cells)
    }

    /// A rule on some cells in order, unless there are none.
    pub fn line(&mut self, name: &str, values: &[i64], cells: &[Cell]) -> Done {
        if cells.is_empty() { Ok(()) } else { self.add(name, values, cells) }
    }

    /// A killer cage, for which a total of 0 is none.
    pub fn cage(&mut self, total: i64, cells: &[Cell]) -> Done {
        self.area("killer", Some(total).filter(|&total| total != 0).as_slice(), cells)
    }

    /// An arrow whose line starts in its bulb.
    pub fn arrow(&mut self, bulb: &[Cell], line: &[Cell]) -> Done {
        match line {
            [] | [_] => Ok(()),
            [_, shaft @ ..] => self.add("arrow", &[bulb.len() as i64], &[bulb, shaft].concat()),
        }
    }

    /// A cage whose clue is pairs of a count and a digit: `2304` is two 3s and no 4.
    pub fn look_and_say(&mut self, clue: &str, cells: &[Cell]) -> Done {
        let (pairs, odd) = clue.as_bytes().as_chunks();
        if !odd.is_empty() || clue.len() > 32 || !clue.bytes().all(|it| it.is_ascii_digit()) {
            let flaw = format!("{:?} is not pairs of a count and a digit", excerpt(clue));
            return Err(RuleError::Malformed("look-and-say".into(), flaw).into());
        }
        let (mut held, mut allowed) = (Vec::new(), Vec::from_iter(1..=self.top()));
        for [count, digit] in pairs.iter().map(|pair: &[u8; 2]| pair.map(|it| it - b'0')) {
            held.extend(std::iter::repeat_n(i64::from(digit), count.into()));
            allowed.retain(|&it| count > 0 || it != i64::from(digit));
        }
        cells.iter().try_for_each(|&cell| self.limit(cell, &allowed))?;
        if held.is_empty() { Ok(()) } else { self.area("exactly", &held, cells) }
    }

    pub fn cell_at(&self, (row, col): Step) -> Option<Cell> {
        let cell = Cell::new(row.try_into().ok()?, col.try_into().ok()?);
        self.shape.index_of(cell).map(|_| cell)
    }

    /// A clue in the margin, about the cells in line with it: along the first of these steps that
    /// enters the grid.
    pub fn clue(&mut self, name: &str, value: i64, place: Step, steps: &[Step]) -> Done {
        let cell =
            |step: Step, n: isize| self.cell_at((place.0 + n * step.0, place.1 + n * step.1));
        let ends =
            |&step: &Step| Some([cell(step, 1)?, (1..).map_while(|n| cell(step, n)).last()?]);
        match steps.iter().find_map(ends).filter(|_| self.cell_at(place).is_none()) {
            Some([first, last]) if first == last => self.add(name, &[value], &[first]),
            Some(ends) => self.add(name, &[value], &ends),
            None => {
                let (row, col) = (place.0 + 1, place.1 + 1);
                let flaw =
                    format!("its clue at r{row}c{col} does not look into the grid from its margin");
                Err(RuleError::Malformed(name.to_owned(), flaw).into())
            }
        }
    }

    /// The same for a row or a column.
    pub fn side_clue(&mut self, name: &str, value: i64, place: Step) -> Done {
        self.clue(name, value, place, &[(0, 1), (0, -1), (1, 0), (-1, 0)])
    }

    pub fn has(&self, name: &str) -> bool {
        self.rules.iter().any(|rule| rule.name() == name)
    }

    /// The different values of the rules of one kind, in order, or else the `usual` one.
    pub fn values_of(&self, name: &str, usual: i64) -> Vec<i64> {
        values_of(&self.rules, name, usual)
    }

    pub fn finish(mut self) -> Result<Puzzle, ReadError> {
        let shape = self.settle_regions()?;
        self.join_diagonals()?;
        let mut marks = Candidates::all(shape);
        marks.sets_mut().copy_from_slice(&self.sets);
        let givens = marks.givens();
        if self.rules.is_empty() {
            let has_marks = marks != Candidates::from(&givens);
            let plain =
                if has_marks { Puzzle::Candidates(marks) } else { Puzzle::Clues(givens.clone()) };
            // A marker would keep it from being rated. Larger grids can be slow to check.
            let is_proper = || self.size <= 9 && check(&plain) == Verdict::Unique;
            if !self.is_doubtful(&[]) || is_proper() {
                return Ok(plain);
            }
        }
        self.add_marks()?;
        self.lay(&givens)
    }

    fn lay(mut self, givens: &Grid) -> Result<Puzzle, ReadError> {
        let mut rules = Rules::new(givens.shape(), self.rules.iter().cloned())?;
        if self.has_unread || !self.prose.is_empty() && self.is_doubtful(&rules.words()) {
            self.switch("unread")?;
            rules = Rules::new(givens.shape(), self.rules)?;
        }
        Ok(rules.on(givens)?)
    }

    /// Whether the source may have more rules than these sentences state, as our own links do not.
    fn is_doubtful(&self, known: &[String]) -> bool {
        let is_known = |line: &str| {
            let usual = USUAL_RULES.trim_end_matches('.');
            line.is_empty()
                || line.trim_end_matches('.').eq_ignore_ascii_case(usual)
                || known.iter().any(|sentence| sentence == line)
        };
        self.has_unread || !self.prose.lines().map(str::trim).all(is_known)
    }

    /// The shape whose boxes the regions are; or else the usual one, with a rule to replace its boxes.
    fn settle_regions(&mut self) -> Result<Shape, ReadError> {
        let (shape, size) = (self.shape, self.size);
        let labelled = |label: &dyn Fn(Cell) -> usize| {
            numbered(shape.cells().map(|cell| Some(label(cell) as i64)))
        };
        let regions = match self.regions.take() {
            Some(regions) => numbered(regions),
            None if shape.box_rows() == 1 => labelled(&|cell| cell.row),
            None => return Ok(shape),
        };
        // Windows go by the usual boxes, whatever the regions.
        let others = (2..size).filter_map(|rows| Shape::new(rows, size / rows).ok());
        let mut shapes =
            others.filter(|&it| it == shape || it.size() == size && !self.has("windoku"));
        if let Some(shape) = shapes.find(|it| labelled(&|cell| it.box_of(cell)) == regions) {
            return Ok(shape);
        }
        let need_regions =
            ["disjoint", "region-sum", "region-total", "box-index"].iter().any(|it| self.has(it));
        let are_lines = [labelled(&|cell| cell.row), labelled(&|cell| cell.col)].contains(&regions);
        match are_lines && !need_regions || regions.iter().all(|&region| region < 0) {
            true => self.switch("noboxes")?,
            false => self.add("jigsaw", &regions, &[])?,
        }
        self.rules.rotate_right(1);
        Ok(shape)
    }

    fn join_diagonals(&mut self) -> Done {
        if self.has("rising-diagonal") && self.has("falling-diagonal") {
            let is_half = |rule: &Rule| rule.name().ends_with("-diagonal");
            let place = self.rules.iter().position(is_half).unwrap_or(0);
            self.rules.retain(|rule| !is_half(rule));
            self.rules.insert(place, Rule::new("diagonal", [], [])?);
        }
        Ok(())
    }

    /// States the cells that have a few candidates as rules, which are drawn and told as such.
    fn add_marks(&mut self) -> Done {
        let all = DigitSet::all(self.shape);
        let parity = |rest| all.iter().filter(|it: &Digit| it.get() % 2 == rest).collect();
        let (odd, even): (DigitSet, DigitSet) = (parity(1), parity(0));
        let mut sets = Vec::new();
        for &set in &self.sets {
            if set != all && set.len() != 1 && !sets.contains(&set) {
                sets.push(set);
            }
        }
        for set in sets {
            let has_set = |(cell, own): (Cell, &DigitSet)| (*own == set).then_some(cell);
            let cells = Vec::from_iter(self.shape.cells().zip(&self.sets).filter_map(has_set));
            match set {
                _ if set == odd => self.add("odd", &[], &cells)?,
                _ if set == even => self.add("even", &[], &cells)?,
                DigitSet::EMPTY => {
                    ["odd", "even"].iter().try_for_each(|it| self.add(it, &[], &cells))?
                }
                _ => self.add(
                    "digits",
                    &Vec::from_iter(set.iter().map(|it| it.get().into())),
                    &cells,
                )?,
            }
        }
        Ok(())
    }
}

/// The different values of the rules of one kind, in order, or else the `usual` one.
pub(super) fn values_of(rules: &[Rule], name: &str, usual: i64) -> Vec<i64> {
    let own = rules.iter().filter(|rule| rule.name() == name);
    let mut values = Vec::from_iter(own.map(|it| it.values().first().copied().unwrap_or(usual)));
    values.sort_unstable();
    values.dedup();
    if values.is_empty() { vec![usual] } else { values }
}

/// Labels as numbers from 1, in the order in which they first occur, and −1 for none.
pub(super) fn numbered(labels: impl IntoIterator<Item = Option<i64>>) -> Vec<i64> {
    let mut seen = Vec::new();
    let mut number = |label| {
        if !seen.contains(&label) {
            seen.push(label);
        }
        seen.iter().position(|&it| it == label).map_or(-1, |place| place as i64 + 1)
    };
    labels.into_iter().map(|label| label.map_or(-1, &mut number)).collect()
}

/// Whether two cells share a side.
pub(super) fn are_neighbours(a: Cell, b: Cell) -> bool {
    a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1
}
