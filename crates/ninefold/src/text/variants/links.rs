//! Links that carry a variant, in their path, their query or their fragment.

use percent_encoding::percent_decode_str;

use super::{Form, payload};

/// The part of a link that is a variant. The host does not matter, as the editors have mirrors.
pub(super) fn content(link: &str) -> Option<String> {
    // A payload has slashes of its own, so it runs to the end.
    if let Some(place) = link.find("N4Ig") {
        let start = link[..place].trim_end_matches(|it: char| it.is_ascii_lowercase()).len();
        let start = if payload::resembles(&link[start..]) { start } else { place };
        return Some(link[start..].to_owned());
    }
    let value = |part: &str| {
        let text = percent_decode_str(&part.replace('+', " ")).decode_utf8_lossy().into_owned();
        let is_variant = !text.contains('/') || super::iss::resembles(&text);
        (is_variant && Form::of(&text).is_some_and(|form| form != Form::Link)).then_some(text)
    };
    let mut parts = link.split(['/', '?', '&', '#']);
    parts.find_map(|part| value(part).or_else(|| value(part.split_once('=')?.1)))
}
