//! The library as its users call it.

mod common;

use std::time::Duration;

use common::*;
use ninefold::solve::reference;
use ninefold::*;

fn rows(line: &str) -> Vec<Vec<char>> {
    Vec::from_iter(line.chars()).chunks(line.len().isqrt()).map(<[char]>::to_vec).collect()
}

#[test]
fn the_reference_solver_finds_all_288_small_grids() {
    let empty = Grid::empty(Shape::of_size(4).unwrap());
    let all: std::collections::HashSet<_> = reference::solutions(&empty).collect();
    assert_eq!(all.len(), 288);
    assert!(all.iter().all(|solution| solves(&empty, solution)));
}

#[test]
fn solve_in_place_fills_vectors_and_arrays() {
    let mut vectors = rows(PROPER);
    let mut arrays: [[char; 9]; 9] =
        std::array::from_fn(|row| vectors[row][..].try_into().unwrap());
    solve_in_place(&mut vectors).unwrap();
    solve_in_place(&mut arrays).unwrap();
    assert_eq!(vectors, rows(SOLUTION));
    assert_eq!(String::from_iter(arrays.as_flattened()), SOLUTION);
}

#[test]
fn solve_in_place_leaves_a_bad_board_alone() {
    let with = |symbol: char| {
        let mut board = rows(PROPER);
        board[0][2] = symbol;
        board
    };
    let mut ragged = rows(PROPER);
    ragged[4].pop();
    for (mut board, message) in [
        (with('5'), "r1c1 and r1c3 both hold 5 in row 1"),
        (with('1'), "the puzzle has no solution"),
        (with('0'), "r1c3 holds '0', which is neither a digit of this grid nor a blank"),
        (with('A'), "r1c3 holds 'A', which is neither a digit of this grid nor a blank"),
        // The low byte of this character is that of '4', the right digit.
        (with('\u{134}'), "r1c3 holds 'Ĵ', which is neither a digit of this grid nor a blank"),
        (ragged, "row 5 has 8 cells, not 9"),
        (vec![], "a 0×0 grid cannot be divided into boxes of at least 2×2"),
    ] {
        let before = board.clone();
        assert_eq!(solve_in_place(&mut board).unwrap_err().to_string(), message);
        assert_eq!(board, before);
    }
}

#[test]
fn a_conflict_names_two_cells_that_really_conflict() {
    let rng = &mut rng(1);
    for _ in 0..200 {
        let grid = mistype(&keep(&full(Shape::CLASSIC, rng), 25, rng), true, rng);
        let Conflict { cells: [a, b], digit, house, .. } = grid.conflict().unwrap();
        assert!(a < b && grid.get(a) == Some(digit) && grid.get(b) == Some(digit));
        let holds = |cell: Cell| {
            [
                House::Row(cell.row),
                House::Column(cell.col),
                House::Box(cell.row / 3 * 3 + cell.col / 3),
            ]
            .contains(&house)
        };
        assert!(holds(a) && holds(b));
    }
}

#[test]
fn values_and_cells_outside_the_grid_are_refused() {
    let mut values = [0; 81];
    values[10] = 10;
    let error = Grid::from_values(Shape::CLASSIC, &values).unwrap_err();
    assert_eq!(error.to_string(), "r2c2 holds 10, but the digits of this grid end at 9");
    let error = Grid::from_values(Shape::CLASSIC, &values[1..]).unwrap_err();
    assert_eq!(error.to_string(), "the grid has 80 cells, not 81");
    let outside = Cell::new(0, 9);
    assert_eq!(grid(PROPER).set(outside, None), Err(GridError::Outside(outside)));
    assert_eq!(grid(PROPER).get(outside), None);
    let ten = DigitSet::from(Digit::new(10).unwrap());
    assert!(Candidates::all(Shape::CLASSIC).set(Cell::new(0, 0), ten).is_err());
}

