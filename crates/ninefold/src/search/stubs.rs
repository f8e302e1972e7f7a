//! The last clue: which single clues make a loose grid, a *stub*, a proper puzzle.
//!
//! Those are the candidates that just one of its solutions has. Asking the solver about each would do,
//! but every solution that comes back also speaks for some fifty other candidates, and one that two
//! known solutions share need not be asked about. Nor need any, if the stub has so few solutions that
//! they can all be listed.

use std::collections::VecDeque;
use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::grid::{Cells, Grid};
use crate::solve::{Canvass, Request, Solver, Stopped, Watch};

/// A stub is first asked for so many solutions, unless it has few cells to ask about.
const LISTED: u64 = 4;
const FEW_CELLS: usize = 4;

/// The tag of that first request. The others are tagged with their cell.
const WHOLE: usize = usize::MAX;

/// The stubs to have under way: enough to fill the lanes.
const BREADTH: usize = 1024;

/// For each cell, a set of digits: bit 1 stands for 1.
pub(super) type Marks = [u16; 81];

#[derive(Clone)]
pub(super) struct Stub {
    pub clues: Grid,
    /// The candidates that are to be asked about, unless two solutions turn out to share them.
    unasked: Marks,
    /// The candidates that a known solution has, and those that several have.
    once: Marks,
    pub twice: Marks,
    /// A fingerprint of each known solution. Were two alike by chance, one would only go unused.
    known: Vec<u64>,
    /// The cells before this one have nothing more to ask.
    cursor: usize,
    /// The proper puzzles.
    pub found: Vec<Grid>,
}

/// The digits that no clue in a cell's houses rules out. A filled cell has none.
pub(super) fn candidates(clues: &Grid) -> Marks {
    let (shape, values, mut marks) = (clues.shape(), clues.values(), [0; 81]);
    let (size, width, height) = (shape.size(), shape.box_cols(), shape.box_rows());
    let (mut across, mut down, mut boxed) = ([0; 9], [0; 9], [[0; 9]; 4]);
    for (row, line) in values.chunks_exact(size).enumerate() {
        let (band, stacks) = (&mut boxed[row / height], line.chunks_exact(width));
        for (stack, part) in stacks.enumerate() {
            for (column, &value) in (stack * width..).zip(part) {
                (across[row], down[column]) = (across[row] | 1 << value, down[column] | 1 << value);
                band[stack] |= 1 << value;
            }
        }
    }
    let all = (1 << (size + 1)) - 2;
    for (row, (line, marks)) in
        values.chunks_exact(size).zip(marks.chunks_exact_mut(size)).enumerate()
    {
        for (stack, &own) in boxed[row / height][..height].iter().enumerate() {
            for column in stack * width..(stack + 1) * width {
                marks[column] =
                    (all & !(across[row] | down[column] | own)) * u16::from(line[column] == 0);
            }
        }
    }
    marks
}

/// Some clues with one more.
#[inline(always)]
pub(super) fn with(clues: &Grid, cell: usize, value: u8) -> Grid {
    let mut clues = clues.clone();
    clues.values_mut()[cell] = value;
    clues
}

impl Stub {
    /// A stub whose last clue may be in these cells.
    pub fn new(clues: Grid, cells: std::ops::Range<usize>) -> Stub {
        let mut unasked = candidates(&clues);
        unasked[..cells.start].fill(0);
        unasked[cells.end..].fill(0);
        Stub {
            clues,
            unasked,
            once: [0; 81],
            twice: [0; 81],
            known: Vec::new(),
            cursor: cells.start,
            found: Vec::new(),
        }
    }

    /// Leaves out some candidates.
    pub fn skip(&mut self, marks: &Marks) {
        self.unasked.iter_mut().zip(marks).for_each(|(unasked, skipped)| *unasked &= !skipped);
    }

    pub fn skip_one(&mut self, cell: usize, value: u8) {
        self.unasked[cell] &= !(1 << value);
    }

    fn has_few(&self) -> bool {
        self.unasked.iter().filter(|&&it| it != 0).count() <= FEW_CELLS
    }

    #[inline(always)]
    fn learn(&mut self, solution: &Cells) {
        for cell in 0..81 {
            let bit = 1 << (solution[cell] % 16);
            self.twice[cell] |= self.once[cell] & bit;
            self.once[cell] |= bit;
        }
    }

    #[inline(always)]
    fn next_candidate(&mut self) -> Option<(usize, u32)> {
        self.cursor += (self.cursor..81).position(|it| self.unasked[it] & !self.twice[it] != 0)?;
        let open = self.unasked[self.cursor] & !self.twice[self.cursor];
        let value = open.trailing_zeros();
        self.unasked[self.cursor] &= !(1 << value);
        Some((self.cursor, value))
    }
}

struct Round<'a> {
    solver: &'a Solver,
    stubs: &'a mut [Stub],
    unbegun: std::ops::Range<usize>,
    /// The stubs that may have more to ask. They take turns, so that each hears as much as it can first.
    turns: VecDeque<usize>,
    waiting: usize,
}

impl Canvass for Round<'_> {
    #[inline(always)]
    fn ask(&mut self) -> Option<Request> {
        loop {
            if self.turns.len() + self.waiting < BREADTH
                && let Some(number) = self.unbegun.next()
            {
                let stub = &mut self.stubs[number];
                if let Some(clues) = stub.clues.as_cells().filter(|_| !stub.has_few()) {
                    stub.skip(&self.solver.deduce(clues).map(|marks| !marks));
                }
                if !stub.has_few() {
                    self.waiting += 1;
                    return Some(Request {
                        clues: stub.clues.clone(),
                        limit: LISTED,
                        tag: (number, WHOLE),
                    });
                }
                self.turns.push_back(number);
                continue;
            }
            let number = self.turns.pop_front()?;
            if let Some((cell, value)) = self.stubs[number].next_candidate() {
                self.turns.push_back(number);
                return Some(Request {
                    clues: with(&self.stubs[number].clues, cell, value as u8),
                    limit: 2,
                    tag: (number, cell),
                });
            }
        }
    }

    #[inline(always)]
    fn hear(&mut self, request: &Request, solutions: &[Cells]) {
        let (stub, (number, cell)) = (&mut self.stubs[request.tag.0], request.tag);
        for solution in solutions {
            let fingerprint = FxBuildHasher.hash_one(solution);
            // Those of the first request all differ, and there each must count.
            if cell == WHOLE || !stub.known.contains(&fingerprint) {
                stub.known.push(fingerprint);
                stub.learn(solution);
            }
        }
        if cell != WHOLE {
            stub.found.extend((solutions.len() == 1).then(|| request.clues.clone()));
            return;
        }
        self.waiting -= 1;
        if solutions.len() as u64 >= request.limit {
            return self.turns.push_back(number);
        }
        for cell in 0..81 {
            let mut alone = stub.unasked[cell] & stub.once[cell] & !stub.twice[cell];
            while alone != 0 {
                stub.found.push(with(&stub.clues, cell, alone.trailing_zeros() as u8));
                alone &= alone - 1;
            }
        }
    }
}

impl Solver {
    /// Finds the proper puzzles of each stub. All are of one shape.
    pub(super) fn complete(&self, stubs: &mut [Stub], watch: &Watch) -> Result<(), Stopped> {
        let Some(shape) = stubs.first().map(|stub| stub.clues.shape()) else { return Ok(()) };
        let (unbegun, turns) = (0..stubs.len(), VecDeque::new());
        self.canvass(shape, &mut Round { solver: self, stubs, unbegun, turns, waiting: 0 }, watch)
    }
}
