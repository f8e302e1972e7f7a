//! Alternating inference chains.
//!
//! A *node* is a candidate, or a *group*: a digit's places where a line crosses a box. Two nodes have a
//! *strong link* if at least one is true, and a *weak link* if at most one is. In a chain the two kinds
//! take turns, with strong ones at both ends: if the first node is false, the last is true. Whatever has
//! a weak link to both ends is therefore false. If the ends have one to each other, the chain is a loop,
//! and the same goes for each of its weak links.

use smallvec::SmallVec;

use super::board::{Board, Flow, GO_ON, Out, count, each};
use super::draft::{Draft, digit, public_digit};
use crate::logic::step::Reason;
use crate::logic::{Chain, Role, Technique};
use crate::solve::variant::Set;

/// Chains are listed by their strong links, in these stages, so that a long search is seldom made.
pub(super) const STAGES: [usize; 3] = [4, 7, 40];

#[derive(Clone, Copy, PartialEq, Eq)]
struct Node<const W: usize> {
    cells: Set<W>,
    digit: usize,
}

/// A strong link to a node: within a house, or with none, within a cell.
type Strong = (usize, Option<usize>);

struct Graph<'a, const W: usize> {
    board: &'a Board<W>,
    technique: Technique,
    /// The candidates, and then the groups.
    nodes: Vec<Node<W>>,
    candidates: usize,
    strong: Vec<SmallVec<[Strong; 4]>>,
    /// For each node a row of `words`, with a bit for each node that it has a weak link to.
    weak: Vec<u64>,
    words: usize,
    /// A row of the same kind, for the nodes with no strong link. No chain goes on from those.
    dead_ends: Vec<u64>,
}

/// The search from one start.
#[derive(Default)]
struct Trail {
    /// For each node, what made it true and what made it false.
    causes: Vec<(Strong, usize)>,
    /// A bit for each node that has been false, and for each that has been true.
    known: [Vec<u64>; 2],
    /// The false nodes, in the order found.
    queue: Vec<usize>,
}

fn members(words: impl Iterator<Item = u64>) -> impl Iterator<Item = usize> {
    words.enumerate().flat_map(|(place, mut word)| {
        std::iter::from_fn(move || {
            let first = (word != 0).then(|| 64 * place + word.trailing_zeros() as usize)?;
            word &= word - 1;
            Some(first)
        })
    })
}

impl<const W: usize> Board<W> {
    /// The chains of one kind with up to so many strong links, the shortest first.
    pub fn chains(&self, technique: Technique, longest: usize, out: Out<'_>) -> Flow {
        let graph = Graph::new(self, technique);
        let (mut trail, mut shortest) =
            (Trail { causes: vec![((0, None), 0); graph.nodes.len()], ..Trail::default() }, 0);
        // The simpler kinds have too few links for stages to pay.
        let stages = if technique == Technique::Aic { &STAGES[..] } else { &STAGES[2..] };
        for &stage in stages.iter().take_while(|&&stage| stage <= longest) {
            let mut ends = Vec::new();
            let is_new = |node: usize| {
                technique != Technique::XChain
                    || self.focus.digits >> graph.nodes[node].digit & 1 != 0
            };
            for start in
                (0..graph.nodes.len()).filter(|&it| !graph.strong[it].is_empty() && is_new(it))
            {
                graph.search(start, stage, &mut trail, &mut |end, length| {
                    if length > shortest && start <= end && graph.has_losers(start, end) {
                        ends.push((length, start, end));
                    }
                });
            }
            ends.sort_unstable();
            for (length, start, end) in ends {
                graph.search(start, length, &mut trail, &mut |_, _| {});
                graph.tell(start, end, length, &trail).conclude(out)?;
            }
            shortest = stage;
        }
        GO_ON
    }
}

