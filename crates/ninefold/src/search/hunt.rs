//! The hunt for rare puzzles.
//!
//! A rare puzzle mostly lies next to one that is nearly as rare. So a hunt keeps *leads*, and in each
//! *round* takes those with the most *promise*, and makes leads of their neighbours. It looks at no class
//! twice.
//!
//! | Quarry | Promise |
//! |---|---|
//! | a number of clues | how near the number is |
//! | a pattern | how few of the clues are spare |
//! | a rating | its *resistance* to trial and error, which is known a thousand times sooner |
//!
//! A round depends only on the quarry, the seed and the rounds before, so a seed gives the same finds
//! on any machine and any number of threads.

use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashSet;

use super::moves::Move;
use super::resistance::{PATTERNS, WAVES};
use super::round::{FRESH, Lead, Round, class};
use super::{HuntError, Pattern, Quarry};
use crate::equivalence::{Class, Classes};
use crate::grid::{AsPuzzle, Cells, Grid};
use crate::logic::Grade;
use crate::solve::{Engine, Solver, Stopped};

/// Past twice so many leads, only so many are kept.
const MOST_LEADS: usize = 50_000;

/// Past so many classes, it forgets which it has looked at, though not which it has found.
const MOST_SEEN: usize = 4_000_000;

/// The rounds without progress after which the first climb for a rating is given up.
const PATIENCE: u64 = 16;

/// A minimal puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Find {
    /// The puzzle.
    pub puzzle: Grid,
    /// Its grade, if the quarry has a rating.
    pub grade: Option<Grade>,
}

/// A search for rare puzzles, which can be stopped, saved and taken up again.
///
/// ```
/// use ninefold::Solver;
/// use ninefold::search::{Hunt, Quarry};
///
/// let mut hunt = Hunt::new(&Quarry { clues: Some(19..=19), ..Quarry::default() }, 7)?;
/// let find = hunt.next_find(&Solver::new())?;
/// assert_eq!(find.puzzle.givens().count(), 19);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Hunt {
    pub(super) quarry: Quarry,
    pub(super) seed: u64,
    pub(super) leads: BinaryHeap<Lead>,
    /// Puzzles that the user gave, which have yet to become leads.
    pub(super) starts: Vec<Grid>,
    /// Finds that have yet to be handed out.
    pub(super) ready: VecDeque<(Class, Find)>,
    pub(super) best: Option<Find>,
    pub(super) course: Course,
    /// The fingerprints of the classes that have been leads. Two that were alike would only cost a lead.
    pub(super) seen: FxHashSet<u64>,
    /// Those of them that a round has taken.
    pub(super) followed: Vec<u64>,
    found: Classes,
}

/// How a hunt is going.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub(super) struct Course {
    pub round: u64,
    looked_at: u64,
    /// The finds of the last round by rating. More leads are rated where many prove to be finds.
    pub hits: usize,
    /// Leads with more resistance than this would be too hard.
    most_resistance: u32,
    /// A *climb* is the rounds since it last started from nothing.
    climb: Climb,
    /// The rounds without progress after which a climb for a rating is given up.
    patience: u64,
}

#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
struct Climb {
    rounds: u64,
    /// The highest resistance, and the rounds since that or since a find.
    peak: u32,
    idle: u64,
}

impl Hunt {
    /// A hunt from nothing, unless no puzzle could be its quarry.
    pub fn new(quarry: &Quarry, seed: u64) -> Result<Hunt, HuntError> {
        quarry.check()?;
        let (leads, starts, ready, best, seen, followed, found) = Default::default();
        let highest = quarry.rating.as_ref().map(|it| *it.end()).filter(|&it| it <= PATTERNS);
        let course = Course {
            round: 0,
            looked_at: 0,
            hits: 0,
            most_resistance: highest.map_or(u32::MAX, |it| it.tenths().into()),
            climb: Climb::default(),
            patience: PATIENCE,
        };
        Ok(Hunt {
            quarry: quarry.clone(),
            seed,
            leads,
            starts,
            ready,
            best,
            course,
            seen,
            followed,
            found,
        })
    }

    /// Takes note of a puzzle that has been found before. Nothing equivalent will be a find.
    pub fn know(&mut self, puzzle: &impl AsPuzzle) -> Result<(), HuntError> {
        let known = class(&Grid::from_cells(Hunt::admit(puzzle)?));
        if !self.found.insert(known) {
            self.ready.retain(|find| find.0 != known);
        }
        Ok(())
    }

    /// The same, and looks near it. It must be proper.
    pub fn start_from(&mut self, puzzle: &impl AsPuzzle, solver: &Solver) -> Result<(), HuntError> {
        let grid = Grid::from_cells(Hunt::admit(puzzle)?);
        if self.quarry.pattern.is_some_and(|pattern| pattern != Pattern::of(&grid)) {
            return Err(HuntError::OffPattern);
        }
        solver.solve(&grid)?;
        self.know(&grid)?;
        self.starts.push(grid);
        // The user knows where to look.
        self.course.patience = u32::MAX.into();
        Ok(())
    }

    /// The minimal puzzle that has come nearest to the quarry, or gone furthest: the one with the highest
    /// rating, or else the nearest number of clues.
    pub fn best(&self) -> Option<&Find> {
        self.best.as_ref()
    }

    /// The seed that it began with.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The number of puzzles that it has looked at.
    pub fn looked_at(&self) -> u64 {
        self.course.looked_at
    }

    /// The next find. If the solver's timeout runs out first, or it is cancelled, nothing is lost.
    pub fn next_find(&mut self, solver: &Solver) -> Result<Find, Stopped> {
        self.search(solver)?;
        Ok(self.take_ready().expect("the search ends with one"))
    }

