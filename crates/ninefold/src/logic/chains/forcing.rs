//! Forcing chains. An assumption that leads to a contradiction is false. And where one of some
//! assumptions must hold, so does whatever follows from each of them.

use super::Inference;
use super::bits::Bits;
use super::proof::{Chain, Form, Proof};
use super::shortlist::{Rank, Shortlist, Wanted};
use super::trail::{Trail, Trails};
use super::web::{Claim, Web};
use crate::logic::finding::Reason;
use crate::logic::miss::Miss;
use crate::logic::sets::Nine;
use crate::logic::{Finding, Technique};
use crate::solve::{Stopped, Watch};

/// A step to be: its form, the first of its assumptions, and the claim that its chains end on.
#[derive(Clone, Copy)]
struct Recipe {
    form: Form,
    assumed: Claim,
    end: Claim,
}

struct Forcing<'a, const W: usize> {
    web: &'a Web<'a, W>,
    inference: Inference,
    trails: Trails<'a, W>,
    /// By claim, once it has been assumed.
    by_claim: Vec<Option<Trail<W>>>,
    /// By claim: room to add up the sizes of its proofs.
    sizes: Vec<u32>,
    list: Shortlist<Recipe>,
}

impl Inference {
    fn base_rating(self) -> f64 {
        match self {
            Inference::Nishio => 7.5,
            Inference::Static => 8.0,
            Inference::Dynamic(level) => 8.5 + 0.5 * f64::from(level),
        }
    }

    fn technique(self, form: Form) -> Technique {
        match (self, form) {
            (Inference::Nishio, _) => Technique::Nishio,
            (Inference::Static, Form::Cases(unit)) if unit.house().is_none() => {
                Technique::CellForcingChains
            }
            (Inference::Static, _) => Technique::RegionForcingChains,
            (Inference::Dynamic(0), _) => Technique::DynamicChains,
            (Inference::Dynamic(1), _) => Technique::DynamicChainsPlus,
            (Inference::Dynamic(_), _) => Technique::NestedChains,
        }
    }
}

pub fn search<const W: usize>(
    web: &Web<'_, W>,
    inference: Inference,
    wanted: Wanted,
    miss: &mut Miss,
    watch: &Watch,
) -> Result<Vec<Finding>, Stopped> {
    let digits =
        if inference == Inference::Nishio { miss.lost(web.board).digits() } else { Nine::ALL };
    let among = web.ids_of(digits);
    let mut search = Forcing {
        web,
        inference,
        trails: Trails::new(web, inference, among, watch),
        by_claim: std::iter::repeat_with(|| None).take(2 * web.len()).collect(),
        sizes: vec![0; 2 * web.len()],
        list: Shortlist::new(wanted, web.len()),
    };
    among.iter().try_for_each(|id| search.visit(id))?;
    if search.list.is_empty() {
        miss.note(web.board);
    }
    let winners: Vec<_> = search.list.winners().copied().collect();
    let steps = winners.into_iter().map(|(rank, recipe)| {
        let proof = Proof::new(recipe.form, search.chains(recipe), rank.complexity);
        let (technique, effect) = (inference.technique(recipe.form), web.effect(recipe.proved()));
        Finding::new(technique, effect, Reason::Proof(proof)).rated(rank.tenths())
    });
    Ok(steps.collect())
}

impl Recipe {
    fn proved(self) -> Claim {
        if self.form == Form::Contradiction { self.assumed.opposite() } else { self.end }
    }

    /// The assumption and the end of each chain.
    fn branches<const W: usize>(self, web: &Web<'_, W>) -> arrayvec::ArrayVec<(Claim, Claim), 9> {
        let Recipe { assumed, end, .. } = self;
        match self.form {
            Form::Cases(unit) => web.members(unit).map(|id| (Claim::new(id, true), end)).collect(),
            Form::Either => [(assumed, end), (assumed.opposite(), end)].into_iter().collect(),
            _ => [(assumed, end.opposite()), (assumed, end)].into_iter().collect(),
        }
    }
}

