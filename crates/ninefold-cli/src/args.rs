//! The command line's grammar and help.

use std::ffi::OsString;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, Subcommand, ValueEnum};
use ninefold::logic::Filter;
use ninefold::text::{Column, Options, Symbols};
use ninefold::{Band, Rating, Shape, Solver, Symmetry, Technique};

use crate::generate::{Generate, symmetries};
use crate::output::Output;
use crate::print::Print;
use crate::trace::Trace;
use crate::watch::Watch;

const OVERVIEW: &str = "\
Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold generate -n 24 --difficulty hard | ninefold print -o book.pdf
  ninefold check ..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9
  cat puzzles.txt | ninefold count --limit 1000

Verdicts:
  unique      exactly one solution         invalid     two givens conflict
  multiple    several solutions            unreadable  not a puzzle
  unsolvable  no solution                  unknown     --timeout ran out

Exit codes:
  0  all went well
  1  a puzzle got a verdict other than unique
  2  wrong usage, an I/O error, an unreadable record, or no puzzle at all

NINEFOLD_SIMD caps the instruction set: avx512, avx2, sse4.2, sse2, neon or scalar.";

/// Solves, counts, rates, explains and generates Sudoku puzzles, by the million.
#[derive(Parser)]
#[command(name = "ninefold", after_help = OVERVIEW, max_term_width = 100)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Print each puzzle's solution, having proved that it is the only one
    #[command(after_help = "\
Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve --first --format csv puzzles.txt
  ninefold solve --all --limit 10 draft.txt")]
    Solve {
        /// Print any one solution, with no search for a second
        #[arg(long, conflicts_with = "all")]
        first: bool,
        /// Print every solution, with a blank line between puzzles
        #[arg(long)]
        all: bool,
        /// With --all, stop after N solutions of each puzzle; 0 is no limit
        #[arg(long, value_name = "N", requires = "all", conflicts_with = "first")]
        limit: Option<u64>,
        #[command(flatten)]
        common: Common,
    },
    /// Print each puzzle's verdict; on a terminal, say why it is not proper
    #[command(after_help = "\
Examples:
  ninefold check draft.txt
  ninefold check puzzles.txt | sort | uniq -c")]
    Check(Common),
    /// Print each puzzle's number of solutions
    #[command(after_help = "\
Examples:
  ninefold count draft.txt
  ninefold count --limit 0 --timeout 60 draft.txt")]
    Count {
        /// Stop at N solutions and print N+; 0 is no limit
        #[arg(long, value_name = "N", default_value_t = 1_000_000)]
        limit: u64,
        #[command(flatten)]
        common: Common,
    },
    /// Print each puzzle as it was read, in another format
    #[command(after_help = "\
Examples:
  ninefold convert --column quizzes kaggle.csv
  ninefold convert --format grid puzzles.txt
  ninefold convert puzzles.txt -o puzzles.jsonl")]
    Convert(Common),
    /// Print each puzzle's rating on the Sudoku Explainer scale, as ER/EP/ED, and its band
    #[command(after_help = "\
With --difficulty, --rating or --needs, only the puzzles that match are printed.

Examples:
  ninefold rate puzzles.txt
  ninefold rate puzzles.txt -o ratings.csv
  ninefold rate --difficulty hard --needs x-wing puzzles.txt")]
    Rate {
        #[command(flatten)]
        difficulty: Difficulty,
        #[command(flatten)]
        common: Common,
    },
    /// Print the simplest next step from a part-played grid, or from pencil marks
    #[command(after_help = "\
Examples:
  ninefold hint position.txt
  ninefold hint --givens puzzle.txt position.txt")]
    Hint {
        /// The puzzle as it was set, or a file with it; the hint then points out mistakes
        #[arg(long, value_name = "PUZZLE", allow_hyphen_values = true)]
        givens: Option<OsString>,
        #[command(flatten)]
        common: Common,
    },
    /// Print every step to the solution
    #[command(after_help = "\
