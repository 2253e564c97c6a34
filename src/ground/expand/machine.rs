//! `fold` and `matches`, unrolled into automata whose states are constants.

use std::rc::Rc;
use std::sync::Arc;

use regex_automata::hybrid::dfa::DFA;
use regex_automata::util::{start, syntax};
use regex_automata::{Anchored, MatchKind};
use rustc_hash::FxHashMap;

use super::tape::{Reading, Tape, Unrolled, unroll};
use super::value::{List, Value};
use super::{Expander, Flow, Halt};
use crate::ground::term::{FALSE, Source, TRUE, Term};
use crate::source::{Diagnostic, Span};
use crate::spec::{Constant, Definition, ParamKind};

/// A function's transitions, worked out as they are needed. State 0 is "undefined".
#[derive(Default)]
struct Transitions {
    states: Vec<Constant>,
    index: FxHashMap<Constant, u32>,
    next: FxHashMap<(u32, i64), u32>,
    /// A rule often folds over many lists that are alike.
    latest: Option<Unrolled<u32>>,
}

impl Transitions {
    fn state(&mut self, constant: Constant) -> u32 {
        *self.index.entry(constant).or_insert_with_key(|constant| {
            self.states.push(constant.clone());
            self.states.len() as u32
        })
    }
}

/// By the function's address, further arguments, and whether the inputs are truths.
#[derive(Default)]
pub struct Machines(FxHashMap<(usize, Vec<Constant>, bool), Transitions>);

