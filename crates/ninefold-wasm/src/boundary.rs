//! What crosses to and from JavaScript.

use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

use ninefold::generate::MinimizeError;
use ninefold::text::{ReadError, Symbols, write_line};
use ninefold::{AsPuzzle, Puzzle, RateError, SolveError, Solver, Stopped, Verdict};
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::JsValue;

/// An error, which JavaScript turns into a `NinefoldError`.
pub struct Fault {
    pub verdict: Option<Verdict>,
    pub message: String,
}

pub type Result<T> = std::result::Result<T, Fault>;

impl Fault {
    /// A fault in the call, not in a puzzle.
    pub fn usage(error: impl Display) -> Fault {
        Fault { verdict: None, message: error.to_string() }
    }

    fn judged(verdict: Verdict, error: impl Display) -> Fault {
        Fault { verdict: Some(verdict), ..Fault::usage(error) }
    }
}

impl From<Fault> for JsValue {
    fn from(Fault { verdict, message }: Fault) -> JsValue {
        json(&(verdict.map(Verdict::name), message)).into()
    }
}

impl From<ReadError> for Fault {
    fn from(error: ReadError) -> Fault {
        Fault::judged(Verdict::Unreadable, error)
    }
}

impl From<SolveError> for Fault {
    fn from(error: SolveError) -> Fault {
        Fault::judged(error.verdict(), error)
    }
}

impl From<Stopped> for Fault {
    fn from(why: Stopped) -> Fault {
        SolveError::from(why).into()
    }
}

impl From<RateError> for Fault {
    fn from(error: RateError) -> Fault {
        Fault::judged(error.verdict(), error)
    }
}

impl From<MinimizeError> for Fault {
    fn from(error: MinimizeError) -> Fault {
        Fault::judged(error.verdict(), error)
    }
}

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("these types always serialize")
}

pub fn options<T: DeserializeOwned>(json: &str) -> Result<T> {
    // The place in some JSON that the caller never saw would only mislead.
    let error = |error: serde_json::Error| {
        Fault::usage(error.to_string().split(" at line ").next().unwrap_or_default())
    };
    serde_json::from_str(json).map_err(error)
}

/// Parses a name, if one is given.
pub fn named<T: FromStr<Err: Display>>(name: Option<impl AsRef<str>>) -> Result<Option<T>> {
    name.map(|name| name.as_ref().parse().map_err(Fault::usage)).transpose()
}

pub fn parse(text: &str) -> Result<(Puzzle, Symbols)> {
    Ok(ninefold::text::parse(text.as_bytes())?)
}

pub fn line(puzzle: &impl AsPuzzle, symbols: Symbols) -> String {
    let mut line = Vec::with_capacity(81);
    write_line(&mut line, puzzle.as_puzzle(), symbols);
    String::from_utf8(line).expect("a line is ASCII")
}

/// A solver with a timeout in seconds, if there is one.
pub fn solver(timeout: Option<f64>) -> Result<Solver> {
    match timeout.map(Duration::try_from_secs_f64) {
        None => Ok(Solver::new()),
        Some(Ok(timeout)) if !timeout.is_zero() => Ok(Solver::new().timeout(timeout)),
        Some(_) => Err(Fault::usage("the timeout must be a number of seconds above 0")),
    }
}