impl<'a, const W: usize> Graph<'a, W> {
    fn new(board: &'a Board<W>, technique: Technique) -> Self {
        let (size, mut nodes) = (board.map.size, Vec::new());
        let mut numbers = vec![0; board.marks.len() * size];
        for cell in board.open.iter() {
            for digit in each(board.marks[cell]) {
                numbers[cell * size + digit] = nodes.len();
                nodes.push(Node { cells: Set::one(cell), digit });
            }
        }
        let (candidates, mut groups) = (nodes.len(), vec![Vec::new(); size]);
        for digit in board.digits().filter(|_| technique == Technique::Aic) {
            for &[line, area] in &board.map.crossings {
                let cells = board.places_in(line, digit) & board.cells_of(area);
                let is_whole =
                    cells == board.places_in(line, digit) && cells == board.places_in(area, digit);
                if cells.len() > 1 && !is_whole {
                    groups[digit].push(nodes.len());
                    nodes.push(Node { cells, digit });
                }
            }
        }
        let words = nodes.len().div_ceil(64);
        let (mut weak, mut strong) =
            (vec![0; nodes.len() * words], vec![SmallVec::<[Strong; 4]>::new(); nodes.len()]);
        for (number, &Node { cells, digit }) in nodes.iter().enumerate() {
            let mut link = |other: usize| weak[number * words + other / 64] |= 1 << (other % 64);
            let seers = board.map.seers(cells) & board.places[digit];
            seers.iter().for_each(|cell| link(numbers[cell * size + digit]));
            groups[digit]
                .iter()
                .filter(|&&it| (nodes[it].cells - seers).is_empty())
                .for_each(|&it| link(it));
            if let Some(cell) = cells.only().filter(|_| technique != Technique::XChain) {
                for other in
                    each(board.marks[cell] & !(1 << digit)).map(|it| numbers[cell * size + it])
                {
                    link(other);
                    strong[number].extend((count(board.marks[cell]) == 2).then_some((other, None)));
                }
            }
        }
        for house in board.houses().filter(|_| technique != Technique::XyChain) {
            for digit in each(board.tally(house)[1]) {
                let places = board.places_in(house, digit);
                let node_of = |cells: Set<W>| match cells.only() {
                    Some(cell) => Some(numbers[cell * size + digit]),
                    None => groups[digit].iter().copied().find(|&it| nodes[it].cells == cells),
                };
                let singles = places.iter().map(|cell| numbers[cell * size + digit]);
                let within = groups[digit]
                    .iter()
                    .copied()
                    .filter(|&it| (nodes[it].cells - places).is_empty());
                let all = singles.chain(within);
                for one in all.clone() {
                    let rest = places - nodes[one].cells;
                    // Two groups may share a cell, as the row and the column of a box do.
                    let covers = |&it: &usize| {
                        it != one && !rest.is_empty() && (rest - nodes[it].cells).is_empty()
                    };
                    let crossed = all
                        .clone()
                        .filter(|it| *it >= candidates && one >= candidates && covers(it));
                    for other in node_of(rest).into_iter().chain(crossed) {
                        if strong[one].iter().all(|it| it.0 != other) {
                            strong[one].push((other, Some(house)));
                            strong[other].push((one, Some(house)));
                        }
                    }
                }
            }
        }
        let mut dead_ends = vec![0; words];
        (0..nodes.len())
            .for_each(|it| dead_ends[it / 64] |= u64::from(strong[it].is_empty()) << (it % 64));
        Graph { dead_ends, board, technique, nodes, candidates, strong, weak, words }
    }

    fn weak(&self, node: usize) -> &[u64] {
        &self.weak[node * self.words..][..self.words]
    }

    /// The candidates with a weak link to both nodes. Those of an XY-chain have the digit of its ends.
    fn losers(&self, a: usize, b: usize) -> impl Iterator<Item = usize> {
        let is_able =
            self.technique != Technique::XyChain || self.nodes[a].digit == self.nodes[b].digit;
        let common = self.weak(a).iter().zip(self.weak(b)).map(|(a, b)| a & b);
        members(common).take_while(move |&node| is_able && node < self.candidates)
    }

    #[inline]
    fn has_losers(&self, a: usize, b: usize) -> bool {
        self.weak(a).iter().zip(self.weak(b)).any(|(a, b)| a & b != 0)
            && self.losers(a, b).next().is_some()
    }

