//! What the program did in each run so far, as a tree that branches wherever the core told it something else.

use std::{
    collections::{HashMap, HashSet},
    rc::Rc,
};

use hexloop_core::{Action, Op, Reply};
use hexloop_runtime::{Entry, Journal, OpenCall};

/// A place in the tree: an index into one run's journal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cursor {
    run: usize,
    pub entry: usize,
}

/// What the core tells the program.
#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Response {
    Reply(Reply),
    Action(Action),
}

impl Response {
    fn is_in(&self, entry: &Entry) -> bool {
        match (self, entry) {
            (Self::Reply(own), Entry::Applied { reply, .. }) => own == reply,
            (Self::Action(own), Entry::Next(action)) => own == action,
            _ => false,
        }
    }
}

#[derive(Default)]
pub struct Histories {
    /// The likely run's comes first.
    journals: Vec<Rc<Journal>>,
    /// The run that got another response at a place.
    branches: HashMap<(Cursor, Response), usize>,
    /// The call stacks from which busy waits read the clock.
    busy_waits: HashSet<Vec<OpenCall>>,
}

impl Histories {
    pub fn add(&mut self, journal: Rc<Journal>) {
        let mut last_read = None;
        for entry in &journal.entries {
            match entry {
                Entry::Applied { op: Op::ReadClock { .. }, origin, .. } => last_read = origin.as_ref(),
                Entry::Applied { op: Op::Spin(_), .. } => {
                    self.busy_waits.extend(last_read.take().map(|origin| origin.stack.clone()));
                }
                _ => {}
            }
        }
        self.journals.push(journal);
    }

    /// What the program asks next. None where its run ended.
    pub fn at(&self, cursor: Cursor) -> Option<&Entry> {
        self.journals[cursor.run].entries.get(cursor.entry)
    }

    /// Where the program is after this response, if any run got it.
    pub fn after(&self, cursor: Cursor, response: &Response) -> Option<Cursor> {
        let same = self.at(cursor).is_some_and(|entry| response.is_in(entry));
        let run = if same { cursor.run } else { *self.branches.get(&(cursor, response.clone()))? };
        Some(Cursor { run, entry: cursor.entry + 1 })
    }

    /// Adds the first run to get this response. None if it did not get that far.
    pub fn branch(&mut self, cursor: Cursor, response: Response, journal: Rc<Journal>) -> Option<Cursor> {
        if !response.is_in(journal.entries.get(cursor.entry)?) {
            return None;
        }
        let run = self.journals.len();
        self.add(journal);
        self.branches.insert((cursor, response), run);
        Some(Cursor { run, entry: cursor.entry + 1 })
    }

    /// How often the likely run reads the clock, apart from its busy waits.
    pub fn readings_in_likely_run(&self) -> u64 {
        let is_reading = |entry: &&Entry| matches!(entry, Entry::Applied { op: Op::ReadClock { .. }, .. });
        self.journals[0].entries.iter().filter(is_reading).filter(|it| !self.is_busy_waiting(it)).count() as u64
    }

    /// Whether the entry is a further look at the clock by a loop that only waits for it.
    pub fn is_busy_waiting(&self, entry: &Entry) -> bool {
        let Entry::Applied { op: Op::ReadClock { again: true, .. }, origin: Some(origin), .. } = entry else {
            return false;
        };
        self.busy_waits.contains(&origin.stack)
    }
}
