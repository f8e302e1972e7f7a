//! The sentences of the patterns. Each reader checks what is said, and returns what that refutes.

use crate::position::*;

impl Reading<'_, '_> {
    pub fn single(&mut self) -> Option<Mark> {
        let gaps = if let Some(it) = self.words.read("The last empty cell of {h}, {c}, is {d}.") {
            self.words.check(self.among(&it.houses[0], &DIGITS) == [it.mark()].into(), "not last");
            self.forms.insert("full house");
            it
        } else if let Some(it) = self.words.read("In {h}, {d} fits only in {c}.") {
            self.confined(&it.houses[0], &it.digits[0], &it.cells[0]);
            self.forms.insert("hidden single");
            it
        } else {
            let it = self.words.read("Only {d} fits in {c}.")?;
            self.limited(&it.cells[0], &it.digits[0]);
            self.forms.insert("naked single");
            it
        };
        Some(gaps.mark())
    }

    pub fn pattern(&mut self) -> Option<Marks> {
        type Reader<T> = fn(&mut T) -> Option<Marks>;
        let readers: [(&str, Reader<Self>); 8] = [
            ("intersection", Self::intersection),
            ("naked", Self::naked),
            ("hidden", Self::hidden),
            ("fish", Self::fish),
            ("wing", Self::wing),
            ("loop", Self::unique_loop),
            ("grave", Self::grave),
            ("aligned", Self::aligned),
        ];
        let (form, refuted) = readers.iter().find_map(|(form, read)| Some((form, read(self)?)))?;
        self.forms.insert(form);
        Some(refuted)
    }

    /// Reads the single that `refuted` leaves, if one is told.
    fn direct(&mut self, refuted: Marks) -> Marks {
        let Some(it) = self.words.read(" That leaves {c} as the only place for {d} in {h}.") else {
            return refuted;
        };
        let left = &self.among(&it.houses[0], &it.digits[0]) - &refuted;
        self.words.check(left == [it.mark()].into(), "there is another place");
        self.forms.insert("direct");
        self.settled(it.mark())
    }

    fn intersection(&mut self) -> Option<Marks> {
        let it = self.words.read("In {h}, {d} fits only in {h}.")?;
        self.confined(&it.houses[0], &it.digits[0], &it.houses[1]);
        Some(self.direct(product(&without(&it.houses[1], &it.houses[0]), &it.digits[0])))
    }

    /// What goes from a house once `cells` in it hold `count` of `digits`.
    fn used_up(&self, house: &[usize], cells: &[usize], count: usize, digits: &[usize]) -> Marks {
        self.words.check(without(cells, house).is_empty() && count == digits.len(), "no subset");
        product(&without(house, cells), digits)
    }

    fn naked(&mut self) -> Option<Marks> {
        let it = self.words.read("In {h}, {c&} hold {d&} between them.")?;
        self.limited(&it.cells[0], &it.digits[0]);
        Some(self.used_up(&it.houses[0], &it.cells[0], it.cells[0].len(), &it.digits[0]))
    }

    fn hidden(&mut self) -> Option<Marks> {
        let it = self.words.read("In {h}, the digits {d&} fit only in {c&}.")?;
        self.confined(&it.houses[0], &it.digits[0], &it.cells[0]);
        self.words.check(it.cells[0].len() == it.digits[0].len(), "no subset");
        Some(self.direct(product(&it.cells[0], &without(&DIGITS, &it.digits[0]))))
    }

    fn fish(&mut self) -> Option<Marks> {
        let (kind, it) = [["rows", "columns"], ["columns", "rows"]].iter().enumerate().find_map(
            |(kind, [base, cover])| {
                let phrase = format!(
                    "In {base} {{d&}}, the digit {{d}} fits only in {cover} {{d&}}. \
                     That uses up the {{d}} of each of those {cover}."
                );
                Some((kind, self.words.read(&phrase)?))
            },
        )?;
        let lines =
            |kind, numbers: &[usize]| Vec::from_iter(numbers.iter().map(|it| house(kind, it - 1)));
        let (base, cover) = (lines(kind, &it.digits[0]), lines(1 - kind, &it.digits[2]));
        base.iter().for_each(|line| self.confined(line, &it.digits[1], &cover.concat()));
        self.words.check(base.len() == cover.len() && it.digits[1] == it.digits[3], "no fish");
        Some(product(&without(&cover.concat(), &base.concat()), &it.digits[1]))
    }

    fn wing(&mut self) -> Option<Marks> {
        let it = self.words.read(
            "{c} is {d|}. If it is {d}, {c} is {d}. If it is {d}, {c} is {d}. In each case ",
        )?;
        self.limited(&it.cells[0], &it.digits[0]);
        let mut outcomes = product(&it.cells[0], &it.digits[0]);
        for wing in [1, 2] {
            let (cell, [shared, left]) =
                (it.cells[wing][0], [2 * wing - 1, 2 * wing].map(|n| it.digits[n][0]));
            self.limited(&[cell], &[shared, left]);
            self.words.check(sees(it.cells[0][0], cell), "the pivot does not see it");
            outcomes.remove(&(it.cells[0][0], shared));
            outcomes.insert((cell, left));
        }
        Some(self.seen_by_all(&outcomes))
    }

    /// Reads which cells see all of `options`, one of which is known to be true.
    fn seen_by_all(&mut self, options: &Marks) -> Marks {
        let (holders, refuted) = self.seen();
        self.words.check(holders == *options, "those are not the options");
        refuted
    }