#[test]
fn a_limit_of_zero_is_met_at_once() {
    assert_eq!(count(&grid(PROPER), 0), Count::AtLeast(0));
    assert_eq!(count_many(&vec![grid(PROPER); 600], 0), [Count::AtLeast(0); 600]);
}

#[test]
fn a_timeout_costs_only_the_long_puzzle() {
    let mut batch = vec![grid(PROPER); 1000];
    batch[500] = Grid::empty(Shape::CLASSIC);
    for threads in [1, 3] {
        let solver = Solver::new().timeout(Duration::from_millis(20)).threads(threads);
        for (index, count) in solver.count_many(&batch, u64::MAX).into_iter().enumerate() {
            assert_eq!(
                count,
                if index == 500 { Err(Stopped::TimedOut) } else { Ok(Count::Exactly(1)) }
            );
        }
        assert_eq!(solver.solutions(&batch[500]).last(), Some(Err(Stopped::TimedOut)));
    }
}

#[test]
fn cancelling_ends_a_search_and_never_says_unsolvable() {
    let cancel = Cancel::new();
    let solver = Solver::new().cancel_on(&cancel).threads(2);
    std::thread::scope(|scope| {
        let counting = scope.spawn(|| solver.count(&Grid::empty(Shape::CLASSIC), u64::MAX));
        std::thread::sleep(Duration::from_millis(20));
        cancel.cancel();
        assert_eq!(counting.join().unwrap(), Err(Stopped::Cancelled));
    });
    let batch = vec![grid(PROPER); 5000];
    assert_eq!(solver.threads(1).check_many(&batch), [Verdict::Unknown; 5000]);
    assert_eq!(check_many(&batch), [Verdict::Unique; 5000]);
}

#[test]
fn streams_and_threads_keep_the_order() {
    let grids = assorted(Shape::CLASSIC, 333, &mut rng(2));
    let many: Vec<_> = grids.iter().cycle().take(40_000).collect();
    let expected: Vec<_> = many.iter().map(solve).collect();
    assert_eq!(Solver::new().threads(4).solve_many(&many), expected);
    let endless = Solver::new().solve_stream(grids.iter().cycle());
    assert_eq!(Vec::from_iter(endless.take(many.len())), expected);
}

#[test]
fn a_diagnosis_is_what_brute_force_gives() {
    let rng = &mut rng(3);
    let mut puzzles = assorted(Shape::CLASSIC, 24, rng);
    puzzles.retain(|puzzle| count(puzzle, 2000).get() < 2000);
    for puzzle in puzzles {
        let mut all: Vec<_> = reference::solutions(&puzzle).collect();
        all.sort_by_key(Grid::to_string);
        let diagnosis = Solver::new().diagnose(&puzzle).unwrap();
        match (&diagnosis, &all[..], puzzle.conflict()) {
            (Diagnosis::Invalid(told), _, Some(conflict)) => assert_eq!(*told, conflict),
            (Diagnosis::Unsolvable { suspects, .. }, [], None) => {
                let frees = |&(cell, _): &(Cell, Digit)| {
                    let mut freed = puzzle.clone();
                    freed.set(cell, None).unwrap();
                    reference::solutions(&freed).next().is_some()
                };
                assert_eq!(*suspects, Vec::from_iter(puzzle.givens().filter(frees)));
            }
            (Diagnosis::Unique(solution), [only], None) => assert_eq!(solution, only),
            (Diagnosis::Multiple { solution, other, differences, .. }, [a, b, ..], None) => {
                let differing = a.shape().cells().filter(|&cell| a.get(cell) != b.get(cell));
                assert_eq!((solution, other, differences), (a, b, &differing.collect()));
            }
            _ => panic!("{puzzle} has {} solutions, yet is {diagnosis:?}", all.len()),
        }
        for solver in solvers() {
            assert_eq!(solver.diagnose(&puzzle).as_ref(), Ok(&diagnosis));
        }
    }
}
