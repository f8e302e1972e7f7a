//! Generating and minimizing.

mod common;

use std::collections::HashSet;
use std::time::Duration;

use common::*;
use ninefold::generate::{MinimizeError, Unfinished};
use ninefold::logic::Filter;
use ninefold::solve::reference;
use ninefold::*;

fn of_size(size: usize) -> Order {
    Order { shape: Shape::of_size(size).unwrap(), ..Order::default() }
}

fn hard() -> Order {
    Order { difficulty: Band::Hard.into(), symmetry: Symmetry::Rotate180, ..Order::default() }
}

/// The cells that a symmetry ties to one, found plainly.
fn partners(cell: Cell, size: usize, symmetry: Symmetry) -> Vec<Cell> {
    let (Cell { row, col }, last) = (cell, size - 1);
    let images = match symmetry {
        Symmetry::None => vec![],
        Symmetry::Rotate180 => vec![(last - row, last - col)],
        Symmetry::Rotate90 => vec![(col, last - row), (last - row, last - col), (last - col, row)],
        Symmetry::Mirror => vec![(row, last - col)],
        Symmetry::Flip => vec![(last - row, col)],
        Symmetry::Diagonal => vec![(col, row)],
        Symmetry::Antidiagonal => vec![(last - col, last - row)],
        Symmetry::Dihedral => {
            return [cell, Cell::new(col, row)]
                .iter()
                .flat_map(|&it| partners(it, size, Symmetry::Rotate90))
                .collect();
        }
        _ => panic!("{symmetry} needs its partners listed here"),
    };
    images.into_iter().map(|(row, col)| Cell::new(row, col)).chain([cell]).collect()
}

fn assert_minimal(puzzle: &Grid, symmetry: Symmetry) {
    assert_eq!(reference::solutions(puzzle).take(2).count(), 1, "{puzzle}");
    for (cell, _) in puzzle.givens() {
        let mut smaller = puzzle.clone();
        for partner in partners(cell, puzzle.shape().size(), symmetry) {
            assert!(puzzle.get(partner).is_some(), "{puzzle} lacks {symmetry}");
            smaller.set(partner, None).unwrap();
        }
        assert_eq!(check(&smaller), Verdict::Multiple, "{puzzle} can spare {cell}");
    }
}

#[test]
fn puzzles_are_unique_symmetric_and_minimal() {
    for symmetry in Symmetry::ALL {
        for (size, count) in [(4, 20), (6, 20), (8, 4), (9, 200)] {
            let generator = Generator::new(&Order { symmetry, ..of_size(size) }, 1).unwrap();
            for made in generator.many(0..count).unwrap() {
                assert_minimal(&made.puzzle, symmetry);
                assert!(solves(&made.puzzle, &made.solution));
            }
        }
    }
}

#[test]
fn large_puzzles_are_unique() {
    let sparse = Order { clues: Some(310..=310), ..of_size(25) };
    for order in [of_size(12), of_size(16), sparse] {
        let made = Generator::new(&order, 1).unwrap().one(0).unwrap();
        assert!(2 * made.puzzle.givens().count() < order.shape.cell_count());
        assert_eq!(solve(&made.puzzle), Ok(made.solution));
    }
}

#[test]
fn full_grids_are_valid_and_varied() {
    let full = |shape: Shape, count| {
        let clues = Some(shape.cell_count()..=shape.cell_count());
        generate(&Order { shape, clues, ..Order::default() }, 1, count).unwrap()
    };
    for shape in all_shapes() {
        assert!(full(shape, 2).iter().all(|grid| solves(&Grid::empty(shape), grid)), "{shape}");
    }
    assert_eq!(HashSet::<Grid>::from_iter(full(of_size(4).shape, 10_000)).len(), 288);
    let grids = full(Shape::CLASSIC, 9000);
    assert!(grids.iter().all(|grid| grid.givens().count() == 81 && grid.conflict().is_none()));
    for (cell, value) in (0..81).flat_map(|cell| (1..=9).map(move |value| (cell, value))) {
        let seen = grids.iter().filter(|grid| grid.values()[cell] == value).count();
        assert!((850..1150).contains(&seen), "{value} is in cell {cell} {seen} times");
    }
}

