//! The players' ladder: whole paths, hints, levels, and puzzles of each level.

use std::time::Instant;

use anyhow::{Result, ensure};
use ninefold::{Generator, Grid, Order, Step, Verdict, check, explain, hint, level};

use crate::sets::Set;
use crate::timing::{TURN, pass, race, row, table};

pub fn time(sets: &[Set], seed: u64) -> Result<()> {
    table(
        "The players' ladder, µs",
        &["Set", "Puzzles", "whole path", "level", "hint, median", "hint, 99 in 100"],
    );
    for set in sets {
        let start = Instant::now();
        let in_time = |puzzle: &&Grid| start.elapsed().as_secs() < 3 && explain(puzzle).is_ok();
        let proper = set.puzzles.iter().filter(|&puzzle| check(puzzle) == Verdict::Unique);
        let puzzles = Vec::from_iter(proper.take(3000).take_while(in_time));
        if puzzles.is_empty() {
            continue;
        }
        let is_whole = |puzzle: &&Grid| {
            let placed = |steps: Vec<Step>| steps.iter().flat_map(Step::placement).count();
            explain(puzzle).map(placed) == Ok(81 - puzzle.givens().count())
        };
        let (mut are_whole, mut have_levels) = Default::default();
        let seconds = race(
            &mut [
                pass(&mut are_whole, || puzzles.iter().all(is_whole)),
                pass(&mut have_levels, || puzzles.iter().all(|it| level(it).is_ok())),
            ],
            TURN,
        );
        ensure!(are_whole && have_levels, "a path of {} does not end", set.name);
        let mut hints = Vec::new();
        for &puzzle in puzzles.iter().step_by(3) {
            let mut position = Some(puzzle.clone());
            while let Some(grid) = position {
                let start = Instant::now();
                position = hint(&grid)?.grid_after();
                hints.push(1e6 * start.elapsed().as_secs_f64());
            }
        }
        hints.sort_by(f64::total_cmp);
        let (count, [median, slow]) =
            (puzzles.len() as f64, [50, 99].map(|it| hints[hints.len() * it / 100]));
        row(&set.name, &[count, 1e6 * seconds[0] / count, 1e6 * seconds[1] / count, median, slow]);
    }
    levels(seed)
}

fn levels(seed: u64) -> Result<()> {
    const COUNT: u32 = 100;
    table("One 9×9 of each level, ms", &["Level", "Mean", "Worst", "Clues"]);
    for wanted in 1..=10 {
        let generator = Generator::new(&Order { level: Some(wanted), ..Order::default() }, seed)?;
        let (mut total, mut worst, mut clues) = (0.0, 0.0_f64, 0);
        for number in 0..COUNT {
            let start = Instant::now();
            let puzzle = generator.one(number.into())?.puzzle;
            let taken = 1e3 * start.elapsed().as_secs_f64();
            (total, worst, clues) =
                (total + taken, worst.max(taken), clues + puzzle.givens().count());
            ensure!(level(&puzzle)?.tenths() / 10 == wanted, "a level is off");
        }
        row(
            &wanted.to_string(),
            &[total / f64::from(COUNT), worst, clues as f64 / f64::from(COUNT)],
        );
    }
    Ok(())
}
