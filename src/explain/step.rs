//! One step of a walk-through, as it is reported.

use super::Technique;
use crate::board::Cell;

/// Something that a solver must find.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Subject {
    Digit(Cell),
    /// The cell's box, from 1, where the boxes are to be found.
    Box(Cell),
    /// A shown unknown at one of its `Spec::sites`.
    Unknown {
        unknown: usize,
        site: usize,
    },
    /// Whether the line that an unknown declares goes through a cell.
    Visit {
        unknown: usize,
        cell: Cell,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Change {
    pub subject: Subject,
    pub value: i64,
}

impl Change {
    /// The cell, if this is about its digit.
    pub fn cell(&self) -> Option<Cell> {
        if let Subject::Digit(cell) = self.subject {
            Some(cell)
        } else {
            None
        }
    }
}

#[derive(Clone, Debug)]
pub struct House {
    pub name: String,
    pub cells: Vec<Cell>,
}

#[derive(Clone, Debug)]
pub struct Step {
    pub technique: Technique,
    /// How hard it is, from 1 for a single.
    pub cost: u32,
    pub text: String,
    /// If a reader sees it at once: what it finds, with a word or two on why.
    pub gist: Option<String>,
    /// Where to look, such as `box 5`.
    pub look: String,
    pub place: Vec<Change>,
    pub remove: Vec<Change>,
    /// The pencil marks that go because they see a digit just placed.
    pub struck: Vec<Change>,
    /// The cells at the heart of the reasoning.
    pub cells: Vec<Cell>,
    /// The houses and other groups that it rests on.
    pub houses: Vec<House>,
    /// Indexes into the spec's clues.
    pub clues: Vec<usize>,
}

impl Step {
    /// Whether it places or removes a digit, and not only a value of an unknown.
    pub fn is_about_digits(&self) -> bool {
        self.place
            .iter()
            .chain(&self.remove)
            .any(|change| change.cell().is_some())
    }
}
