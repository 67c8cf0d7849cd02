//! The data: what a run takes in, and what a run or a search gives out.

pub(crate) mod browser;
pub(crate) mod check;
pub(crate) mod clues;
pub(crate) mod ending;
pub(crate) mod exchange;
pub(crate) mod exploration;
pub(crate) mod in_flight;
pub(crate) mod input;
pub(crate) mod inspection;
pub(crate) mod layout;
pub(crate) mod limit_names;
pub(crate) mod limits;
mod node;
pub(crate) mod program;
pub(crate) mod project;
pub(crate) mod promise;
pub(crate) mod rules;
pub(crate) mod site;
pub(crate) mod step;
pub(crate) mod task;
pub(crate) mod threads;
pub(crate) mod trace;
pub(crate) mod turn;
