//! Ratings.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use ninefold::{Grid, Rating, Solver, Verdict};

use crate::peers::for_crate;
use crate::sets::{Set, read_grids};
use crate::timing::{TURN, pass, race, row, table};

/// Rates the first puzzles of each set, beside the crate's proof that they are unique.
pub fn rate(sets: &[Set]) -> Result<()> {
    table("Rating, µs a puzzle", &["Set", "Puzzles", "crate's check", "rate", "rate ÷ crate"]);
    let solver = Solver::new();
    for set in sets {
        let proper = set.puzzles.iter().filter(|&puzzle| solver.check(puzzle) == Verdict::Unique);
        // As many as can be rated in a few seconds.
        let start = Instant::now();
        let in_time = |puzzle: &&Grid| start.elapsed().as_secs() < 4 && solver.rate(puzzle).is_ok();
        let puzzles: Vec<_> = proper.take(5000).take_while(in_time).collect();
        if puzzles.is_empty() {
            continue;
        }
        let theirs: Vec<_> = puzzles.iter().copied().map(for_crate).collect();
        let (mut unique, mut grades) = Default::default();
        let seconds = race(
            &mut [
                pass(&mut unique, || theirs.iter().all(|puzzle| puzzle.is_uniquely_solvable())),
                pass(&mut grades, || solver.rate_many(&puzzles)),
            ],
            TURN,
        );
        ensure!(unique, "the crate disputes a puzzle of {}", set.name);
        ensure!(grades.iter().all(Result::is_ok), "a rating is missing");
        let each = |rival: usize| 1e6 * seconds[rival] / puzzles.len() as f64;
        row(&set.name, &[puzzles.len() as f64, each(0), each(1), each(1) / each(0)]);
    }
    Ok(())
}

/// Compares with files in which each puzzle is followed by its `ER/EP/ED`.
pub fn agree(files: &[PathBuf]) -> Result<()> {
    let columns = ["File", "Puzzles", "ER/EP/ED equal", "ER equal", "ER within 0.1", "ms a puzzle"];
    table("Agreement with known ratings", &columns);
    files.iter().try_for_each(|path| agree_with(path).with_context(|| path.display().to_string()))
}

fn agree_with(path: &Path) -> Result<()> {
    let (puzzles, mut counts, mut took) = (read_grids(path)?, [0; 3], Duration::ZERO);
    for (puzzle, rest) in &puzzles {
        let known = rest.split('/').map(str::parse).collect::<Result<Vec<Rating>, _>>()?;
        let start = Instant::now();
        let grade = ninefold::rate(puzzle)?;
        took += start.elapsed();
        let gap = grade.rating.tenths().abs_diff(known[0].tenths());
        let agreed = [known == [grade.rating, grade.pearl, grade.diamond], gap == 0, gap <= 1];
        counts = std::array::from_fn(|kind| counts[kind] + u32::from(agreed[kind]));
    }
    let ([all, equal, near], total) = (counts.map(f64::from), puzzles.len() as f64);
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    row(&name, &[total, all, equal, near, 1e3 * took.as_secs_f64() / total]);
    Ok(())
}
