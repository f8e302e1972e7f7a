//! Forcing chains: suppose a candidate, and follow singles and single rules to a contradiction.
//!
//! A *trial* notes which event struck out each candidate, so that it can afterwards tell only the events
//! that the contradiction rests on. Where no trial fails, one may make trials of its own.

use std::collections::BTreeSet;

use smallvec::SmallVec;

use super::board::{Board, Digits, count, each, first};
use super::draft::{digit, digits, public_digit};
use super::map::Source;
use crate::grid::Grid;
use crate::logic::step::Reason;
use crate::logic::words::Sentence;
use crate::logic::{Argument, Chain, Role, Step, Technique};
use crate::solve::variant::Set;
use crate::solve::{Stopped, Watch};

/// Of the nested chains, the shortest among so many is told.
const NESTED_COMPARED: usize = 4;

/// The trials within trials that one step may take, times the cells of the grid.
const NESTED_WORK: usize = 20_000_000;

/// Where a candidate was gone before the trial began.
const BEFORE: usize = usize::MAX;

#[derive(Clone)]
enum Event {
    Suppose(usize, usize),
    /// A cell has a digit: its last, or with a house, the last place there.
    Single(usize, usize, Option<usize>),
    /// The clue of this number keeps digits out of a cell.
    Clue(usize, usize, Digits),
    /// A trial within this one has ruled a candidate out.
    Refuted(usize, usize, Vec<Line>),
    EmptyCell(usize),
    /// A digit has no place in a house.
    NoPlace(usize, usize),
    Broken(usize),
}

/// An event, with the earlier ones that it rests on.
#[derive(Clone)]
struct Line {
    number: usize,
    event: Event,
    causes: SmallVec<usize, 4>,
}

struct Trial<const W: usize> {
    board: Board<W>,
    /// For each cell and digit, the event that struck it out.
    struck_by: Vec<usize>,
    /// The events of the trials around this one have the lower numbers.
    first: usize,
    lines: Vec<Line>,
    /// The cells that have changed since the clues were last read.
    changed: Set<W>,
    /// The same since the houses were last looked at.
    touched: Set<W>,
}

fn length(lines: &[Line]) -> usize {
    lines
        .iter()
        .map(|it| if let Event::Refuted(.., inner) = &it.event { length(inner) } else { 1 })
        .sum()
}

impl<const W: usize> Trial<W> {
    fn new(board: &Board<W>) -> Self {
        let struck_by = vec![BEFORE; board.marks.len() * board.map.size];
        let (changed, touched) = (Set::EMPTY, Set::FULL);
        Trial { board: board.bare(), struck_by, first: 0, lines: Vec::new(), changed, touched }
    }

    /// A trial within this one, which supposes a candidate.
    fn suppose(&self, cell: usize, digit: usize) -> Self {
        let (board, struck_by) = (self.board.clone(), self.struck_by.clone());
        let first = self.first + self.lines.len();
        let mut trial = Trial {
            board,
            struck_by,
            first,
            lines: Vec::with_capacity(32),
            changed: Set::EMPTY,
            touched: self.touched,
        };
        trial.note(Event::Suppose(cell, digit), Set::EMPTY, 0);
        trial
    }

    /// Takes an event that rests on some digits being gone from some cells.
    fn note(&mut self, event: Event, cells: Set<W>, digits: Digits) {
        let (size, number) = (self.board.map.size, self.first + self.lines.len());
        let (digits, mut causes) = (digits & self.board.every_digit(), SmallVec::new());
        for cell in cells.iter() {
            let struck = each(digits).map(|digit| self.struck_by[cell * size + digit]);
            causes.extend(struck.filter(|&event| event != BEFORE));
        }
        let mut strike = |cell: usize, digits: Digits| {
            each(digits).for_each(|digit| self.struck_by[cell * size + digit] = number);
            (self.changed, self.touched) =
                (self.changed | Set::one(cell), self.touched | Set::one(cell));
        };
        match event {
            Event::Suppose(cell, digit) | Event::Single(cell, digit, _) => {
                strike(cell, self.board.marks[cell] & !(1 << digit));
                let seers = self.board.places[digit] & self.board.map.sees[cell];
                seers.iter().for_each(|seer| strike(seer, 1 << digit));
                self.board.place(cell, digit);
            }
            Event::Clue(_, cell, digits) => {
                strike(cell, digits);
                self.board.remove(cell, digits);
            }
            Event::Refuted(cell, digit, _) => {
                strike(cell, 1 << digit);
                self.board.remove(cell, 1 << digit);
            }
            _ => {}
        }
        self.lines.push(Line { number, event, causes });
    }

