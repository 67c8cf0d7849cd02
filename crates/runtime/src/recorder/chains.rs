//! Joins promises into [chains](Chain), and says which chain each task works for.

use hexloop_trace::{Chain, ChainId, Maker, PromiseId, Queue, Site, TaskId, Wait, Waiter};

use super::Recording;

/// `served` has the promise that each microtask works for.
pub(super) fn fill(recording: &mut Recording, sites: &[Site], served: &[(TaskId, PromiseId)]) {
    let firsts = first_of_each_chain(recording, sites);
    for (id, first) in firsts.into_iter().enumerate() {
        let chain = match first == id {
            true => {
                recording.chains.push(Chain { head: id as PromiseId });
                recording.chains.len() as ChainId - 1
            }
            false => recording.promises[first].chain,
        };
        recording.promises[id].chain = chain;
        let head = &mut recording.chains[chain as usize].head;
        let is_call = |id: usize| matches!(recording.promises[id].maker, Maker::Call(_));
        if is_call(id) && !is_call(*head as usize) {
            *head = id as PromiseId;
        }
    }
    for &(task, promise) in served {
        recording.tasks[task as usize].chain = Some(recording.promises[promise as usize].chain);
    }
    credit_loop_tasks(recording);
}

/// For each promise, the earliest one that it is joined with.
fn first_of_each_chain(recording: &Recording, sites: &[Site]) -> Vec<usize> {
    let mut waiters = vec![0_u32; recording.promises.len()];
    for promise in recording.waits.iter().filter_map(|wait| wait.promise) {
        waiters[promise as usize] += 1;
    }
    let mut earlier: Vec<_> = (0..waiters.len()).collect();
    for wait in &recording.waits {
        if let Some(promise) = wait.promise.filter(|&promise| waiters[promise as usize] == 1)
            && let Some(next) = next_in_chain(recording, sites, promise, wait)
        {
            let [one, other] = [promise, next].map(|member| first_of(&mut earlier, member as usize));
            earlier[one.max(other)] = one.min(other);
        }
    }
    (0..earlier.len()).map(|member| first_of(&mut earlier, member)).collect()
}

fn first_of(earlier: &mut [usize], mut member: usize) -> usize {
    while earlier[member] != member {
        earlier[member] = earlier[earlier[member]];
        member = earlier[member];
    }
    member
}

/// Work that runs beside its waiter keeps a chain of its own: an item of a combinator, and a promise that is awaited
/// in a later statement than the one that made it.
fn next_in_chain(recording: &Recording, sites: &[Site], promise: PromiseId, wait: &Wait) -> Option<PromiseId> {
    match wait.waiter {
        Waiter::Then(next) | Waiter::Follower(next) => Some(next),
        Waiter::Combinator(_) => None,
        Waiter::Await(call) => {
            // The promise may have been made deeper in the stack, as that of `sleep` is.
            let before = &recording.steps[recording.promises[promise as usize].made.checked_sub(1)? as usize];
            let mut frame = &recording.frames[before.frame? as usize];
            let mut statement = recording.promises[promise as usize].site;
            while frame.call != Some(call) {
                statement = frame.called_from;
                frame = &recording.frames[frame.caller? as usize];
            }
            let (statement, pause) = (&sites[statement? as usize], &sites[wait.site? as usize]);
            let is_inside = (statement.span.start..statement.span.end).contains(&pause.span.start);
            recording.calls[call as usize].promise.filter(|_| statement.file == pause.file && is_inside)
        }
    }
}

/// A timer or an I/O callback works for a chain if all that it settles belongs to that one.
fn credit_loop_tasks(recording: &mut Recording) {
    let mut settled_for: Vec<Option<Option<ChainId>>> = vec![None; recording.tasks.len()];
    for promise in &recording.promises {
        let Some(settled) = promise.settled.as_ref().filter(|settled| settled.step > promise.made) else { continue };
        if let Some(task) = recording.steps[settled.step as usize].task {
            let chain = &mut settled_for[task as usize];
            *chain = Some(chain.unwrap_or(Some(promise.chain)).filter(|&earlier| earlier == promise.chain));
        }
    }
    for (task, chain) in recording.tasks.iter_mut().zip(settled_for) {
        if !matches!(task.queue, Queue::Microtask | Queue::Script) {
            task.chain = chain.flatten();
        }
    }
}
