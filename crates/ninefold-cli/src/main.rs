//! The `ninefold` command: arguments, files, progress and the terminal. The library does the rest.

mod args;
mod format;
mod generate;
mod input;
mod output;
mod print;
mod progress;
mod prose;
mod reasoning;
mod report;
mod run;
mod signals;
mod sketch;
mod task;
mod terminal;
mod trace;
mod watch;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::{Context, Result};
use clap::{CommandFactory, FromArgMatches};
use ninefold::{InstructionSet, Puzzle, Solver};

use crate::args::{Cli, Command};
use crate::input::Source;
use crate::report::Status;
use crate::task::Task;

fn main() -> ExitCode {
    ExitCode::from(try_main().unwrap_or_else(report::failure) as u8)
}

fn try_main() -> Result<Status> {
    let version = format!("{} ({})", env!("CARGO_PKG_VERSION"), InstructionSet::from_env()?);
    let mut grammar = Cli::command().version(version);
    let matches = grammar.get_matches_mut();
    let unlimited_at_zero = |limit| if limit == 0 { u64::MAX } else { limit };
    run::keep_freed_memory();
    let mut extra = Vec::new();
    let (task, common) = match Cli::from_arg_matches(&matches)?.command {
        Command::Solve { all: true, limit, common, .. } => {
            (Task::SolveAll { limit: unlimited_at_zero(limit.unwrap_or(0)) }, common)
        }
        Command::Solve { first: true, common, .. } => (Task::SolveFirst, common),
        Command::Solve { common, .. } => (Task::Solve, common),
        Command::Check(common) => (Task::Check, common),
        Command::Count { limit, common } => {
            (Task::Count { limit: unlimited_at_zero(limit) }, common)
        }
        Command::Convert(common) => (Task::Convert, common),
        Command::Rate { difficulty, common } => {
            (Task::Rate { filter: difficulty.filter()? }, common)
        }
        Command::Hint { givens: None, common } => (Task::Hint { givens: None }, common),
        Command::Hint { givens: Some(givens), common } => {
            extra = Source::resolve(&[givens]).context("--givens")?;
            (Task::Hint { givens: Some(read_givens(&extra).context("--givens")?) }, common)
        }
        Command::Explain(common) => (Task::Explain, common),
        Command::Minimize { symmetry, common } => (Task::Minimize { symmetry }, common),
        Command::Generate(generate) => return generate.run(),
        Command::Print(print) => return print.run(),
        Command::Watch(watch) => return watch.run(),
        Command::Trace(trace) => return trace.run(),
        Command::Completions { shell } => {
            // Generating straight into a closed pipe would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar, "ninefold", &mut script);
            io::stdout().write_all(&script)?;
            return Ok(Status::Fine);
        }
    };
    run::run(task, &common, &extra)
}

/// The puzzle that `--givens` names, which must have a solution to compare with.
fn read_givens(sources: &[Source]) -> Result<Puzzle> {
    let givens = input::only_puzzle(sources.to_vec(), Default::default())?;
    Solver::new().steps(&givens)?;
    Ok(givens)
}
