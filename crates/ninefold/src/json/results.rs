//! The one form in which grades, steps, hints and events leave Rust. `docs/json.md` lists the fields.

use serde::ser::{Serialize, SerializeMap, Serializer};

use crate::grid::{Cell, Digit, DigitSet, House};
use crate::logic::{
    Band, Candidate, Cause, Chain, Grade, Hint, Link, Mistake, Node, Rating, Step, Technique,
    TechniqueSet,
};
use crate::trace::{Event, Player};

/// Serializes a type as some other value.
macro_rules! value {
    ($type:ty, |$it:ident| $value:expr) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let $it = self;
                $value.serialize(out)
            }
        }
    };
}

/// Serializes a type as an object with these fields.
macro_rules! object {
    ($type:ty, |$it:ident| { $($key:literal: $value:expr),* $(,)? }) => {
        impl Serialize for $type {
            fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
                let ($it, mut map) = (self, out.serialize_map(None)?);
                $(map.serialize_entry($key, &$value)?;)*
                map.end()
            }
        }
    };
}

value!(Rating, |it| f64::from(*it));
value!(Band, |it| it.name());
value!(Technique, |it| it.name());
value!(TechniqueSet, |it| Vec::from_iter(it.iter()));
value!(Digit, |it| it.get());
value!(DigitSet, |it| Vec::from_iter(it.iter()));

object!(Cell, |it| { "row": it.row, "col": it.col });
object!(Candidate, |it| { "row": it.cell.row, "col": it.cell.col, "digit": it.digit });
object!(House, |it| { "kind": it.kind(), "index": it.index() });
object!(Link, |it| { "from": it.from, "to": it.to });
object!(Chain, |it| { "nodes": it.nodes(), "links": it.links() });

object!(Node, |it| {
    "row": it.candidate().cell.row,
    "col": it.candidate().cell.col,
    "digit": it.candidate().digit,
    "holds": it.is_true(),
    "cause": match it.cause() {
        Cause::Assumed => "assumed",
        Cause::Cell => "cell",
        Cause::House(house) => house.kind(),
        Cause::Step(_) => "step",
    },
    "step": if let Cause::Step(step) = it.cause() { Some(step) } else { None },
});

object!(Step, |it| {
    "technique": it.technique(),
    "title": it.technique().title(),
    "rating": it.rating(),
    "text": it.to_string(),
    "houses": it.houses(),
    "cells": it.cells(),
    "digits": it.digits(),
    "placements": it.placement().as_slice(),
    "eliminations": it.eliminations(),
    "chains": it.chains(),
});

object!(Grade, |it| {
    "rating": it.rating,
    "pearl": it.pearl,
    "diamond": it.diamond,
    "band": it.band(),
    "hardest": it.hardest,
    "techniques": it.techniques,
});

object!(Mistake, |it| {
    "row": it.cell.row,
    "col": it.cell.col,
    "played": it.played,
    "right": it.right,
});

object!(Hint, |it| {
    "kind": match it {
        Hint::Step { .. } => "step",
        Hint::Mistakes(_) => "mistakes",
        Hint::Solved => "solved",
    },
    "text": it.to_string(),
    "step": it.step(),
    "stale": if let Hint::Step { stale, .. } = it { &stale[..] } else { &[] },
    "candidates": match it {
        Hint::Step { position, .. } => position.candidates.sets(),
        _ => &[],
    },
    "mistakes": if let Hint::Mistakes(mistakes) = it { &mistakes[..] } else { &[] },
});

object!(Player, |it| {
    "step": it.step(),
    "event": it.event(),
    "text": it.sentence(),
    "values": it.grid().values(),
    "depth": it.depth(),
    "placements": it.placements(),
    "backtracks": it.backtracks(),
    "line": it.line(),
    "ended": it.has_ended(),
});

impl Serialize for Event {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("action", self.action())?;
        if let Some((Cell { row, col }, digit, depth)) = self.target() {
            for (key, value) in
                [("row", row), ("col", col), ("digit", digit.get().into()), ("depth", depth)]
            {
                map.serialize_entry(key, &value)?;
            }
        }
        if let Event::Reject { clash: Some((cell, house)), .. } = self {
            map.serialize_entry("clash", cell)?;
            map.serialize_entry("house", house)?;
        } else if let Event::Forbid { rule, .. } = self {
            map.serialize_entry("rule", rule)?;
        }
        map.end()
    }
}
