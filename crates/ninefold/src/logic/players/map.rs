//! What stays the same while a puzzle is solved: its houses, who sees whom, and its rules.

use crate::grid::rules::{Law, Rule, Rules, Term};
use crate::grid::{House, PuzzleRef, Shape};
use crate::solve::variant::{Allowance, Set, leftover_sums};

pub(super) struct Map<const W: usize> {
    pub shape: Shape,
    pub size: usize,
    /// The rows, the columns, and then the others.
    pub houses: Vec<Area<W>>,
    /// For each cell, those that must differ from it.
    pub sees: Vec<Set<W>>,
    /// Each line and other house that share several cells.
    pub crossings: Vec<[usize; 2]>,
    /// The parts of the rules that say more than that cells differ.
    pub clues: Vec<Clue<W>>,
    /// The cells that only houses bear on, so that their digits could swap.
    pub free: Set<W>,
    /// For each free cell, a bit for each of its houses that is no line.
    pub areas: Vec<u64>,
}

/// A house, with its cells both ways.
pub(super) struct Area<const W: usize> {
    pub name: House,
    pub cells: Vec<u16>,
    pub set: Set<W>,
}

pub(super) struct Clue<const W: usize> {
    pub source: Source<W>,
    /// The rule that it is a part of. A leftover has none.
    pub rule: Option<Rule>,
    pub term: Term,
    pub set: Set<W>,
    pub allowance: Allowance,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Source<const W: usize> {
    /// Cells that all differ, with their total.
    Cage(i64),
    /// Any other part of the rule of this name.
    Rule(&'static str),
    /// What the cages leave of the houses that make up these cells, and whether the cells with no
    /// cage were taken as one.
    Leftover(Set<W>, bool),
}

impl<const W: usize> Map<W> {
    pub fn new(puzzle: PuzzleRef<'_>) -> Map<W> {
        let shape = puzzle.shape();
        let layout = puzzle.layout();
        let mut map = Map {
            shape,
            size: shape.size(),
            houses: Vec::new(),
            sees: vec![Set::EMPTY; shape.cell_count()],
            crossings: Vec::new(),
            clues: Vec::new(),
            free: Set::first(shape.cell_count()),
            areas: vec![0; shape.cell_count()],
        };
        (0..layout.house_count()).for_each(|it| map.add_house(layout.name(it), layout.cells(it)));
        puzzle.rules().inspect(|rules| map.add_rules(rules));
        for line in 0..2 * map.size {
            let crosses = |&other: &usize| (map.houses[line].set & map.houses[other].set).len() > 1;
            let others = Vec::from_iter((2 * map.size..map.houses.len()).filter(crosses));
            map.crossings.extend(others.into_iter().map(|other| [line, other]));
        }
        map
    }

    fn add_house(&mut self, name: House, cells: &[u16]) {
        let set = cells.iter().map(|&cell| usize::from(cell)).collect();
        self.separate(set);
        match self.houses.len().checked_sub(2 * self.size) {
            Some(area @ ..64) => set.iter().for_each(|cell| self.areas[cell] |= 1 << area),
            Some(_) => self.free = self.free - set,
            None => {}
        }
        self.houses.push(Area { name, cells: cells.to_vec(), set });
    }

    fn separate(&mut self, cells: Set<W>) {
        cells.iter().for_each(|cell| self.sees[cell] = (self.sees[cell] | cells) - Set::one(cell));
    }

    fn add_rules(&mut self, rules: &Rules) {
        let (terms, size) = (rules.terms(), self.size);
        // The houses that windoku's windows only imply are on no player's grid.
        let span = (self.shape.box_rows() - 1) * size + self.shape.box_cols() - 1;
        let is_implied = |it: &Term| {
            rules.list()[it.rule].name() == "windoku"
                && usize::from(it.cells[it.cells.len() - 1].abs_diff(it.cells[0])) != span
        };
        for term in terms.iter().filter(|it| !is_implied(it)) {
            let set = Set::of(&term.cells);
            if !matches!(term.law, Law::Distinct) {
                self.free = self.free - set;
            } else if set.len() < size {
                self.separate(set);
                self.free = self.free - set;
            } else if self.houses.iter().all(|house| house.set != set) {
                let extras = self.houses.iter().filter(|it| matches!(it.name, House::Extra(_)));
                let name = match set {
                    _ if (0..size).all(|row| set.has(row * (size + 1))) => House::Diagonal(0),
                    _ if (1..=size).all(|row| set.has(row * (size - 1))) => House::Diagonal(1),
                    _ => House::Extra(extras.count()),
                };
                self.add_house(name, &Vec::from_iter(set.iter().map(|cell| cell as u16)));
            }
        }
        let mut spent = 0;
        let stated = terms.iter().filter(|it| !matches!(it.law, Law::Distinct));
        let stated = stated.map(|term| (term.clone(), None));
        let leftovers = leftover_sums(rules)
            .into_iter()
            .map(|it| (it.term, Some((it.block, it.takes_uncaged))));
        for (term, block) in stated.chain(leftovers) {
            let set = Set::of(&term.cells);
            let source = match (&term.law, block) {
                (_, Some((block, takes_uncaged))) => {
                    Source::Leftover(block.iter().collect(), takes_uncaged)
                }
                (Law::Sum { total, .. }, _) if rules.list()[term.rule].name() == "killer" => {
                    Source::Cage(*total)
                }
                _ => Source::Rule(rules.list()[term.rule].name()),
            };
            let allowance = Allowance::new(&term, size, |a, b| self.sees[a].has(b), &mut spent);
            self.clues.push(Clue {
                source,
                rule: rules.list().get(term.rule).cloned(),
                term,
                set,
                allowance,
            });
        }
    }

    pub fn is_line(&self, house: usize) -> bool {
        house < 2 * self.size
    }

    /// The houses that hold all of some cells.
    pub fn around(&self, cells: Set<W>) -> impl Iterator<Item = usize> {
        (0..self.houses.len()).filter(move |&house| (cells - self.houses[house].set).is_empty())
    }

    /// The cells that see all of some others.
    #[inline]
    pub fn seers(&self, cells: Set<W>) -> Set<W> {
        cells.iter().fold(Set::first(self.sees.len()), |all, cell| all & self.sees[cell])
    }
}
