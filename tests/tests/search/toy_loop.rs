//! A loop that is not Node's runs real JavaScript, and is searched, stepped through and put into words, with no change
//! to the runtime, the explorer or the views. `web/tests/components.rs` draws such a layout.

use std::{collections::VecDeque, mem};

use hexloop_core::{
    Action, Alternative, CallbackId, ChoiceKind, ChoicePoint, Chooser, Nanos, Notice, Op, Reply, START, Scheduler,
};
use hexloop_explore::explore_on;
use hexloop_runtime::{Host, run_on};
use hexloop_trace::{
    Layout, Phase, PhaseLayout, Program, Queue, Schedule, Stage, Stream, Stride, Trace, Turn, TurnReason,
};
use hexloop_words::Words;

/// Every callback joins one queue, whatever its delay. The second in line may overtake the first.
#[derive(Clone, Default, Hash)]
struct OneQueue {
    queue: VecDeque<CallbackId>,
    drained: bool,
    elapsed: Nanos,
}

impl Scheduler for OneQueue {
    fn apply(&mut self, op: Op, _chooser: &mut dyn Chooser) -> Reply {
        match op {
            Op::StartTimer { id, .. } | Op::Enqueue { id, .. } => self.queue.push_back(id),
            Op::Cancel(id) => self.queue.retain(|&waiting| waiting != id),
            Op::Spend(nanos) => self.elapsed += nanos,
            Op::ReadClock { .. } => return Reply::Time(self.now()),
            _ => {}
        }
        Reply::Nothing
    }

    fn next(&mut self, chooser: &mut dyn Chooser) -> Action {
        if !mem::replace(&mut self.drained, true) {
            return Action::Drain;
        }
        let second = self.queue.get(1).copied();
        let overtake = |id| Alternative { answer: 1, slack_ms: 1, subject: Some(id), sooner: true };
        let alternatives = |_slack| second.into_iter().map(overtake).collect();
        let place = chooser.choose(&ChoicePoint::new(ChoiceKind::Completion, &alternatives));
        let Some(id) = self.queue.remove(place as usize) else { return Action::Exit };
        let turn = Turn { reason: TurnReason::Oldest, skipped_drain: None };
        chooser.observe(self.now(), Notice::Entered(Stage::Loop(Phase::Check)));
        chooser.observe(self.now(), Notice::Turn { id, turn });
        self.drained = false;
        Action::Run(id)
    }

    fn now(&self) -> Nanos {
        START + self.elapsed
    }

    fn boxed_copy(&self) -> Box<dyn Scheduler> {
        Box::new(self.clone())
    }

    fn layout(&self) -> Layout {
        let tasks =
            PhaseLayout { phase: Phase::Check, name: "tasks".into(), key: "tasks".into(), queue: Some(Queue::Check) };
        Layout { phases: vec![tasks], has_pool: false, ..Layout::node() }
    }
}

const SOURCE: &str = "setTimeout(() => { console.log('a'); queueMicrotask(() => console.log('a2')); }, 1000);
    setImmediate(() => console.log('b'));
    setTimeout(() => console.log('c'));";

fn run(schedule: &Schedule) -> Trace {
    let host = Host { record: true, ..Host::default() };
    run_on(Box::new(OneQueue::default()), &Program::from_source(SOURCE), schedule, host).0
}

#[test]
fn it_runs_callbacks_in_its_own_order_and_says_why() {
    let trace = run(&Schedule::default());
    assert_eq!(trace.text(Stream::Stdout), "a\na2\nb\nc\n");
    let first = trace.task(trace.output[0].task.unwrap());
    assert_eq!(first.turn.map(|turn| turn.reason), Some(TurnReason::Oldest));
    assert_eq!(trace.layout.phases.len(), 1);
    assert_eq!(trace.steps.last().unwrap().iteration, 3, "each callback opens an iteration");
}

#[test]
fn the_search_finds_its_orders_and_their_tokens_replay() {
    let exploration = explore_on(OneQueue::default(), &Program::from_source(SOURCE), Host::default());
    let mut orders: Vec<_> = exploration.outcomes.iter().map(|it| it.stdout.trim().replace('\n', " ")).collect();
    orders.sort();
    assert_eq!(orders, ["a a2 b c", "a a2 c b", "b a a2 c", "b c a a2"]);
    assert!(exploration.complete);
    for outcome in exploration.outcomes {
        assert_eq!(run(&Schedule::from_token(&outcome.schedule).unwrap()).text(Stream::Stdout), outcome.stdout);
    }
}

#[test]
fn the_state_the_stops_the_timeline_and_the_sentences_follow_its_layout() {
    let program = Program::from_source("setImmediate(function a() {}); setImmediate(function b() {});");
    let host = Host { record: true, ..Host::default() };
    let trace = run_on(Box::new(OneQueue::default()), &program, &Schedule::default(), host).0;

    let first = trace.next_stop(0, Stride::Iteration);
    let second = trace.next_stop(first, Stride::Iteration);
    assert_eq!([first, second].map(|step| trace.state_at(step).queue(Queue::Check).len()), [2, 1]);
    assert_eq!(Vec::from_iter(trace.timeline().marks.iter().map(|mark| mark.step)), [first, second]);

    let sentences = Vec::from_iter((0..=trace.last_step()).map(|step| Words::default().step(&trace, step).to_string()));
    assert!(sentences.contains(&"a joins the queue of the tasks phase.".to_owned()));
    assert_eq!(sentences[first as usize..][..2], ["The loop enters its tasks phase.", "The tasks phase runs a."]);
    assert!(sentences.iter().all(|sentence| !sentence.contains("check")), "{sentences:#?}");
}
