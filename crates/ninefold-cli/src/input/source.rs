//! One `INPUT` argument: a file, standard input, or a puzzle itself.

use std::ffi::OsString;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use ninefold::text::resembles_variant;
use same_file::Handle;

#[derive(Clone)]
pub enum Source {
    Stdin,
    File(PathBuf),
    /// A puzzle typed as the argument with this number.
    Typed(usize, String),
}

impl Source {
    /// Looks at every input before any is read, so that a mistyped name costs no work.
    pub fn resolve(inputs: &[OsString]) -> Result<Vec<Source>> {
        let resolve =
            |(input, number): (&OsString, usize)| match (fs::metadata(input), input.to_str()) {
                (_, Some("-")) => Ok(Source::Stdin),
                (Ok(metadata), _) if metadata.is_dir() => {
                    bail!("{}: is a folder, not a file", input.display())
                }
                (Ok(_), _) => Ok(Source::File(input.into())),
                (_, Some(text)) if resembles_puzzle(text) || resembles_variant(text) => {
                    Ok(Source::Typed(number, text.to_owned()))
                }
                (Err(error), _) => Err(error).context(input.display().to_string()),
            };
        if inputs.is_empty() {
            Ok(vec![Source::Stdin])
        } else {
            inputs.iter().zip(1..).map(resolve).collect()
        }
    }

    /// How messages name it.
    pub fn name(&self) -> String {
        match self {
            Source::Stdin => "<stdin>".to_owned(),
            Source::File(path) => path.display().to_string(),
            Source::Typed(number, _) => format!("<argument {number}>"),
        }
    }

    /// Whether it is the regular file at `path`, under any name.
    pub fn is_file(&self, path: &Path) -> bool {
        let handle = match self {
            Source::Stdin => Handle::stdin().ok(),
            // Opening a named pipe just to compare it would lose what its writer sends.
            Source::File(own) if own.is_file() => Handle::from_path(own).ok(),
            Source::File(_) | Source::Typed(..) => None,
        };
        handle.is_some() && handle == Handle::from_path(path).ok()
    }

    /// Whether someone may be typing it.
    pub fn is_terminal(&self) -> bool {
        matches!(self, Source::Stdin) && io::stdin().is_terminal()
    }

    /// Its length in bytes, if that is known.
    pub fn len(&self) -> Option<u64> {
        match self {
            Source::File(path) => {
                fs::metadata(path).ok().filter(|data| data.is_file()).map(|data| data.len())
            }
            Source::Stdin | Source::Typed(..) => None,
        }
    }
}

/// Whether an argument that names no file was meant as a puzzle, even a faulty one.
fn resembles_puzzle(text: &str) -> bool {
    let cells = text
        .chars()
        .filter(|symbol| matches!(symbol, '0'..='9' | '.' | '_' | '-' | '*' | 'x'))
        .count();
    let has_extension = text.rsplit_once('.').is_some_and(|(_, end)| {
        end.len() <= 4 && end.contains(|symbol: char| symbol.is_ascii_lowercase() && symbol != 'x')
    });
    match text.len() {
        ..16 => false,
        16..80 => 2 * cells > text.len() && !has_extension && !text.contains(['/', '\\']),
        _ => 5 * cells > text.len(),
    }
}
