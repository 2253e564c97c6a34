//! Runs a filter on the engine's domains, and takes over what it finds.

use super::{Engine, Step};
use crate::model::{Lit, bits};
use crate::search::filter::{Filter, Need, Occasion, Outcome};
use crate::search::network::Propagator;
use crate::search::reason::Reason;

impl Engine<'_> {
    #[inline(always)]
    pub(super) fn run(&mut self, propagator: &Propagator, filter: &Filter, index: u32) -> Step {
        let reason = Reason::Filter(index);
        let undecided = propagator
            .guard
            .filter(|guard| self.domains[guard.var] & !guard.mask != 0);
        if undecided.is_some_and(|guard| self.domains[guard.var] & guard.mask == 0) {
            self.agenda.rest_from(self.trail.len(), index as usize);
            self.ticks -= u64::from(propagator.ticks - 1);
            return Ok(());
        }
        let vars = &propagator.vars[..];
        if let (Filter::UnitSum(sum), None) = (filter, undecided)
            && let Some(lanes) = &sum.lanes
        {
            match lanes.apply(&self.domains, &mut self.findings) {
                Outcome::Fails => return self.fail(reason, None),
                Outcome::MayHold => return self.take_findings(vars, index),
                Outcome::IsEnding => self.take_findings(vars, index)?,
            }
            self.ticks += 6 + vars.len() as u64;
        }
        let local = &mut self.local[..vars.len()];
        local
            .iter_mut()
            .zip(vars)
            .for_each(|(local, &var)| *local = self.domains[var as usize]);
        self.scratch.occasion = Some(Occasion {
            propagator: index,
            mark: self.trail.len(),
        });
        self.scratch.is_unchanged = false;
        self.scratch.is_settled = false;
        let required = match undecided {
            Some(_) => filter.can_hold(local, &mut self.scratch).then_some(0),
            None => filter.apply(local, &mut self.scratch),
        };
        self.ticks += std::mem::take(&mut self.scratch.ticks);
        let required = match (required, undecided) {
            (None, None) => return self.fail(reason, None),
            (None, Some(guard)) => return self.narrow(guard.var, !guard.mask, reason),
            (Some(_), Some(_)) => return Ok(()),
            (Some(required), None) => required,
        };
        if self.scratch.is_unchanged {
            return self.point(vars, required, index);
        }
        for (chunk, vars) in vars.chunks(64).enumerate() {
            // Those that changed are found first, without a branch to mispredict.
            let pairs = vars.iter().zip(&self.local[64 * chunk..]).rev();
            let changed = pairs.fold(0, |changed, (&var, local)| {
                2 * changed + u64::from(self.domains[var as usize] & !local != 0)
            });
            for place in bits(changed) {
                self.narrow(vars[place] as usize, self.local[64 * chunk + place], reason)?;
            }
        }
        if (propagator.settles || self.scratch.is_settled) && self.head < self.trail.len() {
            // Its own changes need not wake it; what follows from them does.
            let own = self.trail.len();
            self.follow_changes()?;
            if self.trail.len() == own {
                self.agenda.dismiss(index as usize);
            }
        }
        self.point(vars, required, index)
    }

    #[inline(always)]
    fn take_findings(&mut self, vars: &[u32], index: u32) -> Step {
        while let Some(Lit { var, mask }) = self.findings.allowed.pop() {
            self.narrow(var, mask, Reason::Filter(index))?;
        }
        while let Some(Need { places, values }) = self.findings.needs.pop() {
            self.point(&vars[places], values, index)?;
        }
        Ok(())
    }
}