impl Expander<'_> {
    pub(super) fn fold(&mut self, args: &[Value], span: &Span) -> Flow<Value> {
        let [Value::Function(function), list, start, extra @ ..] = args else {
            return Err(args[0].mismatch(span, "the name of a defined function"));
        };
        if let Some(reading) = self.reading_along(list)
            && let Some(result) = self.fold_as_automaton(function, &reading, start, extra, span)?
        {
            return Ok(result);
        }
        let list = self.list(list, span)?;
        let reading = Reading {
            list: Rc::clone(&list),
            walk: None,
        };
        if let Some(result) = self.fold_as_automaton(function, &reading, start, extra, span)? {
            return Ok(result);
        }
        let mut state = start.clone();
        for (present, item) in &list.items {
            let args = [state.clone(), item.clone()]
                .into_iter()
                .chain(extra.iter().cloned())
                .map(Some)
                .collect();
            let next = self.under(*present, |this| this.call(function, args, span))?;
            let absent = self.terms.not(*present);
            state = self.merge(
                next.map(|next| (*present, next))
                    .into_iter()
                    .chain([(absent, state)])
                    .collect(),
            )?;
        }
        Ok(state)
    }

    /// Possible when the function sees only the items' numbers, and gives a constant for constants.
    fn fold_as_automaton(
        &mut self,
        function: &Arc<Definition>,
        reading: &Reading,
        start: &Value,
        extra: &[Value],
        span: &Span,
    ) -> Flow<Option<Value>> {
        let list = &reading.list;
        let is_bool = |item: &(Term, Value)| matches!(item.1, Value::Bool(_));
        let reads_numbers =
            |item: &(Term, Value)| match function.params.get(1).map(|param| param.kind) {
                Some(ParamKind::Number) => item.1.is_scalar(),
                _ => matches!(item.1, Value::Number(_) | Value::Bool(_)),
            };
        let truths = list.items.iter().all(is_bool);
        let is_uniform = list
            .items
            .iter()
            .all(|item| reads_numbers(item) && is_bool(item) == truths);
        let constants: Option<Vec<Constant>> = extra.iter().map(Value::constant).collect();
        let (true, Some(start), Some(constants)) = (
            is_uniform && !list.items.is_empty(),
            start.constant(),
            constants,
        ) else {
            return Ok(None);
        };
        let numbers = self.inputs(reading, span)?;
        let Some(tape) = self.tape(&numbers, reading) else {
            return Ok(None);
        };
        let key = (Arc::as_ptr(function).addr(), constants, truths);
        let mut known = self.machines.0.remove(&key).unwrap_or_default();
        let first = known.state(start);
        let work = self.terms.work;
        let latest = known.latest.take().filter(|it| it.suits(&tape, first));
        // A machine counts against the budget alike, whichever clue first asked for it.
        let steps = latest.iter().flat_map(|it| &it.machine.steps);
        self.terms.work += steps.map(Vec::len).sum::<usize>() as u64;
        let step = |state: u32, symbol| {
            self.terms.work += 1;
            if let Some(&next) = known
                .next
                .get(&(state, symbol))
                .or((state == 0).then_some(&0))
            {
                return (self.terms.work <= self.budget).then_some(next);
            }
            let item = if truths {
                Value::Bool(Term::Const(symbol))
            } else {
                Value::int(symbol)
            };
            let args = [(&known.states[state as usize - 1]).into(), item]
                .into_iter()
                .chain(extra.iter().cloned());
            let next =
                match self.bind_once(|this| this.call(function, args.map(Some).collect(), span)) {
                    Ok((value, FALSE)) => known.state(value.constant()?),
                    Err(Halt::Undefined) => 0,
                    _ => return None,
                };
            known.next.insert((state, symbol), next);
            Some(next)
        };
        known.latest = latest.or_else(|| unroll(&tape, first, step));
        let result = known.latest.as_ref().map(|unrolled| {
            let source = self.start_run(Arc::clone(&unrolled.machine), tape);
            self.last_state(source, &unrolled.last, &known, span)
        });
        self.machines.0.insert(key, known);
        if result.is_none() {
            // The attempt was a guess; it must not use up the budget of the way that works.
            self.terms.work = work + (self.terms.work - work) / 2;
            self.terms.overflowed = false;
        }
        result.transpose()
    }

    fn last_state(
        &mut self,
        source: Source,
        last: &[u32],
        known: &Transitions,
        span: &Span,
    ) -> Flow<Value> {
        let undefined = self.terms.view(
            source,
            last.iter().map(|&state| (state == 0).into()).collect(),
        );
        self.undefined_if(undefined, span, "a step of the fold is undefined")?;
        let stand_in = last.iter().copied().find(|&state| state != 0).unwrap_or(1);
        let constants = last
            .iter()
            .map(|&state| &known.states[if state == 0 { stand_in } else { state } as usize - 1]);
        self.look_up(source, &constants.collect::<Vec<_>>())
    }

    /// The value that is `constants[i]` when the source is in state `i`.
    fn look_up(&mut self, source: Source, constants: &[&Constant]) -> Flow<Value> {
        let number = |constant: &&Constant| match constant {
            Constant::Number(number) => Some(*number),
            Constant::Bool(truth) => Some((*truth).into()),
            _ => None,
        };
        if let Some(table) = constants.iter().map(number).collect::<Option<Arc<[i64]>>>() {
            let term = self.terms.view(source, table);
            let is_truth = constants
                .iter()
                .all(|constant| matches!(constant, Constant::Bool(_)));
            return Ok(if is_truth {
                Value::Bool(term)
            } else {
                Value::Number(term)
            });
        }
        let shape = |constant: &Constant| match constant {
            Constant::List { items, ring } => Some((items.len(), *ring)),
            _ => None,
        };
        let mut kinds: Vec<&Constant> = Vec::new();
        let is_alike = |a: &Constant, b: &Constant| {
            a == b
                || shape(a).is_some() && shape(a) == shape(b)
                || number(&a).is_some() && number(&b).is_some()
        };
        for constant in constants {
            if !kinds.iter().any(|kind| is_alike(kind, constant)) {
                kinds.push(constant);
            }
        }
        match kinds[..] {
            [Constant::List { items, ring }] => {
                let mut columns = Vec::new();
                for index in 0..items.len() {
                    let column = constants.iter().map(|row| {
                        if let Constant::List { items, .. } = row {
                            &items[index]
                        } else {
                            row
                        }
                    });
                    columns.push(self.look_up(source, &column.collect::<Vec<_>>())?);
                }
                Ok(List {
                    ring: *ring,
                    ..List::of(columns)
                }
                .into())
            }
            [only] => Ok(only.into()),
            _ => {
                let mut options = Vec::new();
                for kind in kinds {
                    let when = self.terms.view(
                        source,
                        constants.iter().map(|c| is_alike(kind, c).into()).collect(),
                    );
                    let alike: Vec<&Constant> = constants
                        .iter()
                        .map(|&c| if is_alike(kind, c) { c } else { kind })
                        .collect();
                    options.push((when, self.look_up(source, &alike)?));
                }
                self.merge(options)
            }
        }
    }

    pub(super) fn matches(&mut self, list: &Value, pattern: &str, span: &Span) -> Flow<Term> {
        if let Some(reading) = self.reading_along(list)
            && let Some(truth) = self.matches_as_automaton(&reading, pattern, span)?
        {
            return Ok(truth);
        }
        let reading = Reading {
            list: self.list(list, span)?,
            walk: None,
        };
        let too_large =
            || Diagnostic::error(span, "this pattern passes the size limit on these values");
        Ok(self
            .matches_as_automaton(&reading, pattern, span)?
            .ok_or_else(too_large)?)
    }

    /// `None` if it is too large.
    fn matches_as_automaton(
        &mut self,
        reading: &Reading,
        pattern: &str,
        span: &Span,
    ) -> Flow<Option<Term>> {
        let mut numbers = self.inputs(reading, span)?;
        for (_, number) in numbers
            .iter_mut()
            .filter(|number| number.1.constant().is_none())
        {
            let spelt = self.terms.within(*number, 0, 61);
            if spelt != TRUE {
                *number = self.terms.select(vec![(spelt, *number)], Term::Const(-1));
                *number = self.terms.max(&[*number, Term::Const(-1)]);
                *number = self.terms.min(&[*number, Term::Const(61)]);
            }
        }
        let tape = self.tape(&numbers, reading);
        Ok(tape.and_then(|tape| self.accepts(tape, pattern)))
    }

    fn accepts(&mut self, tape: Tape, pattern: &str) -> Option<Term> {
        // The states met so far must stay valid, so a full cache is a failure and is never cleared.
        let config = DFA::config()
            .match_kind(MatchKind::All)
            .cache_capacity(64 << 20)
            .minimum_cache_clear_count(Some(0));
        let dfa = DFA::builder()
            .configure(config)
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .build(pattern);
        let dfa = dfa.ok()?;
        let mut cache = dfa.create_cache();
        let first = dfa
            .start_state(&mut cache, &start::Config::new().anchored(Anchored::Yes))
            .ok()?;
        let Unrolled { machine, last, .. } = unroll(&tape, first, |state, value| {
            self.terms.work += 1;
            dfa.next_state(&mut cache, state, character(value))
                .ok()
                .filter(|_| self.terms.work <= self.budget)
        })?;
        let accepts = last.iter().map(|&state| {
            Some(i64::from(
                dfa.next_eoi_state(&mut cache, state).ok()?.is_match(),
            ))
        });
        let accepts = accepts.collect::<Option<_>>()?;
        let source = self.start_run(machine, tape);
        Some(self.terms.view(source, accepts))
    }
}

fn character(value: i64) -> u8 {
    match value {
        0..=9 => b'0' + value as u8,
        10..=35 => b'A' + (value - 10) as u8,
        36..=61 => b'a' + (value - 36) as u8,
        _ => b'~',
    }
}
