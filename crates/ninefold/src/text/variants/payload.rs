//! JSON that lz-string has packed, as the links of f-puzzles and SudokuMaker hold it.
//!
//! What comes out can be as long as the square of what goes in. The library that packs it has no
//! limit and does not say where a payload goes wrong, so [`inflate`] follows the codes itself.

use std::borrow::Cow;

use percent_encoding::{percent_decode, percent_decode_str};
use serde_json::Value;

use crate::text::ReadError;

/// The longest payload of a link, in characters.
pub const MAX_PAYLOAD: usize = 256 << 10;

/// The longest JSON of one puzzle from f-puzzles or SudokuMaker, in characters.
pub const MAX_UNPACKED: usize = 2 << 20;

/// What `{"` packs to.
const OPENING: &str = "N4Ig";

/// What SudokuPad puts before a payload: of f-puzzles, and of its own drawings.
const PUZZLE_TAGS: [&str; 3] = ["", "fpuzzles", "fpuz"];
const DRAWING_TAGS: [&str; 2] = ["scl", "ctc"];

const SLASH: u8 = 63;
/// Stands for `+` too, unless the payload has ended.
const SPACE: u8 = 64 + 62;

/// The payloads that are tried in search of lost slashes. One lost slash takes a handful.
const REPAIRS: usize = 256;

fn untagged<'a>(word: &'a str, tags: &[&str]) -> Option<&'a str> {
    tags.iter().filter_map(|tag| word.strip_prefix(tag)).find(|rest| rest.starts_with(OPENING))
}

pub(super) fn resembles(word: &str) -> bool {
    untagged(word, &PUZZLE_TAGS).or(untagged(word, &DRAWING_TAGS)).is_some()
}

/// The six bits of a character, in either editor's alphabet.
fn sextet(byte: u8) -> Option<u8> {
    Some(match byte {
        b'A'..=b'Z' => byte - b'A',
        b'a'..=b'z' => byte - b'a' + 26,
        b'0'..=b'9' => byte - b'0' + 52,
        b'+' => 62,
        b'/' | b'-' => SLASH,
        b' ' => SPACE,
        _ => return None,
    })
}

/// The sextets up to any padding or further parameter. A link within a link is escaped twice.
fn sextets(text: &str) -> Vec<u8> {
    let once = Cow::from(percent_decode_str(text));
    Cow::from(percent_decode(&once)).iter().copied().map_while(sextet).collect()
}

/// How far a payload goes on after its first word, of this length, where its `+` have become spaces.
pub(super) fn overhang(text: &str, word: usize) -> usize {
    let is_piece = |piece: &&str| {
        !piece.contains(OPENING) && !piece.starts_with("http") && !piece.starts_with('.')
    };
    let Some(rest) = text[word..].strip_prefix(' ') else { return 0 };
    let is_within = |it: char| it.is_ascii_alphanumeric() || " /-%=".contains(it);
    // Only as far as the next payload, so that a line of many is gone over once.
    let rest = &rest[..rest.find(OPENING).map_or(rest.len(), |place| place + OPENING.len())];
    let rest = &rest[..rest.find(|it| !is_within(it)).unwrap_or(rest.len())];
    let lengths = Vec::from_iter(rest.split(' ').take_while(is_piece).map(|it| it.len() + 1));
    let start = text[..word].find(OPENING).unwrap_or(0);
    let sextets = sextets(&text[start..word + lengths.iter().sum::<usize>()]);
    // Past a flaw nothing shows where it ends, as any code may then turn up.
    let end = decode(&sextets).map_or(sextets.len(), |(_, end)| end);
    lengths.iter().take(sextets[..end].iter().filter(|&&it| it == SPACE).count()).sum()
}

pub(super) fn unpack(word: &str) -> Result<Value, ReadError> {
    let payload = untagged(word, &PUZZLE_TAGS).ok_or(ReadError::Drawing)?;
    let mut sextets = sextets(payload);
    if sextets.len() > MAX_PAYLOAD {
        return Err(ReadError::PayloadTooLong);
    }
    let flaw = match decode(&sextets) {
        Ok((value, _)) => return Ok(value),
        Err(flaw) => flaw,
    };
    mend(&mut sextets, 0, flaw, &mut { REPAIRS }).ok_or(match flaw {
        Flaw::Cut => ReadError::PayloadCut,
        Flaw::At(_) | Flaw::NotJson { .. } => ReadError::PayloadDamaged,
        Flaw::TooLong => ReadError::UnpackedTooLong,
    })
}

