//! A rule as JSON: `{"rule": "killer", "value": 3, "cells": [{"row": 0, "col": 0}, …]}`.

use serde::de::{Deserialize, Deserializer, Error};
use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::grid::rules::{Rule, Values};
use crate::text::rule_of_json;

/// Its `value` is a number, a list of them, or a string of symbols. What it lacks is left out.
impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        let prefix = if self.is_custom() { "custom-" } else { "" };
        map.serialize_entry("rule", &format_args!("{prefix}{}", self.name()))?;
        match (self.kind().values, self.values()) {
            (_, []) => {}
            (Values::Symbols, _) => map.serialize_entry("value", &self.value_text().to_string())?,
            (Values::List, values) => map.serialize_entry("value", values)?,
            (_, [value, ..]) => map.serialize_entry("value", value)?,
        }
        if !self.cells().is_empty() {
            map.serialize_entry("cells", self.cells())?;
        }
        map.end()
    }
}

/// Such an object, whose cells may also be strings such as `"r1c1"`; or the rule's notation.
impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(input: D) -> Result<Rule, D::Error> {
        rule_of_json(&Value::deserialize(input)?).map_err(Error::custom)
    }
}
