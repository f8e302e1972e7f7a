//! The links that chains are made of.
//!
//! A *node* is a candidate, or a *group*: a digit's places where a line crosses a box. Two nodes have a
//! *strong link* if at least one is true, and a *weak link* if at most one is.

use super::board::{Board, Digits, each, first};
use crate::logic::Technique;
use crate::solve::variant::Set;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node<const W: usize> {
    pub cells: Set<W>,
    pub digit: usize,
}

/// A strong link within a house, or with none, within a cell.
#[derive(Clone, Copy)]
pub(super) struct Strong {
    pub ends: [usize; 2],
    pub house: Option<usize>,
}

/// The links that one kind of chain may use.
pub(super) struct Links<const W: usize> {
    /// First the *joints*, which have a strong link and so can be in a chain; then the other candidates.
    pub nodes: Vec<Node<W>>,
    pub joints: usize,
    pub strong: Vec<Strong>,
    /// For one node after another, the joints that it has a weak link to, and where each list starts.
    weak: Vec<u16>,
    starts: Vec<u32>,
}

/// Gives each node its number when it first comes up.
struct Numbers<const W: usize> {
    nodes: Vec<Node<W>>,
    /// For each digit, the number in each cell, the cells that have one, and the groups.
    by_cell: Vec<u16>,
    numbered: Vec<Set<W>>,
    groups: Vec<Vec<usize>>,
    cell_count: usize,
}

impl<const W: usize> Numbers<W> {
    #[inline]
    fn known(&self, cell: usize, digit: usize) -> u16 {
        self.by_cell[digit * self.cell_count + cell]
    }

    #[inline]
    fn of_candidate(&mut self, cell: usize, digit: usize) -> usize {
        if !self.numbered[digit].has(cell) {
            self.numbered[digit] = self.numbered[digit] | Set::one(cell);
            self.by_cell[digit * self.cell_count + cell] = self.nodes.len() as u16;
            self.nodes.push(Node { cells: Set::one(cell), digit });
        }
        self.known(cell, digit).into()
    }

    fn of(&mut self, cells: Set<W>, digit: usize) -> usize {
        if let Some(cell) = cells.only() {
            return self.of_candidate(cell, digit);
        }
        let known = self.groups[digit].iter().copied().find(|&it| self.nodes[it].cells == cells);
        known.unwrap_or_else(|| {
            self.groups[digit].push(self.nodes.len());
            self.nodes.push(Node { cells, digit });
            self.nodes.len() - 1
        })
    }
}

impl<const W: usize> Links<W> {
    pub fn new(board: &Board<W>, technique: Technique) -> Self {
        let (size, cell_count) = (board.map.size, board.marks.len());
        let mut numbers = Numbers {
            nodes: Vec::with_capacity(4 * board.open.len()),
            by_cell: vec![0; size * cell_count],
            numbered: vec![Set::EMPTY; size],
            groups: vec![Vec::new(); size],
            cell_count,
        };
        let mut strong = Vec::with_capacity(2 * board.open.len());
        let digits = if technique == Technique::XChain { board.focus.digits } else { Digits::MAX };
        let digits = || board.digits().filter(|it| digits >> it & 1 != 0);
        if technique != Technique::XChain {
            for cell in board.with_count(2).iter() {
                let marks = board.marks[cell];
                let ends =
                    [marks, marks & (marks - 1)].map(|it| numbers.of_candidate(cell, first(it)));
                strong.push(Strong { ends, house: None });
            }
        }
        for digit in digits().filter(|_| technique != Technique::XyChain) {
            for (house, pair) in board.conjugates(digit) {
                let ends = pair.map(|cell| numbers.of_candidate(cell, digit));
                strong.push(Strong { ends, house: Some(house) });
            }
            if technique == Technique::Aic {
                board.grouped_links(digit, |house, sides| {
                    let ends = sides.map(|cells| numbers.of(cells, digit));
                    strong.push(Strong { ends, house: Some(house) });
                });
            }
        }
        let (joints, joined) = (numbers.nodes.len(), numbers.numbered.clone());
        let mut in_cell = vec![0; cell_count];
        for digit in digits() {
            for cell in (board.places[digit] - joined[digit]).iter() {
                numbers.nodes.push(Node { cells: Set::one(cell), digit });
            }
            if technique == Technique::Aic {
                joined[digit].iter().for_each(|cell| in_cell[cell] |= 1 << digit);
            }
        }
        let mut weak = Vec::with_capacity(8 * numbers.nodes.len());
        let mut starts = Vec::with_capacity(numbers.nodes.len() + 1);
        for &Node { cells, digit } in &numbers.nodes {
            starts.push(weak.len() as u32);
            let seers = match cells.only() {
                Some(cell) => {
                    let others = each(in_cell[cell] & !(1 << digit));
                    others.for_each(|other| weak.push(numbers.known(cell, other)));
                    board.map.sees[cell]
                }
                None => board.map.seers(cells),
            };
            (seers & joined[digit]).iter().for_each(|cell| weak.push(numbers.known(cell, digit)));
            for &group in &numbers.groups[digit] {
                if (numbers.nodes[group].cells - seers).is_empty() {
                    weak.push(group as u16);
                }
            }
        }
        starts.push(weak.len() as u32);
        Links { nodes: numbers.nodes, joints, strong, weak, starts }
    }

    /// The joints that are false if a node is true.
    #[inline]
    pub fn weak(&self, node: usize) -> impl Iterator<Item = usize> + Clone {
        let list = self.starts[node] as usize..self.starts[node + 1] as usize;
        self.weak[list].iter().map(|&joint| joint.into())
    }
}

impl<const W: usize> Board<W> {
    /// Each house in which a digit is either in a group, or else in one more cell or group.
    fn grouped_links(&self, digit: usize, mut found: impl FnMut(usize, [Set<W>; 2])) {
        let shared = |it: &[usize; 2]| self.places_in(it[0], digit) & self.cells_of(it[1]);
        let groups = self.map.crossings.iter().map(|houses| (shared(houses), houses));
        let groups = Vec::from_iter(groups.filter(|it| it.0.is_plural()));
        for (place, &(group, houses)) in groups.iter().enumerate() {
            for &house in houses {
                let rest = self.places_in(house, digit) - group;
                if rest.is_plural() {
                    // Two groups may share a cell, as the row and the column of a box do.
                    for (other, houses) in &groups[..place] {
                        if houses.contains(&house) && (rest - *other).is_empty() {
                            found(house, [*other, group]);
                        }
                    }
                } else if !rest.is_empty() {
                    found(house, [rest, group]);
                }
            }
        }
    }
}
