//! The phrases that explanations are made of.

use crate::position::{Cells, Mark, Marks, house};

/// The part of an explanation that is still to be read.
#[derive(Clone, Copy)]
pub struct Words<'a> {
    rest: &'a str,
    context: &'a str,
}

/// What fills the gaps of a phrase, by kind and in order.
#[derive(Default)]
pub struct Gaps {
    pub cells: Vec<Cells>,
    pub digits: Vec<Vec<usize>>,
    pub houses: Vec<Cells>,
}

impl Gaps {
    /// The first cell with the first digit.
    pub fn mark(&self) -> Mark {
        (self.cells[0][0], self.digits[0][0])
    }
}

impl<'a> Words<'a> {
    pub fn new(rest: &'a str, context: &'a str) -> Words<'a> {
        Words { rest, context }
    }

    pub fn is_done(&self) -> bool {
        self.rest.is_empty()
    }

    #[track_caller]
    pub fn check(&self, holds: bool, fault: &str) {
        assert!(holds, "{fault}, just before {:.60?}\n{}", self.rest, self.context);
    }

    pub fn skip_past(&mut self, text: &str) {
        self.rest = self.rest.split_once(text).unwrap().1;
    }

    /// Reads a phrase if it comes next. In it `{c}`, `{d}` and `{h}` stand for a cell, a digit and a
    /// house, `{c&}` and `{d&}` for lists with "and", and `{c|}` and `{d|}` for lists with "or".
    pub fn read(&mut self, phrase: &str) -> Option<Gaps> {
        let (mut ahead, mut gaps) = (*self, Gaps::default());
        for (index, part) in phrase.split(['{', '}']).enumerate() {
            let joint = part.get(1..).and_then(|it| ["&", "|"].iter().position(|&own| own == it));
            let joint = joint.map(|it| [" and ", " or "][it]);
            match part.chars().next() {
                _ if index % 2 == 0 => ahead.literal(part)?,
                Some('c') => gaps.cells.push(ahead.list(joint, Words::cell)?),
                Some('d') => gaps.digits.push(ahead.list(joint, Words::digit)?),
                _ => gaps.houses.push(ahead.house()?),
            }
        }
        *self = ahead;
        Some(gaps)
    }

    #[track_caller]
    pub fn expect(&mut self, phrase: &str) -> Gaps {
        let gaps = self.read(phrase);
        self.check(gaps.is_some(), &format!("expected {phrase:?}"));
        gaps.unwrap()
    }

    /// "3 and 7 from r1c2 and r1c3; 7 from r1c9".
    pub fn marks(&mut self) -> Marks {
        let mut marks = Marks::new();
        loop {
            let gaps = self.expect("{d&} from {c&}");
            marks.extend(crate::position::product(&gaps.cells[0], &gaps.digits[0]));
            if self.literal("; ").is_none() {
                return marks;
            }
        }
    }

    /// "3 in r1c2, 7 in r1c2 or 7 in r1c9", with `joint` before the last.
    pub fn placings(&mut self, joint: &str) -> Marks {
        Marks::from_iter(
            self.list(Some(joint), |words| Some(words.read("{d} in {c}")?.mark())).unwrap(),
        )
    }

    fn literal(&mut self, text: &str) -> Option<()> {
        self.rest = self.rest.strip_prefix(text)?;
        Some(())
    }

    fn digit(&mut self) -> Option<usize> {
        let digit = self.rest.get(..1)?.parse().ok()?;
        self.rest = &self.rest[1..];
        Some(digit)
    }

    fn cell(&mut self) -> Option<usize> {
        let row = self.literal("r").and_then(|()| self.digit())?;
        Some(9 * row + self.literal("c").and_then(|()| self.digit())? - 10)
    }

    fn house(&mut self) -> Option<Cells> {
        let kind = ["row ", "column ", "box "].iter().position(|it| self.literal(it).is_some())?;
        Some(house(kind, self.digit()? - 1))
    }

    /// One item, or several if they end with `joint` and a last one.
    fn list<T>(&mut self, joint: Option<&str>, item: fn(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        let mut items = vec![item(self)?];
        let after = |words: &mut Self, joint: &str| {
            let mut ahead = *words;
            let found = ahead.literal(joint).and_then(|()| item(&mut ahead))?;
            *words = ahead;
            Some(found)
        };
        let mut ahead = *self;
        let middle = Vec::from_iter(std::iter::from_fn(|| after(&mut ahead, ", ")));
        if let Some(last) = joint.and_then(|joint| after(&mut ahead, joint)) {
            items.extend(middle.into_iter().chain([last]));
            *self = ahead;
        }
        Some(items)
    }
}
