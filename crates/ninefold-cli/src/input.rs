//! Where puzzles come from: files, arguments and standard input, read as one stream.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Cursor, IsTerminal, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use ninefold::Puzzle;
use ninefold::text::{Options, Reader, Record};
use same_file::Handle;

/// One `INPUT` argument.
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
                (_, Some(text)) if resembles_puzzle(text) => {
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
    fn name(&self) -> String {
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

/// Records that follow each other in one source. A source with no puzzle has one block, of none.
pub struct Block {
    pub source: Arc<str>,
    pub records: Vec<Record>,
}

/// The records of all sources, in order.
pub struct Input {
    sources: std::vec::IntoIter<Source>,
    open: Option<Open>,
    bytes_read: Arc<AtomicU64>,
    handed_out: u64,
    options: Options,
}

struct Open {
    name: Arc<str>,
    reader: Reader<Counted>,
    supply: Supply,
    /// Records that were read but not yet handed out.
    surplus: VecDeque<Record>,
    has_records: bool,
    ended: bool,
}

/// Whether a read may have to wait.
enum Supply {
    AtHand,
    Stdin,
    #[cfg_attr(not(unix), expect(dead_code, reason = "only Unix can ask whether it is ready"))]
    Stream(Arc<File>),
}

struct Counted(Box<dyn Read + Send>, Arc<AtomicU64>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).inspect(|&count| _ = self.1.fetch_add(count as u64, Ordering::Relaxed))
    }
}

impl Input {
    /// The input of `sources`, which adds what it reads to `bytes_read`.
    pub fn new(sources: Vec<Source>, options: Options, bytes_read: Arc<AtomicU64>) -> Input {
        Input { sources: sources.into_iter(), open: None, bytes_read, handed_out: 0, options }
    }

    /// The next records: about `wanted`, or fewer if more would mean waiting for them.
    /// Counts all that it reads, ahead of what it hands out, in `records_read`.
    pub fn next_block(&mut self, wanted: usize, records_read: &AtomicU64) -> Result<Option<Block>> {
        loop {
            if let Some(open) = &mut self.open {
                let records = open.take(wanted).with_context(|| open.name.clone())?;
                self.handed_out += records.len() as u64;
                records_read.store(self.handed_out + open.surplus.len() as u64, Ordering::Relaxed);
                if !mem::replace(&mut open.has_records, true) || !records.is_empty() {
                    return Ok(Some(Block { source: open.name.clone(), records }));
                }
            }
            let Some(source) = self.sources.next() else { return Ok(None) };
            self.open = Some(self.start(source)?);
        }
    }

    fn start(&self, source: Source) -> Result<Open> {
        let name: Arc<str> = source.name().into();
        let (bytes, supply): (Box<dyn Read + Send>, _) = match source {
            Source::Stdin => (Box::new(io::stdin()), Supply::Stdin),
            Source::Typed(_, text) => (Box::new(Cursor::new(text)), Supply::AtHand),
            Source::File(path) => {
                let file = Arc::new(File::open(&path).with_context(|| name.clone())?);
                (
                    Box::new(file.clone()),
                    if path.is_file() { Supply::AtHand } else { Supply::Stream(file) },
                )
            }
        };
        let reader =
            Reader::with_options(Counted(bytes, self.bytes_read.clone()), self.options.clone());
        Ok(Open {
            name,
            reader,
            supply,
            surplus: VecDeque::new(),
            has_records: false,
            ended: false,
        })
    }
}

/// The puzzle of an input that should hold just one.
pub fn only_puzzle(sources: Vec<Source>, options: Options) -> Result<Puzzle> {
    let (mut input, mut records) = (Input::new(sources, options, Arc::default()), Vec::new());
    while let Some(block) = input.next_block(2, &AtomicU64::default())? {
        records.extend(block.records);
        ensure!(records.len() <= 1, "there is more than one puzzle in {}", block.source);
    }
    Ok(records.pop().context("there is no puzzle in the input")?.puzzle?)
}

impl Open {
    fn take(&mut self, wanted: usize) -> io::Result<Vec<Record>> {
        // One read brings at most about this many lines.
        const ONE_READ: usize = 1024;
        let mut records =
            Vec::with_capacity(if wanted >= ONE_READ { wanted + ONE_READ } else { 0 });
        records.extend(self.surplus.drain(..wanted.min(self.surplus.len())));
        while !self.ended && records.len() < wanted {
            // A writer that has sent this much is streaming, and is given a moment to send more.
            let patience = Duration::from_millis(u64::from(records.len() >= 256));
            if !records.is_empty() && !self.supply.is_ready(patience) {
                break;
            }
            self.ended = !self.reader.read_some(&mut records)?;
        }
        // A JSON document comes all at once, and must not be moved up after every block.
        if records.len() > wanted {
            self.surplus = records.split_off(wanted).into();
        }
        Ok(records)
    }
}

impl Supply {
    /// Whether a read would return within `patience`.
    #[cfg(unix)]
    fn is_ready(&self, patience: Duration) -> bool {
        use std::os::fd::AsFd;

        use rustix::event::{PollFd, PollFlags, poll};
        let stdin = io::stdin();
        let stream = match self {
            Supply::AtHand => return true,
            Supply::Stdin => stdin.as_fd(),
            Supply::Stream(file) => file.as_fd(),
        };
        let patience = patience.try_into().unwrap_or_default();
        poll(&mut [PollFd::new(&stream, PollFlags::IN)], Some(&patience)) == Ok(1)
    }

    #[cfg(not(unix))]
    fn is_ready(&self, _: Duration) -> bool {
        matches!(self, Supply::AtHand)
    }
}
