//! JSON values, parsed one level at a time. Each stays a slice of the text, which gives its line.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserializer as _, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;
use serde_json::value::RawValue;

/// The text of one value.
#[derive(Clone, Copy)]
pub(super) struct Value<'a>(pub &'a str);

pub(super) type Member<'a> = (Cow<'a, str>, Value<'a>);

impl<'a> Value<'a> {
    /// The values that follow each other in a text.
    pub fn all(text: &'a str) -> serde_json::Result<Vec<Value<'a>>> {
        let values = Deserializer::from_str(text).into_iter::<&RawValue>();
        values.map(|value| Ok(Value(value?.get()))).collect()
    }

    pub fn is_list(self) -> bool {
        self.0.starts_with('[')
    }

    pub fn is_object(self) -> bool {
        self.0.starts_with('{')
    }

    pub fn is_scalar(self) -> bool {
        !self.is_list() && !self.is_object()
    }

    /// The text of a string, a number or `null`. A list or an object has none.
    pub fn text(self) -> Cow<'a, str> {
        match self.0.as_bytes() {
            [b'[' | b'{', ..] => "".into(),
            [b'"', inner @ .., _] if !inner.contains(&b'\\') => self.0[1..=inner.len()].into(),
            [b'"', ..] => serde_json::from_str::<String>(self.0).unwrap_or_default().into(),
            _ => self.0.into(),
        }
    }

    /// The items of a list, up to any fault in it. Anything else has none.
    pub fn items(self) -> Vec<Value<'a>> {
        let mut items = Vec::new();
        if self.is_list() {
            let _ = Deserializer::from_str(self.0).deserialize_seq(Gather(&mut items));
        }
        items
    }

    /// The members of an object, in order.
    pub fn members(self) -> Vec<Member<'a>> {
        let mut pairs = Vec::new();
        if self.is_object() {
            let _ = Deserializer::from_str(self.0).deserialize_map(Gather(&mut pairs));
        }
        pairs.as_chunks().0.iter().map(|&[key, value]| (key.text(), value)).collect()
    }
}

/// Takes the items of a list, or the keys and values of an object in turn.
struct Gather<'a, 'b>(&'b mut Vec<Value<'a>>);

impl<'a> Visitor<'a> for Gather<'a, '_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'a>>(self, mut items: A) -> Result<(), A::Error> {
        while let Some(item) = items.next_element::<&RawValue>()? {
            self.0.push(Value(item.get()));
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'a>>(self, mut members: A) -> Result<(), A::Error> {
        while let Some((key, value)) = members.next_entry::<&RawValue, &RawValue>()? {
            self.0.extend([Value(key.get()), Value(value.get())]);
        }
        Ok(())
    }
}
