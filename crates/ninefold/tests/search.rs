//! Neighbours against plain enumeration, the hunt, and the measures for data sets.

mod common;

use std::collections::BTreeSet;
use std::time::Duration;

use common::{PROPER, SOLUTION, grid, keep, minimal, rng, solvers};
use ninefold::equivalence::Class;
use ninefold::search::{Find, Hunt, HuntError, Nearness, NeighbourError, Quarry, neighbours};
use ninefold::solve::Score;
use ninefold::{
    Cancel, Cell, Digit, Grid, Puzzle, Rating, Shape, Solver, Stopped, Symmetry, Verdict,
    check_many, minimize, rate,
};

fn near(remove: usize, add: usize) -> Nearness {
    Nearness { remove, add, ..Nearness::default() }
}

fn lines<'a>(grids: impl IntoIterator<Item = &'a Grid>) -> Vec<String> {
    grids.into_iter().map(Grid::to_string).collect()
}

/// Changes one cell at a time in every way, and checks each grid that comes of it.
fn enumerated(puzzle: &Grid, near: &Nearness) -> Vec<String> {
    let mut grids = std::collections::HashSet::from([puzzle.clone()]);
    for is_added in (0..near.remove + near.add).map(|step| step >= near.remove) {
        let changed = |grid: Grid| {
            let values = if is_added { 1..=grid.shape().size() as u8 } else { 0..=0 };
            let cells = Vec::from_iter(
                grid.shape().cells().filter(|&it| grid.get(it).is_none() == is_added),
            );
            cells.into_iter().flat_map(move |cell| {
                let grid = grid.clone();
                values.clone().map(move |value| {
                    let mut grid = grid.clone();
                    grid.set(cell, Digit::new(value)).unwrap();
                    grid
                })
            })
        };
        grids = grids.into_iter().flat_map(changed).collect();
    }
    let grids = Vec::from_iter(grids.into_iter().filter(|it| it != puzzle));
    let proper = grids.iter().zip(check_many(&grids)).filter(|it| it.1 == Verdict::Unique);
    BTreeSet::from_iter(lines(proper.map(|it| it.0))).into_iter().collect()
}

fn cells(grid: &Grid) -> Vec<Cell> {
    grid.givens().map(|it| it.0).collect()
}

fn is_minimal(puzzle: &Grid) -> bool {
    minimize(puzzle, Symmetry::None).as_ref() == Ok(puzzle)
}

#[test]
fn neighbours_are_those_of_plain_enumeration() {
    let rng = &mut rng(1);
    let mut total = 0;
    for (size, remove, add, count) in [
        (9, 1, 1, 12),
        (9, 2, 1, 3),
        (9, 0, 2, 3),
        (9, 2, 0, 3),
        (6, 2, 2, 3),
        (4, 3, 3, 3),
        (8, 1, 1, 3),
    ] {
        for kind in 0..count {
            let proper = minimal(Shape::of_size(size).unwrap(), rng);
            let (solution, clues) = (ninefold::solve(&proper).unwrap(), proper.givens().count());
            let puzzle = [
                proper.clone(),
                keep(&proper, clues - 1, rng),
                keep(&solution, size * size / 2, rng),
            ][kind % 3]
                .clone();
            let (near, expected) = (near(remove, add), enumerated(&puzzle, &near(remove, add)));
            total += expected.len();
            for solver in solvers().take(if remove + add < 3 { 9 } else { 1 }) {
                assert_eq!(
                    lines(&solver.threads(2).neighbours(&puzzle, &near).unwrap()),
                    expected,
                    "{puzzle} {near:?}"
                );
            }
        }
    }
    assert!(total > 10_000);
}

#[test]
fn each_option_keeps_its_part_of_the_neighbours() {
    for puzzle in [6, 9].map(|size| minimal(Shape::of_size(size).unwrap(), &mut rng(2))) {
        let all = neighbours(&puzzle, &near(2, 2)).unwrap();
        let mut seen = BTreeSet::from([Class::of(&puzzle).unwrap()]);
        let parts = [
            (
                Nearness { minimal: true, ..near(2, 2) },
                lines(all.iter().filter(|it| is_minimal(it))),
            ),
            (
                Nearness { same_cells: true, ..near(2, 2) },
                lines(all.iter().filter(|it| cells(it) == cells(&puzzle))),
            ),
            (
                Nearness { distinct: true, ..near(2, 2) },
                lines(all.iter().filter(|it| seen.insert(Class::of(it).unwrap()))),
            ),
        ];
        for (near, expected) in parts {
            assert!(expected.len() <= all.len() && !expected.is_empty(), "{near:?}");
            assert_eq!(lines(&neighbours(&puzzle, &near).unwrap()), expected, "{near:?}");
        }
    }
}

