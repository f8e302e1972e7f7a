//! The way from a position to the solution, a step at a time.

use super::board::Board;
use super::ladder::Stages;
use super::miss::Misses;
use super::patterns::singles;
use super::sets::{CellSet, Mark};
use super::{Band, Filter, Finding, Grade, Judgement, Rating, Step, Technique};
use crate::grid::{Candidates, DigitSet, Grid, Shape};
use crate::solve::{Classic, InstructionSet, Stopped, Watch};

/// A puzzle part of the way to its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    /// The digits that are placed.
    pub grid: Grid,
    /// The candidates that are left. A filled cell has its digit alone.
    pub candidates: Candidates,
}

/// The steps that solve a puzzle, each found when it is asked for.
///
/// ```
/// let puzzle: ninefold::Grid =
///     "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9".parse()?;
/// let mut steps = ninefold::Solver::new().steps(&puzzle)?;
/// while let Some(step) = steps.next().transpose()? {
///     println!("{step} {} cells are left.", steps.cells_left());
/// }
/// assert_eq!(steps.position().grid, ninefold::solve(&puzzle)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Steps {
    ladder: &'static Stages,
    board: Board,
    solution: Grid,
    grade: Grade,
    ceiling: Rating,
    /// The stages up to this rating are known to have no step on the board as it stands.
    tried: Rating,
    misses: Misses,
    watch: Watch,
    has_ended: bool,
}

impl Steps {
    /// The caller vouches that the puzzle has this solution alone. Its filled cells are `givens`.
    pub(crate) fn new(
        ladder: &'static Stages,
        puzzle: Classic<'_>,
        givens: &Grid,
        solution: Grid,
        isa: InstructionSet,
        watch: Watch,
    ) -> Steps {
        let (board, grade) = (Board::new(puzzle, givens, isa), Grade::default());
        Steps {
            ladder,
            board,
            solution,
            grade,
            ceiling: Rating::MAX,
            tried: Rating::MIN,
            misses: Misses::default(),
            watch,
            has_ended: false,
        }
    }

    /// Ends before the first step that rates above `ceiling`, with no search for such steps.
    pub fn up_to(self, ceiling: Rating) -> Steps {
        Steps { ceiling, ..self }
    }

    /// The position that the next step is taken in.
    pub fn position(&self) -> Position {
        let mut candidates = Candidates::all(Shape::CLASSIC);
        for (cell, set) in candidates.sets_mut().iter_mut().enumerate() {
            // A blank's bit is shifted out.
            let placed = 1 << self.board.values()[cell] >> 1;
            *set = DigitSet::from_bits(u32::from(self.board.digits(cell).0) | placed);
        }
        Position { grid: Grid::from_cells(*self.board.values()), candidates }
    }

    /// The number of empty cells.
    pub fn cells_left(&self) -> usize {
        self.board.open().len()
    }

    /// The grade of the steps so far.
    pub fn grade(&self) -> Grade {
        self.grade
    }

    pub(crate) fn open(&self) -> CellSet {
        self.board.open()
    }

    /// Takes a step, or a run of singles, and says whether there was one. For a caller who wants only
    /// the grade, this is quicker than `next`.
    pub fn advance(&mut self) -> Result<bool, Stopped> {
        self.advance_above(Rating::MIN)
    }

    /// Takes every step that is left.
    pub(crate) fn finish(&mut self) -> Result<Grade, Stopped> {
        while self.advance()? {}
        Ok(self.grade)
    }

    /// The band, for which no chain need be found.
    pub(crate) fn band(self) -> Result<Band, Stopped> {
        let mut steps = self.up_to(*Band::Fiendish.ratings().end());
        let band = steps.finish()?.band();
        Ok(if steps.open().is_empty() { band } else { Band::Diabolical })
    }

    /// Takes the steps that rate below a filter's range, as far as they go.
    pub(crate) fn take_below(&mut self, filter: &Filter) -> Result<(), Stopped> {
        self.ceiling = Rating::from_tenths(filter.ratings().start().tenths().saturating_sub(1));
        while self.advance_for(filter)? {}
        self.has_ended = false;
        Ok(())
    }

    /// Fills a cell from the solution, as if it had been a clue, and returns its value.
    pub(crate) fn reveal(&mut self, cell: usize) -> u8 {
        self.board.place(self.solution_at(cell));
        self.tried = Rating::MIN;
        self.solution.values()[cell]
    }

