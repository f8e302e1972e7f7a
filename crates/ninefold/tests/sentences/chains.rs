//! The sentences of chains. A claim may draw only on the position, and on the words before it.

use crate::position::*;

/// That a mark is true, or that it is false.
type Claim = (Mark, bool);

fn opposite((mark, is_true): Claim) -> Claim {
    (mark, !is_true)
}

impl Reading<'_, '_> {
    /// Checks a proof, and returns what it refutes.
    pub fn chains(&mut self) -> Marks {
        let cases = self.cases();
        let mut chains = vec![self.chain()];
        let first = chains[0][0];
        if let Some(it) = self.words.read(" If {c} is not {d}, the loop") {
            self.words.check((it.mark(), true) == first, "that is not the other case");
            return self.cycle(&chains[0]);
        }
        while { *self.words }.read(" If ").is_some() {
            self.words.expect(" ");
            chains.push(self.chain());
        }
        let starts = Vec::from_iter(chains.iter().map(|chain| chain[0]));
        let ends = Vec::from_iter(chains.iter().map(|chain| chain[chain.len() - 1]));
        let (mark, is_true) = if let Some(cases) = cases {
            self.words.expect(" The end is the same in each case.");
            self.words
                .check(starts == cases && ends.iter().all(|&end| end == ends[0]), "it is not");
            ends[0]
        } else {
            self.words.expect(" That is a contradiction.");
            let other = if chains.len() == 1 { first } else { ends[1] };
            self.words.check(
                starts.iter().all(|&it| it == first) && ends[0] == opposite(other),
                "it is not",
            );
            self.forms.insert(["refutation", "contradiction"][chains.len() - 1]);
            opposite(first)
        };
        if is_true { self.settled(mark) } else { [mark].into() }
    }

    /// Reads a list of cases, of which one must hold.
    fn cases(&mut self) -> Option<Vec<Claim>> {
        if let Some(it) = self.words.read("Either {c} is {d} or it is not. ") {
            self.forms.insert("either");
            return Some(vec![(it.mark(), true), (it.mark(), false)]);
        }
        let it = if let Some(it) = self.words.read("In {h}, {d} is in {c|}. ") {
            self.confined(&it.houses[0], &it.digits[0], &it.cells[0]);
            self.forms.insert("cases of a house");
            it
        } else {
            let it = self.words.read("{c} is {d|}. ")?;
            self.limited(&it.cells[0], &it.digits[0]);
            self.forms.insert("cases of a cell");
            it
        };
        Some(product(&it.cells[0], &it.digits[0]).into_iter().map(|mark| (mark, true)).collect())
    }

    fn claim(&mut self) -> Claim {
        match self.words.read("{c} is not {d}") {
            Some(it) => (it.mark(), false),
            None => (self.words.expect("{c} is {d}").mark(), true),
        }
    }

    fn chain(&mut self) -> Vec<Claim> {
        self.words.expect("If ");
        let (mut claims, mut nested) = (vec![self.claim()], Marks::new());
        self.words.expect(", then ");
        loop {
            let (mark, is_true) = self.claim();
            let struck = Marks::from_iter(claims.iter().filter(|it| !it.1).map(|it| it.0));
            let is_last = |this: &Self, unit| is_true && this.is_last(mark, &unit, &struck);
            let follows = if self.words.read(" (its last candidate)").is_some() {
                is_last(self, product(&[mark.0], &DIGITS))
            } else if let Some(it) = self.words.read(" (last place in {h})") {
                is_last(self, product(&it.houses[0], &[mark.1]))
            } else if self.words.read(" (as before)").is_some() {
                !is_true && nested.contains(&mark)
            } else if self.words.read(" [").is_some() {
                self.words.skip_past(": ");
                self.forms.insert("nested");
                let (live, struck) = (self.live, &self.struck | &struck);
                let gone =
                    Reading { words: self.words, live, struck, solution: None, forms: self.forms }
                        .step();
                self.words.expect("]");
                nested.extend(&gone);
                !is_true && gone.contains(&mark)
            } else {
                claims == [(mark, is_true)]
                    || !is_true && claims.iter().any(|it| it.1 && are_rivals(it.0, mark))
            };
            self.words.check(follows, "that does not follow");
            claims.push((mark, is_true));
            if self.words.read(", and ").or_else(|| self.words.read(", ")).is_none() {
                self.words.expect(".");
                return claims;
            }
        }
    }

    fn cycle(&mut self, claims: &[Claim]) -> Marks {
        self.words.expect(" runs backwards with every claim reversed. Either way, ");
        self.words.check(claims.first() == claims.last(), "it is no loop");
        for link in claims.windows(2) {
            let ((to, is_true), from) = (opposite(link[0]), opposite(link[1]));
            let units = houses().map(|house| product(&house, &[to.1]));
            let mut units = units.chain([product(&[to.0], &DIGITS)]);
            let follows = match is_true {
                true => units.any(|unit| self.is_last(to, &unit, &[from.0].into())),
                false => are_rivals(to, from.0),
            };
            self.words.check(follows && from.1 != is_true, "it does not run backwards");
        }
        self.forms.insert(if self.solution.is_some() { "cycle" } else { "nested cycle" });
        let mut refuted = Marks::new();
        loop {
            let (holders, seers) = self.seen();
            let is_held = |way| holders.iter().any(|&mark| claims.contains(&(mark, way)));
            self.words.check(is_held(true) && is_held(false), "it is not so either way");
            refuted.extend(seers);
            if self.words.read(" Likewise ").is_none() {
                return refuted;
            }
        }
    }
}