#[test]
fn a_search_with_no_end_in_sight_is_refused_or_stopped() {
    let puzzle = grid(PROPER);
    assert_eq!(neighbours(&puzzle, &near(5, 5)), Err(NeighbourError::TooFar));
    assert_eq!(
        neighbours(&puzzle, &Nearness { same_cells: true, ..near(2, 1) }),
        Err(NeighbourError::Uneven)
    );
    assert_eq!(neighbours(&puzzle, &near(usize::MAX, 1)), Ok(vec![]));
    assert_eq!(neighbours(&puzzle, &near(0, 100)), Ok(vec![]));
    assert_eq!(neighbours(&puzzle, &near(0, 50)), Err(NeighbourError::TooFar));
    let hasty = Solver::new().timeout(Duration::from_millis(20));
    assert_eq!(hasty.neighbours(&puzzle, &near(3, 3)), Err(Stopped::TimedOut.into()));
}

fn with_clues(count: usize) -> Quarry {
    Quarry { clues: Some(count..=count), ..Quarry::default() }
}

fn rated(low: u8, high: u8) -> Quarry {
    Quarry {
        rating: Some(Rating::from_tenths(low)..=Rating::from_tenths(high)),
        ..Quarry::default()
    }
}

fn finds(hunt: &mut Hunt, solver: &Solver, count: usize) -> Vec<Find> {
    (0..count).map(|_| hunt.next_find(solver).unwrap()).collect()
}

#[test]
fn finds_are_minimal_distinct_and_the_same_on_any_machine() {
    let model = minimal(Shape::CLASSIC, &mut rng(3));
    let pattern = Quarry { pattern: Some(model.to_string().parse().unwrap()), ..Quarry::default() };
    let both = Quarry { pattern: pattern.pattern, ..rated(83, 119) };
    for (quarry, count) in [
        (with_clues(18), 5),
        (with_clues(29), 5),
        (pattern, 300),
        (rated(90, 119), 3),
        (rated(50, 54), 3),
        (rated(62, 66), 5),
        (both, 3),
    ] {
        let found = finds(&mut Hunt::new(&quarry, 1).unwrap(), &Solver::new(), count);
        assert_eq!(
            BTreeSet::from_iter(found.iter().map(|it| Class::of(&it.puzzle).unwrap())).len(),
            count
        );
        for Find { puzzle, grade, .. } in &found {
            assert!(is_minimal(puzzle), "{puzzle}");
            assert!(quarry.clues.as_ref().is_none_or(|it| it.contains(&puzzle.givens().count())));
            assert!(quarry.pattern.is_none() || cells(puzzle) == cells(&model));
            assert_eq!(*grade, quarry.rating.as_ref().map(|_| rate(puzzle).unwrap()));
            assert!(quarry.rating.as_ref().is_none_or(|it| it.contains(&grade.unwrap().rating)));
        }
        let other = solvers().nth(1).unwrap_or_default().threads(3);
        assert_eq!(finds(&mut Hunt::new(&quarry, 1).unwrap(), &other, count), found, "{quarry}");
    }
}

#[test]
fn a_hunt_that_is_stopped_or_saved_loses_nothing_and_repeats_nothing() {
    let (quarry, solver, cancel) = (with_clues(19), Solver::new(), Cancel::new());
    let expected = finds(&mut Hunt::new(&quarry, 2).unwrap(), &solver, 200);
    let mut hunt = Hunt::new(&quarry, 2).unwrap();
    let mut found = finds(&mut hunt, &solver, 10);
    cancel.cancel();
    assert_eq!(hunt.advance(&Solver::new().cancel_on(&cancel)), Err(Stopped::Cancelled));
    found.extend(finds(&mut hunt, &solver, 40));
    let mut resumed = Hunt::resume(&quarry, &hunt.save()).unwrap();
    assert_eq!((resumed.best(), resumed.looked_at()), (hunt.best(), hunt.looked_at()));
    found.iter().for_each(|it| resumed.know(&it.puzzle).unwrap());
    found.extend(finds(&mut resumed, &solver, 150));
    assert_eq!(found, expected);
    assert!(matches!(Hunt::resume(&with_clues(18), &hunt.save()), Err(HuntError::OtherQuarry(_))));
    assert!(matches!(Hunt::resume(&quarry, &hunt.save()[..500]), Err(HuntError::Damaged(_))));
}