    /// Supposes that `start` is false, and calls `reach` with each node that is then true and the
    /// strong links to it, nearest first.
    fn search(
        &self,
        start: usize,
        longest: usize,
        trail: &mut Trail,
        reach: &mut impl FnMut(usize, usize),
    ) {
        let Trail { causes, known: [are_false, are_true], queue } = trail;
        are_false.clone_from(&self.dead_ends);
        are_true.clear();
        are_true.resize(self.words, 0);
        are_false[start / 64] |= 1 << (start % 64);
        queue.clear();
        queue.push(start);
        let mut done = 0;
        for length in 1..=longest {
            for place in std::mem::replace(&mut done, queue.len())..queue.len() {
                let from = queue[place];
                for &(node, house) in &self.strong[from] {
                    if are_true[node / 64] >> (node % 64) & 1 != 0 {
                        continue;
                    }
                    are_true[node / 64] |= 1 << (node % 64);
                    causes[node].0 = (from, house);
                    if length > 1 {
                        reach(node, length);
                    }
                    for (word, (weak, known)) in
                        self.weak(node).iter().zip(&mut *are_false).enumerate()
                    {
                        let mut fresh = if length < longest { weak & !*known } else { 0 };
                        *known |= weak;
                        while fresh != 0 {
                            queue.push(64 * word + fresh.trailing_zeros() as usize);
                            causes[64 * word + fresh.trailing_zeros() as usize].1 = node;
                            fresh &= fresh - 1;
                        }
                    }
                }
            }
        }
    }

    fn tell(&self, start: usize, end: usize, length: usize, trail: &Trail) -> Draft<'a, W> {
        let (board, mut links, mut node) = (self.board, Vec::new(), end);
        for _ in 0..length {
            let (from, house) = trail.causes[node].0;
            links.push((from, node, house));
            node = trail.causes[from].1;
        }
        links.reverse();
        let (mut draft, mut chain) = (board.draft(self.technique), Chain::default());
        let claim =
            |node: usize| [board.cells(self.nodes[node].cells), digit(self.nodes[node].digit)];
        for (place, &(from, to, house)) in links.iter().enumerate() {
            let ([off, a], [on, b]) = (claim(from), claim(to));
            draft = match house {
                Some(house) => {
                    let key = if place == 0 { "chain.first.house" } else { "chain.house" };
                    draft
                        .by_places(house, 1 << self.nodes[to].digit)
                        .say(key, [off, a, on, board.house(house)])
                }
                None => {
                    let key = if place == 0 { "chain.first.cell" } else { "chain.cell" };
                    draft.by_cells(self.nodes[to].cells).say(key, [off, a, b])
                }
            };
            let before = place.checked_sub(1).map(|it| self.nodes[links[it].1].cells);
            let seen_in = |before| board.map.around(before | self.nodes[from].cells).next();
            let reasons = [
                before.map_or(Reason::Assumed, |before| match before == self.nodes[from].cells {
                    true => Reason::Cell,
                    false => seen_in(before)
                        .map_or(Reason::Rule, |it| Reason::House(board.map.houses[it].name)),
                }),
                house.map_or(Reason::Cell, |house| Reason::House(board.map.houses[house].name)),
            ];
            for ((node, is_true), reason) in [(from, false), (to, true)].into_iter().zip(reasons) {
                let Node { cells, digit } = self.nodes[node];
                let parent = chain.nodes().len().checked_sub(1);
                chain.push(board.listed(cells), public_digit(digit), is_true, reason, parent);
            }
        }
        draft.step.chains.push(chain);
        for node in [start, end] {
            draft = draft.part(Role::Wing, self.nodes[node].cells, 1 << self.nodes[node].digit);
        }
        let is_loop =
            self.technique == Technique::Aic && self.weak(end)[start / 64] >> (start % 64) & 1 != 0;
        if start == end {
            let Node { cells, digit } = self.nodes[start];
            let draft = draft.say("chain.itself", claim(start));
            return if cells.len() == 1 {
                draft.strike(cells, !(1 << digit))
            } else {
                draft.one_of(cells, digit)
            };
        } else if is_loop {
            draft = draft.say("chain.loop", claim(start));
            draft = links
                .windows(2)
                .fold(draft, |draft, pair| self.either(draft, pair[0].1, pair[1].0));
        }
        self.either(draft, start, end)
    }

    /// Says that one of two nodes is true, and strikes what that rules out.
    fn either(&self, mut draft: Draft<'a, W>, a: usize, b: usize) -> Draft<'a, W> {
        let (board, [one, other]) = (self.board, [self.nodes[a], self.nodes[b]]);
        if one.digit == other.digit {
            return draft.one_of(one.cells | other.cells, one.digit);
        } else if self.losers(a, b).next().is_some() {
            let arguments = [
                board.cells(one.cells),
                digit(one.digit),
                board.cells(other.cells),
                digit(other.digit),
            ];
            draft = draft.say("chain.either", arguments);
        }
        self.losers(a, b)
            .fold(draft, |draft, it| draft.strike(self.nodes[it].cells, 1 << self.nodes[it].digit))
    }
}
