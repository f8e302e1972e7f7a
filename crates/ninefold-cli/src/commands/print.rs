//! The `print` command.

use std::ffi::OsString;
use std::path::Path;
use std::sync::atomic::Ordering;

use anyhow::{Result, bail, ensure};
use clap::Args;
use ninefold::ask::{self, Context};
use ninefold::print::{Booklet, Folder, Paper, Title};

use super::book::{is_folder, save};
use super::job::Job;
use crate::flags::Common;
use crate::input::Block;
use crate::report::{Faults, Status, say};

#[derive(Args)]
#[command(mut_arg("format", |arg| arg.hide(true)))]
#[command(mut_arg("output", |arg| arg.required(true).help("A PDF file; an SVG, which holds one grid; or FOLDER/, for an SVG of each grid")))]
pub struct Print {
    /// The heading of each page [default: Sudoku, or none in an SVG]
    #[arg(long, allow_hyphen_values = true)]
    title: Option<Title>,
    /// The size of the paper: a4, a5 or letter, inches as in 6x9, or millimetres as in 148x210
    #[arg(long, value_name = "SIZE", default_value = "a4")]
    paper: Paper,
    /// Puzzles on a page [default: 4, or as many as have room]
    #[arg(long, value_name = "1|2|4|6")]
    per_page: Option<usize>,
    /// The number of the first puzzle
    #[arg(long, value_name = "N", default_value_t = 1)]
    first_number: u32,
    /// Leave out the answers at the back
    #[arg(long)]
    no_answers: bool,
    /// In an SVG, draw the answer in place of the puzzle
    #[arg(long, conflicts_with = "no_answers")]
    answer: bool,
    #[command(flatten)]
    common: Common,
}

impl Print {
    pub fn run(self) -> Result<Status> {
        let running = &self.common.running;
        ensure!(running.format.is_none(), "print has no --format: name the output .pdf or .svg");
        let is_description =
            |input: &OsString| Path::new(input).extension().is_some_and(|it| it == "toml");
        ensure!(
            !self.common.reading.inputs.iter().any(is_description),
            "a .toml file describes a book: use `ninefold book`"
        );
        let folder = running.output.as_deref().filter(|path| is_folder(path));
        let is_svg = match running.extension().as_deref().filter(|_| folder.is_none()) {
            Some("svg") => true,
            Some("pdf") | None => false,
            Some(_) => bail!("the output must be a .pdf, an .svg, or a folder with a / at its end"),
        };
        ensure!(
            is_svg || !self.answer,
            "--answer is for one SVG: a PDF or a folder has the answers too"
        );
        let target = running.output.as_deref().filter(|_| folder.is_none());
        let Job { mut input, mut output, progress, gauge } =
            Job::writing_to(target, &self.common, &[])?;
        ensure!(
            folder.is_some() || !output.is_terminal(),
            "a PDF cannot be shown on a terminal: name a file"
        );

        let (mut records, mut places, mut faults) = (Vec::new(), Vec::new(), Faults::default());
        // One more than a booklet holds is enough to be refused.
        while records.len() <= Booklet::MAX_PUZZLES
            && let Some(Block { source, records: block, .. }) = input.next_block(1024)?
        {
            faults.report(Faults::of_block(&source, &block));
            places.extend(block.iter().map(|record| (source.clone(), record.line)));
            records.extend(block);
            ensure!(
                !is_svg || records.len() <= 1,
                "an SVG holds one grid, and the input has more: write a PDF, or a FOLDER/ of SVG files"
            );
        }
        let see = |place: usize, fault: Option<_>| {
            let ((source, line), mut noted) = (&places[place], Faults::default());
            fault.into_iter().for_each(|fault| noted.note(source, *line, fault));
            progress.suspend(|| faults.report(noted));
            progress.records_done.fetch_add(1, Ordering::Relaxed);
            Ok(())
        };
        let context = Context::new(running.solver());
        let entries =
            progress.during(gauge, String::new, || ask::entries(&context, records, see))?;
        let status = faults.close();
        let booklet = self.booklet();
        match (&entries[..], folder) {
            ([], _) if status != Status::Fine => return Ok(status),
            (_, Some(path)) => {
                save(&Folder::new(entries.clone(), self.first_number, !self.no_answers), path)?
            }
            ([entry], _) if is_svg => {
                output.write(entry.svg(self.title.as_ref(), self.answer).as_bytes())?
            }
            _ => output.write(&booklet.pdf(&entries)?)?,
        }
        ask::repeats(&booklet, &entries).iter().for_each(say);
        output.commit()?;
        Ok(status)
    }

    fn booklet(&self) -> Booklet {
        let Print { paper, per_page, first_number, no_answers, .. } = *self;
        let title = self.title.clone().unwrap_or(Booklet::default().title);
        Booklet { title, paper, per_page, answers: !no_answers, first_number, ..Booklet::default() }
    }
}
