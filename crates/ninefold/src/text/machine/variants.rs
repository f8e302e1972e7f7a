//! The two states in which a variant goes on over several lines.

use super::{Line, Machine, State};
use crate::text::ReadError;
use crate::text::rows::Rows;
use crate::text::variants::{Ruled, Script};

impl Machine {
    /// Takes the first line of rules, which are for the last grid of these rows.
    pub(super) fn open_rules(&mut self, rows: Rows, line: Line<'_>) -> State {
        let (number, start) = match rows.end_in_variant(&mut self.out) {
            Some((number, grid)) => (number, grid.built),
            None => (line.number, Err(ReadError::StrayRules)),
        };
        let mut ruled = Box::new(Ruled::new(number, start));
        ruled.push(line.text);
        self.out.in_list = false;
        State::Ruled(ruled)
    }

    pub(super) fn in_rules(&mut self, mut ruled: Box<Ruled>, line: Line<'_>) -> State {
        // Here even a damaged rule is one, and must not pass for prose.
        if line.text.trim_start().starts_with('~') && line.text.contains(char::is_alphanumeric) {
            ruled.push(line.text);
            return State::Ruled(ruled);
        }
        let state = self.end(State::Ruled(ruled));
        self.step(state, line)
    }

    pub(super) fn in_script(&mut self, mut script: Box<Script>, line: Line<'_>) -> State {
        if script.takes(line.text) {
            return State::Script(script);
        }
        let state = self.end(State::Script(script));
        self.step(state, line)
    }
}