    /// Follows singles and clues for up to so many waves, and says whether that ends in a contradiction.
    fn fails(&mut self, waves: usize) -> bool {
        let map = self.board.map.clone();
        for _ in 0..waves {
            let (before, mut singles) = (self.lines.len(), Vec::new());
            if let Some(cell) =
                (self.board.open - self.board.holders(self.board.every_digit())).pop()
            {
                self.note(Event::EmptyCell(cell), Set::one(cell), !0);
                return true;
            }
            let naked = self.board.with_count(1).iter();
            singles.extend(naked.map(|cell| (cell, first(self.board.marks[cell]), None)));
            let touched = std::mem::replace(&mut self.touched, Set::EMPTY);
            for (house, area) in map.houses.iter().enumerate().filter(|it| it.1.set.meets(touched))
            {
                let [once, twice] = self.board.tally(house);
                if count(once) < (area.set & self.board.open).len() {
                    let placed =
                        (area.set - self.board.open).iter().map(|it| self.board.held_by(it));
                    let missing = first(!placed.fold(once, |all, it| all | it));
                    self.note(Event::NoPlace(house, missing), area.set, 1 << missing);
                    return true;
                }
                let place =
                    |digit| Some((self.board.places_in(house, digit).pop()?, digit, Some(house)));
                singles.extend(each(once & !twice).filter_map(place));
            }
            for (cell, digit, house) in singles {
                if self.board.marks[cell] >> digit & 1 != 0 {
                    let (cells, digits) =
                        house.map_or((Set::one(cell), !0), |it| (map.houses[it].set, 1 << digit));
                    self.note(Event::Single(cell, digit, house), cells, digits);
                }
            }
            if self.lines.len() == before && self.reads_clues().is_none() {
                return true;
            } else if self.lines.len() == before {
                break;
            }
        }
        false
    }

    /// Nothing, if one cannot be met.
    fn reads_clues(&mut self) -> Option<()> {
        let (map, changed) =
            (self.board.map.clone(), std::mem::replace(&mut self.changed, Set::EMPTY));
        for (number, clue) in map.clues.iter().enumerate().filter(|it| it.1.set.meets(changed)) {
            let Some(allowed) = self.board.allowed(clue) else {
                self.note(Event::Broken(number), clue.set, !0);
                return None;
            };
            for (&cell, kept) in clue.term.cells.iter().zip(allowed.marks) {
                let (cell, gone) = (usize::from(cell), self.board.marks[usize::from(cell)] & !kept);
                if gone != 0 {
                    self.note(Event::Clue(number, cell, gone), clue.set - Set::one(cell), !0);
                }
            }
        }
        Some(())
    }

    /// The same with trials of its own, of which each uses up some `work`.
    fn fails_by_trials(&mut self, work: &mut usize) -> bool {
        // The cells with few candidates first, and from those again after each success.
        while !self.fails(usize::MAX) {
            let mut cells = Vec::from_iter(self.board.open.iter());
            cells.sort_by_key(|&cell| count(self.board.marks[cell]));
            let mut all = cells
                .iter()
                .flat_map(|&cell| each(self.board.marks[cell]).map(move |it| (cell, it)));
            let refuted = all.find_map(|(cell, digit)| {
                *work = work.checked_sub(self.board.marks.len())?;
                let mut inner = self.suppose(cell, digit);
                inner.fails(usize::MAX).then(|| (cell, digit, inner.proof()))
            });
            let Some((cell, digit, (lines, causes))) = refuted else { return false };
            self.note(Event::Refuted(cell, digit, lines), Set::EMPTY, 0);
            self.lines.last_mut().expect("it has just been added").causes = causes;
        }
        true
    }

    /// The lines that the last one rests on, and the events that they need from outside.
    fn proof(self) -> (Vec<Line>, SmallVec<usize, 4>) {
        let mut needed = BTreeSet::from([self.first, self.first + self.lines.len() - 1]);
        let mut lines = Vec::new();
        for line in self.lines.into_iter().rev() {
            if needed.remove(&line.number) {
                needed.extend(&line.causes);
                lines.push(line);
            }
        }
        lines.reverse();
        (lines, needed.into_iter().collect())
    }
}

