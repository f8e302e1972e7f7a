//! The table of cases that every interface runs, here through the library.

use ninefold::ask::{self, Answers, Asker, Context, Question};
use ninefold::text::{Record, parse};
use ninefold::{Cancel, Solver, Stopped, Verdict};
use serde_json::Value;

/// Asks about a puzzle alone, and on threads among others that are unreadable.
struct Replies(Record);

impl Asker for Replies {
    type Output = Vec<Value>;

    fn ask<Q: Question>(self, question: Q) -> Vec<Value> {
        let context = Context::new(Solver::new().threads(2));
        let mut replies = vec![ask::one(&question, &context, &self.0, |it| serde_json::json!(it))];
        let mut records = [Record::new(parse(b"oops", None)), self.0].into_iter().cycle().take(40);
        let take =
            |count| Some(Vec::from_iter(records.by_ref().take(count))).filter(|it| !it.is_empty());
        let mut all = Vec::new();
        let keep = |answers: Answers<'_, Q>| {
            for reply in answers.replies() {
                let mut line = Vec::new();
                reply.write(&mut line, ask::Format::Json);
                assert_eq!(line, format!("{}\n", ask::json(&reply)).as_bytes());
                all.push((reply.verdict(), serde_json::json!(reply)));
            }
            Ok::<(), ()>(())
        };
        ask::drive(&question, &context, take, |block, answer| answer(block), keep).unwrap();
        assert!(
            all.len() == 40 && all.iter().step_by(2).all(|it| it.0 == Some(Verdict::Unreadable))
        );
        replies.extend(all.into_iter().skip(1).step_by(2).map(|(_, reply)| reply));
        replies
    }
}

#[test]
fn each_case_has_its_reply() {
    let cases =
        include_str!("data/cases.jsonl").lines().map(|it| serde_json::from_str(it).unwrap());
    let cases: Vec<Value> = cases.collect();
    for case in &cases {
        let record = Record::new(parse(case["puzzle"].as_str().unwrap().as_bytes(), None));
        let (name, options) = (case["question"].as_str().unwrap(), case["options"].to_string());
        for reply in ask::by_name(name, &options, Replies(record)).unwrap() {
            for (key, expected) in case["expect"].as_object().unwrap() {
                assert_eq!(&reply[key], expected, "{key} of {case}");
            }
        }
    }
    let is_covered = |name: &&str| {
        ["convert", "apply"].contains(name) || cases.iter().any(|it| it["question"] == *name)
    };
    assert!(ask::NAMES.iter().all(is_covered));
}

#[test]
fn an_unknown_question_or_option_is_refused() {
    let asked = |name, options| ask::by_name(name, options, Replies(Record::new(parse(b"", None))));
    assert!(asked("guess", "{}").unwrap_err().message.contains("not a question"));
    assert!(asked("count", r#"{"most": 5}"#).unwrap_err().message.contains("most"));
}

#[test]
fn a_cancelled_check_is_not_called_a_timeout() {
    let (cancel, record) = (Cancel::new(), Record::new(parse(&[b'.'; 625], None)));
    cancel.cancel();
    let context = Context::new(Solver::new().cancel_on(&cancel));
    let fault = ask::answer(&ask::Check::default(), &context, &record).unwrap_err();
    assert_eq!(fault, Stopped::Cancelled.into());
}
