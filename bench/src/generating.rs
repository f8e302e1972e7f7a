//! Generating puzzles, beside the crate and `qqwing`.

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold::ask::Make;
use ninefold::generate::Generated;
use ninefold::{Band, Generator, Order, Shape};
use sudoku::Sudoku;
use sudoku::board::Symmetry;

use crate::peers::for_crate;
use crate::timing::{TURN, pass, race, row, table};

/// Has the crate confirm each solution, and that there is no other.
fn confirm(puzzles: &[Generated]) -> Result<()> {
    let is_right =
        |it: &Generated| for_crate(&it.puzzle).solution() == Some(for_crate(&it.solution));
    ensure!(puzzles.iter().all(is_right), "the crate disputes a puzzle");
    Ok(())
}

pub fn plain(seed: u64) -> Result<()> {
    table("Generating, µs each", &["Kind", "crate", "Ninefold", "× crate"]);
    let minimal: fn() -> Sudoku = || Sudoku::generate_with_symmetry(Symmetry::None);
    let kinds = [
        ("minimal", None, 40_000, minimal),
        ("full grid", Some(81..=81), 200_000, Sudoku::generate_solved),
    ];
    for (name, clues, count, theirs) in kinds {
        let generator = Generator::new(&Order { clues, ..Order::default() }, seed)?;
        let (mut made, mut ours) = (Vec::new(), Ok(Vec::new()));
        let seconds = race(
            &mut [
                pass(&mut made, || Vec::from_iter((0..count / 20).map(|_| theirs()))),
                pass(&mut ours, || generator.many(0..count)),
            ],
            TURN,
        );
        confirm(&ours?)?;
        let (theirs, ours) =
            (1e6 * seconds[0] / made.len() as f64, 1e6 * seconds[1] / count as f64);
        row(name, &[theirs, ours, theirs / ours]);
    }
    Ok(())
}

pub fn bands(seed: u64) -> Result<()> {
    const THEIRS: u32 = 1000;
    const OURS: u64 = 10_000;
    let start = Instant::now();
    let args = ["--generate", &THEIRS.to_string(), "--difficulty", "expert", "--one-line"];
    let made = Command::new("qqwing").args(args).output().context("cannot run qqwing")?;
    let qqwing = 1e6 * (start.elapsed() / THEIRS).as_secs_f64();
    ensure!(made.stdout.len() == 82 * THEIRS as usize, "qqwing made too few puzzles");
    table(
        &format!("Bands, µs a puzzle; qqwing takes {qqwing:.0} for an expert one"),
        &["Band", "In bulk", "× qqwing", "Clues", "One, mean", "One, worst of 1000"],
    );
    for band in Band::ALL {
        let generator =
            Generator::new(&Order { difficulty: band.into(), ..Order::default() }, seed)?;
        let mut made = Ok(Vec::new());
        let bulk =
            1e6 * race(&mut [pass(&mut made, || generator.many(0..OURS))], TURN)[0] / OURS as f64;
        let (made, mut waits) = (made?, Vec::new());
        confirm(&made)?;
        for (number, expected) in (0..1000).zip(&made) {
            let start = Instant::now();
            let one = generator.one(number)?;
            waits.push(1e6 * start.elapsed().as_secs_f64());
            ensure!(
                one == *expected && ninefold::rate(&one.puzzle)?.band() == band,
                "a puzzle is off"
            );
        }
        let (mean, worst) =
            (waits.iter().sum::<f64>() / 1000.0, waits.iter().copied().fold(0.0, f64::max));
        row(band.name(), &[bulk, qqwing / bulk, mean_clues(&made), mean, worst]);
    }
    Ok(())
}

pub fn sizes(seed: u64) -> Result<()> {
    table(
        "Other sizes, ms a puzzle",
        &["Size", "Puzzles", "Mean", "Worst", "Clues", "To check it"],
    );
    for (size, count) in [(4, 1000), (6, 1000), (8, 200), (12, 20), (16, 10), (25, 3)] {
        let generator =
            Generator::new(&Order { shape: Shape::of_size(size)?, ..Order::default() }, seed)?;
        let (mut made, mut waits, mut checking) = (Vec::new(), Vec::new(), Duration::ZERO);
        for number in 0..count {
            let start = Instant::now();
            let one = generator.one(number)?;
            waits.push(start.elapsed());
            let start = Instant::now();
            ensure!(ninefold::solve(&one.puzzle)? == one.solution, "a solution is off");
            checking += start.elapsed();
            made.push(one);
        }
        let [mean, worst, checking] = [
            waits.iter().sum::<Duration>() / count as u32,
            waits.into_iter().max().unwrap_or_default(),
            checking / count as u32,
        ]
        .map(|time| 1e3 * time.as_secs_f64());
        row(&format!("{size}×{size}"), &[count as f64, mean, worst, mean_clues(&made), checking]);
    }
    Ok(())
}

pub fn variants(seed: u64) -> Result<()> {
    const COUNT: u32 = 300;
    table(
        "Generating variants, ms a puzzle",
        &["Rules", "sgt-solo", "Ninefold", "× sgt-solo", "Givens"],
    );
    let with_peer = [("diagonal", "3x3x"), ("jigsaw", "9j"), ("killer", "3x3k")];
    let others = "windoku antiknight nonconsecutive thermo arrow kropki xv whisper renban sandwich";
    for (rules, code) in with_peer.into_iter().chain(others.split(' ').map(|it| (it, ""))) {
        let order = Make { rules: Some(rules.into()), ..Make::default() }.order()?;
        let (generator, mut made) = (Generator::new(&order, seed)?, Ok(Vec::new()));
        let (mut solo, mut printed) = (Command::new("sgt-solo"), Ok(0));
        solo.args(["--generate", &COUNT.to_string(), code]);
        let mut rivals = vec![pass(&mut made, || generator.many(0..COUNT.into()))];
        let lines = || solo.output().map(|it| it.stdout.iter().filter(|&&it| it == b'\n').count());
        rivals.extend((!code.is_empty()).then(|| pass(&mut printed, lines)));
        let seconds = race(&mut rivals, TURN);
        drop(rivals);
        ensure!(
            code.is_empty() || printed.context("cannot run sgt-solo")? == COUNT as usize,
            "sgt-solo failed"
        );
        let made = made?;
        let is_right =
            |it: &Generated| ninefold::solve(&it.to_puzzle()).as_ref() == Ok(&it.solution);
        ensure!(made.iter().all(is_right), "a solution is off");
        let [ours, theirs] =
            [0, 1].map(|it| 1e3 * seconds.get(it).unwrap_or(&f64::NAN) / f64::from(COUNT));
        row(rules, &[theirs, ours, theirs / ours, mean_clues(&made)]);
    }
    Ok(())
}

fn mean_clues(made: &[Generated]) -> f64 {
    made.iter().map(|it| it.puzzle.givens().count()).sum::<usize>() as f64 / made.len() as f64
}
