//! Any error of the library, for a caller who wants just one type.

use std::fmt::Display;

use crate::generate::MinimizeError;
use crate::grid::{GridError, ShapeError};
use crate::logic::RateError;
use crate::solve::{SolveError, Stopped, Verdict};
use crate::text::ReadError;

/// An error as a message, with the verdict if it is about a puzzle. The Python and JavaScript packages
/// raise these.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    /// What is wrong with the puzzle; none if the fault is in the call.
    pub verdict: Option<Verdict>,
    /// The cause.
    pub message: String,
}

impl Fault {
    /// A fault in the call.
    pub fn usage(cause: impl Display) -> Fault {
        Fault { verdict: None, message: cause.to_string() }
    }

    /// A fault in a puzzle.
    pub fn judged(verdict: Verdict, cause: impl Display) -> Fault {
        Fault { verdict: Some(verdict), ..Fault::usage(cause) }
    }

    /// The same fault, with its place in front of its message.
    pub fn at(self, place: impl Display) -> Fault {
        Fault { message: format!("{place}: {}", self.message), ..self }
    }
}

macro_rules! judged {
    ($($error:ty => $verdict:expr,)*) => {$(
        impl From<$error> for Fault {
            fn from(error: $error) -> Fault {
                let verdict: fn(&$error) -> Verdict = $verdict;
                Fault::judged(verdict(&error), error)
            }
        }
    )*};
}

judged! {
    ReadError => |_| Verdict::Unreadable,
    GridError => |_| Verdict::Unreadable,
    ShapeError => |_| Verdict::Unreadable,
    Stopped => |_| Verdict::Unknown,
    SolveError => SolveError::verdict,
    RateError => RateError::verdict,
    MinimizeError => MinimizeError::verdict,
}

/// A fault in options that came as JSON. The caller never saw that text, so its places are left out.
impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Fault {
        let place = format!(" at line {} column {}", error.line(), error.column());
        Fault::usage(error.to_string().trim_end_matches(&place))
    }
}
