//! Makes one trace of the recordings of all threads, in the order of virtual time.

use std::{collections::BTreeMap, mem};

use hexloop_trace::{
    Author, Detail, Ending, Event, MAIN_THREAD, Micros, Note, Step, Thread, ThreadId, ThreadMessage, Trace,
};

use super::{Part, renumber::Numbering};

/// `stop` is the ending of the run, if that is not the main thread's own.
pub fn merge(members: Vec<(Thread, Option<Part>)>, stop: Option<Ending>) -> Trace {
    let (threads, parts): (Vec<_>, Vec<_>) = members.into_iter().unzip();
    let mut parts: Vec<_> = (0..).zip(parts).filter_map(|(id, part)| Some((id, part?))).collect();
    let main = &parts[0].1.trace;
    let last_recorded = main.steps.last().filter(|_| main.truncated).map(|step| step.at);
    for (id, part) in &mut parts[1..] {
        let ended = threads[*id as usize].ended.filter(|&ended| last_recorded.is_none_or(|last| ended <= last));
        set_last_step(&mut part.trace, ended);
    }

    let numberings = number(&parts);
    let mut trace = Trace { output: Vec::new(), ..parts[0].1.trace.clone() };
    for ((_, part), numbering) in parts.iter_mut().zip(&numberings) {
        numbering.apply(&mut part.trace);
    }
    trace.threads.all = threads;
    join_tables(&mut trace, &mut parts, &numberings);
    join_output(&mut trace, &mut parts, &numberings, last_recorded);
    share_out_pool(&mut trace);
    for ((id, part), numbering) in parts.into_iter().zip(&numberings) {
        for (task, from, sent) in part.deliveries {
            let task = task + numbering.first_task;
            trace.tasks[task as usize].origin =
                trace.step_of_thread_before(from, sent).and_then(|it| trace.step(it).site);
            trace.threads.messages.push(ThreadMessage { from, sent, task });
        }
        if id != MAIN_THREAD {
            add_facts(&mut trace, id, part.trace);
        }
    }
    if let Some(mut ending) = stop {
        // The site of an `import` that is refused is known to its own thread alone.
        if let Ending::Refused { site, .. } = &mut ending {
            site.take_if(|site| *site as usize >= trace.sites.len());
        }
        trace.ending = ending;
    }
    trace
}

/// A thread has a last step of its own only if it ends before the run does.
fn set_last_step(trace: &mut Trace, ended: Option<Micros>) {
    trace.steps.pop_if(|step| step.event == Event::Finished);
    if let Some((last, at)) = trace.steps.last().zip(ended) {
        trace.steps.push(Step {
            at: at.max(last.at),
            task: None,
            frame: None,
            site: None,
            event: Event::Finished,
            ..*last
        });
    }
}

/// Merges lists that are each in order. Gives the place of each item in the whole.
fn places<Key: Ord + Copy + Default>(lists: Vec<Vec<Key>>) -> Vec<Vec<u32>> {
    let mut all = Vec::new();
    for (list, keys) in lists.iter().enumerate() {
        let mut latest = Key::default();
        for (index, &key) in keys.iter().enumerate() {
            latest = latest.max(key);
            all.push((latest, list, index));
        }
    }
    all.sort_unstable();
    let mut places = vec![Vec::new(); lists.len()];
    for ((_, list, _), place) in all.into_iter().zip(0..) {
        places[list].push(place);
    }
    places
}

fn number(parts: &[(ThreadId, Part)]) -> Vec<Numbering> {
    let each = |keys: &dyn Fn(usize, &Part) -> Vec<u64>| {
        places(parts.iter().enumerate().map(|(index, (_, part))| keys(index, part)).collect())
    };
    // The end of the run is the last step, even where a child process outlives the main thread.
    let time = |index, step: &Step| if index == 0 && step.event == Event::Finished { Micros::MAX } else { step.at };
    let steps = each(&|index, part| part.trace.steps.iter().map(|step| time(index, step)).collect());
    let mut numberings: Vec<_> = steps.into_iter().map(|steps| Numbering { steps, ..Numbering::default() }).collect();
    let writes = each(&|_, part| part.writes.iter().map(|write| write.at).collect());
    let calls =
        each(&|index, part| part.trace.calls.iter().map(|it| numberings[index].step(it.began).into()).collect());
    let promises =
        each(&|index, part| part.trace.promises.iter().map(|it| numberings[index].step(it.made).into()).collect());

    let mut firsts = [0; 3];
    for (index, (numbering, (_, part))) in numberings.iter_mut().zip(parts).enumerate() {
        numbering.writes.clone_from(&writes[index]);
        numbering.calls.clone_from(&calls[index]);
        numbering.promises.clone_from(&promises[index]);
        [numbering.first_task, numbering.first_frame, numbering.first_chain] = firsts;
        let counts = [part.trace.tasks.len(), part.trace.frames.len(), part.trace.chains.len()];
        firsts = [0, 1, 2].map(|table| firsts[table] + counts[table] as u32);
    }
    numberings
}

