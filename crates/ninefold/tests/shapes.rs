//! Every other shape, through the same calls.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::*;
use ninefold::{Count, Diagnosis, Grid, Shape, Solver, Stopped, Verdict};

#[test]
fn the_usual_box_is_the_squarest_that_is_no_taller_than_wide() {
    let usual = (0..30).filter_map(|size| Some(Shape::of_size(size).ok()?.to_string()));
    let expected = "2x2 2x3 2x4 3x3 2x5 3x4 2x7 3x5 4x4 3x6 4x5 3x7 2x11 4x6 5x5";
    assert_eq!(Vec::from_iter(usual).join(" "), expected);
    assert_eq!(
        "6x6".parse::<Shape>().unwrap_err().to_string(),
        "a 36×36 grid is too large: the largest is 25×25"
    );
}

#[test]
fn small_shapes_agree_with_the_reference() {
    for shape in ["2x2", "2x3", "3x2", "2x4", "4x2"] {
        let puzzles = assorted_puzzles(shape.parse().unwrap(), 160, &mut rng(1));
        let verdicts: HashSet<_> =
            agree_with_reference(&puzzles, [Solver::new()].into_iter()).into_iter().collect();
        assert_eq!(verdicts.len(), 4, "{shape}");
    }
}

#[test]
fn batches_of_small_clues_agree_with_the_reference_in_any_lanes() {
    for (shape, count) in [("2x2", 9), ("2x2", 700), ("2x3", 700), ("3x2", 40), ("2x4", 150)] {
        agree_with_reference(&assorted(shape.parse().unwrap(), count, &mut rng(4)), solvers());
    }
}

#[test]
fn a_batch_of_grids_with_no_boxes_gets_the_answers_of_single_calls() {
    for size in [3, 5, 7, 11] {
        let grids = vec![Grid::empty(Shape::of_variant(size).unwrap()); 20];
        assert_eq!(Solver::new().check_many(&grids), [Verdict::Multiple; 20]);
    }
}

/// Eleven digits have only ten cells of a box. Without matching, this would not end.
#[test]
fn a_crowded_box_is_unsolvable() {
    let mut values = [0; 625];
    for (row, digit) in (0..3).flat_map(|row| (0..11).map(move |digit| (row, digit))) {
        values[25 * row + 5 + (5 * row + digit) % 20] = digit as u8 + 1;
    }
    let (shape, solver) = (Shape::of_size(25).unwrap(), Solver::new());
    assert_eq!(solver.check(&Grid::from_values(shape, &values).unwrap()), Verdict::Unsolvable);
    values.iter_mut().filter(|value| **value == 11).for_each(|value| *value = 0);
    assert_eq!(solver.check(&Grid::from_values(shape, &values).unwrap()), Verdict::Multiple);
}

/// Clause learning takes every solution here, and the engine for variants shares no code with it.
#[test]
fn wide_open_grids_are_counted_as_the_engine_for_variants_counts_them() {
    let rng = &mut rng(5);
    for size in [12, 14, 16] {
        let puzzle = minimal(Shape::of_size(size).unwrap(), rng);
        let void =
            ninefold::rules::Rules::new(puzzle.shape(), ["distinct:r1c1-r1c2".parse().unwrap()]);
        let fewer = keep(&puzzle, puzzle.givens().count() - 1, rng);
        for grid in [mistype(&puzzle, false, rng), mistype(&fewer, false, rng), fewer, puzzle] {
            let variant = void.as_ref().unwrap().on(&grid).unwrap();
            assert_eq!(ninefold::count(&grid, 500), ninefold::count(&variant, 500), "{grid}");
        }
    }
}

/// Minimal puzzles of this size take enough dead ends to bring in clause learning.
#[test]
fn hard_middling_shapes_agree_with_the_reference() {
    let rng = &mut rng(2);
    let puzzles = ["2x5", "5x2"].map(|shape| minimal(shape.parse().unwrap(), rng));
    let variants = puzzles.iter().flat_map(|puzzle| {
        [
            puzzle.clone(),
            mistype(puzzle, false, rng),
            keep(puzzle, puzzle.givens().count() - 1, rng),
        ]
    });
    agree_with_reference(&Vec::from_iter(variants), [Solver::new()].into_iter());
}

