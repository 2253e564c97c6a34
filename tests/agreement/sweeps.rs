//! The walk's short cuts against the long way round: sweeps, resting filters, restarts and splitting.

use super::dice::{Dice, rounds};
use super::filters::post;
use super::trials::load;
use crate::model::{Kind, Lit, Model, Role, bits};
use crate::query::{self, Backend, Settings, Verdict};
use crate::search::{Engine, Event, Network, Walk};
use crate::spec::library;

/// Rows and columns, and some further groups: of every digit, or of fewer.
fn board(dice: &mut Dice, size: usize) -> Model {
    let mut model = Model {
        cells: size * size,
        ..Model::default()
    };
    for _ in 0..size * size {
        model.add_variable((1..=size as i64).collect(), Role::Shown);
    }
    for line in 0..size {
        post(
            &mut model,
            Kind::Distinct((0..size).map(|at| line * size + at).collect()),
        );
        post(
            &mut model,
            Kind::Distinct((0..size).map(|at| at * size + line).collect()),
        );
    }
    for _ in 0..dice.below(2 * size) {
        let near = dice.below(size * (size - 3) + 1);
        let length = dice.pick(&[2, 3, size, size, size]);
        post(
            &mut model,
            Kind::Distinct(dice.shuffled(near..near + 3 * size)[..length].to_vec()),
        );
    }
    model
}

#[test]
fn a_sweep_leaves_what_the_propagators_leave() {
    let (mut dice, mut failures) = (Dice::new(70), 0);
    for _ in rounds(150) {
        let size = dice.pick(&[4, 5, 6, 8, 9, 9, 9, 12, 16]);
        let model = board(&mut dice, size);
        let networks =
            [Network::new, Network::with_grounds].map(|new| new(&model, &Default::default()));
        let [Some(mut swept), Some(mut plain)] = networks.each_ref().map(|it| Engine::new(it, []))
        else {
            continue;
        };
        let mut marks = Vec::new();
        for _ in 0..4 * size * size {
            let var = dice.below(size * size);
            let lit = Lit::is(var, dice.pick(&Vec::from_iter(bits(plain.domains()[var]))));
            let lit = if dice.one_in(4) { lit } else { !lit };
            marks.push([swept.mark(), plain.mark()]);
            let holds = plain.assume(lit);
            assert_eq!(swept.assume(lit), holds, "{lit:?} in {model:?}");
            if !holds {
                failures += 1;
                let back = dice.pick(&[1, 1, 1, 2, 5]).min(marks.len());
                let [own, other] = marks.drain(marks.len() - back..).next().unwrap();
                swept.undo(own);
                plain.undo(other);
            }
            assert_eq!(swept.domains(), plain.domains(), "{lit:?} in {model:?}");
        }
    }
    assert!(failures > 1000, "{failures}");
}

#[test]
fn walks_that_restart_and_split_meet_each_solution_once() {
    let (mut dice, mut splits, mut solutions) = (Dice::new(71), 0, 0);
    for _ in rounds(6) {
        let spec = load(library::example_text("killer").unwrap());
        let dropped = dice.shuffled(0..spec.clues.len());
        let spec = spec.keeping(&Vec::from_iter(dropped.iter().map(|&rank| rank >= 9)));
        let compiled = query::compile(&spec, &Settings::default(), false)
            .unwrap()
            .unwrap();
        let networks = [Network::new, Network::with_grounds]
            .map(|new| new(&compiled.model, &Default::default()));
        let [swept, plain] = networks
            .each_ref()
            .map(|it| Walk::new(Engine::new(it, []).unwrap()));
        let mut lists = [Vec::new(), Vec::new()];
        for (is_split, walk) in [(false, plain), (true, swept.restarting())] {
            let mut walks = vec![walk];
            while let Some(mut walk) = walks.pop() {
                match walk.advance(walk.engine.ticks + 1 + dice.below(3000) as u64) {
                    Event::Exhausted => continue,
                    Event::Solution => lists[usize::from(is_split)].push(walk.assignment()),
                    Event::Paused => {}
                }
                let other = (is_split && dice.one_in(20))
                    .then(|| walk.split_afresh())
                    .flatten();
                splits += usize::from(other.is_some());
                walks.extend(other.into_iter().chain([walk]));
            }
        }
        lists.iter_mut().for_each(|list| list.sort_unstable());
        assert!(lists[0] == lists[1], "{dropped:?}");
        solutions += lists[0].len();
    }
    assert!(splits > 10 && solutions > 100, "{splits}, {solutions}");
}

#[test]
fn threads_change_no_verdict() {
    let text = include_str!("wide-killer.yaml");
    let broken = format!("{text}  - require: r1c1 + r5c5 + r9c9 != 11\n");
    let (whole, broken) = (load(text), load(&broken));
    let loose = whole.keeping(&Vec::from_iter((0..whole.clues.len()).map(|clue| clue > 1)));
    let cases = [
        (whole, Verdict::Unique),
        (broken, Verdict::None),
        (loose, Verdict::Multiple),
    ];
    for (spec, verdict) in &cases {
        for (threads, backend) in [(1, Backend::Auto), (3, Backend::Auto), (8, Backend::Search)] {
            let settings = Settings {
                threads,
                backend,
                plain: true,
                ..Settings::default()
            };
            assert_eq!(
                query::solve(spec, &settings).unwrap().verdict,
                *verdict,
                "{threads}"
            );
        }
    }
}
