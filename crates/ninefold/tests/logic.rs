//! Ratings, hints and explanations.

mod common;

use std::collections::{HashMap, HashSet, VecDeque};
use std::time::Duration;

use common::*;
use ninefold::logic::{Cause, Chain, Filter, FilterError, Position, TechniqueSet};
use ninefold::logic::{Ladder, Play};
use ninefold::*;
use proptest::prelude::{any, proptest};
use rand::seq::SliceRandom;

/// Arto Inkala's "AI Escargot", which needs nested chains.
const ESCARGOT: &str =
    "1....7.9..3..2...8..96..5....53..9...1..8...26....4...3......1..4......7..7...3..";

fn rated() -> impl Iterator<Item = (Grid, &'static str)> {
    let lines = include_str!("data/rated.txt").lines().filter(|line| !line.starts_with('#'));
    lines.map(|line| (grid(&line[..81]), &line[82..]))
}

fn rating(text: &str) -> Rating {
    text.parse().unwrap()
}

/// A cell, or a digit in a house, as its candidates.
fn unit(live: &HashSet<Candidate>, of: Candidate, house: Option<House>) -> Vec<Candidate> {
    let belongs = |other: &Candidate| match house {
        Some(house) => other.digit == of.digit && house.contains(Shape::CLASSIC, other.cell),
        None => other.cell == of.cell,
    };
    live.iter().copied().filter(belongs).collect()
}

fn live(position: &Position) -> HashSet<Candidate> {
    let open = Shape::CLASSIC.cells().filter(|&cell| position.grid.get(cell).is_none());
    let marks =
        |cell| position.candidates.get(cell).iter().map(move |digit| Candidate { cell, digit });
    open.flat_map(marks).collect()
}

/// Checks that each node follows from the nodes that link to it, and from nothing else.
fn replay(chain: &Chain, live: &HashSet<Candidate>) {
    for (place, node) in chain.nodes().iter().enumerate() {
        let links = chain.links().iter().filter(|link| link.to == place);
        let parents: Vec<_> = links
            .inspect(|link| assert!(link.from < place))
            .map(|link| &chain.nodes()[link.from])
            .collect();
        let claims: HashSet<_> = parents.iter().map(|it| (it.candidate(), it.is_true())).collect();
        assert!(live.contains(&node.candidate()));
        let house = match node.cause() {
            Cause::Assumed => {
                assert_eq!(place, 0);
                continue;
            }
            Cause::Step(step) => {
                assert!(
                    !node.is_true()
                        && !claims.is_empty()
                        && claims.iter().all(|(_, is_true)| !is_true)
                );
                let settles =
                    |it: Candidate| it.cell == node.candidate().cell && it != node.candidate();
                assert!(
                    step.eliminations().contains(&node.candidate())
                        || step.placement().is_some_and(settles)
                );
                let left =
                    live.iter().copied().filter(|&it| !claims.contains(&(it, false))).collect();
                step.chains().iter().for_each(|chain| replay(chain, &left));
                continue;
            }
            Cause::Cell => None,
            Cause::House(house) => Some(house),
            cause => panic!("{cause:?} needs a replay here"),
        };
        let mut others =
            unit(live, node.candidate(), house).into_iter().filter(|&it| it != node.candidate());
        match node.is_true() {
            true => assert!(others.all(|other| claims.contains(&(other, false)))),
            false => assert!(others.any(|other| claims.contains(&(other, true)))),
        }
    }
}

/// The nodes in the shortest chain from a candidate being true to its being false, found plainly.
fn shortest_refutation(live: &HashSet<Candidate>) -> Option<usize> {
    let units = |it: Candidate| {
        let Cell { row, col } = it.cell;
        let houses = [House::Row(row), House::Column(col), House::Box(row / 3 * 3 + col / 3)];
        Vec::from_iter(
            houses.map(Some).into_iter().chain([None]).map(|house| unit(live, it, house)),
        )
    };
    let units: HashMap<_, _> = live.iter().map(|&it| (it, units(it))).collect();
    let from = |start: Candidate| {
        let (mut seen, mut queue) =
            (HashSet::from([(start, true)]), VecDeque::from([(start, true, 1)]));
        while let Some((it, is_true, nodes)) = queue.pop_front() {
            if it == start && !is_true {
                return Some(nodes);
            }
            let linked = units[&it].iter().filter(|unit| is_true || unit.len() == 2).flatten();
            let fresh = linked.filter(|&&other| other != it && seen.insert((other, !is_true)));
            queue.extend(fresh.map(|&other| (other, !is_true, nodes + 1)));
        }
        None
    };
    live.iter().copied().filter_map(from).min()
}

