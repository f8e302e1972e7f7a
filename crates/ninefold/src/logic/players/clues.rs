//! What the rules of a variant show: each taken alone, and the cages against the totals of houses.

use rustc_hash::FxHashSet;

use super::board::{Board, Digits, Flow, GO_ON, Out, each};
use super::draft::{Draft, digit, number};
use super::map::{Clue, Source};
use crate::grid::DigitSet;
use crate::grid::rules::{Law, Rule};
use crate::logic::{Argument, Role, Technique};
use crate::solve::variant::Set;

/// The most combinations of a cage that are spelt out.
const MOST_LISTED: usize = 8;

/// What a clue allows in each of its cells, and the digits that every way to meet it has.
pub(super) struct Allowed {
    pub marks: Vec<Digits>,
    pub needed: Digits,
}

impl<const W: usize> Board<W> {
    /// The candidates of a cell, or its digit.
    pub fn held_by(&self, cell: usize) -> Digits {
        self.marks[cell] | 1 << self.grid.values()[cell] >> 1
    }

    /// Nothing, if the clue cannot be met.
    pub fn allowed(&self, clue: &Clue<W>) -> Option<Allowed> {
        let mut marks = Vec::from_iter(clue.term.cells.iter().map(|&it| self.held_by(it.into())));
        let needed = clue.allowance.narrow(&mut marks)?;
        Some(Allowed { marks, needed })
    }

    fn open_clues(&self) -> impl Iterator<Item = &Clue<W>> {
        self.map
            .clues
            .iter()
            .filter(|clue| clue.set.meets(self.open) && clue.set.meets(self.focus.cells))
    }

    /// Candidates that are in no way of meeting one cage, one other rule, or one leftover sum.
    pub fn by_clue(&self, technique: Technique, most_cells: usize, out: Out<'_>) -> Flow {
        for clue in self.open_clues() {
            let own = match clue.source {
                Source::Cage(_) => Technique::CageCombination,
                Source::Rule(_) => Technique::Rule,
                Source::Leftover(..) => Technique::InniesAndOuties,
            };
            let is_wanted = own == technique && (clue.set & self.open).len() <= most_cells;
            let Some(Allowed { marks, .. }) = is_wanted.then(|| self.allowed(clue)).flatten()
            else {
                continue;
            };
            let cells = || clue.term.cells.iter().map(|&cell| usize::from(cell)).zip(&marks);
            if cells().any(|(cell, kept)| self.marks[cell] & !kept != 0) {
                let mut draft = self.introduce(technique, clue);
                let listed = match draft.step.sentences.last().and_then(|it| it.arguments.last()) {
                    Some(Argument::Combinations(sets)) => {
                        sets.iter().fold(0, |all, it| all | it.bits())
                    }
                    Some(Argument::Digits(set)) => set.bits(),
                    _ => 0,
                };
                if cells().any(|(cell, kept)| self.marks[cell] & !kept & listed != 0) {
                    draft = draft.say("cage.placed", []);
                }
                cells()
                    .fold(draft, |draft, (cell, kept)| draft.strike(Set::one(cell), !kept))
                    .conclude(out)?;
            }
        }
        GO_ON
    }

    /// A digit that every way of meeting a clue has leaves the cells that see all its places there.
    pub fn needed_digit(&self, out: Out<'_>) -> Flow {
        for clue in self.open_clues() {
            let placed =
                (clue.set - self.open).iter().fold(0, |all, cell| all | self.held_by(cell));
            for held in each(self.allowed(clue).map_or(0, |it| it.needed) & !placed) {
                let places = clue.set & self.places[held];
                if self.map.seers(places).meets(self.places[held]) {
                    let draft =
                        self.introduce(Technique::NeededDigit, clue).say("needed", [digit(held)]);
                    draft.one_of(places, held).conclude(out)?;
                }
            }
        }
        GO_ON
    }

