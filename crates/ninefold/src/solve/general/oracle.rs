//! The clause-learning solver. This is the only file that knows which one it is.
//!
//! There is a variable for each candidate that propagation left open, and a *group* for each open
//! cell and for each digit that a house lacks. Exactly one variable of a group is true. "At least
//! one" is a clause. "At most one" would be a clause for every pair, nearly all of the formula, so
//! it is propagated directly instead, through the solver's interface for theories.

use std::cell::Cell;

use batsat::theory::{Theory, TheoryArg};
use batsat::{Callbacks, ClauseKind, Lit, SolverInterface, SolverOpts, lbool};

use super::{Decision, propagate};
use crate::grid::{Layout, PuzzleRef};
use crate::solve::Stopped;
use crate::solve::stop::Watch;

/// What the oracle says of a position.
pub(crate) enum Ruling {
    /// A solution, as the bit of each cell's digit.
    Solvable(Vec<u32>),
    Unsolvable,
    /// The conflicts that it was allowed ran out.
    Undecided,
}

/// Answers questions about one puzzle, and keeps what it learns from one to the next.
pub(crate) struct Oracle {
    solver: batsat::Solver<Limits>,
    exclusion: Exclusion,
    root: Vec<u32>,
    /// For each cell, its first variable. The others follow, in the order of their digits.
    first: Vec<usize>,
    literals: Vec<Lit>,
}

impl Oracle {
    /// The oracle for a puzzle, unless propagation alone shows it unsolvable.
    pub fn new(puzzle: PuzzleRef<'_>) -> Option<Oracle> {
        let (layout, mut board) = (Layout::plain(puzzle.shape()), Vec::new());
        propagate::begin(layout, puzzle.start(), &mut board)
            .then(|| Oracle::of_board(layout, &board))
    }

    /// The oracle for a board on which propagation has ended.
    pub(super) fn of_board(layout: &Layout, board: &[u32]) -> Oracle {
        // Tuned on 25×25 grids, where together these take under half the defaults' time: a long
        // memory for which variables matter, few restarts, few kept clauses, and guesses that
        // always place a digit.
        let options = SolverOpts {
            var_decay: 0.995,
            restart_first: 300,
            min_learnts_lim: 200,
            learntsize_factor: 0.1,
            ..SolverOpts::default()
        };
        let mut solver = batsat::Solver::new(options, Limits::default());
        let (size, cells) = (layout.shape().size(), board.len());
        let mut groups = vec![Vec::new(); cells + layout.house_count() * size];
        let (mut first, mut literals, mut groups_of) = (Vec::new(), Vec::new(), Vec::new());
        for (cell, &digits) in board.iter().enumerate() {
            first.push(literals.len());
            for digit in
                (0..size).filter(|digit| digits >> digit & 1 != 0 && !digits.is_power_of_two())
            {
                let literal = Lit::new(solver.new_var(lbool::TRUE, true), true);
                let in_houses =
                    layout.houses_of(cell).map(move |house| cells + house * size + digit);
                let own = std::iter::once(cell).chain(in_houses);
                own.clone().for_each(|group| groups[group].push(literal));
                groups_of.push(own);
                literals.push(literal);
            }
        }
        for group in groups.iter().filter(|group| !group.is_empty()) {
            solver.add_clause_reuse(&mut group.clone());
        }
        let mut exclusion = Exclusion { reasons: literals.clone(), ..Exclusion::default() };
        for (own, &literal) in groups_of.into_iter().zip(&literals) {
            let mut rivals: Vec<_> = own
                .flat_map(|group| &groups[group])
                .copied()
                .filter(|&rival| rival != literal)
                .collect();
            rivals.sort_unstable();
            rivals.dedup();
            exclusion.rivals.push(rivals);
        }
        Oracle { solver, exclusion, root: board.to_vec(), first, literals }
    }

    fn literal(&self, cell: usize, bit: u32) -> Lit {
        self.literals[self.first[cell] + (self.root[cell] & (bit - 1)).count_ones() as usize]
    }

