//! The 9×9 kernels against the reference solver, on every instruction set that the CPU has.

mod common;

use std::collections::HashSet;

use common::*;
use ninefold::solve::reference;
use ninefold::{Cell, Count, Grid, Shape, Solver, Verdict};
use proptest::proptest;
use rand::RngExt;

const NINE: Shape = Shape::CLASSIC;

#[test]
fn a_batch_of_clues_agrees_with_the_reference() {
    let verdicts = agree_with_reference(&assorted(NINE, 1400, &mut rng(1)), solvers());
    for kind in [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable, Verdict::Invalid] {
        assert!(verdicts.iter().filter(|&&verdict| verdict == kind).count() > 100, "few {kind}");
    }
}

#[test]
fn a_batch_with_pencil_marks_agrees_with_the_reference() {
    agree_with_reference(&assorted_puzzles(NINE, 900, &mut rng(2)), solvers());
}

/// Whole triads lose their digits here, which is what the counting of triads acts on.
#[test]
fn pencil_marks_with_thin_triads_agree_with_the_reference() {
    let rng = &mut rng(6);
    let puzzles = (0..150).map(|_| {
        let solution = full(NINE, rng);
        let mut marks = ninefold::Candidates::from(&keep(&solution, 16, rng));
        for _ in 0..rng.random_range(130..260) {
            let (line, first) = (rng.random_range(0..9), 3 * rng.random_range(0..3));
            let is_across = rng.random();
            let cell = |at| if is_across { Cell::new(line, at) } else { Cell::new(at, line) };
            let (triad, digit) = ([0, 1, 2].map(|it| cell(first + it)), rng.random_range(1..=9));
            let digit = ninefold::Digit::new(digit).unwrap();
            if triad.iter().all(|&it| solution.get(it) != Some(digit)) || rng.random_ratio(1, 200) {
                triad
                    .into_iter()
                    .for_each(|it| marks.set(it, marks.get(it) - digit.into()).unwrap());
            }
        }
        marks
    });
    let verdicts = agree_with_reference(&Vec::from_iter(puzzles), solvers());
    assert!(
        [Verdict::Unique, Verdict::Multiple, Verdict::Unsolvable]
            .iter()
            .all(|it| verdicts.contains(it))
    );
}

