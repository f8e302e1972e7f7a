//! The orders that are refused, and the enumerations that show them to be impossible.

mod common;

use std::ops::RangeInclusive;

use common::*;
use ninefold::generate::OrderError;
use ninefold::logic::Filter;
use ninefold::*;

fn order(size: usize, symmetry: Symmetry, clues: RangeInclusive<usize>) -> Order {
    Order { shape: Shape::of_size(size).unwrap(), symmetry, clues: Some(clues), ..Order::default() }
}

fn rated(tenths: RangeInclusive<u8>, clues: RangeInclusive<usize>) -> Order {
    let ratings = Rating::from_tenths(*tenths.start())..=Rating::from_tenths(*tenths.end());
    Order { difficulty: Filter::default().within(ratings), ..order(9, Symmetry::None, clues) }
}

fn refusal(order: Order) -> Option<OrderError> {
    Generator::new(&order, 0).err()
}

#[test]
fn an_impossible_order_is_refused() {
    use OrderError::*;
    use Symmetry::{Dihedral, Rotate90};
    let needing =
        |technique, order| Order { difficulty: Filter::default().needing(technique), ..order };
    for (order, why) in [
        (order(9, Symmetry::None, 16..=16), TooFewClues(9, 17)),
        (order(9, Symmetry::None, 82..=90), TooManyClues(81)),
        (order(9, Rotate90, 30..=31), Asymmetric(Rotate90, 29)),
        (order(4, Dihedral, 4..=7), TooFewForSymmetry(Dihedral, 8)),
        (order(6, Dihedral, 8..=8), TooFewForSymmetry(Dihedral, 12)),
        (rated(12..=12, 78..=81), TooFull(78)),
        (rated(15..=15, 71..=71), TooFull(71)),
        (rated(65..=119, 77..=77), TooFull(77)),
        (rated(10..=10, 20..=59), TooSparse),
        (Order { symmetry: Rotate90, ..rated(26..=40, 70..=75) }, Asymmetric(Rotate90, 69)),
        (needing(Technique::XWing, order(9, Symmetry::None, 72..=80)), TooFull(72)),
        (
            needing(Technique::Nishio, order(6, Symmetry::None, 12..=12)),
            NotOnLadder(Technique::Nishio),
        ),
        (Order { graded: true, ..order(6, Symmetry::None, 12..=12) }, NotRated(6)),
        (needing(Technique::BruteForce, Order::default()), Unheard),
    ] {
        assert_eq!(refusal(order), Some(why));
    }
}

#[test]
fn the_orders_next_to_those_are_met() {
    let dihedral = |size, clues| order(size, Symmetry::Dihedral, clues);
    for order in
        [dihedral(4, 4..=8), dihedral(6, 12..=12), rated(12..=12, 77..=77), rated(10..=10, 60..=60)]
    {
        assert_eq!(check(&generate(&order, 1, 1).unwrap()[0]), Verdict::Unique);
    }
    let crowded =
        grid("2164978534382157965793861421925.84.73879.4.1564517.9.896475..818236415797518.9..4");
    assert_eq!((crowded.givens().count(), rate(&crowded).unwrap().band()), (70, Band::Fiendish));
    assert_eq!(refusal(rated(42..=62, 70..=81)), None);
}

#[test]
fn every_order_for_a_4x4_is_refused_or_met() {
    for (symmetry, clues) in Symmetry::ALL.into_iter().flat_map(|it| (0..=17).map(move |n| (it, n)))
    {
        if let Ok(generator) = Generator::new(&order(4, symmetry, clues..=clues), 1) {
            let patient = Solver::new().timeout(std::time::Duration::from_secs(60));
            assert_eq!(
                generator.with_solver(patient).one(0).unwrap().puzzle.givens().count(),
                clues
            );
        }
    }
}

/// Tries each pattern on each full grid. The names of the digits do not matter, so the first row is fixed.
fn has_dihedral_puzzle(size: usize, clues: usize) -> bool {
    let shape = Shape::of_size(size).unwrap();
    let first_row = Vec::from_iter((1..=size * size).map(|n| if n <= size { n as u8 } else { 0 }));
    let grids = Vec::from_iter(solutions(&Grid::from_values(shape, &first_row).unwrap()));
    // Cells belong together if they are equally far from the edges.
    let orbit = |index: usize| {
        let [a, b] = [index / size, index % size].map(|it| it.min(size - 1 - it));
        a.min(b) * size / 2 + a.max(b)
    };
    let masks = (0..1 << (size * size / 4)).map(|orbits: u32| {
        Vec::from_iter((0..size * size).map(|index| (orbits >> orbit(index) & 1) as u8))
    });
    let mut masks =
        Vec::from_iter(masks.filter(|mask| usize::from(mask.iter().sum::<u8>()) == clues));
    masks.sort();
    masks.dedup();
    masks.iter().any(|mask| {
        grids.iter().any(|full| {
            let values =
                Vec::from_iter(full.values().iter().zip(mask).map(|(value, kept)| value * kept));
            check(&Grid::from_values(shape, &values).unwrap()) == Verdict::Unique
        })
    })
}

