//! Tries other random values, for the orders that random delays give. It samples, so it proves nothing.

use hexloop_core::{
    Action, Alternative, CallbackId, ChoiceKind, ChoicePoint, Chooser, Nanos, Op, RANDOM_PARTS, Reply, Scheduler, Trail,
};
use hexloop_runtime::{Entry, Journal};
use hexloop_trace::{Layout, Schedule, SearchLimit};

use crate::{
    knowledge::Knowledge,
    outcomes::{Printed, Run},
    timing::{KnownDeparture, Timing},
};

/// If this many tries all queue the same things as the first run, the values do not reach the loop.
const PROBES: u64 = 4;
/// It ends once this many tries for each order that it has seen have found no other.
const PATIENCE: usize = 7;
/// It is as patient as if it had seen at least this many.
const FEWEST_ORDERS: usize = 3;

/// How a try chooses its values.
#[derive(Clone)]
enum Values {
    Uniform(fastrand::Rng),
    /// Every value falls in this part of its range.
    AllIn(u32),
}

/// Gives what the uniform tries printed, which is what the program commonly prints.
pub fn try_random_values(known: &mut Knowledge<'_>) -> Vec<Printed> {
    let mut typical = Vec::new();
    _ = try_until_nothing_is_new(known, &mut typical);
    typical
}

fn try_until_nothing_is_new(known: &mut Knowledge<'_>, typical: &mut Vec<Printed>) -> Result<(), SearchLimit> {
    let mut reaches_loop = false;
    let mut fruitless = 0;
    for attempt in 0.. {
        let listed = known.outcomes.distinct.len();
        if (attempt == PROBES && !reaches_loop) || fruitless > PATIENCE * listed.max(FEWEST_ORDERS) {
            break;
        }
        known.check_room()?;
        let values = match attempt {
            2 => Values::AllIn(1),
            3 => Values::AllIn(RANDOM_PARTS),
            seed => Values::Uniform(fastrand::Rng::with_seed(seed)),
        };
        let is_typical = matches!(values, Values::Uniform(_));
        let redrawn = Box::new(Redrawn { core: known.new_loop(), values });
        let (trace, journal) = known.run_engine(redrawn, &Schedule::default())?;
        reaches_loop |= !queued(&journal).eq(queued(&known.first_journal));
        typical.extend(is_typical.then(|| Printed::of(&trace)));
        let run = Run { timing: timing_of(&journal, known.new_loop(), known.trail), trace, journal: journal.into() };
        // Where only a printed value differs, there is no other order.
        if known.outcomes.has_order_of(&run) {
            known.outcomes.learn_readings(&run);
        } else {
            known.add_run(run);
        }
        fruitless = if known.outcomes.distinct.len() > listed { 0 } else { fruitless + 1 };
    }
    Ok(())
}

/// The operations that queue callbacks.
fn queued(journal: &Journal) -> impl Iterator<Item = Op> {
    journal.entries.iter().filter_map(|entry| match entry {
        Entry::Applied { op, .. } => op.queues().map(|_| *op),
        Entry::Next(_) => None,
    })
}

/// The timing that gives the journal's random values.
fn timing_of(journal: &Journal, mut core: Box<dyn Scheduler>, trail: Trail) -> Timing {
    let mut placer = Placer { trail, answer: 0, taken: Timing::default() };
    for entry in &journal.entries {
        placer.answer = if let Entry::Applied { reply: Reply::Drawn(answer), .. } = entry { *answer } else { 0 };
        match *entry {
            Entry::Applied { op, .. } => _ = core.apply(op, &mut placer),
            Entry::Next(_) => _ = core.next(&mut placer),
        }
    }
    placer.taken
}

/// Gives `answer` at the next choice point, and notes that as a departure.
struct Placer {
    trail: Trail,
    answer: u32,
    taken: Timing,
}

impl Chooser for Placer {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        let number = self.trail.next_point(point.kind);
        self.trail.pass(point.kind);
        if self.answer != 0 {
            let alternative = Alternative { answer: self.answer, slack_ms: 0, subject: None, sooner: false };
            self.taken.0.push(KnownDeparture::new(point.kind, alternative, number, self.trail));
        }
        self.answer
    }
}

/// A loop that chooses the random values itself. A schedule cannot, since which points draw them depends on the values.
struct Redrawn {
    core: Box<dyn Scheduler>,
    values: Values,
}

impl Chooser for Values {
    fn choose(&mut self, point: &ChoicePoint<'_>) -> u32 {
        match self {
            _ if point.kind != ChoiceKind::Random => 0,
            Self::Uniform(random) => random.u32(1..=RANDOM_PARTS),
            Self::AllIn(part) => *part,
        }
    }
}

impl Scheduler for Redrawn {
    fn apply(&mut self, op: Op, chooser: &mut dyn Chooser) -> Reply {
        self.core.apply(op, if op == Op::Draw { &mut self.values } else { chooser })
    }

    fn next(&mut self, chooser: &mut dyn Chooser) -> Action {
        self.core.next(chooser)
    }

    fn now(&self) -> Nanos {
        self.core.now()
    }

    fn layout(&self) -> Layout {
        self.core.layout()
    }

    fn boxed_copy(&self) -> Box<dyn Scheduler> {
        Box::new(Self { core: self.core.boxed_copy(), values: self.values.clone() })
    }

    fn timer_due(&self, id: CallbackId) -> Option<Nanos> {
        self.core.timer_due(id)
    }

    fn pool_size(&self) -> u32 {
        self.core.pool_size()
    }
}
