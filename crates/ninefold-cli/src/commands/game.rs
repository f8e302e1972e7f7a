//! What `hint`, `explain` and `steps` share.

use std::ffi::OsString;

use anyhow::{Context, Result, anyhow};
use clap::Args;
use ninefold::logic::{Ladder, Language};
use ninefold::text::Options;
use ninefold::{Puzzle, Refusal};

use super::ask;
use crate::flags::{Common, Reading};
use crate::input::{self, Source};
use crate::report::{Status, with_remedy};
use crate::terminal::Drawn;

#[derive(Args)]
pub struct Game {
    /// The puzzle as it was set, or a file with it; wrong digits are then pointed out
    #[arg(long, value_name = "PUZZLE", allow_hyphen_values = true)]
    givens: Option<OsString>,
    /// The techniques: those that players know, or those that ratings rest on
    #[arg(long, value_name = "players|explainer", default_value = "players")]
    ladder: Ladder,
    /// The language of the players' steps
    #[arg(long, value_name = "en|de", default_value = "en")]
    language: Language,
    #[command(flatten)]
    common: Common,
}

impl Game {
    pub fn run<Q: Drawn>(
        self,
        question: impl FnOnce(Option<Puzzle>, Ladder, Language) -> Q,
    ) -> Result<Status> {
        let read = |argument| read_givens(argument, &self.common.reading);
        let (givens, sources) = self.givens.map(read).transpose().context("--givens")?.unzip();
        ask::run(
            question(givens, self.ladder, self.language),
            &self.common,
            &sources.unwrap_or_default(),
        )
    }
}

/// The puzzle that `--givens` names, which must have a solution to compare with, and where it is.
fn read_givens(argument: OsString, reading: &Reading) -> Result<(Puzzle, Vec<Source>)> {
    let sources = Source::resolve(&[argument])?;
    // The column is that of the positions, which may be another table.
    let options = Options { column: None, ..reading.options()? };
    let record = input::only_record(sources.clone(), options)?;
    let givens = record.puzzle.map_err(|error| anyhow!(with_remedy(&error.fault())))?;
    ninefold::solve(&givens)?;
    Ok((givens, sources))
}
