//! Puzzles in OpenSudoku XML: the `data` of each `game` element.

use quick_xml::events::Event;

use super::document::Places;
use super::lines::Lines;
use super::{ReadError, fields};

pub(super) fn read(places: &mut Places<'_>, lines: &mut Lines) {
    let malformed = |error: &dyn ToString| Err(ReadError::Syntax("XML", error.to_string()));
    let mut reader = quick_xml::Reader::from_str(places.text);
    reader.config_mut().check_end_names = false;
    lines.end();
    loop {
        let line = places.line_at(reader.buffer_position() as usize);
        match reader.read_event() {
            Ok(Event::Start(game) | Event::Empty(game)) if game.name().as_ref() == b"game" => {
                let built = match game.try_get_attribute("data") {
                    Ok(Some(data)) => {
                        fields::parse(&String::from_utf8_lossy(&data.value), &lines.options)
                    }
                    Ok(None) => Err(ReadError::Missing),
                    Err(error) => malformed(&error),
                };
                lines.out.push(line, built);
            }
            Ok(Event::Eof) => return,
            Ok(_) => {}
            Err(error) => return lines.out.push(line, malformed(&error)),
        }
    }
}