#[derive(Clone, Copy)]
enum Flaw {
    Cut,
    /// The code that ends before this sextet cannot be there.
    At(usize),
    /// It ends before this sextet, and unpacks to so many characters that are not JSON.
    NotJson {
        end: usize,
        length: usize,
    },
    TooLong,
}

/// Servers make one slash of two in a path. The codes then go wrong soon after, so this doubles each
/// slash from there back to `first`, and goes on from the next flaw.
fn mend(sextets: &mut Vec<u8>, first: usize, flaw: Flaw, tries: &mut usize) -> Option<Value> {
    let end = match flaw {
        Flaw::At(end) | Flaw::NotJson { end, .. } => end,
        Flaw::Cut => sextets.len(),
        Flaw::TooLong => return None,
    };
    for place in (first..end).rev() {
        if !sextets[place..].starts_with(&[SLASH]) || sextets[place..].starts_with(&[SLASH; 3]) {
            continue;
        }
        *tries = tries.checked_sub(1)?;
        sextets.insert(place, SLASH);
        match decode(sextets) {
            Ok((value, _)) => return Some(value),
            Err(next) => {
                // To find that it is not JSON, it had to be parsed.
                if let Flaw::NotJson { length, .. } = next {
                    *tries = tries.saturating_sub(length >> 16);
                }
                if let Some(value) = mend(sextets, place, next, tries) {
                    return Some(value);
                }
            }
        }
        sextets.remove(place);
    }
    None
}

/// The JSON, and the number of sextets that it took.
fn decode(sextets: &[u8]) -> Result<(Value, usize), Flaw> {
    let (json, end) = inflate(sextets)?;
    let value = serde_json::from_str(&String::from_utf16_lossy(&json));
    Ok((value.map_err(|_| Flaw::NotJson { end, length: json.len() })?, end))
}

/// The text of a payload that ends where a word does, and the number of its sextets.
fn inflate(sextets: &[u8]) -> Result<(Vec<u16>, usize), Flaw> {
    let mut bits = Bits { sextets, used: 0, held: 0, count: 0 };
    let mut text = Vec::with_capacity(4 * sextets.len());
    // Codes 0 and 1 bring a new character of 8 or 16 bits, and 2 is the end. The rest are phrases,
    // which are stretches of the text so far. Each code makes one: the last phrase, one longer.
    let (mut phrases, mut last) = (vec![0..0; 3], None);
    loop {
        let start = text.len();
        // A code is just wide enough for the phrase that is about to be made.
        let codes = phrases.len() + usize::from(last.is_some());
        match (bits.read(codes.next_power_of_two().ilog2())?, last) {
            (code @ (0 | 1), _) => {
                text.push(bits.read(8 << code)? as u16);
                phrases.push(start..start + 1);
            }
            (2, _) => {
                // The packer may add a sextet of nothing.
                let end = bits.used + usize::from(sextets.get(bits.used) == Some(&0));
                let has_ended = matches!(sextets[end..], [] | [SPACE, ..] | [SLASH]);
                return if has_ended { Ok((text, end)) } else { Err(Flaw::At(end)) };
            }
            (code, _) if code < phrases.len() => text.extend_from_within(phrases[code].clone()),
            (code, Some(last)) if code == phrases.len() => {
                text.extend_from_within(last..start);
                text.push(text[last]);
            }
            _ => return Err(Flaw::At(bits.used)),
        }
        phrases.extend(last.replace(start).map(|last| last..start + 1));
        if text.len() > MAX_UNPACKED {
            return Err(Flaw::TooLong);
        }
    }
}

/// The bits of each sextet from its highest, which make numbers from their lowest.
struct Bits<'a> {
    sextets: &'a [u8],
    used: usize,
    held: u64,
    count: u32,
}

impl Bits<'_> {
    fn read(&mut self, width: u32) -> Result<usize, Flaw> {
        while self.count < width {
            let sextet = self.sextets.get(self.used).ok_or(Flaw::Cut)?;
            self.held |= u64::from(sextet.reverse_bits() >> 2) << self.count;
            (self.used, self.count) = (self.used + 1, self.count + 6);
        }
        let number = self.held & ((1 << width) - 1);
        (self.held, self.count) = (self.held >> width, self.count - width);
        Ok(number as usize)
    }
}

/// The payload for some JSON, fit for the path of a link. None if it could not be read again.
pub(super) fn pack(json: &str) -> Option<String> {
    let payload = lz_str::compress_to_base64(json);
    let fits = json.len() <= MAX_UNPACKED && payload.len() <= MAX_PAYLOAD;
    fits.then(|| payload.trim_end_matches('=').replace("//", "/%2F").replace("%2F/", "%2F%2F"))
}
