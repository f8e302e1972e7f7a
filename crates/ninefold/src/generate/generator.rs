//! Puzzles to order, by number.
//!
//! Puzzle *i* is the first of its *attempts* that meets the order. An attempt draws a full grid and
//! an order of digging from random numbers of its own, so attempts at many puzzles, or many attempts
//! at one, can share the lanes, and how they are grouped changes nothing.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use super::dig::Dig;
use super::symmetry::Orbit;
use super::variants::{Recipe, Setter};
use super::wish::{Wish, Work};
use super::{Order, OrderError, ease, fill, reach};
use crate::grid::rules::Rules;
use crate::grid::{AsPuzzle, Grid, Puzzle, Shape};
use crate::logic::{Filter, Grade, Rating, Steps, Technique, explainer};
use crate::random::{Random, digest};
use crate::solve::{Solver, Stopped, Watch, has_lanes};

/// The attempts that are dug together: enough that the lanes are seldom short of work.
const WAVE: usize = 8192;

/// A puzzle and its solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The puzzle, or the givens of a variant.
    pub puzzle: Grid,
    /// The rules of a variant.
    pub rules: Option<Rules>,
    /// Its only solution.
    pub solution: Grid,
    /// Its grade, if the order asks for it.
    pub grade: Option<Grade>,
}

impl Generated {
    /// The puzzle with any rules that it has.
    pub fn to_puzzle(&self) -> Puzzle {
        let givens = self.puzzle.clone();
        match &self.rules {
            Some(rules) => rules.with_start(givens),
            None => Puzzle::Clues(givens),
        }
    }
}

/// A run of puzzles that was cut short.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{why}")]
#[non_exhaustive]
pub struct Unfinished {
    /// The puzzles before the first that was not found.
    pub found: Vec<Generated>,
    /// What stopped it.
    pub why: Stopped,
}

/// An endless, numbered series of puzzles. Each depends only on the order, the seed and its number.
///
/// ```
/// use ninefold::generate::{Generator, Order, Symmetry};
/// use ninefold::{Band, rate};
///
/// let order = Order { symmetry: Symmetry::Rotate180, difficulty: Band::Hard.into(), ..Order::default() };
/// let generator = Generator::new(&order, 7)?;
/// let puzzles = generator.many(0..100)?;
/// assert_eq!(rate(&puzzles[42].puzzle)?.band(), Band::Hard);
/// assert_eq!(generator.one(42)?, puzzles[42]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Generator {
    seed: u64,
    shape: Shape,
    /// Whether attempts gain by being dug together.
    shares_lanes: bool,
    orbits: Vec<Orbit>,
    /// The numbers of clues to aim for, rising; none if any will do.
    clues: Vec<usize>,
    difficulty: Option<Filter>,
    /// Whether a puzzle that is too hard may be given more clues.
    may_ease: bool,
    graded: bool,
    recipe: Option<Recipe>,
    wish: Option<Wish>,
    solver: Solver,
    attempts: AtomicU64,
}

impl Order {
    /// Refuses it if it can be seen that no puzzle meets it, without trying any out.
    #[cfg(feature = "print")]
    pub(crate) fn check_quickly(&self) -> Result<(), OrderError> {
        Generator::unchecked(self, 0).map(drop)
    }
}

impl Generator {
    /// The series for an order and a seed, unless no puzzle can meet the order.
    pub fn new(order: &Order, seed: u64) -> Result<Generator, OrderError> {
        let generator = Generator::unchecked(order, seed)?;
        if let Some(wish) = &generator.wish {
            let recipe = generator.recipe.as_ref();
            wish.needs.iter().try_for_each(|it| reach::check_needs(order, recipe, it))?;
            reach::check_room(order, recipe)?;
        }
        Ok(generator)
    }

