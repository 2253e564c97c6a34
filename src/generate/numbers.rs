//! Finds, by evaluation alone, the numbers that make a rule hold on some cells of a grid.

use std::sync::Arc;

use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use super::Random;
use crate::board::Cell;
use crate::check::Judge;
use crate::research::reads::body;
use crate::source::Diagnostic;
use crate::source::nesting::deeper;
use crate::spec::{
    Application, Arg, Clue, ClueKind, Constant, Definition, Expr, ExprKind, Filling, Param,
    ParamKind, Spec,
};

/// The most numbers that are tried one by one, and the most guesses at several numbers.
const SCAN_LIMIT: i64 = 1000;
const GUESSES: usize = 100;

pub struct Fitter<'a> {
    pub spec: &'a Spec,
    judge: Judge<'a>,
    grid: &'a Filling,
    /// A rule may rightly refuse some shapes, so an error matters only if no clue fits anywhere.
    pub first_error: Option<Diagnostic>,
    pub judged: usize,
    /// Numbers to try beyond the usual ones.
    pub likely: Vec<i64>,
}

impl<'a> Fitter<'a> {
    pub fn new(spec: &'a Spec, grid: &'a Filling) -> Self {
        Self {
            spec,
            judge: Judge::new(spec),
            grid,
            first_error: None,
            judged: 0,
            likely: Vec::new(),
        }
    }

    /// A clue of this rule on these cells that holds on the grid.
    pub fn fit(
        &mut self,
        rule: &Arc<Definition>,
        cells: &[Cell],
        random: &mut Random,
    ) -> Option<Clue> {
        let mut application = on_cells(rule, cells)?;
        let open: Vec<usize> = (0..rule.params.len())
            .filter(|&slot| is_open(&rule.params[slot]))
            .collect();
        if open.is_empty() {
            return self.holding(&application);
        }
        let is_list = |slot: usize| rule.params[slot].kind == ParamKind::Numbers;
        let number = |value| Arg::Constant(Constant::Number(value));
        for &slot in &open {
            application.args[slot] = if is_list(slot) {
                self.some_digits(cells, random)
            } else {
                number(1)
            };
        }
        let last = open.iter().copied().rfind(|&slot| !is_list(slot));
        let mut scan = self.scan_range(cells.len());
        scan.shuffle(random);
        scan.splice(..0, self.likely.iter().copied());
        for guess in 0..if open.len() == 1 && last.is_some() {
            1
        } else {
            GUESSES
        } {
            for &slot in open.iter().filter(|&&slot| Some(slot) != last) {
                let digit = number(*self.spec.board.digits.choose(random)?);
                application.args[slot] = if is_list(slot) {
                    self.some_digits(cells, random)
                } else {
                    digit
                };
            }
            let Some(last) = last else {
                match self.holding(&application) {
                    None => continue,
                    clue => return clue,
                }
            };
            let scanned = if guess < 8 { &scan[..] } else { &[] };
            for value in self
                .compared(&application)
                .into_iter()
                .chain(scanned.iter().copied())
            {
                application.args[last] = number(value);
                if let Some(clue) = self.holding(&application) {
                    return Some(clue);
                }
            }
        }
        None
    }

    /// The clues of this rule on these cells that hold on the grid, and whether there are no others.
    pub fn fit_all(
        &mut self,
        rule: &Arc<Definition>,
        cells: &[Cell],
        random: &mut Random,
    ) -> (Vec<Clue>, bool) {
        let is_list = |param: &&Param| matches!(param.kind, ParamKind::Cells | ParamKind::Line);
        let is_one_way = rule.params.iter().filter(is_list).count() <= 1;
        let open =
            Vec::from_iter((0..rule.params.len()).filter(|&slot| is_open(&rule.params[slot])));
        let (mut application, slot) = match (on_cells(rule, cells), &open[..]) {
            (Some(application), &[slot]) if rule.params[slot].kind == ParamKind::Number => {
                (application, slot)
            }
            _ => {
                return (
                    Vec::from_iter(self.fit(rule, cells, random)),
                    is_one_way && open.is_empty(),
                );
            }
        };
        let mut clues = Vec::new();
        if rule.params[slot].default.is_some() {
            clues.extend(self.holding(&application));
        }
        application.args[slot] = Arg::Constant(Constant::Number(1));
        let mut values = [self.compared(&application), self.scan_range(cells.len())].concat();
        values.sort_unstable();
        values.dedup();
        for value in values {
            application.args[slot] = Arg::Constant(Constant::Number(value));
            clues.extend(self.holding(&application));
        }
        (clues, is_one_way)
    }