    /// Says what a clue asks for.
    pub fn introduce(&self, technique: Technique, clue: &Clue<W>) -> Draft<'_, W> {
        let draft = self.draft(technique).by_cells(clue.set & self.open);
        let draft = draft.part(Role::Clue, clue.set, self.digits_among(clue.set));
        match (clue.source, &clue.term.law) {
            (Source::Cage(total), _) => {
                let (size, total) = (number(clue.set.len()), Argument::Number(total));
                let (corner, all) =
                    (self.cells(clue.set.iter().take(1).collect()), self.combinations(clue));
                match all.len() {
                    1 => draft.say("cage.one", [size, corner, total, Argument::Digits(all[0])]),
                    2..=MOST_LISTED => {
                        draft.say("cage.some", [size, corner, total, Argument::Combinations(all)])
                    }
                    _ => draft.say("cage", [size, corner, total]),
                }
            }
            (Source::Leftover(block, takes_uncaged), Law::Sum { weights, total }) => {
                let signed =
                    |sign| clue.term.cells.iter().zip(weights).filter(move |it| *it.1 == sign);
                let [plus, minus] = [1, -1]
                    .map(|sign| signed(sign).map(|it| usize::from(*it.0)).collect::<Set<W>>());
                self.introduce_leftover(draft, block, takes_uncaged, [plus, minus], *total)
            }
            (source, _) => {
                let name = if let Source::Rule(name) = source { name } else { "sum" };
                let draft = clue.rule.iter().fold(draft, |draft, rule| self.state(draft, rule));
                draft.say("rule", [Argument::Rule(name), self.cells(clue.set)])
            }
        }
    }

    /// Says what a rule demands. One of the rarer kinds is given as it is written.
    fn state<'a>(&self, draft: Draft<'a, W>, rule: &Rule) -> Draft<'a, W> {
        let all = Argument::Cells(rule.cells().to_vec());
        match (rule.name(), rule.values(), rule.cells()) {
            ("thermo", [], _) => draft.say("states.thermo", [all]),
            ("renban", [], _) => draft.say("states.renban", [all]),
            ("arrow", [], [circle, shaft @ ..]) => {
                draft.say("states.arrow", [vec![*circle], shaft.to_vec()].map(Argument::Cells))
            }
            ("xv", &[total], _) => draft.say("states.xv", [all, Argument::Number(total)]),
            ("difference", [] | [1], _) => draft.say("states.difference", [all]),
            ("ratio", [] | [2], _) => draft.say("states.ratio", [all]),
            ("whisper", [] | [5], _) if self.map.size == 9 => draft.say("states.whisper", [all]),
            ("sandwich", &[total], _) => {
                draft.say("states.sandwich", [number(self.map.size), Argument::Number(total)])
            }
            _ => draft.say("states", [Argument::Text(rule.label())]),
        }
    }

    fn introduce_leftover<'a>(
        &self,
        draft: Draft<'a, W>,
        block: Set<W>,
        takes_uncaged: bool,
        cells: [Set<W>; 2],
        total: i64,
    ) -> Draft<'a, W> {
        let size = self.map.size;
        let is_inside = |&house: &usize| (self.cells_of(house) - block).is_empty();
        let of_kind = |kind: usize| {
            Vec::from_iter((kind * size..self.map.houses.len()).take(size).filter(is_inside))
        };
        let houses =
            (0..3).map(of_kind).find(|it| it.len() * size == block.len()).unwrap_or_default();
        let whole = number(block.len() * (size + 1) / 2);
        let draft = houses.iter().fold(draft, |draft, &house| draft.show(house));
        let mut draft = draft.say("leftover", [self.named(houses), whole]);
        if takes_uncaged {
            draft = draft.say("leftover.uncaged", []);
        }
        let [more, less] = if total < 0 { [cells[1], cells[0]] } else { cells };
        match less.is_empty() {
            true if block.meets(more) => {
                draft.say("leftover.innies", [self.cells(more), Argument::Number(total.abs())])
            }
            true => draft.say("leftover.outies", [self.cells(more), Argument::Number(total.abs())]),
            false => draft.say(
                "leftover.difference",
                [self.cells(more), self.cells(less), Argument::Number(total.abs())],
            ),
        }
    }

    /// The sets of digits that a cage can still hold.
    pub fn combinations(&self, clue: &Clue<W>) -> Vec<DigitSet> {
        let Law::Sum { total, .. } = clue.term.law else { return Vec::new() };
        let sum = |set: Digits| each(set).map(|digit| digit as i64 + 1).sum::<i64>();
        let sets = clue.set.iter().fold(FxHashSet::from_iter([0]), |sets, cell| {
            let grown = sets
                .iter()
                .flat_map(|&set| each(self.held_by(cell) & !set).map(move |it| set | 1 << it));
            grown.filter(|&set| sum(set) <= total).collect()
        });
        let mut sets = Vec::from_iter(sets.into_iter().filter(|&set| sum(set) == total));
        sets.sort_unstable_by_key(|set| !set.reverse_bits());
        sets.into_iter().map(DigitSet::from_bits).collect()
    }
}
