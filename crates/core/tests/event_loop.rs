//! The core's own promises. Its agreement with Node is tested by the conformance cases.

mod support;

use std::collections::BTreeMap;

use hexloop_core::{Action, CallbackId, ChoicePoint, MILLI, Nanos, Notice, Op, Place, START};
use hexloop_trace::{NodeVersion, Phase, Stage};
use support::{Bench, Call};

fn likely() -> Bench<impl FnMut(&ChoicePoint<'_>) -> u32> {
    Bench::new(NodeVersion::V24, |_| 0)
}

fn job(millis: u64) -> Place {
    Place::Pool { duration: millis * MILLI, slow_io: false }
}

#[test]
fn callbacks_run_in_phase_order_however_they_were_queued() {
    let mut bench = likely();
    for place in [Place::Close, Place::Check, Place::Poll { delay: 0 }, Place::Pending] {
        bench.enqueue(place);
    }
    bench.timer(1);
    let stages: Vec<_> = bench.run(|_, _| {}).0.iter().map(|call| call.stage).collect();
    assert_eq!(stages, [Phase::Timers, Phase::Pending, Phase::Poll, Phase::Check, Phase::Close].map(Stage::Loop));
}

#[test]
fn an_hour_long_timer_is_one_sleep() {
    let mut bench = likely();
    bench.timer(3_600_000);
    let (calls, last) = bench.run(|_, _| {});
    let sleeps = bench.watcher.notices.iter().filter(|(_, notice)| matches!(notice, Notice::Slept { .. })).count();
    assert_eq!((sleeps, last), (1, Action::Exit));
    assert!((3_600_000..3_600_005).contains(&((calls[0].at - START) / MILLI)));
}

#[test]
fn the_fifth_job_waits_for_a_thread() {
    let mut bench = likely();
    (0..5).for_each(|_| _ = bench.enqueue(job(100)));
    let hundreds: Vec<_> = bench.run(|_, _| {}).0.iter().map(|call| (call.at - START) / (100 * MILLI)).collect();
    assert_eq!(hundreds, [1, 1, 1, 1, 2]);
}

#[test]
fn slow_io_leaves_half_of_the_threads_to_other_work() {
    let mut bench = likely();
    (0..4).for_each(|_| _ = bench.enqueue(Place::Pool { duration: 100 * MILLI, slow_io: true }));
    let quick = bench.enqueue(job(1));
    let (calls, _) = bench.run(|_, _| {});
    assert_eq!(calls[0].id, quick);
    assert_eq!(calls[1..].iter().map(|call| (call.at - START) / (100 * MILLI)).collect::<Vec<_>>(), [1, 1, 2, 2]);
}

#[test]
fn an_open_handle_with_nothing_to_wait_for_is_idle() {
    let mut bench = likely();
    bench.apply(Op::Hold);
    assert_eq!(bench.run(|_, _| {}).1, Action::Idle);
    let event = bench.enqueue(Place::Poll { delay: 0 });
    let (calls, last) = bench.run(|bench, _| bench.apply(Op::Release));
    assert_eq!((calls[0].id, last), (event, Action::Exit));
}

#[test]
fn the_clock_does_not_pass_an_unanswered_request() {
    let mut bench = likely();
    bench.apply(Op::Hold);
    bench.enqueue(Place::Unanswered { silence: 20 * MILLI });
    let early = bench.timer(10);
    bench.timer(450);
    let (calls, last) = bench.run(|_, _| {});
    assert_eq!(calls.iter().map(|call| call.id).collect::<Vec<_>>(), [early]);
    assert!(matches!(last, Action::AwaitHost { timeout: Some(nanos) } if nanos.div_ceil(MILLI) == 430));
}

struct RandomRun {
    calls: Vec<Call>,
    notices: Vec<(Nanos, Notice)>,
    /// The earliest time at which each callback that was not cancelled may run.
    earliest: BTreeMap<CallbackId, Nanos>,
}

/// A random program under a random schedule.
fn random_run(seed: u64) -> RandomRun {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut answers = rng.fork();
    let node = NodeVersion::ALL[rng.usize(..NodeVersion::ALL.len())];
    let mut bench = Bench::new(node, move |point| {
        answers.choice(point.alternatives(5)).filter(|_| answers.bool()).map_or(0, |alternative| alternative.answer)
    });
    let (mut earliest, mut left) = (BTreeMap::new(), 60);
    let mut act = |bench: &mut Bench<_>, _| {
        for _ in 0..rng.u32(1..4).min(left) {
            left -= 1;
            let (now, millis) = (bench.core.now(), rng.u64(1..12));
            let (id, from) = match rng.u8(..7) {
                // A timer counts from the millisecond in which it was set.
                0..3 => (bench.timer(millis as u32), (now / MILLI + millis) * MILLI),
                3 => (bench.enqueue(job(millis)), now + millis * MILLI / 2),
                4 => (bench.enqueue(rng.choice([Place::Check, Place::Pending, Place::Close]).unwrap()), now),
                5 => {
                    bench.apply(Op::Spend(rng.u64(..3 * MILLI)));
                    continue;
                }
                _ => {
                    let cancelled = bench.timer(millis as u32);
                    bench.apply(Op::Cancel(cancelled));
                    continue;
                }
            };
            earliest.insert(id, from);
        }
    };
    act(&mut bench, 0);
    let (calls, last) = bench.run(&mut act);
    assert_eq!(last, Action::Exit, "seed {seed}");
    RandomRun { calls, notices: bench.watcher.notices, earliest }
}

#[test]
fn under_any_schedule_time_moves_forward_and_each_callback_runs_once_and_never_early() {
    for seed in 0..500 {
        let run = random_run(seed);
        assert!(run.notices.is_sorted_by_key(|&(at, _)| at), "seed {seed}: the clock went back");
        assert!(run.calls.is_sorted_by_key(|call| call.at), "seed {seed}: the clock went back");
        let mut ran: Vec<_> = run.calls.iter().map(|call| call.id).collect();
        ran.sort_unstable();
        assert!(ran.iter().eq(run.earliest.keys()), "seed {seed}: not each once");
        assert!(run.calls.iter().all(|call| call.at >= run.earliest[&call.id]), "seed {seed}: one ran early");
        assert_eq!(random_run(seed).calls, run.calls, "seed {seed}: the replay differs");
    }
}
