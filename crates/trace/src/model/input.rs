//! Standard input as the visitor types it.

use serde::{Deserialize, Serialize};

use crate::{Micros, Note, Trace};

/// One line, or the end of the input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Typed {
    /// Without its line break. None ends the input, as Ctrl-D does.
    pub line: Option<String>,
    /// How long the program has been waiting for it when it comes.
    pub pause_ms: u32,
}

impl Trace {
    /// When the program began to wait for more input than has been typed.
    pub fn awaits_input_since(&self) -> Option<Micros> {
        self.notes.iter().find_map(|note| match note {
            Note::AwaitedInput { since, .. } => Some(*since),
            _ => None,
        })
    }

    /// Whether the run ends inside a read that waits for the end of the input.
    pub fn is_blocked_on_input(&self) -> bool {
        self.notes.iter().any(|note| matches!(note, Note::AwaitedInput { blocks: true, .. }))
    }
}
