//! The filter for a diagram with few nodes in each layer: a set of them is a word, and a step is a few look-ups.
//! It leaves just what `Paths::apply` would.

use crate::model::{Diagram, Edge, Mask, bits};
use crate::search::tuning::LOOK_UPS_PER_STEP;

/// A set of nodes is looked up this many at a time.
const CHUNK: usize = 5;
const MAX_WIDTH: usize = 6 * CHUNK;

type Nodes = u32;

/// For each subset of one chunk of nodes, the nodes that one value leads to.
type Table = [Nodes; 1 << CHUNK];

/// One layer, read one way: for each value, a table for each chunk of the nodes that it leaves from.
struct Moves {
    /// At least two, which is what every look-up reads.
    chunks: usize,
    values: Mask,
    tables: Vec<Table>,
}

impl Moves {
    fn new(edges: &[Edge], width: usize, ends: fn(&Edge) -> [u32; 2]) -> Self {
        let chunks = width.div_ceil(CHUNK).max(2);
        let mut tables = vec![[0; 1 << CHUNK]; chunks * values(edges)];
        let values = edges.iter().fold(0, |all, edge| all | edge.values);
        for edge in edges {
            let [from, to] = ends(edge).map(|node| node as usize);
            for value in bits(edge.values) {
                tables[value * chunks + from / CHUNK][1 << (from % CHUNK)] |= 1 << to;
            }
        }
        for table in &mut tables {
            for subset in 1..table.len() {
                table[subset] =
                    table[subset & (subset - 1)] | table[subset & subset.wrapping_neg()];
            }
        }
        Self {
            chunks,
            values,
            tables,
        }
    }

    /// Gives the nodes that the domain's values lead to from these, and the values that lead to one of `goals`.
    #[inline(always)]
    fn step(&self, from: Nodes, domain: Mask, goals: Nodes) -> (Nodes, Mask) {
        let (mut reached, mut useful) = (0, 0);
        for value in bits(domain & self.values) {
            let tables = &self.tables[value * self.chunks..];
            let look_up =
                |chunk: usize| tables[chunk][(from >> (chunk * CHUNK)) as usize % (1 << CHUNK)];
            let mut next = look_up(1) | look_up(0);
            if from >> (2 * CHUNK) != 0 {
                (2..=from.ilog2() as usize / CHUNK).for_each(|chunk| next |= look_up(chunk));
            }
            reached |= next;
            useful |= Mask::from(next & goals != 0) << value;
        }
        (reached, useful)
    }
}

fn values(edges: &[Edge]) -> usize {
    edges.iter().fold(1, |all, edge| all | edge.values).ilog2() as usize + 1
}

pub struct Narrow {
    /// Each layer forward and backward.
    layers: Vec<[Moves; 2]>,
    pub look_ups: usize,
}

impl Narrow {
    /// `None` unless this is quicker than reading the steps.
    pub fn new(diagram: &Diagram) -> Option<Self> {
        let layers = || diagram.layers.iter().zip(diagram.widths.windows(2));
        let chunks = |widths: &[usize]| widths[0].div_ceil(CHUNK) + widths[1].div_ceil(CHUNK);
        let look_ups = layers()
            .map(|(edges, widths)| values(edges) * chunks(widths))
            .sum();
        let fits = diagram.widths.iter().all(|&width| width <= MAX_WIDTH);
        let both = |(edges, widths): (&Vec<Edge>, &[usize])| {
            [
                Moves::new(edges, widths[0], |edge| [edge.from, edge.to]),
                Moves::new(edges, widths[1], |edge| [edge.to, edge.from]),
            ]
        };
        (fits && look_ups <= LOOK_UPS_PER_STEP * diagram.edge_count()).then(|| Self {
            layers: layers().map(both).collect(),
            look_ups,
        })
    }

    /// Lists the nodes that the start reaches before each layer, and says whether it reaches the end.
    #[inline(always)]
    pub fn reach(&self, domains: &[Mask], reached: &mut Vec<Nodes>) -> bool {
        reached.resize(reached.len().max(domains.len()), 0);
        let mut nodes = 1;
        for (([forward, _], &domain), reached) in self.layers.iter().zip(domains).zip(&mut *reached)
        {
            *reached = nodes;
            nodes = forward.step(nodes, domain, 0).0;
        }
        nodes != 0
    }

    #[inline(always)]
    pub fn apply(&self, domains: &mut [Mask], reached: &mut Vec<Nodes>) -> bool {
        if !self.reach(domains, reached) {
            return false;
        }
        let mut nodes = 1;
        for (([_, backward], domain), &reached) in
            self.layers.iter().zip(domains).zip(&*reached).rev()
        {
            let (earlier, useful) = backward.step(nodes, *domain, reached);
            nodes = earlier;
            *domain &= useful;
        }
        true
    }
}