impl<const W: usize> Forcing<'_, W> {
    /// Offers the steps that the scale finds at one candidate.
    fn visit(&mut self, id: usize) -> Result<(), Stopped> {
        let (web, on) = (self.web, Claim::new(id, true));
        let [cell, houses @ ..] = web.units[id];
        let is_bivalue = web.members(cell).len() == 2;
        if self.inference != Inference::Static {
            self.refute(on)?;
            self.refute(on.opposite())?;
        }
        if self.inference == Inference::Nishio || self.inference == Inference::Static && is_bivalue
        {
            return Ok(());
        }
        if self.inference != Inference::Static && !is_bivalue {
            self.agree(Form::Either, on)?;
        }
        for house in houses {
            if web.members(house).len() >= 2 && web.members(house).next() == Some(id) {
                self.agree(Form::Cases(house), on)?;
            }
        }
        if web.members(cell).last() == Some(id) {
            self.agree(Form::Cases(cell), on)?;
        }
        Ok(())
    }

    fn follow(&mut self, assumed: Claim) -> Result<&Trail<W>, Stopped> {
        Ok(match &mut self.by_claim[assumed.index()] {
            Some(trail) => trail,
            empty => empty.insert(self.trails.follow(assumed)?),
        })
    }

    fn trail(&self, assumed: Claim) -> &Trail<W> {
        self.by_claim[assumed.index()].as_ref().expect("it has been followed")
    }

    fn refute(&mut self, assumed: Claim) -> Result<(), Stopped> {
        if let Some(clash) = self.follow(assumed)?.clash {
            let entries = self.trails.entries(self.trail(assumed));
            let other = entries.iter().find(|entry| entry.claim == clash.claim.opposite());
            let size = clash.size + other.expect("it clashed with one").size;
            self.offer(
                Recipe { form: Form::Contradiction, assumed, end: clash.claim },
                size.into(),
            );
        }
        Ok(())
    }

    /// Offers each claim that all the assumptions of `form` lead to.
    fn agree(&mut self, form: Form, assumed: Claim) -> Result<(), Stopped> {
        let branches = Recipe { form, assumed, end: assumed }.branches(self.web);
        let mut common = self.follow(branches[0].0)?.found;
        for &(assumed, _) in &branches[1..] {
            let found = self.follow(assumed)?.found;
            common = [common[0] & found[0], common[1] & found[1]];
            if (common[0] | common[1]).is_empty() {
                return Ok(());
            }
        }
        let entries = |search: &Self, assumed| search.trail(assumed).span.clone();
        let first = entries(self, branches[0].0);
        for entry in &self.trails.entries[first.clone()] {
            self.sizes[entry.claim.index()] = 0;
        }
        for &(assumed, _) in &branches {
            for entry in &self.trails.entries[entries(self, assumed)] {
                self.sizes[entry.claim.index()] += u32::from(entry.size);
            }
        }
        for is_on in [true, false] {
            let common: Bits<W> = common[usize::from(is_on)];
            for place in first.clone().take_while(|_| !common.is_empty()) {
                let end = self.trails.entries[place].claim;
                if end.is_on() == is_on && common.has(end.id()) {
                    self.offer(Recipe { form, assumed, end }, self.sizes[end.index()]);
                }
            }
        }
        Ok(())
    }

    /// `size` counts the nodes of the recipe's own chains.
    fn offer(&mut self, recipe: Recipe, size: u32) {
        let proved = recipe.proved();
        let cutoff =
            if proved.is_on() { self.list.cutoff() } else { self.list.cutoff_for(proved.id()) };
        if size > cutoff.complexity {
            return;
        }
        let nested = match self.inference {
            Inference::Dynamic(2..) => Proof::nested_complexity(&self.chains(recipe)),
            _ => 0,
        };
        let kind = match recipe.form {
            Form::Either => 0,
            Form::Cases(unit) => 1 + u8::from(unit.house().is_some()),
            _ => 3,
        };
        let rank = Rank::new(self.inference.base_rating(), size + nested, (kind, 0));
        self.list.offer(rank, self.web.victims(proved), || recipe);
    }

    fn chains(&self, recipe: Recipe) -> Vec<Chain> {
        let branches = recipe.branches(self.web).into_iter();
        branches.map(|(assumed, end)| self.trails.chain(self.trail(assumed), end)).collect()
    }
}
