//! The Interactive Sudoku Solver as a peer: our rules in its notation, and running it.

use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use ninefold::rules::{Rule, Rules};
use ninefold::{AsPuzzle, Cell, Puzzle};

/// The milliseconds and the answer for each puzzle.
pub fn run<'a>(
    checkout: &Path,
    job: &str,
    patience: Duration,
    puzzles: impl Iterator<Item = &'a str>,
) -> Result<Vec<(f64, String)>> {
    let mut node = Command::new("node");
    node.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/iss.js")).arg(checkout).arg(job);
    node.arg(patience.as_secs().to_string()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = node.spawn().context("cannot run node")?;
    child
        .stdin
        .take()
        .context("no pipe")?
        .write_all(Vec::from_iter(puzzles).join("\n").as_bytes())?;
    let output = child.wait_with_output()?;
    ensure!(output.status.success(), "ISS failed");
    let lines = str::from_utf8(&output.stdout)?.lines().filter_map(|line| line.split_once(' '));
    lines.map(|(time, answer)| Ok((time.parse()?, answer.to_owned()))).collect()
}

/// A puzzle as a constraint string, with ISS's own rules wherever it has them.
pub fn spell(puzzle: &Puzzle) -> Option<String> {
    let (puzzle, size) = (puzzle.as_puzzle(), puzzle.as_puzzle().shape().size());
    let mut text = format!(".Shape~{size}x{size}");
    let marks = puzzle.candidates();
    for cell in puzzle.shape().cells().filter(|&cell| marks.get(cell).len() < size) {
        text += &format!(".{}", cells(&[cell]));
        text.extend(marks.get(cell).iter().map(|digit| format!("_{}", digit.get())));
    }
    if let Some(rules) = puzzle.rules() {
        for rule in rules.list() {
            text += &item(rule, rules)?;
        }
    }
    Some(text)
}

fn symbol(index: usize) -> char {
    char::from_digit(index as u32 + 1, 17).unwrap_or('?')
}

fn cells(cells: &[Cell]) -> String {
    cells.iter().map(|cell| format!("~R{}C{}", symbol(cell.row), symbol(cell.col))).collect()
}

/// A relation on each of some paths: its table by rows, six bits to a character.
fn relation(
    name: &str,
    size: i64,
    paths: impl IntoIterator<Item = Vec<Cell>>,
    holds: impl Fn(i64, i64) -> bool,
) -> String {
    const BASE_64: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
    let bits = Vec::from_iter((0..size * size).map(|n| holds(n / size + 1, n % size + 1)));
    let sixes =
        bits.chunks(6).map(|six| six.iter().rev().fold(0, |all, &bit| 2 * all + usize::from(bit)));
    let key = String::from_iter(sixes.map(|six| char::from(BASE_64[six])));
    paths.into_iter().map(|path| format!(".{name}~{key}~_{}", cells(&path))).collect()
}

fn item(rule: &Rule, rules: &Rules) -> Option<String> {
    let (shape, own, values) = (rules.shape(), rule.cells(), rule.values());
    let (size, all, value) = (shape.size() as i64, cells(own), values.first().copied());
    let pair = |holds: &dyn Fn(i64, i64) -> bool| relation("Pair", size, [own.to_vec()], holds);
    let in_table = |a: i64, b: i64| values[((a - 1) * size + b - 1) as usize] == 1;
    let allowing = |allows: &dyn Fn(&i64) -> bool| {
        let digits = String::from_iter((1..=size).filter(allows).map(|digit| format!("_{digit}")));
        own.iter().map(|&cell| format!(".{}{digits}", cells(&[cell]))).collect()
    };
    let neighbours = shape.cells().flat_map(|a| shape.cells().map(move |b| vec![a, b]));
    let neighbours =
        neighbours.filter(|it| it[0].row.abs_diff(it[1].row) + it[0].col.abs_diff(it[1].col) == 1);
    let borders = neighbours.clone().filter(|it| own.contains(&it[0]) && !own.contains(&it[1]));
    let negative = |marks: &[&str], usual: &[i64], is_barred: fn(i64, i64, i64) -> bool| {
        let marks = Vec::from_iter(rules.list().iter().filter(|it| marks.contains(&it.name())));
        let is_bare = |pair: &Vec<Cell>| {
            pair[0] < pair[1]
                && !marks.iter().any(|mark| pair.iter().all(|it| mark.cells().contains(it)))
        };
        let barred = if values.is_empty() { usual } else { values };
        relation("Pair", size, neighbours.clone().filter(is_bare), |a, b| {
            !barred.iter().any(|&it| is_barred(a, b, it))
        })
    };
    let line = || {
        if own[0].row == own[1].row {
            format!("R{}", symbol(own[0].row))
        } else {
            format!("C{}", symbol(own[0].col))
        }
    };
    let outside = |name| {
        Some(format!(
            ".{name}~{}~{}",
            line(),
            if own[0] < own[1] { format!("{}~", value?) } else { format!("~{}", value?) }
        ))
    };
    Some(match (rule.name(), value) {
        ("unread", _) => String::new(),
        ("noboxes", _) => ".NoBoxes".into(),
        ("jigsaw", _) => {
            let labels = rules.regions().iter().map(|region| Some(symbol(usize::from((*region)?))));
            format!(".NoBoxes.Jigsaw~{}", labels.collect::<Option<String>>()?)
        }
        ("diagonal", _) => ".Diagonal~1.Diagonal~-1".into(),
        ("rising-diagonal", _) => ".Diagonal~1".into(),
        ("falling-diagonal", _) => ".Diagonal~-1".into(),
        ("windoku", _) => ".Windoku".into(),
        ("disjoint", _) if rules.list().iter().all(|it| it.name() != "jigsaw") => {
            ".DisjointSets".into()
        }
        ("antiknight", _) => ".AntiKnight".into(),
        ("antiking", _) => ".AntiKing".into(),
        ("nonconsecutive", _) => ".AntiConsecutive".into(),
        ("killer", Some(total)) => format!(".Cage~{total}{all}"),
        ("killer" | "distinct", _) => format!(".AllDifferent{all}"),
        ("xv", Some(5)) => format!(".V{all}"),
        ("xv", Some(10)) => format!(".X{all}"),
        ("sum" | "xv", Some(total)) => format!(".Sum~{total}{all}"),
        ("little-killer", Some(total)) => {
            let (first, last) = (own[0], own[own.len() - 1]);
            let is_on = |cell: &Cell| {
                cell.row.abs_diff(first.row) == cell.col.abs_diff(first.col)
                    && cell.row.abs_diff(last.row) == cell.col.abs_diff(last.col)
            };
            let between =
                shape.cells().filter(|it| (first.min(last)..=first.max(last)).contains(it));
            format!(".Sum~{total}{}", cells(&Vec::from_iter(between.filter(is_on))))
        }
        ("thermo", _) => format!(".Thermo{all}"),
        ("renban", _) => format!(".Renban{all}"),
        ("palindrome", _) => format!(".Palindrome{all}"),
        ("between", _) => format!(".Between{all}"),
        ("entropic", _) if size == 9 => format!(".Entropic{all}"),
        ("region-sum", _) => format!(".RegionSumLine{all}"),
        ("zipper", _) => format!(".Zipper{all}"),
        ("double-arrow", _) => format!(".DoubleArrow{all}"),
        ("whisper", gap) => format!(".Whisper~{}{all}", gap.unwrap_or((size + 1) / 2)),
        ("modular", modulus) => format!(".Modular~{}{all}", modulus.unwrap_or(3)),
        ("lockout", gap) => format!(".Lockout~{}{all}", gap.unwrap_or(size / 2)),
        ("arrow", None | Some(1)) => format!(".Arrow{all}"),
        ("arrow", Some(bulb)) if own[..bulb as usize].is_sorted() => {
            format!(".PillArrow~{bulb}{all}")
        }
        ("quadruple", _) => format!(
            ".ContainAtLeast~{}{all}",
            Vec::from_iter(values.iter().map(i64::to_string)).join("_")
        ),
        ("odd", _) => allowing(&|digit| digit % 2 == 1),
        ("even", _) => allowing(&|digit| digit % 2 == 0),
        ("digits", _) => allowing(&|digit| values.contains(digit)),
        ("sandwich", Some(total)) => format!(".Sandwich~{total}~{}", line()),
        ("xsum", _) => outside("XSum")?,
        ("skyscraper", _) => outside("Skyscraper")?,
        ("numbered-room", _) => outside("NumberedRoom")?,
        ("column-index", _) => format!(".Indexing~C{all}"),
        ("row-index", _) => format!(".Indexing~R{all}"),
        ("difference", by) => pair(&|a, b| (a - b).abs() == by.unwrap_or(1)),
        ("ratio", by) => pair(&|a, b| a.max(b) == by.unwrap_or(2) * a.min(b)),
        ("greater", _) => pair(&|a, b| a > b),
        ("slow-thermo", _) => pair(&|a, b| a <= b),
        ("pair", _) => pair(&in_table),
        ("all-pairs", _) => relation("PairX", size, [own.to_vec()], in_table),
        ("nabner", _) => relation("PairX", size, [own.to_vec()], |a, b| (a - b).abs() > 1),
        ("minimum", _) => relation("Pair", size, borders, |a, b| a < b),
        ("maximum", _) => relation("Pair", size, borders, |a, b| a > b),
        ("clone", _) => (0..own.len() / 2)
            .map(|n| format!(".SameValues~2{}", cells(&[own[n], own[n + own.len() / 2]])))
            .collect(),
        ("negative-difference", _) => {
            negative(&["difference", "ratio"], &[1], |a, b, by| (a - b).abs() == by)
        }
        ("negative-ratio", _) => {
            negative(&["difference", "ratio"], &[2], |a, b, by| a.max(b) == by * a.min(b))
        }
        ("negative-xv", _) => negative(&["xv"], &[5, 10], |a, b, total| a + b == total),
        _ => return None,
    })
}