    fn holding(&mut self, application: &Application) -> Option<Clue> {
        self.judged += 1;
        let clue = Clue {
            span: application.rule.span.clone(),
            kind: ClueKind::Rule(application.clone()),
        };
        let holds = self.judge.holds(self.grid, &clue).unwrap_or_else(|error| {
            self.first_error.get_or_insert(error);
            false
        });
        holds.then_some(clue)
    }

    /// The values that the rule compares with a number parameter: the likeliest, and the only large ones tried.
    fn compared(&self, application: &Application) -> Vec<i64> {
        let mut operands = Vec::new();
        body(&application.rule)
            .iter()
            .for_each(|expr| compared_operands(&application.rule, expr, &mut operands));
        let value = |operand| self.judge.number_in(self.grid, application, operand);
        let values = operands
            .into_iter()
            .filter_map(value)
            .flat_map(|n| [n, n.saturating_add(1), n.saturating_sub(1)]);
        values
            .filter(|&value| value >= 0 || self.has_negatives())
            .collect()
    }

    fn has_negatives(&self) -> bool {
        self.spec.value.is_some() || self.spec.board.digits[0] < 0
    }

    fn scan_range(&self, cells: usize) -> Vec<i64> {
        let largest = self
            .spec
            .board
            .digits
            .iter()
            .map(|digit| digit.saturating_abs())
            .max()
            .unwrap_or(0);
        let reach = largest.saturating_mul(cells as i64).clamp(10, SCAN_LIMIT);
        (if self.has_negatives() { -reach } else { 0 }..=reach).collect()
    }

    /// The digits of one to three of the cells, ascending.
    fn some_digits(&self, cells: &[Cell], random: &mut Random) -> Arg {
        let count = [1, 2, 2, 3][random.random_range(0..4)];
        // Rules for lines mostly speak of their first cells.
        let near = &cells[..random.random_range(count.min(cells.len())..=cells.len())];
        let mut digits: Vec<i64> = near
            .sample(random, count)
            .map(|&cell| self.grid.digits[cell])
            .collect();
        digits.sort_unstable();
        Arg::Constant(Constant::List {
            items: digits.into_iter().map(Constant::Number).collect(),
            ring: false,
        })
    }
}

pub fn has_open_numbers(rule: &Definition) -> bool {
    rule.params.iter().any(is_open)
}

/// A number that must be stated, or that says more when it is.
pub fn is_open(param: &Param) -> bool {
    !param.kind.takes_cells()
        && param
            .default
            .as_ref()
            .is_none_or(|default| matches!(default.kind, ExprKind::None))
}

/// Single cells come first, and the lists share the rest evenly.
pub fn on_cells(rule: &Arc<Definition>, cells: &[Cell]) -> Option<Application> {
    let count =
        |test: fn(ParamKind) -> bool| rule.params.iter().filter(|param| test(param.kind)).count();
    let singles = count(|kind| kind == ParamKind::Cell);
    let (mut lists, mut spare) = (
        count(ParamKind::takes_cells) - singles,
        cells.len().checked_sub(singles)?,
    );
    if spare < lists || (lists == 0 && spare > 0) {
        return None;
    }
    let mut rest = cells.iter().map(|&cell| Constant::Cell(cell));
    let arg = |param: &Param| match param.kind {
        ParamKind::Cell => rest.next().map_or(Arg::Default, Arg::Constant),
        ParamKind::Cells | ParamKind::Line => {
            let share = spare / lists;
            (lists, spare) = (lists - 1, spare - share);
            Arg::Constant(Constant::List {
                items: rest.by_ref().take(share).collect(),
                ring: false,
            })
        }
        _ => Arg::Default,
    };
    Some(Application {
        rule: Arc::clone(rule),
        args: rule.params.iter().map(arg).collect(),
    })
}

/// It stays out of comprehensions, whose parts have no value by themselves.
fn compared_operands<'a>(rule: &Definition, expr: &'a Expr, operands: &mut Vec<&'a Expr>) {
    let is_parameter = |part: &&Expr| matches!(part.kind, ExprKind::Local(slot) if rule.params.get(slot).is_some_and(is_open));
    match expr.kind {
        ExprKind::Compare(..) if expr.parts().iter().any(is_parameter) => {
            operands.extend(expr.parts().into_iter().filter(|part| !is_parameter(part)));
        }
        ExprKind::Comprehension(..) => {}
        _ => expr
            .parts()
            .into_iter()
            .for_each(|part| deeper(|| compared_operands(rule, part, operands))),
    }
}