    fn solution_at(&self, cell: usize) -> Mark {
        Mark::new(cell, usize::from(self.solution.values()[cell]) - 1)
    }

    /// Where the puzzle stands with a filter. This takes no more steps than the answer needs.
    pub(crate) fn judge(&mut self, filter: &Filter) -> Result<Judgement, Stopped> {
        let (lowest, highest) = filter.ratings().clone().into_inner();
        let is_unbounded = highest >= Rating::MAX;
        // With no upper end, the steps below the range getting stuck shows that the next lies in it,
        // which spares the search for that step.
        let is_stuck_enough =
            is_unbounded && lowest > Rating::MIN && filter.needs().iter().next().is_none();
        self.ceiling =
            if is_stuck_enough { Rating::from_tenths(lowest.tenths() - 1) } else { highest };
        loop {
            // Later steps only add to a grade, so with no upper end a pass is final.
            if is_unbounded && filter.admits(&self.grade) {
                return Ok(Judgement::Passes);
            }
            if !self.advance_for(filter)? {
                break;
            }
        }
        let is_stuck = !self.open().is_empty();
        let passes = if is_stuck { is_unbounded } else { filter.admits(&self.grade) };
        Ok(match (passes, is_stuck) {
            (true, _) => Judgement::Passes,
            (false, true) => Judgement::TooHard,
            (false, false) => Judgement::TooEasy,
        })
    }

    /// [`Steps::advance`] for a caller who only asks whether the grade passes. The steps up to the hidden
    /// triple get stuck in the same position in any order, so those that cannot matter come in a quicker one.
    fn advance_for(&mut self, filter: &Filter) -> Result<bool, Stopped> {
        let (floor, ladder) = (*filter.ratings().start(), self.ladder);
        let top = |technique| *ladder.ratings(technique).end();
        if !ladder.opens_with_hidden_singles
            || floor <= top(Technique::NakedSingle)
            || filter.needs().iter().next().is_some()
        {
            return self.advance_above(floor);
        }
        singles::exhaust(&mut self.board);
        // A direct step is a plain one and a single. The plain one rates higher, which must do no harm.
        let plain = top(Technique::HiddenTriple);
        if self.ceiling >= plain && (floor > plain || self.grade.rating >= floor) {
            self.tried = self.tried.max(top(Technique::DirectHiddenTriple));
        }
        Ok(self.step().transpose()?.is_some())
    }

    /// Takes a step if there is one, and does not hand it out. Once hidden singles can do nothing more
    /// to the grade, or only below a `floor` that the caller does not look under, it takes those that
    /// follow all at once.
    fn advance_above(&mut self, floor: Rating) -> Result<bool, Stopped> {
        let has_stepped = self.step().transpose()?.is_some();
        let Grade { rating, techniques, .. } = &mut self.grade;
        let highest = *self.ladder.ratings(Technique::HiddenSingle).end();
        if has_stepped
            && self.ladder.opens_with_hidden_singles
            && techniques.contains(Technique::HiddenSingle)
            && (*rating >= highest || floor > highest)
        {
            singles::exhaust_hidden(&mut self.board);
            // The last step of all is a full house.
            if self.board.open().is_empty() {
                techniques.insert(Technique::FullHouse);
            }
        }
        Ok(has_stepped)
    }

    fn look(&mut self) -> Result<Option<Finding>, Stopped> {
        let Steps { ladder, board, tried, ceiling, misses, watch, .. } = self;
        let step = ladder.next_step(board, *tried, *ceiling, misses, watch)?;
        self.tried = if step.is_none() && self.ceiling < Rating::MAX {
            self.tried.max(self.ceiling)
        } else {
            Rating::MIN
        };
        let step = step.unwrap_or_else(|| singles::searched(self.solution_at(self.open().first())));
        Ok((step.rating() <= self.ceiling).then_some(step))
    }

    fn step(&mut self) -> Option<Result<Finding, Stopped>> {
        if self.has_ended || self.board.open().is_empty() {
            return None;
        }
        let found = self.look().transpose();
        match &found {
            Some(Ok(step)) => {
                step.apply(&mut self.board);
                self.grade.note(step);
            }
            _ => self.has_ended = true,
        }
        found
    }
}

/// After an error there are no more items.
impl Iterator for Steps {
    type Item = Result<Step, Stopped>;

    fn next(&mut self) -> Option<Result<Step, Stopped>> {
        self.step().map(|found| found.map(|finding| finding.told()))
    }
}
