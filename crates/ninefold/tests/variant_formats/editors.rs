//! f-puzzles and SudokuMaker.

use ninefold::text::{MAX_PAYLOAD, MAX_UNPACKED};
use serde_json::{Value, json};

use crate::common::PROPER;
use crate::*;

fn merged(mut object: Value, more: Value) -> Value {
    object.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    object
}

pub fn fpuzzle(size: usize, keys: Value) -> Value {
    merged(json!({ "size": size, "grid": vec![vec![json!({}); size]; size] }), keys)
}

/// A 4×4 with boxes.
pub fn maker(constraints: Value) -> Value {
    let boxes = json!({ "type": 1, "regions": [0, 0, 1, 1, 0, 0, 1, 1, 2, 2, 3, 3, 2, 2, 3, 3] });
    let constraints =
        [&[json!({ "type": 0 }), boxes], &constraints.as_array().unwrap()[..]].concat();
    let puzzle = json!({ "cells": vec![json!({}); 16], "constraints": constraints });
    json!({ "formatVersion": "1.5.0", "puzzle": puzzle })
}

pub fn packed(puzzle: &Value) -> String {
    lz_str::compress_to_base64(&puzzle.to_string())
}

#[test]
fn each_key_of_fpuzzles_has_its_rule() {
    let (pair, line) = (json!(["R1C1", "R1C2"]), json!([{ "lines": [["R1C1", "R1C2", "R2C3"]] }]));
    for (keys, expected) in [
        (json!({ "diagonal+": true, "diagonal-": true, "antiking": false }), "diagonal"),
        (json!({ "diagonal+": true, "disjointgroups": true }), "rising-diagonal~disjoint"),
        (json!({ "nonconsecutive": true }), "nonconsecutive"),
        (
            json!({ "nonconsecutive": true, "negative": ["ratio", "foglight"], "ratio": [{ "cells": pair, "value": "3" }] }),
            "ratio=3:r1c1-r1c2~negative-difference~negative-ratio=3",
        ),
        (
            json!({ "xv": [{ "cells": pair, "value": "v" }, { "cells": pair }], "negative": ["xv"] }),
            "xv=5:r1c1-r1c2~negative-xv",
        ),
        (json!({ "killercage": [{ "cells": pair, "value": "" }] }), "killer:r1c1-r1c2"),
        (json!({ "killercage": [{ "cells": pair, "value": "<5" }] }), "killer:r1c1-r1c2~unread"),
        (json!({ "minimum": [{ "cell": "R1C1" }, { "cell": "R1C2" }] }), "minimum:r1c1-r1c2"),
        (
            json!({ "arrow": [{ "cells": pair, "lines": [["R1C1", "R2C1"], ["R1C2", "R2C2"]] }] }),
            "arrow=2:r1c1-r1c2-r2c1~arrow=2:r1c1-r1c2-r2c2",
        ),
        (
            json!({ "littlekillersum": [{ "cell": "R0C3", "direction": "DL", "value": "5" }] }),
            "little-killer=5:r1c2-r2c1",
        ),
        (
            json!({ "sandwichsum": [{ "cell": "R2C0", "value": "0" }, { "cell": "R3C0" }] }),
            "sandwich=0:r2c1-r2c4",
        ),
        (json!({ "xsum": [{ "cell": "R5C2", "value": "3" }] }), "xsum=3:r4c2-r1c2"),
        (
            json!({ "renban": line, "line": [{ "fromConstraint": "Renban" }] }),
            "renban:r1c1-r1c2-r2c3",
        ),
        (json!({ "antiking": true, "line": line }), "antiking~unread"),
        (json!({ "antiking": true, "ruleset": "Evens are lonely." }), "antiking~unread"),
        (json!({ "ruleset": "Normal Sudoku rules apply", "cage": [{ "value": "title: A" }] }), ""),
        (json!({ "cage": [{ "value": "rules: Evens are lonely." }] }), "unread"),
    ] {
        assert_eq!(rules(&fpuzzle(4, keys).to_string()), expected);
    }
}