#[test]
fn a_count_is_the_sum_of_its_parts_where_the_oracle_guides_it() {
    let rng = &mut rng(3);
    let puzzle = minimal(Shape::of_size(16).unwrap(), rng);
    for (cell, digit) in Vec::from_iter(puzzle.givens()).into_iter().step_by(25) {
        let mut loose = puzzle.clone();
        loose.set(cell, None).unwrap();
        let all: Vec<_> = ninefold::solutions(&loose).take(3000).collect();
        assert!(all.len() > 1 && all.iter().step_by(100).all(|solution| solves(&loose, solution)));
        assert_eq!(HashSet::<&Grid>::from_iter(&all).len(), all.len());
        if all.len() < 3000 {
            assert_eq!(all.iter().filter(|solution| solution.get(cell) == Some(digit)).count(), 1);
            let parts = ninefold::DigitSet::all(loose.shape()).iter().map(|digit| {
                loose.set(cell, Some(digit)).unwrap();
                ninefold::count(&loose, 3000).get()
            });
            assert_eq!(parts.sum::<u64>(), all.len() as u64);
        }
    }
}

#[test]
fn every_shape_is_solved_from_nothing_and_from_some_givens() {
    let rng = &mut rng(4);
    for shape in all_shapes() {
        for share in [0, 25, 70] {
            let puzzle = keep(&full(shape, rng), shape.cell_count() * share / 100, rng);
            assert!(solves(&puzzle, &ninefold::solve_first(&puzzle).unwrap()), "{puzzle}");
        }
    }
}

#[test]
fn a_digit_with_no_place_in_a_column_makes_a_small_grid_unsolvable() {
    assert_eq!(ninefold::check(&grid("3..1.1....1.2..3")), Verdict::Unsolvable);
    assert_eq!(ninefold::count(&grid("................"), 1000), Count::Exactly(288));
}

#[test]
fn a_batch_may_mix_shapes() {
    let rng = &mut rng(5);
    let mut puzzles = vec![grid(PROPER); 1500];
    for (index, small) in assorted(Shape::of_size(6).unwrap(), 5, rng).into_iter().enumerate() {
        puzzles[index * 290] = small;
    }
    assert_eq!(ninefold::solve_many(&puzzles), Vec::from_iter(puzzles.iter().map(ninefold::solve)));
}

#[test]
fn a_large_grid_with_many_solutions_is_diagnosed() {
    let empty = Grid::empty(Shape::of_size(25).unwrap());
    let Ok(Diagnosis::Multiple { solution, other, differences, .. }) =
        Solver::new().diagnose(&empty)
    else {
        panic!("an empty grid has many solutions")
    };
    assert!(solves(&empty, &solution) && solves(&empty, &other) && differences.len() >= 4);
}

#[test]
fn a_large_count_times_out() {
    let solver = Solver::new().timeout(Duration::from_millis(50));
    assert_eq!(
        solver.count(&Grid::empty(Shape::of_size(25).unwrap()), u64::MAX),
        Err(Stopped::TimedOut)
    );
}

#[test]
fn solve_in_place_takes_any_size() {
    for size in [4, 6, 16] {
        let rng = &mut rng(6);
        let puzzle = keep(&full(Shape::of_size(size).unwrap(), rng), size * size / 2, rng);
        let symbols = Vec::from_iter(puzzle.to_string().to_lowercase().chars());
        let mut board = Vec::from_iter(symbols.chunks(size).map(<[char]>::to_vec));
        ninefold::solve_in_place(&mut board).unwrap();
        assert!(solves(&puzzle, &grid(&String::from_iter(board.concat()))));
    }
}

/// A bare line is read by a short cut, which a space after it closes.
#[test]
fn a_small_grid_reads_the_same_by_the_short_cut() {
    let rng = &mut rng(6);
    let grids = [4, 6, 8].map(|size| assorted(Shape::of_size(size).unwrap(), 300, rng)).concat();
    let damaged = |(place, grid): (usize, &Grid)| match grid.to_string() {
        line if place % 5 == 0 => line.replacen('.', ["0", "9", "x", "/", ":", "7"][place % 6], 1),
        line if place % 7 == 0 => line.replace('.', "0"),
        line => line,
    };
    let mut lines = Vec::from_iter(grids.iter().enumerate().map(damaged));
    // A 9×9 that has lost its zeros after an 8×8, and the rows of a 16×16 after a 4×4.
    lines.push(keep(&full(Shape::of_size(8).unwrap(), rng), 30, rng).to_string().replace('.', "0"));
    lines.push("1000002030000004506003000000017000800000160000008000040060500200".into());
    lines.extend(["1......1..2....3", ".2.1....3......4"].map(String::from));
    lines.extend((0..15).map(|row| format!("{:.<16}", ".".repeat(row) + "G")));
    let read =
        |end| Vec::from_iter(ninefold::text::Reader::new(lines.join(end).as_bytes()).flatten());
    assert_eq!(read("\n"), read(" \n"));
}

#[test]
fn few_solutions_are_counted_and_not_estimated() {
    let estimate = Solver::new().estimate(&Grid::empty(Shape::of_size(4).unwrap()));
    assert_eq!(estimate.unwrap().unwrap().to_string(), "288");
}
