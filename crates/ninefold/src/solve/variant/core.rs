//! Which of the rules and givens of an unsolvable puzzle are to blame.
//!
//! Leave out a part: if there is still no solution, it stays out. Long runs go first and then shorter
//! ones, as most parts are innocent. What is left at the end has nothing to spare. Another order may
//! leave less, so it is done from both ends.

use super::{Search, all_marks, marks_of};
use crate::grid::PuzzleRef;
use crate::grid::rules::Rules;
use crate::solve::{Core, InstructionSet, Stopped, Watch};

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Rule(usize),
    Cell(usize),
}

pub fn core(
    puzzle: PuzzleRef<'_>,
    rules: &Rules,
    isa: InstructionSet,
    watch: &Watch,
) -> Result<Core, Stopped> {
    let (terms, marks, all) = (rules.terms(), marks_of(puzzle), all_marks(puzzle.shape().size()));
    // A rule's terms are dropped, not the rule: without a dot, its negative rule would say more.
    let is_unsolvable = |parts: &[Part]| {
        let terms = terms.iter().filter(|term| parts.contains(&Part::Rule(term.rule)));
        let mut search = Search::of_terms(rules, terms.cloned().collect(), isa);
        let kept = |cell| if parts.contains(&Part::Cell(cell)) { marks[cell] } else { all };
        search.restart(&Vec::from_iter((0..marks.len()).map(kept)));
        watch.check()?;
        Ok(search.count(1, 1, watch)? == 0)
    };
    let cells = (0..marks.len()).filter(|&cell| marks[cell] != all).map(Part::Cell);
    let mut parts = Vec::from_iter(cells.chain((0..rules.list().len()).map(Part::Rule)));
    let forward = shrink(parts.clone(), &is_unsolvable)?;
    parts.reverse();
    let mut backward =
        if forward.len() > 1 { shrink(parts, &is_unsolvable)? } else { forward.clone() };
    backward.reverse();
    let mut core = Core { rules: Vec::new(), cells: Vec::new() };
    for part in if backward.len() < forward.len() { backward } else { forward } {
        match part {
            Part::Rule(rule) => core.rules.push(rule),
            Part::Cell(cell) => core.cells.push(puzzle.shape().cell_at(cell)),
        }
    }
    Ok(core)
}

fn shrink(
    mut parts: Vec<Part>,
    is_unsolvable: &dyn Fn(&[Part]) -> Result<bool, Stopped>,
) -> Result<Vec<Part>, Stopped> {
    let mut run = parts.len();
    while run > 1 {
        run = run.div_ceil(2);
        let mut first = 0;
        while first < parts.len() {
            let rest = [&parts[..first], &parts[parts.len().min(first + run)..]].concat();
            if is_unsolvable(&rest)? { parts = rest } else { first += run }
        }
    }
    Ok(parts)
}
