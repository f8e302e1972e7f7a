//! Where results go. An ordinary file changes only at the end, so that a run that fails or is
//! interrupted leaves what was there before.

mod draft;
mod target;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use self::draft::Draft;
use self::target::Target;
use crate::input::Source;

pub enum Output {
    Stdout(io::Stdout),
    Stream(File, PathBuf),
    Replacing(Draft, PathBuf),
}

impl Output {
    pub fn open<'a>(
        path: Option<&Path>,
        sources: impl Iterator<Item = &'a Source>,
    ) -> Result<Output> {
        match path.filter(|&path| path != "-") {
            None => Ok(Output::Stdout(io::stdout())),
            Some(path) => {
                Output::open_file(path, sources).with_context(|| path.display().to_string())
            }
        }
    }

    fn open_file<'a>(path: &Path, mut sources: impl Iterator<Item = &'a Source>) -> Result<Output> {
        ensure!(
            !(path.is_file() && sources.any(|source| source.is_file(path))),
            "is also an input: choose another output"
        );
        Ok(match Target::of(path)? {
            Target::Stream(file) => Output::Stream(file, path.into()),
            Target::File(target) => Output::Replacing(Draft::new(target)?, path.into()),
        })
    }

    /// Whether a path is an ordinary file, or would become one.
    pub fn is_plain_file(path: &Path) -> bool {
        path != "-" && matches!(Target::of(path), Ok(Target::File(_)))
    }

    pub fn is_terminal(&self) -> bool {
        matches!(self, Output::Stdout(stdout) if stdout.is_terminal())
    }

    /// Writes `text`, and holds none of it back.
    pub fn write(&mut self, text: &[u8]) -> Result<()> {
        let (result, name) = match self {
            Output::Stdout(stdout) => {
                (stdout.write_all(text).and_then(|()| stdout.flush()), Path::new("standard output"))
            }
            Output::Stream(file, path) => (file.write_all(text), &**path),
            Output::Replacing(draft, path) => (draft.write(text), &**path),
        };
        result.with_context(|| name.display().to_string())
    }

    /// Puts a complete file in its place. Dropping the output instead discards it.
    pub fn commit(self) -> Result<()> {
        match self {
            Output::Replacing(draft, path) => {
                draft.commit().with_context(|| path.display().to_string())
            }
            Output::Stdout(_) | Output::Stream(..) => Ok(()),
        }
    }
}
