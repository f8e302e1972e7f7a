//! Where puzzles come from: files, arguments and standard input, read as one stream.

mod source;

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Cursor, Read};
use std::mem;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ninefold::text::{Options, Original, Reader, Record};
pub use source::Source;

/// How much has been read, which runs ahead of what is handed out.
#[derive(Default)]
pub struct Tally {
    pub bytes: AtomicU64,
    pub records: AtomicU64,
}

/// Records that follow each other in one source. A source with no puzzle has one block, of none.
pub struct Block {
    pub source: Arc<str>,
    pub records: Vec<Record>,
    /// One for each record, if the input keeps them.
    pub originals: Vec<Option<Original>>,
}

/// The records of all sources, in order.
pub struct Input {
    sources: std::vec::IntoIter<Source>,
    open: Option<Open>,
    tally: Arc<Tally>,
    handed_out: u64,
    options: Options,
    pub keeps_originals: bool,
}

struct Open {
    name: Arc<str>,
    reader: Reader<Counted>,
    supply: Supply,
    /// Records that were read but not yet handed out.
    surplus: VecDeque<Record>,
    /// Those of the same records, if they are kept.
    originals: Option<VecDeque<Option<Original>>>,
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

struct Counted(Box<dyn Read + Send>, Arc<Tally>);

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0
            .read(buffer)
            .inspect(|&count| _ = self.1.bytes.fetch_add(count as u64, Ordering::Relaxed))
    }
}

impl Input {
    pub fn new(sources: Vec<Source>, options: Options, tally: Arc<Tally>) -> Input {
        Input {
            sources: sources.into_iter(),
            open: None,
            tally,
            handed_out: 0,
            options,
            keeps_originals: false,
        }
    }

    /// The next records: about `wanted`, or fewer if more would mean waiting for them.
    /// After an error there are none.
    pub fn next_block(&mut self, wanted: usize) -> Result<Option<Block>> {
        self.read_block(wanted).inspect_err(|_| (self.sources, self.open) = Default::default())
    }

    fn read_block(&mut self, wanted: usize) -> Result<Option<Block>> {
        loop {
            if let Some(open) = &mut self.open {
                let records = open.take(wanted).with_context(|| open.name.clone())?;
                self.handed_out += records.len() as u64;
                self.tally
                    .records
                    .store(self.handed_out + open.surplus.len() as u64, Ordering::Relaxed);
                if !mem::replace(&mut open.has_records, true) || !records.is_empty() {
                    let originals = open
                        .originals
                        .iter_mut()
                        .flat_map(|it| it.drain(..records.len()))
                        .collect();
                    return Ok(Some(Block { source: open.name.clone(), records, originals }));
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
        let reader = Reader::with_options(Counted(bytes, self.tally.clone()), self.options.clone());
        Ok(Open {
            name,
            reader,
            supply,
            surplus: VecDeque::new(),
            originals: self.keeps_originals.then(VecDeque::new),
            has_records: false,
            ended: false,
        })
    }
}

/// The record of an input that should hold just one.
pub fn only_record(sources: Vec<Source>, options: Options) -> Result<Record> {
    let (mut input, mut records) = (Input::new(sources, options, Arc::default()), Vec::new());
    while let Some(block) = input.next_block(2)? {
        records.extend(block.records);
        ensure!(records.len() <= 1, "there is more than one puzzle in {}", block.source);
    }
    records.pop().context("there is no puzzle in the input")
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
            self.ended = !match &mut self.originals {
                Some(kept) => {
                    let mut originals = Vec::new();
                    self.reader
                        .read_with_originals(&mut records, &mut originals)
                        .inspect(|_| kept.extend(originals))?
                }
                None => self.reader.read_some(&mut records)?,
            };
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
