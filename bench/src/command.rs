//! The command line beside the library, and beside an empty program.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};

use ninefold::Grid;

use crate::sets::Set;
use crate::timing::{Pass, TURN, pass, race, row, table};

/// Each set is repeated to a million puzzles, or as many as the library solves in this time.
const LONGEST: f64 = 0.5;

pub fn time(binary: &Path, sets: &[Set]) -> Result<()> {
    ensure!(binary.is_file(), "there is no {}: run `cargo build --release`", binary.display());
    let folder = tempfile::tempdir()?;
    let (input, output) = (folder.path().join("puzzles.txt"), folder.path().join("solutions.txt"));
    table(
        "`ninefold solve FILE -o FILE`: ns a puzzle",
        &["Set", "library", "one thread", "difference", "two threads", "two over one"],
    );
    for Set { name, puzzles } in sets {
        let mut answers = Vec::new();
        let each = race(&mut [pass(&mut answers, || ninefold::solve_many(puzzles))], TURN)[0]
            / puzzles.len() as f64;
        let copies = ((LONGEST / each).min(1e6) as usize).div_ceil(puzzles.len());
        fs::write(
            &input,
            String::from_iter(puzzles.iter().map(|grid| format!("{grid}\n"))).repeat(copies),
        )?;
        let lines = answers.iter().map(|answer| match answer {
            Ok(solution) => format!("{solution}\n"),
            Err(error) => format!("{}\n", error.verdict()),
        });
        let expected = String::from_iter(lines).repeat(copies);
        let command = |threads: &str| -> Pass {
            let mut command = Command::new(binary);
            let output = output.with_extension(threads);
            command.args(["solve", "--threads", threads]).arg(&input).arg("-o").arg(&output);
            let mut run = launch(command);
            Box::new(move || {
                // Freeing the last run's output is no part of this one.
                let _ = fs::remove_file(&output);
                run()
            })
        };
        let library = pass(&mut answers, || {
            (1..copies).for_each(|_| drop(black_box(ninefold::solve_many(puzzles))));
            ninefold::solve_many(puzzles)
        });
        let times = race(&mut [library, command("1"), command("2")], 5 * TURN);
        for threads in ["1", "2"] {
            let written = fs::read_to_string(output.with_extension(threads))?;
            ensure!(written == expected, "the command and the library differ on {name}");
        }
        let [library, one, two] =
            [0, 1, 2].map(|i| 1e9 * times[i] / (copies * puzzles.len()) as f64);
        row(name, &[library, one, one - library, two, one / two]);
    }

    time_table(binary, &sets.first().context("there are no puzzles")?.puzzles, folder.path())?;

    let (source, empty) = (folder.path().join("empty.rs"), folder.path().join("empty"));
    fs::write(&source, "fn main() {}")?;
    let built = Command::new("rustc").arg("-O").arg(&source).arg("-o").arg(&empty).status();
    ensure!(built.context("cannot run rustc")?.success(), "cannot build an empty program");
    let mut solve_one = Command::new(binary);
    solve_one
        .arg("solve")
        .arg(sets.first().context("there are no puzzles")?.puzzles[0].to_string());
    let times = race(&mut [launch(Command::new(empty)), launch(solve_one)], TURN);
    table("One puzzle, start to exit: µs", &["", "empty program", "`ninefold solve`", "ratio"]);
    row("time", &[1e6 * times[0], 1e6 * times[1], times[1] / times[0]]);
    Ok(())
}

/// A million rows of puzzles and solutions, beside the same puzzles as lines.
fn time_table(binary: &Path, puzzles: &[Grid], folder: &Path) -> Result<()> {
    let (mut lines, mut rows) = (String::new(), String::new());
    for (puzzle, solution) in puzzles.iter().zip(ninefold::solve_many(puzzles)) {
        lines += &format!("{puzzle}\n");
        rows += &format!("{puzzle},{}\n", solution.as_ref().unwrap_or(puzzle)).replace('.', "0");
    }
    let copies = 1_000_000usize.div_ceil(puzzles.len());
    let texts = [lines.repeat(copies), format!("quizzes,solutions\n{}", rows.repeat(copies))];
    let (mut passes, mut outputs) = (Vec::new(), Vec::new());
    for (name, text) in ["lines.txt", "table.csv"].into_iter().zip(texts) {
        fs::write(folder.join(name), text)?;
        let mut command = Command::new(binary);
        command.args(["solve", "--threads", "1"]).arg(folder.join(name));
        outputs.push(command.output()?.stdout);
        passes.push(launch(command));
    }
    ensure!(!outputs[0].is_empty() && outputs[0] == outputs[1], "the table is solved differently");
    let times = race(&mut passes, TURN);
    table("A million puzzles of the first set, on one thread: ms", &["", "lines", "CSV", "ratio"]);
    row("time", &[1e3 * times[0], 1e3 * times[1], times[1] / times[0]]);
    Ok(())
}

/// A pass that runs `command`. One that fails takes for ever, so that it cannot look fast.
fn launch<'a>(mut command: Command) -> Pass<'a> {
    command.stdout(Stdio::null()).stderr(Stdio::null());
    Box::new(move || {
        let start = Instant::now();
        match command.status().map(|status| status.code()) {
            Ok(Some(0 | 1)) => start.elapsed(),
            _ => Duration::MAX,
        }
    })
}
