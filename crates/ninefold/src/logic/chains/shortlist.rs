//! Rating chains, and choosing among them.

use super::bits::Bits;

/// The tenths that a proof of so many nodes adds to its technique's rating.
pub fn length_bonus(complexity: u32) -> usize {
    let thresholds = (0..).map(|step| (4 + 2 * (step & 1)) << (step / 2));
    thresholds.take_while(|&threshold: &u64| u64::from(complexity) > threshold + 2).count()
}

/// How the scale orders chain steps: the lowest is taken.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Rank {
    /// The bits of the rating before it is rounded, which sort as the number does.
    rating: u64,
    pub complexity: u32,
    /// The kind of chain, and then the place in the search, where offers do not come in that order.
    tie: (u8, u16),
}

impl Rank {
    const LAST: Rank = Rank { rating: u64::MAX, complexity: u32::MAX, tie: (u8::MAX, u16::MAX) };

    /// The scale sums in floating point and compares the sums: 6.6 + 0.1 comes before 6.5 + 0.2.
    pub fn new(base: f64, complexity: u32, tie: (u8, u16)) -> Rank {
        let bonus = (0..length_bonus(complexity)).fold(0.0, |sum, _| sum + 0.1);
        Rank { rating: (base + bonus).to_bits(), complexity, tie }
    }

    pub fn tenths(self) -> usize {
        (f64::from_bits(self.rating) * 10.0).round() as usize
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Wanted {
    /// The one step to take.
    Best,
    /// For a chain that nests this search: the best step against each candidate, the best first.
    Each,
}

/// The steps that are still in the running. A search offers a recipe for each step that it finds,
/// and only the winners are worked out in full.
pub struct Shortlist<Recipe> {
    wanted: Wanted,
    offers: Vec<(Rank, Recipe)>,
    /// The best offer against each candidate and its place in `offers`, or just the best of all.
    leaders: Vec<(Rank, usize)>,
}

impl<Recipe> Shortlist<Recipe> {
    pub fn new(wanted: Wanted, candidates: usize) -> Shortlist<Recipe> {
        let contests = if wanted == Wanted::Best { 1 } else { candidates };
        Shortlist { wanted, offers: Vec::new(), leaders: vec![(Rank::LAST, 0); contests] }
    }

    pub fn is_empty(&self) -> bool {
        self.offers.is_empty()
    }

    /// No step of this rank or a later one can win anything.
    pub fn cutoff(&self) -> Rank {
        if self.wanted == Wanted::Best { self.leaders[0].0 } else { Rank::LAST }
    }

    /// The same for steps that remove just this candidate.
    pub fn cutoff_for(&self, id: usize) -> Rank {
        self.leaders[if self.wanted == Wanted::Best { 0 } else { id }].0
    }

    /// Of equal offers, the first stands.
    pub fn offer<const W: usize>(
        &mut self,
        rank: Rank,
        victims: Bits<W>,
        recipe: impl FnOnce() -> Recipe,
    ) {
        let mut leads = false;
        for id in victims.iter() {
            let leader = &mut self.leaders[if self.wanted == Wanted::Best { 0 } else { id }];
            if rank < leader.0 {
                (*leader, leads) = ((rank, self.offers.len()), true);
            }
        }
        if leads {
            self.offers.push((rank, recipe()));
        }
    }

    /// The winners, the best first.
    pub fn winners(&mut self) -> impl Iterator<Item = &(Rank, Recipe)> {
        self.leaders.retain(|&(rank, _)| rank != Rank::LAST);
        self.leaders.sort_unstable();
        self.leaders.dedup();
        self.leaders.iter().map(|&(_, place)| &self.offers[place])
    }
}
