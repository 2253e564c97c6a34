//! A variant as one YAML document that needs no other file, and puzzles written on it.

use crate::board::{Board, Cell};
use crate::check;
use crate::source::{Result, SourceFile};
use crate::spec::write::{Mapping, Merged, Stated, Yaml, board_map};
use crate::spec::{self, Clue, Node, Spec};

/// Each cell's region, numbered from 0 in order of first cells.
pub type Labels = Vec<usize>;

#[derive(Clone)]
pub struct Template {
    /// Of its own keys, only the givens and candidates are left.
    variant: Merged,
}

pub fn load(text: &str) -> Result<Spec> {
    spec::load(&SourceFile::new("<generated>", text), check::constant)
}

impl Template {
    pub fn of(spec: &Spec, size: Option<&str>) -> Result<Self> {
        let mut variant = Merged::naming_variants(spec)?;
        variant
            .own
            .retain(|key| matches!(key, "givens" | "candidates"));
        // The size may have come from givens, and must not come from those of a new puzzle.
        let is_implied = |head: &Mapping| {
            load(&head.to_string()).is_ok_and(|bare| bare.board.positions == spec.board.positions)
        };
        match size {
            Some(size) => variant.set("grid", "size", size),
            None if !is_implied(&variant.head) => variant.set_size_of(spec),
            None => {}
        }
        // It tells the rules of a variant that is copied in.
        let copied = spec.used.iter().skip_while(|used| used.is_builtin);
        let told = copied.filter_map(|used| used.about.as_deref()).last();
        if let Some(about) = spec.about.as_deref().or(told) {
            let place = usize::from(variant.head.get_mut("use").is_some());
            variant
                .head
                .entries
                .insert(place, ("about".into(), about.into()));
        }
        Ok(Self { variant })
    }

    /// With no `rules` and no `about` of its own.
    pub fn without_clues(mut self) -> Self {
        self.variant.rules.clear();
        self.variant.head.retain(|key| key != "about");
        self
    }

    pub fn set(&mut self, section: &str, key: &str, text: &str) {
        self.variant.set(section, key, text);
    }

    pub fn set_clues(&mut self, rules: &[&str]) {
        let names = Vec::from_iter(rules.iter().map(|&name| Yaml::from(name)));
        self.variant.head.set("clues", names);
    }

    /// Adds what `rules` may hold.
    pub fn add_rules(&mut self, node: &Node) {
        self.variant.add_rules(node);
    }

    /// The variant, with these boxes if there are any.
    pub fn load(&self, boxes: Option<(&Board, &Labels)>) -> Result<Spec> {
        let Merged {
            mut head,
            own,
            rules,
            ..
        } = self.with_boxes(boxes);
        head.append(own);
        head.add("rules", rules);
        load(&head.to_string())
    }

    fn with_boxes(&self, boxes: Option<(&Board, &Labels)>) -> Merged {
        let mut variant = self.variant.clone();
        if let Some((board, labels)) = boxes {
            let letters = labels.iter().all(|&label| label < 26);
            let label = |cell: Cell| match labels[cell] {
                label if letters => char::from(b'A' + label as u8).to_string(),
                label => (label + 1).to_string(),
            };
            variant.set("grid", "boxes", board_map(board, |cell| Some(label(cell))));
        }
        variant
    }

    /// The puzzle that `base`, as `load` gave it, becomes with these further clues.
    pub fn text(&self, base: &Spec, added: &[Clue], boxes: Option<&Labels>) -> String {
        let boxes = boxes.map(|labels| (&*base.board, labels));
        let Merged {
            mut head,
            mut rules,
            ..
        } = self.with_boxes(boxes);
        let stated = Stated::from_iter(base.clues.iter().chain(added));
        rules.extend(Stated::from_iter(added).rules(base));
        head.add("givens", stated.givens(base));
        head.add("candidates", stated.candidates(base));
        head.add("rules", rules);
        head.to_string()
    }
}