/// Follows the steps up to `ceiling`, and checks each against the solution and its own proof.
fn audit(puzzle: &impl AsPuzzle, ceiling: Rating) -> TechniqueSet {
    let solution = solve(puzzle).unwrap();
    let mut steps = Solver::new().steps(puzzle).unwrap().up_to(ceiling);
    let mut before = live(&steps.position());
    while let Some(step) = steps.next().transpose().unwrap() {
        let context = format!("{}: {step}", puzzle.as_puzzle());
        let is_true = |it: &Candidate| solution.get(it.cell) == Some(it.digit);
        assert!(step.placement().iter().all(is_true), "{context}");
        assert!(!step.eliminations().iter().any(is_true), "{context}");
        assert!(step.technique().ratings().contains(&step.rating()), "{context}");

        let after = live(&steps.position());
        match step.placement() {
            Some(placed) => assert!(before.contains(&placed) && !after.contains(&placed)),
            None => assert_eq!(&before - &after, HashSet::from_iter(step.eliminations())),
        }
        assert!(after.len() < before.len() && !step.cells().is_empty(), "{context}");
        step.chains().iter().for_each(|chain| replay(chain, &before));
        match step.technique() {
            Technique::ForcingChain => {
                assert_eq!(shortest_refutation(&before), Some(step.chains()[0].nodes().len()))
            }
            Technique::Nishio => assert_eq!(shortest_refutation(&before), None),
            _ => {}
        }
        before = after;
    }
    assert!(ceiling < Rating::MAX || steps.position().grid == solution);
    steps.grade().techniques
}

/// Pencil marks with no givens at all, struck out at random until one solution is left.
fn scattered_marks(rng: &mut impl rand::RngExt) -> Candidates {
    let (solution, mut marks) = (full(Shape::CLASSIC, rng), Candidates::all(Shape::CLASSIC));
    let wrong = |(cell, digit): (Cell, Digit)| {
        (DigitSet::all(Shape::CLASSIC) - digit.into()).iter().map(move |digit| (cell, digit))
    };
    let mut wrong = Vec::from_iter(solution.givens().flat_map(wrong));
    wrong.shuffle(rng);
    for (struck, (cell, digit)) in wrong.into_iter().enumerate() {
        marks.set(cell, marks.get(cell) - digit.into()).unwrap();
        if struck > 380 && check(&marks) == Verdict::Unique {
            break;
        }
    }
    marks
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn no_step_departs_from_the_solution(seed in any::<u64>()) {
        audit(&minimal(Shape::CLASSIC, &mut rng(seed)), Rating::MAX);
    }

    #[test]
    fn nor_does_one_from_pencil_marks(seed in any::<u64>()) {
        audit(&scattered_marks(&mut rng(seed)), rating("8.9"));
    }

    #[test]
    fn the_early_exit_agrees_with_the_rating(seed in any::<u64>()) {
        let puzzle = minimal(Shape::CLASSIC, &mut rng(seed));
        let rated = rate(&puzzle).unwrap().rating;
        let near = |by| Rating::from_tenths(rated.tenths().saturating_add_signed(by));
        let narrow = [near(0)..=near(0), near(1)..=Rating::MAX, near(0)..=Rating::MAX, Rating::MIN..=near(-1)];
        for range in Band::ALL.map(Band::ratings).into_iter().chain(narrow) {
            assert_eq!(Solver::new().rates_within(&puzzle, range.clone()), Ok(range.contains(&rated)));
        }
    }
}

#[test]
fn ratings_are_those_of_sudoku_explainer() {
    for (puzzle, expected) in rated() {
        assert_eq!(rate(&puzzle).unwrap().to_string(), expected, "{puzzle}");
    }
}

