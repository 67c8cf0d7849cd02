//! What the program did in each run so far, as a tree that branches wherever the core told it something else.

use std::collections::HashMap;

use hexloop_core::{Action, Reply};
use hexloop_runtime::Entry;

/// A place in the tree: an index into one run's journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    run: usize,
    pub entry: usize,
}

/// What the core told the program.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Told {
    Reply(Reply),
    Action(Action),
}

impl Told {
    fn is_in(&self, entry: &Entry) -> bool {
        match (self, entry) {
            (Self::Reply(told), Entry::Applied { reply, .. }) => told == reply,
            (Self::Action(told), Entry::Next(action)) => told == action,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Histories {
    /// The likely run's comes first.
    journals: Vec<Vec<Entry>>,
    /// The run that was told something else at a position.
    branches: HashMap<(Position, Told), usize>,
}

impl Histories {
    pub fn new(likely: Vec<Entry>) -> Self {
        Self { journals: vec![likely], branches: HashMap::new() }
    }

    /// What the program asks next. None where its run ended.
    pub fn at(&self, position: Position) -> Option<&Entry> {
        self.journals[position.run].get(position.entry)
    }

    /// Where the program is after being told this, if any run was.
    pub fn after(&self, position: Position, told: &Told) -> Option<Position> {
        let same = self.at(position).is_some_and(|entry| told.is_in(entry));
        let run = if same { position.run } else { *self.branches.get(&(position, told.clone()))? };
        Some(Position { run, entry: position.entry + 1 })
    }

    /// Adds the run that was first told this. None if it did not get that far.
    pub fn branch(&mut self, position: Position, told: Told, journal: Vec<Entry>) -> Option<Position> {
        journal.get(position.entry).filter(|entry| told.is_in(entry))?;
        let run = self.journals.len();
        self.journals.push(journal);
        self.branches.insert((position, told), run);
        Some(Position { run, entry: position.entry + 1 })
    }
}