#[test]
fn the_cells_of_fpuzzles_have_givens_candidates_and_regions() {
    let mut puzzle = fpuzzle(4, json!({}));
    puzzle["grid"][0] = json!([{ "value": 1, "given": true }, { "value": 2 }, { "givenPencilMarks": [2, 4] }, { "givenPencilMarks": [2, 3] }]);
    assert!(matches!(puzzle.to_string().parse(), Ok(ninefold::Puzzle::Candidates(_))));
    (puzzle["grid"][1][1], puzzle["grid"][3][3]) =
        (json!({ "region": null }), json!({ "region": 0 }));
    let expected = "1...............~jigsaw=11221.2233443341~even:r1c3~digits=23:r1c4";
    assert_eq!(lines(&puzzle.to_string()), [expected]);
    assert_eq!(rules(&fpuzzle(5, json!({})).to_string()), "noboxes");
}

#[test]
fn a_proper_classic_with_prose_stays_plain() {
    let cell = |it: char| json!({ "value": it.to_digit(10), "given": true });
    let cells = Vec::from_iter(PROPER.chars().map(cell));
    let keys = json!({ "grid": Vec::from_iter(cells.chunks(9)), "ruleset": "Have fun!" });
    assert_eq!(lines(&fpuzzle(9, keys).to_string()), [PROPER]);
}

#[test]
fn every_carrier_stands_anywhere() {
    let puzzle = fpuzzle(4, json!({ "antiknight": true, "title": "Knights, ~ 100% \"π\"" }));
    let (payload, line) = (packed(&puzzle), format!("{BLANK_4}~antiknight"));
    let escaped = payload.replace('+', "%2B").replace('/', "%2F").replace('=', "%3D");
    for word in [
        payload.clone(),
        format!("fpuzzles{}", payload.trim_end_matches('=')),
        format!("https://www.f-puzzles.com/?load={escaped}"),
        format!("f-puzzles.com/?load={}", escaped.replace('%', "%25")),
        format!("https://sudokupad.app/fpuz{payload}?setting-nogrid=1"),
        format!("https://sudokupad.app/?puzzleid=fpuzzles{payload}&setting-nogrid=1"),
    ] {
        assert_stands_anywhere(&word, &line);
    }
    let made = maker(json!([{ "type": 13 }]));
    let payload = lz_str::compress_to_encoded_uri_component(&made.to_string());
    assert_stands_anywhere(&format!("https://sudokumaker.app/?puzzle={payload}"), &line);
    assert_stands_anywhere(&payload, &line);
    assert_eq!(
        lines(
            &fpuzzle(4, json!({ "antiknight": true }))
                .to_string()
                .replace("true", "True")
                .replace('"', "'")
        ),
        [line.as_str()]
    );
    for json in [puzzle, made] {
        let text = format!("{json:#}\n{json}\n{}", json!([{ "id": 1, "puzzle": json }]));
        assert_eq!(lines(&text), [line.as_str(); 3]);
    }
}

#[test]
fn a_payload_survives_lost_pluses_and_slashes() {
    let (mut pluses, mut slashes) = (0, 0);
    for seed in 0..400_u64 {
        let title =
            String::from_iter((1..200).map(|it| char::from((seed * it * it % 251) as u8 | 32)));
        // These have runs of set bits, which pack to slashes.
        let title = title + "\u{7fff}\u{3fff}";
        let payload = packed(&fpuzzle(9, json!({ "antiking": true, "title": title })));
        (pluses, slashes) =
            (pluses + payload.matches('+').count(), slashes + payload.matches("//").count());
        let damaged = payload.replace('+', " ").replace("//", "/");
        assert_eq!(rules(&format!("https://sudokupad.app/fpuzzles{damaged}")), "antiking");
        let spaced = payload.replace('+', " ");
        let lines = lines(&format!("7 {} easy {PROPER}", spaced.trim_end_matches('=')));
        assert!(lines.len() == 2 && lines[0].ends_with("~antiking"), "{spaced}\n{lines:?}");
    }
    assert!(pluses > 20 && slashes > 5, "{pluses} {slashes}");
}

