//! Searches for many candidates at once: has each a solution?
//!
//! Each candidate is guessed at the root, and its descendants carry it as their tag. They are dropped
//! as soon as any solution shows it. Once they are all gone without one, it is false, and the other
//! searches can do without it.

use super::super::Marks;
use super::super::found::Found;
use super::Crowd;
use super::nodes::Packing;
use crate::solve::candidates::Seen;
use crate::solve::{Stopped, Watch};

impl Crowd {
    pub(in super::super) fn cover(
        &mut self,
        seen: &mut Seen,
        watch: &Watch,
    ) -> Result<(), Stopped> {
        let (packing, mut found) = (self.plan.packing, Found::new());
        found.room = usize::MAX;
        let is_open = self.choose_a_way(&mut found, u64::MAX, watch)?;
        found.kept.drain(..).for_each(|solution| _ = seen.add(&solution));
        let pack = |seen: &Seen| {
            packing.pack(&Vec::from_iter(seen.0.sets().iter().map(|it| it.bits() as Marks)))
        };
        let (mut shown, mut possible) = (pack(seen), self.root.clone());
        let all = packing
            .marks(&self.root)
            .enumerate()
            .flat_map(|(cell, marks)| packing.candidates(cell, marks));
        let mut wanted = Vec::from_iter(all.filter(|&it| is_open && !Packing::has(&shown, it)));
        let count = wanted.len();
        self.stack.clear();
        for &candidate in &wanted {
            Packing::set_tag(&mut self.root, candidate);
            self.stack.push_guess(&self.root, candidate);
        }
        Packing::set_tag(&mut possible, usize::MAX);
        while !self.stack.is_empty() {
            watch.check()?;
            self.stack.restrict_top(self.width(), &possible);
            self.round(&mut found);
            if found.kept.drain(..).filter(|solution| seen.add(solution)).count() > 0 {
                shown = pack(seen);
                self.stack.retain(|node| !Packing::has(&shown, Packing::tag(node)));
            }
            // The stack stays in the order of its tags, so those above the top one are finished.
            let top = self.stack.last().map_or(0, Packing::tag);
            while let Some(candidate) = wanted.pop_if(|candidate| *candidate > top) {
                if !Packing::has(&shown, candidate) {
                    Packing::remove(&mut possible, candidate);
                }
            }
            if self.rounds.is_multiple_of(super::ROUNDS_PER_REPORT) {
                watch.report(1.0 - wanted.len() as f64 / count as f64);
            }
        }
        Ok(())
    }
}
