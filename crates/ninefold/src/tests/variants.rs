//! A puzzle with houses of its own keeps them, whatever is asked of it. These have the two diagonals.

use std::collections::HashSet;

use crate::grid::{
    AsPuzzle, Cell, Conflict, Digit, Grid, House, Layout, Puzzle, PuzzleRef, Shape, Variant,
};
use crate::logic::{RateError, explain, hint, rate};
use crate::solve::{
    Count, Diagnosis, Engine, Inquiry, Probe, SolveError, Solver, Verdict, check, check_many,
    count, reference, solutions, solve, solve_first, solve_many,
};
use crate::trace::{Event, Strategy, trace};

const SHAPES: [Shape; 2] = [Shape::CLASSIC, Shape::SIX];

fn diagonals(shape: Shape) -> [Vec<u16>; 2] {
    let size = shape.size() as u16;
    [(0..size).map(|n| n * (size + 1)).collect(), (1..=size).map(|n| n * (size - 1)).collect()]
}

fn with_diagonals(clues: &Grid) -> Puzzle {
    let mut houses = Layout::plain_houses(clues.shape());
    houses.extend((0..).map(House::Extra).zip(diagonals(clues.shape())));
    Variant::blank(Layout::new(clues.shape(), houses)).as_puzzle().with_start(clues.clone())
}

/// This asks no layout, so that it can judge those who do.
fn obeys_diagonals(grid: &Grid) -> bool {
    diagonals(grid.shape()).iter().all(|cells| {
        let digits = cells.iter().map(|&cell| grid.values()[usize::from(cell)]);
        digits.collect::<HashSet<_>>().len() == cells.len()
    })
}

/// Takes out each clue in turn that the others imply.
struct Thinning {
    puzzle: Puzzle,
    before: Grid,
    cells: std::ops::Range<usize>,
}

impl Inquiry for Thinning {
    fn puzzle(&self) -> PuzzleRef<'_> {
        self.puzzle.as_puzzle()
    }

    fn ask(&mut self) -> Option<Probe> {
        let (cell, mut clues) = (self.cells.next()?, self.puzzle().givens());
        self.before = clues.clone();
        let value = std::mem::take(&mut clues.values_mut()[cell]);
        self.puzzle = self.puzzle().with_start(clues);
        Some(Probe { cell, value })
    }

    fn hear(&mut self, may_differ: bool) {
        if may_differ {
            self.puzzle = self.puzzle().with_start(self.before.clone());
        }
    }
}

/// Clues that are proper only with the diagonals, and their solution.
fn proper(shape: Shape) -> (Grid, Grid) {
    let solution = solve_first(&with_diagonals(&Grid::empty(shape))).unwrap();
    assert!(obeys_diagonals(&solution) && solution.conflict().is_none());
    let (puzzle, cells) = (with_diagonals(&solution), 0..shape.cell_count());
    let mut inquiries = [Thinning { puzzle, before: solution.clone(), cells }];
    Solver::new().pursue(&mut inquiries, &Solver::new().watch()).unwrap();
    let clues = inquiries[0].puzzle().givens();
    assert_eq!(check(&clues), Verdict::Multiple);
    (clues, solution)
}

/// Each way to change a clue, or to add one, in these cells.
fn altered(clues: &Grid, cells: std::ops::Range<usize>) -> impl Iterator<Item = Grid> {
    cells.flat_map(move |cell| {
        (1..=clues.shape().size() as u8).map(move |value| {
            let mut grid = clues.clone();
            grid.values_mut()[cell] = value;
            grid
        })
    })
}

#[test]
fn a_plain_puzzle_pays_nothing_for_variants() {
    assert_eq!(size_of::<Puzzle>(), size_of::<Grid>());
    assert_eq!(size_of::<PuzzleRef>(), 2 * size_of::<usize>());
}

#[test]
fn the_general_engine_agrees_with_the_reference() {
    for shape in SHAPES {
        let (clues, solution) = proper(shape);
        let puzzle = with_diagonals(&clues);
        let marks = puzzle.as_puzzle().with_start(clues.pencil_marks());
        for puzzle in [puzzle, marks] {
            assert!(Engine::of(puzzle.as_puzzle()).classic().is_none());
            assert_eq!(solve(&puzzle).as_ref(), Ok(&solution));
            assert_eq!(
                Vec::from_iter(reference::solutions(&puzzle)),
                std::slice::from_ref(&solution)
            );
        }
        let mut loose = solution.clone();
        loose.values_mut()[..shape.cell_count() * 5 / 9].fill(0);
        let (plain, puzzle) = (count(&loose, u64::MAX).get(), with_diagonals(&loose));
        let expected: HashSet<_> = solutions(&loose).filter(obeys_diagonals).collect();
        assert!((1..plain).contains(&(expected.len() as u64)));
        assert_eq!(HashSet::from_iter(solutions(&puzzle)), expected);
        assert_eq!(HashSet::from_iter(reference::solutions(&puzzle)), expected);
        assert_eq!(count(&puzzle, u64::MAX), Count::Exactly(expected.len() as u64));
    }
}