Examples:
  ninefold explain puzzle.txt | less
  ninefold explain --format json puzzle.txt")]
    Explain(Common),
    /// Make puzzles, each with exactly one solution
    #[command(after_help = "\
Examples:
  ninefold generate -n 1000 --difficulty hard --symmetry rotate180 --seed 7
  ninefold generate --needs swordfish --with-rating
  ninefold generate -n 10 --size 16 --with-solution --format csv")]
    Generate(Generate),
    /// Print each puzzle with no clue to spare
    #[command(after_help = "\
Examples:
  ninefold minimize draft.txt
  ninefold minimize --symmetry rotate180 draft.txt")]
    Minimize {
        /// Keep this symmetry, which the clues must have
        #[arg(long, default_value = "none", ignore_case = true, value_parser = symmetries())]
        symmetry: Symmetry,
        #[command(flatten)]
        common: Common,
    },
    /// Make a PDF booklet with answers, or an SVG picture of one grid
    #[command(after_help = "\
Examples:
  ninefold generate -n 24 --difficulty hard | ninefold print -o book.pdf
  ninefold print puzzles.txt --title 'Sunday puzzles' --paper letter --per-page 2 -o book.pdf
  ninefold print puzzle.txt -o puzzle.svg")]
    Print(Print),
    /// Watch backtracking at work, step by step
    #[command(after_help = "\
With no input it shows a small puzzle. Keys: space plays and pauses, left and right step, + and -
change the speed, s switches the strategy, c shows clashes, r restarts, End runs to the end, q quits.

Examples:
  ninefold watch
  ninefold generate --difficulty hard | ninefold watch --strategy first-blank")]
    Watch(Watch),
    /// Print what backtracking does, as JSON Lines with an event on each
    #[command(after_help = "\
Examples:
  ninefold trace --strategy first-blank 3..1.1....1.2..3
  ninefold trace --rejections --format line puzzle.txt | less")]
    Trace(Trace),
    /// Print a script that completes this command in a shell
    #[command(after_help = "\
Examples:
  source <(ninefold completions bash)
  ninefold completions fish > ~/.config/fish/completions/ninefold.fish")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

/// What nearly every command takes.
#[derive(Args)]
pub struct Common {
    #[command(flatten)]
    pub reading: Reading,
    #[command(flatten)]
    pub running: Running,
}

/// Where the puzzles are, and how to read them.
#[derive(Args)]
pub struct Reading {
    /// Files, or a puzzle itself; standard input if there is none, or for -
    #[arg(value_name = "INPUT", value_hint = clap::ValueHint::FilePath)]
    pub inputs: Vec<OsString>,
    #[command(flatten)]
    pub geometry: Geometry,
    /// The column, or JSON key, that holds the puzzles: its name, or its number from 1
    #[arg(long)]
    pub column: Option<Column>,
    /// The symbols of 16×16 puzzles [default: 0-F if 0 cannot be a blank]
    #[arg(long, value_name = "1-G|0-F")]
    pub symbols: Option<Symbols>,
}

/// The shape of the grids.
#[derive(Args)]
pub struct Geometry {
    /// Every puzzle is N×N
    #[arg(long, value_name = "N", value_parser = size)]
    pub size: Option<usize>,
    /// The rows and columns of a box, such as 2x6 [default: the squarest]
    #[arg(long = "box", value_name = "RxC")]
    pub shape: Option<Shape>,
}

/// Where the output goes, and what the work may take.
#[derive(Args)]
pub struct Running {
    /// The output format [default: by the extension of -o; grid on a terminal; else line]
    #[arg(long, ignore_case = true)]
    pub format: Option<Format>,
    /// Write to FILE, which is replaced only once the run is complete
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// The number of threads [default: one for each core]
    #[arg(long, value_name = "N")]
    pub threads: Option<usize>,
    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub timeout: Option<Duration>,
}

