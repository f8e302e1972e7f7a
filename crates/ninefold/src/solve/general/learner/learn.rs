//! From a conflict to a nogood.

use super::{Learner, Literal, Reason};

/// How far back a literal is traced, to see whether the rest of its nogood implies it.
const DEPTH: usize = 8;

#[derive(Clone, Copy, PartialEq)]
enum Mark {
    Unseen,
    /// It is in the nogood, or follows from it.
    Implied,
    Independent,
}

/// What is known of each variable while one conflict is traced.
#[derive(Default)]
pub(super) struct Tracing {
    marks: Vec<Mark>,
    marked: Vec<usize>,
}

impl Tracing {
    pub fn new(variables: usize) -> Tracing {
        Tracing { marks: vec![Mark::Unseen; variables], marked: Vec::new() }
    }

    fn mark(&mut self, variable: usize, mark: Mark) {
        self.marks[variable] = mark;
        self.marked.push(variable);
    }
}

impl Learner {
    /// Learns from some true literals that cannot all hold, and jumps back. It leaves `causes` empty.
    pub(super) fn learn(&mut self, causes: &mut Vec<Literal>) {
        let mut nogood = self.trace(causes);
        let first = nogood[0];
        nogood.retain(|&it| it == first || !self.is_implied(it.variable(), DEPTH, causes));
        let Tracing { marks, marked } = &mut self.tracing;
        marked.drain(..).for_each(|variable| marks[variable] = Mark::Unseen);

        let level = |literal: &Literal| self.level[literal.variable()];
        nogood[1..].sort_by_key(|it| !level(it));
        let glue = nogood.chunk_by(|a, b| level(a) == level(b)).count();
        self.undo(nogood.get(1).map_or(0, level).into());
        let reason =
            if glue == 1 { Reason::None } else { Reason::Nogood(self.nogoods.add(&nogood, glue)) };
        self.assign(!first, reason);
    }

    /// Puts their causes in place of the literals that came with the last guess, until one is left. That
    /// one comes first.
    fn trace(&mut self, causes: &mut Vec<Literal>) -> Vec<Literal> {
        let (top, mut at) = (self.guesses.len() as u16, self.trail.len());
        let (mut nogood, mut recent) = (Vec::new(), 0);
        loop {
            for literal in causes.drain(..) {
                let level = self.level[literal.variable()];
                // One true variable stands for many false ones, which makes nogoods a third to a half as long.
                let literal = match self.reason[literal.variable()] {
                    Reason::Rival(rival) if 0 < level && level < top => rival,
                    _ => literal,
                };
                if level > 0 && self.tracing.marks[literal.variable()] == Mark::Unseen {
                    self.tracing.mark(literal.variable(), Mark::Implied);
                    if level == top { recent += 1 } else { nogood.push(literal) }
                }
            }
            let is_marked = |it: &Literal| self.tracing.marks[it.variable()] != Mark::Unseen;
            at = self.trail[..at]
                .iter()
                .rposition(is_marked)
                .expect("a conflict needs the last guess");
            let latest = self.trail[at];
            recent -= 1;
            if recent == 0 {
                nogood.insert(0, latest);
                return nogood;
            }
            match self.reason[latest.variable()] {
                Reason::Last(group) => self.taste.blame(group),
                Reason::Nogood(number) => self.nogoods.note_use(number),
                Reason::None | Reason::Rival(_) => {}
            }
            self.add_causes(latest.variable(), causes);
        }
    }

    /// The true literals that gave a variable its value.
    #[inline(always)]
    fn add_causes(&self, variable: usize, causes: &mut Vec<Literal>) {
        let is_other = |it: &&Literal| it.variable() != variable;
        match self.reason[variable] {
            Reason::None => {}
            Reason::Rival(rival) => causes.push(rival),
            Reason::Last(group) => {
                causes.extend(
                    self.groups[usize::from(group)].members.iter().filter(is_other).map(|&it| !it),
                );
            }
            Reason::Nogood(number) => {
                causes.extend(self.nogoods.literals(number).iter().filter(is_other))
            }
        }
    }

    /// Whether all that gave a variable its value is in the nogood, or follows from it.
    fn is_implied(&mut self, variable: usize, depth: usize, stack: &mut Vec<Literal>) -> bool {
        if self.reason[variable] == Reason::None || depth == 0 {
            return false;
        }
        let start = stack.len();
        self.add_causes(variable, stack);
        let is_implied = (start..stack.len()).all(|place| {
            let cause = stack[place].variable();
            if self.level[cause] > 0 && self.tracing.marks[cause] == Mark::Unseen {
                let follows = self.is_implied(cause, depth - 1, stack);
                self.tracing.mark(cause, if follows { Mark::Implied } else { Mark::Independent });
            }
            self.tracing.marks[cause] != Mark::Independent
        });
        stack.truncate(start);
        is_implied
    }
}
