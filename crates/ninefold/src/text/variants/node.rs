//! A value in another program's JSON, where anything may be absent, and nothing of the wrong type passes.

use serde_json::Value;

use super::excerpt;
use crate::text::ReadError;

/// A whole number, which may be written as a string, or as `5.0`.
pub(super) fn whole(value: &Value) -> Option<i64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}

#[derive(Clone, Copy)]
pub(super) struct Node<'a> {
    pub value: &'a Value,
    /// The program, and the key that it stands under, for messages.
    program: &'static str,
    key: &'a str,
}

impl<'a> Node<'a> {
    pub fn root(program: &'static str, value: &'a Value) -> Node<'a> {
        Node { value, program, key: "puzzle" }
    }

    pub fn get(self, key: &'a str) -> Node<'a> {
        Node { value: &self.value[key], key, ..self }
    }

    /// The error for a value that is not what is `wanted`.
    pub fn flaw(self, wanted: &str) -> ReadError {
        let (key, value) = (excerpt(self.key), excerpt(&self.value.to_string()));
        ReadError::Syntax(self.program, format!("{value} under {key:?} is not {wanted}"))
    }

    /// Whether it says nothing: it is absent, `false` or empty.
    pub fn is_void(self) -> bool {
        match self.value {
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.trim().is_empty(),
            Value::Array(items) => items.is_empty(),
            _ => false,
        }
    }

    pub fn is_on(self) -> Result<bool, ReadError> {
        match self.value {
            Value::Bool(true) => Ok(true),
            // As it comes from an object that is not quite JSON, such as Python prints.
            Value::String(text) if text.eq_ignore_ascii_case("true") => Ok(true),
            _ if self.is_void() => Ok(false),
            _ => Err(self.flaw("true or false")),
        }
    }

    pub fn text(self) -> &'a str {
        self.value.as_str().unwrap_or_default().trim()
    }

    pub fn as_number(self) -> Option<i64> {
        whole(self.value)
    }

    pub fn number(self) -> Result<i64, ReadError> {
        self.as_number().ok_or_else(|| self.flaw("a whole number"))
    }

    pub fn optional(self) -> Result<Option<i64>, ReadError> {
        if self.is_void() { Ok(None) } else { self.number().map(Some) }
    }

    pub fn index(self) -> Result<usize, ReadError> {
        let index = self.as_number().and_then(|number| u32::try_from(number).ok());
        index.map(|index| index as usize).ok_or_else(|| self.flaw("a number from 0"))
    }

    pub fn items(self) -> Result<Vec<Node<'a>>, ReadError> {
        match self.value {
            Value::Array(items) => Ok(items.iter().map(|value| Node { value, ..self }).collect()),
            _ if self.is_void() => Ok(Vec::new()),
            _ => Err(self.flaw("a list")),
        }
    }

    /// The items, which must all be objects.
    pub fn objects(self) -> Result<Vec<Node<'a>>, ReadError> {
        self.each(|it| if it.value.is_object() { Ok(it) } else { Err(it.flaw("an object")) })
    }

    pub fn each<T>(
        self,
        read: impl Fn(Node<'a>) -> Result<T, ReadError>,
    ) -> Result<Vec<T>, ReadError> {
        self.items()?.into_iter().map(read).collect()
    }

    /// Its members that say something.
    pub fn members(self) -> impl Iterator<Item = (&'a str, Node<'a>)> {
        let keys = self.value.as_object().into_iter().flat_map(|members| members.keys());
        keys.map(move |key| (key.as_str(), self.get(key))).filter(|(_, it)| !it.is_void())
    }
}
