//! Where results go. A file is written beside its final name and moved there at the end, so that a
//! run that fails or is interrupted leaves what was there before.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process;

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::input::Source;

/// What a shell reports for a command that Ctrl-C ended.
pub const INTERRUPTED: i32 = 130;

pub enum Output {
    Stdout(io::Stdout),
    /// A device or a pipe, which cannot be replaced.
    Stream(File, PathBuf),
    Replacing(NamedTempFile, PathBuf),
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
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Output::Stream(File::options().write(true).open(path)?, path.into()));
        }
        ensure!(
            !sources.any(|source| source.is_file(path)),
            "is also an input: choose another output"
        );
        // Replace the file that a link points to, and leave the link.
        let target = match existing {
            Some(_) => {
                File::options().write(true).open(path).and_then(|_| fs::canonicalize(path))?
            }
            None => std::path::absolute(path)?,
        };
        let folder = target.parent().unwrap_or(&target);
        let draft = tempfile::Builder::new()
            .prefix(".ninefold-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        let litter = draft.path().to_owned();
        // This fails where the signals are meant to be ignored, as under `nohup`.
        let _ = ctrlc::try_set_handler(move || {
            let _ = fs::remove_file(&litter);
            process::exit(INTERRUPTED);
        });
        Ok(Output::Replacing(draft, target))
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
            Output::Replacing(draft, path) => (draft.as_file().write_all(text), &**path),
        };
        result.with_context(|| name.display().to_string())
    }

    /// Puts a complete file in its place. Dropping the output instead discards it.
    pub fn commit(self) -> Result<()> {
        if let Output::Replacing(draft, path) = self {
            draft
                .persist(&path)
                .map_err(|failed| failed.error)
                .with_context(|| path.display().to_string())?;
        }
        Ok(())
    }
}