/// Puts the items of every thread at their places.
fn gather<'a, T>(lists: impl Iterator<Item = (Vec<T>, &'a [u32])>) -> Vec<T> {
    let mut all = Vec::new();
    for (items, places) in lists {
        for (item, &place) in items.into_iter().zip(places) {
            all.resize_with(all.len().max(place as usize + 1), || None);
            all[place as usize] = Some(item);
        }
    }
    all.into_iter().flatten().collect()
}

fn join_tables(trace: &mut Trace, parts: &mut [(ThreadId, Part)], numberings: &[Numbering]) {
    macro_rules! in_order {
        ($($table:ident),*) => {$(
            let lists = parts.iter_mut().zip(numberings);
            trace.$table = gather(lists.map(|((_, part), ids)| (mem::take(&mut part.trace.$table), &ids.$table[..])));
        )*};
    }
    macro_rules! one_after_another {
        ($($table:ident),*) => {$(
            trace.$table = parts.iter_mut().flat_map(|(_, part)| mem::take(&mut part.trace.$table)).collect();
        )*};
    }
    in_order!(steps, calls, promises);
    one_after_another!(tasks, frames, chains, holds, idle_handles, waits);
    trace.waits.sort_by_key(|wait| wait.from);
    let owners = parts.iter().zip(numberings).map(|((id, _), ids)| (vec![*id; ids.steps.len()], &ids.steps[..]));
    trace.threads.of_steps = gather(owners);
    if let [.., before, last] = &mut trace.steps[..] {
        last.at = last.at.max(before.at);
    }
}

fn join_output(
    trace: &mut Trace,
    parts: &mut [(ThreadId, Part)],
    numberings: &[Numbering],
    last_recorded: Option<Micros>,
) {
    let lists = parts.iter_mut().zip(numberings).map(|((id, part), ids)| {
        let writes = mem::take(&mut part.trace.output).into_iter().zip(&part.writes).map(|(mut write, written)| {
            let own_step = write.step.and_then(|step| ids.steps.get(step as usize).copied());
            let own_step = own_step.filter(|&step| matches!(trace.step(step).event, Event::Printed(_)));
            // A thread's steps may end before the run's do. Its later writes then show at the step of their time.
            let is_in_trace = !trace.steps.is_empty() && last_recorded.is_none_or(|last| written.at < last);
            write.step = own_step.or_else(|| is_in_trace.then(|| trace.step_at_time(written.at)));
            write.task = own_step.and_then(|step| trace.step(step).task);
            let author = match written.relayed {
                Some(it) => Author { thread: it.thread, step: trace.step_of_thread_before(it.thread, it.at) },
                None => Author { thread: *id, step: own_step },
            };
            (write, author)
        });
        (writes.collect(), &ids.writes[..])
    });
    (trace.output, trace.threads.authors) = gather(lists).into_iter().unzip();
}

/// Each loop has numbered the pool's threads by itself. This gives each job one that is free in its process.
fn share_out_pool(trace: &mut Trace) {
    let taken = |(id, task): (u32, &hexloop_trace::Task)| Some((task.job()?.taken?.1, id));
    let mut jobs: Vec<_> = trace.tasks_with_ids().filter_map(taken).collect();
    jobs.sort_unstable();
    let mut pools = BTreeMap::<ThreadId, Vec<Micros>>::new();
    for (since, id) in jobs {
        let owner = trace.thread_of_task(id);
        let abandoned = trace.threads.all[owner as usize].ended.unwrap_or(Micros::MAX);
        let busy_until = pools.entry(trace.process_of(owner)).or_default();
        busy_until.resize(busy_until.len().max(trace.pool_size.max(1) as usize), 0);
        let Detail::Job(job) = &mut trace.tasks[id as usize].detail else { continue };
        let thread = (0..busy_until.len()).min_by_key(|&thread| busy_until[thread].max(since)).unwrap_or(0);
        busy_until[thread] = job.finished.unwrap_or(abandoned);
        job.taken = Some((thread as u32, since));
    }
}

/// What a worker or a child process adds to the caveats and the totals of the run.
fn add_facts(trace: &mut Trace, id: ThreadId, own: Trace) {
    let ended = trace.threads.all[id as usize].ended;
    trace.duration = trace.duration.max(ended.unwrap_or(0));
    trace.read_clock |= own.read_clock;
    trace.network.listening_ports.extend(own.network.listening_ports);
    for note in own.notes {
        let is_told = matches!(note, Note::RandomValues { .. })
            && trace.notes.iter().any(|it| matches!(it, Note::RandomValues { .. }));
        if !is_told && !trace.notes.contains(&note) {
            trace.notes.push(note);
        }
    }
}
