//! Reading and writing puzzles.
//!
//! A [`Reader`] takes puzzles in whatever form they come, with no format to name:
//!
//! ```
//! use ninefold::text::Reader;
//!
//! let text = "id,puzzle\n7,3..1.1....1.2..3\n8,3..1.1....1.2..\n";
//! let records: Vec<_> = Reader::new(text.as_bytes()).collect::<Result<_, _>>()?;
//! assert!(records[0].puzzle.is_ok());
//! assert_eq!((records[1].line, records[1].puzzle.is_ok()), (3, false));
//! # Ok::<(), std::io::Error>(())
//! ```

mod build;
mod document;
mod error;
mod fields;
mod json;
mod lines;
mod margins;
mod options;
mod reader;
mod rows;
mod scan;
mod write;
mod xml;

#[doc(hidden)]
pub use build::parse_classic;
pub use document::{MAX_DOCUMENT, MAX_NESTING};
pub use error::ReadError;
pub use options::{Column, Options, Symbols, UnknownSymbols};
pub use reader::{MAX_LINE, Reader, Record, parse};
pub(crate) use write::symbol;
pub use write::{Border, write_bordered, write_grid, write_line};