    /// Whether the position at the end of `path` has a solution, within so many `conflicts`.
    pub(in crate::solve) fn rule(
        &mut self,
        path: &[Decision],
        watch: &Watch,
        conflicts: u64,
    ) -> Result<Ruling, Stopped> {
        let assume = |step: &Decision| self.literal(step.cell, step.bit) ^ !step.holds;
        let assumptions: Vec<_> = path.iter().map(assume).collect();
        *self.solver.cb_mut() =
            Limits { watch: watch.clone(), conflicts_left: conflicts, stopped: Cell::new(Ok(())) };
        let answer = self.solver.solve_limited_th(&mut self.exclusion, &assumptions);
        if answer == lbool::UNDEF {
            return self.solver.cb().stopped.get().map(|()| Ruling::Undecided);
        }
        if answer == lbool::FALSE {
            return Ok(Ruling::Unsolvable);
        }
        let digit = |(cell, &digits): (usize, &u32)| {
            let mut bits = (0..u32::BITS)
                .map(|digit| digits & 1 << digit)
                .filter(|&bit| bit != 0 && bit != digits);
            bits.find(|&bit| self.solver.value_lit(self.literal(cell, bit)) == lbool::TRUE)
                .unwrap_or(digits)
        };
        Ok(Ruling::Solvable(self.root.iter().enumerate().map(digit).collect()))
    }
}

/// The rule that a true variable makes its rivals false.
#[derive(Default)]
struct Exclusion {
    /// For each variable, the others in its groups.
    rivals: Vec<Vec<Lit>>,
    /// For each variable that this rule made false, the rival that is true.
    reasons: Vec<Lit>,
    /// How much of the solver's trail has been seen, now and when each decision level began.
    seen: usize,
    seen_by_level: Vec<usize>,
}

impl Theory for Exclusion {
    fn partial_check(&mut self, solver: &mut TheoryArg<'_>) {
        while let Some(&literal) = solver.model().get(self.seen) {
            if literal.sign() {
                for &rival in &self.rivals[literal.var().idx() as usize] {
                    let value = solver.value(rival.var());
                    if value == lbool::TRUE {
                        return solver.raise_conflict(&[!literal, !rival], false);
                    } else if value == lbool::UNDEF {
                        self.reasons[rival.var().idx() as usize] = literal;
                        solver.propagate(!rival);
                    }
                }
            }
            self.seen += 1;
        }
    }

    fn final_check(&mut self, solver: &mut TheoryArg<'_>) {
        self.partial_check(solver);
    }

    fn explain_propagation(&mut self, literal: Lit) -> &[Lit] {
        std::slice::from_ref(&self.reasons[literal.var().idx() as usize])
    }

    fn create_level(&mut self) {
        self.seen_by_level.push(self.seen);
    }

    fn pop_levels(&mut self, count: usize) {
        if let Some(seen) = self.seen_by_level.drain(self.seen_by_level.len() - count..).next() {
            self.seen = seen;
        }
    }

    fn n_levels(&self) -> usize {
        self.seen_by_level.len()
    }
}

/// When the solver is to give up.
struct Limits {
    watch: Watch,
    conflicts_left: u64,
    stopped: Cell<Result<(), Stopped>>,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { watch: Watch::start(None, None), conflicts_left: 0, stopped: Cell::new(Ok(())) }
    }
}

impl Callbacks for Limits {
    fn on_new_clause(&mut self, _: &[Lit], _: ClauseKind) {
        self.conflicts_left = self.conflicts_left.saturating_sub(1);
    }

    fn stop(&self) -> bool {
        self.stopped.set(self.watch.check());
        self.conflicts_left == 0 || self.stopped.get().is_err()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{AsPuzzle, Grid, Shape};

    /// A search would not show this: it backtracks out of a wrong guide.
    #[test]
    fn a_solution_obeys_every_house() {
        let (houses, puzzle) = (Layout::plain_houses(Shape::CLASSIC), Grid::empty(Shape::CLASSIC));
        let mut oracle = Oracle::new(puzzle.as_puzzle()).unwrap();
        let Ok(Ruling::Solvable(bits)) = oracle.rule(&[], &Watch::start(None, None), u64::MAX)
        else {
            panic!("an empty grid has solutions");
        };
        for (house, cells) in houses {
            let digits = cells.iter().fold(0, |digits, &cell| digits | bits[usize::from(cell)]);
            assert_eq!(digits, 0x1ff, "{house}");
        }
    }
}
