//! How the data is stored or sent. Links, tokens and JSON are read by later releases, so each has a version.

pub(crate) mod check_report;
mod chrome_trace;
pub mod link;
pub mod protocol;
pub(crate) mod schedule;
pub(crate) mod state_summary;
pub(crate) mod summary;
