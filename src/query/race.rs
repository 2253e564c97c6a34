//! One hard question on several threads.
//!
//! The walk and the oracle get the shares that they would on one thread, so no work is done that one thread would have
//! spared. The oracle keeps to the caller's thread, and the walk is split among all that are free.

use std::sync::atomic::{AtomicBool, AtomicI64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use super::oracle::{Question, Reply};
use super::turns::{Turns, UNLIMITED, go_on};
use super::{Backend, Compiled};
use crate::model::Assignment;
use crate::runtime::{Stop, executor, locked, unlocked};
use crate::search::Walk;
use crate::search::tuning::{GLANCE, TURNS_PER_DOUBLING, WORTH_A_THREAD};
use crate::source::Result;

/// What is left of a walk over the solutions, from one question to the next. None that it has passed may answer a
/// later question.
pub struct Race<'a> {
    /// The branches that are not finished. No two have a solution in common.
    branches: Vec<Walk<'a>>,
    /// Solutions that some thread has met, and that have not been given out.
    met: Vec<Assignment>,
    guesses: u64,
}

/// What the threads share in one round.
struct Round<'r, 'a> {
    race: Mutex<&'r mut Race<'a>>,
    question: Question<'r>,
    /// The ticks that the walk has left.
    allowance: AtomicI64,
    /// Set when there is an answer.
    is_settled: Arc<AtomicBool>,
    stop: Stop,
}

impl<'a> Race<'a> {
    pub fn new(walk: Option<Walk<'a>>) -> Self {
        Self {
            branches: walk.into_iter().collect(),
            met: Vec::new(),
            guesses: 0,
        }
    }

    /// With no limit but the stop.
    pub fn find(
        &mut self,
        turns: &mut Turns,
        compiled: &Compiled,
        question: Question,
    ) -> Result<Reply> {
        let is_shared = turns.settings.threads > 1
            && matches!(turns.settings.backend, Backend::Auto | Backend::Search);
        if let [walk] = &mut self.branches[..]
            && self.met.is_empty()
        {
            let effort = if is_shared { WORTH_A_THREAD } else { UNLIMITED };
            let reply = turns.find(compiled, walk, question, effort)?;
            if !is_shared || !matches!(reply, Reply::Undecided) {
                return Ok(reply);
            }
        }
        let mut spent = WORTH_A_THREAD;
        loop {
            let mut met = std::iter::from_fn(|| self.met.pop());
            if let Some(found) = met.find(|found| question.admits(found)) {
                return Ok(Reply::Found(found));
            }
            if self.branches.is_empty() {
                return Ok(Reply::Impossible(question.premises.to_vec()));
            }
            if turns.settings.stop.is_due() {
                return Ok(Reply::Undecided);
            }
            let ticks = (WORTH_A_THREAD + spent / TURNS_PER_DOUBLING)
                .saturating_mul(turns.settings.threads.min(8) as u64);
            let progress = self.branches.iter().map(Walk::progress).fold(1.0, f64::min);
            let share = turns.walk_share(spent, progress);
            match self.round(turns, compiled, question, ticks, share)? {
                Reply::Undecided => spent = spent.saturating_add(ticks),
                reply => return Ok(reply),
            }
        }
    }

    /// Gives the oracle's reply. The walk's is in `met` and `branches`.
    fn round(
        &mut self,
        turns: &mut Turns,
        compiled: &Compiled,
        question: Question,
        ticks: u64,
        share: f64,
    ) -> Result<Reply> {
        let walked = (ticks as f64 * share) as u64;
        // As many threads as will finish the walk's share while the oracle has its own.
        let wanted = walked.div_ceil((ticks - walked).max(1));
        let walkers = turns
            .settings
            .threads
            .min(wanted.try_into().unwrap_or(usize::MAX));
        self.divide(walkers);
        let is_settled = Arc::default();
        let own_stop = turns.settings.stop.clone();
        turns.settings.stop = own_stop.on(&is_settled);
        let round = Round {
            race: Mutex::new(self),
            question,
            allowance: AtomicI64::new(walked.try_into().unwrap_or(i64::MAX)),
            is_settled,
            stop: turns.settings.stop.clone(),
        };
        let helpers = walkers.min(turns.settings.threads - 1);
        let (reply, _) = executor::with_helpers(
            helpers,
            || round.walk(),
            |call_helpers| {
                call_helpers();
                let reply = match ticks - walked {
                    0 => Ok(Reply::Undecided),
                    rest => turns.ask_oracle(compiled, question, rest),
                };
                match reply {
                    Ok(Reply::Undecided) => round.walk(),
                    _ => round.is_settled.store(true, Relaxed),
                }
                reply
            },
        );
        turns.settings.stop = own_stop;
        let race = unlocked(round.race);
        turns.note_walked(
            std::mem::take(&mut race.guesses),
            !matches!(reply, Ok(Reply::Found(_) | Reply::Impossible(_))),
        );
        reply
    }

    /// Into so many branches, or as near as it can.
    fn divide(&mut self, count: usize) {
        let mut next = 0;
        while self.branches.len() < count && next < self.branches.len() {
            match self.branches[next].split_afresh() {
                Some(other) => self.branches.push(other),
                None => next += 1,
            }
        }
    }
}

impl Round<'_, '_> {
    fn walk(&self) {
        let Some(mut walk) = locked(&self.race).branches.pop() else {
            return;
        };
        let (guesses, mut reply) = (walk.guesses, Reply::Undecided);
        while matches!(reply, Reply::Undecided)
            && !self.stop.is_due()
            && self.allowance.fetch_sub(GLANCE as i64 / 4, Relaxed) > 0
        {
            reply = go_on(&mut walk, self.question, GLANCE / 4, &self.stop);
        }
        // Whatever ended this ends the walk's round, so that its branches are shared out again.
        self.allowance.store(0, Relaxed);
        let mut race = locked(&self.race);
        race.guesses += walk.guesses - guesses;
        if !matches!(reply, Reply::Impossible(_)) {
            race.branches.push(walk);
        }
        if let Reply::Found(found) = reply {
            race.met.push(found);
            self.is_settled.store(true, Relaxed);
        }
    }
}