#[test]
fn a_batch_keeps_variants_out_of_the_lanes() {
    for shape in SHAPES {
        let (clues, solution) = proper(shape);
        // A small batch begins on the single kernel, and a large one in the lanes.
        for (length, every) in [(3, 2), (40, 1), (1500, 7), (1500, 700)] {
            let is_variant = |place: usize| place.is_multiple_of(every);
            let forms = [Puzzle::Clues(clues.clone()), with_diagonals(&clues)];
            let batch = Vec::from_iter((0..length).map(|it| &forms[usize::from(is_variant(it))]));
            for (place, found) in solve_many(&batch).into_iter().enumerate() {
                let expected = is_variant(place).then(|| solution.clone());
                assert_eq!(found, expected.ok_or(SolveError::Multiple));
            }
        }
        let batch = Vec::from_iter(altered(&clues, 0..6).map(|it| with_diagonals(&it)));
        for (puzzle, verdict) in batch.iter().zip(check_many(&batch)) {
            let is_solvable = matches!(verdict, Verdict::Unique | Verdict::Multiple);
            assert_eq!(reference::solutions(puzzle).next().is_some(), is_solvable);
        }
    }
}

#[test]
fn a_diagnosis_keeps_the_rules() {
    for shape in SHAPES {
        let diagnose = |clues: &Grid| Solver::new().diagnose(&with_diagonals(clues)).unwrap();
        let (clues, solution) = proper(shape);
        assert_eq!(diagnose(&clues), Diagnosis::Unique(solution));

        let Diagnosis::Multiple { solution, other, .. } = diagnose(&Grid::empty(shape)) else {
            panic!("an empty grid has many solutions");
        };
        assert!(solution != other && obeys_diagonals(&solution) && obeys_diagonals(&other));

        // Without the diagonals this has a solution, so every given would be a suspect.
        let is_subtle = |grid: &Grid| {
            solve_first(grid).is_ok() && check(&with_diagonals(grid)) == Verdict::Unsolvable
        };
        let mut wrong = altered(&clues, 0..shape.cell_count()).filter(is_subtle);
        let has_innocents = wrong.any(|wrong| {
            let suspects = Vec::from_iter(wrong.givens().filter(|&(cell, _)| {
                let mut rest = wrong.clone();
                rest.set(cell, None).unwrap();
                reference::solutions(&with_diagonals(&rest)).next().is_some()
            }));
            let has_innocents = suspects.len() < wrong.givens().count();
            assert_eq!(diagnose(&wrong), Diagnosis::Unsolvable { suspects });
            has_innocents
        });
        assert!(has_innocents);

        let (last, digit) = (shape.size() - 1, Digit::new(1).unwrap());
        let (cells, mut corners) = ([Cell::new(0, last), Cell::new(last, 0)], Grid::empty(shape));
        cells.iter().for_each(|&cell| corners.set(cell, Some(digit)).unwrap());
        let conflict = Conflict { cells, digit, house: House::Extra(1) };
        assert_eq!(diagnose(&corners), Diagnosis::Invalid(conflict));
    }
}

#[test]
fn a_trace_names_the_extra_house() {
    let puzzle = with_diagonals(&Grid::empty(Shape::SIX));
    let mut events = trace(&puzzle, Strategy::FirstBlank).with_rejections(true);
    assert!(events.any(|it| matches!(it, Event::Reject { clash: Some((_, House::Extra(0))), .. })));
}

#[test]
fn the_explainer_refuses_other_rules() {
    for (shape, refusal) in SHAPES.into_iter().zip([RateError::Rules, RateError::Size(6)]) {
        // The plain rules alone solve this one, so only its layout can be the reason.
        let (_, mut clues) = proper(shape);
        clues.values_mut()[0] = 0;
        let puzzle = with_diagonals(&clues);
        assert_eq!(rate(&puzzle), Err(refusal));
        assert_eq!(explain(&puzzle), Err(refusal));
        assert_eq!(hint(&puzzle), Err(refusal));
        assert_eq!(Solver::new().hint_from(&clues, &puzzle), Err(refusal));
        assert_eq!(Solver::new().hint_from(&puzzle, &clues), Err(refusal));
        #[cfg(feature = "print")]
        assert_eq!(crate::print::Entry::new(&Solver::new(), &puzzle).unwrap().band, None);
    }
}
