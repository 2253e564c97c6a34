//! The true-or-false joins that a line or regions to be found are made of.

use crate::explain::marks::Marks;
use crate::explain::puzzle::Puzzle;
use crate::explain::{Subject, sorted};
use crate::model::{Lit, Var, bits, full_mask};

/// It joins two nodes, which are cells or corners; either way round, unless its line is directed.
#[derive(Clone, Copy)]
pub struct Join {
    pub from: usize,
    pub to: usize,
    pub taken: Lit,
}

impl Join {
    pub fn other(&self, node: usize) -> usize {
        self.from + self.to - node
    }

    pub fn is_taken(&self, marks: &Marks) -> bool {
        marks.values[self.taken.var] == self.taken.mask
    }

    pub fn is_possible(&self, marks: &Marks) -> bool {
        marks.values[self.taken.var] & self.taken.mask != 0
    }

    pub fn is_open(&self, marks: &Marks) -> bool {
        self.is_possible(marks) && !self.is_taken(marks)
    }
}

pub struct Joins {
    /// In the order of the unknown's sites.
    pub all: Vec<Join>,
    pub at: Vec<Vec<Join>>,
    /// For each node, that a line visits it, if that has a pencil mark.
    pub visits: Vec<Option<Lit>>,
    /// Those of the joins and the visits.
    pub vars: Vec<Var>,
}

impl Joins {
    /// `ends` has the two nodes of each site. `None` if the unknown is hidden.
    pub fn new(puzzle: &Puzzle, unknown: usize, ends: &[[usize; 2]], nodes: usize) -> Option<Self> {
        let join = |(site, &[from, to]): (usize, &[usize; 2])| {
            let var = puzzle.layout.unknowns[unknown][site].views.first()?.var;
            (puzzle.subjects[var] == Some(Subject::Unknown { unknown, site })).then_some(())?;
            let mut indexes = bits(full_mask(puzzle.model.size(var)));
            let taken = Lit::is(var, indexes.find(|&at| puzzle.value(var, at) == 1)?);
            Some(Join { from, to, taken })
        };
        let all: Vec<Join> = ends.iter().enumerate().map(join).collect::<Option<_>>()?;
        let mut at = vec![Vec::new(); nodes];
        for &join in &all {
            at[join.from].push(join);
            at[join.to].push(join);
        }
        let mut visits = vec![None; nodes];
        for visit in puzzle.visits.all.iter().filter(|it| it.unknown == unknown) {
            visits[visit.cell] = Some(visit.on);
        }
        let mut joins = Self {
            all,
            at,
            visits,
            vars: Vec::new(),
        };
        joins.vars = joins.round(&Vec::from_iter(0..nodes));
        Some(joins)
    }

    /// For each node, those to which such joins lead.
    pub fn neighbours(&self, has: impl Fn(&Join) -> bool) -> Vec<Vec<usize>> {
        let of_node = |(node, joins): (usize, &Vec<Join>)| {
            let own = joins.iter().filter(|join| has(join));
            sorted(own.map(|join| join.other(node)))
        };
        self.at.iter().enumerate().map(of_node).collect()
    }

    pub fn between(&self, a: usize, b: usize) -> impl Iterator<Item = &Join> {
        self.at[a].iter().filter(move |join| join.other(a) == b)
    }

    /// The variables of the joins and the visits at these nodes.
    pub fn round(&self, nodes: &[usize]) -> Vec<Var> {
        let mut vars = Vec::new();
        for &node in nodes {
            vars.extend(self.at[node].iter().map(|join| join.taken.var));
            vars.extend(self.visits[node].map(|on| on.var));
        }
        sorted(vars)
    }
}

/// The facts that rule out those of the joins that are open.
pub fn barred<'a>(joins: impl IntoIterator<Item = &'a Join>, marks: &Marks) -> Vec<Lit> {
    let open = joins.into_iter().filter(|join| join.is_open(marks));
    sorted(open.map(|join| !join.taken))
}
