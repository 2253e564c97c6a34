//! The steps that something rests on, each just before the first that needs it.

use super::marks::Marks;
use super::puzzle::Puzzle;
use super::solver::Taken;
use crate::model::{Lit, Mask};
use crate::source::nesting::deeper;

/// A step that takes some of a variable's pencil marks away.
#[derive(Clone, Copy)]
struct Eraser {
    step: usize,
    marks: Mask,
}

pub struct Orderer<'a> {
    puzzle: &'a Puzzle<'a>,
    taken: &'a [Taken],
    /// As a reader has them, who knows only the steps so far.
    marks: Marks,
    /// For each variable, in the order of the steps.
    erasers: Vec<Vec<Eraser>>,
    is_added: Vec<bool>,
    order: Vec<&'a Taken>,
}

impl<'a> Orderer<'a> {
    pub fn new(puzzle: &'a Puzzle<'a>, start: &Marks, taken: &'a [Taken]) -> Self {
        let mut erasers = vec![Vec::new(); start.values.len()];
        for (step, one) in taken.iter().enumerate() {
            for &Lit { var, mask: marks } in &one.erases {
                erasers[var].push(Eraser { step, marks });
            }
        }
        Self {
            puzzle,
            taken,
            marks: start.clone(),
            erasers,
            is_added: vec![false; taken.len()],
            order: Vec::new(),
        }
    }

    /// The steps that write something in, and those that they need.
    pub fn solution(mut self) -> Vec<&'a Taken> {
        for (step, taken) in self.taken.iter().enumerate() {
            if !taken.placed.is_empty() || taken.found.wide.is_some() {
                self.add_with_grounds(step);
            }
        }
        let unknowns = self.puzzle.model.cells..self.marks.values.len();
        let reads = Vec::from_iter(unknowns.map(|var| Lit { var, mask: !0 }));
        self.leading_to(&reads)
    }

    /// The last step, after those that it needs.
    pub fn last(mut self) -> Vec<&'a Taken> {
        if let Some(last) = self.taken.len().checked_sub(1) {
            self.add_with_grounds(last);
        }
        self.order
    }

    /// The steps that take these pencil marks away, after those that they need.
    pub fn leading_to(mut self, reads: &[Lit]) -> Vec<&'a Taken> {
        self.clear(reads, self.taken.len());
        self.order
    }

    fn clear(&mut self, reads: &[Lit], before: usize) {
        let mut wanted = reads.to_vec();
        // The latest eraser may clear the marks of earlier ones too, so it goes first.
        while let Some(step) = {
            wanted.retain(|&read| self.latest_eraser(read, before).is_some());
            let erasers = wanted.iter().map(|&read| self.latest_eraser(read, before));
            erasers.flatten().max()
        } {
            deeper(|| self.add_with_grounds(step));
        }
    }

    fn latest_eraser(&self, read: Lit, before: usize) -> Option<usize> {
        let present = self.marks.values[read.var] & read.mask;
        let erases = |eraser: &&Eraser| {
            eraser.step < before && eraser.marks & present != 0 && !self.is_added[eraser.step]
        };
        let latest = self.erasers[read.var].iter().rfind(erases);
        latest.map(|eraser| eraser.step)
    }

    fn add_with_grounds(&mut self, step: usize) {
        let taken = self.taken;
        self.clear(&taken[step].reads, step);
        let deduction = &taken[step].found.deduction;
        let before = self.marks.clock;
        self.is_added[step] = true;
        self.marks.apply(self.puzzle, deduction);
        if self.marks.clock != before {
            self.order.push(&taken[step]);
        }
    }
}