#[test]
fn the_band_alone_is_that_of_the_rating() {
    let mut bands = HashSet::new();
    let ordinary = generate(&Order::default(), 1, 50).unwrap();
    let ordinary = ordinary.into_iter().map(|puzzle| (rate(&puzzle).unwrap().band(), puzzle));
    let pinned =
        rated().map(|(puzzle, grade)| (rating(grade.split('/').next().unwrap()).band(), puzzle));
    for (band, puzzle) in pinned.chain(ordinary) {
        assert_eq!(Solver::new().band(&puzzle), Ok(band), "{puzzle}");
        bands.insert(band);
    }
    assert_eq!(bands, Band::ALL.into());
    assert_eq!(Solver::new().band(&Grid::empty(Shape::CLASSIC)), Err(SolveError::Multiple.into()));
}

/// A range is judged by short cuts that a full rating does not take.
#[test]
fn a_puzzle_rates_within_a_range_if_its_rating_does() {
    let ends = ["1.0", "2.4", "2.6", "3.0", "4.0", "4.1", "6.2", "7.0"].map(rating);
    for puzzle in generate(&Order::default(), 2, 600).unwrap() {
        let own = rate(&puzzle).unwrap().rating;
        for (place, &low) in ends.iter().enumerate() {
            for &high in ends[place..].iter().chain([&Rating::MAX]) {
                let is_within = Solver::new().rates_within(&puzzle, low..=high);
                assert_eq!(is_within, Ok((low..=high).contains(&own)), "{puzzle} {low} {high}");
            }
        }
    }
}

/// On its way a path passes over what has not changed since a search last failed.
#[test]
fn a_step_depends_on_its_position_alone() {
    let (solver, mut compared) = (Solver::new(), 0);
    for puzzle in generate(&Order::default(), 3, 600).unwrap() {
        let mut steps = solver.steps(&puzzle).unwrap();
        while let (Position { candidates, .. }, Some(Ok(step))) = (steps.position(), steps.next()) {
            if step.rating() >= rating("6.2") {
                let afresh = solver.steps(&candidates).unwrap().next().unwrap().unwrap();
                assert_eq!(step.to_string(), afresh.to_string(), "{puzzle}");
                compared += 1;
            }
        }
    }
    assert!(compared > 500, "{compared}");
}

#[test]
fn every_technique_is_audited() {
    let used = rated().flat_map(|(puzzle, _)| audit(&puzzle, Rating::MAX).iter());
    let used = TechniqueSet::from_iter(used);
    let unused =
        Vec::from_iter(Ladder::Explainer.techniques().into_iter().filter(|&it| !used.contains(it)));
    assert_eq!(unused, [Technique::BruteForce]);
}

#[test]
fn only_proper_classic_puzzles_are_rated() {
    assert_eq!(rate(&Grid::empty(Shape::CLASSIC)), Err(SolveError::Multiple.into()));
    assert_eq!(rate(&grid("3..1.1......2..3")), Err(RateError::Size(4)));
    let unsolvable = grid(&PROPER.replacen("53.", "531", 1));
    assert_eq!(hint(&unsolvable), Err(SolveError::Unsolvable.into()));
    let full = rate(&grid(SOLUTION)).unwrap();
    assert_eq!((&*full.to_string(), full.hardest), ("0.0/0.0/0.0", None));
}

#[test]
fn a_batch_keeps_its_order_and_its_bad_puzzles() {
    let puzzles = assorted(Shape::CLASSIC, 200, &mut rng(1));
    let each = Vec::from_iter(puzzles.iter().map(rate));
    assert_eq!(Solver::new().threads(3).rate_many(&puzzles), each);
    let proper = grid(PROPER);
    assert_eq!(rate(&Candidates::from(&proper)), rate(&proper));
}

#[test]
fn a_long_rating_can_be_stopped() {
    let hasty = Solver::new().timeout(Duration::from_nanos(1));
    assert_eq!(hasty.rate(&grid(ESCARGOT)), Err(Stopped::TimedOut.into()));
    assert!(hasty.rate(&grid(PROPER)).is_ok());
}

