//! Lists and names the sites of an unknown on a board.

use super::{Per, Site, Spec, Unknown};
use crate::board::{Board, Cell, HouseKind, Side};
use crate::sorting::Order as _;

impl Unknown {
    pub fn site_between(&self, a: Cell, b: Cell) -> Site {
        if self.is_directed() {
            Site::Pair(a, b)
        } else {
            Site::Pair(a.min(b), a.max(b))
        }
    }

    pub fn site_toward(&self, board: &Board, cell: Cell, step: [i64; 2]) -> Option<Site> {
        match board.toward(cell, step) {
            Some(other) => Some(self.site_between(cell, other)),
            None => Some(Site::Frame(cell, Side::of_step(step)?)),
        }
    }
}

impl Spec {
    /// The places where an unknown has a value, sorted.
    pub fn sites(&self, unknown: &Unknown) -> Vec<Site> {
        let board = &self.board;
        match &unknown.per {
            Per::Puzzle => vec![Site::Puzzle],
            Per::Cell => (0..board.cell_count()).map(Site::Cell).collect(),
            Per::Pair { corners, .. } => pair_sites(board, unknown, *corners),
            &Per::House(kind) => {
                let found = board.boxes_to_find.filter(|_| kind == HouseKind::Box);
                let count = found.map_or(board.all_of(kind).len(), |boxes| boxes.count);
                (0..count).map(|index| Site::House(kind, index)).collect()
            }
            Per::Clue(rule) => self
                .clues_of(rule)
                .map(|(index, _)| Site::Clue(index))
                .collect(),
        }
    }

    /// A box that is to be found has none.
    pub fn cells_at(&self, site: Site) -> Vec<Cell> {
        match site {
            Site::Puzzle => Vec::new(),
            Site::Cell(cell) | Site::Frame(cell, _) => vec![cell],
            Site::Pair(a, b) => vec![a, b],
            Site::House(kind, index) => self
                .board
                .all_of(kind)
                .get(index)
                .cloned()
                .unwrap_or_default(),
            Site::Clue(index) => self.cells_of(&self.clues[index]),
        }
    }

    /// Such as `r1c1 r1c2`, `r1c1 up` or `box 3`. A clue and the whole puzzle have none.
    pub fn site_name(&self, site: Site) -> Option<String> {
        let board = &self.board;
        Some(match site {
            Site::Puzzle | Site::Clue(_) => return None,
            Site::Cell(cell) => board.name(cell),
            Site::Pair(a, b) => format!("{} {}", board.name(a), board.name(b)),
            Site::Frame(cell, side) => format!("{} {}", board.name(cell), side.name()),
            Site::House(kind, index) => format!("{} {}", kind.name(), index + 1),
        })
    }
}

fn pair_sites(board: &Board, unknown: &Unknown, corners: bool) -> Vec<Site> {
    let line = unknown.line();
    let mut sites = Vec::new();
    if let Some(jumps) = line.and_then(|line| line.jumps.as_ref()) {
        let both_ways = jumps.iter().flat_map(|&[a, b]| [[a, b], [b, a]]);
        sites.extend(both_ways.map(|[a, b]| unknown.site_between(a, b)));
        sites.order();
        sites.dedup();
        return sites;
    }
    let beside = if corners {
        &board.touching
    } else {
        &board.neighbours
    };
    for (a, near) in beside.iter().enumerate() {
        let kept = near.iter().filter(|&&b| a < b || unknown.is_directed());
        sites.extend(kept.map(|&b| Site::Pair(a, b)));
    }
    for cell in (0..board.cell_count()).filter(|_| line.is_some_and(|line| line.on_borders)) {
        let open = Side::ALL
            .into_iter()
            .filter(|side| board.toward(cell, side.step()).is_none());
        sites.extend(open.map(|side| Site::Frame(cell, side)));
    }
    sites
}