#[test]
fn small_grids_need_more_clues_under_dihedral_symmetry() {
    let found =
        [(4, 4), (4, 8), (6, 8), (6, 12)].map(|(size, clues)| has_dihedral_puzzle(size, clues));
    assert_eq!(found, [false, true, false, true]);
}

/// An empty cell, as its row, its column and its box among the 27 houses.
type Hole = [usize; 3];

/// The digits that each house lacks. The rest of the grid does not matter.
type Lacking = [u16; 27];

fn toggled(mut lacking: Lacking, hole: Hole, digit: u16) -> Lacking {
    hole.into_iter().for_each(|house| lacking[house] ^= 1 << digit);
    lacking
}

fn candidates(lacking: &Lacking, hole: Hole) -> u16 {
    lacking[hole[0]] & lacking[hole[1]] & lacking[hole[2]]
}

fn fillings(holes: &[Hole], lacking: Lacking) -> usize {
    let Some((&hole, rest)) = holes.split_first() else { return 1 };
    let digits = (0..9).filter(|digit| candidates(&lacking, hole) >> digit & 1 != 0);
    digits.map(|digit| fillings(rest, toggled(lacking, hole, digit))).sum()
}

/// Whether some digits for the holes from `next` on make a proper puzzle with no single in a box.
/// `seen` has the digits that are used at least once, and at least twice.
fn can_stick(holes: &[Hole], next: usize, lacking: Lacking, seen: [u16; 2]) -> bool {
    // A digit that is missing just once is a single.
    if (seen[0] ^ seen[1]).count_ones() as usize > holes.len() - next {
        return false;
    }
    let Some(&hole) = holes.get(next) else {
        let (mut once, mut twice) = ([0; 27], [0; 27]);
        for &hole in holes {
            twice[hole[2]] |= once[hole[2]] & candidates(&lacking, hole);
            once[hole[2]] |= candidates(&lacking, hole);
        }
        return once == twice && fillings(holes, lacking) == 1;
    };
    let digits = 0..=seen[0].count_ones() as u16;
    digits.filter(|digit| hole.iter().all(|&house| lacking[house] >> digit & 1 == 0)).any(|digit| {
        let seen = [seen[0] | 1 << digit, seen[1] | seen[0] & 1 << digit];
        can_stick(holes, next + 1, toggled(lacking, hole, digit), seen)
    })
}

/// Adds holes to each of `rows` in turn, up to `most` in all. No house may have just one, which would
/// be a full house.
fn any_sticks(holes: &mut Vec<Hole>, rows: &[usize], cols: &[usize], most: usize) -> bool {
    let Some((&row, rest)) = rows.split_first() else {
        let mut counts = [0; 27];
        holes.iter().flatten().for_each(|&house| counts[house] += 1);
        let is_whole = !counts.contains(&1) && cols.iter().all(|col| counts[9 + col] > 0);
        return is_whole && can_stick(holes, 0, [0; 27], [0; 2]);
    };
    let (before, room) = (holes.len(), most - holes.len() - 2 * rest.len());
    (0..1_u32 << cols.len()).filter(|it| (2..=room).contains(&(it.count_ones() as usize))).any(
        |chosen| {
            holes.truncate(before);
            let cols_here = cols.iter().enumerate().filter(|(place, _)| chosen >> place & 1 != 0);
            holes.extend(cols_here.map(|(_, col)| [row, 9 + col, 18 + row / 3 * 3 + col / 3]));
            any_sticks(holes, rest, cols, most)
        },
    )
}

#[test]
fn ten_empty_cells_always_leave_a_single_in_a_box() {
    // Swapping lines and bands brings any five lines or fewer to one of these.
    let lines: [&[usize]; 11] = [
        &[0, 1],
        &[0, 3],
        &[0, 1, 2],
        &[0, 1, 3],
        &[0, 3, 6],
        &[0, 1, 2, 3],
        &[0, 1, 3, 4],
        &[0, 1, 3, 6],
        &[0, 1, 2, 3, 4],
        &[0, 1, 2, 3, 6],
        &[0, 1, 3, 4, 6],
    ];
    let sticks = |most| {
        lines
            .iter()
            .any(|rows| lines.iter().any(|cols| any_sticks(&mut Vec::new(), rows, cols, most)))
    };
    assert_eq!([10, 11].map(sticks), [false, true]);
}