#[test]
fn a_stored_hunt_opens() {
    let mut hunt = Hunt::resume(&with_clues(19), include_str!("data/stored-2/hunt.json")).unwrap();
    assert!(hunt.looked_at() > 100 && hunt.best().is_some());
    assert_eq!(hunt.next_find(&Solver::new()).unwrap().puzzle.givens().count(), 19);
}

#[test]
fn a_hunt_looks_near_its_start_and_does_not_find_that() {
    let solver = Solver::new();
    let start = Hunt::new(&with_clues(19), 3).unwrap().next_find(&solver).unwrap().puzzle;
    let mut hunt = Hunt::new(&with_clues(19), 4).unwrap();
    hunt.start_from(&start, &solver).unwrap();
    let first = hunt.next_find(&solver).unwrap().puzzle;
    assert!(neighbours(&start, &near(1, 1)).unwrap().contains(&first));
    assert_ne!(Class::of(&first), Class::of(&start));
    assert!(matches!(
        hunt.start_from(&Grid::empty(Shape::CLASSIC), &solver),
        Err(HuntError::Improper(_))
    ));
}

#[test]
fn a_quarry_that_cannot_exist_is_refused() {
    let pattern =
        |text: String| Quarry { pattern: Some(text.parse().unwrap()), ..Quarry::default() };
    for (quarry, error) in [
        (Quarry::default(), HuntError::Aimless),
        (with_clues(16), HuntError::Clues),
        (rated(120, 200), HuntError::Rating),
        (pattern(".".repeat(18) + &"x..".repeat(21)), HuntError::BlankLines("row")),
        (Quarry { clues: Some(20..=20), ..pattern(PROPER.into()) }, HuntError::PatternClues(30)),
    ] {
        assert_eq!(Hunt::new(&quarry, 1).unwrap_err(), error);
    }
}

#[test]
fn guesses_are_the_same_on_every_instruction_set() {
    let hard =
        grid("1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1");
    let rng = &mut rng(4);
    let puzzles = Vec::from_iter(
        [grid(PROPER), hard].into_iter().chain((0..500).map(|_| minimal(Shape::CLASSIC, rng))),
    );
    let counts = |solver: Solver| {
        Vec::from_iter(puzzles.iter().map(|it| solver.guesses(it).unwrap().unwrap()))
    };
    let expected = counts(Solver::new());
    assert_eq!(expected[..2], [0, 113]);
    solvers().for_each(|solver| assert_eq!(counts(solver), expected));
}

#[test]
fn a_score_tells_each_kind_of_miss_apart() {
    let (puzzle, solution) = (grid(PROPER), grid(SOLUTION));
    let score = |puzzle: &Puzzle, predicted: &str| {
        let it = Score::of(puzzle, Some(&solution), predicted.parse().ok().as_ref());
        (it.is_solved, it.keeps_givens, it.right.unwrap(), it.blank, it.houses_broken)
    };
    let plain = Puzzle::Clues(puzzle);
    assert_eq!(score(&plain, SOLUTION), (true, true, 51, 0, 0));
    assert_eq!(score(&plain, PROPER), (false, true, 0, 51, 0));
    assert_eq!(score(&plain, &SOLUTION.replacen("534", "531", 1)), (false, true, 50, 0, 3));
    let renamed = SOLUTION.replace('1', "x").replace('2', "1").replace('x', "2");
    assert_eq!(score(&plain, &renamed), (false, false, 38, 0, 0));
    assert_eq!(score(&plain, "no grid"), (false, false, 0, 81, 0));
    assert_eq!(
        score(&format!("{PROPER}~diagonal").parse().unwrap(), SOLUTION),
        (false, true, 51, 0, 0)
    );
}
