//! The sides and corners of square cells, for lines that run along them.

use super::{Board, Cell};
use crate::sorting::Order as _;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Side {
    Up,
    Left,
    Right,
    Down,
}

impl Side {
    pub const ALL: [Self; 4] = [Self::Up, Self::Left, Self::Right, Self::Down];

    /// Rows down and columns to the right.
    pub fn step(self) -> [i64; 2] {
        match self {
            Self::Up => [-1, 0],
            Self::Left => [0, -1],
            Self::Right => [0, 1],
            Self::Down => [1, 0],
        }
    }

    pub fn of_step(step: [i64; 2]) -> Option<Self> {
        Self::ALL.into_iter().find(|side| side.step() == step)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Up => "up",
            Self::Left => "left",
            Self::Right => "right",
            Self::Down => "down",
        }
    }
}

impl Board {
    /// The two ends of a side, each as the numbers of rows above it and of columns to its left.
    pub fn ends_of(&self, cell: Cell, side: Side) -> [[usize; 2]; 2] {
        let (row, col) = self.positions[cell];
        match side {
            Side::Up => [[row - 1, col - 1], [row - 1, col]],
            Side::Left => [[row - 1, col - 1], [row, col - 1]],
            Side::Right => [[row - 1, col], [row, col]],
            Side::Down => [[row, col - 1], [row, col]],
        }
    }

    /// Where each of `points` lies, as in `ends_of`; sorted.
    pub fn lattice(&self) -> Vec<[usize; 2]> {
        let corners = |cell| [Side::Up, Side::Down].map(|side| self.ends_of(cell, side));
        let mut lattice = Vec::from_iter((0..self.cell_count()).flat_map(corners).flatten());
        lattice.order();
        lattice.dedup();
        lattice
    }

    /// The cells that touch both of two others.
    pub fn round_both(&self, a: Cell, b: Cell) -> impl Iterator<Item = Cell> {
        let near = self.touching[a].iter().copied();
        near.filter(move |cell| self.touching[b].contains(cell))
    }

    pub fn share_only_a_corner(&self, a: Cell, b: Cell) -> bool {
        self.touching[a].contains(&b) && !self.neighbours[a].contains(&b)
    }
}