    /// Does rounds until a find is ready.
    pub fn search(&mut self, solver: &Solver) -> Result<(), Stopped> {
        let watch = solver.watch();
        while self.ready.is_empty() {
            watch.check()?;
            self.advance(solver)?;
        }
        Ok(())
    }

    /// The next find, if one has been made already.
    pub fn take_ready(&mut self) -> Option<Find> {
        self.ready.pop_front().map(|it| it.1)
    }

    /// Does one round, which mostly takes well under a second. The solver's timeout does not cut it short.
    pub fn advance(&mut self, solver: &Solver) -> Result<(), Stopped> {
        let (solver, mut taken) = (solver.untimed(), Vec::new());
        let mut room = self.breadth();
        while room > 0
            && self.starts.is_empty()
            && let Some(lead) = self.leads.pop()
        {
            if lead.resistance <= self.course.most_resistance {
                room = room.saturating_sub(cost(lead.next));
                taken.push(lead);
            }
        }
        let done = self.work(&solver, &taken);
        let Round { leads, graded } =
            done.inspect_err(|_| self.leads.extend(taken.iter().cloned()))?;
        self.starts.truncate(self.starts.len().saturating_sub(FRESH));
        self.course.round += 1;
        self.note_grades(graded);
        self.followed
            .extend(taken.iter().filter(|it| it.next != Move::RenameTwo).map(|it| it.fingerprint));
        let again = taken.into_iter().filter(|lead| lead.next == Move::Rename);
        self.leads.extend(again.map(|lead| Lead {
            next: Move::RenameTwo,
            resistance: lead.resistance / 2,
            ..lead
        }));
        leads.into_iter().for_each(|(class, lead)| self.add(class, lead));
        if self.leads.len() > 2 * MOST_LEADS {
            self.leads =
                Vec::from_iter(std::iter::from_fn(|| self.leads.pop()).take(MOST_LEADS)).into();
        }
        if self.seen.len() > MOST_SEEN {
            (self.seen, self.followed) = Default::default();
        }
        self.review();
        Ok(())
    }

    /// Starts afresh if a climb for a rating has got stuck, as it does among puzzles with few neighbours.
    fn review(&mut self) {
        let Course { climb, patience, hits, .. } = &mut self.course;
        let top = self.leads.peek().map_or(0, |lead| lead.resistance);
        let is_idle = top > 0 && top <= climb.peak && *hits == 0;
        *climb = Climb {
            rounds: climb.rounds + 1,
            peak: climb.peak.max(top),
            idle: if is_idle { climb.idle + 1 } else { 0 },
        };
        if climb.idle > *patience {
            (*climb, *patience) = (Climb::default(), *patience + *patience / 8);
            self.leads.clear();
        }
    }

    /// The work of a round. A narrow one gets further with its work, and a broad one keeps more threads busy.
    fn breadth(&self) -> usize {
        cost(Move::Swap) * (6 + self.course.climb.rounds as usize / 16).min(128)
    }

    fn add(&mut self, class: Class, lead: Lead) {
        if !self.seen.insert(lead.fingerprint) {
            return;
        }
        self.course.looked_at += 1;
        let find = Find { puzzle: lead.grid(), grade: None };
        let off = |it: &Find| self.quarry.gap(it.puzzle.givens().count()).iter().sum::<usize>();
        let is_minimal = self.quarry.pattern.is_none() || lead.nearness == 0;
        if is_minimal && self.best.as_ref().is_none_or(|best| off(&find) < off(best)) {
            self.best = Some(find.clone());
        }
        if lead.nearness == 0 && self.quarry.rating.is_none() {
            self.offer(class, find);
        }
        self.leads.extend((lead.resistance <= self.course.most_resistance).then_some(lead));
    }

    /// Takes back a lead that was saved.
    pub(super) fn recall(&mut self, lead: Lead) {
        let fingerprint = class(&lead.grid()).fingerprint(self.seed);
        self.seen.insert(fingerprint);
        self.leads.push(Lead { fingerprint, ..lead });
    }

    /// Makes a find ready, and says whether it is new.
    pub(super) fn offer(&mut self, class: Class, find: Find) -> bool {
        self.found.insert(class).then(|| self.ready.push_back((class, find))).is_some()
    }

    pub(super) fn admit(puzzle: &impl AsPuzzle) -> Result<Cells, HuntError> {
        Engine::of(puzzle.as_puzzle()).classic_clues().copied().ok_or(HuntError::NotClassic)
    }

    fn note_grades(&mut self, graded: Vec<(Lead, Grade)>) {
        let Some(wanted) = self.quarry.rating.clone() else { return };
        let mut hits = 0;
        for (lead, grade) in graded {
            let find = Find { puzzle: lead.grid(), grade: Some(grade) };
            // Past the patterns, resistance only foretells a rating, so its limit is felt for.
            let most = &mut self.course.most_resistance;
            if grade.rating > *wanted.end() {
                *most = lead.resistance.saturating_sub(1).max(WAVES + 20).min(*most);
                continue;
            } else if grade.rating < *wanted.start() {
                *most = most.saturating_add((*most > WAVES).into());
            } else {
                hits += usize::from(self.offer(class(&find.puzzle), find.clone()));
            }
            if self
                .best
                .as_ref()
                .and_then(|best| best.grade)
                .is_none_or(|best| best.rating < grade.rating)
            {
                self.best = Some(find);
            }
        }
        self.course.hits = hits;
    }
}

/// The time that a move takes, in rough proportion.
fn cost(next: Move) -> usize {
    match next {
        Move::Rename => 1,
        Move::Swap | Move::RenameTwo => 16,
        Move::Grow => 512,
    }
}