#[test]
fn what_cannot_be_read_is_named() {
    let payload = packed(&fpuzzle(9, json!({ "antiking": true })));
    for length in 4..payload.trim_end_matches('=').len() - 1 {
        assert_refused(
            &format!("https://f-puzzles.com/?load={}", &payload[..length]),
            "unreadable",
            "cut short",
        );
    }
    assert_refused("https://sudokupad.app/abc123xyz0", "unreadable", "only a key");
    assert_refused("https://f-puzzles.com/?id=abcd1234", "unreadable", "only a key");
    assert_refused(&format!("https://sudokupad.app/scl{payload}"), "unreadable", "scl or ctc");
    assert_refused(&format!("ctc{payload}"), "unreadable", "scl or ctc");
    let cage = |cell| json!({ "killercage": [{ "cells": [cell] }] });
    let framed = |keys| json!({ "formatVersion": "1.5.0", "puzzle": merged(maker(json!([]))["puzzle"].clone(), keys) });
    for (puzzle, verdict, cause) in [
        (fpuzzle(4, json!({ "chaos": [{}] })), "unsupported", "chaos"),
        (fpuzzle(4, json!({ "negative": ["renban"] })), "unsupported", "negative renban"),
        (fpuzzle(18, json!({ "antiking": true })), "unsupported", "18×18"),
        (fpuzzle(23, json!({})), "unsupported", "23×23"),
        (fpuzzle(4, json!({ "grid": vec![vec![json!({}); 4]; 3] })), "unsupported", "not square"),
        (fpuzzle(4, cage("R5C1")), "unreadable", "r5c1, which lies outside"),
        (fpuzzle(4, cage("R0C1")), "unreadable", "outside"),
        (fpuzzle(4, json!({ "thermometer": 3 })), "unreadable", "thermometer"),
        (
            maker(json!([{ "type": 1000, "definition": { "name": "Knights" } }])),
            "unsupported",
            "Knights",
        ),
        (maker(json!([{ "type": 777 }])), "unsupported", "777"),
        (maker(json!([{ "type": 305, "cells": [16] }])), "unreadable", "outside"),
        (framed(json!({ "minDigit": 0, "maxDigit": 3 })), "unsupported", "from 0 to 3"),
        (framed(json!({ "type": "custom" })), "unsupported", "may repeat"),
        (framed(json!({ "width": 8, "height": 2 })), "unsupported", "not square"),
    ] {
        assert_refused(&puzzle.to_string(), verdict, cause);
        assert_refused(&packed(&puzzle), verdict, cause);
    }
}

