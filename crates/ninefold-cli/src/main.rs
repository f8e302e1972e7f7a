//! The `ninefold` command: arguments, files, progress and the terminal. The library does the rest.

mod args;
mod format;
mod input;
mod output;
mod progress;
mod report;
mod run;
mod task;
mod terminal;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, FromArgMatches};
use ninefold::InstructionSet;

use crate::args::{Cli, Command};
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
        Command::Completions { shell } => {
            // Generating straight into a closed pipe would panic.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut grammar, "ninefold", &mut script);
            io::stdout().write_all(&script)?;
            return Ok(Status::Fine);
        }
    };
    run::run(task, &common)
}