    /// The same, though the players' ladder may have nothing for it.
    pub(super) fn unchecked(order: &Order, seed: u64) -> Result<Generator, OrderError> {
        let (wish, ref order) = order.split()?;
        let (clues, mut difficulty) = (order.check()?, order.difficulty.clone());
        let may_ease = *difficulty.ratings().end() < Rating::MAX;
        if *difficulty.ratings() == (Rating::MIN..=Rating::MAX) && difficulty != Filter::default() {
            // A puzzle that is to show a technique should not bury it under far harder ones.
            difficulty = difficulty.within(order.least_rating().band().ratings());
        }
        // Else the easy and the hard puzzles of one seed would be dug from the same grids.
        let names =
            order.difficulty.needs().iter().map(Technique::name).chain([order.symmetry.name()]);
        let ratings = <[_; 2]>::from(order.difficulty.ratings().clone().into_inner());
        let sizes = [order.shape.box_rows(), order.shape.box_cols()]
            .into_iter()
            .chain(clues.iter().copied());
        let words = names.flat_map(str::bytes).chain(ratings.map(Rating::tenths)).map(u64::from);
        let recipe = Recipe::new(order)?;
        let rules = String::from_iter(order.rules.iter().map(ToString::to_string));
        let wished = wish
            .iter()
            .flat_map(|it| it.needs.iter().flat_map(|it| it.name().bytes()).chain(it.level));
        let words = words.chain(rules.bytes().chain(wished).map(u64::from));
        Ok(Generator {
            seed: digest(words.chain(sizes.map(|size| size as u64)).chain([seed])),
            shape: order.shape,
            shares_lanes: has_lanes(order.shape) && recipe.is_none(),
            recipe,
            wish,
            orbits: order.symmetry.orbits(order.shape),
            clues,
            difficulty: Some(difficulty).filter(|filter| *filter != Filter::default()),
            may_ease,
            graded: order.graded,
            solver: Solver::new(),
            attempts: AtomicU64::new(0),
        })
    }

    /// Takes the threads, the cancel switch and the timeout of `solver`. The timeout is the longest
    /// wait for one more puzzle.
    pub fn with_solver(self, solver: Solver) -> Generator {
        Generator { solver, ..self }
    }

    /// The shape of its puzzles.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The number of grids that have been tried, to show progress by.
    pub fn attempts(&self) -> u64 {
        self.attempts.load(Ordering::Relaxed)
    }

    /// The puzzle with this number.
    pub fn one(&self, number: u64) -> Result<Generated, Stopped> {
        let mut found = self.block(number, 1).map_err(|unfinished| unfinished.why)?;
        Ok(found.remove(0))
    }

    /// The puzzles with these numbers, many times faster than one at a time.
    pub fn many(&self, numbers: Range<u64>) -> Result<Vec<Generated>, Unfinished> {
        let mut found = Vec::new();
        let ended = self.stream(numbers, |mut block| {
            found.append(&mut block);
            Ok(())
        });
        match ended {
            Ok(()) => Ok(found),
            Err(why) => Err(Unfinished { found, why }),
        }
    }

    /// The same in constant memory: hands the puzzles to `deliver` in order, some at a time.
    pub fn stream<E: From<Stopped> + Send>(
        &self,
        mut numbers: Range<u64>,
        mut deliver: impl FnMut(Vec<Generated>) -> Result<(), E> + Send,
    ) -> Result<(), E> {
        let is_stopped = AtomicBool::new(false);
        let take = |most: usize| {
            let (first, count) =
                (numbers.start, numbers.end.checked_sub(numbers.start)?.min(most as u64));
            numbers.start += count;
            (count > 0 && !is_stopped.load(Ordering::Relaxed)).then_some((first, count as usize))
        };
        let work = |(first, count)| {
            self.block(first, count).inspect_err(|_| is_stopped.store(true, Ordering::Relaxed))
        };
        let deliver = |block: Result<_, Unfinished>| match block {
            Ok(found) => deliver(found),
            Err(Unfinished { found, why }) => deliver(found).and(Err(why.into())),
        };
        #[cfg(feature = "parallel")]
        return crate::parallel::ordered(self.solver.threads, WAVE, take, work, deliver);
        #[cfg(not(feature = "parallel"))]
        std::iter::from_fn({
            let mut take = take;
            move || take(WAVE)
        })
        .map(work)
        .try_for_each(deliver)
    }