#[test]
fn each_type_of_sudokumaker_has_its_rule() {
    let line = |kind: u32, keys| merged(json!({ "type": kind, "lines": [[0, 1, 6]] }), keys);
    let clue = |kind: u32, clue| json!({ "type": kind, "clues": [clue] });
    for (constraint, expected) in [
        (json!({ "type": 10 }), "falling-diagonal"),
        (json!({ "type": 1000, "disabled": true }), ""),
        (json!({ "type": 12, "solverIgnored": true }), ""),
        (json!({ "type": 16, "groups": [6, 24] }), "group-squares=1122"),
        (json!({ "type": 102, "cells": [0, 5] }), "maximum:r1c1-r2c2"),
        (clue(200, json!({ "value": 2, "edge": 1 })), "difference=2:r1c1-r1c2"),
        (
            merged(clue(202, json!({ "value": 5, "edge": 13 })), json!({ "negative": [5] })),
            "xv=5:r2c2-r3c2~negative-xv=5",
        ),
        (json!({ "type": 300, "slow": true, "thermometers": [[1, 0]] }), "slow-thermo:r1c2-r1c1"),
        (json!({ "type": 301, "cages": [{ "value": 0, "cells": [0, 6] }] }), "killer:r1c1-r2c3"),
        (json!({ "type": 302, "groups": [[0, 6], [1, 7]] }), "clone:r1c1-r1c2-r2c3-r2c4"),
        (clue(303, json!({ "corner": 6, "digits": [1, 2] })), "quadruple=12:r1c1-r1c2-r2c1-r2c2"),
        (
            json!({ "type": 304, "cages": [{ "value": "2304", "cells": [0, 6] }] }),
            "exactly=33:r1c1-r2c3~digits=123:r1c1-r2c3",
        ),
        (line(401, json!({ "minDifference": 3 })), "whisper=3:r1c1-r1c2-r2c3"),
        (line(404, json!({ "singleRegionTotals": true })), "region-total:r1c1-r1c2-r2c3"),
        (line(405, json!({})), "sequence:r1c1-r1c2-r2c3"),
        (line(406, json!({ "groups": [10, 20] })), "group-line=1212:r1c1-r1c2-r2c3"),
        (line(407, json!({})), "lockout=4:r1c1-r1c2-r2c3"),
        (
            json!({ "type": 408, "bulbsWithArrows": [{ "bulbCells": [0], "arrows": [[0, 1, 2]] }] }),
            "arrow:r1c1-r1c2-r1c3",
        ),
        (
            clue(500, json!({ "value": 5, "outerCell": 18, "diagonal": 1 })),
            "little-killer=5:r2c1-r1c2",
        ),
        (clue(504, json!({ "value": 2, "outerCell": 11 })), "numbered-room=2:r1c4-r1c1"),
        (json!({ "type": 600, "cells": [4] }), "row-index:r2c1"),
        (line(2000, json!({})), "unread"),
    ] {
        assert_eq!(rules(&maker(json!([constraint])).to_string()), expected);
    }
    let dots = |overrides: bool| {
        let white = json!({ "type": 200, "clues": [{ "value": 1, "edge": 1 }], "overrideNegativeRatios": overrides });
        rules(&maker(json!([white, { "type": 201, "negative": [2] }])).to_string())
    };
    assert_eq!(dots(true), "difference:r1c1-r1c2~negative-ratio");
    assert_eq!(dots(false), dots(true) + "~pair=1011011011111011:r1c1-r1c2");
}

#[test]
fn any_text_unpacks_as_it_was_packed() {
    // Runs make a code for the very phrase that it completes, and the others need 16 bits.
    for title in ["a".repeat(500), "abab€€€€".repeat(40), "é𝄞".repeat(9)] {
        let puzzle = fpuzzle(4, json!({ "title": title, "antiking": true }));
        assert_eq!(rules(&packed(&puzzle)), "antiking");
    }
}

#[test]
fn a_bomb_is_refused_before_it_is_unpacked() {
    let padded = |length| fpuzzle(4, json!({ "antiking": true, "title": "a".repeat(length) }));
    let bomb = packed(&padded(MAX_UNPACKED));
    assert!(bomb.len() < 8000);
    assert_refused(&bomb, "unreadable", "limit of 2 MiB");
    assert_refused(&padded(MAX_UNPACKED).to_string(), "unreadable", "limit of 2 MiB");
    assert_eq!(rules(&packed(&padded(MAX_UNPACKED - 200))), "antiking");
    assert_refused(&format!("N4Ig{}", "A".repeat(MAX_PAYLOAD)), "unreadable", "limit of 256 KiB");
    let cages = json!({ "killercage": vec![json!({ "cells": ["R1C1"] }); 3000] });
    assert_refused(&packed(&fpuzzle(4, cages)), "unsupported", "past the limit");
}