/// `scripts/test` also runs this in a debug build, where inlined kernels would overflow the stack. So it
/// is small, but has enough puzzles for the widest lanes.
#[test]
fn both_kernels_run_in_any_build() {
    let (puzzle, batch) = (grid(PROPER), vec![grid(PROPER); 512]);
    let solution = reference::solutions(&puzzle).next().unwrap();
    for solver in solvers() {
        assert_eq!(solver.solve(&puzzle).as_ref(), Ok(&solution));
        assert!(solver.solve_many(&batch).iter().all(|it| it.as_ref() == Ok(&solution)));
        assert_eq!(solver.solve(&ninefold::Candidates::from(&puzzle)).as_ref(), Ok(&solution));
        assert_eq!(solver.check_many(&vec![grid("..2..4....1..2.."); 20]), [Verdict::Unique; 20]);
        assert_eq!(solver.count(&Grid::empty(NINE), 2000), Ok(Count::AtLeast(2000)));
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn any_batch_size_agrees_with_the_reference(seed: u64, size in 0..300usize) {
        agree_with_reference(&assorted(NINE, size, &mut rng(seed)), solvers());
    }

    /// Dense noise finds contradictions that a sweep could mistake for a solution.
    #[test]
    fn scrambled_full_grids_agree_with_the_reference(seed: u64, givens in 60..=81usize) {
        let rng = &mut rng(seed);
        let grids = (0..300).map(|_| {
            let mut values = full(NINE, rng).values().to_vec();
            let cell = rng.random_range(0..81);
            values.swap(cell, (cell + [0, 1, 3, 9, 27][rng.random_range(0..5)]) % 81);
            keep(&Grid::from_values(NINE, &values).unwrap(), givens, rng)
        });
        agree_with_reference(&Vec::from_iter(grids), solvers());
    }
}

/// Puzzles with thousands of solutions, whose searches move between the kernels and the threads.
fn loose_puzzles() -> Vec<(Grid, HashSet<Grid>)> {
    let rng = &mut rng(3);
    let puzzles = std::iter::repeat_with(|| keep(&full(NINE, rng), 24, rng));
    let solved = puzzles.map(|puzzle| {
        let solutions: HashSet<_> = reference::solutions(&puzzle).take(60_000).collect();
        (puzzle, solutions)
    });
    solved.filter(|(_, solutions)| (9000..60_000).contains(&solutions.len())).take(4).collect()
}

#[test]
fn long_searches_find_each_solution_once() {
    let loose = loose_puzzles();
    // Short searches around the long ones make a batch that the long ones must leave.
    let mut batch = vec![grid(PROPER); 600];
    for (index, (puzzle, _)) in loose.iter().enumerate() {
        batch[100 * index] = puzzle.clone();
    }
    for solver in solvers().flat_map(|solver| [solver.clone(), solver.threads(3)]) {
        let counts = solver.count_many(&batch, u64::MAX);
        for (index, (puzzle, solutions)) in loose.iter().enumerate() {
            let total = solutions.len() as u64;
            assert_eq!(counts[100 * index], Ok(Count::Exactly(total)));
            assert_eq!(counts[100 * index + 1], Ok(Count::Exactly(1)));
            assert_eq!(solver.count(puzzle, total + 1), Ok(Count::Exactly(total)));
            assert_eq!(solver.count(puzzle, total), Ok(Count::AtLeast(total)));
            let listed: Vec<_> = solver.solutions(puzzle).map(Result::unwrap).collect();
            assert_eq!(listed.len(), solutions.len());
            assert_eq!(&HashSet::from_iter(listed), solutions);
        }
    }
}

#[test]
fn threads_share_one_count_exactly() {
    let rng = &mut rng(4);
    let puzzles = std::iter::repeat_with(|| keep(&full(NINE, rng), 21, rng));
    let long =
        |puzzle: &Grid| matches!(ninefold::count(puzzle, 2_000_000), Count::Exactly(300_000..));
    for puzzle in puzzles.filter(long).take(3) {
        let alone = ninefold::count(&puzzle, u64::MAX);
        for threads in [2, 7] {
            let solver = Solver::new().threads(threads);
            assert_eq!(solver.count(&puzzle, u64::MAX), Ok(alone));
            assert_eq!(solver.count(&puzzle, 250_000), Ok(Count::AtLeast(250_000)));
        }
    }
}

#[test]
fn a_few_long_searches_spread_over_the_lanes() {
    let rng = &mut rng(5);
    let puzzles: Vec<_> = (0..20).map(|_| keep(&full(NINE, rng), 27, rng)).collect();
    let expected =
        puzzles.iter().map(|puzzle| reference::solutions(puzzle).take(5000).count() as u64);
    let expected: Vec<_> = expected.collect();
    for solver in solvers() {
        let counts =
            solver.count_many(&puzzles, 5000).into_iter().map(|count| count.unwrap().get());
        assert_eq!(Vec::from_iter(counts), expected);
    }
}

/// These were found by climbing towards more effort. The bound is on leaves, not on time.
#[test]
fn the_slowest_known_grids_take_bounded_effort() {
    let lines = include_str!("data/cliffs.txt").lines().filter(|line| !line.starts_with('#'));
    let (grids, verdicts): (Vec<_>, Vec<_>) =
        lines.map(|line| (grid(&line[..81]), line[81..].trim())).unzip();
    let repeated: Vec<_> = grids.iter().cycle().take(300).collect();
    for solver in solvers() {
        for grid in &grids {
            assert!(solver.effort(grid) < 20_000, "{grid} with {solver:?}");
        }
        for (verdict, expected) in solver.check_many(&repeated).iter().zip(verdicts.iter().cycle())
        {
            assert_eq!(verdict.name(), *expected);
        }
    }
}

/// The first few puzzles decide how the rest of a small batch is solved.
#[test]
fn a_small_batch_may_begin_unlike_it_goes_on() {
    let rng = &mut rng(11);
    let easy = Vec::from_iter((0..3).map(|_| keep(&full(Shape::CLASSIC, rng), 78, rng)));
    let puzzles = [easy, assorted(Shape::CLASSIC, 260, rng)].concat();
    for solver in solvers() {
        let singly = Vec::from_iter(puzzles.iter().map(|puzzle| solver.solve(puzzle)));
        for count in [31, 32, 63, 64, 127, 128, 255, 256] {
            assert_eq!(solver.solve_many(&puzzles[..count]), singly[..count]);
        }
    }
}