    fn block(&self, first: u64, count: usize) -> Result<Vec<Generated>, Unfinished> {
        let mut found = vec![None; count];
        let together = if self.shares_lanes { count } else { 1 };
        let mut groups = found.chunks_mut(together).enumerate();
        let ended = groups
            .try_for_each(|(number, group)| self.search(first + (number * together) as u64, group));
        let found = found.into_iter().map_while(|puzzle| puzzle).collect();
        match ended {
            Ok(()) => Ok(found),
            Err(why) => Err(Unfinished { found, why }),
        }
    }

    fn search(&self, first: u64, found: &mut [Option<Generated>]) -> Result<(), Stopped> {
        if let Some(recipe) = &self.recipe {
            found[0] = Some(self.set(recipe, first)?);
            return Ok(());
        }
        let (mut pending, mut tried) = (Vec::from_iter(0..found.len()), 0);
        let (mut watch, mut has_found) = (self.solver.watch(), true);
        while !pending.is_empty() {
            let attempts = tried..tried + self.attempts_at_once(pending.len(), tried);
            let places =
                pending.iter().flat_map(|&place| attempts.clone().map(move |n| (place, n)));
            let begin = |(place, attempt)| {
                self.begin(Random::new(self.seed, first + place as u64, attempt))
            };
            let (mut digs, aims): (Vec<_>, Vec<_>) = places.clone().map(begin).unzip();
            self.solver.pursue(&mut digs, &watch)?;
            // A large wave takes a while to dig, but not for want of puzzles.
            if std::mem::take(&mut has_found) {
                watch = self.solver.watch();
            }
            let mut judged = 0;
            for (((place, _), dig), aim) in places.zip(digs).zip(aims) {
                if found[place].is_none() {
                    judged += 1;
                    found[place] = self.accept(dig, aim, &watch)?;
                    if found[place].is_some() {
                        (watch, has_found) = (self.solver.watch(), true);
                    }
                }
            }
            self.attempts.fetch_add(judged, Ordering::Relaxed);
            pending.retain(|&place| found[place].is_none());
            tried = attempts.end;
            self.solver.check_cancelled()?;
            if !has_found {
                watch.check()?;
            }
        }
        Ok(())
    }

    /// The next attempts for each of some `pending` puzzles, which have `tried` so many. Those after
    /// a puzzle's first success are dug in vain, so they are few until puzzles prove rare.
    fn attempts_at_once(&self, pending: usize, tried: u64) -> u64 {
        if !self.shares_lanes {
            return 1;
        }
        let (pending, lanes) = (pending as u64, self.solver.isa.lanes() as u64);
        // Lanes that would be idle cost nothing, if there is enough left to do to use any.
        let spare = if 2 * pending * tried >= lanes { lanes / pending } else { 0 };
        (tried / 4).min(WAVE as u64 / pending).max(spare).max(1)
    }

    /// The variant with this number.
    fn set(&self, recipe: &Recipe, number: u64) -> Result<Generated, Stopped> {
        let (watch, mut attempt) = (self.solver.watch(), 0);
        loop {
            self.attempts.fetch_add(1, Ordering::Relaxed);
            if let Some((rules, mut puzzle, solution)) =
                self.draft(recipe, number, attempt, &watch)?
                && self.meets_wish(Some(&rules), &mut puzzle, &solution, &watch)?
            {
                return Ok(Generated { puzzle, rules: Some(rules), solution, grade: None });
            }
            watch.check()?;
            attempt += 1;
        }
    }

    /// One attempt at a variant: its rules, its givens and its solution.
    fn draft(
        &self,
        recipe: &Recipe,
        number: u64,
        attempt: u64,
        watch: &Watch,
    ) -> Result<Option<(Rules, Grid, Grid)>, Stopped> {
        let random = Random::new(self.seed, number, attempt);
        let setter = Setter { recipe, orbits: &self.orbits, solver: &self.solver, watch, random };
        setter.set(attempt, if self.is_eased() { &[] } else { &self.clues[..] })
    }

