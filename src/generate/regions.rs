//! Regions to be found that each carry a clue and need not cover the board, such as cages that are not drawn.
//! Like areas, they are laid on a grid that is filled first.

use rand::seq::{IndexedRandom, SliceRandom};

use super::numbers::Fitter;
use super::placing::{AREA_SIZES, area};
use super::plan::Plan;
use super::{Random, Unit};
use crate::board::Cell;
use crate::check;
use crate::source::Result;
use crate::spec::{Clue, Filling, FoundRegions, Site, Spec, Structure};

/// The shapes that are tried for each cell of the board.
const SHAPES_PER_CELL: usize = 2;
/// The largest of the declared sizes that is used, unless all are larger.
const USUAL_SIZE: usize = 5;

pub struct Laid<'a> {
    pub unknown: usize,
    regions: &'a FoundRegions,
}

impl<'a> Laid<'a> {
    /// `None` unless the variant has such regions, and a rule that reads its clues.
    pub fn of(spec: &'a Spec, plan: &Plan) -> Option<Self> {
        plan.sites.iter().find(|sites| sites.is_complete)?;
        let mut unknowns = spec.unknowns.iter().enumerate();
        unknowns.find_map(|(unknown, own)| match &own.structure {
            Some(Structure::Regions(regions)) if !regions.cover && regions.counts.is_none() => {
                Some(Self { unknown, regions })
            }
            _ => None,
        })
    }

    fn sizes(&self) -> Vec<usize> {
        let declared = self.regions.sizes.iter().map(|&size| size as usize);
        let mut sizes = Vec::from_iter(declared.filter(|&size| size > 1));
        match sizes.first() {
            Some(&least) => sizes.retain(|&size| size <= least.max(USUAL_SIZE)),
            None => sizes.extend(AREA_SIZES),
        }
        sizes
    }

    /// Adds regions to a grid that has none, each if some clue fits it and the rules still hold. Gives the clues.
    pub fn lay(
        &self,
        spec: &Spec,
        plan: &Plan,
        grid: &mut Filling,
        random: &mut Random,
    ) -> Result<Vec<Unit>> {
        let (sites, sizes) = (spec.sites(&spec.unknowns[self.unknown]), self.sizes());
        let (mut whole, mut free) = (spec.clone(), vec![false; grid.digits.len()]);
        (self.regions.cells.iter()).for_each(|&cell| free[cell] = true);
        for _ in 0..SHAPES_PER_CELL * free.len() {
            let starts = Vec::from_iter((0..free.len()).filter(|&cell| free[cell]));
            let chosen = starts.choose(random).zip(sizes.choose(random));
            let Some(cells) =
                chosen.and_then(|(&start, &size)| area(spec, start, size, &free, random))
            else {
                continue;
            };
            let mut trial = grid.clone();
            for (site, value) in sites.iter().zip(&mut trial.unknowns[self.unknown]) {
                if matches!(site, Site::Pair(a, b) if cells.contains(a) && cells.contains(b)) {
                    *value = 1;
                }
            }
            let Some(clue) = clue_in(spec, plan, &trial, &cells, random) else {
                continue;
            };
            whole.clues.push(clue);
            if check::breaches(&whole, &trial)?.is_empty() {
                cells.iter().for_each(|&cell| free[cell] = false);
                *grid = trial;
            } else {
                whole.clues.pop();
            }
        }
        Ok(Vec::from_iter(
            (whole.clues.drain(spec.clues.len()..)).map(|clue| vec![clue]),
        ))
    }
}

fn clue_in(
    spec: &Spec,
    plan: &Plan,
    grid: &Filling,
    cells: &[Cell],
    random: &mut Random,
) -> Option<Clue> {
    let mut fitter = Fitter::new(spec, grid);
    fitter.likely = vec![cells.iter().map(|&cell| grid.digits[cell]).sum()];
    let mut choices = Vec::new();
    for sites in plan.sites.iter().filter(|sites| sites.is_complete) {
        let places =
            (sites.places.iter()).filter(|place| place.iter().all(|it| cells.contains(it)));
        choices.extend(places.flat_map(|place| sites.rules.iter().map(move |rule| (rule, place))));
    }
    choices.shuffle(random);
    (choices.into_iter()).find_map(|(rule, place)| fitter.fit(rule, place, random))
}
