//! Lists and dictionaries as programs print them, written again as JSON with the same lines.
//!
//! Python has other quotes and `None`, NumPy has no commas and wraps its rows, and source code has
//! trailing commas and calls such as `array(…, dtype=uint8)`.

/// The length of the string that `text` starts within, up to its closing `quote` on the same line.
pub(super) fn string_length(text: &[u8], quote: u8) -> Option<usize> {
    let mut length = 0;
    loop {
        length += memchr::memchr3(quote, b'\\', b'\n', text.get(length..)?)?;
        match text[length] {
            b'\\' => length += 2,
            byte => return (byte == quote).then_some(length),
        }
    }
}

/// The JSON for `text`, as far as it goes. There is none if something that may be a puzzle stands
/// outside the brackets.
pub(super) fn to_json(mut text: &str) -> Option<String> {
    let mut json = String::with_capacity(text.len() + text.len() / 2);
    // For each open bracket, what closes it in the JSON. The brackets of a call are left out.
    let (mut open, mut needs_comma) = (Vec::new(), false);
    while let Some(symbol) = text.chars().next() {
        let mut length = symbol.len_utf8();
        if open.len() > super::MAX_NESTING {
            return None;
        }
        let is_inside = open.iter().any(|close: &&str| !close.is_empty());
        let mut begin_value = |json: &mut String| {
            json.extend((std::mem::replace(&mut needs_comma, true) && is_inside).then_some(','));
        };
        match symbol {
            '\n' => json.push('\n'),
            _ if symbol.is_whitespace() || symbol == ',' || symbol == ';' => {}
            '/' if text.starts_with("//") => length = text.find('\n').unwrap_or(text.len()),
            '#' => length = text.find('\n').unwrap_or(text.len()),
            '[' | '(' | '{' => {
                begin_value(&mut json);
                json.push(if symbol == '{' { '{' } else { '[' });
                open.push(if symbol == '{' { "}" } else { "]" });
                needs_comma = false;
            }
            ']' | ')' | '}' => {
                json.push_str(open.pop().unwrap_or_default());
                needs_comma = true;
            }
            ':' => {
                json.push(':');
                needs_comma = false;
            }
            '"' | '\'' => {
                // What is cut short stays so, for the JSON reader to report.
                let Some(inner) = string_length(&text.as_bytes()[1..], symbol as u8) else {
                    return Some(json + if is_inside && needs_comma { ",\"" } else { "\"" });
                };
                if !is_inside {
                    return None;
                }
                begin_value(&mut json);
                push_string(&mut json, &text[1..=inner].replace("\\n", "\n"));
                length = inner + 2;
            }
            _ => {
                let ends = |symbol: char| symbol.is_whitespace() || ",;:[](){}\"'".contains(symbol);
                length = text.find(ends).unwrap_or(text.len());
                let word = &text[..length];
                match text[length..].chars().next() {
                    Some('(') if !word.contains('=') => {
                        open.push("");
                        length += 1;
                    }
                    // A prefix, as in `b'…'`; or an argument such as `dtype='<U81'` or `shape=(2, 81)`.
                    Some('"' | '\'') if !word.contains('=') => {}
                    _ if word.contains('=') => length += argument_length(&text[length..]),
                    _ if !is_inside && word.len() >= 16 => return None,
                    _ if !is_inside => {}
                    _ => {
                        begin_value(&mut json);
                        match word {
                            "None" | "null" | "nan" | "NaN" => json.push_str("null"),
                            "False" | "false" => json.push_str("false"),
                            _ => push_string(&mut json, word),
                        }
                    }
                }
            }
        }
        text = &text[length..];
    }
    Some(json)
}

fn push_string(json: &mut String, text: &str) {
    json.push_str(&serde_json::Value::from(text).to_string());
}

/// The length of the rest of a named argument, after its `=`.
fn argument_length(text: &str) -> usize {
    let close = match text.as_bytes().first() {
        Some(b'(') => b')',
        Some(&quote @ (b'"' | b'\'')) => quote,
        _ => return 0,
    };
    string_length(&text.as_bytes()[1..], close).map_or(0, |length| length + 2)
}
