//! From a term to its diagram.
//!
//! Unroll the term's state machine over its cells, a layer at a time. Then, from the last layer back,
//! drop the nodes that lead nowhere and merge those with the same edges.
//!
//! Cells of a term that see each other must differ. With the digits that are banned from each later
//! cell as part of the state, the diagram knows that too, and is the stronger for it. Along a whole
//! row that would take thousands of nodes. There it remembers only the digits that moved the machine,
//! such as a sandwich's crusts and filling.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Diagram, Edge, Marks, Pair};
use crate::grid::rules::{Law, Step};

/// For each digit, the node of the next layer that it leads to, counted from 1; or 0.
type Row = [u16; 16];

/// The machine's state, and the banned digits of the next cells, `size` bits to each.
type State = (i64, u128);

/// Stands for all the states that a full layer had no room for. Anything may follow it.
const ANY: State = (i64::MIN, u128::MAX);

/// `differ[place]` has a bit for each later place that holds another digit, from the very next one.
/// If all differ, and even from a place past the end, each set of digits gets a sink of its own.
/// A layer has up to `width` nodes. Past that, the diagram is not exact, unless it `must_be_exact`.
pub fn compile(
    law: &Law,
    size: usize,
    differ: &[u16],
    width: usize,
    must_be_exact: bool,
) -> Option<Diagram> {
    let (length, top) = (differ.len(), size as i64);
    let forgets = length == size && !matches!(law, Law::Sum { .. });
    let unroller = Unroller { size, differ, width, must_be_exact, forgets };
    let unrolled = match law {
        Law::Sum { weights, total } => {
            // The least and the most that the cells after each can add.
            let (mut rest, mut run) = (vec![[0, 0]; length], 0);
            for place in (1..length).rev() {
                // In a run of cells that differ, each has one digit fewer at either end.
                let joins = weights.get(place + 1) == Some(&weights[place])
                    && differ[place].trailing_ones() > run;
                run = if joins { run + 1 } else { 0 };
                let ends = [1 + i64::from(run), top - i64::from(run)]
                    .map(|it| i64::from(weights[place]) * it);
                let [least, most] = if weights[place] < 0 { [ends[1], ends[0]] } else { ends };
                rest[place - 1] = [rest[place][0] + least, rest[place][1] + most];
            }
            unroller.unroll(&|place, sum, digit| {
                let sum = sum + i64::from(weights[place]) * digit;
                (rest[place][0]..=rest[place][1]).contains(&(total - sum)).then_some(sum)
            })
        }
        _ => unroller.unroll(&|place, state, digit| law.step(size, length, place, state, digit)),
    };
    unrolled.map(|unrolled| unrolled.reduce(size))
}

impl Law {
    /// The next state of the law as a machine over `length` cells.
    pub(in crate::solve) fn step(
        &self,
        size: usize,
        length: usize,
        place: usize,
        state: i64,
        digit: i64,
    ) -> Option<i64> {
        let (bit, left) = (1 << (digit - 1), (length - 1 - place) as i64);
        match self {
            Law::Digits(allowed) => (i64::from(*allowed) & bit != 0).then_some(0),
            Law::Distinct => (state & bit == 0).then_some(state | bit),
            Law::Sum { weights, total } => Some(state + i64::from(weights[place]) * digit)
                .filter(|sum| left > 0 || sum == total),
            Law::Relation(table) => {
                (place == 0 || i64::from(table[state as usize - 1]) & bit != 0).then_some(digit)
            }
            Law::Machine { step, args } => {
                step(Step { state, digit, place: place as i64, left, top: size as i64, args })
            }
            Law::Custom(step) => step(place, state, digit),
        }
    }
}

struct Unroller<'a> {
    size: usize,
    differ: &'a [u16],
    width: usize,
    must_be_exact: bool,
    /// A digit that leaves the machine as it was is not banned from later cells.
    forgets: bool,
}

