//! The `generate` command.

use std::ops::RangeInclusive;
use std::sync::atomic::Ordering;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::Args;
use indicatif::HumanCount;
use ninefold::ask::{self, Made, Make, Report};
use ninefold::search::Quarry;
use ninefold::{Rating, Stopped, Symmetry};

use crate::flags::{Difficulty, Geometry, Running, Seed, clues, symmetries};
use crate::output::Output;
use crate::report::{Gauge, Progress, Status, beside, say};
use crate::terminal::Terminal;

/// How long the search for the first puzzle goes on in silence.
const PATIENCE: Duration = Duration::from_secs(3);

#[derive(Args)]
pub struct Generate {
    /// The number of puzzles
    #[arg(short = 'n', long = "count", value_name = "N", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: Seed,
    /// Begin with puzzle number I, counted from 0, to resume a run or to split it
    #[arg(long, value_name = "I", default_value_t = 0)]
    start: u64,
    /// The level, from 1 for a child's first puzzle to 10; a newspaper has 2, 4 and 6
    #[arg(long, value_name = "N")]
    level: Option<u8>,
    #[command(flatten)]
    difficulty: Difficulty,
    /// The symmetry of the clues
    #[arg(long, default_value = "none", ignore_case = true, value_parser = symmetries())]
    symmetry: Symmetry,
    /// The number of clues, or a range such as 28-32 [default: few, or for a classic none to spare]
    #[arg(long, value_name = "N", value_parser = clues, allow_hyphen_values = true)]
    clues: Option<RangeInclusive<usize>>,
    /// Make a variant: rules such as diagonal,antiknight, and any of jigsaw, killer, thermo, arrow,
    /// kropki, xv, whisper, renban and sandwich
    #[arg(long, value_name = "LIST")]
    rules: Option<String>,
    /// Make full grids
    #[arg(long, conflicts_with_all = ["clues", "level", "difficulty", "rating", "needs"])]
    full: bool,
    /// Print each puzzle's solution too
    #[arg(long)]
    with_solution: bool,
    /// Print each puzzle's rating too
    #[arg(long)]
    with_rating: bool,
    #[command(flatten)]
    geometry: Geometry,
    #[command(flatten)]
    running: Running,
}

impl Generate {
    pub fn run(&self) -> Result<Status> {
        let end =
            self.start.checked_add(self.count).context("--start and -n are too large together")?;
        let seed = self.seed.number();
        let generator = self.order().generator(&ask::Context::new(self.running.solver()), seed)?;
        let mut output = Output::open(self.running.output.as_deref(), [].iter())?;
        let format = self.running.format(&output)?;
        self.seed.report(seed);
        let terminal = Terminal::for_output(&output);
        let Generate { with_solution, with_rating, .. } = *self;
        let made = Made { with_solution, with_rating, ..Made::default() };
        output.write(made.header(format).as_bytes())?;
        let (progress, mut number, mut text) = (Progress::default(), self.start, Vec::new());
        let tried = || format!(" of {} tried", HumanCount(generator.attempts()));
        let warn = || {
            if progress.records_done.load(Ordering::Relaxed) == 0 {
                progress.suspend(|| say(format_args!(
                    "no puzzle found yet, with {} grids tried; the order may be slow, rare or impossible, and --timeout sets a limit{}",
                    HumanCount(generator.attempts()),
                    self.hunt_instead(),
                )));
            }
            None
        };
        let search = || {
            generator.stream(self.start..end, |block| {
                text.clear();
                for generated in block {
                    text.extend((number > self.start && made.is_spaced(format)).then_some(b'\n'));
                    if format != ask::Format::Grid
                        || !terminal.variant(&mut text, &generated, with_solution)
                    {
                        made.write(&mut text, &(number, generated), format);
                    }
                    number += 1;
                }
                progress.records_done.store(number - self.start, Ordering::Relaxed);
                progress.write(&mut output, &text)
            })
        };
        let ended =
            progress.during(Gauge::for_count(self.count), tried, || beside(PATIENCE, warn, search));
        let status = match ended {
            Err(error) if error.is::<Stopped>() => {
                let (found, wanted) = (number - self.start, self.count);
                say(format_args!(
                    "{error} after {found} of {wanted} puzzles; for the rest, use --seed {seed} --start {number} -n {}, and another output{}",
                    wanted - found,
                    self.hunt_instead(),
                ));
                Status::NotUnique
            }
            ended => ended.map(|()| Status::Fine)?,
        };
        // With nothing found, a file that is there is worth more than an empty one.
        if number > self.start || status == Status::Fine {
            output.commit()?;
        }
        Ok(status)
    }

    /// The advice for an order that a hunt would meet sooner.
    fn hunt_instead(&self) -> String {
        let Some(Quarry { clues, rating, .. }) =
            self.order().order().ok().as_ref().and_then(Quarry::of_rare)
        else {
            return String::new();
        };
        let clues = clues.iter().map(|it| match (it.start(), it.end()) {
            (low, high) if low == high => format!(" --clues {low}"),
            (low, high) => format!(" --clues {low}-{high}"),
        });
        let rating = rating.iter().map(|it| match *it.end() {
            Rating::MAX => format!(" --rating {}-", it.start()),
            high => format!(" --rating {}-{high}", it.start()),
        });
        format!(
            "; `ninefold hunt{}` finds such puzzles far sooner",
            String::from_iter(clues.chain(rating))
        )
    }

    fn order(&self) -> Make {
        Make {
            difficulty: self.difficulty.difficulty,
            rating: self.difficulty.rating.clone(),
            needs: Some(self.difficulty.needs.clone()),
            level: self.level,
            symmetry: Some(self.symmetry),
            clues: self.clues.clone(),
            rules: self.rules.clone(),
            size: self.geometry.size,
            r#box: self.geometry.shape,
            full: Some(self.full),
            with_rating: Some(self.with_rating),
            ..Make::default()
        }
    }
}