    /// Reads that one of some cells has an extra digit, and makes a naked subset with others.
    fn extra_subset(&mut self, opening: &str, extras: &Marks) -> Option<Marks> {
        let it = self.words.read(&format!(
            "{opening} of {{c&}} must be {{d|}}. With {{c&}}, where only {{d&}} fit, it uses up those digits in {{h}}."
        ))?;
        self.limited(&it.cells[1], &it.digits[1]);
        let is_sound = extras.is_subset(&product(&it.cells[0], &it.digits[0]))
            && without(&it.digits[0], &it.digits[1]).is_empty()
            && without(&it.cells[1], &it.cells[0]) == it.cells[1];
        self.words.check(is_sound, "no subset");
        Some(self.used_up(&it.houses[0], &it.cells.concat(), it.cells[1].len() + 1, &it.digits[1]))
    }

    /// What goes when one of two cells holds `digit`, and one holds an extra.
    fn locked(&self, house: &[usize], digit: usize, extras: &Marks) -> Marks {
        let mut cells = Vec::from_iter(extras.iter().map(|it| it.0));
        cells.dedup();
        self.confined(house, &[digit], &cells);
        self.words.check(cells.len() == 2 && extras.iter().all(|it| it.1 != digit), "not locked");
        &product(&cells, &without(&DIGITS, &[digit])) - extras
    }

    fn unique_loop(&mut self) -> Option<Marks> {
        let it = self.words.read(
            "If {c&} held only {d&}, the two digits could swap, giving a second solution. ",
        )?;
        let (cells, pair) = (&it.cells[0], &it.digits[0]);
        let is_loop = houses().all(|house| [9, 7].contains(&without(&house, cells).len()));
        self.words.check(is_loop && self.among(cells, pair).len() == 2 * cells.len(), "no swap");
        let extras = self.among(cells, &without(&DIGITS, pair));
        self.one_is_true(&extras);
        let are_in = |cells: &[usize]| extras.is_subset(&product(cells, &DIGITS));
        let (form, refuted) = if let Some(it) = self.words.read("Only {c} can hold anything else.") {
            self.words.check(are_in(&it.cells[0]), "another can");
            ("loop 1", product(&it.cells[0], pair))
        } else if self.words.read("To avoid that, ").is_some() {
            ("loop 2", self.seen_by_all(&extras))
        } else if let Some(refuted) = self.extra_subset("One", &extras) {
            ("loop 3 naked", refuted)
        } else if let Some(it) = self.words.read(
            "At most one of {c&} is {d|}. In {h}, the digits {d&} fit only in that one and in {c&}, so they fill {c&}.",
        ) {
            let (two, others, set) = (&it.cells[0], &it.cells[1], &it.digits[1]);
            self.confined(&it.houses[0], set, &it.cells.concat());
            let is_sound = are_in(two) && two.len() == 2 && it.digits[0] == *pair
                && self.among(two, &without(set, pair)).is_empty()
                && set.len() == others.len() + 1 && it.cells[2] == *others;
            self.words.check(is_sound, "no subset");
            ("loop 3 hidden", product(others, &without(&DIGITS, set)))
        } else {
            let it = self.words.expect("In {h}, one of {c&} has to be {d}, so the other must be {d|}.");
            self.words.check(extras.is_subset(&product(&it.cells[0], &it.digits[1])), "other extras");
            ("loop 4", self.locked(&it.houses[0], it.digits[0][0], &extras))
        };
        self.forms.insert(form);
        Some(refuted)
    }

    fn grave(&mut self) -> Option<Marks> {
        self.words.read("Without ")?;
        let extras = self.words.placings(" and ");
        self.words.expect(
            ", each empty cell would have two candidates, and each digit two places in every house \
             that lacks it. Such a grid never has just one solution, so ",
        );
        let cells = (0..81).map(|cell| self.among(&[cell], &DIGITS));
        let places = houses().flat_map(|house| DIGITS.map(|digit| self.among(&house, &[digit])));
        let is_grave =
            cells.chain(places).all(|unit| unit.is_empty() || (&unit - &extras).len() == 2);
        self.words.check(is_grave, "it would not");
        self.one_is_true(&extras);
        let (form, refuted) = if let Some(it) = self.words.read("{c} is {d|}.") {
            self.words.check(product(&it.cells[0], &it.digits[0]) == extras, "other extras");
            ("grave 1", &product(&it.cells[0], &DIGITS) - &extras)
        } else if let Some(refuted) = self.extra_subset("one", &extras) {
            ("grave 3", refuted)
        } else if let Some(it) = self.words.read(
            "one of those candidates is true. The other cell must be {d}, which fits nowhere else in {h}.",
        ) {
            ("grave 4", self.locked(&it.houses[0], it.digits[0][0], &extras))
        } else {
            ("grave 2", self.seen_by_all(&extras))
        };
        self.forms.insert(form);
        Some(refuted)
    }

    fn aligned(&mut self) -> Option<Marks> {
        let cells = self.words.read("Each way to fill {c&} that has ")?.cells.remove(0);
        let refuted = self.words.placings(" or ");
        let it = self.words.expect(" repeats a digit in a house, or leaves no digit for {c|}.");
        let mut ways = vec![Marks::new()];
        for cell in cells {
            let marks = self.among(&[cell], &DIGITS);
            ways = ways
                .iter()
                .flat_map(|way| marks.iter().map(move |&it| way | &[it].into()))
                .collect();
        }
        for way in ways.iter().filter(|way| !way.is_disjoint(&refuted)) {
            let clashes = |&mark: &Mark| way.iter().any(|&other| are_rivals(mark, other));
            let is_emptied = |&cell: &usize| self.among(&[cell], &DIGITS).iter().all(clashes);
            self.words.check(
                way.iter().any(clashes) || it.cells[0].iter().any(is_emptied),
                "a way is left",
            );
        }
        Some(refuted)
    }
}