impl Unroller<'_> {
    fn unroll(&self, step: &dyn Fn(usize, i64, i64) -> Option<i64>) -> Option<Unrolled> {
        let Unroller { size, differ, width, .. } = *self;
        let (mut layers, mut is_exact) = (Vec::with_capacity(differ.len()), true);
        let (mut states, mut next) = (vec![(0, 0)], Vec::<State>::new());
        let mut numbers = FxHashMap::<State, u16>::with_capacity_and_hasher(56, Default::default());
        for (place, &later) in differ.iter().enumerate() {
            let gaps = super::digits(later).take_while(|gap| (gap + 1) * size <= 128);
            let spread: u128 = gaps.map(|gap| 1 << (gap * size)).sum();
            let (is_last, mut rows) = (place + 1 == differ.len(), vec![[0; 16]; states.len()]);
            for (row, &(state, banned)) in rows.iter_mut().zip(&states) {
                for digit in 0..size {
                    let mut target = match (state, banned) {
                        ANY => ANY,
                        _ if banned >> digit & 1 != 0 => continue,
                        _ => match step(place, state, digit as i64 + 1) {
                            Some(same) if same == state && self.forgets => (same, banned >> size),
                            Some(state) => (state, banned >> size | spread << digit),
                            None => continue,
                        },
                    };
                    if is_last {
                        target = (0, target.1 & if later == 0 { 0 } else { (1 << size) - 1 });
                    }
                    if !is_last && next.len() >= width && !numbers.contains_key(&target) {
                        if self.must_be_exact {
                            return None;
                        }
                        (target, is_exact) = (ANY, false);
                    }
                    row[digit] = *numbers.entry(target).or_insert_with(|| {
                        next.push(target);
                        next.len() as u16
                    });
                }
            }
            layers.push(rows);
            states = std::mem::take(&mut next);
            numbers.clear();
        }
        Some(Unrolled {
            layers,
            sets: states.iter().map(|state| state.1 as Marks).collect(),
            is_exact,
        })
    }
}

struct Unrolled {
    layers: Vec<Vec<Row>>,
    /// For each sink, its digits; or 0 for the only one.
    sets: Vec<Marks>,
    is_exact: bool,
}

impl Unrolled {
    fn reduce(self, size: usize) -> Diagram {
        let Unrolled { layers, mut sets, is_exact } = self;
        // Nodes are named from the sink back, from 1, and 0 is a dead end.
        let (mut names, mut named) = (Vec::from_iter(0..=sets.len() as u16), sets.len() as u16);
        sets.retain(|&set| set != 0);
        let (mut edges, mut starts) = (Vec::<Edge>::new(), Vec::with_capacity(layers.len()));
        let mut merged = FxHashMap::<Row, u16>::with_capacity_and_hasher(56, Default::default());
        for rows in layers.iter().rev() {
            starts.push(edges.len());
            let name = |row: &Row| {
                let row = row.map(|to| names[usize::from(to)]);
                if row == [0; 16] {
                    return 0;
                }
                *merged.entry(row).or_insert_with(|| {
                    named += 1;
                    let first = edges.len();
                    for digit in (0..size).filter(|&digit| row[digit] != 0) {
                        match edges[first..].iter_mut().find(|edge| edge.to == row[digit]) {
                            Some(edge) => edge.digits |= 1 << digit,
                            None => {
                                edges.push(Edge { from: named, to: row[digit], digits: 1 << digit })
                            }
                        }
                    }
                    named
                })
            };
            names = std::iter::once(0).chain(rows.iter().map(name)).collect();
            merged.clear();
        }
        // Turned round, the root is first. With no path there is no root yet, and it is added.
        let nodes = named.max(2);
        edges.reverse();
        edges
            .iter_mut()
            .for_each(|edge| (edge.from, edge.to) = (nodes - edge.from, nodes - edge.to));
        let ends: Vec<_> = starts.iter().rev().map(|&start| (edges.len() - start) as u32).collect();
        let pair = (ends.len() == 2 && sets.is_empty()).then(|| Pair::of(&edges, ends[0] as usize));
        let unrolled = layers.iter().map(Vec::len).sum();
        Diagram {
            nodes: nodes.into(),
            unrolled,
            edges,
            ends,
            sets,
            pair,
            is_exact,
            arcs: OnceLock::new(),
        }
    }
}
