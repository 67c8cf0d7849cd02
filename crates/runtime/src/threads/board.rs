//! Notices that any thread may post and all can read: changes to the disk, open ports, jobs in the pool.

use std::collections::BTreeMap;

/// Nothing is ever taken down, so a count of notices says what a reader has seen.
#[derive(Default)]
pub struct Board(BTreeMap<String, Vec<String>>);

impl Board {
    pub fn post(&mut self, topic: &str, notice: String) {
        self.0.entry(topic.to_owned()).or_default().push(notice);
    }

    pub fn notices(&self, topic: &str) -> &[String] {
        self.0.get(topic).map_or(&[], Vec::as_slice)
    }
}