#[test]
fn puzzles_are_as_ordered() {
    let exactly = |tenths| {
        Filter::default().within(Rating::from_tenths(tenths)..=Rating::from_tenths(tenths))
    };
    let needing = |technique| Filter::default().needing(technique);
    let others =
        [exactly(23), exactly(72), needing(Technique::XyWing), needing(Technique::FullHouse)];
    let both = Filter::from(Band::Diabolical).needing(Technique::XWing);
    for difficulty in Band::ALL.map(Filter::from).into_iter().chain(others).chain([both]) {
        for symmetry in [Symmetry::None, Symmetry::Rotate180] {
            let order = Order {
                difficulty: difficulty.clone(),
                symmetry,
                graded: true,
                ..Order::default()
            };
            for made in Generator::new(&order, 2).unwrap().many(0..20).unwrap() {
                let grade = rate(&made.puzzle).unwrap();
                assert!(difficulty.admits(&grade) && made.grade == Some(grade), "{difficulty:?}");
                let mut cells =
                    made.puzzle.givens().flat_map(|(cell, _)| partners(cell, 9, symmetry));
                assert!(cells.all(|cell| made.puzzle.get(cell).is_some()));
            }
        }
    }
    let counts = |clues, order: Order| {
        let puzzles = generate(&Order { clues: Some(clues), ..order }, 3, 60).unwrap();
        assert!(puzzles.iter().all(|puzzle| check(puzzle) == Verdict::Unique));
        HashSet::<usize>::from_iter(puzzles.iter().map(|puzzle| puzzle.givens().count()))
    };
    assert_eq!(counts(22..=22, Order::default()), HashSet::from([22]));
    assert_eq!(counts(34..=36, Order::default()), HashSet::from([34, 35, 36]));
    assert_eq!(counts(29..=29, hard()), HashSet::from([29]));
    let roomy = generate(&Order { clues: Some(44..=44), ..hard() }, 3, 20).unwrap();
    assert!(
        roomy.iter().all(|it| it.givens().count() == 44 && rate(it).unwrap().band() == Band::Hard)
    );
    let easy = Order { difficulty: Band::Easy.into(), ..Order::default() };
    assert_eq!(counts(79..=81, easy), HashSet::from([79, 80]));
    assert_eq!(
        counts(60..=60, Order { difficulty: exactly(10), ..Order::default() }),
        HashSet::from([60])
    );
}

#[test]
fn a_puzzle_depends_on_its_number_alone() {
    for order in [Order::default(), hard(), of_size(4), of_size(6), of_size(8)] {
        let expected = Generator::new(&order, 5).unwrap().many(0..600).unwrap();
        for solver in solvers() {
            let generator = Generator::new(&order, 5).unwrap().with_solver(solver.threads(3));
            assert_eq!(generator.many(77..600).unwrap(), expected[77..]);
            assert_eq!(generator.one(599).unwrap(), expected[599]);
        }
    }
    let solution = |order: Order| Generator::new(&order, 5).unwrap().one(0).unwrap().solution;
    assert_ne!(
        solution(Order { difficulty: Band::Easy.into(), ..Order::default() }),
        solution(Order::default())
    );
}

#[test]
fn digging_in_the_lanes_gives_what_digging_alone_does() {
    for order in [hard(), of_size(4), of_size(6), of_size(8)] {
        let generator = Generator::new(&order, 8).unwrap();
        let singly = Vec::from_iter((0..300).map(|number| generator.one(number).unwrap()));
        assert_eq!(generator.many(0..300).unwrap(), singly);
    }
}

/// If this fails, users' seeds have changed their meaning. Mend the code, not the test.
#[test]
fn a_seed_is_a_promise() {
    let banded = |band: Band| Order { difficulty: band.into(), ..Order::default() };
    let orders = [
        Order::default(),
        hard(),
        banded(Band::Easy),
        banded(Band::Medium),
        banded(Band::Fiendish),
        banded(Band::Diabolical),
        Order { difficulty: Filter::default().needing(Technique::XWing), ..Order::default() },
        Order { clues: Some(28..=33), symmetry: Symmetry::Dihedral, ..Order::default() },
        Order { clues: Some(81..=81), ..Order::default() },
        of_size(4),
        of_size(6),
        of_size(8),
        Order { clues: Some(34..=36), ..banded(Band::Hard) },
    ];
    let made = orders.iter().flat_map(|order| generate(order, 7, 4).unwrap());
    assert_eq!(
        String::from_iter(made.map(|puzzle| format!("{puzzle}\n"))),
        include_str!("data/seed7.txt")
    );
}

#[test]
fn a_rare_order_can_be_stopped() {
    let rare = Generator::new(&Order { clues: Some(17..=17), ..Order::default() }, 0).unwrap();
    let rare = rare.with_solver(Solver::new().threads(2).timeout(Duration::from_millis(20)));
    let Unfinished { found, why, .. } = rare.many(0..1000).unwrap_err();
    assert_eq!((found, why), (vec![], Stopped::TimedOut));
    assert!(rare.attempts() > 0);
}

#[test]
fn minimizing_keeps_the_solution_and_leaves_nothing_spare() {
    for symmetry in Symmetry::ALL {
        let roomy = |size: usize| Order {
            symmetry,
            clues: Some(size * size / 2..=size * size),
            ..of_size(size)
        };
        let puzzles =
            [generate(&roomy(9), 1, 150), generate(&roomy(6), 1, 20)].map(Result::unwrap).concat();
        let results = Solver::new().minimize_many(&puzzles, symmetry);
        assert_eq!(Solver::new().threads(3).minimize_many(&puzzles, symmetry), results);
        for (puzzle, minimal) in puzzles.iter().zip(results) {
            assert_eq!(minimal, minimize(puzzle, symmetry));
            let minimal = minimal.unwrap();
            assert_minimal(&minimal, symmetry);
            assert!(minimal.givens().all(|(cell, digit)| puzzle.get(cell) == Some(digit)));
        }
    }
    assert_eq!(
        Solver::new().minimize_many(&[Grid::empty(Shape::CLASSIC), grid(PROPER)], Symmetry::None),
        [Err(SolveError::Multiple.into()), minimize(&grid(PROPER), Symmetry::None)]
    );
    assert!(matches!(
        minimize(&grid(PROPER), Symmetry::Mirror),
        Err(MinimizeError::Asymmetric(..))
    ));
}