    /// Whether one of so many puzzles with few enough clues meets the wish; nothing, if those are too rare to tell.
    pub(super) fn turns_up(&self, tries: u64) -> Option<bool> {
        let (watch, most) = (self.solver.watch(), self.clues.last().copied().unwrap_or(usize::MAX));
        let mut misses = 0;
        for attempt in 0.. {
            let drafted = match &self.recipe {
                Some(recipe) => {
                    self.draft(recipe, attempt, 0, &watch).ok()?.map(|it| (Some(it.0), it.1, it.2))
                }
                None => {
                    let mut digs = [self.begin(Random::new(self.seed, attempt, 0)).0];
                    self.solver.pursue(&mut digs, &watch).ok()?;
                    digs.into_iter().next().map(|dig| (None, dig.puzzle, dig.solution))
                }
            };
            if let Some((rules, mut givens, solution)) =
                drafted.filter(|it| it.1.givens().count() <= most)
            {
                if self.meets_wish(rules.as_ref(), &mut givens, &solution, &watch).ok()? {
                    return Some(true);
                }
                misses += 1;
            }
            if misses == tries || attempt > 8 * misses + 40 {
                return (misses == tries).then_some(false);
            }
        }
        None
    }

    /// Whether puzzles are dug to the end, and get their number of clues along with their level.
    fn is_eased(&self) -> bool {
        self.wish.as_ref().is_some_and(|wish| wish.level.is_some())
    }

    fn meets_wish(
        &self,
        rules: Option<&Rules>,
        givens: &mut Grid,
        solution: &Grid,
        watch: &Watch,
    ) -> Result<bool, Stopped> {
        let work = Work { rules, givens, solution, orbits: &self.orbits, counts: &self.clues };
        self.wish.as_ref().map_or(Ok(true), |wish| wish.meet(work, watch))
    }

    /// A dig, and the number of clues that it aims at.
    fn begin(&self, mut random: Random) -> (Dig<'_>, usize) {
        let solution = fill::full_grid(self.shape, &mut random);
        let aim =
            if self.clues.is_empty() { 0 } else { self.clues[random.below(self.clues.len())] };
        // A puzzle that is dug only part of the way is all but always easy. To be of some difficulty
        // it is dug to the end, and gets its number of clues afterwards.
        let floor = if self.difficulty.is_some() || self.is_eased() { 0 } else { aim };
        let count = if floor < self.shape.cell_count() { self.orbits.len() } else { 0 };
        let mut order = Vec::from_iter(&self.orbits[..count]);
        random.shuffle(&mut order);
        (Dig::new(solution.clone(), solution, order, floor, true), aim)
    }

    /// The puzzle, if it meets the order or can be made to.
    fn accept(
        &self,
        mut dig: Dig<'_>,
        aim: usize,
        watch: &Watch,
    ) -> Result<Option<Generated>, Stopped> {
        let most = self.clues.last().copied().unwrap_or(usize::MAX);
        let Some(spare) = most.checked_sub(dig.clues) else { return Ok(None) };
        let start = |puzzle: &Grid| {
            let classic = explainer::admit(puzzle.as_puzzle()).expect("the order was checked");
            Steps::new(
                &explainer::LADDER,
                classic,
                puzzle,
                dig.solution.clone(),
                self.solver.isa,
                watch.clone(),
            )
        };
        if let Some(filter) = &self.difficulty {
            // Half of all puzzles fall to the solver's own rules, which is far quicker to see.
            if filter.ratings().start() > Technique::Claiming.ratings().end()
                && self.solver.needs_no_guess(&dig.puzzle)
            {
                return Ok(None);
            }
            let orbits = if self.may_ease { &dig.order[..] } else { &[] };
            if !ease::fit(&mut dig.puzzle, filter, orbits, spare, start)? {
                return Ok(None);
            }
            if let Some(&fewest) = self.clues.first()
                && ease::pad(&mut dig.puzzle, &dig.solution, filter, &dig.order, aim, start)?
                    < fewest
            {
                return Ok(None);
            }
        }
        if !self.meets_wish(None, &mut dig.puzzle, &dig.solution, watch)? {
            return Ok(None);
        }
        let grade = self.graded.then(|| start(&dig.puzzle).finish()).transpose()?;
        Ok(Some(Generated { puzzle: dig.puzzle, rules: None, solution: dig.solution, grade }))
    }
}
