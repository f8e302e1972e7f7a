//! Canonical forms, neighbours and hunts.

use std::time::Instant;

use anyhow::{Result, ensure};
use ninefold::equivalence::Transform;
use ninefold::search::{Hunt, Nearness, Quarry, neighbours};
use ninefold::{Grid, Rating, Solver, Verdict, canonical, check_many, solve_many};

use crate::peers::for_crate;
use crate::sets::Set;
use crate::timing::{TURN, pass, race, row, table};

pub fn canonical_forms(sets: &[Set]) -> Result<()> {
    table(
        "Canonical forms, µs",
        &["Set", "crate's check", "puzzle", "full grid", "puzzle ÷ crate"],
    );
    for set in sets {
        let puzzles = &set.puzzles[..set.puzzles.len().min(5000)];
        let full = Vec::from_iter(solve_many(puzzles).into_iter().flatten());
        let theirs = Vec::from_iter(puzzles.iter().map(for_crate));
        let forms =
            |grids: &[Grid]| Vec::from_iter(grids.iter().flat_map(canonical).map(|it| it.grid));
        let (mut checked, mut own, mut of_full) = Default::default();
        let seconds = race(
            &mut [
                pass(&mut checked, || theirs.iter().filter(|it| it.is_uniquely_solvable()).count()),
                pass(&mut own, || forms(puzzles)),
                pass(&mut of_full, || forms(&full)),
            ],
            TURN,
        );
        let shuffled = puzzles
            .iter()
            .zip(0..)
            .flat_map(|(it, place)| Transform::random(it.shape(), 1, place, 0).grid(it));
        ensure!(
            forms(&Vec::from_iter(shuffled)) == own && checked == of_full.len(),
            "the forms of {} differ",
            set.name
        );
        let [peer, puzzle] = [0, 1].map(|it| 1e6 * seconds[it] / puzzles.len() as f64);
        row(
            &set.name,
            &[
                peer,
                puzzle,
                if full.is_empty() { f64::NAN } else { 1e6 * seconds[2] / full.len() as f64 },
                puzzle / peer,
            ],
        );
    }
    Ok(())
}

pub fn neighbourhoods(sets: &[Set]) -> Result<()> {
    table("Neighbours, ms", &["Set", "−1 +1", "−2 +1", "−2 +2"]);
    for set in sets {
        let mut times = Vec::new();
        for (remove, add, count) in [(1, 1, 100), (2, 1, 30), (2, 2, 2)] {
            let (near, start) = (Nearness { remove, add, ..Nearness::default() }, Instant::now());
            let found = set.puzzles.iter().take(count).map(|it| neighbours(it, &near));
            let found = found.collect::<Result<Vec<_>, _>>()?;
            times.push(1e3 * start.elapsed().as_secs_f64() / found.len() as f64);
            ensure!(
                check_many(&found.concat()).iter().all(|&it| it == Verdict::Unique),
                "a neighbour is not proper"
            );
        }
        row(&set.name, &times);
    }
    Ok(())
}

pub fn hunts(seed: u64) -> Result<()> {
    table("Hunts from nothing, seconds", &["Quarry", "Threads", "Seeds", "Median", "Worst"]);
    let rated = |tenths| Quarry {
        rating: Some(Rating::from_tenths(tenths)..=Rating::MAX),
        ..Quarry::default()
    };
    let symmetric = ninefold::Order {
        clues: Some(23..=23),
        symmetry: ninefold::Symmetry::Rotate180,
        ..Default::default()
    };
    let pattern = ninefold::generate(&symmetric, seed, 1)?[0].to_string().parse()?;
    for (name, quarry, count, threads, seeds) in [
        ("18 clues", Quarry { clues: Some(18..=18), ..Quarry::default() }, 1, 1, 51),
        (
            "10,000 on a 23-clue pattern",
            Quarry { pattern: Some(pattern), ..Quarry::default() },
            10_000,
            1,
            5,
        ),
        ("a rating of 10.0", rated(100), 1, 2, 7),
        ("a rating of 10.5", rated(105), 1, 2, 7),
    ] {
        let (solver, mut times) = (Solver::new().threads(threads), Vec::new());
        for seed in seed..seed + seeds {
            let (start, mut hunt) = (Instant::now(), Hunt::new(&quarry, seed)?);
            let found = (0..count).map(|_| hunt.next_find(&solver).map(|it| it.puzzle));
            let found = found.collect::<Result<Vec<_>, _>>()?;
            times.push(start.elapsed().as_secs_f64());
            ensure!(
                check_many(&found).iter().all(|&it| it == Verdict::Unique),
                "a find is not proper"
            );
        }
        times.sort_by(f64::total_cmp);
        row(name, &[threads as f64, seeds as f64, times[times.len() / 2], times[times.len() - 1]]);
    }
    Ok(())
}
