//! Reading and writing puzzles.

mod bordered;
mod error;
mod line;
mod reader;

pub use bordered::{Border, write_bordered};
pub use error::ReadError;
pub use line::write_line;
pub(crate) use line::{parse_classic, symbol};
pub use reader::{MAX_LINE, Reader, Record};