impl<const W: usize> Board<W> {
    /// The shortest contradiction that looking ahead finds; failing that, a digit of the solution.
    pub fn forcing_chain(&self, solution: &Grid, watch: &Watch) -> Result<Step, Stopped> {
        let right = |cell: usize| usize::from(solution.values()[cell]) - 1;
        let mut cells = Vec::from_iter(self.open.iter());
        cells.sort_by_key(|&cell| count(self.marks[cell]));
        let wrong = cells.iter().flat_map(|&cell| {
            each(self.marks[cell] & !(1 << right(cell))).map(move |it| (cell, it))
        });
        let (root, mut work) = (Trial::new(self), NESTED_WORK);
        for (technique, most) in
            [(Technique::ForcingChain, usize::MAX), (Technique::NestedChains, NESTED_COMPARED)]
        {
            // Without clues each wave adds a line to a proof, so a trial that is too long can be given up.
            let (mut proofs, mut fewest) = (Vec::new(), usize::MAX);
            for (cell, digit) in wrong.clone() {
                watch.check()?;
                let mut trial = root.suppose(cell, digit);
                let fails = match technique {
                    Technique::NestedChains => trial.fails_by_trials(&mut work),
                    _ => trial.fails(fewest - 2),
                };
                if fails {
                    let lines = trial.proof().0;
                    if self.map.clues.is_empty() {
                        fewest = fewest.min(lines.len().max(2));
                    }
                    proofs.push((cell, digit, lines));
                }
                if proofs.len() == most {
                    break;
                }
            }
            let shortest = proofs.into_iter().min_by_key(|proof| length(&proof.2));
            if let Some(step) = shortest
                .and_then(|(cell, digit, lines)| self.tell_trial(technique, cell, digit, &lines))
            {
                return Ok(step);
            }
        }
        let draft = self.draft(Technique::BruteForce).part(
            Role::Pattern,
            Set::one(cells[0]),
            1 << right(cells[0]),
        );
        Ok(draft
            .say("search", [self.cell(cells[0]), digit(right(cells[0]))])
            .place(cells[0], right(cells[0])))
    }

    fn tell_trial(
        &self,
        technique: Technique,
        cell: usize,
        held: usize,
        lines: &[Line],
    ) -> Option<Step> {
        let mut draft = self.draft(technique).part(Role::Pivot, Set::one(cell), 1 << held);
        let mut pending = Vec::from_iter(lines.iter().rev().map(|line| (line, 0)));
        while let Some((line, depth)) = pending.pop() {
            let (cell_of, house_of) = (|cell| self.cell(cell), |house| self.house(house));
            let clue = |number: usize| {
                let clue = &self.map.clues[number];
                let name = match clue.source {
                    Source::Cage(_) => "killer",
                    Source::Rule(name) => name,
                    Source::Leftover(..) => "leftover",
                };
                (clue.set, Argument::Rule(name), self.cells(clue.set))
            };
            draft = match line.event {
                Event::Suppose(cell, it) => draft.say("suppose", [cell_of(cell), digit(it)]),
                Event::Single(cell, it, None) => {
                    draft.by_cells(Set::one(cell)).say("then.cell", [cell_of(cell), digit(it)])
                }
                Event::Single(cell, it, Some(house)) => draft
                    .by_places(house, 1 << it)
                    .say("then.house", [cell_of(cell), digit(it), house_of(house)]),
                Event::Clue(number, cell, gone) => {
                    let (set, name, cells) = clue(number);
                    draft
                        .by_cells(set & self.open)
                        .say("then.rule", [cell_of(cell), digits(gone), name, cells])
                }
                Event::EmptyCell(cell) => {
                    draft.by_cells(Set::one(cell)).say("fails.cell", [cell_of(cell)])
                }
                Event::NoPlace(house, it) => {
                    draft.by_places(house, 1 << it).say("fails.house", [house_of(house), digit(it)])
                }
                Event::Broken(number) => {
                    let (set, name, cells) = clue(number);
                    draft.by_cells(set & self.open).say("fails.rule", [name, cells])
                }
                Event::Refuted(cell, it, ref inner) => {
                    pending.extend(inner.iter().rev().map(|line| (line, 1)));
                    draft.say("then.refuted", [cell_of(cell), digit(it)])
                }
            };
            draft
                .step
                .sentences
                .last_mut()
                .into_iter()
                .for_each(|it: &mut Sentence| it.depth = depth);
        }
        draft.step.chains.push(self.drawn(lines));
        draft.strike(Set::one(cell), 1 << held).concluded()
    }

    /// The outer trial as a chain of the digits that it places and the candidates that it strikes.
    fn drawn(&self, lines: &[Line]) -> Chain {
        let (mut chain, mut numbers) = (Chain::default(), Vec::new());
        for line in lines {
            let named = |house: usize| Reason::House(self.map.houses[house].name);
            let (cell, digit, is_true, reason) = match line.event {
                Event::Suppose(cell, digit) => (cell, digit, true, Reason::Assumed),
                Event::Single(cell, digit, house) => {
                    (cell, digit, true, house.map_or(Reason::Cell, named))
                }
                Event::Clue(_, cell, gone) => (cell, first(gone), false, Reason::Rule),
                Event::Refuted(cell, digit, _) => (cell, digit, false, Reason::Trial),
                _ => continue,
            };
            let parents = (0..numbers.len()).filter(|&place| line.causes.contains(&numbers[place]));
            chain.push(self.listed(Set::one(cell)), public_digit(digit), is_true, reason, parents);
            numbers.push(line.number);
        }
        chain
    }
}
