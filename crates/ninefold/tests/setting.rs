//! Generated variants: proper, repeatable, and shaped as a setter would shape them.

mod common;

use std::collections::HashSet;

use ninefold::ask::Make;
use ninefold::generate::{Fresh, Generated, OrderError};
use ninefold::rules::Rule;
use ninefold::{Band, Cell, Generator, Order, Solver, Symmetry};

fn order(size: usize, rules: &str) -> Order {
    Make { size: Some(size), rules: Some(rules.into()), ..Make::default() }.order().unwrap()
}

/// Some puzzles, each checked to be proper.
fn made(order: &Order, count: u64) -> Vec<Generated> {
    let made = Generator::new(order, 7).unwrap().many(0..count).unwrap();
    for it in &made {
        assert!(it.rules.as_ref().unwrap().admit(&it.solution), "{}", it.to_puzzle());
        assert_eq!(
            ninefold::solve(&it.to_puzzle()).as_ref(),
            Ok(&it.solution),
            "{}",
            it.to_puzzle()
        );
    }
    made
}

fn named<'a>(made: &'a Generated, names: &'a [&str]) -> impl Iterator<Item = &'a Rule> {
    made.rules.iter().flat_map(|it| it.list()).filter(|rule| names.contains(&rule.name()))
}

fn is_connected(cells: &[Cell]) -> bool {
    let mut reached = vec![cells[0]];
    let touch = |a: &Cell, b: &Cell| a.row.abs_diff(b.row) + a.col.abs_diff(b.col) == 1;
    while let Some(&next) =
        cells.iter().find(|it| !reached.contains(it) && reached.iter().any(|a| touch(a, it)))
    {
        reached.push(next);
    }
    reached.len() == cells.len()
}

#[test]
fn whole_grid_rules_give_few_givens() {
    for rules in [
        "diagonal",
        "windoku",
        "antiknight",
        "antiking",
        "nonconsecutive",
        "disjoint",
        "jigsaw,diagonal",
    ] {
        for it in made(&order(9, rules), 2) {
            assert!(it.puzzle.givens().count() <= 24, "{}", it.to_puzzle());
        }
    }
}

#[test]
fn each_kind_of_clue_is_made_at_each_size_with_few_givens() {
    for fresh in Fresh::ALL {
        for (size, count) in [(4, 6), (5, 3), (6, 6), (7, 2), (9, 4), (12, 1)] {
            for it in made(&order(size, fresh.name()), count) {
                let names = if fresh == Fresh::Kropki {
                    vec!["difference", "ratio"]
                } else {
                    vec![fresh.name()]
                };
                assert!(named(&it, &names).count() > 0, "{}", it.to_puzzle());
                let most = if fresh == Fresh::Jigsaw { size * size / 2 } else { size * size / 3 };
                assert!(it.puzzle.givens().count() <= most, "{}", it.to_puzzle());
            }
        }
    }
}

#[test]
fn cages_and_regions_are_connected_and_cover_the_grid() {
    for it in made(&order(9, "killer,jigsaw"), 20) {
        let cages = Vec::from_iter(named(&it, &["killer"]).map(Rule::cells));
        assert!(cages.iter().all(|cells| is_connected(cells)) && it.puzzle.givens().count() <= 2);
        assert_eq!(
            (cages.concat().len(), HashSet::<Cell>::from_iter(cages.concat()).len()),
            (81, 81)
        );
        let regions = it.rules.as_ref().unwrap().regions();
        let cells = |region| {
            Vec::from_iter(
                it.puzzle
                    .shape()
                    .cells()
                    .zip(regions)
                    .filter(|it| *it.1 == Some(region))
                    .map(|it| it.0),
            )
        };
        assert!((0..9).map(cells).all(|cells| cells.len() == 9 && is_connected(&cells)));
        let is_box = |cells: &Vec<Cell>| {
            cells[8].row == cells[0].row + 2
                && cells.iter().all(|it| it.col / 3 == cells[0].col / 3)
        };
        assert!((0..9).map(cells).filter(is_box).count() <= 2, "{}", it.to_puzzle());
    }
}

#[test]
fn lines_do_not_tangle() {
    let names = ["thermo", "arrow", "whisper", "renban"];
    for it in made(&order(9, "thermo,arrow,whisper,renban,killer,kropki,antiking"), 8) {
        let (mut cells, mut middles) = (HashSet::new(), HashSet::new());
        for line in named(&it, &names).map(Rule::cells) {
            assert!(line.len() >= 3 && line.iter().all(|&cell| cells.insert(cell)));
            for [a, b] in line.array_windows() {
                assert!(a.row.abs_diff(b.row) <= 1 && a.col.abs_diff(b.col) <= 1);
                assert!(middles.insert((a.row + b.row, a.col + b.col)));
            }
        }
        assert!(names.iter().chain(&["killer"]).all(|name| named(&it, &[name]).count() > 0));
    }
}

#[test]
fn negative_rules_get_all_their_marks() {
    made(&order(9, "kropki,negative-difference,negative-ratio"), 3);
    made(&order(6, "xv,negative-xv,kropki"), 3);
    made(&order(6, "jigsaw,disjoint"), 3);
}

#[test]
fn a_seed_means_the_same_on_any_threads_and_instruction_set() {
    for rules in ["antiknight", "killer", "thermo,sandwich"] {
        let (order, expected) = (order(9, rules), made(&order(9, rules), 3));
        assert_ne!(expected[0], expected[1]);
        for solver in common::solvers().chain([Solver::new().threads(3)]) {
            let generator = Generator::new(&order, 7).unwrap().with_solver(solver);
            assert_eq!(generator.many(1..3).unwrap(), expected[1..]);
        }
    }
}

#[test]
fn symmetry_and_a_number_of_givens_are_kept() {
    for rules in ["diagonal", "thermo"] {
        let order =
            Order { symmetry: Symmetry::Rotate180, clues: Some(26..=26), ..order(9, rules) };
        for it in made(&order, 3) {
            let mask = Vec::from_iter(it.puzzle.values().iter().map(|&value| value > 0));
            assert!(it.puzzle.givens().count() == 26 && mask.iter().eq(mask.iter().rev()));
        }
    }
}

#[test]
fn an_impossible_order_is_refused() {
    let refusal = |order: &Order| Generator::new(order, 1).unwrap_err();
    assert_eq!(refusal(&order(4, "nonconsecutive")), OrderError::Contradictory(4));
    assert_eq!(refusal(&order(9, "diagonal,antiknight,windoku")), OrderError::Contradictory(9));
    assert_eq!(
        refusal(&Order { difficulty: Band::Hard.into(), ..order(9, "killer") }),
        OrderError::VariantRated
    );
    assert!(refusal(&order(25, "diagonal")).to_string().contains("16×16"));
    assert_eq!(ninefold::generate(&order(9, "killer"), 1, 1), Err(OrderError::GridsOnly));
    let unknown = Make { rules: Some("zipper".into()), ..Make::default() }.order();
    assert!(unknown.unwrap_err().message.contains("fresh clues are made only for"));
}

#[test]
fn fixed_rules_stay_and_hold_beside_fresh_ones() {
    for it in made(&order(6, "kropki,difference:r1c1-r1c2"), 20) {
        assert!(it.to_puzzle().to_string().contains("~difference:r1c1-r1c2"));
    }
    made(&order(9, "kropki,negative-ratio=2_7,ratio:r1c1-r1c2"), 10);
    // This rule says nothing until there are regions, so the first grid need not obey it.
    made(&order(7, "jigsaw,region-sum:r1c1-r4c1"), 40);
}
