//! Remembering which classes have come up.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::{Canonical, EquivalenceError, canonical};
use crate::grid::AsPuzzle;
use crate::random::digest;

/// A class of equivalent puzzles, in 36 bytes. Two are equal just if their canonical forms are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Class([u32; 9]);

impl Class {
    /// The class of a grid up to 9×9.
    pub fn of(puzzle: &impl AsPuzzle) -> Result<Class, EquivalenceError> {
        canonical(puzzle).map(|it| it.class())
    }

    /// A number from 0 up to 1 that a seed draws for it, the same on every machine and in every release.
    /// Parting puzzles by this keeps each class together, however they are spread over files.
    pub fn lot(self, seed: u64) -> f64 {
        (self.fingerprint(seed) >> 11) as f64 / (1_u64 << 53) as f64
    }

    pub(crate) fn fingerprint(self, seed: u64) -> u64 {
        digest([seed].into_iter().chain(self.0.map(u64::from)))
    }
}

impl Canonical {
    /// Its class.
    pub fn class(&self) -> Class {
        let (shape, mut rows) = (self.grid.shape(), [0; 9]);
        for (row, values) in rows.iter_mut().zip(self.grid.values().chunks(shape.size())) {
            *row = values.iter().fold(0, |row, &value| 10 * row + u32::from(value));
        }
        // Nine decimal digits leave two bits of a word.
        rows[0] |= (shape.box_rows() as u32 - 1) << 30;
        rows[1] |= (shape.box_cols() as u32 - 1) << 30;
        Class(rows)
    }
}

/// A set of classes, each with a number in the order in which they came. One takes about 45 bytes.
#[derive(Clone, Debug, Default)]
pub struct Classes {
    list: Vec<Class>,
    numbers: HashTable<u32>,
}

impl Classes {
    /// The number of classes.
    pub fn len(&self) -> usize {
        self.list.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.list.is_empty()
    }

    /// The number of a class, which it gets now if it had none.
    pub fn number(&mut self, class: Class) -> usize {
        let Classes { list, numbers } = self;
        let hash = |class: &Class| FxBuildHasher.hash_one(class);
        let is_it = |&number: &u32| list[number as usize] == class;
        match numbers.entry(hash(&class), is_it, |&number| hash(&list[number as usize])) {
            Entry::Occupied(known) => *known.get() as usize,
            Entry::Vacant(free) => {
                free.insert(list.len().try_into().expect("memory runs out before numbers do"));
                list.push(class);
                list.len() - 1
            }
        }
    }

    /// Adds a class, and says whether it is new.
    pub fn insert(&mut self, class: Class) -> bool {
        self.len() == self.number(class)
    }
}

/// The places of the puzzles that are the first of their class, and equivalent to none of `against`.
pub fn dedupe<P: AsPuzzle>(puzzles: &[P], against: &[P]) -> Result<Vec<usize>, EquivalenceError> {
    let (mut seen, mut firsts) = (Classes::default(), Vec::new());
    for puzzle in against {
        seen.insert(Class::of(puzzle)?);
    }
    for (place, puzzle) in puzzles.iter().enumerate() {
        firsts.extend(seen.insert(Class::of(puzzle)?).then_some(place));
    }
    Ok(firsts)
}
