//! What the model knows of Node's own phases and queues.

mod layout;
mod roles;

pub(super) use roles::read_tasks;
