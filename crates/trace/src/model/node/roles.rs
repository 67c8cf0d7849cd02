//! The roles of tasks in trace files that have only captions.

use serde::{Deserialize, Deserializer};

use crate::{Queue, Role, Task};

/// Reads a trace's tasks. The earliest trace files have no roles, so theirs are recovered from the captions.
pub(crate) fn read_tasks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Task>, D::Error> {
    let mut tasks = Vec::<Task>::deserialize(deserializer)?;
    let has_roles = tasks.iter().any(|task| task.role == Role::Script);
    if !has_roles {
        for task in &mut tasks {
            task.role = role_from_caption(task.queue, &task.api);
        }
    }
    Ok(tasks)
}

fn role_from_caption(queue: Queue, api: &str) -> Role {
    match (queue, api) {
        (Queue::Script, _) => Role::Script,
        (Queue::Process, "beforeExit") => Role::BeforeExit,
        (Queue::Process, "exit") => Role::Exit,
        (Queue::Process, "unhandledRejection") => Role::RejectionReport,
        (Queue::Process, _) => Role::Visitor,
        (Queue::Check, "uncaughtException") => Role::Recovery,
        (Queue::Timers, "setInterval") => Role::Interval,
        (Queue::Timers, "setTimeout") | (Queue::Tick, "process.nextTick") => Role::Callback,
        (Queue::Timers | Queue::Tick, _) => Role::Internal,
        _ => Role::Callback,
    }
}
