//! The rules of the options, and files that only speak of rules.

use ninefold::AsPuzzle;
use ninefold::text::parse_rules;
use serde_json::json;

use crate::common::{PROPER, SOLUTION};
use crate::*;

fn adding(list: &str) -> Options {
    Options { rules: parse_rules(list).unwrap(), ..Options::default() }
}

#[test]
fn rules_are_added_to_every_puzzle() {
    let text =
        format!("{PROPER}\n{PROPER} {SOLUTION}\n{BLANK_4}~antiking\nNA\n{}", ".".repeat(625));
    let lines = lines_with(&text, adding("x, odd:r1c3"));
    assert_eq!(lines[..2], [(); 2].map(|()| format!("{PROPER}~diagonal~odd:r1c3")));
    assert_eq!(lines[2], format!("{BLANK_4}~antiking~diagonal~odd:r1c3"));
    assert!(lines[3].starts_with("unreadable") && lines[4].starts_with("unsupported"));
    assert!(lines_with(&format!("{PROPER}\n"), adding("odd:r10c1"))[0].contains("outside"));
}

#[test]
fn the_puzzles_of_one_shape_share_their_rules() {
    let puzzles = read_with(&format!("{PROPER}\n").repeat(3000), adding("diagonal"));
    let list = |place: usize| puzzles[place].as_ref().unwrap().as_puzzle().rules().unwrap().list();
    assert!(std::ptr::eq(list(0), list(2999)));
}

#[test]
fn json_options_take_a_string_or_a_list() {
    let options = |rules| serde_json::from_value::<Options>(json!({ "rules": rules }));
    for rules in [json!("diagonal,antiknight"), json!(["diagonal", { "rule": "anti-knight" }])] {
        assert_eq!(options(rules).unwrap(), adding("diagonal~antiknight"));
    }
    assert!(options(json!("killer")).unwrap_err().to_string().contains("needs cells"));
    assert!(options(json!(["nope"])).unwrap_err().to_string().contains("nope"));
}

#[test]
fn options_lift_a_refusal_only_where_they_say_all() {
    let object = |keys: &str| format!(r#"{{"puzzle": "{PROPER}", {keys}}}"#);
    for (text, is_lifted) in [
        (object(r#""diagonal": true"#), true),
        (object(r#""variant": "Sudoku X""#), true),
        (object(r#""variant": "Diagonal Sudoku""#), true),
        (format!("puzzle,type\n{PROPER},xsudoku"), true),
        (format!("https://example.org/sudokux.htm?bd={PROPER}"), true),
        (object(r#""diagonal": true, "anti_knight": true"#), false),
        (object(r#""variant": "diagonal with flatmates""#), false),
        (object(r#""cages": [[0, 1]]"#), false),
    ] {
        assert_refused(&text, "unsupported", "not read");
        let line = &lines_with(&text, adding("diagonal,killer:r1c1"))[0];
        assert_eq!(line.starts_with(PROPER), is_lifted, "{text}\n{line}");
    }
    let remedy = |keys| read_with(&object(keys), Options::default()).remove(0).unwrap_err().remedy;
    assert_eq!(remedy(r#""anti_knight": true"#), Some(("rules", "antiknight".into())));
    assert_eq!(remedy(r#""cages": [[0, 1]]"#), None);
}