#[test]
fn a_hint_is_data_and_a_sentence() {
    let hint = hint(&grid(PROPER)).unwrap();
    assert_eq!(hint.to_string(), "In box 2, 8 fits only in r1c6.");
    let step = hint.step().unwrap();
    assert_eq!(step.placement().unwrap().to_string(), "r1c6=8");
    assert_eq!((step.technique(), step.houses()), (Technique::HiddenSingle, vec![House::Box(1)]));
    assert_eq!(ninefold::hint(&grid(SOLUTION)), Ok(Hint::Solved));
}

#[test]
fn a_hint_works_from_the_players_own_marks() {
    for (puzzle, _) in rated().step_by(9) {
        let mut steps = Solver::new().steps(&puzzle).unwrap().up_to(rating("8.0"));
        let mut position = steps.position();
        while let Some(Ok(step)) = steps.next() {
            // Marks cannot tell a naked single from a digit that is placed.
            if position.candidates.givens() == position.grid {
                let mut play = Play::new(&position.candidates);
                play.ladder = Ladder::Explainer;
                let Ok(Hint::Step { stale, position: shown, step: hinted, .. }) =
                    Solver::new().advise(&play)
                else {
                    panic!("no step from {position:?}");
                };
                assert_eq!((stale, shown, *hinted), (vec![], position, step));
            }
            position = steps.position();
        }
    }
}

#[test]
fn a_hint_names_stale_marks_and_fills_in_missing_ones() {
    let mut marks = Solver::new().steps(&grid(ESCARGOT)).unwrap().position().candidates;
    let (stale, seven) = (Cell::new(0, 2), Digit::new(7).unwrap());
    marks.set(stale, marks.get(stale) | seven.into()).unwrap();
    marks.set(Cell::new(8, 0), DigitSet::EMPTY).unwrap();
    assert_eq!(
        hint(&marks).unwrap().to_string(),
        "First erase the marks that are already ruled out: 7 from r1c3. In box 7, 1 fits only in r8c3."
    );
}

#[test]
fn with_the_givens_a_hint_finds_mistakes() {
    let (solver, givens) = (Solver::new(), grid(PROPER));
    let said = |position: &dyn AsPuzzle| solver.hint_from(&position, &givens).unwrap().to_string();
    assert_eq!(
        said(&grid(&PROPER.replacen("53..", "5312", 1))),
        "Go back: r1c3 is not 1. Also, r1c4 is not 2."
    );
    let mut marks = Candidates::from(&givens);
    marks.set(Cell::new(0, 2), [1, 2].into_iter().flat_map(Digit::new).collect()).unwrap();
    assert!(said(&marks).ends_with(&said(&givens)));
    let empty = Grid::empty(Shape::CLASSIC);
    assert_eq!(said(&empty), said(&givens));
    let marks = scattered_marks(&mut rng(1));
    assert_eq!(solver.hint_from(&empty, &marks).unwrap().step(), hint(&marks).unwrap().step());
}

#[test]
fn names_read_back() {
    for &technique in Technique::ALL {
        assert_eq!(
            [technique.name(), technique.title()].map(str::parse),
            [Ok(technique), Ok(technique)]
        );
    }
    assert_eq!("Naked_Triplet".parse(), Ok(Technique::NakedTriple));
    assert_eq!("HARD".parse(), Ok(Band::Hard));
    for text in ["7.25", "-1", "21", "NaN", "", "7,2"] {
        assert!(text.parse::<Rating>().is_err(), "{text}");
    }
    let bands =
        ["1.5", "1.7", "2.5", "2.6", "4.0", "4.2", "6.2", "6.5"].map(|it| rating(it).band() as u8);
    assert_eq!(bands, [0, 1, 1, 2, 2, 3, 3, 4]);
}

#[test]
fn a_filter_that_nothing_can_pass_says_why() {
    let within = |low, high| Filter::default().within(rating(low)..=rating(high));
    assert_eq!(
        within("6.3", "6.4").check(),
        Err(FilterError::OffScale(vec![rating("6.2"), rating("6.5")]))
    );
    assert!(within("1.3", "1.4").check().is_err() && within("1.3", "1.5").check().is_ok());
    assert!(within("7", "8").within(Band::Hard.ratings()).check().is_err());
    assert!(within("1", "3").needing(Technique::XWing).check().is_err());
}