/// How hard the puzzles should be.
#[derive(Args)]
pub struct Difficulty {
    /// The band
    #[arg(long, value_name = "BAND", ignore_case = true, value_parser = bands())]
    pub difficulty: Option<Band>,
    /// The rating: a range such as 7.0-8.3, one with an open end such as 9-, or one value
    #[arg(long, value_name = "LO-HI", value_parser = ratings, allow_hyphen_values = true)]
    pub rating: Option<RangeInclusive<Rating>>,
    /// Techniques that the solution path uses, such as x-wing or swordfish,naked-pair
    #[arg(long, value_name = "TECHNIQUE", value_delimiter = ',')]
    pub needs: Vec<Technique>,
}

impl Difficulty {
    /// What is asked for, if anything.
    pub fn filter(&self) -> Result<Option<Filter>> {
        let limits = self.difficulty.map(Band::ratings).into_iter().chain(self.rating.clone());
        let filter = limits.fold(Filter::default(), Filter::within);
        let filter = self.needs.iter().copied().fold(filter, Filter::needing);
        filter.check()?;
        Ok((filter != Filter::default()).then_some(filter))
    }
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// One line for each puzzle
    Line,
    /// Rows and borders
    Grid,
    /// A header, then a row for each puzzle
    Csv,
    /// JSON Lines: an object for each puzzle
    Json,
}

impl Reading {
    pub fn options(&self) -> Result<Options> {
        self.geometry.shape()?;
        let Geometry { size, shape } = self.geometry;
        Ok(Options { size, shape, column: self.column.clone(), symbols: self.symbols })
    }
}

impl Geometry {
    /// The shape that it stands for, with the usual boxes if it names none.
    pub fn shape(&self) -> Result<Option<Shape>> {
        Ok(Options { size: self.size, shape: self.shape, ..Options::default() }.shape()?)
    }
}

impl Running {
    /// A solver for one thread.
    pub fn solver(&self) -> Solver {
        self.timeout.into_iter().fold(Solver::new(), Solver::timeout)
    }

    /// The extension of the output, in lower case.
    pub fn extension(&self) -> Option<String> {
        Some(self.output.as_ref()?.extension()?.to_string_lossy().to_ascii_lowercase())
    }

    /// The format that `--format` asks for, or else the name of the output.
    pub fn asked_format(&self) -> Result<Option<Format>> {
        let named = match self.extension().as_deref() {
            Some("csv") => Some(Format::Csv),
            Some("json" | "jsonl" | "ndjson") => Some(Format::Json),
            Some(kind @ ("pdf" | "svg")) => {
                bail!("this command writes text: for a .{kind} file, use `ninefold print`")
            }
            _ => None,
        };
        Ok(self.format.or(named))
    }

    pub fn format(&self, output: &Output) -> Result<Format> {
        let usual = if output.is_terminal() { Format::Grid } else { Format::Line };
        Ok(self.asked_format()?.unwrap_or(usual))
    }
}

fn bands() -> impl TypedValueParser<Value = Band> {
    PossibleValuesParser::new(Band::ALL.map(Band::name)).try_map(|name| name.parse::<Band>())
}

/// `N`, `LO-HI`, `LO-` or `-HI`.
pub fn range<T: FromStr<Err: Into<anyhow::Error>> + PartialOrd>(
    text: &str,
    [least, most]: [T; 2],
) -> Result<RangeInclusive<T>> {
    let (low, high) = text.split_once(['-', '–']).unwrap_or((text, text));
    ensure!(!(low.is_empty() && high.is_empty()), "expected a value, or a range as LO-HI");
    let end = |text: &str, open| {
        if text.is_empty() { Ok(open) } else { text.trim().parse().map_err(Into::into) }
    };
    let (low, high) = (end(low, least)?, end(high, most)?);
    ensure!(low <= high, "the lower end comes first");
    Ok(low..=high)
}

fn ratings(text: &str) -> Result<RangeInclusive<Rating>> {
    range(text, [Rating::MIN, Rating::MAX])
}

fn size(text: &str) -> Result<usize> {
    Ok(Shape::of_size(text.parse()?)?.size())
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration
        .filter(|duration| !duration.is_zero())
        .ok_or("expected a number of seconds above 0, such as 2.5")
}
