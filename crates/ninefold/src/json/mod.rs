//! The library's types as JSON, so that the command, Python and JavaScript agree on them.

mod requests;
mod results;
mod rules;

pub(crate) use results::Told;
