//! The work of one round of a hunt. It changes nothing, so it can be shared out, and stopped at any point.

use super::Hunt;
use super::moves::Move;
use super::resistance::WAVES;
use super::stubs::candidates;
use crate::equivalence::Class;
use crate::grid::{Cells, Grid};
use crate::logic::{Grade, RateError};
use crate::random::Random;
use crate::solve::{SolveError, Solver, Stopped, Watch};

/// The puzzles that it starts from in one round.
pub(super) const FRESH: usize = 256;

/// A puzzle with less resistance than this is quick to rate.
pub(super) const EASY: u32 = WAVES + 150;

/// The greatest is the most promising.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lead {
    /// Less the clues that it is off by, or has to spare.
    pub nearness: i32,
    pub resistance: u32,
    pub next: Move,
    /// Clues that rule out many candidates are likelier to make another one spare.
    pub tightness: i32,
    /// That of its class, which also breaks ties at random.
    pub fingerprint: u64,
    pub clues: Cells,
}

/// What a round has come to.
pub(super) struct Round {
    pub leads: Vec<(Class, Lead)>,
    /// The most promising of those that it took, where the quarry has a rating.
    pub graded: Vec<(Lead, Grade)>,
}

impl Lead {
    pub fn grid(&self) -> Grid {
        Grid::from_cells(self.clues)
    }
}

pub(super) fn class(puzzle: &Grid) -> Class {
    Class::of(puzzle).expect("a hunt has only 9×9 clues")
}

impl Hunt {
    /// Follows the leads that were `taken`, or with none, looks for some.
    pub(super) fn work(&self, solver: &Solver, taken: &[Lead]) -> Result<Round, Stopped> {
        let (alone, watch) = (solver.on_one_thread(), solver.watch());
        let leads = match (self.quarry.pattern, taken) {
            _ if !self.starts.is_empty() => {
                let last = &self.starts[self.starts.len().saturating_sub(FRESH)..];
                solver.in_parts(last, |part| self.weigh(&alone, part.to_vec()))?
            }
            (Some(pattern), []) => solver.in_parts(&[0, 1], |part| {
                let fill = |&it| {
                    alone.fill(pattern, Random::new(self.seed, self.course.round, it), &watch)
                };
                self.weigh(&alone, part.iter().map(fill).collect::<Result<Vec<_>, _>>()?.concat())
            })?,
            (None, []) => {
                let first = self.course.round * FRESH as u64;
                let fresh = solver.fresh(self.seed, first..first + FRESH as u64)?;
                solver.in_parts(&fresh, |part| self.weigh(&alone, part.to_vec()))?
            }
            _ => solver.in_parts(taken, |part| self.follow(&alone, part, &watch))?,
        };
        let is_due = |&(place, lead): &(usize, &Lead)| {
            self.quarry.rating.is_some()
                && lead.nearness == 0
                && lead.next != Move::RenameTwo
                && (place < 2 + 3 * self.course.hits || lead.resistance < EASY)
        };
        let due = Vec::from_iter(taken.iter().enumerate().filter(is_due).map(|it| it.1));
        let grades = solver.rate_many(&Vec::from_iter(due.iter().map(|lead| lead.grid())));
        let graded = due.into_iter().zip(grades).map(|(lead, grade)| match grade {
            Err(RateError::Solve(SolveError::Stopped(why))) => Err(why),
            grade => Ok((lead.clone(), grade.expect("a lead is proper"))),
        });
        Ok(Round { leads, graded: graded.collect::<Result<_, _>>()? })
    }

    fn follow(
        &self,
        solver: &Solver,
        leads: &[Lead],
        watch: &Watch,
    ) -> Result<Vec<(Class, Lead)>, Stopped> {
        let mut stubs = Vec::new();
        leads.iter().for_each(|lead| lead.next.add_stubs(&lead.grid(), &mut stubs));
        solver.complete(&mut stubs, watch)?;
        for stub in &mut stubs {
            // They come in the order of the lanes, which differs between machines.
            stub.found.sort_unstable_by(|a, b| a.values().cmp(b.values()));
        }
        self.weigh(solver, stubs.into_iter().flat_map(|stub| stub.found).collect())
    }

    /// Makes leads of those proper puzzles that are new.
    fn weigh(&self, solver: &Solver, puzzles: Vec<Grid>) -> Result<Vec<(Class, Lead)>, Stopped> {
        let classed = puzzles.into_iter().map(|puzzle| (class(&puzzle), puzzle));
        let (classes, puzzles): (Vec<_>, Vec<_>) =
            classed.filter(|it| !self.seen.contains(&it.0.fingerprint(self.seed))).unzip();
        let mut leads = Vec::new();
        for ((minimal, puzzle), own) in
            solver.minimize_proper(&puzzles)?.into_iter().zip(puzzles).zip(classes)
        {
            let count = minimal.givens().count();
            let [short, over] = self.quarry.gap(count);
            let (own, off, next, puzzle) = match self.quarry.pattern {
                Some(_) => (own, puzzle.givens().count() - count, Move::Rename, puzzle),
                None => {
                    let next = if short > 0 && count > 25 { Move::Grow } else { Move::Swap };
                    let own = if minimal == puzzle { own } else { class(&minimal) };
                    (own, short + over, next, minimal)
                }
            };
            let clues = *puzzle.as_cells().expect("a hunt has only 9×9 clues");
            let open = candidates(&puzzle).iter().map(|it| it.count_ones() as i32).sum::<i32>();
            let (tightness, fingerprint) =
                (if short > 0 { open } else { -open }, own.fingerprint(self.seed));
            let resistance = match (self.quarry.rating.is_some() && off == 0)
                .then(|| solver.solve_first(&puzzle))
            {
                Some(Ok(solution)) => solver.resistance(&puzzle, &solution)?,
                _ => 0,
            };
            leads.push((
                own,
                Lead { nearness: -(off as i32), resistance, next, tightness, fingerprint, clues },
            ));
        }
        Ok(leads)
    }
}
